"""Finds a remembered layer in a design whose layers were renamed or regrouped: by id, then by look and place."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from uipatch.draft.looks import Looks, signature_likeness
from uipatch.draft.memory import Memory, kind_of, look_of
from uipatch.draft.sources import overlap
from uipatch.draft.spelling import printable
from uipatch.model import Layer, Rect
from uipatch.model.paths import is_pattern, matches

_ENOUGH, _CLEAR_LEAD = 1.5, 0.25


class Successor(NamedTuple):
    layers: list[Layer]
    reason: str | None = None
    """None if the path still names them."""


class Successors:
    def __init__(self, document: Layer, memories: Mapping[str, Sequence[Memory]], looks: Looks) -> None:
        self.document, self.memories, self.looks = document, memories, looks
        self.layers = list(document.walk())[1:]
        counts = Counter(layer.id for layer in self.layers)
        by_id = {layer.id: layer for layer in self.layers if layer.id and counts[layer.id] == 1}
        known = [(memory, by_id[memory.id]) for each in memories.values() for memory in each if memory.id in by_id]
        # Every file counts its ids from 1, so they mean something only if this is a later version of the same file.
        same_file = 2 * sum(_same_kind(m, layer) and _same_size(m.rect, layer.rect) > 0.6 for m, layer in known) > len(
            known
        )
        self.by_id = by_id if same_file else {}
        self.known_ids = {memory.id for memory, _ in known} if same_file else set()

    def of(self, path: str) -> Successor | None:
        """None if what the path named cannot be found."""
        named, memories = matches(self.document, path), self.memories.get(printable(path), ())
        if len(named) > 1 and not is_pattern(path):
            named = []
        if len(memories) == len(named) == 1 and self._replaces(named[0], memories[0]):
            return Successor(named)
        found = [successor for memory in memories if (successor := self._find(memory))]
        layers = list(dict.fromkeys(layer for layer, _ in found))
        if named and (
            set(layers) <= set(named) or not (self.by_id or is_pattern(path) or self._outdoes(layers[0], memories[0]))
        ):
            return Successor(named)
        return Successor(layers, found[0][1]) if found else None

    def _replaces(self, layer: Layer, memory: Memory) -> bool:
        """A new layer with the old one's name and place is its next version, even if the old one is still there."""
        new = bool(self.by_id) and layer.id not in self.known_ids
        return new and _same_kind(memory, layer) and overlap(layer.rect, memory.rect) >= 0.5

    def _outdoes(self, layer: Layer, memory: Memory) -> bool:
        """Without ids, a name that still exists is given up only for the very same picture in the very same place."""
        return layer.rect == memory.rect and (":" not in memory.look or look_of(layer, self.looks) == memory.look)

    def _find(self, memory: Memory) -> tuple[Layer, str] | None:
        layer = self.by_id.get(memory.id or 0)
        if layer and _same_kind(memory, layer):
            return layer, "same layer id"
        near = (
            layer for layer in self.layers if _same_kind(memory, layer) and _same_size(memory.rect, layer.rect) > 0.5
        )
        scored = [(self._likeness(memory, layer), layer) for layer in near if layer.id not in self.known_ids]
        scored.sort(key=lambda pair: -pair[0])
        if scored and scored[0][0] >= _ENOUGH and (len(scored) == 1 or scored[0][0] - scored[1][0] >= _CLEAR_LEAD):
            return scored[0][1], "same look and place" if overlap(scored[0][1].rect, memory.rect) > 0.5 else "same look"
        return None

    def _likeness(self, memory: Memory, layer: Layer) -> float:
        """Up to 1 each for size, place and look."""
        kind, _, signature = memory.look.partition(":")
        own = look_of(layer, self.looks).partition(":")[2] if signature else ""
        look = signature_likeness(signature, own) if own and kind == "art" else float(bool(own) and own == signature)
        return _same_size(memory.rect, layer.rect) + overlap(memory.rect, layer.rect) + look


def _same_kind(memory: Memory, layer: Layer) -> bool:
    return memory.look.partition(":")[0] in ("", kind_of(layer))


def _same_size(a: Rect, b: Rect) -> float:
    return 1.0 if a.size == b.size else overlap(a._replace(x=0, y=0), b._replace(x=0, y=0))
