"""The adjustments that psd-tools has no formula for. Each takes its layer's block, where settings are percentages."""

from collections.abc import Callable

import numpy as np

from uipatch.design.draw.blending import Floats

Recolouring = Callable[[Floats], Floats]


def channel_mixer(block: bytes) -> Recolouring:
    """Each channel has a row: shares of red, green, blue and an unused ink, and a constant. Monochrome has one row."""
    monochrome, rows = _settings(block, 5)
    rows = rows[[0, 0, 0] if monochrome else [0, 1, 2]]
    return lambda color: np.einsum("ij,jyx->iyx", rows[:, :3], color) + rows[:, 4, None, None]


def selective_color(block: bytes) -> Recolouring:
    """After an unused row, each range of colours has one: how much cyan, magenta, yellow and black to add."""
    absolute, rows = _settings(block, 4)
    changes = [(-(1 + row[:3]) * row[3] - row[:3])[:, None, None] for row in rows[range(1, 10)]]

    def recolour(color: Floats) -> Floats:
        result = color.copy()
        for change, weight in zip(changes, _ranges(color), strict=True):
            if change.any():
                result += (change if absolute else change * (1 - color)).clip(-color, 1 - color) * weight.clip(0, 1)
        return result

    return recolour


def _ranges(color: Floats) -> list[Floats]:
    """How far each pixel is a red, yellow, green, cyan, blue, magenta, white, neutral and black."""
    red, green, blue = color
    low, middle, high = np.sort(color, axis=0)
    hues = [red - middle, middle - blue, green - middle, middle - red, blue - middle, middle - green]
    return [*hues, 2 * low - 1, 1 - np.abs(high - 0.5) - np.abs(low - 0.5), 1 - 2 * high]


def _settings(block: bytes, width: int) -> tuple[bool, Floats]:
    """The switch that follows the version, and the rows."""
    numbers = np.frombuffer(block, ">i2", len(block) // 2)
    rows = numbers[2:][: (len(numbers) - 2) // width * width].reshape(-1, width)
    return bool(numbers[1]), rows.astype(np.float32) / 100
