import pytest

from tests.engines.cocos_studio.files import Game


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)
