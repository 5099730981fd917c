"""One blueprint's way from planning to the disk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from uipatch.model import Diagnostic, UipatchError
from uipatch.model.plan import Plan
from uipatch.patch import transaction
from uipatch.patch.assemble import Progress, no_progress
from uipatch.patch.planner import Work, planning
from uipatch.patch.session import Shared
from uipatch.workspace.state import STATE_FOLDER


@dataclass(frozen=True)
class Job:
    """It can be sent to another process, if its functions can."""

    blueprint: Path
    design: Path | None = None
    progress: Progress = no_progress
    page: Callable[[Work], str] | None = None
    objections: Callable[[Plan], Sequence[Diagnostic]] | None = None
    """Reasons of the caller's own to refuse a plan."""
    check: bool = False
    """Anything left to write is an error."""
    discard_edits: bool = False
    after: tuple[Path, ...] = ()
    """Blueprints to plan first, whose results this one should see."""

    def run(self, write: bool) -> Plan:
        return self.finish(self.plan(), write)

    def plan(self, shared: Shared | None = None) -> Plan:
        with planning(self.blueprint, self.design, self.progress, None, shared, self.after, self.discard_edits) as work:
            if faults := self.objections and self.objections(work.plan):
                return refused(work.plan, faults)
            return replace(work.plan, page=self.page(work)) if self.page else work.plan

    def finish(self, plan: Plan, write: bool) -> Plan:
        """Write the plan, or with `write` off only make sure that it was not made from a half-written project."""
        root = plan.project
        # With nothing to write, the lock matters only if another run could have been halfway through.
        if root and (
            (plan.files or (root / STATE_FOLDER / "undo").is_dir()) if write else transaction.interrupted(root)
        ):
            try:
                with transaction.locked(root) as notes:
                    if notes or transaction.is_stale(plan):  # Planning takes no lock.
                        plan = self.plan()
                    if write and plan.files:
                        transaction.commit(plan)
                plan = replace(plan, diagnostics=(*plan.diagnostics, *notes))
            except UipatchError as error:
                return refused(plan, error.diagnostics)
        if self.check and plan.files:
            message = f"{len(plan.files)} of the blueprint's files are not up to date."
            pending = Diagnostic("changes-pending", message, remedy="Apply it.", file=str(plan.blueprint))
            return replace(plan, diagnostics=(pending, *plan.diagnostics))
        return plan


def refused(plan: Plan, faults: Sequence[Diagnostic]) -> Plan:
    return replace(plan, diagnostics=(*faults, *plan.diagnostics), files=(), page=None)
