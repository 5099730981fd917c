"""Reads a .tscn or .tres into sections that remember where their text lies.

Strings hold raw line ends and dictionaries span lines, so a line that begins with `[node` need not be a header: only a
scanner can tell. Godot 4 writes `format=3` or `4`, and Godot 3 `format=2`. Offsets are in characters.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from uipatch.engines.godot.values import Call, External, Resource, Value, Word, string
from uipatch.engines.splicing import decode
from uipatch.model import UipatchError, refuse

MAX_NESTING = 64
MAX_EXPANSION = 2_000_000
"""How many resources a file may amount to when each use of a shared one is counted."""

_GAP = r"(?:\s|;[^\n]*+)*+"
_STRING = r'"(?:[^"\\]++|\\.)*+"'
_TOKEN = re.compile(
    rf"{_GAP}(?:(?P<string>{_STRING})|(?P<number>-?\d++(?:\.\d*+)?(?:[eE][-+]?\d++)?)"
    r"|(?P<call>\w++)(?P<types>\[[^\]\n]*+\])?\s*+\(|(?P<open>[\[{])"
    rf"|(?P<word>[&^@]{_STRING}|[-#]?\w++))",
    re.DOTALL,
)
_MARK = re.compile(rf"{_GAP}([,:)\]}}]?)")
_STATEMENT = re.compile(
    rf'{_GAP}(?:(?P<tag>\[\s*+\w++)|(?P<key>{_STRING}|[^\s="\[][^=\n]*+)\s*+=[ \t]*+|\Z)', re.DOTALL
)
_ATTRIBUTE = re.compile(r"\s*+(?:(\w++)\s*+=\s*+|\])")
_PACKED = re.compile(r"([-+\w\s,.]*+)\)")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
_CONSTANTS = {"true": True, "false": False, "null": None, "nil": None}

Locate = Callable[[str, str], str]
"""From an `ext_resource`'s path and uid to the project's file."""


@dataclass(slots=True)
class Entry:
    """A property, or an attribute of a header."""

    value: Value
    start: int
    """Of the key."""
    value_start: int
    end: int
    uses: tuple[Section, ...]
    """The resource sections that the value names."""


@dataclass(slots=True, eq=False)
class Section:
    tag: str
    start: int
    header_end: int = 0
    end: int = 0
    """Just after its last value."""
    attributes: dict[str, Entry] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    shadowed: list[tuple[str, Entry]] = field(default_factory=list)
    """Earlier lines for keys that come again; the last one governs."""
    resource: External | Resource | None = None

    def attribute(self, name: str) -> Value:
        return self.attributes[name].value if name in self.attributes else None

    @property
    def props(self) -> dict[str, Value]:
        return {key: entry.value for key, entry in self.entries.items()}

    @property
    def uses(self) -> list[Section]:
        entries = [*self.attributes.values(), *self.entries.values(), *(entry for _, entry in self.shadowed)]
        return [*entry.uses for entry in entries]


@dataclass(eq=False)
class Document:
    file: str
    text: str
    sections: list[Section]
    dangling: list[tuple[Call, int]]
    """References to ids that no earlier section has, with their offsets."""

    @property
    def major(self) -> int:
        return 3 if self.sections[0].attribute("format") == 2 else 4

    def tagged(self, *tags: str) -> list[Section]:
        return [section for section in self.sections if section.tag in tags]

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1


def parse(data: bytes, file: str, locate: Locate) -> Document:
    if data.startswith((b"RSRC", b"RSCC")):
        message = f"{file} is in Godot's binary format."
        raise refuse("binary-scene", message, "Save it as text (.tscn or .tres) in the editor.", file=file)
    scanner = _Scanner(decode(data, file), file, locate)
    sections = scanner.sections()
    if sections[0].tag not in ("gd_scene", "gd_resource"):
        raise scanner.fault("it does not begin with [gd_scene]", 0)
    if sections[0].attribute("format") not in (2, 3, 4):
        message = f"{file} has format={sections[0].attribute('format')}; uipatch reads Godot 3's and 4's (2 to 4)."
        raise refuse("unsupported-version", message, file=file, line=1)
    return Document(file, scanner.text, sections, scanner.dangling)


def parse_value(text: str) -> Value:
    """One value that refers to no resource."""
    return _Scanner(text, "project.godot", lambda path, _: path).value(0)


def _unquote(literal: str) -> str:
    text = literal[1:-1].replace("\r\n", "\n")
    if "\\" not in text:
        return text
    text = _ESCAPE.sub(lambda m: chr(int(m[1][1:], 16)) if len(m[1]) > 1 else _ESCAPED.get(m[1], m[1]), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _Scanner:
    def __init__(self, text: str, file: str, locate: Locate) -> None:
        self.text, self.file, self.locate = text, file, locate
        self.position = 1 if text.startswith("\ufeff") else 0
        self.dangling: list[tuple[Call, int]] = []
        self._resources: dict[tuple[str, str], Section] = {}
        self._uses: list[Section] = []
        self._extents: dict[Section, tuple[int, int]] = {}
        self._expansion = 0

    def fault(self, reason: str, offset: int | None = None) -> UipatchError:
        offset = len(self.text) - len(self.text[self.position :].lstrip()) if offset is None else offset
        if offset >= len(self.text):
            reason = "it ends too early, as if cut short"
        elif self.text.startswith(("<<<<<<<", "=======", ">>>>>>>"), offset):
            reason = "it holds an unresolved merge conflict"
        line = self.text.count("\n", 0, offset) + 1
        return refuse("malformed-scene", f"{self.file} is malformed: {reason}.", file=self.file, line=line)

    def sections(self) -> list[Section]:
        sections: list[Section] = []
        while (match := _STATEMENT.match(self.text, self.position)) and match.lastgroup:
            if match["tag"]:
                if sections:
                    self._close(sections[-1])
                sections.append(self._header(match))
            elif sections:
                self._property(sections[-1], match)
            else:
                break
        if not sections:
            raise self.fault("it does not begin with [gd_scene]", 0)
        if not match:
            raise self.fault("expected a [section] or `key = value`")
        self._close(sections[-1])
        return sections

    def _header(self, match: re.Match[str]) -> Section:
        section = Section(match["tag"][1:].strip(), match.start("tag"))
        self.position = match.end()
        while attribute := _ATTRIBUTE.match(self.text, self.position):
            self.position = attribute.end()
            if not attribute[1]:
                section.header_end = section.end = self.position
                return section
            section.attributes[attribute[1]] = self._entry(attribute.start(1))
        raise self.fault(f"the [{section.tag}] header is not closed")

    def _property(self, section: Section, match: re.Match[str]) -> None:
        key = _unquote(match["key"]) if match["key"][0] == '"' else match["key"].rstrip()
        self.position = match.end()
        if key in section.entries:
            section.shadowed.append((key, section.entries.pop(key)))
        section.entries[key] = self._entry(match.start("key"))
        section.end = self.position

    def _entry(self, start: int) -> Entry:
        value_start, self._uses = self.position, []
        value = self.value(0)
        return Entry(value, start, value_start, self.position, tuple(self._uses))

    def _close(self, section: Section) -> None:
        """Later sections may now name it. That order rules out cycles, but not a chain that doubles at each link."""
        extents = [self._extents[used] for used in section.uses]
        weight, depth = 1 + sum(extent[0] for extent in extents), 1 + max((e[1] for e in extents), default=0)
        self._extents[section] = weight, depth
        self._expansion += weight
        if self._expansion > MAX_EXPANSION or depth > MAX_NESTING:
            raise self.fault("its resources nest too deeply", section.start)
        kind, name = string(section.attribute("type")), str(section.attribute("id"))
        if section.tag == "ext_resource":
            file = self.locate(string(section.attribute("path")), string(section.attribute("uid")))
            section.resource = External(file, kind)
            self._resources["ExtResource", name] = section
        elif section.tag == "sub_resource":
            section.resource = Resource(kind, section.props, name)
            self._resources["SubResource", name] = section

    def value(self, depth: int) -> Value:
        token = _TOKEN.match(self.text, self.position)
        if not token:
            unclosed = self.text[self.position :].lstrip().startswith('"')
            raise self.fault("a string is not closed" if unclosed else "expected a value")
        if depth > MAX_NESTING:
            raise self.fault("its values nest too deeply")
        self.position = token.end()
        kind = token.lastgroup
        if kind == "string":
            return _unquote(token[kind])
        if kind == "number":
            return _number(token[kind])
        if kind == "word":
            return _CONSTANTS.get(token[kind], Word(token[kind]))
        if kind == "open":
            return self._items("]", depth) if token[kind] == "[" else self._dictionary(depth)
        return self._call(token, depth)

    def _call(self, token: re.Match[str], depth: int) -> Value:
        name = token["call"]
        if name.startswith(("Packed", "Pool")) and (packed := _PACKED.match(self.text, self.position)):
            self.position = packed.end()
            return Call(name, (Word(" ".join(packed[1].split())),))
        if token["types"]:
            # The element type may be a script: Array[ExtResource("1")]([...]).
            end, self.position = self.position, token.start("types") + 1
            types = self._items("]", depth)
            self.position = end
            if not all(isinstance(part, Word) for part in types):
                return Call(name, (types, *self._items(")", depth)))
        call = Call(name + (token["types"] or ""), tuple(self._items(")", depth)))
        if name not in ("ExtResource", "SubResource"):
            return call
        section = self._resources.get((name, str(call.args[0]) if call.args else ""))
        if section is None:
            self.dangling.append((call, token.start("call")))
            return call
        self._uses.append(section)
        return section.resource

    def _dictionary(self, depth: int) -> dict[Value, Value]:
        items = self._items("}", depth)
        try:
            return dict(zip(items[::2], items[1::2], strict=True))
        except ValueError:
            raise self.fault("a dictionary has a key with no value", self.position - 1) from None
        except TypeError:  # An array as a key: Python cannot hash it, and nothing here looks it up.
            return {Word(repr(key)): item for key, item in zip(items[::2], items[1::2], strict=False)}

    def _items(self, closer: str, depth: int) -> list[Value]:
        items: list[Value] = []
        while True:
            mark = _MARK.match(self.text, self.position)
            assert mark  # It matches nothing, at the least.
            if mark[1] == closer:
                self.position = mark.end()
                return items
            if items and mark[1] in (",", ":"):
                self.position = mark.end()
                if (after := _MARK.match(self.text, self.position)) and after[1] == closer:
                    continue
            elif items:
                raise self.fault(f"expected `,` or `{closer}`")
            items.append(self.value(depth + 1))


def _number(text: str) -> Value:
    if len(text) < 21 and text.lstrip("-").isdigit():
        return int(text)
    return float(text) if abs(float(text)) < 1e30 else Word(text)
