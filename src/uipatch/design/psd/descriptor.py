"""Photoshop's two notations for settings, read into plain dicts, lists, numbers and strings.

Descriptors are binary and hold effects, fills and artboards. Units and class names are dropped, and an enumeration
becomes its value's code. Engine data is PostScript-like text, and holds a type layer's styles.
"""

import re
import struct
from functools import lru_cache
from typing import Any

Descriptor = dict[str, Any]

_UINT = struct.Struct(">I").unpack_from
_NUMBERS = {
    b"doub": struct.Struct(">d"),
    b"UntF": struct.Struct(">4xd"),
    b"long": struct.Struct(">i"),
    b"comp": struct.Struct(">q"),
    b"bool": struct.Struct(">?"),
}


@lru_cache(maxsize=256)
def read_descriptor(data: bytes) -> Descriptor:
    """Layers often share a style, so they share the result too: never alter it."""
    return _object(data, 0)[0]


# Each reader takes an offset and returns the next. A style has hundreds of values, too many for a `Cursor`.


def _object(data: bytes, at: int) -> tuple[Descriptor, int]:
    _, at = _key(data, _text(data, at)[1])
    count, at = _UINT(data, at)[0], at + 4
    items = {}
    for _ in range(count):
        key, at = _key(data, at)
        items[key], at = _value(data, at)
    return items, at


def _key(data: bytes, at: int) -> tuple[str, int]:
    end = at + 4 + (_UINT(data, at)[0] or 4)
    return data[at + 4 : end].decode("latin-1").rstrip(), end


def _text(data: bytes, at: int) -> tuple[str, int]:
    end = at + 4 + 2 * _UINT(data, at)[0]
    return data[at + 4 : end].decode("utf-16-be", "replace").rstrip("\0"), end


def _value(data: bytes, at: int) -> tuple[Any, int]:
    kind, at = data[at : at + 4], at + 4
    if number := _NUMBERS.get(kind):
        value = number.unpack_from(data, at)[0]
        return value if abs(value) < 1e19 else 0.0, at + number.size  # No setting can be NaN or infinite.
    if kind == b"enum":
        return _key(data, _key(data, at)[1])
    if kind in (b"Objc", b"GlbO"):
        return _object(data, at)
    if kind == b"TEXT":
        return _text(data, at)
    if kind in (b"type", b"GlbC"):
        return _key(data, _text(data, at)[1])
    count, at = _UINT(data, at)[0], at + 4
    if kind in (b"tdta", b"alis", b"Pth "):
        return data[at : at + count], at + count
    if kind != b"VlLs":
        raise ValueError(f"a setting has the unknown type {kind.decode('latin-1')!r}")
    values = []
    for _ in range(count):
        value, at = _value(data, at)
        values.append(value)
    return values, at


_TOKEN = re.compile(rb"\((?:[^\\)]|\\.)*+\)|<<|>>|[\[\]]|/?[^\s\0/\[\]<>()]+", re.DOTALL)
_ESCAPE = re.compile(rb"\\(.)", re.DOTALL)


def read_engine_data(data: bytes) -> Descriptor:
    open_items: list[list[Any]] = [[]]
    for token in _TOKEN.findall(data):
        if token in (b"<<", b"["):
            open_items.append([])
        elif token in (b">>", b"]"):
            items = open_items.pop()
            open_items[-1].append(items if token == b"]" else dict(zip(items[::2], items[1::2], strict=True)))
        else:
            open_items[-1].append(_scalar(token))
    return dict(open_items[0][0])


def _scalar(token: bytes) -> str | float | bool:
    if token.startswith(b"/"):
        return token[1:].decode("latin-1")
    if token.startswith(b"("):
        return _ESCAPE.sub(rb"\1", token[1:-1]).decode("utf-16-be", "replace").removeprefix("\ufeff")
    return float(token) if token[0] in b"-.0123456789" else token == b"true"
