"""Which of a batch's blueprints clash, and which have to wait for others, as their plans show."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from uipatch.blueprint.lock import lock_path
from uipatch.model import Diagnostic
from uipatch.model.paths import listing
from uipatch.model.plan import Plan
from uipatch.workspace import digest


@dataclass(frozen=True)
class Footprint:
    """The little of a plan that scheduling needs."""

    reads: frozenset[Path]
    writes: frozenset[Path]
    owns: Mapping[Path, str | None]
    """Its outputs and lock files, with the digests that they should have afterwards."""

    @classmethod
    def of(cls, plan: Plan) -> Footprint:
        written = {file.path: file.data for file in plan.files}
        own = [
            path for each in plan.walk() if plan.ok and each.output for path in (each.output, lock_path(each.blueprint))
        ]
        owns = {path: digest(data) if (data := written.get(path)) else plan.inputs.get(path) for path in own}
        # A plan that waits for a file is refused for now, but will write its output in the end.
        writes = written.keys() if plan.ok else filter(None, (each.output for each in plan.walk()))
        return cls(frozenset(plan.inputs), frozenset(writes), owns)


def clashes(footprints: Mapping[Path, Footprint]) -> dict[Path, Diagnostic]:
    """For each blueprint that wants other bytes in a file than another does: the fault."""
    wishes: dict[str, dict[Path, tuple[Path, str | None]]] = defaultdict(dict)
    for blueprint, footprint in footprints.items():
        for path, content in footprint.owns.items():
            wishes[str(path).casefold()][blueprint] = path, content  # One file, on most users' disks.
    faults = {}
    for wanted in wishes.values():
        if len({content for _, content in wanted.values()}) > 1:
            for blueprint, (path, _) in wanted.items():
                message = f"{listing(other.name for other in wanted)} would write different bytes to {path}."
                remedy = "Give each its own `output`, or put their pieces in one blueprint."
                faults[blueprint] = Diagnostic("output-shared", message, remedy=remedy, file=str(blueprint))
    return faults


def prerequisites(footprints: Mapping[Path, Footprint]) -> dict[Path, list[Path]]:
    """For each blueprint, those that change a file which it reads and does not write itself."""
    writers: dict[Path, list[Path]] = defaultdict(list)
    for blueprint, footprint in footprints.items():
        for path in footprint.writes:
            writers[path].append(blueprint)
    return {
        blueprint: sorted({*writers.get(path, ()) for path in footprint.reads - footprint.writes})
        for blueprint, footprint in footprints.items()
    }
