"""A blueprint that is not saved yet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from uipatch.draft.editing import entries
from uipatch.draft.questions import Answer, Question, open_questions, settle
from uipatch.model import Diagnostic, Json, has_errors


class Rebinding(NamedTuple):
    """A layer path that `update` changed."""

    old: str
    new: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class Draft:
    """`text` is the whole blueprint, and its pieces and questions are read from it."""

    path: Path
    """Where it is meant to be saved; its file paths start there."""
    text: str
    reference: Path
    design: Path | None = None
    diagnostics: tuple[Diagnostic, ...] = ()
    unmatched_nodes: tuple[str, ...] = ()
    unmatched_layers: tuple[str, ...] = ()
    rebound: tuple[Rebinding, ...] = ()

    @property
    def ok(self) -> bool:
        return not has_errors(self.diagnostics)

    @cached_property
    def questions(self) -> list[Question]:
        return open_questions(self.text) if self.text else []

    @cached_property
    def pieces(self) -> list[Json]:
        """Those that are switched on."""
        return [entry.piece for entry in entries(self.text) if entry.index is not None] if self.text else []

    @property
    def empty(self) -> bool:
        """Drafting failed, or nothing of the prefab was found in the design for sure."""
        return not self.text or (self.design is not None and not self.pieces)

    def answered(self, answers: Sequence[Answer]) -> Draft:
        return replace(self, text=settle(self.text, answers))

    def to_json(self) -> dict[str, Json]:
        return {
            "ok": self.ok,
            "diagnostics": [fault.to_json() for fault in self.diagnostics],
            "blueprint": str(self.path),
            "reference": str(self.reference),
            "pieces": self.pieces,
            "questions": [question.to_json() for question in self.questions],
            "unmatched_nodes": list(self.unmatched_nodes),
            "unmatched_layers": list(self.unmatched_layers),
            "rebound": [change._asdict() for change in self.rebound],
        }


Chooser = Callable[[Draft], Draft]
"""Settles as many of a draft's questions as it likes, with `Draft.answered`, and may add to its diagnostics."""
