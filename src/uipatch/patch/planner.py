"""Plans one blueprint: everything that `apply` does, short of writing."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from uipatch.assembly import Binding, Context
from uipatch.blueprint.lock import Written
from uipatch.blueprint.schema import BLUEPRINT_SUFFIXES, Blueprint, Header, load_blueprint
from uipatch.blueprint.settings import Settings
from uipatch.design import Design
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import OpenFile
from uipatch.model import Diagnostic, Edit, Field, NewSprite, Node, Origin, Size, UipatchError, refuse
from uipatch.model.collector import seldom_collecting
from uipatch.model.paths import listing
from uipatch.model.plan import Change, Plan
from uipatch.model.values import field_value
from uipatch.patch import guard, places
from uipatch.patch.assemble import Assembly, Progress
from uipatch.patch.faults import Faults
from uipatch.patch.findings import Patched, findings
from uipatch.patch.merge import Result
from uipatch.patch.output import Output
from uipatch.patch.resolve import Resolved, resolve
from uipatch.patch.session import Session, Shared
from uipatch.patch.splicer import Splicer
from uipatch.patch.sprites import SpriteStore
from uipatch.rules import breaches
from uipatch.workspace.files import real_path

# The one import against the layers: generation is built on planning's parts, and a mount can ask for it.
lazy from uipatch.generate.mounting import generate_child


@dataclass(frozen=True)
class Work:
    """A plan with what it was made from, for showing it. `patched` and the rest are None if planning stopped early."""

    plan: Plan
    patched: Patched | None = None
    resolved: Resolved | None = None
    context: Context | None = None
    text: bytes = b""
    """The blueprint, as it was planned."""


@contextmanager
def planning(
    blueprint: Path,
    design: Path | None,
    progress: Progress,
    content: bytes | None = None,
    shared: Shared | None = None,
    after: Sequence[Path] = (),
    discard_edits: bool = False,
) -> Iterator[Work]:
    """The design stays open inside the block. Faults are in the plan; none is raised.

    `content` is a blueprint's unsaved text, planned as if it lay at that path. The blueprints in `after` are planned
    first, so that this one sees their results.
    """
    path, design = real_path(blueprint), design and real_path(design)
    with ExitStack() as stack:
        shared = shared or stack.enter_context(closing(Shared()))
        stack.callback(shared.release_designs)
        session = Session(shared, progress, {} if content is None else {path: content}, discard_edits)
        for earlier in after:
            _Planner(session, earlier, design, ()).run()
        work = _Planner(session, path, design, ()).run()
        yield replace(work, plan=session.conclude(work.plan))


def viewport_for(header: Header, settings: Settings, design: Design | None) -> Viewport:
    return Viewport(Size(*header.canvas) if header.canvas else settings.canvas, design.size if design else None)


class _Planner:
    def __init__(self, session: Session, path: Path, design: Path | None, parents: Sequence[_Planner]) -> None:
        self.session, self.path, self.given_design, self.parents = session, path, design, parents
        self.faults = Faults(Origin(str(path)))
        self.work = Work(Plan(path))
        self.own_design: Path | None = None

    @seldom_collecting()
    def run(self) -> Work:
        with self.faults.catching():
            self.work = replace(self.work, text=self.session.read(self.path))
            self._plan(load_blueprint(self.path, self.work.text))
        self._report(diagnostics=self.faults.sorted())
        self.session.planned[self.path] = self.work.plan
        return self.work

    def _report(self, **facts: Any) -> None:
        self.work = replace(self.work, plan=replace(self.work.plan, **facts))

    @property
    def _season(self) -> str:
        """What `{design}` stands for: the design's name, as far as Windows can spell it."""
        # macOS may list an accented or Japanese name decomposed, and the output has to be the same everywhere.
        name = unicodedata.normalize("NFC", (self.work.plan.design or self.path).stem)
        return re.sub(r'[<>:"|?*\\]', "_", name).rstrip(". ")

    def _plan(self, blueprint: Blueprint) -> None:
        self.faults.add(blueprint.file.faults)
        session, header, origin = self.session, blueprint.header, blueprint.file.origin
        with _placing(origin("reference")):
            reference = session.open(self.path.parent, header.reference)
        project, workspace = reference.project, reference.project.workspace
        self._report(engine=reference.engine.name, project=workspace.root, reference=workspace.path(reference.file))
        settings = session.settings(reference)
        with _placing(origin("design")):
            design = self._design(blueprint, reference)
        # Mounted blueprints go first: one may patch a prefab that the reference nests.
        for index, piece in blueprint.pieces.items():
            for typed in filter(None, (each.prefab for each in (piece, *piece.cell.values()))):
                with self.faults.catching(origin("pieces", index)):
                    self._prefab(typed)
        with _placing(origin("output")):
            file = places.output_file(blueprint, reference, self._season)
            if (other := session.outputs.setdefault(file, self.path)) != self.path:
                raise refuse("output-shared", f"{other.name} also writes {file}.")
        self._report(output=workspace.path(file))

        splicer = Splicer(project, viewport_for(header, settings, design))
        others_assets = set(workspace.claimed)
        output = Output(file, reference, self.path, session, splicer)
        self.faults.add(output.before.diagnostics)
        fonts = places.font_map(workspace, settings, self.faults)
        generate = partial(self._generate, reference, output)
        context = Context(output.before.root, design, self.path.parent, fonts, project.font, self._prefab, generate)
        resolved = resolve(blueprint, context, output.seen_layers, self.faults)
        self.work = replace(self.work, resolved=resolved, context=context)
        folder = places.sprite_folder(workspace, settings, output.first_name, self._season)
        sprites, pool = SpriteStore(workspace, folder, settings.sprite_pattern), session.shared.pool
        assembly = Assembly(
            output.blank(), context, splicer, sprites, output.inheritance, pool, self.faults, session.progress
        )
        assembly.run(resolved.tasks)
        if not self.faults.failed:
            self._conclude(reference, output, assembly, resolved, others_assets)

    def _conclude(
        self, reference: OpenFile, output: Output, assembly: Assembly, resolved: Resolved, others_assets: set[str]
    ) -> None:
        before, after, project = output.before, assembly.scene, reference.project
        kept = frozenset(node.id for node in resolved.kept)
        verdict = guard.judge(before, after, reference.engine.table, guard.grants_of(resolved.tasks), kept)
        self.faults.add(verdict.faults)
        if self.faults.failed:
            return
        edits = (*batch for batch in assembly.batches)
        images = {edit.address: edit.value.file for edit in edits if isinstance(edit.value, NewSprite)}
        fields = {
            a: Written(before.nodes[a[0]].path, before.stored(*a), after.stored(*a), images.get(a))
            for a in assembly.owners
        }
        changed = {a: task for a, task in assembly.owners.items() if fields[a].old != fields[a].written}
        placing = resolved.frame, assembly.splicer.viewport.canvas
        patched = Patched(project, before, after, resolved.tasks, changed, kept, assembly.context, *placing)
        self.work = replace(self.work, patched=patched)
        self._report(patch=verdict.patch, changes=_changes(patched, assembly.batches))
        self.faults.add(findings(patched))
        lines = {task.binding.node.path: task.binding.origin for task in resolved.tasks}
        for breach in breaches(self.session.settings(reference), project, after, before):
            self.faults.add([breach], lines.get(breach.node or ""))
        origins = {address: task.binding.origin for address, task in assembly.owners.items()}
        data, written = output.merged(Result(after, fields, assembly.batches, origins), self.faults)
        if not self.faults.failed:
            assets = project.workspace.claimed - others_assets
            output.stage(data, after, written, assets, resolved.sources, self.faults)
            if not output.in_place:
                self._report_users(reference, output.file)

    def _design(self, blueprint: Blueprint, reference: OpenFile) -> Design | None:
        """A mounted blueprint follows its parent to another design, unless it has a different one of its own."""
        typed = blueprint.header.design
        self.own_design = real_path(self.path.parent / typed) if typed else None
        path = self.given_design
        if typed and (path is None or (self.parents and self.own_design != self.parents[-1].own_design)):
            path = places.existing(self.path.parent, typed)
        self._report(design=path)
        return self.session.design(path, reference) if path else None

    def _prefab(self, typed: str) -> str:
        """The project's file that a `prefab:` means."""
        typed = typed.replace("{design}", self._season)
        if not typed.lower().endswith(BLUEPRINT_SUFFIXES):
            return self.session.open(self.path.parent, typed).file
        path = places.existing(self.path.parent, typed)
        if path in (self.path, *(parent.path for parent in self.parents)):
            raise refuse("blueprint-cycle", f"{path.name} mounts its own output, directly or through another.")
        if path not in self.session.planned:
            first = _Planner(self.session, path, self.work.plan.design, (*self.parents, self)).run().plan
            self._report(chained=(*self.work.plan.chained, first))
            self.faults.add(first.diagnostics)
        plan = self.session.planned[path]
        if not (plan.ok and plan.output and plan.project):
            raise refuse("chained-failed", f"{path.name} was refused, so its output cannot be mounted.")
        return plan.output.relative_to(plan.project).as_posix()

    def _generate(
        self, reference: OpenFile, output: Output, binding: Binding[Any], node: Node, context: Context
    ) -> tuple[str, Sequence[Diagnostic]]:
        return generate_child(self.session, self.path, reference, output, self._season, binding, node, context)

    def _report_users(self, reference: OpenFile, output: str) -> None:
        users = sorted({user.file for user in reference.project.users(reference.file)} - {output})
        self._report(used_by=tuple(users))
        if users and not self.parents and not reference.project.users(output):
            message = f"The game loads the reference, from {listing(users, 5)}, and will not see this copy."
            remedy = "Name the reference as `output` to patch it in place, or `mount` the copy there."
            self.faults.add([Diagnostic("copy-unused", message, "note", remedy)])


@contextmanager
def _placing(origin: Origin) -> Iterator[None]:
    """Faults in the block stop the run, and are placed at that line."""
    try:
        yield
    except UipatchError as error:
        raise UipatchError(*(fault.at(origin) for fault in error.diagnostics)) from None


def _changes(patched: Patched, batches: Sequence[Sequence[Edit]]) -> tuple[Change, ...]:
    written = {edit.address: edit for batch in batches for edit in batch}
    order = {node: index for index, node in enumerate(patched.before.nodes)}
    changes = []
    for (node, field, detail), task in sorted(patched.changed.items(), key=lambda item: order[item[0][0]]):
        old, new, binding = patched.before.nodes[node], patched.after.nodes[node], task.binding
        values = field_value(old, field, detail), field_value(new, field, detail)
        if detail and isinstance(frame := written[node, field, detail].value, NewSprite):
            values = detail, frame.file
        elif field is Field.PREFAB and not detail and new.prefab is None:
            replaced = len(old.children) == len(new.children)
            values = old.children[-1].prefab if replaced else None, new.children[-1].prefab
        layers = binding.variants.get((field, detail), binding.layers)
        source = layers[0].path if layers else None
        changes.append(Change(old.path, task.assembler.name, field.value, *values, source, detail, binding.origin.line))
    return tuple(changes)
