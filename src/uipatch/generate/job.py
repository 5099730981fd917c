"""`new` as a plan, which is then written just as a blueprint's is."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from uipatch.assist import Assistant, Model
from uipatch.blueprint.lock import OutputRecord, format_lock, parse_lock
from uipatch.draft.names import is_guide
from uipatch.engines.registry import OpenFile, open_file
from uipatch.generate.cuts import Cuts
from uipatch.generate.generator import Generator, ir_data
from uipatch.generate.guess import Guess
from uipatch.generate.inference import is_page
from uipatch.generate.ir import Ir, format_ir, parse_anchor
from uipatch.generate.projects import engine_to_write
from uipatch.generate.refining import refine
from uipatch.generate.workshop import Tenure, Workshop
from uipatch.model import Diagnostic, Layer, Size, refuse
from uipatch.model.paths import find, listing
from uipatch.model.plan import Plan
from uipatch.patch import places
from uipatch.patch.faults import Faults
from uipatch.patch.inheritance import Inheritance
from uipatch.patch.job import Job
from uipatch.patch.orphans import settle_assets
from uipatch.patch.session import Session, Shared
from uipatch.workspace import digest
from uipatch.workspace.state import STATE_FOLDER

_REMEDY = "Choose another name, or give `--force` to replace it; `uipatch undo` brings it back."


@dataclass(frozen=True, kw_only=True)
class NewJob(Job):
    """`blueprint` is the prefab to make, under whose name the run can be undone."""

    saved: Ir | None = None
    """The IR to compile; without one it is inferred."""
    layer: str | None = None
    save_to: Path | None = None
    force: bool = False
    reuse: bool = True
    model: Model | None = None
    compiled: list[Ir] = field(default_factory=list)
    """What each planning ended with."""

    def plan(self, shared: Shared | None = None) -> Plan:
        faults, plan = Faults(), Plan(self.blueprint, design=self.design, output=self.blueprint)
        with closing(Shared()) as shared:
            session = Session(shared, self.progress, {})
            with faults.catching():
                target = session.first = open_file(self.blueprint, engine_to_write(self.blueprint), shared.indexes)
                plan = replace(plan, engine=target.engine.name, project=target.project.workspace.root)
                faults.add(self._stage(session, target))
            return session.conclude(replace(plan, diagnostics=faults.sorted()))

    def _stage(self, session: Session, target: OpenFile) -> Iterator[Diagnostic]:
        assert self.design is not None
        workspace = target.project.workspace
        if self.blueprint.is_dir():
            raise refuse("output-exists", f"The output, {self.blueprint}, is a folder.")
        ledger = workspace.root / STATE_FOLDER / "new" / f"{digest(target.file.encode())}.lock"
        record = parse_lock(ledger, session.read_if_present(ledger)).get(target.file)
        design = session.design(self.design, target)
        layer = self.saved.values.layer if self.saved else self.layer and find(design.root, self.layer, "layer").path
        source = f"{places.portable(self.design, workspace.root)}#{layer or '.'}"
        made = record.files if record else {}
        # Only a run from the same source may replace a prefab unasked.
        owned = made if record and record.reference == source else dict.fromkeys(made, "")
        workshop = Workshop(target, session, Tenure(self.blueprint, owned, _REMEDY, self.force))
        generator = Generator(workshop, Cuts(design), self.reuse)
        notes: list[Diagnostic] = []
        ir = self.saved or self._inferred(generator, find(design.root, layer or ".", "layer"), notes)
        self.compiled.append(ir)
        compiler = generator.compiler(
            ir, places.sprite_folder(workspace, generator.settings, target.file, self.design.stem)
        )
        compiler.stage(*compiler.parts(), parse_anchor(ir.values.anchor))
        inheritance, faults = Inheritance(target.project, record, self.force), Faults()
        inheritance.pass_on_in_prefabs(target.engine.suffixes, faults)
        made = inheritance.without_stranded(made, faults)
        files, session.removed = settle_assets(target.project, target.engine.sidecars, workspace.claimed, made)
        content = format_lock({target.file: OutputRecord(source, None, files=files, fits=inheritance.fits(files))})
        if digest(content) != session.inputs[ledger]:
            session.lock_files[ledger] = content
        yield from (*notes, *faults.sorted(), *compiler.diagnostics())

    def _inferred(self, generator: Generator, scope: Layer, notes: list[Diagnostic]) -> Ir:
        design, session = generator.cuts.design, generator.workshop.session
        canvas = generator.settings.canvas or generator.workshop.target.project.resolution()
        scale = _scale_to(canvas, next(filter(is_page, scope.lineage())))
        root = generator.infer([scope], scale)
        notes += _left_out(root, scope, generator.cuts)
        if self.model:
            assistant = Assistant(self.model, generator.workshop.workspace.root)
            picture = design.cut([scope], text=True, check=False).image
            notes += refine(root, assistant, picture, generator.settings.values.components)
        data = ir_data(root, scope, scale, places.portable(design.path, self.save_to.parent) if self.save_to else None)
        if self.save_to:
            content = format_ir(data)
            if is_to_write(self.save_to, session.read_if_present(self.save_to), content, self.force):
                session.lock_files[self.save_to] = content
        return generator.checked(data)


def _left_out(root: Guess, scope: Layer, cuts: Cuts) -> Iterator[Diagnostic]:
    """Hidden layers that are no control's state. Those in a list's cells or in an instance have their reasons."""
    looks = {*layers for part in root.walk() for layers in part.states.values()}
    wholes = {*part.members for part in root.walk() if part.kind in ("list", "instance")}
    groups = (layer for layer in cuts.shown_in(scope) if wholes.isdisjoint(layer.lineage()))
    inside = (*group.children for group in groups)
    hidden = [layer.path for layer in inside if not (layer.shown or is_guide(layer.name) or layer in looks)]
    if hidden:
        remedy = "To have one, give it a part in the IR, with `hidden: true`."
        yield Diagnostic("hidden-layers", f"Hidden layers are left out: {listing(hidden, 5)}.", "note", remedy)


def is_to_write(path: Path, old: bytes | None, new: bytes, force: bool) -> bool:
    """For an IR, which may hold somebody's edits."""
    if old is not None and digest(old) == digest(new):
        return False
    if old is not None and not force:
        raise refuse("output-exists", f"{path} exists.", _REMEDY)
    return True


def _scale_to(canvas: Size | None, page: Layer) -> float:
    """A design of the whole screen, drawn at another resolution, is brought to the project's."""
    if canvas is None or abs(canvas.width * page.rect.height / (canvas.height * page.rect.width) - 1) > 0.01:
        return 1
    return round(canvas.width / page.rect.width, 6)
