"""A season's design, layered as a designer would deliver it. Every season has the same layer paths."""

from collections.abc import Sequence
from typing import Any

from PIL import Image, ImageDraw

from sample_projects.maker import art, icons, shop
from sample_projects.maker.paint import dark, light
from sample_projects.maker.psd import DropShadow, Group, InnerShadow, Layer, Pixels, Stroke, Text
from sample_projects.maker.seasons import PRICES, Item, Season
from sample_projects.maker.shop import SCREEN, WINDOW, Box, Label, Node

# The new ribbon is wider and higher than winter's, and its title goes with it.
RIBBON = Box(370, 26, 540, 108)
TITLE = shop.TITLE.move(0, -8)


def layers(season: Season) -> list[Layer]:
    cells = zip(shop.CELLS, season.goods, PRICES, strict=True)
    ribbon_shadow = DropShadow(dark(season.ribbon, 0.8), 0.35, distance=4, size=6)
    panel = [
        _badge(),
        _text("Title", TITLE, Label(season.title, 40, "#fffbe6", dark(season.ribbon), shadow=True)),
        _pixels("Ribbon", RIBBON, art.ribbon(season, *RIBBON.size), effects=[ribbon_shadow]),
        _button("Buy", "Buy now", shop.BUY, season.buy),
        _button("Restock", "Restock", shop.RESTOCK, season.restock),
        _wallet(season),
        Group("Goods", [_cell(f"Cell {n}", season, *cell) for n, cell in enumerate(cells, 1)]),
        _pixels("Shelf", shop.GOODS, art.well(season, *shop.GOODS.size)),
        _background(season),
    ]
    backdrop = [
        _pixels("飘落", SCREEN, art.flurry(season, *SCREEN.size)),
        _pixels("远景", SCREEN, art.scenery(season, *SCREEN.size)),
    ]
    return [_guide("guide safe area", SCREEN.grow(-24)), _mockup(), Group("Panel", panel), Group("Backdrop", backdrop)]


def _pixels(name: str, box: Box, image: Image.Image, **options: Any) -> Pixels:
    """Cropped to its ink, as Photoshop stores a layer."""
    ink = image.getbbox() or (0, 0, 0, 0)
    return Pixels(name, image.crop(ink), box.x + ink[0], box.y + ink[1], **options)


def _text(name: str, box: Box, label: Label) -> Text:
    x, y = box.center
    stroke = [Stroke(label.outline, shop.OUTLINE_WIDTH)] if label.outline else []
    shadow = [DropShadow("black", 0.4, shop.SHADOW_DROP, size=0)] if label.shadow else []
    baseline = round(y + label.size * 0.36)
    return Text(name, label.text, x, baseline, label.size, label.color, "center", effects=stroke + shadow)


def _guide(name: str, box: Box) -> Pixels:
    image = Image.new("RGBA", box.size)
    ImageDraw.Draw(image).rectangle((0, 0, box.width - 1, box.height - 1), outline="cyan")
    return _pixels(name, box, image, visible=False)


def _background(season: Season) -> Group:
    paper = WINDOW.grow(-art.FRAME_WIDTH)
    inset = InnerShadow(dark(season.frame, 0.3), 0.4, distance=3, size=8)
    shadow = DropShadow("#24102e", 0.45, distance=6, size=16)
    children = [
        _guide("guide margins", WINDOW.grow(-36)),
        _pixels("纸面", paper, art.plate(season.paper, *paper.size, 23), effects=[inset]),
        _pixels("边框", WINDOW, art.frame(season, *WINDOW.size), effects=[shadow]),
    ]
    return Group("Background", children)


def _button(name: str, words: str, box: Box, color: str) -> Group:
    faces = [
        _pixels(state, box, art.button(color, state, *box.size), visible=state == "normal") for state in art.STATES
    ]
    return Group(name, [_text("label", shop.caption(box), Label(words, 28, outline=dark(color, 0.6))), *faces])


def _coin(name: str, box: Box) -> Pixels:
    return _pixels(name, box, icons.draw(icons.coin, icons.GOLD, box.width))


def _wallet(season: Season) -> Group:
    children = [
        _text("数量", shop.AMOUNT, Label("99,999", 26, light(icons.GOLD, 0.6))),
        _coin("金币", shop.WALLET_COIN),
        _pixels("底板", shop.WALLET, art.pill(season.frame, *shop.WALLET.size)),
    ]
    return Group("货币栏", children)


def _cell(name: str, season: Season, box: Box, item: Item, price: str) -> Group:
    at = box.x, box.y
    children = [
        _text("price", shop.CELL_PRICE.move(*at), Label(price, 20, light(icons.GOLD, 0.6))),
        _coin("coin", shop.CELL_COIN.move(*at)),
        _pixels("tag", shop.CELL_TAG.move(*at), art.pill(season.frame, *shop.CELL_TAG.size)),
        _text("name", shop.CELL_NAME.move(*at), shop.name_label(season, item.name)),
        _pixels("icon", shop.CELL_ICON.move(*at), icons.draw(item.icon, item.color, shop.CELL_ICON.width)),
        _pixels("card", box, art.card(season, *box.size)),
    ]
    return Group(name, children)


def _badge() -> Group:
    box = shop.BADGE.grow(-4)
    rosette = _pixels("rosette", box, icons.draw(icons.rosette, "#f0453a", box.width), effects=[DropShadow(size=3)])
    return Group("Badge", [_text("label", box, Label("NEW", 26, outline="#8c1d24")), rosette])


def _mockup() -> Group:
    """Stand-ins for what the game already has, pasted in to judge the whole."""
    prefabs = shop.prefabs()
    kept = [node for node in prefabs["Shop"].walk() if node.name in ("Close", "RedDot")]
    banner = _pasted(prefabs["SaleBanner"].children, shop.BANNER)
    return Group("Mockup", [*_pasted(kept, SCREEN), Group("banner", banner)])


def _pasted(nodes: Sequence[Node], origin: Box) -> list[Layer]:
    pasted: list[Layer] = []
    for node in reversed(nodes):
        box = node.box.move(origin.x, origin.y)
        if node.sprite:
            pasted.append(_pixels(node.sprite.name, box, node.sprite.image))
        elif node.label:
            pasted.append(_text(node.label.text, box, node.label))
    return pasted
