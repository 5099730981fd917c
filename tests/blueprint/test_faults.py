"""Mistakes in a blueprint: each with its line and remedy, all in one run."""

import pytest

import uipatch
from sample_projects.maker.psd import Group, Pixels, write_psd
from tests.support.generated import plate
from tests.support.projects import codes, fault, piece, snapshot

TITLE = piece("text", "Panel/Title", "Window/Title")
FIRST_PIECE = 6


def typed(shop, *lines):
    with shop.write().open("a", encoding="utf-8") as stream:
        stream.write("\n".join(lines) + "\n")
    return uipatch.plan(shop.blueprint)


def test_every_fault_is_reported_in_one_run(shop):
    result = typed(
        shop,
        "  - {source: Panel/Title, targt: Window/Title, assembler: text}",
        "  - {source: Panel/Ribon, target: Window/Ribbon, assembler: image}",
        "  - {source: Panel/Shelf, target: Window/Goods, assembler: imag}",
        "  - {source: Panel/Background, target: Window/Bgg, assembler: image, tnit: keep}",
        "  - {source: Panel/Goods, target: Window/Goods/Content, assembler: list, cell: {Icon: {sorce: icon}}}",
        "keep: [Window/Clos]",
        "exlude: [Mockup]",
    )
    found = {(error.line, error.code): error.text for error in result.diagnostics}
    expected = {
        (6, "unknown-key"): '"target"',
        (7, "layer-not-found"): '"Panel/Ribbon"',
        (8, "invalid-value"): '"image"',
        (9, "unknown-key"): '"tint"',
        (9, "node-not-found"): '"Window/Bg"',
        (10, "unknown-key"): '"source"',
        (11, "node-not-found"): '"Window/Close"',
        (12, "unknown-key"): '"exclude"',
    }
    assert found.keys() == expected.keys()
    assert all(spelling in found[key] for key, spelling in expected.items())


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("  - {source: Panel/Title, target: Window/Icon[2], assembler: text}", "quotes"),
        ("keep: [**/RedDot]", "quotes"),
        ("\t- {source: Panel/Title}", "tabs"),
        ('keep: ["Window\\Close"]', "backslash"),
        ("  - {source: Panel/Title, target: Window/A, B, assembler: text}", "comma"),
        ("  - {source: Panel/Title，target: Window/Title, assembler: text}", "full-width"),
        ("version: 1", "already set on line 1"),
        ("  - {target: Window/Bg, assembler: image, tint: red}", "colour"),
        ("  - {source: Panel/Title, target: Window/Title, assembler: text, only: [sprite]}", "cannot add"),
        ("  - {source: Panel/Title, target: Window/Title, assembler: text, tint: keep}", "option of the image"),
        ('  - {source: Panel/Title, target: "Window/*", assembler: layout}', "one node"),
        ("  - {target: Window/Bg, assembler: image}", "needs a `source`"),
        ("  - {source: Panel/Shelf, target: Window/Bg, assembler: image, border: [1, 2]}", "border"),
        ("  - just words", "keys and values"),
    ],
)
def test_a_mistake_is_named_at_its_line(shop, line, said):
    errors = typed(shop, line).diagnostics
    assert any(said in error.text and error.line == FIRST_PIECE for error in errors), errors


def test_an_unquoted_colour_is_not_taken_for_a_comment(shop):
    result = typed(
        shop, "  - source: Panel/Shelf", "    target: Window/Bg", "    assembler: image", "    tint: #FF0000"
    )
    assert fault(result, "missing-value").line == FIRST_PIECE + 3


def test_a_newer_version_is_refused_before_its_keys_are_read(shop):
    assert codes(shop.plan(version=2, novelty=True)) == ["newer-version"]


def test_an_alias_bomb_is_refused(shop):
    bomb = ["a0: &a0 [x, x, x, x]", *(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]" for i in range(20))]
    assert codes(typed(shop, *bomb)) == ["yaml-too-large"]


def test_anchors_and_merges_work(shop):
    result = typed(
        shop,
        "  - &art {source: Panel/Shelf, target: Window/Goods, assembler: image}",
        "  - {<<: *art, target: Window/Wallet}",
    )
    assert {change.node for change in result.changes} == {"Window/Goods", "Window/Wallet"}


def test_a_kept_target_an_excluded_source_and_two_writers(shop):
    assert shop.refuse("target-kept", TITLE, keep=["Window"])
    assert shop.refuse("source-excluded", TITLE, exclude=["Panel"])
    assert f"line {FIRST_PIECE}" in shop.refuse("field-conflict", TITLE, TITLE).message
    assert shop.refuse("layer-not-found", TITLE, exclude=["**/nothing*"])
    assert shop.apply(TITLE | {"only": ["text"]}, TITLE | {"only": ["color"]})


def test_siblings_of_one_name_need_an_index(shop):
    twins = shop.refuse("layer-ambiguous", piece("image", "Mockup/red_dot", "Window/Bg"))
    assert '"Mockup/red_dot[1]", "Mockup/red_dot[2]"' in twins.message
    assert shop.apply(piece("image", "Mockup/red_dot[2]", "Window/Bg"))


def test_a_node_that_draws_nothing_points_to_those_that_do(shop):
    assert "Window/Bg" in shop.refuse("not-accepted", piece("image", "Panel/Shelf", "Window")).remedy


def test_names_that_look_like_other_types_are_text(shop):
    names = ["1", "no", "2024-01-01", "1.50"]
    write_psd(shop.folder / "d.psd", (64, 64), [Pixels(name, plate(20, 20, "red")) for name in names])
    for name in names:
        shop.write(design="d.psd")
        with shop.blueprint.open("a") as stream:
            stream.write(f"  - {{source: {name}, target: Window/Bg, assembler: image}}\n")
        assert {change.source for change in uipatch.plan(shop.blueprint).changes} == {name}


@pytest.mark.parametrize("same_id", [True, False])
def test_a_renamed_layer_is_offered_by_its_id_or_its_look(shop, same_id):
    art, bind = plate(40, 30, "red"), piece("image", "底板", "Window/Bg")
    write_psd(shop.folder / "d.psd", (64, 64), [Pixels("底板", art, id=70)])
    shop.apply(bind, design="d.psd")
    renamed = Pixels("图层 12", art, 5 if same_id else 0, id=70 if same_id else 71)
    write_psd(shop.folder / "d.psd", (64, 64), [Pixels("底板 2", plate(9, 9, "blue")), Group("组 1", [renamed])])
    assert shop.refuse("layer-not-found", bind, design="d.psd").remedy.split('"')[1] == "组 1/图层 12"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_it_from_another_folder(shop, encoding, monkeypatch):
    pieces = [piece("image", "Panel/货币栏/底板", "Window/Wallet"), TITLE]
    clean = shop.plan(*pieces)
    shop.write(*pieces, reference=shop.typed(shop.reference).replace("/", "\\"))
    shop.blueprint.write_bytes(shop.blueprint.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    monkeypatch.chdir(shop.root / "Assets")
    assert uipatch.plan("../../shop.yaml").files == clean.files


def test_settings_report_their_faults_too(shop):
    (shop.root / "uipatch.yaml").write_text("version: 1\ncanvas: wide\nfont: {Arial: a.ttf}\n")
    errors = shop.plan(TITLE).diagnostics
    assert {(error.file, error.line) for error in errors} == {(str(shop.root / "uipatch.yaml"), n) for n in (2, 3)}
    assert any('"fonts"' in error.text for error in errors)


@pytest.mark.parametrize("content", [b"8BPS\0\1 and no more", b"", b"version https://git-lfs.github.com/spec/v1\n"])
def test_a_broken_design_is_named(shop, content):
    (shop.folder / "broken.psd").write_bytes(content)
    shop.write(TITLE, design="broken.psd")
    files = snapshot(shop.folder)
    assert "broken.psd" in uipatch.apply(shop.blueprint).diagnostics[0].message
    assert snapshot(shop.folder) == files
    assert not (shop.root / ".uipatch").exists()
