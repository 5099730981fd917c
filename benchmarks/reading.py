"""Reading a prefab with its layout, once started: each engine's largest corpus file, and ten times the nodes."""

from pathlib import Path

from unityparser import UnityDocument

import uipatch
from benchmarks.inputs import card_prefab
from benchmarks.measure import corpus, fresh_copy, scratch, seconds, show
from tests.support.generated import prefabs
from tests.support.projects import ENGINES, Shop

CARDS = 200


def reading(prefab: Path, runs: int = 5) -> float:
    uipatch.inspect(prefab)
    return seconds(lambda: uipatch.inspect(prefab), runs)


def largest(name: str, folder: Path) -> None:
    projects = corpus() / name
    project, *rest = max(prefabs(projects), key=lambda path: path.stat().st_size).relative_to(projects).parts
    prefab = fresh_copy(projects / project, folder).joinpath(*rest)
    ours = reading(prefab)
    show(f"{name}: {prefab.name}, {prefab.stat().st_size // 1000} kB", f"{ours:6.3f} s")
    if name == "unity":
        theirs = seconds(lambda: UnityDocument.load_yaml(prefab))
        show("  unityparser, without layout", f"{theirs:6.3f} s, {theirs / ours:.0f}x as long")


def main() -> None:
    with scratch() as folder:
        for name in ("unity", "godot4", "godot3", "cocos3", "cocos2", "csd"):
            largest(name, folder)
        for engine in ENGINES:
            shop = Shop(folder / engine, engine)
            usual, large = (reading(card_prefab(shop, cards, f"Cards{cards}"), 3) for cards in (CARDS, 10 * CARDS))
            show(
                f"{engine}: {3 * CARDS} to {30 * CARDS:,} nodes",
                f"{usual:6.3f} to {large:.3f} s ({large / usual:.1f}x)",
            )


if __name__ == "__main__":
    main()
