"""`uipatch new` and `find`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import uipatch
from uipatch.cli.options import FILE, model_options
from uipatch.cli.terminal import count, print_diagnostics, print_json, progress_line, reports, safe, short
lazy from uipatch import Generated

_layer_option = click.option("--layer", metavar="PATH", help="A group, artboard or layer; by default the whole design.")


@click.command()
@click.argument("source", type=FILE, metavar="DESIGN|IR")
@click.option("-o", "--output", type=FILE, help="The prefab to write. Its project decides the engine.")
@_layer_option
@click.option("--ir", type=FILE, help="Save what was inferred as YAML, to edit and give to `new` in place of DESIGN.")
@click.option("--force", is_flag=True, help="Replace files that were edited, or made from something else.")
@click.option("--reuse/--no-reuse", default=True, help="Use the project's prefabs and images where they look the same.")
@model_options("revise kinds, names and anchors")
@reports
def new(source: Path, output: Path | None, as_json: bool, **options: Any) -> bool:
    """Generate a prefab from a design, or from an IR that was saved and edited."""
    if not (output or options["ir"]):
        raise click.UsageError("Name the prefab to write with -o, or an IR to save with --ir.")
    with progress_line() as progress:
        result = uipatch.new(source, output, progress=progress, **options)
    if as_json:
        print_json(result.to_json())
        return True
    if result.files:
        click.echo("\n".join(_tree(result.ir["parts"], "")))
    print_diagnostics(result.diagnostics)
    click.secho(_summary(result, result.output or options["ir"]), bold=True)
    return True


def _tree(parts: list[dict[str, Any]], indent: str) -> Iterator[str]:
    for part in parts:
        facts = [part["kind"], *part.get("states", ()), part.get("prefab")]
        facts += [count(len(part["cells"]), "cell")] if "cells" in part else []
        yield f"{indent}{part['name']}  {click.style(safe(', '.join(filter(None, facts))), dim=True)}"
        yield from _tree(part.get("parts", []), indent + "  ")


def _summary(result: Generated, main: Path) -> str:
    if not (result.files or result.removed):
        return f"{short(main)} is up to date."
    dropped = f" and removed {len(result.removed)} no longer used" if result.removed else ""
    return f"Generated {short(main)}: wrote {count(len(result.files), 'file')}{dropped}."


@click.command()
@click.argument("design", type=FILE)
@_layer_option
@click.option("--project", type=FILE, help="A folder of the project; by default the working folder, or the design's.")
@click.option("-n", "--most", type=click.IntRange(1), default=5, help="How many to list.  [default: 5]")
@reports
def find(design: Path, layer: str | None, project: Path | None, most: int, as_json: bool) -> bool:
    """List the project's prefabs that look most like a part of a design."""
    with progress_line() as progress:
        found = uipatch.find(design, layer, project=project, most=most, progress=progress)
    if as_json:
        print_json(found.to_json())
        return True
    for match in found.matches:
        facts = f"{match.size[0]:.0f}x{match.size[1]:.0f}  {safe(match.note or '')}".rstrip()
        click.echo(f"{match.likeness:4.0%}  {safe(match.prefab)}  {click.style(facts, dim=True)}")
    if not found.matches:
        click.echo(f"No prefab in {short(found.project)} draws anything.")
    return True
