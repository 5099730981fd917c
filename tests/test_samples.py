"""The example blueprints run as they are, and the committed samples are what the maker makes."""

import itertools
import shutil
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from psd_tools import PSDImage

import uipatch
from sample_projects.maker.__main__ import make
from sample_projects.maker.seasons import AUTUMN, SPRING
from tests.support.projects import codes, snapshot

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_projects"
BLUEPRINTS = sorted(path.name for path in (ROOT / "blueprints").glob("*.yaml"))
SHOPS = [f"{engine}_shop.yaml" for engine in ("unity", "godot", "cocos_creator", "cocos_studio")]
SCREEN = (1280, 720)


@pytest.fixture
def checkout(tmp_path):
    """A copy of the examples, without anything that running them or opening an editor left behind."""
    leftovers = shutil.ignore_patterns("*_spring*", "*_autumn*", "*.lock", ".uipatch", ".godot", "[Ll]ibrary", "maker")
    for folder in ("blueprints", "sample_projects"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=leftovers)
    return tmp_path


def difference(first, second):
    """For each pixel, its largest difference in any channel. Colour under no alpha does not count."""
    assert first.size == second.size
    a, b = (np.asarray(image.convert("RGBA").convert("RGBa"), dtype=int) for image in (first, second))
    return np.abs(a - b).max(axis=2)


@cache
def design_without_text(season):
    """Drawn by psd-tools, not by uipatch."""
    design = PSDImage.open(SAMPLES / "designs" / f"{season.name}.psd")
    return design.composite(layer_filter=lambda layer: layer.visible and layer.kind != "type")


def sprites_of(prefab):
    """Each sprite, 9-sliced, where the engine's layout puts it."""
    picture = Image.new("RGBA", SCREEN)
    for node in prefab.root.walk():
        if not (node.graphic and node.graphic.sprite):
            continue
        image = Image.open(prefab.project / node.graphic.sprite.file).convert("RGBA")
        border, (x, y, width, height) = node.graphic.sprite.border, map(round, node.rect)
        columns = bands(image.width, width, border.left, border.right)
        rows = bands(image.height, height, border.top, border.bottom)
        for (left, right, dx, across), (top, bottom, dy, down) in itertools.product(columns, rows):
            picture.alpha_composite(image.crop((left, top, right, bottom)).resize((across, down)), (x + dx, y + dy))
    return picture


def bands(pixels, length, before, after):
    """Along one axis, each slice's start and end in the sprite, and its start and length in the node."""
    source, target = (0, before, pixels - after, pixels), (0, before, length - after, length)
    return [(*source[n : n + 2], target[n], target[n + 1] - target[n]) for n in range(3) if source[n] < source[n + 1]]


@pytest.mark.parametrize("name", BLUEPRINTS)
def test_blueprint_applies_as_it_is_and_only_once(checkout, name):
    before = snapshot(checkout)
    plan = uipatch.apply(checkout / "blueprints" / name)
    assert plan.ok, plan.diagnostics
    assert codes(plan, "warning") == []

    after = snapshot(checkout)
    assert plan.output.is_file()
    assert [path for path in before if after[path] != before[path] and not path.endswith(".ccs")] == []
    again = uipatch.apply(checkout / "blueprints" / name)
    assert (again.ok, again.files) == (True, ())
    assert snapshot(checkout) == after


@pytest.mark.parametrize("season", [SPRING, AUTUMN], ids=lambda season: season.name)
@pytest.mark.parametrize("name", SHOPS)
def test_reskinned_shop_looks_like_the_design(checkout, name, season):
    plan = uipatch.apply(checkout / "blueprints" / name, checkout / f"sample_projects/designs/{season.name}.psd")
    assert plan.ok, plan.diagnostics
    assert {change.assembler for change in plan.changes} == {"image", "text", "list", "mount", "layout"}

    prefab = uipatch.inspect(plan.output, canvas=SCREEN)
    # The margin is for the window's inner shadow, which psd-tools does not draw.
    assert (difference(sprites_of(prefab), design_without_text(season)) > 32).mean() < 0.005
    words = [node.label.text for node in prefab.root.walk() if node.label and node.name in ("Title", "Name", "Amount")]
    assert words == [season.title, *(item.name for item in season.goods), "12,480"]


def test_committed_samples_are_what_the_maker_makes(tmp_path):
    make(tmp_path)
    made = snapshot(tmp_path)
    assert {path.split("/")[0] for path in made} == {"designs", "unity", "godot", "cocos_creator", "cocos_studio"}
    stale = [path for path in made if not same_sample(tmp_path / path, SAMPLES / path)]
    assert stale == [], "Run: python -m sample_projects.maker"


def same_sample(made, committed):
    """Pixels get a tolerance, since compression, rounding and glyphs vary with the platform."""
    if made.suffix == ".png":
        return difference(Image.open(made), Image.open(committed)).max() <= 4
    if made.suffix == ".psd":
        pairs = zip(PSDImage.open(made).descendants(), PSDImage.open(committed).descendants(), strict=True)
        return all(itertools.starmap(same_layer, pairs))
    if made.suffix == ".ccs":
        # Running the example adds entries to it.
        return set(made.read_bytes().splitlines()) <= set(committed.read_bytes().splitlines())
    return made.read_bytes() == committed.read_bytes()


def same_layer(made, committed):
    if (made.visible, made.tagged_blocks.tobytes()) != (committed.visible, committed.tagged_blocks.tobytes()):
        return False
    if made.kind != "pixel":
        return True
    return made.bbox == committed.bbox and difference(made.topil(), committed.topil()).max() <= 4
