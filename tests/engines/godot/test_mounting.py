import pytest

from tests.engines.godot.game import MENU_4, node_changes
from uipatch.model import Edit, Field

CELL = '[node name="Cell" parent="." instance=ExtResource("6_c")]\n'
OVERRIDES = """
[node name="Icon" parent="Cell" index="0"]
flip_h = true

[node name="Name" parent="Cell" index="1"]
text = "x"
"""
SWAP = ("Cell", Field.PREFAB, "other.tscn")


def test_a_swap_keeps_the_rectangle_that_the_old_scene_gave(game):
    scene = game.load()
    after = game.edit(scene, SWAP)
    assert (after.nodes["Cell"].prefab, after.nodes["Cell"].rect) == ("other.tscn", scene.nodes["Cell"].rect)
    assert game.restore(after, scene, SWAP[:2]).data.count(CELL.encode() + b"\n") == 1


def test_a_swap_keeps_the_overrides_that_match_and_can_give_back_the_rest(game):
    scene = game.load(MENU_4.replace(CELL, CELL + OVERRIDES))
    (warning,) = scene.splice([Edit(*SWAP)]).diagnostics
    after = game.edit(scene, SWAP)
    assert "Cell/Name" in warning.message
    assert (after.nodes["Cell/Icon"].graphic.flip[0], after.diagnostics) == (True, [])
    assert node_changes(scene, game.restore(after, scene, SWAP[:2])) == []


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('from="Row/Buy"', 'from="Cell/Name"', "`pressed` connection"),
        ("cell = ", 'label = NodePath("Cell/Name")\ncell = ', "`label`"),
        ("Lamp:texture", "Cell/Name:text", 'animation "blink"'),
        (CELL, CELL + '\n[node name="Dot" type="Panel" parent="Cell/Name"]\n', "Cell/Name/Dot"),
        ("menu.gd", "user.gd", "$Cell/Name"),
    ],
)
def test_a_swap_that_would_leave_a_reference_dangling_is_refused(game, old, new, named):
    game.write("user.gd", "@onready var label = $Cell/Name\n")
    (fault,) = game.load(MENU_4.replace(old, new)).splice([Edit(*SWAP)]).diagnostics
    assert (fault.code, named in fault.message) == ("dangling-reference", True)


def test_an_appended_instance_comes_last_is_replaced_and_goes_again(game):
    scene = game.load()
    once = game.edit(scene, ("Row", Field.PREFAB, "cell.tscn"))
    twice = game.edit(once, ("Row", Field.PREFAB, "other.tscn"))
    assert [child.prefab for child in twice.nodes["Row"].children] == [None] * 4 + ["other.tscn"]
    assert game.restore(twice, scene, ("Row", Field.PREFAB)).data == scene.data


def test_a_slot_is_set_after_the_script_that_declares_it(game):
    after = game.edit(game.load(), (".", Field.PREFAB, "other.tscn", "spare"))
    assert after.root.slots == {"cell": "cell.tscn", "spare": "other.tscn"}
    assert after.data.index(b"\nspare = ") > after.data.index(b"\nscript = ")
