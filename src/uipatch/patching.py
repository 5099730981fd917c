"""`plan`, `apply` and `undo`, for one blueprint or many."""

import re
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from uipatch.blueprint.protection import write_report
from uipatch.blueprint.schema import BLUEPRINT_SUFFIXES, load_blueprint
from uipatch.engines.registry import open_file
from uipatch.model import UipatchError, refuse
from uipatch.model.plan import Plan
from uipatch.patch.assemble import Progress, no_progress
from uipatch.patch.job import Job
from uipatch.patch.places import existing
from uipatch.patch.planner import Work
from uipatch.patch.saved_plan import format_plan, parse_plan
from uipatch.patch.undo import Undone, project_near, undo_last
from uipatch.workspace import read_input
from uipatch.workspace.files import real_path
lazy from uipatch.batch.runner import Batch, run_batch
lazy from uipatch.batch.workers import executor_for, expand
lazy from uipatch.review.page import plan_page

_BLUEPRINT_KEY = re.compile(rb"""^[ {]*["']?(?:reference|pieces)["']?\s*:""", re.MULTILINE)


def plan(
    blueprint: str | Path,
    design: str | Path | None = None,
    *,
    check: bool = False,
    discard_edits: bool = False,
    page: bool = False,
    progress: Progress = no_progress,
) -> Plan:
    """Work out what `apply` would write. A refusal is a plan that is not `ok`, never an exception.

    With `check`, anything left to write is an error. With `page`, the plan carries its review page.
    """
    return replace(_job(blueprint, design, page), check=check, discard_edits=discard_edits, progress=progress).run(
        write=False
    )


def apply(
    blueprint: str | Path,
    design: str | Path | None = None,
    *,
    discard_edits: bool = False,
    page: bool = False,
    progress: Progress = no_progress,
) -> Plan:
    """Patch, and return the plan that was written. If it is not `ok`, nothing was.

    With `discard_edits`, the design wins over hand edits to the output.
    """
    return replace(_job(blueprint, design, page), discard_edits=discard_edits, progress=progress).run(write=True)


def save_plan(plan: Plan, file: str | Path) -> None:
    """Save a plan for `apply_plan`. It replaces no file but an earlier plan."""
    path = Path(file)
    if path.is_file() and path.stat().st_size:
        try:
            parse_plan(path, read_input(path))
        except UipatchError:
            raise refuse("file-exists", f"{path} exists, and is not a saved plan.", file=str(path)) from None
    write_report(path, format_plan(plan, path))


def apply_plan(file: str | Path, *, page: bool = False, progress: Progress = no_progress) -> Plan:
    """Write exactly what a saved plan holds, or nothing if an input has changed since."""
    saved = parse_plan(Path(file), read_input(Path(file)))
    job = _job(saved.blueprint, saved.design, page)
    return replace(job, progress=progress, objections=saved.objections).run(write=True)


def run_many(
    blueprints: Iterable[str | Path],
    design: str | Path | None = None,
    *,
    write: bool,
    check: bool = False,
    discard_edits: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    on_plan: Callable[[Plan], None] = lambda _: None,
    page: bool = False,
    progress: Progress = no_progress,
) -> Batch:
    """Plan, and with `write` apply, these blueprints and those in these folders. A refused one stops no other.

    Planning runs on `executor`, on the Dask cluster at `scheduler`, or in `jobs` processes; only the caller writes.
    `on_plan` is given each plan whole, with its page if `page` is set.
    """
    paths = expand(blueprints, BLUEPRINT_SUFFIXES, _is_blueprint, "blueprint")
    work = [replace(_job(path, design, page), check=check, discard_edits=discard_edits) for path in paths]
    with nullcontext(executor) if executor else executor_for(len(work), jobs, scheduler) as workers:
        return run_batch(work, write, workers, progress, on_plan)


def undo(blueprint: str | Path | None = None) -> Undone:
    """Take back the last run of this blueprint or for this generated prefab, or the last in the folder's project."""
    if blueprint is None:
        return undo_last(project_near(real_path(Path.cwd())), None)
    path = real_path(Path(blueprint))
    prefab = path
    if path.suffix.lower() in BLUEPRINT_SUFFIXES:
        prefab = existing(path.parent, load_blueprint(path, read_input(path)).header.reference)
    return undo_last(open_file(prefab).project.workspace.root, path)


def _job(blueprint: str | Path, design: str | Path | None, page: bool) -> Job:
    return Job(real_path(Path(blueprint)), real_path(Path(design)) if design else None, page=_page if page else None)


def _page(work: Work) -> str:
    return plan_page(work)


def _is_blueprint(path: Path) -> bool:
    """A folder of blueprints may hold other YAML, such as settings. Dropping the zeros lets UTF-16 match."""
    return _BLUEPRINT_KEY.search(path.read_bytes().replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")) is not None
