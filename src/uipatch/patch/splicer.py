"""Splices edits into a scene and reads the result again."""

from collections.abc import Sequence
from dataclasses import dataclass

from uipatch.engines.protocol import Project, Scene, Splice, Viewport
from uipatch.model import Color, Edit, Field, NewSprite, Node, Restore, has_errors, refuse
from uipatch.model.values import field_value
from uipatch.patch.faults import Faults

_OWN_CALL = (Field.SIZE, Field.POSITION, Field.PREFAB)


@dataclass(frozen=True)
class Splicer:
    project: Project
    viewport: Viewport

    def load(self, file: str, data: bytes) -> Scene:
        return self.project.load(file, data, self.viewport)

    def splice(self, scene: Scene, edits: Sequence[Edit], faults: Faults) -> Scene:
        """A batch that the engine refuses is left out, and its faults are recorded."""
        looks = [edit for edit in edits if edit.field not in _OWN_CALL]
        for batch in filter(None, (looks, *([edit for edit in edits if edit.field is own] for own in _OWN_CALL))):
            with faults.catching(batch[0].origin):
                data, diagnostics = _spliced(scene, batch)
                faults.add(diagnostics, batch[0].origin)
                if data != scene.data and not has_errors(diagnostics):
                    scene = self.load(scene.file, data)
        return scene

    def restore_what_can_be(self, scene: Scene, edits: Sequence[Edit], faults: Faults) -> Scene:
        """One mount that cannot be taken back does not hold up the others."""
        mounts = [edit for edit in edits if edit.field is Field.PREFAB]
        scene = self.splice(scene, [edit for edit in edits if edit.field is not Field.PREFAB], faults)
        together = self.splice(scene, mounts, trial := Faults())
        if not trial.failed:
            return together
        for edit in mounts:
            scene = self.splice(scene, [edit] if edit.node in scene.nodes else [], faults)
        return scene


def _spliced(scene: Scene, edits: Sequence[Edit]) -> Splice:
    """What a `Restore` holds comes from the lock file, in a shape that only its engine knows."""
    try:
        return scene.splice(edits)
    except TypeError, ValueError, LookupError, AttributeError, ArithmeticError:
        if not any(isinstance(edit.value, Restore) for edit in edits):
            raise
        message = f"The lock file holds values for {scene.file} that uipatch did not write."
        raise refuse("lock-damaged", message, "Restore it from version control.") from None


def took_effect(edit: Edit, node: Node) -> bool:
    """Whether the node, read again after the splice, shows the edit's value as nearly as engines store it."""
    value, shown = edit.value, field_value(node, edit.field, edit.detail)
    if isinstance(value, NewSprite):
        return value.file in node.frames if edit.detail else shown == value.file
    if edit.field is Field.PREFAB and not edit.detail and node.prefab is None:
        return bool(node.children) and node.children[-1].prefab == value
    if shown is None:
        return False
    if isinstance(value, Color):
        return all(abs(a - b) <= 1 for a, b in zip(Color.parse(shown).rgba8, value.rgba8, strict=True))
    if isinstance(value, float):
        return bool(abs(shown - value) <= 1)
    if isinstance(value, str):
        return shown == value or (edit.field is Field.ALIGN and value == "justify")
    return True
