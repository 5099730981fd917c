import pytest

from tests.engines.unity.kit import NULL, Nested, To, asset, at, guid, image, new_lines, node, rects, text
from uipatch.engines.unity import ENGINE
from uipatch.model import Field, Restore
from uipatch.patch.guard import grants_on, judge

FILES = ["Assets/Shop.prefab", "Assets/Shop.unity"]


@pytest.fixture
def old(game):
    parts = node("Title", text("Old")), node("Icon", image()), node("Snow", image())
    return game.prefab(node("Winter", image(), *parts, size=(80, 40), at=(5, 5)))


@pytest.fixture
def new(game):
    parts = node("Title", text("New")), node("Box", node("Icon", image()))
    return game.prefab(node("Spring", image(), *parts, size=(300, 300), m_LocalScale="{x: 2, y: 2, z: 1}"))


def errors(scene):
    return [fault.text for fault in scene.check() if fault.severity == "error"]


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize("lists", [False, True])
def test_a_swap_keeps_the_mount_point_and_carries_over_what_matches(game, old, new, file, lists):
    overrides = {"Title.Text m_Text": "Sale", "Snow.Image m_Color.a": 0, "Gone.Text m_Text": "stale"}
    banner = Nested("Banner", old, overrides, (("Icon", node("Dot"), -1),), ("Winter.Image",), lists)
    written = game.prefab(node("Shop", ("Shop", {"title": To("Banner/Title.Text")}), banner), file=file)
    scene, path = game.load(written), "Shop/Banner" if file.endswith("unity") else "Banner"
    after = game.edit(scene, (path, Field.PREFAB, new.file))

    point = at(after, path)
    assert (point.id, point.rect, point.prefab) == (at(scene, path).id, at(scene, path).rect, new.file)
    assert (at(after, f"{path}/Title").label.text, point.graphic) == ("Sale", None)
    assert f"{path}/Box/Icon/Dot" in rects(after)
    stub = written.ids["Banner/Title.Text"] if file.endswith("unity") else written.ids["Banner"] ^ new.ids["Title.Text"]
    data = after.data.decode()
    assert f"title: {{fileID: {stub}}}" in data
    real = asset(new.file, new.ids["Title.Text"])
    assert f"&{stub} stripped\nMonoBehaviour:\n  m_CorrespondingSourceObject: {real}" in data
    assert (guid(old.file) in data, "stale" in data, errors(after)) == (False, True, [])
    (warning,) = game.splice(scene, (path, Field.PREFAB, new.file)).diagnostics
    assert "Snow.m_Color.a" in warning.message


def test_swapping_in_a_copy_changes_only_the_guid(game, old):
    copy = game.write("Assets/Copy.prefab", (game.root / old.file).read_bytes())
    scene = game.scene(node("Shop", Nested("Banner", old, {"Title.Text m_Text": "Sale", "Winter.Image m_Type": 1})))
    after = game.edit(scene, ("Banner", Field.PREFAB, copy))
    assert after.data == scene.data.replace(guid(old.file).encode(), guid(copy).encode())


def test_a_missing_prefab_can_be_swapped_out(game, old, new):
    written = game.prefab(node("Shop", Nested("Banner", old, {"Winter.Transform m_SizeDelta.x": 64})))
    (game.root / old.file).unlink()
    scene = game.load(written)
    after = game.load(written, game.splice(scene, ("Banner", Field.PREFAB, new.file)).data)
    assert (at(after, "Banner").size.width, at(after, "Banner/Title").label.text) == (64, "New")
    assert not judge(
        scene, after, ENGINE.table, grants_on([(at(scene, "Banner"), Field.PREFAB, "")]), frozenset()
    ).faults


def test_a_swap_that_would_break_something_is_refused(game, old, new):
    shop = game.prefab(node("Shop", ("Shop", {"snow": To("Banner/Snow.Image")}), Nested("Banner", old)))
    outer, effect = game.prefab(node("Outer", Nested("Inside", shop))), game.prefab(node("Sparks", size=None))
    scene = game.load(shop)
    assert game.refusal(scene, ("Banner", Field.PREFAB, new.file)).message.startswith('snow on "Shop" refers to')
    assert game.refusal(scene, (".", Field.PREFAB, outer.file)).code == "prefab-cycle"
    assert game.refusal(scene, ("Banner", Field.PREFAB, effect.file)).code == "mount-transform"
    assert shop.file in game.refusal(game.load(outer), ("Inside/Banner", Field.PREFAB, new.file)).message


def test_a_swap_warns_of_files_that_override_inside_it(game, old, new):
    shop = game.prefab(node("Shop", Nested("Banner", old)))
    game.prefab(Nested("Variant", shop, {"Banner/Title.Text m_Text": "VIP"}))
    game.prefab(Nested("Harmless", shop))
    (warning,) = game.splice(game.load(shop), ("Banner", Field.PREFAB, new.file)).diagnostics
    assert "Variant.prefab" in warning.message
    assert "Harmless" not in warning.message


def test_the_guard_refuses_a_swap_that_moves_the_mount_point_or_misleads_a_reference(game, old, new):
    script = ("Shop", {"title": To("Banner/Title.Text"), "icon": To("Banner/Icon.Image")})
    written = game.prefab(node("Shop", script, Nested("Banner", old)))
    scene = game.load(written)
    data = game.edit(scene, ("Banner", Field.PREFAB, new.file)).data.decode()
    title, icon = (written.ids["Banner"] ^ new.ids[name] for name in ("Title.Text", "Icon.Image"))
    grants = grants_on([(at(scene, "Banner"), Field.PREFAB, "")])
    for key, rogue in {
        "Transform.m_LocalScale.x": data.replace("m_LocalScale.x", "m_LocalScale.w"),
        "Script.title": data.replace(f"title: {{fileID: {title}}}", f"title: {{fileID: {icon}}}"),
    }.items():
        (fault,) = judge(scene, game.load(written, rogue.encode()), ENGINE.table, grants, frozenset()).faults
        assert key in fault.message


@pytest.mark.parametrize("file", FILES)
@pytest.mark.parametrize(("target", "lists"), [("Slot", False), ("Banner/Icon", False), ("Banner/Icon", True)])
def test_any_other_node_gets_one_instance_which_a_rerun_replaces(game, old, new, file, target, lists):
    scene = game.scene(node("Shop", node("Slot", node("Own")), Nested("Banner", old, lists=lists)), file=file)
    path = f"Shop/{target}" if file.endswith("unity") else target
    first = game.edit(scene, (path, Field.PREFAB, old.file))
    second = game.edit(first, (path, Field.PREFAB, new.file))
    assert [child.name for child in at(second, path).children] == [
        *(c.name for c in at(scene, path).children),
        "Spring",
    ]
    assert at(first, f"{path}/Winter").rect.centre == at(first, path).rect.centre
    assert (b"addedObject" in second.data, errors(second)) == (lists, [])
    assert game.splice(second, (path, Field.PREFAB, new.file)).data == second.data
    nothing = Restore(scene.stored(at(scene, path).id, Field.PREFAB))
    assert game.splice(second, (path, Field.PREFAB, nothing)).data == scene.data


def test_before_2018_3_a_scene_can_hold_an_instance_and_a_prefab_cannot(game, new):
    def aged(file):
        links = b"GameObject:\n  m_PrefabParentObject: {fileID: 0}\n  m_PrefabInternal: {fileID: 0}\n"
        return game.load(file, game.scene(node("Shop"), file=file).data.replace(b"\nGameObject:\n", b"\n" + links))

    assert "slot:" in game.refusal(aged(FILES[0]), (".", Field.PREFAB, new.file)).message
    after = game.edit(aged(FILES[1]), ("Shop", Field.PREFAB, new.file))
    assert f"  m_ParentPrefab: {asset(new.file, 100100000, 2)}\n  m_IsPrefabParent: 0\n".encode() in after.data
    assert at(after, "Shop/Spring/Title").label.text == "New"


@pytest.mark.parametrize("nested", [False, True])
def test_a_slot_keeps_the_type_of_its_reference(game, old, new, nested):
    def ref(prefab, kind):
        return asset(prefab.file, prefab.ids[f"{prefab.root}.{kind}"])

    fields = {"cell": ref(old, "GameObject"), "rows": [{"weight": 1, "look": ref(old, "Image")}], "icon": NULL}
    shop, bare = game.prefab(node("Shop", ("Shop", fields))), game.prefab(node("Bare"))
    scene = game.scene(Nested("Variant", shop)) if nested else game.load(shop)
    assert scene.root.slots == {"cell": old.file, "rows[0].look": old.file}
    after = game.edit(scene, *((".", Field.PREFAB, new.file, slot) for slot in scene.root.slots))
    assert after.root.slots == dict.fromkeys(scene.root.slots, new.file)
    written = {line.partition(": ")[2] for line in new_lines(scene, after)}
    assert {ref(new, "GameObject"), ref(new, "Image")} <= written
    assert game.refusal(scene, (".", Field.PREFAB, bare.file, "rows[0].look")).code == "slot-type"


def test_an_empty_slot_takes_its_type_from_the_scripts_source(game):
    game.write("Assets/Card.cs", "class Card : MonoBehaviour {}")
    game.write("Assets/Shop.cs", "class Shop { [SerializeField] Card cardPrefab = null; public Sprite icon; }")
    card = game.prefab(node("Gold", ("Card", {})))
    scene = game.scene(node("Shop", ("Shop", {"cardPrefab": NULL, "icon": NULL})))
    assert scene.root.slots == {"cardPrefab": None}
    after = game.edit(scene, (".", Field.PREFAB, card.file, "cardPrefab"))
    assert new_lines(scene, after) == [f"cardPrefab: {asset(card.file, card.ids['Gold.Card'])}"]


def test_several_mounts_in_one_instance_and_beside_it(game, old, new):
    banners = Nested("A", old, lists=True), Nested("B", old)
    scene = game.scene(node("Shop", ("Shop", {"title": To("B/Title.Text")}), *banners))
    after = game.edit(scene, *((path, Field.PREFAB, new.file) for path in (".", "A/Icon", "A/Title", "B")))
    assert {"Spring", "A/Icon/Spring", "A/Title/Spring", "B/Box"} <= rects(after).keys()
    assert errors(after) == []


def test_a_swap_does_not_orphan_what_was_added_inside_the_instance(game, old, new):
    scene = game.scene(node("Shop", Nested("Banner", old, added=(("Snow", node("Dot"), -1),))))
    assert game.refusal(scene, ("Banner", Field.PREFAB, new.file)).message.startswith('m_Father on "Dot" refers to')
