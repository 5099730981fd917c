"""A blueprint's text, planned: what the page shows, and what an approval refers to."""

import json
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from uipatch.assembly import Context
from uipatch.blueprint.schema import Blueprint, load_blueprint
from uipatch.blueprint.settings import load_settings
from uipatch.engines.registry import OpenFile, open_file
from uipatch.live.bindings import Bindings
from uipatch.live.panel import panel_data
from uipatch.model import Json
from uipatch.model.plan import Plan
from uipatch.patch.assemble import no_progress
from uipatch.patch.findings import Patched
from uipatch.patch.places import existing
from uipatch.patch.planner import Work, planning, viewport_for
from uipatch.review.page import plan_data
from uipatch.workspace import digest


@dataclass(frozen=True)
class Snapshot:
    """It holds no file open, so that the designer can save over the design meanwhile."""

    plan: Plan
    revision: str
    context: Context
    bindings: Bindings
    data: dict[str, Json]


def planned(path: Path, design: Path | None, text: str) -> AbstractContextManager[Work]:
    return planning(path, design, no_progress, text.encode())


def revision_of(work: Work) -> str:
    """The same only for the same text and the same bytes to write."""
    files = [(str(file.path), file.data and digest(file.data)) for file in work.plan.files]
    return digest(json.dumps([work.text.decode(), work.plan.ok, files]).encode())


def take_snapshot(work: Work) -> Snapshot:
    blueprint = load_blueprint(work.plan.blueprint, work.text)
    patched = work.patched or _unpatched(work, blueprint)
    shown = work if work.patched else replace(work, patched=patched, plan=replace(work.plan, chained=()))
    bindings = Bindings(work.text.decode(), blueprint, patched.context.root, patched.tasks)
    data = plan_data(shown)
    data["live"] = panel_data(bindings, patched, data["views"][0]) | {"patched": work.patched is not None}
    return Snapshot(work.plan, revision_of(work), patched.context, bindings, data)


def open_reference(blueprint: Blueprint) -> OpenFile:
    return open_file(existing(blueprint.file.path.parent, blueprint.header.reference))


def _unpatched(work: Work, blueprint: Blueprint) -> Patched:
    """The reference in the result's place. A refused blueprint is the one most in need of rebinding."""
    project = (reference := open_reference(blueprint)).project
    design, resolved = work.context.design if work.context else None, work.resolved
    scene = reference.load(viewport_for(blueprint.header, load_settings(project.workspace), design))
    context = work.context or Context(scene.root, None, work.plan.blueprint.parent, {}, project.font, str)
    tasks, kept, frame = (resolved.tasks, resolved.kept, resolved.frame) if resolved else ((), (), None)
    return Patched(project, scene, scene, tasks, {}, frozenset(node.id for node in kept), context, frame)
