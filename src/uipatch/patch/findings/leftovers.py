"""Where the old skin survives or comes back, and what of the design was left out."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from uipatch.model import STATE_FIELDS, Diagnostic, Field, Graphic, Layer, Node, Rect
from uipatch.model.paths import listing
from uipatch.patch.findings.patched import MOST_LISTED, Patched, warning
from uipatch.patch.resolve import Task
from uipatch_assemblers.cells import stem

_STATE_PHRASES = {"hover": "hovered over"}


def animated(patched: Patched) -> Iterator[Diagnostic]:
    driven: dict[tuple[Node, str], tuple[Task, list[Field]]] = {}
    for node, field, task in patched.changes():
        if field in node.animated and (field is not Field.SPRITE or _old_frames(patched, node) or not node.frames):
            driven.setdefault((node, node.animated[field]), (task, []))[1].append(field)
    for (node, clip), (task, fields) in driven.items():
        names = " and ".join(dict.fromkeys(fields))
        message = f'When the animation "{clip}" plays, it overrides the new {names} of "{node.path}".'
        if Field.SPRITE in fields and (frames := _old_frames(patched, node)):
            remedy = f"Swap {listing(frames, 4)} with `frames`."
        else:
            remedy = f'Update the keys of "{clip}", or leave the {names} out with `only`.'
        yield warning(task, node, "animated-field", message, remedy)


def _old_frames(patched: Patched, node: Node) -> list[str]:
    return sorted(set(node.frames) & set(patched.before.nodes[node.id].frames))


def unseen(patched: Patched) -> Iterator[Diagnostic]:
    for node, _, task in patched.changes(Field.SPRITE):
        graphic = node.graphic or Graphic()
        if reason := graphic.unseen or (graphic.fill and graphic.fill.empty and "its fill is saved at zero"):
            message = f'The new sprite on "{node.path}" does not show as saved: {reason}.'
            remedy = "That is right if the game reveals it; otherwise target the node that does show."
            yield warning(task, node, "never-shows", message, remedy)


def old_states(patched: Patched) -> Iterator[Diagnostic]:
    repainted = {node.control: task for node, _, task in patched.changes(Field.SPRITE) if node.control}
    switched = {control: task for control, _, task in patched.changes(*STATE_FIELDS.values())}
    for control, task in (switched | repainted).items():
        was = patched.before.nodes[control.id]
        old = [
            name
            for name, field in STATE_FIELDS.items()
            if field in control.states and (control.id, field, "") not in patched.changed
            if field in was.dormant or (control in repainted and control.states[field] == was.states.get(field))
        ]
        if old:
            when = " or ".join(_STATE_PHRASES.get(name, name) for name in old)
            message = f'"{control.path}" goes back to its old art when {when}.'
            yield warning(task, control, "old-state", message, f"Give the piece `states` for {', '.join(old)}.")


def old_art(patched: Patched) -> Iterator[Diagnostic]:
    """Nodes that wear an image which the patch replaced elsewhere are likely oversights; the rest are only listed."""
    repainted = {node.id for node, _, _ in patched.changes(Field.SPRITE)}
    replaced = {graphic.sprite for node in repainted if (graphic := patched.before.nodes[node].graphic)}
    settled = patched.kept | {task.binding.node.id for task in patched.tasks if Field.SPRITE in task.assembler.fields}
    twins: list[str] = []
    others: list[str] = []
    for node in patched.after.root.walk() if repainted else ():
        sprite = node.graphic.sprite if node.graphic and not node.graphic.unseen else None
        if sprite and sprite.file and node not in patched.mounted and node.id not in settled:
            (twins if sprite in replaced else others).append(node.path)
    remedy = "Give each a piece, or list it under `keep`."
    if twins:
        message = f"Still in art that the patch replaces elsewhere: {listing(twins, MOST_LISTED)}."
        yield Diagnostic("old-art", message, "warning", remedy)
    if others:
        yield Diagnostic("old-art", f"Still in old art: {listing(others, MOST_LISTED)}.", "note", remedy)


def runtime_cells(patched: Patched) -> Iterator[Diagnostic]:
    """Cells saved in a prefab are often placeholders, which code throws away to make its own from a file."""
    cells = {task.binding.cell: task for task in reversed(patched.tasks) if task.binding.cell}
    files = {file: (cell, task) for cell, task in cells.items() if (file := _file_of(cell))}
    redirected = {
        task.binding.node.slots.get(task.binding.options.slot) for task in patched.tasks if Field.PREFAB in task.fields
    }
    for file, (cell, task) in files.items():
        if file in redirected or file == patched.before.file:
            continue
        if users := [f"{u.script_field} in {u.file}" for u in patched.project.users(file) if u.script_field]:
            message = (
                f"The game may make its own cells from {file}, in the old art: it is named by {listing(users, 3)}."
            )
            remedy = f"Write a blueprint for {file}. Patch it in place, or set the field with `mount` and `slot`."
            yield warning(task, cell.parent or cell, "runtime-cells", message, remedy)


def _file_of(cell: Node) -> str | None:
    """The prefab that a cell is an instance of, or the one of its name that a script above it holds."""
    held = (file for above in cell.lineage() for file in above.slots.values() if file)
    return cell.prefab or next((file for file in held if stem(PurePosixPath(file).stem) == stem(cell.name)), None)


def unused_layers(patched: Patched) -> Iterator[Diagnostic]:
    """A design often shows more than the prefab, so only what lies on the prefab counts."""
    used = {*_consumed(task) for task in patched.tasks}
    if not used:
        return
    touched = {*layer.lineage() for layer in used}
    top, *_ = (layer for layer in touched if layer.parent is None)
    while patched.frame is None and len(inner := [child for child in top.children if child in touched]) == 1:
        top = inner[0]
    excluded = patched.context.excluded.union(*(task.binding.excluded for task in patched.tasks))
    after = patched.after
    accounted = [node.rect for node in after.root.walk() if node.id in patched.kept or node in patched.mounted]

    def missed(layer: Layer) -> bool:
        if not layer.shown or layer in excluded or layer.clipped or layer.kind == "adjustment":
            return False
        if layer.children:
            return any(map(missed, layer.children))
        if patched.frame is None or layer.rect.empty:
            return not layer.rect.empty
        rect = patched.frame.bounds(layer.rect)
        return _mostly_in(rect, after.root.rect) and not any(
            _pictures(rect, node, after.root.rect) for node in accounted
        )

    unused = [
        layer.path
        for layer in top.walk()
        if layer not in touched and layer.parent in touched and layer.visible and missed(layer)
    ]
    if unused:
        message = f"The design shows these, and no piece uses them: {listing(unused, MOST_LISTED)}."
        yield Diagnostic("unused-layers", message, "note", "Give each a piece, or list it under `exclude`.")


def _consumed(task: Task) -> Iterator[Layer]:
    binding, name = task.binding, task.assembler.name
    for source in (*layers for layers in (binding.layers, *binding.variants.values())):
        yield source
        for layer in source.walk() if name != "layout" else ():
            is_words = layer.type is not None
            if name == "mount" or is_words == (name == "text") or getattr(binding.options, "bake_text", False):
                yield layer


def _mostly_in(rect: Rect, other: Rect) -> bool:
    return rect.intersection(other).area * 2 >= rect.area


def _pictures(layer: Rect, node: Rect, root: Rect) -> bool:
    """Designers paint kept and mounted parts too. All that lies on a small one is part of it; not so on a backdrop."""
    return _mostly_in(layer, node) and node.area <= max(root.area / 10, layer.area * 1.5)
