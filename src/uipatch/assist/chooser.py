"""Lets a model settle a draft's open questions. All that it can do is name one of the options that it is offered."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from uipatch.assist.assistant import Assistant
from uipatch.assist.model import TIMEOUT, Model
from uipatch.assist.step import Figure, Step, reply_schema
from uipatch.assist.thumbnails import SIDE, shrunk, thumbnail
from uipatch.blueprint.schema import load_blueprint
from uipatch.blueprint.settings import load_settings
from uipatch.design import Design
from uipatch.draft.questions import NONE, Answer, Option, Question
from uipatch.draft.result import Chooser, Draft
from uipatch.engines.registry import OpenFile, open_file
from uipatch.model import STATE_FIELDS, Diagnostic, Json, Layer, Node, UipatchError
from uipatch.model.paths import find, find_all
from uipatch.patch.planner import viewport_for
from uipatch.patch.session import Shared
from uipatch.preview import Painter, picture_area

UNSURE = "unsure"
"""The reply that leaves a question to a person."""

_INSTRUCTIONS = f"""\
A game's screen is being reskinned from a new Photoshop design. `node` is a part of the old screen. Choose the option \
whose layers are its counterpart in the design, for the given `role`: its image, its text, or a state of a button. \
Colours and shapes have changed, so judge by purpose, place and size. A `rect` is [x, y, width, height] from the top \
left, and `likelihood` comes from geometry alone. Choose "{NONE}" if the design has dropped the node, and "{UNSURE}" \
rather than guess. Each picture shows the thing alone on the left, and its place in a magenta frame on the right."""
_LONGEST_TEXT = 200
_MOST_CHILDREN = 8


def model_chooser(
    name: str, notes: str | Path | None = None, *, api_base: str | None = None, timeout: float = TIMEOUT
) -> Chooser:
    """A chooser for `draft_blueprint`. `name` is litellm's, and `notes` a text file with the game designer's brief.

    A failure of the model leaves the questions open and adds a warning.
    """
    return partial(_choose, Model(name, notes, api_base=api_base, timeout=timeout))


def _choose(model: Model, draft: Draft) -> Draft:
    if draft.design is None:
        return draft
    try:
        reference = open_file(draft.reference)
        assistant = Assistant(model, reference.project.workspace.root)
        with closing(Shared()) as shared:
            design = shared.design(draft.design, reference.project.workspace.root)
            answers, faults = _answers(assistant, _Subjects(draft, reference, design), draft.questions)
    except UipatchError as error:
        return replace(draft, diagnostics=(*draft.diagnostics, *map(_as_warning, error.diagnostics)))
    usage = assistant.usage()
    usage = replace(usage, message=f"{usage.message} It answered {len(answers)} of {len(draft.questions)}.")
    return replace(draft.answered(answers), diagnostics=(*draft.diagnostics, *map(_as_warning, faults), usage))


def _answers(
    assistant: Assistant, subjects: _Subjects, questions: Sequence[Question]
) -> tuple[list[Answer], list[Diagnostic]]:
    """A layer that was chosen for one node is not offered for another."""
    answers: list[Answer] = []
    faults: list[Diagnostic] = []
    owners: dict[str, str] = {}
    for question in questions:
        offered = {
            option.id: option
            for option in question.options
            if all(owners.get(layer, question.node) == question.node for layer in option.layers)
        }
        if list(offered) == [NONE]:
            continue
        try:
            choice = assistant.ask(subjects.step(question, list(offered.values())))["choice"]
        except UipatchError as error:
            faults += error.diagnostics
            continue
        if choice != UNSURE:
            answers.append(Answer(question.id, choice, by=assistant.model.name))
            owners |= dict.fromkeys(offered[choice].layers, question.node)
    return answers, list(dict.fromkeys(faults))


def _as_warning(fault: Diagnostic) -> Diagnostic:
    return replace(fault, severity="warning", remedy="What it did not answer stays in the draft as a question.")


class _Subjects:
    """The old screen and the design, as a model is shown them."""

    def __init__(self, draft: Draft, reference: OpenFile, design: Design) -> None:
        header = load_blueprint(draft.path, draft.text.encode()).header
        scene = reference.load(viewport_for(header, load_settings(reference.project.workspace), design))
        self._root, self._area, self._design = scene.root, picture_area(scene), design
        self._painter = Painter(reference.project)
        self._old = self._painter.draw(self._root, self._area, scale=SIDE / max(SIDE, *self._area.size))
        self._new = shrunk(design.render())

    def step(self, question: Question, options: Sequence[Option]) -> Step:
        node = find_all(self._root, question.node, "node")[0]
        layers = {option.id: [find(self._design.root, path, "layer") for path in option.layers] for option in options}
        data = {
            "role": question.role,
            "screen": self._area.rounded(),
            "design": self._design.root.rect.rounded(),
            "node": _node_facts(node),
            "options": [
                {"id": o.id, "likelihood": o.confidence, "evidence": o.reason}
                | {"layers": [_layer_facts(layer) for layer in layers[o.id]]}
                for o in options
            ],
        }
        figures = [self._node_figure(node, question.role)]
        figures += [self._option_figure(name, shown, question.role) for name, shown in layers.items() if shown]
        schema = reply_schema(choice={"type": "string", "enum": [*layers, UNSURE]})
        return Step(question.id, _INSTRUCTIONS, data, schema, figures=figures)

    def _node_figure(self, node: Node, role: str) -> Figure:
        scale = SIDE / max(SIDE, *node.rect.size)
        art = self._painter.art(node, state=role if role in STATE_FIELDS else None, scale=scale)
        alone = self._painter.draw(node, node.rect, scale=scale) if role == "text" else art
        return Figure("The node, in the old screen:", thumbnail(alone, self._old, self._area, node.rect))

    def _option_figure(self, name: str, layers: Sequence[Layer], role: str) -> Figure:
        cutout = self._design.cut(layers, text=role == "text", check=False)
        picture = thumbnail(cutout.image, self._new, self._design.root.rect, cutout.box)
        return Figure(f"Option {name}, in the design:", picture)


def _node_facts(node: Node) -> dict[str, Json]:
    sprite = node.graphic and node.graphic.sprite
    own = {"sprite": sprite and (sprite.file or sprite.name), "text": node.label and node.label.text[:_LONGEST_TEXT]}
    return _facts(node, own)


def _layer_facts(layer: Layer) -> dict[str, Json]:
    return _facts(layer, {"text": layer.type and layer.type.text[:_LONGEST_TEXT]})


def _facts(member: Node | Layer, own: dict[str, Json]) -> dict[str, Json]:
    common = {"path": member.path, "kind": member.kind, "rect": member.rect.rounded(), "visible": member.visible}
    optional = own | {"holds": [child.name for child in member.children[:_MOST_CHILDREN]]}
    return common | {key: value for key, value in optional.items() if value}
