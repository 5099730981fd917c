import pytest

from tests.engines.cocos_creator.kit import Game


@pytest.fixture(params=[3, 2], ids=["creator3", "creator2"])
def game(request, tmp_path):
    return Game(tmp_path, request.param)


@pytest.fixture
def game3(tmp_path):
    return Game(tmp_path, 3)


@pytest.fixture
def game2(tmp_path):
    return Game(tmp_path, 2)
