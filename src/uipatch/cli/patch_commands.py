"""`uipatch plan`, `apply` and `undo`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import uipatch
from uipatch.cli.terminal import FILE, count, print_diagnostics, print_json, progress_line, reports, safe, short

if TYPE_CHECKING:
    from uipatch import Plan


@click.command()
@click.argument("blueprint", type=FILE)
@click.argument("design", type=FILE, required=False)
@reports
def plan(blueprint: Path, design: Path | None, as_json: bool) -> bool:
    """Show what apply would change, and write nothing."""
    with progress_line() as progress:
        result = uipatch.plan(blueprint, design, progress=progress)
    return show_plan(result, as_json, written=False)


@click.command()
@click.argument("blueprint", type=FILE)
@click.argument("design", type=FILE, required=False)
@reports
def apply(blueprint: Path, design: Path | None, as_json: bool) -> bool:
    """Copy the blueprint's reference and regenerate its pieces from the design."""
    with progress_line() as progress:
        result = uipatch.apply(blueprint, design, progress=progress)
    return show_plan(result, as_json, written=True)


@click.command()
@click.argument("blueprint", type=FILE, required=False)
@reports
def undo(blueprint: Path | None, as_json: bool) -> bool:
    """Take back the last apply, of this blueprint or of any in the project."""
    result = uipatch.undo(blueprint)
    if as_json:
        print_json(result.to_json())
    else:
        print_diagnostics(result.diagnostics)
        restored, removed = count(len(result.restored), "file"), len(result.removed)
        click.echo(f"Undid the last apply of {short(result.blueprint)}: restored {restored}, removed {removed}.")
    return True


def show_plan(result: "Plan", as_json: bool, written: bool) -> bool:
    if as_json:
        print_json(result.to_json())
        return result.ok
    if not result.ok:
        errors = [fault for fault in result.diagnostics if fault.severity == "error"]
        print_diagnostics(errors)
        click.secho(f"Refused with {count(len(errors), 'error')}. Nothing was written.", fg="red", err=True)
        return False
    if result.files or not written:
        click.echo("\n".join(change_lines(result)))
    print_diagnostics(result.diagnostics)
    click.secho(_summary(result, written), bold=True)
    return True


def change_lines(result: "Plan") -> Iterator[str]:
    for chained in result.chained:
        yield from change_lines(chained)
    target = "in place" if result.output == result.reference else f"-> {short(result.output or '')}"
    yield click.style(f"{short(result.reference or '')} {target}", bold=True)
    for node, changes in groupby(result.changes, key=lambda change: change.node):
        yield f"  {safe(node)}"
        for change in changes:
            old, new = (shown_value(change.field, value) for value in (change.old, change.new))
            field = (
                f"{change.field} ({safe(change.detail)})"
                if change.detail and change.field == "prefab"
                else change.field
            )
            yield f"    {field:<15} {click.style(old, dim=True)} -> {click.style(new, fg='green')}"
    yield ""


def shown_value(field: str, value: Any) -> str:
    if value is None:
        return "none"
    if isinstance(value, list):
        return (" x " if field == "size" else ", ").join(shown_value(field, part) for part in value)
    if isinstance(value, dict):
        return " ".join(shown_value(field, part) for part in value.values())
    if isinstance(value, str):
        return f'"{safe(value)}"' if field == "text" else safe(value.rpartition("/")[2])
    return f"{value:g}"


def _summary(result: "Plan", written: bool) -> str:
    nodes = count(len({change.node for change in result.changes}), "node")
    proof = f"{count(len(result.changes), 'change')} on {nodes}; the guard found no other."
    if not result.files:
        return f"{short(result.output or '')} is up to date: {proof}"
    removed = sum(file.data is None for file in result.files)
    files = f"{'Wrote' if written else 'Would write'} {count(len(result.files) - removed, 'file')}"
    return f"{proof} {files}{f' and drop {removed} no longer used' if removed else ''}."
