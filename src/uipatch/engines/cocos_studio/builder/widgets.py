"""The class of each kind of part, with the keys that are its own. A key is `Attribute` or `Child.Attribute`."""

from uipatch.engines.builders import can_fit, flow
from uipatch.engines.building import Part
from uipatch.engines.cocos_studio.document import Document
from uipatch.engines.cocos_studio.looks import ALIGNMENTS, VERTICAL_ALIGNMENTS
from uipatch.engines.cocos_studio.table import CENTRE, EDGES
from uipatch.model import WHITE, Color, Field, Label, NewSprite, Outline, Shadow, Size

type Keys = dict[str, str | float | None]
"""A float is a length. None, False and the integer zero are left out, as the editor does."""

_SCROLL_DIRECTIONS = {(True, True): "Vertical_Horizontal", (True, False): "Horizontal"}
# What the editor stores for effects that are switched off.
_NO_OUTLINE, _NO_SHADOW = Outline(Color(1, 0, 0), 1), Shadow(Color.from_bytes(110, 110, 110), 2, 2)


def color(tag: str, value: Color) -> Keys:
    return {f"{tag}.{channel}": str(byte) for channel, byte in zip("RGBA", value.rgba8, strict=True)}


def inner_size(scroll: Part) -> Size:
    return Size(*map(max, scroll.rect.size, scroll.children[0].rect.size, strict=True))


class Widgets:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._modern = document.version >= (2, 3)

    def content(self, part: Part) -> tuple[str, Keys]:
        art = part.sprite
        if part.label:
            return self._label(part.label, part)
        if part.kind == "button":
            return "Button", self._button(part)
        if part.kind == "toggle":
            return "CheckBox", self._check_box(part)
        if part.kind == "scroll":
            width, height = (str(round(side)) for side in inner_size(part))
            scrolling: Keys = {"TouchEnable": True, "ClipAble": True, "IsBounceEnabled": True}
            scrolling["ScrollDirectionType"] = _SCROLL_DIRECTIONS.get(part.scrolls, "Vertical")
            return "ScrollView", self.panel() | scrolling | {
                "InnerNodeSize.Width": width,
                "InnerNodeSize.Height": height,
            }
        if art and part.kind == "progress":
            return "LoadingBar", {"ProgressInfo": str(round(100 * part.value))} | self.file("ImageFileData", art.file)
        if art:
            return "ImageView", _slices(art) | self.file("FileData", art.file)
        return self._list(part) or ("Panel", self.panel())

    def file(self, tag: str, file: str) -> Keys:
        return {f"{tag}.{name}": value for name, value in self._document.reference(file).items()}

    def panel(self) -> Keys:
        """With no fill. The editor stores the colours that one would have."""
        blue = Color.from_bytes(150, 200, 255)
        colors = color("SingleColor", blue) | color("FirstColor", blue) | color("EndColor", WHITE)
        own: Keys = {"ClipAble": "False" if self._modern else None, "BackColorAlpha": 102, "ColorAngle": 90.0}
        return own | colors | {"ColorVector.ScaleY": 1.0}

    def _list(self, part: Part) -> tuple[str, Keys] | None:
        """There is no grid, and the runtime's ListView drops a nested file, so those cells stay where they are put."""
        if not part.grid or flow(part, part.grid) == "grid" or any(cell.prefab for cell in part.children):
            return None
        columns, _, gap = part.grid
        direction = {"DirectionType": "Vertical" if columns == 1 else None, "ScrollDirectionType": "0"}
        return "ListView", self.panel() | direction | {"ItemMargin": round(gap.height if columns == 1 else gap.width)}

    def _faces(self, faces: dict[str, NewSprite | None]) -> Keys:
        return {key: path for tag, art in faces.items() if art for key, path in self.file(tag, art.file).items()}

    def _button(self, part: Part) -> Keys:
        """Later versions let a button have no pressed image, and it then grows when it is pressed."""
        art = part.sprite
        faces = {
            "DisabledFileData": part.states.get(Field.DISABLED, art),
            "PressedFileData": part.states.get(Field.PRESSED, None if self._modern else art),
            "NormalFileData": art,
        }
        own: Keys = {"TouchEnable": True, "FontSize": 14, "ButtonText": None if self._modern else ""}
        own |= (_slices(art) if art else {}) | color("TextColor", WHITE)
        return own | self._faces(faces) | self._effects(None, None)

    def _check_box(self, part: Part) -> Keys:
        tick = part.states.get(Field.SELECTED)
        faces = {
            "NormalBackFileData": part.sprite,
            "PressedBackFileData": part.states.get(Field.PRESSED, part.sprite),
            "DisableBackFileData": part.states.get(Field.DISABLED, part.sprite),
            "NodeNormalFileData": tick,
            "NodeDisableFileData": tick,
        }
        return {"TouchEnable": True, "CheckedState": part.value >= 1} | self._faces(faces)

    def _label(self, label: Label, part: Part) -> tuple[str, Keys]:
        own: Keys = {"LabelText": label.text} | color("CColor", label.color)
        if label.font and label.font.lower().endswith(".fnt"):
            return "TextBMFont", own | self.file("LabelBMFontFile_CNB", label.font)
        own |= {
            "IsCustomSize": label.wraps or not can_fit(part),
            "FontSize": max(1, round(label.font_size)),
            "HorizontalAlignmentType": next((k for k, name in ALIGNMENTS.items() if name == label.align), None),
            "VerticalAlignmentType": next((k for k, name in VERTICAL_ALIGNMENTS.items() if name == label.valign), None),
        }
        own |= self.file("FontResource", label.font) if label.font else {}
        return "Text", own | self._effects(label.outline, label.shadow)

    def _effects(self, outline: Outline | None, shadow: Shadow | None) -> Keys:
        if not self._modern:
            return {}
        cast = shadow or _NO_SHADOW
        return {
            "OutlineSize": max(1, round(outline.width)) if outline else None,
            "OutlineEnabled": bool(outline),
            "ShadowOffsetX": float(cast.dx),
            "ShadowOffsetY": -float(cast.dy),
            "ShadowEnabled": bool(shadow),
            **color("OutlineColor", (outline or _NO_OUTLINE).color),
            **color("ShadowColor", cast.color),
        }


def _slices(art: NewSprite) -> Keys:
    (width, height), (left, top, right, bottom) = art.size, art.border
    numbers = (*art.border, left, top, width - left - right, height - top - bottom)
    return {"Scale9Enable": any(art.border)} | dict(zip((*EDGES, *CENTRE), map(round, numbers), strict=True))
