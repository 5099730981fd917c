"""What a patch that passes the guard may still get wrong on screen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from uipatch.blueprint.lock import Address
from uipatch.engines.protocol import Project, Scene
from uipatch.model import STATE_FIELDS, Diagnostic, Field, Node
from uipatch.model.paths import listing
from uipatch.patch.resolve import Task
from uipatch_assemblers.cells import stem

_MOVED = 0.51


@dataclass(frozen=True)
class Patched:
    project: Project
    before: Scene
    after: Scene
    tasks: Sequence[Task]
    changed: Mapping[Address, Task]
    kept: frozenset[str]


def findings(patched: Patched) -> Iterator[Diagnostic]:
    for check in (_animated, _unseen, _old_states, _old_art, _missing_glyphs, _moved_along, _runtime_cells):
        yield from check(patched)


def _warning(task: Task, node: Node, code: str, message: str, remedy: str | None = None) -> Diagnostic:
    return Diagnostic(code, message, "warning", remedy, node=node.path).at(task.binding.origin)


def _changes(patched: Patched, *fields: Field) -> Iterator[tuple[Node, Field, Task]]:
    for (node, field, _), task in patched.changed.items():
        if not fields or field in fields:
            yield patched.after.nodes[node], field, task


def _animated(patched: Patched) -> Iterator[Diagnostic]:
    for node, field, task in _changes(patched):
        old_frames = set(node.frames) & set(patched.before.nodes[node.id].frames)
        if field in node.animated and (field is not Field.SPRITE or old_frames or not node.frames):
            message = f'The animation "{node.animated[field]}" drives the {field} of "{node.path}" when it plays.'
            if field is Field.SPRITE and old_frames:
                remedy = f"Swap {listing(sorted(old_frames), 4)} with `frames`."
            else:
                remedy = "Update the clip's keys, or leave the field out with `only`."
            yield _warning(task, node, "animated-field", message, remedy)


def _unseen(patched: Patched) -> Iterator[Diagnostic]:
    for node, _, task in _changes(patched, Field.SPRITE):
        if node.graphic and node.graphic.unseen:
            yield _warning(
                task,
                node,
                "never-shows",
                f'The new sprite on "{node.path}" does not show as saved: {node.graphic.unseen}.',
            )


def _old_states(patched: Patched) -> Iterator[Diagnostic]:
    for node, _, task in _changes(patched, Field.SPRITE):
        if control := node.control:
            old = [
                name
                for name, field in STATE_FIELDS.items()
                if field in control.states and (control.id, field, "") not in patched.changed
                if control.states[field] == patched.before.nodes[control.id].states.get(field)
            ]
            if old:
                message = f'"{control.path}" goes back to its old art when {", ".join(old)}.'
                yield _warning(task, control, "old-state", message, "Give the piece `states` for these.")


def _old_art(patched: Patched) -> Iterator[Diagnostic]:
    """Nodes that wear an image which the patch replaced elsewhere are likely oversights; the rest are only listed."""
    repainted = {node.id for node, _, _ in _changes(patched, Field.SPRITE)}
    replaced = {graphic.sprite for node in repainted if (graphic := patched.before.nodes[node].graphic)}
    mounted = {
        below
        for node, _, task in _changes(patched, Field.PREFAB)
        for below in node.walk()
        if not task.binding.options.slot
    }
    declared = {task.binding.node.id for task in patched.tasks if Field.SPRITE in task.assembler.fields}
    twins: list[str] = []
    others: list[str] = []
    for node in patched.after.root.walk() if repainted else ():
        sprite = node.graphic.sprite if node.graphic and not node.graphic.unseen else None
        if sprite and sprite.file and node not in mounted and node.id not in declared and node.id not in patched.kept:
            (twins if sprite in replaced else others).append(node.path)
    remedy = "Give each a piece, or list it under `keep`."
    if twins:
        message = f"Still in art that the patch replaces elsewhere: {listing(twins, 20)}."
        yield Diagnostic("old-art", message, "warning", remedy)
    if others:
        yield Diagnostic("old-art", f"Still in old art: {listing(others, 20)}.", "note", remedy)


def _missing_glyphs(patched: Patched) -> Iterator[Diagnostic]:
    for node, _, task in _changes(patched, Field.TEXT, Field.FONT):
        if node.label and (missing := patched.project.font(node.label.font).missing(node.label.text)):
            message = f'{node.label.font}, the font of "{node.path}", lacks the glyphs "{missing}".'
            remedy = "Map the design's font to one that has them, under `fonts` in uipatch.yaml."
            yield _warning(task, node, "missing-glyphs", message, remedy)


def _moved_along(patched: Patched) -> Iterator[Diagnostic]:
    placed = {node.id for node, _, _ in _changes(patched, Field.POSITION, Field.SIZE, Field.TEXT, Field.FONT_SIZE)}
    placed |= {task.binding.node.id for task in patched.tasks if task.assembler.name == "layout"}
    moved = [
        node.path
        for node in patched.after.root.walk()
        if node.id not in placed and (old := patched.before.nodes.get(node.id))
        if max(abs(a - b) for a, b in zip(old.rect, node.rect, strict=True)) > _MOVED
    ]
    if moved:
        message = f"These keep their stored values, but move or resize with what changed: {listing(moved, 20)}."
        yield Diagnostic("moved-along", message, "note")


def _runtime_cells(patched: Patched) -> Iterator[Diagnostic]:
    """Cells saved in a prefab are often placeholders, which code throws away to make its own from a file."""
    cells = {task.binding.cell: task for task in reversed(patched.tasks) if task.binding.cell}
    files = {file: (cell, task) for cell, task in cells.items() if (file := _file_of(cell))}
    for file, (cell, task) in files.items():
        if any(
            Field.PREFAB in other.fields and file == other.binding.node.slots.get(other.binding.options.slot)
            for other in patched.tasks
        ):
            continue
        users = [f"{user.script_field} in {user.file}" for user in patched.project.users(file) if user.script_field]
        if users and file != patched.before.file:
            message = (
                f"The game may make its own cells from {file}, in the old art: it is named by {listing(users, 3)}."
            )
            remedy = "Write a blueprint for that file. Patch it in place, or set the field with `mount` and `slot`."
            yield _warning(task, cell.parent or cell, "runtime-cells", message, remedy)


def _file_of(cell: Node) -> str | None:
    """The prefab that a cell is an instance of, or the one of its name that a script above it holds."""
    held = (file for above in cell.lineage() for file in above.slots.values() if file)
    return cell.prefab or next((file for file in held if stem(PurePosixPath(file).stem) == stem(cell.name)), None)
