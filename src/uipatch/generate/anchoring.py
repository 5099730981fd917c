"""Anchors from where things sit."""

import math

from uipatch.engines.building import Anchors, Hold
from uipatch.generate.cuts import share_inside
from uipatch.generate.guess import Guess
from uipatch.model import Rect

# Shares of the parent's width or height.
_EDGE_TO_EDGE = 0.95
_LOOSE_GROUP = 0.8
_CENTRED = 0.04
# A share of its area.
_BACKING = 0.6
_SMALLEST_STRETCHED = 200
_STRETCH = Anchors("stretch", "stretch")


def anchor_parts(parent: Guess, is_page: bool = False) -> None:
    for index, part in enumerate(parent.parts):
        backs_panel = index == 0 and parent.kind == "panel" and part.kind == "image" and not is_page
        if backs_panel and share_inside(parent.rect, part.rect) >= _BACKING:
            part.anchors = _STRETCH
        elif parent.kind != "list":
            part.anchors = _anchors(part, parent.rect, _carrier(part, parent.parts[:index]))
        anchor_parts(part)


def _carrier(part: Guess, beneath: list[Guess]) -> Guess | None:
    """The larger sibling that it lies on and has to move with, as a ribbon does on its window's edge."""
    under = (other for other in reversed(beneath) if share_inside(part.rect, other.rect) > 0.2)
    return next((o for o in under if o.rect.area > part.rect.area and o.anchors != _STRETCH), None)


def _anchors(part: Guess, room: Rect, carrier: Guess | None) -> Anchors:
    box, reach = part.rect.intersection(room), _stretches_from(part)
    if max(box.size) < _SMALLEST_STRETCHED and min(box.width / room.width, box.height / room.height) < reach:
        reach = math.inf  # An icon that is as tall as its row is no bar.
    own = _hold(box.x - room.x, box.width, room.width, reach), _hold(box.y - room.y, box.height, room.height, reach)
    if carrier is None:
        return Anchors(*own)
    return Anchors(*(mine if its == "stretch" else its for mine, its in zip(own, carrier.anchors, strict=True)))


def _stretches_from(part: Guess) -> float:
    """How much of its parent it has to span. A group with no backing of its own only keeps the layers tidy."""
    if part.kind in ("label", "list", "instance", "toggle"):
        return math.inf
    backed = part.kind != "panel" or share_inside(part.rect, part.parts[0].rect) >= _BACKING
    return _EDGE_TO_EDGE if backed else _LOOSE_GROUP


def _hold(start: float, length: float, room: float, stretches_from: float) -> Hold:
    if length >= stretches_from * room:
        return "stretch"
    before, after = start, room - start - length
    if abs(before - after) <= 2 * _CENTRED * room or min(before, after) > 0.5 * max(before, after):
        return "center"
    return "start" if before < after else "end"
