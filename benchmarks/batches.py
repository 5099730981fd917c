"""Forty corpus panels as one batch and as separate runs, and memory at ten times that."""

import random
import shutil
from pathlib import Path

import uipatch
from benchmarks.measure import corpus, run_uipatch, scratch
from tests.support.generated import generate, prefabs
from tests.support.projects import snapshot

PANELS = 40


def season(folder: Path, count: int) -> list[Path]:
    """Different Unity screens, each with a design of its own; past forty, the same ones again for other outputs."""
    shutil.copytree(corpus() / "unity", folder / "unity", copy_function=shutil.copyfile)
    screens = prefabs(folder / "unity")
    random.Random(0).shuffle(screens)
    blueprints = []
    for screen in screens:
        home = folder / "season" / f"{len(blueprints):03}"
        home.mkdir(parents=True, exist_ok=True)
        if len(list(uipatch.inspect(screen).root.walk())) >= 10 and (made := generate(screen, home, most=8)):
            blueprints.append(made.blueprint)
        if len(blueprints) == PANELS:
            break
    for number in range(PANELS, count):
        home = shutil.copytree(blueprints[number % PANELS].parent, folder / "season" / f"{number:03}")
        (home / "generated.psd").rename(home / f"season{number}.psd")
        blueprints.append(path := home / "generated.yaml")
        path.write_text(path.read_text("utf-8").replace("generated.psd", f"season{number}.psd"), "utf-8")
    return blueprints


def main() -> None:
    with scratch() as home:
        apart, one, two, many = (home / part for part in ("apart", "one", "two", "many"))
        separate = sum(run_uipatch("apply", blueprint).seconds for blueprint in season(apart, PANELS))
        print(f"{PANELS} separate runs: {separate:.1f} s")
        for folder, count, jobs in ((one, PANELS, 1), (two, PANELS, 2), (many, 10 * PANELS, 2)):
            season(folder, count)
            seconds, _, megabytes = run_uipatch("apply", folder / "season", "--jobs", jobs)
            print(f"{count} in a batch, --jobs {jobs}: {seconds:.1f} s, {megabytes:.0f} MB", end="")
            if count == PANELS:
                same = snapshot(folder / "unity") == snapshot(apart / "unity")
                print(f", {separate / seconds:.1f}x the separate runs, {'the same' if same else 'OTHER'} bytes", end="")
            print()


if __name__ == "__main__":
    main()
