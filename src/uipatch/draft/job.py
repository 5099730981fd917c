"""One draft or update from start to end. Nothing here writes a blueprint."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from uipatch.blueprint.lock import lock_path, parse_lock
from uipatch.blueprint.schema import load_blueprint
from uipatch.blueprint.settings import load_settings
from uipatch.draft.editing import set_values
from uipatch.draft.proving import errors, plan_of, proved
from uipatch.draft.result import Chooser, Draft
from uipatch.draft.skeleton import skeleton
from uipatch.draft.spelling import printable
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_file
from uipatch.model import Diagnostic, Size, UipatchError, refuse
from uipatch.patch.assemble import Progress, no_progress
from uipatch.patch.places import existing, portable
from uipatch.patch.session import Shared
from uipatch.workspace import read_input
lazy from uipatch.draft.analysis import analyse
lazy from uipatch.draft.composing import compose
lazy from uipatch.draft.looks import Looks
lazy from uipatch.draft.memory import Memory, recall, remember
lazy from uipatch.draft.successors import Successors
lazy from uipatch.draft.updating import Updater


@dataclass(frozen=True)
class Job:
    """Paths are absolute. The modules that need numpy are imported only once there is a design."""

    blueprint: Path
    design: Path | None
    choosers: Sequence[Chooser] = ()
    progress: Progress = no_progress

    def draft(self, prefab: Path, shared: Shared) -> Draft:
        reference = open_file(prefab, indexes=shared.indexes)
        workspace = reference.project.workspace
        canvas = load_settings(workspace).canvas
        if self.design is None:
            text = skeleton(reference.load(Viewport(canvas)).root, self.blueprint, prefab, workspace.root)
            return proved(Draft(self.blueprint, text, prefab), shared, self.progress)
        self.progress(f"Matching {self.design.name}", 0, 1)
        analysis = analyse(reference, shared.design(self.design, workspace.root), canvas)
        draft = self._asked(compose(analysis, self.blueprint, prefab))
        draft = replace(draft, text=remember(draft.text, analysis.design.root, analysis.looks))
        if not draft.pieces:
            message = f"No layer of {self.design.name} was matched to a node of {prefab.name}."
            remedy = (
                "Answer the questions in the blueprint."
                if draft.questions
                else "Check that the design shows this prefab."
            )
            draft = replace(
                draft, diagnostics=(*draft.diagnostics, Diagnostic("no-matches", message, "warning", remedy))
            )
        return proved(draft, shared, self.progress)

    def update(self, shared: Shared) -> Draft:
        content, folder = read_input(self.blueprint), self.blueprint.parent
        blueprint = load_blueprint(self.blueprint, content)
        if blueprint.file.faults:
            raise UipatchError(*blueprint.file.faults)
        header, text = blueprint.header, self._decoded(content)
        path = self.design or (existing(folder, header.design) if header.design else None)
        if path is None:
            raise refuse("no-design", f"{self.blueprint.name} names no design.", "Name one after the blueprint.")
        if not header.design or (folder / header.design).resolve() != path:
            text = set_values(text, {("design",): portable(path, folder)})
        prefab = existing(folder, header.reference)
        reference = open_file(prefab, indexes=shared.indexes)
        design = shared.design(path, reference.project.workspace.root)
        canvas = Size(*header.canvas) if header.canvas else load_settings(reference.project.workspace).canvas
        lock = lock_path(self.blueprint)
        records = parse_lock(lock, read_input(lock) if lock.exists() else None).values()
        applied = {printable(name): [Memory(*seen)] for record in records for name, seen in record.layers.items()}
        looks = Looks(reference.project, design)
        successors = Successors(design.root, applied | recall(text), looks)
        updater = Updater(
            Draft(self.blueprint, text, prefab, path), successors, lambda: analyse(reference, design, canvas)
        )
        draft = self._asked(updater.run())
        draft = replace(draft, text=remember(draft.text, design.root, looks))
        return replace(draft, diagnostics=(*errors(plan_of(draft, shared, self.progress)), *draft.diagnostics))

    def _asked(self, draft: Draft) -> Draft:
        for choose in self.choosers:
            draft = choose(draft) if draft.questions else draft
        return draft

    def _decoded(self, content: bytes) -> str:
        try:
            return content.decode()
        except UnicodeDecodeError:
            message = f"{self.blueprint.name} is not UTF-8 text."
            raise refuse("not-utf8", message, "Save it as UTF-8.", file=str(self.blueprint)) from None
