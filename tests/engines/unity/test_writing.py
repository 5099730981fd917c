import pytest
import yaml

from tests.engines.unity.kit import (
    NULL,
    PROLOGUE,
    WHITE,
    Nested,
    asset,
    at,
    button,
    guid,
    image,
    line,
    new_lines,
    node,
    rects,
    text,
    tmp,
    xy,
)
from tests.support.projects import codes, fault, nodes, piece
from uipatch.engines.unity import ENGINE
from uipatch.model import Border, Color, Edit, Field, Outline, Restore, Shadow
from uipatch.patch.guard import grants_on, judge

RED = Color(1, 0, 0)
FONT_ASSET = """--- !u!21 &{material}
Material:
  m_Name: Sans Material
  m_ShaderKeywords: 
  m_SavedProperties:
    m_TexEnvs:
    - _MainTex:
        m_Texture: {{fileID: 28}}
    m_Floats:
    - _FaceDilate: 0
    - _GradientScale: 10
    - _OutlineWidth: 0
    - _ScaleRatioA: 0.9
    - _UnderlayOffsetX: 0
    - _UnderlayOffsetY: 0
    - _UnderlaySoftness: 0
    m_Colors:
    - _OutlineColor: {{r: 0, g: 0, b: 0, a: 1}}
    - _UnderlayColor: {{r: 0, g: 0, b: 0, a: 1}}
--- !u!114 &11400000
MonoBehaviour:
  material: {{fileID: {material}}}
  m_AtlasPopulationMode: {dynamic}
  m_FaceInfo:
    m_PointSize: 50
    m_AscentLine: 40
  m_GlyphTable:
  - m_Index: 3
    m_Metrics:
      m_HorizontalAdvance: 25
  m_CharacterTable:
  - m_Unicode: 65
    m_GlyphIndex: 3
"""  # noqa: W291


def font_asset(game, file="Assets/Sans.asset", material=77, dynamic=0):
    return game.write(file, PROLOGUE + FONT_ASSET.format(material=material, dynamic=dynamic))


def importer(game, file):
    return yaml.safe_load(game.pending[f"{file}.meta"])["TextureImporter"]


@pytest.mark.parametrize(
    "respell",
    [lambda d: d, lambda d: d.replace(b"\n", b"\r\n"), lambda d: b"\xef\xbb\xbf" + d, lambda d: d.rstrip(b"\n")],
    ids=["LF", "CRLF", "BOM", "no final newline"],
)
def test_only_the_spliced_bytes_differ(game, respell):
    cell = game.prefab(node("Cell", text()))
    odd = ("Unknown", {"curve": [{"time": "-0", "value": "4e-12"}], "note": "'ends in a newline\n\n'"})
    plain = game.scene(node("P", odd, Nested("Slot", cell), node('"\\u6807\\u9898"', text("folded\n    words"))))
    changes = ("标题", Field.TEXT, "新春\n\\"), ("Slot", Field.TEXT, "a: b")
    after = game.edit(plain, *changes)
    assert new_lines(plain, after)[1:] == [
        "propertyPath: m_Text",
        "value: 'a: b'",
        f"objectReference: {NULL}",
        r'm_Text: "\u65B0\u6625\n\\"',
    ]
    assert game.edit(game.load(plain.file, respell(plain.data)), *changes).data == respell(after.data)


def test_an_override_goes_where_the_editor_sorts_it_and_the_source_stays(game):
    cell = game.prefab(node("Cell", image(), node("Price", text())))
    row = game.prefab(node("Row", Nested("Slot", cell)))
    scene = game.scene(node("P", Nested("Line", row, {"Gone.Text m_Text": "stale"})))
    edits = ("Line/Slot/Price", Field.FONT_SIZE, 33.2), ("Line/Slot/Price", Field.TEXT, "9")
    after = game.edit(scene, *edits, ("Line/Slot", Field.TINT, Color(1, 1, 0)))
    target = f"- target: {asset(row.file, row.ids['Slot/Price.Text'])}"
    lines = new_lines(scene, after)
    assert lines[lines.index(target) :][:7] == [
        *(target, "propertyPath: m_Text", "value: 9", f"objectReference: {NULL}"),
        *(target, "propertyPath: m_FontData.m_FontSize", "value: 33"),
    ]
    assert (len(lines), b"stale" in after.data, game.pending) == (12, True, {})


def test_a_value_in_effect_writes_nothing_and_a_restore_removes_the_override(game):
    scene = game.scene(node("P", Nested("Slot", game.prefab(node("Cell", text())))))
    same = (Field.TEXT, "Buy"), (Field.FONT_SIZE, 20.0), (Field.COLOR, Color(1, 1, 1)), (Field.ALIGN, "left")
    assert game.splice(scene, *(("Slot", *change) for change in same)).data == scene.data
    after, old = game.edit(scene, ("Slot", Field.TEXT, "")), scene.stored(at(scene, "Slot").id, Field.TEXT)
    assert at(after, "Slot").label.text == ""
    assert game.splice(after, ("Slot", Field.TEXT, Restore(old))).data == scene.data


def test_a_long_reference_is_broken_if_the_file_breaks_them(game):
    plain = game.scene(node("P", Nested("Slot", game.prefab(node("Cell", text())))))
    scene = game.load(plain.file, plain.data.replace(b", type: 3}\n      prop", b",\n        type: 3}\n      prop"))
    assert game.edit(scene, ("Slot", Field.TEXT, "x")).data.count(b",\n        type: 3}\n      prop") == 2


def test_a_new_sprite_inherits_its_import_settings_and_gets_its_own_border(game):
    sheet = "\n    - name: coin\n      internalID: 21300000"
    scene = game.scene(node("P", image(game.sprite(scale=50, mode=2, sprites=sheet, bundle="ui/old.ab"))))
    art = game.art(border=(1, 2, 3, 4), density=2)
    after, settings = game.edit(scene, (".", Field.SPRITE, art)), importer(game, art.file)
    own = yaml.safe_load(game.pending[f"{art.file}.meta"])["guid"]
    assert new_lines(scene, after) == [
        f"m_Sprite: {{fileID: 21300000, guid: {own}, type: 3}}",
        "m_Type: 1",
        "m_PixelsPerUnitMultiplier: 4",
    ]
    assert (after.root.graphic.density, after.root.graphic.sprite.border) == (2, Border(1, 2, 3, 4))
    assert settings["spriteBorder"] == {"x": 1, "y": 4, "z": 3, "w": 2}
    assert (settings["spritePixelsToUnits"], settings["textureSettings"]) == (50, {"filterMode": 0})
    assert settings["platformSettings"] == [{"buildTarget": "Android", "maxTextureSize": 64, "textureFormat": 50}]
    assert (settings["spriteMode"], settings["spriteSheet"]["sprites"], settings["assetBundleName"]) == (1, [], None)
    assert b"folderAsset: yes" in game.pending["Assets/Skin.meta"]


def test_without_a_multiplier_the_density_goes_into_the_meta(game):
    scene = game.scene(node("P", image(game.sprite(bundle="shared"), m_PixelsPerUnitMultiplier=None)))
    art = game.art(border=(5, 5, 5, 5), density=2)
    assert game.edit(scene, (".", Field.SPRITE, art)).root.graphic.density == 2
    assert [importer(game, art.file)[key] for key in ("spritePixelsToUnits", "assetBundleName")] == [200, "shared"]


@pytest.mark.parametrize(("old", "mode"), [(1, "stretch"), (2, "stretch"), (3, "filled")])
def test_plain_art_is_drawn_plain_and_a_bar_stays_a_bar(game, old, mode):
    scene, art = game.scene(node("P", image(m_Type=old))), game.art()
    assert game.edit(scene, (".", Field.SPRITE, art)).root.graphic.mode == mode
    assert [importer(game, art.file)[key] for key in ("textureType", "spriteMode")] == [8, 1]


def test_a_raw_image_takes_the_whole_texture(game):
    uv = {"serializedVersion": 2, "x": 0.5, "y": 0, "width": 0.5, "height": 1}
    scene = game.scene(node("P", ("Raw", {"m_Color": WHITE, "m_Texture": NULL, "m_UVRect": uv})))
    texture, *rest = new_lines(scene, game.edit(scene, (".", Field.SPRITE, game.art())))
    assert texture.startswith("m_Texture: {fileID: 2800000,")
    assert (rest, scene.root.graphic.can_slice) == (["x: 0", "width: 1"], False)


@pytest.mark.parametrize("old", [{}, {"m_Type": 1}, {"m_Sprite": NULL}])
def test_new_art_does_not_change_what_a_layout_gives_its_node(game, old):
    cells = (node(name, image(game.sprite(), **old), size=(0, 0)) for name in "AB")
    scene = game.scene(node("P", line("Row", 1, 1), *cells, size=(400, 50)))
    assert rects(game.edit(scene, ("A", Field.SPRITE, game.art(size=(200, 50))))) == rects(scene)


def test_states_switch_the_control_to_sprite_swap_and_are_stored_apart(game):
    scene = game.scene(node("Buy", button("Face"), node("Face", image(game.sprite()))))
    pressed = game.art("pressed")
    after = game.edit(scene, (".", Field.PRESSED, pressed))
    assert (after.root.states[Field.PRESSED].file, new_lines(scene, after)[0]) == (pressed.file, "m_Transition: 2")
    assert after.stored(after.root.id, Field.HOVER) == scene.stored(scene.root.id, Field.HOVER)
    both = game.edit(after, (".", Field.HOVER, game.art("hover")))
    undo = {state: (".", state, Restore(scene.stored(scene.root.id, state))) for state in (Field.HOVER, Field.PRESSED)}
    assert game.splice(both, undo[Field.HOVER]).data == after.data
    assert game.splice(both, *undo.values()).data == scene.data


def test_text_under_best_fit_with_its_effects(game):
    effect = {"m_EffectColor": WHITE, "m_EffectDistance": xy(1, -1)}
    font = game.write("Assets/Round.ttf", b"font")
    scene = game.scene(node("P", text(m_BestFit=1), ("Outline", effect), ("Shadow", effect), node("Bare", text())))
    wanted = {Field.FONT_SIZE: 8.0, Field.FONT: font, Field.ALIGN: "right", Field.COLOR: RED}
    wanted |= {Field.OUTLINE: Outline(RED, 2), Field.SHADOW: Shadow(RED, 3, 4)}
    after = game.edit(scene, *((".", *change) for change in wanted.items()))
    assert {name: getattr(after.root.label, name) for name in wanted} == wanted
    assert {"m_MinSize: 8", "m_Alignment: 5", f"m_EffectDistance: {xy(3, -4)}"} <= set(new_lines(scene, after))
    assert Field.OUTLINE in at(scene, "Bare").limits.keys() - at(scene, "Bare").writable


def test_textmeshpro_writes_each_value_with_its_twin(game):
    font_asset(game)
    other, file = font_asset(game, "Assets/Round.asset", material=-9), game.write("Assets/Round.ttf", b"font")
    scene = game.scene(node("P", tmp(m_textAlignment=1028)))
    wanted = {Field.FONT: other, Field.COLOR: RED, Field.FONT_SIZE: 22.5, Field.ALIGN: "center"}
    assert new_lines(scene, game.edit(scene, *((".", *change) for change in wanted.items()))) == [
        f"m_fontAsset: {asset(other, 11400000, 2)}",
        f"m_sharedMaterial: {asset(other, -9, 2)}",
        "rgba: 4278190335",
        "m_fontColor: {r: 1, g: 0, b: 0, a: 1}",
        "m_fontSize: 22.5",
        "m_fontSizeBase: 22.5",
        "m_HorizontalAlignment: 2",
        "m_textAlignment: 1026",
    ]
    assert game.refusal(scene, (".", Field.FONT, file)).code == "font-kind"


@pytest.mark.parametrize(("home", "beside"), [("Assets/Fonts", "Assets/Fonts"), ("Assets/TextMesh Pro", "Assets")])
def test_textmeshpro_effects_go_into_one_copy_of_the_shared_material(game, home, beside):
    font = font_asset(game, f"{home}/Sans.asset")
    scene = game.scene(node("P", tmp(font), node("Twin", tmp(font)), node("Other", tmp(font))))
    effects = (Field.OUTLINE, Outline(RED, 3)), (Field.SHADOW, Shadow(RED, 1, 2, 1))
    after = game.edit(scene, *((path, *effect) for path in (".", "Twin") for effect in effects))
    assert after.root.label.outline == (RED, pytest.approx(3, abs=0.01))
    assert after.root.label.shadow[1:] == pytest.approx((1, 2, 1), abs=0.01)
    assert at(after, "Other").label.outline is None
    ((file, copy),) = ((file, data.decode()) for file, data in game.pending.items() if file.endswith(".mat"))
    assert file.rpartition("/")[0] == beside
    material = yaml.safe_load(copy.split("&2100000\n")[1])["Material"]
    assert material["m_ShaderKeywords"] == "OUTLINE_ON UNDERLAY_ON"
    assert f"m_Texture: {asset(font, 28, 2)}" in copy
    assert game.splice(after, *((".", *effect) for effect in effects)).data == after.data


def test_a_font_asset_knows_its_glyphs_unless_it_can_add_more(game):
    static, dynamic = font_asset(game), font_asset(game, "Assets/Dynamic.asset", dynamic=1)
    font = game.project.font(static)
    assert (font.width("AA"), font.ascent, font.missing("A新")) == (1, 0.8, "新")
    assert game.project.font(dynamic).missing("A新") == ""


def test_a_copy_gets_a_guid_that_no_other_file_has(game):
    def copy():
        assert game.project.copy(scene, "Assets/Copy.prefab") == scene.data
        return game.pending.get("Assets/Copy.prefab.meta")

    scene = game.scene(node("P"))
    first = copy()
    assert guid(scene.file).encode() not in first
    game.write("Assets/Moved.prefab", scene.data)
    (game.root / "Assets/Moved.prefab.meta").write_bytes(first)
    assert copy() not in (first, None)
    game.write("Assets/Copy.prefab", scene.data)
    assert copy() is None


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("m_PreserveAspect: 0", "m_PreserveAspect: 1", 'Image.m_PreserveAspect of "."'),
        ("propertyPath: m_Text", "propertyPath: m_Enabled", 'Text.m_Enabled of "Slot"'),
        ("value: stale", "value: fresh", "StaleOverride"),
        ("  - 1\n  - 2", "  - 2\n  - 1", "Script.weights[0]"),
        ("  m_Type: 0\n", "  m_Type: 0\n  m_Type: 0\n", "Image.m_Type#"),
        ("m_RemovedComponents: []", "m_RemovedComponents:\n    - {fileID: 5}", "m_RemovedComponents"),
        ("%YAML 1.1", "%YAML 1.2", "Prologue"),
    ],
)
def test_the_guard_sees_any_other_difference(game, old, new, place):
    slot = Nested("Slot", game.prefab(node("Cell", text())), {"Cell.Text m_Text": "1", "Gone.Text m_Color.r": "stale"})
    scene = game.scene(node("P", image(), ("Shop", {"weights": [1, 2]}), slot))
    assert old.encode() in scene.data
    after = game.load(scene.file, scene.data.replace(old.encode(), new.encode()))
    everything = grants_on((member, name, "") for member in scene.root.walk() for name in Field)
    faults = judge(scene, after, ENGINE.table, everything, frozenset()).faults
    assert any(place in fault.message for fault in faults), faults


def test_a_restore_reaches_a_version_with_other_spelling(game):
    scene = game.scene(node("P", image(m_Color="{r: 0.50, g: 1, b: 1, a: 1}")))
    other = game.load(scene.file, scene.data.replace(b"r: 0.50", b"r: 0.25"))
    held = scene.stored(scene.root.id, Field.TINT)
    assert other.splice([Edit(other.root.id, Field.TINT, Restore(held))]).data == scene.data.replace(b"0.50", b"0.5")


def test_a_colour_that_still_multiplies_the_new_art_is_named(game):
    grey = {"m_NormalColor": "{r: 0.5, g: 0.5, b: 0.5, a: 1}"}
    scene, art = game.scene(node("Buy", image(), button("Buy", m_Colors=grey))), game.art()
    (warning,) = game.splice(scene, (".", Field.SPRITE, art)).diagnostics
    assert "Normal Color, #808080" in warning.message
    assert game.splice(scene, (".", Field.SPRITE, art), (".", Field.PRESSED, art)).diagnostics == []


def test_words_that_a_localiser_replaces_get_a_warning(game):
    scene = game.scene(node("P", node("A", text(), ("Localize", {"mTerm": "shop/buy"})), node("B", text())))
    (warning,) = game.splice(scene, ("A", Field.TEXT, "Get"), ("B", Field.TEXT, "Get")).diagnostics
    assert (warning.code, warning.node) == ("localised", "A")


def test_nothing_is_written_where_the_editor_would_not_import_it(shop):
    ribbon, package = piece("image", "Panel/Ribbon", "Window/Ribbon"), shop.root / "Packages" / "com.studio.skins"
    for folder in (shop.root, shop.root / "Packages", package):
        assert shop.refuse("outside-assets", ribbon, output=folder / "New.prefab")
    package.mkdir()
    (package / "package.json").write_text("{}")
    assert shop.apply(ribbon, output=package / "New.prefab")
    (shop.root / "uipatch.yaml").write_text("sprite_folder: Art")
    assert shop.refuse("outside-assets", ribbon)


def test_states_do_not_wake_the_sprites_that_a_tinting_button_still_holds(shop):
    shop.reference.write_bytes(shop.reference.read_bytes().replace(b"m_Transition: 2", b"m_Transition: 1"))
    buy, states = "Window/BuyButton", {"pressed": "Panel/Buy/pressed"}
    assert "old-state" not in codes(shop.apply(piece("image", "Panel/Buy/normal", buy, states=states)), "warning")
    button = nodes(shop.output)[buy]
    assert button.states[Field.HOVER] == button.states[Field.DISABLED] == button.graphic.sprite
    assert button.states[Field.PRESSED] != button.graphic.sprite
    assert "old-state" in codes(shop.apply({"target": buy, "assembler": "image", "states": states}), "warning")


def test_a_design_at_another_resolution_than_the_scenes_is_a_finding(shop):
    (shop.root / "uipatch.yaml").unlink()
    (scene,) = shop.root.rglob("*.unity")
    ribbon, drawn = piece("image", "Panel/Ribbon", "Window/Ribbon"), b"m_ReferenceResolution: {x: 1280, y: 720}"
    assert "other-scale" not in codes(shop.plan(ribbon), "warning")
    scene.write_bytes(scene.read_bytes().replace(drawn, b"m_ReferenceResolution: {x: 1920, y: 1080}"))
    assert "1920x1080" in fault(shop.plan(ribbon), "other-scale").remedy
    assert "other-scale" not in codes(shop.plan(ribbon, canvas="1280x720"), "warning")
