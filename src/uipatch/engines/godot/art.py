"""Writes sprites, states and tints so that no rectangle moves."""

from uipatch.engines.godot import skins
from uipatch.engines.godot.animation import Track
from uipatch.engines.godot.containers import is_managed
from uipatch.engines.godot.dialect import SIDES, override_key, slice_key
from uipatch.engines.godot.draft import Draft
from uipatch.engines.godot.layout import Layout
from uipatch.engines.godot.minimum import SCALABLE, ZERO, follows_texture, largest
from uipatch.engines.godot.skins import Skin
from uipatch.engines.godot.theme import EMPTY_STYLE, edges, padding
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import External, Resource, Value, color, construct
from uipatch.model import WHITE, Color, NewSprite, Size

_OPAQUE_WHITE = construct("Color", *WHITE)
_NO_REGION = construct("Rect2", 0, 0, 0, 0)


def set_sprite(draft: Draft, layout: Layout, element: Element, skin: Skin, art: NewSprite) -> None:
    if skin.style:
        _set_style(draft, element, skin.style, art, keeps_fill=True)
        return
    draft.put(element, skin.key, External(art.file))
    if element.is_a("NinePatchRect"):
        for side, width in zip(SIDES, art.border, strict=True):
            draft.put(element, f"patch_margin_{side}", width, 0)
        for axis in ("horizontal", "vertical"):
            draft.put(element, f"axis_stretch_{axis}", 0, 0)
        draft.put(element, "region_rect", _NO_REGION, _NO_REGION)
        draft.put(element, "draw_center", True, True)
        _hold_minimum(draft, layout, element, padding(art.border))
    elif element.is_a("Sprite2D"):
        draft.put(element, "region_enabled", False, False)
    elif element.is_a(*SCALABLE):
        if follows_texture(element) and art.size != layout.own_minimum(element):
            scale_to_fit(draft, element)
            _hold_minimum(draft, layout, element, ZERO)
        if skins.stretch_mode(element)[0] == "tiled":
            _stretch(draft, element)


def scale_to_fit(draft: Draft, element: Element) -> None:
    """Free a TextureRect or TextureButton from its image's size."""
    if follows_texture(element):
        is_mode = element.major == 4 and element.is_a("TextureRect")
        draft.put(element, element.key("expand_mode" if is_mode else "ignore_texture_size"), 1 if is_mode else True)
    if skins.stretch_mode(element)[0] == "native":
        _stretch(draft, element)


def narrow_border(draft: Draft, element: Element, size: Size) -> None:
    """A NinePatchRect is never smaller than its border."""
    border = edges(element.props, "patch_margin_{}")
    for index, (side, width) in enumerate(zip(SIDES, border, strict=True)):
        if (needed := padding(border)[index % 2]) > (room := max(0, size[index % 2])):
            draft.put(element, f"patch_margin_{side}", int(width * room / needed), 0)


def _stretch(draft: Draft, element: Element) -> None:
    draft.put(element, "stretch_mode", 0, 2 if element.major == 4 and element.is_a("TextureButton") else 0)


def _hold_minimum(draft: Draft, layout: Layout, element: Element, new: Size) -> None:
    """Where the old art's minimum size shaped the layout, the node now states that minimum itself."""
    old, stated = layout.own_minimum(element), Size(*element.pair("custom_minimum_size"))
    enough = largest(new, stated)
    if not is_managed(element):
        enough = largest(enough, layout.placements[element].stored_rect(layout.area(element)).size)
    held = [was if was > has else least for was, has, least in zip(old, enough, stated, strict=True)]
    set_minimum(draft, element, Size(*held))


def set_minimum(draft: Draft, element: Element, size: Size) -> None:
    if size != element.pair("custom_minimum_size"):
        draft.put(element, element.key("custom_minimum_size"), construct("Vector2", *size), construct("Vector2", 0, 0))


def set_state(draft: Draft, element: Element, skin: Skin, art: NewSprite) -> None:
    if skin.style is None:
        draft.put(element, skin.key, External(art.file))
        return
    for style in state_styles(draft, element, skin.style):
        _set_style(draft, element, style, art, keeps_fill=False)


def state_styles(draft: Draft, element: Element, style: str) -> list[str]:
    """A button is hovered while the mouse presses it, so a style for both at once would hide the pressed one."""
    both = style == "pressed" and draft.themes.item(element, "styles", "hover_pressed") is not None
    return [style, "hover_pressed"] if both else [style]


def _set_style(draft: Draft, element: Element, name: str, art: NewSprite, keeps_fill: bool) -> None:
    """The content margins are stated, or they would follow the new border and move what the node holds."""
    key = override_key("styles", name, element.major)
    old = draft.resource(element, key) or EMPTY_STYLE
    margins = draft.themes.margins(element, name)
    props: dict[str, Value] = {f"content_margin_{side}": margin for side, margin in zip(SIDES, margins, strict=True)}
    props["texture"] = External(art.file)
    if element.major == 3:
        props["region_rect"] = construct("Rect2", 0, 0, *art.size)
    props |= {slice_key(s, element.major): float(width) for s, width in zip(SIDES, art.border, strict=True) if width}
    props |= {name: value for name, value in old.props.items() if name.startswith("expand_margin_")}
    style = Resource("StyleBoxTexture", props)
    draft.revise(element, key, skins.filled(style, skins.style_fill(old)) if keeps_fill else style)


def swap_frames(draft: Draft, track: Track, values: list[Value]) -> None:
    if values != track.values:
        keys = track.animation.props[track.key] | {"values": values}
        draft.changes.resources[str(track.animation.id)][track.key] = keys


def drafted_frames(draft: Draft, track: Track) -> list[Value]:
    keys = draft.changes.resources.get(str(track.animation.id), {}).get(track.key)
    return list(keys["values"]) if keys else track.values


def tint_key(element: Element, skin: Skin | None) -> str | None:
    """The property that colours only the graphic, where it is not in a StyleBox."""
    if element.is_a("ColorRect"):
        return "color"
    return "tint_progress" if skin and skin.key == "texture_progress" else None


def set_tint(draft: Draft, element: Element, skin: Skin | None, tint: Color, owns_modulate: bool) -> None:
    """`self_modulate` would also colour a button's text, so it is the last resort."""
    style = draft.resource(element, skin.key) if skin and skin.style else None
    rest = WHITE
    if skin and style and skins.fill_key(style):
        draft.revise(element, skin.key, skins.filled(style, color(construct("Color", *tint), tint)))
    elif key := tint_key(element, skin):
        draft.put(element, key, construct("Color", *tint), _OPAQUE_WHITE)
    else:
        rest = tint
    modulate(draft, element, rest, owns_modulate)


def modulate(draft: Draft, element: Element, tint: Color, owns_modulate: bool) -> None:
    """The alpha of `modulate` stays: scripts fade it."""
    draft.put(element, "self_modulate", construct("Color", *tint), _OPAQUE_WHITE)
    if owns_modulate and (old := color(element.get("modulate"), WHITE))[:3] != WHITE[:3]:
        draft.put(element, "modulate", construct("Color", 1, 1, 1, old.a), _OPAQUE_WHITE)
