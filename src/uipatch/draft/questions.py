"""A draft's open questions. They live in the blueprint as comments, so that a saved one can still be answered:

# ? Which layer is the image of Window/Bg? Uncomment one line, or none.
# - {source: Layer 3, target: Window/Bg, assembler: image}  # 55%: same place and size
# - {source: Layer 9, target: Window/Bg, assembler: image}  # 30%: near its place
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from uipatch.draft.editing import Entry, entries, lines_of, replace_lines
from uipatch.draft.spelling import as_list, as_mapping, piece_lines, printable, spell
from uipatch.model import Json, refuse
from uipatch.model.paths import did_you_mean

NONE = "none"
"""The id of the option that every question ends with: no layer is the node's."""

_HEADING = re.compile(r"( *)# \? .*")
_EVIDENCE = re.compile(r"(\d+)%: (.*)")


@dataclass(frozen=True)
class Option:
    id: str
    """`1`, `2`, ... in order of likelihood, or `none`."""
    confidence: float
    reason: str
    piece: Mapping[str, Json] | None = None
    """What choosing it adds to the blueprint."""

    @property
    def layers(self) -> list[str]:
        piece = self.piece or {}
        return as_list(piece.get("source") or next(iter(as_mapping(piece.get("states")).values()), None))


@dataclass(frozen=True)
class Question:
    node: str
    role: str
    """`image`, `text`, or a state such as `pressed`."""
    options: tuple[Option, ...]
    line: int

    @property
    def id(self) -> str:
        """The same for as long as the node keeps its path."""
        return f"{self.role}:{self.node}"

    @property
    def last_line(self) -> int:
        return self.line + len(self.options) - 1

    @property
    def text(self) -> str:
        return _wording(self.role, self.node)

    def to_json(self) -> dict[str, Json]:
        options = [
            {"id": o.id, "layers": o.layers, "confidence": o.confidence, "reason": o.reason, "piece": o.piece}
            for o in self.options
        ]
        asked = {"id": self.id, "node": self.node, "role": self.role, "question": self.text}
        return asked | {"line": self.line, "options": options}


class Answer(NamedTuple):
    question: str
    option: str
    by: str = "hand"
    """Ends the comment "chosen by ..."."""


def evidence(confidence: float, reason: str) -> str:
    return f"{min(99, round(confidence * 100))}%: {reason}"


def question_lines(options: Sequence[tuple[Mapping[str, Json], str]]) -> list[str]:
    """Unindented, from each option's piece and `evidence`."""
    first = options[0][0]
    heading = f"# ? {_wording(_roles(first)[0], spell(first['target']))} Uncomment one line, or none."
    return [heading, *(f"# {piece_lines(piece, comment)[0]}" for piece, comment in options)]


def open_questions(text: str) -> list[Question]:
    """Those whose node has not been given a piece meanwhile."""
    found = entries(text)
    settled = {(role, str(e.piece.get("target"))) for e in found if e.index is not None for role in _roles(e.piece)}
    off = {entry.line: entry for entry in found if entry.index is None and _is_option(entry.piece)}
    questions = []
    for line, row in enumerate(lines_of(text), 1):
        if _HEADING.fullmatch(row) and line + 1 in off:
            first, options = off[line + 1].piece, list(_options(off, line + 1))
            doubt = round(max(0.0, 1 - sum(option.confidence for option in options)), 2)
            nothing = Option(NONE, doubt, "the node stays as it is")
            questions += [Question(first["target"], role, (*options, nothing), line) for role in _roles(first)[:1]]
    return [question for question in questions if (question.role, question.node) not in settled]


def settle(text: str, answers: Sequence[Answer]) -> str:
    """Each answered question gives way to the chosen piece, or to a remark that there is none."""
    questions, rows = {question.id: question for question in open_questions(text)}, lines_of(text)
    for answer in answers:
        if answer.question not in questions:
            message = f'No open question has the id "{answer.question}".'
            raise refuse("question-not-found", message, did_you_mean(answer.question, questions))
    for answer in sorted({a.question: a for a in answers}.values(), key=lambda a: -questions[a.question].line):
        question = questions[answer.question]
        options = {option.id: option for option in question.options}
        if answer.option not in options:
            message = f'"{answer.option}" is no option of "{question.id}".'
            raise refuse("option-not-found", message, did_you_mean(answer.option, options))
        option, margin = options[answer.option], rows[question.line - 1].partition("#")[0]
        if option.piece:
            new = piece_lines(option.piece, f"chosen by {answer.by}; {option.reason}")
        else:
            new = [
                f"# No layer is the {_noun(question.role)} of {spell(question.node)}: chosen by {printable(answer.by)}."
            ]
        text = replace_lines(text, question.line, question.last_line, [margin + row for row in new])
    return text


def _is_option(piece: Mapping[str, Json]) -> bool:
    """A comment may have been edited into anything."""
    paths = [piece.get("source"), *as_mapping(piece.get("states")).values()]
    return isinstance(piece["target"], str) and any(map(as_list, paths))


def _options(off: Mapping[int, Entry], first: int) -> Iterator[Option]:
    line = first
    while line in off and off[line].piece["target"] == off[first].piece["target"]:
        stated = _EVIDENCE.fullmatch(off[line].comment)
        confidence, reason = (int(stated[1]) / 100, stated[2]) if stated else (0.0, off[line].comment)
        yield Option(str(line - first + 1), confidence, reason, off[line].piece)
        line += 1


def _roles(piece: Mapping[str, Json]) -> list[str]:
    drawn = piece.keys() & {"source", "file", "clear"}
    own = [name for name in as_list(piece.get("assembler")) if drawn and name in ("image", "text")]
    return own + list(as_mapping(piece.get("states")))


def _noun(role: str) -> str:
    return role if role in ("image", "text") else f"{role} state"


def _wording(role: str, node: str) -> str:
    return f"Which layer is the {_noun(role)} of {node}?"
