"""Hand edits that no field's value shows: additions to a mounted instance, and keys beside a patched one."""

import re

import pytest

import uipatch
from tests.support.colleagues import FORMATS, add_child_to_instance, rewrite, shop_for, sprite
from tests.support.projects import DESIGNS, codes, nodes, piece

AUTUMN = DESIGNS / "autumn.psd"
BUY = piece("image", "Panel/Buy/normal", "Window/BuyButton")
SLOT = "Window/BadgeSlot"


@pytest.fixture(params=FORMATS)
def shop(request, tmp_path):
    return shop_for(tmp_path, request.param)


@pytest.fixture(params=["copy", "in place"])
def patched(request, shop):
    shop.output = shop.reference if request.param == "in place" else shop.output
    return shop


def mount(shop, name="SaleBanner"):
    return piece("mount", None, SLOT, prefab=shop.typed(shop.prefab(name)))


def has_child(shop):
    return any(path.endswith("/HandChild") for path in nodes(shop.output))


def test_a_mount_is_not_taken_out_with_a_node_that_was_added_to_it(patched):
    patched.apply(mount(patched))
    add_child_to_instance(patched, SLOT)
    patched.apply(mount(patched), BUY)
    assert has_child(patched)
    conflict = patched.refuse("edit-conflict", BUY)
    assert conflict.node == SLOT
    assert "HandChild" in conflict.message or patched.engine == "cocos_creator2"
    assert codes(uipatch.apply(patched.blueprint, discard_edits=True)) == []
    assert nodes(patched.output)[SLOT].children == []
    assert b"HandChild" not in patched.output.read_bytes()


def test_another_prefab_takes_over_the_added_node_or_is_refused(patched):
    patched.apply(mount(patched))
    add_child_to_instance(patched, SLOT)
    result = uipatch.apply(patched.write(mount(patched, "WinterBanner")))
    assert codes(result) == (["edit-conflict"] if patched.engine in ("unity", "cocos_creator2") else [])
    assert has_child(patched)


OVERRIDES = {
    "unity": (r"(m_TransformParent: {fileID: POINT}.*?m_AnchoredPosition.x\s+value: )0", r"\g<1>33"),
    "godot": (r'(\[node name="BadgeSlotMounted"[^\n]*\n)', r'\1tooltip_text = "Mine"\n'),
    "godot3": (r'(\[node name="BadgeSlotMounted"[^\n]*\n)', r'\1hint_tooltip = "Mine"\n'),
    "cocos_creator": (r'(.*"_lpos"\s*\],\s*"value": {[^}]*"x": )0', r"\g<1>33"),
    "cocos_creator2": (r'("_string": )"SaleBanner"', r'\1"Mine"'),
    "cocos_studio": (r'(ActionTag="INSTANCE")', r'\1 UserData="Mine"'),
}


def test_nor_with_a_value_that_was_changed_in_it(patched):
    patched.apply(mount(patched))
    point, (pattern, replacement) = nodes(patched.output)[SLOT], OVERRIDES[patched.engine]
    pattern = pattern.replace("POINT", point.id).replace("INSTANCE", re.escape(point.children[-1].id))
    rewrite(patched.output, pattern, replacement)
    patched.refuse("edit-conflict")


TWEAKS = {
    "unity": (r"(m_Sprite: {fileID: 21300000, guid: <id>.*?m_FillCenter: )1", r"\g<1>0"),
    "godot": (r"\ntexture_margin_top = 30.0", r"\g<0>\nexpand_margin_top = 7.0"),
    "godot3": (r"\nmargin_top = 30.0", r"\g<0>\nexpand_margin_top = 7.0"),
    "cocos_creator": (r'(<id>@f9941",[^}]*},[^}]*?"_type": )1', r"\g<1>2"),
    "cocos_creator2": (r'(<id>"\s*},\s*"_type": )1', r"\g<1>2"),
    "cocos_studio": (r'(Name="BuyButton"[^>]*) Scale9Enable="True"', r"\1"),
}


def tweak(shop):
    (pattern, replacement), meta = TWEAKS[shop.engine], sprite(shop, "Window/BuyButton").with_suffix(".png.meta")
    ids = re.findall(r'(?:guid: |"uuid": ")([\w-]+)', meta.read_text()) if meta.exists() else [""]
    rewrite(shop.output, pattern.replace("<id>", ids[-1]), replacement)


def drawing(shop):
    graphic = nodes(shop.output)["Window/BuyButton"].graphic
    return graphic.mode, graphic.draw_centre, b"expand_margin_top = 7.0" in shop.output.read_bytes()


def test_a_tweak_beside_a_sprite_is_carried_through_revisions(patched):
    patched.apply(BUY)
    plain = drawing(patched)
    tweak(patched)
    tweaked = drawing(patched)
    assert tweaked != plain
    for design in (AUTUMN, DESIGNS / "spring.psd"):
        old = sprite(patched, "Window/BuyButton")
        patched.apply(BUY, design=design)
        assert sprite(patched, "Window/BuyButton") != old
        assert drawing(patched) == tweaked
        assert patched.apply(BUY, design=design).files == ()


@pytest.mark.parametrize(
    ("engine", "old", "new", "key"),
    [
        ("godot", "texture_margin_top = 30.0", "texture_margin_top = 3.0", "texture_margin_top"),
        ("godot3", "margin_top = 30.0", "margin_top = 3.0", "margin_top"),
        ("cocos_studio", 'TopEage="30"', 'TopEage="3"', "TopEage"),
    ],
)
def test_a_tweak_that_the_design_changes_too_is_named(tmp_path, engine, old, new, key):
    shop = shop_for(tmp_path, engine)
    shop.apply(BUY)
    shop.retype(shop.output, old, new)
    message = shop.refuse("edit-conflict", BUY | {"source": "Panel/Shelf"}).message
    assert key in message
    assert ".png" not in message


def test_what_the_editor_writes_by_itself_is_no_addition(tmp_path):
    shop = shop_for(tmp_path, "godot")
    shop.apply(mount(shop))
    rewrite(shop.output, r'(name="BadgeSlotMounted" [^\n]*)( instance[^\n]*\n)', r"\1 unique_id=5\2layout_mode = 1\n")
    shop.apply()
    assert nodes(shop.output)[SLOT].children == []


@pytest.mark.parametrize("shop", [name for name in FORMATS if name != "cocos_studio"], indirect=True)
def test_a_tweak_from_before_the_piece_or_after_it_stays_too(shop):
    shop.apply()
    old, before = sprite(shop, "Window/BuyButton"), drawing(shop)
    if shop.engine.startswith("godot"):
        style = re.search(
            r'name="BuyButton".*?styles/normal = SubResource\( ?([^ )]+)', shop.output.read_text(), re.DOTALL
        )
        rewrite(shop.output, rf'type="StyleBoxTexture" id={style[1]}\]', r"\g<0>\nexpand_margin_top = 7.0")
    else:
        tweak(shop)
    tweaked = drawing(shop)
    assert tweaked != before
    shop.apply(BUY)
    assert drawing(shop) == tweaked
    shop.apply()
    assert (sprite(shop, "Window/BuyButton"), drawing(shop)) == (old, tweaked)
