"""A RectTransform while layout runs. As in Unity, y points up; pairs are indexed by axis, 0 for x and 1 for y."""

from typing import NamedTuple

from uipatch.engines.unity.graph import Actor, Object
from uipatch.model import Affine

LINES = ("HorizontalLayoutGroup", "VerticalLayoutGroup")
GROUPS = (*LINES, "GridLayoutGroup", "CustomLayoutGroup")
EXTENTS = ("Width", "Height")
PREFERRED_FIT = 2


class Demand(NamedTuple):
    """What an element asks of a layout along one axis. A negative number asks nothing."""

    least: float
    preferred: float
    flexible: float


class Box:
    def __init__(self, actor: Actor, parent: Box | None) -> None:
        transform = actor.transform
        self.actor, self.parent = actor, parent
        self.scale = transform.pair("m_LocalScale", 1.0)
        self.has_rect = actor.has_rect
        if self.has_rect:
            self.anchor_min, self.anchor_max = transform.pair("m_AnchorMin"), transform.pair("m_AnchorMax")
            self.position, self.delta = transform.pair("m_AnchoredPosition"), transform.pair("m_SizeDelta")
            self.pivot = transform.pair("m_Pivot", 0.5)
        else:
            self.anchor_min, self.anchor_max, self.delta, self.pivot = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0], [0.5, 0.5]
            self.position = transform.pair("m_LocalPosition")
        canvas = actor.find("Canvas")
        self.in_canvas: bool = bool(canvas or (parent and parent.in_canvas))
        self.scaler = actor.running("CanvasScaler") if canvas else None
        self.reference_pixels: float = parent.reference_pixels if parent else 100.0
        """The canvas's reference pixels per unit."""
        if self.scaler and not (parent and parent.in_canvas):
            self.reference_pixels = max(1e-3, self.scaler.number("m_ReferencePixelsPerUnit", 100.0))
        self.is_screen = canvas is not None and canvas.integer("m_RenderMode") != 2 and self._can_be_root_canvas()
        self.size = [0.0, 0.0]
        self.frame: list[float] | None = None
        """The size that it is anchored in, if not its parent's."""
        self.placed_by: list[Object | None] = [None, None]
        self.sized_by: list[Object | None] = [None, None]
        """The components that overwrite its saved position and size."""
        self.image_measured = False
        """Whether a layout asks its image for a size."""
        self.image_extent: list[float | None] = [None, None]
        """What its image asks for, where nothing else on it asks for more."""
        self.fill: tuple[int, float] | None = None
        """For a slider's fill, the slider's direction and how full it is."""
        self.children = [Box(child, self) for child in actor.children]

    def _can_be_root_canvas(self) -> bool:
        """A Canvas below a prefab's RectTransform will be inside another, unless its zero scale shows it driven."""
        return self.parent is None or not (self.parent.in_canvas or (self.parent.has_rect and any(self.scale)))

    def span(self, axis: int) -> float:
        """The distance between its anchors."""
        return self.room(axis) * (self.anchor_max[axis] - self.anchor_min[axis])

    def room(self, axis: int) -> float:
        if self.frame:
            return self.frame[axis]
        return self.parent.size[axis] if self.parent and self.parent.has_rect else 0.0

    def resize(self, axis: int, size: float, driver: Object) -> None:
        self.size[axis], self.delta[axis], self.sized_by[axis] = size, size - self.span(axis), driver

    def size_element(self, axis: int) -> Object | None:
        """Its LayoutElement, if what drives its size on this axis goes by preferred sizes."""
        driver = self.sized_by[axis]
        asks = driver and (driver.kind in (*LINES, "CustomLayoutGroup") or self.fit(axis) == PREFERRED_FIT)
        return self.actor.running("LayoutElement") if asks else None

    def follows_image(self, axis: int) -> bool:
        extent = self.image_extent[axis]
        return extent is not None and abs(extent - self.size[axis]) < 0.5

    def decisive_axis(self) -> int | None:
        """An axis on which it, or its siblings, would shift if its image asked for another size."""
        for axis, extent in enumerate(self.image_extent):
            driver = self.sized_by[axis]
            shares_line = driver and driver.kind == LINES[axis] and self.parent and len(self.parent.children) > 1
            if extent is not None and (shares_line or self.follows_image(axis)):
                return axis
        return None

    def fit(self, axis: int) -> int:
        """The mode of its ContentSizeFitter; 0 leaves its size alone, as does Clamped between its bounds."""
        fitter = self.actor.running("ContentSizeFitter")
        mode = fitter.integer("m_VerticalFit" if axis else "m_HorizontalFit") if fitter else 0
        return mode if mode <= PREFERRED_FIT else 0

    def put(self, axis: int, offset: float, size: float | None, scale: float, group: Object) -> None:
        """Place it `offset` from its parent's left or top, as a group does; a size of None leaves its own."""
        self.anchor_min, self.anchor_max = [0.0, 1.0], [0.0, 1.0]
        if size is not None:
            self.delta[axis], self.sized_by[axis] = size, group
        extent = self.delta[axis] * scale
        self.position[axis] = -offset - extent * (1 - self.pivot[1]) if axis else offset + extent * self.pivot[0]
        self.placed_by[axis] = group

    def in_parent(self, parent_size: list[float], parent_pivot: list[float]) -> Affine:
        """From its own top left to its parent's, both with y down."""
        x, y = (self._pivot_from_corner(axis, parent_size, parent_pivot) for axis in (0, 1))
        qx, qy, qz, qw = (self.actor.transform.number(f"m_LocalRotation.{part}") for part in "xyzw")
        # The rotation as seen from the front, which also covers a mirroring half turn about x or y.
        twice = 2 / (qx * qx + qy * qy + qz * qz + qw * qw or 1)
        a, d = 1 - twice * (qy * qy + qz * qz), 1 - twice * (qx * qx + qz * qz)
        b, c = -twice * (qx * qy + qz * qw), -twice * (qx * qy - qz * qw)
        a, b, c, d = a * self.scale[0], b * self.scale[0], c * self.scale[1], d * self.scale[1]
        left, top = self.size[0] * self.pivot[0], self.size[1] * (1 - self.pivot[1])
        return Affine(a, b, c, d, x - a * left - c * top, parent_size[1] - y - b * left - d * top)

    def _pivot_from_corner(self, axis: int, parent_size: list[float], parent_pivot: list[float]) -> float:
        if not (self.has_rect and self.parent and self.parent.has_rect):
            return parent_size[axis] * parent_pivot[axis] + self.position[axis]
        return parent_size[axis] * self.anchor_min[axis] + self.span(axis) * self.pivot[axis] + self.position[axis]
