"""Positions and sizes, and the redundant values that go with them."""

import random
import xml.etree.ElementTree as ET

import pytest

from tests.engines.cocos_studio.files import Game, by_name, changed_paths, image, node, random_nodes, stored
from uipatch.model import Field, Restore, Shift, Size


def numbers(element, tag, names="XY"):
    return [float(element.find(tag).get(name, 0)) for name in names]


def assert_geometry_agrees(parent):
    """The relations that hold in every file that version 3.10 saves."""
    room = numbers(parent, "Size")
    for child in parent.iterfind("Children/*"):
        size, at = numbers(child, "Size"), numbers(child, "Position")
        anchor = numbers(child, "AnchorPoint", ("ScaleX", "ScaleY"))
        for i, sides in enumerate((("LeftMargin", "RightMargin"), ("BottomMargin", "TopMargin"))):
            near = at[i] - anchor[i] * size[i]
            margins = [float(child.get(side, 0)) for side in sides]
            assert margins == pytest.approx([near, room[i] - near - size[i]], abs=0.1)
            if room[i]:
                assert numbers(child, "PrePosition")[i] == pytest.approx(at[i] / room[i], abs=2e-3, rel=2e-3)
                assert numbers(child, "PreSize")[i] == pytest.approx(size[i] / room[i], abs=2e-3, rel=2e-3)
        assert_geometry_agrees(child)


@pytest.mark.parametrize("seed", range(60))
def test_any_node_takes_its_rectangle_and_all_geometry_stays_in_step(game, seed):
    rng = random.Random(seed)
    scene = game.scene(*random_nodes(rng))
    target = rng.choice(list(scene.root.walk())[1:]).id
    size = Size(*(side + rng.randint(1, 900) / 10 for side in scene.nodes[target].size))
    shift = Shift(rng.randint(-500, 500) / 10, rng.randint(-500, 500) / 10)

    resized = game.patch(scene, (target, Field.SIZE, size))
    moved = game.patch(resized, (target, Field.POSITION, shift))
    assert moved.nodes[target].size == pytest.approx(size, abs=0.05)
    assert moved.nodes[target].rect == pytest.approx(resized.nodes[target].rect.moved(*shift), abs=0.05)
    assert_geometry_agrees(ET.fromstring(moved.data).find(".//ObjectData"))
    assert game.objections(scene, moved, (target, Field.SIZE), (target, Field.POSITION)) == []
    assert game.objections(scene, resized) != []
    assert game.objections(resized, moved, (target, Field.TINT)) != []

    assert resized.stored(target, Field.POSITION) == scene.stored(target, Field.POSITION)
    assert moved.stored(target, Field.SIZE) == resized.stored(target, Field.SIZE)
    back = moved
    for field in (Field.SIZE, Field.POSITION):
        back = game.patch(back, (target, field, Restore(scene.stored(target, field))))
    for id_, old in scene.nodes.items():
        assert back.nodes[id_].rect == pytest.approx(old.rect, abs=0.1)
        assert all(back.stored(id_, f) == scene.stored(id_, f) for f in (Field.SIZE, Field.POSITION))


@pytest.fixture
def window(game):
    close = node("Close", "Button", 2, rect=(150, 70, 40, 20), room=(200, 100), HorizontalEdge="RightEdge")
    free = node("Free", "Panel", 3, rect=(10, 10, 40, 20), room=(200, 100))
    return game.scene(node("Window", "Panel", 1, close, free, rect=(0, 0, 200, 100)))


def test_a_pinned_child_follows_its_parent_also_in_a_game_that_never_runs_the_layout(game, window):
    after = game.patch(window, ("1", Field.SIZE, Size(300, 100)))
    assert numbers(stored(after, "Close"), "Position") == [250, 70]
    assert (numbers(stored(after, "Free"), "Position"), stored(after, "Free").get("RightMargin")) == (
        [10, 10],
        "250.0000",
    )
    assert changed_paths(window, after) == ["/nodes/1/Size/X"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('<Position X="250.0000"', '<Position X="251.0000"'),
        ('RightMargin="10.0000"', 'RightMargin="11.0000"'),
        ('RightMargin="250.0000"', 'RightMargin="200.0000"'),
        ('<Position X="10.0000"', '<Position X="10.0100"'),
    ],
)
def test_a_resized_parent_is_no_cover_for_a_change_to_its_child(game, window, old, new):
    data = game.patch(window, ("1", Field.SIZE, Size(300, 100))).data
    assert old.encode() in data
    tampered = game.reload(window, data.replace(old.encode(), new.encode()))
    assert game.objections(window, tampered, ("1", Field.SIZE), ("1", Field.POSITION)) != []


def test_even_the_last_digit_of_a_redundant_value_shows_when_nothing_explains_it(game, window):
    tampered = game.reload(window, window.data.replace(b'RightMargin="150.0000"', b'RightMargin="150.0001"'))
    assert changed_paths(window, tampered) == ["/nodes/3/RightMargin"]


def test_stale_values_stay_and_version_2_0_gets_no_margins(tmp_path):
    game = Game(tmp_path, "2.0.0.0")
    scene = game.scene(node("A", "Panel", 1, rect=(0, 0, 40, 20), room=(40, 20)))
    after = stored(
        game.patch(game.patch(scene, ("1", Field.POSITION, Shift(12.5, -3))), ("1", Field.SIZE, Size(9, 9))), "A"
    )
    assert (after.find("Position").attrib, after.find("PreSize").get("X")) == ({"X": "12.5", "Y": "3"}, "1.0000")
    assert not any("Margin" in name for name in after.attrib)


def test_a_percentage_of_nothing_is_left_alone_and_explained(game):
    scene = game.scene(node("A", "Panel", 1, room=(0, 0), PositionPercentXEnabled=True), size=(0, 0), kind="Node")
    assert game.patch(scene, ("1", Field.POSITION, Shift(5, 0))).data == scene.data
    assert "percentage" in by_name(scene)["A"].limits[Field.POSITION]


def test_a_sprite_takes_the_size_of_art_that_layout_sized(game):
    scene = game.scene(node("A", "Sprite", 1, image(), anchor=(0.5, 0.5)))
    after = game.patch(scene, ("1", Field.SPRITE, game.png("ui/big.png", 80, 60)), also=[("1", Field.SIZE)])
    assert by_name(after)["A"].size == (80, 60)
    assert_geometry_agrees(ET.fromstring(after.data).find(".//ObjectData"))
    assert by_name(game.patch(scene, ("1", Field.SPRITE, game.png("ui/same.png", 40, 20))))["A"].size == (40, 20)
