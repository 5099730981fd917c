"""What a control draws besides its sprite and text: knobs, fills, icons. Only previews use these."""

from dataclasses import replace

from uipatch.engines.godot import skins
from uipatch.engines.godot.minimum import mark_texture
from uipatch.engines.godot.theme import Themes, inset
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import Value, color, number
from uipatch.model import Affine, Color, Field, Graphic, Plate, Rect, Size

_LIT, _UNLIT = Color(1, 1, 1, 0.75), Color(0.1, 0.1, 0.1, 0.5)


def extras_of(element: Element, themes: Themes, size: Size) -> list[Graphic]:
    if element.is_a("TextureProgressBar"):
        # Extras draw over the graphic, so the fill comes again above what lies under it.
        layers = ("under", "progress", "over") if element.get("texture_under") else ("over",)
        return [skins.bar_layer(element, themes, layer) for layer in layers if element.get(f"texture_{layer}")]
    if element.is_a("ProgressBar"):
        return _styled(element, themes, "fill", Affine.scaling(*size).bounds(skins.filled_part(element)))
    if element.is_a("HSlider"):
        return _slider(element, themes, size)
    if element.is_a("Separator"):
        return _separator(element, themes, size)
    return _button(element, themes, size) if element.is_a("BaseButton") else []


def mark_box(toggle: Element, themes: Themes, size: Size) -> Rect:
    """A CheckBox has its mark on the left; a CheckButton and an OptionButton, on the right."""
    room, mark = inset(size, themes.margins(toggle, "normal")), themes.texture_size(mark_texture(toggle, themes))
    return Rect(room.x if toggle.is_a("CheckBox") else room.right - mark.width, (size.height - mark.height) / 2, *mark)


def _styled(element: Element, themes: Themes, name: str, box: Rect) -> list[Graphic]:
    return [] if box.empty else [replace(skins.style_graphic(themes.style(element, name), themes, box.size), box=box)]


def _symbol(texture: Value, themes: Themes, box: Rect, radius: float, tint: Color) -> Graphic:
    """A plate stands in for a built-in icon."""
    if (sprite := themes.sprite(texture)) and sprite.file:
        return Graphic(sprite, box=box)
    return Graphic(plate=Plate((radius, radius, radius, radius)), tint=tint, box=box.grown(-1))


def _slider(slider: Element, themes: Themes, size: Size) -> list[Graphic]:
    _, top, _, bottom = themes.margins(slider, "slider")
    groove = Rect(0, (size.height - top - bottom) / 2, size.width, top + bottom)
    grabber = themes.item(slider, "icons", "grabber")
    knob = themes.texture_size(grabber)
    box = Rect((size.width - knob.width) * skins.filled_part(slider).width, (size.height - knob.height) / 2, *knob)
    passed = _styled(slider, themes, "grabber_area", groove._replace(width=box.centre[0]))
    return [*_styled(slider, themes, "slider", groove), *passed, _symbol(grabber, themes, box, 7, _LIT)]


def _separator(separator: Element, themes: Themes, size: Size) -> list[Graphic]:
    line = themes.style(separator, "separator")
    if line.type != "StyleBoxLine":
        return []
    thickness = number(line.props.get("thickness"), 1)
    across = Rect(0, size.height // 2, size.width, thickness)
    box = across if separator.is_a("HSeparator") else Rect(size.width // 2, 0, thickness, size.height)
    return [Graphic(plate=Plate(), tint=color(line.props.get("color"), Color(0, 0, 0)), box=box)]


def _button(button: Element, themes: Themes, size: Size) -> list[Graphic]:
    is_on, extras = bool(button.get("button_pressed")), []
    saved_state = Field.DISABLED if button.get("disabled") else Field.PRESSED if is_on else None
    sprite = skins.state_sprites(button, themes).get(saved_state) if saved_state else None
    if sprite and sprite.file and (normal := skins.graphic_of(button, themes, size)):
        extras.append(replace(normal, sprite=sprite, plate=None))
    if button.is_a("Button") and button.get("icon") and skins.skin_of(button, themes) != skins.Skin("icon"):
        extras.append(skins.icon_graphic(button, themes, size))
    if button.is_a("CheckBox", "CheckButton"):
        texture = themes.item(button, "icons", "checked" if is_on else "unchecked")
        radius = 2 if button.is_a("CheckBox") else 7
        extras.append(_symbol(texture, themes, mark_box(button, themes, size), radius, _LIT if is_on else _UNLIT))
    return extras
