import pytest

from tests.engines.unity.kit import Game


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path.resolve())
