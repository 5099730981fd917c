"""A layer's enabled effects. Sizes are stored in pixels, whatever the style's scale or the file's resolution."""

import math
from dataclasses import dataclass
from enum import Enum

from uipatch.design.psd.box import Box
from uipatch.design.psd.descriptor import Descriptor
from uipatch.design.psd.records import Record

_MAX_SIZE = 250


class Kind(Enum):
    """In drawing order, each with its key and the key of a stack of them."""

    DROP_SHADOW = "DrSh", "dropShadowMulti"
    OUTER_GLOW = "OrGl", "outerGlowMulti"
    PATTERN_OVERLAY = "patternFill", "patternFillMulti"
    GRADIENT_OVERLAY = "GrFl", "gradientFillMulti"
    COLOR_OVERLAY = "SoFi", "solidFillMulti"
    SATIN = "ChFX", "chromeFXMulti"
    INNER_GLOW = "IrGl", "innerGlowMulti"
    INNER_SHADOW = "IrSh", "innerShadowMulti"
    STROKE = "FrFX", "frameFXMulti"
    BEVEL = "ebbl", "bevelEmbossMulti"

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


OVERLAYS = (Kind.PATTERN_OVERLAY, Kind.GRADIENT_OVERLAY, Kind.COLOR_OVERLAY)
INTERIOR = (*OVERLAYS, Kind.SATIN, Kind.INNER_GLOW)
"""What "Blend Interior Effects as Group" makes part of the layer's fill."""
BEHIND = (Kind.DROP_SHADOW, Kind.OUTER_GLOW)


@dataclass(frozen=True, slots=True)
class Effect:
    kind: Kind
    settings: Descriptor
    angle: float
    """Where the light comes from, in radians, anticlockwise from the right."""
    altitude: float

    def share(self, key: str, default: float = 0) -> float:
        """A percentage, from 0 to 1."""
        return min(1.0, max(0.0, float(self.settings.get(key, default)) / 100))

    @property
    def mode(self) -> str:
        return str(self.settings.get("Md", "Nrml"))

    @property
    def opacity(self) -> float:
        return self.share("Opct", 100)

    @property
    def size(self) -> float:
        return min(_MAX_SIZE, max(0.0, float(self.settings.get("Sz" if self.kind is Kind.STROKE else "blur", 0))))

    @property
    def offset(self) -> tuple[int, int]:
        """Away from the light. Photoshop moves a shadow by whole pixels."""
        distance = float(self.settings.get("Dstn", 0))
        dx, dy = -distance * math.cos(self.angle), distance * math.sin(self.angle)
        return int(dx + math.copysign(0.500001, dx)), int(dy + math.copysign(0.500001, dy))

    @property
    def stroke_widths(self) -> tuple[float, float]:
        """Outside and inside the edge."""
        outside = {"InsF": 0.0, "CtrF": 0.5}.get(self.settings.get("Styl", ""), 1.0)
        return self.size * outside, self.size * (1 - outside)

    @property
    def radius(self) -> int:
        """How far from a pixel the layer's shape still matters, before the offset."""
        return 0 if self.kind in OVERLAYS else math.ceil(self.size + self.settings.get("Sftn", 0)) + 2

    @property
    def spills(self) -> bool:
        """Whether it draws outside the layer's shape."""
        if self.kind is Kind.STROKE:
            return self.stroke_widths[0] > 0
        return self.settings.get("bvlS") != "InrB" if self.kind is Kind.BEVEL else self.kind in BEHIND

    @property
    def reach(self) -> int:
        return self.radius + max(map(abs, self.offset))

    def spill(self, box: Box) -> Box:
        """Where it can draw, for a shape that lies in `box`."""
        return box.grown(self.radius).moved(*self.offset)


def read_effects(record: Record, light: tuple[int, int]) -> tuple[Effect, ...]:
    """Bottom first. `light` is the document's angle and altitude."""
    style = record.descriptor("lmfx", "lfx2", "lfxs", skip=8)
    if not style or not style.get("masterFXSwitch", True):
        return ()
    effects = []
    for kind in Kind:
        single, stack = kind.value
        for settings in reversed(style.get(stack) or [style.get(single, {})]):
            if settings.get("enab"):
                own_light = settings.get("lagl", 120), settings.get("Lald", 30)
                angle, altitude = map(math.radians, light if settings.get("uglg") else own_light)
                effects.append(Effect(kind, settings, angle, altitude))
    return tuple(effects)
