"""Runs one function over many items, on whatever executor the user has."""

import multiprocessing
import os
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from uipatch.model import refuse
from uipatch.model.collector import collect_recent
from uipatch.patch.session import Shared
from uipatch.workspace import Workspace
from uipatch.workspace.files import real_path

# Enough to keep a cluster busy, few enough that finished results do not pile up behind a slow one.
_IN_FLIGHT = 32
# Starting a process costs about as much as this many panels.
_ITEMS_PER_PROCESS = 4
_MOST_PROCESSES = 8
# Windows refuses a larger process pool.
_WINDOWS_POOL = 61
_CONNECT_SECONDS = 10
_WORKERS: dict[int, tuple[str, Shared]] = {}
"""By thread: the round that it last worked in, and what it holds for that."""


@contextmanager
def executor_for(items: int, jobs: int | None = None, scheduler: str | None = None) -> Iterator[Executor | None]:
    """A Dask cluster's, a process pool, or None for this process alone."""
    if scheduler:
        with _cluster(scheduler) as executor:
            yield executor
        return
    worthwhile = min(os.process_cpu_count() or 1, _MOST_PROCESSES, items // _ITEMS_PER_PROCESS)
    jobs = min(items, _WINDOWS_POOL, jobs or worthwhile)
    if jobs <= 1:
        yield None
        return
    # As on Windows and macOS. Linux's fork server would hand out the environment that its first batch had.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise refuse("extra-missing", "A cluster needs Dask.", "Install uipatch with its `dask` extra.") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise refuse("cluster-unreachable", f"No Dask worker answers through {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False)


def run_each[Item, Result](
    work: Callable[[Item, Shared], Result],
    items: Iterable[Item],
    executor: Executor | None,
    crashed: Callable[[Item, Exception], Result],
) -> Iterator[Result]:
    """Results in the items' order. An item whose work raises, or whose worker dies, gives `crashed` instead.

    Each worker keeps one `Shared` for all its items, so nothing that they read may be written until the last result.
    """
    waiting: deque[tuple[Item, Future[Result] | None]] = deque()
    task = partial(_in_worker, work, uuid.uuid4().hex)

    def oldest() -> Result:
        item, future = waiting.popleft()
        try:
            return future.result() if future else task(item)
        except Exception as error:
            return crashed(item, error)

    try:
        for item in items:
            try:
                waiting.append((item, executor.submit(task, item) if executor else None))
            except BrokenExecutor:  # One worker's death takes a process pool with it, so the rest run here.
                waiting.append((item, None))
            if len(waiting) >= (_IN_FLIGHT if executor else 1):
                yield oldest()
        while waiting:
            yield oldest()
    finally:
        _forget()


def _in_worker[Item, Result](work: Callable[[Item, Shared], Result], round_id: str, item: Item) -> Result:
    worker = threading.get_ident()
    if _WORKERS.get(worker, ("",))[0] != round_id:
        _forget()
        _WORKERS[worker] = round_id, Shared()
    collect_recent()
    return work(item, _WORKERS[worker][1])


def _forget() -> None:
    if held := _WORKERS.pop(threading.get_ident(), None):
        held[1].close()


def expand(
    paths: Iterable[str | Path], suffixes: Sequence[str], wanted: Callable[[Path], bool], noun: str
) -> list[Path]:
    """Files as they are named, and in place of each folder the wanted files below it, each once."""
    found: list[Path] = []
    for path in (real_path(Path(path)) for path in paths):
        if not path.is_dir():
            found.append(path)
            continue
        below = (path / file for file in Workspace(path).files(suffixes))
        if not (inside := [file for file in below if wanted(file)]):
            raise refuse("nothing-found", f"{path} holds no {noun}.", file=str(path))
        found += inside
    return list(dict.fromkeys(found))
