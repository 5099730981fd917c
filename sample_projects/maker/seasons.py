"""What changes from one season to the next. The projects wear winter; spring and autumn are the new designs."""

from dataclasses import dataclass
from typing import NamedTuple

from sample_projects.maker import icons
from sample_projects.maker.icons import Icon


class Item(NamedTuple):
    name: str
    icon: Icon
    color: str


@dataclass(frozen=True, kw_only=True)
class Season:
    name: str
    title: str
    sky: tuple[str, ...]
    hills: tuple[str, ...]
    """From far to near."""
    trees: tuple[str, ...]
    frame: str
    paper: str
    ribbon: str
    buy: str
    restock: str
    emblem: Item
    goods: tuple[Item, ...]


PRICES = ("120", "250", "80", "400", "650", "1,200")

WINTER = Season(
    name="winter",
    title="Winter Market",
    sky=("#16235e", "#3b62b5", "#a5d2f3", "#d9eefc"),
    hills=("#86a9de", "#bcd7f4", "#eef6ff"),
    trees=("#2f7690", "#27607f"),
    frame="#5a9be0",
    paper="#eef6ff",
    ribbon="#3f62d6",
    buy="#25b3e8",
    restock="#8590c8",
    emblem=Item("snowflake", icons.snowflake, "#d6f1ff"),
    goods=(
        Item("Snow Star", icons.snowflake, "#7fd4ff"),
        Item("Bauble", icons.bauble, "#ea4458"),
        Item("Frost Tonic", icons.potion, "#35a7ff"),
        Item("Sapphire", icons.gem, "#3f8cff"),
        Item("Holiday Gift", icons.gift, "#2fae7c"),
        Item("Ice Chest", icons.chest, "#6583d8"),
    ),
)

SPRING = Season(
    name="spring",
    title="Spring Festival",
    sky=("#55bdf2", "#a8e2fa", "#ffeef0", "#fff6dc"),
    hills=("#a9dfb4", "#8bd277", "#63bd55"),
    trees=("#ffb1cf", "#ff94bd"),
    frame="#72c053",
    paper="#fffbea",
    ribbon="#f7609a",
    buy="#ff6fa3",
    restock="#58b957",
    emblem=Item("blossom", icons.blossom, "#ffc4da"),
    goods=(
        Item("Blossom", icons.blossom, "#ff9cc2"),
        Item("Lucky Egg", icons.egg, "#58c7e8"),
        Item("Rose Nectar", icons.potion, "#ff5fa2"),
        Item("Emerald", icons.gem, "#2fcb7a"),
        Item("Picnic Box", icons.gift, "#a986f0"),
        Item("Garden Chest", icons.chest, "#62b64d"),
    ),
)

AUTUMN = Season(
    name="autumn",
    title="Harvest Fair",
    sky=("#633378", "#e5705c", "#ffc670", "#ffe7ab"),
    hills=("#df9560", "#c7723a", "#9c4f2c"),
    trees=("#f5a623", "#e0532a"),
    frame="#b5683a",
    paper="#fff1d9",
    ribbon="#d8432b",
    buy="#f78a1e",
    restock="#8fa23a",
    emblem=Item("leaf", icons.leaf, "#ffb02e"),
    goods=(
        Item("Pumpkin", icons.pumpkin, "#ff8a1f"),
        Item("Acorn", icons.acorn, "#e3a04f"),
        Item("Warm Cider", icons.potion, "#ff9d1c"),
        Item("Ruby", icons.gem, "#ee3350"),
        Item("Plum Box", icons.gift, "#9c4aa8"),
        Item("Oak Chest", icons.chest, "#a9622f"),
    ),
)
