"""Reskin a game's UI prefabs from new designs, and prove that nothing else changed.

These names are the library's public surface. Each is imported on first use, which keeps start-up short.
"""

lazy from uipatch.assist.chooser import model_chooser
lazy from uipatch.batch.index_page import IndexPage
lazy from uipatch.batch.runner import Batch
lazy from uipatch.checking import Checked, CheckOptions, check, check_many
lazy from uipatch.comparing import diff, diff_git
lazy from uipatch.draft.questions import Answer, Option, Question
lazy from uipatch.draft.result import Chooser, Draft
lazy from uipatch.drafting import draft_blueprint, draft_many, require_new, save_draft, update_blueprint
lazy from uipatch.generating import Found, Generated, find, new
lazy from uipatch.initialising import init, install_skill
lazy from uipatch.inspection import DesignInfo, PrefabInfo, inspect
lazy from uipatch.live import LiveReview
lazy from uipatch.model import Diagnostic, UipatchError
lazy from uipatch.model.plan import Change, Plan
lazy from uipatch.patch.undo import Undone
lazy from uipatch.patching import apply, apply_plan, plan, run_many, save_plan, undo
lazy from uipatch.rendering import Picture, render
lazy from uipatch.review.diff import Diff, Difference
lazy from uipatch.review.page import diff_page

__all__ = [
    "Answer",
    "Batch",
    "Change",
    "CheckOptions",
    "Checked",
    "Chooser",
    "DesignInfo",
    "Diagnostic",
    "Diff",
    "Difference",
    "Draft",
    "Found",
    "Generated",
    "IndexPage",
    "LiveReview",
    "Option",
    "Picture",
    "Plan",
    "PrefabInfo",
    "Question",
    "UipatchError",
    "Undone",
    "apply",
    "apply_plan",
    "check",
    "check_many",
    "diff",
    "diff_git",
    "diff_page",
    "draft_blueprint",
    "draft_many",
    "find",
    "init",
    "inspect",
    "install_skill",
    "model_chooser",
    "new",
    "plan",
    "render",
    "require_new",
    "run_many",
    "save_draft",
    "save_plan",
    "undo",
    "update_blueprint",
]
