"""Property values, and their spelling in a scene and in JSON.

Null, booleans, numbers, strings, arrays and dictionaries are Python's own. A value holds the resources that it refers
to, not their ids, so it means the same in any file.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from uipatch.model import Color, Json

type Value = Any


@dataclass(frozen=True, slots=True)
class Word:
    """Text that is kept as it is spelt: `inf`, `&"name"`, or the numbers of a packed array."""

    text: str


@dataclass(frozen=True, slots=True)
class Call:
    """A constructor, such as `Vector2(1, 2)`."""

    name: str
    args: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class External:
    file: str
    """Relative to the project's root."""
    type: str = field(default="Resource", compare=False)


@dataclass(frozen=True, slots=True)
class Resource:
    type: str
    props: Mapping[str, Value]
    id: str | None = field(default=None, compare=False)
    """Its `sub_resource` id in the file that it was read from."""

    def __hash__(self) -> int:
        return hash(self.type)

    def changed(self, props: Mapping[str, Value]) -> Resource:
        """A copy with these properties set, or left out where they are None."""
        merged = {**self.props, **props}
        return Resource(self.type, {key: value for key, value in merged.items() if value is not None})


ABSENT = Word("(absent)")
"""In place of a value: the property has no line, which differs from one that says `null`."""


def number(value: Value, default: float = 0.0) -> float:
    return float(value) if isinstance(value, int | float) else default


def numbers(value: Value, *default: float) -> tuple[float, ...]:
    """A constructor's arguments, if it has as many as the default."""
    if isinstance(value, Call) and len(value.args) == len(default):
        return tuple(map(number, value.args))
    return default


def packed(value: Value, *default: float) -> tuple[float, ...]:
    """The numbers of a packed array."""
    match value:
        case Call(_, (Word(text),)):
            return tuple(map(float, re.findall(r"-?\d+\.?\d*(?:e-\d+)?", text)))
    return default


def string(value: Value) -> str:
    """The text of a String, a StringName or a NodePath."""
    if isinstance(value, Call) and value.name == "NodePath" and value.args:
        value = value.args[0]
    if isinstance(value, Word) and value.text.endswith('"'):
        return value.text[2:-1]
    return value if isinstance(value, str) else ""


def color(value: Value, default: Color) -> Color:
    return Color(*numbers(value, *default))


def kept(length: float) -> float:
    """With the six digits that every version of the editor keeps, so that its next save is not taken for an edit."""
    return float(f"{length:.6g}") + 0


def construct(name: str, *args: float) -> Call:
    return Call(name, tuple(map(kept, args)))


def parts(value: Value) -> Iterator[Value]:
    """The value and all within it, without entering resources."""
    yield value
    inner = value.args if isinstance(value, Call) else [*value, *value.values()] if isinstance(value, dict) else value
    if isinstance(inner, list | tuple):
        for part in inner:
            yield from parts(part)


def quote(text: str) -> str:
    # Line ends are written raw, as the editor does; a carriage return would not survive git's conversion.
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\r", "\\r") + '"'


def spell(value: Value, major: int, refer: Callable[[External | Resource], str]) -> str:
    """As that major version's editor writes it, with `\\n` for line ends."""
    pad = " " if major == 3 else ""

    def write(item: Value) -> str:
        match item:
            case str():
                return quote(item)
            case Word():
                return item.text
            case External() | Resource():
                return refer(item)
            case Call("NodePath", (str() as path,)):
                return f"NodePath({quote(path)})"
            case Call():
                args = (write(arg).removesuffix(".0") if isinstance(arg, float) else write(arg) for arg in item.args)
                return f"{item.name}({pad}{', '.join(args)}{pad})"
            case list():
                return f"[{pad}{', '.join(map(write, item))}{pad}]"
            case dict():
                entries = ",\n".join(f"{write(key)}: {write(entry)}" for key, entry in item.items())
                return f"{{\n{entries}\n}}" if item else "{}"
        return "null" if item is None else repr(item).lower()

    return write(value)


def to_json(value: Value) -> Json:
    """For the lock file."""
    match value:
        case Word():
            return {"word": value.text}
        case Call():
            return {"call": value.name, "args": [to_json(arg) for arg in value.args]}
        case External():
            return {"file": value.file}
        case Resource():
            return {"resource": value.type, "props": {key: to_json(item) for key, item in value.props.items()}}
        case list():
            return [to_json(item) for item in value]
        case dict():
            return {"pairs": [[to_json(key), to_json(item)] for key, item in value.items()]}
    return value


def from_json(data: Json) -> Value:
    match data:
        case {"word": text}:
            return Word(text)
        case {"call": name, "args": args}:
            return Call(name, tuple(map(from_json, args)))
        case {"file": file}:
            return External(file)
        case {"resource": kind, "props": props}:
            return Resource(kind, {key: from_json(item) for key, item in props.items()})
        case {"pairs": pairs}:
            return {from_json(key): from_json(item) for key, item in pairs}
        case list():
            return [from_json(item) for item in data]
    return data
