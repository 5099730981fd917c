"""What is made of a design whose names say nothing. Each prefab also has to look like its design."""

import random

import pytest
from PIL import Image

import uipatch
from sample_projects.maker.psd import DropShadow, Mask, Pixels
from tests.generate.drawing import backdrop, button, card, design, disc, flat, group, of_kind, plate, share_off, words
from tests.support.projects import fault, nodes
from uipatch.generate.naming import identifier, unique

COLORS = ("#ff4444", "#44ff44", "#4444ff", "#ffff44", "#ff44ff", "#44ffff")


@pytest.fixture
def generate(game):
    def run(*layers, tolerated=0.001):
        psd = design(game.parent, *layers, backdrop())
        result = uipatch.new(psd, game / "new.tscn")
        assert share_off(result.output, psd) < tolerated
        assert uipatch.check(result.output).ok
        return result

    return run


def test_hidden_faces_become_states_by_their_tone(generate):
    [made] = of_kind(generate(button("Play", 250, 200, "#777777", "#1a3355", "#5590e0")), "button")
    assert set(made["states"]) == {"hover", "pressed", "disabled"}
    numbers = {state: int(layers[0].split()[-1]) for state, layers in made["states"].items()}
    assert sorted(numbers, key=numbers.get) == ["disabled", "pressed", "hover"]
    assert (made["name"], made["parts"][0]["name"]) == ("PlayButton", "Label")


def test_a_captioned_plate_is_a_button_and_a_price_tag_is_not(generate):
    result = generate(
        words("Start", 120, 128), plate(50, 100, 140, 44), words("1,200", 420, 128), plate(350, 100, 150, 40)
    )
    assert [part["name"] for part in of_kind(result, "button")] == ["StartButton"]


def test_a_name_is_enough_for_a_button(generate):
    assert [part["name"] for part in of_kind(generate(disc(590, 10, 40, name="btn_close copy")), "button")] == [
        "BtnClose"
    ]


@pytest.mark.parametrize("grouped", [True, False])
def test_repeated_clusters_become_a_grid_of_one_prefab(generate, game, grouped):
    cells = [card(100 + n % 3 * 100, 80 + n // 3 * 120, color, f"{n}00") for n, color in enumerate(COLORS)]
    result = generate(*([group(*cell) for cell in cells] if grouped else [*cell for cell in cells]))
    [made] = of_kind(result, "list")
    shown = nodes(result.output)[made["name"]]
    assert shown.kind == "container"
    assert [cell.prefab for cell in shown.children] == [f"new_{made['name']}Cell.tscn"] * 6
    assert [node.label.text for node in shown.walk() if node.label] == [f"{n}00" for n in range(6)]
    assert len({node.graphic.sprite.file for node in shown.walk() if node.name == "Icon"}) == 6


def test_a_badge_on_one_cell_is_clear_on_the_others(generate):
    cells = [card(100 + n * 110, 80, COLORS[n], "5", *[disc(290, 72, 24, "red")] * (n == 1)) for n in range(4)]
    assert len(of_kind(generate(*(group(*cell) for cell in cells)), "list")[0]["cells"]) == 4


def test_cells_off_any_grid_keep_their_places(generate):
    result = generate(*(group(*card(x, y, "red", "5")) for x, y in ((100, 80), (200, 100), (320, 80))))
    assert nodes(result.output)[of_kind(result, "list")[0]["name"]].kind == "node"


def test_a_masked_list_scrolls(generate):
    rows = [
        group(
            words(f"Row {n}", 220, 130 + 60 * n, align="left"),
            disc(110, 105 + 60 * n, 40),
            plate(100, 100 + 60 * n, 400, 50),
        )
        for n in range(4)
    ]
    result = generate(group(*rows, mask=Mask(Image.new("L", (400, 215), 255), 100, 100)))
    [view] = [node for node in nodes(result.output).values() if node.kind == "scroll"]
    assert (view.size, view.children[0].size.height) == ((400, 215), 230)


def test_a_fill_on_its_track_is_a_bar(generate):
    [bar] = of_kind(generate(plate(104, 204, 98, 16, "#44dd44"), plate(100, 200, 400, 24, "#111111")), "progress")
    assert bar["value"] == 0.25


def test_a_box_with_a_hidden_mark_is_a_toggle(generate):
    [toggle] = of_kind(generate(group(disc(108, 108, 16, visible=False), plate(100, 100, 32, 32))), "toggle")
    assert len(toggle["states"]["selected"]) == 2


def test_an_icon_of_many_layers_is_one_sprite_and_a_window_is_not(generate):
    icon = group(disc(30, 30, 20, "red"), disc(40, 40, 30, "blue"), disc(20, 20, 60))
    window = group(disc(220, 120, 40), disc(420, 300, 50, "red"), plate(200, 100, 300, 280))
    parts = generate(icon, window).ir["parts"]
    assert [len(flat([part])) for part in parts] == [1, 3, 1]


def test_scenery_is_one_sprite_and_a_screen_without_words_is_not(generate):
    scenery = group(*(disc(n * 30, 300, 60) for n in range(18)), plate(0, 0, 640, 480))
    screen = group(*(disc(20 + n * 33, 20 + n * n, 20 + n) for n in range(18)), plate(0, 0, 640, 480, opacity=0.5))
    assert [len(flat([part])) for part in generate(screen, scenery).ir["parts"]] == [1, 1, 20]


def test_hidden_layers_are_reported_and_states_are_not(generate):
    result = generate(disc(0, 0, 90, name="Popup", visible=False), button("Go", 300, 300, "black"))
    assert fault(result, "hidden-layers").message == 'Hidden layers are left out: "Popup".'


def test_a_groups_shadow_stays_and_its_button_too(generate):
    window = group(
        button("Okay", 250, 300), plate(150, 100, 340, 280, "#dddddd"), effects=[DropShadow(distance=12, size=12)]
    )
    assert len(of_kind(generate(window), "button")) == 1


def test_a_faded_group_fades_its_words(generate):
    result = generate(group(words("Locked", 300, 200, size=40), plate(100, 100, 400, 200), opacity=0.5))
    [label] = [node.label for node in nodes(result.output).values() if node.label]
    assert label.color.a == pytest.approx(0.5, abs=0.02)


def test_blended_and_clipped_layers_look_as_designed(generate):
    shine = Pixels("Layer 900", Image.new("RGBA", (300, 40), "#ffffff80"), 50, 100, clipped=True)
    generate(disc(150, 120, 120, "#ff8800", blend="multiply"), shine, plate(100, 100, 200, 100, "#88ccff"))


def test_a_wide_plate_is_a_small_nine_slice(generate):
    node = nodes(generate(plate(20, 20, 500, 300, name="Board")).output)["Board"]
    assert node.graphic.mode == "sliced"
    assert max(node.graphic.sprite.size) < 40


def test_parts_keep_their_corners_on_a_wider_screen(generate):
    result = generate(
        disc(10, 10, 40, name="Home"),
        disc(590, 430, 36, "red", name="Help"),
        disc(455, 85, 30, "blue", name="Pin"),
        plate(170, 100, 300, 280, name="Dialog"),
        plate(0, 400, 640, 20, name="Rail"),
    )
    wide = {path: node.rect for path, node in nodes(result.output, canvas=(1040, 480)).items()}
    assert wide["Background"] == (0, 0, 1040, 480)
    assert (wide["Home"].x, wide["Help"].x, wide["Dialog"].x, wide["Pin"].x, wide["Rail"].width) == (
        10,
        990,
        370,
        655,
        1040,
    )


def test_words_stay_live_and_stand_where_they_did(generate):
    result = generate(words("商店 Shop", 100, 100, size=30, align="left", color="#ff8800"), words("✓", 300, 300))
    [node] = [node for node in nodes(result.output).values() if node.label]
    assert (node.label.text, node.label.color.hex) == ("商店 Shop", "#FF8800")
    assert node.rect.y < 80 < 100 < node.rect.bottom < 115


@pytest.mark.parametrize("seed", range(12))
def test_any_pile_of_layers_looks_like_its_design(generate, seed):
    chance = random.Random(seed)

    def layer(depth):
        x, y, color = chance.randrange(-2, 55) * 10, chance.randrange(-2, 42) * 10, chance.choice(COLORS)
        options = {"visible": chance.random() > 0.15, "opacity": chance.choice((1, 1, 1, 0.6))}
        options["name"] = chance.choice((None, None, None, "btn", "scroll", "check", "a/b", "pressed", "icon", "hp"))
        if depth and chance.random() < 0.4:
            return group(*(layer(depth - 1) for _ in range(chance.randint(0, 5))), **options)
        return chance.choice(
            (
                plate(x, y, chance.choice((40, 140, 300)), chance.choice((20, 44, 200)), color, **options),
                disc(x, y, 40, color, clipped=chance.random() < 0.3, **options),
                button("Go", x, y, *COLORS[: chance.randint(0, 2)]),
                group(*(group(*card(x + 95 * n, y, COLORS[n], "9")) for n in range(3)), **options),
            )
        )

    generate(*(layer(3) for _ in range(8)), tolerated=0.005)  # In a faded group, parts may show through each other.


def test_names_are_readable_and_unique():
    assert [identifier(name) for name in ("btn_close copy 2", "货币栏 拷贝", "ok@9{l:3}", "a.png")] == [
        "BtnClose",
        "货币栏",
        "Ok",
        "A",
    ]
    assert unique(["Icon", "icon", "Icon1", "A2", "A2"]) == ["Icon2", "icon3", "Icon1", "A2_1", "A2_2"]
