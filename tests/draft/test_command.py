import json
import shutil
import subprocess
import sys

import pytest

import uipatch
from benchmarks.drafting import score, scramble
from benchmarks.reskin import reskin
from tests.draft.screens import BAR, POPUP, Screen, image, popup_layers, sources
from tests.support.model_server import Failure, model_server
from tests.support.projects import DESIGNS, ENGINES, Shop, cli, snapshot
from uipatch.draft.editing import entries, header, switch_on


@pytest.fixture
def doubtful(tmp_path):
    screen = Screen(tmp_path, [*POPUP[:3], image("Panel/Fill", BAR), *POPUP[3:]])
    screen.draw(popup_layers())
    return screen


def draft(screen, *options):
    return cli("draft", screen.scene, screen.design, "-o", screen.blueprint, *options)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_sample_shop_drafts_as_its_example_has_it(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    before = snapshot(tmp_path)
    result = uipatch.draft_blueprint(shop.reference, DESIGNS / "spring.psd", output=shop.blueprint)
    assert snapshot(tmp_path) == before
    uipatch.save_draft(result)
    changes = {(change.node, change.field): change.source for change in uipatch.plan(shop.blueprint).changes}
    assert changes["Window/Bg", "sprite"] == "Panel/Background"
    assert changes["Window/BuyButton", "sprite.pressed"] == "Panel/Buy/pressed"
    assert changes["Window/Goods/Content/Cell5/Icon", "sprite"] == "Panel/Goods/Cell 5/icon"
    assert changes["Window/Title", "text"] == "Panel/Title"
    assert [node for node, field in changes if field == "size"] == ["Window/Ribbon"]
    assert "Mockup" in header(result.text)["exclude"]
    assert "Window/Snowman" in result.unmatched_nodes


def test_a_skeleton_offers_every_kind_of_piece_and_passes_plan(shop):
    assert cli("draft", shop.reference, "-o", shop.blueprint).returncode == 0
    text = shop.blueprint.read_text("utf-8")
    offered = {(entry.piece["target"], entry.piece["assembler"]): entry for entry in entries(text)}
    assert offered["Window/BuyButton", "image"].piece["states"].keys() == {"hover", "pressed", "disabled"}
    assert "Icon" in offered["Window/Goods/Content", "list"].piece["cell"]
    assert offered[".", "mount"].piece["slot"] == "offerCell"
    assert "Window/Close/RedDot" in header(text)["keep"]
    shop.blueprint.write_text(switch_on(text, offered["Window/Banner", "mount"].line), "utf-8")
    assert uipatch.plan(shop.blueprint).ok


def test_json_returns_the_questions_and_binds_none_of_them(doubtful):
    result = json.loads(draft(doubtful, "--json").stdout)
    assert [option["id"] for option in result["questions"][0]["options"]] == ["1", "none"]
    assert not {question["node"] for question in result["questions"]} & {piece["target"] for piece in result["pieces"]}
    assert uipatch.plan(doubtful.blueprint).ok


def test_questions_are_answered_at_the_prompt(doubtful):
    command = [
        sys.executable,
        "-m",
        "uipatch",
        "draft",
        doubtful.scene,
        doubtful.design,
        "-o",
        doubtful.blueprint,
        "--ask",
    ]
    done = subprocess.run(command, input="7\nnone\n1\n", capture_output=True, encoding="utf-8", check=True)
    assert "Which layer is the image of Panel/Bar?" in done.stderr
    changed = {change.node for change in uipatch.plan(doubtful.blueprint).changes}
    assert {"Panel/Fill", "Panel/Bar"} & changed == {"Panel/Fill"}


def test_the_draft_is_written_when_the_model_fails(doubtful):
    with model_server(Failure(401)) as server:
        done = draft(doubtful, "--model", "openai/local", "--api-base", server.url, "--json")
    result = json.loads(done.stdout)
    assert server.requests
    assert (result["ok"], len(result["questions"]), doubtful.blueprint.exists()) == (True, 2, True)
    assert "model-failed" in [fault["code"] for fault in result["diagnostics"]]


def test_a_blueprint_is_replaced_only_with_force(doubtful):
    doubtful.blueprint.write_text("mine")
    done = draft(doubtful)
    assert (done.returncode, doubtful.blueprint.read_text()) == (1, "mine")
    assert draft(doubtful, "--force").returncode == 0
    printed = cli("draft", doubtful.scene, doubtful.design, cwd=doubtful.folder).stdout
    assert printed == doubtful.blueprint.read_text("utf-8")


def test_update_rewrites_the_file_and_its_open_questions(doubtful):
    draft(doubtful)
    layers = popup_layers()
    layers[2].name = "bar"
    doubtful.draw(layers)
    assert "图层 3 -> bar" in cli("draft", "--update", doubtful.blueprint, doubtful.design).stdout
    assert "图层 3" not in doubtful.blueprint.read_text("utf-8")


def test_a_folder_gives_a_blueprint_for_each_prefab_that_the_design_shows(doubtful):
    (doubtful.folder / "broken.tscn").write_text("[gd_scene format=3]\n[node")
    (doubtful.folder / "empty.tscn").write_text('[gd_scene format=3]\n[node name="A" type="Node"]\n')
    out = doubtful.folder / "out"
    done = cli("draft", doubtful.folder, doubtful.design, "-o", out, "--html", out / "index.html", "--json")
    assert [result["ok"] for result in json.loads(done.stdout)["results"]] == [False, True, True]
    assert (done.returncode, sorted(path.name for path in out.iterdir())) == (1, ["index.html", "screen.yaml"])
    assert uipatch.plan(out / "screen.yaml").ok


@pytest.mark.parametrize(
    "arguments",
    [[], ["a.psd"], ["a.tscn", "b.tscn"], ["a.tscn", "--notes", "n.txt"], ["a.tscn", "-o", "a.tscn", "--force"]],
)
def test_wrong_usage(arguments):
    assert cli("draft", *arguments).returncode == 2


def test_a_real_design_matches_its_older_prefab_without_its_names(corpus, tmp_path):
    pairs = corpus / "psd" / "pairs"
    prefab = next(shutil.copytree(pairs / "baum2-2017", tmp_path / "game").rglob("Sample.prefab"))
    scramble(pairs / "baum2-2019" / "Sample.psd", tmp_path / "new.psd", 1)
    names, scrambled = (
        {layer.id: layer for layer in uipatch.inspect(path).root.walk()}
        for path in (pairs / "baum2-2019" / "Sample.psd", tmp_path / "new.psd")
    )
    true_names = {layer.path: names[number].name for number, layer in scrambled.items()}
    found = sources(uipatch.draft_blueprint(prefab, tmp_path / "new.psd", output=tmp_path / "b.yaml"))
    assert len(found) >= 12
    assert [true_names[layer] for layer in found.values()] == [node.rpartition("/")[2] for node in found]


@pytest.mark.parametrize("project", ["unity/starforce", "godot4/deck-builder", "cocos3/backpack", "csd/widget-samples"])
def test_reskinned_real_screens_are_matched_and_pass_plan(corpus, tmp_path, project):
    from tests.support.generated import prefabs

    folder, design = shutil.copytree(corpus / project, tmp_path / "game"), tmp_path / "new.psd"
    truths = ((prefab, truth) for prefab in prefabs(folder) if (truth := reskin(prefab, design, 0)))
    counts = [
        score(uipatch.draft_blueprint(prefab, design, output=tmp_path / "b.yaml"), truth)
        for _, (prefab, truth) in zip(range(3), truths, strict=False)
    ]
    right, bound, parts = (sum(count[key] for count in counts) for key in ("right", "bound", "parts"))
    assert all(count["passes"] for count in counts)
    assert right >= 0.9 * bound
    assert right >= 0.8 * parts > 0
