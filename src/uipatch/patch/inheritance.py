"""Passes what people tuned on a generated sprite on to the sprite that replaces it."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from uipatch.blueprint.lock import Address, OutputRecord
from uipatch.engines.images import image_size, images_of
from uipatch.engines.protocol import Fit, Project, Scene, Viewport
from uipatch.model import Border, Diagnostic, Json, Origin, UipatchError
from uipatch.patch.faults import Faults
from uipatch.workspace import digest

# In pixels. Recolouring a soft edge moves the border that is found for it about this far.
_SAME_EDGE = 2


class Succession(NamedTuple):
    old: str
    new: str
    origin: Origin | None = None
    border_stated: bool = False


def _successions(old: Scene, new: Scene) -> Iterator[Succession]:
    """Between two versions of a generated prefab, whose nodes keep only their paths."""
    images = {node.path: images_of(node) for node in old.root.walk()}
    for node in new.root.walk():
        yield from (Succession(*pair) for pair in zip(images.get(node.path, ()), images_of(node), strict=False))


class Inheritance:
    def __init__(self, project: Project, record: OutputRecord | None, discard_edits: bool) -> None:
        self._project, self._workspace, self._discard_edits = project, project.workspace, discard_edits
        self._record = record or OutputRecord(None, None)
        self._fits: dict[str, Fit | None] = {}
        self._untuned: dict[str, Mapping[str, Json]] = {}
        self._settled: set[str] = set()
        self._stranded: dict[str, str] = {}
        """Old sprites with settings that could not be passed on, and the sprite that replaced each."""

    def predecessor(self, address: Address) -> str | None:
        entry = self._record.fields.get(address)
        return entry.image if entry else None

    def fits(self, files: Iterable[str]) -> dict[str, Fit]:
        """For the lock file: as uipatch worked them out, before any that were set by hand."""
        return {file: fit for file in files if file.endswith(".png") and (fit := self._own_fit(file))}

    def _own_fit(self, file: str) -> Fit | None:
        if file not in self._workspace.pending:
            return self._record.fits.get(file)
        if file not in self._fits:
            self._fits[file] = self._project.fit(file)
        return self._fits[file]

    def pass_on(self, pairs: Iterable[Succession], faults: Faults, may_rescale: bool) -> bool:
        """True if a sprite got another scale, which the prefab's own values may depend on."""
        rescaled = False
        for pair in pairs:
            old, new = pair.old, pair.new
            if old == new or old not in self._record.files or (data := self._workspace.saved(old)) is None:
                continue
            if digest(data) != self._record.files[old]:
                message = f"{old} was retouched by hand, and the design has changed it too. {new} takes its place."
                remedy = "The retouched file stays. To go on using it, give it to the piece as `file`."
                faults.add([Diagnostic("retouch-replaced", message, "warning", remedy)], pair.origin)
            own = self._own_fit(new)
            untuned = self._untuned.setdefault(new, self._project.tuning(new))
            wanted = self._merged_fit(pair, own, faults)
            is_tuned = wanted != own or _differ(self._project.tuning(old), untuned)
            # Several old sprites may come to share one new one, and then the first that was tuned has the say.
            if new in self._workspace.pending and new not in self._settled:
                fit = wanted if may_rescale or not (wanted and own) else wanted._replace(scale=own.scale)
                self._project.inherit(new, old, fit)
                self._settled.update([new] if is_tuned else [])
                rescaled |= bool(fit and own and fit.scale != own.scale)
                is_tuned = fit != wanted
            tuning, fit = self._project.tuning(new), self._project.fit(new)
            if is_tuned and ((wanted != own and fit != wanted) or _differ(self._project.tuning(old), tuning)):
                self._stranded[old] = new
        return rescaled

    def pass_on_in_prefabs(self, suffixes: tuple[str, ...], faults: Faults) -> None:
        """For the sprites of generated prefabs, once these are staged."""
        for file in (file for file in self._record.files if file.endswith(suffixes)):
            saved, new = self._workspace.saved(file), self._workspace.pending.get(file)
            if saved and new and saved != new:
                with contextlib.suppress(UipatchError):  # A damaged one has nothing to pass on.
                    versions = (self._project.load(file, data, Viewport()) for data in (saved, new))
                    self.pass_on(_successions(*versions), faults, may_rescale=False)

    def without_stranded(self, owned: Mapping[str, str], faults: Faults) -> dict[str, str]:
        """A sprite whose settings exist nowhere else is no longer uipatch's to remove."""
        stranded = {old: new for old, new in self._stranded.items() if old not in self._workspace.claimed}
        for old, new in stranded.items():
            message = f"{old} has import settings that could not be passed on to {new}, which replaces it."
            remedy = "The old file stays. Compare the two, and then delete it."
            faults.add([Diagnostic("settings-differ", message, "warning", remedy)])
        return {file: value for file, value in owned.items() if file not in stranded}

    def _merged_fit(self, pair: Succession, own: Fit | None, faults: Faults) -> Fit | None:
        """A value that was set by hand holds for new art only where uipatch finds the same for both."""
        last, held = self._record.fits.get(pair.old), self._project.fit(pair.old)
        if not (own and last and held) or self._discard_edits:
            return own
        border, scale = own
        if held.border != last.border and not (pair.border_stated and border != last.border):
            merged = _merged_border(last.border, held.border, border)
            if merged is not None and self._has_middle(pair.new, merged):
                border = merged
            elif not pair.border_stated:
                faults.add([_conflict(pair, "border", list(held.border), list(border))], pair.origin)
        if held.scale not in (last.scale, scale):
            if scale == last.scale:
                scale = held.scale
            else:
                faults.add([_conflict(pair, "scale", held.scale, scale)], pair.origin)
        return Fit(border, scale)

    def _has_middle(self, image: str, border: Border) -> bool:
        width, height = image_size(self._workspace, image) or (0, 0)
        return border.left + border.right <= width and border.top + border.bottom <= height


def _merged_border(last: Border, held: Border, new: Border) -> Border | None:
    edges = list(zip(last, held, new, strict=True))
    if any(hand not in (was, now) and abs(now - was) > _SAME_EDGE for was, hand, now in edges):
        return None
    return Border(*(now if hand == was else hand for was, hand, now in edges))


def _differ(one: Mapping[str, Json], other: Mapping[str, Json]) -> bool:
    """An editor fills in the keys that a file lacks, which is nobody's choice."""
    return any(other.get(key, value) != value for key, value in one.items())


def _conflict(pair: Succession, what: str, held: Json, ours: Json) -> Diagnostic:
    message = f"The {what} of {pair.old} was set by hand to {held}, and the art that replaces it needs {ours}."
    stating = "State the one that you want as the piece's `border`. " if what == "border" and pair.origin else ""
    return Diagnostic("edit-conflict", message, remedy=f"{stating}To take the design's, use `--discard-edits`.")
