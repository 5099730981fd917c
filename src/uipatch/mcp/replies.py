"""Tool results that fit an agent's context: bounded JSON, and at most one small picture."""

import base64
import json
import os
from pathlib import Path

from mcp.types import CallToolResult, ContentBlock, ImageContent, TextContent
from PIL import Image

from uipatch.design.png import encode_png
from uipatch.model import Json

MOST_ITEMS = 100
_MOST_CHARACTERS = 40_000
_LONGEST_TEXT = 1000
_LONGEST_SIDE = 1024


def reply(data: dict[str, Json], root: Path, picture: Image.Image | None = None) -> CallToolResult:
    items = MOST_ITEMS
    while len(text := json.dumps(_bounded(data, root, items), ensure_ascii=False)) > _MOST_CHARACTERS and items > 1:
        items //= 2
    text = text.encode(errors="replace").decode()
    content: list[ContentBlock] = [TextContent(type="text", text=text)]
    if picture is not None:
        small = picture.copy()
        small.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        content.append(
            ImageContent(type="image", data=base64.b64encode(encode_png(small)).decode(), mime_type="image/png")
        )
    return CallToolResult(content=content, structured_content=json.loads(text), is_error=not data["ok"])


def _bounded(value: Json, root: Path, items: int) -> Json:
    """Without empty values in its lists' entries, with paths from the project, and with what was cut counted."""
    if isinstance(value, str):
        text = value.replace(f"{root}{os.sep}", "")
        return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "..."
    if isinstance(value, list | tuple):
        return [_bounded(_terse(item), root, items) for item in value[:items]]
    if not isinstance(value, dict):
        return value
    cut = {
        f"{key}_omitted": len(each) - items
        for key, each in value.items()
        if isinstance(each, list) and len(each) > items
    }
    return {key: _bounded(each, root, items) for key, each in value.items()} | cut


def _terse(item: Json) -> Json:
    if not isinstance(item, dict):
        return item
    # A diagnostic's message already ends in its remedy.
    return {key: value for key, value in item.items() if value not in (None, [], {}) and key != "remedy"}
