"""What an engine has to provide. docs/add-an-engine.md walks through it.

An engine reads and writes only through its `Workspace`. Bad input raises `UipatchError`.
"""

import glob
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from uipatch.model import Border, Diagnostic, Edit, Field, Json, Node, Size
from uipatch.workspace import Workspace
from uipatch.workspace.index import GENERATED
lazy from uipatch.engines.fonts import Font, load_font


@dataclass(frozen=True)
class FieldTable:
    """The stored keys that carry each field: all that the guard lets a piece change.

    Keys are `fnmatch` patterns over what `Scene.locate` returns. A pattern also covers what lies below it
    (`Image.m_Color` covers `Image.m_Color.r`), and `{detail}` stands for `Edit.detail`.
    """

    fields: Mapping[Field, tuple[str, ...]]
    bookkeeping: tuple[str, ...] = ()
    """Keys that belong to no node and may change, such as the copy's own identity."""
    additions: tuple[str, ...] = ()
    """Keys that belong to no node and may come or go but never change, such as a resource entry."""
    structure: tuple[str, ...] = ()
    """Keys that spell a node's name, parent or order. `diff` shows a rename or a move in their place."""
    registries: tuple[str, ...] = ()
    """Suffixes of project files that may gain lines for new assets, and lose those of removed ones."""

    def keys(self, field: Field, detail: str = "") -> list[str]:
        escaped = detail and glob.escape(detail)
        return [pattern.replace("{detail}", escaped) for pattern in self.fields.get(field, ())]


class Place(NamedTuple):
    """Whose stored key a part of the plain data is. An override belongs to the inner node."""

    node: str | None
    key: str


class Viewport(NamedTuple):
    """What sizes a root that stretches or has no size of its own."""

    canvas: Size | None = None
    """The user's word, which wins."""
    screen: Size | None = None
    """The design's size: the canvas, unless the file itself says how it scales to a screen."""


class Splice(NamedTuple):
    data: bytes
    diagnostics: Sequence[Diagnostic] = ()
    """At the edits' origins. After an error the data is not used."""


class User(NamedTuple):
    """A file that refers to another."""

    file: str
    script_field: str | None = None
    """How code names it, if it does: a script's field, or the string that a script loads."""


class Fit(NamedTuple):
    """The import settings that are worked out for each image, rather than inherited."""

    border: Border
    scale: float = 1.0
    """Pixels per unit, in the engine's own terms."""


class Scene(ABC):
    """One version of one prefab or scene. It never changes: a splice gives bytes, to be loaded again."""

    file: str
    data: bytes
    root: Node
    stretches: bool
    """The root's size came from the viewport or a default, not from the file."""
    diagnostics: Sequence[Diagnostic] = ()
    """Warnings from reading, such as a nested prefab that is missing."""

    @cached_property
    def nodes(self) -> dict[str, Node]:
        return {node.id: node for node in self.root.walk()}

    @abstractmethod
    def splice(self, edits: Sequence[Edit]) -> Splice:
        """Write the edits into this file's bytes and leave all others as they are.

        One call holds either sizes, positions, prefabs, or any mix of the other fields, and no address twice.
        A value that is already in effect writes nothing. Where a layout overrides an axis, write the value that
        governs it or leave that axis alone: the caller measures the result and quotes `Node.limits`.
        """

    @abstractmethod
    def stored(self, node: str, field: Field, detail: str = "") -> Json:
        """All that an edit of this field can overwrite, as small JSON data that `Restore` can put back.

        The lock file keeps it, so it must not depend on the file's name, on ids that the editor renumbers or on how
        a number is spelt, and an edit of another field should leave it the same.
        """

    def linked(self, name: str) -> str | None:
        """The existing file that a string in `stored` names, by id or by path. Most strings name none."""
        return None

    def relinked(self, name: str, file: str) -> str:
        """What such a string becomes once its file has moved to `file`. An id stays as it is."""
        return name

    def additions(self, node: str) -> list[str]:
        """What people have added to or changed in the instance that a mount appended to this node, a phrase each.

        Nothing that the editor writes by itself counts, and no phrase names the instance or its prefab.
        """
        return []

    @abstractmethod
    def plain(self, against: Scene) -> dict[str, Json]:
        """Everything in this file as plain data, with objects keyed by id, for comparing with `against`.

        It comes from this scene's own bytes. Objects whose bytes are the same in both may be left out.
        """

    @abstractmethod
    def locate(self, path: Sequence[str]) -> Place:
        """The owner of what lies at this path in `plain`."""

    def check(self) -> list[Diagnostic]:
        """Broken references, unresolved sprites and malformed structure."""
        return list(self.diagnostics)


class Project(ABC):
    """One project, for one run. It may cache what it reads, but pending files can appear at any time."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @abstractmethod
    def load(self, file: str, data: bytes, viewport: Viewport) -> Scene:
        """Read `data` as if it were saved at `file`, and run its layout."""

    @abstractmethod
    def copy(self, scene: Scene, output: str) -> bytes:
        """The scene's bytes with an identity of their own, the same on each run; also creates any sidecar."""

    @abstractmethod
    def users(self, file: str) -> list[User]:
        """The scenes, prefabs, resources and scripts that refer to a prefab or asset, pending ones included."""

    def identity(self, file: str) -> str | None:
        """The id that a file keeps when it is renamed or moved, if it has one."""
        return None

    def owner(self, identity: str) -> str | None:
        """The file that has this `identity`."""
        return None

    def before_moves(self, file: str, data: bytes, origins: Mapping[str, str]) -> bytes:
        """A generated prefab, without what the editor changed in it as it moved these assets from their origins."""
        return data

    def fit(self, image: str) -> Fit | None:
        """None where the prefab holds these values, not the image's import settings."""
        return None

    def tuning(self, image: str) -> Mapping[str, Json]:
        """The import settings that people choose: no ids, and nothing that follows from the pixels."""
        return {}

    def inherit(self, image: str, old: str, fit: Fit | None) -> None:  # noqa: B027
        """Give a pending image all the import settings of a generated one that it replaces, with this fit."""

    def register(self, added: Sequence[str], removed: Sequence[str]) -> None:  # noqa: B027
        """Last in a run: note new and deleted files wherever the editor lists them. It may be told twice."""

    def resolution(self) -> Size | None:
        """The size that the whole game is laid out at, if its own settings state one."""
        return None

    def font(self, file: str | None) -> Font:
        """The metrics of a `Label.font`."""
        return load_font(self.workspace.find(file) if file else None)


@dataclass(frozen=True)
class Engine(ABC):
    """What an entry point in the group `uipatch.engines` names. Every run imports it, so it imports little."""

    name: str
    title: str
    suffixes: tuple[str, ...]
    table: FieldTable = field(repr=False)
    sidecars: tuple[str, ...] = ()
    """What the editor appends to a file's or folder's name for a file that lives and dies with it."""
    generated: frozenset[str] = GENERATED
    """Folders at a project's root, in lower case, that hold none of its sources."""

    def claims(self, head: bytes) -> bool:
        """Given the start of a file with one of `suffixes`, which two engines may share: is it this engine's?"""
        return True

    @abstractmethod
    def find_root(self, path: Path) -> Path | None:
        """The root of the project that a file, which need not exist yet, lies in."""

    @abstractmethod
    def open(self, workspace: Workspace) -> Project: ...
