"""The share of visible controls whose rectangles are within 2 px of the real Godot's.

UIPATCH_CORPUS=... python -m benchmarks.godot_layout [--misses]
"""

import os
import sys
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


def main() -> None:
    for version in ("godot4", "godot3"):
        rows: list[Comparison] = []
        for settings in sorted((Path(os.environ["UIPATCH_CORPUS"]) / version).rglob("project.godot")):
            project = GodotProject(Workspace(settings.parent.resolve()))
            files = project.workspace.files([".tscn"])
            rows += compare(project, run_scenes(project.library, files, RunRequest(actions=(), frames=5)))
        close = sum(row.close for row in rows)
        print(f"{version}: {close} of {len(rows)} visible controls within {TOLERANCE} px ({close / len(rows):.1%})")
        for row in rows if "--misses" in sys.argv else ():
            if not row.close:
                print(f"  {row.file} {row.path}: {row.ours.rounded()}, in Godot {row.real.rounded()}")


if __name__ == "__main__":
    main()
