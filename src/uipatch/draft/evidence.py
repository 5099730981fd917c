"""How strongly each likely layer speaks for each target, once a frame is given.

Odds compare two stories: the layer is the target's new art, or it is a stray that happens to lie there. How faithful a
design is to the prefab differs from one to the next, so that is learnt from its own matches: see `Habits`.
"""

from dataclasses import dataclass, field

import numpy as np

from uipatch.draft.beliefs import Ints
from uipatch.draft.looks import Floats
from uipatch.draft.sides import ALIGNMENT_SHARES, Frame, Sides
from uipatch.draft.targets import Target

_OPTIONS = 10
PLACES = ("same place", "near its place", "about its place", "moved", "elsewhere")
SIZES = ("same size", "similar size", "another size")

_PLACE_SHARES = np.array([0.4, 0.38, 0.12, 0.07, 0.03])
_SIZE_SHARES = np.array([0.38, 0.42, 0.2])
_CUE_RATES = {"name": 0.15, "group name": 0.15, "words": 0.4, "shape": 0.3, "colours": 0.15}
_PRIOR_MATCHES = 4
"""The usual shares above count as this many matches."""
_SUREST = 24.0
_SIZE_DENSITY, _FONT_DENSITY = 0.2, 0.8
"""Of strays, over the logarithm of size."""
_PARTS_NEARBY = np.array([0.2, 0.01])
"""Strays are not spread evenly: this many lie within an image's or a text's area, as parts of other sprites."""
_TRIM_DENSITY = 0.004
"""A trim's place and size follow from its neighbour's, so they say little: this many strays, times its side."""
_LOOKALIKES = 0.6
"""Interfaces repeat their sizes: this many strays, anywhere, have that of any given node."""


@dataclass(frozen=True)
class Habits:
    places: Floats
    sizes: Floats
    """A row for images and one for labels: the shares of `PLACES` and of `SIZES` among true matches."""
    presence: Floats
    """For each target: how many others of its kind the design has."""
    strays: Floats
    """How many images, and how many type layers, are no node's."""
    alignments: Floats
    """How often words lie under each of a label's alignments."""
    cues: dict[str, float] = field(default_factory=lambda: dict(_CUE_RATES))
    """How often a true match agrees in each cue."""
    order: float = 0.5
    """How often the layers of nodes that do not overlap are still in the nodes' order."""


class Evidence:
    """Arrays have a row for each target and a column for each of its options."""

    def __init__(self, sides: Sides, frame: Frame, extent: Floats) -> None:
        """`extent` is the width and height, in the root's units, over which layers lie."""
        self.sides, self.extent = sides, extent
        self._role = sides.is_text.astype(np.intp)
        centre, size, em = sides.placed(frame)
        self.options = self._shortlist(centre, size, em)
        rows = np.arange(len(sides.targets))[:, None]
        self.possible = sides.same_role[rows, self.options]
        centre, size, em = centre[self.options], size[self.options], em[self.options]
        expected = sides.centre[:, None] + sides.lean[:, None] * (sides.size[:, None] - size[:, :, None])
        self._offsets = centre[:, :, None] - expected
        self._spreads = self._place_spreads()
        self._place_densities = self._densities(self._offsets, self._spreads[:, None, None])
        self._size_densities = self._size_odds(size, em)
        self._parts = _PARTS_NEARBY[self._role, None] / (size + 4).prod(2)
        self._parts += _TRIM_DENSITY * sides.source_trim[self.options] * np.sqrt(size.prod(2))
        leaves = {*source.leaves for source in sides.sources if source.visible}
        self.leaf_counts = np.bincount([leaf.type is not None for leaf in leaves], minlength=2)
        self.cues = {name: cue[rows, self.options] for name, cue in sides.cues.items()}
        """NaN where a cue was not looked at."""
        crowd = sides.same_role.sum(1) + 10
        self.chance = {name: (cue.sum(1) - 0.9 * cue.max(1) + 0.02) / crowd for name, cue in sides.cues.items()}
        """For each target: how often a stray agrees with it in that cue."""
        kinds = [target.hidden_by or (target.blank, target.out_of_view) for target in sides.targets]
        numbers = {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}
        self._kind = np.array([numbers[kind] for kind in kinds])
        self._hidden = np.array([target.hidden_by is not None for target in sides.targets])
        self._usual_presence = np.array([_usual_presence(target) for target in sides.targets])

    def usual_habits(self) -> Habits:
        places, sizes = np.tile(_PLACE_SHARES, (2, 1)), np.tile(_SIZE_SHARES, (2, 1))
        return Habits(places, sizes, self._usual_presence, 1 + self.leaf_counts / 4, np.array(ALIGNMENT_SHARES))

    def log_odds(self, habits: Habits) -> Floats:
        sides = self.sides
        places, sizes = self._weighted(habits)
        sized = sizes.sum(3)
        strays = self._parts + (habits.strays[self._role, None] + _LOOKALIKES * sized.sum(2)) / self.extent.prod()
        odds = np.log((places.sum(3) * sized).sum(2) / strays + 1e-12) + sides.source_prior[self.options]
        odds += np.log(habits.presence / (1 - habits.presence))[:, None]
        for name, agreement in self.cues.items():
            rate = habits.cues[name] * (self._role[:, None] if name == "words" else 1)
            odds += np.nan_to_num(np.log(1 - rate + rate * agreement / self.chance[name][:, None]))
        # The old art is often still in the file, hidden, and fits better than the new. It is only a last resort.
        last_resort = ~sides.source_visible[self.options] & ~self._hidden[:, None]
        odds = np.where(last_resort, np.minimum(odds - 7, 0), np.minimum(odds, _SUREST))
        return np.where(self.possible, odds, -60.0)

    def learn(self, habits: Habits, belief: Floats) -> Habits:
        places, sizes, views = self._shares(habits)
        weights = [belief * (self._role == role)[:, None] for role in (0, 1)]

        def blended(shares: Floats, usual: Floats) -> Floats:
            seen = np.array([np.tensordot(weight, shares, 2) for weight in weights]) + _PRIOR_MATCHES * usual
            return np.asarray(seen / seen.sum(1, keepdims=True))

        matched = belief.sum(1)
        strays = 1 + 0.7 * np.maximum(self.leaf_counts - np.bincount(self._role, matched, 2), 0)
        geometry = blended(places, _PLACE_SHARES), blended(sizes, _SIZE_SHARES)
        alignments = blended(views, np.array(ALIGNMENT_SHARES))[1]
        rates = {name: self._cue_rate(name, weights[1] if name == "words" else belief) for name in self.cues}
        return Habits(*geometry, self._presence(matched), strays, alignments, habits.cues | rates)

    def _cue_rate(self, name: str, belief: Floats) -> float:
        weight = belief * ~np.isnan(self.cues[name])
        beyond_chance = (weight * np.nan_to_num(self.cues[name] - self.chance[name][:, None] / 2)).sum()
        rate = (beyond_chance + _PRIOR_MATCHES * _CUE_RATES[name]) / (weight.sum() + _PRIOR_MATCHES)
        return float(np.clip(rate, 0.01, 0.85))

    def _presence(self, matched: Floats) -> Floats:
        """A target's own match is left out, or it would vouch for itself."""
        others = np.bincount(self._kind)[self._kind] - 1
        found = np.bincount(self._kind, matched)[self._kind] - matched
        share: Floats = (found + _PRIOR_MATCHES * self._usual_presence) / (others + _PRIOR_MATCHES)
        return share.clip(0.002, 0.9)

    def verdicts(self, habits: Habits) -> tuple[Ints, Ints]:
        """For each option, which of `PLACES` and of `SIZES` it is."""
        places, sizes, _ = self._shares(habits)
        return places.argmax(2), sizes.argmax(2)

    def offsets(self, habits: Habits) -> Floats:
        """How far each option lies from where its target would have it."""
        view = self._shares(habits)[2].argmax(2)
        return np.take_along_axis(self._offsets, view[:, :, None, None], 2)[:, :, 0]

    def place_density(self, rows: Ints, offsets: Floats, habits: Habits) -> Floats:
        """How likely it is that each of these targets moved by each of its offsets, which fill two more axes."""
        densities = self._densities(offsets, self._spreads[rows, None, None])
        return np.asarray((densities * habits.places[self._role[rows], None, None]).sum(3))

    def _weighted(self, habits: Habits) -> tuple[Floats, Floats]:
        """For each option and view: the density of each of `PLACES`, and the odds of each of `SIZES`."""
        views = np.where(self.sides.is_text[:, None], habits.alignments, self.sides.view_weight)
        sizes = self._size_densities * habits.sizes[self._role, None, None] * views[:, None, :, None]
        return self._place_densities * habits.places[self._role, None, None], sizes

    def _shares(self, habits: Habits) -> tuple[Floats, Floats, Floats]:
        """If an option is right: how likely each of `PLACES`, each of `SIZES` and each view is."""
        places, sizes = self._weighted(habits)
        by_place, by_size = places * sizes.sum(3, keepdims=True), sizes * places.sum(3, keepdims=True)
        total = by_place.sum((2, 3))[:, :, None] + 1e-300
        return by_place.sum(2) / total, by_size.sum(2) / total, by_place.sum(3) / total

    def _shortlist(self, centre: Floats, size: Floats, em: Floats) -> Ints:
        sides, chosen = self.sides, []
        bonus = np.minimum(sides.source_prior, 0) / 2 - ~sides.source_visible
        for rows in np.array_split(np.arange(len(sides.targets)), len(sides.targets) // 128 + 1):
            own, text = sides.size[rows, :2, None], sides.is_text[rows, None]
            unlike = (np.log((size + 2) / (own + 2)) ** 2).sum(3).min(1) / 0.3**2
            unlike = np.where(text, (np.log(em / sides.em[rows, None]) / 0.6) ** 2, unlike)
            expected = sides.centre[rows, :1] + sides.lean[rows, :1] * (own[:, 0] - size)
            away = (((centre - expected) / (0.2 * own[:, 0] + 8)) ** 2).sum(2)
            rough = bonus + 4 * sum(cue[rows] for cue in sides.cues.values()) - unlike / 2 - 1.5 * np.log1p(away)
            chosen.append(np.argsort(np.where(sides.same_role[rows], -rough, np.inf), 1, "stable")[:, :_OPTIONS])
        return np.concatenate(chosen)

    def _place_spreads(self) -> Floats:
        """For each target, each of `PLACES` but the last, and each axis."""
        size = self.sides.size[:, 0]
        span = np.sqrt(size * size.max(1, keepdims=True))
        exact = np.where(self.sides.is_text, 0.22 * self.sides.em + 1, 0.9)[:, None] + 0.003 * size
        moved = np.hypot(0.06 * self.extent, 0.25 * span)
        return np.stack([exact, 0.06 * span + exact + 0.5, 0.22 * span + 2 * exact, moved], 1)

    def _densities(self, offsets: Floats, spreads: Floats) -> Floats:
        near = np.exp(-((offsets[..., None, :] / spreads) ** 2).sum(-1) / 2) / (2 * np.pi * spreads.prod(-1))
        return np.concatenate([near, np.full((*near.shape[:-1], 1), 1 / self.extent.prod())], -1)

    def _size_odds(self, size: Floats, em: Floats) -> Floats:
        """For each option, view and each of `SIZES`: its density over that of a stray's size."""
        sides = self.sides
        own = sides.size[:, None]
        ratio = np.log((size[:, :, None] + 1) / (own + 1))
        pixel = 1 / (own + 1)
        exact, similar = _bell(ratio, 0.004 + pixel).prod(-1), _bell(ratio, 0.06 + pixel).prod(-1)
        # New art of another shape tends to fit the old box: one side stays and the other shrinks.
        fitted = _bell(ratio.max(-1) + 0.03, 0.08) * _bell(ratio.min(-1), 0.5)
        another = 0.6 * _bell(ratio, 0.25 + pixel).prod(-1) + 0.4 * fitted
        image = np.stack([exact, similar, another], -1) / _SIZE_DENSITY
        font = np.log(em / sides.em[:, None])[:, :, None, None]
        text = _bell(font, np.array([0.03, 0.12, 0.5])) / _FONT_DENSITY
        return np.where(sides.is_text[:, None, None, None], text, image)


def _usual_presence(target: Target) -> float:
    """How often a design has a target of its kind."""
    if target.hidden_by and not target.template:
        return 0.04
    return 0.08 if target.blank else 0.5 if target.template else 0.3 if target.out_of_view else 0.8


def _bell(values: Floats, spread: Floats | float) -> Floats:
    return np.asarray(np.exp(-((values / spread) ** 2) / 2) / (spread * np.sqrt(2 * np.pi)))
