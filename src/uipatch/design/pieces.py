"""Which layers make up a sprite, and which lie beneath it."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace

from uipatch.design.psd.box import Box
from uipatch.design.sheets import Sheet
from uipatch.model import Layer


@dataclass(frozen=True, slots=True)
class Piece:
    document: Sheet
    named: frozenset[Sheet]
    drawn: frozenset[Sheet]
    framing: frozenset[Sheet] = frozenset()
    """Groups and clipping bases that lend the drawn layers their masks, opacity and shape, but draw nothing."""
    adjusted_by: tuple[Sheet, ...] = ()
    """Adjustment layers that recolour it in the design, and that nobody has either included or left out."""
    unmasked: frozenset[Sheet] = frozenset()
    """Framing groups whose masks are left off."""
    overscan: bool = False
    """Whether a background that runs over the whole canvas stays whole."""

    @classmethod
    def choose(cls, document: Sheet, named: Sequence[Sheet], without: Set[Layer], *, text: bool) -> Piece:
        def with_dependants(sheet: Sheet) -> Iterator[Sheet]:
            yield sheet
            for other in (*(child for child in sheet.children if not child.base), *sheet.clipped):
                if other.layer.shown and other.layer not in without and (text or other.kind != "type"):
                    yield from with_dependants(other)

        drawn = {*with_dependants(top) for top in named}
        supports = {*sheet.supports() for sheet in named}
        adjusted_by = tuple(
            sheet
            for sheet in document.adjustments
            if sheet not in drawn and without.isdisjoint(sheet.layer.lineage()) and any(map(sheet.adjusts, named))
        )
        return cls(document, frozenset(named), frozenset(drawn), frozenset(supports - drawn), adjusted_by)

    @property
    def label(self) -> str:
        return " + ".join(f'"{sheet.layer.path}"' for sheet in self.in_order(self.named))

    @property
    def visible(self) -> bool:
        """Whether the design shows it."""
        return all(sheet.visible for sheet in self.named)

    def without_group_masks(self) -> Piece:
        groups = {*sheet.ancestors() for sheet in self.named} & self.framing
        return replace(self, unmasked=frozenset(g for g in groups if g.record.masks.painted or g.vector_mask))

    def in_order(self, sheets: Set[Sheet]) -> list[Sheet]:
        return sorted(sheets, key=lambda sheet: sheet.order)

    def backdrop(self, near: Sequence[Sheet]) -> Piece:
        """What the design shows beneath it, of these layers and the groups round them."""
        lowest = self.lowest
        framing = {group for sheet in self.drawn for group in (self.document, *sheet.ancestors())}
        drawn = {sheet for sheet in self.framing if sheet.kind == "artboard" or sheet not in framing}
        for sheet in self.in_order({member for found in near for member in (found, *found.supports())}):
            if sheet.order >= lowest:
                break
            if sheet.layer.shown and sheet not in framing and (sheet.parent in drawn or sheet.parent in framing):
                drawn.add(sheet)
        return Piece(self.document, frozenset(), frozenset(drawn), frozenset(framing - drawn), (), self.unmasked)

    def over(self, backdrop: Piece) -> Piece:
        return replace(self, drawn=self.drawn | backdrop.drawn, framing=self.framing - backdrop.drawn)

    @property
    def lowest(self) -> int:
        """The place, in the order of drawing, of its first layer that is no group."""
        return min((sheet.order for sheet in self.drawn if not sheet.children), default=0)

    def page_filled(self) -> Box | None:
        """The canvas or artboard, if one of its layers runs over it on all sides, as a background picture does."""
        if self.document in self.named:
            return self.document.box
        for sheet in () if self.overscan else self.in_order(self.drawn):
            if not sheet.children and not sheet.base and sheet.bounds & sheet.page == sheet.page != sheet.bounds:
                return sheet.page
        return None
