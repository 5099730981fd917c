"""`check`."""

import tempfile
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

lazy from PIL import Image

from uipatch.batch.workers import executor_for, expand, run_each
from uipatch.blueprint.actions import load_actions
from uipatch.blueprint.protection import write_report
from uipatch.blueprint.settings import Settings, load_settings
from uipatch.engines.protocol import Scene, Viewport
from uipatch.engines.registry import OpenFile, open_file, prefab_suffixes
from uipatch.engines.running import Runner, RunRequest, RunResult
from uipatch.model import Diagnostic, Json, Origin, Size, has_errors, refuse
from uipatch.patch.assemble import Progress, no_progress
from uipatch.patch.faults import Faults
from uipatch.patch.session import Shared
from uipatch.rules import breaches
from uipatch.workspace.files import real_path
lazy from uipatch.preview import draw
lazy from uipatch.rules.baselines import compare_with_baseline


@dataclass(frozen=True)
class CheckOptions:
    """What to check besides references, structure and the project's rules."""

    canvas: tuple[float, float] | None = None
    engine: bool = False
    """Run the scene in the real engine: follow `actions`, or else hover over and press each button."""
    actions: Path | None = None
    screenshots: Path | None = None
    baseline: Path | None = None
    """The folder of accepted pictures: previews, or with `engine` its screenshots."""
    tolerance: float = 0.3
    """The percentage of pixels that may differ from the baseline."""
    update: bool = False
    """Accept the current picture as the baseline."""


@dataclass(frozen=True)
class Checked:
    file: Path
    diagnostics: tuple[Diagnostic, ...]
    run: RunResult | None = None
    """What the real engine reported, if it was asked."""
    pictures: Mapping[Path, bytes | None] = field(default_factory=dict, repr=False)
    """Baselines and difference pictures on their way from a worker to the caller, who writes them."""

    @property
    def ok(self) -> bool:
        return not has_errors(self.diagnostics)

    def to_json(self) -> dict[str, Json]:
        data = {"ok": self.ok, "diagnostics": [fault.to_json() for fault in self.diagnostics], "file": str(self.file)}
        if self.run is None:
            return data
        nodes = [asdict(node) | {"rect": node.rect and node.rect.rounded()} for node in self.run.nodes]
        screenshots = [str(path) for path in self.run.screenshots]
        return data | {"engine_version": self.run.version, "nodes": nodes, "screenshots": screenshots}


def check(prefab: str | Path, options: CheckOptions | None = None) -> Checked:
    """Look for broken references, malformed structure and broken project rules. Faults are returned, not raised."""
    with closing(Shared()) as shared:
        return _written(_check((real_path(Path(prefab)), options or CheckOptions()), shared))


def check_many(
    prefabs: Iterable[str | Path],
    options: CheckOptions | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> list[Checked]:
    """Check these prefabs and those in these folders, in `jobs` processes or on a Dask cluster."""
    options = options or CheckOptions()
    folders = {name: real_path(path) for name, path in vars(options).items() if isinstance(path, Path)}
    paths = expand(prefabs, prefab_suffixes(), lambda _: True, "prefab")
    items = [(path, replace(options, **folders)) for path in paths]  # type: ignore[arg-type]
    results = []
    with executor_for(len(items), jobs, scheduler) as executor:
        for result in run_each(_check, items, executor, _crashed):
            results.append(_written(result))
            progress("Checking", len(results), len(items))
    return results


def _crashed(item: tuple[Path, CheckOptions], error: Exception) -> Checked:
    return Checked(item[0], (Diagnostic("worker-failed", f"Checking failed: {error!r}.", file=str(item[0])),))


def _written(result: Checked) -> Checked:
    for path, data in result.pictures.items():
        if data is None:
            path.unlink(missing_ok=True)
        else:
            write_report(path, data)
    return replace(result, pictures={})


def _check(item: tuple[Path, CheckOptions], shared: Shared) -> Checked:
    path, options = item
    faults, run = Faults(Origin(str(path))), None
    pictures: dict[Path, bytes | None] = {}
    with faults.catching(), tempfile.TemporaryDirectory() as scratch:
        opened = open_file(path, indexes=shared.indexes)
        root, settings = opened.project.workspace.root, load_settings(opened.project.workspace)
        canvas = Size(*options.canvas) if options.canvas else settings.canvas
        scene = opened.load(Viewport(canvas))
        faults.add(_located(scene.check(), root))
        faults.add(breaches(settings, opened.project, scene))
        if options.engine:
            folder = options.screenshots or (Path(scratch) if options.baseline else None)
            run = _run(opened, settings, RunRequest(canvas=canvas, screenshots=folder), options.actions)
            faults.add(_located(run.diagnostics, root))
        if options.baseline and (run is None or run.screenshots):
            baseline = options.baseline / f"{opened.file}{'.engine' if run else ''}.png"
            found, pictures = compare_with_baseline(
                _picture(opened, scene, run), baseline, options.tolerance, options.update
            )
            faults.add(found)
    if run and not options.screenshots:
        run = replace(run, screenshots=())
    return Checked(path, faults.sorted(), run, pictures)


def _run(opened: OpenFile, settings: Settings, request: RunRequest, actions: Path | None) -> RunResult:
    if not isinstance(opened.project, Runner):
        raise refuse("no-runner", f"{opened.engine.title} cannot be run by uipatch.", "Leave out --engine.")
    program = settings.values.executables.get(opened.engine.name)
    if program and "/" in program:
        program = str(opened.project.workspace.path(program))
    return opened.project.run(
        opened.file, replace(request, executable=program, actions=load_actions(actions) if actions else None)
    )


def _picture(opened: OpenFile, scene: Scene, run: RunResult | None) -> Image.Image:
    if run is None:
        return draw(scene, opened.project)
    with Image.open(run.screenshots[0]) as screenshot:
        return screenshot.convert("RGBA")


def _located(diagnostics: Iterable[Diagnostic], root: Path) -> list[Diagnostic]:
    """Engines name files from the project's root."""
    return [replace(fault, file=str(root / fault.file)) if fault.file else fault for fault in diagnostics]
