"""`check`."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from uipatch.blueprint.actions import load_actions
from uipatch.blueprint.settings import load_settings
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_file
from uipatch.engines.running import Runner, RunRequest, RunResult
from uipatch.model import Diagnostic, Json, Origin, Size, has_errors, refuse
from uipatch.patch.faults import Faults


@dataclass(frozen=True)
class Checked:
    file: Path
    diagnostics: tuple[Diagnostic, ...]
    run: RunResult | None = None
    """What the real engine reported, if it was asked."""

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


def check(
    prefab: str | Path,
    *,
    canvas: tuple[float, float] | None = None,
    engine: bool = False,
    actions: str | Path | None = None,
    screenshots: str | Path | None = None,
) -> Checked:
    """Look for broken references and malformed structure; with `engine`, also run the scene in the real one.

    The run follows the `actions` file, or else hovers over and presses each button. Faults are returned, not raised.
    """
    path, faults, run = Path(prefab).absolute(), Faults(), None
    with faults.catching(Origin(str(path))):
        opened = open_file(path)
        workspace = opened.project.workspace
        settings = load_settings(workspace)
        size = Size(*canvas) if canvas else settings.canvas
        faults.add(_located(opened.load(Viewport(size)).check(), workspace.root), Origin(str(path)))
        if engine:
            if not isinstance(opened.project, Runner):
                raise refuse("no-runner", f"{opened.engine.title} cannot be run by uipatch.", "Leave out --engine.")
            program = settings.values.executables.get(opened.engine.name)
            request = RunRequest(
                executable=program and (str(workspace.path(program)) if "/" in program else program),
                actions=load_actions(Path(actions)) if actions else None,
                canvas=size,
                screenshots=Path(screenshots).absolute() if screenshots else None,
            )
            run = opened.project.run(opened.file, request)
            faults.add(_located(run.diagnostics, workspace.root), Origin(str(path)))
    return Checked(path, faults.sorted(), run)


def _located(diagnostics: Iterable[Diagnostic], root: Path) -> list[Diagnostic]:
    """Engines name files from the project's root."""
    return [replace(fault, file=str(root / fault.file)) if fault.file else fault for fault in diagnostics]
