"""Targets and sources as arrays, with all that can be said of a pair without knowing where the design lies."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from uipatch.draft.looks import Floats
from uipatch.draft.names import meaning, wording
from uipatch.draft.sources import Source
from uipatch.draft.targets import Target
from uipatch.model import Affine, Layer, Rect
from uipatch_assemblers.text import ALIGN_SHARE

# Where words may sit in a label's box, as shares of the room left over. Designers do not know the label's alignment.
_OTHER_ALIGNMENTS = ((0.5, 0.5), (0, 0.5), (1, 0.5), (0, 0), (0.5, 0))
_VALIGN_SHARE = {"top": 0, "middle": 0.5, "bottom": 1}
ALIGNMENT_SHARES = (0.6, 0.2, 0.08, 0.04, 0.05, 0.03)
_VIEWS = len(ALIGNMENT_SHARES)


class Frame(NamedTuple):
    """A pixel of the design lies at `pixel * scale + (x, y)` in the root's units."""

    scale: float
    x: float
    y: float

    @property
    def affine(self) -> Affine:
        return Affine(self.scale, 0, 0, self.scale, self.x, self.y)


class Sides:
    """Each target has several views: the boxes of an image, or the alignments of a label."""

    def __init__(self, targets: Sequence[Target], sources: Sequence[Source]) -> None:
        self.targets, self.sources = targets, sources
        views = np.array([_views(target) for target in targets], float).reshape(-1, _VIEWS, 7)
        self.centre, self.size, self.lean, self.view_weight = (
            views[..., :2],
            views[..., 2:4],
            views[..., 4:6],
            views[..., 6],
        )
        self.is_text = np.array([target.role == "text" for target in targets], bool)
        self.em = np.array([target.em for target in targets])
        boxes = np.array([(*source.box.centre, *source.box.size) for source in sources], float).reshape(-1, 4)
        self.source_centre, self.source_size = boxes[:, :2], np.maximum(boxes[:, 2:], 1)
        self.source_is_text = np.array([source.role == "text" for source in sources], bool)
        self.source_em = np.array([_em(source.layers[0]) for source in sources])
        self.source_prior = np.array([source.prior for source in sources])
        self.source_visible = np.array([source.visible for source in sources], bool)
        self.source_trim = np.array([source.trim for source in sources], bool)
        self.same_role = self.is_text[:, None] == self.source_is_text
        self.cues = {cue: likeness * self.same_role for cue, likeness in _cues(targets, sources).items()}
        """For each pair, from 0 to 1: how well their names, their groups' names and their words agree."""

    def placed(self, frame: Frame) -> tuple[Floats, Floats, Floats]:
        """The sources' centres, sizes and font sizes in the root's units."""
        centre = self.source_centre * frame.scale + (frame.x, frame.y)
        return centre, self.source_size * frame.scale, self.source_em * frame.scale


def alignments(target: Target) -> tuple[tuple[float, float], ...]:
    """A label's own first."""
    label = target.node.label
    assert label is not None
    return (ALIGN_SHARE[label.align], _VALIGN_SHARE[label.valign]), *_OTHER_ALIGNMENTS


def _views(target: Target) -> list[tuple[float, ...]]:
    if target.role == "text":
        weighted = zip(alignments(target), ALIGNMENT_SHARES, strict=True)
        return [_view(target.box, weight, (x - 0.5, y - 0.5)) for (x, y), weight in weighted]
    views = [_view(box, 1 / len(target.boxes)) for box in target.boxes]
    return views + [_view(target.box, 0)] * (_VIEWS - len(views))


def _view(box: Rect, weight: float, lean: tuple[float, float] = (0, 0)) -> tuple[float, ...]:
    return *box.centre, max(1.0, box.width), max(1.0, box.height), *lean, weight


def _em(layer: Layer) -> float:
    run = layer.type.main_run if layer.type else None
    return max(1.0, run.size) if run else 1.0


def _cues(targets: Sequence[Target], sources: Sequence[Source]) -> dict[str, Floats]:
    nodes, layers = [target.node for target in targets], [source.layers[-1] for source in sources]
    sprites = [node.graphic.sprite if node.graphic else None for node in nodes]
    names, parents = [meaning(n.name) for n in nodes], [meaning(n.parent.name) if n.parent else "" for n in nodes]
    files = [meaning(sprite.name or PurePosixPath(sprite.file or "").stem) if sprite else "" for sprite in sprites]
    own = [meaning(layer.name) for layer in layers]
    groups = [meaning(layer.parent.name) if layer.parent and layer.parent.parent else "" for layer in layers]
    old_words = [wording(node.label.text) if node.label else "" for node in nodes]
    new_words = [wording(layer.type.text) if layer.type else "" for layer in layers]
    return {
        "name": np.maximum(_alike(names, own), _alike(files, own)),
        "group name": np.maximum(_alike(parents, groups), _alike(names, groups)),
        "words": _alike(old_words, new_words),
    }


def _alike(ours: Sequence[str], theirs: Sequence[str]) -> Floats:
    ratio = process.cdist(ours, theirs, scorer=fuzz.ratio, score_cutoff=60).reshape(len(ours), len(theirs))
    alike: Floats = np.clip((ratio - 60) / 40, 0, 1) ** 3 * np.array([bool(text) for text in ours], np.float32)[:, None]
    return alike
