import gc
import os
from pathlib import Path

import pytest

from tests.support.projects import Shop


def pytest_collection_finish():
    """Thousands of collected tests would otherwise be walked by every full collection."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def corpus():
    """The folder of real projects and designs. Copy a project before patching it."""
    folder = os.environ.get("UIPATCH_CORPUS")
    if not folder:
        pytest.skip("UIPATCH_CORPUS is not set")
    return Path(folder).resolve()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has the corpus, Godot and a browser, so a test that skips there has failed."""
    report = yield
    if report.skipped and os.environ.get("UIPATCH_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture
def shop(tmp_path):
    """A copy of the Unity sample."""
    return Shop(tmp_path)
