import pytest

from tests.engines.godot.game import Game


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / "game")


@pytest.fixture
def game3(tmp_path):
    return Game(tmp_path / "game3", major=3)
