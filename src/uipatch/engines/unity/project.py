"""A Unity project or package."""

from collections.abc import Mapping

from uipatch.engines.building import Part
from uipatch.engines.fonts import Font
from uipatch.engines.protocol import Fit, Project, Scene, User, Viewport
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.metas import create_meta, inherit_sprite_meta, tuning_of
from uipatch.engines.unity.resolution import reference_resolution
from uipatch.engines.unity.scene import UnityScene
from uipatch.engines.unity.sprites import SPRITE_ID, texture_of
from uipatch.engines.unity.typefaces import font_metrics
from uipatch.engines.unity.users import find_users
from uipatch.model import Json, Size
from uipatch.workspace import Workspace
lazy from uipatch.engines.unity.builder import build


class UnityProject(Project):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._assets = Assets(workspace)

    def load(self, file: str, data: bytes, viewport: Viewport) -> Scene:
        return UnityScene(self._assets, file, data, viewport)

    def copy(self, scene: Scene, output: str) -> bytes:
        """A file's identity is all in its .meta."""
        create_meta(self._assets, output, like=scene.file)
        return scene.data

    def build(self, file: str, root: Part) -> bytes:
        return build(self._assets, file, root)

    def users(self, file: str) -> list[User]:
        return find_users(self._assets, file)

    def identity(self, file: str) -> str | None:
        return self._assets.guid(file) or None

    def owner(self, identity: str) -> str | None:
        return self._assets.file(identity)

    def fit(self, image: str) -> Fit | None:
        art = texture_of(self._assets, image).art(SPRITE_ID)
        return Fit(art.sprite.border, art.pixels_per_unit) if art.texture else None

    def tuning(self, image: str) -> Mapping[str, Json]:
        importer = texture_of(self._assets, image).importer
        return tuning_of(importer) if importer else {}

    def inherit(self, image: str, old: str, fit: Fit | None) -> None:
        if fit:
            inherit_sprite_meta(self._assets, image, old, fit)

    def resolution(self) -> Size | None:
        return reference_resolution(self.workspace)

    def font(self, file: str | None) -> Font:
        return font_metrics(self._assets, file)
