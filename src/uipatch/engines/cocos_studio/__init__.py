"""Cocos Studio's .csd files, from version 2.0 to 3.10."""

from pathlib import Path

from uipatch.engines.cocos_studio.table import TABLE
from uipatch.engines.protocol import Engine, Project
from uipatch.workspace import Workspace
lazy from uipatch.engines.cocos_studio.project import StudioProject


class CocosStudio(Engine):
    def find_root(self, path: Path) -> Path | None:
        """The folder that holds `cocosstudio`, else the nearest one with a .ccs."""
        resources = next((folder for folder in path.parents if folder.name.lower() == "cocosstudio"), None)
        return resources.parent if resources else next((f for f in path.parents if any(f.glob("*.ccs"))), None)

    def open(self, workspace: Workspace) -> Project:
        return StudioProject(workspace)


ENGINE = CocosStudio("cocos-studio", "Cocos Studio", (".csd",), TABLE)
