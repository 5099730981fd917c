"""One version of a prefab or scene."""

from collections.abc import Sequence

from uipatch.engines.cocos_creator.layout import AXES
from uipatch.engines.cocos_creator.stage import Stage
from uipatch.engines.cocos_creator.view import build_tree
from uipatch.engines.protocol import Place, Scene, Splice
from uipatch.model import Edit, Field, Json


class CreatorScene(Scene):
    def __init__(self, data: bytes, stage: Stage) -> None:
        self.file = stage.document.file
        self.data = data
        self.stage = stage
        self.root = build_tree(stage)
        self.stretches = stage.sizeless or any(map(stage.follows_canvas, AXES))

    def splice(self, edits: Sequence[Edit]) -> Splice:
        raise NotImplementedError

    def stored(self, node: str, field: Field, detail: str = "") -> Json:
        raise NotImplementedError

    def plain(self, against: Scene) -> dict[str, Json]:
        raise NotImplementedError

    def locate(self, path: Sequence[str]) -> Place:
        raise NotImplementedError
