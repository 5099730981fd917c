"""What the benchmarks share: the corpus, scratch folders, and timing whole processes. For Linux and macOS."""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

REPOSITORY = Path(__file__).parents[1]


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float
    """The peak resident memory of the largest process."""

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s {self.cpu:6.2f} s of CPU {self.megabytes:5.0f} MB"


def corpus() -> Path:
    if "UIPATCH_CORPUS" not in os.environ:
        sys.exit("Set UIPATCH_CORPUS to the folder of real projects and designs.")
    return Path(os.environ["UIPATCH_CORPUS"]).resolve()


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        yield Path(name).resolve()


def fresh_copy(source: Path, folder: Path) -> Path:
    """A writable copy at a new place in the folder."""
    return shutil.copytree(source, Path(tempfile.mkdtemp(dir=folder), source.name), copy_function=shutil.copyfile)


# A child's peak starts at its parent's size, so a small process in between starts the one that is measured.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE)
seconds, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
print(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1))
sys.stdout.flush()
sys.stdout.buffer.write(done.stdout)
sys.exit(done.returncode)
"""


def run_with_output(*arguments: object) -> tuple[Cost, str]:
    """One whole Python process, start-up included."""
    _compile_as_an_installer_does()
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=REPOSITORY, check=False)
    figures, _, output = done.stdout.partition("\n")
    if done.returncode:
        sys.exit(f"{arguments} failed:\n{output[-2000:]}{done.stderr[-2000:]}")
    return Cost(*map(float, figures.split())), output


def run_python(*arguments: object) -> Cost:
    return run_with_output(*arguments)[0]


def run_uipatch(*arguments: object) -> Cost:
    return run_python("-m", "uipatch", *arguments)


@cache
def _compile_as_an_installer_does() -> None:
    for folder in ("src", "assemblers"):
        compileall.compile_dir(REPOSITORY / folder, quiet=1)


def median(measure: Callable[[], Cost], runs: int = 5) -> Cost:
    return Cost(*map(statistics.median, zip(*(measure() for _ in range(runs)), strict=True)))


def seconds(work: Callable[[], object], runs: int = 1) -> float:
    """The median, in this process."""

    def once() -> float:
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(runs))


def show(what: str, *figures: object) -> None:
    print(f"{what:<48}", *figures, flush=True)


def compare(ours: Cost, theirs: Cost) -> None:
    show("  the studio's script", theirs)
    show("  uipatch", ours)
    print(
        f"  {theirs.seconds / ours.seconds:.1f}x faster, {theirs.cpu / ours.cpu:.1f}x less CPU, "
        f"{ours.megabytes / theirs.megabytes:.0%} of the memory"
    )
