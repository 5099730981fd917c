"""Runs the assemblers, phase by phase, and splices what they propose."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from itertools import groupby

from uipatch.assembly import Art, Context, Phase, Proposal
from uipatch.blueprint.lock import Address
from uipatch.engines.protocol import Scene
from uipatch.model import Diagnostic, Edit, Field, NewSprite, Node, Origin, Shift, UipatchError
from uipatch.patch.faults import Faults
from uipatch.patch.inheritance import Inheritance, Succession
from uipatch.patch.resolve import Task
from uipatch.patch.splicer import Splicer, took_effect
from uipatch.patch.sprites import SpriteStore

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the steps finished and the steps in all."""

# A label without these is still right in substance, and most engines need a part for them that may not be there.
_OPTIONAL = frozenset({Field.FONT, Field.OUTLINE, Field.SHADOW, Field.ALIGN, Field.FONT_SIZE, Field.COLOR})
# Fitters and whole-number engines settle this far from a written value, in the root's units.
_SETTLES_WITHIN = 1.5


def no_progress(doing: str, done: int, total: int) -> None:
    pass


@dataclass
class Assembly:
    scene: Scene
    """As patched so far."""
    context: Context
    splicer: Splicer
    sprites: SpriteStore
    inheritance: Inheritance
    pool: Executor
    faults: Faults
    progress: Progress
    owners: dict[Address, Task] = field(default_factory=dict)
    """Each field that a piece governs, whether or not its value had to change."""
    batches: list[list[Edit]] = field(default_factory=list)
    """The edits, as they were spliced."""

    def run(self, tasks: Sequence[Task]) -> None:
        phases = {phase: [task for task in tasks if task.assembler.phase is phase] for phase in Phase}
        self._write(phases[Phase.TEXT])
        placed = self._lay_out(phases[Phase.LAYOUT])
        self._write(phases[Phase.ART])
        self._write(phases[Phase.MOUNT])
        if self._proposals(placed):  # An old image may have held its node at a minimum size.
            self._lay_out(placed)
            self.faults.add(self._overridden(placed))
        if not self.faults.failed:
            busy = {task.binding.origin for task in self.owners.values()}
            idle = Diagnostic("piece-idle", "This piece writes no field.", "warning", "Check its `only` and options.")
            self.faults.add(idle.at(task.binding.origin) for task in tasks if task.binding.origin not in busy)

    def _proposals(self, tasks: Sequence[Task]) -> list[tuple[Task, Proposal]]:
        def ask(task: Task) -> Sequence[Proposal | Diagnostic]:
            try:
                return list(task.assembler.propose(task.binding, self.scene.nodes[task.binding.node.id], self.context))
            except UipatchError as error:
                return error.diagnostics

        cutting = {index: self.pool.submit(ask, task) for index, task in enumerate(tasks) if self._cuts(task)}
        proposals = []
        for index, task in enumerate(tasks):
            answers = cutting[index].result() if index in cutting else ask(task)
            if index in cutting:
                self.progress("Cutting sprites", index + 1, len(tasks))
            for answer in answers:
                if isinstance(answer, Diagnostic):
                    self.faults.add([answer], task.binding.origin)
                # What `only` leaves out is dropped. What the whitelist lacks goes on, for the guard to refuse.
                elif answer.field in task.fields or answer.field not in task.assembler.fields:
                    proposals.append((task, answer))
        return proposals

    def _cuts(self, task: Task) -> bool:
        """Layout cuts a node's new art too, the first time that it needs its box."""
        phase, node = task.assembler.phase, task.binding.node.id
        unmeasured = node in self.context.painters and node not in self.context.painted_boxes
        return phase is Phase.ART or (phase is Phase.LAYOUT and unmeasured)

    def _write(self, tasks: Sequence[Task]) -> None:
        proposals = [
            (task, proposal)
            for task, proposal in self._writable(self._proposals(tasks))
            if self._own(task, proposal.node, proposal.field, proposal.detail)
        ]
        edits = self._splice(proposals)
        for edit in edits if not self.faults.failed else ():
            node = self.scene.nodes[edit.node]
            if not took_effect(edit, node):
                message = f'The {edit.field} written to "{node.path}" would not show.'
                fault = Diagnostic("no-effect", message, remedy=node.limits.get(edit.field), node=node.path)
                self.faults.add([fault], edit.origin)

    def _splice(self, proposals: Sequence[tuple[Task, Proposal]]) -> list[Edit]:
        arts = [proposal.value for _, proposal in proposals if isinstance(proposal.value, Art)]
        sprites = iter(self.sprites.store(arts, self.pool) if arts else ())
        edits = [
            Edit(node.id, name, next(sprites) if isinstance(value, Art) else value, detail, task.binding.origin)
            for task, (node, name, value, _, detail) in proposals
        ]
        before, self.scene = self.scene, self.splicer.splice(self.scene, edits, self.faults)
        if self.inheritance.pass_on(self._successions(edits, proposals), self.faults, may_rescale=True):
            self.scene = self.splicer.splice(before, edits, self.faults)
        self.batches.append(edits)
        return edits

    def _successions(self, edits: Sequence[Edit], proposals: Sequence[tuple[Task, Proposal]]) -> Iterator[Succession]:
        for edit, (_, proposal) in zip(edits, proposals, strict=True):
            old = self.inheritance.predecessor(edit.address)
            if old and isinstance(edit.value, NewSprite) and isinstance(proposal.value, Art):
                yield Succession(old, edit.value.file, edit.origin, proposal.value.border_stated)

    def _writable(self, proposals: Sequence[tuple[Task, Proposal]]) -> Iterator[tuple[Task, Proposal]]:
        """The rest are reported, together where a node has one reason for several fields."""
        barred: dict[tuple[Origin, str, str, bool], list[Field]] = {}
        for task, proposal in proposals:
            node, name = proposal.node, proposal.field
            if name in node.writable or proposal.detail in node.slots:
                yield task, proposal
            else:
                reason = node.limits.get(name) or f"It can take {', '.join(sorted(node.writable))}."
                key = task.binding.origin, node.path, reason, name in _OPTIONAL
                barred.setdefault(key, []).append(name)
        for (origin, path, reason, optional), names in barred.items():
            message = f'"{path}" cannot take the design\'s {", ".join(dict.fromkeys(names))}.'
            fault = Diagnostic("field-unsupported", message, "warning" if optional else "error", reason, node=path)
            self.faults.add([fault], origin)

    def _own(self, task: Task, node: Node, name: Field, detail: str = "") -> bool:
        owner = self.owners.setdefault((node.id, name, detail), task)
        if owner is not task:
            message = f'The {name} of "{node.path}" is also written by the piece on line {owner.binding.origin.line}.'
            fault = Diagnostic("field-conflict", message, remedy="Drop one, or narrow it with `only`.", node=node.path)
            self.faults.add([fault], task.binding.origin)
        return owner is task

    def _lay_out(self, tasks: Sequence[Task]) -> list[Task]:
        """Parents first, since a child is placed against its parent's new rectangle. Returns the sound tasks."""
        tasks = [t for t in tasks if all([self._own(t, t.binding.node, name) for name in t.fields])]  # noqa: C419
        targets = {task.binding.node for task in tasks}

        def level(task: Task) -> int:
            return sum(above in targets for above in task.binding.node.lineage())

        for _, group in groupby(sorted(tasks, key=level), key=level):
            siblings = list(group)
            for later in (Field.POSITION, Field.SIZE):  # Sizes, and then positions: a size moves a node's corner.
                self._splice(
                    [
                        (task, proposal)
                        for task, proposal in self._proposals(siblings)
                        if proposal.field is not later and proposal.field in proposal.node.writable
                    ]
                )
        return tasks

    def _overridden(self, tasks: Sequence[Task]) -> Iterator[Diagnostic]:
        for task, (node, name, value, _, _) in self._proposals(tasks):
            assert isinstance(value, tuple)
            if isinstance(value, Shift):
                miss, scale = value, (node.parent or node).transform.scale
            else:
                miss, scale = Shift(value[0] - node.size.width, value[1] - node.size.height), node.transform.scale  # type: ignore[operator]
            if max(abs(miss.dx * scale[0]), abs(miss.dy * scale[1])) > _SETTLES_WITHIN:
                message = f'The {name} of "{node.path}" stays ({miss.dx:g}, {miss.dy:g}) away from the design\'s.'
                cause = node.limits.get(name) or "The engine's layout overrides it."
                remedy = f"{cause} To go without it, drop `layout` or narrow it with `only`."
                yield Diagnostic("layout-driven", message, remedy=remedy, node=node.path).at(task.binding.origin)
