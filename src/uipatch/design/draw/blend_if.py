"""The "Blend If" sliders, which hide a layer by its own tones or by those beneath it."""

import numpy as np

from uipatch.design.draw.blending import luminosity
from uipatch.design.draw.surface import Surface, bands, to_bytes, unpack
from uipatch.design.psd.channels import Bytes
from uipatch.design.sheets import ALL_TONES, Sheet


def blend_if(sheet: Sheet, content: Surface, canvas: Surface) -> Bytes:
    """How much of the layer passes, over the canvas's box."""
    passing = np.full(canvas.box.shape, 255, np.uint8)
    for band in bands(canvas.box & content.box):
        share = np.ones(band.shape, np.float32)
        for side, surface in enumerate((content, canvas)):
            color, alpha = unpack(surface.view(band).words)
            for tones, pair in zip((luminosity(color), *color), sheet.blend_ranges, strict=False):
                if pair[side] == ALL_TONES:
                    continue
                black, above_black, below_white, white = pair[side]
                rising = (tones * 255 - black + 1) / max(1, above_black - black + 1)
                falling = (white + 1 - tones * 255) / max(1, white - below_white + 1)
                share *= 1 - (1 - np.minimum(rising, falling).clip(0, 1)) * (alpha > 0)
        passing[band.within(canvas.box)] = to_bytes(share)
    return passing
