import json
import random

import pytest

from tests.engines.godot.game import MENU_3, MENU_4
from uipatch.engines.godot.syntax import parse_value
from uipatch.engines.godot.values import Call, Word, from_json, spell, to_json
from uipatch.model import Edit, Field, UipatchError

HEAD = '[gd_scene format=3]\n\n[node name="A" type="Control"]\n'


def random_value(rng, depth=0):
    def several():
        return [random_value(rng, depth + 1) for _ in range(rng.randrange(3))]

    makers = [
        lambda: "".join(rng.choices('a"\\\n\r\t[];=中😀 ', k=rng.randrange(8))),
        lambda: rng.randrange(-999, 999),
        lambda: rng.uniform(-1, 1) * 10 ** rng.randrange(-9, 9),
        lambda: rng.choice([None, True, False, Word("inf"), Word('&"name"'), Call("NodePath", ("A/B:c",))]),
        lambda: Call("PackedFloat32Array", (Word("0, 1.5"),)),
        lambda: Call("Vector2", (rng.randrange(9), rng.random())),
        lambda: Call("Array[int]", (several(),)),
        several,
        lambda: {f"k{index}": item for index, item in enumerate(several())},
    ]
    return rng.choice(makers if depth < 3 else makers[:6])()


@pytest.mark.parametrize("major", [3, 4])
def test_any_value_survives_spelling_and_json(major):
    rng = random.Random(major)
    for value in (random_value(rng) for _ in range(400)):
        assert parse_value(spell(value, major, repr)) == value
        assert from_json(json.loads(json.dumps(to_json(value)))) == value


def test_a_line_inside_a_string_is_no_header(game):
    assert "Fake" not in game.load().nodes


def test_rarer_syntax_is_read(game):
    lines = [
        'event = Object(InputEventKey,"keycode":65,"script":null)',
        "typed = Dictionary[String, int]({})",
        'scripted = Array[ExtResource("9")]([])',
        '"quoted key" = [1, 2, ]',
        "pairs = {[1]: Vector2(inf, -inf)}",
    ]
    text = HEAD.replace("Control", "Label") + "\n".join(lines) + '\ntext = "\\u4e2d\\ud83d\\ude00\\n"'
    assert game.load(text).root.label.text == "中😀\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + 'text = "never closed\n', "string is not closed"),
        (HEAD + "position = Vector2(1, ", "cut short"),
        (HEAD + '<<<<<<< HEAD\n[node name="B" parent="."]', "merge conflict"),
        (HEAD + "a = " + "[" * 5000, "nest too deeply"),
        ("[gd_scene format=3]\n", "no root node"),
        ("[gd_scene format=9]\n", "format=9"),
        ('{"json": true}', "does not begin"),
        ("RSRC\0\0\0", "binary format"),
    ],
)
def test_a_malformed_file_is_refused_with_its_cause(game, text, cause):
    with pytest.raises(UipatchError, match=cause):
        game.load(text)


def test_resources_that_double_at_each_link_are_refused(game):
    links = (f'[sub_resource type="R" id="{n + 1}"]\na = [SubResource("{n}"), SubResource("{n}")]' for n in range(40))
    with pytest.raises(UipatchError, match="nest too deeply"):
        game.load('[gd_scene format=3]\n[sub_resource type="R" id="0"]\n' + "\n".join(links))


def nesting(inner, count):
    instances = "".join(f'[node name="N{n}" parent="." instance=ExtResource("1")]\n' for n in range(count))
    return HEAD.replace("\n\n", f'\n[ext_resource type="PackedScene" path="res://{inner}" id="1"]\n') + instances


def test_a_scene_that_nests_itself_is_refused(game):
    game.write("a.tscn", nesting("menu.tscn", 1))
    with pytest.raises(UipatchError, match=r"menu\.tscn > a\.tscn > menu\.tscn"):
        game.load(nesting("a.tscn", 1))


def test_instances_that_multiply_are_refused(game):
    for level in range(6):
        game.write(f"{level}.tscn", nesting(f"{level + 1}.tscn", 20))
    with pytest.raises(UipatchError, match="200,000"):
        game.load(file="0.tscn")


@pytest.mark.parametrize("text", [MENU_4, MENU_3], ids=["4", "3"])
def test_a_mutated_file_gives_a_result_or_a_clear_error(game, text):
    rng, lines, loaded = random.Random(1), text.split("\n"), 0
    values = ['"x"', "null", "-1", "0", "[]", "{}", "1e29", "Vector2(0, 0)", "Color(1)", 'ExtResource("3_o")', "inf"]
    for _ in range(250):
        mutant = list(lines)
        for index in rng.sample(range(len(lines)), 2):
            line, cut = mutant[index], rng.randrange(len(mutant[index]) + 1)
            retyped = f"{line.partition(' = ')[0]} = {rng.choice(values)}"
            mutant[index] = rng.choice(["", rng.choice(lines), line[:cut] + line[cut + 1 :], retyped, retyped])
        try:
            scene = game.load("\n".join(mutant))
        except UipatchError:
            continue
        loaded += 1
        new = {Field.SPRITE: game.art(), Field.FONT_SIZE: 11.0, Field.TEXT: "x"}
        edits = [Edit(node.id, f, new[f]) for node in scene.root.walk() for f in new if f in node.writable]
        patched = game.load(scene.splice(edits).data)
        assert patched.nodes.keys() == scene.nodes.keys()
        json.dumps([patched.plain(scene), [scene.stored(e.node, e.field) for e in edits], len(scene.check())])
    assert loaded > 50
