"""Writes an analysis out as a blueprint that a person would want to keep."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from uipatch.draft import leftovers
from uipatch.draft.analysis import Analysis
from uipatch.draft.deciding import Choice
from uipatch.draft.framing import page_frame
from uipatch.draft.lists import fold_lists
from uipatch.draft.moves import Layout, find_layouts
from uipatch.draft.questions import evidence, question_lines
from uipatch.draft.result import Draft
from uipatch.draft.sides import Frame
from uipatch.draft.sources import page
from uipatch.draft.spelling import one_or_list, piece_lines, spell
from uipatch.draft.states import States, find_states
from uipatch.draft.targets import Target
from uipatch.draft.writing import joined, opening, path_list, remarks
from uipatch.model import Json, Layer, Rect


def compose(analysis: Analysis, blueprint: Path, reference: Path) -> Draft:
    return _Composer(analysis).draft(blueprint, reference)


def source_of(choice: Choice) -> Json:
    return one_or_list([layer.path for layer in choice.layers])


def frame_key(analysis: Analysis) -> dict[str, Json] | None:
    """None where the blueprint needs no `frame`, or none is known."""
    frame, root, bound = analysis.frame, analysis.scene.root, analysis.verdict.bound
    if frame is None or not (bound or analysis.verdict.doubtful):
        return None
    for layer in dict.fromkeys([analysis.design.root, *(page(choice.layers[0]) for choice in bound.values())]):
        if page_frame(layer.rect, root.rect) and _lays_on(frame, layer.rect, root.rect):
            return {"layer": layer.path} if layer.parent else None
    origin = [
        round((ours - shift) / frame.scale, 1) + 0 for ours, shift in ((root.rect.x, frame.x), (root.rect.y, frame.y))
    ]
    return {"scale": round(frame.scale, 5)} | ({"origin": origin} if any(origin) else {})


def _lays_on(frame: Frame, box: Rect, rect: Rect) -> bool:
    slack = 1 + 0.006 * max(rect.size)
    return all(abs(a - b) <= slack for a, b in zip(frame.affine.bounds(box).edges, rect.edges, strict=True))


class _Composer:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.bound = analysis, analysis.verdict.bound
        self.layouts = find_layouts(self.bound, analysis.frame, analysis.looks)
        self.states = find_states(self.bound, analysis.looks)
        self.doubtful = analysis.verdict.doubtful
        self.needed = {*layer.lineage() for layer in self._layers_in_use()}
        self.exclusions = list(leftovers.exclusions(analysis.design.root, self.needed))
        self.excluded = frozenset(*layer.walk() for layer, _ in self.exclusions)
        plain = {t for t in self.bound if t not in self.layouts and not self.states.get(t, States()).bound}
        self.lists = fold_lists(analysis, plain, self.excluded)
        self.listed = {*folded.targets for folded in self.lists}

    def draft(self, blueprint: Path, reference: Path) -> Draft:
        analysis, document = self.analysis, self.analysis.design.root
        settled = {*self.bound, *self.doubtful, *self.listed}
        twins = leftovers.twin_options([target for target in analysis.targets if target not in settled], self.bound)
        settled |= twins.keys()
        kept = list(leftovers.keepers(analysis.scene.root, {*t.node.lineage() for t in settled}))
        spared = {*node.walk() for node, _ in kept}
        nodes = [t for t in analysis.targets if t not in settled and not t.blank and t.node not in spared]
        layers = list(leftovers.unmatched_layers(document, self.needed, self.excluded))
        questions = [line for lines in self._questions(twins) for line in ("", *(f"  {line}" for line in lines))]
        lines = [
            "# Drafted by uipatch. The comment on each piece says how sure its match is, and why.",
            *opening(blueprint, reference, analysis.design.path),
            *self._placing(),
            "",
            "pieces:",
            *(f"  {line}" for line in self._pieces()),
            *questions,
            *path_list("keep", kept),
            *path_list("exclude", self.exclusions),
            *remarks("Nodes with no layer, which stay as they are:", [_described(target) for target in nodes]),
            *remarks("Layers with no node:", [spell(layer.path) for layer in layers]),
        ]
        return Draft(
            blueprint,
            joined(lines),
            reference,
            analysis.design.path,
            unmatched_nodes=tuple(dict.fromkeys(target.node.path for target in nodes)),
            unmatched_layers=tuple(layer.path for layer in layers),
        )

    def _layers_in_use(self) -> Iterator[Layer]:
        for choice in (*self.bound.values(), *(*options for options in self.doubtful.values())):
            yield from choice.leaves
        for states in self.states.values():
            for layer in (*states.bound.values(), *(*each for each in states.doubtful.values())):
                yield from layer.walk()

    def _placing(self) -> Iterator[str]:
        canvas, frame = self.analysis.canvas, frame_key(self.analysis)
        if canvas and self.analysis.frame:
            yield f"canvas: {spell(canvas)}  # the size at which the prefab lies as the design does"
        if frame:
            yield f"frame: {spell(frame)}  # where the design lies on the prefab"

    def _pieces(self) -> Iterator[str]:
        starts = {min(folded.targets, key=self.analysis.targets.index): folded for folded in self.lists}
        for target in self.analysis.targets:
            if folded := starts.get(target):
                weakest = min((self.bound[t] for t in folded.targets if t in self.bound), key=lambda c: c.confidence)
                yield from piece_lines(folded.piece, evidence(weakest.confidence, f"{folded.reason}; {weakest.reason}"))
            elif target in self.bound and target not in self.listed:
                yield from self._piece(target, self.bound[target])

    def _piece(self, target: Target, choice: Choice) -> Iterator[str]:
        piece, layouts = _plain_piece(target, choice), self.layouts.get(target, [])
        states = {state: layer.path for state, layer in self.states.get(target, States()).bound.items()}
        whole = _with_layout(piece, target, layouts) | ({"states": states} if states else {})
        yield from piece_lines(whole, evidence(choice.confidence, choice.reason))
        for node, (field, *others) in layouts:
            if not others:
                placing = piece | {"target": node.path, "assembler": "layout", "only": [str(field)]}
                why = f"its {field} alone can follow the design" if node is target.node else "moves with its plate"
                yield from piece_lines(placing, why)

    def _questions(self, twins: Mapping[Target, list[Choice]]) -> Iterator[list[str]]:
        for target, options in self.doubtful.items():
            yield question_lines([(self._option(target, o), evidence(o.confidence, o.reason)) for o in options])
        for target, states in self.states.items():
            for state, layers in states.doubtful.items():
                comment = evidence(1 / (len(layers) + 1), "hidden, in the place of its image")
                piece = {"target": target.node.path, "assembler": "image"}
                yield question_lines([(piece | {"states": {state: layer.path}}, comment) for layer in layers])
        for target, options in twins.items():
            yield question_lines([(_plain_piece(target, o), evidence(o.confidence, o.reason)) for o in options])

    def _option(self, target: Target, choice: Choice) -> dict[str, Json]:
        placed = any(layout.node is target.node for layouts in self.layouts.values() for layout in layouts)
        # With the bound pieces above it, whose moves it may share.
        lineage = set(target.node.lineage())
        above = {other: chosen for other, chosen in self.bound.items() if other.node in lineage}
        layouts = find_layouts(above | {target: choice}, None if placed else self.analysis.frame, self.analysis.looks)
        return _with_layout(_plain_piece(target, choice), target, layouts.get(target, []))


def _with_layout(piece: dict[str, Json], target: Target, layouts: list[Layout]) -> dict[str, Json]:
    return piece | {"assembler": [target.role, "layout"]} if any(len(each.fields) > 1 for each in layouts) else piece


def _plain_piece(target: Target, choice: Choice) -> dict[str, Json]:
    return {"source": source_of(choice), "target": target.node.path, "assembler": target.role}


def _described(target: Target) -> str:
    return f"{spell(target.node.path)} ({'hidden ' if target.hidden_by else ''}{target.role})"
