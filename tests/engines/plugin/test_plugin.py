"""An engine from outside the package, found through its entry point by the real command."""

import json
from pathlib import Path

import pytest
from PIL import Image

from sample_projects.maker.psd import Pixels, Text, write_psd
from tests.support.projects import cli

INSTALLED = {"PYTHONPATH": str(Path(__file__).parent / "site")}
SHOP = """1 name="Shop" w=400 h=300\r
2 parent=1 name="Icon" x=20 y=20 w=64 h=64 image="art/icon.png" on_click="open_shop"\r
3 parent=1 name="Title" x=100.50 y=20 w=200 h=40 text="Shop" size=24 color="#FFFFFF"\r
"""
PIECES = [
    "  - {source: icon, target: Icon, assembler: [image, layout]}\n",
    "  - {source: title, target: Title, assembler: text, only: [text, font_size, color]}\n",
]


@pytest.fixture
def game(tmp_path):
    for folder in ("ui", "art"):
        (tmp_path / folder).mkdir()
    (tmp_path / "game.hudproj").touch()
    (tmp_path / "main.lua").write_text('load_hud("ui/shop.hud")')
    (tmp_path / "ui/shop.hud").write_bytes(SHOP.encode())
    Image.new("RGBA", (64, 64), "grey").save(tmp_path / "art/icon.png")
    icon = Pixels("icon", Image.new("RGBA", (80, 50), "red"), 30, 40)
    write_psd(tmp_path / "spring.psd", (400, 300), [icon, Text("title", '新春 "商店"', 120, 50, 30, (255, 200, 0))])
    return tmp_path


def apply(game, pieces, output):
    header = f"version: 1\nreference: ui/shop.hud\noutput: ui/{output}\ndesign: spring.psd\npieces:\n"
    (game / "shop.yaml").write_text(header + "".join(pieces))
    result = json.loads(cli("apply", "shop.yaml", "--json", cwd=game, env=INSTALLED).stdout)
    assert result["ok"], result["diagnostics"]
    return result


def test_a_blueprint_applies_through_an_engine_that_uipatch_does_not_ship(game):
    result = apply(game, PIECES, "spring.hud")
    (sprite,) = (path for path in game.rglob("*.png") if path.name != "icon.png")
    expected = SHOP.replace("x=20 y=20 w=64 h=64", "x=30 y=40 w=80 h=50")
    expected = expected.replace("art/icon.png", sprite.relative_to(game).as_posix())
    expected = expected.replace('"Shop" size=24 color="#FFFFFF"', r'"新春 \"商店\"" size=30 color="#FFC800"')
    assert (game / "ui/spring.hud").read_bytes() == expected.encode()
    assert "main.lua" in json.dumps(result["used_by"])
    assert apply(game, PIECES, "spring.hud")["files"] == []


def test_a_piece_that_is_taken_out_gives_back_the_old_values(game):
    apply(game, PIECES, "shop.hud")
    apply(game, PIECES[1:], "shop.hud")
    assert (game / "ui/shop.hud").read_bytes().split(b"\n")[:2] == SHOP.encode().split(b"\n")[:2]
    assert [path.name for path in game.rglob("*.png")] == ["icon.png"]


def test_the_format_is_unknown_without_the_entry_point_and_its_errors_are_reported_with_it(game):
    (game / "ui/shop.hud").write_text(SHOP + "4 parent=9")
    runs = (cli("inspect", "ui/shop.hud", "--json", cwd=game, env=env) for env in (None, INSTALLED))
    faults = [json.loads(run.stdout)["diagnostics"][0] for run in runs]
    assert [(fault["code"], fault["line"]) for fault in faults] == [("unknown-format", None), ("malformed-hud", 4)]
