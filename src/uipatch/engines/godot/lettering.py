"""Writes a label's words and style to whichever of its properties governs them."""

from typing import NamedTuple

from uipatch.engines.godot.dialect import override_key
from uipatch.engines.godot.draft import Draft
from uipatch.engines.godot.library import Library
from uipatch.engines.godot.text import ALIGNMENTS, OUTLINE_SIZE_PER_PIXEL, Text
from uipatch.engines.godot.values import External, Resource, Value, construct
from uipatch.model import WHITE, Field, Outline, Shadow, refuse

_WHITE = construct("Color", *WHITE)
_FONT_FILES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".pfb", ".pfm", ".fnt", ".font", ".res")
_STATE_COLORS = {
    4: ("font_hover_color", "font_pressed_color", "font_hover_pressed_color", "font_focus_color"),
    3: ("font_color_hover", "font_color_pressed"),
}
# The editor leaves these out of a LabelSettings or a DynamicFont.
_RESOURCE_DEFAULTS = {
    **dict.fromkeys(("font_size", "size"), 16),
    **dict.fromkeys(("font_color", "outline_color"), _WHITE),
    "outline_size": 0,
    "shadow_color": construct("Color", 0, 0, 0, 0),
    "shadow_offset": construct("Vector2", 1, 1),
}
_IN_SETTINGS = {
    Field.FONT: ("font",),
    Field.FONT_SIZE: ("font_size",),
    Field.COLOR: ("font_color",),
    Field.OUTLINE: ("outline_color", "outline_size"),
    Field.SHADOW: ("shadow_color", "shadow_offset"),
}
_IN_DYNAMIC_FONT = {Field.FONT: ("font_data",), Field.FONT_SIZE: ("size",), Field.OUTLINE: _IN_SETTINGS[Field.OUTLINE]}
TEXT_FIELDS = frozenset({Field.TEXT, Field.ALIGN, *_IN_SETTINGS})


class Home(NamedTuple):
    """Where a field is stored."""

    keys: tuple[str, ...]
    holder: str | None = None
    """The node's property whose resource has those keys; None if the node has them itself."""


def home(text: Text, field: Field) -> Home:
    major = text.element.major
    if field is Field.TEXT:
        return Home(tuple(dict.fromkeys((text.text_key, "text"))))
    if field is Field.ALIGN:
        return Home((text.align_key,) if text.align_key else ())
    if text.settings:
        return Home(_IN_SETTINGS[field], "label_settings")
    if major == 3 and field in _IN_DYNAMIC_FONT:
        return Home(_IN_DYNAMIC_FONT[field], override_key("fonts", text.font_item, major))
    state_colors = _STATE_COLORS[major] if text.element.is_a("BaseButton") else ()
    items = {
        Field.FONT: [("fonts", text.font_item)],
        Field.FONT_SIZE: [("font_sizes", f"{text.font_item}_size")],
        Field.COLOR: [("colors", name) for name in (text.color_item, *state_colors)],
        Field.OUTLINE: [("colors", "font_outline_color"), ("constants", "outline_size")],
        Field.SHADOW: [("colors", "font_shadow_color"), *(("constants", f"shadow_offset_{axis}") for axis in "xy")],
    }
    return Home(tuple(override_key(group, name, major) for group, name in items[field]))


def set_text_field(draft: Draft, text: Text, field: Field, value: Value) -> None:
    element, (keys, holder), label = text.element, home(text, field), text.label()
    if field is Field.TEXT:
        _set_words(draft, text, value)
    elif field is Field.ALIGN:
        index = ALIGNMENTS.index(value if value != "justify" or not element.is_a("Button") else label.align)
        draft.put(element, keys[0], index, text.default_alignment)
    elif field is Field.FONT and value == label.font:
        return
    elif holder:
        pairs = zip(keys, _values(text, field, value), strict=True)
        draft.amend(element, holder, {key: None if new == _RESOURCE_DEFAULTS.get(key) else new for key, new in pairs})
    elif field is Field.COLOR:
        # A button's states follow, unless the project gave them colours of their own.
        followers = [key for key in keys if draft.get(element, key) in (None, draft.get(element, keys[0]))]
        for key in followers if value.rgba8 != label.color.rgba8 else ():
            draft.put(element, key, construct("Color", *value))
    else:
        for key, new in zip(keys, _values(text, field, value), strict=True):
            draft.put(
                element, key, new, text.size if field is Field.FONT_SIZE and not draft.get(element, key) else None
            )


def _set_words(draft: Draft, text: Text, words: str) -> None:
    if words != text.words:
        draft.put(text.element, text.text_key, text.bbcode.escape(words) if text.marked_up else words, "")
        if text.text_key != "text":  # Godot 3 also saves the words without their tags.
            draft.put(text.element, "text", words, "")


def require_font(library: Library, file: str) -> Resource | None:
    """The font's resource, if it is saved as text."""
    resource = library.open(External(file))
    if not ("Font" in resource.type if resource else file.lower().endswith(_FONT_FILES)):
        raise refuse("font-kind", f"{file} is neither a font file nor a font resource.")
    return resource


def _values(text: Text, field: Field, value: Value) -> list[Value]:
    """In the order of the field's keys."""
    if isinstance(value, Outline):
        size = value.width * OUTLINE_SIZE_PER_PIXEL[text.element.major]
        return [construct("Color", *value.color), max(round(size), int(size > 0))]
    if isinstance(value, Shadow):
        offset = [construct("Vector2", value.dx, value.dy)] if text.settings else [round(value.dx), round(value.dy)]
        return [construct("Color", *value.color), *offset]
    if field is Field.FONT:
        font = require_font(text.themes.library, value)
        # In Godot 3 the node keeps its own DynamicFont, and takes only the other's data.
        return [font.props.get("font_data") if font and font.type == "DynamicFont" else External(value)]
    return [max(1, round(value)) if field is Field.FONT_SIZE else construct("Color", *value)]
