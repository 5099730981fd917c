"""Cocos Creator 3 and 2: .prefab, .scene and .fire."""

from pathlib import Path

from uipatch.engines.cocos_creator.table import TABLE
from uipatch.engines.protocol import Engine, Project
from uipatch.workspace import Workspace
lazy from uipatch.engines.cocos_creator.project import CreatorProject


class CocosCreator(Engine):
    def claims(self, head: bytes) -> bool:
        """Unity's prefabs have the same suffix, but are not JSON."""
        return head.removeprefix(b"\xef\xbb\xbf").lstrip()[:1] in (b"[", b"{")

    def find_root(self, path: Path) -> Path | None:
        """The folder that holds `assets`. Deeper folders may have that name too, but they have a .meta."""
        holders = [folder for folder in path.parents if (folder / "assets").is_dir()]
        holders = [folder for folder in holders if not (folder / "assets.meta").exists()]
        # An extension has its own package.json and assets, inside the project that mounts it.
        holders = [folder for folder in holders if folder.parent.name not in _EXTENSIONS or folder is holders[-1]]
        return next((folder for folder in holders if path.relative_to(folder).parts[0] in _MOUNTED), None)

    def open(self, workspace: Workspace) -> Project:
        return CreatorProject(workspace)


_EXTENSIONS = ("extensions", "packages")
_MOUNTED = ("assets", *_EXTENSIONS)

ENGINE = CocosCreator("cocos-creator", "Cocos Creator", (".prefab", ".scene", ".fire"), TABLE, sidecars=(".meta",))
