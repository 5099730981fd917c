"""What the live page shows besides the review page's own data: pieces, questions, and what can be bound."""

from collections.abc import Iterable, Sequence

from uipatch.design import Design
from uipatch.draft.editing import Entry
from uipatch.draft.questions import Question, open_questions
from uipatch.live.bindings import Bindings
from uipatch.model import STATE_FIELDS, Affine, Json, Layer, Node, UipatchError
from uipatch.model.paths import matches
from uipatch.model.tree import Tree
from uipatch.patch.findings import Patched
from uipatch.preview import Painter
from uipatch.review.page.album import Album

_THUMBNAIL_SIDE = 256


def panel_data(bindings: Bindings, patched: Patched, view: dict[str, Json]) -> dict[str, Json]:
    """`view` is the page's view of the same prefab."""
    context, questions = patched.context, open_questions(bindings.text)
    document, thumbnails = context.design.root if context.design else None, Thumbnails(context.design)
    offered = {*range(question.line, question.last_line + 1) for question in questions}
    painter, free = Painter(patched.project), (node for node in context.root.walk() if node.id not in patched.kept)
    return {
        "pieces": [_piece(entry, context.root, document) for entry in bindings.entries if entry.line not in offered],
        "questions": [_question(question, context.root, document, painter, thumbnails) for question in questions],
        "roles": [[node.path, list(roles.items())] for node in free if (roles := bindings.roles(node))],
        "layers": _layers(document, context.excluded, view) if document else [],
        "images": thumbnails.album.images,
    }


class Thumbnails:
    """Each is a number in `album`, or None where there is nothing to show."""

    def __init__(self, design: Design | None) -> None:
        self._design, self.album = design, Album()

    def of_layers(self, layers: Sequence[Layer]) -> int | None:
        if not (self._design and layers and self.album.takes_thumbnails):
            return None
        try:
            return self.album.thumbnail(self._design.cut(layers, text=bool(layers[0].type), check=False).image)
        except UipatchError:  # If it is bound, the plan says why.
            return None

    def of_node(self, node: Node, role: str, painter: Painter) -> int | None:
        scale = _THUMBNAIL_SIDE / max(_THUMBNAIL_SIDE, *node.rect.size)
        art = painter.art(node, state=role if role in STATE_FIELDS else None, scale=scale)
        image = painter.draw(node, node.rect, scale=scale) if role == "text" else art
        return self.album.thumbnail(image) if image and self.album.takes_thumbnails else None


def _paths(root: Tree | None, typed: Iterable[Json]) -> list[str]:
    """As the trees spell them. A piece that is switched off or refused may name anything."""
    return [member.path for path in typed for member in matches(root, str(path))] if root else []


def _piece(entry: Entry, root: Node, document: Layer | None) -> dict[str, Json]:
    target, states = str(entry.piece.get("target", "")), entry.piece.get("states")
    other = next(
        (f"{key}: {entry.piece[key]}" for key in ("from", "file", "prefab", "clear") if key in entry.piece), ""
    )
    return {
        "line": entry.line,
        "on": entry.index is not None,
        "target": target,
        "source": " + ".join(map(str, entry.sources)) or other,
        "roles": [*map(str, entry.assemblers), *(states if isinstance(states, dict) else ())],
        "comment": entry.comment,
        "nodes": _paths(root, [target]),
        "layers": _paths(document, entry.sources),
    }


def _question(
    question: Question, root: Node, document: Layer | None, painter: Painter, thumbnails: Thumbnails
) -> dict[str, Json]:
    data, nodes = question.to_json(), matches(root, question.node)
    for option in data["options"]:
        layers = [*matches(document, path) for path in option["layers"]] if document else []
        option["image"] = thumbnails.of_layers(layers)
    return data | {"image": thumbnails.of_node(nodes[0], question.role, painter) if nodes else None}


def _layers(document: Layer, excluded: frozenset[Layer], view: dict[str, Json]) -> list[Json]:
    """`design` is the layer's rectangle in the design's picture, measured as if that had the view's size."""
    placed = {layer["path"]: layer["design"] for layer in view["layers"]}
    whole = Affine.scaling(view["size"][0] / document.rect.width, view["size"][1] / document.rect.height)
    return [
        {
            "path": layer.path,
            "design": placed.get(layer.path) or whole.bounds(layer.rect).rounded(),
            "visible": layer.visible,
            "group": bool(layer.children),
            "text": layer.type is not None,
        }
        for layer in document.walk()
        if layer.parent and layer not in excluded
    ]
