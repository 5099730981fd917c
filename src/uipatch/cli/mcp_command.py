"""`uipatch mcp`."""

from pathlib import Path

import click

lazy from uipatch.mcp.server import serve

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("project", type=_FOLDER, default=".")
@click.option("--read-only", is_flag=True, help="Offer no tool that writes.")
@click.option("--designs", type=_FOLDER, multiple=True, help="A folder outside the project that may be read.")
def mcp(project: Path, read_only: bool, designs: tuple[Path, ...]) -> None:
    """Serve these commands to a coding agent over stdio, confined to the folder PROJECT."""
    serve(project, designs, read_only)
