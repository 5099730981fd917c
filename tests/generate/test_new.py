"""`new`: every engine, the IR as people edit it, and what it will and will not replace."""

import json

import pytest

import uipatch
from tests.generate.drawing import backdrop, button, design, disc, plate, share_off, words
from tests.support.projects import DESIGNS, ENGINES, Shop, cli, codes, nodes, snapshot
from uipatch.engines.godot import ENGINE
from uipatch.engines.godot.project import GodotProject

SPRING = DESIGNS / "spring.psd"


def refusal(folder, *arguments, **options):
    """The diagnostics, after checking that nothing was written."""
    before = snapshot(folder)
    with pytest.raises(uipatch.UipatchError) as caught:
        uipatch.new(*arguments, **options)
    assert snapshot(folder) == before
    return caught.value.diagnostics


@pytest.fixture
def menu(tmp_path):
    layers = [button("Play", 250, 200, "#1a3355", name="Play"), words("Title", 320, 80), disc(10, 10, 40, name="Gem")]
    return design(tmp_path, *layers, backdrop())


@pytest.mark.parametrize("engine", ENGINES)
def test_the_sample_design_in_each_engine(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    before = snapshot(tmp_path)
    result = uipatch.new(SPRING, shop.output, ir=tmp_path / "new.yaml")
    assert codes(result, "warning") == []
    assert share_off(shop.output, SPRING) < 0.002
    assert all(uipatch.check(path).ok for path in result.files if path.suffix == shop.output.suffix)
    made = nodes(shop.output).values()
    assert sorted(node.name for node in made if node.kind == "button") == ["Buy", "Close", "Restock"]
    assert [node.label.text for node in made if node.name == "Price"] == ["120", "250", "80", "400", "650", "1,200"]

    assert uipatch.new(SPRING, shop.output, ir=tmp_path / "new.yaml").files == ()
    assert uipatch.new(tmp_path / "new.yaml", shop.output).files == ()
    uipatch.undo(shop.output)
    assert snapshot(tmp_path) == before


def test_one_layer_is_a_prefab_of_its_own_size(game):
    result = uipatch.new(SPRING, game / "按钮/buy.tscn", layer="panel/buy")
    root = nodes(result.output)["."]
    assert (root.kind, root.size, len(root.states)) == ("button", (220, 66), 3)


WINDOW = '[display]\nwindow/size/viewport_width=320\nwindow/size/viewport_height=240\nwindow/stretch/mode="viewport"'


@pytest.mark.parametrize(
    ("file", "text"), [("uipatch.yaml", "canvas: 320x240\n"), ("project.godot", f"config_version=5\n{WINDOW}\n")]
)
def test_a_design_at_another_resolution_takes_the_projects(game, menu, file, text):
    (game / file).write_text(text)
    made = nodes(uipatch.new(menu, game / "menu.tscn").output, canvas=(320, 240))
    assert (made["Play"].rect, made["Title"].label.font_size) == ((125, 100, 70, 22), 9)


def test_an_edited_ir_replaces_its_prefab_and_drops_what_it_no_longer_needs(game, menu):
    ir = game.parent / "menu.yaml"
    uipatch.new(menu, game / "menu.tscn", ir=ir)
    lines = [line for line in ir.read_text().splitlines() if "Gem" not in line]
    ir.write_text("\n".join(lines).replace("name: Title,", "name: Heading, text: MENU_TITLE, hidden: true,"))
    result = uipatch.new(ir, game / "menu.tscn")
    heading = nodes(result.output)["Heading"]
    assert (heading.label.text, heading.shown) == ("MENU_TITLE", False)
    assert [path.name[:3] for path in result.removed] == ["Gem"]
    ir.write_text(ir.read_text().replace("Heading", "Headline"))
    assert "Headline" in nodes(uipatch.new(ir, game / "menu.tscn").output)
    assert refusal(game.parent, menu, game / "other.tscn", ir=ir)[0].code == "output-exists"


@pytest.mark.parametrize(
    ("parts", "faults"),
    [
        (["{name: A, kind: buton, source: Gem}", "{name: a b, kind: image, source: Gem}"], [4, 5]),
        (["{name: A, kind: image}", "{name: a, kind: label, source: Title, border: none}"], [4, 5, 5]),
        (["{name: A, kind: image, source: Gme}", "{name: B, kind: button, source: Gem, states: {hover: x}}"], [4, 5]),
        (["{name: A, kind: image, source: Gem, anchor: left right}"], [4]),
        (["{name: A, kind: image, source: Gem, sorce: Gem}"], [4]),
        (["{name: A, kind: image, source: Gem}", "{name: B, kind: label, source: Gem}"], [5]),
        (["{name: A, kind: image, source: Gem, border: [30, 0, 30, 0]}"], [4]),
        (["{name: A, kind: toggle, source: Gem, states: {hover: Gem}}"], [4]),
        (["{name: A, kind: instance, source: Gem, prefab: ../lost.tscn}"], [4]),
        (["{name: A, kind: list, cells: [Play], parts: [{name: B, kind: image, source: Gem}]}"], [4]),
        (["{name: A, kind: image, source: Gem}", "[unclosed"], [5]),
    ],
)
def test_an_invalid_ir_gets_its_lines_and_writes_nothing(game, menu, parts, faults):
    ir = game.parent / "bad.yaml"
    ir.write_text("\n".join(["version: 1", "design: design.psd", "parts:", *(f"  - {part}" for part in parts)]))
    assert [(fault.file, fault.line) for fault in refusal(game.parent, ir, game / "a.tscn")] == [
        (str(ir), n) for n in faults
    ]


def test_a_file_is_replaced_only_when_asked(game, menu):
    output = game / "menu.tscn"
    output.write_text('[gd_scene format=3]\n\n[node name="Mine" type="Control"]\n')
    mine = output.read_bytes()
    assert refusal(game, menu, output)[0].code == "output-exists"
    uipatch.new(menu, output, force=True)
    assert refusal(game, SPRING, output)[0].code == "output-exists"
    uipatch.undo(output)
    assert output.read_bytes() == mine


def test_hand_edits_survive_a_rerun_or_stop_it(game, menu):
    output = uipatch.new(menu, game / "menu.tscn").output
    output.write_text(output.read_text().replace('"Title"', '"Mine"'))
    again = uipatch.new(menu, output)
    assert (again.files, "edits-kept" in codes(again, "note")) == ((), True)
    design(menu.parent, plate(0, 0, 50, 50), backdrop())
    assert refusal(game, menu, output)[0].code == "edit-conflict"


def test_where_it_will_not_write(game, menu, monkeypatch):
    (game / "uipatch.yaml").write_text("protected: [vendor]\n")
    assert refusal(game.parent, menu, game / "vendor/a.tscn")[0].code == "protected-path"
    assert refusal(game.parent, menu, game.parent / "a.tscn")[0].code == "no-project"
    assert refusal(game.parent, menu, game / "a.png")[0].code == "unknown-format"
    assert refusal(game.parent, menu, game / "a.tscn", layer="Paly")[0].code == "layer-not-found"
    empty = design(game.parent, disc(0, 0, 9, visible=False), name="empty.psd")
    assert refusal(game.parent, empty, game / "a.tscn")[0].code == "nothing-to-generate"
    reader = type("Reader", (GodotProject,), {"build": None})
    monkeypatch.setattr(type(ENGINE), "open", lambda _, workspace: reader(workspace))
    assert refusal(game.parent, menu, game / "a.tscn")[0].code == "cannot-generate"


def test_the_commands(game, menu):
    assert cli("new", menu).returncode == 2
    assert cli("new", menu, "--ir", game / "menu.yaml").returncode == 0
    assert "Play  button, pressed" in cli("new", game / "menu.yaml", "-o", game / "menu.tscn").stdout
    found = json.loads(cli("find", menu, "--json", cwd=game).stdout)
    assert [match["prefab"] for match in found["matches"]] == ["menu.tscn"]
