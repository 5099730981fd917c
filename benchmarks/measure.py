"""What the benchmarks share: the corpus, and timing whole processes."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

REPOSITORY = Path(__file__).parents[1]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident memory of the largest process."""


def corpus() -> Path:
    if "UIPATCH_CORPUS" not in os.environ:
        sys.exit("Set UIPATCH_CORPUS to the folder of real projects and designs.")
    return Path(os.environ["UIPATCH_CORPUS"]).resolve()


# A child's peak starts at its parent's size, so a small process in between starts the one that is measured.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
sys.exit(status)
"""


def run_python(*arguments: object) -> Cost:
    """One whole process, start-up included."""
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=REPOSITORY, check=False)
    if done.returncode:
        sys.exit(f"{arguments} failed:\n{done.stderr[-2000:]}")
    return Cost(*map(float, done.stdout.split()))


def run_uipatch(*arguments: object) -> Cost:
    return run_python("-m", "uipatch", *arguments)


def median(measure: Callable[[], Cost], runs: int = 5) -> Cost:
    return Cost(*map(statistics.median, zip(*(measure() for _ in range(runs)), strict=True)))


def median_seconds(work: Callable[[], object], runs: int = 5) -> float:
    """In this process."""

    def once() -> Cost:
        started = time.perf_counter()
        work()
        return Cost(time.perf_counter() - started, 0)

    return median(once, runs).seconds
