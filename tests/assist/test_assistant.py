"""The door to a model, through litellm, against a server on loopback."""

import json
import socket
from dataclasses import replace
from types import SimpleNamespace

import pytest
from PIL import Image

from tests.support.model_server import HANG, Failure, data_of, images_of, model_server
from uipatch import UipatchError
from uipatch.assist import Assistant, Figure, Model, Step, reply_schema
from uipatch.assist.assistant import REPAIRS
from uipatch.assist.model import ATTEMPTS, LONGEST_NOTES
from uipatch.assist.redaction import redact

STEP = Step(
    "pick",
    "Pick an even number.",
    {"layer": "图层 1"},
    reply_schema(number={"type": "integer", "enum": [1, 2, 3, 4]}),
    lambda reply: [f"{reply['number']} is odd."] if reply["number"] % 2 else [],
)
PICTURED = replace(STEP, figures=[Figure("A red square:", Image.new("RGB", (8, 8), "red"))])
GOOD = {"number": 2}


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr("uipatch.assist.model.time", SimpleNamespace(sleep=taken.append))
    return taken


def assistant(server, folder, name="openai/local", **options):
    return Assistant(Model(name, api_base=server.url, **options), folder)


def failure(helper, step=STEP):
    with pytest.raises(UipatchError) as caught:
        helper.ask(step)
    return caught.value.diagnostics[0]


def events(folder):
    return [json.loads(line)["event"] for line in (folder / ".uipatch/model/log.jsonl").read_bytes().splitlines()]


def test_transport_failures_are_retried_in_place_and_bad_replies_are_repaired(tmp_path, pauses):
    script = Failure(429, headers={"Retry-After": "7"}), HANG, '{"number": ', {"number": 3}, GOOD
    with model_server(*script) as server:
        helper = assistant(server, tmp_path, timeout=2)
        assert helper.ask(STEP) == GOOD
    first, second, third, after_broken, after_wrong = (request["messages"] for request in server.requests)
    assert first == second == third
    assert pauses == [7, 2]
    assert "not JSON" in after_broken[-1]["content"]
    assert after_wrong[-2] == {"role": "assistant", "content": '{"number": 3}'}
    assert "3 is odd." in after_wrong[-1]["content"]
    assert server.requests[0]["response_format"]["json_schema"]["schema"] == STEP.schema
    assert events(tmp_path) == ["error", "error", "reply", "invalid", "reply", "invalid", "reply"]
    assert "3 calls, 3,000 tokens in and 30 out, cost unknown" in helper.usage().message


@pytest.mark.parametrize("reply", ['```json\n{"number": 2}\n```', '<think>{"number": 1}?</think>\n{"number": 2}'])
def test_a_wrapped_reply_needs_no_repair(reply):
    assert STEP.judge(reply) == (GOOD, [])


@pytest.mark.parametrize("reply", ["", "2", "[" * 2000, '{"number": 6}', '{"number": 2, "run": "x"}', "null"])
def test_the_schema_is_checked_before_the_validator(reply):
    assert STEP.judge(reply)[1]


def test_repairs_are_bounded_and_a_later_run_asks_afresh(tmp_path):
    with model_server(*[{"number": 9}] * (1 + REPAIRS), GOOD) as server:
        assert failure(assistant(server, tmp_path)).code == "model-invalid"
        assert len(server.requests) == 1 + REPAIRS
        assert assistant(server, tmp_path).ask(STEP) == GOOD


@pytest.mark.parametrize(("action", "requests"), [(Failure(503), ATTEMPTS), (Failure(401), 1), (b"<html>", ATTEMPTS)])
def test_retries_are_bounded_and_a_failed_model_is_left_alone(tmp_path, action, requests):
    with model_server(action) as server:
        helper = assistant(server, tmp_path)
        assert failure(helper).code == failure(helper, PICTURED).code == "model-failed"
    assert len(server.requests) == requests


def test_a_server_that_is_not_running_is_named_as_the_cause(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server = SimpleNamespace(url=f"http://127.0.0.1:{closed.getsockname()[1]}/v1")
        assert "Connection" in failure(assistant(server, tmp_path)).message


def test_a_broken_run_resumes_in_the_middle_of_a_repair(tmp_path):
    with model_server({"number": 1}, Failure(401), GOOD) as server:
        failure(assistant(server, tmp_path))
        assert assistant(server, tmp_path).ask(STEP) == GOOD
        assert server.requests[2] == server.requests[1]
        again = assistant(server, tmp_path)
        assert again.ask(STEP) == GOOD
    assert len(server.requests) == 3
    assert "0 calls, 0 tokens in and 0 out, cost $0.0000; 2 from checkpoints" in again.usage().message


def test_a_checkpoint_is_for_one_model_and_one_input_and_may_be_damaged(tmp_path):
    (notes := tmp_path / "notes.txt").write_bytes("\ufeff春节".encode())
    with model_server(GOOD) as server:
        for step in (STEP, PICTURED, replace(STEP, data={"layer": "other"})):
            assistant(server, tmp_path).ask(step)
        assistant(server, tmp_path, "openai/other").ask(STEP)
        assistant(server, tmp_path, notes=notes).ask(STEP)
        for checkpoint in tmp_path.glob(".uipatch/model/*.json"):
            checkpoint.write_bytes(checkpoint.read_bytes()[:-3])
        assert assistant(server, tmp_path).ask(STEP) == GOOD
    assert len(server.requests) == 6
    assert data_of(server.requests[4]) == {"notes": "春节", "layer": "图层 1"}


def test_a_listed_model_is_priced_and_gets_images_only_if_it_takes_them(tmp_path):
    with model_server(GOOD) as server:
        helper = assistant(server, tmp_path, "openai/gpt-4o")
        helper.ask(PICTURED)
        assistant(server, tmp_path, "openai/gpt-3.5-turbo").ask(PICTURED)
    assert [len(images_of(request)) for request in server.requests] == [1, 0]
    assert "cost $0.0026" in helper.usage().message  # $2.50 and $10 a million.


@pytest.mark.parametrize("refusal", [Failure(400), Failure(500, "image input is not supported")])
def test_a_server_that_refuses_images_is_sent_no_more(tmp_path, refusal):
    with model_server(lambda request: refusal if images_of(request) else GOOD) as server:
        helper = assistant(server, tmp_path)
        assert helper.ask(PICTURED) == helper.ask(replace(PICTURED, data={})) == GOOD
    assert [len(images_of(request)) for request in server.requests] == [1, 0, 0]


def test_a_server_without_a_structured_mode_reads_the_schema_in_the_prompt(tmp_path):
    with model_server(lambda request: Failure(400) if "response_format" in request else GOOD) as server:
        assert assistant(server, tmp_path).ask(STEP) == GOOD
    assert json.dumps(STEP.schema) in server.requests[-1]["messages"][0]["content"]


def test_the_environment_names_the_server_and_its_key_is_never_shown(tmp_path, monkeypatch, capfd):
    key = "hunter2-abcdef"
    with model_server(f"Your key is {key}", Failure(401, f"Incorrect key: {key}")) as server:
        monkeypatch.setenv("OPENAI_API_KEY", key)
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        message = failure(Assistant(Model("openai/local"), tmp_path)).message
    assert server.keys == [f"Bearer {key}"] * 2
    assert "Incorrect key: [secret]" in message
    assert key.encode() not in (tmp_path / ".uipatch/model/log.jsonl").read_bytes()
    assert capfd.readouterr() == ("", "")


def test_secrets_in_an_address_are_hidden():
    address = "http://me:pass%21word@127.0.0.1/v1?token=abcdefgh"
    assert redact(f"{address} pass!word sk-proj-12****89", address) == (
        "http://[secret]@127.0.0.1/v1?token=[secret] [secret] [secret]"
    )


@pytest.mark.parametrize(
    ("content", "code"),
    [(b"x" * (LONGEST_NOTES + 1), "notes-too-long"), ("商店".encode("gbk"), "not-utf8")],
    ids=[0, 1],
)
def test_unusable_notes_are_refused_before_any_call(tmp_path, content, code):
    (tmp_path / "notes.txt").write_bytes(content)
    with pytest.raises(UipatchError) as caught:
        Model("openai/local", tmp_path / "notes.txt")
    assert caught.value.diagnostics[0].code == code
