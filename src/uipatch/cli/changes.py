"""A changed field, as one line of a terminal."""

from typing import Any

import click

from uipatch.cli.terminal import safe

_FILE_FIELDS = ("sprite", "prefab", "font", "added", "removed")
_LONGEST_VALUE = 100


def change_line(field: str, old: Any, new: Any) -> str:
    before, after = _shown(field, old), _shown(field, new)
    if before == after:  # Two files of one name.
        before, after = _shown("", old), _shown("", new)
    if field in ("added", "removed"):
        return click.style(f"    {field:<15} {after if new else before}", fg="green" if new else "red")
    if old == new:
        return f"    {safe(field):<15} {after} {click.style('(stored differently)', dim=True)}"
    return f"    {safe(field):<15} {click.style(before, dim=True)} -> {click.style(after, fg='green')}"


def _shown(field: str, value: Any) -> str:
    if value is None:
        return "none"
    if isinstance(value, list | dict):
        parts = value.values() if isinstance(value, dict) else value
        return (" x " if field == "size" else ", ").join(_shown(field, part) for part in parts) or "empty"
    if isinstance(value, float):
        return f"{value:g}"
    text = str(value).rpartition("/")[2] if field.partition(".")[0].partition(" ")[0] in _FILE_FIELDS else str(value)
    text = safe(text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "...")
    return f'"{text}"' if field == "text" or not text else text
