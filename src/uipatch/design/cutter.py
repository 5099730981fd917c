"""From a choice of layers to a sprite: draw, solve blend modes, trim, check."""

from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from PIL.Image import Image

from uipatch.design.backdrop import solve
from uipatch.design.cache import PixelCache
from uipatch.design.colors import ColorSpace
from uipatch.design.draw.blending import blend_mode
from uipatch.design.draw.compositor import Compositor
from uipatch.design.draw.sources import Sources
from uipatch.design.draw.surface import Leaks, Surface, occupied
from uipatch.design.effects import Kind
from uipatch.design.features import undrawable
from uipatch.design.neighbours import Neighbours
from uipatch.design.pieces import Piece
from uipatch.design.psd.box import Box
from uipatch.design.selfcheck import SLIGHT, WRONG, Comparison, SelfCheck
from uipatch.design.sheets import Sheet
from uipatch.model import Diagnostic, UipatchError, refuse

MOST_WRONG, MOST_SLIGHT = 0.1, 0.01
"""Shares of the compared pixels, above which a sprite is refused or reported."""

_SKIPPED_BY_SCRIPTS = frozenset({Kind.INNER_SHADOW, Kind.INNER_GLOW, Kind.SATIN, Kind.BEVEL})
"""psd-tools redraws the merged image of a file that it changes, without these, and leaves Photoshop's name on it."""
_USE_A_FILE = "export the layer from Photoshop and give the piece `file: NAME.png` in place of `source`."


class Cutter:
    def __init__(self, document: Sheet, colors: ColorSpace, cache: Callable[[], Path] | None) -> None:
        self._document = document
        self._file = file = document.file
        self._sources = Sources(file, colors)
        self._self_check = SelfCheck(self._sources, lambda box: self._neighbours.near(box))
        self._cache = PixelCache(file, cache) if cache else None

    def close(self) -> None:
        self._sources.release()
        if self._cache:
            self._cache.prune()

    def render(self, piece: Piece) -> Image:
        return self._draw(piece, self._file.canvas).image()

    def undrawable(self, piece: Piece) -> list[Diagnostic]:
        return [
            Diagnostic(
                "undrawable",
                f'The layer "{sheet.layer.path}" uses {feature}, which uipatch cannot draw.',
                remedy=f"Rasterize or merge it in Photoshop, exclude it, or {_USE_A_FILE}",
            )
            for sheet in piece.in_order(piece.drawn - {piece.document})
            for feature in undrawable(sheet, self._sources)
        ]

    def cut(self, piece: Piece, *, check: bool) -> tuple[Image, Box, list[Diagnostic]]:
        if check and (faults := self.undrawable(piece)):
            raise UipatchError(*faults)
        box = Compositor(self._sources, piece.drawn, piece.framing, unmasked=piece.unmasked).extent(piece.document)
        box &= piece.page_filled() or box
        self._file.check_size(box, f"the sprite of {piece.label}")
        sprite = self._cached(piece, box, "sprite", lambda: self._draw(piece, box, Leaks()))
        diagnostics = list(self._solve_blending(piece, sprite))
        sprite = sprite.view(occupied(sprite.alpha, box))
        if sprite.box.empty:
            raise refuse("empty-sprite", f"{piece.label} draws no pixels.", _why_empty(piece))
        diagnostics += _left_out_adjustments(piece)
        if check and piece.unmasked:  # Photoshop's picture shows it behind the masks.
            masked = replace(piece, unmasked=frozenset())
            diagnostics += self._check(masked, self._draw(masked, sprite.box))
        elif check:
            diagnostics += self._check(piece, sprite)
        # Colour under no alpha is left over from drawing, and would make equal sprites differ.
        sprite.words[sprite.alpha == 0] = 0
        return sprite.image(), sprite.box, diagnostics

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self._document)

    def _draw(self, piece: Piece, box: Box, leaks: Leaks | None = None, skipped: Set[Kind] = frozenset()) -> Surface:
        def draw(sources: Sources) -> Surface:
            canvas = Surface.clear(box, leaks)
            Compositor(sources, piece.drawn, piece.framing, skipped, piece.unmasked).stack(canvas, piece.document)
            return canvas

        return Surface.clear(box) if box.empty else self._sources.in_srgb(draw)

    def _cached(self, piece: Piece, box: Box, purpose: str, draw: Callable[[], Surface]) -> Surface:
        return self._cache.fetch(piece, box, purpose, draw) if self._cache and not box.empty else draw()

    def _solve_blending(self, piece: Piece, sprite: Surface) -> Iterator[Diagnostic]:
        if not sprite.leaks or not sprite.leaks.modes:
            return
        box = sprite.leaks.box & self._file.canvas
        below = piece.backdrop(self._neighbours.near(box))
        backdrop = self._cached(below, box, "backdrop", lambda: self._draw(below, box))
        if not backdrop.alpha.any():
            return
        both = piece.over(below)
        wanted = self._cached(both, box, "backdrop", lambda: self._draw(both, box))
        floor = self._cached(piece, box, "floor", lambda: self._draw(piece, box, Leaks(dropped=True)))
        if solve(sprite, backdrop, wanted, floor):
            yield Diagnostic(
                "blend-solved",
                f"{piece.label} blends with what lies beneath it ({' and '.join(sorted(sprite.leaks.modes))}). "
                "Its pixels were solved to look right over the design's backdrop, and may differ over another.",
                "note",
            )

    def _check(self, piece: Piece, sprite: Surface) -> Iterator[Diagnostic]:
        comparison = self._self_check.compare(piece, sprite)
        if comparison and comparison.wrong > MOST_WRONG and self._merged_lacks_effects(piece, sprite.box):
            yield Diagnostic(
                "self-check",
                f"{piece.label} could not be checked: the file's merged image lacks its inner effects, "
                "as it does when a script has saved the file.",
                "warning",
                "Save it again in Photoshop.",
            )
        elif comparison:
            yield from _judge(piece, comparison)

    def _merged_lacks_effects(self, piece: Piece, box: Box) -> bool:
        if not any(sheet.has(*_SKIPPED_BY_SCRIPTS) for sheet in piece.drawn):
            return False
        comparison = self._self_check.compare(piece, self._draw(piece, box, skipped=_SKIPPED_BY_SCRIPTS))
        return comparison is None or comparison.wrong <= MOST_WRONG / 2


def _left_out_adjustments(piece: Piece) -> Iterator[Diagnostic]:
    for sheet in piece.adjusted_by:
        yield Diagnostic(
            "adjustment-left-out",
            f'The adjustment layer "{sheet.layer.path}" recolours {piece.label} in the design, but not its sprite.',
            "warning",
            "List it in the piece's `source` to apply it, or under `exclude` to say that it is left out on purpose.",
        )


def _why_empty(piece: Piece) -> str:
    left_out = [sheet for top in piece.named for sheet in top.walk() if sheet not in piece.drawn]
    if any(sheet.kind == "type" and sheet.layer.shown for sheet in left_out):
        return "Type layers are left out of a group's sprite: set `bake_text: true` to draw them."
    if left_out:
        return "The layers in it are hidden, excluded or used by other pieces."
    return "It is empty, fully transparent or masked out."


def _judge(piece: Piece, comparison: Comparison) -> Iterator[Diagnostic]:
    differs = f"{piece.label} differs from the picture that Photoshop saved:"
    if comparison.wrong > MOST_WRONG:
        raise refuse(
            "self-check",
            f"{differs} {comparison.wrong:.0%} of the compared pixels are off by more than {WRONG}/255. "
            f"{_suspects(piece, comparison.box)}",
            f"If a script changed the file, save it again in Photoshop. Otherwise {_USE_A_FILE}",
        )
    if comparison.slight > MOST_SLIGHT:
        yield Diagnostic(
            "self-check",
            f"{differs} {comparison.slight:.0%} of the compared pixels are off by more than {SLIGHT}/255, "
            f"the worst by {comparison.worst}.",
            "warning" if comparison.wrong > MOST_SLIGHT else "note",
        )


def _suspects(piece: Piece, box: Box) -> str:
    """The features that are drawn where the pixels differ, top first."""
    suspects = []
    for sheet in reversed(piece.in_order(piece.drawn)):
        features = list(dict.fromkeys(str(effect.kind) for effect in sheet.effects))
        features += ["adjustment"] if sheet.adjustment else []
        features += [blend_mode(sheet.record.blend).name] if sheet.record.blend not in ("norm", "pass") else []
        if features and (sheet.adjustment or not (sheet.box & box).empty):
            suspects.append(f'"{sheet.layer.path}" ({", ".join(features)})')
    return f"Drawn there: {', '.join(suspects[:3])}." if suspects else "It has only plain pixels there."
