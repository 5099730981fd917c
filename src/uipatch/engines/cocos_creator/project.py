"""A Cocos Creator project."""

from uipatch.engines.cocos_creator.assets import Assets
from uipatch.engines.cocos_creator.labels import font_metrics
from uipatch.engines.cocos_creator.scene import CreatorScene
from uipatch.engines.cocos_creator.stage import Stage
from uipatch.engines.fonts import Font
from uipatch.engines.protocol import Project, Scene, User, Viewport
from uipatch.workspace import Workspace


class CreatorProject(Project):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._assets = Assets(workspace)

    def load(self, file: str, data: bytes, viewport: Viewport) -> Scene:
        return CreatorScene(data, Stage(self._assets.document(file, data), self._assets, viewport))

    def copy(self, scene: Scene, output: str) -> bytes:
        raise NotImplementedError

    def users(self, file: str) -> list[User]:
        raise NotImplementedError

    def font(self, file: str | None) -> Font:
        return font_metrics(self._assets, file)
