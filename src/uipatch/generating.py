"""`new` and `find`: a prefab from a design or an IR, and the project's prefabs that look like a part of a design."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from uipatch.assist.model import TIMEOUT, Model
from uipatch.blueprint.protection import write_report
from uipatch.blueprint.schema import BLUEPRINT_SUFFIXES
from uipatch.blueprint.settings import load_settings
from uipatch.design import Design, open_design
from uipatch.engines.registry import open_project
from uipatch.generate.catalog import Catalog, Look
from uipatch.generate.cuts import Cuts
from uipatch.generate.generator import ir_data
from uipatch.generate.inference import infer
from uipatch.generate.ir import Ir, format_ir, load_ir
from uipatch.generate.job import NewJob, is_to_write
from uipatch.generate.labels import can_be_live
from uipatch.generate.likeness import Thumbnail
from uipatch.generate.projects import project_around
from uipatch.model import Diagnostic, Json, Layer, UipatchError, paths, refuse
from uipatch.patch import places
from uipatch.patch.assemble import Progress, no_progress
from uipatch.workspace import read_input
from uipatch.workspace.files import real_path
from uipatch.workspace.state import STATE_FOLDER


@dataclass(frozen=True)
class Generated:
    output: Path | None
    ir: dict[str, Json]
    """What was compiled, as it would be saved."""
    files: tuple[Path, ...]
    """Those written; none if all were up to date."""
    removed: tuple[Path, ...] = ()
    engine: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def to_json(self) -> dict[str, Json]:
        return {
            "ok": True,
            "diagnostics": [fault.to_json() for fault in self.diagnostics],
            "engine": self.engine,
            "output": self.output and str(self.output),
            "files": [str(path) for path in self.files],
            "removed": [str(path) for path in self.removed],
            "parts": self.ir["parts"],
        }


@dataclass(frozen=True)
class Match:
    prefab: str
    """From the project's root."""
    likeness: float
    """From 0 to 1."""
    size: tuple[float, float]
    note: str | None
    """What `components` in the settings says it is for."""


@dataclass(frozen=True)
class Found:
    project: Path
    matches: tuple[Match, ...]
    """The likest first."""

    def to_json(self) -> dict[str, Json]:
        return {"ok": True, "diagnostics": [], "project": str(self.project), "matches": [*map(asdict, self.matches)]}


def new(
    source: str | Path,
    output: str | Path | None = None,
    *,
    layer: str | None = None,
    ir: str | Path | None = None,
    force: bool = False,
    reuse: bool = True,
    model: str | None = None,
    notes: str | Path | None = None,
    api_base: str | None = None,
    timeout: float = TIMEOUT,
    progress: Progress = no_progress,
) -> Generated:
    """Generate `output` from a design, or one `layer` of it, or from an IR file. A refusal raises, and writes nothing.

    `ir` is where to save the inferred IR; with no `output`, that is all. `force` replaces files that hold other work.
    `model`, as litellm names it, revises the inferred choices in the light of the brief in `notes`.
    """
    path, save_to = real_path(Path(source)), real_path(Path(ir)) if ir else None
    saved = load_ir(path, read_input(path)) if path.suffix.lower() in BLUEPRINT_SUFFIXES else None
    if saved and (layer or ir or model or not output):
        raise refuse("bad-option", f"{path.name} is an IR already, so it takes an output and no layer, IR or model.")
    if save_to and save_to.suffix.lower() not in BLUEPRINT_SUFFIXES:
        raise refuse("bad-option", f"The IR, {save_to.name}, has to end in .yaml.")
    if output is None:
        if save_to is None or model:
            raise refuse("bad-option", "Name an output: the prefab to write, in its project.")
        return _save_ir_alone(path, layer, save_to, force)
    design = _design_of(saved) if saved else path
    job = NewJob(
        real_path(Path(output)),
        design,
        progress,
        saved=saved,
        layer=layer,
        save_to=save_to,
        force=force,
        reuse=reuse,
        model=Model(model, notes, api_base=api_base, timeout=timeout) if model else None,
    )
    plan = job.run(write=True)
    if not plan.ok:
        raise UipatchError(*(fault for fault in plan.diagnostics if fault.severity == "error"))
    files = [file for file in plan.files if plan.project and not file.path.is_relative_to(plan.project / STATE_FOLDER)]
    written, removed = (tuple(file.path for file in files if (file.data is None) == gone) for gone in (False, True))
    data = job.compiled[-1].values.model_dump(mode="json", exclude_unset=True)
    return Generated(plan.output, data, written, removed, plan.engine, plan.diagnostics)


def _design_of(ir: Ir) -> Path:
    try:
        if ir.values.design is None:
            raise refuse("no-design", f'{ir.file.path.name} names no "design".')
        return places.existing(ir.file.path.parent, ir.values.design)
    except UipatchError as error:
        raise UipatchError(*(replace(f, remedy=None).at(ir.origin("design")) for f in error.diagnostics)) from None


def _save_ir_alone(path: Path, layer: str | None, save_to: Path, force: bool) -> Generated:
    with open_design(path) as design, ThreadPoolExecutor(2) as pool:
        scope = paths.find(design.root, layer or ".", "layer")
        data = ir_data(infer(Cuts(design), [scope], pool), scope, 1, places.portable(path, save_to.parent))
    content = format_ir(data)
    if not is_to_write(save_to, read_input(save_to) if save_to.exists() else None, content, force):
        return Generated(None, data, ())
    write_report(save_to, content)
    return Generated(None, data, (save_to,))


def find(
    design: str | Path,
    layer: str | None = None,
    *,
    project: str | Path | None = None,
    most: int = 5,
    progress: Progress = no_progress,
) -> Found:
    """The prefabs that look most like a layer or group, in `project`, else the working folder's or the design's."""
    path = real_path(Path(design))
    with open_design(path) as opened:
        look = _look_of(opened, paths.find(opened.root, layer or ".", "layer"))
    try:
        engine, root = project_around(real_path(Path(project or ".")))
    except UipatchError:
        if project:
            raise
        engine, root = project_around(path.parent)
    searched = open_project(engine, root)
    settings = load_settings(searched.workspace)
    catalog = Catalog(engine, searched, settings.canvas, progress)
    matches = [
        Match(c.file, round(look.likeness(c.look), 4), c.size, settings.values.components.get(c.file))
        for c in catalog.components()
    ]
    return Found(root, tuple(sorted(matches, key=lambda match: -match.likeness)[:most]))


def _look_of(design: Design, layer: Layer) -> Look:
    whole = Thumbnail.of(design.cut([layer], text=True, check=False).image)
    if whole is None:
        raise refuse("empty-sprite", f'"{layer.name}" is too faint to compare with anything.')
    cuts = Cuts(design)
    labels = sum(map(can_be_live, cuts.shown_in(layer)))
    art = cuts.get([layer]) if labels else None
    return Look(whole, Thumbnail.of(art.image) if art else None if labels else whole, labels)
