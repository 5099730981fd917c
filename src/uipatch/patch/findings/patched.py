"""What the findings are read from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from uipatch.assembly import Context
from uipatch.blueprint.lock import Address
from uipatch.engines.protocol import Project, Scene
from uipatch.model import Affine, Diagnostic, Field, Node, Size
from uipatch.patch.resolve import Task

MOST_LISTED = 20


@dataclass(frozen=True)
class Patched:
    project: Project
    before: Scene
    after: Scene
    tasks: Sequence[Task]
    changed: Mapping[Address, Task]
    kept: frozenset[str]
    context: Context
    frame: Affine | None
    """From the design's pixels to the root's units, if known."""
    canvas: Size | None = None
    """As the blueprint or the settings state it."""

    def changes(self, *fields: Field) -> Iterator[tuple[Node, Field, Task]]:
        """Of these fields or of all, on the patched nodes."""
        for (node, field, _), task in self.changed.items():
            if not fields or field in fields:
                yield self.after.nodes[node], field, task

    @cached_property
    def mounted(self) -> frozenset[Node]:
        """The patched nodes that came with a mounted prefab."""
        points = (node for node, _, task in self.changes(Field.PREFAB) if not task.binding.options.slot)
        return frozenset(
            *instance.walk()
            for point in points
            for instance in ([point] if point.prefab is not None else point.children[-1:])
        )


def warning(task: Task, node: Node, code: str, message: str, remedy: str | None = None) -> Diagnostic:
    return Diagnostic(code, message, "warning", remedy, node=node.path).at(task.binding.origin)
