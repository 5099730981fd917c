import random

import pytest

from uipatch import UipatchError
from uipatch.model.paths import find, find_all
from uipatch.model.tree import Tree


def tree(name, *children):
    return Tree(name=name, children=[tree(child) if isinstance(child, str) else child for child in children])


ROOT = tree(
    "Shop", tree("Window", "Icon", "Icon", "a/b", " 按钮 ", "Café", tree("Row", "RedDot")), "RedDot", "ok", "OK"
).link()


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        (".", "."),
        ("Window/Icon[2]", "Window/Icon[2]"),
        ("Window/a\\/b", "Window/a\\/b"),
        ("window/按钮", "Window/ 按钮 "),
        ("Window/Cafe\u0301", "Window/Café"),
        ("./Window/Row/", "Window/Row"),
        ("OK", "OK"),
    ],
)
def test_a_path_as_typed_finds_its_node(typed, found):
    assert find(ROOT, typed, "node").path == found


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ("**/RedDot", {"RedDot", "Window/Row/RedDot"}),
        ("Window/I*", {"Window/Icon[1]", "Window/Icon[2]"}),
        ("Window/Row/**", {"Window/Row/RedDot"}),
        ("*/*/red*", {"Window/Row/RedDot"}),
    ],
)
def test_patterns(pattern, found):
    assert {node.path for node in find_all(ROOT, pattern, "node")} == found


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Window/Icon", '"Window/Icon[1]", "Window/Icon[2]"'),
        ("Ok", '"ok", "OK"'),
        ("Window/Icon[3]", "Window/Icon[1]"),
        ("Windwo/Row", '"Window/Row"'),
        ("Shop/Window", 'Paths start below "Shop"'),
    ],
)
def test_none_or_several_matches_list_the_nearest(typed, said):
    with pytest.raises(UipatchError) as error:
        find(ROOT, typed, "node")
    assert said in str(error.value)


@pytest.mark.parametrize("seed", range(20))
def test_every_printed_path_leads_back_to_its_node(seed):
    rng = random.Random(seed)

    def grow(depth):
        name = "".join(rng.choices(["a", "A", " ", "/", "[", "]", "1", "*", "\\", ".", "图", "\n"], k=rng.randrange(4)))
        return Tree(name=name, children=[grow(depth - 1) for _ in range(rng.randrange(6) if depth else 0)])

    root = grow(3).link()
    assert all(find(root, member.path, "node") is member for member in root.walk())
