"""Values as one line of YAML, with no more quotes than they need."""

import json
import re
from collections.abc import Mapping

from uipatch.model import Json

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")
_NEEDS_QUOTES = re.compile(r"""[\[\]{}*,#:?]|^[-!&|>'"%@`\s]|\s$|^(?:null|Null|NULL|~|<<|=|)$""")


def printable(text: str) -> str:
    """Fit for a comment: what would end the line or act on a terminal is spelt out."""
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def spell(value: Json) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{spell(key)}: {spell(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(spell, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value).removesuffix(".0")
    if _UNPRINTABLE.search(value):
        return printable(json.dumps(value, ensure_ascii=False))
    return "'" + value.replace("'", "''") + "'" if _NEEDS_QUOTES.search(value) else value


def piece_lines(piece: Mapping[str, Json], comment: str = "") -> list[str]:
    """An item of `pieces`, unindented: one line, or a block if it has cells."""
    remark = f"  # {printable(comment)}" if comment else ""
    if "cell" not in piece:
        return [f"- {spell(piece)}{remark}"]
    first, *rest = (f"{key}: {spell(value)}" for key, value in piece.items() if key != "cell")
    cell = [f"    {spell(path)}: {spell(entry)}" for path, entry in piece["cell"].items()]
    return [f"- {first}{remark}", *(f"  {line}" for line in rest), "  cell:", *cell]


def one_or_list(items: list[str]) -> Json:
    return items[0] if len(items) == 1 else items


def as_list(value: Json) -> list[str]:
    """The text of a value that is one or a list of them."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


def as_mapping(value: Json) -> Mapping[str, Json]:
    return value if isinstance(value, Mapping) else {}
