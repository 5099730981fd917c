import random
import shutil

import pytest

import uipatch
from tests.support.generated import prefabs
from tests.support.projects import ENGINES, Shop, piece
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_file
from uipatch.model import Color, Edit, Field, Shift
from uipatch.patch.faults import Faults
from uipatch.patch.splicer import Splicer


@pytest.fixture(params=ENGINES)
def shop(request, tmp_path):
    return Shop(tmp_path, request.param)


def edited(shop, old, new):
    shutil.copy(shop.reference, shop.output)
    shop.retype(shop.output, old, new)
    return [(c.node, c.field, c.old, c.new) for c in uipatch.diff(shop.reference, shop.output).changes]


def test_a_file_has_no_change_against_itself_with_other_line_ends(shop):
    assert edited(shop, "\n", "\r\n") == []


def test_a_patch_shows_as_its_plan_said(shop):
    plan = shop.apply(
        piece(["image", "layout"], "Panel/Badge/rosette", "Window/Snowman"),
        piece("text", "Panel/Title", "Window/Title", only=["text", "color"]),
        piece("list", "Panel/Goods", "Window/Goods/Content", cell={"Icon": "icon"}),
        piece("mount", None, "Window/Banner", prefab=shop.typed(shop.prefab("SaleBanner"))),
    )
    found = uipatch.diff(shop.reference, shop.output).changes
    assert sorted((c.node, c.field, c.old, c.new) for c in found) == sorted(
        (c.node, c.field, c.old, c.new) for c in plan.changes
    )


def test_a_renamed_node_is_one_change(shop):
    assert edited(shop, "RestockButton", "RefillButton") == [
        ("Window/RefillButton", "name", "RestockButton", "RefillButton")
    ]


def test_an_added_node_is_one_change_and_a_removed_one_too(shop):
    shop.apply(piece("mount", None, "Window/BadgeSlot", prefab=shop.typed(shop.prefab("SaleBanner"))))
    for files, field in (((shop.reference, shop.output), "added"), ((shop.output, shop.reference), "removed")):
        (change,) = uipatch.diff(*files).changes
        assert (change.node.rpartition("/")[0], change.field) == ("Window/BadgeSlot", field)


def test_a_moved_node_in_godot(tmp_path):
    shop = Shop(tmp_path, "godot")
    changes = edited(
        shop,
        'name="Snowman" type="TextureRect" parent="Window"',
        'name="Snowman" type="TextureRect" parent="Window/Bg"',
    )
    assert changes == [("Window/Bg/Snowman", "parent", "Window", "Window/Bg")]


def test_a_key_with_no_neutral_field(tmp_path):
    changes = edited(Shop(tmp_path), "m_Interactable: 1", "m_Interactable: 0")
    assert ("Window/BuyButton", "Selectable.m_Interactable", "1", "0") in changes


def test_a_copy_outside_the_project_is_read_in_it(shop):
    old = shutil.copy(shop.reference, shop.folder)
    shop.apply(piece("text", "Panel/Title", "Window/Title", only=["text"]), output=shop.reference)
    assert [(c.node, c.field) for c in uipatch.diff(old, shop.reference).changes] == [("Window/Title", "text")]


def test_any_changed_digit_is_reported(shop):
    data, rng = shop.reference.read_bytes(), random.Random(0)
    for at in rng.sample([i for i in range(len(data)) if data[i] in b"1234" and data[i - 1] in b' "'], 25):
        shop.output.write_bytes(data[:at] + bytes([data[at] + 4]) + data[at + 1 :])
        try:
            changes = uipatch.diff(shop.reference, shop.output).changes
        except uipatch.UipatchError:
            continue
        assert changes, data[at - 60 : at + 20]


@pytest.mark.parametrize("engine", ["unity", "godot4", "godot3", "cocos3", "cocos2", "csd"])
def test_random_edits_to_real_files_are_reported_exactly(corpus, engine, tmp_path):
    rng, compared = random.Random(engine), 0
    values = {
        Field.TEXT: "新 words",
        Field.TINT: Color(0.2, 0.4, 0.6),
        Field.POSITION: Shift(7, 3),
        Field.FONT_SIZE: 77.0,
    }
    for prefab in rng.sample(prefabs(corpus / engine), 20):
        opened = open_file(prefab)
        scene = opened.load(Viewport())
        free = [(n, f) for n in scene.root.walk() for f in values if f in n.writable and f not in n.limits and n.parent]
        free = [(node, field) for node, field in free if all(node.transform.scale)]
        picked = dict(rng.sample(free, min(3, len(free))))
        faults = Faults()
        edits = [Edit(node.id, field, values[field]) for node, field in picked.items()]
        patched = Splicer(opened.project, Viewport()).splice(scene, edits, faults)
        if faults.failed or opened.project.workspace.pending:
            continue
        (copy := tmp_path / prefab.name).write_bytes(patched.data)
        found = {(change.node, change.field) for change in uipatch.diff(prefab, copy).changes}
        assert found == {(node.path, field) for node, field in picked.items()}, prefab
        compared += 1
    assert compared >= 15
