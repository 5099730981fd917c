"""One run's access to a project: trying a tree out, and staging it without losing anybody's work."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from pathlib import Path, PurePosixPath

from uipatch.engines.building import Builder, Part
from uipatch.engines.protocol import Project, Scene, Viewport
from uipatch.engines.registry import OpenFile, open_project
from uipatch.model import Color, Diagnostic, Edit, Field, Label, NewSprite, Node, Rect, Size, refuse
from uipatch.model.paths import find
from uipatch.patch.faults import Faults
from uipatch.patch.session import Session
from uipatch.patch.splicer import Splicer
from uipatch.workspace import digest

Overrides = dict[tuple[str, Field], NewSprite | Color | str | float]
"""By the path of a node inside an instance."""


@dataclass(eq=False, kw_only=True)
class Instance(Part):
    overrides: Overrides = field(default_factory=dict)


@dataclass(frozen=True)
class Tenure:
    """Which existing files a run may replace."""

    author: Path
    """The blueprint, or else the prefab, under whose name it writes."""
    owned: Mapping[str, str]
    """What earlier runs made, with the digests that it had."""
    remedy: str
    """How the user can have any other replaced."""
    force: bool = False


class Workshop:
    def __init__(self, target: OpenFile, session: Session, tenure: Tenure) -> None:
        """`target` is the prefab to be made."""
        self.target, self.session, self.tenure = target, session, tenure
        self.workspace = target.project.workspace
        self.diagnostics: list[Diagnostic] = []
        self.staged: list[str] = []
        self._trials = count(1)
        _builder(target.project, target.engine.title)

    def beside(self, ending: str) -> str:
        """A prefab's file that is named after the target's."""
        path = PurePosixPath(self.target.file)
        return str(path.with_stem(f"{path.stem}_{ending}"))

    @cached_property
    def _scratch(self) -> Project:
        return open_project(self.target.engine, self.workspace.root, self.session.shared.indexes)

    @property
    def scratch(self) -> Project:
        """The same project, in which nothing that is read or made counts."""
        self._scratch.workspace.pending.update(self.workspace.pending)
        return self._scratch

    def trial(self, *parts: Part, size: Size) -> Scene:
        """A root with these parts, as the engine reads it back."""
        project, file = self.scratch, self.beside(f"trial{next(self._trials)}")
        root = Part(name="Trial", rect=Rect(0, 0, *size), children=list(parts)).link()
        project.workspace.replace(file, _builder(project, self.target.engine.title).build(file, root))
        return project.load(file, project.workspace.read(file), Viewport(size))

    def instance_of(self, prefab: str, size: Size) -> Node:
        part = Part(name="Instance", kind="instance", rect=Rect(0, 0, *size), prefab=prefab)
        return self.trial(part, size=Size(max(1, size.width), max(1, size.height))).root.children[0]

    @cached_property
    def can_override(self) -> bool:
        """Whether an instance can differ from its prefab, which in some engines it cannot."""
        box = Rect(0, 0, 20, 20)
        inner = self.trial(Part(name="Words", kind="label", rect=box, label=Label("a", 10)), size=box.size)
        return any(Field.TEXT in node.writable for node in self.instance_of(inner.file, box.size).walk())

    def stage(self, file: str, root: Part) -> None:
        """Build a tree whose rectangles are absolute, with what its instances override, into the session's files."""
        project, faults, root = self.target.project, Faults(), _nested(root, root.rect).link()
        data = _builder(project, self.target.engine.title).build(file, root)
        if instances := [part for part in root.walk() if isinstance(part, Instance) and part.overrides]:
            splicer = Splicer(project, Viewport(root.rect.size))
            scene = splicer.load(file, data)
            edits = []
            for instance in instances:
                for (path, name), value in instance.overrides.items():
                    node = find(_node_for(instance, scene), path, "node")
                    edits.append(Edit(node.id, name, value))
            data = splicer.splice(scene, edits, faults).data
            self.diagnostics += faults.sorted()
        self._keep_or_replace(file, data)

    def _keep_or_replace(self, file: str, data: bytes) -> None:
        workspace, tenure = self.workspace, self.tenure
        if file in self.session.outputs and workspace.pending.get(file, data) != data:
            raise refuse("output-shared", f"Two different prefabs would both be written to {file}.", "Rename one.")
        saved, recorded = workspace.saved(file), tenure.owned.get(file)
        self.session.outputs.setdefault(file, tenure.author)
        workspace.claimed.add(file)
        self.staged.append(file)
        if saved is not None and digest(saved) == digest(data):
            workspace.replace(file, saved)
        elif saved is None or tenure.force or digest(saved) == recorded:
            workspace.replace(file, data)
        elif digest(data) == recorded:
            message = f"{file} was edited since it was generated, and stays as it is: its source has not changed."
            self.diagnostics.append(Diagnostic("edits-kept", message, "note"))
        elif recorded:
            message = f"{file} was edited since it was generated, and its source has changed too."
            raise refuse("edit-conflict", message, tenure.remedy)
        else:
            raise refuse("output-exists", f"{file} exists, and was not generated from this source.", tenure.remedy)


def _builder(project: Project, engine: str) -> Builder:
    if not isinstance(project, Builder):
        remedy = "Make the prefab in the editor, and mount it with `prefab`."
        raise refuse("cannot-generate", f"The {engine} engine of uipatch cannot write new prefabs.", remedy)
    return project


def _node_for(part: Part, scene: Scene) -> Node:
    """An engine may put nodes of its own in between, such as a scroll view's viewport."""
    node = scene.root
    for member in reversed(list(part.lineage())[:-1]):
        level = node.children
        while level and not any(child.name == member.name for child in level):
            level = [*child.children for child in level]
        node = next(child for child in level if child.name == member.name)
    return node


def _nested(part: Part, parent: Rect) -> Part:
    """A copy with each rectangle from its parent's top left."""
    children = [_nested(child, part.rect) for child in part.children]
    return replace(part, rect=part.rect.moved(-parent.x, -parent.y), children=children)
