"""The sample design, generated whole and run by the real Godot in a wider window."""

import numpy as np
from PIL import Image

import uipatch
from tests.engines.godot.test_real_engine import live, need
from tests.support.projects import DESIGNS
from uipatch.engines.registry import open_file
from uipatch.engines.running import Action, RunRequest
from uipatch.model import Size

BUY = "Panel/Background/Buy"
# Shows on a label what the grid is made of, and each press.
WITNESS = """extends Node

func _ready():
	await get_tree().process_frame
	await get_tree().process_frame
	await get_tree().process_frame
	var scene = get_tree().current_scene
	var title = scene.find_child("Title")
	var grid = scene.find_child("Goods")
	title.text = "%s %s" % [grid.get_class(), grid.get_children().map(func(cell): return cell.scene_file_path).count("res://shop_GoodsCell.tscn")]
	for button in scene.find_children("*", "BaseButton"):
		button.pressed.connect(func(): title.text += " " + button.name)
"""


def test_buttons_press_cells_are_instances_and_the_backdrop_stretches(game):
    need(4)
    uipatch.new(DESIGNS / "spring.psd", game / "shop.tscn")
    (game / "witness.gd").write_text(WITNESS)
    (game / "project.godot").write_text('config_version=5\n[autoload]\nWitness="*res://witness.gd"\n')
    steps = [
        ("click", "Mockup/Close"),
        ("screenshot", "rest"),
        ("press", BUY),
        ("screenshot", "down"),
        ("release", BUY),
    ]
    request = RunRequest(actions=[Action(*step) for step in steps], canvas=Size(1680, 720), screenshots=game / ".shots")
    result = open_file(game / "shop.tscn").project.run("shop.tscn", request)

    assert result.diagnostics == []
    shown = live(result)
    assert shown["Panel/Ribbon/Title"].text == "GridContainer 6 Close Buy"
    assert shown["Backdrop"].rect == (0, 0, 1680, 720)
    assert (shown["Mockup/Close"].rect, shown[BUY].rect) == ((1240, 70, 68, 68), (1034, 592, 220, 66))
    rest, down = (np.asarray(Image.open(path).crop(shown[BUY].rect.edges), int) for path in result.screenshots[:2])
    assert np.abs(rest - down).mean() > 5
