"""Unity's dialect of YAML, read by indentation, lazily and with offsets.

Standard parsers reject it: a closing quote may stand in column 0, keys may repeat or be empty, and scalars have no
types. Reading here never fails. What has no known shape is a scalar, so no character is lost to a comparison.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property

from uipatch.engines.splicing import Span
from uipatch.engines.unity.values import Ref, Value, decode_scalar, parse_ref, spell

_KEY = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'|(?!['"{\[])[^\n]*?):(?=\s|\Z)""")
_DASH = re.compile(r"-(?=\s|\Z)")
_BLANK = re.compile(r"[ \t\r\n]*")
_FLOW_MAPPING = re.compile(r"\{\s*\w+: [^,{}]*(?:,\s*\w+: [^,{}]*)*\}")
_FLOW_MEMBER = re.compile(r"(\w+):( [^,{}]*)")
_INDEX = re.compile(r"\[(\d{1,9})\]")
_DEEPEST_COLUMN = 200


@cache
def next_key(column: int) -> re.Pattern[str]:
    """Finds the line end before a mapping's next key. A list is indented no further than its own key."""
    return re.compile(rf"\n {{{column}}}(?!\s|-\s|'\r?$|\Z)", re.MULTILINE)


@cache
def _next_item(column: int) -> re.Pattern[str]:
    return re.compile(rf"\n {{{column}}}(?=-\s)")


class Part:
    """A value in a text. Offsets are in characters: `lead` follows the colon or dash, `end` precedes the line end."""

    def __init__(self, text: str, lead: int = 0, end: int | None = None, *, inline: bool = False) -> None:
        end = len(text) if end is None else end
        while end > lead and text[end - 1] in "\r\n":
            end -= 1
        blank = _BLANK.match(text, lead, end)
        self.text, self.lead, self.end = text, lead, end
        self.start = blank.end() if blank else lead
        self._block = not inline or "\n" in text[lead : self.start]

    @property
    def raw(self) -> str:
        return self.text[self.start : self.end]

    @cached_property
    def value(self) -> Value:
        raw = self.raw
        return parse_ref(raw) or decode_scalar(raw)

    @cached_property
    def members(self) -> dict[str, Part]:
        """Empty unless this is a mapping. A repeated key gets its position: `data`, `data#2`."""
        text, found = self.text, dict[str, Part]()
        if _FLOW_MAPPING.fullmatch(text, self.start, self.end):
            for member in _FLOW_MEMBER.finditer(text, self.start, self.end):
                add_numbered(found, member[1], Part(text, *member.span(2), inline=True))
        elif self._opens_with(_KEY) and not self._opens_with(_DASH):
            for start, end in self._entries(next_key(self._column)):
                key = _KEY.match(text, start, end)
                name, lead = (key[1], key.end()) if key else ("", start)
                add_numbered(found, name, Part(text, lead, end, inline=True))
        return found

    @cached_property
    def items(self) -> list[Part]:
        """Empty unless this is a list."""
        if not self._opens_with(_DASH):
            return []
        return [Part(self.text, start + 1, end) for start, end in self._entries(_next_item(self._column))]

    def at(self, path: str) -> Part | None:
        """What an override would call `m_Color.r` or `items.Array.data[0].icon`."""
        part: Part | None = self
        for step in path.replace(".Array.data[", ".[").split("."):
            if part is None:
                break
            index = _INDEX.fullmatch(step)
            part = next(iter(part.items[int(index[1]) :]), None) if index else part.members.get(step)
        return part

    def get(self, path: str) -> Value | None:
        part = self.at(path)
        return part.value if part else None

    def listed(self, path: str) -> list[Part]:
        part = self.at(path)
        return part.items if part else []

    def leaves(self, path: str = "") -> Iterator[tuple[str, Value]]:
        """Every value below, under the path that an override would give it. A reference is one leaf."""
        if self.items or self.raw == "[]":
            yield f"{path}.Array.size", str(len(self.items))
            for index, item in enumerate(self.items):
                yield from item.leaves(f"{path}.Array.data[{index}]")
        elif not parse_ref(self.raw) and self.members:
            for key, member in self.members.items():
                yield from member.leaves(f"{path}.{key}" if path else key)
        else:
            yield path, self.value

    def replaced(self, spelt: str) -> Span:
        """Put ready YAML, which starts on the key's line, in place of this value."""
        return Span(self.lead, self.end, f" {spelt}")

    def written(self, value: Value, fold: str = "") -> Span:
        """`fold` is the line end with which a long reference is broken, in a file that breaks them."""
        before = self.text[self.text.rfind("\n", 0, self.lead) + 1 : self.lead]
        return self.replaced(spell_after(before, value, fold))

    def lines(self) -> tuple[int, int]:
        """The range of the whole lines that this value and its key or dash take up."""
        return self.text.rfind("\n", 0, self.lead) + 1, self.text.find("\n", self.end) + 1 or len(self.text)

    @property
    def _column(self) -> int:
        return self.start - self.text.rfind("\n", 0, self.start) - 1

    def _opens_with(self, pattern: re.Pattern[str]) -> bool:
        return self._block and self._column < _DEEPEST_COLUMN and bool(pattern.match(self.text, self.start, self.end))

    def _entries(self, separator: re.Pattern[str]) -> Iterator[tuple[int, int]]:
        start = self.start
        for found in separator.finditer(self.text, start, self.end):
            yield start, found.start()
            start = found.end()
        yield start, self.end


def spell_after(before: str, value: Value, fold: str) -> str:
    """The value as the editor writes it after `before` and a space: a reference breaks at a comma past column 80."""
    spelt = spell(value)
    if fold and isinstance(value, Ref) and value.guid:
        head, tail = spelt.rsplit(" type:", 1)
        if len(before) + 1 + len(head) > 80:
            return f"{head}{fold}{' ' * (len(before) - len(before.lstrip(' -')) + 2)}type:{tail}"
    return spelt


def add_numbered[T](found: dict[str, T], key: str, value: T) -> None:
    """Add to a mapping without overwriting a key that it has."""
    found[f"{key}#{len(found) + 1}" if key in found else key] = value
