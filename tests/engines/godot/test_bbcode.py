import json
import os
import random
import shutil
import subprocess

import pytest

from tests.engines.godot.game import Game
from tests.engines.godot.test_real_engine import need
from uipatch.engines.godot.bbcode import BBCode
from uipatch.engines.typesetting import shown_words
from uipatch.model import Field, Label


def rich(tmp_path, major, lines="bbcode_enabled = true"):
    game = Game(tmp_path, major)
    return game, game.load(f'[gd_scene format={major - 1}]\n\n[node name="R" type="RichTextLabel"]\n{lines}\n')


@pytest.mark.parametrize(
    ("major", "words", "stored"),
    [
        (4, "Press [b] for [1/3]", 'text = "Press [lb]b] for [1/3]"'),
        (4, "[lb]", 'text = "[lb]lb]"'),
        (4, "[1/3] [x] [B] [it's]", 'text = "[1/3] [x] [B] [it\'s]"'),
        (3, "Press [b]", 'bbcode_text = "Press [[u][/u]b]"'),
        (3, "[1/3] [p] [lb]", 'bbcode_text = "[1/3] [p] [lb]"'),
    ],
)
def test_only_what_would_be_parsed_is_escaped(tmp_path, major, words, stored):
    game, scene = rich(tmp_path, major)
    after = game.edit(scene, (scene.root.id, Field.TEXT, words))
    assert stored in after.data.decode().splitlines()
    assert after.root.label.text == shown_words(after.root.label) == words


@pytest.mark.parametrize(
    ("lines", "stored"),
    [("", "[b] [ghost]"), ("bbcode_enabled = true\ncustom_effects = [null]", "[lb]b] [lb]ghost]")],
)
def test_the_labels_settings_say_what_is_a_tag(tmp_path, lines, stored):
    game, scene = rich(tmp_path, 4, lines)
    assert f'text = "{stored}"' in game.edit(scene, (scene.root.id, Field.TEXT, "[b] [ghost]")).data.decode()


def test_escapes_among_tags_are_previewed():
    assert shown_words(Label("[b][lb]i[rb][/b]", 9, markup="bracket")) == "[i]"


SHOW = """extends SceneTree
func _init():
	var label = RichTextLabel.new()
	for stored in {samples}:
		label.parse_bbcode(stored)
		print("shown:", label.{getter}())
	label.free()
	quit()
"""


@pytest.mark.parametrize("major", [4, 3])
def test_godot_shows_escaped_words_as_typed(tmp_path, major):
    program = need(major)
    display = [] if major == 4 or os.environ.get("DISPLAY") else ["xvfb-run", "-a"]
    if display and not shutil.which(display[0]):
        pytest.skip("Godot 3 needs a display.")
    names = "b i u s p x lb br hrs img url font color table cell ul wave pulse left hint char dropcap /b /u"
    parts = [*names.split(), *"[[[[]]]'\"= ", "[b]", "[i]", " x=1]", "=red]"]
    dice = random.Random(0)
    samples = [f"[{name}{end}]z" for name in names.split() for end in ("", "=1", " x", " x=1")]
    samples += ["".join(dice.choices(parts, k=10)) + "z" for _ in range(1000)]
    stored = json.dumps([BBCode(major, has_effects=False).escape(words) for words in samples])
    (tmp_path / "show.gd").write_text(
        SHOW.format(samples=stored, getter="get_parsed_text" if major == 4 else "get_text")
    )
    options = ["--headless"] if major == 4 else ["--audio-driver", "Dummy"]
    command = [*display, program.path, *options, "-s", "show.gd"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60).stdout
    assert [line.removeprefix("shown:") for line in log.splitlines() if line.startswith("shown:")] == samples
