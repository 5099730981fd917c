"""Compares a prefab's picture with the one that was last accepted."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from uipatch.design.png import encode_png
from uipatch.model import Diagnostic
from uipatch.workspace import read_input

# Out of 255: above what anti-aliasing and rounding differ by between machines.
_VISIBLE = 8
_REMEDY = "If that is meant, accept it with --update."


def compare_with_baseline(
    picture: Image.Image, baseline: Path, tolerance: float, update: bool
) -> tuple[list[Diagnostic], dict[Path, bytes | None]]:
    """The faults, and the files to write or, with None, remove. `tolerance` is a percentage of the pixels."""
    marked = baseline.with_suffix(".diff.png")
    old = _open(baseline)
    if old is None or old.size != picture.size:
        share, drawn = 100.0, picture
        message = (
            f"{baseline} is missing or is no picture."
            if old is None
            else f"The picture is no longer {old.width} x {old.height}."
        )
    else:
        a, b = (np.asarray(image.convert("RGBa"), np.int16) for image in (old, picture))
        differs = np.abs(a - b).max(axis=2) > _VISIBLE
        share, drawn = 100 * float(differs.mean()), _marked(picture, Image.fromarray(differs))
        message = f"{share:.2f}% of pixels differ from the baseline, over the {tolerance:g}% allowed. See {marked}."
    if update and share:
        return [Diagnostic("baseline-updated", f"Saved {baseline}.", "note")], {
            baseline: encode_png(picture),
            marked: None,
        }
    if share <= tolerance and old is not None:
        return [], {marked: None}
    return [Diagnostic("baseline-differs", message, remedy=_REMEDY)], {marked: encode_png(drawn)} if old else {}


def _open(path: Path) -> Image.Image | None:
    try:
        return Image.open(io.BytesIO(read_input(path))).convert("RGBA") if path.exists() else None
    except OSError, SyntaxError, ValueError:
        return None


def _marked(picture: Image.Image, differs: Image.Image) -> Image.Image:
    """The new picture, faded, with the differing pixels in red."""
    white = Image.new("RGBA", picture.size, "white")
    faded = Image.blend(Image.alpha_composite(white, picture).convert("L").convert("RGBA"), white, 0.6)
    faded.paste((230, 0, 40, 255), mask=differs)
    return faded
