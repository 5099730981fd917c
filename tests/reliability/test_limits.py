"""What docs/limits.md allows is read, and what lies past it is refused in little memory and time."""

import io
import json
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

import uipatch
from sample_projects.maker.psd import Group, Pixels, write_psd
from tests.reliability import nests
from tests.support.projects import ENGINES, piece

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
every_engine = pytest.mark.parametrize("save", [getattr(nests, engine) for engine in ENGINES])

CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from uipatch.cli import main
main()
"""
DOT = Pixels("dot", Image.new("RGBA", (7, 5), "red"), 1, 2)


def refusal(*arguments):
    """The code of the one error that the command gives, with 400 MB and ten seconds of processor time."""
    done = subprocess.run([sys.executable, "-c", CAPPED, *arguments, "--json"], capture_output=True, text=True)
    assert done.returncode == 1, done.stderr
    (code,) = {fault["code"] for fault in json.loads(done.stdout)["diagnostics"] if fault["severity"] == "error"}
    return code


@every_engine
def test_the_deepest_tree_goes_through_every_command(tmp_path, save):
    file = save(tmp_path, "deep", depth=200)
    deepest = list(uipatch.inspect(file).root.walk())[-1]
    assert deepest.path.count("/") == 199
    assert uipatch.check(file).ok
    assert uipatch.render(file).image.width
    assert uipatch.diff_page(uipatch.diff(save(tmp_path, "shallow", depth=199), file))
    save(tmp_path, "cell")
    mount = piece("mount", None, deepest.parent.path, prefab=str(file.with_stem("cell")))
    blueprint = tmp_path / "deep.yaml"
    blueprint.write_text(json.dumps({"version": 1, "reference": str(file), "pieces": [mount]}))
    result = uipatch.plan(blueprint, page=True)
    assert result.ok, result.diagnostics


@every_engine
def test_the_longest_chain_of_prefabs_is_read(tmp_path, save):
    assert len(list(uipatch.inspect(nests.chain(save, tmp_path, 51)).root.walk())) == 51


@every_engine
def test_a_deeper_tree(tmp_path, save):
    with pytest.raises(uipatch.UipatchError, match="200"):
        uipatch.inspect(save(tmp_path, "deep", depth=201))
    assert refusal("inspect", save(tmp_path, "deep", depth=2000)) == "too-deep"


@every_engine
def test_a_tree_that_is_too_deep_only_with_its_nested_prefabs(tmp_path, save):
    files = [save(tmp_path, f"p{n}", depth=150, nested=[f"p{n + 1}"] if n < 20 else ()) for n in range(21)]
    assert refusal("inspect", files[0]) == "too-deep"


@every_engine
def test_a_longer_chain_of_prefabs(tmp_path, save):
    assert refusal("inspect", nests.chain(save, tmp_path, 400)) == "too-deep"


@every_engine
def test_a_prefab_that_nests_itself(tmp_path, save):
    save(tmp_path, "b", nested=["a"])
    assert refusal("inspect", save(tmp_path, "a", nested=["b"])) == "prefab-cycle"


@every_engine
def test_prefabs_that_multiply_at_each_level(tmp_path, save):
    assert refusal("inspect", nests.chain(save, tmp_path, 12, copies=30)) == "too-many-nodes"


def test_json_nested_too_deeply(tmp_path):
    file = nests.cocos_creator(tmp_path, "deep")
    file.write_text(file.read_text().replace('"_lpos": {}', f'"_lpos": {"[" * 100_000}{"]" * 100_000}'))
    assert refusal("inspect", file) == "malformed"


def test_godot_resources_that_double_at_each_level(tmp_path):
    file = nests.godot(tmp_path, "bomb")
    resources = '[sub_resource type="Resource" id="r0"]\n' + "".join(
        f'[sub_resource type="Resource" id="r{n + 1}"]\na = SubResource("r{n}")\nb = SubResource("r{n}")\n'
        for n in range(60)
    )
    file.write_text(file.read_text().replace("[node", f"{resources}[node"))
    assert refusal("inspect", file) == "malformed-scene"


def test_xml_entities_that_multiply(tmp_path):
    file = nests.cocos_studio(tmp_path, "bomb")
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    file.write_text(f'<!DOCTYPE GameFile [<!ENTITY e0 "ha">{entities}]><GameFile Name="&e12;" />')
    assert refusal("inspect", file) == "xml-dtd"


ALIASES = "e0: &e0 [x]\n" + "".join(f"e{n + 1}: &e{n + 1} [{f'*e{n}, ' * 10}]\n" for n in range(12))
MERGES = "e0: &e0 {x: 1}\n" + "".join(f"e{n + 1}: &e{n + 1} {{{f'<<: *e{n}, ' * 10}}}\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (ALIASES, "yaml-too-large"),
        (MERGES, "yaml-too-large"),
        ("keep: &all [*all]", "yaml-too-large"),
        ("keep: " + "[" * 600, "yaml-too-deep"),
        ("# padding\n" * 200_001, "file-too-large"),
    ],
    ids=["aliases", "merges", "loop", "brackets", "bytes"],
)
def test_yaml_that_grows_without_bound(tmp_path, text, code):
    (tmp_path / "bomb.yaml").write_text(text)
    assert refusal("plan", tmp_path / "bomb.yaml") == code


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (struct.pack(">2I", 48, 64), struct.pack(">2I", 48, 30_001)),
        (struct.pack(">2I", 48, 64), struct.pack(">2I", 16_000, 16_000)),
        (struct.pack(">4i", 2, 1, 7, 8), struct.pack(">4i", 2, 1, 2**31 - 1, 2**31 - 1)),
    ],
    ids=["wide canvas", "large canvas", "layer"],
)
def test_a_design_with_too_many_pixels(tmp_path, old, new):
    file = tmp_path / "huge.psd"
    write_psd(file, (64, 48), [DOT])
    file.write_bytes(file.read_bytes().replace(old, new, 1))
    assert refusal("render", file, "-o", tmp_path / "out.png") == "design-too-large"


def test_groups_nested_too_deeply(tmp_path):
    layer = DOT
    for _ in range(101):
        layer = Group("group", [layer])
    write_psd(tmp_path / "deep.psd", (64, 48), [layer])
    assert refusal("inspect", tmp_path / "deep.psd") == "design-too-deep"


def test_too_many_layers_for_one_prefab(shop):
    write_psd(shop.folder / "many.psd", (64, 48), [DOT] * 3001)
    assert refusal("new", shop.folder / "many.psd", "-o", shop.output) == "design-too-large"


def test_a_picture_with_too_many_pixels(shop):
    assert (
        refusal("render", shop.reference, "--canvas", "99999x99999", "-o", shop.folder / "a.png") == "picture-too-large"
    )


@pytest.mark.parametrize("size", [(20_000, 10), (12_000, 12_000), (100_000, 100_000)])
def test_a_png_with_too_many_pixels(shop, size):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">2I5B", *size, 8, 6, 0, 0, 0))
    (shop.folder / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(10**6))))
    assert refusal("plan", shop.write(piece("image", None, "Window/Ribbon", file="huge.png"))) == "image-too-large"


@pytest.mark.parametrize("width", [4000, 9e29])
def test_art_for_a_hairline_is_not_padded_without_bound(tmp_path, width):
    file = nests.godot(tmp_path, "line")
    line = f'[node name="Line" type="TextureRect" parent="."]\noffset_right = {width}\noffset_bottom = 1.0\n'
    file.write_text(f"{file.read_text()}{line}expand_mode = 1\n")
    Image.radial_gradient("L").save(tmp_path / "dot.png")
    blueprint = tmp_path / "line.yaml"
    pieces = [piece("image", None, "Line", file="dot.png")]
    blueprint.write_text(json.dumps({"version": 1, "reference": file.name, "pieces": pieces}))
    (sprite,) = (each.data for each in uipatch.plan(blueprint).files if each.path.suffix == ".png")
    assert Image.open(io.BytesIO(sprite)).width <= 16_384
