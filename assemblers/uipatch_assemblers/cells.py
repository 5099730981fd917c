"""Finds the repeated cells under a node or a layer group."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from uipatch.model import Layer, Node
from uipatch.model.paths import fold

_COPY_MARKS = re.compile(r"\d+|\b(?:copy|clone)\b|拷贝|拷貝|副本|のコピー|복사|[\W_]+")


def stem(name: str) -> str:
    """A name without the numbers and "copy" that editors add to a duplicate."""
    return _COPY_MARKS.sub("", fold(name))


def find_cells[Member: (Node, Layer)](
    container: Member, score: Callable[[Member], int], skip: Callable[[Member], bool]
) -> list[Member]:
    """The cells in reading order, hidden ones last. `score` counts the wanted parts that a member has.

    They may lie deeper than the container's children, in rows or in a scroll view's content.
    """
    single: list[Member] = []
    level = [child for child in container.children if not skip(child)]
    while level:
        scores = {member: score(member) for member in level}
        if best := max(scores.values()):
            candidates = [member for member in level if scores[member] == best]
            commonest = Counter(map(_signature, candidates)).most_common(1)[0][0]
            typical = sorted((m for m in candidates if _signature(m) == commonest), key=lambda m: m.rect.area)
            cells = _like(typical[(len(typical) - 1) // 2], level)
            if len(cells) > 1:
                return reading_order([c for c in cells if c.shown]) + reading_order([c for c in cells if not c.shown])
            single = single or cells
        level = [child for member in level for child in member.children if not skip(child)]
    return single


def _signature[Member: (Node, Layer)](member: Member) -> frozenset[str]:
    return frozenset(stem(child.name) for child in member.children)


def _like[Member: (Node, Layer)](model: Member, members: Sequence[Member]) -> list[Member]:
    """Two of name, parts and size make a cell. Where the cells share a name, a stranger has to match closely."""
    name, parts = stem(model.name), _signature(model)
    named = sum(stem(member.name) == name for member in members)

    def alike(member: Member) -> bool:
        own = _signature(member)
        ratio = max(max(a, b, 1) / max(min(a, b), 1) for a, b in zip(member.rect.size, model.rect.size, strict=True))
        if stem(member.name) == name:
            return ratio <= 2 or (bool(parts) and len(own & parts) * 2 >= len(own | parts))
        if named > 1:
            return own == parts and ratio <= 1.1
        return len(own & parts) * 2 >= len(own | parts) and ratio <= (1.5 if parts else 2)

    return [member for member in members if alike(member)]


def reading_order[Member: (Node, Layer)](cells: list[Member]) -> list[Member]:
    """Rows from the top, each from the left. Cells that lie on each other keep the editor's order."""
    rows: list[list[Member]] = []
    for cell in sorted(cells, key=lambda cell: round(cell.rect.centre[1])):
        if rows and cell.rect.centre[1] - rows[-1][0].rect.centre[1] <= rows[-1][0].rect.height / 2:
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return [cell for row in rows for cell in sorted(row, key=lambda cell: round(cell.rect.centre[0]))]
