"""Small Godot scenes and designs to match them with."""

import itertools

from PIL import Image, ImageDraw

import uipatch
from sample_projects.maker.psd import Group, Pixels, Text, write_psd
from tests.support.generated import plate
from uipatch.patch.assemble import no_progress
from uipatch.patch.planner import planning

SIZE = (800, 600)
PANEL, BUTTON, ICON, BAR = (200, 100, 400, 380), (330, 390, 140, 50), (240, 180, 64, 64), (330, 200, 220, 24)


def image(path, box, extra="", texture="plate"):
    return path, "TextureRect", box, f'texture = ExtResource("{texture}")\nexpand_mode = 1\n{extra}'


def label(path, box, text="Old"):
    return path, "Label", box, f'text = "{text}"\nhorizontal_alignment = 1\nvertical_alignment = 1'


def art(name, box, colour="teal", **options):
    return Pixels(name, plate(*box[2:], colour), *box[:2], **options)


def disc(size, colour):
    picture = Image.new("RGBA", size)
    ImageDraw.Draw(picture).ellipse((0, 0, size[0] - 1, size[1] - 1), colour)
    return picture


def words(name, box, text="New", size=16, **options):
    return Text(name, text, box[0] + box[2] / 2, box[1] + box[3] / 2 + size * 0.35, size, align="center", **options)


def group(name, *layers, **options):
    """Bottom first, as all lists of layers here."""
    return Group(name, layers[::-1], **options)


def shifted(box, dx=0, dy=0, scale=1):
    return round(box[0] * scale + dx), round(box[1] * scale + dy), round(box[2] * scale), round(box[3] * scale)


POPUP = [
    image("Panel", PANEL),
    image("Panel/Icon", ICON, texture="disc"),
    image("Panel/Bar", BAR),
    image("Panel/Ok", BUTTON),
    label("Panel/Ok/Caption", BUTTON),
]


def popup_layers(dx=0, dy=0, scale=1):
    boxes = [shifted(box, dx, dy, scale) for box in (PANEL, ICON, BAR, BUTTON)]
    colours = ("navy", "gold", "red", "green")
    pictures = [art(f"图层 {n}", box, colour) for n, box, colour in zip(itertools.count(1), boxes, colours)]
    return [*pictures, words("图层 5", boxes[3], size=16 * scale)]


POPUP_SOURCES = {path: f"图层 {number}" for number, (path, *_) in enumerate(POPUP, 1)}


class Screen:
    def __init__(self, folder, nodes=POPUP, root=f"offset_right = {SIZE[0]}.0\noffset_bottom = {SIZE[1]}.0"):
        """Each node is its path, its type, its box on the screen and its other properties."""
        self.folder = folder
        self.scene, self.design, self.blueprint = folder / "screen.tscn", folder / "new.psd", folder / "screen.yaml"
        (folder / "project.godot").write_text("config_version=5\n")
        plate(64, 64, "grey").save(folder / "plate.png")
        disc((64, 64), "grey").save(folder / "disc.png")
        lines = ["[gd_scene format=3]"]
        lines += [f'[ext_resource type="Texture2D" path="res://{name}.png" id="{name}"]' for name in ("plate", "disc")]
        lines.append(f'[node name="Screen" type="Control"]\n{root}')
        boxes = {path: box for path, _, box, _ in nodes}
        for path, kind, (x, y, width, height), extra in nodes:
            parent, _, name = path.rpartition("/")
            left, top = (own - above for own, above in zip((x, y), boxes.get(parent, (0, 0)), strict=False))
            edges = zip(("left", "top", "right", "bottom"), (left, top, left + width, top + height), strict=True)
            offsets = "".join(f"offset_{edge} = {value}.0\n" for edge, value in edges)
            lines.append(f'[node name="{name}" type="{kind}" parent="{parent or "."}"]\n{offsets}{extra}')
        self.scene.write_text("\n\n".join(lines) + "\n", "utf-8")

    def draw(self, layers, size=SIZE):
        write_psd(self.design, size, layers[::-1])

    def draft(self, layers, size=SIZE, **options):
        self.draw(layers, size)
        result = uipatch.draft_blueprint(self.scene, self.design, output=self.blueprint, **options)
        with planning(self.blueprint, None, no_progress, result.text.encode()) as work:
            assert work.plan.ok, work.plan.diagnostics
        return result


def sources(draft):
    return {piece["target"]: piece.get("source") for piece in draft.pieces}


def piece_for(draft, target):
    return next(piece for piece in draft.pieces if piece["target"] == target)


def laid_out(draft):
    return [piece["target"] for piece in draft.pieces if "layout" in piece["assembler"]]
