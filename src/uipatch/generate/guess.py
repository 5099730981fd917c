"""A part while it is being inferred, and how it is written into the IR."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from uipatch.draft.spelling import one_or_list
from uipatch.engines.building import Anchors
from uipatch.generate.cuts import enclosing
from uipatch.generate.ir import Kind, anchor_text
from uipatch.model import Json, Layer, Rect


@dataclass(eq=False)
class Guess:
    """Rectangles are in the design's pixels."""

    kind: Kind
    title: str
    """What the designer called it."""
    rect: Rect
    """Without effects."""
    ink: Rect
    """With them."""
    source: list[Layer] = field(default_factory=list)
    members: list[Layer] = field(default_factory=list)
    """The fewest layers that hold it and all its parts."""
    parts: list[Guess] = field(default_factory=list)
    states: dict[str, list[Layer]] = field(default_factory=dict)
    value: float | None = None
    cells: list[list[Layer]] = field(default_factory=list)
    prefab: str | None = None
    overrides: dict[str, list[Layer]] = field(default_factory=dict)
    name: str = ""
    anchors: Anchors = field(default_factory=Anchors)

    @classmethod
    def holding(cls, kind: Kind, title: str, parts: Sequence[Guess]) -> Guess:
        rect, ink = enclosing(part.rect for part in parts), enclosing(part.ink for part in parts)
        return cls(kind, title, rect, ink, members=[*part.members for part in parts], parts=list(parts))

    def walk(self) -> Iterator[Guess]:
        """In the order of drawing."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def is_plain(self) -> bool:
        """An image, with nothing on it."""
        return self.kind == "image" and not self.parts

    @property
    def drawn(self) -> list[Layer]:
        """The layers that it shows at rest."""
        if self.kind in ("panel", "scroll"):
            return []
        return self.states["selected"] if self.kind == "toggle" and self.value else self.source

    def adopt(self, part: Guess) -> None:
        self.parts.append(part)
        self.members += part.members
        self.ink = self.ink.union(part.ink)

    def to_ir(self) -> dict[str, Json]:
        data = {
            "name": self.name,
            "kind": self.kind,
            "source": _paths(self.source),
            "prefab": self.prefab,
            "anchor": anchor_text(self.anchors),
            "value": self.value,
            "states": {state: _paths(layers) for state, layers in self.states.items()},
            "overrides": {node: _paths(layers) for node, layers in self.overrides.items()},
            "cells": [_paths(cell) for cell in self.cells],
            "parts": [part.to_ir() for part in self.parts],
        }
        return {key: value for key, value in data.items() if value}


def _paths(layers: Sequence[Layer]) -> Json:
    return one_or_list([layer.path for layer in layers])
