"""Godot 4 and 3 text scenes (.tscn)."""

from pathlib import Path

from uipatch.engines.godot.fields import TABLE
from uipatch.engines.protocol import Engine, Project
from uipatch.workspace import Workspace
lazy from uipatch.engines.godot.project import GodotProject


class Godot(Engine):
    def find_root(self, path: Path) -> Path | None:
        return next((folder for folder in path.parents if (folder / "project.godot").is_file()), None)

    def open(self, workspace: Workspace) -> Project:
        return GodotProject(workspace)


ENGINE = Godot("godot", "Godot", (".tscn",), TABLE, sidecars=(".import",), generated=frozenset())
