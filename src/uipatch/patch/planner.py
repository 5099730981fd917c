"""Plans one blueprint: everything that `apply` does, short of writing."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from uipatch.assembly import Context
from uipatch.blueprint.lock import Address, OutputRecord, SeenLayer, Written, format_lock, lock_path, parse_lock
from uipatch.blueprint.schema import Blueprint, load_blueprint
from uipatch.design import Design
from uipatch.engines.protocol import Scene, Viewport
from uipatch.model import Diagnostic, Field, Origin, Size, UipatchError, refuse
from uipatch.model.paths import listing
from uipatch.model.plan import Change, FileChange, Plan
from uipatch.model.values import field_value
from uipatch.patch import guard, places
from uipatch.patch.assemble import Assembly, Progress
from uipatch.patch.faults import Faults
from uipatch.patch.findings import Patched, findings
from uipatch.patch.merge import merge, unpatched
from uipatch.patch.orphans import settle_assets
from uipatch.patch.resolve import Resolved, Task, resolve
from uipatch.patch.session import Session
from uipatch.patch.splicer import Splicer
from uipatch.patch.sprites import SpriteStore
from uipatch.workspace import digest

_BLUEPRINT_SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True)
class Work:
    """A plan with what it was made from, for showing it. `patched` and the rest are None if planning stopped early."""

    plan: Plan
    patched: Patched | None = None
    resolved: Resolved | None = None
    context: Context | None = None


@contextmanager
def planning(blueprint: Path, design: Path | None, progress: Progress, content: bytes | None = None) -> Iterator[Work]:
    """The design stays open inside the block. Faults are in the plan; none is raised.

    `content` is a blueprint's unsaved text, planned as if it lay at that path.
    """
    with Session(progress, {} if content is None else {places.absolute(blueprint): content}) as session:
        planner = _Planner(session, places.absolute(blueprint), design and places.absolute(design), ())
        work = planner.run()
        yield replace(work, plan=_with_files(work.plan, session))


def _with_files(plan: Plan, session: Session) -> Plan:
    if session.first is None:
        return replace(plan, inputs=session.inputs)
    project, table = session.first.project, session.first.engine.table
    workspace, faults = project.workspace, Faults()
    faults.add(plan.diagnostics)
    files: list[FileChange] = []
    if not faults.failed:
        with faults.catching(Origin(str(plan.blueprint))):
            project.register([file for file in workspace.pending if workspace.saved(file) is None], session.removed)
            protected = session.settings(session.first).values.protected
            faults.add(guard.judge_files(workspace, session.outputs, session.removed, table, protected))
    if not faults.failed:
        # Assets come first and the lock file last, so that an editor never sees a reference to nothing.
        for file in sorted(workspace.pending, key=lambda file: (file in session.outputs, file)):
            if workspace.pending[file] != (saved := workspace.saved(file)):
                files.append(FileChange(workspace.path(file), workspace.pending[file], saved is not None))
        files += [FileChange(workspace.path(file), None, True) for file in session.removed]
        files += [FileChange(path, data, session.inputs[path] is not None) for path, data in session.lock_files.items()]
    inputs = {workspace.path(file): value for file, value in workspace.inputs.items()} | session.inputs
    return replace(plan, diagnostics=faults.sorted(), files=tuple(files), inputs=inputs)


class _Planner:
    def __init__(self, session: Session, path: Path, design: Path | None, parents: Sequence["_Planner"]) -> None:
        self.session, self.path, self.given_design, self.parents = session, path, design, parents
        self.faults = Faults()
        self.work = Work(Plan(path))
        self.chained: dict[Path, Plan] = {}
        self.own_design: Path | None = None

    def run(self) -> Work:
        with self.faults.catching(Origin(str(self.path))):
            try:
                self._plan(load_blueprint(self.path, self.session.read(self.path)))
            except OSError as error:
                raise refuse("file-unreadable", f"{error.filename} cannot be read: {error.strerror}.") from None
        self._report(diagnostics=self.faults.sorted(), chained=tuple(self.chained.values()))
        return self.work

    def _report(self, **facts: object) -> None:
        self.work = replace(self.work, plan=replace(self.work.plan, **facts))  # type: ignore[arg-type]

    @contextmanager
    def _at(self, blueprint: Blueprint, key: str) -> Iterator[None]:
        """Faults in the block stop the run, and are placed at that key."""
        try:
            yield
        except UipatchError as error:
            raise UipatchError(*(fault.at(blueprint.file.origin(key)) for fault in error.diagnostics)) from None

    def _plan(self, blueprint: Blueprint) -> None:
        self.faults.add(blueprint.file.faults)
        with self._at(blueprint, "reference"):
            self.reference = self.session.open(places.existing(self.path.parent, blueprint.header.reference))
        project, workspace = self.reference.project, self.reference.project.workspace
        self._report(
            engine=self.reference.engine.name, project=workspace.root, reference=workspace.path(self.reference.file)
        )
        settings = self.session.settings(self.reference)
        with self._at(blueprint, "design"):
            design = self._design(blueprint)
        season = (self.work.plan.design or self.path).stem
        with self._at(blueprint, "output"):
            self.output = places.output_file(blueprint, self.reference, season)
            if (other := self.session.outputs.setdefault(self.output, self.path)) != self.path:
                raise refuse("output-shared", f"{other.name} also writes {self.output}.")
        self._report(output=workspace.path(self.output))
        self.in_place = self.output == self.reference.file
        self.lock = parse_lock(lock_path(self.path), self.session.read_if_present(lock_path(self.path)))
        canvas = Size(*blueprint.header.canvas) if blueprint.header.canvas else settings.canvas
        self.splicer = Splicer(project, Viewport(canvas, design.size if design else None))
        self.saved = self.reference.load(self.splicer.viewport)
        self.record = self.lock.get(self.output)
        self.repatching = self.in_place and self.record is not None and self.record.reference != digest(self.saved.data)
        before = unpatched(self.saved, self.record, self.splicer) if self.record and self.repatching else self.saved
        self.faults.add(before.diagnostics)

        fonts = places.font_map(workspace, settings, self.faults)
        context = Context(before.root, design, self.path.parent, fonts, project.font, self._prefab)
        records = [*self.lock.values(), *filter(None, [self.record])]
        resolved = resolve(
            blueprint, context, {k: v for record in records for k, v in record.layers.items()}, self.faults
        )
        self.kept = frozenset(node.id for node in resolved.kept)
        for task in resolved.tasks:  # Chained blueprints go first, so that their assets are not taken for this one's.
            if task.assembler.name == "mount":
                with self.faults.catching(task.binding.origin):
                    self._prefab(task.binding.options.prefab)
        others_assets = set(workspace.claimed)
        sprites = SpriteStore(workspace, places.sprite_folder(workspace, settings, self.output, season))
        start = before if self.in_place else self.splicer.load(self.output, project.copy(before, self.output))
        assembly = Assembly(
            start, context, self.splicer, sprites, self.session.pool, self.faults, self.session.progress
        )
        assembly.run(resolved.tasks)
        self.work = replace(self.work, resolved=resolved, context=context)
        if not self.faults.failed:
            self._prove(before, assembly.scene, resolved.tasks)
        if not self.faults.failed:
            self._conclude(before, assembly, resolved, workspace.claimed - others_assets)

    def _design(self, blueprint: Blueprint) -> Design | None:
        """A mounted blueprint follows its parent to another design, unless it has a different one of its own."""
        typed = blueprint.header.design
        self.own_design = places.absolute(self.path.parent / typed) if typed else None
        path = self.given_design
        if typed and (path is None or (self.parents and self.own_design != self.parents[-1].own_design)):
            path = places.existing(self.path.parent, typed)
        self._report(design=path)
        return self.session.design(path, self.reference) if path else None

    def _prefab(self, typed: str) -> str:
        workspace = self.reference.project.workspace
        path = places.absolute(self.path.parent / typed.replace("{design}", (self.work.plan.design or self.path).stem))
        if path.suffix.lower() not in _BLUEPRINT_SUFFIXES:
            file = workspace.relative(path)
            return (
                file if file in workspace.pending else self.session.open(places.existing(path.parent, path.name)).file
            )
        if path in (self.path, *(parent.path for parent in self.parents)):
            raise refuse("blueprint-cycle", f"{path.name} mounts its own output, directly or through another.")
        if path not in self.chained:
            planner = _Planner(
                self.session, places.existing(path.parent, path.name), self.work.plan.design, (*self.parents, self)
            )
            self.chained[path] = planner.run().plan
            self.faults.add(self.chained[path].diagnostics)
        plan = self.chained[path]
        if not plan.ok or plan.output is None:
            raise refuse("chained-failed", f"{path.name} was refused, so its output cannot be mounted.")
        return places.in_project(workspace, plan.output)

    def _prove(self, before: Scene, after: Scene, tasks: Sequence[Task]) -> None:
        verdict = guard.judge(before, after, self.reference.engine.table, guard.grants_of(tasks), self.kept)
        self.faults.add(verdict.faults, Origin(str(self.path)))
        self._report(patch=verdict.patch)

    def _conclude(self, before: Scene, assembly: Assembly, resolved: Resolved, assets: set[str]) -> None:
        project, after = self.reference.project, assembly.scene
        fields = {
            address: Written(before.nodes[address[0]].path, before.stored(*address), after.stored(*address))
            for address in assembly.owners
        }
        changed = {a: task for a, task in assembly.owners.items() if fields[a].old != fields[a].written}
        patched = Patched(project, before, after, resolved.tasks, changed, self.kept, assembly.context, resolved.frame)
        self.work = replace(self.work, patched=patched)
        self._report(changes=_changes(patched))
        self.faults.add(findings(patched), Origin(str(self.path)))
        data = self._output_data(after, fields, {a: task.binding.origin for a, task in assembly.owners.items()})
        if self.faults.failed:
            return
        saved = project.workspace.saved(self.output)
        project.workspace.replace(self.output, saved if saved and digest(saved) == digest(data) else data)
        if not self.in_place:
            self._report_users()
        files, removed = settle_assets(
            project, self.reference.engine.sidecars, assets, self.record.files if self.record else {}
        )
        self.session.removed += removed
        source = self.record.reference if self.record and self.repatching else digest(self.saved.data)
        generated = self.record.generated if self.record and self.repatching and data == saved else digest(after.data)
        layers = {layer.path: SeenLayer(layer.id, layer.rect) for layer in resolved.sources}
        record = OutputRecord(source, generated, fields, files, layers)
        content = format_lock(self.lock | {self.output: record})
        if digest(content) != self.session.inputs[lock_path(self.path)]:
            self.session.lock_files[lock_path(self.path)] = content

    def _output_data(self, fresh: Scene, fields: Mapping[Address, Written], origins: Mapping[Address, Origin]) -> bytes:
        """The fresh result, or the existing output with this run's changes carried into it."""
        record, workspace = self.record, self.reference.project.workspace
        saved = workspace.saved(self.output)
        if self.in_place:
            if not self.repatching:
                return fresh.data
        elif saved is None or digest(saved) in (digest(fresh.data), record and record.generated):
            return fresh.data
        if record is None:
            message = f"{self.output} exists, and {lock_path(self.path).name} does not say that this blueprint made it."
            raise refuse(
                "output-exists", message, "Choose another `output`, delete the file, or restore the lock file."
            )
        if not self.in_place and record.reference != digest(self.saved.data):
            message = f"{self.reference.file} has changed since the last run, and {self.output} was edited by hand."
            remedy = (
                "Make the hand edits in the reference and delete the output; or make the output this blueprint's "
                "`reference` too, and patch it in place from now on."
            )
            raise refuse("edit-conflict", message, remedy)
        current = self.saved if self.in_place else self.splicer.load(self.output, workspace.read(self.output))
        merged = merge(current, fresh, record.fields, fields, origins)
        self.faults.add(merged.diagnostics, Origin(str(self.path)))
        result = self.splicer.splice(current, merged.edits, self.faults)
        grants = guard.grants_on((current.nodes[edit.node], edit.field, edit.detail) for edit in merged.edits)
        # A field that a piece no longer names is taken back even if its node is kept now.
        verdict = guard.judge(current, result, self.reference.engine.table, grants, frozenset())
        self.faults.add(verdict.faults, Origin(str(self.path)))
        return result.data

    def _report_users(self) -> None:
        project = self.reference.project
        users = sorted({user.file for user in project.users(self.reference.file)} - {self.output})
        self._report(used_by=tuple(users))
        if users and not self.parents and not project.users(self.output):
            message = f"The game loads the reference, from {listing(users, 5)}, and will not see this copy."
            remedy = "Name the reference as `output` to patch it in place, or `mount` the copy there."
            self.faults.add([Diagnostic("copy-unused", message, "note", remedy)], Origin(str(self.path)))


def _changes(patched: Patched) -> tuple[Change, ...]:
    order = {node: index for index, node in enumerate(patched.before.nodes)}
    changes = []
    for (node, field, detail), task in sorted(patched.changed.items(), key=lambda item: order[item[0][0]]):
        old, new, binding = patched.before.nodes[node], patched.after.nodes[node], task.binding
        values = field_value(old, field, detail), field_value(new, field, detail)
        if detail and field is Field.SPRITE:
            values = detail, next(iter(set(new.frames) - set(old.frames)), None)
        elif field is Field.PREFAB and not detail and new.prefab is None:
            replaced = len(old.children) == len(new.children)
            values = old.children[-1].prefab if replaced else None, new.children[-1].prefab
        layers = binding.variants.get((field, detail), binding.layers)
        source = layers[0].path if layers else None
        changes.append(Change(old.path, task.assembler.name, field.value, *values, source, detail, binding.origin.line))
    return tuple(changes)
