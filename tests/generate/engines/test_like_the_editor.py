"""Generated objects against those that the editors saved, read by parsers that are not uipatch's."""

import json
import re
from collections import defaultdict
from functools import cache
from xml.etree import ElementTree

import pytest

from tests.generate.engines import kit

# What no file of the corpus holds. These follow the engines' own readers.
UNSEEN_CREATOR = {"cc.LabelShadow", "cc.MountedComponentsInfo"}
UNSEEN_STUDIO = {
    *("Alpha", "HorizontalEdge", "VerticalEdge", "StretchWidthEnable", "StretchHeightEnable", "CustomSizeEnabled"),
    *("InnerActionSpeed", "HorizontalAlignmentType", "OutlineEnabled", "OutlineSize"),
}
ZERO_IN_STUDIO = {"CheckedState", "ComboBoxIndex", "Scale9OriginX", "Scale9OriginY"} | {
    side + key for side in ("Left", "Right", "Top", "Bottom") for key in ("Margin", "Eage")
}


def built(site):
    files = [site.build(kit.panel(site)), site.build(kit.cell(site))]
    site.save()
    return [site.root / file for file in files]


def unity_objects(path):
    """Each object's class or script, with its keys at every depth above the lists' items."""
    for document in path.read_text("utf-8-sig").split("\n--- ")[1:]:
        header, kind = document.split("\n")[:2]
        script = re.search(r"m_Script: \{fileID: (-?\d+), guid: (\w+)", document)
        body = re.sub(r"\n( +)- .*(\n\1 .*)*", "", document)
        keys = re.findall(r"^ +(\w+):(?= |$)(?<! type:)", body, re.MULTILINE)
        yield (kind, script and script.groups(), header.endswith("stripped")), frozenset(keys)


def creator_objects(path):
    """Less the key that version 3.8 gives to everything, so that older objects can vouch for the rest."""
    objects = json.loads(path.read_bytes())
    return ((stored.get("__type__"), frozenset(stored) - {"__editorExtras__"}) for stored in objects)


def studio_objects(path):
    root = ElementTree.parse(path).getroot()
    for node in root.iter():
        if node.get("ctype", "").endswith("ObjectData"):
            yield (root.tag, node.tag, node.get("ctype")), frozenset([*node.attrib, *(child.tag for child in node)])


@cache
def shapes(folder, read, *suffixes):
    found = defaultdict(set)
    for path in (path for path in folder.rglob("*") if path.suffix in suffixes):
        for kind, keys in read(path):
            found[kind].add(keys)
    return found


def strangers(files, read, saved):
    """Of the classes that the corpus has, those whose keys no saved object has, with what differs from the nearest."""
    made = {(kind, keys) for file in files for kind, keys in read(file) if saved[kind] and keys not in saved[kind]}
    return {kind: min((keys ^ old for old in saved[kind]), key=len) for kind, keys in made}


def references(value):
    if isinstance(value, dict) and "fileID" in value:
        yield str(value["fileID"]), value.get("guid")
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from references(item)


@pytest.mark.parametrize(
    "site",
    [f"unity/{name}" for name in ("starforce", "piratepanic", "screennavigator", "decentraland-crlf", "gdk")],
    indirect=True,
)
def test_unity_files_load_elsewhere_and_have_the_editors_keys(corpus, site):
    files = built(site)
    assert strangers(files, unity_objects, shapes(corpus / "unity", unity_objects, ".prefab")) == {}
    panel, cell = (
        {entry.anchor: entry for entry in pytest.importorskip("unityparser").UnityDocument.load_yaml(str(file)).entries}
        for file in files
    )
    assert len(panel) == files[0].read_text("utf-8").count("\n--- ")
    assert kit.WORDS in [getattr(entry, key, None) for entry in panel.values() for key in ("m_Text", "m_text")]
    metas = (meta.read_text("utf-8") for meta in site.root.rglob("*.meta"))
    guids = {re.search(r"guid: (\w+)", meta)[1] for meta in metas} | {"0000000000000000e000000000000000"}
    cell_guid = re.search(r"guid: (\w+)", files[1].with_suffix(".prefab.meta").read_text("utf-8"))[1]
    for entry in panel.values():
        for file_id, guid in references({key: value for key, value in vars(entry).items() if key != "m_Script"}):
            assert guid is None or guid in guids
            assert file_id in {None: {"0", *panel}, cell_guid: {"100100000", *cell}}.get(guid, {file_id})


@pytest.mark.parametrize("site", ["unity/screennavigator"], indirect=True)
@pytest.mark.parametrize(
    ("version", "has", "lacks"),
    [
        ("6000.0.1f1", "m_TextWrappingMode: 1", "m_RootOrder"),
        ("2019.4.1f1", "m_textAlignment: 514", "m_RaycastPadding"),
        ("2018.4.1f1", "m_Script: {fileID: -765806418", "m_SelectedSprite"),
        (None, "m_ConstrainProportionsScale", "m_AddedGameObjects"),  # The project's own prefabs are from 2021.
    ],
)
def test_unity_files_follow_the_editors_version(site, version, has, lacks):
    stated = site.root / "ProjectSettings" / "ProjectVersion.txt"
    stated.write_text(f"m_EditorVersion: {version}") if version else stated.unlink()
    file = site.build(kit.panel(site))
    assert has.encode() in site.workspace.read(file)
    assert lacks.encode() not in site.workspace.read(file)
    assert site.load(file).check() == []


@pytest.mark.parametrize(
    "site",
    ["cocos3/oops", "cocos3/ui-demo", "cocos2/catan", "cocos2/uiframework", "cocos2/so-many-games"],
    indirect=True,
)
def test_creator_objects_have_the_editors_keys(corpus, site):
    files = built(site)
    saved = shapes(
        corpus / ("cocos2" if (site.root / "project.json").exists() else "cocos3"),
        creator_objects,
        ".prefab",
        ".scene",
        ".fire",
    )
    odd = strangers(files, creator_objects, saved)
    # The corpus has only an old Toggle, which has since gained what a Button has.
    assert odd.pop("cc.Toggle", set()) <= frozenset().union(*saved["cc.Button"])
    assert odd == {}
    assert {kind for file in files for kind, _ in creator_objects(file) if not saved[kind]} <= UNSEEN_CREATOR


@pytest.mark.parametrize(
    "site", ["csd/card-game", "csd/tap-heros", "csd/widget-samples/UICheckBox_Editor_1"], indirect=True
)
def test_studio_nodes_have_the_editors_keys(corpus, site):
    """A node leaves out what is zero or false, so it has what all of its class have, and nothing that none has."""
    files = built(site)
    saved = shapes(corpus / "csd", studio_objects, ".csd")
    known = UNSEEN_STUDIO.union(*(*sets for sets in saved.values()))
    for kind, keys in {*studio_objects(file) for file in files}:
        assert keys <= known, kind
        assert not saved[kind] or frozenset.intersection(*saved[kind]) - keys <= ZERO_IN_STUDIO, kind
