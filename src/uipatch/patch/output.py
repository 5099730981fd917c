"""A blueprint's output over time: what earlier runs left, and how this run's result joins it."""

import contextlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from uipatch.blueprint.lock import Address, OutputRecord, SeenLayer, Written, format_lock, lock_path, parse_lock
from uipatch.engines.protocol import Scene
from uipatch.engines.registry import OpenFile
from uipatch.model import Diagnostic, Field, Json, Layer, UipatchError, refuse
from uipatch.patch import guard
from uipatch.patch.faults import Faults
from uipatch.patch.inheritance import Inheritance
from uipatch.patch.losses import dangling_art, lost_additions
from uipatch.patch.merge import Merge, Result, restores
from uipatch.patch.orphans import settle_assets
from uipatch.patch.records import require_unmoved, with_renamed
from uipatch.patch.session import Session
from uipatch.patch.splicer import Splicer
from uipatch.patch.whereabouts import Moves
from uipatch.workspace import digest, read_input


class Output:
    def __init__(self, file: str, reference: OpenFile, blueprint: Path, session: Session, splicer: Splicer) -> None:
        self.file, self.in_place = file, file == reference.file
        self._reference, self._session, self._splicer = reference, session, splicer
        self._workspace = reference.project.workspace
        self._lock_path = lock_path(blueprint)
        project, lock = reference.project, parse_lock(self._lock_path, session.read_if_present(self._lock_path))
        self._lock, self._is_recorded = with_renamed(lock, project, file, self.in_place), file in lock
        if not session.discard_edits:
            require_unmoved(self._lock, project, file, reference.file)
        self._saved_reference = reference.load(splicer.viewport)
        self._moves = Moves(project, self._saved_reference, file, self._lock.get(file))
        self._record = record = self._moves.record
        self._workspace.moved |= {e.made_as: now for now, e in record.seen.items() if e.made_as} if record else {}
        self.first_name = (record and record.made_as) or file
        """What the output's assets are named after."""
        self.inheritance = Inheritance(project, record, session.discard_edits)
        # A file that was patched in place is no longer its own reference, until the old values are put back.
        patched = self._record.fields if self.in_place and self._record else {}
        self._reversal = restores(self._saved_reference, {address: entry.old for address, entry in patched.items()})
        # What cannot be put back, such as a prefab that has been deleted since, stays as it is.
        self.before = splicer.restore_what_can_be(self._saved_reference, self._reversal, unrestored := Faults())
        """The reference, as it would be had this blueprint never run."""
        if damage := [fault for fault in unrestored.sorted() if fault.code == "lock-damaged"]:
            raise UipatchError(*damage)

    @property
    def seen_layers(self) -> dict[str, SeenLayer]:
        """The sources of earlier runs; this output's own have the last word."""
        records = [*self._lock.values(), *filter(None, [self._record])]
        return {path: layer for record in records for path, layer in record.layers.items()}

    @property
    def owned(self) -> Mapping[str, str]:
        """The assets that earlier runs made, with their digests."""
        return self._record.files if self._record else {}

    def blank(self) -> Scene:
        """The output before any piece."""
        if self.in_place:
            return self.before
        return self._splicer.load(self.file, self._reference.project.copy(self.before, self.file))

    def merged(self, fresh: Result, faults: Faults) -> tuple[bytes, Mapping[Address, Written]]:
        """The fresh result, or the edited output with this run's changes carried into it; and its fields."""
        self.inheritance.pass_on_in_prefabs(self._reference.engine.suffixes, faults)
        current, discard = self._edited(fresh.scene), self._session.discard_edits
        if current is None or self._record is None:
            if self.in_place and not discard:
                faults.add(lost_additions(self._saved_reference, fresh.scene, fresh.fields, fresh.origins))
            return fresh.scene.data, fresh.fields
        last = self._record.fields
        merge = Merge(current, last, fresh, self._splicer, faults, self._may_overwrite, discard)
        cleared, result = merge.run()
        if not discard:
            faults.add(lost_additions(current, result, [*last, *fresh.fields], fresh.origins))
        if self.in_place:
            faults.add(dangling_art(current, result, merge.redone, self._moves))
        known = fresh.scene.nodes | self.before.nodes | current.nodes
        grants = guard.grants_on((known[node], field, detail) for node, field, detail in merge.redone)
        # A field that no piece names any more is taken back even if its node is kept now.
        for old, new in ((current, cleared), (cleared, result)):
            faults.add(guard.judge(old, new, self._reference.engine.table, grants, frozenset()).faults)
        fields = {a: entry._replace(written=merge.written.get(a, entry.written)) for a, entry in fresh.fields.items()}
        # A mount that could not be taken back is in `before` too, and must not come to pass for the original.
        for address in (edit.address for edit in self._reversal if edit.field is Field.PREFAB):
            if address in fields and fields[address].old == current.stored(*address):
                fields[address] = fields[address]._replace(old=last[address].old)
        return result.data, fields

    def _may_overwrite(self, address: Address, held: Json) -> bool:
        """With a blueprint for each season on one file, each finds the work of the one before it there."""
        last = self._record.fields.get(address) if self._record else None
        if last and self._moves.follow(address[1], held) == last.written:  # Its file was moved behind its back.
            return True
        entries = (fields[address] for fields in self._neighbours_fields if address in fields)
        return self._session.discard_edits or any(entry.old != entry.written == held for entry in entries)

    @cached_property
    def _neighbours_fields(self) -> list[Mapping[Address, Written]]:
        found = []
        for path in self._lock_path.parent.glob("*.lock") if self.in_place else ():
            with contextlib.suppress(UipatchError):  # Other tools have lock files too.
                record = parse_lock(path, read_input(path)).get(self.file)
                found += [record.fields] if record and path != self._lock_path else []
        return found

    def _edited(self, fresh: Scene) -> Scene | None:
        """The output as it is, if it may hold somebody's work."""
        if self.in_place:
            return self._saved_reference if self._reversal else None
        saved, record = self._workspace.saved(self.file), self._record
        if saved is None or digest(saved) in (digest(fresh.data), record and record.generated):
            return None
        if record is None:
            message = f"{self.file} exists, and {self._lock_path.name} does not say that this blueprint made it."
            raise refuse("output-exists", message, "Choose another `output`, delete the file, or restore the lock.")
        if record.reference != digest(self.before.data) and self._session.discard_edits:
            return None
        if record.reference != digest(self.before.data):
            message = f"{self._reference.file} has changed since the last run, and {self.file} was edited by hand."
            remedy = (
                "Make the hand edits in the reference and use `--discard-edits`; or make the output this blueprint's "
                "`reference` too, and patch it in place from now on."
            )
            raise refuse("edit-conflict", message, remedy)
        return self._splicer.load(self.file, self._workspace.read(self.file))

    def stage(
        self,
        data: bytes,
        fresh: Scene,
        fields: Mapping[Address, Written],
        assets: set[str],
        sources: Iterable[Layer],
        faults: Faults,
    ) -> None:
        """Add the output and its lock file to the session's pending files, and its orphans to the removed."""
        saved = self._workspace.saved(self.file)
        self._workspace.replace(self.file, saved if saved and digest(saved) == digest(data) else data)
        files = self._settle(assets, faults)
        reference, generated = (None, None) if self.in_place else (digest(self.before.data), digest(fresh.data))
        layers = {layer.path: SeenLayer(layer.id, layer.rect) for layer in sources}
        made_as = self.first_name if self.first_name != self.file else None
        record = OutputRecord(reference, generated, fields, files, layers, {}, self.inheritance.fits(files), made_as)
        if self._workspace.pending[self.file] is saved and self._is_recorded and self._says_nothing_new(record):
            return
        content = format_lock(self._lock | {self.file: replace(record, seen=self._moves.survey(fields, files))})
        if digest(content) != self._session.inputs[self._lock_path]:
            self._session.lock_files[self._lock_path] = content

    def _says_nothing_new(self, record: OutputRecord) -> bool:
        """That a file has moved, or got an id from the editor, is not worth a write: the next run finds it again."""
        assert self._record is not None
        last = replace(self._record, seen={}, generated=record.generated if self._moves else self._record.generated)
        return format_lock({self.file: last}) == format_lock({self.file: record})

    def _settle(self, assets: set[str], faults: Faults) -> dict[str, str]:
        workspace, project, sidecars = self._workspace, self._reference.project, self._reference.engine.sidecars
        for file in sorted(assets & workspace.moved.keys() & workspace.pending.keys()):
            message = f"{file} has been renamed or moved to {workspace.moved[file]}, and would be generated again."
            remedy = "Move it back, or give its piece `prefab:` with the new name in place of its source."
            faults.add([Diagnostic("output-moved", message, remedy=remedy)])
        owned = self.inheritance.without_stranded(self.owned, faults)
        files, removed = settle_assets(project, sidecars, assets, owned)
        self._session.removed += removed
        return files
