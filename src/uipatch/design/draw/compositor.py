"""Stacking layers: groups, masks, clipping and blending options."""

from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, field

import numpy as np

from uipatch.design.draw.adjustments import adjust
from uipatch.design.draw.blend_if import blend_if
from uipatch.design.draw.blending import blend_mode
from uipatch.design.draw.sources import Sources
from uipatch.design.draw.styling import Styler
from uipatch.design.draw.surface import OPAQUE, Leaks, Surface, times
from uipatch.design.effects import BEHIND, INTERIOR, OVERLAYS, Effect, Kind
from uipatch.design.psd.box import Box
from uipatch.design.psd.channels import Bytes
from uipatch.design.psd.records import ALPHA
from uipatch.design.sheets import Sheet


@dataclass
class Compositor:
    """Draws one choice of a document's layers."""

    sources: Sources
    drawn: Set[Sheet]
    framing: Set[Sheet] = frozenset()
    """Groups and clipping bases that lend their masks, opacity and shape to drawn layers, but draw nothing."""
    skipped: Set[Kind] = frozenset()
    unmasked: Set[Sheet] = frozenset()
    """Framing groups whose masks are left off."""
    _content_boxes: dict[Sheet, Box] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # A group may hold thousands of layers, of which a piece draws one.
        self._children: defaultdict[Sheet | None, list[Sheet]] = defaultdict(list)
        for sheet in sorted({*self.drawn, *self.framing}, key=lambda sheet: sheet.order):
            self._children[sheet.parent].append(sheet)

    def stack(self, canvas: Surface, group: Sheet) -> None:
        """Draw a group's layers, bottom first."""
        chosen = [sheet for sheet in self._children[group] if not sheet.base]
        floor = canvas.copy(canvas.box) if any(sheet.knocks_out for sheet in chosen) else None
        for sheet in chosen:
            self._draw(canvas, sheet, floor if sheet.knocks_out else None)
            if floor and ALPHA not in sheet.record.channels and not sheet.is_group:
                # A knockout stops at the Background layer.
                floor = canvas.copy(canvas.box)

    def extent(self, group: Sheet) -> Box:
        """The box that a group's layers can draw in, with their effects."""
        return Box.enclosing(self._extent(sheet) for sheet in self._children[group] if not sheet.base)

    def _chosen(self, sheets: Iterable[Sheet]) -> list[Sheet]:
        return [sheet for sheet in sheets if sheet in self.drawn or sheet in self.framing]

    def _effects(self, sheet: Sheet) -> tuple[Effect, ...]:
        return tuple(e for e in sheet.effects if e.kind not in self.skipped) if sheet in self.drawn else ()

    def _mask(self, sheet: Sheet, box: Box) -> Bytes | None:
        return None if sheet in self.unmasked else self.sources.mask(sheet, box)

    def _lends_shape(self, sheet: Sheet) -> bool:
        """Whether it is only here as the base of drawn layers."""
        return sheet not in self.drawn and not self._children[sheet]

    def _showing(self, group: Sheet) -> Compositor:
        return Compositor(self.sources, {group, *(sheet for sheet in group.walk() if sheet.layer.shown)})

    def _extent(self, sheet: Sheet) -> Box:
        if self._lends_shape(sheet):
            clipped = Box.enclosing(map(self._extent, self._chosen(sheet.clipped)))
            return clipped if clipped.empty else clipped & self._content_box(sheet)
        box = self._content_box(sheet)
        return Box.enclosing([box, *(effect.spill(box) for effect in self._effects(sheet) if effect.spills)])

    def _content_box(self, sheet: Sheet) -> Box:
        if sheet not in self._content_boxes:
            box = sheet.box
            if sheet.is_group and self._lends_shape(sheet):
                box = self._showing(sheet)._content_box(sheet)
            elif sheet.kind == "group" or (sheet.is_group and sheet not in self.drawn):
                box = self.extent(sheet)
            self._content_boxes[sheet] = box & sheet.mask_box if sheet.mask_box and sheet not in self.unmasked else box
        return self._content_boxes[sheet]

    def _draw(self, canvas: Surface, sheet: Sheet, floor: Surface | None = None) -> None:
        """`floor` is what a knockout reveals."""
        effects = self._effects(sheet)
        plain = not (effects or floor or self._chosen(sheet.clipped))
        if sheet.adjustment:
            self._adjust(canvas, sheet)
            return
        if plain and sheet.passes_through:
            self._pass_through(canvas, sheet)
            return
        canvas = canvas.view(self._extent(sheet))
        box = self._content_box(sheet) & canvas.box.grown(max((effect.reach for effect in effects), default=0))
        if box.empty:
            return
        # A pass-through group is drawn on its own for its shape, and again on the backdrop only if that matters.
        leaks = Leaks() if sheet.passes_through else canvas.leaks if self._lacks_bottom(sheet) else None
        content = self._content(sheet, box, leaks)
        restricted = sheet.spared_channels or sheet.blends_if or sheet.mask_hides_effects
        before = canvas.copy(canvas.box) if restricted else None
        passing = blend_if(sheet, content, canvas) if sheet.blends_if else None
        if plain:
            _paint(canvas, sheet, content)
        else:
            self._draw_styled(canvas, sheet, content, floor)
        if before:
            self._take_back(canvas, before, sheet, passing)

    def _lacks_bottom(self, group: Sheet) -> bool:
        """Whether an isolated group holds, in the design, something beneath its drawn layers for them to blend with."""
        return (group.kind == "artboard" and group not in self.drawn) or group.bottom(self.drawn) not in self.drawn

    def _take_back(self, canvas: Surface, before: Surface, sheet: Sheet, passing: Bytes | None) -> None:
        """Restore what the layer's blending options keep it from changing."""
        for allowed in (passing, self._mask(sheet, canvas.box) if sheet.mask_hides_effects else None):
            if allowed is not None:
                canvas.mix(before, ~allowed)
        canvas.rgba[..., sheet.spared_channels] = before.rgba[..., sheet.spared_channels]
        if canvas.leaks and sheet.options_need_backdrop:
            exposed = (before.words < OPAQUE) & (canvas.words != before.words)
            canvas.leaks.add(canvas.box, exposed, "blending options")
            np.copyto(canvas.words, before.words, where=exposed & canvas.leaks.dropped)

    def _pass_through(self, canvas: Surface, group: Sheet) -> None:
        canvas = canvas if self._adjusts(group) else canvas.view(self._content_box(group))
        if canvas.box.empty:
            return
        weight = self._weight(group, canvas.box)
        result = canvas if weight is None else canvas.copy(canvas.box)
        self.stack(result, group)
        if weight is not None:
            canvas.mix(result, weight)

    def _adjusts(self, sheet: Sheet) -> bool:
        return bool(sheet.adjustment) or any(map(self._adjusts, self._children[sheet]))

    def _weight(self, sheet: Sheet, box: Box) -> Bytes | None:
        """Masks and opacities together; None where they hide nothing."""
        mask, opacity = self._mask(sheet, box), round(sheet.record.opacity * sheet.fill_opacity * 255)
        if opacity == 255:
            return mask
        return np.broadcast_to(np.uint8(opacity), box.shape) if mask is None else times(mask, opacity)

    def _adjust(self, canvas: Surface, sheet: Sheet) -> None:
        if sheet not in self.drawn:
            return
        result = Surface(canvas.box, canvas.words | OPAQUE)
        adjusted = adjust(sheet, result, self.sources.colors)
        for layer in self._chosen(sheet.clipped):
            self._draw(adjusted, layer)
        if sheet.blends_if:
            adjusted.fade(blend_if(sheet, adjusted, result))
        result.paint(adjusted, blend_mode(sheet.record.blend), coverage=self._weight(sheet, canvas.box))
        canvas.rgba[..., :3] = result.rgba[..., :3]

    def _content(self, sheet: Sheet, box: Box, leaks: Leaks | None) -> Surface:
        """A layer's pixels, or a group's layers on their own, behind its masks."""
        if not sheet.is_group:
            content = self.sources.pixels(sheet, box)
        elif self._lends_shape(sheet):
            return self._showing(sheet)._content(sheet, box, None)
        else:
            content = Surface.clear(box, leaks)
            if sheet in self.drawn and sheet.background:
                content.paint(Surface.solid(box, self.sources.colors.rgb(sheet.background)))
            self.stack(content, sheet)
        if not sheet.mask_hides_effects and (mask := self._mask(sheet, box)) is not None:
            content.fade(mask)
        return content

    def _draw_styled(self, canvas: Surface, sheet: Sheet, content: Surface, floor: Surface | None) -> None:
        """The part of each pixel inside the layer's shape and the part outside are drawn apart, then mixed."""
        effects = self._effects(sheet)
        result = canvas if sheet.record.opacity == 1 else canvas.copy(canvas.box)
        styler = Styler(self.sources, sheet, content, result)
        inside = (floor or result).copy(content.box & result.box)
        styler.draw_outside(result, effects)
        if not inside.box.empty:
            styler.draw_inside(inside, (e for e in effects if not e.settings.get("layerConceals", True)))
            self._fill(inside, sheet, content.view(inside.box), styler)
            styler.draw_inside(inside, (e for e in effects if e.kind not in (*BEHIND, *INTERIOR)))
            result.mix(inside, styler.shape.over(inside.box), _gamma(sheet))
        if result is not canvas:
            canvas.mix(result, sheet.record.opacity)

    def _fill(self, inside: Surface, sheet: Sheet, content: Surface, styler: Styler) -> None:
        """The layer's colours, the layers clipped to it and its interior effects, as if its shape had no end."""
        if self._lends_shape(sheet):
            content = Surface.clear(inside.box, inside.leaks)
        elif content.leaks and content.leaks.modes and sheet.passes_through:
            content = self._passed_through(inside, sheet).unmixed(inside, content.alpha)
            inside.words[:] = 0
        else:
            content.words |= OPAQUE
        # Two options say whether each of these joins the layer before it is blended, or follows after.
        steps = (sheet.record.byte("clbl", 1), self._draw_clipped), (sheet.record.byte("infx", 0), self._draw_interior)
        for step in (step for joins, step in steps if joins):
            step(content, sheet, styler)
        inside.paint(content, blend_mode(sheet.record.blend), fill=sheet.fill_opacity)
        for step in (step for joins, step in steps if not joins):
            step(inside, sheet, styler)

    def _draw_clipped(self, target: Surface, sheet: Sheet, _: Styler) -> None:
        for layer in self._chosen(sheet.clipped):
            self._draw(target, layer)
        if sheet in self.drawn and self._chosen(sheet.clipped) and not sheet.has(*OVERLAYS):
            self.sources.outline(sheet, target)

    def _draw_interior(self, target: Surface, sheet: Sheet, styler: Styler) -> None:
        effects = self._effects(sheet)
        if overlays := [effect for effect in effects if effect.kind in OVERLAYS]:
            styler.draw_inside(target, overlays)
            self.sources.outline(sheet, target)
        styler.draw_inside(target, (effect for effect in effects if effect.kind in (Kind.SATIN, Kind.INNER_GLOW)))

    def _passed_through(self, backdrop: Surface, group: Sheet) -> Surface:
        result = backdrop.copy(backdrop.box)
        self.stack(result, group)
        if (mask := self._mask(group, result.box)) is not None:
            result.mix(backdrop, ~mask)
        return result


def _paint(canvas: Surface, sheet: Sheet, content: Surface) -> None:
    mode, coverage = blend_mode(sheet.record.blend), None
    if mode.neutral is not None and not sheet.record.byte("tsly", 1):
        # With "Transparency Shapes Layer" off, transparency acts as fill opacity does.
        coverage = content.alpha.copy()
        content.words |= OPAQUE
    opacity, fill = sheet.record.opacity, sheet.fill_opacity
    canvas.paint(content, mode, coverage=coverage, opacity=opacity, fill=fill, gamma=_gamma(sheet))


def _gamma(sheet: Sheet) -> float:
    return sheet.file.type_gamma if sheet.kind == "type" else 1.0
