"""Godot itself judges the generated scenes, in a wider window than they were made for."""

import random

import pytest
from PIL import Image, ImageColor

from tests.engines.godot.test_real_engine import live, need
from tests.generate.engines import kit
from uipatch.engines.godot.runner import run_scenes
from uipatch.engines.running import Action, RunRequest
from uipatch.model import Size

WIDE = Size(900, 400)
# With Buy held down and Music switched on.
COLORS = {
    (898, 200): "black",
    (600, 300): "navy",
    (872, 28): "red",
    (775, 360): "maroon",
    (54, 24): "lime",
    (370, 368): "yellow",
    (390, 368): "navy",
    (460, 240): "orange",
    (460, 256): "navy",
}
# Shows on a label what the scene is made of, and each press.
WITNESS = """extends Node

func _ready():
	var scene = get_parent()
	var grid = scene.get_node("Rewards")
	scene.get_node("Story").text = grid.get_class() + " of " + grid.get_child(4).{file}
	for name in ["Close", "Buy", "Music"]:
		scene.get_node(name).connect("pressed", {handler})

func note(name):
	get_parent().get_node("Title").text += " " + name
"""
DIALECTS = {
    4: {"file": "scene_file_path", "handler": "note.bind(name)", "script": 'ExtResource("9_test")', "id": '"9_test"'},
    3: {"file": "filename", "handler": 'self, "note", [name]', "script": "ExtResource( 99 )", "id": "99"},
}


def with_witness(site, file, dialect):
    head, _, rest = site.workspace.read(file).decode().partition("\n\n")
    entry = f'[ext_resource path="res://witness.gd" type="Script" id={dialect["id"]}]'
    node = f'[node name="Witness" type="Node" parent="."]\nscript = {dialect["script"]}'
    site.workspace.replace("witness.gd", WITNESS.format(**dialect).encode())
    site.workspace.replace("watched.tscn", f"{head}\n\n{entry}\n{rest}\n{node}\n".encode())
    return "watched.tscn"


@pytest.mark.parametrize("major", [4, 3])
def test_scenes_load_stretch_and_respond(major, tmp_path):
    need(major)
    (source := tmp_path / "empty").mkdir()
    (source / "project.godot").write_text(f"config_version={major + 1}\n")
    (source / "main.tscn").write_text(f'[gd_scene format={major - 1}]\n\n[node name="Main" type="Control"]\n')
    site = kit.copy_of(source, tmp_path)
    trees = {site.build(root): root for root in (kit.panel(site), kit.random_tree(site, random.Random(major)))}
    watched = with_witness(site, "made/Panel.tscn", DIALECTS[major])
    site.save()

    actions = [*(Action("click", path) for path in ("Close", "Music", "Buy")), Action("press", "Buy")]
    request = RunRequest(actions=actions, frames=2, canvas=WIDE, screenshots=tmp_path)
    runs = run_scenes(site.project.library, [*trees, watched], request)

    assert [*run.diagnostics for run in runs.values()] == []
    for file, root in trees.items():
        for path, rect in kit.expected_rects(root, WIDE).items():
            assert tuple(live(runs[file])[path].rect) == pytest.approx(tuple(rect), abs=0.01), path
    assert live(runs[watched])["Story"].text == "GridContainer of res://made/Cell.tscn"
    assert live(runs[watched])["Title"].text == f"{kit.WORDS} Close Music Buy"
    with Image.open(runs[watched].screenshots[0]) as picture:
        for point, color in COLORS.items():
            assert picture.getpixel(point)[:3] == pytest.approx(ImageColor.getrgb(color), abs=3), point
