"""Who may ask, and what is written when."""

import json
import shutil
import signal
import subprocess
import sys

import pytest

import uipatch
from tests.assist.drafts import doubtful_draft
from tests.live.serving import Client, serving
from tests.support.projects import DESIGNS, ENGINES, Shop, cli, piece, snapshot

SHELF = piece("image", "Panel/Shelf", "Window/Goods")
TITLE = {"node": "Window/Title", "role": "text", "layers": ["Panel/Title"]}


def test_only_the_token_from_this_origin_and_host_gets_in(shop):
    with serving(shop.write(SHELF)) as client, serving(shop.blueprint) as other:
        before, port = snapshot(shop.folder), client.url.split(":")[2].partition("/")[0]
        apply = json.dumps({"action": "apply", "revision": client.load()["live"]["revision"]})
        intruders = [
            {"target": "/"},
            {"target": "/?token=%E5%95%86"},
            {"target": "/?" + other.url.partition("?")[2]},
            {"Host": f"elsewhere.test:{port}"},
            {"Host": f"elsewhere.test:{port}", "Origin": f"http://elsewhere.test:{port}"},
            {"Origin": "null"},
            {"Origin": other.url.partition("/?")[0]},
        ]
        assert {client.fetch(body, **each)[0] for each in intruders for body in (None, apply)} == {403}
        assert client.fetch(target="/../shop.yaml?" + client.url.partition("?")[2])[0] == 404
        for malformed in ("{", "[]", '{"action": "apply"}', apply.replace("apply", "switch")):
            assert client.fetch(malformed)[0] == 400
        assert client.fetch("", **{"Content-Length": str(2**40)})[0] == 400
        assert snapshot(shop.folder) == before
        assert client.fetch(apply, Host=f"localhost:{port}", Origin=f"http://localhost:{port}")[0] == 200
    assert shop.output.exists()


@pytest.mark.parametrize("engine", ENGINES)
def test_nothing_is_written_before_approval_and_then_what_apply_would_write(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    draft, before = doubtful_draft(shop), snapshot(shop.folder)
    with serving(draft.path) as client:
        assert not client.send("answer", question="image:Window/Bg", option="2")
        assert snapshot(shop.folder) == before
        shown = {change["source"] for node in client.page["views"][0]["nodes"] for change in node["changes"]}
        assert not client.send("apply")
        assert (client.page["live"]["pending"], client.page["live"]["unsaved"]) == (0, False)
    plan = uipatch.plan(draft.path, check=True)
    assert plan.ok
    assert {change.source for change in plan.changes} == shown == {"Panel/Ribbon", "Panel/Background"}
    uipatch.undo(draft.path)
    assert snapshot(shop.folder) == before | {"shop.yaml": draft.path.read_bytes()}


def test_a_blueprint_that_changed_on_disk_is_not_overwritten(shop):
    with serving(shop.write(SHELF)) as client:
        client.send("bind", **TITLE)
        shop.retype(shop.blueprint, "pieces:", "# A colleague's remark.\npieces:")
        before = snapshot(shop.folder)
        assert client.load()["live"]["unsaved"]
        assert client.send("save") == client.send("apply") == ["blueprint-changed"]
        assert snapshot(shop.folder) == before
        client.send("reload")
        assert client.lines == shop.blueprint.read_text().splitlines()
        assert not client.page["live"]["can_undo"]


@pytest.mark.parametrize("changed", ["design", "reference"])
def test_an_approval_is_only_for_what_was_shown(shop, changed):
    design = shutil.copy(DESIGNS / "spring.psd", shop.folder)
    with serving(shop.write(SHELF, design=None), design) as client:
        client.send("bind", **TITLE)
        if changed == "design":
            shutil.copy(DESIGNS / "autumn.psd", design)
        else:
            shop.retype(shop.reference, "m_Name: Snowman", "m_Name: Snowwoman")
        before = snapshot(shop.folder)
        assert client.send("apply") == ["plan-stale"]
        assert snapshot(shop.folder) == before
        assert not client.send("apply")


def test_a_second_tab_cannot_act_on_what_it_has_not_seen(shop):
    with serving(shop.write(SHELF)) as client:
        (second := Client(client.url)).load()
        client.send("bind", **TITLE)
        assert second.send("apply") == ["page-stale"]
    assert second.lines == client.lines
    assert not shop.output.exists()


def test_a_refused_plan_is_not_applied_and_a_broken_file_ends_nothing(shop):
    with serving(shop.write(SHELF, design="gone.psd")) as client:
        assert client.send("apply") == ["plan-refused"]
        assert client.send("bind", **TITLE) == ["no-design"]
        shop.blueprint.write_text("pieces: [")
        status, text = client.fetch()
        assert (status, "not valid YAML" in text) == (409, True)
        shop.write(SHELF)
        assert client.load()["ok"]


def test_the_command_prints_its_address_at_once_and_stops_on_ctrl_c(shop):
    command = [sys.executable, "-m", "uipatch", "review", shop.write(SHELF), "--no-browser", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell starts background jobs, such as a test run, with Ctrl-C ignored.
    with subprocess.Popen(command, **pipes, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            assert url.startswith("http://127.0.0.1:")
            assert not Client(url).send("bind", **TITLE)
            taken = cli("review", shop.blueprint, "--no-browser", "--port", url.split(":")[2].partition("/")[0])
        finally:
            process.send_signal(signal.SIGINT)
        rest, errors = process.communicate(timeout=30)
    assert (process.returncode, rest) == (0, "")
    assert errors.endswith("the edits that were not saved are dropped.\n")
    assert (taken.returncode, "port-unavailable" in taken.stderr) == (1, True)


def test_a_wrong_argument_is_told_in_the_terminal(shop):
    for arguments in ([shop.folder / "gone.yaml"], [shop.write(SHELF), shop.folder / "gone.psd"]):
        with pytest.raises(uipatch.UipatchError, match="does not exist"):
            uipatch.LiveReview(*arguments)
