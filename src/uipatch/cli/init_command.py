"""`uipatch init`."""

from pathlib import Path

import click

import uipatch
from uipatch.cli.options import FILE
from uipatch.cli.terminal import print_json, progress_line, reports, short


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path), default=".")
@click.option("--skill", is_flag=True, help="Write the skill for coding agents instead.")
@click.option("--skills-dir", type=FILE, default=".agents/skills", show_default=True, help="Where your agent looks.")
@click.option("--force", is_flag=True, help="Replace what is there.")
@reports
def init(folder: Path, skill: bool, skills_dir: Path, force: bool, as_json: bool) -> bool:
    """Write a starter uipatch.yaml, with rules taken from what the project already uses."""
    if skill:
        files = uipatch.install_skill(folder, skills=skills_dir, overwrite=force)
    else:
        with progress_line() as progress:
            files = [uipatch.init(folder, overwrite=force, progress=progress)]
    if as_json:
        print_json({"ok": True, "diagnostics": [], "files": [str(path) for path in files]})
    else:
        click.echo("\n".join(f"Wrote {short(path)}" for path in files))
    return True
