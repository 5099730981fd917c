"""From a prefab and a design to a verdict on each node."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from uipatch.design import Design
from uipatch.draft.deciding import Verdict, decide
from uipatch.draft.framing import Guess, guess_frames, page_frame
from uipatch.draft.looks import Looks
from uipatch.draft.matching import rank
from uipatch.draft.sides import Frame, Sides
from uipatch.draft.sources import Source, find_sources, hidden_screens
from uipatch.draft.targets import Target, find_targets
from uipatch.engines.protocol import Scene, Viewport
from uipatch.engines.registry import OpenFile
from uipatch.model import Layer, Size, refuse

MOST_PAIRS = 50_000_000
"""Of images and labels times layers."""

_OTHER_CANVAS = -2.0
"""How much less likely a canvas is than the one that a blueprint gets by default, as a logarithm."""


@dataclass(frozen=True)
class Analysis:
    scene: Scene
    design: Design
    canvas: Size | None
    """What a root that stretches has to be laid out at, if that is not the default."""
    frame: Frame | None
    targets: list[Target]
    verdict: Verdict
    looks: Looks


class _Layout(NamedTuple):
    scene: Scene
    canvas: Size | None
    sides: Sides
    guesses: list[Guess]


def analyse(reference: OpenFile, design: Design, canvas: Size | None) -> Analysis:
    """`canvas` is the user's, if they gave one."""
    looks, scene = Looks(reference.project, design), reference.load(Viewport(canvas, design.size))
    shown = _analyse(reference, scene, design, find_sources(design.root), looks, scene.stretches and canvas is None)
    found, wanted = len(shown.verdict.bound), sum(not (target.hidden_by or target.blank) for target in shown.targets)
    if found * 2 < wanted and (screens := hidden_screens(design.root)):
        sources = find_sources(design.root, screens)
        hidden = _analyse(reference, scene, design, sources, looks, scene.stretches and canvas is None)
        return hidden if len(hidden.verdict.bound) > 2 * found + 1 else shown
    return shown


def _analyse(
    reference: OpenFile, scene: Scene, design: Design, sources: list[Source], looks: Looks, any_canvas: bool
) -> Analysis:
    targets = find_targets(scene.root, looks)
    if not targets or not sources:
        return Analysis(scene, design, None, None, targets, Verdict({}, {}), looks)
    if len(targets) * len(sources) > MOST_PAIRS:
        message = f"{len(targets):,} nodes against {len(sources):,} layers are over {MOST_PAIRS:,} pairs."
        raise refuse("too-large", message, "Draft one panel at a time.")
    best = _laid_out(scene, None, targets, sources, design.root)
    if any_canvas and not _fills_the_page(best, design.root):
        # Under the design's own canvas, a frame that is not that canvas is already a sign of the wrong size.
        handicap = _OTHER_CANVAS if best.guesses[0].frame == page_frame(design.root.rect, scene.root.rect) else 1
        for size, scale in _other_canvases(reference, design.root, best):
            other = reference.load(Viewport(size, design.size))
            layout = _laid_out(other, size, find_targets(other.root, looks), sources, design.root)
            if scale is None or abs(layout.guesses[0].frame.scale / scale - 1) < 0.1:
                best = max(best, layout, key=lambda each: each.guesses[0].fit + handicap * bool(each.canvas))
    ranking = rank(best.sides, best.guesses, design.root, looks)
    verdict = decide(ranking.candidates, looks)
    return Analysis(best.scene, design, best.canvas, ranking.frame, list(best.sides.targets), verdict, looks)


def _laid_out(
    scene: Scene, canvas: Size | None, targets: list[Target], sources: list[Source], document: Layer
) -> _Layout:
    sides = Sides(targets, sources)
    return _Layout(scene, canvas, sides, guess_frames(sides, scene.root, document))


def _fills_the_page(layout: _Layout, document: Layer) -> bool:
    guess = layout.guesses[0]
    return guess.found >= 0.7 and guess.frame == page_frame(document.rect, layout.scene.root.rect)


def _other_canvases(reference: OpenFile, document: Layer, first: _Layout) -> Iterator[tuple[Size, float | None]]:
    """The prefab's own size; then the design's or an artboard's, each with the scale at which alone it makes sense."""
    scales = dict.fromkeys([1, 0.5, *([first.guesses[0].frame.scale] if first.guesses[0].found >= 0.4 else [])])
    artboards = [layer for layer in document.walk() if layer.kind == "artboard"]
    pages = dict.fromkeys(layer.rect.size for layer in artboards or [document])
    sizes: dict[Size, float | None] = {Size(*map(round, reference.load(Viewport()).root.rect.size)): None}
    for page, scale in product(list(pages)[:3], scales):
        sizes.setdefault(Size(round(page.width * scale), round(page.height * scale)), scale)
    current = first.scene.root.rect.size
    for size, implied in sizes.items():
        if min(size) > 0 and max(abs(size.width - current.width), abs(size.height - current.height)) > 1:
            yield size, implied
