"""The copy's identity, the .ccs, who uses a file, and real projects through `apply`."""

import json
import shutil
import xml.etree.ElementTree as ET

import pytest

import uipatch
from sample_projects.maker.psd import Pixels, write_psd
from tests.engines.cocos_studio.files import CCS, Game, changed_paths, csd, image, node
from tests.support.generated import generate, plate, prefabs
from tests.support.projects import fault, nodes
from uipatch.engines.protocol import User
from uipatch.model import UipatchError


def listed(folder, prefix=""):
    for entry in folder:
        name = prefix + entry.get("Name")
        yield from listed(entry, f"{name}/") if entry.tag == "Folder" else [name]


def test_a_copy_has_its_own_name_and_id_and_stays_in_the_resource_folder(game):
    scene = game.scene(node("A", "Sprite", 1, image()))
    copies = [game.project.copy(scene, f"cocosstudio/{name}.csd") for name in ("ui/春", "ui/春", "春")]
    assert copies[0] == copies[1] != copies[2]
    assert changed_paths(scene, game.reload(scene, copies[0])) == ["/file/PropertyGroup/ID", "/file/PropertyGroup/Name"]
    with pytest.raises(UipatchError, match="outside cocosstudio/"):
        game.project.copy(scene, "Main.csd")


def test_the_ccs_gains_and_loses_entries_in_its_own_style(game):
    original = game.write("../Game.ccs", CCS.format(version="3.10.0.0").replace("\n", "\r\n")).read_bytes()
    game.scene()
    game.write("ui/新/A&B.csd", csd(kind="Node"))
    files = ["cocosstudio/ui/新/A&B.csd", "cocosstudio/ui/new.png"]
    for _ in range(2):
        game.project.register([*files, "cocosstudio/ui/old.png", "shop.lock"], [])
    added = [
        '<Image Name="new.png" />',
        '<Folder Name="新">',
        '  <Project Name="A&amp;B.csd" Type="Node" />',
        "</Folder>",
    ]
    old = b'<Image Name="old.png" />'
    pending = game.project.workspace.pending
    assert pending["Game.ccs"] == original.replace(old, "\r\n          ".join([old.decode(), *added]).encode())
    game.project.register([], files)
    assert pending["Game.ccs"] == original


def test_an_old_ccs_with_an_empty_folder(tmp_path):
    game = Game(tmp_path, "2.1.0.0")
    game.write("../Game.ccs", CCS.format(version="2.1.0.0").replace("<Project", '<Folder Name="new" /><Project'))
    game.scene()
    game.write("new/A.csd", csd())
    game.project.register(["cocosstudio/new/A.csd"], [])
    entry = ET.fromstring(game.project.workspace.pending["Game.ccs"]).find(".//Folder[@Name='new']/Project")
    assert entry.attrib == {"Name": "A.csd"}


def test_users_are_files_that_nest_it_and_code_that_loads_what_it_is_published_as(game):
    game.write("ui/Cell.csd", csd(node("Icon", "Sprite", 1, image())))
    game.write("../src/shop.lua", 'cc.CSLoader:createNode("res/ui/Cell.csb")')
    game.write("../src/other.cpp", 'CSLoader::createNode("ui/BigCell.csb");')
    game.scene(node("Cell", "ProjectNode", 1, image(path="ui/Cell.csd")))
    assert game.project.users("cocosstudio/ui/Cell.csd") == [
        User("cocosstudio/Main.csd"),
        User("src/shop.lua", "res/ui/Cell.csb"),
    ]
    assert game.project.users("cocosstudio/ui/old.png") == [User("cocosstudio/ui/Cell.csd")]


def test_a_sprite_is_resized_with_new_art_but_not_without(game):
    reference = game.write(
        "Main.csd", csd(node("Icon", "Sprite", 1, image(), rect=(20, 30, 40, 20), anchor=(0.5, 0.5)))
    )
    original = reference.read_bytes()
    write_psd(game.root / "new.psd", (400, 300), [Pixels("icon", plate(90, 70, "red"), 100, 50)])

    def apply(*assemblers):
        pieces = [{"source": "icon", "target": "Icon", "assembler": assemblers}] if assemblers else []
        header = {"version": 1, "reference": str(reference), "output": str(reference), "design": "new.psd"}
        (game.root / "new.yaml").write_text(json.dumps(header | {"pieces": pieces}))
        return uipatch.apply(game.root / "new.yaml")

    assert "Add `image`" in fault(apply("layout"), "layout-driven").text
    assert apply("image", "layout").ok
    icon = nodes(reference)["Icon"]
    assert (icon.rect, icon.graphic.sprite.size) == ((100, 50, 90, 70), (90, 70))
    assert apply("image", "layout").files == ()
    assert apply().ok
    assert reference.read_bytes() == original
    assert (game.root / "Game.ccs").read_text() == CCS.format(version=game.version)


def test_real_files_patched_and_judged_by_another_parser(corpus, tmp_path):
    shutil.copytree(corpus / "csd", tmp_path / "csd", copy_function=shutil.copyfile)
    judged = 0
    for index, prefab in enumerate(prefabs(tmp_path / "csd")[::4]):
        (folder := tmp_path / str(index)).mkdir()
        if not (generated := generate(prefab, folder, layout=False)):
            continue
        result = uipatch.apply(generated.blueprint)
        assert result.ok, result.diagnostics
        before, after = (
            list(ET.parse(file).find(".//ObjectData").iterfind(".//Children/*")) for file in (prefab, result.output)
        )
        declared = {path.rpartition("/")[2].partition("[")[0] for path in (*generated.images, *generated.words)}
        assert [each.get("ActionTag") for each in before] == [each.get("ActionTag") for each in after]
        changed = {old.get("Name") for old, new in zip(before, after, strict=True) if own_data(old) != own_data(new)}
        assert changed == declared, prefab

        resources = result.project / "cocosstudio"
        entries = set(listed(ET.parse(next(result.project.glob("*.ccs"))).find(".//RootFolder")))
        made = {file.path.relative_to(resources).as_posix() for file in result.files if resources in file.path.parents}
        used = {each.get("Path") for each in ET.parse(result.output).iter()}
        assert made <= entries
        assert made - used == {result.output.relative_to(resources).as_posix()}
        judged += 1
    assert judged >= 10


def own_data(element):
    return element.attrib, [(child.tag, child.attrib) for child in element if child.tag != "Children"]
