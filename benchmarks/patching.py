"""Start-up, the samples, and what a large project adds."""

import shutil
import tempfile
from pathlib import Path

from benchmarks.inputs import add_unity_assets
from benchmarks.measure import REPOSITORY, median, run_python, run_uipatch, scratch, show

METAS = 50_000
_LIBRARIES = "import click, filelock, numpy, PIL.Image, ruamel.yaml; from pydantic import BaseModel, Field"


def fresh_samples(folder: Path) -> Path:
    copy = Path(tempfile.mkdtemp(dir=folder))
    for name in ("blueprints", "sample_projects"):
        shutil.copytree(REPOSITORY / name, copy / name)
    return copy


def main() -> None:
    show("--help", median(lambda: run_uipatch("--help"), 11))
    show("Python and the libraries that apply imports", median(lambda: run_python("-c", _LIBRARIES)))
    with scratch() as folder:
        for blueprint in sorted((REPOSITORY / "blueprints").glob("*_shop.yaml")):
            path = blueprint.relative_to(REPOSITORY)
            show(f"first apply of {path.name}", median(lambda p=path: run_uipatch("apply", fresh_samples(folder) / p)))
        copy = fresh_samples(folder)
        blueprint = copy / "blueprints/unity_shop.yaml"
        small = median(lambda: run_uipatch("plan", blueprint))
        add_unity_assets(copy / "sample_projects/unity", METAS)
        show("plan of unity_shop.yaml", small)
        show(f"... with {METAS:,} more .meta files, first run", run_uipatch("plan", blueprint))
        show("... once indexed", large := median(lambda: run_uipatch("plan", blueprint)))
        print(f"The large project adds {large.seconds - small.seconds:.2f} s.")


if __name__ == "__main__":
    main()
