"""Pictures of prefabs, drawn from the neutral tree and so the same for every engine."""

from PIL import Image

from uipatch.engines.protocol import Project, Scene
from uipatch.model import Node, Rect
from uipatch.preview.painter import Painter, content_box, picture_size

__all__ = ["Painter", "content_box", "draw", "picture_area", "picture_size"]


def draw(
    scene: Scene,
    project: Project,
    *,
    state: str | None = None,
    scale: float = 1.0,
    text: bool = True,
    root: Node | None = None,
) -> Image.Image:
    """An RGBA picture of `picture_area(scene)`; or, given `root`, of that node and those below it over its `rect`.

    `state` is `hover`, `pressed`, `selected` or `disabled`, and applies to every control that has a sprite for it.
    """
    area = picture_area(scene) if root is None else root.rect
    return Painter(project).draw(root or scene.root, area, state=state, scale=scale, text=text)


def picture_area(scene: Scene) -> Rect:
    """The root's rectangle, unless the root is only a handle that most of the prefab lies outside."""
    rect, content = scene.root.rect, content_box(scene.root)
    if rect.empty:
        return content
    mostly_inside = rect.intersection(content).area * 2 >= content.area
    # Code moves a popup that is built round its root's corner. Other things beyond a screen are meant to be unseen.
    round_corner = content.grown(-0.4 * min(content.size)).contains(Rect(rect.x, rect.y, 0, 0))
    popup = round_corner and content.area <= rect.area
    return rect if (scene.stretches and not popup) or mostly_inside else rect.union(content)
