"""A whole engine for an invented format, as a studio would write one outside uipatch.

A project has a `game.hudproj` at its root. A .hud file holds one node a line, the root first and parents before their
children. Positions are from the parent's top left, and values are JSON:

    1 name="Shop" w=400 h=300
    2 parent=1 name="Icon" x=20 y=20 w=64 h=64 image="art/icon.png"
    3 parent=1 name="Title" x=100 y=20 w=200 h=40 text="Shop" size=24 color="#FFFFFF"
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from uipatch.engines.images import image_size
from uipatch.engines.protocol import Engine, FieldTable, Place, Project, Scene, Splice, User, Viewport
from uipatch.engines.splicing import Span, apply_spans, decode
from uipatch.model import (
    Affine,
    Color,
    Edit,
    Field,
    Graphic,
    Json,
    Label,
    NewSprite,
    Node,
    Restore,
    Shift,
    Size,
    Sprite,
    refuse,
)
from uipatch.model.tree import MAX_DEPTH
from uipatch.workspace import Workspace

TABLE = FieldTable(
    {
        Field.SPRITE: ("image",),
        Field.TEXT: ("text",),
        Field.FONT_SIZE: ("size",),
        Field.COLOR: ("color",),
        Field.POSITION: ("x", "y"),
        Field.SIZE: ("w", "h"),
    },
    structure=("name", "parent", "order"),
)

_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
_NUMBER = r"-?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]+)?"
_PAIR = re.compile(
    rf' (?:(?:parent|x|y|w|h|size)={_NUMBER}|color="#[0-9A-F]{{6}}(?:[0-9A-F]{{2}})?"'
    rf"|(?!(?:parent|x|y|w|h|size|color)=)\w+={_STRING})"
)
_LINE = re.compile(rf"([0-9]+)(?:{_PAIR.pattern})*")


class Value(NamedTuple):
    """A stored value, and the characters that spell it."""

    data: Json
    start: int
    end: int


def parse(text: str, file: str) -> dict[str, dict[str, Value]]:
    """The syntax layer: each node's values, by its id."""
    records: dict[str, dict[str, Value]] = {}
    for row in re.finditer(r"[^\r\n\ufeff]+", text):
        line = _LINE.fullmatch(row[0])
        pairs = [(pair[0][1:].split("=", 1), pair.end()) for pair in _PAIR.finditer(text, *row.span())]
        values = {key: Value(json.loads(value), end - len(value), end) for (key, value), end in pairs}
        parent = str(values["parent"].data) if "parent" in values else None
        if not line or line[1] in records or len(values) < len(pairs) or parent not in (records or [None]):
            number = text.count("\n", 0, row.start()) + 1
            raise refuse("malformed-hud", f"Line {number} of {file} is no node.", file=file, line=number)
        records[line[1]] = values
    if not records:
        raise refuse("malformed-hud", f"{file} has no nodes.", file=file)
    return records


class HudScene(Scene):
    stretches = False

    def __init__(self, workspace: Workspace, file: str, data: bytes) -> None:
        self.file, self.data, self._workspace = file, data, workspace
        self._text = decode(data, file)
        self._records = parse(self._text, file)
        nodes: dict[str, Node] = {}
        for node_id in self._records:
            values = self._values(node_id)
            node = nodes[node_id] = self._node(node_id, values)
            if parent := nodes.get(str(values.get("parent"))):
                node.parent = parent
                node.transform = parent.transform @ Affine.translation(values.get("x", 0), values.get("y", 0))
                parent.children.append(node)
            if len(list(node.lineage())) > MAX_DEPTH:
                raise refuse("too-deep", f"{file} nests deeper than {MAX_DEPTH} levels.", file=file)
        self.root = next(iter(nodes.values())).link()

    def _values(self, node: str) -> dict[str, Json]:
        return {key: value.data for key, value in self._records[node].items()}

    def _node(self, node_id: str, values: dict[str, Json]) -> Node:
        node = Node(id=node_id, name=values.get("name", ""), size=Size(values.get("w", 0), values.get("h", 0)))
        # This engine only replaces values, so a field is writable where the node has all of its keys.
        node.writable = frozenset(field for field, keys in TABLE.fields.items() if values.keys() >= set(keys))
        if "image" in values:
            size = image_size(self._workspace, values["image"])
            sprite = Sprite(values["image"], size=size) if size else Sprite(None, values["image"])
            node.kind, node.graphic = "image", Graphic(sprite, can_slice=False)
        if "text" in values:
            node.kind = "label"
            node.label = Label(values["text"], values.get("size", 16), Color.parse(values.get("color", "#FFF")))
            node.limits = {Field.ALIGN: "A .hud label is always set from the left."}
        return node

    def stored(self, node: str, field: Field, detail: str = "") -> Json:
        return {key: value for key, value in self._values(node).items() if key in TABLE.fields.get(field, ())}

    def splice(self, edits: Sequence[Edit]) -> Splice:
        spans = []
        for edit in edits:
            for key, new in self._new_values(edit).items():
                old = self._records[edit.node].get(key)
                if old is None:
                    raise refuse("key-missing", f"Node {edit.node} of {self.file} no longer has a `{key}`.")
                if new != old.data:
                    spans.append(Span(old.start, old.end, json.dumps(new, ensure_ascii=False)))
        return Splice(apply_spans(self._text, spans).encode())

    def _new_values(self, edit: Edit) -> dict[str, Json]:
        values: Sequence[Json]
        match edit.value:
            case Restore(stored):
                return dict(stored)
            case NewSprite(file):
                values = [file]
            case Color() as color:
                values = [color.hex]
            case Shift(dx, dy):
                old = self._values(edit.node)
                values = [round(old["x"] + dx), round(old["y"] + dy)]
            case Size(width, height):
                values = [round(width), round(height)]
            case float(size):
                values = [round(size)]
            case text:
                values = [text]
        return dict(zip(TABLE.fields[edit.field], values, strict=True))

    def plain(self, against: Scene) -> dict[str, Json]:
        return {"order": list(self._records), "nodes": {node: self._values(node) for node in self._records}}

    def locate(self, path: Sequence[str]) -> Place:
        return Place(path[1], ".".join(path[2:])) if path[0] == "nodes" else Place(None, path[0])


class HudProject(Project):
    def load(self, file: str, data: bytes, viewport: Viewport) -> Scene:
        return HudScene(self.workspace, file, data)

    def copy(self, scene: Scene, output: str) -> bytes:
        return scene.data  # A .hud file has no identity but its name.

    def users(self, file: str) -> list[User]:
        strings = self.workspace.index("hud-strings", (".hud", ".lua"), _strings)
        return [User(user) for user, found in strings.items() if json.dumps(file, ensure_ascii=False) in found]


def _strings(data: bytes) -> str:
    return " ".join(re.findall(_STRING, data.decode(errors="replace")))


class Hud(Engine):
    def find_root(self, path: Path) -> Path | None:
        return next((folder for folder in path.parents if (folder / "game.hudproj").is_file()), None)

    def open(self, workspace: Workspace) -> Project:
        return HudProject(workspace)


ENGINE = Hud("hud", "HUD", (".hud",), TABLE)
