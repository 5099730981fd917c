"""A Cocos Creator project."""

from collections.abc import Mapping

from uipatch.engines.building import Part
from uipatch.engines.cocos_creator import tuning
from uipatch.engines.cocos_creator.assets import Assets
from uipatch.engines.cocos_creator.draft import Draft
from uipatch.engines.cocos_creator.metas import Metas
from uipatch.engines.cocos_creator.scene import CreatorScene
from uipatch.engines.cocos_creator.stage import Stage
from uipatch.engines.cocos_creator.syntax import as_text, uuid_of
from uipatch.engines.cocos_creator.users import find_users
from uipatch.engines.protocol import Fit, Project, Scene, User, Viewport
from uipatch.model import Json, Size
from uipatch.workspace import Workspace
lazy from uipatch.engines.cocos_creator.builder import build


class CreatorProject(Project):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._assets = Assets(workspace)

    def load(self, file: str, data: bytes, viewport: Viewport) -> Scene:
        return CreatorScene(data, Stage(self._assets.document(file, data), self._assets, viewport))

    def resolution(self) -> Size | None:
        return self._assets.resolution

    def copy(self, scene: Scene, output: str) -> bytes:
        if output == scene.file:
            return scene.data
        document = self._assets.document(scene.file, scene.data)
        uuid, draft = Metas(self._assets, scene.file, document.modern).for_copy(output), Draft(document)
        root = document.objects[document.root]
        for index, stored in enumerate(document.objects):
            if stored.get("__type__") != "cc.PrefabInfo":
                continue
            # Before 2.4, each node of a prefab names the prefab by uuid.
            if uuid_of(stored.get("asset")) and document.index(stored.get("root")) == document.root:
                draft.edit(index)["asset"]["__uuid__"] = uuid
            elif document.is_scene and root.get("_id") and stored.get("fileId") == root["_id"]:
                draft.edit(index)["fileId"] = uuid
        if document.is_scene:
            draft.edit(document.root)["_id"] = uuid
        return draft.render()

    def build(self, file: str, root: Part) -> bytes:
        return build(self._assets, file, root)

    def users(self, file: str) -> list[User]:
        return find_users(self._assets, file)

    def identity(self, file: str) -> str | None:
        return as_text(self._assets.meta(file).get("uuid")) or None

    def owner(self, identity: str) -> str | None:
        return self._assets.file(identity)

    def fit(self, image: str) -> Fit | None:
        border = tuning.border_of(self._assets.meta(image))
        return None if border is None else Fit(border)

    def tuning(self, image: str) -> Mapping[str, Json]:
        return tuning.tuning_of(self._assets.meta(image))

    def inherit(self, image: str, old: str, fit: Fit | None) -> None:
        if fit:
            tuning.inherit(self._assets, image, old, fit.border)
