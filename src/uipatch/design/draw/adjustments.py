"""Adjustment layers. psd-tools has most of the formulas, and is imported only for a design that needs them."""

import io
import struct
from typing import Any

import numpy as np
lazy from psd_tools import PSDImage
lazy from psd_tools.api import adjustments
lazy from psd_tools.composite.adjustments import ADJUSTMENT_FUNC
lazy from psd_tools.constants import ColorMode
lazy from psd_tools.psd.layer_and_mask import ChannelDataList, LayerRecord
lazy from psd_tools.psd.tagged_blocks import TaggedBlocks

from uipatch.design.colors import ColorSpace
from uipatch.design.draw.blending import luminosity
from uipatch.design.draw.gradients import look_up, ramp
from uipatch.design.draw.recolouring import Recolouring, channel_mixer, selective_color
from uipatch.design.draw.surface import Surface, bands, pack, unpack
from uipatch.design.sheets import Sheet

_FORMULAS = {
    "brit": "BrightnessContrast",
    "levl": "Levels",
    "curv": "Curves",
    "expA": "Exposure",
    "hue2": "HueSaturation",
    "blwh": "BlackAndWhite",
    "clrL": "ColorLookup",
    "nvrt": "Invert",
    "post": "Posterize",
    "thrs": "Threshold",
}
"""The block of each, and psd-tools' class for it."""

_OWN = {"mixr": channel_mixer, "selc": selective_color}

DRAWABLE = {*_FORMULAS, *_OWN, "grdm"}


def adjust(sheet: Sheet, surface: Surface, colors: ColorSpace) -> Surface:
    """A copy with the adjustment at full strength. One that is not `DRAWABLE` changes nothing."""
    result = surface.copy(surface.box)
    if sheet.adjustment in DRAWABLE:
        formula = _formula(sheet, colors)
        for band in bands(result.box):
            words = result.view(band).words
            color, alpha = unpack(words)
            words[:] = pack(formula(color), alpha)
    return result


def _formula(sheet: Sheet, colors: ColorSpace) -> Recolouring:
    if sheet.adjustment in _OWN:
        return _OWN[sheet.adjustment](sheet.record.blocks[sheet.adjustment])
    return _gradient_map(sheet, colors) if sheet.adjustment == "grdm" else _borrowed(sheet)


def _borrowed(sheet: Sheet) -> Recolouring:
    record = LayerRecord(tagged_blocks=_parsed_blocks(sheet))
    layer = getattr(adjustments, _FORMULAS[sheet.adjustment])(PSDImage.new("RGB", (1, 1)), record, ChannelDataList())
    formula = ADJUSTMENT_FUNC[layer.kind]
    return lambda color: np.moveaxis(formula(np.moveaxis(color, 0, -1), ColorMode.RGB, layer), -1, 0)


def _gradient_map(sheet: Sheet, colors: ColorSpace) -> Recolouring:
    settings = _parsed_blocks(sheet).get_data(b"grdm")
    stops = [
        {"Lctn": stop.location, "Mdpn": stop.midpoint, "Clr": _rgb_setting(stop.color)} for stop in settings.color_stops
    ]
    paint = {
        "Grad": {"Clrs": stops, "Intr": settings.interpolation},
        "Rvrs": settings.is_reversed,
        "gs99": bytes(settings.method).decode().rstrip(),
    }
    table = ramp(paint, colors)
    return lambda color: unpack(look_up(table, luminosity(color)))[0]


def _rgb_setting(color: tuple[int, ...]) -> dict[str, float]:
    return {key: value / 257 for key, value in zip(("Rd", "Grn", "Bl"), color, strict=False)}


def _parsed_blocks(sheet: Sheet) -> Any:
    blocks = {key: data for key, data in sheet.record.blocks.items() if key in (sheet.adjustment, "CgEd")}
    stored = b"".join(struct.pack(">4s4sI", b"8BIM", key.encode(), len(data)) + data for key, data in blocks.items())
    return TaggedBlocks.read(io.BytesIO(stored))
