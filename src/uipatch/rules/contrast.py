"""WCAG contrast between a label and the pixels that are really drawn behind its words."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from uipatch.engines.protocol import Project, Scene
from uipatch.engines.typesetting import typeset
from uipatch.model import Color, Node, Rect
from uipatch.preview import Painter, picture_area
from uipatch.rules.checks import colour_distance

# A few stray pixels of a pattern do not make text hard to read; a tenth of its ground does.
_WORST_PERCENT = 10
_OPAQUE = 230
_SAMPLES = 2000
_STEPS = 50

_Pixels = NDArray[np.float64]


def faint_labels(
    scene: Scene, project: Project, least: float, palette: Sequence[Color]
) -> Iterator[tuple[Node, float, Color | None]]:
    """Each shown label under the ratio, with its own and the nearest colour that would do.

    Text over nothing is left out: what lies behind it is in another file.
    """
    area = picture_area(scene)
    for node, modulate, picture in Painter(project).behind_labels(scene.root, area):
        label = node.label
        if label is None or not label.text.strip() or not label.color.a:
            continue
        words = node.transform.bounds(typeset(label, node.box, project.font(label.font)).rect)
        box = words.moved(-area.x, -area.y).intersection(Rect(0, 0, *picture.size))
        pixels = np.zeros((0, 4)) if box.empty else np.asarray(picture.crop(box.edges)).reshape(-1, 4)
        ground = pixels[pixels[:, 3] >= _OPAQUE, :3]
        if len(ground) * 2 <= len(pixels):
            continue
        ground = ground[:: len(ground) // _SAMPLES + 1] / 255
        ratio = _ratio(label.color.times(modulate), ground)
        if label.outline and label.outline.width >= 1:  # The letters then stand against their outline.
            ratio = max(ratio, _ratio(label.color.times(modulate), _over(label.outline.color.times(modulate), ground)))
        if ratio < least:
            candidates = sorted(palette or _shades(label.color), key=lambda other: colour_distance(other, label.color))
            yield node, ratio, next((c for c in candidates if _ratio(c.times(modulate), ground) >= least), None)


def _shades(colour: Color) -> list[Color]:
    """From it towards black, and towards white."""
    return [
        Color.from_bytes(*(round(255 * (channel + (end - channel) * step / _STEPS)) for channel in colour[:3]))
        for end in (0, 1)
        for step in range(_STEPS + 1)
    ]


def _over(colour: Color, ground: _Pixels) -> _Pixels:
    blended: _Pixels = np.array(colour[:3]) * colour.a + ground * (1 - colour.a)
    return blended


def _ratio(colour: Color, ground: _Pixels) -> float:
    ink, paper = _luminance(_over(colour, ground)) + 0.05, _luminance(ground) + 0.05
    return float(np.percentile(np.maximum(ink, paper) / np.minimum(ink, paper), _WORST_PERCENT))


def _luminance(pixels: _Pixels) -> _Pixels:
    linear = np.where(pixels <= 0.04045, pixels / 12.92, ((pixels + 0.055) / 1.055) ** 2.4)
    luminance: _Pixels = linear @ np.array([0.2126, 0.7152, 0.0722])
    return luminance
