"""One .csd: its nodes by id, its timelines and its dialect.

Up to 2.1 the root is `GameProjectFile` and nodes are `NodeObjectData`; 3.10 has `GameFile` and `AbstractNodeData`, and
the versions between mix them. Paths start at the `cocosstudio` folder, wherever the .csd lies in it.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from uipatch.engines.cocos_studio.syntax import Element, parse
from uipatch.model import refuse

ROOT = "root"
_PANELS = frozenset({"ScrollView", "ListView", "PageView"})
_OLD_PROPERTIES = {"Visible": "VisibleForFrame", "Color": "CColor", "Texture": "FileData", "Event": "FrameEvent"}


@dataclass(slots=True, eq=False)
class Item:
    """A node as this file stores it."""

    id: str
    """The `ActionTag`, numbered from `#2` where nodes share one."""
    element: Element
    ctype: str
    """Its class: `ctype` without `ObjectData`."""
    children: list[Item] = field(default_factory=list)
    timelines: list[Element] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.element.get("Name") or ""

    @property
    def component(self) -> str:
        """The class that the field table lists its keys under."""
        return "Panel" if self.ctype in _PANELS else self.ctype

    def walk(self) -> Iterator[Item]:
        yield self
        for child in self.children:
            yield from child.walk()

    def texture_keys(self) -> list[tuple[str, Element]]:
        """The `TextureFile` of each key that changes its image, with the frame's index."""
        frames = (*timeline.children for timeline in self.timelines)
        return [(frame.get("FrameIndex") or "0", file) for frame in frames if (file := frame.child("TextureFile"))]


def property_of(timeline: Element) -> str:
    """What a timeline animates, by the name that it has since version 2.2."""
    old = (timeline.get("FrameType") or "").removesuffix("Frame")
    return timeline.get("Property") or _OLD_PROPERTIES.get(old, old)


def resource_folder(file: str) -> str:
    """The `cocosstudio` folder above a file, with a final slash; the project's root if there is none."""
    match = re.match(r"(?:.*/)?cocosstudio/", file, re.IGNORECASE)
    return match[0] if match else ""


def resolve(folder: str, path: str) -> str | None:
    """The project's file that a stored path names; None if it names none, or one outside."""
    file = posixpath.normpath(folder + path.replace("\\", "/"))
    return None if not path or re.match(r"\.\.(/|$)|/|[A-Za-z]:", file) else file


class Document:
    def __init__(self, file: str, data: bytes) -> None:
        self.file, self.data = file, data
        self.folder = resource_folder(file)
        self.xml = parse(data, file)
        outer = self.xml.child("Content")
        content = outer and outer.child("Content")
        root = content and content.child("ObjectData")
        if not content or not root:
            message = f"{file} is no Cocos Studio scene, layer or node: it has no Content/Content/ObjectData."
            raise refuse("malformed-csd", message, file=file, line=self.xml.line)
        self.version = version_of(self.xml)
        self.items: dict[str, Item] = {}
        self._seen = Counter({ROOT: 1})
        self.root = self._item(root, ROOT)
        self.clips = clips.children if (clips := content.child("AnimationList")) else []
        self.timelines = animation.children if (animation := content.child("Animation")) else []
        for timeline in self.timelines:
            if owner := self.owner(timeline):
                owner.timelines.append(timeline)

    def _item(self, element: Element, item_id: str) -> Item:
        ctype = (element.get("ctype") or "SingleNode").removesuffix("ObjectData")
        item = self.items[item_id] = Item(item_id, element, ctype)
        for child in children.children if (children := element.child("Children")) else ():
            tag = re.sub(r"[#/]", "_", child.get("ActionTag") or "0")
            self._seen[tag] += 1
            item.children.append(self._item(child, tag if self._seen[tag] == 1 else f"{tag}#{self._seen[tag]}"))
        return item

    def owner(self, timeline: Element) -> Item | None:
        tag = timeline.get("ActionTag") or "0"
        return self.root if tag == (self.root.element.get("ActionTag") or "0") else self.items.get(tag)

    def file_of(self, reference: Element | None) -> str | None:
        """The file behind a `FileData` or its like: for a frame, the sheet. The editor's built-ins have none."""
        if reference is None or reference.get("Type") == "Default":
            return None
        return resolve(
            self.folder, reference.get("Plist" if reference.get("Type") == "PlistSubImage" else "Path") or ""
        )

    def path_of(self, file: str) -> str:
        """How this file refers to another of the project."""
        if not file.startswith(self.folder):
            remedy = f"Keep outputs, sprites and fonts under {self.folder}."
            raise refuse("outside-resources", f"Cocos Studio cannot see {file}, which is outside its folder.", remedy)
        return file.removeprefix(self.folder)

    def reference(self, file: str) -> dict[str, str]:
        """The attributes of a `FileData` or its like that names a loose file."""
        return {"Type": "Normal", "Path": self.path_of(file)} | ({"Plist": ""} if self.version >= (2, 2) else {})

    def spell(self, number: float) -> str:
        """A length or a ratio as this version of the editor writes it."""
        return f"{round(number, 4) + 0.0:.4f}" if self.version >= (2, 1) else f"{round(number, 7) + 0.0:.7G}"

    def rounded(self, number: float) -> float:
        return float(self.spell(number))

    def spell_exactly(self, number: float) -> str:
        """For a value that another version of the file held, and that has to read back the same."""
        return text if float(text := self.spell(number)) == number else repr(float(number))


def version_of(root: Element) -> tuple[int, ...]:
    """The editor that saved a .csd or a .ccs."""
    return tuple(map(int, re.findall(r"[0-9]{1,9}", root.get("PropertyGroup.Version") or "3.10")))
