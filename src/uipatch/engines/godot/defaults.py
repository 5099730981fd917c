"""The built-in themes and fonts, as far as layout and previews need them, measured in Godot 4.6 and 3.2."""

from uipatch.engines.fonts import Font
from uipatch.engines.godot.dialect import SIDES
from uipatch.engines.godot.values import Call, Resource, Value, construct
from uipatch.model import Color

# The advances of the printable ASCII characters: in thousandths of an em, and in pixels of a 14-pixel bitmap font.
_ADVANCES_4 = (
    "260 275 436 646 572 864 739 243 317 317 548 572 272 322 274 390 572 572 572 572 572 572 572 572 572 572 274 274 "
    "572 572 572 455 897 661 659 634 733 558 533 726 751 305 300 638 543 921 783 787 615 787 639 550 565 743 623 945 "
    "623 592 576 329 390 329 572 425 320 580 623 497 623 576 362 554 635 279 279 573 279 954 635 610 623 623 432 487 "
    "396 635 534 815 551 535 479 385 550 385 572"
)
_ADVANCES_3 = (
    "4 4 6 9 8 12 10 3 4 4 8 8 4 5 4 5 8 8 8 8 8 8 8 8 8 8 4 4 8 8 8 6 12 9 9 8 10 7 7 10 10 5 3 8 7 12 10 11 8 11 8 7 "
    "7 10 8 13 8 7 8 4 5 4 7 6 8 7 8 7 8 8 4 7 8 4 4 7 4 13 8 8 8 8 5 7 5 8 7 10 7 7 7 5 7 5 8"
)


def _font(ascent: int, descent: int, advances: str, em: int) -> Font:
    widths = {32 + index: int(width) / em for index, width in enumerate(advances.split())}
    return Font(ascent / em, descent / em, (ascent + descent) / em, widths, known=False)


FONTS = {4: _font(1069, 293, _ADVANCES_4, 1000), 3: _font(11, 3, _ADVANCES_3, 14)}
FONT_SIZES = {4: 16, 3: 14}


def _color(text: str) -> Call:
    return construct("Color", *Color.parse(text))


def _box(margins: tuple[int, int, int, int], fill: str | None = None, radius: int = 3) -> Resource:
    props: dict[str, Value] = {f"content_margin_{side}": float(m) for side, m in zip(SIDES, margins, strict=True)}
    if fill is None:
        return Resource("StyleBoxEmpty", props)
    corners = ("top_left", "top_right", "bottom_right", "bottom_left")
    return Resource(
        "StyleBoxFlat", props | {"bg_color": _color(fill)} | {f"corner_radius_{c}": radius for c in corners}
    )


def _icon(width: int, height: int) -> Resource:
    return Resource("PlaceholderTexture2D", {"size": construct("Vector2", width, height)})


def _button(kind: str, margins: tuple[int, int, int, int], *fills: str | None) -> dict[str, Value]:
    states = ("normal", "hover", "pressed", "disabled")
    return {f"{kind}/styles/{state}": _box(margins, fill) for state, fill in zip(states, fills, strict=True)}


_NONE, _FOUR, _DARK = (0, 0, 0, 0), (4, 4, 4, 4), "1A1A1A99"
_UNFILLED = (None, None, None, None)
_FILLS_4 = (_DARK, "39393999", "00000099", "1A1A1A4D")
_FILLS_3 = ("3B3943", "45424E", "222127", "3E3E3E")
_SHARED: dict[str, Value] = {
    **_button("CheckBox", _FOUR, *_UNFILLED),
    **_button("CheckButton", (6, 4, 6, 4), *_UNFILLED),
    "CheckBox/icons/checked": _icon(16, 16),
    "Slider/icons/grabber": _icon(16, 16),
    "OptionButton/icons/arrow": _icon(12, 12),
    "OptionButton/constants/arrow_margin": 4,
    "Button/colors/font_color": _color("DFDFDF"),
    "LineEdit/colors/font_color": _color("DFDFDF"),
    "Label/constants/line_spacing": 3,
    "Separator/styles/separator": Resource("StyleBoxLine", {"color": _color("808080")}),
    "Separator/constants/separation": 4,
    "BoxContainer/constants/separation": 4,
    "SplitContainer/constants/separation": 12,
    **{f"{kind}/constants/shadow_offset_{axis}": 1 for kind in ("Label", "RichTextLabel") for axis in "xy"},
}
THEMES: dict[int, dict[str, Value]] = {
    4: {
        **_SHARED,
        **_button("Button", _FOUR, *_FILLS_4),
        **_button("OptionButton", (8, 4, 8, 4), *_FILLS_4),
        **{f"{kind}/styles/panel": _box(_NONE, _DARK) for kind in ("Panel", "PanelContainer", "TabContainer")},
        **{f"{kind}/styles/panel": _box(_FOUR, _DARK) for kind in ("ItemList", "Tree")},
        **{f"{kind}/styles/normal": _box(_FOUR, _DARK) for kind in ("LineEdit", "TextEdit")},
        **{f"{kind}/constants/{axis}_separation": 4 for kind in ("GridContainer", "FlowContainer") for axis in "hv"},
        "Button/constants/h_separation": 4,
        "CheckButton/icons/checked": _icon(32, 16),
        "ProgressBar/styles/background": _box((2, 2, 2, 2), "1A1A1A4D", 6),
        "ProgressBar/styles/fill": _box((2, 2, 2, 2), "FFFFFF66", 6),
        "Slider/styles/slider": _box(_FOUR, _DARK, 4),
        "Slider/styles/grabber_area": _box(_FOUR, "FFFFFF66", 4),
        "TabContainer/styles/tab_selected": _box((10, 4, 10, 4), _DARK, 0),
    },
    3: {
        **_SHARED,
        **_button("Button", (6, 3, 6, 3), *_FILLS_3),
        **_button("OptionButton", (6, 3, 9, 3), *_FILLS_3),
        **_button("ToolButton", (6, 4, 6, 4), *_UNFILLED),
        **{f"{kind}/constants/{axis}separation": 4 for kind in ("GridContainer", "FlowContainer") for axis in "hv"},
        **{f"{kind}/constants/hseparation": 4 for kind in ("CheckBox", "CheckButton")},
        "Button/constants/hseparation": 2,
        "CheckButton/icons/on": _icon(64, 32),
        "LineEdit/styles/normal": _box((5, 5, 5, 5), "2C2A32"),
        "TextEdit/styles/normal": _box(_NONE, "2C2A32"),
        "Panel/styles/panel": _box(_NONE, "25252A", 0),
        "PanelContainer/styles/panel": _box((7, 7, 7, 7), "3B3943"),
        "ProgressBar/styles/bg": _box(_NONE, "38363A"),
        "ProgressBar/styles/fg": _box((2, 1, 2, 1), "202020"),
        "RichTextLabel/constants/line_separation": 1,
        "Slider/styles/slider": _box(_FOUR, "25252A"),
        "TabContainer/styles/panel": _box((4, 8, 4, 4), "3B3943"),
        "TabContainer/styles/tab_fg": _box((16, 4, 16, 4), "3E3C47"),
    },
}
SCROLL_BAR = {4: 8, 3: 12}
