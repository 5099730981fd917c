import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

import uipatch
from sample_projects.maker.psd import DropShadow, Group, Mask, Pixels, Text, write_psd
from tests.support.generated import plate
from tests.support.projects import Shop, codes, fault, nodes, piece
from uipatch.design.slicing import stretch
from uipatch.model import Field

SNOWMAN = (36, 514, 196, 196)
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def ball(width, height, colour=RED):
    image = Image.new("RGBA", (width, height))
    ImageDraw.Draw(image).ellipse((0, 0, width - 1, height - 1), colour)
    return image


def colours(image):
    return {colour for _, colour in image.getcolors(1 << 20) if colour[3] == 255}


def test_art_of_another_shape_is_padded_not_squashed(reskin, art):
    sprite = art(reskin([Pixels("a", ball(120, 60), 600, 9)], piece("image", "a", "Window/Snowman"))["Window/Snowman"])
    assert (sprite.size, sprite.getchannel("A").getbbox()) == ((120, 120), (0, 30, 120, 90))


def test_a_plate_of_another_shape_is_sliced(reskin, art):
    node = reskin([Pixels("a", plate(300, 80, "red"), 600, 9)], piece("image", "a", "Window/Goods"))["Window/Goods"]
    assert node.graphic.mode == "sliced"
    assert all(15 <= edge <= 22 for edge in node.graphic.sprite.border)
    assert art(node).width < 60


def test_art_drawn_inside_the_node_stays_where_the_designer_put_it(reskin, art):
    layer = Pixels("a", ball(100, 150), SNOWMAN[0] + 70, SNOWMAN[1] + 10)
    sprite = art(reskin([layer], piece("image", "a", "Window/Snowman"))["Window/Snowman"])
    assert (sprite.size, sprite.getchannel("A").getbbox()) == ((196, 196), (70, 10, 170, 160))


def test_with_layout_the_node_takes_in_the_shadow(reskin, art):
    layer = Pixels("a", ball(100, 100), 300, 200, effects=[DropShadow(size=8, distance=10)])
    node = reskin([layer], piece(["image", "layout"], "a", "Window/Snowman"))["Window/Snowman"]
    sprite = art(node)
    assert node.rect.size == sprite.size
    assert sprite.height > 105
    red = Image.frombytes("L", sprite.size, bytes(255 * (pixel == RED) for pixel in sprite.get_flattened_data()))
    left, top, _, _ = red.getbbox()
    assert (node.rect.x + left, node.rect.y + top) == (300, 200)


def test_a_2x_design_gives_the_same_rectangles_and_sprite_size(reskin, art):
    layers = [Pixels("a", ball(200, 160), 600, 400), Text("t", "Hi", 100, 100, 60)]
    pieces = piece(["image", "layout"], "a", "Window/Snowman"), piece("text", "t", "Window/Title")
    after = reskin(layers, *pieces, size=(2560, 1440))
    assert after["Window/Snowman"].rect == pytest.approx((300, 200, 100, 80))
    assert after["Window/Title"].label.font_size == 30
    assert art(after["Window/Snowman"]).width in range(100, 201)


def test_a_popup_in_a_mock_up_needs_its_frame(shop, reskin):
    window = nodes(shop.reference)["Window"].rect
    popup = Pixels("popup", plate(int(window.width) * 2, int(window.height) * 2, "red"), 30, 500)
    layers, size = [Pixels("a", ball(80, 40), 130, 700), Text("t", "Hi", 9, 99, 60), popup], (2000, 2400)
    old_size = nodes(shop.reference)["Window/Title"].label.font_size
    assert reskin(layers, piece("text", "t", "Window/Title"), size=size)["Window/Title"].label.font_size == old_size
    move = piece("layout", "a", "Window/Snowman")
    assert "frame" in shop.refuse("frame-unknown", move, design="design.psd").remedy
    for frame in ({"layer": "popup", "node": "Window"}, {"scale": 0.5, "origin": [30, 500], "node": "Window"}):
        rect = reskin(layers, move, size=size, frame=frame)["Window/Snowman"].rect
        assert rect == pytest.approx((window.x + 50, window.y + 100, 40, 20))


def test_a_groups_sprite_leaves_out_text_other_pieces_and_exclusions(reskin, art):
    green = (0, 255, 0, 255)
    parts = [Text("label", "WW", 20, 60, 50, "yellow"), Pixels("icon", ball(20, 20, BLUE), 9, 9)]
    layers = [Group("g", [*parts, Pixels("guide", ball(20, 20, green), 60, 70), Pixels("bg", ball(100, 100))])]
    whole, icon = piece("image", "g", "Window/Snowman"), piece("image", "g/icon", "Window/Close")
    assert colours(art(reskin(layers, whole)["Window/Snowman"])) == {RED, BLUE, green}
    assert colours(art(reskin(layers, whole | {"exclude": "guide"}, icon)["Window/Snowman"])) == {RED}
    baked = reskin(layers, whole | {"bake_text": True}, icon, exclude=["**/guide"])
    assert (255, 255, 0, 255) in colours(art(baked["Window/Snowman"]))


def test_a_file_stands_in_for_a_source(shop, art):
    ball(50, 50, BLUE).save(shop.folder / "图.png")
    shop.apply(piece("image", None, "Window/Snowman", file="图.png"), design=None)
    assert colours(art(nodes(shop.output)["Window/Snowman"])) == {BLUE}
    (shop.folder / "图.png").write_bytes(b"not a picture")
    assert shop.refuse("image-unreadable", piece("image", None, "Window/Snowman", file="图.png"))


def test_new_art_resets_the_tint_unless_it_is_kept(shop):
    shop.apply(piece("image", None, "Window/Bg", tint="#808080"), file="dim.yaml", output=shop.reference)
    for tint, shown in ((None, "#FFFFFF"), ("keep", "#808080")):
        shop.apply(piece("image", "Panel/Background", "Window/Bg", tint=tint))
        assert nodes(shop.output)["Window/Bg"].graphic.tint.hex == shown


def test_states_left_in_old_art_are_listed(shop):
    result = shop.plan(piece("image", "Panel/Buy/normal", "Window/BuyButton", states={"hover": "Panel/Buy/hover"}))
    assert "pressed or disabled" in fault(result, "old-state").message
    assert shop.refuse("no-control", piece("image", "Panel/Shelf", "Window/Bg", states={"hover": "Panel/Ribbon"}))


def test_states_keep_their_offset_from_the_normal_art(shop, reskin, art):
    layers = [Pixels("up", ball(60, 60), 500, 9), Pixels("down", ball(60, 54, BLUE), 500, 15, visible=False)]
    close = reskin(layers, piece("image", "up", "Window/Close", states={"pressed": "down"}))["Window/Close"]
    pressed = Image.open(shop.root / close.states[Field.PRESSED].file)
    assert (pressed.size, pressed.getchannel("A").getbbox()) == (art(close).size, (0, 6, 60, 60))


def test_a_mirrored_node_shows_the_art_as_the_design_does(shop, reskin, art):
    text = shop.reference.read_text("utf-8")
    start = text.index("m_Name: Snowman")
    shop.reference.write_text(
        text[:start] + text[start:].replace("m_LocalScale: {x: 1", "m_LocalScale: {x: -1", 1), "utf-8"
    )
    half = ball(196, 196)
    half.paste(BLUE, (0, 0, 98, 196))
    sprite = art(reskin([Pixels("a", half, *SNOWMAN[:2])], piece("image", "a", "Window/Snowman"))["Window/Snowman"])
    assert ImageOps.mirror(sprite).convert("RGBa").tobytes() == half.convert("RGBa").tobytes()


def test_a_pattern_target_skips_kept_nodes(shop):
    result = shop.apply(piece("image", "Panel/Badge/rosette", "**/RedDot"), keep=["Window/Close"])
    assert {change.node for change in result.changes} == {"Window/RestockButton/RedDot"}


@pytest.mark.parametrize("name", ["../../up", "CON", "<script>", "a\x1b[2Jb", "按钮：确定?", "." * 300])
def test_any_layer_name_gives_a_legal_file_in_the_sprite_folder(shop, name):
    write_psd(shop.folder / "design.psd", (64, 64), [Pixels(name, ball(9, 9))])
    source = name.replace("/", "\\/").replace("[", "\\[")
    shop.apply(piece("image", source, "Window/Snowman"), design="design.psd")
    folder, _, file = nodes(shop.output)["Window/Snowman"].graphic.sprite.file.rpartition("/")
    assert folder == "Assets/UI/New_sprites"
    assert file.removesuffix(".png").replace("_", "").isalnum()


def test_an_empty_sprite_is_an_error(shop):
    write_psd(shop.folder / "design.psd", (64, 64), [Group("g", [Text("t", "Hi", 9, 30)])])
    assert "g" in shop.refuse("empty-sprite", piece("image", "g", "Window/Snowman"), design="design.psd").message


def test_a_groups_mask_applies_unless_the_prefab_clips_the_node_itself(tmp_path):
    shop = Shop(tmp_path, "godot")
    view = Group("view", [Pixels("a", ball(100, 100))], mask=Mask(Image.new("L", (100, 50), 255)))
    write_psd(shop.folder / "design.psd", (1280, 720), [view])

    def inked_shape():
        shop.apply(piece("image", "view/a", "Window/Snowman"), design="design.psd")
        sprite = Image.open(shop.root / nodes(shop.output)["Window/Snowman"].graphic.sprite.file)
        left, top, right, bottom = sprite.getchannel("A").getbbox()
        return round((right - left) / (bottom - top))

    assert inked_shape() == 2
    header = next(line for line in shop.reference.read_text("utf-8").splitlines() if 'name="Window"' in line)
    shop.retype(shop.reference, header, f"{header}\nclip_contents = true")
    assert inked_shape() == 1


def shown_in_godot(tmp_path, properties, layer, assembler="image", kind="TextureRect"):
    """The box of the red that a 160 x 100 node at (100, 100) draws, whose old image is 52 x 52."""
    shop = Shop(tmp_path, "godot")
    shop.reference = shop.root / "one.tscn"
    plate(52, 52, "navy").save(shop.root / "old.png")
    shop.reference.write_text(
        '[gd_scene format=3]\n\n[ext_resource type="Texture2D" path="res://old.png" id="1"]\n\n'
        '[node name="Root" type="Control"]\noffset_right = 640.0\noffset_bottom = 400.0\n\n'
        f'[node name="A" type="{kind}" parent="."]\n'
        "offset_left = 100.0\noffset_top = 100.0\noffset_right = 260.0\noffset_bottom = 200.0\n"
        f'texture = ExtResource("1")\n{properties}\n'
    )
    write_psd(shop.folder / "design.psd", (640, 400), [layer])
    shop.apply(piece(assembler, "a", "A"), design="design.psd")
    red, green, _, alpha = uipatch.render(shop.output).image.convert("RGBA").split()
    return ImageChops.multiply(ImageChops.subtract(red, green), alpha).point(lambda v: v > 127).getbbox()


@pytest.mark.parametrize("kind", ["TextureRect", "NinePatchRect"])
@pytest.mark.parametrize("assembler", ["image", ["image", "layout"]])
def test_an_unevenly_scaled_node_does_not_squash_its_art(tmp_path, kind, assembler):
    own = "expand_mode = 1" if kind == "TextureRect" else "patch_margin_left = 9\npatch_margin_right = 9"
    layer = Pixels("a", ball(192, 60), 100, 100)
    shown = shown_in_godot(tmp_path, f"scale = Vector2(1.2, 0.6)\n{own}", layer, assembler, kind)
    assert shown == pytest.approx((100, 100, 292, 160), abs=2)


def test_art_for_a_whole_bar_suits_one_that_was_saved_half_empty(tmp_path):
    shown = shown_in_godot(tmp_path, "scale = Vector2(0.5, 1)\nexpand_mode = 1", Pixels("a", ball(160, 100), 100, 100))
    assert shown == pytest.approx((100, 100, 180, 200), abs=1)


def test_a_slanted_node_that_layout_only_moves_keeps_round_art_round(tmp_path):
    layer = Pixels("a", ball(80, 80), 300, 200)
    shown = shown_in_godot(tmp_path, "rotation = 0.35\nexpand_mode = 1", layer, ["image", "layout"])
    assert shown == pytest.approx((300, 200, 380, 280), abs=2)


def test_unstretched_art_may_fill_its_node_though_the_old_image_did_not(tmp_path):
    shown = shown_in_godot(tmp_path, "stretch_mode = 2", Pixels("a", ball(160, 100), 100, 100))
    assert shown == (100, 100, 260, 200)


def test_a_plate_inside_a_sliced_node_keeps_its_margins(shop, reskin, art):
    x, y, width, height = map(int, nodes(shop.reference)["Window/Bg"].rect)
    layer = Pixels("a", plate(width - 40, height - 50, "red"), x + 20, y + 10)
    node = reskin([layer], piece("image", "a", "Window/Bg"))["Window/Bg"]
    assert node.graphic.mode == "sliced"
    assert art(node).width < width / 2
    drawn = stretch(art(node), node.graphic.sprite.border, (width, height))
    assert drawn.getchannel("A").getbbox() == (20, 10, width - 20, height - 40)


def test_a_shadow_that_crowds_the_art_in_its_node_is_reported(reskin):
    layer = Pixels("a", ball(196, 196), *SNOWMAN[:2], effects=[DropShadow(size=30, distance=0)])
    reskin([layer], piece("image", "a", "Window/Snowman"))
    assert "where the design has 196 x 196" in fault(reskin.plan, "off-design").message
    reskin([layer], piece(["image", "layout"], "a", "Window/Snowman"))
    assert "off-design" not in codes(reskin.plan, "warning")


def test_a_state_from_elsewhere_is_centred_on_the_body_and_not_on_its_shadow(shop, reskin, art):
    up = Pixels("up", ball(40, 40), 500, 9, effects=[DropShadow(size=2, distance=12)])
    layers = [up, Pixels("down", ball(40, 40), 700, 9)]
    close = reskin(layers, piece("image", "up", "Window/Close", states={"pressed": "down"}))["Window/Close"]
    pressed = Image.open(shop.root / close.states[Field.PRESSED].file)
    bodies = [image.convert("RGBa").getchannel(0).point(lambda v: v > 200).getbbox() for image in (art(close), pressed)]
    assert bodies[0] == bodies[1]


def test_with_layout_a_band_that_runs_past_the_canvas_stays_whole(reskin):
    band = Pixels("a", plate(1360, 100, "red"), -40, 100)
    assert reskin([band], piece(["image", "layout"], "a", "Window/Bg"))["Window/Bg"].rect == (-40, 100, 1360, 100)
