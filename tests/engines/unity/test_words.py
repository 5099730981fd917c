import pytest

from tests.engines.unity.kit import To, button, image, node, text, tmp
from tests.engines.unity.test_writing import font_asset
from uipatch.engines.building import Part
from uipatch.engines.typesetting import shown_words
from uipatch.model import Field, Label, Rect

OPEN = "<noparse><</noparse>"


@pytest.mark.parametrize(
    ("settings", "words", "stored"),
    [
        ({}, "Press <b> or <#F00>", f"Press {OPEN}b> or {OPEN}#F00>"),
        ({}, "x</noparse><BR>", f"x{OPEN}/noparse>{OPEN}BR>"),
        ({}, r"C:\new\users\docs", r"C:\\new\\users\docs"),
        ({}, r"a < b > c <Empty> <3 \o/", r"a < b > c <Empty> <3 \o/"),
        ({"m_isRichText": 0}, r"a<b>\n", r"a<b>\\n"),
        ({"m_parseCtrlCharacters": 0}, r"C:\new\u0041", r"C:\new<noparse>\</noparse>u0041"),
    ],
)
def test_text_mesh_pro_escapes_only_what_it_would_parse(game, settings, words, stored):
    scene = game.scene(node("P", tmp(**settings)))
    assert game.splice(scene, (".", Field.TEXT, words)).diagnostics == []
    after = game.edit(scene, (".", Field.TEXT, words))
    assert f"m_text: {stored}\n" in after.data.decode()
    assert after.root.label.text == shown_words(after.root.label) == words


def test_stored_escapes_are_read_as_they_show_and_keep_their_bytes(game):
    scene = game.scene(node("P", tmp(m_text=r"a\nb\u0041\uD83D\uDE00")))
    assert scene.root.label.text == "a\nbA😀"
    assert game.splice(scene, (".", Field.TEXT, "a\nbA😀")).data == scene.data
    mixed = game.scene(node("Q", tmp(m_text="x<b><noparse><i></noparse></b>")))
    assert shown_words(mixed.root.label) == "x<i>"


@pytest.mark.parametrize(
    ("label", "words", "shown"),
    [
        (text(m_RichText=1), "a <b>c</b>", "a c"),
        (text(m_RichText=1), "Press <b> or <s>", None),
        (text(m_RichText=0), "a <b>c</b>", None),
        (tmp(m_isRichText=0, m_parseCtrlCharacters=0), r"\u0041", r"\u0041"),
    ],
)
def test_markup_that_cannot_be_escaped_gets_a_warning(game, label, words, shown):
    scene = game.scene(node("P", label))
    data, found = game.splice(scene, (".", Field.TEXT, words))
    assert [fault.code for fault in found] == (["text-markup"] if shown else [])
    assert shown_words(game.load(scene.file, data).root.label) == (shown or words)


@pytest.mark.parametrize("words", [r"a<b>\n", r"\u0041\n"])
def test_a_generated_label_shows_its_words_as_typed(game, words):
    label = Part(name="L", kind="label", rect=Rect(0, 0, 90, 30), label=Label(words, 20, font=font_asset(game)))
    root = Part(name="P", kind="panel", rect=Rect(0, 0, 90, 30), children=[label])
    data = game.project.build("Assets/P.prefab", root.link())
    assert shown_words(game.load("Assets/P.prefab", data).root.children[0].label) == words
    assert (b"m_parseCtrlCharacters: 1" in data) == ("u0041" in words)


def test_words_that_an_input_field_replaces_get_a_warning(game):
    field = button("Name", m_TextComponent=To("Value.Text"), m_Placeholder=To("Hint.Text"), m_Text="Bob")
    scene = game.scene(node("P", node("Name", image(), field, node("Value", text()), node("Hint", text()))))
    (warning,) = game.splice(scene, ("Name/Value", Field.TEXT, "Al"), ("Name/Hint", Field.TEXT, "Al")).diagnostics
    assert (warning.code, warning.node) == ("text-overwritten", "Name/Value")
    assert 'input field "Name"' in warning.message
    assert '"Name/Hint"' in warning.remedy
    assert game.splice(scene, ("Name/Value", Field.TEXT, "Bob"), ("Name/Value", Field.FONT_SIZE, 9.0)).diagnostics == []


def test_words_that_a_dropdown_replaces_get_a_warning(game):
    scene = game.scene(node("P", image(), button("P", m_CaptionText=To("Caption.TMP")), node("Caption", tmp())))
    (warning,) = game.splice(scene, ("Caption", Field.TEXT, "Al")).diagnostics
    assert "dropdown" in warning.message
