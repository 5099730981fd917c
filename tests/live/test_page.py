"""The live page, used in Chromium as a person would."""

import io
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from PIL import Image

import uipatch
from tests.assist.drafts import doubtful_draft
from tests.live.serving import serving
from tests.support.browser import chromium, chromium_path, settle, visit
from tests.support.projects import piece, snapshot

pytestmark = pytest.mark.skipif(not chromium_path(), reason="Chromium is not installed")
SCREEN = 1280, 720
ON_SHELF, ON_BUY, ON_BADGE, ON_CARD = (490, 366), (860, 610), (218, 90), (510, 280)


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@contextmanager
def reviewing(browser, blueprint):
    with serving(blueprint) as client, visit(browser, SimpleNamespace(as_uri=lambda: client.url)) as page:
        yield page


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def click(page, side, point, **options):
    picture = page.locator(f'#strip [data-side="{side}"]')
    box = picture.bounding_box()
    position = {"x": point[0] / SCREEN[0] * box["width"], "y": point[1] / SCREEN[1] * box["height"]}
    picture.click(position=position, **options)


def result_at(page, point):
    """Whether the result is more green or more blue there. The old skin is blue."""
    picture = Image.open(io.BytesIO(page.locator('#strip [data-side="after"]').screenshot())).convert("RGB")
    _, green, blue = picture.resize(SCREEN).getpixel(point)
    return "green" if green > blue else "blue"


def chosen(page):
    return [page.locator(f'#binder [name="{name}"]').input_value() for name in ("layer", "node", "role")]


def test_answer_rebind_switch_off_and_apply(browser, shop):
    draft, before = doubtful_draft(shop), snapshot(shop.folder)
    with reviewing(browser, draft.path) as page:
        assert page.locator("#questions article").count() == 4
        assert result_at(page, ON_SHELF) == "blue"
        page.locator("article", has_text="Window/Goods?").get_by_role("button", name="Panel/Shelf").click()
        settle(page)
        assert page.locator("#questions article").count() == 3
        assert result_at(page, ON_SHELF) == "green"

        click(page, "design", ON_BUY)
        click(page, "after", ON_BUY)
        assert chosen(page) == ["Panel/Buy/normal", "Window/BuyButton", "image"]
        page.locator("#layer-art").wait_for()
        press(page, "Bind")

        page.locator("#tabs").get_by_text("Pieces").click()
        press(page, "Window/Goods", "switch")
        assert result_at(page, ON_SHELF) == "blue"
        press(page, "Undo")
        press(page, "Window/Ribbon", "switch")
        assert snapshot(shop.folder) == before

        press(page, "Approve and apply")
        assert "Applied" in page.locator("#notice").inner_text()
        assert page.locator("#apply").is_disabled()
    plan = uipatch.plan(draft.path, check=True)
    assert plan.ok
    assert {(change.node, change.source) for change in plan.changes} == {
        ("Window/Goods", "Panel/Shelf"),
        ("Window/BuyButton", "Panel/Buy/normal"),
    }
    assert "# ? Which layer is the image of Window/Bg?" in draft.path.read_text("utf-8")


def test_a_refused_blueprint_without_a_frame_is_mended_by_clicking(browser, shop):
    name = "</script><img src=x onerror=alert(1)>"
    shop.write(piece("image", name, "Window/Goods"), canvas=[1280, 800])
    with reviewing(browser, shop.blueprint) as page:
        assert page.locator("#apply").is_disabled()
        assert name in page.locator("#findings").inner_text()
        page.locator("#tabs").get_by_text("Pieces").click()
        press(page, "Window/Goods")
        click(page, "design", ON_CARD)
        click(page, "design", ON_CARD)
        assert chosen(page) == ["Panel/Goods/Cell 1", "Window/Goods", "image"]
        click(page, "design", ON_SHELF)
        click(page, "design", ON_BADGE, modifiers=["Shift"])
        press(page, "Rebind")
        assert page.locator("#apply").is_enabled()
        page.keyboard.press("Control+s")
        settle(page)
    assert '"source": [Panel/Shelf, Panel/Badge/rosette]' in shop.blueprint.read_text()
    assert not shop.output.exists()


def test_a_piece_is_moved_and_a_colleagues_edit_is_not_overwritten(browser, shop):
    with reviewing(browser, shop.write(piece("image", "Panel/Shelf", "Window/Wallet"))) as page:
        page.get_by_label("Layer", exact=True).select_option("Panel/Shelf")
        page.get_by_label("Node", exact=True).select_option("Window/Goods")
        press(page, "Move its piece here")
        assert page.locator("#pieces .path").all_text_contents() == ["Window/Goods"]
        shop.retype(shop.blueprint, "Window/Wallet", "Window/Ribbon")
        press(page, "Save blueprint")
        assert "changed on disk" in page.locator("#notice").inner_text()
        press(page, "Reload it")
        assert page.locator("#pieces .path").all_text_contents() == ["Window/Ribbon"]
