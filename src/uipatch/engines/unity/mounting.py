"""The `prefab` field: a swap at an instance, an appended instance anywhere else, or a script's slot."""

from collections.abc import Sequence

from uipatch.engines.unity.appending import append, mounted, unmount
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.graph import REMOVED_LISTS, Actor, Graph, Instance
from uipatch.engines.unity.matching import placement
from uipatch.engines.unity.slots import find_slots, slot_value
from uipatch.engines.unity.stored import from_json, held_value, to_json
from uipatch.engines.unity.swapping import Swap
from uipatch.engines.unity.users import overriding_users
from uipatch.engines.unity.values import NULL, Value, as_ref
from uipatch.engines.unity.writing import Draft, OverrideKey, Writer, line, list_spans, override_spans, reporting
from uipatch.model import Diagnostic, Edit, Json, Restore, UipatchError, has_errors, refuse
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
    """Works in rounds and reads the file again after each, since a swap can renumber objects."""

    def __init__(self, assets: Assets, graph: Graph, diagnostics: list[Diagnostic]) -> None:
        self._assets, self._graph, self._diagnostics = assets, graph, diagnostics
        self._draft = Draft(graph)

    def apply(self, edits: Sequence[Edit]) -> bytes:
        writer = Writer(self._graph)
        for edit in edits:
            if edit.detail:
                with reporting(self._diagnostics, edit):
                    self._set_slot(writer, edit)
        self._reload(writer.data())
        # A swap renames the nodes inside its instance, so those go first.
        mounts = sorted((edit for edit in edits if not edit.detail), key=lambda edit: -edit.node.count("/"))
        for step in (self._unmount, self._mount, self._restore_overrides):
            for edit in mounts:
                with reporting(self._diagnostics, edit):
                    self._diagnostics += [fault.at(edit.origin) for fault in step(self._actor(edit), edit)]
            if has_errors(self._diagnostics):
                break
            self._reload(self._draft.data())
        return self._graph.file.data

    def _reload(self, data: bytes) -> None:
        if data != self._graph.file.data:
            self._graph = self._assets.graph(self._graph.file.file, data)
            self._draft = Draft(self._graph)

    def _actor(self, edit: Edit) -> Actor:
        """Steps share a draft for as long as they change different documents."""
        actor = self._graph.actors.get(edit.node)
        if actor and self._draft.touches((actor.transform.instance or actor.transform).document):
            if has_errors(self._diagnostics):
                raise UipatchError  # The draft may be half done, and its fault is already noted.
            self._reload(self._draft.data())
            actor = self._graph.actors.get(edit.node)
        if actor is None:
            raise refuse("mount-point-gone", "Another mount of this run takes this mount point out of the tree.")
        return actor

    def _set_slot(self, writer: Writer, edit: Edit) -> None:
        actor, value = self._actor(edit), edit.value
        slot = find_slots(self._assets, actor).get(edit.detail)
        if slot is None:
            raise refuse("slot-not-found", f'No script on "{actor.name}" has a prefab field "{edit.detail}".')
        if isinstance(value, Restore):
            writer.store(slot.script, slot.path, None if value.stored is None else from_json(value.stored))
        elif value != slot.file:
            writer.set(slot.script, slot.path, slot_value(self._assets, slot, _require_prefab(str(value))))

    def _wanted(self, edit: Edit) -> str | None:
        """The guid of the prefab that the edit asks for."""
        value = edit.value
        return value.stored["source"] if isinstance(value, Restore) else self._assets.imported_guid(str(value))

    def _unmount(self, actor: Actor, edit: Edit) -> list[Diagnostic]:
        held = None if self._graph.instance_at(actor) else mounted(self._graph, actor)
        if held is None or held.guid == (wanted := self._wanted(edit)):
            return []
        unmount(self._draft, actor, held)
        return _dropped(actor, [path for _, path in _inner_overrides(held)]) if wanted else []

    def _mount(self, actor: Actor, edit: Edit) -> list[Diagnostic]:
        instance, guid = self._graph.instance_at(actor), self._wanted(edit)
        if guid and instance and guid != instance.guid:
            return self._swap(instance, guid)
        if guid and not instance and not mounted(self._graph, actor):
            append(self._draft, actor, self._source(guid), guid)
        return []

    def _source(self, guid: str) -> Graph:
        file = self._assets.file(guid)
        if file is None:
            raise refuse("missing-prefab", f"The project has no prefab with the guid {guid}.")
        source, own = self._assets.prefab(_require_prefab(file)), self._graph.file.file
        if _nests(source, own, set()):
            raise refuse("prefab-cycle", f"Mounting {file} would nest {own} in itself.")
        return source

    def _swap(self, instance: Instance, guid: str) -> list[Diagnostic]:
        swap = Swap(self._draft, instance, self._source(guid), guid)
        swap.write()
        warnings = _dropped(instance.root, swap.dropped)
        if swap.changes_ids and (users := overriding_users(self._assets, instance)):
            message = (
                f'The objects in "{instance.root.name}" get new ids, so what {listing(users, 5)} override or refer to '
                f"there will be lost if they come to use the patched {self._graph.file.file}."
            )
            remedy = "A reskinned copy of the old prefab would keep its ids."
            warnings.append(Diagnostic("outer-overrides-lost", message, "warning", remedy))
        return warnings

    def _restore_overrides(self, actor: Actor, edit: Edit) -> list[Diagnostic]:
        instance, file = self._graph.instance_at(actor), self._graph.file
        if not (instance and isinstance(edit.value, Restore) and "overrides" in edit.value.stored):
            return []
        document, stored = instance.document, edit.value.stored
        changes: dict[OverrideKey, Value | None] = dict.fromkeys(_inner_overrides(instance))
        for key, held in stored["overrides"].items():
            target, _, path = key.partition(" ")
            value, ref = from_json(held), as_ref(from_json(held))
            changes[int(target), path] = value if ref == NULL or ref.guid or ref.file_id in file.by_id else NULL
        self._draft.change(document, *override_spans(instance, changes))
        for path, ids in zip(REMOVED_LISTS, stored["removed"], strict=True):
            items = document.body.listed(path)
            if ids != [as_ref(item.value).file_id for item in items]:
                lines = [(0, line(file, "    -", document.source._replace(file_id=i)) + file.eol) for i in ids]
                self._draft.change(document, *list_spans(file, document.body.at(path), items, lines))
        return []


def _require_prefab(file: str) -> str:
    if not file.lower().endswith(".prefab"):
        raise refuse("not-a-prefab", f"{file} is no prefab.")
    return file


def _nests(graph: Graph, file: str, seen: set[Graph]) -> bool:
    seen.add(graph)
    sources = (instance.source for instance in graph.instances.values())
    return graph.file.file == file or any(s and s not in seen and _nests(s, file, seen) for s in sources)


def _dropped(actor: Actor, overrides: list[str]) -> list[Diagnostic]:
    message = f'The new prefab at "{actor.name}" has no place for these overrides: {listing(overrides, 8)}.'
    return [Diagnostic("overrides-dropped", message, "warning")] if overrides else []
