import os

import pytest

# CI has no real model, and counts a skip as a failure.
collect_ignore = [] if os.environ.get("UIPATCH_TEST_MODEL") else ["test_real_model.py"]


@pytest.fixture(autouse=True)
def _no_provider_settings(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_API_BASE", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
