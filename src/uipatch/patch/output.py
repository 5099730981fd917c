"""A blueprint's output over time: what earlier runs left, and how this run's result joins it."""

import contextlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from uipatch.blueprint.lock import Address, OutputRecord, SeenLayer, Written, format_lock, lock_path, parse_lock
from uipatch.engines.protocol import Scene
from uipatch.engines.registry import OpenFile
from uipatch.model import Json, Layer, UipatchError, refuse
from uipatch.patch import guard
from uipatch.patch.faults import Faults
from uipatch.patch.merge import Merge, Result, restores
from uipatch.patch.orphans import settle_assets
from uipatch.patch.session import Session
from uipatch.patch.splicer import Splicer
from uipatch.workspace import digest, read_input


class Output:
    def __init__(self, file: str, reference: OpenFile, blueprint: Path, session: Session, splicer: Splicer) -> None:
        self.file, self.in_place = file, file == reference.file
        self._reference, self._session, self._splicer = reference, session, splicer
        self._workspace = reference.project.workspace
        self._lock_path = lock_path(blueprint)
        self._lock = parse_lock(self._lock_path, session.read_if_present(self._lock_path))
        self._record = self._lock.get(file)
        self._saved_reference = reference.load(splicer.viewport)
        # A file that was patched in place is no longer its own reference, until the old values are put back.
        patched = self._record.fields if self.in_place and self._record else {}
        self._reversal = restores(self._saved_reference, {address: entry.old for address, entry in patched.items()})
        # What cannot be put back, such as a prefab that has been deleted since, stays as it is.
        self.before = splicer.splice(self._saved_reference, self._reversal, unrestored := Faults())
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
        current = self._edited(fresh.scene)
        if current is None or self._record is None:
            return fresh.scene.data, fresh.fields
        merge = Merge(current, self._record.fields, fresh, self._splicer, faults, self._may_overwrite)
        cleared, result = merge.run()
        known = fresh.scene.nodes | self.before.nodes | current.nodes
        grants = guard.grants_on((known[node], field, detail) for node, field, detail in merge.redone)
        # A field that no piece names any more is taken back even if its node is kept now.
        for old, new in ((current, cleared), (cleared, result)):
            faults.add(guard.judge(old, new, self._reference.engine.table, grants, frozenset()).faults)
        redone = {
            a: entry._replace(written=result.stored(*a)) for a, entry in fresh.fields.items() if a in merge.redone
        }
        return result.data, {**fresh.fields, **redone}

    def _may_overwrite(self, address: Address, held: Json) -> bool:
        """With a blueprint for each season on one file, each finds the work of the one before it there."""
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
        self, data: bytes, fresh: Scene, fields: Mapping[Address, Written], assets: set[str], sources: Iterable[Layer]
    ) -> None:
        """Add the output and its lock file to the session's pending files, and its orphans to the removed."""
        saved = self._workspace.saved(self.file)
        self._workspace.replace(self.file, saved if saved and digest(saved) == digest(data) else data)
        files, removed = settle_assets(self._reference.project, self._reference.engine.sidecars, assets, self.owned)
        self._session.removed += removed
        reference, generated = (None, None) if self.in_place else (digest(self.before.data), digest(fresh.data))
        layers = {layer.path: SeenLayer(layer.id, layer.rect) for layer in sources}
        content = format_lock(self._lock | {self.file: OutputRecord(reference, generated, fields, files, layers)})
        if digest(content) != self._session.inputs[self._lock_path]:
            self._session.lock_files[self._lock_path] = content
