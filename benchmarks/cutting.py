"""Cut each top-level group to a PNG, with uipatch and with psd-tools. Needs UIPATCH_CORPUS, and Linux or macOS.

    python -m benchmarks.cutting

Each figure is a whole process, imports included. uipatch runs its self-check, on two threads and with no cache.
psdparse is absent because it cannot draw one group.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float


def cut_with_uipatch(path: Path, folder: Path) -> None:
    from uipatch.design import open_design
    from uipatch.design.finishing import encode_png
    from uipatch.model import Layer, UipatchError

    def cut(number: int, group: Layer) -> None:
        try:
            (folder / f"{number}.png").write_bytes(encode_png(design.cut([group], text=True).image))
        except UipatchError as error:
            if error.diagnostics[0].code != "empty-sprite":
                raise

    with open_design(path) as design, ThreadPoolExecutor(2) as pool:
        groups = [layer for layer in design.root.children if layer.children and layer.shown]
        list(pool.map(cut, range(len(groups)), groups))


def cut_with_psd_tools(path: Path, folder: Path) -> None:
    from psd_tools import PSDImage

    for number, layer in enumerate(PSDImage.open(path)):
        if layer.is_group() and layer.visible and (image := layer.composite(include_effects=True)):
            image.convert("RGBA").save(folder / f"{number}.png")


CUTTERS = {"uipatch": cut_with_uipatch, "psd-tools": cut_with_psd_tools}


def measure(tool: str, designs: list[Path], folder: Path) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "benchmarks.cutting", tool, folder, *designs])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{tool} failed")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)


def compare(name: str, designs: list[Path], folder: Path) -> None:
    ours, theirs = (measure(tool, designs, folder) for tool in CUTTERS)
    print(name)
    for tool, cost in zip(CUTTERS, (ours, theirs), strict=True):
        print(f"  {tool:<10}{cost.seconds:7.2f} s {cost.cpu:7.2f} s of CPU {cost.megabytes:6.0f} MB")
    print(
        f"  {theirs.seconds / ours.seconds:.1f}x faster, {theirs.cpu / ours.cpu:.1f}x less CPU, "
        f"{ours.megabytes / theirs.megabytes:.0%} of the memory",
        flush=True,
    )


def with_groups(designs: list[Path]) -> list[Path]:
    from uipatch.design import open_design

    def has_group(path: Path) -> bool:
        with open_design(path) as design:
            return any(layer.children and layer.shown for layer in design.root.children)

    return list(filter(has_group, designs))


def main() -> None:
    if len(sys.argv) > 1:
        tool, folder, *designs = sys.argv[1:]
        for design in designs:
            CUTTERS[tool](Path(design), Path(folder))
        return
    corpus = Path(os.environ["UIPATCH_CORPUS"], "psd")
    real = with_groups(sorted([*corpus.glob("ui/**/*.psd"), *corpus.glob("pairs/**/*.psd")]))
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        compare(f"The {len(real)} real designs that have groups", real, scratch)
        compare("teststuff.psd alone", [corpus / "ui/turbobadger/teststuff.psd"], scratch)
        # In a process of its own, since a child's peak memory starts at its parent's.
        subprocess.run([sys.executable, "-m", "benchmarks.large_design", scratch / "large.psd"], check=True)
        compare("The generated 2560 x 1440 design", [scratch / "large.psd"], scratch)


if __name__ == "__main__":
    main()
