"""From a document's colours to sRGB.

Layers are blended as three bytes a pixel, in the document's own space, and converted when the picture is finished.
A CMYK picture is drawn twice, as a printer would: once for its three coloured inks and once for black. Lab and
32-bit colours have no use as bytes, so they are converted to sRGB as they are read.
"""

import colorsys
import io
import math
from functools import cached_property
from typing import Any

lazy from PIL import Image, ImageChops, ImageCms

from uipatch.design.psd.descriptor import Descriptor
from uipatch.design.psd.file import Mode, PsdFile, Resource
from uipatch.model import Color

Rgb = tuple[int, int, int]

_SRGB_NAME = "sRGB IEC61966-2.1"


class ColorSpace:
    def __init__(self, file: PsdFile, *, black: bool = False) -> None:
        self._file = file
        self._is_black = black
        self.is_linear = file.depth == 32
        self.black = ColorSpace(file, black=True) if file.mode == Mode.CMYK and not black else None
        """For drawing a CMYK document's black ink."""

    def merge(self, planes: list[Image.Image], mode: Mode) -> Image.Image:
        """Colour channels, as they are stored, to the three that are blended."""
        if mode == Mode.INDEXED:
            planes[0].putpalette(self._file.palette, "RGB;L")
        if self._file.mode == Mode.CMYK:
            if mode != Mode.CMYK:
                inks = _as_rgb(planes, mode)
                inks = self._to_inks.apply(inks) if self._to_inks else inks.convert("CMYK")
                planes = list(ImageChops.invert(inks).split())
            return planes[3].convert("RGB") if self._is_black else Image.merge("RGB", planes[:3])
        return _as_rgb(planes, mode)

    def to_srgb(self, image: Image.Image, black: Image.Image | None) -> Image.Image:
        """A blended RGBA picture, as sRGB. `black` is the same picture, drawn in `self.black`."""
        if black:
            source = _inks([*image.split()[:3], black.getchannel(0)])
        else:
            source = image.getchannel(0) if self._file.mode == Mode.GRAY else image.convert("RGB")
        converted = self._from_profile.apply(source) if self._from_profile else source.convert("RGB")
        converted.putalpha(image.getchannel("A"))
        return converted

    @cached_property
    def needs_converting(self) -> bool:
        return self.black is not None or bool(self._profile)

    def rgb(self, color: Descriptor) -> Rgb:
        """A colour setting, in any of Photoshop's models, as it is blended."""
        mode, values = _channels(color)
        if self.is_linear and mode == Mode.RGB:
            values = [_encoded(value) for value in values]
        levels = [min(255, max(0, round(value))) for value in values]
        if mode != Mode.RGB or self._file.mode == Mode.CMYK:
            levels = list(self.merge([Image.new("L", (1, 1), level) for level in levels], mode).tobytes())
        red, green, blue = levels
        return red, green, blue

    def srgb(self, color: Descriptor, alpha: float) -> Color:
        """A colour setting as it is seen."""
        red, green, blue = self.rgb(color)
        if self.needs_converting:
            black = Image.new("RGBA", (1, 1), self.black.rgb(color)) if self.black else None
            red, green, blue, _ = self.to_srgb(Image.new("RGBA", (1, 1), (red, green, blue)), black).tobytes()
        return Color.from_bytes(red, green, blue)._replace(a=alpha)

    @cached_property
    def _profile(self) -> bytes:
        """Empty where what is blended is already sRGB."""
        profile = self._file.resource(Resource.PROFILE)
        is_srgb = any(_SRGB_NAME.encode(encoding) in profile for encoding in ("ascii", "utf-16-be"))
        return b"" if is_srgb or self.is_linear or self._file.mode == Mode.LAB else profile

    @cached_property
    def _from_profile(self) -> ImageCms.ImageCmsTransform | None:
        return _transform(self._profile, {Mode.CMYK: "CMYK", Mode.GRAY: "L"}.get(self._file.mode, "RGB"))

    @cached_property
    def _to_inks(self) -> ImageCms.ImageCmsTransform | None:
        return _transform(self._profile, "CMYK", backwards=True)


def _transform(profile: bytes, mode: str, *, backwards: bool = False) -> ImageCms.ImageCmsTransform | None:
    """To sRGB, with Photoshop's default intent. None without a usable profile: then the stored values are shown."""
    ends: list[tuple[Any, str]] = [(io.BytesIO(profile), mode), (ImageCms.createProfile("sRGB"), "RGB")]
    (source, source_mode), (target, target_mode) = reversed(ends) if backwards else ends
    flags = ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE
    try:
        return ImageCms.buildTransform(
            source, target, source_mode, target_mode, ImageCms.Intent.RELATIVE_COLORIMETRIC, flags
        )
    except ImageCms.PyCMSError:
        return None


def _as_rgb(planes: list[Image.Image], mode: Mode) -> Image.Image:
    if mode == Mode.CMYK:
        return _inks(planes).convert("RGB")
    return (Image.merge(mode.name, planes) if mode.channels == 3 else planes[0]).convert("RGB")


def _inks(planes: list[Image.Image]) -> Image.Image:
    """Photoshop stores how little there is of each ink."""
    return ImageChops.invert(Image.merge("CMYK", planes))


def _channels(color: Descriptor) -> tuple[Mode, list[float]]:
    """As a pixel of that mode would store it."""
    if "Cyn" in color:
        return Mode.CMYK, [255 - 2.55 * color[key] for key in ("Cyn", "Mgnt", "Ylw", "Blck")]
    if "Lmnc" in color:
        return Mode.LAB, [2.55 * color["Lmnc"], color["A"] + 128, color["B"] + 128]
    if "Gry" in color:
        return Mode.RGB, [255 - 2.55 * color["Gry"]] * 3
    if "Strt" in color:
        shares = colorsys.hsv_to_rgb(color["H"] / 360, color["Strt"] / 100, color["Brgh"] / 100)
        return Mode.RGB, [255 * share for share in shares]
    if "redFloat" in color:
        return Mode.RGB, [255 * color[key] for key in ("redFloat", "greenFloat", "blueFloat")]
    return Mode.RGB, [color["Rd"], color["Grn"], color["Bl"]]


def _encoded(light: float) -> float:
    """sRGB's curve, from 0 to 255."""
    return 12.92 * light if light <= 0.8 else 255 * (1.055 * math.pow(light / 255, 1 / 2.4) - 0.055)
