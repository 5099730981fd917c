"""A file as plain data for the guard and for `diff`: by node id, then object, then `Component.path`.

A swap renumbers stubs and rewrites every reference to them. Both versions therefore call a stub by the pair of objects
that a faithful swap would match, so such a reference shows as changed only if it now leads somewhere else.
"""

from collections.abc import Iterator

from uipatch.engines.unity.appending import held_by, mounted
from uipatch.engines.unity.components import kind_of
from uipatch.engines.unity.documents import Document
from uipatch.engines.unity.graph import ADDED_OBJECTS, MODIFICATIONS, Actor, Graph, Instance, Object, Override
from uipatch.engines.unity.matching import match_objects, placement, placement_default, source_root
from uipatch.engines.unity.slots import field_name
from uipatch.engines.unity.syntax import Part, add_numbered
from uipatch.engines.unity.values import NULL, Ref, Value, as_ref, spell, spell_number
from uipatch.model import Json

_RENAMED = {"m_Modification.m_TransformParent": "Transform.m_Father", "m_ParentPrefab": "PrefabInstance.m_SourcePrefab"}


class PlainView:
    def __init__(self, graph: Graph, other: Graph) -> None:
        self._graph, self._other = graph, other
        self._data: dict[str, dict[str, dict[str, Json]]] = {}
        self._swapped = {i for i in graph.instances.values() if other.instances.get(i.id, i).guid != i.guid}
        self._stub_names = {stub: name for instance in self._swapped for stub, name in self._name_stubs(instance)}
        self._mount_points: dict[int, Actor] = {}
        """By the ids of an instance that a mount added and the other version lacks, and of all that it holds."""
        for actor in graph.actors.values() if graph.instances.keys() - other.instances.keys() else ():
            if (instance := mounted(graph, actor)) and instance.id not in other.instances:
                self._mount_points |= {held.id: actor for held in held_by(instance) if held.id not in other.file.by_id}

    def data(self) -> dict[str, Json]:
        file = self._graph.file
        self._put(None, "file", "Prologue", file.prologue.replace("\r\n", "\n").removeprefix("\ufeff"))
        for document in file.documents:
            twin = self._other.file.by_id.get(document.id)
            if file.by_id[document.id] is not document or twin is None or twin.text != document.text:
                self._document(document)
        self._put(None, "file", "RepeatedObjects", len(file.documents) - len(file.by_id))
        return self._data

    def _name_stubs(self, instance: Instance) -> Iterator[tuple[int, str]]:
        rival = self._other.instances[instance.id]
        matches = match_objects(source_root(instance), source_root(rival))
        for stub in instance.stubs:
            own = stub.source.file_id
            sides = sorted([(instance.guid, own), (rival.guid, matches.get(own, own))])
            yield stub.id, f"{instance.id}:{sides[0][1]}:{sides[1][1]}"

    def _put(self, owner: Actor | None, name: object, key: str, value: Json) -> None:
        add_numbered(self._data.setdefault(owner.key if owner else "", {}).setdefault(str(name), {}), key, value)

    def _leaf(self, value: Value | None) -> Json:
        if not isinstance(value, Ref):
            return value
        # A list, so that a label whose text spells a reference is not taken for one.
        return [spell(value) if value.guid else f"{{fileID: {self._stub_names.get(value.file_id, value.file_id)}}}"]

    def _owner(self, member: Object | None) -> Actor | None:
        return self._graph.owners.get(member) if member else None

    def _key(self, member: Object, path: str) -> str:
        owner = self._owner(member)
        return f"{member.kind}.{field_name(owner, member, path) if owner and member.kind == 'Script' else path}"

    def _document(self, document: Document) -> None:
        graph, member = self._graph, self._graph.objects.get(document.id)
        instance = graph.instances.get(document.instance_id if document.stripped else document.id)
        if graph.file.by_id[document.id] is not document:
            self._whole(None, document, "Repeated")
        elif document.id in self._mount_points:
            self._whole(self._mount_points[document.id], document, "Mounted")
        elif document.stripped:
            self._whole(instance.root if instance in self._swapped else self._owner(member), document, "Stub")
        elif instance:
            self._instance(instance)
        elif member:
            self._local(member)
        else:
            self._whole(None, document, kind_of(document))

    def _whole(self, owner: Actor | None, document: Document, prefix: str) -> None:
        self._put(owner, document.id, f"{prefix}.class", _header(document))
        for path, value in document.body.leaves():
            self._put(owner, document.id, f"{prefix}.{path}", self._leaf(value))

    def _local(self, member: Object) -> None:
        owner, document = self._owner(member), member.document
        self._put(owner, member.id, f"{member.kind}.class", _header(document))
        for key, part in document.body.members.items():
            if key == "m_Children" and member.kind == "Transform" and (part.items or part.raw == "[]"):
                children = [self._leaf(item.value) for item in self._unmounted(part)]
                self._put(owner, member.id, "Transform.m_Children", children)
            else:
                for path, value in part.leaves(key):
                    self._put(owner, member.id, self._key(member, path), self._leaf(value))
        if not document.body.members:
            self._put(owner, member.id, f"{member.kind}.body", document.body.raw)

    def _unmounted(self, listed: Part) -> Iterator[Part]:
        """A list's items, apart from those that a mount added: these go to the mount point."""
        for index, item in enumerate(listed.items):
            added = as_ref(item.get("addedObject") or item.value)
            if not added.guid and (point := self._mount_points.get(added.file_id)):
                self._put(point, added.file_id, "Mounted.entry", [index, item.raw])
            else:
                yield item

    def _instance(self, instance: Instance) -> None:
        root, document, swapped = instance.root, instance.document, instance in self._swapped
        self._put(root, instance.id, "PrefabInstance.class", _header(document))
        fields = dict(document.body.members)
        if (inner := fields.get("m_Modification")) and inner.members:
            del fields["m_Modification"]
            fields |= {f"m_Modification.{key}": part for key, part in inner.members.items()}
        for key, part in fields.items():
            prefix = (
                "Remapped"
                if swapped and key.startswith(("m_Modification.m_Removed", "m_Modification.m_Added"))
                else "PrefabInstance"
            )
            if key == MODIFICATIONS and (part.items or part.raw == "[]"):
                self._overrides(instance)
            elif key == ADDED_OBJECTS and (part.items or part.raw == "[]"):
                entries = [[[path, self._leaf(value)] for path, value in i.leaves()] for i in self._unmounted(part)]
                self._put(root, instance.id, f"{prefix}.m_AddedGameObjects", entries)
            else:
                for path, value in part.leaves(key):
                    self._put(root, instance.id, _RENAMED.get(path, f"{prefix}.{path}"), self._leaf(value))

    def _overrides(self, instance: Instance) -> None:
        root, swapped = instance.root, instance in self._swapped
        kept = placement(root) if swapped else []
        for held, path in kept:
            value = held.text(path) if path == "m_Name" else spell_number(held.number(path, placement_default(path)))
            if path != "m_RootOrder" or path in held.overrides:
                self._put(root, instance.id, f"{held.kind}.{path}", value)
        for override in instance.overrides:
            member, value = instance.member(override.target), self._override_value(instance, override)
            if member and not swapped:
                self._put(
                    self._owner(member),
                    f"{instance.id}:{override.target.file_id}",
                    self._key(member, override.path),
                    value,
                )
            elif (member, override.path) not in kept:
                self._put(
                    root, spell(override.target), f"{'Remapped' if swapped else 'StaleOverride'}.{override.path}", value
                )

    def _override_value(self, instance: Instance, override: Override) -> Json:
        """Just the value, unless the entry holds anything that the editor would not have written."""
        entry = override.entry
        one_value = entry.get("value") == "" or entry.get("objectReference") == NULL
        if one_value and len(entry.members) == 4 and override.target.type == instance.document.source.type:
            return self._leaf(override.value)
        return [[path, self._leaf(value)] for path, value in entry.leaves()]


def _header(document: Document) -> str:
    return f"{document.class_id} {document.class_name}"
