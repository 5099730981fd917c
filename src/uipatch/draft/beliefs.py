"""Turns the odds of single matches into probabilities for all of them at once.

Each target takes one of its options or none. Two things tie targets together: no layer is used twice, and some pairs
of choices go better together than others. Unlike a plain assignment, this also tells how sure each choice is.

Belief propagation gives every target a first answer. It is poor where a few targets fight over the same few layers,
as a bar's track and fill do, so each such knot is then counted out.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from uipatch.draft.looks import Floats

Ints = NDArray[np.intp]

_MOST_ROUNDS = 40
_SETTLED = 2e-3
_DAMPING = 0.4
_NEGLIGIBLE = 1e-5
_LARGEST_KNOT = 14
_MOST_COMBINATIONS = 600


@dataclass(frozen=True)
class Ties:
    leaves: Sequence[Sequence[int]]
    """For each option of each target, row by row: the layers that it uses."""
    pairs: Ints
    """Two targets in each row, the earlier first."""
    harmony: Floats
    """For each pair: what multiplies the odds when the first takes one option and the second another."""


def probabilities(log_odds: Floats, ties: Ties) -> Floats:
    """A row for each target and a column for each option. What a row lacks to 1 is the chance of none."""
    belief, advice = _propagate(log_odds, ties)
    pairs = {(first, second): number for number, (first, second) in enumerate(ties.pairs.tolist())}
    advised = log_odds.copy()
    np.add.at(advised, ties.pairs.T.ravel(), advice)
    for knot in list(_knots(belief, ties)):
        inner = {(i, j): pairs[a, b] for j, b in enumerate(knot) for i, a in enumerate(knot) if (a, b) in pairs}
        own = np.where(belief[knot] > _NEGLIGIBLE, advised[knot], -np.inf)
        for (i, j), number in inner.items():  # These ties are now counted in full.
            own[i] -= advice[number]
            own[j] -= advice[number + len(pairs)]
        belief[knot] = _count_out(knot, own, belief[knot], inner, ties)
    return belief


def _propagate(log_odds: Floats, ties: Ties) -> tuple[Floats, Floats]:
    """The beliefs; and what the first of each pair, then the second of each, hears from the other."""
    count, width = log_odds.shape
    options = np.repeat(np.arange(log_odds.size), [len(leaves) for leaves in ties.leaves])
    leaves = np.array([*each for each in ties.leaves], np.intp)
    leaf_count = int(leaves.max()) + 1
    claims, claim_of = np.unique(options // width * leaf_count + leaves, return_inverse=True)
    claimed_leaf, ends = claims % leaf_count, ties.pairs.T.ravel()
    cells = (ends[:, None] * width + np.arange(width)).ravel()
    freedom, advice, belief = np.zeros(len(claims)), np.zeros((len(ends), width)), np.zeros_like(log_odds)
    for _ in range(_MOST_ROUNDS):
        heard = np.bincount(options, freedom[claim_of], log_odds.size) + np.bincount(
            cells, advice.ravel(), log_odds.size
        )
        total = log_odds + heard.reshape(count, width)
        previous, belief = belief, _normalised(total)
        if np.abs(belief - previous).max() < _SETTLED:
            break
        used = np.bincount(claim_of, belief.ravel()[options], len(claims))
        wish = used / np.maximum(1 - used, 1e-13) * np.exp(-freedom)
        rivals = np.maximum(np.bincount(claimed_leaf, wish, leaf_count)[claimed_leaf] - wish, 0)
        freedom = _DAMPING * freedom - (1 - _DAMPING) * np.log1p(np.minimum(rivals, 1e13))
        advice = _DAMPING * advice + (1 - _DAMPING) * _advice(_normalised(total[ends] - advice), ties.harmony)
    return belief, advice


def _advice(opinions: Floats, harmony: Floats) -> Floats:
    """What each end of a pair tells the other, from its own opinion without the other's word."""
    first, second = np.split(opinions, 2)
    gain = harmony - 1
    heard = np.concatenate([(gain @ second[:, :, None])[:, :, 0], (first[:, None, :] @ gain)[:, 0]])
    advice: Floats = np.log1p(heard)
    return advice


def _normalised(log_odds: Floats) -> Floats:
    top = log_odds.max(1, keepdims=True, initial=0)
    odds = np.exp(log_odds - top)
    shares: Floats = odds / (odds.sum(1, keepdims=True) + np.exp(-top))
    return shares


def _knots(belief: Floats, ties: Ties) -> Iterator[list[int]]:
    """Sets of targets that want each other's layers and no one else's."""
    knots = {row: {row} for row in range(len(belief))}
    first_to_want: dict[int, int] = {}
    for option in np.flatnonzero(belief > _NEGLIGIBLE).tolist():
        row = option // belief.shape[1]
        for leaf in ties.leaves[option]:
            smaller, larger = sorted((knots[row], knots[first_to_want.setdefault(leaf, row)]), key=len)
            if smaller is not larger:
                larger |= smaller
                knots |= dict.fromkeys(smaller, larger)
    for row, knot in knots.items():
        if 1 < len(knot) <= _LARGEST_KNOT and row == min(knot):
            yield sorted(knot)


def _count_out(
    knot: list[int], own: Floats, belief: Floats, inner: Mapping[tuple[int, int], int], ties: Ties
) -> Floats:
    """Weighs every combination of the knot's choices, or the likeliest where there are too many. None is the last."""
    width = own.shape[1]
    own = np.pad(own, ((0, 0), (0, 1)))
    hunch = np.log(np.column_stack([belief, 1 - belief.sum(1)]).clip(1e-3))
    uses = _uses(knot, width, ties)
    chosen, used, score, promise = (
        np.zeros((1, 0), np.intp),
        np.zeros((1, uses.shape[2]), np.float32),
        np.zeros(1),
        np.zeros(1),
    )
    for j in range(len(knot)):
        scores = np.where(used @ uses[j].T > 0, -np.inf, score[:, None] + own[j])
        for i in (i for i in range(j) if (i, j) in inner):
            scores += np.pad(np.log(ties.harmony[inner[i, j]]), (0, 1))[chosen[:, i]]
        rows, options = np.nonzero(np.isfinite(scores))
        kept = np.argsort(-(promise[rows] + hunch[j, options]), kind="stable")[:_MOST_COMBINATIONS]
        rows, options = rows[kept], options[kept]
        chosen, used = np.column_stack([chosen[rows], options]), used[rows] + uses[j, options]
        score, promise = scores[rows, options], promise[rows] + hunch[j, options]
    weight = np.exp(score - score.max())
    return np.array([np.bincount(column, weight / weight.sum(), width + 1)[:width] for column in chosen.T])


def _uses(knot: list[int], width: int, ties: Ties) -> NDArray[np.float32]:
    """For each of the knot's targets, each of its choices and each layer: 1 if it uses that."""
    columns: dict[int, int] = {}
    cells = [
        (place, option, columns.setdefault(leaf, len(columns)))
        for place, row in enumerate(knot)
        for option in range(width)
        for leaf in ties.leaves[row * width + option]
    ]
    uses = np.zeros((len(knot), width + 1, len(columns)), np.float32)
    uses[tuple(np.array(cells).T)] = 1
    return uses
