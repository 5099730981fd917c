import pytest

from tests.support.projects import ENGINES, Shop


@pytest.fixture(params=ENGINES)
def shop(request, tmp_path):
    return Shop(tmp_path, request.param)
