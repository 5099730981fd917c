import pytest

from uipatch.blueprint.actions import load_actions
from uipatch.model import UipatchError


def load(tmp_path, text):
    (tmp_path / "actions.yaml").write_text(text, "utf-8")
    return load_actions(tmp_path / "actions.yaml")


def test_steps_keep_their_lines_and_names_stay_text(tmp_path):
    actions = load(tmp_path, "version: 1\nactions:\n  - click: no\n  - wait: 3\n")
    assert [(a.verb, a.argument, a.origin.line) for a in actions] == [("click", "no", 3), ("wait", "3", 4)]


def test_every_faulty_step_is_reported(tmp_path):
    steps = ["clik: A", "wait: soon", "screenshot: ../x", "{hover: A, press: A}"]
    with pytest.raises(UipatchError, match="click") as error:
        load(tmp_path, "version: 1\nactions:\n" + "".join(f"  - {step}\n" for step in steps))
    assert sorted(fault.line for fault in error.value.diagnostics) == [3, 4, 5, 6]


def test_a_newer_version_is_refused(tmp_path):
    with pytest.raises(UipatchError, match="version 2"):
        load(tmp_path, "version: 2\nactions: []\n")
