"""Colours and font sizes from a file in the W3C design-tokens format."""

import json
import re
from collections.abc import Iterator, Mapping

from uipatch.model import Color, Json, refuse
from uipatch.workspace import Workspace

_PIXELS_PER_REM = 16
# The format has one type for all lengths, so a font size is known by its name: `font.size.lg`, `type-scale.2`.
_FONT_SIZE_NAME = re.compile(r"(font|text|typ).*(size|scale)|size.*(font|text)", re.IGNORECASE)
_MOST_ALIASES = 50


def read_tokens(workspace: Workspace, file: str) -> tuple[list[Color], list[float]]:
    name, colours, sizes = "", [], []
    try:
        tokens = dict(_flatten(json.loads(workspace.read(file)), "", None))
        for name in tokens:
            kind, value = _resolved(tokens, *tokens[name])
            if kind == "color":
                colours.append(_colour(value)._replace(a=1))
            elif kind == "typography" and "fontSize" in value:
                sizes.append(_pixels(_resolved(tokens, None, value["fontSize"])[1]))
            elif kind in ("fontSize", "fontSizes") or (kind == "dimension" and _FONT_SIZE_NAME.search(name)):
                sizes.append(_pixels(value))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        place = f'The token "{name}" in {file}' if name else file
        line = getattr(error, "lineno", None)
        raise refuse(
            "tokens-invalid", f"{place} cannot be read: {error}.", file=str(workspace.path(file)), line=line
        ) from None
    if not colours and not sizes:
        raise refuse("tokens-invalid", f"{file} holds no colour or font size with a `$value` and a `$type`.")
    return colours, sizes


def _flatten(group: Json, path: str, inherited: str | None) -> Iterator[tuple[str, tuple[str | None, Json]]]:
    kind = group.get("$type", inherited)
    if "$value" in group:
        yield path, (kind, group["$value"])
    for key, member in group.items():
        if isinstance(member, dict) and (key == "$root" or not key.startswith("$")):
            yield from _flatten(member, f"{path}.{key}" if path else key, kind)


def _resolved(tokens: Mapping[str, tuple[str | None, Json]], kind: str | None, value: Json) -> tuple[str | None, Json]:
    for _ in range(_MOST_ALIASES):
        if not (isinstance(value, str) and value.startswith("{")):
            return kind, value
        if value.strip("{}") not in tokens:
            raise ValueError(f"there is no token {value}")
        inner, value = tokens[value.strip("{}")]
        kind = kind or inner
    raise ValueError("its aliases go round in a circle")


def _colour(value: Json) -> Color:
    if isinstance(value, str):
        channels = re.fullmatch(r"rgba?\((\d+)[ ,]+(\d+)[ ,]+(\d+).*\)", value.strip())
        return Color.from_bytes(*map(int, channels.groups())) if channels else Color.parse(value)
    if "hex" in value:
        return Color.parse(value["hex"])
    if value["colorSpace"] != "srgb":
        raise ValueError(f"a colour in {value['colorSpace']} needs a `hex` fallback")
    return Color(*map(float, value["components"]))


def _pixels(value: Json) -> float:
    text = f"{value['value']}{value['unit']}" if isinstance(value, dict) else str(value)
    return float(text.removesuffix("rem")) * _PIXELS_PER_REM if text.endswith("rem") else float(text.removesuffix("px"))
