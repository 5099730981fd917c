"""Which record of a lock file is an output's, when outputs can be renamed."""

from dataclasses import replace

from uipatch.blueprint.lock import Lock
from uipatch.engines.protocol import Project
from uipatch.model import refuse
from uipatch.patch.whereabouts import is_same, new_places


def with_renamed(lock: Lock, project: Project, output: str, in_place: bool) -> Lock:
    """An output that the blueprint now calls by its new name keeps its record."""
    workspace = project.workspace
    for file, record in lock.items() if output not in lock and workspace.exists(output) else ():
        seen, same_kind = record.seen.get(file), in_place == (record.reference is None)
        if seen and same_kind and not workspace.exists(file) and is_same(project, output, seen):
            others = {name: each for name, each in record.seen.items() if name != file}
            first = record.made_as or file
            renamed = replace(record, seen=others | {output: seen}, made_as=None if first == output else first)
            return {name: each for name, each in lock.items() if name != file} | {output: renamed}
    return lock


def require_unmoved(lock: Lock, project: Project, output: str, reference: str) -> None:
    """A renamed copy may be the one that the game uses, or one put aside to keep: only its owner knows."""
    seen = lock[output].seen.get(output) if output in lock and not project.workspace.exists(output) else None
    for place in new_places(project, output, seen) if seen else ():
        if place != reference and place not in lock:
            remedy = (
                "To go on patching it, name it as `output`. To leave it and make a new copy, use `--discard-edits`."
            )
            raise refuse("output-moved", f"{output} has been renamed or moved to {place}.", remedy)
