"""`uipatch diff`."""

import os
from itertools import groupby
from pathlib import Path

import click

import uipatch
from uipatch.cli.changes import change_line
from uipatch.cli.options import FILE, html_option
from uipatch.cli.terminal import count, print_diagnostics, print_json, reports, safe, write_page
lazy from uipatch import Diff


@click.command()
@click.argument("files", type=FILE, nargs=-1, metavar="[OLD NEW]")
@click.option("--staged", is_flag=True, help="Compare what is staged in git with HEAD.")
@html_option
@reports
def diff(files: tuple[Path, ...], staged: bool, html: Path | None, as_json: bool) -> bool:
    """Show what changed, node by node: between two prefabs, or since git's HEAD."""
    result = _compare(files, staged)
    if html:
        write_page(html, uipatch.diff_page(result))
    if as_json:
        print_json(result.to_json())
        return result.ok
    for file in result.files:
        if file.changes:
            click.secho(safe(file.file), bold=True)
        for node, changes in groupby(file.changes, key=lambda change: change.node):
            lines = [change_line(change.field, change.old, change.new) for change in changes]
            click.echo("\n".join([f"  {'(the file)' if node is None else safe(node)}", *lines]))
    print_diagnostics(result.diagnostics)
    if result.ok:
        click.secho(f"{count(len(result.changes), 'change')}." if result.changes else "No change.", bold=True)
    return result.ok


def _compare(files: tuple[Path, ...], staged: bool) -> Diff:
    if not files:
        return uipatch.diff_git(staged=staged)
    if len(files) == 2 and not staged:
        return uipatch.diff(*files)
    if len(files) in (7, 9):  # As git's diff driver: the path, then file, hash and mode of each side, then a new name.
        old, new = (
            None if str(file) in ("/dev/null", os.devnull, "\\dev\\null") else file for file in (files[1], files[4])
        )
        return uipatch.diff(old, new, home=files[7] if len(files) == 9 else files[0])
    raise click.UsageError("Name two files, or none to compare with git's HEAD.")
