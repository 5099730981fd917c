"""The share of visible controls whose rectangles are within 2 px of the real Godot's.

UIPATCH_CORPUS=... python -m benchmarks.godot_layout [--misses]
"""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from uipatch.engines.godot.project import GodotProject
from uipatch.engines.godot.runner import run_scenes
from uipatch.engines.protocol import Viewport
from uipatch.engines.running import RunRequest, RunResult
from uipatch.model import Rect
from uipatch.workspace import Workspace

TOLERANCE = 2


class Comparison(NamedTuple):
    file: str
    path: str
    ours: Rect
    real: Rect

    @property
    def close(self) -> bool:
        return all(abs(a - b) <= TOLERANCE for a, b in zip(self.ours.edges, self.real.edges, strict=True))


def compare(project: GodotProject, results: Mapping[str, RunResult]) -> Iterator[Comparison]:
    """Each control that the engine shows. A root with no size is left out: in the tree it stands for the canvas."""
    for file, result in results.items():
        scene = project.load(file, project.workspace.read(file), Viewport())
        controls = {node.path: node for node in scene.root.walk() if scene.elements[node.id].is_a("Control")}
        for live in result.nodes:
            if live.visible and live.rect and live.path in controls and not (live.path == "." and live.rect.empty):
                yield Comparison(file, live.path, controls[live.path].rect, live.rect)


def runnable_copies(corpus: Path, folder: Path) -> Iterator[Path]:
    """The corpus has no scripts, and Godot refuses a scene whose typed array names a missing one: add empty ones."""
    for settings in sorted(corpus.rglob("project.godot")):
        root = shutil.copytree(settings.parent, folder / settings.parent.name, copy_function=shutil.copyfile).resolve()
        for path, _, _ in os.walk(root):
            Path(path).chmod(0o755)
        for file in [*root.rglob("*.tscn"), *root.rglob("*.tres")]:
            for script in re.findall(r'"res://([^"]+\.gd)"', file.read_text("utf-8")):
                (root / script).parent.mkdir(parents=True, exist_ok=True)
                (root / script).write_text("extends Object\n")
        yield root


def main() -> None:
    for version in ("godot4", "godot3"):
        rows: list[Comparison] = []
        loaded: list[bool] = []
        with tempfile.TemporaryDirectory() as folder:
            for root in runnable_copies(Path(os.environ["UIPATCH_CORPUS"]) / version, Path(folder)):
                project = GodotProject(Workspace(root))
                results = run_scenes(project.library, project.workspace.files([".tscn"]), RunRequest(actions=()))
                rows += compare(project, results)
                loaded += [bool(result.nodes) for result in results.values()]
        print(f"{version}: Godot loads {sum(loaded)} of {len(loaded)} scenes")
        close = sum(row.close for row in rows)
        print(f"{version}: {close} of {len(rows)} visible controls within {TOLERANCE} px ({close / len(rows):.1%})")
        for row in rows if "--misses" in sys.argv else ():
            if not row.close:
                print(f"  {row.file} {row.path}: {row.ours.rounded()}, in Godot {row.real.rounded()}")


if __name__ == "__main__":
    main()
