"""A panel with every kind of part, built into a copy of a project."""

import io
import shutil

from PIL import Image, ImageDraw

from uipatch.engines.building import Anchors, Grid, Part
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_file
from uipatch.model import Border, Color, Field, Label, NewSprite, Outline, Rect, Shadow, Size

CANVAS = Size(640, 400)
STRETCH = Anchors("stretch", "stretch")
HOLDS = ("start", "center", "end", "stretch")
# What the panel shows at these points.
COLORS = {
    (1, 200): "black",
    (400, 300): "navy",
    (612, 28): "red",
    (515, 360): "green",
    (24, 24): "lime",
    (54, 24): "purple",
    (240, 368): "yellow",
    (260, 368): "navy",
    (118, 166): "orange",
    (186, 166): "navy",
    (330, 240): "orange",
    (330, 256): "navy",
    (435, 230): "#8080C0",
}
WORDS = '春 "A" <b> & \\ #1: {x}'


class Site:
    """Builds prefabs beside an existing one."""

    def __init__(self, source, folder, beside):
        self.root = folder.resolve() / "game"
        shutil.copytree(source, self.root, ignore=shutil.ignore_patterns(".uipatch", "*_spring*", "*_autumn*"))
        self.beside = self.root / beside
        self.reopen()
        self.folder = self.workspace.relative(self.beside.parent / "made")
        self.pictures = {}

    def reopen(self):
        self.project = open_file(self.beside).project
        self.workspace = self.project.workspace

    def sprite(self, color, width, height, border=(0, 0, 0, 0)):
        """Its middle is `color`. A border is black, so that a wrong one shows."""
        left, top, right, bottom = border
        image, data = Image.new("RGBA", (width, height), "black"), io.BytesIO()
        ImageDraw.Draw(image).rectangle((left, top, width - right - 1, height - bottom - 1), color)
        image.save(data, "PNG")
        file = f"{self.folder}/art/{color}_{width}.png"
        self.workspace.create(file, data.getvalue)
        self.pictures[file] = color
        return NewSprite(file, Size(width, height), Border(*border))

    def build(self, root):
        file = f"{self.folder}/{root.name}{self.beside.suffix}"
        self.workspace.replace(file, self.project.build(file, root.link()))
        return file

    def load(self, file, canvas=CANVAS):
        return self.project.load(file, self.workspace.read(file), Viewport(canvas))

    def save(self):
        self.project.register(sorted(self.workspace.pending), [])
        for file, data in self.workspace.pending.items():
            self.workspace.path(file).parent.mkdir(parents=True, exist_ok=True)
            self.workspace.path(file).write_bytes(data)


def copy_of(source, folder):
    """Its `beside` is a prefab that others can hold, if the project has one."""
    files = (path for path in sorted(source.rglob("*")) if path.suffix in (".prefab", ".tscn", ".csd"))
    first = min(files, key=lambda path: path.suffix == ".csd" and b'Type="Layer"' not in path.read_bytes())
    return Site(source, folder, first.relative_to(source))


def part(name, kind, rect, anchors="start start", *children, **rest):
    return Part(name=name, kind=kind, rect=Rect(*rect), anchors=Anchors(*anchors.split()), children=[*children], **rest)


def cell(site):
    icon = part("Icon", "image", (10, 5, 40, 30), "center start", sprite=site.sprite("orange", 40, 30))
    count = part("Count", "label", (5, 38, 50, 26), "start end", label=Label("7", 14, align="right"))
    return part("Cell", "image", (0, 0, 60, 70), "center center", icon, count, sprite=site.sprite("teal", 60, 70))


def grid(name, prefab, columns, count, at, anchors="start start"):
    layout = Grid(columns, Size(60, 70), Size(8, 6))
    cells = [part(f"Cell{n + 1}", "instance", layout.place(n), prefab=prefab) for n in range(count)]
    size = (layout.place(columns - 1).right, layout.place(count - 1).bottom)
    return part(name, "grid", (*at, *size), anchors, *cells, grid=layout)


def panel(site, font=None):
    """Builds the cell, and returns the panel's tree."""
    art, prefab, border = site.sprite, site.build(cell(site)), (3, 5, 7, 9)
    faces = {Field.PRESSED: art("maroon", 30, 30, border), Field.DISABLED: art("gray", 30, 30, border)}
    ink, dark = Color(1, 0.8, 0), Color(0.2, 0, 0)
    title = Label(WORDS, 20, ink, font, "center", "middle", Outline(dark, 1), Shadow(dark, 1, 3))
    story = Label("One two three four five six\nseven", 14, font=font, line_height=22, wraps=True)
    caption = part("Caption", "label", (10, 5, 100, 34), "stretch center", label=Label("Buy", 16, align="center"))
    buy = {"sprite": art("green", 30, 30, border), "states": faces}
    close = {"sprite": art("red", 32, 32), "states": {Field.HOVER: art("pink", 32, 32)}}
    sound = {"sprite": art("purple", 24, 24), "states": {Field.SELECTED: art("lime", 24, 24)}}
    shade = part("Shade", "image", (0, 0, 30, 20), sprite=art("white", 30, 20))
    children = [
        part("Back", "image", (0, 0, *CANVAS), "stretch stretch", sprite=art("navy", 40, 40, border)),
        part("Title", "label", (120, 10, 400, 40), "center start", label=title),
        part("Story", "label", (20, 290, 150, 90), "start end", label=story),
        part("Close", "button", (596, 12, 32, 32), "end start", **close),
        part("Buy", "button", (500, 336, 120, 44), "end end", caption, **buy),
        part("Sound", "toggle", (12, 12, 24, 24), value=1, **sound),
        part("Music", "toggle", (42, 12, 24, 24), **sound),
        part("Bar", "progress", (200, 360, 200, 16), "center end", sprite=art("yellow", 200, 16), value=0.25),
        grid("Rewards", prefab, 3, 5, (20, 70), "start center"),
        grid("Row", prefab, 2, 2, (200, 270)),
        part("Shelf", "scroll", (300, 70, 60, 180), "center stretch", grid("Content", prefab, 1, 4, (0, 0))),
        part("Featured", "instance", (500, 100, 80, 90), "end center", prefab=prefab),
        part("Faint", "panel", (420, 220, 30, 20), "end end", shade, opacity=0.5),
    ]
    children[10].scrolls = (False, True)
    return part("Panel", "panel", (0, 0, *CANVAS), "stretch stretch", *children)


def random_tree(site, random):
    """Nested parts with every pair of anchors, some of them instances."""
    prefab, sprite = site.build(cell(site)), site.sprite("red", 8, 8)

    def branch(number, room, depth):
        size = Size(*(random.randint(int(side) // 2, int(side)) for side in room))
        rect = (random.randint(-9, 60), random.randint(-9, 60), *size)
        anchors = " ".join(random.choices(HOLDS, k=2))
        if depth == 0 and number == 0:
            return part("Part0", "instance", rect, anchors, prefab=prefab)
        children = [branch(n, size, depth - 1) for n in range(3 if depth else 0)]
        kind = random.choice(("panel", "image", "button"))
        return part(f"Part{number}", kind, rect, anchors, *children, sprite=None if kind == "panel" else sprite)

    return part("Tree", "panel", (0, 0, *CANVAS), "stretch stretch", *(branch(n, CANVAS, 2) for n in range(3)))


def expected_rects(root, canvas, by_share=False):
    """Where each part belongs, by path. With `by_share`, what is centred keeps its share of its parent instead."""
    rects = {".": Rect(0, 0, *canvas)}
    for member in list(root.walk())[1:]:
        outer, spans = rects[member.parent.path], []
        pivot = aligned_point(member.rect, member.label) if member.label else member.rect.centre
        pivot = (member.rect.x, member.rect.bottom) if member.prefab else pivot
        for axis, hold in enumerate(("start", "start") if member.parent.grid else member.anchors):
            room = member.room[axis]
            extra, middle = outer.size[axis] - room, pivot[axis] / room if by_share else 0.5
            start = outer[axis] + member.rect[axis] + extra * {"center": middle, "end": 1}.get(hold, 0)
            spans.append((start, member.rect.size[axis] + (extra if hold == "stretch" else 0)))
        (x, width), (y, height) = spans
        rects[member.path] = Rect(x, y, width, height)
    return rects


def aligned_point(rect, label):
    across = {"center": 0.5, "right": 1}.get(label.align, 0)
    return rect.x + rect.width * across, rect.y + rect.height * {"middle": 0.5, "bottom": 1}.get(label.valign, 0)
