"""A Cocos Creator project."""

from uipatch.engines.building import Part
from uipatch.engines.cocos_creator.assets import Assets
from uipatch.engines.cocos_creator.draft import Draft
from uipatch.engines.cocos_creator.metas import Metas
from uipatch.engines.cocos_creator.scene import CreatorScene
from uipatch.engines.cocos_creator.stage import Stage
from uipatch.engines.cocos_creator.syntax import uuid_of
from uipatch.engines.cocos_creator.users import find_users
from uipatch.engines.protocol import Project, Scene, User, Viewport
from uipatch.model import Size
from uipatch.workspace import Workspace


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
        from uipatch.engines.cocos_creator.builder import build

        return build(self._assets, file, root)

    def users(self, file: str) -> list[User]:
        return find_users(self._assets, file)
