"""A prefab or scene as text: one flat JSON array, in which `{"__id__": n}` links to the nth object.

Numbers are spelt as JavaScript spells them, which Python's json does not reproduce, so changes are spliced in.
"""

import json
import math
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple, NoReturn

from uipatch.engines.splicing import Span, decode, line_end
from uipatch.model import Json, UipatchError, refuse

type Object = dict[str, Json]

SHADOWED = "__shadowed__"
"""Holds the members of an object whose key comes again; as in JavaScript, the last one counts."""
_MAX_NESTING = 100
_BLANK = re.compile(r"[ \t\r\n\ufeff]*")
_SURROGATE = re.compile("[\ud800-\udfff]")


def _object(pairs: list[tuple[str, Json]]) -> Object:
    found = dict(pairs)
    if len(found) < len(pairs):
        last = {key: position for position, (key, _) in enumerate(pairs)}
        found[SHADOWED] = [list(pair) for position, pair in enumerate(pairs) if last[pair[0]] != position]
    return found


def _reject(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")


def _finite(spelt: str) -> float:
    return number if math.isfinite(number := float(spelt)) else _reject(spelt)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_reject, parse_float=_finite)


class Member(NamedTuple):
    """An item of an array or a member of an object. Offsets are in characters."""

    key: str
    value: Json
    start: int
    value_start: int
    end: int


def _skip(text: str, position: int) -> int:
    blank = _BLANK.match(text, position)
    return blank.end() if blank else position


def _members(text: str, start: int) -> Iterator[Member]:
    closer = "}" if text[start] == "{" else "]"
    position = _skip(text, start + 1)
    while not text.startswith(closer, position):
        key, value_start = "", position
        if closer == "}":
            key, after_key = _DECODER.raw_decode(text, position)
            value_start = _skip(text, _skip(text, after_key) + 1)
        value, end = _DECODER.raw_decode(text, value_start)
        yield Member(key, value, position, value_start, end)
        position = _skip(text, end)
        if text.startswith(",", position):
            position = _skip(text, position + 1)
            if text.startswith(closer, position):
                raise json.JSONDecodeError("Expecting value", text, position)
        elif not text.startswith(closer, position):
            raise json.JSONDecodeError("Expecting ',' delimiter", text, position)
    if closer == "]" and start == _skip(text, 0) and _skip(text, position + 1) < len(text):
        raise json.JSONDecodeError("Extra data", text, position + 1)


def link(index: int) -> Object:
    return {"__id__": index}


def uuid_of(value: Json) -> str | None:
    """The asset that a stored value refers to."""
    uuid = value.get("__uuid__") if isinstance(value, dict) else None
    return uuid if isinstance(uuid, str) and uuid else None


def as_list(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


def as_object(value: Json) -> Object:
    return value if isinstance(value, dict) else {}


def as_text(value: Json) -> str:
    return value if isinstance(value, str) else ""


def as_number(value: Json, default: float = 0.0) -> float:
    return value if isinstance(value, int | float) and abs(value) < 1e15 else default


class Objects:
    """The array's objects, and the links between them."""

    objects: list[Object]

    def index(self, value: Json) -> int | None:
        """Where a link leads; None for any other value, and for a link that leads nowhere."""
        index = value.get("__id__") if isinstance(value, dict) else None
        return index if type(index) is int and 0 <= index < len(self.objects) else None

    def follow(self, value: Json) -> Object:
        """The object that a value is or links to; an empty one for anything else."""
        index = self.index(value)
        return as_object(value) if index is None else self.objects[index]

    def indices(self, links: Json) -> list[int]:
        return [index for item in as_list(links) if (index := self.index(item)) is not None]

    def links(self, value: Json) -> Iterator[Object]:
        """Every link in a value, without following any."""
        stack = [value]
        while stack:
            item = stack.pop()
            if isinstance(item, dict) and "__id__" in item:
                yield item
            if isinstance(item, dict | list):
                stack.extend(item.values() if isinstance(item, dict) else item)

    def targets(self, index: int) -> set[int]:
        """The objects that one links to."""
        return set(self.indices(list(self.links(self.objects[index]))))

    def reach(self, starts: list[int]) -> set[int]:
        found, waiting = set(starts), list(starts)
        while waiting:
            fresh = self.targets(waiting.pop()) - found
            found |= fresh
            waiting += fresh
        return found

    def relinked(self, value: Json, replace: Callable[[int], Json]) -> Json:
        """A copy of a value, with something else in place of each link."""
        if isinstance(value, list):
            return [self.relinked(item, replace) for item in value]
        if not isinstance(value, dict):
            return value
        index = self.index(value)
        return {key: self.relinked(item, replace) for key, item in value.items()} if index is None else replace(index)


class Document(Objects):
    """One version of a file. Nothing changes it or its objects."""

    def __init__(self, file: str, data: bytes) -> None:
        self.file = file
        self.text = decode(data, file)
        self.start = _skip(self.text, 0)
        self.members = self._parse()
        self.objects = [member.value for member in self.members]
        asset = self.objects[0] if self.objects else {}
        self.is_scene = "scene" in asset
        root = self.index(asset.get("scene", asset.get("data")))
        if not root:
            raise self.fault("it has no root node", 0 if self.objects else None)
        self.root = root

    def _parse(self) -> list[Member]:
        try:
            if not self.text.startswith("[", self.start):
                _DECODER.raw_decode(self.text, self.start)
                raise self.fault("it is not an array of objects")
            members = list(_members(self.text, self.start))
        except json.JSONDecodeError as error:
            cut = _skip(self.text, error.pos) >= len(self.text) or error.msg.startswith("Unterminated")
            cause = "it is cut short" if cut else f"{error.msg.lower()} in column {error.colno}"
            if self.text.startswith(("<<<<<<<", "=======", ">>>>>>>"), error.pos):
                cause = "it holds an unresolved merge conflict"
            message = f"{self.file} is not valid JSON: {cause}."
            raise refuse("malformed", message, file=self.file, line=error.lineno) from None
        except ValueError as error:
            raise self.fault(str(error)) from None
        except RecursionError:
            raise self.fault("its values nest too deeply") from None
        for member in members:
            if not isinstance(member.value, dict):
                raise self.fault("it is not an array of objects")
            brackets = self.text.count("{", member.start, member.end) + self.text.count("[", member.start, member.end)
            if brackets > _MAX_NESTING and _nesting(member.value) > _MAX_NESTING:
                raise self.fault("its values nest too deeply")
        return members

    def line(self, index: int) -> int:
        return self.text.count("\n", 0, self.members[index].start) + 1

    def fault(self, cause: str, index: int | None = None) -> UipatchError:
        message = f"{self.file} is not a well-formed Cocos Creator prefab or scene: {cause}."
        return refuse("malformed", message, file=self.file, line=None if index is None else self.line(index))

    @cached_property
    def modern(self) -> bool:
        """Saved by Creator 3, not 2."""
        marks = ("cc.UITransform", "cc.PrefabInstance", "cc.SceneGlobals")
        return any("_lpos" in found or found.get("__type__") in marks for found in self.objects)

    @cached_property
    def style(self) -> Style:
        lead = self.text[self.start + 1 : self.members[0].start]
        return Style(line_end(self.text), lead.rpartition("\n")[2]) if "\n" in lead else Style("", "")

    def changes(self, old: Member, new: Json, depth: int) -> Iterator[Span]:
        """The least that turns a member's value into `new`."""
        if same(old.value, new):
            return
        if not (old.value and new and type(old.value) is type(new) and isinstance(new, dict | list)):
            yield Span(old.value_start, old.end, self.style.dump(new, depth))
            return
        members = list(_members(self.text, old.value_start))
        if isinstance(new, list):
            kept = dict(enumerate(new[: len(members)]))
            added = [self.style.dump(item, depth + 1) for item in new[len(members) :]]
        else:
            last = {member.key: position for position, member in enumerate(members)}
            kept = {at: new[m.key] if last[m.key] == at else m.value for at, m in enumerate(members) if m.key in new}
            added = [self.style.pair(key, new[key], depth + 1) for key in new if key not in old.value]
        if kept:
            yield from self.rewrite(members, kept, added, depth + 1)
        else:
            yield Span(old.value_start, old.end, self.style.dump(new, depth))

    def rewrite(self, members: list[Member], kept: dict[int, Json], added: list[str], depth: int) -> Iterator[Span]:
        """Give the members at `kept`, at least one, those values; drop the others, and append text."""
        first = min(kept)
        if first:
            yield Span(members[0].start, members[first].start, "")
        for position in range(first, len(members)):
            if position in kept:
                yield from self.changes(members[position], kept[position], depth)
            else:
                yield Span(members[position - 1].end, members[position].end, "")
        end = members[-1].end
        yield Span(end, end, "".join(f",{self.style.margin(depth)}{item}" for item in added))


def _nesting(value: Json) -> int:
    depth, level = 0, [value]
    while level := [item for item in level if isinstance(item, dict | list)]:
        level = [inner for item in level for inner in (item.values() if isinstance(item, dict) else item)]
        depth += 1
    return depth


def same(a: Json, b: Json) -> bool:
    """Equal as JSON values, in which 1 is 1.0 but not true."""
    if a is b:
        return True
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(value, b[key]) for key, value in a.items())
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(same, a, b, strict=True))
    return bool(a == b) and isinstance(a, bool) == isinstance(b, bool)


class Style(NamedTuple):
    """Writes values as `JSON.stringify` does, with a file's line ends and indent."""

    newline: str = "\n"
    indent: str = "  "

    def margin(self, depth: int) -> str:
        return self.newline + self.indent * depth

    def pair(self, key: str, value: Json, depth: int) -> str:
        return self.dump(key) + (": " if self.newline else ":") + self.dump(value, depth)

    def dump(self, value: Json, depth: int = 0) -> str:
        if isinstance(value, float):
            return _spell(value)
        if not value or not isinstance(value, dict | list):
            return _SURROGATE.sub(lambda lone: f"\\u{ord(lone[0]):04x}", json.dumps(value, ensure_ascii=False))
        if isinstance(value, dict):
            ends, items = "{}", [self.pair(key, item, depth + 1) for key, item in value.items() if key != SHADOWED]
        else:
            ends, items = "[]", [self.dump(item, depth + 1) for item in value]
        return ends[0] + ",".join(self.margin(depth + 1) + item for item in items) + self.margin(depth) + ends[1]


def _spell(number: float) -> str:
    if abs(number) < 1e21 and number.is_integer():
        return str(int(number))
    if 1e-6 <= abs(number) < 1e21:
        return format(Decimal(repr(number)), "f")
    return repr(number).replace("e-0", "e-")


def struct(kind: str, **members: float) -> Object:
    """A vector, size or colour."""
    return {"__type__": f"cc.{kind}", **members}


def reference(uuid: str, kind: str, modern: bool) -> Object:
    return {"__uuid__": uuid, "__expectedType__": f"cc.{kind}"} if modern else {"__uuid__": uuid}
