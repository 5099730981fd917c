"""The parts that every drafted blueprint has."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from uipatch.blueprint.schema import VERSION
from uipatch.draft.spelling import printable, spell
from uipatch.model.tree import Tree
from uipatch.patch.places import portable

_LONGEST_LISTING = 200


def opening(blueprint: Path, reference: Path, design: Path | None) -> list[str]:
    lines = [f"version: {VERSION}", f"reference: {spell(portable(reference, blueprint.parent))}"]
    return lines + ([f"design: {spell(portable(design, blueprint.parent))}"] if design else [])


def path_list(key: str, members: Iterable[tuple[Tree, str]]) -> list[str]:
    """A `keep` or `exclude` list with a reason for each path; nothing if it is empty."""
    items = [f"  - {spell(member.path)}  # {printable(reason)}" for member, reason in members]
    return ["", f"{key}:", *items] if items else []


def remarks(title: str, rows: Sequence[str]) -> list[str]:
    more = [f"... and {len(rows) - _LONGEST_LISTING} more"] if len(rows) > _LONGEST_LISTING else []
    return ["", f"# {title}", *(f"#   {row}" for row in [*rows[:_LONGEST_LISTING], *more])] if rows else []


def joined(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
