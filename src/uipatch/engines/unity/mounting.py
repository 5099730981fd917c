"""The `prefab` field: a swap at an instance, an appended instance anywhere else, or a script's slot."""

from collections.abc import Iterator

from uipatch.engines.unity.appending import append, mounted, unmount
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.graph import REMOVED_LISTS, Actor, Graph, Instance
from uipatch.engines.unity.matching import placement
from uipatch.engines.unity.slots import find_slots, slot_value
from uipatch.engines.unity.stored import from_json, held_value, to_json
from uipatch.engines.unity.swapping import Swap
from uipatch.engines.unity.users import overriding_users
from uipatch.engines.unity.values import NULL, Value, as_ref
from uipatch.engines.unity.writing import Draft, OverrideKey, Writer, line, list_spans, override_spans
from uipatch.model import Diagnostic, Edit, Json, Restore, refuse
from uipatch.model.paths import listing


def stored_prefab(assets: Assets, graph: Graph, actor: Actor, slot_name: str) -> Json:
    if slot_name:
        slot = find_slots(assets, actor).get(slot_name)
        value = held_value(slot.script, slot.path) if slot else None
        return None if value is None else to_json(value)
    instance = graph.instance_at(actor)
    if instance is None:
        child = mounted(graph, actor)
        return {"source": child.guid if child else None}
    # A swap can drop overrides, so taking it back needs them.
    overrides = {f"{target} {path}": to_json(value) for (target, path), value in _inner_overrides(instance).items()}
    removed = [[as_ref(item.value).file_id for item in instance.document.body.listed(path)] for path in REMOVED_LISTS]
    return {"source": instance.guid, "overrides": overrides, "removed": removed}


def _inner_overrides(instance: Instance) -> dict[OverrideKey, Value]:
    kept = set(placement(instance.root))
    own = (o for o in instance.overrides if o.target.guid == instance.guid)
    return {(o.target.file_id, o.path): o.value for o in own if (instance.member(o.target), o.path) not in kept}


class Mounter:
    """Applies one edit after another, reading the file again after each step, since each can renumber objects."""

    def __init__(self, assets: Assets, graph: Graph, data: bytes) -> None:
        self._assets, self._graph = assets, graph
        self.data = data

    def apply(self, edit: Edit) -> Iterator[Diagnostic]:
        actor, value = self._graph.actors.get(edit.node), edit.value
        if actor is None:
            raise refuse("mount-point-gone", "Another mount of this run takes this mount point out of the tree.")
        if edit.detail:
            self._set_slot(actor, edit.detail, value)
        elif not isinstance(value, Restore):
            yield from self._mount(actor, self._assets.imported_guid(str(value)))
        else:
            yield from self._mount(actor, value.stored["source"])
            if "overrides" in value.stored and (instance := self._graph.instance_at(self._graph.actors[edit.node])):
                self._restore_overrides(instance, value.stored)

    def _take(self, data: bytes) -> None:
        self.data, self._graph = data, self._assets.graph(self._graph.file.file, data)

    def _set_slot(self, actor: Actor, name: str, value: object) -> None:
        slot, writer = find_slots(self._assets, actor).get(name), Writer(self._graph)
        if slot is None:
            raise refuse("slot-not-found", f'No script on "{actor.name}" has a prefab field "{name}".')
        if isinstance(value, Restore):
            writer.store(slot.script, slot.path, None if value.stored is None else from_json(value.stored))
        elif value != slot.file:
            writer.set(slot.script, slot.path, slot_value(self._assets, slot, _require_prefab(str(value))))
        self._take(writer.data())

    def _mount(self, actor: Actor, guid: str | None) -> Iterator[Diagnostic]:
        instance = self._graph.instance_at(actor)
        held = instance or mounted(self._graph, actor)
        if guid == (held.guid if held else None):
            return
        source = self._source(guid) if guid else None
        if instance and source and guid:
            yield from self._swap(instance, source, guid)
            return
        if held and not instance:
            yield from _dropped(actor, [path for _, path in _inner_overrides(held)])
            self._take(unmount(self._graph, actor, held))
        if source and guid:
            self._take(append(self._graph, self._graph.actors[actor.key], source, guid))

    def _source(self, guid: str) -> Graph:
        file = self._assets.file(guid)
        if file is None:
            raise refuse("prefab-missing", f"The project has no prefab with the guid {guid}.")
        source, own = self._assets.prefab(_require_prefab(file)), self._graph.file.file
        if _nests(source, own, set()):
            raise refuse("prefab-cycle", f"Mounting {file} would nest {own} in itself.")
        return source

    def _swap(self, instance: Instance, source: Graph, guid: str) -> Iterator[Diagnostic]:
        swap, file = Swap(instance, source, guid), self._graph.file.file
        data = swap.data()
        yield from _dropped(instance.root, swap.dropped)
        if (swap.changes_ids or not instance.source) and (users := overriding_users(self._assets, instance)):
            message = (
                f'The objects in "{instance.root.name}" get new ids, so what {listing(users, 5)} override or refer to '
                f"there will be lost if they come to use the patched {file}."
            )
            yield Diagnostic("outer-overrides-lost", message, "warning", "Mount a reskinned copy, which keeps its ids.")
        self._take(data)

    def _restore_overrides(self, instance: Instance, stored: Json) -> None:
        file, document, draft = self._graph.file, instance.document, Draft(self._graph)
        changes: dict[OverrideKey, Value | None] = dict.fromkeys(_inner_overrides(instance))
        for key, held in stored["overrides"].items():
            target, _, path = key.partition(" ")
            value, ref = from_json(held), as_ref(from_json(held))
            changes[int(target), path] = value if ref == NULL or ref.guid or ref.file_id in file.by_id else NULL
        draft.change(document, *override_spans(instance, changes))
        for path, ids in zip(REMOVED_LISTS, stored["removed"], strict=True):
            items = document.body.listed(path)
            if ids != [as_ref(item.value).file_id for item in items]:
                lines = [(0, line(file, "    -", document.source._replace(file_id=i)) + file.eol) for i in ids]
                draft.change(document, *list_spans(file, document.body.at(path), items, lines))
        self._take(draft.data())


def _require_prefab(file: str) -> str:
    if not file.lower().endswith(".prefab"):
        raise refuse("not-a-prefab", f"{file} is no prefab.")
    return file


def _nests(graph: Graph, file: str, seen: set[Graph]) -> bool:
    seen.add(graph)
    sources = (instance.source for instance in graph.instances.values())
    return graph.file.file == file or any(s and s not in seen and _nests(s, file, seen) for s in sources)


def _dropped(actor: Actor, overrides: list[str]) -> Iterator[Diagnostic]:
    if overrides:
        message = f'The new prefab at "{actor.name}" has no place for these overrides: {listing(overrides, 8)}.'
        yield Diagnostic("overrides-dropped", message, "warning")
