"""Plans many blueprints side by side, and then writes them one at a time.

Workers only plan. The caller keeps their plans on disk, so its memory does not grow with the batch, and writes them in
a fixed order, planning again any whose inputs an earlier one changed. The bytes therefore do not depend on the workers.
"""

import pickle
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path

from uipatch.batch.schedule import Footprint, clashes, prerequisites
from uipatch.batch.workers import run_each
from uipatch.model import Diagnostic, Json
from uipatch.model.collector import collect_recent
from uipatch.model.plan import Plan
from uipatch.patch.assemble import Progress
from uipatch.patch.job import Job, refused


@dataclass(frozen=True)
class Batch:
    plans: tuple[Plan, ...]
    """In the order given. To keep a batch small, their files' contents, patches, inputs and pages are left out."""

    @property
    def ok(self) -> bool:
        return all(plan.ok for plan in self.plans)

    def to_json(self) -> dict[str, Json]:
        results = [plan.to_json() for plan in self.plans]
        return {
            "ok": self.ok,
            "diagnostics": [*result["diagnostics"] for result in results],
            "files": list(dict.fromkeys(*result["files"] for result in results)),
            "results": results,
        }


def run_batch(
    jobs: Sequence[Job], write: bool, executor: Executor | None, progress: Progress, finished: Callable[[Plan], None]
) -> Batch:
    """`finished` sees each whole plan, once."""
    results: dict[Path, Plan] = {}
    waiting = {job.blueprint: job for job in jobs}
    done: dict[Path, Job] = {}
    footprints: dict[Path, Footprint] = {}
    with tempfile.TemporaryDirectory() as folder:
        spool = {blueprint: Path(folder, str(number)) for number, blueprint in enumerate(waiting)}
        while waiting:
            for number, plan in enumerate(run_each(Job.plan, list(waiting.values()), executor, _crashed), 1):
                progress("Planning", number, len(waiting))
                footprints[plan.blueprint] = Footprint.of(plan)
                spool[plan.blueprint].write_bytes(pickle.dumps(plan))
            faults = clashes(footprints)
            needs = prerequisites({each: footprints[each] for each in waiting if each not in faults})
            # Blueprints that wait for each other go in the order given.
            for blueprint in [each for each in waiting if not needs.get(each)] or [next(iter(waiting))]:
                plan, job = pickle.loads(spool[blueprint].read_bytes()), waiting.pop(blueprint)
                plan = refused(plan, [faults[blueprint]]) if blueprint in faults else job.finish(plan, write)
                finished(plan)
                collect_recent()
                results[blueprint], done[blueprint] = _slimmed(plan), job
                progress("Writing" if write else "Checking", len(results), len(jobs))
            if not write:  # Nothing lands on disk, so the rest plan their prerequisites along with themselves.
                for blueprint, job in waiting.items():
                    ready = [
                        each for other in needs[blueprint] if other in done for each in (*done[other].after, other)
                    ]
                    waiting[blueprint] = replace(job, after=tuple(dict.fromkeys([*job.after, *ready])))
    return Batch(tuple(results[job.blueprint] for job in jobs))


def _crashed(job: Job, error: Exception) -> Plan:
    return Plan(job.blueprint, (Diagnostic("worker-failed", f"Planning failed: {error!r}.", file=str(job.blueprint)),))


def _slimmed(plan: Plan) -> Plan:
    files = tuple(replace(file, data=None if file.data is None else b"") for file in plan.files)
    return replace(plan, files=files, patch=(), inputs={}, page=None, chained=tuple(map(_slimmed, plan.chained)))
