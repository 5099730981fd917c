"""Runs uGUI's layout, since the editor saves every driven value as zero.

As in Unity, all widths are settled before any height. Two things differ on purpose: an inactive object is placed as if
it were shown, without moving its siblings, and a slider's fill gets the size of the full bar.
"""

import re
from collections.abc import Iterator

from uipatch.engines.protocol import Viewport
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.boxes import EXTENTS, GROUPS, LINES, PREFERRED_FIT, Box, Demand
from uipatch.engines.unity.graph import Actor, Graph, Object
from uipatch.engines.unity.groups import Grid, Line, Unknown
from uipatch.engines.unity.labels import LABELS, Labels
from uipatch.engines.unity.sprites import find_art
from uipatch.model import Border, Size

SIMPLE, SLICED, TILED, FILLED = range(4)

_DEFAULT_CANVAS = Size(1920, 1080)
_SCALE_WITH_SCREEN = 1
_EXPANDS_VIEWPORT = 2
_WIDTH_SETS_HEIGHT, _HEIGHT_SETS_WIDTH, _FIT_IN_PARENT, _ENVELOPE_PARENT = 1, 2, 3, 4
# A fitter's result reaches the group above it only on the next rebuild, so Unity too takes a few.
_MAX_REBUILDS = 6
_GRIDS_SPREAD_SINCE = (2022, 1)


class Layout:
    def __init__(self, graph: Graph, assets: Assets, labels: Labels, viewport: Viewport) -> None:
        self._graph, self._assets, self._labels = graph, assets, labels
        self.roots = [Box(actor, None) for actor in graph.roots]
        self.boxes = {box.actor: box for root in self.roots for box in _walk(root)}
        self.has_virtual_root = graph.is_scene or len(self.roots) != 1
        self._demands: dict[tuple[Box, int], Demand] = {}
        self._settled = True
        self.canvas = self._size_canvases(viewport)
        self.stretches = self.has_virtual_root or self._frame_root(self.roots[0], any(viewport))
        self._drive_controls()
        self._run()

    def _size_canvases(self, viewport: Viewport) -> Size:
        """The first screen-space Canvas gives the units; each one covers the whole screen."""
        screens = [box for box in self.boxes.values() if box.is_screen]
        scalers = [box.scaler for box in screens or self.roots]
        canvas = viewport.canvas or _scaled(next(iter(scalers), None), viewport.screen)
        for box in screens:
            own = canvas if box is screens[0] or viewport.canvas else _scaled(box.scaler, viewport.screen or canvas)
            box.frame, box.anchor_min, box.anchor_max, box.delta = list(own), [0.0, 0.0], [1.0, 1.0], [0.0, 0.0]
            box.placed_by = [box.actor.find("Canvas")] * 2
            box.sized_by = box.placed_by.copy()
        return canvas

    def _frame_root(self, root: Box, given: bool) -> bool:
        """Size a prefab's root by the canvas, and say whether it depends on that.

        A canvas that was given is the root's own size. The default one stands for a screen, in which the root is
        anchored, so that a side bar keeps its proportions.
        """
        root.frame = root.frame or list(self.canvas)
        for axis in (0, 1):
            if not root.fit(axis) and (root.span(axis) + root.delta[axis] <= 0 or (given and root.span(axis))):
                root.anchor_min[axis], root.anchor_max[axis], root.delta[axis] = 0.0, 1.0, 0.0
        return any(root.span(axis) and not root.fit(axis) for axis in (0, 1))

    def _linked(self, component: Object, path: str) -> Box | None:
        actor = self._graph.linked_actor(component, path)
        return self.boxes[actor] if actor else None

    def _drive_controls(self) -> None:
        """Sliders and scroll bars set the anchors of their moving parts."""
        for actor in self.boxes:
            control = actor.find("Selectable")
            if control is None or not control.document.has("m_HandleRect"):
                continue
            direction, value = control.integer("m_Direction") % 4, control.number("m_Value")
            least, most = control.number("m_MinValue"), control.number("m_MaxValue", 1.0)
            share = _clamp((value - least) / (most - least)) if most != least else 0.0
            if fill := self._linked(control, "m_FillRect"):
                fill.anchor_min, fill.anchor_max, fill.fill = [0.0, 0.0], [1.0, 1.0], (direction, share)
            if handle := self._linked(control, "m_HandleRect"):
                length = _clamp(control.number("m_Size"))
                start = (1 - share if direction % 2 else share) * (1 - length)
                handle.anchor_min, handle.anchor_max = [0.0, 0.0], [1.0, 1.0]
                handle.anchor_min[direction // 2], handle.anchor_max[direction // 2] = start, start + length

    def _run(self) -> None:
        before = None
        for _ in range(_MAX_REBUILDS):
            self._demands.clear()
            for axis in (0, 1):
                for root in self.roots:
                    self._settle(root, axis)
            sizes = [tuple(box.size) for box in self.boxes.values()]
            if self._settled or sizes == before:
                return
            before = sizes

    def _settle(self, box: Box, axis: int) -> None:
        box.size[axis] = box.span(axis) + box.delta[axis]
        if box.has_rect:
            for component in box.actor.components:
                if component.kind in ("ContentSizeFitter", "AspectRatioFitter", "ScrollRect") and component.enabled:
                    self._settled = False
                    self._control(box, component, axis)
            if group := box.actor.running(*GROUPS):
                self._arrange(box, group, axis)
        for child in box.children:
            self._settle(child, axis)

    def _control(self, box: Box, component: Object, axis: int) -> None:
        if component.kind == "AspectRatioFitter":
            if not box.is_screen:
                _keep_aspect(box, component, axis)
        elif component.kind == "ScrollRect":
            self._expand_viewport(box, component, axis)
        elif fit := box.fit(axis):
            demand = self._demand(box, axis)
            box.resize(axis, demand.preferred if fit == PREFERRED_FIT else demand.least, component)

    def _arrange(self, box: Box, component: Object, axis: int) -> None:
        everyone, shown = _members(box, inactive=True), _members(box)
        if len(everyone) > len(shown):
            group = self._group(box, component, everyone, axis)
            grows = box.sized_by[axis] is not None
            group.arrange(max(box.size[axis], group.demand().preferred) if grows else box.size[axis])
        self._group(box, component, shown, axis).arrange(box.size[axis])

    def _group(self, box: Box, component: Object, members: list[Box], axis: int) -> Grid | Line | Unknown:
        if component.kind == "GridLayoutGroup":
            spreads = (self._assets.editor_version or _GRIDS_SPREAD_SINCE) >= _GRIDS_SPREAD_SINCE
            return Grid(component, box, members, axis, spreads)
        kind = component.kind if component.kind in LINES else self._base_class(component)
        if kind in LINES:
            return Line(component, box, members, axis, kind == LINES[axis], self._demand)
        return Unknown(component, box, members, axis)

    def _base_class(self, group: Object) -> str | None:
        """Rows and columns have the same fields, so only its source tells which of them a subclass is."""
        file = self._assets.named(group.document.script.guid)
        source = (self._assets.workspace.find(file) if file and file.endswith(".cs") else None) or b""
        found = re.search(rb":\s*(?:[\w.]+\.)?((?:Horizontal|Vertical)LayoutGroup)\b", source)
        return found[1].decode() if found else None

    def _demand(self, box: Box, axis: int) -> Demand:
        """For each of the three numbers, the highest priority wins, and within it the largest."""
        if (box, axis) not in self._demands:
            offers = list(self._offers(box, axis))
            least, preferred, flexible = (
                max(((priority, offer[index]) for priority, offer in offers if offer[index] >= 0), default=(0, 0.0))
                for index in range(3)
            )
            if preferred[0] <= 0 and (image := box.actor.running("Image")):
                extent = self._image_extent(box, image, axis)
                box.image_measured = True
                box.image_extent[axis] = extent if extent >= max(least[1], preferred[1]) else None
            self._demands[box, axis] = Demand(least[1], max(least[1], preferred[1]), flexible[1])
        return self._demands[box, axis]

    def _offers(self, box: Box, axis: int) -> Iterator[tuple[int, Demand]]:
        for component in box.actor.components:
            if not component.enabled:
                continue
            if component.kind == "LayoutElement":
                sizes = (component.number(f"m_{name}{EXTENTS[axis]}", -1) for name in ("Min", "Preferred", "Flexible"))
                yield component.integer("m_LayoutPriority", 1), Demand(*sizes)
            elif component.kind in GROUPS:
                yield 0, self._group(box, component, _members(box), axis).demand()
            elif component.kind in LABELS:
                yield 0, Demand(0, self._labels.preferred(box.actor, component, axis, box.size[0]), -1)
            elif component.kind == "Image":
                yield 0, Demand(0, self._image_extent(box, component, axis), -1)
            elif component.kind == "Selectable" and component.document.has("m_CharacterLimit"):
                yield 1, Demand(0, self._input_extent(component, axis), -1)

    def _input_extent(self, field: Object, axis: int) -> float:
        """An input field asks for the size of its text. TextMeshPro's adds the margins round its viewport."""
        text, viewport = self._linked(field, "m_TextComponent"), self._linked(field, "m_TextViewport")
        label = text.actor.find(*LABELS) if text else None
        if text is None or label is None:
            return 0.0
        return self._labels.preferred(text.actor, label, axis, text.size[0]) - (viewport.delta[axis] if viewport else 0)

    def _image_extent(self, box: Box, image: Object, axis: int) -> float:
        art = find_art(self._assets, image.ref("m_Sprite"))
        if art is None or art.sprite.size is None:
            return 0.0
        pixels = asked_pixels(image.integer("m_Type"), art.sprite.size, art.sprite.border, axis)
        return pixels * box.reference_pixels / art.pixels_per_unit

    def _expand_viewport(self, box: Box, scroll: Object, axis: int) -> None:
        """The viewport takes the room of a scroll bar that is not needed, as far as the last rebuild showed."""
        viewport, content = self._linked(scroll, "m_Viewport"), self._linked(scroll, "m_Content")
        names = ("m_HorizontalScrollbar", "m_VerticalScrollbar")
        bars = [self._linked(scroll, name) for name in names]
        if viewport is None or content is None or any(part and part.parent is not box for part in (viewport, *bars)):
            return
        expanding = [
            b if scroll.integer(f"{n}Visibility") == _EXPANDS_VIEWPORT else None
            for b, n in zip(bars, names, strict=True)
        ]
        if not any(expanding):
            return
        other, taken = 1 - axis, 0.0
        if (bar := expanding[other]) and content.size[other] > viewport.size[other] + 0.01:
            taken = bar.size[axis] + scroll.number(f"{names[other]}Spacing")
        for part in filter(None, (viewport, bars[axis] if expanding[other] else None)):
            part.anchor_min[axis], part.anchor_max[axis], part.position[axis], part.delta[axis] = 0.0, 1.0, 0.0, -taken
            part.placed_by[axis] = part.sized_by[axis] = scroll


def asked_pixels(image_type: int, size: Size, border: Border, axis: int) -> float:
    """How much of its sprite an Image asks a layout to make room for."""
    return border[axis] + border[axis + 2] if image_type in (SLICED, TILED) else size[axis]


def _walk(box: Box) -> Iterator[Box]:
    stack = [box]
    while stack:
        box = stack.pop()
        yield box
        stack.extend(reversed(box.children))


def _clamp(share: float) -> float:
    return min(1.0, max(0.0, share))


def _members(box: Box, *, inactive: bool = False) -> list[Box]:
    return [child for child in box.children if (inactive or child.actor.active) and _takes_part(child.actor)]


def _takes_part(actor: Actor) -> bool:
    """Whether a group on its parent lays it out. A LayoutElement can opt out even while it is disabled."""
    ignores = [c.integer("m_IgnoreLayout") for c in actor.components if c.kind == "LayoutElement"]
    return actor.has_rect and not (ignores and all(ignores))


def _keep_aspect(box: Box, fitter: Object, axis: int) -> None:
    mode, ratio = fitter.integer("m_AspectMode"), min(1000.0, max(0.001, fitter.number("m_AspectRatio", 1.0)))
    if mode == (_WIDTH_SETS_HEIGHT if axis else _HEIGHT_SETS_WIDTH):
        box.resize(axis, box.size[0] / ratio if axis else box.size[1] * ratio, fitter)
    elif mode in (_FIT_IN_PARENT, _ENVELOPE_PARENT):
        box.anchor_min[axis], box.anchor_max[axis], box.position[axis], box.placed_by[axis] = 0.0, 1.0, 0.0, fitter
        width = (min if mode == _FIT_IN_PARENT else max)(box.room(0), box.room(1) * ratio)
        box.resize(axis, width / ratio if axis else width, fitter)


def _scaled(scaler: Object | None, screen: Size | None) -> Size:
    """The canvas that a CanvasScaler makes of a screen."""
    width, height = scaler.pair("m_ReferenceResolution") if scaler else (0, 0)
    if scaler is None or scaler.integer("m_UiScaleMode") != _SCALE_WITH_SCREEN or min(width, height) < 1:
        size = screen or _DEFAULT_CANVAS
        factor = max(0.01, scaler.number("m_ScaleFactor", 1.0)) if scaler and not scaler.integer("m_UiScaleMode") else 1
        return Size(size.width / factor, size.height / factor)
    if screen is None:
        return Size(width, height)
    across, down = screen.width / width, screen.height / height
    match = _clamp(scaler.number("m_MatchWidthOrHeight"))
    factors = (across ** (1 - match) * down**match, min(across, down), max(across, down))
    factor = factors[scaler.integer("m_ScreenMatchMode") % 3]
    return Size(screen.width / factor, screen.height / factor)
