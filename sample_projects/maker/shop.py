"""The winter shop, described once for all engines. Rectangles are from the top left of their prefab, y down."""

import hashlib
import uuid
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from sample_projects.maker import art, icons
from sample_projects.maker.paint import dark
from sample_projects.maker.seasons import PRICES, WINTER, Season

Files = dict[str, str | Image.Image]
"""What a writer makes, by path within its project."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def grow(self, by: int) -> Box:
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def move(self, dx: int, dy: int) -> Box:
        return self._replace(x=self.x + dx, y=self.y + dy)


class Sprite(NamedTuple):
    name: str
    image: Image.Image
    border: tuple[int, int, int, int] = (0, 0, 0, 0)
    """Left, top, right, bottom."""


class Label(NamedTuple):
    """One line, centred in its node."""

    text: str
    size: int
    color: str = "#ffffff"
    outline: str | None = None
    shadow: bool = False


OUTLINE_WIDTH = 2
SHADOW_DROP = 3
GRID_COLUMNS, GRID_GAP = 3, 12


@dataclass(eq=False)
class Node:
    name: str
    box: Box
    children: Sequence[Node] = ()
    _: KW_ONLY
    stretch: bool = False
    """It fills its parent. Any other node is anchored to its parent's centre."""
    sprite: Sprite | None = None
    label: Label | None = None
    states: Mapping[str, Sprite] = field(default_factory=dict)
    on_click: str = ""
    """Makes it a button, which calls this method of the root's script."""
    grid: bool = False
    prefab: Node | None = None
    """Makes it an instance."""
    overrides: Mapping[str, Sprite | str] = field(default_factory=dict)
    """A sprite or words for some children of the instance, by name."""
    script: str = ""
    fields: Mapping[str, Node] = field(default_factory=dict)
    """The script's references: each is a node of this prefab or the root of another."""

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


# The designs put most things in the same places.
SCREEN = Box(0, 0, 1280, 720)
WINDOW = Box(190, 88, 900, 600)
RIBBON = Box(410, 40, 460, 96)
TITLE = Box(480, 50, 320, 58)
CLOSE = Box(1040, 70, 68, 68)
BANNER = Box(226, 152, 240, 428)
GOODS = Box(482, 152, 572, 428)
WALLET = Box(238, 603, 228, 44)
WALLET_COIN = Box(226, 599, 52, 52)
AMOUNT = Box(284, 605, 164, 40)
RESTOCK = Box(618, 592, 200, 66)
BUY = Box(834, 592, 220, 66)
BADGE = Box(166, 70, 104, 104)
CELL = Box(0, 0, 172, 192)
CELL_NAME = Box(6, 5, 160, 30)
CELL_ICON = Box(36, 41, 100, 100)
CELL_TAG = Box(24, 146, 124, 34)
CELL_COIN = Box(28, 150, 26, 26)
CELL_PRICE = Box(54, 148, 84, 30)
CELLS = [
    CELL.move(GOODS.x + 16 + column * (CELL.width + GRID_GAP), GOODS.y + 16 + row * (CELL.height + GRID_GAP))
    for row in range(2)
    for column in range(GRID_COLUMNS)
]


def stable_bytes(*names: str) -> bytes:
    """Sixteen random-looking bytes for an id, the same on every run."""
    return hashlib.sha256("/".join(names).encode()).digest()[:16]


def stable_uuid(name: str) -> str:
    return str(uuid.UUID(bytes=stable_bytes(name), version=4))


def node_bytes(root: Node, node: Node, part: str) -> bytes:
    return stable_bytes(root.name, paths(root)[node], part)


@cache
def paths(root: Node) -> dict[Node, str]:
    found = {root: "."}
    for node in root.walk():
        found |= {child: f"{found[node]}/{child.name}".removeprefix("./") for child in node.children}
    return found


def float32(value: float) -> str:
    """The shortest spelling in single precision."""
    return np.format_float_positional(np.float32(value), trim="-")


def caption(box: Box) -> Box:
    """Where a button's label lies: above its lip."""
    return Box(box.x + 10, box.y + 6, box.width - 20, box.height - 18)


def name_label(season: Season, text: str) -> Label:
    return Label(text, 20, dark(season.frame, 0.68))


def icon_sprite(name: str, icon: icons.Icon, color: str, size: int) -> Sprite:
    return Sprite(name, icons.draw(icon, color, size))


@cache
def prefabs() -> dict[str, Node]:
    coin = icon_sprite("coin", icons.coin, icons.GOLD, WALLET_COIN.width)
    goods = [icon_sprite("item_" + item.icon.__name__, item.icon, item.color, CELL_ICON.width) for item in WINTER.goods]
    cell = _cell(goods[0], coin)
    winter = _banner("WinterBanner", "Snow Days", "Daily gifts", "#2a8fb8", icons.gift, "#ea4458")
    sale = _banner("SaleBanner", "Big Sale", "Double coins", "#8a4fd8", icons.chest, "#d9503c")
    return {root.name: root for root in (_shop(cell, winter, goods, coin), cell, winter, sale)}


def sprites() -> dict[str, Sprite]:
    nodes = [*root.walk() for root in prefabs().values()]
    used = [value for node in nodes for value in (node.sprite, *node.states.values(), *node.overrides.values())]
    return {sprite.name: sprite for sprite in used if isinstance(sprite, Sprite)}


def _cell(icon: Sprite, coin: Sprite) -> Node:
    price = Node("Price", CELL_PRICE, label=Label(PRICES[0], 20, "#d9f3ff"))
    tag = Sprite("price_tag", art.pill(WINTER.frame, 44, CELL_TAG.height), (18, 0, 18, 0))
    children = [
        Node("Card", CELL, stretch=True, sprite=Sprite("card", art.card(WINTER, *CELL.size))),
        Node("Icon", CELL_ICON, sprite=icon),
        Node("Name", CELL_NAME, label=name_label(WINTER, "Item")),
        Node("Tag", CELL_TAG, sprite=tag),
        Node("Coin", CELL_COIN, sprite=coin),
        price,
    ]
    return Node("ShopCell", CELL, children, script="ShopCell", fields={"price": price})


def _banner(name: str, headline: str, offer: str, color: str, icon: icons.Icon, icon_color: str) -> Node:
    box = Box(0, 0, *BANNER.size)
    poster = Sprite("banner_" + name.removesuffix("Banner").lower(), art.poster(color, icon, icon_color, *box.size))
    children = [
        Node("Poster", box, stretch=True, sprite=poster),
        Node("Headline", Box(14, 36, 212, 56), label=Label(headline, 34, outline=dark(color, 0.65))),
        Node("Offer", Box(30, 354, 180, 40), label=Label(offer, 24, "#ffe9a3")),
    ]
    return Node(name, box, children)


def _button(name: str, box: Box, color: str, extras: Sequence[Node] = ()) -> Node:
    faces = {
        state: Sprite(f"{name.lower()}_{state}", art.button(color, state, 72, box.height), (30, 0, 26, 0))
        for state in art.STATES
    }
    label = Node("Label", caption(box), label=Label(name, 28, outline=dark(color, 0.6)))
    return Node(name + "Button", box, [label, *extras], sprite=faces.pop("normal"), states=faces, on_click=name)


def _shop(cell: Node, banner: Node, goods: Sequence[Sprite], coin: Sprite) -> Node:
    backdrop = Image.alpha_composite(art.scenery(WINTER, *SCREEN.size), art.flurry(WINTER, *SCREEN.size))
    dot = icon_sprite("red_dot", icons.dot, "#f5222d", 24)
    cells = [
        Node(f"Cell{n}", box, prefab=cell, overrides={"Icon": icon, "Name": item.name, "Price": price})
        for n, (box, icon, item, price) in enumerate(zip(CELLS, goods, WINTER.goods, PRICES, strict=True), 1)
    ]
    content = Node("Content", GOODS.grow(-16), cells, grid=True)
    amount = Node("Amount", AMOUNT, label=Label("12,480", 26, "#d9f3ff"))
    bar = Sprite("wallet", art.pill(WINTER.frame, 56, WALLET.height), (24, 0, 24, 0))
    close = icon_sprite("close", icons.cross, "#ee4b4b", CLOSE.width)
    window = [
        Node("Bg", WINDOW.grow(20), sprite=Sprite("window", art.window(WINTER, 120, 20), (64, 64, 64, 72))),
        Node("Ribbon", RIBBON, sprite=Sprite("ribbon", art.ribbon(WINTER, *RIBBON.size))),
        Node("Title", TITLE, label=Label(WINTER.title, 32, outline=dark(WINTER.ribbon), shadow=True)),
        Node("Banner", BANNER, prefab=banner),
        Node("Goods", GOODS, [content], sprite=Sprite("well", art.well(WINTER, 64, 64), (24, 26, 24, 24))),
        Node("Wallet", WALLET, [Node("Coin", WALLET_COIN, sprite=coin), amount], sprite=bar),
        _button("Restock", RESTOCK, WINTER.restock, [Node("RedDot", Box(798, 586, 24, 24), sprite=dot)]),
        _button("Buy", BUY, WINTER.buy),
        Node("Close", CLOSE, [Node("RedDot", Box(1090, 66, 24, 24), sprite=dot)], sprite=close, on_click="Close"),
        Node("Snowman", Box(36, 514, 196, 196), sprite=icon_sprite("snowman", icons.snowman, "#ea4458", 196)),
        Node("BadgeSlot", BADGE),
    ]
    children = [
        Node("Backdrop", SCREEN, stretch=True, sprite=Sprite("backdrop", backdrop)),
        Node("Window", WINDOW, window),
    ]
    fields = {"amount": amount, "content": content, "offerCell": cell}
    return Node("Shop", SCREEN, children, stretch=True, script="ShopView", fields=fields)
