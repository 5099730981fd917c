import random
import struct

import pytest
import yaml

from uipatch.engines.splicing import apply_spans
from uipatch.engines.unity.syntax import Part
from uipatch.engines.unity.values import Ref, decode_scalar, spell, spell_number

ALPHABET = [*"ab 0:#-'\"\\\n\t\r{}[],&*!|>%@`?~", "é", "新", "😀", "\x00", "\x85", "\u2028", ": ", " #", "--- "]


def random_text(rng, longest=12):
    return "".join(rng.choices(ALPHABET, k=rng.randrange(longest)))


def random_tree(rng, depth=0):
    shape = rng.random() if depth else 0
    if depth < 4 and shape < 0.3:
        return {f"key{index}": random_tree(rng, depth + 1) for index in range(rng.randrange(1, 4))}
    if depth < 4 and shape < 0.5:
        return [random_tree(rng, depth + 1) for _ in range(rng.randrange(1, 4))]
    return " ".join(random_text(rng, 5).replace("\x85", "").replace("\u2028", "") for _ in range(rng.randrange(12)))


def as_data(part):
    if part.items:
        return [as_data(item) for item in part.items]
    return {key: as_data(member) for key, member in part.members.items()} or part.value


def test_any_text_is_spelt_so_that_another_parser_reads_it_back():
    rng = random.Random(1)
    for _ in range(2000):
        words = random_text(rng)
        spelt = spell(words)
        assert spelt.isascii()
        assert yaml.load(f"key: {spelt}\n", yaml.BaseLoader) == {"key": words}
        assert decode_scalar(spelt) == words


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_nested_and_folded_yaml_reads_as_it_was_dumped(line_end):
    rng = random.Random(2)
    for _ in range(150):
        tree = random_tree(rng)
        assert as_data(Part(yaml.safe_dump(tree, width=30, line_break=line_end))) == tree


def test_writing_one_leaf_leaves_all_others():
    rng = random.Random(3)
    for _ in range(150):
        source = yaml.safe_dump(random_tree(rng), width=30)
        leaves = dict(Part(source).leaves())
        path, words = rng.choice([path for path in leaves if not path.endswith(".size")]), random_text(rng)
        spliced = apply_spans(source, [Part(source).at(path).written(words)])
        assert dict(Part(spliced).leaves()) == leaves | {path: words}


def test_what_standard_yaml_rejects_or_retypes():
    source = "a: 'line\n\n'\nb: 00\nb: 1\n: Any\nc: {fileID: -5, guid: 0000000000000000e000000000000000,\n  type: 0}\n"
    ref = Ref(-5, "0000000000000000e000000000000000", 0)
    assert as_data(Part(source)) | {"c": Part(source).get("c")} == {
        "a": "line\n",
        "b": "00",
        "b#3": "1",
        "": "Any",
        "c": ref,
    }
    assert decode_scalar(r'"\uD83D\uDE00 \xE9"') == "😀 é"


def test_numbers_are_short_and_exact_as_32_bit_floats():
    assert [spell_number(n) for n in (50 / 255, -0.0, 12.0, 0.1, -1.5)] == ["0.19607843", "0", "12", "0.1", "-1.5"]
    rng = random.Random(4)
    for number in (rng.uniform(-5000, 5000) for _ in range(500)):
        assert struct.pack("f", float(spell_number(number))) == struct.pack("f", number)
