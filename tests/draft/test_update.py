import pytest

import uipatch
from tests.draft.screens import BUTTON, ICON, POPUP_SOURCES, Screen, art, group, popup_layers, shifted, sources
from tests.draft.test_matching import cell_layers, cells, halves
from tests.support.projects import codes
from uipatch.draft.editing import header

TYPED = """\
version: 1
reference: screen.tscn
design: new.psd   # from Mei
pieces:
  # The caption first.
  - {source: 图层 5, target: Panel/Ok/Caption, assembler: text, only: [color]}
  - source: "图层 2"  # not the panel's
    target: Panel/Icon
    assembler: image
    tint: keep
"""


def numbered(layers, first=1):
    for number, layer in enumerate(layers, first):
        layer.id = number
    return layers


def renamed(layers):
    for layer in layers:
        layer.name = layer.name.replace("图层", "Art")
    return layers


def updated(screen, layers):
    screen.draw(layers)
    draft = uipatch.update_blueprint(screen.blueprint)
    assert draft.ok, draft.diagnostics
    return draft


@pytest.fixture
def screen(tmp_path):
    screen = Screen(tmp_path)
    uipatch.save_draft(screen.draft(numbered(popup_layers())))
    return screen


def test_an_unchanged_design_changes_nothing(screen):
    assert uipatch.update_blueprint(screen.blueprint).text == screen.blueprint.read_text("utf-8")


def test_follows_layer_ids_through_renaming_regrouping_and_moving(screen):
    layers = renamed(numbered(popup_layers(dx=90)))
    draft = updated(screen, [group("g", *layers, id=50)])
    assert sources(draft) == {node: f"g/Art {path[-1]}" for node, path in POPUP_SOURCES.items()}
    assert {change.reason for change in draft.rebound} == {"same layer id"}


def test_follows_ids_when_two_layers_swap_names(screen):
    layers = numbered(popup_layers())
    layers[1].name, layers[2].name = layers[2].name, layers[1].name
    assert sources(updated(screen, layers)) == POPUP_SOURCES | {"Panel/Icon": "图层 3", "Panel/Bar": "图层 2"}


def test_a_new_layer_under_the_old_name_wins_over_the_old_one(screen):
    layers = numbered(popup_layers())
    layers[1].name, layers[1].visible = "old", False
    assert sources(updated(screen, [*layers, art("图层 2", ICON, "pink", id=40)])) == POPUP_SOURCES


def test_follows_looks_in_a_file_with_other_ids(screen):
    layers = renamed(numbered(popup_layers()[::-1])[::-1])
    layers[1] = art("Art 2", shifted(ICON, 300, 250), "gold", id=layers[1].id)
    draft = updated(screen, [*layers, art("other", shifted(ICON, 0, 120), "blue", id=30)])
    assert sources(draft) == {node: f"Art {path[-1]}" for node, path in POPUP_SOURCES.items()}


def test_a_dissolved_group_becomes_its_layers(tmp_path):
    screen, (*below, _, caption) = Screen(tmp_path), numbered(popup_layers())
    uipatch.save_draft(screen.draft([*below, group("g", *numbered(halves(), 20), id=30), caption]))
    assert sorted(sources(updated(screen, [*below, *numbered(halves(), 20), caption]))["Panel/Ok"]) == ["left", "right"]


def test_a_typed_blueprint_keeps_its_comments_order_and_line_ends(tmp_path):
    screen = Screen(tmp_path)
    screen.blueprint.write_bytes(TYPED.replace("\n", "\r\n").encode())
    expected = TYPED.replace("图层 5", "Art 5").replace('"图层 2"', "Art 2").replace("\n", "\r\n")
    assert updated(screen, renamed(popup_layers())).text.startswith(expected)


def test_the_lock_file_keeps_a_choice_that_matching_would_not_make(tmp_path):
    screen = Screen(tmp_path)
    screen.blueprint.write_text(TYPED.replace("图层 2", "图层 4"), "utf-8")
    screen.draw(numbered(popup_layers()))
    assert uipatch.apply(screen.blueprint).ok
    assert sources(updated(screen, renamed(numbered(popup_layers()))))["Panel/Icon"] == "Art 4"


def test_a_piece_whose_layer_is_gone_is_commented_out(screen):
    draft = updated(screen, [layer for layer in numbered(popup_layers()) if layer.id != 2])
    assert sources(draft).keys() == POPUP_SOURCES.keys() - {"Panel/Icon"}
    assert "# - {source: 图层 2, target: Panel/Icon" in draft.text
    assert codes(draft, "warning") == ["source-lost"]


def test_another_design_altogether_is_refused(screen):
    screen.draw([art("x", (5, 5, 20, 90))])
    with pytest.raises(uipatch.UipatchError, match="no layers for 5 of"):
        uipatch.update_blueprint(screen.blueprint)


def test_exclusions_follow_their_layers_or_go(tmp_path):
    screen, guides = Screen(tmp_path), [art("guide a", shifted(BUTTON, 300)), art("guide b", shifted(ICON, -200))]
    uipatch.save_draft(screen.draft(numbered([*popup_layers(), *guides])))
    guides[0].name = "lines"
    draft = updated(screen, [*numbered(popup_layers()), guides[0]])
    assert header(draft.text)["exclude"] == ["lines"]


@pytest.mark.parametrize("alike", [True, False])
def test_a_list_follows_its_renamed_parts(tmp_path, alike):
    boxes, row = cells(3)

    def design(card):
        groups = [
            group("c", *numbered(cell_layers(box, card(n)), 10 * n + 1), id=10 * n + 5) for n, box in enumerate(boxes)
        ]
        return [group("g", *groups, id=99)]

    screen = Screen(tmp_path, row)
    uipatch.save_draft(screen.draft(design(lambda _: "card")))
    draft = updated(screen, design(lambda n: "plate" if alike else f"plate {n}"))
    if alike:
        assert draft.pieces[0]["cell"]["Card"] == "plate"
    else:
        assert sources(draft)["Row/Cell2/Card"] == "g/c[1]/plate 2"
        assert len(draft.pieces) == 6
