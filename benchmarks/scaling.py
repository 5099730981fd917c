"""What ten times the nodes, layers, pieces and project files cost. `batches` has ten times the blueprints.

Start-up would flatter the ratios, so each `apply` is timed in a process that has already run a small one.
"""

import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

import uipatch
from benchmarks.inputs import add_unity_assets, card_job
from benchmarks.measure import fresh_copy, run_with_output, scratch, show
from tests.support.projects import ENGINES, Shop

CARDS = 60
"""A usual job, of 180 nodes, 240 layers or 180 pieces."""
FEW_CARDS = 3
FILES = 5000


def timed_apply(warming: str, blueprint: str) -> None:
    """Prints its seconds, and the memory before it as a share of the peak."""
    uipatch.plan(warming)
    before, started = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    plan = uipatch.apply(blueprint)
    if not plan.ok:
        sys.exit(plan.diagnostics[0].text)
    print(time.perf_counter() - started, before / resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)


def cost(shop: Shop, warming: Shop, folder: Path) -> tuple[float, float]:
    """Seconds, and the megabytes that it adds to the process."""
    blueprint = fresh_copy(shop.folder, folder) / shop.blueprint.name
    whole, output = run_with_output("-m", "benchmarks.scaling", warming.blueprint, blueprint)
    seconds, share = map(float, output.split())
    return seconds, whole.megabytes * (1 - share)


def tenfold(what: str, engine: str, make: Callable[[Path, int], Shop]) -> None:
    with scratch() as folder:
        warming = card_job(folder / "warming", engine, nodes=1, layers=1, pieces=1)
        usual, large = make(folder / "usual", 1), make(folder / "large", 10)
        small = sorted(cost(usual, warming, folder) for _ in range(3))[1]
        big = cost(large, warming, folder)
    times = f"{small[0]:5.2f} to {big[0]:5.2f} s ({big[0] / small[0]:4.1f}x)"
    show(f"{what}, {engine}", times, f"  +{small[1]:3.0f} to +{big[1]:3.0f} MB")


def cards(what: str, engine: str, *growing: str) -> None:
    def make(folder: Path, factor: int) -> Shop:
        sizes = dict.fromkeys(("nodes", "layers", "pieces"), FEW_CARDS) | dict.fromkeys(growing, CARDS * factor)
        return card_job(folder, engine, **sizes)

    tenfold(what, engine, make)


def with_files(folder: Path, factor: int) -> Shop:
    shop = card_job(folder, "unity", nodes=FEW_CARDS, layers=FEW_CARDS, pieces=FEW_CARDS)
    add_unity_assets(shop.root, FILES * factor // 2)
    return shop


def main() -> None:
    for engine in ENGINES:
        cards("180 to 1,800 nodes", engine, "nodes")
    cards("240 to 2,400 layers", "unity", "layers")
    for engine in ENGINES:
        cards("180 to 1,800 pieces", engine, "nodes", "layers", "pieces")
    tenfold("5,000 to 50,000 project files", "unity", with_files)


if __name__ == "__main__":
    timed_apply(*sys.argv[1:]) if sys.argv[1:] else main()
