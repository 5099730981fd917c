"""Matches a design to a prefab: finds the frame, weighs all pairs together, and ranks each target's options."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from uipatch.draft.beliefs import probabilities
from uipatch.draft.evidence import PLACES, SIZES, Evidence
from uipatch.draft.framing import Guess
from uipatch.draft.looks import Looks
from uipatch.draft.sides import Frame, Sides
from uipatch.draft.sources import Source, is_backdrop
from uipatch.draft.targets import Target
from uipatch.draft.ties import Relations
from uipatch.model import Layer

_AWAY = PLACES[-2:]
_LESSONS = 3
_WORTH_A_LOOK = 0.02
_SURE = 0.98
_CALIBRATION_LOOKS = 8
_MOST_LOOKS = 150
_RIVAL_MARGIN = 12.0
"""A frame whose rough fit is this far behind the best is not tried."""
_LUCKIEST, _USUALLY_FOUND, _BACKDROP_WORTH = 24.0, 0.7, 3.0
_LUCKY_MATCH, _MOST_LUCKY_MATCHES = 4.5, 14
_WORTH_ASKING = 0.15
"""The least that is left of the best frame's matches, so that its surest become questions."""
_CONVINCING = 20.0
"""With this much evidence, a rival frame is only another copy of the same thing in the design."""


class Candidate(NamedTuple):
    source: Source
    probability: float
    reason: str
    in_place: bool
    same_size: bool
    """Or nearly."""
    named: bool
    """Its name agrees with the node's."""


@dataclass(frozen=True)
class Ranking:
    frame: Frame | None
    """None if the layers do not lie as the nodes do."""
    candidates: dict[Target, list[Candidate]]
    """The likeliest first."""


def rank(sides: Sides, guesses: Sequence[Guess], document: Layer, looks: Looks) -> Ranking:
    relations, least_fit = Relations(sides, document), guesses[0].fit - _RIVAL_MARGIN
    trials = [_Trial(sides, relations, guess, document) for guess in guesses if guess.fit >= least_fit]
    trials.sort(key=lambda trial: -trial.score)
    if trials[0].score >= _CONVINCING + trials[0].suspicion:
        del trials[1:]
    for trial in trials:
        trial.look_closer(looks)
    trials.sort(key=lambda trial: -trial.score)
    ranked = _mixed(trials, _shares(trials))
    found = [*candidates for candidates in ranked]
    in_place, matched = sum(c.probability for c in found if c.in_place), sum(c.probability for c in found)
    frame = trials[0].guess.frame if in_place >= max(0.5, 0.3 * matched) else None
    return Ranking(frame, dict(zip(sides.targets, ranked, strict=True)))


def _shares(trials: Sequence[_Trial]) -> list[float]:
    """How likely each frame is. What they lack to 1 is the chance that the design shows something else."""
    scores = np.array([*(trial.score for trial in trials), trials[0].suspicion])
    odds = np.exp(scores - scores.max())
    best, *others = (odds[:-1] / odds.sum()).tolist()
    return [max(best, _WORTH_ASKING), *others]


def _mixed(trials: Sequence[_Trial], shares: Sequence[float]) -> list[list[Candidate]]:
    merged: list[dict[Source, Candidate]] = [{} for _ in trials[0].sides.targets]
    for trial, share in zip(trials, shares, strict=True):
        for row, candidate in trial.candidates():
            fresh = candidate._replace(probability=0.0, in_place=candidate.in_place and trial is trials[0])
            known = merged[row].get(candidate.source, fresh)
            merged[row][candidate.source] = known._replace(
                probability=known.probability + share * candidate.probability
            )
    return [sorted(found.values(), key=lambda candidate: -candidate.probability) for found in merged]


class _Trial:
    """The whole match under one frame."""

    def __init__(self, sides: Sides, relations: Relations, guess: Guess, document: Layer) -> None:
        self.sides, self.relations, self.guess = sides, relations, guess
        self.evidence = Evidence(sides, guess.frame, np.maximum(np.array(document.rect.size) * guess.frame.scale, 1))
        self._backdrops = np.array([is_backdrop(source.layers[0]) for source in sides.sources])
        self.habits = self.evidence.usual_habits()
        self._weigh()
        for _ in range(_LESSONS):
            self._learn()

    @property
    def score(self) -> float:
        """Roughly the logarithm of the odds that this frame and its matches are right."""
        doubt = -self.belief * np.log(self.belief + 1e-12)
        # Nearly any design has a backdrop that fits nearly any prefab's.
        odds = np.where(self._backdrops[self.evidence.options], np.minimum(self.odds, _BACKDROP_WORTH), self.odds)
        return self.guess.prior + float((self.belief * odds + doubt).sum())

    @property
    def suspicion(self) -> float:
        """The score that chance alone could reach: among many nodes and layers, a few always fit."""
        shown = [not (target.hidden_by or target.blank) for target in self.sides.targets]
        found = float(self.belief[shown].sum())
        missing = max(0.0, 1 - found / sum(shown) / _USUALLY_FOUND) if any(shown) else 0.0
        # Interfaces are all plates with words on them, so a frame that is free to roam a rich design finds some.
        spare = max(0.0, 1 - found / max(1, int(self.evidence.leaf_counts.sum())))
        roaming = 1 if self.guess.roams else 0.5
        return _LUCKIEST * missing + _LUCKY_MATCH * min(found, _MOST_LUCKY_MATCHES) * spare * roaming

    def look_closer(self, looks: Looks) -> None:
        """Compare pictures where geometry leaves a doubt, and for a few sure matches, to learn what looks are worth."""
        sides, evidence = self.sides, self.evidence
        images = [row for row, target in enumerate(sides.targets) if target.role == "image" and not target.blank]
        images.sort(key=lambda row: sides.targets[row].box.area)
        doubtful = [row for row in images if _WORTH_A_LOOK < self.belief[row].max() < _SURE][:_MOST_LOOKS]
        if not doubtful:
            return
        sure = [row for row in images if self.belief[row].max() >= _SURE][:_CALIBRATION_LOOKS]
        shape, colours = np.full_like(self.belief, np.nan), np.full_like(self.belief, np.nan)
        for row in doubtful + sure:
            old = looks.old(sides.targets[row].node)
            for column in np.flatnonzero(self.belief[row] > _WORTH_A_LOOK / 10)[:4] if old else ():
                new = looks.new(sides.sources[evidence.options[row, column]].layers)
                if old and new:
                    shape[row, column], colours[row, column] = old.same_shape(new), old.same_colors(new)
                else:
                    evidence.possible[row, column] = False
        evidence.cues |= {"shape": shape, "colours": colours}
        evidence.chance |= {"shape": np.full(len(shape), 0.12), "colours": np.full(len(shape), 0.04)}
        self._learn()

    def candidates(self) -> Iterator[tuple[int, Candidate]]:
        places, sizes = self.evidence.verdicts(self.habits)
        for row, column in np.argwhere(self.belief > 0.005).tolist():
            place, size = places[row, column], sizes[row, column]
            reasons = [
                PLACES[place],
                SIZES[size].replace("size", "font size") if self.sides.is_text[row] else SIZES[size],
            ]
            for name, agreement in self.evidence.cues.items():
                if agreement[row, column] > 0.4:
                    reasons.append(f"{'same' if agreement[row, column] > 0.95 else 'similar'} {name}")
            source = self.sides.sources[self.evidence.options[row, column]]
            facts = PLACES[place] not in _AWAY, size < len(SIZES) - 1, self.evidence.cues["name"][row, column] > 0.4
            yield row, Candidate(source, float(self.belief[row, column]), ", ".join(reasons), *map(bool, facts))

    def _learn(self) -> None:
        order = self.relations.orderliness(self.evidence, self.belief)
        self.habits = replace(self.evidence.learn(self.habits, self.belief), order=order)
        self._weigh()

    def _weigh(self) -> None:
        self.odds = self.evidence.log_odds(self.habits)
        self.belief = probabilities(self.odds, self.relations.ties(self.evidence, self.habits))
