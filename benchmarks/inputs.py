"""Projects, prefabs, designs and blueprints of any size, for any engine."""

import hashlib
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from psd_tools.constants import Compression

from sample_projects.maker.psd import DropShadow, Group, Layer, Pixels, Text, write_psd
from tests.design.helpers import signed_by_photoshop
from tests.support.generated import plate
from tests.support.projects import Shop, piece
from uipatch.design import open_design
from uipatch.design.png import encode_png
from uipatch.engines.building import Part
from uipatch.engines.registry import open_file
from uipatch.model import Label, NewSprite, Rect, Size

_CARD, _ICON, _PITCH = (76, 52), (28, 28), (80, 56)
_CARDS_IN_ROW = 25
CANVAS = 2000, 1200


def build(shop: Shop, name: str, size: Size, children: Sequence[Part]) -> Path:
    """A new prefab beside the sample's shop, spelled by the engine's builder. Every image has the same old sprite."""
    opened = open_file(shop.reference)
    project, workspace = opened.project, opened.project.workspace
    path = shop.reference.with_stem(name)
    root = Part(name=name, rect=Rect(0, 0, *size), children=list(children)).link()
    old = NewSprite(workspace.relative(path.with_name("old.png")), Size(8, 8))
    workspace.create(old.file, lambda: encode_png(plate(8, 8, "navy")))
    for part in root.walk():
        part.sprite = old if part.kind == "image" else None
    workspace.replace(file := workspace.relative(path), project.build(file, root))
    project.register(sorted(workspace.pending), [])
    for file, data in workspace.pending.items():
        workspace.path(file).write_bytes(data)
    return path


def write_design(path: Path, size: tuple[int, int], layers: Sequence[Layer]) -> None:
    """The merged image is drawn by uipatch and only bears Photoshop's name.

    So the self-check does all of its work on this file, but proves nothing.
    """
    write_psd(path, size, layers, compression=Compression.RAW)
    with open_design(path) as design:
        merged = design.render()
    write_psd(path, size, layers, merged if merged.getextrema()[3][0] < 255 else merged.convert("RGB"))
    path.write_bytes(signed_by_photoshop(path.read_bytes()))


def _rows(cards: int) -> Iterable[tuple[int, range]]:
    """Each row's top and its cards' numbers. Past the bottom of the canvas, rows start again from the top."""
    for row, first in enumerate(range(0, cards, _CARDS_IN_ROW)):
        yield row % (CANVAS[1] // _PITCH[1]) * _PITCH[1], range(first, min(cards, first + _CARDS_IN_ROW))


def card_prefab(shop: Shop, cards: int, name: str = "Cards") -> Path:
    """Three nodes to a card: a plate, which holds an icon and a label."""

    def card(number: int) -> Part:
        icon = Part(name="Icon", kind="image", rect=Rect(4, 4, *_ICON))
        price = Part(name="Price", kind="label", rect=Rect(4, 32, 68, 20), label=Label("Old", 14))
        rect = Rect(number % _CARDS_IN_ROW * _PITCH[0], 0, *_CARD)
        return Part(name=f"Card{number}", kind="image", rect=rect, children=[icon, price])

    rows = [
        Part(name=f"Row{row}", rect=Rect(0, top, CANVAS[0], _PITCH[1]), children=list(map(card, numbers)))
        for row, (top, numbers) in enumerate(_rows(cards))
    ]
    return build(shop, name, Size(*CANVAS), rows)


def card_design(path: Path, cards: int) -> Path:
    """The same cards in new colours: a group of three layers each."""
    pick, shadow = random.Random(0), DropShadow("navy", distance=1, size=2, blend="multiply")

    def card(number: int, y: int) -> Group:
        x = number % _CARDS_IN_ROW * _PITCH[0]
        icon = Pixels("icon", plate(*_ICON, tuple(pick.randbytes(3))), x + 4, y + 4, effects=[shadow])
        back = Pixels("plate", plate(*_CARD, tuple(pick.randbytes(3))), x, y)
        return Group(f"card {number}", [Text("price", f"x{number}", x + 4, y + 46, 14), icon, back])

    rows = [Group(f"row {row}", [card(n, top) for n in numbers]) for row, (top, numbers) in enumerate(_rows(cards))]
    write_design(path, CANVAS, rows)
    return path


def card_pieces(cards: int) -> list[dict]:
    """Three to a card."""
    pieces = []
    for number in range(cards):
        row = number // _CARDS_IN_ROW
        layer, node = f"row {row}/card {number}", f"Row{row}/Card{number}"
        pieces += [
            piece("image", f"{layer}/plate", node),
            piece(["image", "layout"], f"{layer}/icon", f"{node}/Icon"),
            piece("text", f"{layer}/price", f"{node}/Price", only=["text", "font_size", "color"]),
        ]
    return pieces


def card_job(folder: Path, engine: str, *, nodes: int, layers: int, pieces: int) -> Shop:
    """Each figure counts cards. The design lies in the project, and the blueprint is the shop's."""
    shop = Shop(folder, engine)
    shop.reference = card_prefab(shop, nodes)
    shop.write(*card_pieces(pieces), design=card_design(shop.root / "cards.psd", layers))
    return shop


def add_unity_assets(project: Path, count: int) -> None:
    """Each an empty image beside a real .meta with a guid of its own."""
    meta = next((project / "Assets/UI/Sprites").glob("*.meta")).read_text("utf-8")
    guid = meta.split("guid: ")[1][:32]
    for number in range(count):
        path = project / f"Assets/Art/{number // 100}/{number}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        Path(f"{path}.meta").write_text(meta.replace(guid, hashlib.md5(b"%d" % number).hexdigest()), "utf-8")
