"""Cutting alone: each top-level group of the real designs to a PNG, with uipatch and with psd-tools.

uipatch runs its self-check, on two threads and with no cache. psdparse is absent because it cannot draw one group.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.measure import compare, corpus, median, run_python, scratch
from uipatch.design import Design, open_design
from uipatch.design.png import encode_png
from uipatch.model import Layer, UipatchError


def visible_groups(design: Design) -> list[Layer]:
    return [layer for layer in design.root.children if layer.children and layer.shown]


def cut(path: Path, folder: Path) -> None:
    def save(number: int, group: Layer) -> None:
        try:
            (folder / f"{number}.png").write_bytes(encode_png(design.cut([group], text=True).image))
        except UipatchError as error:
            if error.diagnostics[0].code != "empty-sprite":
                raise

    with open_design(path) as design, ThreadPoolExecutor(2) as pool:
        groups = visible_groups(design)
        list(pool.map(save, range(len(groups)), groups))


def has_group(path: Path) -> bool:
    with open_design(path) as design:
        return bool(visible_groups(design))


def main() -> None:
    found = (*(corpus() / "psd" / name).rglob("*.psd") for name in ("ui", "pairs"))
    designs = sorted(filter(has_group, found))
    print(f"The {len(designs)} real designs that have groups, in one process")
    with scratch() as folder:
        ours = median(lambda: run_python("-m", "benchmarks.cutting", folder, *designs), 3)
        compare(ours, run_python("-m", "benchmarks.studio_script", folder, *designs))


if __name__ == "__main__":
    if sys.argv[1:]:
        for name in sys.argv[2:]:
            cut(Path(name), Path(sys.argv[1]))
    else:
        main()
