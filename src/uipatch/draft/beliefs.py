"""Turns the odds of single matches into probabilities for all of them at once, by belief propagation.

Each target takes one of its options or none. Two things tie targets together: no layer is used twice, and some pairs
of choices go better together than others. Unlike a plain assignment, this also tells how sure each choice is.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from uipatch.draft.looks import Floats

Ints = NDArray[np.intp]

_MOST_ROUNDS = 60
_SETTLED = 2e-3
_DAMPING = 0.4


@dataclass(frozen=True)
class Ties:
    """Options are numbered across all targets, row by row."""

    options: Ints
    leaves: Ints
    """Side by side with `options`: a layer that the option uses."""
    pairs: Ints
    """Two targets in each row."""
    harmony: Floats
    """For each pair: what multiplies the odds when the first takes one option and the second another."""


def probabilities(log_odds: Floats, ties: Ties) -> Floats:
    """A row for each target and a column for each option. What a row lacks to 1 is the chance of none."""
    count, width = log_odds.shape
    leaf_count = int(ties.leaves.max(initial=0)) + 1
    claims, claim_of = np.unique(ties.options // width * leaf_count + ties.leaves, return_inverse=True)
    claimed_leaf = claims % leaf_count
    ends = np.concatenate([ties.pairs[:, 0], ties.pairs[:, 1]])
    cells = (ends[:, None] * width + np.arange(width)).ravel()
    freedom, advice = np.zeros(len(claims)), np.zeros((len(ends), width))
    belief = np.zeros_like(log_odds)
    for _ in range(_MOST_ROUNDS):
        heard = np.bincount(ties.options, freedom[claim_of], log_odds.size) + np.bincount(
            cells, advice.ravel(), log_odds.size
        )
        total = log_odds + heard.reshape(count, width)
        previous, belief = belief, _normalised(total)
        if np.abs(belief - previous).max(initial=0) < _SETTLED:
            break
        used = np.bincount(claim_of, belief.ravel()[ties.options], len(claims))
        wish = used / np.maximum(1 - used, 1e-13) * np.exp(-freedom)
        rivals = np.maximum(np.bincount(claimed_leaf, wish, leaf_count)[claimed_leaf] - wish, 0)
        freedom = _DAMPING * freedom - (1 - _DAMPING) * np.log1p(np.minimum(rivals, 1e13))
        advice = _DAMPING * advice + (1 - _DAMPING) * _advice(_normalised(total[ends] - advice), ties.harmony)
    return belief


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
