"""Brings this run's edits into an output that people may have edited since the last run.

For each field there are three values: what the last run wrote, what the file holds now, and what this run wants. A
node's fields share stored keys, so a node on which anything changes has all of its fields taken back and this run's
edits made again, but for those edited by hand. Other nodes are not touched.

A field is several stored keys. A tweak is a hand edit of some that leaves the field showing the same, such as a margin
beside a sprite, and it is carried over to the new value unless this run changes the same keys.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from uipatch.blueprint.lock import Address, Written
from uipatch.engines.protocol import Scene
from uipatch.model import Diagnostic, Edit, Field, Json, Origin, Restore
from uipatch.model.paths import listing
from uipatch.model.values import field_value
from uipatch.patch.faults import Faults
from uipatch.patch.splicer import Splicer
from uipatch.patch.stored_values import blend, differing_keys

# What these show depends on other nodes, which a colleague may have moved.
_LAID_OUT = (Field.POSITION, Field.SIZE)


def restores(scene: Scene, values: Mapping[Address, Json]) -> list[Edit]:
    """The edits that would give the scene these stored values."""
    return [
        Edit(node, name, Restore(value), detail)
        for (node, name, detail), value in values.items()
        if node in scene.nodes and value != scene.stored(node, name, detail)
    ]


@dataclass(frozen=True)
class Result:
    """What this run made of the reference."""

    scene: Scene
    fields: Mapping[Address, Written]
    batches: Sequence[Sequence[Edit]]
    """The edits, as they were spliced."""
    origins: Mapping[Address, Origin]


@dataclass
class Merge:
    current: Scene
    last: Mapping[Address, Written]
    fresh: Result
    splicer: Splicer
    faults: Faults
    may_overwrite: Callable[[Address, Json], bool]
    """Whether a value that this blueprint did not write is nobody's hand edit, or one to discard."""
    discard_edits: bool = False
    redone: set[Address] = field(default_factory=set)
    """The fields that the merge was free to write."""
    written: dict[Address, Json] = field(default_factory=dict)
    """What it wrote to them, without the tweaks, which stay hand edits for the next run."""
    _tweaks: dict[Address, tuple[Json, Json]] = field(default_factory=dict)
    """To carry over: the value before and after the hand edit."""
    _clashes: dict[Address, list[str]] = field(default_factory=dict)
    """The keys of the tweaks that cannot be carried over."""

    def run(self) -> tuple[Scene, Scene]:
        """The output with the old fields taken back, and then with the new ones written."""
        wanted = self.fresh.fields
        foreign = {address for address, entry in self.last.items() if not _holds(self.current, address, entry.written)}
        edited = self._by_hand(self.current, foreign)
        changing = {address for address in {*self.last, *wanted} if self._changes(address)} | (foreign - edited)
        units = {self._unit(address) for address in changing}
        self.redone = {address for address in {*self.last, *wanted} - edited if self._unit(address) in units}
        scene = self._take_back(self.current, {a: e for a, e in self.last.items() if a in self.redone})

        # Only now can a field that is new to the blueprint be compared with the reference's.
        new = {a: entry for a, entry in wanted.items() if a in self.redone and a not in self.last}
        edited |= self._by_hand(scene, (a for a, entry in new.items() if not _holds(scene, a, entry.old)))
        self.redone -= edited
        scene = cleared = self._take_back(scene, {a: entry for a, entry in new.items() if a in self.redone})
        for batch in self.fresh.batches:
            scene = self.splicer.splice(scene, [edit for edit in batch if edit.address in self.redone], self.faults)
        for address in sorted(edited):
            self._report(address)
        self.written = {a: scene.stored(*a) for a in self.redone if a[0] in scene.nodes}
        scene = self._tweak(scene)
        self._verify(scene, edited)
        return cleared, scene

    def _by_hand(self, scene: Scene, foreign: Iterable[Address]) -> set[Address]:
        """Without the tweaks that can be carried over."""
        edited = {a for a in foreign if a[0] not in scene.nodes or not self.may_overwrite(a, scene.stored(*a))}
        bases = {
            a: self.last[a].written if a in self.last else self.fresh.fields[a].old
            for a in sorted(edited)
            if a[0] in scene.nodes and self._changes(a)
        }
        unedited = self.splicer.restore_what_can_be(scene, restores(scene, bases), Faults())
        for address, base in bases.items():
            if _essence(unedited, address) != _essence(scene, address):
                continue
            held, wanted = scene.stored(*address), self.fresh.fields.get(address)
            if address[1] in (*_LAID_OUT, Field.PREFAB):
                self._clashes[address] = differing_keys(base, held)
            elif clashes := blend(base, held, wanted.written if wanted else self.last[address].old)[1]:
                self._clashes[address] = clashes
            else:
                self._tweaks[address] = base, held
        return edited - self._tweaks.keys()

    def _tweak(self, scene: Scene) -> Scene:
        values = {}
        for address in sorted(self._tweaks.keys() & self.written.keys()):
            values[address], self._clashes[address] = blend(*self._tweaks[address], self.written[address])
            if self._clashes[address]:
                self._conflict(address)
        return self.splicer.splice(scene, restores(scene, values), self.faults)

    def _changes(self, address: Address) -> bool:
        last, wanted = self.last.get(address), self.fresh.fields.get(address)
        if last and wanted:
            return bool(last.written != wanted.written)
        entry = last or wanted
        return entry is not None and entry.old != entry.written

    def _unit(self, address: Address) -> object:
        """What is redone together: a node with its control. A mount is apart, as it holds people's overrides."""
        node = self.fresh.scene.nodes.get(address[0])
        return address if address[1] is Field.PREFAB or node is None else (node.control or node).id

    def _take_back(self, scene: Scene, entries: Mapping[Address, Written]) -> Scene:
        edits = restores(scene, {address: entry.old for address, entry in entries.items()})
        # A mount that is only being replaced can do without: its first prefab may be gone, or it holds people's work.
        replaced = [edit for edit in edits if edit.field is Field.PREFAB and edit.address in self.fresh.fields]
        scene = self.splicer.splice(scene, [edit for edit in edits if edit not in replaced], self.faults)
        bare = [e for e in replaced if e.node in scene.nodes and (self.discard_edits or not scene.additions(e.node))]
        return self.splicer.restore_what_can_be(scene, bare, Faults())

    def _report(self, address: Address) -> None:
        wanted, exists = self.fresh.fields.get(address), address[0] in self.current.nodes
        # A mount point does not show what was appended to it, or which version of a prefab it copies.
        telling = address[1] not in (*_LAID_OUT, Field.PREFAB)
        shows_it = telling and _shown(self.current, address) == _shown(self.fresh.scene, address)
        if wanted and exists and (shows_it or _holds(self.current, address, wanted.written)):
            return
        if (wanted and self._changes(address)) or (address[1] is Field.PREFAB and address in self._clashes):
            self._conflict(address)
            return
        path = (wanted or self.last[address]).path
        what = f'The {address[1]} of "{path}" was edited' if exists else f'"{path}" was deleted or renamed'
        remedy = "`--discard-edits` takes the design's value instead." if exists and wanted else None
        message = f"{what} by hand in {self.current.file}, and that stays."
        self.faults.add(
            [Diagnostic("hand-edit-kept", message, "note", remedy, node=path)], self.fresh.origins.get(address)
        )

    def _conflict(self, address: Address) -> None:
        name, path, file = address[1], (self.fresh.fields.get(address) or self.last[address]).path, self.current.file
        if keys := self._clashes.get(address):
            message = f'Changing the {name} of "{path}" would lose hand edits in {file}, to {listing(keys, 5)}.'
            keeping = "Take those back, or leave the piece as it was."
        else:
            what = f'"{path}" was deleted or renamed by hand'
            if address[0] in self.current.nodes:
                what = f'The {name} of "{path}" was edited by hand to {_shown(self.current, address)!r}'
            message = f"{what} in {file}, and this run would set its {name} to {_shown(self.fresh.scene, address)!r}."
            keeping = "To keep the edit, leave the field out with `only`."
        remedy = f"{keeping} To take the design's, use `--discard-edits`."
        self.faults.add(
            [Diagnostic("edit-conflict", message, remedy=remedy, node=path)], self.fresh.origins.get(address)
        )

    def _verify(self, scene: Scene, edited: set[Address]) -> None:
        """Where a hand edit and a redone field share a stored key, one of them may have lost."""
        expected = dict.fromkeys(self.redone & self.fresh.fields.keys(), self.fresh.scene)
        for address, source in (
            (expected | dict.fromkeys(edited, self.current)).items() if edited or self._tweaks else ()
        ):
            if address[1] not in _LAID_OUT and _shown(scene, address) != _shown(source, address):
                self._conflict(address)


def _holds(scene: Scene, address: Address, stored: Json) -> bool:
    return address[0] in scene.nodes and scene.stored(*address) == stored


def _shown(scene: Scene, address: Address) -> Json:
    node = scene.nodes.get(address[0])
    return node and field_value(node, *address[1:])


def _essence(scene: Scene, address: Address) -> Json:
    """As `_shown`, with what was appended to a mount point."""
    node, shown = scene.nodes.get(address[0]), _shown(scene, address)
    if node and shown is None and address[1:] == (Field.PREFAB, ""):
        return [child.prefab for child in node.children if child.prefab]
    return shown
