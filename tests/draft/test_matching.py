import itertools
import random

import numpy as np
import pytest
from PIL import Image

import uipatch
from sample_projects.maker.psd import Pixels, Stroke, draw_text
from tests.draft.screens import (
    BAR,
    BUTTON,
    ICON,
    PANEL,
    POPUP,
    POPUP_SOURCES,
    SIZE,
    Screen,
    art,
    disc,
    group,
    image,
    label,
    laid_out,
    piece_for,
    popup_layers,
    shifted,
    sources,
    words,
)
from tests.support.projects import DESIGNS, codes, nodes
from uipatch.draft.beliefs import Ties, probabilities
from uipatch.draft.editing import header


def test_nameless_layers_in_place_need_no_frame_layout_or_question(tmp_path):
    draft = Screen(tmp_path).draft(popup_layers())
    assert sources(draft) == POPUP_SOURCES
    assert ("frame" in header(draft.text), laid_out(draft), draft.questions) == (False, [], [])


@pytest.mark.parametrize(("scale", "dx", "dy"), [(2, 0, 0), (1, 310, -40), (2, -150, 90), (1.37, 20, 200)])
def test_finds_the_frame_of_a_popup_in_a_larger_mock_up(tmp_path, scale, dx, dy):
    screenshot = Pixels("图层 9", Image.new("RGBA", (1500, 1300), "black"))
    draft = Screen(tmp_path).draft([screenshot, *popup_layers(dx, dy, scale)], (1500, 1300))
    keys = header(draft.text)
    assert sources(draft) == POPUP_SOURCES
    assert float(keys["frame"]["scale"]) == pytest.approx(1 / scale, rel=0.005)
    assert list(map(float, keys["frame"].get("origin", (0, 0)))) == pytest.approx([dx, dy], abs=2)
    assert (keys["exclude"], laid_out(draft)) == (["图层 9"], [])


def test_a_root_that_stretches_gets_the_canvas_of_a_2x_design(tmp_path):
    corner = "anchor_left = 1.0\nanchor_right = 1.0"
    screen = Screen(
        tmp_path, [*POPUP, image("Close", (-70, 20, 50, 50), corner)], "anchor_right = 1.0\nanchor_bottom = 1.0"
    )
    draft = screen.draft([*popup_layers(scale=2), art("X", (1460, 40, 100, 100))], (1600, 1200))
    assert sources(draft) == POPUP_SOURCES | {"Close": "X"}
    assert (header(draft.text)["canvas"], laid_out(draft)) == (["800", "600"], [])


def test_a_design_of_something_else_binds_nothing(tmp_path):
    dice = random.Random(3)
    boxes = [
        (dice.randrange(700), dice.randrange(500), dice.randint(20, 300), dice.randint(20, 200)) for _ in range(25)
    ]
    draft = Screen(tmp_path).draft([art(f"Layer {n}", box) for n, box in enumerate(boxes)])
    assert (draft.pieces, codes(draft, "warning")) == ([], ["no-matches"])


def test_a_small_prefab_is_not_found_by_chance_in_a_rich_design(tmp_path):
    boxes = (100, 100, 560, 400), (250, 80, 260, 70), (300, 400, 160, 56)
    dialog = [image("Box", boxes[0]), image("Box/Head", boxes[1]), label("Box/Head/Words", boxes[1])]
    screen = Screen(tmp_path, [*dialog, image("Box/Go", boxes[2]), label("Box/Go/Words", boxes[2])])
    assert not uipatch.draft_blueprint(screen.scene, DESIGNS / "spring.psd", output=screen.blueprint).pieces


def test_a_tick_is_not_baked_into_a_toggles_box(tmp_path):
    toggle = ("Box", "TextureButton", ICON, 'toggle_mode = true\ntexture_normal = ExtResource("plate")')
    screen = Screen(tmp_path, [POPUP[0], toggle, image("Box/Mark", ICON, texture="disc"), *POPUP[2:]])
    panel, box, *rest = popup_layers()
    draft = screen.draft([panel, group("Box", box, art("tick", (256, 200, 34, 22))), *rest])
    asked = {question.node: question.options[0].layers for question in draft.questions}
    assert asked == {"Box": ["Box/图层 2"], "Box/Mark": ["Box/tick"]}


def test_stacking_order_tells_a_track_from_its_fill(tmp_path):
    screen = Screen(tmp_path, [*POPUP, image("Panel/Fill", BAR)])
    draft = screen.draft([*popup_layers(), art("图层 6", BAR)])
    assert sources(draft) == POPUP_SOURCES | {"Panel/Fill": "图层 6"}


def test_one_layer_for_two_stacked_nodes_is_a_question(tmp_path):
    draft = Screen(tmp_path, [*POPUP[:3], image("Panel/Fill", BAR), *POPUP[3:]]).draft(popup_layers())
    assert sources(draft).keys() == POPUP_SOURCES.keys() - {"Panel/Bar"}
    asked = {question.id: question.options[0].layers for question in draft.questions}
    assert asked == {"image:Panel/Bar": ["图层 3"], "image:Panel/Fill": ["图层 3"]}


def test_the_silhouette_decides_between_two_stacked_nodes(tmp_path):
    screen = Screen(tmp_path, [POPUP[0], image("Panel/Frame", ICON), *POPUP[1:]])
    panel, _, *rest = popup_layers()
    draft = screen.draft([panel, Pixels("图层 2", disc((64, 64), "red"), *ICON[:2]), *rest])
    assert sources(draft) == POPUP_SOURCES


def test_words_follow_a_label_across_the_screen(tmp_path):
    screen = Screen(tmp_path, [*POPUP, label("Hint", (20, 20, 160, 30), "Tap to close")])
    draft = screen.draft(
        [*popup_layers(), words("a", (600, 550, 160, 30), "Tap to close"), words("b", (20, 520, 160, 30))]
    )
    assert (sources(draft)["Hint"], laid_out(draft)) == ("a", ["Hint"])


def test_a_missing_piece_does_not_take_a_stray_of_its_size(tmp_path):
    panel, _, *rest = popup_layers()
    draft = Screen(tmp_path).draft([panel, art("stray", shifted(ICON, 450, 330)), *rest])
    assert "Panel/Icon" not in sources(draft)


def test_an_inset_or_a_shadow_is_not_taken_for_a_piece_that_the_design_lacks(tmp_path):
    screen = Screen(tmp_path, [*POPUP[:2], image("Panel/Icon/Mark", (250, 196, 48, 36)), *POPUP[2:]])
    panel, icon, *rest = popup_layers()
    inset = screen.draft([panel, icon, art("inset", (245, 185, 54, 54)), *rest])
    assert sources(inset) == POPUP_SOURCES | {"Panel/Icon": ["图层 2", "inset"]}
    screen = Screen(tmp_path, [POPUP[0], image("Panel/Twin", shifted(ICON, -30, 25)), *POPUP[1:]])
    shadow = screen.draft([panel, art("shadow", shifted(ICON, 2, 3), "black"), icon, *rest])
    assert sources(shadow) == POPUP_SOURCES | {"Panel/Icon": ["shadow", "图层 2"]}


@pytest.mark.parametrize("move", [(0, 0), (12, -9)])
def test_nodes_that_are_an_inset_and_a_shadow_still_get_their_layers(tmp_path, move):
    fill, shadow = (333, 203, 214, 18), shifted(ICON, 2, 3)
    stack = [POPUP[0], image("Panel/Shadow", shadow), *POPUP[1:3], image("Panel/Bar/Fill", fill), *POPUP[3:]]
    panel, _, _, *rest = popup_layers()
    boxes = {"a": shadow, "图层 2": ICON, "图层 3": BAR, "b": fill}
    draft = Screen(tmp_path, stack).draft([panel, *(art(k, shifted(box, *move)) for k, box in boxes.items()), *rest])
    assert sources(draft) == POPUP_SOURCES | {"Panel/Shadow": "a", "Panel/Bar/Fill": "b"}


def test_of_equal_rows_the_design_shows_those_in_view(tmp_path):
    rows = [image(f"Row{n}", (100, 20 + 150 * n, 600, 110)) for n in range(-3, 4)]
    layers = [art(f"图层 {n}", (300, 420 + 150 * n, 600, 110)) for n in range(4)]
    draft = Screen(tmp_path, rows).draft(layers, (1500, 1300))
    assert sources(draft) == {f"Row{n}": f"图层 {n}" for n in range(4)}


def test_the_artboard_that_shows_the_screen_is_the_frame(tmp_path):
    other = group("画板 1", art("a", (50, 50, 700, 90)), art("b", (90, 300, 200, 200)), artboard=(0, 0, *SIZE))
    own = group("画板 2", *popup_layers(900, 0, 2), artboard=(900, 0, 2500, 1200))
    draft = Screen(tmp_path).draft([other, own], (2500, 1200))
    assert sources(draft) == {node: f"画板 2/{layer}" for node, layer in POPUP_SOURCES.items()}
    assert (header(draft.text)["frame"], laid_out(draft)) == ({"layer": "画板 2"}, [])


def halves():
    x, y, width, height = BUTTON
    return [art("left", (x, y, 60, height)), art("right", (x + 60, y, width - 60, height))]


def glossy():
    return [art("shadow", shifted(BUTTON, 2, 3)), art("base", BUTTON), art("gloss", (340, 394, 120, 16))]


@pytest.mark.parametrize("parts", [halves, glossy])
def test_layers_of_one_sprite_merge_whether_grouped_or_loose(tmp_path, parts):
    *below, _, caption = popup_layers()
    loose = Screen(tmp_path).draft([*below, *parts(), caption])
    assert sorted(sources(loose)["Panel/Ok"]) == sorted(layer.name for layer in parts())
    grouped = Screen(tmp_path).draft([*below, group("g", *parts(), caption)])
    assert sources(grouped) == POPUP_SOURCES | {"Panel/Ok": "g", "Panel/Ok/Caption": "g/图层 5"}


def test_a_group_of_several_nodes_splits_and_its_stray_is_listed(tmp_path):
    panel, *rest = popup_layers()
    draft = Screen(tmp_path).draft([group("g", panel, art("badge", (520, 300, 40, 40)), *rest)])
    assert sources(draft) == {node: f"g/{layer}" for node, layer in POPUP_SOURCES.items()}
    assert draft.unmatched_layers == ("g/badge",)


def test_layout_puts_what_moved_where_the_design_has_it(tmp_path):
    screen, moved = Screen(tmp_path), shifted(BUTTON, 12, -5)
    *below, _, _ = popup_layers()
    draft = screen.draft([*below, art("ok", moved), words("caption", moved)])
    assert laid_out(draft) == ["Panel/Ok"]  # Its caption follows by itself.
    uipatch.save_draft(draft)
    assert tuple(nodes(uipatch.apply(screen.blueprint).output)["Panel/Ok"].rect) == moved


def test_children_stay_behind_when_only_their_parent_moved(tmp_path):
    screen = Screen(tmp_path)
    uipatch.save_draft(screen.draft([art("panel", shifted(PANEL, -20, 10)), *popup_layers()[1:]]))
    after = nodes(uipatch.apply(screen.blueprint).output)
    assert [tuple(after[path].rect) for path in ("Panel", "Panel/Icon")] == [shifted(PANEL, -20, 10), ICON]


def test_a_plate_that_left_many_children_behind_is_still_found(tmp_path):
    boxes = [(220 + 60 * (n % 6), 130 + 80 * (n // 6), 30 + n, 56 - n) for n in range(24)]
    screen = Screen(tmp_path, [POPUP[0], *(image(f"Panel/N{n}", box) for n, box in enumerate(boxes))])
    draft = screen.draft([art("a", shifted(PANEL, 32, -20)), *(art(f"图层 {n}", box) for n, box in enumerate(boxes))])
    assert sources(draft)["Panel"] == "a"


def test_a_shadow_that_the_old_art_had_too_is_no_move(tmp_path):
    screen, layers = Screen(tmp_path), popup_layers()
    layers[0] = art("图层 1", (208, 108, 384, 364), effects=[Stroke(size=8, color="black")])
    assert (sources(draft := screen.draft(layers)), laid_out(draft)) == (POPUP_SOURCES, [])


def test_a_background_painted_past_the_canvas_is_still_the_background(tmp_path):
    draft = Screen(tmp_path, [image("Sky", (0, 0, *SIZE)), *POPUP]).draft(
        [art("a", (-90, -300, 990, 1200)), *popup_layers()]
    )
    assert (sources(draft)["Sky"], laid_out(draft)) == ("a", [])


def test_words_that_no_label_can_take_go_into_the_sprite(tmp_path):
    *below, plate, caption = popup_layers()
    draft = Screen(tmp_path, POPUP[:4]).draft([*below, group("g", plate, caption)])
    assert sources(draft)["Panel/Ok"] == ["g/图层 4", "g/图层 5"]


def test_a_type_layer_can_be_an_image(tmp_path):
    logo = words("t", (300, 20, 200, 60), "Spring", 48)
    ink = draw_text(logo)
    screen = Screen(tmp_path, [*POPUP, image("Logo", (ink.x, ink.y, *ink.image.size))])
    assert piece_for(screen.draft([*popup_layers(), logo]), "Logo") == {
        "source": "t",
        "target": "Logo",
        "assembler": "image",
    }


def test_last_season_hidden_in_the_file_does_not_beat_the_new_art(tmp_path):
    new = [art(f"new {n}", shifted(box, 4 * n, -3, 1.01)) for n, box in enumerate((PANEL, ICON, BAR, BUTTON))]
    draft = Screen(tmp_path).draft([group("old", *popup_layers(), visible=False), *new])
    assert list(sources(draft).values()) == [layer.name for layer in new]


def test_a_screen_is_found_in_a_hidden_group_if_it_is_nowhere_else(tmp_path):
    draft = Screen(tmp_path).draft([group("g", *popup_layers(), visible=False), art("other", (20, 20, 700, 90))])
    assert sources(draft) == {node: f"g/{layer}" for node, layer in POPUP_SOURCES.items()}


def cells(count, kind="Control"):
    boxes = [(100 + 150 * number, 200, 120, 160) for number in range(count)]
    parts = [
        [
            (f"Row/Cell{n}", "Control", box, "custom_minimum_size = Vector2(120, 160)"),
            image(f"Row/Cell{n}/Card", box),
            label(f"Row/Cell{n}/Price", (box[0], 320, 120, 30)),
        ]
        for n, box in enumerate(boxes)
    ]
    row = "Row", kind, (100, 200, 150 * count - 30, 160), "theme_override_constants/separation = 30"
    return boxes, [row, *itertools.chain(*parts)]


def cell_layers(box, card="card"):
    return [art(card, box), words("price", (box[0], 320, 120, 30))]


def test_cells_with_the_same_parts_become_one_list(tmp_path):
    boxes, row = cells(4)
    draft = Screen(tmp_path, row).draft([group("g", *(group("c", *cell_layers(box)) for box in boxes))])
    cell = {"Card": "card", "Price": {"source": "price", "assembler": "text"}}
    assert draft.pieces == [{"source": "g", "target": "Row", "assembler": "list", "cell": cell}]


def test_cells_whose_parts_are_named_apart_get_pieces_of_their_own(tmp_path):
    boxes, row = cells(3)
    layers = (group(f"c{n}", *cell_layers(box, f"图层 {n}")) for n, box in enumerate(boxes))
    assert sources(Screen(tmp_path, row).draft([group("g", *layers)]))["Row/Cell2/Card"] == "g/c2/图层 2"


def test_one_drawn_cell_stands_for_all(tmp_path):
    boxes, row = cells(4)
    piece = piece_for(Screen(tmp_path, row).draft([group("c", *cell_layers(boxes[0]))]), "Row")
    assert (piece["from"], piece["cell"]["Price"]["content"]) == ("c", "keep")


def test_a_node_that_its_container_places_gets_no_layout(tmp_path):
    row = [("Row", "HBoxContainer", (100, 200, 300, 80), "")]
    row += [
        image(f"Row/Tab{n}", (100, 200, 1, 1), f"custom_minimum_size = Vector2({60 + 20 * n}, 80)") for n in range(3)
    ]
    draft = Screen(tmp_path, row).draft(
        [art("a", (100, 200, 60, 80)), art("b", (164, 200, 80, 80)), art("c", (256, 206, 100, 80))]
    )
    assert (list(sources(draft).values()), laid_out(draft)) == (["a", "b", "c"], [])


def test_the_parts_of_a_cell_that_cannot_move_stay_on_it(tmp_path):
    boxes, row = cells(3, "HBoxContainer")
    layers = (group("c", *cell_layers(shifted(box, 14 * number))) for number, box in enumerate(boxes))
    draft = Screen(tmp_path, row).draft([group("g", *layers)])
    assert [piece["assembler"] for piece in draft.pieces] == ["list"]


def test_an_undrawn_parent_moves_with_its_plate(tmp_path):
    holder = [("Panel/Ok", "Control", BUTTON, ""), image("Panel/Ok/Plate", BUTTON), POPUP[4]]
    screen, moved = Screen(tmp_path, [*POPUP[:3], *holder]), shifted(BUTTON, 12, -5)
    draft = screen.draft([*popup_layers()[:3], art("ok", moved), words("caption", moved)])
    assert laid_out(draft) == ["Panel/Ok"]
    uipatch.save_draft(draft)
    assert tuple(nodes(uipatch.apply(screen.blueprint).output)["Panel/Ok/Plate"].rect) == moved


def button(states=""):
    extra = f'texture_normal = ExtResource("plate")\nignore_texture_size = true\nstretch_mode = 0\n{states}'
    return [*POPUP[:3], ("Panel/Ok", "TextureButton", BUTTON, extra), POPUP[4]]


def test_hidden_layers_named_for_states_are_bound(tmp_path):
    spares = [art("按钮_按下", BUTTON, visible=False), art("btnDisabled", BUTTON, visible=False)]
    piece = piece_for(Screen(tmp_path, button()).draft([*popup_layers(), *spares]), "Panel/Ok")
    assert (piece["source"], piece["states"]) == ("图层 4", {"pressed": "按钮_按下", "disabled": "btnDisabled"})


def test_nameless_hidden_twins_are_states_only_of_a_control_that_has_them(tmp_path):
    layers = [*popup_layers(), art("a", BUTTON, "#003000", visible=False), art("b", BUTTON, "#555", visible=False)]
    swaps = 'texture_pressed = ExtResource("disc")\ntexture_disabled = ExtResource("disc")'
    assert piece_for(Screen(tmp_path, button(swaps)).draft(layers), "Panel/Ok")["states"] == {
        "pressed": "a",
        "disabled": "b",
    }
    plain = Screen(tmp_path, button()).draft(layers)
    assert "states" not in piece_for(plain, "Panel/Ok")
    assert [(question.id, question.options[0].layers) for question in plain.questions] == [("pressed:Panel/Ok", ["a"])]


@pytest.mark.parametrize(
    ("name", "colour", "dx", "asked"), [("a", "orchid", 0, 2), ("a", "#003000", 4, 2), ("按钮 旧", "#003000", 0, 0)]
)
def test_a_hidden_twin_in_another_hue_or_aside_or_named_old_is_no_state(tmp_path, name, colour, dx, asked):
    swaps = 'texture_pressed = ExtResource("disc")\ntexture_hover = ExtResource("disc")'
    twin = art(name, shifted(BUTTON, dx), colour, visible=False)
    draft = Screen(tmp_path, button(swaps)).draft([*popup_layers(), twin])
    assert ("states" in piece_for(draft, "Panel/Ok"), len(draft.questions)) == (False, asked)


def test_a_screenshot_is_not_bound_to_a_dimmer(tmp_path):
    dimmer = "Dim", "TextureRect", (0, 0, *SIZE), 'texture = ExtResource("disc")\nexpand_mode = 1'
    screen = Screen(tmp_path, [dimmer, *POPUP])
    Image.new("RGBA", (8, 8), (0, 0, 0, 128)).save(tmp_path / "disc.png")
    noise = Image.frombytes("RGB", (20, 15), random.Random(1).randbytes(900)).resize(SIZE).convert("RGBA")
    shade = Pixels("b", Image.new("RGBA", SIZE, (0, 0, 0, 150)))
    assert [question.node for question in screen.draft([Pixels("a", noise), *popup_layers()]).questions] == ["Dim"]
    draft = screen.draft([Pixels("a", noise), shade, *popup_layers()])
    assert (sources(draft)["Dim"], header(draft.text)["exclude"]) == ("b", ["a"])


def test_the_empty_canvas_is_not_bound_to_a_picture(tmp_path):
    screen = Screen(tmp_path, [image("Sky", (0, 0, *SIZE)), *POPUP])
    draft = screen.draft([Pixels("a", Image.new("RGBA", SIZE, "white")), *popup_layers()])
    assert [question.node for question in draft.questions] == ["Sky"]


def test_a_bar_drawn_part_full_over_its_track_is_a_question(tmp_path):
    bar = "Panel/Bar", "TextureProgressBar", BAR, 'texture_progress = ExtResource("plate")\nnine_patch_stretch = true'
    panel, icon, track, *rest = popup_layers()
    fill = art("fill", (*BAR[:2], 150, BAR[3]))
    (question,) = Screen(tmp_path, [*POPUP[:2], bar, *POPUP[3:]]).draft([panel, icon, track, fill, *rest]).questions
    assert [option.layers for option in question.options] == [["fill"], ["图层 3"], []]


def test_a_piece_that_plan_refuses_is_commented_out(tmp_path):
    panel, _, *rest = popup_layers()
    screen = Screen(tmp_path)
    draft = screen.draft([panel, art("empty", ICON, opacity=0), *rest])
    assert "Panel/Icon" not in sources(draft)
    assert "# Left out:" in draft.text
    assert codes(draft, "warning") == ["left-out"]


def test_another_file_at_the_usual_output_is_left_alone(tmp_path):
    (tmp_path / "screen_new.tscn").write_text("[gd_scene format=3]\n")
    assert header(Screen(tmp_path).draft(popup_layers()).text)["output"] == "screen_new_2.tscn"


def test_awkward_names_stay_paths(tmp_path):
    names = ["a/b [1] *", "x\n  - {target: ., assembler: mount}", "#: 'q'", "null", "null"]
    layers = popup_layers()
    for layer, name in zip(layers, names, strict=True):
        layer.name = name
    assert sources(Screen(tmp_path).draft(layers)).keys() == POPUP_SOURCES.keys()


def test_probabilities_agree_with_counting_every_combination():
    dice = random.Random(2)
    for _ in range(40):
        odds = np.array([[dice.uniform(-2, 5) for _ in range(3)] for _ in range(4)])
        leaves = [dice.sample(range(4), dice.choice([1, 1, 2])) for _ in range(12)]
        harmony = np.array([[[dice.choice([0.05, 1, 2]) for _ in range(3)] for _ in range(3)]])
        exact, total = np.zeros((4, 4)), 0
        for picks in itertools.product(range(4), repeat=4):
            made = [(row, pick) for row, pick in enumerate(picks) if pick < 3]
            used = [*leaves[row * 3 + pick] for row, pick in made]
            if len(used) == len(set(used)):
                weight = np.exp(sum(odds[each] for each in made)) * (harmony[0][picks[:2]] if max(picks[:2]) < 3 else 1)
                exact[range(4), picks] += weight
                total += weight
        found = probabilities(odds, Ties(leaves, np.array([[0, 1]]), harmony))
        assert found == pytest.approx(exact[:, :3] / total, abs=0.02)
