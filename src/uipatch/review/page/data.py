"""All that the page shows, as plain JSON data. It holds no time and no path of the machine that made it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from jsonpointer import JsonPointer

from uipatch.engines.protocol import Viewport
from uipatch.model import Diagnostic, Json
from uipatch.model.plan import Plan
from uipatch.patch.findings import Patched
from uipatch.patch.guard import data_patch
from uipatch.patch.planner import Work
from uipatch.review.diff import Diff, FileDiff, Version
from uipatch.review.page.album import Album
from uipatch.review.page.view import Subject, View, lines_of
from uipatch.workspace import read_input

_QUOTED = re.compile(r'"([^"]*)"')


def plan_data(work: Work) -> dict[str, Json]:
    plan, patched, album = work.plan, work.patched, Album()
    subjects = list(_plan_subjects(work, patched)) if patched else []
    views = [View(subject, album).data() for _, subject in subjects]
    for (each, _), view in zip(subjects, views, strict=True):
        text = work.text if each is plan else read_input(each.blueprint)
        view["blueprint"] = {"name": each.blueprint.name, "lines": lines_of(text)}
    owners = {str(each.blueprint): index for index, (each, _) in enumerate(subjects)}
    in_place = plan.output == plan.reference
    return {
        "kind": "plan",
        "ok": plan.ok,
        "title": (plan.reference or plan.blueprint).name,
        "result": None if plan.output is None else "in place" if in_place else plan.output.name,
        "sources": [path.name for path in (plan.design, plan.blueprint) if path],
        **_totals(views),
        "findings": [_card(fault, views, owners.get(fault.file or "", 0)) for fault in plan.diagnostics],
        "proof": _proof(plan, patched) if patched and plan.ok else None,
        "views": views,
        "images": album.images,
    }


def diff_data(diff: Diff) -> dict[str, Json]:
    album = Album()
    views = [View(_diff_subject(file), album).data() for file in diff.files]
    return {
        "kind": "diff",
        "ok": diff.ok,
        "title": views[0]["name"] if len(views) == 1 else f"{len(views) or 'No'} changed files",
        "result": None,
        "sources": [],
        **_totals(views),
        "findings": [_card(fault, views, 0) for fault in diff.diagnostics],
        "proof": None,
        "views": views,
        "images": album.images,
    }


def _plan_subjects(work: Work, patched: Patched) -> Iterator[tuple[Plan, Subject]]:
    """The blueprint's own prefab, then those of the blueprints that it mounts."""
    plan, project = work.plan, patched.project
    design = work.context.design if work.context else None
    versions = Version(project, patched.before), Version(project, patched.after)
    name = patched.after.file.rpartition("/")[2]
    yield plan, Subject(name, *versions, _changes(plan), plan.patch, design, patched.frame, patched.kept)
    workspace, viewport = project.workspace, Viewport(screen=design.size if design else None)
    for chained in {each.blueprint: each for each in plan.walk() if each is not plan}.values():
        assert chained.reference
        assert chained.output
        old, new = (path.relative_to(workspace.root).as_posix() for path in (chained.reference, chained.output))
        before = Version(project, project.load(old, workspace.saved(old) or workspace.read(old), viewport))
        after = Version(project, project.load(new, workspace.read(new), viewport))
        yield chained, Subject(chained.output.name, before, after, _changes(chained), chained.patch)


def _changes(plan: Plan) -> list[dict[str, Json]]:
    return [asdict(change) for change in plan.changes]


def _diff_subject(file: FileDiff) -> Subject:
    patch = data_patch(file.before.scene, file.after.scene) if file.before and file.after else []
    return Subject(file.file, file.before, file.after, [asdict(change) for change in file.changes], patch)


def _totals(views: Sequence[dict[str, Json]]) -> dict[str, int]:
    counts = [len(node["changes"]) for view in views for node in view["nodes"] if node["changes"]]
    return {"changes": sum(counts), "changed_nodes": len(counts)}


def _card(fault: Diagnostic, views: Sequence[dict[str, Json]], view: int) -> dict[str, Json]:
    """A finding whose message is cut into parts, so that each node and layer that it quotes can be a link."""
    kinds = ("layers", "nodes") if fault.code == "unused-layers" else ("nodes", "layers")
    known = {kind: {each["path"]: i for i, each in enumerate(views[view][kind])} for kind in kinds} if views else {}
    parts: list[Json] = []
    for index, text in enumerate(_QUOTED.split(fault.message)):
        kind = next((kind for kind in known if text in known[kind]), None) if index % 2 else None
        link = {"list": kind, "index": known[kind][text]} if kind else {}
        parts.append({"text": f'"{text}"' if index % 2 and not link else text} | link)
    place = fault.file and Path(fault.file).name + (f":{fault.line}" if fault.line else "")
    return {
        "severity": fault.severity,
        "code": fault.code,
        "place": place,
        "parts": parts,
        "remedy": fault.remedy,
        "view": view,
    }


def _proof(plan: Plan, patched: Patched) -> dict[str, Json]:
    before, after = patched.before, patched.after
    owners = [
        (before if operation["op"] == "remove" else after).locate(JsonPointer(operation["path"]).parts).node
        for operation in plan.patch
    ]
    root = patched.project.workspace.root
    fields: dict[str, dict[str, None]] = {}
    for task in patched.tasks:
        fields.setdefault(task.assembler.name, {}).update(dict.fromkeys(field.value for field in task.fields))
    return {
        "operations": len(owners),
        "bookkeeping": owners.count(None),
        "nodes": len(before.nodes),
        "untouched": len((before.nodes.keys() & after.nodes.keys()) - set(owners)),
        "kept": len(patched.kept),
        "whitelists": [{"assembler": name, "fields": list(allowed)} for name, allowed in fields.items()],
        "in_place": plan.output == plan.reference,
        "files": [
            {
                "action": "remove" if file.data is None else "update" if file.existed else "add",
                "file": file.path.relative_to(root).as_posix() if file.path.is_relative_to(root) else file.path.name,
            }
            for file in plan.files
        ],
    }
