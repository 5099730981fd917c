"""The assembler protocol."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from uipatch.assembly.options import Options
from uipatch.model import (
    Affine,
    Border,
    Color,
    Diagnostic,
    Field,
    Layer,
    Node,
    Origin,
    Outline,
    Rect,
    Shadow,
    Shift,
    Size,
    refuse,
)
from uipatch.model.paths import as_spelt_in, find, find_all, matches

if TYPE_CHECKING:  # Not lazy: a dataclass loads whatever its fields name.
    from PIL import Image

    from uipatch.design import Design
    from uipatch.engines.fonts import Font


class Phase(IntEnum):
    """Words size their labels, layout places what is sized, and art is fitted to the result."""

    TEXT = 1
    LAYOUT = 2
    ART = 3
    MOUNT = 4


@dataclass(frozen=True, eq=False)
class Binding[OptionsT: Options]:
    """One piece on one node of the reference, with its paths resolved."""

    options: OptionsT
    node: Node
    origin: Origin
    frame: Affine | None
    """From the design's pixels to the root's units, if known."""
    scope: Layer | None = None
    """Where the piece's layer paths start: the document, or a cell of it."""
    layers: tuple[Layer, ...] = ()
    variants: Mapping[tuple[Field, str], tuple[Layer, ...]] = field(default_factory=dict)
    """The layers of states and animation frames, by field and detail."""
    excluded: frozenset[Layer] = frozenset()
    """The piece's own exclusions."""
    cell: Node | None = None
    """The cell of a list that the node belongs to."""

    def collapses(self, scale: float) -> bool:
        """A node that grows as it appears is saved at 0, 0.001 or 0.01, which says nothing of how large it shows."""
        return scale <= (min(self.frame.scale) / 50 if self.frame else 0)

    def allows(self, wanted: Field) -> bool:
        return self.options.only is None or wanted in self.options.only


@dataclass(frozen=True, eq=False)
class Art:
    """A finished sprite that has no file yet."""

    image: Image.Image
    name: str
    border: Border = field(default_factory=Border)
    density: float = 1.0
    """Pixels per unit of the node."""
    border_stated: bool = False
    """The blueprint gave the border, so it wins over one that was set by hand on the sprite before."""


class Proposal(NamedTuple):
    """An edit as an assembler states it."""

    node: Node
    field: Field
    value: Art | Color | str | float | Outline | Shadow | Shift | Size
    source: Layer | None = None
    detail: str = ""


@dataclass
class Context:
    """What all pieces of one blueprint share."""

    root: Node
    design: Design | None
    folder: Path
    """Where the blueprint's file paths start."""
    fonts: Mapping[str, str]
    """PostScript names, to font files of the project."""
    font: Callable[[str | None], Font]
    prefab: Callable[[str], str]
    """From a `prefab:` as typed to the project's file, planning it first if it is a blueprint."""
    generate: Callable[[Binding[Any], Node, Context], tuple[str, Sequence[Diagnostic]]] | None = None
    """Makes the prefab for a mount with a `source` or an `ir`, and returns its file. None where nothing is planned."""
    excluded: frozenset[Layer] = frozenset()
    """The blueprint's exclusions, with all below them."""
    used: frozenset[Layer] = frozenset()
    """Every layer that a piece takes its pixels or words from."""
    painters: dict[str, Binding[Options]] = field(default_factory=dict)
    """By node id: the piece that gives the node its sprite."""
    painted_boxes: dict[str, Rect | None] = field(default_factory=dict)
    """By node id: where that sprite lies in the design, once it has been cut."""

    def layer(self, scope: Layer | None, path: str) -> Layer:
        if scope is None:
            raise refuse("no-design", f'The layer "{path}" needs a design.', "Name one after the blueprint, or in it.")
        path = as_spelt_in(scope, path) if scope.parent else path
        usable = [layer for layer in matches(scope, path) if layer not in self.excluded]
        layer = usable[0] if len(usable) == 1 and scope.parent is not None else find(scope, path, "layer")
        if layer in self.excluded:
            raise refuse("source-excluded", f'The layer "{layer.path}" lies under `exclude`.', "Drop one of the two.")
        return layer

    def exclusions(self, scope: Layer | None, sources: Sequence[Layer], patterns: Iterable[str]) -> frozenset[Layer]:
        """A piece's patterns start where its `source` does, or inside its source."""
        found: list[Layer] = []
        for pattern in patterns if scope else ():
            inside = [*matches(source, pattern) for source in sources]
            if scope:
                found += (matches(scope, pattern) + inside) or find_all(scope, pattern, "layer")
        return frozenset(*layer.walk() for layer in found)


class Assembler[OptionsT: Options](ABC):
    name: str
    fields: tuple[Field, ...]
    """The whitelist."""
    options: type[OptionsT]
    phase: Phase

    @abstractmethod
    def accepts(self, node: Node) -> bool: ...

    def problems(self, options: OptionsT) -> Iterator[str]:
        """What is wrong with a piece, whatever it is applied to, in whole sentences."""
        if not options.source:
            yield f"The {self.name} assembler needs a `source`."

    def variants(self, options: OptionsT) -> Mapping[tuple[Field, str], Sequence[str]]:
        """The layer paths that a piece names besides its source, by field and detail."""
        return {}

    def details(self, options: OptionsT) -> Sequence[str]:
        """The values of `Edit.detail` that the guard should let through."""
        return ("",)

    @abstractmethod
    def propose(self, binding: Binding[OptionsT], node: Node, context: Context) -> Iterator[Proposal | Diagnostic]:
        """`node` is the binding's node as the earlier phases left it. Pieces run in threads, side by side."""
