"""Nodes and components as the engine holds them after loading, each with the way back to where it is stored.

Properties are named as in the engine's API. Creator 3 saves `string` as `_string`; Creator 2 as `_string`,
`_N$string` or `string`, or several at once. Which keys a file has follows the version that last saved it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from uipatch.engines.cocos_creator.ids import new_file_id
from uipatch.engines.cocos_creator.syntax import Document, Object, as_list, as_number, as_text
from uipatch.model import Color, Json

type LocalId = tuple[str, ...]
"""How an instance names a part of its source: the fileId of each deeper instance on the way, then the part's."""

_ALIASES = {"Toggle": "Button", "PrivateNode": "Node", "Scene": "Node", "Scrollbar": "ScrollBar"}
# A script's class is saved as its uuid alone, so one that extends a built-in is known by the keys that it inherits.
_INHERITED_KEYS = {
    "Sprite": {"_spriteFrame", "_sizeMode"},
    "Label": {"_fontSize", "_enableWrapText"},
    "Button": {"clickEvents", "_transition"},
    "Widget": {"_alignFlags"},
    "Layout": {"_layoutType", "_resizeMode"},
}
_INHERITED_KEYS_2 = {"Button": {"clickEvents", "_N$interactable"}, "Layout": {"_N$layoutType", "_resize"}}


def role_of(stored: Object) -> str:
    """The built-in class that an object is or extends, else `Script(its class id)`."""
    kind = as_text(stored.get("__type__"))
    if kind.startswith("cc."):
        name = kind[3:].removesuffix("Component") or kind  # The first 3D versions had cc.SpriteComponent.
        return _ALIASES.get(name, name)
    for role, keys in (*_INHERITED_KEYS.items(), *_INHERITED_KEYS_2.items()):
        if keys <= stored.keys():
            return role
    return kind if kind.startswith(("sp.", "dragonBones.")) else f"Script({kind})"


def spellings(name: str) -> tuple[str, str, str]:
    return f"_{name}", f"_N${name}", name


class Override(NamedTuple):
    position: int
    """Of its object in the file's array."""
    target: LocalId
    path: tuple[str, ...]
    value: Json


@dataclass(eq=False)
class Scope:
    """One instantiation of a file: what its links lead to."""

    document: Document
    parts: dict[int, Part] = field(default_factory=dict)


@dataclass(eq=False)
class Part:
    """A node's own properties, or one of its components."""

    entity: Entity = field(repr=False)
    role: str
    values: Object
    """With overrides applied. Shared with the document, so it is replaced and never changed."""
    scope: Scope = field(repr=False)
    file_id: str = ""
    label: str = ""
    """The role, numbered if the node has it more than once."""
    index: int | None = None
    """Where the file that is open stores it; None for a part of a nested prefab."""
    address: tuple[int, LocalId] | None = None
    """For a part of a nested prefab: the open file's PrefabInstance that can override it, and under what name."""
    overrides: list[Override] = field(default_factory=list, repr=False)
    """Those that the open file has for it."""
    scopes: dict[str, Scope] = field(default_factory=dict, repr=False)
    """For each overridden key, the scope of the links in its value."""
    wired: dict[str, Part] = field(default_factory=dict, repr=False)
    """References that cross into or out of an instance, which are stored apart."""

    @property
    def key(self) -> str:
        """Names the part in any version of the file."""
        return f"{self.entity.id}:{self.label}"

    @property
    def title(self) -> str:
        """For messages."""
        kind = "script" if self.role.startswith("Script") else self.role
        return f'"{self.entity.name}"' if kind == "Node" else f'the {kind} of "{self.entity.name}"'

    @property
    def editable(self) -> bool:
        return self.index is not None or self.address is not None

    @property
    def modern(self) -> bool:
        return self.scope.document.modern

    def spelling(self, name: str) -> str | None:
        return next((key for key in spellings(name) if key in self.values), None)

    def get(self, name: str, default: Json = None) -> Json:
        key = self.spelling(name)
        return default if key is None else self.values[key]

    def source(self, key: str) -> Scope:
        return self.scopes.get(key, self.scope)

    def struct(self, name: str) -> Object:
        key = self.spelling(name)
        return {} if key is None else self.source(key).document.follow(self.values[key])

    def number(self, name: str, default: float = 0.0) -> float:
        return as_number(self.get(name), default)

    def vector(self, name: str, default: float = 0.0, keys: Iterable[str] = "xy") -> list[float]:
        struct = self.struct(name)
        return [as_number(struct.get(key), default) for key in keys]

    def size(self, name: str, default: float = 0.0) -> list[float]:
        return self.vector(name, default, ("width", "height"))

    def color(self, name: str, default: Color) -> Color:
        struct = self.struct(name)
        if not struct:
            return default
        return Color.from_bytes(*(as_number(struct.get(key), 255 if key == "a" else 0) for key in "rgba"))

    def target(self, name: str) -> Part | None:
        """The node or component that a property refers to."""
        for key in spellings(name):
            if key in self.wired:
                return self.wired[key]
            if key in self.values:
                scope = self.source(key)
                index = scope.document.index(self.values[key])
                return None if index is None else scope.parts.get(index)
        return None

    @property
    def trs(self) -> list[float]:
        """Creator 2's position, quaternion and scale in one array; empty in older files."""
        array = as_list(self.struct("trs").get("array"))
        return [as_number(number) for number in array] if len(array) >= 10 and not self.modern else []


@dataclass(eq=False)
class Entity:
    """A node with its components and children."""

    id: str
    node: Part = field(init=False)
    components: list[Part] = field(default_factory=list)
    children: list[Entity] = field(default_factory=list, repr=False)
    parent: Entity | None = field(default=None, repr=False)
    index: int | None = None
    """Where the open file stores the node, or the stub that stands for it."""
    source: str | None = None
    """If it is an instance, the uuid of its prefab; empty if that was lost."""
    instance_id: str | None = None
    """Creator 3: the fileId of its PrefabInstance."""
    targets: dict[LocalId, Part] = field(default_factory=dict, repr=False)
    """Creator 3: the parts that this instance can override."""
    synced: bool = False
    """Creator 2: the instance is rebuilt from its prefab on loading."""

    @property
    def name(self) -> str:
        return as_text(self.node.get("name"))

    @property
    def active(self) -> bool:
        return bool(self.node.get("active", True))

    @property
    def parts(self) -> list[Part]:
        return [self.node, *self.components]

    @property
    def transform(self) -> Part | None:
        """What holds the size and anchor; a Creator 3 node outside the UI has none."""
        return self.find("UITransform") if self.node.modern else self.node

    def find(self, role: str) -> Part | None:
        return next((part for part in self.components if part.role == role), None)

    def enabled(self, role: str) -> Part | None:
        return next((part for part in self.components if part.role == role and part.get("enabled", True)), None)

    def walk(self) -> Iterator[Entity]:
        stack = [self]
        while stack:
            entity = stack.pop()
            yield entity
            stack.extend(reversed(entity.children))

    def adopt(self, child: Entity) -> None:
        child.parent = self
        self.children.append(child)


def mount_id(host: Entity) -> str:
    """The id of the instance that a mount gives a node, by which a later run knows it."""
    return new_file_id("mount", host.id)


def mounted_on(host: Entity) -> Entity | None:
    return next(filter(is_mounted, host.children), None)


def is_mounted(entity: Entity) -> bool:
    return entity.source is not None and entity.parent is not None and entity.id == mount_id(entity.parent)
