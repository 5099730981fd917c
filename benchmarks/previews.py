"""Previews against the real Godot's screenshots: the share of pixels outside text that are off by more than 16/255.

python -m benchmarks.previews [FOLDER]

A screen is a scene whose root fills the window and shows something. FOLDER gets each pair of pictures, to look at.
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from statistics import median
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.measure import corpus
from uipatch.engines.godot.project import GodotProject
from uipatch.engines.godot.runner import run_scenes
from uipatch.engines.protocol import Scene, Viewport
from uipatch.engines.running import RunRequest
from uipatch.engines.typesetting import typeset
from uipatch.model import Color
from uipatch.preview import draw
from uipatch.preview.labels import ink_box
from uipatch.workspace import Workspace

TOLERANCE = 16
_DEFAULT_CLEAR_COLOR = (0.3, 0.3, 0.3)


class Comparison(NamedTuple):
    file: str
    of_screen: float
    of_drawn: float
    """Counting only pixels that either picture draws on, so that an empty background earns nothing."""
    pair: Image.Image


def compare(project: GodotProject, files: Sequence[str]) -> Iterator[Comparison]:
    canvas = project.library.canvas(4, None)
    scenes = (project.load(file, project.workspace.read(file), Viewport()) for file in files)
    screens = [scene for scene in scenes if scene.root.size == canvas and scene.root.shown]
    while screens:
        # Screenshots are named after their scenes, so namesakes take turns.
        turn = {PurePosixPath(scene.file).stem: scene for scene in screens}.values()
        screens = [scene for scene in screens if scene not in turn]
        with tempfile.TemporaryDirectory() as folder:
            request = RunRequest(actions=(), frames=3, screenshots=Path(folder), time_limit=600)
            results = run_scenes(project.library, [scene.file for scene in turn], request)
            for scene in turn:
                for screenshot in results[scene.file].screenshots:
                    yield from _measure(project, scene, Image.open(screenshot).convert("RGB"))


def _measure(project: GodotProject, scene: Scene, real: Image.Image) -> Iterator[Comparison]:
    setting = project.library.setting("environment/defaults/default_clear_color")
    ground = Color(*(setting.args[:3] if setting else _DEFAULT_CLEAR_COLOR)).rgba8
    preview = draw(scene, project, root=scene.root)
    ours = Image.alpha_composite(Image.new("RGBA", real.size, ground), preview).convert("RGB")
    counted = Image.new("1", real.size, 1)
    for node in scene.root.walk():
        if node.label and node.label.text and node.visible:
            block = typeset(node.label, node.box, project.font(node.label.font))
            ImageDraw.Draw(counted).rectangle(node.transform.bounds(ink_box(node.label, block)).edges, 0)
    a, b, outside_text = np.asarray(ours, int), np.asarray(real, int), np.asarray(counted)
    off = (np.abs(a - b).max(axis=2) > TOLERANCE) & outside_text
    drawn = ((np.abs(a - ground[:3]).max(axis=2) > 1) | (np.abs(b - ground[:3]).max(axis=2) > 1)) & outside_text
    if drawn.any():
        pair = Image.fromarray(np.hstack([a, b]).astype(np.uint8))
        yield Comparison(scene.file, off.sum() / outside_text.sum(), off.sum() / drawn.sum(), pair)


def main() -> None:
    rows = []
    for settings in sorted((corpus() / "godot4").rglob("project.godot")):
        project = GodotProject(Workspace(settings.parent.resolve()))
        for row in compare(project, project.workspace.files([".tscn"])):
            rows.append(row)
            print(f"{len(rows):3} {row.of_screen:6.1%} {row.of_drawn:6.1%}  {settings.parent.name}/{row.file}")
            for folder in sys.argv[1:]:
                Path(folder).mkdir(parents=True, exist_ok=True)
                row.pair.save(Path(folder, f"{len(rows)}.png"))
    for name, shares in (("all", [row.of_screen for row in rows]), ("drawn", [row.of_drawn for row in rows])):
        good = sum(share < 0.03 for share in shares)
        print(f"Of {name} pixels: median {median(shares):.2%} off; {good} of {len(rows)} screens under 3%")


if __name__ == "__main__":
    main()
