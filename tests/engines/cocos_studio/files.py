"""Small Cocos Studio projects, written in the editor's style for any of its versions."""

import xml.etree.ElementTree as ET
from xml.sax.saxutils import quoteattr

from PIL import Image

from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_file
from uipatch.model import Border, Edit, NewSprite, Size, has_errors
from uipatch.patch.guard import data_patch, judge

CCS = """<Solution>
  <PropertyGroup Name="Game" Version="{version}" Type="CocosStudio" />
  <SolutionFolder>
    <Group ctype="ResourceGroup">
      <RootFolder Name=".">
        <Folder Name="ui">
          <Image Name="old.png" />
        </Folder>
        <Project Name="Main.csd" Type="Layer" />
      </RootFolder>
    </Group>
  </SolutionFolder>
</Solution>"""


def element(tag, *children, **attributes):
    head = tag + "".join(f" {key}={quoteattr(_spelt(value))}" for key, value in attributes.items())
    body = "".join(f"\n  {line}" for child in children if child for line in child.split("\n"))
    return f"<{head}>{body}\n</{tag}>" if body else f"<{head} />"


def _spelt(value):
    return f"{value:.4f}" if isinstance(value, float) else str(value)


def image(tag="FileData", path="ui/old.png", kind="Normal", plist=""):
    return element(tag, Type=kind, Path=path, Plist=plist)


def node(name, ctype, tag, *inside, rect=(0, 0, 40, 20), anchor=(0, 0), room=(400, 300), **attributes):
    """`rect` is from the parent's bottom left corner, and `room` the parent's size. All of the geometry agrees."""
    x, y, width, height = map(float, rect)
    at = (x + anchor[0] * width, y + anchor[1] * height)
    margins = {"Left": x, "Right": room[0] - x - width, "Top": room[1] - y - height, "Bottom": y}
    children = [part for part in inside if part.startswith("<AbstractNodeData")]

    def fractions(values):
        return {key: value / whole if whole else 0.0 for key, value, whole in zip("XY", values, room, strict=True)}

    return element(
        "AbstractNodeData",
        element("Size", X=width, Y=height),
        children and element("Children", *children),
        element("AnchorPoint", ScaleX=float(anchor[0]), ScaleY=float(anchor[1])),
        element("Position", **{key: value for key, value in zip("XY", at, strict=True) if value}),
        *(part for part in inside if part not in children),
        not any(part.startswith("<CColor") for part in inside) and element("CColor", A=255, R=255, G=255, B=255),
        element("PrePosition", **{key: value for key, value in fractions(at).items() if value}),
        element("PreSize", **fractions((width, height))),
        **{"Name": name, "ActionTag": tag} | {f"{side}Margin": v for side, v in margins.items() if v} | attributes,
        ctype=f"{ctype}ObjectData",
    )


def csd(*nodes, size=(400, 300), kind="Layer", version="3.10.0.0", timelines=(), clips=()):
    root = element(
        "ObjectData",
        element("Size", X=float(size[0]), Y=float(size[1])),
        nodes and element("Children", *nodes),
        Name=kind,
        ctype="GameLayerObjectData" if kind == "Layer" else "GameNodeObjectData",
    )
    animation = element("Animation", *timelines, Duration=10, Speed=1.0)
    content = element("Content", animation, clips and element("AnimationList", *clips), root)
    identity = element(
        "PropertyGroup", Name="Main", Type=kind, ID="0b0c6a53-0000-4000-8000-000000000001", Version=version
    )
    text = element("GameFile", identity, element("Content", content, ctype="GameProjectContent"))
    if version.startswith("2."):
        text = text.replace("GameFile", "GameProjectFile").replace("AbstractNodeData", "NodeObjectData")
        text = text.replace(' Plist=""', "")
    return text


def texture_track(tag, *paths):
    keys = (element("TextureFrame", image("TextureFile", path), FrameIndex=5 * i) for i, path in enumerate(paths))
    return element("Timeline", *keys, ActionTag=tag, Property="FileData")


def random_nodes(rng, room=(400, 300), depth=3, tags=None):
    """Panels in panels, with every way of pinning and stretching."""
    tags = tags if tags is not None else iter(range(1, 10_000))
    nodes = []
    for _ in range(rng.randint(1, 3) if depth else 0):
        size = [rng.randint(side // 2, side) for side in room]
        rect = (*(rng.randint(-5, side - own) for side, own in zip(room, size, strict=True)), *size)
        flags = {}
        for letter, direction, length, edges in (
            ("X", "Horizontal", "Width", ("LeftEdge", "RightEdge")),
            ("Y", "Vertical", "Height", ("BottomEdge", "TopEdge")),
        ):
            pins = [{f"{direction}Edge": edge} for edge in (*edges, "BothEdge")]
            flags |= rng.choice([{}, {f"PositionPercent{letter}Enabled": True}, *pins])
            flags |= rng.choice([{}, {f"Percent{length}Enable": True}, {f"Stretch{length}Enable": True}])
        tag, anchor = next(tags), (rng.choice([0, 0.5, 1]), rng.choice([0, 0.25, 1]))
        inside = (element("ColorVector", ScaleY=1.0), *random_nodes(rng, size, depth - 1, tags))
        nodes.append(node(f"n{tag}", "Panel", tag, *inside, rect=rect, anchor=anchor, room=room, **flags))
    return nodes


class Game:
    """A project on disk, and the engine's view of its Main.csd."""

    def __init__(self, folder, version="3.10.0.0"):
        self.root, self.version = folder.resolve(), version
        self.write("../Game.ccs", CCS.format(version=version))
        self.png("ui/old.png", 40, 20)

    def write(self, path, content):
        file = self.root / "cocosstudio" / path
        (self.root / "cocosstudio").mkdir(parents=True, exist_ok=True)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def png(self, path, width, height, border=()):
        Image.new("RGBA", (width, height), "red").save(self.write(path, b""), "PNG")
        return NewSprite(f"cocosstudio/{path}", Size(width, height), Border(*border))

    def load(self, content, viewport=None):
        opened = open_file(self.write("Main.csd", content))
        self.project, self.table = opened.project, opened.engine.table
        return opened.load(viewport or Viewport())

    def scene(self, *nodes, **options):
        return self.load(csd(*nodes, version=self.version, **options))

    def reload(self, scene, data):
        return self.project.load(scene.file, data, Viewport())

    def patch(self, scene, *edits, also=()):
        """Splice, and have the guard judge the result by these edits' fields and any others."""
        edits = [Edit(*edit) for edit in edits]
        data, self.diagnostics = scene.splice(edits)
        assert not has_errors(self.diagnostics), self.diagnostics
        after = self.reload(scene, data)
        assert self.objections(scene, after, *((edit.node, edit.field) for edit in edits), *also) == []
        return after

    def objections(self, before, after, *granted):
        grants = {node: {(field, "") for other, field in granted if other == node} for node, _ in granted}
        return [fault.message for fault in judge(before, after, self.table, grants, frozenset()).faults]


def changed_paths(before, after):
    return [operation["path"] for operation in data_patch(before, after)]


def stored(scene, name):
    """A node as the standard library's parser reads it."""
    return ET.fromstring(scene.data).find(f".//Children/*[@Name='{name}']")


def by_name(scene):
    return {node.name: node for node in scene.root.walk()}
