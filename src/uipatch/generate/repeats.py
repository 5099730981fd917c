"""Finding siblings that are copies of one cell."""

from collections.abc import Callable, Iterator, Sequence

from uipatch.generate.cells import body, lattice, view_of
from uipatch.generate.cuts import enclosing, meet, share_inside
from uipatch.generate.guess import Guess
from uipatch.model import Layer, Rect
from uipatch_assemblers.art import clipped_to
from uipatch_assemblers.cells import reading_order

_SAME_SIZE = 2
_LEAST_FILLED = 0.4


def gather_lists(siblings: Sequence[Guess], shows: Callable[[Layer], bool]) -> list[Guess]:
    """The siblings, with each family of cells folded into a list where its topmost cell was."""
    result = list(siblings)
    for family in _families(siblings):
        model = max(family, key=lambda guess: (len(list(guess.walk())), guess.rect.area, -guess.rect.y, -guess.rect.x))
        cells = [guess for guess in family if guess is model or _is_copy(guess, model, shows)]
        by_body = {Layer(name="", kind="pixel", rect=body(cell.members)): cell for cell in cells}
        ordered = [by_body[stand_in] for stand_in in reading_order(list(by_body))]
        if _is_list(ordered, model) and _can_draw_together(cells, result):
            folded = Guess.holding("list", model.title, ordered)
            folded.cells, folded.parts = [list(cell.members) for cell in ordered], [model]
            for bar in model.walk():  # Each cell shows a value of its own, and an instance can only change the art.
                if bar.kind == "progress":
                    bar.kind, bar.value = "image", None
            gone = set(cells[:-1])
            result = [folded if guess is cells[-1] else guess for guess in result if guess not in gone]
    return result


def _families(siblings: Sequence[Guess]) -> Iterator[list[Guess]]:
    families: list[tuple[Rect, list[Guess]]] = []
    for guess in siblings:
        if guess.kind == "label" or any(below.kind in ("list", "scroll") for below in guess.walk()):
            continue
        box = body(guess.members)
        for first, family in families:
            if abs(first.width - box.width) <= _SAME_SIZE and abs(first.height - box.height) <= _SAME_SIZE:
                family.append(guess)
                break
        else:
            families.append((box, [guess]))
    return (family for _, family in families if len(family) > 1)


def _is_copy(cell: Guess, model: Guess, shows: Callable[[Layer], bool]) -> bool:
    """Whether the model's parts, given this cell's layers, would show all of it, and most of them would be in use."""
    if (cell.kind == "button") != (model.kind == "button") or _toggles(cell) != _toggles(model):
        return False
    view = view_of(model.members, cell.members)
    drawing = [part for part in model.walk() if part.drawn]
    found = [view.layers(part.drawn) for part in drawing]
    tops = (top for layers in found for layer in layers for top in (layer, *clipped_to(layer)))
    # A sprite holds the art in its layers, but none of their words.
    covered = {below for top in tops for below in top.walk() if below is top or below.kind != "type"}
    needed = {*_leaves(top, shows) for part in cell.walk() for top in part.drawn}
    return needed <= covered and 3 * sum(map(bool, found)) >= 2 * len(drawing)


def _leaves(layer: Layer, shows: Callable[[Layer], bool]) -> list[Layer]:
    inside = [child for child in layer.children if shows(child) and child.kind != "adjustment"]
    return [*_leaves(child, shows) for child in inside] if layer.children else [layer]


def _toggles(cell: Guess) -> list[float | None]:
    return [part.value for part in cell.walk() if part.kind == "toggle"]


def _is_list(cells: Sequence[Guess], model: Guess) -> bool:
    """The less there is in a cell, the more of them it takes, and the more regular they have to be."""
    parts, boxes = sum(bool(part.drawn) for part in model.walk()), [body(cell.members) for cell in cells]
    if len(cells) < 2 or len(cells) < 5 - min(parts, 3):
        return False
    if sum(box.area for box in boxes) < _LEAST_FILLED * enclosing(boxes).area:
        return False
    if lattice(boxes):
        return True
    overlap = (share_inside(a, b) > 0.05 for n, a in enumerate(boxes) for b in boxes[:n])
    return parts >= 2 and len(cells) >= 3 and not any(overlap)


def _can_draw_together(cells: Sequence[Guess], siblings: Sequence[Guess]) -> bool:
    """Whether no other sibling is drawn over one cell and under the topmost."""
    members, passed = set(cells), []
    for guess in siblings[: siblings.index(cells[-1])]:
        if guess in members:
            passed.append(guess)
        elif any(meet(guess.ink, cell.rect) for cell in passed):
            return False
    return True
