"""All or nothing, and only inside the project."""

import errno
import itertools
import os
import subprocess
import sys

import pytest

import uipatch
from tests.support.projects import DESIGNS, Shop, codes, nodes, piece, snapshot

RIBBON = piece("image", "Panel/Ribbon", "Window/Ribbon")
TITLE = piece("text", "Panel/Title", "Window/Title")
AUTUMN = DESIGNS / "autumn.psd"

# Forks once for each step, so that each run dies at another rename or deletion with no clean-up at all.
KILLED_AT_EACH_STEP = """
import itertools, os, shutil, sys
import uipatch
folder, operation, design = sys.argv[1:]
uipatch.plan(folder + "/shop.yaml", design)
for step in itertools.count():
    copy = shutil.copytree(folder, f"{folder}-{step}")
    if not os.fork():
        calls = itertools.count()
        sys.addaudithook(lambda event, _: event in ("os.rename", "os.remove") and next(calls) == step and os._exit(9))
        uipatch.undo(copy + "/shop.yaml") if operation == "undo" else uipatch.apply(copy + "/shop.yaml", design)
        os._exit(0)
    if not os.wait()[1]:
        break
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("operation", ["apply", "undo"])
def test_a_run_killed_at_any_step_is_whole_after_the_next(tmp_path, operation):
    shop = Shop(tmp_path / "work")
    shop.apply(RIBBON, TITLE)
    spring = snapshot(shop.folder)
    assert uipatch.apply(shop.blueprint, AUTUMN).ok
    autumn = snapshot(shop.folder)
    if operation == "apply":
        uipatch.undo(shop.blueprint)
    subprocess.run([sys.executable, "-c", KILLED_AT_EACH_STEP, shop.folder, operation, AUTUMN], check=True)
    copies = list(tmp_path.glob("work-*"))
    torn = [copy for copy in copies if snapshot(copy) not in (spring, autumn)]
    assert len(torn) >= 4
    for copy in torn:
        assert "recovered" in codes(uipatch.plan(copy / "shop.yaml"), "note")
        assert snapshot(copy) == spring


def test_a_disk_that_fills_at_any_write_leaves_the_project_as_it_was(shop, monkeypatch):
    shop.write(RIBBON, TITLE)
    before, real = snapshot(shop.folder), os.replace
    for step in itertools.count():
        calls = itertools.count()

        def filling(source, target, calls=calls, step=step):
            if "cache" not in str(target) and next(calls) == step:
                raise OSError(errno.ENOSPC, "No space left on device", str(target))
            real(source, target)

        monkeypatch.setattr(os, "replace", filling)
        result = uipatch.apply(shop.blueprint)
        if result.ok:
            break
        assert "No space left" in result.diagnostics[0].message
        assert snapshot(shop.folder) == before
    assert step >= 5


def test_overlapping_runs_both_land(shop):
    blueprints = [shop.write(each, file=f"{i}.yaml", output=shop.reference) for i, each in enumerate((RIBBON, TITLE))]
    runs = [subprocess.Popen([sys.executable, "-m", "uipatch", "apply", path]) for path in blueprints * 2]
    assert [run.wait() for run in runs] == [0] * 4
    after = nodes(shop.reference)
    assert after["Window/Title"].label.text == "Spring Festival"
    assert "Shop_sprites" in after["Window/Ribbon"].graphic.sprite.file


def test_a_read_only_file_stops_the_run_before_any_write(shop):
    shop.reference.chmod(0o444)
    assert "Shop.prefab" in shop.refuse("read-only", RIBBON, output=shop.reference).message


def test_nothing_is_written_outside_the_project(shop):
    assert shop.refuse("outside-project", RIBBON, output="elsewhere/New.prefab")
    (shop.folder / "elsewhere").mkdir()
    (shop.output.parent / "New_sprites").symlink_to(shop.folder / "elsewhere")
    assert shop.refuse("outside-project", RIBBON)


def test_a_protected_path_is_not_written(shop):
    (shop.root / "uipatch.yaml").write_text('protected: ["assets/**/*_sprites"]')
    assert shop.refuse("protected-path", RIBBON)
    assert shop.apply(TITLE)


def test_a_lock_file_cannot_make_a_run_delete_other_files(shop):
    shop.apply(RIBBON)
    sprite = nodes(shop.output)["Window/Ribbon"].graphic.sprite.file
    (shop.folder / "precious.png").write_bytes((shop.root / sprite).read_bytes())
    shop.retype(shop.folder / "shop.lock", sprite, "../precious.png")
    shop.apply(TITLE)
    assert (shop.folder / "precious.png").exists()


def test_a_retouched_sprite_is_neither_rewritten_nor_removed(shop):
    shop.apply(RIBBON)
    sprite = shop.root / nodes(shop.output)["Window/Ribbon"].graphic.sprite.file
    sprite.write_bytes(retouched := sprite.read_bytes() + b"\0")
    assert shop.apply(RIBBON).files == ()
    shop.apply(TITLE)
    assert sprite.read_bytes() == retouched


def test_the_lock_file_is_portable_and_the_state_folder_ignores_itself(shop):
    shop.apply(RIBBON, TITLE)
    assert str(shop.folder.parent) not in (shop.folder / "shop.lock").read_text("utf-8")
    assert (shop.root / ".uipatch" / ".gitignore").read_text() == "*\n"


def test_a_lock_file_with_a_merge_conflict_is_named(shop):
    (shop.folder / "shop.lock").write_text("<<<<<<< HEAD\n{}\n=======\n")
    assert "merge conflict" in shop.refuse("lock-damaged", TITLE).message


def test_undo_allows_for_the_editors_import_but_not_for_a_new_user(shop, monkeypatch):
    shop.write(RIBBON)
    before = snapshot(shop.folder)
    shop.apply(RIBBON)
    for meta in shop.output.parent.glob("New*/*.meta"):
        meta.write_bytes(meta.read_bytes() + b"  importedLater: 1\n")
    borrower = shop.output.with_stem("Borrower")
    borrower.write_bytes(shop.output.read_bytes())
    with pytest.raises(uipatch.UipatchError, match="Borrower"):
        uipatch.undo(shop.blueprint)
    borrower.unlink()
    monkeypatch.chdir(shop.folder)
    uipatch.undo()
    assert snapshot(shop.folder) == before


def test_an_output_that_would_collide_on_windows_is_refused(shop):
    assert shop.refuse("output-exists", TITLE, output=shop.reference.with_stem("salebanner"))
