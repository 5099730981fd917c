"""Real projects, judged by the editor's own saved numbers and by the standard JSON parser."""

import json
import re

import pytest

from tests.engines.cocos_creator.kit import Game
from tests.support.generated import prefabs
from uipatch.engines.cocos_creator.layout import saved_box
from uipatch.engines.registry import open_file
from uipatch.model import Color, Field

LOOKS = re.compile(r"_?(N\$)?(spriteFrame|atlas|type|sizeMode|normalSprite|backgroundImage|string|\w*[cC]olor|opacity)")


@pytest.fixture(params=[3, 2])
def real(request, corpus):
    """Each file with its project. Nothing is written: new files stay pending."""
    opened = map(open_file, prefabs(corpus / f"cocos{request.param}"))
    files = [(Game(each.project.workspace.root, request.param), each.file) for each in opened]
    assert len(files) > 50
    return files


def test_the_layout_of_every_visible_node_is_what_the_editor_saved(real):
    for game, file in real:
        scene = game.load(file)
        for entity, box in scene.stage.boxes.items():
            if entity.parent and scene.nodes[entity.id].visible:
                saved = saved_box(entity)
                assert box.position + box.size == pytest.approx(saved.position + saved.size, abs=1), (file, entity.name)


def test_a_reskin_of_every_node_changes_only_looks(real):
    for game, file in real[::3]:
        scene = game.load(file)
        values = {Field.SPRITE: game.art(), Field.TINT: Color(1, 0, 0), Field.TEXT: "新"}
        changes = [(n.path, field, v) for n in scene.root.walk() for field, v in values.items() if field in n.writable]
        old, new = json.loads(scene.data), json.loads(game.patch(scene, *changes).data)
        in_tree = [*found.get("_children", ()) for found in old]
        for before, after in zip(old, new, strict=False):
            changed = {key for key in before | after if before.get(key) != after.get(key)}
            assert all(LOOKS.fullmatch(key) for key in changed - {"propertyOverrides", "value"}), (file, changed)
            if after["__type__"] == "cc.Sprite" and after["node"] in in_tree:
                assert after["_spriteFrame"]["__uuid__"] in game.workspace.pending["assets/art/new.png.meta"].decode()
        assert {added["__type__"] for added in new[len(old) :]} <= {"CCPropertyOverrideInfo", "cc.TargetInfo"}
