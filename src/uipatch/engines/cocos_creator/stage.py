"""A file's nodes as they stand on the first frame: expanded, sized and laid out."""

import math

from uipatch.engines.cocos_creator import paint
from uipatch.engines.cocos_creator.assets import Assets
from uipatch.engines.cocos_creator.expand import expand
from uipatch.engines.cocos_creator.labels import read_label, text_size
from uipatch.engines.cocos_creator.layout import AXES, Box, Layout, saved_box, stretched
from uipatch.engines.cocos_creator.parts import Entity, Part
from uipatch.engines.cocos_creator.syntax import Document
from uipatch.engines.protocol import Viewport
from uipatch.model import Size

_MOVED = {"Slider": "handle", "ScrollBar": "handle", "ScrollView": "content", "PageView": "content"}


class Stage:
    def __init__(self, document: Document, assets: Assets, viewport: Viewport) -> None:
        self.document = document
        self.assets = assets
        self.tree = expand(document, assets.prefab)
        self.root = root = self.tree.root
        self.buttons = paint.buttons_by_target(root)
        """By the node that each repaints."""
        self.bars = self._owners({"ProgressBar": "barSprite"})
        """ProgressBars, by the node that each fills."""
        self.movers = self._owners(_MOVED)
        """Sliders and scrolling components, by the node that each moves."""
        self.labels = {entity: label for entity in root.walk() if (label := read_label(entity, assets))}
        self.boxes = {entity: self._natural_box(entity) for entity in root.walk()}
        self.canvases = [child for child in root.children if document.is_scene and child.find("Canvas")]
        self.canvas = self._canvas_size(viewport)
        self._fit_to_canvas()
        self.layout = Layout(root, self.boxes, self.canvas)
        self.layout.run()

    @property
    def sizeless(self) -> bool:
        """The root has no area of its own, so the canvas stands in for it."""
        return min(self.boxes[self.root].size) <= 0

    def follows_canvas(self, axis: int) -> bool:
        return self.document.is_scene or self.root.transform is None or stretched(self.root, axis)

    def _owners(self, properties: dict[str, str]) -> dict[Entity, Part]:
        """Components of these roles, by the node that this property of each refers to."""
        parts = (part for part in self.tree.parts.values() if part.role in properties and part.get("enabled", True))
        return {owned.entity: part for part in parts if (owned := part.target(properties[part.role]))}

    def _natural_box(self, entity: Entity) -> Box:
        box, sprite = saved_box(entity), entity.enabled("Sprite")
        if entity in self.labels:
            box.size = text_size(entity, self.labels[entity], box.size, self.assets)
        elif sprite and not sprite.modern and paint.size_mode(sprite) > paint.CUSTOM_SIZE and entity not in self.bars:
            # Creator 3 keeps the saved size until the frame changes; Creator 2 applies the frame's on loading.
            uuid = paint.frame_uuid(entity, self.buttons.get(entity))
            size = self.assets.sprite(uuid, paint.size_mode(sprite) == paint.TRIMMED_SIZE).size if uuid else None
            box.size = list(size or box.size)
        return box

    def _canvas_size(self, viewport: Viewport) -> Size:
        saved = Size(*self.boxes[self.canvases[0] if self.canvases else self.root].size)
        if min(saved) <= 0 or (self.document.is_scene and not self.canvases):
            saved = self.assets.resolution or Size(960, 640)
        screen = viewport.screen
        # A design of the same shape is this canvas at another scale, which is how the engine fits it to a screen.
        if screen is None or math.isclose(screen.width * saved.height, screen.height * saved.width, rel_tol=0.01):
            screen = saved
        return viewport.canvas or screen

    def _fit_to_canvas(self) -> None:
        box = self.boxes[self.root]
        for axis in filter(self.follows_canvas, AXES):
            box.size[axis] = self.canvas[axis]
        if self.document.is_scene:
            box.anchor = [0.0, 0.0]
        for canvas in self.canvases:
            box = self.boxes[canvas]
            box.size = list(self.canvas)
            box.position = [self.canvas[axis] * box.anchor[axis] for axis in AXES]
