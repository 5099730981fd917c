"""Plans a draft before anyone saves it, and takes back what the plan refuses."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from uipatch.blueprint.yaml_file import Location
from uipatch.draft.editing import Entry, entries, replace_lines, set_values, switch_off
from uipatch.draft.result import Draft
from uipatch.draft.spelling import one_or_list, spell
from uipatch.model import Diagnostic, Json
from uipatch.model.plan import Plan
from uipatch.patch.assemble import Progress
from uipatch.patch.places import portable
from uipatch.patch.planner import planning
from uipatch.patch.session import Shared

_MOST_ROUNDS = 8


def plan_of(draft: Draft, shared: Shared, progress: Progress) -> Plan:
    with planning(draft.path, None, progress, draft.text.encode(), shared) as work:
        return work.plan


def errors(plan: Plan) -> list[Diagnostic]:
    return [fault for fault in plan.diagnostics if fault.severity == "error"]


def proved(draft: Draft, shared: Shared, progress: Progress) -> Draft:
    """A refused piece loses its `layout`, or is switched off under the reason. Faults of no piece are passed on."""
    for _ in range(_MOST_ROUNDS):
        plan = plan_of(draft, shared, progress)
        mended = draft if plan.ok else _mended(draft, plan)
        if mended.text == draft.text:
            break
        draft = mended
    return replace(draft, diagnostics=(*errors(plan), *draft.diagnostics))


def _mended(draft: Draft, plan: Plan) -> Draft:
    if plan.output and any(fault.code in ("output-exists", "edit-conflict") for fault in plan.diagnostics):
        names = (plan.output.with_stem(f"{plan.output.stem}_{number}") for number in count(2))
        free = portable(next(path for path in names if not path.exists()), draft.path.parent)
        line = next(n for n, row in enumerate(draft.text.split("\n"), 1) if row.startswith("reference:"))
        row = f"output: {spell(free)}  # another file has the usual name"
        return replace(draft, text=replace_lines(draft.text, line + 1, line, [row]))
    blamed = _blame(draft, errors(plan))
    lighter = [(entry, fault) for entry, fault in blamed if len(entry.assemblers) > 1 and _of_layout(fault)]
    values: dict[Location, Json] = {
        ("pieces", entry.index or 0, "assembler"): one_or_list([name for name in entry.assemblers if name != "layout"])
        for entry, _ in lighter
    }
    refused = [pair for pair in blamed if pair not in lighter]
    text = switch_off(
        set_values(draft.text, values), {entry.line: f"Left out: {fault.text}" for entry, fault in refused}
    )
    notes = [
        Diagnostic("left-out", f"{outcome} {fault.message}", "warning", node=entry.piece["target"])
        for pairs, outcome in ((lighter, "A piece goes without `layout`."), (refused, "A piece is commented out."))
        for entry, fault in pairs
    ]
    return replace(draft, text=text, diagnostics=(*draft.diagnostics, *notes))


def _of_layout(fault: Diagnostic) -> bool:
    return fault.code in (
        "layout-driven",
        "zero-scale",
        "empty-layer",
        "frame-unknown",
        "field-conflict",
        "sprite-too-large",
    )


def _blame(draft: Draft, faults: Iterable[Diagnostic]) -> list[tuple[Entry, Diagnostic]]:
    """Each piece with its first fault."""
    active = [entry for entry in entries(draft.text) if entry.index is not None]
    by_line = {line: entry for entry in active for line in range(entry.line, entry.last_line + 1)}
    by_node = {entry.piece["target"]: entry for entry in active}
    blamed: dict[int, tuple[Entry, Diagnostic]] = {}
    for fault in faults:
        entry = by_line.get(fault.line or 0) if fault.file == str(draft.path) else None
        if entry := entry or by_node.get(fault.node):
            blamed.setdefault(entry.line, (entry, fault))
    return list(blamed.values())
