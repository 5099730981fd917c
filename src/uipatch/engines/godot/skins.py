"""What each kind of node draws, and which property holds it."""

from dataclasses import replace
from typing import NamedTuple

from uipatch.engines.godot.containers import tab_bar_height
from uipatch.engines.godot.dialect import override_key, slice_key
from uipatch.engines.godot.layout import sprite_region
from uipatch.engines.godot.minimum import button_icon_size, follows_texture
from uipatch.engines.godot.theme import Themes, border, edges, inset
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import Call, Resource, color, number, numbers
from uipatch.model import WHITE, Color, Field, Graphic, Plate, Rect, Size, Sprite
from uipatch.model.node import DrawMode, Tiling

_STATES = {Field.HOVER: "hover", Field.PRESSED: "pressed", Field.SELECTED: "focus", Field.DISABLED: "disabled"}
_STYLED = {
    "normal": ("Button", "LineEdit", "TextEdit"),
    "panel": ("Panel", "PanelContainer", "TabContainer", "ItemList", "Tree", "PopupPanel"),
    "background": ("ProgressBar",),
}
# Godot 4's `stretch_mode`, with whether the image is centred. Godot 3's TextureRect has one more before these.
_STRETCH_MODES: tuple[tuple[DrawMode, bool], ...] = (
    *(("stretch", False), ("tiled", False), ("native", False), ("native", True)),
    *(("fit", False), ("fit", True), ("cover", True)),
)
_TILINGS: tuple[Tiling, ...] = ("stretch", "repeat", "fit")
_FLAT_GREY = Color(0.6, 0.6, 0.6)


class Skin(NamedTuple):
    key: str
    """The node's property."""
    style: str | None = None
    """The theme item that it overrides, if it holds a StyleBox and not a texture."""


def skin_of(element: Element, themes: Themes) -> Skin | None:
    """Where the node's `sprite` is kept."""
    if element.is_a("TextureRect", "NinePatchRect", "Sprite2D"):
        return Skin("texture")
    if element.is_a("TextureButton", "TouchScreenButton"):
        return _texture_state(element, "normal")
    if element.is_a("TextureProgressBar"):
        return Skin("texture_progress")
    if element.is_a("Button") and (_is_flat(element) or themes.style(element, "normal").type == "StyleBoxEmpty"):
        if element.get("icon"):
            return Skin("icon")
        if _is_flat(element):
            return None
    name = next((name for name, classes in _STYLED.items() if element.is_a(*classes)), None)
    if element.is_a("Label", "RichTextLabel") and themes.style(element, "normal").type != "StyleBoxEmpty":
        name = "normal"
    return Skin(override_key("styles", name, element.major), name) if name else None


def _is_flat(button: Element) -> bool:
    return bool(button.get("flat", button.is_a("MenuButton", "ToolButton")))


def _texture_state(element: Element, state: str) -> Skin:
    return Skin(state if element.major == 3 and element.is_a("TouchScreenButton") else f"texture_{state}")


def state_skins(element: Element) -> dict[Field, Skin]:
    if element.is_a("TextureButton"):
        return {field: Skin("texture_" + state.replace("focus", "focused")) for field, state in _STATES.items()}
    if element.is_a("TouchScreenButton"):
        return {Field.PRESSED: _texture_state(element, "pressed")}
    if element.is_a("Button") and not _is_flat(element):
        return {field: Skin(override_key("styles", state, element.major), state) for field, state in _STATES.items()}
    return {}


def state_sprites(element: Element, themes: Themes) -> dict[Field, Sprite]:
    sprites = {}
    for field, skin in state_skins(element).items():
        if skin.style is None:
            sprite = themes.sprite(element.get(skin.key))
        else:
            graphic = style_graphic(themes.style(element, skin.style), themes, Size(0, 0))
            sprite = Sprite(None, "StyleBoxFlat") if graphic.plate else graphic.sprite
        if sprite:
            sprites[field] = sprite
    return sprites


def fill_key(style: Resource) -> str | None:
    """The property that colours a StyleBox."""
    return {"StyleBoxFlat": "bg_color", "StyleBoxTexture": "modulate_color"}.get(style.type)


def style_fill(style: Resource) -> Color:
    return color(style.props.get(fill_key(style) or ""), _FLAT_GREY if style.type == "StyleBoxFlat" else WHITE)


def filled(style: Resource, fill: Color) -> Resource:
    key = fill_key(style)
    if key is None:
        return style
    return style.changed({key: None if fill == style_fill(style.changed({key: None})) else Call("Color", tuple(fill))})


def stretch_mode(element: Element) -> tuple[DrawMode, bool]:
    """Of a TextureRect or TextureButton."""
    mode = int(element.number("stretch_mode", 2 if element.major == 4 and element.is_a("TextureButton") else 0))
    if element.major == 3 and follows_texture(element) and (mode == 0 or element.is_a("TextureButton")):
        return "native", False
    if element.major == 3 and element.is_a("TextureRect"):
        mode = max(0, mode - 1)
    return _STRETCH_MODES[mode % len(_STRETCH_MODES)]


def graphic_of(element: Element, themes: Themes, size: Size) -> Graphic | None:
    if element.is_a("ColorRect"):
        return Graphic(plate=Plate(), tint=color(element.get("color"), WHITE), can_slice=False)
    skin = skin_of(element, themes)
    if skin is None:
        return None
    if skin.style:
        graphic = style_graphic(themes.style(element, skin.style), themes, size)
        if element.is_a("TabContainer"):
            return replace(graphic, box=inset(size, (0, tab_bar_height(element, themes), 0, 0)))
        return graphic
    if skin.key == "icon":
        return icon_graphic(element, themes, size)
    sprite = themes.sprite(element.get(skin.key))
    if element.is_a("NinePatchRect"):
        return _nine_patch(sprite, Resource("NinePatchRect", element.props), "patch_margin_{}")
    if element.is_a("TextureProgressBar"):
        return bar_layer(element, themes, "progress")
    flip = bool(element.get("flip_h")), bool(element.get("flip_v"))
    if element.is_a("Control"):
        return replace(_stretched(element, sprite, size), flip=flip)
    if sprite and sprite.size and (region := sprite_region(element, sprite.size)) != Rect(0, 0, *sprite.size):
        sprite = _cropped(sprite, region)
    return Graphic(sprite, flip=flip, size_follows=bool(sprite and sprite.size), can_slice=False)


def _stretched(element: Element, sprite: Sprite | None, size: Size) -> Graphic:
    mode, centred = stretch_mode(element)
    natural = sprite.size if sprite and sprite.size and min(sprite.size) > 0 else None
    box = None
    if natural and natural != size and (mode == "native" or (mode == "fit" and not centred)):
        scale = 1 if mode == "native" else min(size.width / natural.width, size.height / natural.height)
        box = Rect(0, 0, natural.width * scale, natural.height * scale)
        box = box.moved((size.width - box.width) / 2, (size.height - box.height) / 2) if centred else box
    follows = natural == size and follows_texture(element)
    # The modes that fit one side to the other take the minimum size from the image's proportions.
    follows |= natural is not None and element.number("expand_mode") in (3, 5)
    scaled = mode in ("stretch", "fit", "cover") and not follows
    return Graphic(sprite, mode=mode, box=box, any_density=scaled, size_follows=follows, can_slice=False)


def _cropped(sprite: Sprite, region: Rect) -> Sprite:
    x, y = sprite.region[:2] if sprite.region else (0, 0)
    return replace(sprite, size=region.size, region=region.moved(x, y), offset=(0, 0))


def _nine_patch(sprite: Sprite | None, holder: Resource, pattern: str) -> Graphic:
    region, slices = Rect(*numbers(holder.props.get("region_rect"), 0, 0, 0, 0)), border(holder.props, pattern)
    if sprite:
        is_part = not region.empty and region != Rect(0, 0, *(sprite.size or (0, 0)))
        sprite = replace(_cropped(sprite, region) if is_part else sprite, border=slices)
    graphic = Graphic(sprite, draw_centre=bool(holder.props.get("draw_center", True)))
    across, down = (int(number(holder.props.get(f"axis_stretch_{axis}"))) % 3 for axis in ("horizontal", "vertical"))
    if across or down:
        return replace(graphic, mode="tiled", tiling=(_TILINGS[across], _TILINGS[down]))
    return replace(graphic, mode="sliced" if any(slices) else "stretch")


def style_graphic(style: Resource, themes: Themes, size: Size) -> Graphic:
    left, top, right, bottom = expansion = edges(style.props, "expand_margin_{}")
    box = inset(size, (-left, -top, -right, -bottom)) if any(expansion) else None
    if style.type == "StyleBoxTexture":
        graphic = _nine_patch(themes.sprite(style.props.get("texture")), style, slice_key("{}", themes.major))
        return replace(graphic, tint=style_fill(style), box=box)
    if style.type != "StyleBoxFlat":
        return Graphic()
    corners = ("top_left", "top_right", "bottom_right", "bottom_left")
    a, b, c, d = (number(style.props.get(f"corner_radius_{corner}")) for corner in corners)
    rim = color(style.props.get("border_color"), Color(0.8, 0.8, 0.8))
    plate = Plate((a, b, c, d), border(style.props, "border_width_{}"), rim)
    return Graphic(plate=plate, tint=style_fill(style), box=box, draw_centre=bool(style.props.get("draw_center", True)))


def icon_box(button: Element, themes: Themes, size: Size) -> Rect:
    room, icon = inset(size, themes.margins(button, "normal")), button_icon_size(button, themes)
    if button.get("expand_icon") and min(icon) > 0:
        scale = max(0, min(room.width / icon.width, room.height / icon.height))
        icon = Size(icon.width * scale, icon.height * scale)
    across, down = button.number("icon_alignment") / 2, button.number("vertical_icon_alignment", 1) / 2
    return Rect(room.x + (room.width - icon.width) * across, room.y + (room.height - icon.height) * down, *icon)


def icon_graphic(button: Element, themes: Themes, size: Size) -> Graphic:
    sprite = themes.sprite(button.get("icon"))
    box = icon_box(button, themes, size)
    return Graphic(sprite, box=None if box.empty else box, size_follows=not box.empty, can_slice=False)


def filled_part(bar: Element) -> Rect:
    low, high = bar.number("min_value"), bar.number("max_value", 100)
    share = min(1, max(0, (bar.number("value") - low) / (high - low))) if high > low else 1
    parts = {1: Rect(1 - share, 0, share, 1), 2: Rect(0, 0, 1, share), 3: Rect(0, 1 - share, 1, share)}
    return parts.get(int(bar.number("fill_mode")), Rect(0, 0, share, 1))


def bar_layer(bar: Element, themes: Themes, layer: str) -> Graphic:
    sprite, tint = themes.sprite(bar.get(f"texture_{layer}")), color(bar.get(f"tint_{layer}"), WHITE)
    graphic = Graphic(sprite, tint=tint, can_slice=False)
    if sprite and bar.get("nine_patch_stretch"):
        graphic = replace(graphic, sprite=replace(sprite, border=border(bar.props, "stretch_margin_{}")), mode="sliced")
    elif sprite and sprite.size:
        graphic = replace(graphic, box=Rect(0, 0, *sprite.size), size_follows=True)
    if layer != "progress":
        return graphic
    fill = filled_part(bar)
    return replace(graphic, mode="filled", fill=fill, unseen="its value is saved as zero" if fill.empty else None)
