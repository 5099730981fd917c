"""`plan`, `apply` and `undo`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from uipatch.blueprint.schema import load_blueprint
from uipatch.engines.registry import open_file
from uipatch.model import Diagnostic, UipatchError
from uipatch.model.plan import Plan
from uipatch.patch import transaction
from uipatch.patch.assemble import Progress
from uipatch.patch.places import absolute, existing
from uipatch.patch.planner import planning
from uipatch.patch.saved_plan import format_plan, load_plan
from uipatch.patch.undo import Undone, project_near, undo_last
from uipatch.workspace import read_input, write_report
from uipatch.workspace.state import STATE_FOLDER


def _silent(doing: str, done: int, total: int) -> None:
    pass


def plan(
    blueprint: str | Path,
    design: str | Path | None = None,
    *,
    check: bool = False,
    page: bool = False,
    progress: Progress = _silent,
) -> Plan:
    """Work out what `apply` would write. A refusal is a plan that is not `ok`, never an exception.

    With `check`, anything left to write is an error. With `page`, the plan carries its review page.
    """
    job = _Job(Path(blueprint), Path(design) if design else None, page, progress)
    result = job.plan()
    if result.project and transaction.interrupted(result.project):
        result = job.under_lock(result, write=False)
    if check and result.files:
        message = f"{len(result.files)} of the blueprint's files are not up to date."
        pending = Diagnostic("changes-pending", message, remedy="Apply it.", file=str(result.blueprint))
        return replace(result, diagnostics=(pending, *result.diagnostics))
    return result


def apply(
    blueprint: str | Path, design: str | Path | None = None, *, page: bool = False, progress: Progress = _silent
) -> Plan:
    """Patch, and return the plan that was written. If it is not `ok`, nothing was."""
    return _Job(Path(blueprint), Path(design) if design else None, page, progress).apply()


def save_plan(plan: Plan, file: str | Path) -> None:
    """Save a plan for `apply_plan`."""
    write_report(Path(file), format_plan(plan, Path(file)))


def apply_plan(file: str | Path, *, page: bool = False, progress: Progress = _silent) -> Plan:
    """Write exactly what a saved plan holds, or nothing if an input has changed since."""
    saved = load_plan(Path(file))
    return _Job(saved.blueprint, saved.design, page, progress, saved.objections).apply()


def undo(blueprint: str | Path | None = None) -> Undone:
    """Take back the last apply of this blueprint, or the last of any in the project of the working folder."""
    if blueprint is None:
        return undo_last(project_near(absolute(Path.cwd())), None)
    path = absolute(Path(blueprint))
    reference = existing(path.parent, load_blueprint(path, read_input(path)).header.reference)
    return undo_last(open_file(reference).project.workspace.root, path)


@dataclass(frozen=True)
class _Job:
    blueprint: Path
    design: Path | None
    page: bool
    progress: Progress
    objections: Callable[[Plan], Sequence[Diagnostic]] = lambda _: ()

    def plan(self) -> Plan:
        with planning(self.blueprint, self.design, self.progress) as work:
            if faults := self.objections(work.plan):
                return _refused(work.plan, faults)
            if not self.page:
                return work.plan
            from uipatch.review.page import plan_page

            return replace(work.plan, page=plan_page(work))

    def apply(self) -> Plan:
        result = self.plan()
        # With nothing to write, the lock matters only if another run could have been halfway through.
        if result.project and (result.files or (result.project / STATE_FOLDER / "undo").is_dir()):
            return self.under_lock(result, write=True)
        return result

    def under_lock(self, result: Plan, write: bool) -> Plan:
        """Planning takes no lock, so a plan whose inputs have moved on meanwhile is made again."""
        assert result.project is not None
        try:
            with transaction.locked(result.project) as notes:
                if notes or transaction.is_stale(result):
                    result = self.plan()
                if write and result.files:
                    transaction.commit(result)
                return replace(result, diagnostics=(*result.diagnostics, *notes))
        except UipatchError as error:
            return _refused(result, error.diagnostics)


def _refused(result: Plan, faults: Sequence[Diagnostic]) -> Plan:
    return replace(result, diagnostics=(*faults, *result.diagnostics), files=(), page=None)
