"""Damages real files for a while, and counts the commands that crashed or hung. Needs UIPATCH_CORPUS, and Linux."""

import argparse
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from functools import partial
from pathlib import Path

from tests.reliability import targets
from tests.support.generated import prefabs
from tests.support.projects import ENGINES, Shop

_PROJECTS = ("unity", "godot4", "godot3", "cocos3", "cocos2", "csd")
_TRIALS_A_TARGET = 25
_HANG_SECONDS = 10


class Hang(BaseException):
    """No `Exception`, so that nothing on the way catches it."""


def _hang(*_):
    raise Hang


def _prefab(corpus, chance, folder):
    small = [file for file in prefabs(corpus) if file.stat().st_size < 50_000]
    project, *rest = chance.choice(small).relative_to(corpus).parts
    return targets.prefab(shutil.copytree(corpus / project, folder / project).joinpath(*rest), folder)


def _design(corpus, chance, folder):
    small = [file for file in sorted(corpus.rglob("*.psd")) if file.stat().st_size < 200_000]
    return targets.design(chance.choice(small), folder)


def _own_file(chance, folder):
    return chance.choice(targets.OWN_FORMATS)(Shop(folder / "work", chance.choice(ENGINES)))


def _fuzz(make, seconds, chance):
    """The numbers of mutants and of failures. A failure's folder is kept, with the mutant in it."""
    trials, failures, end = 0, 0, time.process_time() + seconds
    while time.process_time() < end:
        folder = Path(tempfile.mkdtemp(prefix="uipatch-fuzz-")).resolve()
        try:
            target = make(chance, folder)
            for _ in range(_TRIALS_A_TARGET):
                trials += 1
                signal.setitimer(signal.ITIMER_PROF, _HANG_SECONDS)
                target.trial(chance)
            shutil.rmtree(folder)
        except Exception, Hang:
            failures += 1
            print(folder, traceback.format_exc(limit=-3), file=sys.stderr)
        signal.setitimer(signal.ITIMER_PROF, 0)
    return trials, failures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="of processor time for each format")
    parser.add_argument("--seed", type=int, default=0)
    options, corpus = parser.parse_args(), Path(os.environ["UIPATCH_CORPUS"])
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    signal.signal(signal.SIGPROF, _hang)
    makers = {name: partial(_prefab, corpus / name) for name in _PROJECTS}
    for name, make in (makers | {"psd": partial(_design, corpus / "psd"), "own files": _own_file}).items():
        trials, failures = _fuzz(make, options.seconds, random.Random(options.seed))
        print(f"{name:10} {trials:6} mutants {failures:3} failures", flush=True)


if __name__ == "__main__":
    main()
