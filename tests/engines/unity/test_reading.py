import contextlib
import random

import pytest

from tests.engines.unity.kit import NULL, PROLOGUE, Nested, To, asset, at, button, image, line, node, rects, text, tmp
from uipatch.engines.protocol import User
from uipatch.engines.unity import ENGINE
from uipatch.model import Border, Color, Edit, Field, Rect, Shift, UipatchError

SHEET = """
    - name: coin
      rect:
        x: 8
        y: 2
        width: 10
        height: 6
      border: {x: 1, y: 2, z: 3, w: 4}
      internalID: -77"""


def panel(game):
    cell = game.prefab(node("Cell", image(game.sprite()), button("Cell"), node("Price", text("5"))))
    script = ("Shop", {"first": To("Slot/Price.Text"), "weights": [1, 2], "note": "'two\n\n    lines'"})
    slot = Nested("Slot", cell, {"Price.Text m_Text": "9"})
    return game.prefab(node("Panel", script, line("Row", 1, 1), slot, node("Title", tmp()), node("Last", image())))


def error_of(load, *arguments):
    with pytest.raises(UipatchError) as caught:
        load(*arguments)
    return caught.value.diagnostics[0].code


@pytest.mark.parametrize(
    ("head", "ours"), [(b"%YAML", True), (b"\0\0", True), (b"\xef\xbb\xbf\n [", False), (b"{", False)]
)
def test_a_prefab_is_unitys_unless_it_is_json(head, ours):
    assert ENGINE.claims(head) is ours


@pytest.mark.parametrize(
    ("files", "root"),
    [
        (["game/Assets/UI/a.prefab"], "game"),
        (["game/Assets/Kit/Assets/a.prefab", "game/Assets/Kit/Assets.meta"], "game"),
        (["game/Packages/kit/UI/a.prefab", "game/Packages/kit/UI.meta", "game/Assets/x"], "game"),
        (["repo/kit/UI/a.prefab", "repo/kit/UI/a.prefab.meta", "repo/kit/UI.meta"], "repo/kit"),
    ],
)
def test_the_root_of_a_project_or_package(tmp_path, files, root):
    for file in files:
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).touch()
    assert ENGINE.find_root(tmp_path / files[0]) == tmp_path / root


def test_overrides_apply_at_any_depth_and_the_outermost_wins(game):
    overrides = {"Slot/Price.Text m_FontData.m_FontSize": 31, "Slot/Price.Text m_Text": "12", "Gone.Text m_Text": "x"}
    inner = panel(game)
    variant = game.scene(Nested("Variant", inner, overrides))
    assert list(rects(variant)) == [".", "Slot", "Slot/Price", "Title", "Last"]
    assert (variant.root.prefab, at(variant, "Slot").prefab) == ("Assets/Panel.prefab", "Assets/Cell.prefab")
    assert (at(variant, "Slot/Price").label.text, at(variant, "Slot/Price").label.font_size) == ("12", 31)
    assert at(game.load(inner), "Slot/Price").label.text == "9"
    assert at(variant, "Slot").control is at(variant, "Slot")


def test_objects_and_components_removed_from_and_added_to_an_instance(game):
    cell = game.prefab(node("Cell", image(), node("A"), node("B"), node("C")))
    added = (("Cell", node("First"), 0), ("Cell", node("Last"), -1))
    scene = game.scene(Nested("Variant", cell, added=added, removed=("B.GameObject", "Cell.Image"), lists=True))
    assert [child.name for child in scene.root.children] == ["First", "A", "C", "Last"]
    assert scene.root.graphic is None


def test_a_scene_has_a_virtual_root_and_reads_its_stubs(game):
    cell = game.prefab(node("Cell", node("Icon", image())))
    canvas = node("Canvas", ("Canvas", {"m_RenderMode": 0}), button("Slot/Icon"), Nested("Slot", cell), size=(0, 0))
    scene = game.scene(node("Camera", size=None), canvas, file="Assets/Main.unity")
    assert list(rects(scene)) == [".", "Camera", "Canvas", "Canvas/Slot", "Canvas/Slot/Icon"]
    assert at(scene, "Canvas/Slot/Icon").control is at(scene, "Canvas")


@pytest.mark.parametrize("content", [None, b"version https://git-lfs.github.com/spec/v1\n", b"\0\0\0\x16"])
def test_an_instance_without_a_readable_source_is_a_node_with_a_warning(game, content):
    outer = panel(game)
    source = game.root / "Assets/Cell.prefab"
    source.write_bytes(content) if content else source.unlink()
    scene = game.load(outer)
    assert [(fault.code, fault.node) for fault in scene.diagnostics] == [("missing-prefab", "Slot")]
    assert at(game.edit(scene, ("Title", Field.TEXT, "Go")), "Title").label.text == "Go"


def test_a_sheets_frame_is_found_by_its_id_or_through_a_name_table(game):
    game.sprite("Assets/new.png", mode=2, sprites=SHEET)
    game.sprite("Assets/old.png", mode=2, sprites=SHEET.replace("-77", "0"))
    meta = game.root / "Assets/old.png.meta"
    meta.write_text(meta.read_text().replace("internalIDToNameTable: []", "fileIDToRecycleName:\n    21300000: coin"))
    scene = game.scene(node("P", image(m_Sprite=asset("Assets/new.png", -77)), node("Old", image("Assets/old.png"))))
    for sprite in (member.graphic.sprite for member in scene.root.walk()):
        assert (sprite.name, sprite.region, sprite.border) == ("coin", Rect(8, 12, 10, 6), Border(1, 4, 3, 2))


def test_a_subclass_is_known_by_its_fields(game):
    scene = game.scene(node("P", ("FancyImage", image()[1]), node("T", ("FancyText", text()[1]))))
    after = game.edit(scene, (".", Field.TINT, Color(1, 0, 0)), ("T", Field.TEXT, "Go"))
    assert (after.root.graphic.tint.hex, at(after, "T").label.text) == ("#FF0000", "Go")


def test_graphics_that_never_show_say_why(game):
    empty = image(m_Type=3, m_FillMethod=0, m_FillAmount=0)
    scene = game.scene(node("P", image(), ("Mask", {"m_ShowMaskGraphic": 0}), node("Bar", empty)))
    assert (scene.root.graphic.unseen, scene.root.clips) == ("its Mask hides its graphic", "graphic")
    assert at(scene, "Bar").graphic.fill.empty


def test_clips_reached_through_a_controller_mark_what_they_drive(game):
    curves = "".join(f"  - attribute: {name}\n    path: Box/Label\n" for name in ("m_Color.a", "m_AnchoredPosition.x"))
    game.write(
        "Assets/Pop.anim", f"{PROLOGUE}--- !u!74 &7400000\nAnimationClip:\n  m_Name: Pop\n  m_FloatCurves:\n{curves}"
    )
    motion = asset("Assets/Pop.anim", 7400000, 2)
    game.write("Assets/P.controller", f"{PROLOGUE}--- !u!1102 &5\nAnimatorState:\n  m_Motion: {motion}\n")
    animator = ("Animator", {"m_Controller": asset("Assets/P.controller", 9100000, 2)})
    scene = game.scene(node("P", animator, node("Box", node("Label", text()))))
    assert at(scene, "Box/Label").animated == {Field.COLOR: "Pop", Field.POSITION: "Pop"}
    assert at(scene, "Box").animated == {}


def test_users_are_found_by_guid_and_by_the_name_that_code_loads(game):
    cell = game.prefab(node("Cell"), file="Assets/Resources/UI/Cell.prefab")
    game.prefab(node("Nests", Nested("Slot", cell)))
    game.prefab(node("Spawns", ("Shop", {"cells": [{"prefab": asset(cell.file, cell.ids["Cell.GameObject"])}]})))
    game.write("Assets/Loads.cs", 'var cell = Resources.Load<GameObject>("UI/Cell");')
    game.write("Assets/Talks.cs", 'label.text = "Cell"; \n Resources.Load("UI/BigCell");')
    assert game.project.users(cell.file) == [
        User("Assets/Loads.cs", "UI/Cell"),
        User("Assets/Nests.prefab"),
        User("Assets/Spawns.prefab", "cells[0].prefab"),
    ]


def test_check_reports_what_loading_lets_pass(game):
    scene = game.scene(node("P", image("Assets/gone.png"), ("Shop", {"other": "{fileID: 404}"}), size=("wide", 5)))
    assert {fault.code for fault in scene.check()} == {"dangling-reference", "bad-number", "missing-sprite"}
    assert game.scene(node("Sound", image(game.sprite()), ("Shop", {"other": NULL}))).check() == []


def test_a_file_cut_anywhere_is_refused(game):
    written = game.prefab(node("P", text(), node("A", image()), node("B", image())))
    data = (game.root / written.file).read_bytes()
    # Only the last line's own value can be cut without a trace.
    for length in range(1, data.rindex(b":")):
        assert error_of(game.load, written, data[:length]) in ("truncated-file", "malformed-file"), data[:length]


@pytest.mark.parametrize(
    ("data", "code"),
    [(b"\0\0\0\x16\0\0 2019.4", "binary-serialized"), (f"{PROLOGUE}<<<<<<< HEAD\n".encode(), "merge-conflict")],
)
def test_other_unreadable_files_name_their_cause(game, data, code):
    assert error_of(game.load, "Assets/a.prefab", data) == code


def test_endless_and_huge_nesting_is_refused(game):
    first = game.prefab(node("Loop"))
    assert error_of(game.load, game.prefab(node("Loop", Nested("Again", first)))) == "prefab-cycle"
    level = game.prefab(node("Level0", *(node(f"n{i}") for i in range(500))))
    wide = game.prefab(node("Wide", *(Nested(f"i{i}", level) for i in range(401))))
    assert error_of(game.load, wide) == "too-many-nodes"
    deep = node("Leaf")
    for depth in range(201):
        deep = node(f"n{depth}", deep)
    assert error_of(game.load, game.prefab(deep)) == "too-deep"


def test_mutated_files_give_a_result_or_a_refusal(game):
    written, rng = panel(game), random.Random(5)
    original = game.load(written)
    lines = original.data.decode().splitlines(keepends=True)
    junk = ["", "NaN", "1e38", "-3", "{", "[]", "{fileID: 0}", "'", "- x", *(row.partition(": ")[2] for row in lines)]
    loaded = 0
    for _ in range(400):
        mutated = lines.copy()
        for index in rng.sample(range(2, len(lines)), rng.randrange(1, 4)):
            changed = f"{lines[index].partition(':')[0]}: {rng.choice(junk).strip()}\n"
            mutated[index] = rng.choice(["", changed, changed, rng.choice(lines)])
        with contextlib.suppress(UipatchError):
            scene = game.load(written, "".join(mutated).encode())
            loaded += 1
            scene.check(), scene.plain(original), original.plain(scene)
            for change in ((Field.TEXT, "x"), (Field.POSITION, Shift(1, 1)), (Field.PREFAB, "Assets/Cell.prefab")):
                scene.splice([Edit(n.id, *change) for n in scene.nodes.values() if change[0] in n.writable])
    assert loaded > 100


def test_a_file_cut_before_its_last_stub_is_refused(game):
    written = panel(game)
    data = (game.root / written.file).read_bytes()
    assert error_of(game.load, written, data[: data.rindex(b"--- ")]) == "truncated-file"


def test_a_component_lost_in_the_middle_of_a_file_is_for_check_to_report(game):
    scene = game.scene(node("P", node("A", image())))
    damaged = scene.data.replace(b"  m_Name: P\n", b"  - component: {fileID: 404}\n  m_Name: P\n")
    assert [fault.code for fault in game.load(scene.file, damaged).check()] == ["dangling-reference"]


@pytest.mark.parametrize("is_on", [0, 1])
def test_a_toggles_tick_shows_only_while_it_is_on(game, is_on):
    toggle = button("Box", m_IsOn=is_on, graphic=To("Tick.Image"))
    scene = game.scene(node("P", node("Box", image(), toggle, node("Tick", image()))))
    assert at(scene, "Box/Tick").modulate.a == is_on


def test_a_sprite_asset_is_cut_from_where_its_sheet_was_packed(game):
    def rect(indent, *numbers):
        return "".join(f"\n{indent}{key}: {n}" for key, n in zip(("x", "y", "width", "height"), numbers, strict=True))

    sheet = game.sprite(size=(40, 20))
    sprite = f"--- !u!213 &21300000\nSprite:\n  m_Name: coin\n  m_Rect:{rect('    ', 0, 0, 16, 12)}\n"
    sprite += f"  m_RD:\n    texture: {asset(sheet, 2800000)}\n    textureRect:{rect('      ', 8, 2, 10, 6)}\n"
    file = game.write("Assets/coin.asset", f"{PROLOGUE}{sprite}    textureRectOffset: {{x: 1, y: 2}}\n")
    found = game.scene(node("P", image(file))).root.graphic.sprite
    assert (found.file, found.size, found.region, found.offset) == (sheet, (16, 12), Rect(8, 12, 10, 6), (1, 4))


@pytest.mark.parametrize(
    ("component", "cut"),
    [
        (image(), b"  m_FillAmount"),
        (button("P", m_OnClick={"m_PersistentCalls": {"m_Calls": "[]"}}), b"      m_Calls"),
    ],
)
def test_a_last_object_that_stops_short_of_the_editors_fields_is_truncated(game, component, cut):
    kind, fields = component
    scene = game.scene(node("P", *([image()] if kind == "Button" else []), (kind, {"m_ObjectHideFlags": 0} | fields)))
    assert error_of(game.load, scene.file, scene.data[: scene.data.rindex(cut)]) == "truncated-file"


def test_a_scene_that_ends_among_its_settings_is_truncated(game):
    data = f"{PROLOGUE}--- !u!104 &2\nRenderSettings:\n  m_Fog: 0\n".encode()
    assert error_of(game.load, "Assets/Main.unity", data) == "truncated-file"
