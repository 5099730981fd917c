"""`draft` and `draft --update`. A draft is a value; only `save_draft` and `draft_many` write."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from uipatch.blueprint.protection import write_report
from uipatch.draft.job import Job
from uipatch.draft.result import Chooser, Draft
from uipatch.engines.registry import prefab_suffixes
from uipatch.model import Diagnostic, UipatchError, refuse
from uipatch.patch.assemble import Progress, no_progress
from uipatch.patch.session import Shared
from uipatch.workspace.files import real_path
lazy from uipatch.batch.workers import executor_for, expand, run_each


def draft_blueprint(
    prefab: str | Path,
    design: str | Path | None = None,
    *,
    output: str | Path,
    choosers: Sequence[Chooser] = (),
    progress: Progress = no_progress,
) -> Draft:
    """Match the design to the prefab, for a blueprint to be saved at `output`. Without a design: a skeleton.

    Each chooser in turn is offered the questions that are still open. The result has been through `plan`.
    """
    with closing(Shared()) as shared:
        return _job(output, design, choosers, progress).draft(real_path(Path(prefab)), shared)


def update_blueprint(
    blueprint: str | Path,
    design: str | Path | None = None,
    *,
    choosers: Sequence[Chooser] = (),
    progress: Progress = no_progress,
) -> Draft:
    """The blueprint with its layer paths following the design's renamed and regrouped layers."""
    with closing(Shared()) as shared:
        return _job(blueprint, design, choosers, progress).update(shared)


def save_draft(draft: Draft, *, overwrite: bool = False) -> None:
    if not overwrite:
        require_new(draft.path)
    write_report(draft.path, draft.text.encode())


def require_new(blueprint: Path) -> None:
    """For checking before the work, and before any questions, what `save_draft` would refuse."""
    if os.path.lexists(blueprint):
        remedy = "Choose another name, replace it with --force, or rebind it with --update."
        raise refuse("file-exists", f"{blueprint.name} already exists.", remedy, file=str(blueprint))


def draft_many(
    prefabs: Iterable[str | Path],
    design: str | Path | None = None,
    *,
    folder: str | Path,
    overwrite: bool = False,
    choosers: Sequence[Chooser] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> list[Draft]:
    """Draft these prefabs and those in these folders, and save each that is not `empty`. A failure stops no other.

    The blueprints lie in `folder` as the prefabs lie in theirs. With choosers, all the work is done in this process.
    """
    paths = expand(prefabs, prefab_suffixes(), lambda _: True, "prefab")
    work = [(_job(Path(folder, name), design, choosers, no_progress), path, overwrite) for path, name in _names(paths)]
    drafts = []
    with executor_for(len(work), *((1, None) if choosers else (jobs, scheduler))) as executor:
        for result in run_each(_draft_one, work, executor, _failed):
            drafts.append(_saved(result, overwrite))
            progress("Drafting", len(drafts), len(work))
    return drafts


def _job(blueprint: str | Path, design: str | Path | None, choosers: Sequence[Chooser], progress: Progress) -> Job:
    return Job(real_path(Path(blueprint)), real_path(Path(design)) if design else None, choosers, progress)


def _names(prefabs: Sequence[Path]) -> Iterable[tuple[Path, Path]]:
    """A scene and a prefab of one name keep their suffixes."""
    base, stems = os.path.commonpath([path.parent for path in prefabs]), [path.with_suffix("") for path in prefabs]
    for path, stem in zip(prefabs, stems, strict=True):
        yield path, Path(f"{(path if stems.count(stem) > 1 else stem).relative_to(base)}.yaml")


def _draft_one(item: tuple[Job, Path, bool], shared: Shared) -> Draft:
    job, prefab, overwrite = item
    try:
        if not overwrite:
            require_new(job.blueprint)
        return job.draft(prefab, shared)
    except UipatchError as error:
        return _failed(item, error)


def _failed(item: tuple[Job, Path, bool], error: Exception) -> Draft:
    job, prefab, _ = item
    crash = Diagnostic("worker-failed", f"Drafting failed: {error!r}.", file=str(prefab))
    faults = error.diagnostics if isinstance(error, UipatchError) else (crash,)
    return Draft(job.blueprint, "", prefab, job.design, faults)


def _saved(result: Draft, overwrite: bool) -> Draft:
    try:
        if not result.empty:
            save_draft(result, overwrite=overwrite)
    except UipatchError as error:
        return replace(result, text="", diagnostics=error.diagnostics)
    return result
