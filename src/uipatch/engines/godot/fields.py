"""The properties that carry each field, in Godot 4's spelling and Godot 3's.

A resource is judged as part of the node that holds it: `label_settings.font_size`. Its `@source` says where it is kept,
which changes when a shared resource is copied into the scene.
"""

from uipatch.engines.protocol import FieldTable
from uipatch.model import Field


def _styles(*names: str) -> tuple[str, ...]:
    return tuple(f"{group}/{name}" for group in ("theme_override_styles", "custom_styles") for name in names)


def _colors(*names: str) -> tuple[str, ...]:
    return tuple(f"{group}/{name}" for group in ("theme_override_colors", "custom_colors") for name in names)


def _label_settings(*names: str) -> tuple[str, ...]:
    return tuple(f"label_settings.{name}" for name in (*names, "@source"))


def _dynamic_font(*names: str) -> tuple[str, ...]:
    return tuple(f"custom_fonts/*font.{name}" for name in (*names, "@source"))


_SKINS = ("normal", "panel", "background", "bg")
_EDGES = tuple(f"{word}_{side}" for word in ("offset", "margin") for side in ("left", "top", "right", "bottom"))
# These free a node from its texture's size, and hold the minimum that the old texture gave it.
_FITTING = ("expand", "expand_mode", "ignore_texture_size", "stretch_mode", "custom_minimum_size", "rect_min_size")
_BUTTON_COLORS = (
    *("font_hover_color", "font_pressed_color", "font_hover_pressed_color", "font_focus_color"),
    *("font_color_hover", "font_color_pressed"),
)
_MODULATION = ("self_modulate", "modulate")

TABLE = FieldTable(
    fields={
        Field.SPRITE: (
            *("texture", "texture_normal", "texture_progress", "icon", "normal", "@frames"),
            *("patch_margin_*", "axis_stretch_*", "draw_center", "region_rect", "region_enabled"),
            *_styles(*_SKINS),
            *_FITTING,
        ),
        Field.HOVER: ("texture_hover", *_styles("hover")),
        Field.PRESSED: ("texture_pressed", "pressed", *_styles("pressed", "hover_pressed")),
        Field.SELECTED: ("texture_focused", *_styles("focus")),
        Field.DISABLED: ("texture_disabled", *_styles("disabled")),
        Field.TINT: (
            *("color", "tint_progress", *_MODULATION),
            *(f"{style}.{key}" for style in _styles(*_SKINS) for key in ("modulate_color", "bg_color", "@source")),
        ),
        Field.TEXT: ("text", "bbcode_text"),
        Field.FONT: (
            *("theme_override_fonts/font", "theme_override_fonts/normal_font"),
            *_label_settings("font"),
            *_dynamic_font("font_data"),
        ),
        Field.FONT_SIZE: (
            *("theme_override_font_sizes/font_size", "theme_override_font_sizes/normal_font_size"),
            *_label_settings("font_size"),
            *_dynamic_font("size"),
        ),
        Field.COLOR: (
            *_colors("font_color", "default_color"),
            *_colors(*_BUTTON_COLORS),
            *_label_settings("font_color"),
            *_MODULATION,
        ),
        Field.ALIGN: ("horizontal_alignment", "alignment", "align"),
        Field.OUTLINE: (
            "theme_override_constants/outline_size",
            "theme_override_colors/font_outline_color",
            *_label_settings("outline_size", "outline_color"),
            *_dynamic_font("outline_size", "outline_color"),
        ),
        Field.SHADOW: (
            *("theme_override_constants/shadow_offset_?", "custom_constants/shadow_offset_?"),
            *_colors("font_shadow_color", "font_color_shadow"),
            *_label_settings("shadow_color", "shadow_offset"),
        ),
        Field.PREFAB: ("@instance", "@mounted", "{detail}"),
        Field.POSITION: (*_EDGES, "position"),
        Field.SIZE: (*_EDGES, *_FITTING, "patch_margin_*"),
    },
    bookkeeping=("gd_scene.uid", "gd_scene.load_steps"),
    structure=("@name", "@order"),
    additions=("ext_resource", "editable", "override_header"),
)
