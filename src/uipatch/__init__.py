"""Reskin a game's UI prefabs from new designs, and prove that nothing else changed.

These names are the library's public surface. Each is imported on first use, which keeps start-up short.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from uipatch.assist.chooser import model_chooser as model_chooser
    from uipatch.batch.index_page import IndexPage as IndexPage
    from uipatch.batch.runner import Batch as Batch
    from uipatch.checking import Checked as Checked
    from uipatch.checking import CheckOptions as CheckOptions
    from uipatch.checking import check as check
    from uipatch.checking import check_many as check_many
    from uipatch.comparing import diff as diff
    from uipatch.comparing import diff_git as diff_git
    from uipatch.draft.questions import Answer as Answer
    from uipatch.draft.questions import Option as Option
    from uipatch.draft.questions import Question as Question
    from uipatch.draft.result import Chooser as Chooser
    from uipatch.draft.result import Draft as Draft
    from uipatch.drafting import draft_blueprint as draft_blueprint
    from uipatch.drafting import draft_many as draft_many
    from uipatch.drafting import require_new as require_new
    from uipatch.drafting import save_draft as save_draft
    from uipatch.drafting import update_blueprint as update_blueprint
    from uipatch.generating import Found as Found
    from uipatch.generating import Generated as Generated
    from uipatch.generating import find as find
    from uipatch.generating import new as new
    from uipatch.initialising import init as init
    from uipatch.initialising import install_skill as install_skill
    from uipatch.inspection import DesignInfo as DesignInfo
    from uipatch.inspection import PrefabInfo as PrefabInfo
    from uipatch.inspection import inspect as inspect
    from uipatch.live import LiveReview as LiveReview
    from uipatch.model import Diagnostic as Diagnostic
    from uipatch.model import UipatchError as UipatchError
    from uipatch.model.plan import Change as Change
    from uipatch.model.plan import Plan as Plan
    from uipatch.patch.undo import Undone as Undone
    from uipatch.patching import apply as apply
    from uipatch.patching import apply_plan as apply_plan
    from uipatch.patching import plan as plan
    from uipatch.patching import run_many as run_many
    from uipatch.patching import save_plan as save_plan
    from uipatch.patching import undo as undo
    from uipatch.rendering import Picture as Picture
    from uipatch.rendering import render as render
    from uipatch.review.diff import Diff as Diff
    from uipatch.review.diff import Difference as Difference
    from uipatch.review.page import diff_page as diff_page

_MODULES = {
    "assist.chooser": ("model_chooser",),
    "batch.index_page": ("IndexPage",),
    "batch.runner": ("Batch",),
    "checking": ("CheckOptions", "Checked", "check", "check_many"),
    "comparing": ("diff", "diff_git"),
    "draft.questions": ("Answer", "Option", "Question"),
    "draft.result": ("Chooser", "Draft"),
    "drafting": ("draft_blueprint", "draft_many", "require_new", "save_draft", "update_blueprint"),
    "generating": ("Found", "Generated", "find", "new"),
    "initialising": ("init", "install_skill"),
    "inspection": ("DesignInfo", "PrefabInfo", "inspect"),
    "live": ("LiveReview",),
    "model": ("Diagnostic", "UipatchError"),
    "model.plan": ("Change", "Plan"),
    "patch.undo": ("Undone",),
    "patching": ("apply", "apply_plan", "plan", "run_many", "save_plan", "undo"),
    "rendering": ("Picture", "render"),
    "review.diff": ("Diff", "Difference"),
    "review.page": ("diff_page",),
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'uipatch' has no attribute {name!r}")
        return getattr(import_module(f"uipatch.{_HOMES[name]}"), name)
