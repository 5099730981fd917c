"""Reading a prefab with its layout, once started: each engine's largest corpus file, and ten times the nodes."""

import statistics
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from unityparser import UnityDocument

import uipatch
from benchmarks.inputs import card_prefab
from benchmarks.measure import corpus, fresh_copy, scratch, seconds, show
from tests.support.generated import prefabs
from tests.support.projects import ENGINES, Shop

CARDS = 200
SAMPLES = {
    "unity": "unity",
    "godot4": "godot",
    "godot3": "godot",
    "cocos3": "cocos_creator",
    "cocos2": "cocos_creator",
    "csd": "cocos_studio",
}
"""For each folder of the corpus, the sample that starts its engine."""


def first_read(prefab: Path, starter: Path) -> float:
    uipatch.inspect(starter)
    return seconds(lambda: uipatch.inspect(prefab))


def reading(prefab: Path, starter: Path, runs: int = 5) -> float:
    """Each run is a new process that has read only `starter`: parsed values are remembered, which flatters a repeat."""
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        return statistics.median(pool.map(first_read, [prefab] * runs, [starter] * runs))


def largest(name: str, starter: Path, folder: Path) -> None:
    projects = corpus() / name
    project, *rest = max(prefabs(projects), key=lambda path: path.stat().st_size).relative_to(projects).parts
    prefab = fresh_copy(projects / project, folder).joinpath(*rest)
    ours = reading(prefab, starter)
    show(f"{name}: {prefab.name}, {prefab.stat().st_size // 1000} kB", f"{ours:6.3f} s")
    if name == "unity":
        theirs = seconds(lambda: UnityDocument.load_yaml(prefab))
        show("  unityparser, without layout", f"{theirs:6.3f} s, {theirs / ours:.0f}x as long")


def main() -> None:
    with scratch() as folder:
        shops = {engine: Shop(folder / "samples" / engine, engine) for engine in ENGINES}
        for name, engine in SAMPLES.items():
            largest(name, shops[engine].reference, folder)
        for engine, shop in shops.items():
            files = (card_prefab(shop, cards, f"Cards{cards}") for cards in (CARDS, 10 * CARDS))
            usual, large = (reading(file, shop.reference, 3) for file in files)
            show(
                f"{engine}: {3 * CARDS} to {30 * CARDS:,} nodes",
                f"{usual:6.3f} to {large:.3f} s ({large / usual:.1f}x)",
            )


if __name__ == "__main__":
    main()
