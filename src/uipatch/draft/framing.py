"""Finds where a design may lie on a prefab: guesses from the canvas and from likely pairs, fitted to the rest."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from uipatch.draft.beliefs import Ints
from uipatch.draft.looks import Floats
from uipatch.draft.sides import Frame, Sides
from uipatch.model import Layer, Node, Rect

USUAL_SCALES = (1, 1 / 2, 2, 1 / 3, 1 / 4, 2 / 3, 3 / 2, 3 / 4, 4 / 3)

# How unlikely a frame is before any layer is looked at, as logarithms.
_SCREEN_LAYER, _CENTRED, _ANY_PLACE, _ANY_SCALE, _RARER_SCALE = -1.0, -2.5, -5.0, -4.0, -1.5
_HEAD_START = 1.25
_SAMPLE = 48
_PAIR_GUESSES = 120
_REFINED = 12
_HIT = 5.0


class Guess(NamedTuple):
    frame: Frame
    prior: float
    fit: float = 0.0
    """A rough logarithm of its odds, the prior included."""
    found: float = 0.0
    """The share of the targets that have a layer in their place."""

    @property
    def roams(self) -> bool:
        """Neither a page nor a layer of the root's size gave it."""
        return self.prior < _SCREEN_LAYER


def page_frame(page: Rect, root: Rect) -> Frame | None:
    """The frame that lays a canvas or artboard on the root, if their proportions agree."""
    if page.empty or root.empty or abs(page.width * root.height / (page.height * root.width) - 1) > 0.01:
        return None
    return _laying(page, root, root.width / page.width)


def guess_frames(sides: Sides, root: Node, document: Layer) -> list[Guess]:
    """The likeliest first, no two alike."""
    judge = _Judge(sides)
    pages = [layer for layer in document.walk() if layer.kind in ("document", "artboard")]
    given = [judge.rate(guess) for page in pages for guess in _page_guesses(page.rect, root.rect)]
    scales = [*USUAL_SCALES, *(guess.frame.scale for guess in given)]
    given += [judge.rate(Guess(frame, _SCREEN_LAYER)) for frame in _screen_frames(sides, root.rect)]
    rough = [judge.rate(Guess(frame, 0)) for frame in dict.fromkeys(_free_frames(sides, judge.rows, document))]
    starts = _distinct(sorted(rough + given, key=lambda guess: -guess.fit), sides, _REFINED)
    refined = [judge.rate(judge.refine(guess.frame, scales)) for guess in starts]
    # Where things moved, a fitted frame always does a little better than the true one.
    handicapped = sorted(given + refined, key=lambda g: -g.fit * (_HEAD_START if g.prior >= _SCREEN_LAYER else 1))
    return _distinct(handicapped, sides, 4)


def _page_guesses(page: Rect, root: Rect) -> Iterator[Guess]:
    if exact := page_frame(page, root):
        yield Guess(exact, 0)
    # Screens of another shape are fitted by one side; a popup is centred at its own size.
    fitted = [] if root.empty or page.empty else [root.width / page.width, root.height / page.height]
    for scale in (1, 0.5, *fitted):
        yield Guess(_laying(page, root, scale), _CENTRED)
    for scale in (1, 0.5):
        yield Guess(Frame(scale, root.x - page.x * scale, root.y - page.y * scale), _CENTRED)


def _screen_frames(sides: Sides, root: Rect) -> list[Frame]:
    """A layer of the root's very size is the screen, lying in a larger mock-up."""
    frames = (
        _laying(source.box, root, scale)
        for source in sides.sources
        for scale in USUAL_SCALES[:4]
        if max(abs(source.box.width * scale - root.width), abs(source.box.height * scale - root.height)) <= 1
    )
    return list(dict.fromkeys(frames))[:_REFINED]


def _laying(box: Rect, on: Rect, scale: float) -> Frame:
    return Frame(scale, on.centre[0] - box.centre[0] * scale, on.centre[1] - box.centre[1] * scale)


def _free_frames(sides: Sides, rows: Ints, document: Layer) -> Iterator[Frame]:
    """From the pairs that would say the most if they were right, and from whole groups laid on the whole prefab."""
    text = sides.is_text[rows, None]
    ratios = np.log(sides.size[rows, :1] / sides.source_size)
    scale = np.where(text, sides.em[rows, None] / sides.source_em, np.exp(ratios.mean(2)))
    unusual = np.abs(np.log(scale[..., None] / USUAL_SCALES[:4])).min(2)
    odds = np.exp(-(np.where(text, 0, (ratios[..., 0] - ratios[..., 1]) / 0.15) ** 2) / 2 + sides.source_prior / 2)
    odds *= (0.15 + np.exp(-((unusual / 0.08) ** 2) / 2)) * (1 + 20 * sum(cue[rows] for cue in sides.cues.values()))
    odds *= sides.same_role[rows] * (scale > 1 / 12) * (scale < 12) * np.where(sides.source_visible, 1, 0.2)
    telling = odds / (odds.sum(1, keepdims=True) + 1) * sides.size[rows, 0].prod(1)[:, None] ** 0.25
    for flat in np.argsort(-telling, axis=None, kind="stable")[: min(_PAIR_GUESSES, np.count_nonzero(telling))]:
        row, column = divmod(int(flat), len(sides.sources))
        yield from _scaled_onto(sides.sources[column].box, sides.targets[rows[row]].box, float(scale[row, column]))
    content = Rect(0, 0, 0, 0)
    for row in rows:
        content = content.union(sides.targets[row].box)
    groups = sorted((g for g in document.walk() if g.children and not g.rect.empty), key=lambda g: -g.rect.area)
    for group in groups[:12] if not content.empty else ():
        yield from _scaled_onto(group.rect, content, math.sqrt(content.area / group.rect.area))


def _scaled_onto(box: Rect, on: Rect, scale: float) -> Iterator[Frame]:
    for tried in (scale, *(usual for usual in USUAL_SCALES if abs(math.log(scale / usual)) < 0.12)):
        frame = _laying(box, on, tried)
        yield Frame(round(tried, 4), round(frame.x), round(frame.y))


def _distinct(guesses: Sequence[Guess], sides: Sides, most: int) -> list[Guess]:
    """Two frames are alike if they send the targets to nearly the same pixels."""
    kept: list[Guess] = []
    centres, reach = sides.centre[:, 0], _reach(sides)

    def alike(a: Frame, b: Frame) -> bool:
        through_both = (centres - (a.x, a.y)) / a.scale * b.scale + (b.x, b.y)
        return abs(a.scale / b.scale - 1) < 0.08 and bool((np.abs(through_both - centres) < reach).all(1).mean() > 0.6)

    for guess in guesses:
        if len(kept) < most and not any(alike(guess.frame, other.frame) for other in kept):
            kept.append(guess)
    return kept


def _reach(sides: Sides) -> Floats:
    """How far each target's layer may lie from it without surprise."""
    reach: Floats = 0.08 * sides.size[:, 0] + np.where(sides.is_text, 0.4 * sides.em, 3)[:, None]
    return reach


class _Judge:
    """Rates frames quickly, on a sample of the targets and without minding who else wants a layer."""

    def __init__(self, sides: Sides) -> None:
        self.sides = sides
        weight = np.array(
            [0.3 if (target.hidden_by and not target.template) or target.blank else 1.0 for target in sides.targets]
        )
        by_size = np.lexsort((-sides.size[:, 0].prod(1), -weight))
        rest = by_size[_SAMPLE // 3 :]
        self.rows = np.concatenate([by_size[: _SAMPLE // 3], rest[:: max(1, math.ceil(len(rest) / _SAMPLE * 1.5))]])
        self.weight = weight[self.rows]
        self.reach = _reach(sides)[self.rows]
        self.blur = np.where(sides.is_text, 0.25, 0.05 + 2 / sides.size[:, 0].min(1))[self.rows]
        bonus = np.minimum(sides.source_prior, 0) / 2 + sum(cue[self.rows] for cue in sides.cues.values())
        bonus = bonus - 2 * ~sides.source_visible - 1.5 * sides.is_text[self.rows, None]
        self.bonus = np.where(sides.same_role[self.rows], _HIT + bonus, -np.inf)

    def rate(self, guess: Guess) -> Guess:
        gain, columns, _, _ = self._nearest(guess.frame, 1)
        gain = gain * self.weight / np.bincount(columns, gain > 0)[columns].clip(1)  # A layer counts once.
        found = float(self.weight[gain > 0].sum() / self.weight.sum())
        return guess._replace(fit=guess.prior + float(gain.sum()), found=found)

    def refine(self, frame: Frame, scales: Sequence[float]) -> Guess:
        prior = _ANY_PLACE + _ANY_SCALE
        for slack in (3, 1.5, 1):
            gain, columns, expected, ratio = self._nearest(frame, slack)
            if not (hit := gain > 1).any():
                break
            ours, theirs, reach = expected[hit], self.sides.source_centre[columns[hit]], self.reach[hit]
            scale, error = _fit_scale(ours, theirs, reach, ratio[hit], self.blur[hit])
            usual = next((s for s in scales if abs(scale / s - 1) < 4 * error + 0.006), None)
            prior = _ANY_PLACE + (_ANY_SCALE if usual is None else 0 if usual in (1, 0.5) else _RARER_SCALE)
            scale = usual or round(scale, 4)
            offsets = ours - theirs * scale
            frame = Frame(scale, *(_densest(offsets[:, axis], reach[:, axis] ** -2) for axis in (0, 1)))
        return Guess(frame, prior)

    def _nearest(self, frame: Frame, slack: float) -> tuple[Floats, Ints, Floats, Floats]:
        """For each sampled target: its gain, its best source, where that should lie, and the scale it speaks for."""
        sides, rows = self.sides, self.rows
        centre, size, em = sides.placed(frame)
        away = (
            np.abs(centre - sides.centre[rows, :1]) < 0.6 * sides.size[rows, :1] + 4 * slack * self.reach[:, None]
        ).all(2)
        at, column = np.nonzero(away & (self.bonus > 0))
        row, text = rows[at], sides.is_text[rows[at], None]
        own, theirs = sides.size[row, :2], size[column, None]
        expected = sides.centre[row, :2] + sides.lean[row, :2] * (own - theirs)
        off = (((centre[column, None] - expected) / self.reach[at, None] / slack) ** 2).sum(2)
        ratios = np.log(own / theirs)
        font = np.log(sides.em[row] / em[column])[:, None]
        unlike = np.where(text, (font / 0.25) ** 2, ((ratios / (0.1 + 1.5 / own)) ** 2).sum(2))
        gains = self.bonus[at, column][:, None] - (off + unlike) / 2
        view, each = gains.argmax(1), np.arange(len(at))
        order = np.argsort(gains[each, view], kind="stable")  # The best of each target is written last.
        gain, columns, places, ratio = (
            np.zeros(len(rows)),
            np.zeros(len(rows), np.intp),
            np.zeros((len(rows), 2)),
            np.ones(len(rows)),
        )
        gain[at[order]], columns[at[order]] = gains[each, view][order].clip(0), column[order]
        places[at[order]] = expected[each, view][order]
        ratio[at[order]] = frame.scale * np.exp(np.where(text, font, ratios.mean(2))[each, view][order])
        return gain, columns, places, ratio


def _fit_scale(ours: Floats, theirs: Floats, reach: Floats, ratios: Floats, blur: Floats) -> tuple[float, float]:
    """From both the distances between the hits and their sizes; with its relative error.

    `blur` is the relative error of each ratio. Hits that fit closely did not move, and come to count for more.
    """
    place_trust, size_trust = reach**-2, (blur * ratios) ** -2
    for _ in range(4):
        here, there = (side - np.average(side, 0, place_trust) for side in (ours, theirs))
        weight = float((place_trust * there**2).sum() + size_trust.sum())
        scale = max(1e-3, float((place_trust * here * there).sum() + (size_trust * ratios).sum()) / weight)
        least = max(0.1, 1 - len(ratios) / 5)  # A few hits fit anything.
        place_trust = 1 / ((here - there * scale) ** 2 + (least * reach) ** 2)
        size_trust = 1 / ((ratios - scale) ** 2 + (least * blur * ratios) ** 2)
    return scale, weight**-0.5 / scale


def _densest(offsets: Floats, trust: Floats) -> float:
    """The offset that several hits agree on to the pixel, since those did not move; else their mean."""
    agreeing = np.abs(offsets[:, None] - offsets) < 0.8
    most = agreeing[agreeing.sum(1).argmax()]
    if most.sum() >= max(2, 0.3 * len(offsets)):
        return float(np.median(offsets[most]))
    return float(np.average(offsets, weights=trust))
