"""Swaps an instance's source, and carries over all that this file says about the objects inside it."""

from uipatch.engines.splicing import Span
from uipatch.engines.unity.appending import dangling, referrer
from uipatch.engines.unity.documents import Document
from uipatch.engines.unity.graph import ADDED_OBJECTS, MODIFICATIONS, REMOVED_LISTS, Graph, Instance, nested_id
from uipatch.engines.unity.matching import match_objects, placement, placement_default, source_root
from uipatch.engines.unity.values import Ref, Value, as_number, as_ref, spell_number
from uipatch.engines.unity.writing import Draft, line, list_spans, override_text
from uipatch.model import refuse


class Swap:
    def __init__(self, draft: Draft, instance: Instance, source: Graph, guid: str) -> None:
        self._instance, self._source, self._guid = instance, source, guid
        self._graph, self._file = instance.graph, instance.graph.file
        self._draft = draft
        self._matches = match_objects(source_root(instance), source.roots[0])
        self.dropped: list[str] = []
        """The overrides that have no target in the new prefab, as `Node.property`."""

    @property
    def changes_ids(self) -> bool:
        return any(old != new for old, new in self._matches.items())

    def write(self) -> None:
        self._require_same_transform()
        document = self._instance.document
        self._retarget(document, document.source_key, document.source._replace(guid=self._guid))
        self._rewrite_overrides()
        self._rewrite_lists()
        self._rewrite_stubs()

    def _require_same_transform(self) -> None:
        old, new = self._instance.root, self._source.roots[0]
        if old.has_rect != new.has_rect and (self._instance.source or old.has_rect):
            has, needs = (actor.transform.document.class_name for actor in (new, old))
            message = f'"{old.name}" is placed by a {needs}, but the root of {self._source.file.file} has a {has}.'
            raise refuse("mount-transform", message, "Mount it on the parent, which adds it as a child.")

    def _remap(self, target: Ref) -> Ref | None:
        """None if the new prefab has no such object. What named nothing before goes on naming nothing."""
        if target.guid != self._instance.guid:
            return target
        old = self._instance.source
        known = old.objects.get(target.file_id) if old else None
        new_id = self._matches.get(known.id if known else target.file_id)
        if new_id is None and known is None and (old is None or target.file_id not in self._source.objects):
            new_id = target.file_id
        return None if new_id is None else target._replace(file_id=new_id, guid=self._guid)

    def _retarget(self, document: Document, path: str, ref: Ref) -> None:
        if part := document.body.at(path):
            self._draft.change(document, part.written(ref, self._file.fold))

    def _rewrite_overrides(self) -> None:
        instance, entries = self._instance, list[tuple[int, str]]()
        for override in instance.overrides:
            target, part = self._remap(override.target), override.entry.at("target")
            if target and part:
                span, (start, end) = part.written(target, self._file.fold), override.entry.lines()
                entries.append((target.file_id, part.text[start : span.start] + span.text + part.text[span.end : end]))
            elif member := instance.member(override.target):
                self.dropped.append(f"{self._graph.owners[member].name}.{override.path}")
        asset = instance.document.source._replace(guid=self._guid)
        entries += [(i, override_text(self._file, asset._replace(file_id=i), p, v)) for i, p, v in self._pins()]
        if self.changes_ids or len(entries) > len(instance.overrides):
            entries.sort(key=lambda entry: entry[0])
        self._replace_list(MODIFICATIONS, [text for _, text in entries])

    def _pins(self) -> list[tuple[int, str, Value]]:
        """New overrides that keep the mount point's name and transform where the two prefabs differ."""
        pins: list[tuple[int, str, Value]] = []
        for (old, path), (new, _) in zip(placement(self._instance.root), placement(self._source.roots[0]), strict=True):
            value = old.get(path)
            if path in old.overrides or path == "m_RootOrder" or new.get(path) in (None, value):
                continue
            if path == "m_Name":
                pins.append((new.id, path, old.text(path)))
            elif (number := as_number(value, placement_default(path))) != new.number(path):
                pins.append((new.id, path, spell_number(number)))
        return pins

    def _rewrite_lists(self) -> None:
        document, file = self._instance.document, self._file
        for path in REMOVED_LISTS:
            targets = (self._remap(as_ref(item.value)) for item in document.body.listed(path))
            self._replace_list(path, [line(file, "    -", target) + file.eol for target in targets if target])
        for entry in document.body.listed(ADDED_OBJECTS) + document.body.listed("m_Modification.m_AddedComponents"):
            part = entry.at("targetCorrespondingSourceObject")
            # Without a match, the stub that the added object hangs on has none either, and that refuses the swap.
            if part and (target := self._remap(as_ref(part.value))):
                self._draft.change(document, part.written(target, file.fold))

    def _replace_list(self, path: str, entries: list[str]) -> None:
        document = self._instance.document
        spans = list_spans(self._file, document.body.at(path), document.body.listed(path), ((0, e) for e in entries))
        self._draft.change(document, *spans)

    def _rewrite_stubs(self) -> None:
        """In a prefab a stub's id follows from its object's; a scene keeps its own."""
        renumbered = self._draft.renumbered
        targets = {stub: self._remap(stub.source) for stub in self._instance.stubs}
        self._draft.remove(*(stub for stub, target in targets.items() if target is None))
        for stub, target in targets.items():
            if target is None:
                if user := referrer(self._draft, stub.id):
                    raise dangling(self._graph, user, stub, f"has no match in {self._source.file.file}")
                continue
            self._retarget(stub, stub.source_key, target)
            if not self._graph.is_scene and target.file_id != stub.source.file_id:
                renumbered[stub.id] = nested_id(self._instance.id, target.file_id)
            real = self._source.objects[target.file_id].document if target.file_id in self._source.objects else stub
            header = (
                f"--- !u!{real.class_id} &{renumbered.get(stub.id, stub.id)} stripped{self._file.eol}{real.class_name}:"
            )
            self._draft.change(stub, Span(0, stub.body.lead, header))
            if real.script != stub.script:
                self._retarget(stub, "m_Script", real.script)
