"""`NAME.lock`, beside a blueprint: what earlier runs wrote, so that a rerun can tell hand edits from its own work."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from uipatch.engines.protocol import Fit
from uipatch.model import Border, Field, Json, Rect, refuse

VERSION = 1

Address = tuple[str, Field, str]
"""A node's id, a field and a detail."""


class Written(NamedTuple):
    path: str
    """The node's, for people."""
    old: Json
    written: Json
    image: str | None = None
    """The sprite that was made for the field."""


class SeenFile(NamedTuple):
    """Enough to know a file again after somebody has renamed or moved it."""

    id: str | None = None
    content: str | None = None
    """Its size and digest, if it has no id."""
    names: Sequence[str] = ()
    """The strings by which the fields' values name it."""
    made_as: str | None = None
    """Where uipatch put it, if it has moved since."""


class SeenLayer(NamedTuple):
    """Enough to know a source again after the designer has renamed or moved it."""

    id: int | None
    rect: Rect


@dataclass(frozen=True)
class OutputRecord:
    reference: str | None
    """The digest of the reference that the output was made from; None, like the next, for a patch in place."""
    generated: str | None
    """The digest that the output has if nobody has edited it."""
    fields: Mapping[Address, Written] = field(default_factory=dict)
    files: Mapping[str, str] = field(default_factory=dict)
    """The assets made for the output, with their digests."""
    layers: Mapping[str, SeenLayer] = field(default_factory=dict)
    """The sources, by their paths."""
    seen: Mapping[str, SeenFile] = field(default_factory=dict)
    """The output, its assets and the files that its fields name."""
    fits: Mapping[str, Fit] = field(default_factory=dict)
    """What uipatch worked out for each sprite, which tells a border that was set by hand."""
    made_as: str | None = None
    """The output's first name, if it was renamed. Its assets are still named after that."""


Lock = dict[str, OutputRecord]
"""By the output's file in its project."""


def lock_path(blueprint: Path) -> Path:
    return blueprint.with_suffix(".lock")


def parse_lock(path: Path, content: bytes | None) -> Lock:
    if content is None:
        return {}
    try:
        data = json.loads(content)
        if data["version"] > VERSION:
            message = f"{path.name} is version {data['version']}, and this uipatch reads up to version {VERSION}."
            raise refuse("newer-version", message, "Upgrade uipatch.", file=str(path))
        return {output: _record(record) for output, record in data["outputs"].items()}
    except ValueError, KeyError, TypeError, OverflowError, AttributeError, RecursionError:
        cause = "has an unresolved merge conflict" if b"<<<<<<<" in content else "is not a lock file that uipatch wrote"
        remedy = "Restore it from version control, from the same commit as the output."
        raise refuse("lock-damaged", f"{path.name} {cause}.", remedy, file=str(path)) from None


def _record(data: Json) -> OutputRecord:
    fields = {
        (str(e["id"]), Field(e["field"]), str(e.get("detail", ""))): Written(
            e["node"], e["old"], e["written"], _text(e.get("image"))
        )
        for e in data["fields"]
    }
    layers = {path: SeenLayer(seen["id"], Rect(*seen["rect"])) for path, seen in data["layers"].items()}
    seen = {
        file: SeenFile(
            _text(e.get("id")), _text(e.get("content")), [*map(str, e.get("names", ()))], _text(e.get("made_as"))
        )
        for file, e in data.get("seen", {}).items()
    }
    fits = {file: Fit(Border(*map(int, e["border"])), float(e["scale"])) for file, e in data.get("fits", {}).items()}
    files, made_as = dict(data["files"]), _text(data.get("made_as"))
    return OutputRecord(data["reference"], data["generated"], fields, files, layers, seen, fits, made_as)


def _text(value: Json) -> str | None:
    return None if value is None else str(value)


def format_lock(lock: Lock) -> bytes:
    """JSON with a line for each field and file, which reads and merges well."""

    def text(value: Json) -> str:
        return json.dumps(value, ensure_ascii=False)

    def block(opening: str, lines: list[str], closing: str, depth: int) -> str:
        inner = ",".join(f"\n{'  ' * depth}  {line}" for line in lines)
        return f"{opening}{inner}\n{'  ' * depth}{closing}" if lines else opening + closing

    def output(file: str, record: OutputRecord) -> str:
        fields = [
            text(
                {"node": entry.path, "field": name}
                | ({"detail": detail} if detail else {})
                | {"id": node, "old": entry.old, "written": entry.written}
                | ({"image": entry.image} if entry.image else {})
            )
            for (node, name, detail), entry in record.fields.items()
        ]
        files = [f"{text(name)}: {text(digest)}" for name, digest in sorted(record.files.items())]
        lines = [f'"reference": {text(record.reference)}', f'"generated": {text(record.generated)}']
        layers = [f"{text(path)}: {text(seen._asdict())}" for path, seen in sorted(record.layers.items())]
        lines += [block('"fields": [', fields, "]", 3), block('"files": {', files, "}", 3)]
        lines += [block('"layers": {', layers, "}", 3)]
        for name, table in (("seen", record.seen), ("fits", record.fits)):
            rows = [(key, {k: v for k, v in table[key]._asdict().items() if v}) for key in sorted(table)]
            lines += [block(f'"{name}": {{', [f"{text(key)}: {text(row)}" for key, row in rows], "}", 3)]
        lines += [f'"made_as": {text(record.made_as)}'] if record.made_as else []
        return block(f"{text(file)}: {{", lines, "}", 2)

    outputs = block('"outputs": {', [output(file, lock[file]) for file in sorted(lock)], "}", 1)
    return (block("{", [f'"version": {VERSION}', outputs], "}", 0) + "\n").encode(errors="backslashreplace")
