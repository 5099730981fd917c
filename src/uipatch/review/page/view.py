"""One prefab on the page: its pictures, its nodes with their changes, and its raw records.

Rectangles are `[x, y, width, height]` in the root's units, from the top left of the pictures. Images are numbers in
the page's album.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

from PIL import Image

from uipatch.design import Design
from uipatch.design.finishing import resize
from uipatch.engines.protocol import Scene
from uipatch.model import STATE_FIELDS, Affine, Diagnostic, Json, Node, Rect, Sprite, UipatchError
from uipatch.preview import Painter, content_box, picture_area, picture_size
from uipatch.review.diff import Version, pair_nodes
from uipatch.review.page.album import Album
from uipatch.review.page.line_diff import unified

_MOST_PIXELS, _LONGEST_SIDE = 2_100_000, 4096
_MARGIN = 16
_RECORD_CHARACTERS, _LONGEST_LINE = 500_000, 2000


@dataclass(frozen=True)
class Subject:
    """What a view is made from. A file that was added has no `before`, and a deleted one no `after`."""

    name: str
    before: Version | None
    after: Version | None
    changes: Sequence[dict[str, Json]]
    """Each with at least `node`, `field`, `old` and `new`."""
    patch: Sequence[Json]
    design: Design | None = None
    frame: Affine | None = None
    kept: frozenset[str] = frozenset()


class View:
    def __init__(self, subject: Subject, album: Album) -> None:
        self.subject, self.album = subject, album
        versions = {"before": subject.before, "after": subject.after}
        self.sides = {side: (v.scene.root, Painter(v.project)) for side, v in versions.items() if v}
        changed = {change["node"] for change in subject.changes}
        areas = (_area(v.scene, changed, crop=subject.frame is None) for v in versions.values() if v)
        self.area = reduce(Rect.union, areas, Rect(0, 0, 0, 0))
        self.scale = _scale(self.area)
        self.to_pixels = Affine.scaling(self.scale, self.scale) @ Affine.translation(-self.area.x, -self.area.y)
        self._sprites: dict[tuple[str, Sprite], Json] = {}
        self._design_faults: Sequence[Diagnostic] = ()

    def data(self) -> dict[str, Json]:
        subject = self.subject
        texts = (lines_of(version.scene.data) if version else [] for version in (subject.before, subject.after))
        return {
            "name": subject.name,
            "size": [max(1, side) for side in self.area.rounded()[2:]],
            "pictures": self._pictures(),
            "aligned": subject.frame is not None,
            "states": self._states(),
            "nodes": self._nodes(),
            "layers": self._layers(),
            "caveats": self._caveats(),
            "diff": _record(unified(*texts)),
            "patch": _record(json.dumps(operation, ensure_ascii=False) for operation in subject.patch),
        }

    def _caveats(self) -> list[str]:
        """What the pictures lack, once they are drawn. It is no finding, since the game is not affected."""
        images = [*painter.gallery.diagnostics() for _, painter in self.sides.values()]
        return list(dict.fromkeys(fault.message for fault in (*images, *self._design_faults)))

    def _placed(self, rect: Rect) -> list[float]:
        return rect.moved(-self.area.x, -self.area.y).rounded()

    def _pictures(self) -> dict[str, int]:
        images = {side: painter.draw(root, self.area, scale=self.scale) for side, (root, painter) in self.sides.items()}
        if design := self.subject.design:
            try:
                images["design"], self._design_faults = self._design_picture(design), design.omissions()
            except UipatchError as error:  # The fault lies in a layer that no piece uses, so the plan stands.
                self._design_faults = error.diagnostics
        return {side: self.album.picture(image) for side, image in images.items()}

    def _design_picture(self, design: Design) -> Image.Image:
        """Laid on the prefab's picture, if the frame is known."""
        whole, image = design.root.rect, design.render()
        to_design = self.subject.frame and self.subject.frame.inverse()
        if self.subject.frame is None or to_design is None:
            return resize(image, *picture_size(whole, _scale(whole)))
        picture = Image.new("RGBA", picture_size(self.area, self.scale))
        part = Rect.from_edges(*map(round, to_design.bounds(self.area).intersection(whole).edges))
        if not part.empty:
            target = (self.to_pixels @ self.subject.frame).bounds(part)
            picture.paste(resize(image.crop(part.edges), *target.size), (round(target.x), round(target.y)))
        return picture

    def _states(self) -> dict[str, Json]:
        """For each state that a control has, only the part of each picture that the state can change."""
        controlled = [n for root, _ in self.sides.values() for n in root.walk() if n.control and n.visible]
        states = {}
        for state, field in STATE_FIELDS.items():
            swapped = [n for n in controlled if n.control and (sprite := n.control.states.get(field)) and sprite.file]
            boxes = (n.transform.bounds((n.graphic and n.graphic.box) or n.box) for n in swapped)
            changed = reduce(Rect.union, boxes, Rect(0, 0, 0, 0)).intersection(self.area)
            if not changed.empty:
                left, top, right, bottom = self.to_pixels.bounds(changed).edges
                pixels = Rect.from_edges(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))
                part = Rect(*(value / self.scale for value in pixels)).moved(self.area.x, self.area.y)
                pictures = {
                    side: self.album.picture(painter.draw(root, part, state=state, scale=self.scale))
                    for side, (root, painter) in self.sides.items()
                }
                states[state] = {"pixels": list(pixels), "pictures": pictures}
        return states

    def _nodes(self) -> list[Json]:
        """The new tree's nodes, then those that only the old one has, then changes that belong to no node."""
        olds, news = (list(self.sides[side][0].walk()) if side in self.sides else [] for side in ("before", "after"))
        successors = pair_nodes(olds[0], news[0]) if olds and news else {}
        predecessors = {new: old for old, new in successors.items()}
        pairs: list[tuple[Node | None, Node | None]] = [(predecessors.get(new), new) for new in news]
        pairs += [(old, None) for old in olds if old not in successors]
        changes: dict[tuple[str | None, bool], list[Json]] = defaultdict(list)
        for change in self.subject.changes:
            changes[change["node"], change["field"] == "removed"].append(change)
        nodes = []
        for old, new in pairs:
            node = new or old
            assert node is not None
            nodes.append(self._node(node, old, new, changes.pop((node.path, new is None), [])))
        return nodes + [{"path": path or "(the file)", "changes": rest} for (path, _), rest in changes.items()]

    def _node(self, node: Node, old: Node | None, new: Node | None, changes: list[Json]) -> Json:
        sides = {"before": old, "after": new}
        rects = {side: self._placed(each.rect) for side, each in sides.items() if each}
        shows = node.visible or (old is not None and old.visible)
        return {
            "path": node.path,
            "kind": node.kind,
            **rects,
            "visible": shows,
            "draws": bool(node.graphic or node.label),
            "kept": node.id in self.subject.kept,
            "changes": [change | self._art(change, sides) for change in changes],
        }

    def _art(self, change: dict[str, Json], sides: dict[str, Node | None]) -> dict[str, Json]:
        """The sprites behind a change, also one of their pixels or border alone."""
        field = change["field"].removesuffix(".pixels").removesuffix(".border")
        art = {}
        for (side, node), value in zip(sides.items(), (change["old"], change["new"]), strict=True):
            if field == "sprite" and change.get("detail"):
                sprite = Sprite(value) if value else None
            elif field == "sprite":
                sprite = node.graphic.sprite if node and node.graphic else None
            else:
                sprite = node.states.get(field) if node else None
            if sprite and side in self.sides:
                art[side] = self._sprite(side, sprite)
        return {"art": art} if any(art.values()) else {}

    def _sprite(self, side: str, sprite: Sprite) -> Json:
        if (side, sprite) not in self._sprites:
            image = self.sides[side][1].gallery.sprite(sprite) if self.album.takes_thumbnails else None
            self._sprites[side, sprite] = image and {
                "image": self.album.thumbnail(image),
                "size": list(image.size),
                "border": list(sprite.border),
            }
        return self._sprites[side, sprite]

    def _layers(self) -> list[Json]:
        design, frame = self.subject.design, self.subject.frame
        if design is None or frame is None:
            return []
        return [
            {"path": layer.path, "design": self._placed(frame.bounds(layer.rect)), "visible": layer.visible}
            for layer in design.root.walk()
            if layer.parent
        ]


def _area(scene: Scene, changed: set[str], crop: bool) -> Rect:
    """With what sticks out, unless that is a full screen's overscan; with `crop`, without a mostly empty canvas."""
    area, content = picture_area(scene), content_box(scene.root)
    centres = (Rect(*node.rect.centre, 0, 0) for node in scene.root.walk() if node.path in changed and node.visible)
    if any(content.contains(centre) and not area.contains(centre) for centre in centres):
        return area.union(content)  # The design of one small part makes a canvas too small for the rest.
    framed = Rect.from_edges(*map(round, content.grown(_MARGIN).edges)).intersection(area)
    if crop and not content.empty and 0 < framed.area < area.area / 4:
        return framed
    whole, is_screen = area.union(content), scene.stretches and content.grown(1).contains(area)
    return area if is_screen or whole.area > 2 * area.area else whole


def _scale(area: Rect) -> float:
    return min(1.0, math.sqrt(_MOST_PIXELS / max(1, area.area)), _LONGEST_SIDE / max(1, *area.size))


def lines_of(data: bytes) -> list[str]:
    """Split as bytes, since `str.splitlines` also breaks at characters that editors do not count as line ends."""
    return [line.decode("utf-8-sig", errors="replace") for line in data.splitlines()]


def _record(lines: Iterable[str]) -> dict[str, Json]:
    """As many lines as a page can hold, and how many more there are."""
    shown, room, omitted = [], _RECORD_CHARACTERS, 0
    for line in lines:
        if room > 0:
            shown.append(line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…")
            room -= len(shown[-1]) + 3
        else:
            omitted += 1
    return {"lines": shown, "omitted": omitted}
