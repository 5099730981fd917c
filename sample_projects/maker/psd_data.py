"""Layer effects and type settings, and the two notations that Photoshop stores them in: descriptors and engine data."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from PIL import ImageColor

Color = str | tuple[int, ...]

_BLEND_MODES = {"normal": "Nrml", "multiply": "Mltp", "screen": "Scrn", "overlay": "Ovrl"}
_AUTO_LEADING = 1.2


@dataclass(frozen=True)
class Run:
    """A part of a type layer's text. What is left out is the layer's own."""

    text: str
    size: float = 0
    color: Color = ""
    font: str = ""


@dataclass(frozen=True)
class DropShadow:
    color: Color = "black"
    opacity: float = 0.5
    distance: float = 4
    size: float = 4
    angle: float = 90
    """Where the light comes from, in degrees: 90 casts the shadow straight down."""
    spread: float = 0
    """The share of `size` that is solid."""
    blend: str = "normal"


@dataclass(frozen=True)
class InnerShadow(DropShadow):
    pass


@dataclass(frozen=True)
class OuterGlow:
    color: Color = "white"
    opacity: float = 0.75
    size: float = 8
    spread: float = 0
    blend: str = "normal"


@dataclass(frozen=True)
class Stroke:
    color: Color = "black"
    size: float = 2
    position: Literal["outside", "inside", "center"] = "outside"
    opacity: float = 1
    blend: str = "normal"


@dataclass(frozen=True)
class ColorOverlay:
    color: Color = "red"
    opacity: float = 1
    blend: str = "normal"


Effect = DropShadow | OuterGlow | Stroke | ColorOverlay


class _Enum(NamedTuple):
    kind: str
    value: str


class _Unit(NamedTuple):
    unit: bytes
    value: float


class _Object(NamedTuple):
    kind: str
    items: dict[str, Any]


def utf16(text: str) -> bytes:
    return text.encode("utf-16-be")


def unicode(text: str) -> bytes:
    data = utf16(text + "\0")
    return struct.pack(">I", len(data) // 2) + data


def line_height(runs: Sequence[Run]) -> float:
    return max(run.size for run in runs) * _AUTO_LEADING


def effects_block(effects: Sequence[Effect]) -> bytes:
    """A layer takes one effect of each kind."""
    items = {"Scl ": _Unit(b"#Prc", 100), "masterFXSwitch": True} | {e.kind: e for e in map(_effect, effects)}
    return struct.pack(">II", 0, 16) + _descriptor(_Object("null", items))


def artboard_block(edges: Sequence[float]) -> bytes:
    rect = _Object("classFloatRect", dict(zip(("Left", "Top ", "Rght", "Btom"), map(float, edges), strict=True)))
    return struct.pack(">I", 16) + _descriptor(_Object("artboard", {"artboardRect": rect}))


def type_block(runs: Sequence[Run], transform: Sequence[float], align: str, box: tuple[float, float] | None) -> bytes:
    text = "".join(run.text for run in runs).replace("\n", "\r")
    horizontal = _Enum("Ornt", "Hrzn")
    items = {
        "Txt ": text,
        "textGridding": _Enum("textGridding", "None"),
        "Ornt": horizontal,
        "AntA": _Enum("Annt", "AnSm"),
        "TextIndex": 0,
        "EngineData": b"\n\n" + _markup(_engine_data(text + "\r", runs, align, box)),
    }
    warp = {"warpStyle": _Enum("warpStyle", "warpNone"), "warpValue": 0.0, "warpRotate": horizontal}
    head = struct.pack(">H6dHI", 1, *transform, 50, 16)
    middle = struct.pack(">HI", 1, 16)
    return head + _descriptor(_Object("TxLr", items)) + middle + _descriptor(_Object("warp", warp)) + bytes(16)


def _rgb(color: Color) -> tuple[int, ...]:
    return (ImageColor.getrgb(color) if isinstance(color, str) else color)[:3]


def _effect(effect: Effect) -> _Object:
    items: dict[str, Any] = {
        "enab": True,
        "present": True,
        "showInDialog": True,
        "Md  ": _Enum("BlnM", _BLEND_MODES[effect.blend]),
        "Clr ": _Object("RGBC", dict(zip(("Rd  ", "Grn ", "Bl  "), map(float, _rgb(effect.color)), strict=True))),
        "Opct": _Unit(b"#Prc", effect.opacity * 100),
    }
    if isinstance(effect, ColorOverlay):
        return _Object("SoFi", items)
    size = _Unit(b"#Pxl", effect.size)
    if isinstance(effect, Stroke):
        position = _Enum("FStl", {"outside": "OutF", "inside": "InsF", "center": "CtrF"}[effect.position])
        return _Object("FrFX", items | {"Styl": position, "PntT": _Enum("FrFl", "SClr"), "Sz  ": size})
    line = [_Object("CrPt", {"Hrzn": end, "Vrtc": end}) for end in (0.0, 255.0)]
    items |= {"Ckmt": _Unit(b"#Pxl", effect.spread * 100), "blur": size, "Nose": _Unit(b"#Prc", 0), "AntA": False}
    items["TrnS"] = _Object("ShpC", {"Nm  ": "Linear", "Crv ": line})
    if isinstance(effect, OuterGlow):
        glow = {"GlwT": _Enum("BETE", "SfBL"), "ShdN": _Unit(b"#Prc", 0), "Inpr": _Unit(b"#Prc", 50)}
        return _Object("OrGl", items | glow)
    items |= {"uglg": False, "lagl": _Unit(b"#Ang", effect.angle), "Dstn": _Unit(b"#Pxl", effect.distance)}
    if isinstance(effect, InnerShadow):
        return _Object("IrSh", items)
    return _Object("DrSh", items | {"layerConceals": True})


def _key(name: str) -> bytes:
    """A four-letter code is stored with the length zero."""
    return struct.pack(">I", 0 if len(name) == 4 else len(name)) + name.encode()


def _descriptor(value: _Object) -> bytes:
    items = b"".join(_key(key) + _item(item) for key, item in value.items.items())
    return unicode("") + _key(value.kind) + struct.pack(">I", len(value.items)) + items


def _item(value: object) -> bytes:
    match value:
        case _Object():
            return b"Objc" + _descriptor(value)
        case _Enum(kind, name):
            return b"enum" + _key(kind) + _key(name)
        case _Unit(unit, number):
            return b"UntF" + struct.pack(">4sd", unit, number)
        case bool():
            return b"bool" + bytes([value])
        case int():
            return b"long" + struct.pack(">i", value)
        case float():
            return b"doub" + struct.pack(">d", value)
        case str():
            return b"TEXT" + unicode(value)
        case bytes():
            return b"tdta" + struct.pack(">I", len(value)) + value
        case list():
            return b"VlLs" + struct.pack(">I", len(value)) + b"".join(map(_item, value))
    raise TypeError(value)


def _engine_data(text: str, runs: Sequence[Run], align: str, box: tuple[float, float] | None) -> dict[str, Any]:
    """Lengths count UTF-16 units, and the closing carriage return belongs to the last run."""
    fonts = list(dict.fromkeys(run.font for run in runs))
    styles = [
        {
            "Font": fonts.index(run.font),
            "FontSize": float(run.size),
            "AutoLeading": True,
            "FillColor": {"Type": 1, "Values": [1.0, *(part / 255 for part in _rgb(run.color))]},
        }
        for run in runs
    ]
    lengths = [len(utf16(run.text)) // 2 for run in runs]
    lengths[-1] += 1
    paragraphs = [len(utf16(line)) // 2 + 1 for line in text.split("\r")[:-1]]
    properties = {"Justification": ["left", "right", "center"].index(align), "AutoLeading": _AUTO_LEADING}
    sheet = {"DefaultStyleSheet": 0, "Properties": properties}
    shape = {"ShapeType": 1, "BoxBounds": [0.0, 0.0, *map(float, box)]} if box else {"ShapeType": 0}
    resources = {
        "TheNormalStyleSheet": 0,
        "TheNormalParagraphSheet": 0,
        "ParagraphSheetSet": [{"Name": "Normal RGB", **sheet}],
        "StyleSheetSet": [{"Name": "Normal RGB", "StyleSheetData": styles[0]}],
        "FontSet": [{"Name": font, "Script": 0, "FontType": 1, "Synthetic": 0} for font in fonts],
    }
    child = {"ShapeType": shape["ShapeType"], "Procession": 0, "Cookie": {"Photoshop": shape}}
    engine = {
        "Editor": {"Text": text},
        "ParagraphRun": {"RunArray": [{"ParagraphSheet": sheet}] * len(paragraphs), "RunLengthArray": paragraphs},
        "StyleRun": {"RunArray": [{"StyleSheet": {"StyleSheetData": s}} for s in styles], "RunLengthArray": lengths},
        "AntiAlias": 3,
        "Rendered": {"Version": 1, "Shapes": {"WritingDirection": 0, "Children": [child]}},
    }
    return {"EngineDict": engine, "ResourceDict": resources, "DocumentResources": resources}


def _markup(value: object) -> bytes:
    match value:
        case dict():
            return b"<<\n" + b"".join(b"/%s %s\n" % (key.encode(), _markup(v)) for key, v in value.items()) + b">>"
        case list():
            return b"[ " + b" ".join(map(_markup, value)) + b" ]"
        case str():
            return (
                b"(\xfe\xff" + utf16(value).replace(b"\\", b"\\\\").replace(b"(", b"\\(").replace(b")", b"\\)") + b")"
            )
        case float():
            return b"%.5f" % value
    return str(value).lower().encode()
