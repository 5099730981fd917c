import pytest
from PIL import Image

from sample_projects.maker.psd import Group, Mask, Stroke
from tests.design.helpers import at, block, cut
from uipatch.design import cache
from uipatch.design.draw.sources import Sources


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "LEAST_PIXELS", 0)
    (tmp_path / "cache").mkdir()
    return tmp_path / "cache"


@pytest.fixture
def decoded(monkeypatch):
    """The names of the layers whose pixels were read."""
    names, pixels = [], Sources.pixels
    monkeypatch.setattr(
        Sources, "pixels", lambda self, sheet, box: names.append(sheet.layer.name) or pixels(self, sheet, box)
    )
    return names


def test_only_the_pieces_of_a_changed_layer_are_drawn_again(design_of, folder, decoded):
    before = design_of(block("a", "red", effects=[Stroke()]), block("b", "blue"), cache=lambda: folder)
    first, _ = cut(before, "a"), cut(before, "b")
    decoded.clear()
    layers = block("new", "white"), block("renamed", "red", effects=[Stroke()]), block("b", "lime")
    after = design_of(*layers, cache=lambda: folder)
    assert cut(after, "renamed") == first
    assert at(cut(after, "b"), 30, 30) == (0, 255, 0, 255)
    assert decoded == ["b"]


@pytest.mark.parametrize(
    "changed",
    [
        [Group("g", [block("a", "grey", blend="multiply")], opacity=0.5), block("paper", "red")],
        [
            Group("g", [block("a", "grey", blend="multiply")], mask=Mask(Image.new("L", (40, 40), 99))),
            block("paper", "red"),
        ],
        [Group("g", [block("a", "grey", blend="multiply", effects=[Stroke()])]), block("paper", "red")],
        [Group("g", [block("a", "grey", blend="screen")]), block("paper", "red")],
        [Group("g", [block("a", "grey", 21, blend="multiply")]), block("paper", "red")],
        [Group("g", [block("a", "grey", blend="multiply")]), block("paper", "red", width=10)],
    ],
)
def test_all_that_a_sprite_depends_on_is_in_its_key(design_of, folder, changed):
    original = Group("g", [block("a", "grey", blend="multiply")]), block("paper", "red")
    old = cut(design_of(*original, cache=lambda: folder), "g/a")
    assert cut(design_of(*original, cache=lambda: folder), "g/a") == old
    assert cut(design_of(*changed, cache=lambda: folder), "g/a") == cut(design_of(*changed), "g/a") != old


@pytest.mark.parametrize("damage", [lambda data: data[:-9] + bytes(9), lambda data: data[:40], lambda data: b"{"])
def test_a_damaged_entry_is_drawn_again(design_of, folder, damage):
    good = cut(design_of(block("a", "red"), cache=lambda: folder), "a")
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cut(design_of(block("a", "red"), cache=lambda: folder), "a") == good


def test_a_folder_that_cannot_be_made_only_costs_time(design_of, folder):
    assert cut(design_of(block("a", "red"), cache=lambda: folder / "absent"), "a").box.width == 40


def test_the_folder_is_not_made_until_something_is_cut(design_of):
    design_of(block("a", "red"), cache=lambda: pytest.fail("the folder was asked for")).close()


def test_closing_keeps_the_cache_within_its_size(design_of, folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 10_000)
    with design_of(*(block(str(x), "red", x) for x in range(5)), cache=lambda: folder) as design:
        for x in range(5):
            cut(design, str(x))
    assert len(list(folder.iterdir())) == 2
