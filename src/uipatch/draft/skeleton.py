"""A blueprint from a prefab alone: a piece for all that can be bound, each commented out until it has its layer."""

import re
from collections.abc import Iterator, Set
from pathlib import Path, PurePosixPath

from uipatch.draft.leftovers import keepers
from uipatch.draft.spelling import piece_lines
from uipatch.draft.writing import joined, opening, path_list
from uipatch.model import STATE_FIELDS, Field, Json, Node
from uipatch.model.paths import relative_path
from uipatch.patch.places import portable
from uipatch_assemblers.cells import find_cells, stem
from uipatch_assemblers.keys import is_dynamic

_LAYER = "LAYER"
_MOUNT_POINT = re.compile("slot|mount|holder|socket|挂点|槽")
_HOW = [
    "# Name a design, then uncomment each piece that it changes and put a layer's path in place of LAYER.",
    "# `uipatch inspect DESIGN` lists the paths, and `uipatch draft PREFAB DESIGN` fills them in for you.",
]

_Offer = tuple[dict[str, Json], str]


def skeleton(root: Node, blueprint: Path, reference: Path, project: Path) -> str:
    kept = list(keepers(root, frozenset()))
    skipped = {node for node, _ in kept}
    offers = [*_art(root, skipped), *_mounts(root, skipped, blueprint.parent, project)]
    pieces = [f"  # {line}" for piece, comment in offers for line in piece_lines(piece, comment)]
    header = [*_HOW, *opening(blueprint, reference, None), "# design: DESIGN.psd"]
    return joined([*header, "", "pieces:", *pieces, *path_list("keep", kept)])


def _art(node: Node, skipped: Set[Node]) -> Iterator[_Offer]:
    yield from _own(node, node.path)
    cells = _cells(node, skipped)
    if cells:
        yield from _list(node, cells, skipped)
    for child in node.children:
        if child not in skipped and child not in cells:
            yield from _art(child, skipped)


def _own(node: Node, path: str) -> Iterator[_Offer]:
    facts = [f"{node.rect.width:.0f}x{node.rect.height:.0f}", *([] if node.visible else ["hidden"])]
    if Field.SPRITE in node.writable:
        sprite = node.graphic.sprite if node.graphic else None
        worn = [state for state, field in STATE_FIELDS.items() if node.control and field in node.control.states]
        piece: dict[str, Json] = {"source": _LAYER, "target": path, "assembler": "image"}
        name = sprite and (PurePosixPath(sprite.file).name if sprite.file else sprite.name)
        yield (
            piece | ({"states": dict.fromkeys(worn, _LAYER)} if worn else {}),
            ", ".join([*facts, name or "no sprite"]),
        )
    if Field.TEXT in node.writable and node.label:
        words = f'"{node.label.text[:40]}"' + (", which the game fills in" if is_dynamic(node.label.text) else "")
        yield {"source": _LAYER, "target": path, "assembler": "text"}, ", ".join([*facts, words])


def _cells(node: Node, skipped: Set[Node]) -> list[Node]:
    """Three or more children with the same parts, of which one is an image."""
    cells = find_cells(node, lambda _: 1, lambda child: child.parent is not node or child in skipped)
    shapes = {tuple(relative_path(cell, part) for part in cell.walk()) for cell in cells}
    repeated = (
        len(cells) > 2 and len(shapes) == 1 and (node.kind == "container" or len({stem(c.name) for c in cells}) == 1)
    )
    return cells if repeated and any(Field.SPRITE in part.writable for part in cells[0].walk()) else []


def _list(node: Node, cells: list[Node], skipped: Set[Node]) -> Iterator[_Offer]:
    entries: dict[str, Json] = {}
    for part in (part for part in cells[0].walk() if skipped.isdisjoint(part.lineage())):
        for piece, _ in _own(part, relative_path(cells[0], part)):
            path, tinted = piece.pop("target"), part.graphic and part.graphic.tint.hex != "#FFFFFF"
            entries.setdefault(
                path, _LAYER if piece == {"source": _LAYER, "assembler": "image"} and not tinted else piece
            )
    yield {"source": "GROUP", "target": node.path, "assembler": "list", "cell": entries}, f"{len(cells)} cells"


def _mounts(root: Node, skipped: Set[Node], folder: Path, project: Path) -> Iterator[_Offer]:
    def mount(node: Node, file: str | None, **slot: str) -> dict[str, Json]:
        return {
            "target": node.path,
            "assembler": "mount",
            **slot,
            "prefab": portable(project / file, folder) if file else "PREFAB",
        }

    def below(node: Node) -> Iterator[_Offer]:
        for name, file in node.slots.items():
            yield mount(node, file, slot=name), "a script's prefab field"
        empty = not (node.children or node.graphic or node.label) and _MOUNT_POINT.search(stem(node.name))
        if node.parent and Field.PREFAB in node.writable and (node.prefab is not None or empty):
            yield mount(node, node.prefab), "an empty mount point" if node.prefab is None else "a nested prefab"
        if node.prefab is None or node.parent is None:
            cells = _cells(node, skipped)
            for child in node.children:
                if child not in skipped and child not in cells:
                    yield from below(child)

    return below(root)
