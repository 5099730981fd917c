"""One blueprint under review. Its edits are held in memory; only `save` and `apply` write."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from uipatch.blueprint.protection import write_report
from uipatch.blueprint.schema import load_blueprint
from uipatch.design import open_design
from uipatch.draft import editing
from uipatch.draft.looks import Looks
from uipatch.draft.memory import recall, remember
from uipatch.draft.questions import Answer, settle
from uipatch.engines.splicing import decode
from uipatch.live.panel import Thumbnails
from uipatch.live.requests import Bind, Choose, Edit, Move, Switch
from uipatch.live.snapshot import Snapshot, open_reference, planned, revision_of, take_snapshot
from uipatch.model import Json, Layer, refuse
from uipatch.model.paths import find
from uipatch.model.plan import Plan
from uipatch.patch import transaction
from uipatch.patch.planner import Work
from uipatch.workspace import read_input


class Session:
    """For one thread at a time. A method that raises has left the text as it was."""

    def __init__(self, path: Path, design: Path | None) -> None:
        self.path, self._design = path, design
        self._saved = self._read()
        self._texts = [self._saved]
        """The last is the present one, and the others are for `undo`."""
        self._snapshot: Snapshot | None = None
        # A mistake on the command line belongs in the terminal.
        open_reference(load_blueprint(path, self._saved.encode()))
        if design:
            open_design(design).close()

    @property
    def unsaved(self) -> bool:
        return self._texts[-1] != self._saved

    @property
    def shown(self) -> Snapshot:
        self._snapshot = self._snapshot or self._take(self._texts[-1])
        return self._snapshot

    def page_data(self) -> dict[str, Json]:
        shown = self.shown
        status = {
            "name": self.path.name,
            "revision": shown.revision,
            "unsaved": self.unsaved,
            "can_undo": len(self._texts) > 1,
            "pending": len(shown.plan.files),
        }
        return shown.data | {"live": shown.data["live"] | status}

    def refresh(self) -> None:
        """Plan again from the files as they are now, and from the blueprint on disk unless that would lose edits."""
        if not self.unsaved and self._read() != self._saved:
            self.reload()
        else:
            self._snapshot = self._take(self._texts[-1])

    def reload(self) -> None:
        text = self._read()
        self._snapshot = self._take(text)
        self._saved, self._texts = text, [text]

    def require(self, revision: str) -> None:
        if revision != self.shown.revision:
            raise refuse("page-stale", "This page was out of date, so nothing was done.", "It shows the present now.")

    def edit(self, request: Edit) -> None:
        text = self._edited(request)
        if text != self._texts[-1]:
            with planned(self.path, self._design, text) as work:
                text = self._remembered(text, work)  # Only the comments at its end differ, so the plan stands.
                self._snapshot = take_snapshot(replace(work, text=text.encode()))
            self._texts.append(text)

    def undo(self) -> None:
        if len(self._texts) > 1:
            self._snapshot = self._take(self._texts[-2])
            self._texts.pop()

    def thumbnail(self, paths: Sequence[str]) -> str | None:
        """Of these layers as one sprite, as a data URL."""
        if self.shown.plan.design is None:
            return None
        with open_design(self.shown.plan.design) as design:
            thumbnails = Thumbnails(design)
            thumbnails.of_layers([find(design.root, path, "layer") for path in paths])
        return next(iter(thumbnails.album.images), None)

    def save(self) -> None:
        if self._read() != self._saved:
            message = f"{self.path.name} was changed on disk after this page read it, so nothing was written."
            remedy = "Copy what you need from Blueprint, below the pictures, and then reload it."
            raise refuse("blueprint-changed", message, remedy, file=str(self.path))
        if self.unsaved:
            write_report(self.path, self._texts[-1].encode())
            self._saved = self._texts[-1]

    def apply(self) -> Plan:
        """Save, and write the plan that is shown, if planning again under the project's lock gives the same."""
        shown = self.shown
        if not (shown.plan.ok and shown.plan.project):
            raise refuse("plan-refused", "The plan is refused, so nothing was written.", "Mend its errors first.")
        with transaction.locked(shown.plan.project), planned(self.path, self._design, self._texts[-1]) as work:
            if revision_of(work) != shown.revision:
                self._snapshot = take_snapshot(work)
                message = "The project or the design changed after this was shown, so nothing was written."
                raise refuse("plan-stale", message, "The page shows the new result: look again, and approve that.")
            self.save()
            if work.plan.files:
                transaction.commit(work.plan)
        self._snapshot = None
        return work.plan

    def _edited(self, request: Edit) -> str:
        text, bindings = self._texts[-1], self.shown.bindings
        match request:
            case Choose():
                return settle(text, [Answer(request.question, request.option)])
            case Bind():
                return bindings.bound(request.node, request.role, self._layers(request.layers))
            case Move():
                return bindings.moved(request.line, request.node)
            case Switch(on=True):
                return editing.switch_on(text, request.line)
            case _:
                return editing.switch_off(text, {request.line: ""})

    def _layers(self, paths: Sequence[str]) -> list[Layer]:
        context = self.shown.context
        return [context.layer(context.design.root if context.design else None, path) for path in dict.fromkeys(paths)]

    def _remembered(self, text: str, work: Work) -> str:
        """A drafted blueprint notes its own design's layers, so that `draft --update` can follow them."""
        design = work.context and work.context.design
        if self._design or not (design and work.patched and recall(text)):
            return text
        return remember(text, design.root, Looks(work.patched.project, design))

    def _take(self, text: str) -> Snapshot:
        with planned(self.path, self._design, text) as work:
            return take_snapshot(work)

    def _read(self) -> str:
        return decode(read_input(self.path), str(self.path))
