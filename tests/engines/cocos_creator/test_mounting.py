import json

import pytest

import uipatch
from tests.engines.cocos_creator.kit import SCRIPT, To, at, component, instance, node, rects, saved, uid, vec
from tests.support.projects import codes
from uipatch.engines.cocos_creator import ENGINE
from uipatch.engines.protocol import Viewport
from uipatch.model import Edit, Field, Restore, Shift
from uipatch.patch.guard import grants_on, judge


def banner(game, name, *extra, **keys):
    return game.save(node(name, node("Words", game.label(name)), *extra, **keys), salt="" if name == "Old" else name)


@pytest.mark.parametrize("is_scene", [False, True])
def test_a_plain_node_gets_one_instance_however_often_it_is_mounted(game, is_scene):
    first, second = banner(game, "Old", at=(50, 60)), banner(game, "New")
    scene = game.load(game.save(node("Main", node("Slot", node("Glow"))), scene=is_scene))
    for file in (first, second):
        scene = game.patch(scene, ("Slot", Field.PREFAB, file))
        glow, mounted = at(scene, "Slot").children
        assert (mounted.prefab, mounted.rect) == (file, glow.rect)
        assert mounted.children[0].label.text in file
        assert scene.splice([Edit(at(scene, "Slot").id, Field.PREFAB, file)]).data == scene.data
    if game.modern:
        objects = json.loads(scene.data)
        listed = objects[objects[1]["_prefab"]["__id__"]]["nestedPrefabInstanceRoots"]
        assert listed == saved(scene, "Node")[-3]["_children"][1:]


def test_a_node_inside_an_instance_can_be_a_mount_point(game3):
    banner(game3, "Old")
    new = banner(game3, "New")
    after = game3.patch(game3.open(instance("A", "Old")), ("A/Words", Field.PREFAB, new))
    assert at(after, "A/Words/New/Words").label.text == "New"
    assert len(saved(after, "MountedChildrenInfo")) == 1


def test_a_swap_keeps_the_placement_and_the_overrides_that_match(game3):
    banner(game3, "Old", node("Star"), scale=(2, 2))
    new = banner(game3, "New", at=(9, 9))
    click = (["Star"], "clicks", [{"target": To("Panel")}])
    scene = game3.open(instance("A", "Old", (["WordsLabel"], "_string", "mine"), click))
    (warning,) = scene.splice([Edit(at(scene, "A").id, Field.PREFAB, new)]).diagnostics
    assert 'of "Star"' in warning.text
    after = game3.patch(scene, ("A", Field.PREFAB, new))
    assert (at(after, "A").prefab, at(after, "A").transform) == (new, at(scene, "A").transform)
    assert at(after, "A/Words").label.text == "mine"
    assert {info["localID"][0] for info in saved(after, "TargetInfo")} == {"NewNew", "NewWordsLabel"}


def test_a_swap_remaps_a_scripts_reference_or_refuses(game3):
    banner(game3, "Old")
    new, bare = banner(game3, "New"), game3.save(node("Bare"))

    def wire(objects):
        script = next(index for index, found in enumerate(objects) if found["__type__"] == SCRIPT)
        objects[objects[1]["_prefab"]["__id__"]]["targetOverrides"] = [{"__id__": len(objects)}]
        ends = {"source": {"__id__": script}, "target": {"__id__": 2}, "targetInfo": {"__id__": len(objects) + 1}}
        objects.append({"__type__": "cc.TargetOverrideInfo", "propertyPath": ["title"], **ends})
        objects.append({"__type__": "cc.TargetInfo", "localID": ["WordsLabel"]})

    scene = game3.rewrite(game3.open(instance("A", "Old"), component(SCRIPT, title=None)).file, wire)
    assert ["NewWordsLabel"] in [
        t["localID"] for t in saved(game3.patch(scene, ("A", Field.PREFAB, new)), "TargetInfo")
    ]
    assert "`title`" in game3.refusal(scene, "A", Field.PREFAB, bare).text


def test_the_guard_sees_a_swap_that_moves_the_mount_point(game3):
    banner(game3, "Old")
    banner(game3, "New")
    scene = game3.open(instance("A", "Old"))
    moved = game3.open(instance("A", "New", (["NewNew"], "_name", "A"), (["NewNew"], "_lpos", vec(5, 0, 0))))
    (fault,) = judge(scene, moved, ENGINE.table, grants_on([(at(scene, "A"), Field.PREFAB, "")]), frozenset()).faults
    assert "Node._lpos.x" in fault.text


def with_copy(game, *extra, sync=False):
    """A Creator 2 prefab that holds a copy of Old, and a script that refers into the copy."""
    banner(game, "Old", game.button(0, clickEvents=[]))
    button = game.button(0) | {"clickEvents": [{"__type__": "cc.ClickEvent", "target": To("Panel")}]}
    parts = [] if sync else [node("Words", game.label("Old")), button, *extra]
    script = component(SCRIPT, title=None if sync else To("Words", "Label"))
    scene = game.open(node("A", *parts, at=(7, 8), scale=(2, 2)), script)

    def mark(objects):
        for found in objects:
            if found.get("fileId") in ("A", "Words"):
                found |= {"root": {"__id__": 2}, "asset": {"__uuid__": uid("Old")}, "sync": sync}

    return game.rewrite(scene.file, mark)


def test_a_swapped_copy_keeps_its_placement_additions_and_wiring(game2):
    new = banner(game2, "New", game2.button(0))
    scene = with_copy(game2, node("Dot"), component("Widget", _alignFlags=8, _left=3))
    after = game2.patch(scene, ("A", Field.PREFAB, new))
    objects = json.loads(after.data)
    assert rects(after) == rects(scene)
    assert at(after, "A").prefab == new
    assert objects[saved(after, SCRIPT)[0]["title"]["__id__"]]["_string"] == "New"
    assert [button["clickEvents"][0]["target"] for button in saved(after, "Button")] == [{"__id__": 1}]
    assert len(objects) == len(json.loads(scene.data))


@pytest.mark.parametrize(("missing", "cause"), [("Button", "clickEvents"), ("Words", "refers to")])
def test_a_copy_is_not_swapped_if_a_reference_would_dangle(game2, missing, cause):
    new = banner(game2, "New") if missing == "Button" else game2.save(node("New", game2.button(0)))
    scene = with_copy(game2)
    assert cause in game2.refusal(scene, "A", Field.PREFAB, new).text


def test_a_synced_instance_can_only_be_moved_or_swapped(game2):
    new = banner(game2, "New")
    scene = with_copy(game2, sync=True)
    assert "Patch that prefab" in game2.refusal(scene, "A/Words", Field.TEXT, "x").text
    moved = game2.patch(scene, ("A", Field.POSITION, Shift(1, 1)))
    assert at(moved, "A").rect == at(scene, "A").rect.moved(1, 1)
    assert at(game2.patch(moved, ("A", Field.PREFAB, new)), "A/Words").label.text == "New"


def test_a_mounted_instance_that_is_now_referred_to_is_not_taken_out(game):
    new = banner(game, "New")
    scene = game.open(node("Slot"), component(SCRIPT, badge=None))
    objects = json.loads(game.patch(scene, ("Slot", Field.PREFAB, new)).data)
    next(found for found in objects if found["__type__"] == SCRIPT)["badge"] = objects[2]["_children"][0]
    edited = game.project.load(scene.file, json.dumps(objects).encode(), Viewport())
    empty = Restore(scene.stored(at(scene, "Slot").id, Field.PREFAB))
    assert game.refusal(edited, "Slot", Field.PREFAB, empty).code == "reference-would-dangle"


def test_a_slot_is_a_scripts_prefab_field(game):
    old, new = banner(game, "Old"), banner(game, "New")
    cell = {"__uuid__": uid("Old")}
    scene = game.open(component(SCRIPT, cell=cell, rows=[cell, cell], tipPrefab=None, icon=game.image("i"), to=None))
    assert scene.root.slots == {"cell": old, "rows.0": old, "rows.1": old, "tipPrefab": None}
    after = game.patch(scene, (".", Field.PREFAB, new, "rows.1"), (".", Field.PREFAB, new, "tipPrefab"))
    assert after.root.slots == {"cell": old, "rows.0": old, "rows.1": new, "tipPrefab": new}


def test_a_slot_inside_an_instance_is_overridden(game3):
    new = banner(game3, "New")
    game3.save(node("List", component(SCRIPT, prefabs=[None, None])))
    after = game3.patch(game3.open(instance("A", "List")), ("A", Field.PREFAB, new, "prefabs.1"))
    assert at(after, "A").slots == {"prefabs.0": None, "prefabs.1": new}


def test_a_scene_cannot_be_mounted(game):
    main = game.save(node("Main"), scene=True)
    assert game.refusal(game.open(node("Slot")), "Slot", Field.PREFAB, main).code == "not-a-prefab"


def test_an_instance_of_a_missing_prefab_can_be_swapped(game3):
    new = banner(game3, "New", scale=(3, 3))
    scene = game3.open(instance("A", "Gone", (["Gone"], "position", vec(5, 6, 0))))
    mounted = at(game3.patch(scene, ("A", Field.PREFAB, new)), "A")
    assert (mounted.prefab, mounted.rect) == (new, (155, 94, 100, 100))


def test_a_prefab_is_not_mounted_in_itself(game):
    scene = game.open(node("Slot"))
    assert game.refusal(scene, "Slot", Field.PREFAB, scene.file).code == "prefab-cycle"


@pytest.mark.parametrize("target", ["Slot", "A"])
def test_a_copy_patched_in_place_follows_its_prefab(game2, target):
    host = game2.open(node("Slot")) if target == "Slot" else with_copy(game2)
    blueprint, prefab = game2.root / "mount.yaml", game2.root / host.file
    mount = {"target": target, "assembler": "mount", "prefab": "assets/New.prefab"}
    blueprint.write_text(json.dumps({"version": 1, "reference": host.file, "output": host.file, "pieces": [mount]}))
    for words in ("Spring", "Autumn"):
        game2.save(node("New", node("Words", game2.label(words)), game2.button(0)), salt="New")
        result = uipatch.apply(blueprint)
        assert result.ok, result.diagnostics
        assert [each.label.text for each in uipatch.inspect(prefab).root.walk() if each.label] == [words]
    assert uipatch.plan(blueprint).files == ()

    prefab.write_text(prefab.read_text().replace("Autumn", "Mine"))
    game2.save(node("New", node("Words", game2.label("Winter")), game2.button(0)), salt="New")
    assert codes(uipatch.plan(blueprint)) == ["edit-conflict"]
