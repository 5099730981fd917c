"""A cold `apply`, with the guard and the self-check on, against the script that a studio would write.

Both cut every visible top-level group of a design, and point a Unity prefab's images at the results.
"""

from pathlib import Path

from benchmarks.cutting import visible_groups
from benchmarks.inputs import build
from benchmarks.large_design import write_large_design
from benchmarks.measure import Cost, compare, corpus, fresh_copy, median, run_python, run_uipatch, scratch, show
from tests.support.projects import Shop, piece
from uipatch.design import open_design
from uipatch.engines.building import Part
from uipatch.model import Rect


def job(design: Path, folder: Path) -> Shop:
    """A prefab with an image where each group is drawn, and a blueprint that binds them."""
    shop = Shop(folder)
    with open_design(design) as opened:
        groups, size = visible_groups(opened)[::-1], opened.size
        boxes = [opened.cut([group], text=True, check=False).box for group in groups]
    parts = [
        Part(name=f"Image{n}", kind="image", rect=box.intersection(Rect(0, 0, *size))) for n, box in enumerate(boxes)
    ]
    shop.reference = build(shop, "Screen", size, parts)
    pieces = (piece("image", group.path, f"Image{n}", bake_text=True) for n, group in enumerate(groups))
    shop.write(*pieces, design=str(design))
    return shop


def against_the_script(design: Path, folder: Path, script_runs: int) -> Shop:
    shop = job(design, folder / design.stem)
    ours = median(lambda: run_uipatch("apply", fresh_copy(shop.folder, folder) / shop.blueprint.name))
    theirs = median(lambda: run_python("-m", "benchmarks.studio_script", folder, design, shop.reference), script_runs)
    print(f"{design.name}, {design.stat().st_size / 1e6:.0f} MB")
    compare(ours, theirs)
    return shop


def rerun(shop: Shop, folder: Path, revision: Path) -> Cost:
    blueprint = fresh_copy(shop.folder, folder) / shop.blueprint.name
    run_uipatch("apply", blueprint)
    return run_uipatch("apply", blueprint, revision)


def main() -> None:
    with scratch() as folder:
        against_the_script(corpus() / "psd/ui/turbobadger/teststuff.psd", folder, 3)
        large, revision = folder / "large.psd", folder / "revised" / "large.psd"
        revision.parent.mkdir()
        write_large_design(large)
        write_large_design(revision, revised=True)
        shop = against_the_script(large, folder, 1)
        show("  uipatch again, after one layer has changed", median(lambda: rerun(shop, folder, revision), 3))


if __name__ == "__main__":
    main()
