"""Keeps Python's cycle collector from walking a growing tree again and again, which takes half as long again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS = 200_000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """The caller's setting is back afterwards. Only the outermost block, of any thread, changes it."""
    before = gc.get_threshold()
    changes = 0 < before[0] < _ALLOCATIONS
    if changes:
        gc.set_threshold(_ALLOCATIONS)
    try:
        yield
    finally:
        if changes:
            gc.set_threshold(*before)


def collect_recent() -> None:
    """Call it between jobs: their trees are cycles, which hold on to files and pixels. Old objects are not walked."""
    gc.collect(1)
