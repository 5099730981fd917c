# mypy: ignore-errors
"""An open design: its layers, and the sprites cut from them."""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from uipatch.model.color import Color
from uipatch.model.diagnostics import Diagnostic, refuse
from uipatch.model.geometry import Rect, Size
from uipatch.model.layer import Layer, TextRun, TypeSetting
from uipatch.workspace import read_input

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, slots=True)
class Cutout:
    image: "Image"
    box: Rect
    diagnostics: tuple[Diagnostic, ...] = ()


class Design:
    def __init__(self, path: Path) -> None:
        from psd_tools import PSDImage

        self.path = path
        self._psd = PSDImage.open(path)
        self.size = Size(*self._psd.size)
        self._sources = {}
        self._lock = threading.Lock()
        children = [self._layer(child) for child in reversed(self._psd)]
        self.root: Layer = Layer(name=path.stem, kind="document", rect=Rect(0, 0, *self.size), children=children).link()

    def _layer(self, source) -> Layer:
        kinds = {"group": "group", "artboard": "artboard", "type": "type", "shape": "shape"}
        layer = Layer(
            name=source.name,
            kind=(kinds | {"smartobject": "smart-object"}).get(source.kind, "pixel"),
            rect=Rect.from_edges(*source.bbox),
            id=source.layer_id,
            shown=source.visible,
            clipped=source.clipping,
            children=[self._layer(child) for child in reversed(source)] if source.is_group() else [],
        )
        if source.kind == "type":
            t = source.transform
            runs = tuple(
                TextRun(
                    run.text.replace("\r", "\n"),
                    run.style.font_name,
                    run.style.font_size * math.hypot(t[2], t[3]),
                    Color(*(run.style.fill_color or (1, 0, 0, 0))[1:4]),
                )
                for run in source.typesetting.runs
            )
            layer.type = TypeSetting(source.text.replace("\r", "\n"), runs, "left", (t[4], t[5]))
        self._sources[layer] = source
        return layer

    def cut(
        self, layers: Sequence[Layer], *, without: frozenset[Layer] = frozenset(), text: bool = False, check: bool = True
    ) -> Cutout:
        drawn = {above for layer in layers for above in layer.lineage()}
        for layer in layers:
            for below in layer.walk():
                if below.parent in drawn and below.shown and below not in without and (text or below.kind != "type"):
                    drawn.add(below)
        box = Rect(0, 0, 0, 0)
        for layer in drawn:
            if not layer.children and layer.parent:
                box = box.union(layer.rect.grown(32))
        image = None if box.empty else self._draw(drawn, box)
        edges = image and image.getbbox()
        if not edges:
            raise refuse("empty-sprite", f"{layers[0].path} draws nothing.")
        return Cutout(image.crop(edges), Rect.from_edges(*edges).moved(box.x, box.y))

    def render(self, without: frozenset[Layer] = frozenset()) -> "Image":
        return self._draw({layer for layer in self.root.walk() if layer.shown} - without, self.root.rect)

    def _draw(self, drawn, box):
        wanted = {id(self._sources.get(layer)) for layer in drawn}
        with self._lock:
            return self._psd.composite(
                viewport=box.edges, layer_filter=lambda source: id(source) in wanted, ignore_preview=True
            ).convert("RGBA")

    def close(self) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_design(path: Path, cache: Callable[[], Path] | None = None) -> Design:
    read_input(path, 64)
    try:
        return Design(path)
    except Exception as error:
        raise refuse("design-broken", f"{path.name} is not a readable PSD: {error}", file=str(path)) from error
