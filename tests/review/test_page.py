"""The review page in real Chromium. `visit` fails a test after any console error, dialog or request."""

import io
import json
import shutil

import pytest
from PIL import Image

import uipatch
from sample_projects.maker.psd import Pixels, Text, write_psd
from tests.support.browser import settle, visit
from tests.support.generated import plate
from tests.support.projects import DESIGNS, REPOSITORY, Shop, cli, piece
from uipatch.model import Rect
from uipatch.patch.assemble import no_progress
from uipatch.patch.planner import planning
from uipatch.review.page import plan_data

SKY = (20, 300)
"""A point of the canvas where only the backdrop shows."""


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    for name in ("blueprints", "sample_projects/unity", "sample_projects/designs"):
        shutil.copytree(REPOSITORY / name, folder / name, ignore=shutil.ignore_patterns("*.lock", "*_spring*"))
    blueprint = folder / "blueprints/unity_shop.yaml"
    lines = blueprint.read_text("utf-8").splitlines(keepends=True)
    blueprint.write_text("".join(line for line in lines if "Panel/Badge" not in line), "utf-8")  # Leaves a finding.
    done = cli("plan", blueprint, "--html", folder / "page.html", "--json")
    return folder / "page.html", json.loads(done.stdout)


@pytest.fixture
def page(browser, sample):
    with visit(browser, sample[0]) as opened:
        yield opened


def opened(browser, folder, html):
    (folder / "page.html").write_text(html, "utf-8")
    return visit(browser, folder / "page.html")


def on_screen(page, x, y, picture="#comparison"):
    box = page.locator(picture).bounding_box()
    return box["x"] + x / 1280 * box["width"], box["y"] + y / 720 * box["height"]


def colour_at(page, *point):
    x, y = on_screen(page, *point)
    shot = page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
    return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))


def choose(page, label):
    page.get_by_text(label, exact=True).click()
    settle(page)


def test_it_says_what_the_plan_says(page, sample):
    plan = sample[1]
    changes = len(plan["changes"]) + sum(len(chained["changes"]) for chained in plan["chained"])
    assert f"{changes} changes" in page.inner_text(".verdict")
    assert page.locator(".row").count() == len({change["node"] for change in plan["changes"]})
    cards = page.locator("article.card").all_inner_texts()
    assert [fault["code"] in card for fault, card in zip(plan["diagnostics"], cards, strict=True)] == [True, True]
    assert page.locator("#strip figcaption").all_inner_texts() == ["Before", "After", "Design"]
    assert str(sample[0].parent) not in sample[0].read_text("utf-8")


def test_the_slider_shows_each_side_by_mouse_and_by_key(page, sample):
    old, new = (
        uipatch.render(file).image.getpixel(SKY)[:3] for file in (sample[1]["reference"], DESIGNS / "spring.psd")
    )
    assert colour_at(page, *SKY) == pytest.approx(old, abs=8)
    page.mouse.move(*on_screen(page, 640, 360))
    page.mouse.down()
    page.mouse.move(*on_screen(page, -5, 360))
    page.mouse.up()
    assert colour_at(page, *SKY) == pytest.approx(new, abs=8)
    assert page.is_hidden("#inspector")
    page.press("#slider", "End")
    assert colour_at(page, *SKY) == pytest.approx(old, abs=8)


def test_the_difference_from_the_design_is_the_unused_badge_and_the_text(page):
    choose(page, "Difference")
    assert float(page.inner_text("#readout").partition("%")[0]) > 60
    choose(page, "Design / after")
    assert float(page.inner_text("#readout").partition("%")[0]) < 5
    badge, sky = colour_at(page, 195, 100), colour_at(page, *SKY)
    assert badge[0] > 150 > 80 > badge[2]
    assert len(set(sky)) == 1


def test_a_state_can_be_shown(page):
    normal = colour_at(page, 860, 630)
    page.select_option("#state", "disabled")
    settle(page)
    assert colour_at(page, 860, 630) != pytest.approx(normal, abs=16)


def test_a_click_shows_the_nodes_sprites_borders_and_blueprint_line(page, sample):
    page.mouse.click(*on_screen(page, 1070, 400, "[data-side=before]"))
    line = next(change["line"] for change in sample[1]["changes"] if change["node"] == "Window/Bg")
    text = page.inner_text("#inspector")
    for expected in ("Window/Bg", "window.png", "border 64 64 64 72", f"unity_shop.yaml:{line}", "[image, layout]"):
        assert expected in text
    assert page.locator("#inspector img").evaluate_all("all => all.map(image => image.naturalWidth > 0)") == [True] * 2
    assert "Window/Bg" in page.text_content(".row[aria-selected=true]")
    page.mouse.click(*on_screen(page, 1070, 400))
    assert page.inner_text("#inspector h3") == "Backdrop"
    page.mouse.click(*on_screen(page, 1070, 110))
    assert "under keep · unchanged" in page.inner_text("#inspector")


def test_a_finding_points_at_its_layer(page):
    page.get_by_role("link", name="Panel/Badge").click()
    assert page.get_attribute("[data-side=design] .marked", "d") == "M172 75h92v94h-92z"


def test_the_keyboard_filters_steps_and_closes(page):
    page.keyboard.press("/")
    page.keyboard.type("icon")
    page.keyboard.press("Tab")
    assert page.locator(".row:visible").count() == 6
    for key, cell in (("ArrowDown", 1), ("j", 2), ("End", 6), ("k", 5)):
        page.keyboard.press(key)
        assert page.inner_text("#inspector h3") == f"Window/Goods/Content/Cell{cell}/Icon"
    page.keyboard.press("Escape")
    assert page.is_hidden("#inspector")


def test_the_records_and_the_mounted_blueprints_view(page):
    page.click("#patch summary")
    operations = json.loads(page.inner_text("#patch pre div"))
    assert f"{len(operations)} stored values" in page.inner_text("#proof")
    page.click("#diff summary")
    page.locator("#diff .added", has_text="Spring Festival").wait_for()
    choose(page, "ShopCell_spring.prefab")
    assert "Spring Festival" not in page.inner_text("#diff")
    assert "unity_shop_cell.yaml" in page.inner_text("#blueprint")


def test_light_and_dark(browser, sample):
    with visit(browser, sample[0], width=420, color_scheme="dark") as page:
        ground = "getComputedStyle(document.body).backgroundColor"
        assert page.evaluate(ground) == "rgb(20, 22, 26)"
        page.click("#theme")
        assert page.evaluate(ground) == "rgb(244, 245, 247)"
        assert page.evaluate("document.documentElement.scrollWidth") <= 420


def test_hostile_names_stay_text_in_the_page_and_the_terminal(browser, shop):
    name, words = "<script>alert(1)<!--{{7}}", '</script><img src=x onerror="alert(2)">\x1b[2J\u202e'
    shop.retype(shop.reference, "m_Name: Snowman", f"m_Name: '{name}'")
    unused = "<img src=x onerror=alert(3)>\x1b]0;title\x07"
    layers = [Pixels(layer, plate(50, 50, "red"), 300, 300) for layer in (name, unused)]
    write_psd(shop.folder / "odd.psd", (1280, 720), [*layers, Text("words", words, 640, 90)])
    pieces = piece("image", name, f"Window/{name}"), piece("text", "words", "Window/Title")
    done = cli("plan", shop.write(*pieces, design=shop.folder / "odd.psd"), "--html", shop.folder / "page.html")
    assert "\\x1b]0;title" in done.stderr
    assert not set("\x1b\x07\u202e") & set(done.stdout + done.stderr)
    with visit(browser, shop.folder / "page.html") as page:
        assert name in page.text_content("#findings")
        assert unused in page.text_content("#findings")
        for row, expected in (("Title", words), ("alert(1)", name)):
            page.locator(".row", has_text=row).click()
            assert expected in page.text_content("#inspector")
        for record in ("blueprint", "diff", "patch"):
            page.click(f"#{record} summary")
            page.locator(f"#{record} pre", has_text="alert(").wait_for()
        assert (page.locator("script").count(), page.locator("img[src=x]").count()) == (2, 0)


def test_a_clean_plan_says_so_and_always_gives_the_same_page(browser, shop):
    shop.write(piece("image", None, "Window/Bg", tint="#FF0000"), design=None, output=shop.reference)
    next(shop.root.rglob("snowman.png")).write_text("damaged")
    html = uipatch.plan(shop.blueprint, page=True).page
    assert html == uipatch.plan(shop.blueprint, page=True).page
    with opened(browser, shop.folder, html) as page:
        assert "No findings" in page.inner_text(".verdict")
        assert page.is_hidden("#against-design")
        assert "snowman.png" in page.inner_text("#caveats")


def test_a_changed_node_is_in_the_picture_even_off_the_canvas(shop):
    shop.write(piece("image", None, "Window/Close", tint="#FF0000"), canvas=[200, 100])
    with planning(shop.blueprint, None, no_progress) as work:
        (view,) = plan_data(work)["views"]
    (close,) = (node["after"] for node in view["nodes"] if node["changes"])
    assert Rect(0, 0, *view["size"]).contains(Rect(*close))


def test_a_refused_plan_shows_why(browser, shop):
    html = uipatch.plan(shop.write(piece("image", "Backdrop", "Backdorp")), page=True).page
    with opened(browser, shop.folder, html) as page:
        assert "Refused" in page.inner_text(".verdict")
        assert "shop.yaml:6" in page.inner_text(".card.error")
        assert page.locator("#proof").count() == 0


def test_a_diff_shows_renamed_and_removed_nodes(browser, tmp_path):
    shop = Shop(tmp_path, "godot")
    sections = shop.reference.read_text("utf-8").replace('name="Ribbon"', 'name="Bow"').split("\n\n")
    shop.output.write_text("\n\n".join(part for part in sections if 'name="Snowman"' not in part), "utf-8")
    with opened(browser, tmp_path, uipatch.diff_page(uipatch.diff(shop.reference, shop.output))) as page:
        assert sorted(page.locator(".row small").all_inner_texts()) == ["name", "removed"]
        page.mouse.click(*on_screen(page, 130, 640, "[data-side=before]"))
        assert page.inner_text("#inspector h3") == "Window/Snowman"
    with opened(browser, tmp_path, uipatch.diff_page(uipatch.diff(shop.reference, shop.reference))) as page:
        assert "No changes" in page.inner_text(".verdict")
