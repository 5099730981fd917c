"""Kills during `new`, a batch and recovery itself. Those of `apply` and `undo` are in tests/patch/."""

import os
import subprocess
import sys

import pytest

import uipatch
from tests.support.projects import DESIGNS, Shop, piece, snapshot

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

# For each step, copies the working folder and runs the command there until that many files have been moved or deleted.
KILLED_AT_EACH_STEP = """
import contextlib, itertools, os, shutil, sys
from uipatch.cli import main
folder = os.getcwd()
os.chdir(shutil.copytree(folder, folder + ".imports"))
with contextlib.suppress(SystemExit):
    main()
for step in itertools.count():
    os.chdir(shutil.copytree(folder, f"{folder}-{step}"))
    if not os.fork():
        calls = itertools.count()
        def die(event, details):
            if event in ("os.rename", "os.remove") and "cache" not in str(details[0]) and next(calls) == step:
                os._exit(9)
        sys.addaudithook(die)
        main()
    if os.waitstatus_to_exitcode(os.wait()[1]) != 9:
        break
"""


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path / "work", "godot")


def killed(folder, *arguments):
    """The copies of the folder that the command left, in order. The last run was not killed."""
    subprocess.run([sys.executable, "-c", KILLED_AT_EACH_STEP, *arguments], cwd=folder, check=True, capture_output=True)
    return sorted(folder.parent.glob(f"{folder.name}-*"), key=lambda copy: int(copy.name.rpartition("-")[2]))


def blueprint_for(shop, name):
    cleared = piece("image", None, "Window/Ribbon", clear=True)
    return shop.write(cleared, file=f"{name}.yaml", output=shop.output.with_stem(name), design=None)


def test_new_killed_at_any_step_is_finished_by_the_next(shop):
    design, output = shop.folder / "a.psd", shop.typed(shop.output)
    design.write_bytes((DESIGNS / "spring.psd").read_bytes())
    *torn, whole = killed(shop.folder, "new", "a.psd", "--layer", "Panel/Ribbon", "-o", output, "--no-reuse")
    assert len(torn) >= 5
    for copy in torn:
        uipatch.new(copy / "a.psd", copy / output, layer="Panel/Ribbon", reuse=False)
        assert snapshot(copy) == snapshot(whole) != snapshot(shop.folder)


def test_a_batch_killed_at_any_step_is_finished_by_the_next(shop):
    for name in "ab":
        blueprint_for(shop, name)
    *torn, whole = killed(shop.folder, "apply", ".", "--jobs", "1")
    assert len(torn) >= 8
    for copy in torn:
        assert uipatch.run_many([copy], write=True, jobs=1).ok
        assert snapshot(copy) == snapshot(whole) != snapshot(shop.folder)


def test_recovery_killed_at_any_step_is_finished_by_the_next(shop):
    blueprint, before = blueprint_for(shop, "a"), snapshot(shop.folder)
    assert uipatch.apply(blueprint).ok
    (manifest,) = shop.root.glob(".uipatch/undo/*/done.json")
    manifest.rename(manifest.with_stem("pending"))
    copies = killed(shop.folder, "plan", "a.yaml")
    assert len(copies) >= 4
    for copy in copies:
        assert uipatch.plan(copy / "a.yaml").ok
        assert snapshot(copy) == before
