"""`uipatch plan`, `apply` and `undo`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import click

import uipatch
from uipatch.cli.batches import run_batch
from uipatch.cli.changes import change_line
from uipatch.cli.options import FILE, html_option, is_batch, split_design, worker_options
from uipatch.cli.terminal import count, print_diagnostics, print_json, progress_line, reports, safe, short, write_page
lazy from uipatch import Plan
lazy from uipatch.blueprint.schema import BLUEPRINT_SUFFIXES

_paths_argument = click.argument("paths", type=FILE, nargs=-1, metavar="BLUEPRINT... [DESIGN]")
_discard_option = click.option("--discard-edits", is_flag=True, help="Let the design win over hand edits.")


@click.command()
@_paths_argument
@click.option("-o", "--output", type=FILE, help="Save the plan, for apply --plan.")
@click.option("--check", is_flag=True, help="Exit with 1 if anything is left to write.")
@_discard_option
@html_option
@worker_options
@reports
def plan(
    paths: Sequence[Path],
    output: Path | None,
    html: Path | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **options: bool,
) -> bool:
    """Show what apply would change, and leave the project as it is."""
    blueprints, design = _split(paths)
    many = is_batch(blueprints, scheduler)
    if output and (many or options["discard_edits"]):
        raise click.UsageError("-o saves the plan of one blueprint, without --discard-edits.")
    if many:
        return run_batch(blueprints, design, html, as_json, write=False, jobs=jobs, scheduler=scheduler, **options)
    with progress_line() as progress:
        result = uipatch.plan(blueprints[0], design, page=bool(html), progress=progress, **options)
    if output and result.ok:
        uipatch.save_plan(result, output)
    return _show(result, html, as_json, written=False)


@click.command()
@_paths_argument
@click.option("--plan", "saved", type=FILE, help="Write exactly this saved plan, if its inputs are unchanged.")
@_discard_option
@html_option
@worker_options
@reports
def apply(
    paths: Sequence[Path],
    saved: Path | None,
    html: Path | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    **options: bool,
) -> bool:
    """Copy each blueprint's reference and regenerate its pieces from the design."""
    if saved:
        if paths or options["discard_edits"]:
            raise click.UsageError("A saved plan already says what to do; give --plan alone.")
        with progress_line() as progress:
            result = uipatch.apply_plan(saved, page=bool(html), progress=progress)
        return _show(result, html, as_json, written=True)
    blueprints, design = _split(paths)
    if is_batch(blueprints, scheduler):
        return run_batch(blueprints, design, html, as_json, write=True, jobs=jobs, scheduler=scheduler, **options)
    with progress_line() as progress:
        result = uipatch.apply(blueprints[0], design, page=bool(html), progress=progress, **options)
    return _show(result, html, as_json, written=True)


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


def _split(paths: Sequence[Path]) -> tuple[Sequence[Path], Path | None]:
    return split_design(paths, "blueprint", BLUEPRINT_SUFFIXES)


def _show(result: Plan, html: Path | None, as_json: bool, written: bool) -> bool:
    if html and result.page:
        write_page(html, result.page)
    if as_json:
        print_json(result.to_json())
    elif result.ok or result.files:
        if result.files or not written:
            click.echo("\n".join(_change_lines(result)))
        print_diagnostics(result.diagnostics)
        click.secho(_summary(result, written), bold=True)
    else:
        errors = [fault for fault in result.diagnostics if fault.severity == "error"]
        print_diagnostics(errors)
        click.secho(f"Refused with {count(len(errors), 'error')}. Nothing was written.", fg="red", err=True)
    return result.ok


def _change_lines(result: Plan) -> Iterator[str]:
    for each in result.walk():
        target = "in place" if each.output == each.reference else f"-> {short(each.output or '')}"
        yield click.style(f"{short(each.reference or '')} {target}", bold=True)
        for node, changes in groupby(each.changes, key=lambda change: change.node):
            yield f"  {safe(node)}"
            for change in changes:
                field = f"prefab ({change.detail})" if change.detail and change.field == "prefab" else change.field
                yield change_line(field, change.old, change.new)
        yield ""


def _summary(result: Plan, written: bool) -> str:
    changes = [(each.output, change.node) for each in result.walk() for change in each.changes]
    severities = Counter(fault.severity for fault in result.diagnostics)
    proof = f"{count(len(changes), 'change')} on {count(len(set(changes)), 'node')}; the guard found no other."
    findings = (", ".join(count(number, severity) for severity, number in severities.items()) or "No findings") + "."
    if not result.files:
        return f"{proof} {findings} {short(result.output or '')} is up to date."
    removed = sum(file.data is None for file in result.files)
    files = f"{'Wrote' if written else 'Would write'} {count(len(result.files) - removed, 'file')}"
    dropped = f" and {'removed' if written else 'remove'} {removed} no longer used" if removed else ""
    return f"{proof} {findings} {files}{dropped}."
