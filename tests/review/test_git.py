"""`diff` with real git: against HEAD, as a diff driver and in a pre-commit hook."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import uipatch
from tests.support.projects import REPOSITORY, piece

TITLE = piece("text", "Panel/Title", "Window/Title", only=["text"])


def git(shop, *arguments, check=True):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    env = os.environ | {"PATH": str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"]}
    return subprocess.run(
        ["git", *identity, *arguments], cwd=shop.folder, env=env, check=check, capture_output=True, text=True
    )


@pytest.fixture(autouse=True)
def committed(shop):
    for command in (["init"], ["add", "."], ["commit", "-m", "Winter"]):
        git(shop, *command)


def changes(shop, **options):
    result = uipatch.diff_git(shop.root / "Assets", **options)
    return [(Path(file.file).name, change.node, change.field) for file in result.files for change in file.changes]


def documented(marker):
    blocks = re.findall(r"```\w*\n(.*?)```", (REPOSITORY / "docs" / "diff.md").read_text("utf-8"), re.DOTALL)
    return next(block for block in blocks if marker in block)


def test_the_work_tree_against_head(shop):
    assert changes(shop) == []
    shop.apply(TITLE, output=shop.reference)
    shop.apply(file="copy.yaml")
    shop.prefab("SaleBanner").unlink()
    assert changes(shop) == [
        ("New.prefab", ".", "added"),
        ("SaleBanner.prefab", ".", "removed"),
        ("Shop.prefab", "Window/Title", "text"),
    ]
    assert changes(shop, staged=True) == []
    git(shop, "add", shop.reference)
    assert changes(shop, staged=True) == [("Shop.prefab", "Window/Title", "text")]


def test_a_sprite_whose_pixels_changed_but_not_one_that_was_only_recompressed(shop):
    path = shop.root / "Assets/UI/Sprites/snowman.png"
    image = Image.open(path).convert("RGBA")
    image.save(path, compress_level=0)
    assert changes(shop) == []
    image.rotate(90).save(path)
    assert changes(shop) == [("Shop.prefab", "Window/Snowman", "sprite.pixels")]


def test_a_border_changed_in_a_sidecar(shop):
    shop.retype(shop.root / "Assets/UI/Sprites/snowman.png.meta", "spriteBorder: {x: 0", "spriteBorder: {x: 5")
    assert changes(shop) == [("Shop.prefab", "Window/Snowman", "sprite.border")]


def test_as_a_diff_driver(shop):
    (shop.folder / ".gitattributes").write_text(documented("diff=uipatch"))
    git(shop, "config", "diff.uipatch.command", re.search(r'"(.*)"', documented("git config"))[1])
    shop.apply(TITLE, output=shop.reference)
    assert re.search(r'Window/Title\n +text .* -> "Spring Festival"', git(shop, "diff").stdout)
    shop.prefab("SaleBanner").unlink()
    assert "removed" in git(shop, "diff").stdout


def test_as_a_pre_commit_hook(shop):
    hook = shop.folder / ".git/hooks/pre-commit"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(documented("#!/bin/sh"))
    hook.chmod(0o755)
    shop.apply(TITLE, output=shop.reference)
    assert "Spring Festival" in git(shop, "commit", "-am", "Spring").stderr
    shop.reference.write_bytes(shop.reference.read_bytes()[:3000])
    assert git(shop, "commit", "-am", "Broken", check=False).returncode == 1
