"""Start-up, the sample, and what a large project adds: `python -m benchmarks.patching`."""

import hashlib
import shutil
import tempfile
from pathlib import Path

from benchmarks.measure import REPOSITORY, Cost, median, run_uipatch

METAS = 50_000


def fresh_samples(folder: Path) -> Path:
    copy = Path(tempfile.mkdtemp(dir=folder))
    for name in ("blueprints", "sample_projects"):
        shutil.copytree(REPOSITORY / name, copy / name)
    return copy


def add_assets(project: Path) -> None:
    """Each an empty image beside a real .meta with a guid of its own."""
    meta = next((project / "Assets/UI/Sprites").glob("*.meta")).read_text("utf-8")
    guid = meta.split("guid: ")[1][:32]
    for number in range(METAS):
        path = project / f"Assets/Art/{number // 100}/{number}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        Path(f"{path}.meta").write_text(meta.replace(guid, hashlib.md5(b"%d" % number).hexdigest()), "utf-8")


def show(what: str, cost: Cost) -> None:
    print(f"{what:<46}{cost.seconds:6.2f} s {cost.megabytes:5.0f} MB")


def main() -> None:
    show("--help", median(lambda: run_uipatch("--help"), 11))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for blueprint in sorted((REPOSITORY / "blueprints").glob("*_shop.yaml")):
            path = blueprint.relative_to(REPOSITORY)
            show(f"first apply of {path.name}", median(lambda p=path: run_uipatch("apply", fresh_samples(folder) / p)))
        copy = fresh_samples(folder)
        blueprint = copy / "blueprints/unity_shop.yaml"
        small = median(lambda: run_uipatch("plan", blueprint))
        add_assets(copy / "sample_projects/unity")
        show("plan of unity_shop.yaml", small)
        show(f"... with {METAS:,} more .meta files, first run", run_uipatch("plan", blueprint))
        show("... once indexed", large := median(lambda: run_uipatch("plan", blueprint)))
        print(f"The large project adds {large.seconds - small.seconds:.2f} s.")


if __name__ == "__main__":
    main()
