"""What the review page costs: the time that it adds to `plan`, and its size and speed for 2,000 changed nodes.

python -m benchmarks.page [--picture]

`--picture` only remakes docs/images/review.png.
"""

import shutil
import sys
import time
from functools import partial
from pathlib import Path

from PIL import Image

import uipatch
from benchmarks.inputs import card_job
from benchmarks.measure import REPOSITORY, median, run_uipatch, scratch, seconds
from tests.support.browser import chromium, settle, visit

CARDS = 667
"""Of three nodes each."""


def sample(folder: Path) -> Path:
    for name in ("blueprints", "sample_projects/unity", "sample_projects/designs"):
        shutil.copytree(REPOSITORY / name, folder / name, ignore=shutil.ignore_patterns("*.lock", "*_spring*"))
    return folder / "blueprints/unity_shop.yaml"


def added_time(name: str, blueprint: Path, page: Path, runs: int) -> None:
    run_uipatch("plan", blueprint)
    plain = median(lambda: run_uipatch("plan", blueprint), runs).seconds
    with_page = median(lambda: run_uipatch("plan", blueprint, "--html", page), runs).seconds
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
                "filter": lambda: page.fill("#filter", "card19"),
                "difference": lambda: page.locator("[value=difference]").dispatch_event("click"),
                "raw diff": lambda: page.locator("#diff summary").dispatch_event("click"),
            }.items():
                print(f"  {name}: {seconds(partial(until_drawn, action)) * 1000:.0f} ms")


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
    with scratch() as folder:
        page = folder / "page.html"
        if "--picture" in sys.argv:
            picture(sample(folder), page)
            return
        added_time("Unity sample", sample(folder), page, 5)
        large = card_job(folder / "large", "godot", nodes=CARDS, layers=CARDS, pieces=CARDS)
        added_time("2,000 nodes", large.blueprint, page, 1)
        responsiveness(page)


if __name__ == "__main__":
    main()
