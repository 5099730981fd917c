import json
import random
from pathlib import Path

import pytest

from uipatch import UipatchError
from uipatch.blueprint.schema import load_blueprint
from uipatch.blueprint.yaml_file import read_yaml
from uipatch.draft import editing
from uipatch.draft.questions import Answer, open_questions, question_lines, settle
from uipatch.draft.spelling import piece_lines, spell

TYPED = """\
# My shop
version: 1
reference: Shop.prefab
pieces:
  # - not a piece, only a remark
  - {source: "Bg", target: Bg, assembler: image}  # the plate
  - source:  # two halves
    - Left
    - Right

    target: Buy
    assembler: image
  # the rest
  - {target: Snow, assembler: image, clear: true}

keep: [Close]  # never
"""
NEW = {"source": "图层 1", "target": "A[2]", "assembler": "text"}


def pieces(text):
    blueprint = load_blueprint(Path("b.yaml"), text.encode())
    assert not blueprint.file.faults
    return [(piece.source, piece.target) for piece in blueprint.pieces.values()]


@pytest.mark.parametrize("text", [TYPED, "\ufeff" + TYPED.replace("\n", "\r\n")])
def test_an_edit_changes_only_its_own_characters(text):
    end = "\r\n" if "\r" in text else "\n"
    assert editing.rebind(text, 6, ["New, too"]) == text.replace('"Bg"', "'New, too'")
    added = f"true}}{end}  - {{source: 图层 1, target: 'A[2]', assembler: text}}  # why{end}"
    assert editing.bind(text, NEW, "why") == text.replace(f"true}}{end}", added)
    assert pieces(editing.rebind(text, 7, ["One"], "Sell"))[1] == (("One",), "Sell")
    assert "# two halves" in editing.rebind(text, 7, ["One"])


@pytest.mark.parametrize(
    ("paths", "lines"),
    [(["B"], "  - B  # two\n"), (["C", "B", "D"], "  - C  # one\n  - B  # two\n  - D\n"), (["A"], "  - A  # one\n")],
)
def test_a_block_list_keeps_the_comments_of_its_other_items(paths, lines):
    text = "exclude:\n  - A  # one\n  - B  # two\nversion: 1\n"
    assert editing.set_values(text, {("exclude",): paths}) == f"exclude:\n{lines}version: 1\n"


def test_a_piece_switches_off_and_on_again():
    off = editing.switch_off(TYPED, {6: "", 7: ""})
    assert pieces(off) == [((), "Snow")]
    assert [(e.line, e.index, e.comment) for e in editing.entries(off)][::2] == [(6, None, "the plate"), (14, 0, "")]
    assert editing.switch_on(editing.switch_on(off, 6), 7).split() == TYPED.split()


@pytest.mark.parametrize(
    "body", ["", "pieces:", "pieces: []  # none\nkeep: A\n", "pieces:\n# - {target: B}\nkeep: A\n"]
)
def test_binds_into_a_blueprint_without_pieces(body):
    assert pieces(editing.bind(f"version: 1\nreference: a.prefab\n{body}", NEW)) == [(("图层 1",), "A[2]")]


def test_edits_a_blueprint_written_as_json():
    text = json.dumps({"version": 1, "reference": "a.prefab", "pieces": [NEW, NEW | {"target": "B"}]}, indent=1)
    text = editing.bind(editing.switch_off(text, {editing.entries(text)[0].line: ""}), NEW | {"target": "C"})
    assert [target for _, target in pieces(text)] == ["B", "C"]


def test_a_line_without_a_piece_is_refused():
    with pytest.raises(UipatchError, match="Line 2 holds no piece"):
        editing.rebind(TYPED, 2, ["A"])


def test_any_name_stays_text():
    generator = random.Random(1)
    for _ in range(300):
        name = "".join(
            generator.choices("a 图#:-?[]{},*&!|>'\"%@`\\\n\t\x1b\x85\u2028\u3000~=<😀", k=generator.randint(1, 5))
        )
        text = "pieces:\n" + piece_lines({"source": [name], "target": name}, name)[0] + f"\nkeep: {spell(name)}"
        expected = {"pieces": [{"source": [name], "target": name}], "keep": name}
        assert read_yaml(Path("b.yaml"), text.encode()).data == expected


def asking():
    options = [(NEW, "60%: near"), (NEW | {"source": ["B", "C"]}, "25%: far")]
    state = [({"target": "Buy", "assembler": "image", "states": {"pressed": "Dark"}}, "50%: darker")]
    rows = [f"  {row}" for row in question_lines(options) + question_lines(state)]
    return editing.replace_lines(TYPED, 15, 14, rows)


def test_questions_are_read_back_from_their_comments():
    first, second = open_questions(asking())
    assert (first.id, second.id) == ("text:A[2]", "pressed:Buy")
    assert [(o.id, o.layers, o.confidence) for o in first.options] == [
        ("1", ["图层 1"], 0.6),
        ("2", ["B", "C"], 0.25),
        ("none", [], 0.15),
    ]
    assert pieces(asking()) == pieces(TYPED)


@pytest.mark.parametrize("option", ["{target: [a], source: x}", "{target: X, states: a}", "{target: , source: {a: b}}"])
def test_a_damaged_option_is_only_a_comment(option):
    assert open_questions(f"{TYPED}# ? Which?\n# - {option}\n") == []


def test_an_answer_replaces_its_question():
    text = settle(asking(), [Answer("text:A[2]", "2"), Answer("pressed:Buy", "none")])
    assert pieces(text)[3:] == [(("B", "C"), "A[2]")]
    assert open_questions(text) == []
    assert [q.id for q in open_questions(editing.switch_on(asking(), 17))] == ["pressed:Buy"]


@pytest.mark.parametrize("answer", [Answer("text:B", "1"), Answer("text:A[2]", "3")])
def test_an_answer_has_to_be_on_offer(answer):
    with pytest.raises(UipatchError):
        settle(asking(), [answer])
