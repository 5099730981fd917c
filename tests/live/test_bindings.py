"""What binding a layer to a node does to a blueprint's text."""

import pytest

import uipatch
from tests.live.serving import serving
from tests.support.projects import DESIGNS, Shop
from uipatch.blueprint.schema import load_blueprint
from uipatch.draft.memory import recall
from uipatch.live.bindings import Bindings
from uipatch.live.snapshot import planned
from uipatch.model.paths import find

PIECES = """\
  - {source: Panel/Shelf, target: Window/Bg, assembler: image}  # 61%: near its place
  - {source: Panel/Shelf, target: Window/Goods, assembler: image}  # Art signed this off.
  - {target: Window/Snowman, assembler: image, clear: true}
  - {source: Panel/Restock/normal, target: Window/RestockButton, assembler: image}
  - source: Panel/Buy/normal
    target: Window/BuyButton
    assembler: image
    states:
      hover: Panel/Buy/hover  # brighter
  - source: Panel/Goods
    target: Window/Goods/Content
    assembler: list
    cell:
      Icon: icon
      Name: {source: name, assembler: text}
"""


@pytest.fixture(scope="module")
def bind(tmp_path_factory):
    """Gives the lines that a binding adds and removes."""
    path = Shop(tmp_path_factory.mktemp("shop")).write()
    text = (path.read_text() + PIECES).replace("\n", "\r\n")
    with planned(path, None, text) as work:
        bindings = Bindings(text, load_blueprint(path, work.text), work.context.root, work.resolved.tasks)

    def bound(node, role, *layers):
        edited = bindings.bound(node, role, [find(work.context.design.root, layer, "layer") for layer in layers])
        assert not load_blueprint(path, edited.encode()).file.faults
        old, new = text.split("\r\n"), edited.split("\r\n")
        return [line.strip() for line in new if line not in old], len([line for line in old if line not in new])

    return bound


def test_a_drafts_reason_goes_with_the_old_layer_and_a_persons_comment_stays(bind):
    assert bind("Window/Bg", "image", "Panel/Background", "Panel/Ribbon") == (
        ["- {source: [Panel/Background, Panel/Ribbon], target: Window/Bg, assembler: image}  # chosen by hand"],
        1,
    )
    assert bind("Window/Goods", "image", "Backdrop") == (
        ["- {source: Backdrop, target: Window/Goods, assembler: image}  # Art signed this off."],
        1,
    )


def test_a_node_without_a_piece_gets_one(bind):
    added = "- {source: 'Mockup/red_dot[1]', target: Window/Close/RedDot, assembler: image}  # chosen by hand"
    assert bind("Window/Close/RedDot", "image", "Mockup/red_dot[1]") == ([added], 0)


def test_a_cleared_node_takes_a_layer_again(bind):
    (old, new), _ = bind("Window/Snowman", "image", "Panel/Badge")
    assert old == "# - {target: Window/Snowman, assembler: image, clear: true}"
    assert new.startswith("- {source: Panel/Badge, target: Window/Snowman, assembler: image}")


def test_a_state_joins_the_nodes_image_piece(bind):
    assert bind("Window/BuyButton", "hover", "Panel/Buy/pressed") == (["hover: Panel/Buy/pressed  # brighter"], 1)
    assert bind("Window/BuyButton", "pressed", "Panel/Buy/pressed") == (["pressed: Panel/Buy/pressed"], 0)
    assert "states: {hover: Panel/Restock/hover}" in bind("Window/RestockButton", "hover", "Panel/Restock/hover")[0][0]


def test_a_node_in_a_cell_rebinds_the_lists_entry(bind):
    cell = "Window/Goods/Content/Cell2"
    assert bind(f"{cell}/Icon", "image", "Panel/Goods/Cell 5/coin") == (["Icon: coin"], 1)
    assert bind(f"{cell}/Name", "text", "Panel/Goods/Cell 2/price") == (["Name: {source: price, assembler: text}"], 1)
    with pytest.raises(uipatch.UipatchError, match="is in none"):
        bind(f"{cell}/Icon", "image", "Panel/Badge")


def test_a_role_that_the_node_lacks_is_refused(bind):
    with pytest.raises(uipatch.UipatchError, match="does not take"):
        bind("Window/Bg", "text", "Panel/Title")


def test_a_saved_draft_remembers_the_new_layer_for_update(shop):
    uipatch.save_draft(uipatch.draft_blueprint(shop.reference, DESIGNS / "spring.psd", output=shop.blueprint))
    assert "Panel/Badge/rosette" not in recall(shop.blueprint.read_text("utf-8"))
    with serving(shop.blueprint) as client:
        client.send("bind", node="Window/Snowman", role="image", layers=["Panel/Badge/rosette"])
        assert not client.send("save")
    assert "Panel/Badge/rosette" in recall(shop.blueprint.read_text("utf-8"))
    assert not shop.blueprint.with_suffix(".lock").exists()
