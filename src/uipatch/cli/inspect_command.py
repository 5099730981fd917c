"""`uipatch inspect`."""

import unicodedata
from pathlib import Path
from typing import Any

import click

import uipatch
from uipatch.cli.options import FILE, canvas_option
from uipatch.cli.terminal import count, print_diagnostics, print_json, reports, safe, short
lazy from uipatch.draft.spelling import spell

_WIDEST_COLUMN = 60


@click.command()
@click.argument("file", type=FILE)
@canvas_option
@reports
def inspect(file: Path, canvas: tuple[int, int] | None, as_json: bool) -> bool:
    """List a prefab's nodes or a design's layers, with paths ready to paste."""
    info = uipatch.inspect(file, canvas=canvas)
    data = info.to_json()
    if as_json:
        print_json(data)
        return True
    is_prefab = isinstance(info, uipatch.PrefabInfo)
    members = list(info.root.walk())[0 if is_prefab else 1 :]
    rows = data["nodes" if is_prefab else "layers"]
    summary = f"{data['engine']}, {count(len(rows), 'node')}" if is_prefab else count(len(rows), "layer")
    lines = [f"{click.style(short(file), bold=True)}: {summary}, {data['size'][0]:g} x {data['size'][1]:g}"]
    paths = ["  " * (len(list(m.lineage())) - (1 if is_prefab else 2)) + spell(m.path) for m in members]
    column = min(_WIDEST_COLUMN, max(map(_width, paths), default=0))
    for path, row in zip(paths, rows, strict=True):
        x, y, width, height = (round(value) for value in row["rect"])
        place = click.style(f"{row['kind']:<9} {f'{x},{y}':>10} {f'{width}x{height}':<10}", dim=True)
        lines.append(f"{path}{' ' * (column - _width(path))}  {place} {'  '.join(_facts(row))}".rstrip())
    click.echo("\n".join(lines))
    if isinstance(info, uipatch.PrefabInfo):
        print_diagnostics(info.diagnostics)
    return True


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def _facts(row: dict[str, Any]) -> list[str]:
    text, sprite, prefab = row["text"], row.get("sprite"), row.get("prefab")
    facts = [
        click.style(",".join(row["accepts"]), fg="green") if row.get("accepts") else "",
        "" if row["visible"] else click.style("hidden", fg="yellow"),
        "" if text is None else f'"{safe(text if len(text) <= 40 else text[:37] + "...")}"',
        f"{row['font_size']:g}px" if row["font_size"] else "",
        safe(row.get("font") or ""),
        safe(sprite.rpartition("/")[2]) if sprite else "",
        f"states: {','.join(row['states'])}" if row.get("states") else "",
        f"instance of {safe(prefab.rpartition('/')[2])}" if prefab else "",
        *(
            f"slot {safe(name)}: {safe((file or 'empty').rpartition('/')[2])}"
            for name, file in row.get("slots", {}).items()
        ),
    ]
    return [fact for fact in facts if fact]
