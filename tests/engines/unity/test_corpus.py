"""Editor-saved projects, patched and then judged by unityparser, which shares no code with uipatch."""

import re
import shutil

import pytest

import uipatch
from tests.support.generated import generate, prefabs
from tests.support.projects import DESIGNS, nodes, snapshot
from tests.support.sampling import some
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_file
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.labels import Labels
from uipatch.engines.unity.layout import Layout

# Written out apart from the engine's table, so that widening the table does not widen this test.
WHITELIST = re.compile(
    r"m_(Sprite|Type|FillCenter|PixelsPerUnitMultiplier|Texture|UVRect|Color|SpriteState|Transition|[tT]ext"
    r"|FontData\.m_(FontSize|MinSize|MaxSize|Alignment)|fontSize(Base|Min|Max)?|fontColor(32)?|sharedMaterial"
    r"|HorizontalAlignment|textAlignment|Effect(Color|Distance)|AnchoredPosition|SizeDelta)(\..*)?"
)

BAUM = """
version: 1
reference: Assets/Sample/Prefabs/Sample.prefab
pieces:
  - {source: Background, target: Background, assembler: image}
  - {source: ImageSample@Pivot=BottomLeft/Image1, target: ImageSample/Image1, assembler: image}
  - {source: ImageSample@Pivot=BottomLeft/Image2, target: ImageSample/Image2, assembler: image}
  - {source: TextSample@Pivot=TopLeft/Welcome/Underline, target: TextSample/Welcome/Underline, assembler: image}
  - {source: TextSample@Pivot=TopLeft/Welcome/Text, target: TextSample/Welcome/Text, assembler: text}
  - {source: SliderSample@Pivot=BottomRight/HPSlider/Fill, target: SliderSample/HPSlider/Fill, assembler: image}
  - source: SliderSample@Pivot=BottomRight/HPSlider/Background
    target: SliderSample/HPSlider/Background
    assembler: image
  - source: ButtonSample@Pivot=TopRight/HogeButton/Background
    target: ButtonSample/*/Background
    assembler: image
  - {source: ButtonSample@Pivot=TopRight/HogeButton/Text, target: ButtonSample/HogeButton/Text, assembler: text}
  - {source: ListSample@Pivot=BottomRight/PiyoList@Scroll=Vertical/Area, target: ListSample/PiyoList, assembler: layout}
  - source: ListSample@Pivot=BottomRight/PiyoList@Scroll=Vertical/Item1/Background
    target: ListSample/PiyoList/Item/Background
    assembler: image
exclude: ["# CommentLayer"]
"""
CARDS = """
version: 1
reference: Assets/PiratePanic/Prefabs/Menu/CardsMenuUI.prefab
pieces:
  - {source: Panel/Background, target: Container/DeckPanel, assembler: image}
  - {source: Panel/Title, target: Container/DeckPanel/DeckName, assembler: text, only: [color]}
  - source: Panel/Buy/normal
    target: Container/CardInfoSidePanel/UpgradeButton
    assembler: image
    states: {pressed: Panel/Buy/pressed}
  - {target: ., assembler: mount, slot: _slotPrefab, prefab: slot.yaml}
"""
CARD_SLOT = """
version: 1
reference: {reference}
pieces:
  - {{source: Panel/Shelf, target: ., assembler: image}}
"""


def copy_of(folder, tmp_path):
    return shutil.copytree(folder, tmp_path.resolve() / folder.name, copy_function=shutil.copyfile)


def flat(value, path=""):
    if not isinstance(value, dict) or "fileID" in value:
        return {path: value}
    return {leaf: v for key, inner in value.items() for leaf, v in flat(inner, f"{path}.{key}".lstrip(".")).items()}


def values(path):
    """By object and property path; an override counts as that property of its target."""
    found = {}
    for entry in pytest.importorskip("unityparser").UnityDocument.load_yaml(path).entries:
        own = flat(entry.get_serialized_properties_dict())
        for override in own.pop("m_Modification.m_Modifications", ()):
            found[(entry.anchor, str(override["target"])), override["propertyPath"]] = dict(override)
        found |= {((entry.anchor, entry.extra_anchor_data), key): value for key, value in own.items()}
    return found


def changed_keys(before, after):
    old, new = values(before), values(after)
    assert old.keys() <= new.keys()
    return {key for (owner, key), value in new.items() if old.get((owner, key)) != value}


def test_another_parser_finds_only_whitelisted_keys_changed(corpus, tmp_path):
    """Of small files; this parser reads 0.2 MB a second."""
    small = [path for path in prefabs(copy_of(corpus / "unity", tmp_path)) if path.stat().st_size < 60_000]
    judged = 0
    for index, prefab in enumerate(some(small, 20)):
        folder = tmp_path / str(index)
        folder.mkdir()
        if generated := generate(prefab, folder):
            result = uipatch.apply(generated.blueprint)
            assert result.ok, result.diagnostics
            changed = changed_keys(prefab, result.output)
            assert changed
            assert [key for key in changed if not WHITELIST.fullmatch(key)] == [], prefab
            judged += 1
    assert judged >= 12


def test_layout_agrees_with_the_driven_values_that_the_editor_saved(corpus, tmp_path):
    """Most are saved as zero. Those of inactive objects are out of date, and a missing font cannot be measured."""

    projects, agreements = {}, []
    for prefab in prefabs(copy_of(corpus / "unity", tmp_path)):
        opened = open_file(prefab)
        assets = projects.setdefault(opened.project.workspace.root, Assets(opened.project.workspace))
        layout = Layout(assets.prefab(opened.file), assets, Labels(assets), Viewport())
        hidden = {*actor.walk() for actor in layout.boxes if not actor.active}
        for actor, box in layout.boxes.items():
            driven = ("m_AnchoredPosition", box.placed_by, box.position), ("m_SizeDelta", box.sized_by, box.delta)
            for key, drivers, computed in () if actor in hidden or box.is_screen else driven:
                saved = zip(drivers, actor.transform.pair(key), computed, strict=True)
                agreements += [abs(theirs - ours) <= 1 for driver, theirs, ours in saved if driver and theirs]
    print(f"{sum(agreements)} of {len(agreements)} driven values agree")
    assert sum(agreements) >= 0.95 * len(agreements) > 80


def test_a_2017_prefab_takes_its_2019_design(corpus, tmp_path):
    root = copy_of(corpus / "psd/pairs/baum2-2017", tmp_path)
    (root / "skin.yaml").write_text(BAUM)
    before = snapshot(root)
    result = uipatch.apply(root / "skin.yaml", corpus / "psd/pairs/baum2-2019/Sample.psd")
    assert result.ok, result.diagnostics
    assert snapshot(root).items() >= before.items()
    assert all(map(WHITELIST.fullmatch, changed_keys(result.reference, result.output)))
    old, new = nodes(result.reference), nodes(result.output)
    assert new["ListSample/PiyoList"].rect == pytest.approx((531, 216, 219, 302))
    painted = [path for path, node in new.items() if node.graphic and path != "ListSample/PiyoList"]
    assert [path for path in painted if new[path].graphic.sprite.file == old[path].graphic.sprite.file] == []
    assert [new[path].size for path in painted] == [old[path].size for path in painted]


def test_a_menu_is_reskinned_with_the_cell_that_its_script_creates(corpus, tmp_path):
    root = copy_of(corpus / "unity/piratepanic", tmp_path)
    cell = next(root.rglob("CardSlotUI.prefab"))
    (root / "menu.yaml").write_text(CARDS)
    (root / "slot.yaml").write_text(CARD_SLOT.format(reference=cell.relative_to(root).as_posix()))
    before = snapshot(root)
    result = uipatch.apply(root / "menu.yaml", DESIGNS / "spring.psd")
    assert result.ok, result.diagnostics
    assert snapshot(root).items() >= before.items()
    new_cell = cell.with_stem("CardSlotUI_spring")
    assert nodes(new_cell)["."].graphic.sprite.file != nodes(cell)["."].graphic.sprite.file
    assert {key for key in changed_keys(result.reference, result.output) if not WHITELIST.fullmatch(key)} == {
        "_slotPrefab"
    }
    old, new = (
        next(v for (_, key), v in values(p).items() if key == "_slotPrefab") for p in (result.reference, result.output)
    )
    assert new["fileID"] == old["fileID"]
    assert f"guid: {new['guid']}" in new_cell.with_suffix(".prefab.meta").read_text()
    assert uipatch.apply(root / "menu.yaml", DESIGNS / "spring.psd").files == ()
