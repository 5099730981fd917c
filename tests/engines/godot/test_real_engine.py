"""Godot itself judges what uipatch reads and writes. Each test starts it once for many scenes."""

import random
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import uipatch
from benchmarks.godot_layout import compare, runnable_copies
from tests.engines.godot.game import Game
from tests.support.generated import generate, prefabs
from tests.support.projects import REPOSITORY, nodes, snapshot
from tests.support.sampling import some
from uipatch.engines.godot import ENGINE
from uipatch.engines.godot.launching import Sandbox, find_godot
from uipatch.engines.godot.runner import run_scenes
from uipatch.engines.running import Action, RunRequest
from uipatch.model import Field, Origin, UipatchError
from uipatch.workspace import Workspace

STILL = RunRequest(actions=(), frames=4)


def need(major):
    try:
        return find_godot(None, major)
    except UipatchError as error:
        pytest.skip(str(error))


def live(result):
    return {node.path: node for node in result.nodes}


def faults(result, name):
    return {re.sub(r":\d+", "", fault.message.replace(name, "")) for fault in result.diagnostics}


@pytest.mark.parametrize("major", [4, 3])
def test_patched_corpus_scenes_load_and_rectangles_agree(corpus, major, tmp_path):
    need(major)
    rows, targets = [], 0
    for root in runnable_copies(corpus / f"godot{major}", tmp_path):
        references, patched = [path.relative_to(root).as_posix() for path in some(prefabs(root), 8)], {}
        for index, file in enumerate(references):
            (folder := tmp_path / f"{root.name} {index}").mkdir()
            if (generated := generate(root / file, folder, most=3)) and (plan := uipatch.apply(generated.blueprint)).ok:
                patched[plan.output.relative_to(root).as_posix()] = file, generated
        project = ENGINE.open(Workspace(root))
        results = run_scenes(project.library, [*references, *patched], STILL)
        rows += compare(project, {file: results[file] for file in references})
        for output, (reference, generated) in patched.items():
            real, ours = live(results[output]), nodes(root / output)
            new = faults(results[output], output) - faults(results[reference], reference)
            assert not new, output
            for path in generated.images:
                assert real[path].texture == ours[path].graphic.sprite.file, (output, path)
            for path, words in generated.words.items():
                assert real[path].text == words, (output, path)
            targets += len(generated.images) + len(generated.words)
    print(f"Godot {major}: {targets} targets; {sum(row.close for row in rows)} of {len(rows)} rectangles")
    assert targets > 40
    assert sum(row.close for row in rows) >= 0.9 * len(rows) > 40


def test_the_reskinned_sample_looks_like_its_design(tmp_path):
    need(4)
    for folder in ("blueprints", "sample_projects/godot", "sample_projects/designs"):
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    plan = uipatch.apply(tmp_path / "blueprints" / "godot_shop.yaml")
    before = snapshot(plan.project), sorted(plan.project.rglob("*"))
    actions = tmp_path / "actions.yaml"
    actions.write_text("version: 1\nactions:\n- screenshot: open\n- click: Window/BuyButton\n- wait: 2\n")
    checked = uipatch.check(
        plan.output, uipatch.CheckOptions(engine=True, actions=actions, screenshots=tmp_path / "shots")
    )
    assert checked.diagnostics == ()
    assert live(checked.run)["Window/Wallet/Amount"].text == "12360"
    assert (snapshot(plan.project), sorted(plan.project.rglob("*"))) == before

    pictures = Image.open(checked.run.screenshots[0]), uipatch.render(plan.design).image
    shot, design = (np.asarray(picture.convert("RGB"), int) for picture in pictures)
    off, counted = np.abs(shot - design).max(axis=2) > 16, np.ones(shot.shape[:2], bool)
    for node in nodes(plan.output).values():
        if node.label and node.label.text:
            left, top, right, bottom = map(round, node.rect.edges)
            counted[top:bottom, left:right] = False
    print(f"{off[counted].mean():.2%} of pixels off outside text")
    assert off[counted].mean() < 0.01


CONTAINERS = "HBox VBox Grid Margin Center Panel Scroll HFlow VFlow HSplit VSplit AspectRatio Tab".split()  # noqa: SIM905
LEAVES = "Label Button CheckBox LineEdit HSlider ProgressBar HSeparator ColorRect".split()  # noqa: SIM905


def random_screen(rng):
    blocks = ['[gd_scene format=3]\n[node name="Root" type="Control"]\noffset_right = 900.0\noffset_bottom = 700.0']

    def add(parent, name, depth):
        kind = rng.choice(CONTAINERS) + "Container" if depth else rng.choice(LEAVES)
        lines = [f'[node name="{name}" type="{kind}" parent="{parent}"]', "anchor_right = 0.8", "anchor_bottom = 0.9"]
        lines += [f"size_flags_{axis} = {rng.choice([0, 1, 3, 3, 4, 8])}" for axis in ("horizontal", "vertical")]
        lines += [f"custom_minimum_size = Vector2({rng.randrange(90)}, {rng.randrange(60)})", 'text = "Hello"']
        lines += [f"columns = {rng.randrange(1, 5)}", f"theme_override_constants/margin_left = {rng.randrange(20)}"]
        blocks.append("\n".join(lines))
        for index in range(0 if not depth else 2 if "Split" in kind else rng.randrange(1, 5)):
            add(f"{parent}/{name}".removeprefix("./"), f"N{index}", depth - 1)

    add(".", "Top", 2)
    return "\n\n".join(blocks)


def test_random_containers_and_own_edits_come_out_as_in_godot(game):
    need(4)
    rng, scene = random.Random(3), game.load()
    art = [(node.id, Field.SPRITE, game.art(31, 9, (1, 2, 3, 4))) for node in scene.root.walk() if node.graphic]
    mounts = [(node, Field.PREFAB, "other.tscn") for node in ("Cell", "Twin")]
    files = {"art.tscn": game.edit(scene, *art).data, "mounts.tscn": game.edit(scene, *mounts).data}
    files = {file: data.replace(b' uid="uid://menu"', b"") for file, data in files.items()}
    screens = {f"random{index}.tscn": random_screen(rng) for index in range(60)}
    for file, content in (files | screens | game.project.workspace.pending).items():
        game.write(file, content)
    results = run_scenes(game.project.library, ["menu.tscn", *files, *screens], replace(STILL, frames=8))
    before, after, mounted = (live(results[file]) for file in ("menu.tscn", *files))
    assert [path for path in before if after[path].rect != before[path].rect] == ["Lamp"]  # It is its image's size.
    assert {after[node].texture for node, _, _ in art} == {"new_31x9.png"}
    assert (mounted["Cell"].rect, "Twin/TwinMounted/Icon" in mounted) == (before["Cell"].rect, True)
    rows = list(compare(game.project, {file: results[file] for file in screens}))
    assert sum(row.close for row in rows) >= 0.98 * len(rows) > 300


BUTTONS = """[gd_scene format={format}]
[ext_resource type="Script" path="res://buttons.gd" id=1]
[node name="Root" type="VBoxContainer"]
script = ExtResource(1)
[node name="Quit" type="Button" parent="."]
[node name="Hide" type="Button" parent="."]
[node name="坏" type="Button" parent="."]
[connection signal="pressed" from="Quit" to="." method="leave"]
[connection signal="pressed" from="Hide" to="." method="hide"]
[connection signal="pressed" from="坏" to="." method="fail"]
"""
HANDLERS = "extends Control\nvar nothing\nfunc leave():\n\tget_tree().quit()\nfunc fail():\n\tnothing.explode()\n"


@pytest.mark.parametrize("major", [4, 3])
def test_each_button_is_pressed_even_after_one_quits_and_errors_have_their_place(major, tmp_path):
    need(major)
    game = Game(tmp_path / "game", major)
    game.write("buttons.gd", HANDLERS)
    game.write("buttons.tscn", BUTTONS.format(format=major - 1))
    result = game.project.run("buttons.tscn", RunRequest(frames=2, canvas=(200, 120), screenshots=tmp_path / "shots"))
    found = [(fault.code, fault.file, fault.line) for fault in result.diagnostics]
    assert found == [("game-quit", None, None), ("engine-error", "buttons.gd", 6)]
    assert [Image.open(file).size for file in result.screenshots] == [(200, 120)] * 7


def test_a_broken_scene_and_a_missed_action_are_errors_though_godot_exits_with_zero(game):
    need(4)
    (game.root / "frame.png").unlink()
    result = game.project.run("menu.tscn", RunRequest(actions=[Action("hover", "Row/Sell", Origin("steps.yaml", 3))]))
    errors = [fault for fault in result.diagnostics if fault.severity == "error"]
    assert any("frame.png" in fault.message for fault in errors)
    assert (errors[-1].code, errors[-1].line) == ("action-failed", 3)


def test_a_hang_is_stopped(game, tmp_path):
    sandbox = Sandbox(need(4), tmp_path, time_limit=1)
    shutil.copytree(game.root, sandbox.project)
    (sandbox.project / "hang.gd").write_text("extends SceneTree\nfunc _init():\n\twhile true:\n\t\tOS.delay_msec(50)\n")
    with pytest.raises(UipatchError, match="still running after 1 seconds"):
        sandbox.start(["--script", "hang.gd"], draws=False)


def test_a_missing_godot_is_a_clear_error(game, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UipatchError, match="needs Godot 4, but none is on PATH"):
        game.project.run("menu.tscn", STILL)


def test_a_godot_of_another_major_version_is_not_used(game):
    with pytest.raises(UipatchError, match=r"needs Godot 4, but .* is Godot 3"):
        game.project.run("menu.tscn", RunRequest(executable=need(3).path))
