"""A file's objects as the editor sees them: nested prefabs expanded, overrides applied, and arranged in a tree.

An instance's objects are not in the file. There they are known by a stub's id or, without a stub, by the instance's id
XOR their id in the source. Overrides and stubs that name nothing are normal, and are left as they are.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from uipatch.engines.nesting import require_within_limits
from uipatch.engines.unity.components import kind_of
from uipatch.engines.unity.documents import (
    GAME_OBJECT,
    INSTANCE,
    RECT_TRANSFORM,
    SCENE_ROOTS,
    TRANSFORMS,
    Document,
    UnityFile,
)
from uipatch.engines.unity.syntax import Part
from uipatch.engines.unity.values import NULL, Ref, Value, as_number, as_ref, as_text, find_refs
from uipatch.model import Color

MODIFICATIONS = "m_Modification.m_Modifications"
ADDED_OBJECTS = "m_Modification.m_AddedGameObjects"
REMOVED_LISTS = ("m_Modification.m_RemovedComponents", "m_Modification.m_RemovedGameObjects")


def nested_id(instance_id: int, source_id: int) -> int:
    return (instance_id ^ source_id) & (2**63 - 1)


class Override(NamedTuple):
    target: Ref
    path: str
    value: Value
    entry: Part


class Object:
    """A GameObject or component, with the values that are in effect in one file."""

    __slots__ = ("document", "graph", "id", "inner", "instance", "kind", "overrides")

    def __init__(
        self, graph: Graph, document: Document, instance: Instance | None = None, inner: Object | None = None
    ) -> None:
        self.graph = graph
        self.document = document
        """Where it is defined, which for a nested object is another file."""
        self.instance = instance
        self.inner = inner
        """The same object in the instance's source."""
        self.id: int = instance.outer_id(inner.id) if instance and inner else document.id
        self.kind: str = inner.kind if inner else kind_of(document)
        self.overrides: dict[str, Value] = {}

    def get(self, path: str) -> Value | None:
        if path in self.overrides:
            value = self.overrides[path]
            # An override does not say whether it is an empty string or a null reference.
            return NULL if value == "" and self.inner and isinstance(self.inner.get(path), Ref) else value
        return self.inner.get(path) if self.inner else self.document.get(path)

    def text(self, path: str) -> str:
        return as_text(self.get(path))

    def number(self, path: str, default: float = 0.0) -> float:
        return as_number(self.get(path), default)

    def integer(self, path: str, default: int = 0) -> int:
        return int(self.number(path, default))

    def pair(self, path: str, default: float = 0.0) -> list[float]:
        return [self.number(f"{path}.x", default), self.number(f"{path}.y", default)]

    def color(self, path: str) -> Color:
        return Color(*(self.number(f"{path}.{channel}", 1.0) for channel in "rgba"))

    def ref(self, path: str) -> Ref:
        """For an asset. The id of a local reference means something only to `link`."""
        return as_ref(self.get(path))

    def link(self, path: str) -> Object | None:
        """The object of this file that a field refers to."""
        if self.instance and self.inner and path not in self.overrides:
            linked = self.inner.link(path)
            return self.instance.members.get(linked.id) if linked else None
        ref = self.ref(path)
        return None if ref.guid else self.graph.objects.get(ref.file_id)

    def layers(self) -> Iterator[Object]:
        """This object, then the same in each prefab further in."""
        layer: Object | None = self
        while layer:
            yield layer
            layer = layer.inner

    @property
    def enabled(self) -> bool:
        return self.get("m_Enabled") != "0"


@dataclass(eq=False)
class Actor:
    """A GameObject in the tree."""

    key: str
    """Its node id: the instances that lead to it and, unless it is the last one's root, its transform's id."""
    game_object: Object
    transform: Object
    components: list[Object]
    children: list[Actor] = field(default_factory=list)
    source: str | None = None
    """If it is the root of an instance at any depth, the prefab's guid."""

    @property
    def name(self) -> str:
        return self.game_object.text("m_Name")

    @property
    def active(self) -> bool:
        return self.game_object.get("m_IsActive") != "0"

    @property
    def has_rect(self) -> bool:
        return self.transform.document.class_id == RECT_TRANSFORM

    @property
    def objects(self) -> list[Object]:
        return [self.game_object, self.transform, *self.components]

    def find(self, *kinds: str) -> Object | None:
        for component in self.components:
            if component.kind in kinds:
                return component
        return None

    def running(self, *kinds: str) -> Object | None:
        """As `find`, among the enabled components."""
        for component in self.components:
            if component.kind in kinds and component.enabled:
                return component
        return None

    def walk(self) -> Iterator[Actor]:
        stack = [self]
        while stack:
            actor = stack.pop()
            yield actor
            stack.extend(reversed(actor.children))


class Instance:
    """One nested prefab. `source` is None if the prefab cannot be read, and then only its root is known."""

    def __init__(self, graph: Graph, document: Document, source: Graph | None, stubs: list[Document]) -> None:
        self.graph, self.document, self.source, self.stubs = graph, document, source, stubs
        self.id, self.guid = document.id, document.source.guid
        self.overrides = [_override(entry) for entry in document.body.listed(MODIFICATIONS)]
        self.members: dict[int, Object] = {}
        """By their id in the source."""
        self._stub_ids = {stub.source.file_id: stub.id for stub in reversed(stubs)}
        lists = (document.body.at(path) for path in REMOVED_LISTS)
        self._removed = {ref.file_id for part in lists if part for ref in find_refs(part.raw)}
        self.root = self._expand(source.roots[0] if source else self._stand_in(), str(self.id))
        self.root.source = self.guid
        for override in self.overrides:
            if member := self.member(override.target):
                member.overrides[override.path] = override.value
        for stub in stubs:
            if member := self.member(stub.source):
                graph.objects[stub.id] = member

    def outer_id(self, source_id: int) -> int:
        return self._stub_ids.get(source_id) or nested_id(self.id, source_id)

    def member(self, target: Ref) -> Object | None:
        if target.guid != self.guid:
            return None
        known = self.source.objects.get(target.file_id) if self.source else None
        return self.members.get(known.id if known else target.file_id)

    def _expand(self, inner: Actor, key: str) -> Actor:
        components = [self._adopt(c) for c in inner.components if c.id not in self._removed]
        actor = Actor(key, self._adopt(inner.game_object), self._adopt(inner.transform), components)
        actor.source = inner.source
        for child in inner.children:
            if child.game_object.id not in self._removed:
                actor.children.append(self._expand(child, f"{self.id}/{child.key}"))
        return actor

    def _adopt(self, inner: Object) -> Object:
        member = self.members[inner.id] = Object(self.graph, inner.document, self, inner)
        self.graph.objects.setdefault(nested_id(self.id, inner.id), member)  # The file's own objects keep their ids.
        return member

    def _stand_in(self) -> Actor:
        """The editor overrides the name and placement of every instance's root, which gives away its ids."""
        stubs = [stub for stub in self.stubs if stub.class_id in TRANSFORMS]
        placed = [o.target.file_id for o in self.overrides if o.path in ("m_RootOrder", "m_LocalRotation.w")]
        listed = [stub.source.file_id for stub in stubs if stub.id in self.graph.listed_children]
        transform = next(iter(listed + placed + [stub.source.file_id for stub in stubs]), -1)
        named = next((o.target.file_id for o in self.overrides if o.path == "m_Name"), -2)
        has_rect = any(o.target.file_id == transform and o.path.startswith("m_Anchor") for o in self.overrides)
        has_rect |= any(stub.source.file_id == transform and stub.class_id == RECT_TRANSFORM for stub in stubs)
        header = f"224 &{transform}\nRectTransform" if has_rect else f"4 &{transform}\nTransform"
        game_object = Document(f"--- !u!1 &{named}\nGameObject:\n  m_Name: Missing Prefab\n")
        return Actor("", Object(self.graph, game_object), Object(self.graph, Document(f"--- !u!{header}:\n")), [])


def _override(entry: Part) -> Override:
    reference = as_ref(entry.get("objectReference"))
    value = reference if reference.file_id else as_text(entry.get("value"))
    return Override(as_ref(entry.get("target")), as_text(entry.get("propertyPath")), value, entry)


class Graph:
    def __init__(self, file: UnityFile, source_of: Callable[[str], Graph | None]) -> None:
        """`source_of` gives the prefab that has a guid."""
        self.file = file
        self.objects: dict[int, Object] = {}
        self.instances: dict[int, Instance] = {}
        actors = [self._local_actor(transform) for transform in file.of_class(*TRANSFORMS)]
        self.size = len(actors)
        self._expand_instances(source_of, actors)
        self._add_components()
        self.roots: list[Actor] = self._arrange(actors + [instance.root for instance in self.instances.values()])
        self._require_shallow()

    @cached_property
    def actors(self) -> dict[str, Actor]:
        return {actor.key: actor for root in self.roots for actor in root.walk()}

    @cached_property
    def owners(self) -> dict[Object, Actor]:
        return {member: actor for actor in self.actors.values() for member in actor.objects}

    @cached_property
    def listed_children(self) -> set[int]:
        return {ref.file_id for parent in self.file.of_class(*TRANSFORMS) for ref in parent.refs("m_Children")}

    @property
    def is_scene(self) -> bool:
        return self.file.file.lower().endswith(".unity")

    @cached_property
    def predates_nesting(self) -> bool:
        """Saved before Unity 2018.3."""
        return "\n  m_PrefabInternal:" in self.file.text

    def linked_actor(self, component: Object, path: str) -> Actor | None:
        linked = component.link(path)
        return self.owners.get(linked) if linked else None

    def instance_at(self, actor: Actor) -> Instance | None:
        """The instance of this very file whose root the actor is."""
        instance = actor.transform.instance
        return instance if instance and instance.root is actor else None

    def _local(self, document: Document) -> Object:
        if document.id not in self.objects:
            self.objects[document.id] = Object(self, document)
        return self.objects[document.id]

    def _local_actor(self, transform: Document) -> Actor:
        owner = self.file.by_id.get(transform.local_id("m_GameObject"))
        if owner is None or owner.class_id != GAME_OBJECT:
            raise self.file.damaged(f"transform {transform.id} has no GameObject", transform.text)
        listed = (self.file.by_id.get(ref.file_id) for ref in owner.refs("m_Component"))
        components = [self._local(c) for c in listed if c and c is not transform and not c.stripped]
        return Actor(str(transform.id), self._local(owner), self._local(transform), components)

    def _expand_instances(self, source_of: Callable[[str], Graph | None], local: list[Actor]) -> None:
        stubs: dict[int, list[Document]] = {}
        for stub in self.file.documents:
            if stub.stripped:
                stubs.setdefault(stub.instance_id, []).append(stub)
        # Before 2018.3, an instance that had lost its connection was saved whole beside its `Prefab` object.
        whole = {a.transform.document.instance_id for a in local} if self.predates_nesting else set()
        documents = [d for d in self.file.of_class(INSTANCE) if d.source.guid and d.id not in whole]
        sources = [source_of(document.source.guid) for document in documents]
        self.size += sum(source.size if source else 1 for source in sources)
        require_within_limits(self.file.file, nodes=self.size)
        for document, source in zip(documents, sources, strict=True):
            self.instances[document.id] = Instance(self, document, source, stubs.get(document.id, []))

    def _add_components(self) -> None:
        """Those that this file adds to an instance's objects."""
        nested = {a.game_object: a for instance in self.instances.values() for a in instance.root.walk()}
        for document in self.file.documents if nested else ():
            if document.id not in self.objects and not document.stripped:
                owner = self.objects.get(document.local_id("m_GameObject"))
                if owner in nested:
                    nested[owner].components.append(self._local(document))

    def _arrange(self, loose: list[Actor]) -> list[Actor]:
        """Give each local object and each instance to its parent, and return those that have none."""
        by_transform = {actor.transform: actor for top in loose for actor in top.walk()}
        families: dict[Actor | None, list[Actor]] = {}
        for actor in loose:
            instance = actor.transform.instance
            parent_id = (instance or actor.transform).document.parent_id
            parent = by_transform.get(self.objects[parent_id]) if parent_id in self.objects else None
            if parent is None and (stub := self.file.by_id.get(parent_id)) and stub.instance_id in self.instances:
                parent = self.instances[stub.instance_id].root
            families.setdefault(parent, []).append(actor)
        roots = self._ordered(families.pop(None, []), self._scene_roots())
        for parent, children in families.items():
            if parent and parent.transform.instance:
                self._add_children(parent, parent.transform.instance, children)
            elif parent:
                parent.children = self._ordered(children, parent.transform.document.refs("m_Children"))
        return roots

    def _scene_roots(self) -> list[Ref]:
        return [*document.refs("m_Roots") for document in self.file.of_class(SCENE_ROOTS)]

    def _ordered(self, actors: list[Actor], listed: list[Ref]) -> list[Actor]:
        ranks = {ref.file_id: rank for rank, ref in enumerate(listed)}

        def rank(actor: Actor) -> tuple[int, float]:
            transform = actor.transform
            found = ranks.get(transform.id, ranks.get(transform.instance.id) if transform.instance else None)
            return (1, transform.number("m_RootOrder")) if found is None else (0, found)

        return sorted(actors, key=rank)

    def _add_children(self, parent: Actor, instance: Instance, added: list[Actor]) -> None:
        entries = instance.document.body.listed(ADDED_OBJECTS)
        indices = {as_ref(e.get("addedObject")): int(as_number(e.get("insertIndex"), -1)) for e in entries}
        for actor in self._ordered(added, list(indices)):
            index = indices.get(Ref(actor.transform.id), -1)
            parent.children.insert(min(index, len(parent.children)) if index >= 0 else len(parent.children), actor)

    def _require_shallow(self) -> None:
        level, depth = self.roots, 0
        while level := [*actor.children for actor in level]:
            depth += 1
            require_within_limits(self.file.file, depth=depth)
