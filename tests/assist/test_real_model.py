"""Collected only if UIPATCH_TEST_MODEL is set: see docs/models.md. It tests the way to a model, not its judgement."""

import os

import uipatch
from tests.assist.drafts import doubtful_draft
from tests.support.projects import codes, fault
from uipatch.assist.chooser import model_chooser


def test_a_real_model_gives_valid_answers_and_is_paid_once(shop):
    name, address = os.environ["UIPATCH_TEST_MODEL"], os.environ.get("UIPATCH_TEST_API_BASE")
    choose, draft = model_chooser(name, api_base=address, timeout=300), doubtful_draft(shop)
    settled, again = choose(draft), choose(draft)
    print(fault(settled, "model-usage").message, settled.text, sep="\n")
    assert not codes(settled, "warning"), settled.diagnostics
    assert ": 0 calls" not in fault(settled, "model-usage").message
    assert ": 0 calls" in fault(again, "model-usage").message
    assert again.text == settled.text
    uipatch.save_draft(settled, overwrite=True)
    assert uipatch.plan(settled.path).ok
