import json
import random

import pytest

from tests.engines.cocos_creator.kit import SCRIPT, To, at, component, instance, node, vec
from uipatch.engines.cocos_creator import ENGINE
from uipatch.engines.cocos_creator.draft import Draft
from uipatch.engines.cocos_creator.syntax import Document, Style
from uipatch.engines.protocol import Viewport
from uipatch.model import Color, Edit, Field, Shift, Size, UipatchError
from uipatch.patch.guard import data_patch

HEAD = [{"data": {"__id__": 1}}, {"_name": "root"}]


def random_value(rng, depth=0):
    choice = rng.randrange(7 if depth < 3 else 5)
    if choice == 5:
        return [random_value(rng, depth + 1) for _ in range(rng.randrange(4))]
    if choice == 6:
        return {key: random_value(rng, depth + 1) for key in rng.sample(["a", "b", '"c', "键"], rng.randrange(5))}
    return [None, rng.random() < 0.5, rng.randrange(3), rng.randrange(99) + 0.5, rng.choice(["", "中\n", '}"\\,'])][
        choice
    ]


@pytest.mark.parametrize("layout", [{"indent": 2}, {"indent": "\t"}, {"separators": (",", ":")}])
def test_a_splice_gives_what_dumping_the_new_value_would(layout):
    rng = random.Random(1)
    for _ in range(300):
        old, new = ({"kept": 1, "value": random_value(rng)} for _ in range(2))
        draft = Draft(Document("x", json.dumps([*HEAD, old], ensure_ascii=False, **layout).encode()))
        draft.edit(2).update(new)
        text = draft.render().decode()
        assert json.dumps(json.loads(text), sort_keys=True) == json.dumps([*HEAD, new], sort_keys=True)
        assert text == json.dumps(json.loads(text), ensure_ascii=False, **layout)


@pytest.mark.parametrize(("number", "text"), [(1.0, "1"), (-0.0, "0"), (1e-9, "1e-9"), (1.5e-5, "0.000015")])
def test_numbers_are_spelt_as_in_javascript(number, text):
    assert Style().dump(number) == text


@pytest.mark.parametrize(("start", "newline", "end"), [("", "\n", ""), ("\ufeff", "\r\n", "\r\n")])
def test_only_the_value_changes(game, start, newline, end):
    file = game.save(node("商店", node("标题", game.label("旧")), component(SCRIPT, tiny=1e-9, note="\u2028")))
    text = (game.root / file).read_text("utf-8").replace("1e-09", "1.0e-9").replace("\n", newline)
    game.write(file, start + text + end)
    scene = game.load(file)
    assert ENGINE.claims(scene.data)
    after = game.patch(scene, ("标题", Field.TEXT, '新 "a"\\\n\ud83d'))
    assert after.data == scene.data.replace('"旧"'.encode(), r'"新 \"a\"\\\n\ud83d"'.encode())
    moved = game.patch(after, ("标题", Field.COLOR, Color(1, 0, 0)))
    assert moved.data.count(b"\n") == moved.data.count(newline.encode())


def test_the_last_of_two_keys_counts_and_the_first_is_still_compared(game3):
    scene = game3.open(node("Title", game3.label("last")))
    twice = scene.data.replace(b'"_string"', b'"_string": "first", "_string"')
    doubled = game3.project.load(scene.file, twice, Viewport())
    assert at(doubled, "Title").label.text == "last"
    assert data_patch(scene, doubled)
    assert game3.patch(doubled, ("Title", Field.TEXT, "new")).data == twice.replace(b"last", b"new")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"data": {"__id__": 1}}, {"_name": "a', "cut short"),
        ("[{}, {}", "cut short"),
        ("[{},]", "expecting value"),
        ("[{}] x", "extra data"),
        ("[{},\n<<<<<<< HEAD\n{}]", "merge conflict"),
        ('{"a": 1}', "not an array"),
        ("[1]", "not an array"),
        ("[]", "no root"),
        ('[{"a": NaN}]', "NaN"),
        ("[" * 100_000, "too deeply"),
        ('[{"a": ' + "[" * 200 + "]" * 200 + "}]", "too deeply"),
        ('[{"data": {"__id__": 1}}, {"_children": [{"__id__": 1}]}]', "twice"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_file_names_its_fault(game3, text, cause):
    with pytest.raises(UipatchError, match=cause):
        game3.project.load("assets/bad.prefab", text.encode(), Viewport())


def mutate(rng, objects):
    holder = rng.choice(objects)
    while holder:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if isinstance(holder[key], dict | list) and rng.random() < 0.6:
            holder = holder[key]
        elif rng.random() < 0.3:
            del holder[key]
            return
        else:
            link = {"__id__": rng.randrange(len(objects) + 2)}
            holder[key] = rng.choice([None, -1, 0, 2, 1e300, "x", True, [], {}, [[]], link, link, [link]])
            return


def test_a_mutated_file_is_read_and_patched_or_refused(game):
    other = game.save(node("Other", node("Icon", game.sprite())), salt="other")
    game.save(node("Cell", node("Icon", game.sprite()), node("Name", game.label())))
    cell = instance("Nested", "Cell", (["Icon"], "position", vec(1, 2, 0))) if game.modern else node("Nested")
    scene = game.open(
        node("Buy", game.sprite(), game.button(1, "Buy"), component("Widget", _alignFlags=45, _target=To("Panel"))),
        node("Title", game.label(), component("LabelOutline"), component(SCRIPT, prefabs=[None], buy=To("Buy"))),
        node("Grid", component("Layout", _layoutType=3, _resizeMode=1), cell),
    )
    scene = game.patch(scene, ("Buy", Field.PREFAB, "assets/Cell.prefab"))
    values = {Field.SPRITE: game.art(), Field.PRESSED: game.art(), Field.TINT: Color(1, 0, 0), Field.TEXT: "x"}
    batches = [values, {Field.POSITION: Shift(1, 2)}, {Field.SIZE: Size(5, 6)}, {Field.PREFAB: other}]
    rng, read = random.Random(2), 0
    for turn in range(400):
        objects = json.loads(scene.data)
        for _ in range(3):
            mutate(rng, objects)
        try:
            mutant = game.project.load(scene.file, json.dumps(objects).encode(), Viewport())
            mutant.check()
            batch = batches[turn % 4].items()
            edits = [Edit(n.id, f, value) for n in mutant.root.walk() for f, value in batch if f in n.writable]
            edits = rng.sample(edits, min(len(edits), 1 if turn % 4 == 3 else 9))
            for edit in edits:
                mutant.stored(*edit.address)
            data_patch(mutant, game.project.load(scene.file, mutant.splice(edits).data, Viewport()))
            read += 1
        except UipatchError:
            continue
    assert read > 200
