"""Lets a model revise what parts are, what they are called and how they anchor. It can touch no pixel and no file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple, get_args

from PIL import Image

from uipatch.assist import Assistant, Figure, Step, reply_schema
from uipatch.assist.thumbnails import shrunk
from uipatch.engines.building import Anchors, Hold
from uipatch.generate.guess import Guess
from uipatch.generate.ir import anchor_text, is_name, parse_anchor
from uipatch.model import Diagnostic, Json, UipatchError
from uipatch.model.paths import fold

_MOST_PARTS = 300
_LONGEST_TEXT = 80
_INTRODUCTION = """\
A game's UI prefab is being built from a Photoshop design. `parts` is a first guess, made from geometry alone. A \
`rect` is [x, y, width, height] from the top left. List only the changes that you are sure of; an empty list is fine. \
`findings`, if present, is what a validator holds against your earlier answer. """


@dataclass(frozen=True)
class _Question:
    instructions: str
    attribute: str
    """Of a `Guess`."""
    values: Mapping[str, Json]
    """The schema of an answer."""
    parse: Callable[[str], object] = str


_ANCHORS = [anchor_text(Anchors(x, y)) for x in get_args(Hold) for y in get_args(Hold)]
_QUESTIONS = {
    "kinds": _Question(
        "Correct the kinds: make what a player presses a button, and what only looks like one an image or a panel. "
        "Words that are artwork, such as a logo, are an image. Choose from each part's `may_be`.",
        "kind",
        {"type": "string", "enum": ["panel", "image", "label", "button"]},
    ),
    "names": _Question(
        "Rename the parts whose names do not tell a programmer what they are for. A name is a word or a few, run "
        "together as in BuyButton, of letters, digits and _. No two parts with the same parent share one.",
        "name",
        {"type": "string"},
    ),
    "anchors": _Question(
        "Correct the anchors, which say what a part keeps its distance to when its parent is resized. "
        "`wide`, `tall` and `stretch` resize the part along with it.",
        "anchors",
        {"type": "string", "enum": _ANCHORS},
        parse_anchor,
    ),
}


class Finding(NamedTuple):
    step: str
    """The one that has to be redone."""
    message: str


def refine(
    root: Guess, assistant: Assistant, picture: Image.Image, components: Mapping[str, str]
) -> Iterator[Diagnostic]:
    """A step that fails leaves the inferred choices as they are, with a warning."""
    refiner = _Refiner(root, Figure("The design:", shrunk(picture)), components)
    faults: list[Diagnostic] = []

    def take(name: str, findings: Sequence[str] = ()) -> None:
        try:
            refiner.apply(name, assistant.ask(refiner.step(name, findings)))
        except UipatchError as error:
            faults.extend(error.diagnostics)

    for name in _QUESTIONS:
        take(name)
    doubts = list(refiner.doubts())
    for name in dict.fromkeys(doubt.step for doubt in doubts):
        take(name, [doubt.message for doubt in doubts if doubt.step == name])
    for fault in dict.fromkeys(faults):
        yield replace(fault, severity="warning", remedy="The choices that were inferred stand.")
    yield assistant.usage()


class _Refiner:
    def __init__(self, root: Guess, figure: Figure, components: Mapping[str, str]) -> None:
        self._root, self._figure, self._components = root, figure, components
        self._ids = {part: f"p{number}" for number, part in enumerate(islice(root.walk(), _MOST_PARTS + 1))}
        self._parts = {name: part for part, name in self._ids.items() if part is not root}
        self._parents = {part: parent for parent in root.walk() for part in parent.parts}
        self._inferred = {part: replace(part) for part in self._parts.values()}

    def step(self, name: str, findings: Sequence[str]) -> Step:
        question = _QUESTIONS[name]
        data = {
            "root": {"id": "p0", "rect": self._root.rect.rounded()},
            "parts": [*map(self._facts, self._parts.values())],
        }
        change = reply_schema(id={"type": "string", "enum": list(self._parts)}, to=question.values)
        return Step(
            name,
            _INTRODUCTION + question.instructions,
            {**data, "findings": findings} if findings else data,
            reply_schema(changes={"type": "array", "items": change}),
            partial(self._faults, name),
            [self._figure],
        )

    def _facts(self, part: Guess) -> dict[str, Json]:
        setting = part.source[0].type if part.source else None
        facts = {
            "id": self._ids[part],
            "parent": self._ids[self._parents[part]],
            "name": part.name,
            "layer": part.title[:_LONGEST_TEXT],
            "kind": part.kind,
            "may_be": self._kinds_for(part),
            "rect": part.rect.rounded(),
            "anchor": anchor_text(part.anchors),
            "text": setting and setting.text[:_LONGEST_TEXT],
            "component": part.prefab and self._components.get(part.prefab, part.prefab),
        }
        return {key: value for key, value in facts.items() if value}

    def _kinds_for(self, part: Guess) -> list[str]:
        """Those that its layers can make as they stand."""
        inferred = self._inferred[part]
        if inferred.kind == "label":
            return ["label", "image", "button"]
        if inferred.kind in ("panel", "image", "button") and not inferred.states:
            return ["image" if inferred.source else "panel", "button"]
        return [inferred.kind]

    def apply(self, name: str, reply: Json) -> None:
        question = _QUESTIONS[name]
        for change in reply["changes"]:
            setattr(self._parts[change["id"]], question.attribute, question.parse(change["to"]))

    @contextmanager
    def _trying(self, name: str, reply: Json) -> Iterator[None]:
        attribute = _QUESTIONS[name].attribute
        before = {part: getattr(part, attribute) for part in self._parts.values()}
        self.apply(name, reply)
        yield
        for part, value in before.items():
            setattr(part, attribute, value)

    def _faults(self, name: str, reply: Json) -> list[str]:
        with self._trying(name, reply):
            return [finding.message for finding in self._findings() if finding.step == name]

    def _findings(self) -> Iterator[Finding]:
        """What no IR may hold. The inferred choices themselves are never at fault."""
        for name, part in self._parts.items():
            parent, inferred = self._parents[part], self._inferred[part]
            if part.kind not in self._kinds_for(part):
                yield Finding("kinds", f"{name} can only be one of: {', '.join(self._kinds_for(part))}.")
            elif part.kind == "button" != inferred.kind and any(
                p.kind == "button" for p in islice(part.walk(), 1, None)
            ):
                yield Finding("kinds", f"{name} holds a button, so it cannot be one.")
            if not is_name(part.name):
                yield Finding("names", f"The name of {name} is not up to 60 letters, digits and _.")
            elif any(other is not part and fold(other.name) == fold(part.name) for other in parent.parts):
                yield Finding("names", f"{name} has the same name as another part of its parent.")
            if part.anchors != inferred.anchors and "stretch" in part.anchors and "list" in (part.kind, parent.kind):
                yield Finding("anchors", f"{name} is a list or its cell, and cannot be resized.")

    def doubts(self) -> Iterator[Finding]:
        """Where a later step's answer says that an earlier one's was wrong."""
        for name, part in self._parts.items():
            renamed = part.name != self._inferred[part].name
            if renamed and part.name.endswith("Button") and part.kind != "button" and "button" in self._kinds_for(part):
                yield Finding("kinds", f"{name} was since named as a button, but its kind is {part.kind}.")
