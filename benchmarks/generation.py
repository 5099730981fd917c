"""How generated scenes look in the real Godot 4, against Photoshop's stored image, and how long a panel takes.

    UIPATCH_CORPUS=... python -m benchmarks.generation [FOLDER]

A design passes when under 2% of its pixels outside text are off by more than 16/255, both laid on mid-grey. Text is
the box of each visible type layer as psd-tools reads it, and 4 pixels round that. FOLDER keeps the results.
"""

import logging
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from PIL import Image
from psd_tools import PSDImage

import uipatch
from benchmarks.fidelity import designs, stored_image
from uipatch.engines.godot.project import GodotProject
from uipatch.engines.godot.runner import run_scenes
from uipatch.engines.running import RunRequest
from uipatch.model import Size
from uipatch.workspace import Workspace

SAMPLES = Path(__file__).parent.parent / "sample_projects"
OUTPUTS = {
    "godot": "ui/new.tscn",
    "unity": "Assets/UI/New.prefab",
    "cocos_creator": "assets/ui/New.prefab",
    "cocos_studio": "cocosstudio/New.csd",
}
GREY = (128, 128, 128, 255)
# A window of the design's size, so that one start of the engine can draw them all.
STAGE = """[gd_scene format=3]

[ext_resource type="PackedScene" path="res://{scene}" id="1"]

[node name="Stage" type="ColorRect"]
offset_right = {width}.0
offset_bottom = {height}.0
color = Color(0.502, 0.502, 0.502, 1)

[node name="Scene" parent="." instance=ExtResource("1")]
"""


def screenshots(root: Path, scenes: Sequence[tuple[str, tuple[int, int]]]) -> list[Image.Image]:
    """Each scene as Godot draws it in a window of that size."""
    stages = [f"stage{number}.tscn" for number in range(len(scenes))]
    for stage, (scene, (width, height)) in zip(stages, scenes, strict=True):
        (root / stage).write_text(STAGE.format(scene=scene, width=width, height=height), "utf-8")
    canvas = Size(*map(max, zip(*(size for _, size in scenes), strict=True)))
    request = RunRequest(frames=2, actions=[], canvas=canvas, screenshots=root / ".shots", time_limit=600)
    results = run_scenes(GodotProject(Workspace(root)).library, stages, request)
    assert not (faults := [*result.diagnostics for result in results.values()]), faults
    shots = (Image.open(results[stage].screenshots[0]).convert("RGBA") for stage in stages)
    return [shot.crop((0, 0, *size)) for shot, (_, size) in zip(shots, scenes, strict=True)]


def wrong_outside_text(picture: Image.Image, reference: Image.Image, design: Path) -> np.ndarray:
    """For each pixel: 1 if it is off, 0 if not, and nan in text."""
    grey = Image.new("RGBA", reference.size, GREY)
    ours, theirs = (np.asarray(Image.alpha_composite(grey, i.convert("RGBA")), np.int16) for i in (picture, reference))
    wrong = (np.abs(ours - theirs).max(axis=2) > 16).astype(float)
    for layer in PSDImage.open(design).descendants():
        if layer.kind == "type" and layer.is_visible():
            wrong[
                max(0, layer.top - 4) : max(0, layer.bottom + 4), max(0, layer.left - 4) : max(0, layer.right + 4)
            ] = np.nan
    return wrong


def kinds(parts: list[dict]) -> Iterator[str]:
    for part in parts:
        yield part["kind"]
        yield from kinds(part.get("parts", []))


def report_fidelity(paths: Sequence[Path], root: Path) -> None:
    (root / "project.godot").write_text("config_version=5\n")
    references, totals, sizes = [stored_image(path) for path in paths], Counter(), []
    for number, path in enumerate(paths):
        made = Counter(kinds(uipatch.new(path, root / f"d{number}.tscn", ir=root / f"d{number}.yaml").ir["parts"]))
        totals, sizes = totals + made, [*sizes, made.total()]
    shots = screenshots(root, [(f"d{number}.tscn", image.size) for number, image in enumerate(references)])
    shares = []
    for number, (path, shot, reference) in enumerate(zip(paths, shots, references, strict=True)):
        wrong = wrong_outside_text(shot, reference, path)
        shares.append(np.nanmean(wrong))
        shot.save(root / ".shots" / f"d{number}.png")
        if shares[-1] >= 0.005:
            print(f"  d{number} {path.name}: {shares[-1]:.1%} off")
    passed = sum(share < 0.02 for share in shares)
    print(f"{passed} of {len(paths)} designs pass; the median is {statistics.median(shares):.2%} off")
    print(f"Parts in a scene: median {statistics.median(sizes)}, and {sizes.count(1)} scenes have one.", dict(totals))


def report_speed(folder: Path) -> None:
    """The whole process, with nothing cached."""
    for engine, output in OUTPUTS.items():
        times = []
        for run in range(3):
            root = shutil.copytree(
                SAMPLES / engine, folder / f"{engine}{run}", ignore=shutil.ignore_patterns(".uipatch")
            )
            command = [sys.executable, "-m", "uipatch", "new", SAMPLES / "designs/spring.psd", "-o", root / output]
            started = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            times.append(time.perf_counter() - started)
        print(f"The sample shop for {engine}: {statistics.median(times):.2f} s")


def main() -> None:
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(sys.argv[1] if sys.argv[1:] else Path(scratch) / "designs").resolve()
        root.mkdir(parents=True)
        report_fidelity(designs(Path(os.environ["UIPATCH_CORPUS"]), "ui", "pairs"), root)
        report_speed(Path(scratch))


if __name__ == "__main__":
    main()
