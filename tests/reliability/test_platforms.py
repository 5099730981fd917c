"""What Windows and macOS do to a project and to a process, as far as it can be staged on any system."""

import json
import os
import subprocess
import sys
import time
import unicodedata
from pathlib import Path

import pytest

import uipatch
from tests.reliability import nests
from tests.support.projects import DESIGNS, ENGINES, Shop, cli, codes, nodes, piece, snapshot
from uipatch.workspace.files import real_path

RIBBON = piece("image", "Panel/Ribbon", "Window/Ribbon")
TITLE = piece("text", "Panel/Title", "Window/Title")
AUTUMN = DESIGNS / "autumn.psd"


def git(folder, *arguments):
    identity = ["-c", "user.name=Tester", "-c", "user.email=tester@example.com"]
    return subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True).stdout


@pytest.mark.parametrize("in_place", [False, True])
@pytest.mark.parametrize("engine", ENGINES)
def test_a_checkout_that_converts_line_ends_is_no_hand_edit(tmp_path, engine, in_place):
    shop = Shop(tmp_path / "work", engine)
    output = shop.reference if in_place else shop.output
    badge = piece("mount", "Panel/Badge", "Window/BadgeSlot")
    shop.apply(RIBBON, TITLE, badge, output=output, design=str(DESIGNS / "spring.psd"))
    for command in (["init"], ["add", "."], ["commit", "-m", "Spring"]):
        git(shop.folder, *command)
    git(tmp_path, "clone", "-c", "core.autocrlf=true", "work", "clone")
    clone = tmp_path / "clone"
    assert b"\r\n" in (clone / "shop.lock").read_bytes()

    again = uipatch.plan(clone / "shop.yaml")
    assert (again.ok, again.files) == (True, ())
    assert uipatch.diff_git(clone).files == ()
    here, there = (uipatch.apply(folder / "shop.yaml", AUTUMN) for folder in (shop.folder, clone))
    assert there.ok
    assert codes(there, "note") == codes(here, "note")
    patched = (clone / output.relative_to(shop.folder)).read_bytes()
    assert patched.count(b"\n") == patched.count(b"\r\n")
    for folder in (shop.folder, clone):
        git(folder, "add", ".")
    assert git(clone, "ls-files", "--stage") == git(shop.folder, "ls-files", "--stage")


def test_every_command_takes_chinese_paths_and_a_console_that_is_not_utf8(tmp_path):
    shop = Shop(tmp_path / "我的 游戏 [v2]", "cocos_studio")
    design = shop.folder / "春节 活动.psd"
    design.write_bytes((DESIGNS / "spring.psd").read_bytes())
    prefab = shop.reference.rename(shop.reference.with_stem("商店 界面"))
    blueprint = shop.write(RIBBON, TITLE, file="商店 春.yaml", reference=prefab, design=design, output=None)
    output = prefab.with_stem("商店 界面_春节 活动")

    def run(*arguments):
        done = cli(*arguments, cwd=tmp_path, env={"PYTHONIOENCODING": "cp1252"})
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "\\u8d27\\u5e01\\u680f" in run("inspect", design)
    assert json.loads(run("plan", blueprint, "-o", shop.folder / "计 划.json", "--json"))["output"] == str(output)
    run("apply", "--plan", shop.folder / "计 划.json", "--html", shop.folder / "报 告.html")
    assert "商店 界面_春节 活动" in (shop.folder / "报 告.html").read_text("utf-8")
    assert "商店 界面_春节 活动_sprites/" in nodes(output)["Window/Ribbon"].graphic.sprite.file
    assert "Window/Title" in run("diff", prefab, output)
    run("check", output)
    run("render", output, "-o", shop.folder / "预 览.png", "--scale", "0.2")
    run("undo", blueprint)
    assert not output.exists()
    run("new", design, "--layer", "Panel/货币栏", "-o", prefab.with_stem("货币 栏"))
    run("find", design, "--layer", "Panel/货币栏", "--project", shop.root)
    run("draft", prefab.with_stem("货币 栏"), "-o", shop.folder / "草 稿.yaml")
    run("init", shop.root, "--force")


def test_workers_that_start_afresh_give_the_same_bytes(tmp_path):
    shops = [Shop(tmp_path / name) for name in ("here", "spawned")]
    for shop in shops:
        for name, each in (("a", RIBBON), ("b", TITLE)):
            shop.write(each, file=f"{name}.yaml", output=shop.output.with_stem(name), design=str(AUTUMN))
    assert uipatch.run_many([shops[0].folder], write=True, jobs=1).ok
    assert cli("apply", shops[1].folder, "--jobs", "2").returncode == 0
    assert snapshot(shops[1].folder) == snapshot(shops[0].folder)


def test_a_file_that_another_program_holds_for_a_moment_is_written(shop, monkeypatch):
    real, refused = os.replace, set()

    def held_once(source, target):
        if target not in refused:
            refused.add(target)
            raise PermissionError(13, "The process cannot access the file", str(target))
        real(source, target)

    monkeypatch.setattr(os, "replace", held_once)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    shop.apply(TITLE, output=shop.reference)
    assert shop.reference in refused


def test_undo_stops_before_a_file_that_version_control_has_made_read_only(shop):
    shop.apply(TITLE)
    shop.output.chmod(0o444)
    before = snapshot(shop.folder)
    with pytest.raises(uipatch.UipatchError, match="read-only"):
        uipatch.undo(shop.blueprint)
    assert snapshot(shop.folder) == before


def test_a_designs_name_gives_one_output_in_either_unicode_form(shop):
    design = shop.folder / unicodedata.normalize("NFD", "ガチャ.psd")
    design.write_bytes(AUTUMN.read_bytes())
    assert shop.plan(TITLE, design=design, output=None).output.name == "Shop_ガチャ.prefab"


def test_a_path_typed_in_another_case_gets_its_spelling_on_disk(shop, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "exists", lambda _: True)
    assert real_path(shop.root / "assets/ui/SHOP.prefab") == shop.reference


@pytest.mark.parametrize("name", ["CON.prefab", "aux/New.prefab", "v2./New.prefab", "Sale?.prefab"])
def test_no_name_is_made_that_windows_forbids(shop, name):
    assert shop.refuse("bad-name", TITLE, output=shop.output.parent / name)


@pytest.mark.skipif(sys.platform == "win32", reason="no design can have this name there")
def test_a_designs_name_gives_an_output_that_windows_allows(shop):
    design = shop.folder / "v2: final?.psd"
    design.write_bytes(AUTUMN.read_bytes())
    assert shop.apply(TITLE, design=design, output=None).output.name == "Shop_v2_ final_.prefab"


def test_a_reference_that_no_file_can_have_is_a_missing_file(tmp_path):
    file = nests.cocos_studio(tmp_path, "a")
    font = f'<LabelBMFontFile_CNB Path="{"x" * 300}.ttf" />'
    label = f'<AbstractNodeData ctype="TextBMFontObjectData">{font}</AbstractNodeData>'
    file.write_text(file.read_text().replace("<Children>", f"<Children>{label}"))
    assert codes(uipatch.check(file)) == ["missing-font"]
