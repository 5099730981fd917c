"""`NAME.lock`, beside a blueprint: what earlier runs wrote, so that a rerun can tell hand edits from its own work."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from uipatch.model import Field, Json, Rect, refuse

VERSION = 1

Address = tuple[str, Field, str]
"""A node's id, a field and a detail."""


class Written(NamedTuple):
    path: str
    """The node's, for people."""
    old: Json
    written: Json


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
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        cause = "has an unresolved merge conflict" if b"<<<<<<<" in content else "is not a lock file that uipatch wrote"
        remedy = "Restore it from version control, from the same commit as the output."
        raise refuse("lock-damaged", f"{path.name} {cause}.", remedy, file=str(path)) from None


def _record(data: Json) -> OutputRecord:
    fields = {
        (str(e["id"]), Field(e["field"]), str(e.get("detail", ""))): Written(e["node"], e["old"], e["written"])
        for e in data["fields"]
    }
    layers = {path: SeenLayer(seen["id"], Rect(*seen["rect"])) for path, seen in data["layers"].items()}
    return OutputRecord(data["reference"], data["generated"], fields, dict(data["files"]), layers)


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
            )
            for (node, name, detail), entry in record.fields.items()
        ]
        files = [f"{text(name)}: {text(digest)}" for name, digest in sorted(record.files.items())]
        lines = [f'"reference": {text(record.reference)}', f'"generated": {text(record.generated)}']
        layers = [f"{text(path)}: {text(seen._asdict())}" for path, seen in sorted(record.layers.items())]
        lines += [block('"fields": [', fields, "]", 3), block('"files": {', files, "}", 3)]
        lines += [block('"layers": {', layers, "}", 3)]
        return block(f"{text(file)}: {{", lines, "}", 2)

    outputs = block('"outputs": {', [output(file, lock[file]) for file in sorted(lock)], "}", 1)
    return (block("{", [f'"version": {VERSION}', outputs], "}", 0) + "\n").encode(errors="backslashreplace")
