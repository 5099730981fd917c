import pytest


@pytest.fixture
def game(tmp_path):
    """An empty Godot 4 project."""
    (root := tmp_path.resolve() / "game").mkdir()
    (root / "project.godot").write_text("config_version=5\n")
    return root
