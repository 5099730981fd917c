"""The server, driven by the official client over real stdio."""

import asyncio
import base64
import io
import json
import shutil
import sys

import pytest
from mcp import Client, StdioServerParameters
from PIL import Image

import uipatch
from tests.support.projects import DESIGNS, Shop, cli, nodes, piece, snapshot

SHOP = "Assets/UI/Shop.prefab"


@pytest.fixture(autouse=True)
def design(shop):
    shutil.copy(DESIGNS / "spring.psd", shop.root)


def talk(shop, conversation, *options):
    async def main():
        server = StdioServerParameters(command=sys.executable, args=["-m", "uipatch", "mcp", str(shop.root), *options])
        async with Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                data = json.loads(result.content[0].text)
                assert result.is_error is not data["ok"]
                data["codes"] = [fault["code"] for fault in data["diagnostics"]]
                data["pictures"] = [Image.open(io.BytesIO(base64.b64decode(part.data))) for part in result.content[1:]]
                return data

            await conversation(call, {tool.name for tool in (await client.list_tools()).tools})

    asyncio.run(main())


def test_bind_and_unbind_leave_a_pieces_other_assembler(shop):
    both = ["image", "layout"]
    pieces = [piece(both, "Panel/Ribbon", "Window/Ribbon"), piece(both, "Panel/Background", "Window/Bg")]
    blueprint = shop.root / "shop.yaml"
    blueprint.write_text(f"version: 1\nreference: {SHOP}\ndesign: spring.psd\npieces: {json.dumps(pieces)}\n")

    async def edit(call, tools):
        layout = {"blueprint": "shop.yaml", "assembler": "layout"}
        assert (await call("unbind", **layout, target="Window/Ribbon"))["saved"]
        assert (await call("bind", **layout, target="Window/Bg", source="Panel/Shelf"))["saved"]

    talk(shop, edit)
    changes = {(change.node, change.assembler) for change in uipatch.plan(blueprint).changes}
    assert changes == {("Window/Ribbon", "image"), ("Window/Bg", "image"), ("Window/Bg", "layout")}


def test_a_whole_reskin(shop):
    async def reskin(call, tools):
        assert tools == {*"inspect render draft bind unbind plan apply diff check new find undo".split()}  # noqa: SIM905
        listed = await call("inspect", file=SHOP, path="Window/Wallet")
        assert listed["nodes"][0]["path"] == "Window/Wallet"
        assert (await call("render", file="spring.psd", layer="Panel/Ribbon"))["pictures"]
        assert (await call("draft", prefab=SHOP, design="spring.psd", output="shop.yaml"))["saved"]
        assert (await call("unbind", blueprint="shop.yaml", target="Backdrop"))["saved"]
        bind = {"blueprint": "shop.yaml", "target": "Window/Title", "assembler": ["text", "layout"]}
        wrong = await call("bind", **bind, source="Panel/Titel")
        assert (wrong["saved"], wrong["codes"][0]) == (False, "layer-not-found")
        assert (await call("bind", **bind, source="Panel/Title", options={"only": ["text"]}))["saved"]

        before = snapshot(shop.root)
        stale = await call("plan", blueprint="shop.yaml")
        assert max(stale["pictures"][0].size) == 1024
        assert snapshot(shop.root) == before
        assert (await call("apply", plan_id="shop.yaml"))["codes"] == ["plan-unknown"]
        shop.retype(shop.reference, "RestockButton", "RestockButton ")
        assert "plan-stale" in (await call("apply", plan_id=stale["plan_id"]))["codes"]
        shop.retype(shop.reference, "RestockButton ", "RestockButton")

        applied = await call("apply", plan_id=(await call("plan", blueprint="shop.yaml"))["plan_id"])
        assert nodes(shop.root / applied["output"])["Window/Title"].label.text == "Spring Festival"
        changed = {(c["node"], c["field"]) for c in (await call("diff", old=SHOP, new=applied["output"]))["changes"]}
        assert {field for node, field in changed if node in ("Window/Title", "Backdrop")} == {"text"}
        assert (await call("check", prefab=applied["output"]))["ok"]
        assert (await call("undo"))["ok"]
        assert snapshot(shop.root) == before

    talk(shop, reskin)


def test_find_and_new(shop):
    async def generate(call, _):
        found = await call("find", design="spring.psd", layer="Panel/Goods/Cell 1")
        assert "ShopCell.prefab" in json.dumps(found["matches"][0])
        badge = {"design": "spring.psd", "layer": "Panel/Badge"}
        assert (await call("new", **badge, output="Assets/UI/Badge.prefab"))["pictures"]
        assert not (await call("new", **badge, output=SHOP))["ok"]

    talk(shop, generate)


def test_nothing_outside_the_project_or_protected_is_reached(shop, tmp_path):
    other = Shop(tmp_path / "other")
    (shop.root / "link").symlink_to(other.root)
    (shop.root / "uipatch.yaml").write_text("protected: [Assets/Scenes]")
    secret = other.root / "Assets/UI/Sprites/coin.png"
    blueprints = {
        "a.yaml": {"reference": f"link/{SHOP}"},
        "b.yaml": {"reference": SHOP, "design": str(DESIGNS / "spring.psd")},
        "c.yaml": {"reference": SHOP, "pieces": [piece("image", None, "Backdrop", file=str(secret))]},
        "d.yaml": {"reference": SHOP, "output": "link/Assets/UI/New.prefab"},
    }
    for name, keys in blueprints.items():
        (shop.root / name).write_text(json.dumps({"version": 1} | keys))
    before = snapshot(tmp_path)

    async def wander(call, _):
        for file in (str(other.reference), f"../other/game/{SHOP}", f"link/{SHOP}"):
            assert (await call("inspect", file=file))["codes"] == ["outside-project"]
        for name in blueprints:
            assert "outside-project" in (await call("plan", blueprint=name))["codes"]
        outputs = {
            "link/x.yaml": "outside-project",
            "uipatch.yaml": "not-a-blueprint",
            "Assets/Scenes/x.yaml": "protected-path",
            "a.yaml": "file-exists",
        }
        for output, code in outputs.items():
            assert (await call("draft", prefab=SHOP, output=output))["codes"] == [code]

    talk(shop, wander)
    assert snapshot(tmp_path) == before


def test_read_only_writes_nothing_at_all(shop):
    shop.write(piece("image", "Panel/Ribbon", "Window/Ribbon"))
    before = set(shop.folder.rglob("*"))

    async def look(call, tools):
        assert tools.isdisjoint({"apply", "bind", "unbind", "new", "undo"})
        assert (await call("plan", blueprint=str(shop.blueprint)))["changes"]
        assert not (await call("draft", prefab=SHOP, design="spring.psd", output="shop.yaml"))["saved"]

    talk(shop, look, "--read-only", "--designs", str(DESIGNS), "--designs", str(shop.folder))
    assert set(shop.folder.rglob("*")) == before


def test_results_are_bounded(tmp_path):
    from uipatch.mcp.replies import reply

    result = reply({"ok": True, "changes": [{"new": "x" * 5000}] * 5000}, tmp_path)
    data = json.loads(result.content[0].text)
    assert len(result.content[0].text) < 40_000
    assert len(data["changes"]) + data["changes_omitted"] == 5000


def test_the_skill_installs_with_its_references(tmp_path):
    assert cli("init", "--skill", cwd=tmp_path).returncode == 0
    skill = tmp_path / ".agents/skills/uipatch/SKILL.md"
    assert skill.read_text("utf-8").startswith("---\nname: uipatch\ndescription: ")
    assert {path.name for path in skill.parent.iterdir()} == {"SKILL.md", "blueprints.md", "faults.md"}
    skill.write_text("edited")
    with pytest.raises(uipatch.UipatchError, match="already exists"):
        uipatch.install_skill(tmp_path)
