"""The least size that each kind of control insists on. It beats any smaller stored rectangle."""

from uipatch.engines.godot.text import Text
from uipatch.engines.godot.theme import Themes, edges, padding
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import Value
from uipatch.model import Size

ZERO = Size(0, 0)
SCALABLE = ("TextureRect", "TextureButton")
"""These can be told to ignore their image's size."""


def largest(*sizes: Size) -> Size:
    return Size(max((size.width for size in sizes), default=0), max((size.height for size in sizes), default=0))


def padded(size: Size, extra: Size) -> Size:
    return Size(size.width + extra.width, size.height + extra.height)


def follows_texture(element: Element) -> bool:
    """A TextureRect or TextureButton is at least as large as its image, unless told otherwise."""
    return not element.get("expand_mode" if element.is_a("TextureRect") else "ignore_texture_size")


def own_minimum(element: Element, themes: Themes, text: Text | None, size: Size | None) -> Size:
    """For a control that is no container. `size` is what it was last given, on which wrapping depends."""
    if text:
        return _text_minimum(text, size)
    if element.is_a("TextureRect"):
        return _texture_rect(element, themes.texture_size(element.get("texture")), size or ZERO)
    if element.is_a("TextureButton"):
        textures = (element.get(f"texture_{state}") for state in ("normal", "pressed", "hover"))
        return themes.texture_size(next(filter(None, textures), None)) if follows_texture(element) else ZERO
    if element.is_a("NinePatchRect"):
        return padding(edges(element.props, "patch_margin_{}"))
    if element.is_a("Range"):
        return _range(element, themes)
    if element.is_a("Separator"):
        gap = themes.constant(element, "separation")
        return Size(3, gap) if element.is_a("HSeparator") else Size(gap, 3)
    return ZERO


def _texture_rect(element: Element, texture: Size, size: Size) -> Size:
    if follows_texture(element):
        return texture
    ratio = texture.width / texture.height if texture.width and texture.height else 0
    fitted = {
        2: Size(size.height, 0),
        3: Size(size.height * ratio, 0),
        4: Size(0, size.width),
        5: Size(0, size.width / (ratio or 1)),
    }
    return fitted.get(int(element.number("expand_mode")), ZERO) if ratio else ZERO


def _range(element: Element, themes: Themes) -> Size:
    if element.is_a("TextureProgressBar"):
        if element.get("nine_patch_stretch"):
            return padding(edges(element.props, "stretch_margin_{}"))
        layers = (themes.texture_size(element.get(f"texture_{name}")) for name in ("under", "over", "progress"))
        return largest(Size(1, 1), *layers)
    if element.is_a("ProgressBar"):
        back, fill = (padding(themes.margins(element, name)) for name in ("background", "fill"))
        shows_text = element.get("show_percentage", True) and element.get("percent_visible", True)
        return largest(back, fill, Size(1, back.height + Text(element, themes).height if shows_text else 1))
    if element.is_a("Slider"):
        track = padding(themes.margins(element, "slider"))
        knob = themes.texture_size(themes.item(element, "icons", "grabber"))
        return largest(track, Size(0, knob.height) if element.is_a("HSlider") else Size(knob.width, 0))
    if element.is_a("SpinBox"):
        text = Text(element, themes)
        return Size(4 * text.em + 26, text.height + 8)
    return Size(8, 8)


def _text_minimum(text: Text, size: Size | None) -> Size:
    element = text.element
    frame = padding(text.themes.margins(element, "normal"))
    room = size.width - frame.width if size and text.wraps else None
    if element.is_a("Button"):
        content = _button_content(text, room)
    elif element.is_a("LineEdit"):
        content = Size(4 * text.em if element.major == 4 else 48, text.height)
    elif element.is_a("TextEdit"):
        content = ZERO
    elif text.rich:
        fitted = text.measure(room) if element.get("fit_content") and text.words else ZERO
        content = Size(1 if text.wraps else fitted.width, fitted.height)
    else:
        content = text.measure(room)
        if text.wraps:
            content = Size(1, 1 if _clips(element) else content.height)
        elif _clips(element) or (not text.words and element.major == 4):
            content = Size(1, content.height)
    return padded(content, frame)


def _clips(element: Element) -> bool:
    return bool(element.get("clip_text") or element.get("text_overrun_behavior"))


def _button_content(text: Text, room: float | None) -> Size:
    element, themes = text.element, text.themes
    width, height = text.measure(room) if text.words or element.major == 3 else ZERO
    if _clips(element) or text.wraps:
        width = 0
    gap = themes.constant(element, "h_separation")
    icon = ZERO if element.get("expand_icon") else button_icon_size(element, themes)
    if icon.width:
        stacked = element.number("vertical_icon_alignment", 1) != 1
        height = height + icon.height if stacked else max(height, icon.height)
        centred = element.number("icon_alignment") == 1
        width = max(width, icon.width) if centred else width + icon.width + (gap if text.words else 0)
    if element.is_a("CheckBox", "CheckButton", "OptionButton"):
        mark = themes.texture_size(mark_texture(element, themes))
        width += mark.width + (gap if width or element.is_a("OptionButton") else 0)
        height = max(height, mark.height)
    return Size(width, height)


def mark_texture(toggle: Element, themes: Themes) -> Value:
    """A CheckBox's tick, a CheckButton's switch or an OptionButton's arrow."""
    return next(filter(None, (themes.item(toggle, "icons", name) for name in ("arrow", "checked", "on"))), None)


def button_icon_size(element: Element, themes: Themes) -> Size:
    icon = themes.texture_size(element.get("icon") or themes.item(element, "icons", "icon"))
    limit = themes.constant(element, "icon_max_width")
    return Size(limit, icon.height * limit / icon.width) if 0 < limit < icon.width else icon
