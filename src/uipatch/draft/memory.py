"""What a drafted blueprint remembers of its layers, in comments at its end, so that `update` can find them again."""

import re
import zlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from uipatch.blueprint.yaml_file import Location
from uipatch.draft.editing import entries, header, lines_of, replace_lines
from uipatch.draft.looks import Looks
from uipatch.draft.sources import is_art
from uipatch.draft.spelling import as_list, as_mapping, printable
from uipatch.model import Json, Layer, Rect
from uipatch.model.paths import is_pattern, matches

_TITLE = "# For `uipatch draft --update`: the id, box and look of each layer named above."
_ROW = re.compile(r"#  +(\d+|-) +(-?\d+),(-?\d+) (\d+)x(\d+) +(group|art|art:[0-9a-f]{12}|text:[0-9a-f]{8}) +\| (.*)")
_LARGEST_SIGNED = 512 * 512
"""Larger layers are few and known by their size, and drawing them would take long."""


class Memory(NamedTuple):
    id: int | None
    rect: Rect
    look: str = ""
    """`group`, `art` or `text`, perhaps with a colon and a signature; empty if not even the kind is known."""


def kind_of(layer: Layer) -> str:
    return "text" if layer.type else "group" if layer.kind in ("group", "artboard", "document") else "art"


def look_of(layer: Layer, looks: Looks) -> str:
    if layer.type:
        return f"text:{zlib.crc32(layer.type.text.encode(errors='replace')):08x}"
    look = looks.new([layer]) if is_art(layer) and layer.rect.area <= _LARGEST_SIGNED else None
    return f"art:{look.signature}" if look else kind_of(layer)


def layer_paths(piece: Mapping[str, Json]) -> Iterator[tuple[Location, list[str]]]:
    """The keys of a piece that name layers, with their paths."""
    for key in ("source", "from", "exclude"):
        if piece.get(key):
            yield (key,), as_list(piece[key])
    for key in ("states", "frames"):
        for name, paths in as_mapping(piece.get(key)).items():
            yield (key, name), as_list(paths)


def cell_paths(piece: Mapping[str, Json]) -> Iterator[tuple[Location, list[str]]]:
    """As `layer_paths`, for the paths that start at a list's cell."""
    for node, entry in as_mapping(piece.get("cell")).items():
        if isinstance(entry, Mapping):
            yield from ((("cell", node, *where), paths) for where, paths in layer_paths(entry))
        else:
            yield ("cell", node), as_list(entry)


def in_every_cell(piece: Mapping[str, Json], path: str) -> str:
    """A pattern for that part of each of the list's cells."""
    return f"{piece['from']}/{path}" if piece.get("from") else f"{as_list(piece.get('source'))[0]}/**/{path}"


def recall(text: str) -> dict[str, list[Memory]]:
    """By `printable` path. A pattern has a memory for each layer that it matched."""
    found: dict[str, list[Memory]] = {}
    for row in filter(None, map(_ROW.fullmatch, lines_of(text))):
        rect = Rect(*map(int, row.groups()[1:5]))
        found.setdefault(row[7], []).append(Memory(None if row[1] == "-" else int(row[1]), rect, row[6]))
    return found


def remember(text: str, document: Layer, looks: Looks) -> str:
    """The text with its memory made afresh. That of a layer which is named but gone is kept, in case it comes back."""
    old, rows = recall(text), []
    for path in dict.fromkeys(_named(text)):
        layers = matches(document, path)
        if len(layers) > 1 and not is_pattern(path):
            layers = []
        memories = [Memory(layer.id, layer.rect, look_of(layer, looks)) for layer in layers if layer is not document]
        rows += [_row(memory, path) for memory in memories or old.get(printable(path), [])]
    lines = lines_of(text)
    start = next((number for number, line in enumerate(lines) if line == _TITLE), len(lines))
    end = next((number for number in range(start + 1, len(lines)) if not _ROW.fullmatch(lines[number])), len(lines))
    gap = [""] if start == len(lines) and lines[-1] else []
    return replace_lines(text, start + 1, end, [*gap, _TITLE, *rows] if rows else [])


def _named(text: str) -> Iterator[str]:
    keys = header(text)
    yield from as_list((keys.get("frame") or {}).get("layer"))
    for entry in entries(text):
        yield from (*paths for _, paths in layer_paths(entry.piece))
        if entry.sources or entry.piece.get("from"):
            cells = (path for _, paths in cell_paths(entry.piece) for path in paths if path != ".")
            yield from (in_every_cell(entry.piece, path) for path in cells)
    yield from as_list(keys.get("exclude"))


def _row(memory: Memory, path: str) -> str:
    x, y, width, height = (round(value) for value in memory.rect)
    box = f"{x},{y} {max(0, width)}x{max(0, height)}"
    return f"#  {'-' if memory.id is None else memory.id:>4}  {box:<19} {memory.look:<16} | {printable(path)}"
