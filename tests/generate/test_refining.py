"""`new --model`, against a scripted server on loopback."""

import pytest

import uipatch
from tests.generate.drawing import backdrop, design, disc, flat
from tests.support.model_server import Failure, data_of, model_server
from tests.support.projects import codes, nodes

NOTHING = {"changes": []}


def change(part, to):
    return {"changes": [{"id": part, "to": to}]}


@pytest.fixture
def generate(game, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    psd = design(game.parent, disc(300, 200, 40, name="Layer 1"), backdrop())
    (notes := game.parent / "brief.txt").write_text("The disc opens the map.")
    return lambda server: uipatch.new(psd, game / "a.tscn", model="openai/test", notes=notes, api_base=server.url)


def test_the_model_revises_kinds_names_and_anchors_once(generate):
    with model_server(change("p2", "button"), change("p2", "OpenMap"), change("p2", "bottom right")) as server:
        result = generate(server)
        assert generate(server).files == ()
    assert len(server.requests) == 3
    assert data_of(server.requests[0])["notes"] == "The disc opens the map."
    made = nodes(result.output, canvas=(840, 480))["OpenMap"]
    assert (made.kind, made.rect.x) == ("button", 500)


def test_a_finding_has_only_its_own_step_redone(generate):
    script = [NOTHING, change("p2", "Background"), change("p2", "../x"), change("p2", "Map"), NOTHING]
    with model_server(*script) as server:
        assert "Map" in nodes(generate(server).output)
    assert [len(request["messages"]) for request in server.requests] == [2, 2, 4, 6, 2]
    assert "same name" in server.requests[2]["messages"][-1]["content"]


def test_a_later_answer_can_send_the_model_back_to_an_earlier_step(generate):
    with model_server(NOTHING, change("p2", "MapButton"), NOTHING, change("p2", "button")) as server:
        assert nodes(generate(server).output)["MapButton"].kind == "button"
    assert "named as a button" in data_of(server.requests[3])["findings"][0]


@pytest.mark.parametrize(("reply", "code"), [(Failure(401), "model-failed"), (change("p2", "a b"), "model-invalid")])
def test_a_failing_model_leaves_what_was_inferred(generate, reply, code):
    with model_server(reply) as server:
        result = generate(server)
    assert code in codes(result, "warning")
    assert [part["name"] for part in flat(result.ir["parts"])] == ["Background", "Icon"]
