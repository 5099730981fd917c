"""Each finding fires on the fault that it names, and stays silent once its remedy is followed."""

import json

import pytest
from PIL import Image

import uipatch
from sample_projects.maker.psd import Group, Pixels, Text, write_psd
from tests.draft import screens
from tests.support.generated import plate
from tests.support.projects import ENGINES, Shop, fault, nodes, piece

BUY, LABEL = "Window/BuyButton", "Window/BuyButton/Label"
CELLS = [f"Window/Goods/Content/Cell{number}" for number in range(1, 7)]


@pytest.fixture
def shop(tmp_path):
    return Shop(tmp_path, "godot")


def design(shop, *layers, size=(1280, 720)):
    write_psd(shop.folder / "new.psd", size, layers)
    return shop.folder / "new.psd"


def art(name, x, y, width, height, **options):
    return Pixels(name, plate(width, height, "teal"), x, y, **options)


def found(plan):
    assert plan.ok, plan.diagnostics
    return {finding.code for finding in plan.diagnostics}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_faithful_patch_has_no_findings(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    plan = shop.plan(
        piece(["image", "layout"], "Panel/Background", "Window/Bg"),
        piece("image", "Backdrop", "Backdrop"),
        piece("image", "Panel/Shelf", "Window/Goods"),
        piece("text", "Panel/Buy/label", LABEL),
        output=shop.reference,
        keep=[f"Window/{name}" for name in ("Ribbon", "Banner", "Goods/Content", "Wallet", "RestockButton", "Close")],
        exclude=["Mockup", "Panel/Badge"],
    )
    assert found(plan) == {"old-art", "unused-layers"}
    assert fault(plan, "old-art").message == f'Still in old art: "{BUY}", "Window/Snowman".'
    assert fault(plan, "unused-layers").message.endswith(': "Panel/Buy/normal".')
    lines = shop.blueprint.read_text("utf-8").replace("keep: [", 'keep: ["Window/Snowman", ')
    states = [field.partition(".")[2] for field in nodes(shop.reference)[BUY].states]
    states = ", ".join(f"{state}: Panel/Buy/{state}" for state in states)
    lines += f"  - {{source: Panel/Buy/normal, target: {BUY}, assembler: image, states: {{{states}}}}}\n"
    shop.blueprint.write_text(lines, "utf-8")
    assert uipatch.plan(shop.blueprint).diagnostics == ()


@pytest.mark.parametrize(
    ("rect", "said"),
    [
        ((794, 572, 220, 66), 'shows 40 right of and 20 below where the design has "buy".'),
        ((794, 592, 300, 66), 'shows at 220 x 66, where the design has 300 x 66 for "buy".'),
        ((836, 591, 220, 66), None),
        ((844, 598, 200, 54), None),
    ],
)
def test_art_away_from_the_design(shop, rect, said):
    moved = design(shop, art("buy", *rect))
    plan = shop.plan(piece("image", "buy", BUY), design=moved)
    if said is None:
        assert "off-design" not in found(plan)
        return
    finding = fault(plan, "off-design")
    assert (finding.message, finding.node, finding.line) == (f'"{BUY}" {said}', BUY, 6)
    assert "`layout`" in finding.remedy
    assert "off-design" not in found(shop.plan(piece(["image", "layout"], "buy", BUY), design=moved))


@pytest.mark.parametrize(("scale", "canvas", "warned"), [(2, "", True), (2, "canvas: 800x600", False), (1, "", False)])
def test_a_design_at_another_resolution_than_the_game(tmp_path, scale, canvas, warned):
    screen = screens.Screen(tmp_path, root="anchor_right = 1.0\nanchor_bottom = 1.0")
    screen.draw(screens.popup_layers(scale=scale), (800 * scale, 600 * scale))
    pieces = [piece("image", layer, node) for node, layer in list(screens.POPUP_SOURCES.items())[:4]]
    text = f"version: 1\nreference: screen.tscn\n{canvas}\npieces: {json.dumps(pieces, ensure_ascii=False)}\n"
    screen.blueprint.write_text(text, "utf-8")
    assert ("other-scale" in found(uipatch.plan(screen.blueprint, screen.design))) == warned


def test_text_away_from_the_design(shop):
    moved = design(shop, Text("title", "Sale", 640, 140, 32, align="center"))
    assert (
        " above where the design has"
        in fault(shop.plan(piece("text", "title", "Window/Title"), design=moved), "off-design").message
    )
    assert "off-design" not in found(shop.plan(piece(["text", "layout"], "title", "Window/Title"), design=moved))


def test_one_layer_for_many_nodes_is_not_out_of_place(shop):
    plan = shop.plan(piece("image", "dot", "**/RedDot"), design=design(shop, art("dot", 5, 5, 24, 24)))
    assert "off-design" not in found(plan)


def test_unused_layers_are_named_by_their_top_and_only_if_they_show_on_the_prefab(shop):
    layers = [
        Group("Buy", [Text("words", "Go", 900, 630), art("plate", 834, 592, 220, 66)]),
        Group("Extra", [art("a", 300, 300, 20, 20), art("b", 330, 300, 20, 20)]),
        art("hidden", 300, 300, 20, 20, visible=False),
        art("pasteboard", 2000, 300, 20, 20),
        art("close", 1040, 70, 68, 68),
        art("notes", 10, 10, 50, 50),
    ]
    header = {"design": design(shop, *layers), "keep": ["Window/Close", "Backdrop"], "exclude": ["notes"]}
    plan = shop.plan(piece("image", "Buy", BUY), **header)
    assert fault(plan, "unused-layers").message.endswith(': "Buy/words", "Extra".')
    plan = shop.plan(piece("image", "Buy", BUY, bake_text=True), **header)
    assert fault(plan, "unused-layers").message.endswith(': "Extra".')


def test_states_and_twins_left_in_old_art(shop):
    plan = shop.plan(
        piece("image", "Panel/Buy/normal", BUY, states={"hover": "Panel/Buy/hover"}),
        piece("image", "Panel/Goods/Cell 1/card", f"{CELLS[0]}/Card"),
    )
    assert fault(plan, "old-state").message == f'"{BUY}" goes back to its old art when pressed or disabled.'
    twins = fault(plan, "old-art")
    assert twins.severity == "warning"
    assert [f'"{cell}/Card"' in twins.message for cell in CELLS] == [False, *[True] * 5]


def test_children_that_move_with_their_parent(shop):
    plan = shop.plan(piece("layout", "buy", BUY), design=design(shop, art("buy", 800, 580, 220, 66)))
    assert fault(plan, "moved-along").message.endswith(f': "{LABEL}".')


@pytest.mark.parametrize("engine", ENGINES)
def test_text_that_overflows(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    long = "Buy all of them at once, today, before the offer ends"
    words = design(shop, Text("long", long, 944, 632, 28, align="center"), Text("short", "Go", 944, 632, 28))
    assert fault(shop.plan(piece("text", "long", LABEL), design=words), "text-overflow").node == LABEL
    assert "text-overflow" not in found(shop.plan(piece("text", "short", LABEL), design=words))


def test_one_fault_in_every_cell_is_one_finding(shop):
    words = design(shop, Text("name", "A name much too long for any of the cards", 0, 30, 30, visible=False))
    plan = shop.plan(piece("text", "name", "Window/Goods/Content/*/Name"), design=words)
    (finding,) = (finding for finding in plan.diagnostics if finding.code == "text-overflow")
    assert all(f'"{cell}/Name"' in finding.message for cell in CELLS)


def test_glyphs_that_the_font_lacks(shop):
    glyphs = "".join(f"char id={ord(letter)} xadvance=9\n" for letter in "Buy")
    (shop.root / "few.fnt").write_text(f"info size=20\ncommon lineHeight=20 base=16\n{glyphs}")
    (shop.root / "uipatch.yaml").write_text("version: 1\nfonts: {Aileron-Regular: few.fnt}\n")
    assert '"now"' in fault(shop.plan(piece("text", "Panel/Buy/label", LABEL)), "missing-glyphs").message
    assert "missing-glyphs" not in found(shop.plan(piece("text", "Panel/Buy/label", LABEL, content="keep")))


def test_a_field_that_an_animation_drives(shop):
    clip = (
        '[sub_resource type="Animation" id="a"]\nresource_name = "drop"\ntracks/0/type = "value"\n'
        'tracks/0/path = NodePath("Window/Ribbon:position")\n'
        'tracks/0/keys = {"times": PackedFloat32Array(0), "values": [Vector2(0, 0)]}\n\n'
        '[sub_resource type="AnimationLibrary" id="l"]\n_data = {"drop": SubResource("a")}\n\n'
    )
    player = '\n[node name="Player" type="AnimationPlayer" parent="."]\nlibraries = {"": SubResource("l")}\n'
    head, _, rest = shop.reference.read_text("utf-8").partition("[node ")
    shop.reference.write_text(f"{head}{clip}[node {rest}{player}", "utf-8")
    plan = shop.plan(piece(["image", "layout"], "Panel/Ribbon", "Window/Ribbon"))
    said = 'When the animation "drop" plays, it overrides the new position of "Window/Ribbon".'
    assert fault(plan, "animated-field").message == said
    assert "animated-field" not in found(shop.plan(piece("image", "Panel/Ribbon", "Window/Ribbon")))


def test_a_bar_that_is_saved_empty(shop):
    bar = '\n[node name="Bar" type="TextureProgressBar" parent="."]\noffset_right = 99.0\noffset_bottom = 20.0\n'
    copy = shop.reference.with_stem("with_bar")
    for value, warns in ((0, True), (50, False)):
        copy.write_text(f"{shop.reference.read_text('utf-8')}{bar}value = {value}\n", "utf-8")
        plan = shop.plan(piece("image", "Panel/Ribbon", "Bar"), reference=copy)
        assert ("never-shows" in found(plan)) == warns


def test_growth_in_texture_memory(shop):
    noise = Pixels("frame", Image.effect_noise((940, 640), 60).convert("RGBA"), 170, 68)
    plan = shop.plan(piece("image", "frame", "Window/Bg"), design=design(shop, noise))
    assert '"Bg_frame_' in fault(plan, "texture-memory").message
    assert "texture-memory" not in found(shop.plan(piece("image", "Backdrop", "Backdrop")))
