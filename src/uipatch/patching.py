"""`plan`, `apply` and `undo`."""

from dataclasses import replace
from pathlib import Path

from uipatch.blueprint.schema import load_blueprint
from uipatch.engines.registry import open_file
from uipatch.model import UipatchError
from uipatch.model.plan import Plan
from uipatch.patch import transaction
from uipatch.patch.assemble import Progress
from uipatch.patch.places import absolute, existing
from uipatch.patch.planner import planning
from uipatch.patch.undo import Undone, project_near, undo_last
from uipatch.workspace import read_input
from uipatch.workspace.state import STATE_FOLDER


def _silent(doing: str, done: int, total: int) -> None:
    pass


def plan(blueprint: str | Path, design: str | Path | None = None, *, progress: Progress = _silent) -> Plan:
    """Work out what `apply` would write. A refusal is a plan that is not `ok`, never an exception."""
    result = _plan(blueprint, design, progress)
    if result.project and transaction.interrupted(result.project):
        return _under_lock(result, design, progress, write=False)
    return result


def apply(blueprint: str | Path, design: str | Path | None = None, *, progress: Progress = _silent) -> Plan:
    """Patch, and return the plan that was written. If it is not `ok`, nothing was."""
    result = _plan(blueprint, design, progress)
    # With nothing to write, the lock matters only if another run could have been halfway through.
    if result.project and (result.files or (result.project / STATE_FOLDER / "undo").is_dir()):
        return _under_lock(result, design, progress, write=True)
    return result


def undo(blueprint: str | Path | None = None) -> Undone:
    """Take back the last apply of this blueprint, or the last of any in the project of the working folder."""
    if blueprint is None:
        return undo_last(project_near(absolute(Path.cwd())), None)
    path = absolute(Path(blueprint))
    reference = existing(path.parent, load_blueprint(path, read_input(path)).header.reference)
    return undo_last(open_file(reference).project.workspace.root, path)


def _plan(blueprint: str | Path, design: str | Path | None, progress: Progress) -> Plan:
    with planning(Path(blueprint), None if design is None else Path(design), progress) as work:
        return work.plan


def _under_lock(result: Plan, design: str | Path | None, progress: Progress, write: bool) -> Plan:
    assert result.project is not None
    try:
        with transaction.locked(result.project) as notes:
            if notes or any(transaction.file_digest(path) != read for path, read in result.inputs.items()):
                result = _plan(result.blueprint, design, progress)
            if write and result.files:
                transaction.commit(result)
            return replace(result, diagnostics=(*result.diagnostics, *notes))
    except UipatchError as error:
        return replace(result, diagnostics=(*error.diagnostics, *result.diagnostics), files=())
