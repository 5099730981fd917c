"""The command as scripts and people meet it."""

import json
import subprocess
import sys

import pytest
from ruamel.yaml import YAML

import uipatch
from sample_projects.maker.psd import Pixels, write_psd
from tests.support.generated import plate
from tests.support.projects import DESIGNS, cli, piece, snapshot

TITLE = piece("text", "Panel/Title", "Window/Title")


def test_plan_apply_and_undo_as_json(shop):
    shop.write(TITLE)
    planned, applied, again = (
        json.loads(cli(verb, shop.blueprint, "--json").stdout) for verb in ("plan", "apply", "apply")
    )
    assert planned == applied
    assert applied["output"] == str(shop.output)
    assert applied["output"] in applied["files"]
    words = {
        "node": "Window/Title",
        "assembler": "text",
        "field": "text",
        "new": "Spring Festival",
        "source": "Panel/Title",
    }
    assert any(words.items() <= change.items() for change in applied["changes"])
    assert (again["files"], again["changes"]) == ([], applied["changes"])
    assert json.loads(cli("undo", "--json", cwd=shop.root).stdout)["ok"]
    assert not shop.output.exists()


def test_people_get_a_summary_by_node_and_faults_by_line(shop):
    done = cli("apply", shop.write(TITLE).name, DESIGNS / "spring.psd", cwd=shop.folder)
    assert "  Window/Title\n" in done.stdout
    assert '-> "Spring Festival"' in done.stdout
    refused = cli("apply", shop.write(TITLE | {"target": "Window/Titel"}).name, cwd=shop.folder)
    assert refused.returncode == 1
    assert refused.stderr.startswith("shop.yaml:6: error: ")


@pytest.mark.parametrize(
    ("arguments", "status", "code"),
    [
        (["apply"], 2, "usage"),
        (["inspect", "a.prefab", "--canvas", "big"], 2, "usage"),
        (["plan", "none.yaml"], 1, "file-not-found"),
        (["inspect", "."], 1, "file-unreadable"),
        (["undo"], 1, "nothing-to-undo"),
    ],
)
def test_a_failure_is_json_too(tmp_path, arguments, status, code):
    done = cli(*arguments, "--json", cwd=tmp_path)
    result = json.loads(done.stdout)
    assert (done.returncode, result["ok"], result["diagnostics"][0]["code"]) == (status, False, code)
    assert {"code", "severity", "message", "file", "line"} <= result["diagnostics"][0].keys()


def test_inspect_gives_the_documented_keys(shop):
    prefab = json.loads(cli("inspect", shop.reference, "--json", "--canvas", "1600x900").stdout)
    assert (prefab["engine"], prefab["project"]) == ("unity", str(shop.root))
    button = next(node for node in prefab["nodes"] if node["path"] == "Window/BuyButton")
    assert (button["kind"], button["visible"], button["text"]) == ("button", True, None)
    assert (shop.root / button["sprite"]).is_file()
    assert {"image", "layout"} <= set(button["accepts"])
    design = json.loads(cli("inspect", DESIGNS / "spring.psd", "--json").stdout)
    title = next(layer for layer in design["layers"] if layer["path"] == "Panel/Title")
    assert (design["size"], title["text"], title["font_size"]) == ([1280, 720], "Spring Festival", 40)


def test_printed_paths_paste_into_yaml_and_cannot_act_on_the_terminal(tmp_path):
    names = ["a, b", "x #1", "[b]", "*", "it's: so", "\x1b[2J", "null", "- x", "按钮", "twin", "twin"]
    write_psd(tmp_path / "d.psd", (9, 9), [Pixels(name, plate(8, 8, "red")) for name in names])
    printed = cli("inspect", tmp_path / "d.psd").stdout
    assert "\x1b" not in printed
    pasted = [
        YAML(typ="safe").load(f"{{source: {line.split('  ')[0]}}}")["source"] for line in printed.splitlines()[1:]
    ]
    assert pasted == [layer.path for layer in uipatch.inspect(tmp_path / "d.psd").root.children]


def test_a_console_that_is_not_utf8_still_gets_the_rest():
    done = cli("inspect", DESIGNS / "spring.psd", env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert "Panel/Title" in done.stdout


def test_start_up_imports_no_heavy_library():
    code = "import sys, uipatch.cli; print([m for m in ('pydantic', 'numpy', 'PIL', 'yaml') if m in sys.modules])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_an_output_option_overwrites_no_other_kind_of_file(shop):
    shop.write(TITLE)
    before = snapshot(shop.folder)
    assert cli("apply", shop.blueprint, "--html", shop.reference).returncode == 2
    assert cli("plan", shop.blueprint, "-o", shop.blueprint).returncode == 1
    assert snapshot(shop.folder) == before


def test_a_mistyped_design_is_not_taken_for_a_second_blueprint(shop):
    blueprint, before = shop.write(TITLE), snapshot(shop.root)
    done = cli("apply", blueprint, "autumn.pds")
    assert (done.returncode, "autumn.pds is no blueprint" in done.stderr) == (2, True)
    assert snapshot(shop.root) == before


def test_pictures_and_pages_are_not_written_to_protected_paths(shop):
    (shop.root / "uipatch.yaml").write_text("protected: [Art]\n")
    (shop.root / "Art").mkdir()
    for arguments in (
        ("render", shop.reference, "-o", "Art/a.png"),
        ("plan", shop.write(TITLE), "--html", "Art/a.html"),
    ):
        done = cli(*arguments, cwd=shop.root)
        assert (done.returncode, 'protected by "Art"' in done.stderr) == (1, True)
    assert not list((shop.root / "Art").iterdir())
    assert cli("render", shop.reference, "-o", "a.png", cwd=shop.root).returncode == 0
