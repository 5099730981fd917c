import pytest

from tests.support.browser import chromium, chromium_path


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright")
    if not chromium_path():
        pytest.skip("Chromium is not installed")
    with chromium() as launched:
        yield launched
