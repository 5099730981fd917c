"""What the review page costs: the time that it adds to `plan`, and its size and speed for 2,000 changed nodes.

python -m benchmarks.page [--picture]

`--picture` only remakes docs/images/review.png.
"""

import random
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from PIL import Image

import uipatch
from sample_projects.maker.psd import Pixels, write_psd
from tests.support.browser import chromium, settle, visit
from tests.support.generated import plate
from tests.support.projects import REPOSITORY, cli

_RUNS = 5
_COLUMNS, _ROWS, _CELL = 50, 40, (38, 27)


def sample(folder: Path) -> Path:
    for name in ("blueprints", "sample_projects/unity", "sample_projects/designs"):
        shutil.copytree(REPOSITORY / name, folder / name, ignore=shutil.ignore_patterns("*.lock", "*_spring*"))
    return folder / "blueprints/unity_shop.yaml"


def large_prefab(folder: Path) -> Path:
    """A Godot scene in which every node gets a sprite of its own."""
    pick, (width, height) = random.Random(0), _CELL
    folder.mkdir()
    (folder / "project.godot").write_text("config_version=5\n")
    plate(width, height, "navy").save(folder / "old.png")
    scene = ['[gd_scene format=3]\n\n[ext_resource type="Texture2D" path="res://old.png" id="1"]\n']
    scene.append('[node name="Root" type="Control"]\noffset_right = 1900.0\noffset_bottom = 1080.0\n')
    layers, blueprint = [], ["version: 1", "reference: large.tscn", "design: large.psd", "pieces:"]
    for index in range(_COLUMNS * _ROWS):
        x, y = index % _COLUMNS * width, index // _COLUMNS * height
        offsets = zip(("left", "top", "right", "bottom"), (x, y, x + width, y + height), strict=True)
        place = "".join(f"offset_{side} = {value}.0\n" for side, value in offsets)
        scene.append(f'[node name="Icon{index}" type="TextureRect" parent="."]\n{place}texture = ExtResource("1")\n')
        layers.append(Pixels(f"icon {index}", plate(width, height, tuple(pick.randbytes(3))), x, y))
        blueprint.append(f"  - {{source: icon {index}, target: Icon{index}, assembler: image}}")
    (folder / "large.tscn").write_text("\n".join(scene))
    write_psd(folder / "large.psd", (1900, 1080), layers)
    (folder / "large.yaml").write_text("\n".join(blueprint))
    return folder / "large.yaml"


def seconds(action, *arguments) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def added_time(name: str, blueprint: Path, page: Path, runs: int) -> None:
    cli("plan", blueprint).check_returncode()
    pairs = [(seconds(cli, "plan", blueprint), seconds(cli, "plan", blueprint, "--html", page)) for _ in range(runs)]
    plain, with_page = map(median, zip(*pairs, strict=True))
    print(f"{name}: plan {plain:.2f} s, with --html {with_page:.2f} s; the page is {page.stat().st_size / 1e6:.1f} MB")


def responsiveness(path: Path) -> None:
    with chromium() as browser:
        started = time.perf_counter()
        with visit(browser, path) as page:
            print(f"  opens in {time.perf_counter() - started:.2f} s, with {page.locator('.row').count()} rows")
            box = page.locator("#comparison").bounding_box()

            def until_drawn(action) -> None:
                action()
                settle(page)
                page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

            for name, action in {
                "select a node": lambda: page.mouse.click(
                    box["x"] + box["width"] * 0.8, box["y"] + box["height"] * 0.8
                ),
                "next change": lambda: page.keyboard.press("j"),
                "move the slider": lambda: page.press("#slider", "PageUp"),
                "filter": lambda: page.fill("#filter", "icon19"),
                "difference": lambda: page.locator("[value=difference]").dispatch_event("click"),
                "raw diff": lambda: page.locator("#diff summary").dispatch_event("click"),
            }.items():
                print(f"  {name}: {seconds(until_drawn, action) * 1000:.0f} ms")


def picture(blueprint: Path, path: Path) -> None:
    path.write_text(uipatch.plan(blueprint, page=True).page, "utf-8")
    target = REPOSITORY / "docs/images/review.png"
    with chromium() as browser, visit(browser, path) as page:
        page.locator(".row", has_text="Cell3/Card").click()
        page.mouse.move(0, 0)
        page.locator("#findings").scroll_into_view_if_needed()
        page.screenshot(path=target)
    shot = Image.open(target).convert("RGB")
    shot.quantize(palette=shot.quantize(kmeans=4)).save(target, optimize=True)  # The second pass dithers.
    print(f"Wrote {target}, {target.stat().st_size // 1000} kB")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, page = Path(name), Path(name, "page.html")
        if "--picture" in sys.argv:
            picture(sample(folder), page)
            return
        added_time("Unity sample", sample(folder), page, _RUNS)
        added_time("2,000 nodes", large_prefab(folder / "large"), page, 1)
        responsiveness(page)


if __name__ == "__main__":
    main()
