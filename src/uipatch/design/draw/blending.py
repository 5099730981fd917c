"""Blend modes. Colours are floats from 0 to 1, with the three channels on the first axis."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Formula = Callable[[Floats, Floats], Floats]

_TINY = 1e-6


class BlendMode(NamedTuple):
    name: str
    formula: Formula
    """Of the backdrop and the source."""
    neutral: float | None = None
    """In eight modes, fill opacity fades the source towards this value, rather than fading the result."""


def luminosity(color: Floats) -> Floats:
    return np.asarray(0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2])


def with_luminosity(color: Floats, wanted: Floats) -> Floats:
    chroma = color - luminosity(color)
    room_below = wanted / np.maximum(-chroma.min(axis=0), _TINY)
    room_above = (1 - wanted) / np.maximum(chroma.max(axis=0), _TINY)
    return np.asarray(wanted + chroma * np.minimum(1, np.minimum(room_below, room_above)))


def _with_saturation(color: Floats, model: Floats) -> Floats:
    return np.asarray((color - color.min(axis=0)) * np.ptp(model, axis=0) / np.maximum(np.ptp(color, axis=0), _TINY))


def _dodge(b: Floats, s: Floats) -> Floats:
    return np.minimum(1, b / np.maximum(1 - s, _TINY))


def _burn(b: Floats, s: Floats) -> Floats:
    return 1 - _dodge(1 - b, 1 - s)


def _hard_light(b: Floats, s: Floats) -> Floats:
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def _soft_light(b: Floats, s: Floats) -> Floats:
    lifted = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return np.asarray(b + (2 * s - 1) * np.where(s <= 0.5, b * (1 - b), lifted - b))


def _vivid_light(b: Floats, s: Floats) -> Floats:
    return np.where((s == 0) | (s == 1), s, np.where(s <= 0.5, _burn(b, 2 * s), _dodge(b, 2 * s - 1)))


def _hard_mix(b: Floats, s: Floats) -> Floats:
    return np.asarray(b + s + (b - 0.5) / 1000 > 1, np.float32)


NORMAL = BlendMode("Normal", lambda b, s: s)
DISSOLVE = BlendMode("Dissolve", NORMAL.formula)
MULTIPLY = BlendMode("Multiply", lambda b, s: b * s)
SCREEN = BlendMode("Screen", lambda b, s: b + s - b * s)

# A layer record's code, then an effect's code in older files. Newer files spell the name out.
_CODES = {
    ("norm", "Nrml", "pass"): NORMAL,
    ("diss", "Dslv"): DISSOLVE,
    ("dark", "Drkn"): BlendMode("Darken", np.minimum),
    ("mul", "Mltp"): MULTIPLY,
    ("idiv", "CBrn"): BlendMode("Color Burn", _burn, 1),
    ("lbrn",): BlendMode("Linear Burn", lambda b, s: np.maximum(0, b + s - 1), 1),
    ("dkCl",): BlendMode("Darker Color", lambda b, s: np.where(luminosity(s) < luminosity(b), s, b)),
    ("lite", "Lghn"): BlendMode("Lighten", np.maximum),
    ("scrn",): SCREEN,
    ("div", "CDdg"): BlendMode("Color Dodge", _dodge, 0),
    ("lddg",): BlendMode("Linear Dodge", lambda b, s: np.minimum(1, b + s), 0),
    ("lgCl",): BlendMode("Lighter Color", lambda b, s: np.where(luminosity(s) > luminosity(b), s, b)),
    ("over", "Ovrl"): BlendMode("Overlay", lambda b, s: _hard_light(s, b)),
    ("sLit", "SftL"): BlendMode("Soft Light", _soft_light),
    ("hLit", "HrdL"): BlendMode("Hard Light", _hard_light),
    ("vLit",): BlendMode("Vivid Light", _vivid_light, 0.5),
    ("lLit",): BlendMode("Linear Light", lambda b, s: np.clip(b + 2 * s - 1, 0, 1), 0.5),
    ("pLit",): BlendMode("Pin Light", lambda b, s: np.clip(b, 2 * s - 1, 2 * s)),
    ("hMix",): BlendMode("Hard Mix", _hard_mix),
    ("diff", "Dfrn"): BlendMode("Difference", lambda b, s: np.abs(b - s), 0),
    ("smud", "Xclu"): BlendMode("Exclusion", lambda b, s: b + s - 2 * b * s),
    ("fsub", "Sbtr", "blendSubtraction"): BlendMode("Subtract", lambda b, s: np.maximum(0, b - s)),
    ("fdiv", "blendDivide"): BlendMode("Divide", lambda b, s: _dodge(b, 1 - s)),
    ("H",): BlendMode("Hue", lambda b, s: with_luminosity(_with_saturation(s, b), luminosity(b))),
    ("sat", "Strt"): BlendMode("Saturation", lambda b, s: with_luminosity(_with_saturation(b, s), luminosity(b))),
    ("colr", "Clr"): BlendMode("Color", lambda b, s: with_luminosity(s, luminosity(b))),
    ("lum", "Lmns"): BlendMode("Luminosity", lambda b, s: with_luminosity(b, luminosity(s))),
}
_MODES = {code.lower(): mode for codes, mode in _CODES.items() for code in (*codes, mode.name.replace(" ", ""))}


def blend_mode(code: str) -> BlendMode:
    if code.lower() not in _MODES:
        raise ValueError(f"the blend mode {code!r} is unknown")
    return _MODES[code.lower()]


def blend_colors(code: str, backdrop: Sequence[float], source: Sequence[float]) -> list[float]:
    blended = blend_mode(code).formula(np.array(backdrop, np.float32), np.array(source, np.float32))
    return [float(channel) for channel in blended]
