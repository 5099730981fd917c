"""What a patch that passes the guard may still get wrong on screen.

Each finding says what the player would see and what to do about it. A warning is something that looks wrong; a note
may well be meant. None needs a picture, so a plan costs no more for having them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from uipatch.model import Diagnostic
from uipatch.model.paths import listing
from uipatch.patch.findings import leftovers, memory, placement, words
from uipatch.patch.findings.patched import MOST_LISTED, Patched

__all__ = ["Patched", "findings"]

_CHECKS = (
    placement.other_scale,
    placement.off_design,
    words.overflowing,
    words.missing_glyphs,
    leftovers.animated,
    leftovers.unseen,
    leftovers.old_states,
    leftovers.runtime_cells,
    leftovers.old_art,
    leftovers.unused_layers,
    placement.moved_along,
    memory.growth,
)


def findings(patched: Patched) -> Iterator[Diagnostic]:
    for check in _CHECKS:
        yield from _one_a_piece(check(patched))


def _one_a_piece(found: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """What a piece gets wrong in each of a list's cells is one fault, with one cure."""
    groups: dict[object, list[Diagnostic]] = {}
    for finding in found:
        groups.setdefault((finding.line, finding.remedy) if finding.node else finding, []).append(finding)
    for first, *rest in groups.values():
        others = dict.fromkeys(other.node for other in rest if other.node and other.node != first.node)
        yield replace(first, message=f"{first.message} Likewise {listing(others, MOST_LISTED)}.") if others else first
