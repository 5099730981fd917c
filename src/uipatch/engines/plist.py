"""Sprite sheets in the property lists that TexturePacker and Zwoptex write for Cocos, formats 0 to 3."""

import plistlib
import posixpath
import re
from typing import Any
from xml.parsers.expat import ExpatError

from uipatch.model import Rect, Size, Sprite


def read_sheet(file: str, data: bytes) -> dict[str, Sprite]:
    """The frames of the sheet at `file`, by name. A list that is damaged or is no sheet has none."""
    try:
        sheet = plistlib.loads(data)
        name = sheet.get("metadata", {}).get("textureFileName") or f"{posixpath.basename(file).rpartition('.')[0]}.png"
        image = posixpath.normpath(posixpath.join(posixpath.dirname(file), name))
        frames = {name: _sprite(image, name, frame) for name, frame in sheet["frames"].items()}
        aliases = {alias: name for name, frame in sheet["frames"].items() for alias in frame.get("aliases", ())}
    except ExpatError, ValueError, LookupError, TypeError, AttributeError:
        return {}
    return {alias: frames[name] for alias, name in aliases.items()} | frames


def _sprite(image: str, name: str, frame: dict[str, Any]) -> Sprite:
    if "x" in frame:
        x, y, width, height, dx, dy = (
            _length(frame[key]) for key in ("x", "y", "width", "height", "offsetX", "offsetY")
        )
        size = Size(abs(_length(frame.get("originalWidth", width))), abs(_length(frame.get("originalHeight", height))))
    else:
        x, y, width, height = _numbers(frame.get("frame") or frame["textureRect"])
        dx, dy = _numbers(frame.get("offset") or frame["spriteOffset"])
        size = Size(*_numbers(frame.get("sourceSize") or frame["spriteSourceSize"]))
    rotated = bool(frame.get("rotated") or frame.get("textureRotated"))
    # The stored size is that of the upright frame, and the offset is between centres, y up.
    region = Rect(x, y, height, width) if rotated else Rect(x, y, width, height)
    offset = ((size.width - width) / 2 + dx, (size.height - height) / 2 - dy)
    return Sprite(image, name, size, region, rotated, offset)


def _numbers(braces: str) -> list[float]:
    return [_length(number) for number in re.findall(r"-?\d+(?:\.\d+)?", braces)]


def _length(stored: object) -> float:
    if not abs(length := float(str(stored))) < 1e6:
        raise ValueError("no sheet is that large")
    return length
