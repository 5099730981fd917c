"""What a node draws: its graphic and its label."""

from dataclasses import replace
from typing import Literal

from uipatch.engines.cocos_studio.assets import Assets
from uipatch.engines.cocos_studio.document import Document, Item
from uipatch.engines.cocos_studio.syntax import Element
from uipatch.engines.cocos_studio.table import CENTRE, EDGES, keys_of
from uipatch.model import (
    STATE_FIELDS,
    WHITE,
    Align,
    Border,
    Color,
    Field,
    Graphic,
    Label,
    Outline,
    Plate,
    Rect,
    Shadow,
    Size,
    Sprite,
)

ALIGNMENTS: dict[str | None, Align] = {"HT_Center": "center", "HT_Right": "right"}
VERTICAL_ALIGNMENTS: dict[str | None, Literal["top", "middle", "bottom"]] = {
    "VT_Center": "middle",
    "VT_Bottom": "bottom",
}
_SOLID, _GRADIENT = "1", "2"


def color_of(element: Element, tag: str, with_alpha: bool = False) -> Color:
    child = element.child(tag)
    if child is None:
        return WHITE
    return Color.from_bytes(*(child.number(name, 255) for name in ("RGBA" if with_alpha else "RGB")))


def tint_of(item: Item) -> Color:
    """The colour that multiplies the node and all below it. A Text keeps its colour to itself."""
    return WHITE if item.ctype == "Text" else color_of(item.element, "CColor")


def main_child(item: Item, field: Field) -> Element | None:
    """The child element that holds a sprite, a state or a font."""
    keys = keys_of(item.component, field)
    return item.element.child(keys[0]) if keys else None


def can_slice(item: Item) -> bool:
    return "Scale9Enable" in keys_of(item.component, Field.SPRITE)


def fill_colors(item: Item) -> tuple[str, ...]:
    """The colours that fill a panel which has no image."""
    if item.component != "Panel" or item.element.get("FileData.Path"):
        return ()
    fills = {_SOLID: ("SingleColor",), _GRADIENT: ("FirstColor", "EndColor")}
    return fills.get(item.element.get("ComboBoxIndex") or "", ())


def text_key(item: Item) -> str:
    """An empty TextField shows its placeholder."""
    if item.ctype == "TextField" and not item.element.get("LabelText"):
        return "PlaceHolderText"
    return keys_of(item.component, Field.TEXT)[0]


class Looks:
    """Reads the nodes of one file."""

    def __init__(self, assets: Assets, document: Document) -> None:
        self._assets, self._document = assets, document

    def _sprite(self, item: Item, reference: Element | None) -> Sprite | None:
        sprite = self._assets.sprite(self._document, reference)
        if sprite and item.element.flag("Scale9Enable") and can_slice(item):
            return replace(sprite, border=_border(item.element, sprite.size))
        return sprite

    def graphic(self, item: Item) -> Graphic | None:
        if not keys_of(item.component, Field.SPRITE):
            return None
        element = item.element
        if colors := [color_of(element, tag) for tag in fill_colors(item)]:
            r, g, b, _ = (sum(channel) / len(colors) for channel in zip(*colors, strict=True))
            return Graphic(plate=Plate(), tint=Color(r, g, b, element.number("BackColorAlpha", 255) / 255))
        reference = main_child(item, Field.SPRITE)
        sprite = self._sprite(item, reference)
        # A plate stands in for one of the editor's own images, which the project does not hold.
        plate = Plate() if reference and sprite and reference.get("Type") == "Default" else None
        graphic = Graphic(sprite, plate, tint_of(item), can_slice=can_slice(item))
        if item.ctype == "Sprite":
            return replace(graphic, size_follows=True, flip=(element.flag("FlipX"), element.flag("FlipY")))
        if item.ctype == "LoadingBar":
            part = _fraction(element, "ProgressInfo", 80)
            start = 1 - part if element.get("ProgressType") == "Right_To_Left" else 0
            unseen = None if part else "its progress is saved at zero"
            return replace(graphic, mode="filled", fill=Rect(start, 0, part, 1), unseen=unseen)
        if sprite and any(sprite.border):
            return replace(graphic, mode="sliced")
        is_centred = item.component == "Panel" and sprite and not element.flag("Scale9Enable")
        return replace(graphic, mode="native") if is_centred else graphic

    def extras(self, item: Item, size: Size) -> tuple[Graphic, ...]:
        """A CheckBox's tick, or a Slider's bar and knob."""
        element, tint = item.element, tint_of(item)
        if item.ctype == "CheckBox" and element.flag("CheckedState"):
            return (Graphic(self._sprite(item, main_child(item, Field.SELECTED)), tint=tint),)
        if item.ctype != "Slider":
            return ()
        part = _fraction(element, "PercentInfo", 0)
        bar, knob = (self._sprite(item, element.child(tag)) for tag in ("ProgressBarData", "BallNormalData"))
        width, height = (knob and knob.size) or (0, 0)
        box = Rect(size.width * part - width / 2, (size.height - height) / 2, width, height)
        return Graphic(bar, tint=tint, mode="filled", fill=Rect(0, 0, part, 1)), Graphic(knob, tint=tint, box=box)

    def states(self, item: Item) -> dict[Field, Sprite]:
        sprites = {field: self._sprite(item, main_child(item, field)) for field in STATE_FIELDS.values()}
        return {field: sprite for field, sprite in sprites.items() if sprite}

    def label(self, item: Item) -> Label | None:
        if not keys_of(item.component, Field.TEXT):
            return None
        element = item.element
        font = self._document.file_of(main_child(item, Field.FONT))
        label = Label(
            element.get(text_key(item)) or "",
            self._font_size(item, font),
            color_of(element, keys_of(item.component, Field.COLOR)[0], with_alpha=item.ctype == "Text"),
            font if font and self._assets.workspace.exists(font) else None,
            ALIGNMENTS.get(element.get("HorizontalAlignmentType"), "left"),
            VERTICAL_ALIGNMENTS.get(element.get("VerticalAlignmentType"), "top"),
            _outline(element),
            _shadow(element),
            wraps=element.flag("IsCustomSize"),
        )
        return replace(label, align="center", valign="middle") if item.ctype == "Button" else label

    def _font_size(self, item: Item, font: str | None) -> float:
        if item.ctype == "TextBMFont":
            return self._assets.font(font).pixels or item.element.number("Size.Y")
        if item.ctype == "TextAtlas":
            return item.element.number("CharHeight")
        return item.element.number("FontSize", 14 if item.ctype == "Button" else 20)

    def text_size(self, item: Item, label: Label, stored: Size) -> Size:
        """The size that a label takes from its words."""
        if item.ctype == "TextAtlas":
            return Size(item.element.number("CharWidth") * len(label.text), label.font_size)
        font, lines = self._assets.font(label.font), label.text.split("\n")
        margin = 2 * label.outline.width if label.outline else 0
        width = max(map(font.width, lines)) * label.font_size + margin
        height = len(lines) * font.line_height * label.font_size + margin
        # The editor measured with the real font. Its figures stand unless the words have changed since.
        slack = 0 if font.known else 0.15
        fits = abs(width - stored.width) <= 2 + slack * width and abs(height - stored.height) <= 0.3 * height
        return stored if fits or (item.ctype == "TextBMFont" and not font.known) else Size(width, height)


def fits_its_text(item: Item) -> bool:
    is_custom = item.element.flag("IsCustomSize")
    return item.ctype in ("TextBMFont", "TextAtlas") or (item.ctype in ("Text", "TextField") and not is_custom)


def _fraction(element: Element, key: str, default: float) -> float:
    return min(1.0, max(0.0, element.number(key, default) / 100))


def _border(element: Element, image: Size | None) -> Border:
    """The runtime takes its insets from the centre rectangle, and cuts the image in thirds if that is all zeros."""
    if image is None:
        return Border(*(max(0, round(element.number(key))) for key in EDGES))
    centre = Rect(*map(element.number, CENTRE))
    if not any(centre):
        centre = Rect(image.width / 3, image.height / 3, image.width / 3, image.height / 3)
    edges = (centre.x, centre.y, image.width - centre.right, image.height - centre.bottom)
    return Border(*(max(0, round(edge)) for edge in edges))


def _outline(element: Element) -> Outline | None:
    if not element.flag("OutlineEnabled"):
        return None
    return Outline(color_of(element, "OutlineColor", with_alpha=True), element.number("OutlineSize", 1))


def _shadow(element: Element) -> Shadow | None:
    if not element.flag("ShadowEnabled"):
        return None
    dx, dy = element.number("ShadowOffsetX", 2), element.number("ShadowOffsetY", -2)
    return Shadow(color_of(element, "ShadowColor", with_alpha=True), dx, 0 - dy)
