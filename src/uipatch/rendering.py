"""`render`: a prefab, a design or one sprite of a design as a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from uipatch.blueprint.settings import load_settings
from uipatch.design import open_design
from uipatch.design.finishing import resize
from uipatch.design.png import encode_png
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_file
from uipatch.inspection import DESIGN_SUFFIXES
from uipatch.model import STATE_FIELDS, Diagnostic, Json, Rect, Size, refuse
from uipatch.model.paths import find, listing
from uipatch.preview import Painter, picture_area, picture_size


@dataclass(frozen=True)
class Picture:
    image: Image.Image
    """RGBA, transparent where nothing is drawn."""
    rect: Rect
    """What it shows, from the top left of the root or canvas."""
    diagnostics: tuple[Diagnostic, ...] = ()

    def png(self) -> bytes:
        return encode_png(self.image)

    def to_json(self) -> dict[str, Json]:
        diagnostics = [fault.to_json() for fault in self.diagnostics]
        return {"ok": True, "diagnostics": diagnostics, "size": list(self.image.size), "rect": self.rect.rounded()}


def render(
    file: str | Path,
    *,
    state: str | None = None,
    canvas: tuple[float, float] | None = None,
    layer: str | Sequence[str] = (),
    scale: float = 1.0,
) -> Picture:
    """Draw a prefab, with its controls in `state`, or a design. With `layer`, the sprite that a piece would get."""
    path, layers = Path(file), [layer] if isinstance(layer, str) else layer
    if not scale > 0:
        raise refuse("bad-option", "`scale` has to be above 0.")
    if path.suffix.lower() in DESIGN_SUFFIXES:
        if state or canvas:
            raise refuse("bad-option", f"{path.name} is a design, and `state` and `canvas` are for prefabs.")
        return _design(path, layers, scale)
    if layers:
        raise refuse("bad-option", f"{path.name} is no design, so it has no layers.")
    if state is not None and state not in STATE_FIELDS:
        raise refuse("bad-option", f'"{state}" is no state.', f"Use one of {listing(STATE_FIELDS)}.")
    return _prefab(path, state, canvas, scale)


def _design(path: Path, layers: Sequence[str], scale: float) -> Picture:
    with open_design(path) as design:
        if layers:
            named = [find(design.root, layer, "layer") for layer in layers]
            cutout = design.cut(named, group_masks=False)
            image, rect, diagnostics = cutout.image, cutout.box, cutout.diagnostics
            if masking := listing(group.path for group in design.masking_groups(named)):
                message = f"The mask of {masking} is left off, as in Photoshop's own export."
                remedy = "A piece gets it too, unless the prefab clips the node itself."
                diagnostics += (Diagnostic("group-mask", message, "note", remedy),)
        else:
            image, rect, diagnostics = design.render(), design.root.rect, design.omissions()
    return Picture(image if scale == 1 else resize(image, *picture_size(rect, scale)), rect, diagnostics)


def _prefab(path: Path, state: str | None, canvas: tuple[float, float] | None, scale: float) -> Picture:
    opened = open_file(path)
    scene = opened.load(Viewport(Size(*canvas) if canvas else load_settings(opened.project.workspace).canvas))
    painter, area = Painter(opened.project), picture_area(scene)
    image = painter.draw(scene.root, area, state=state, scale=scale)
    diagnostics = [*scene.diagnostics, *painter.gallery.diagnostics()]
    if state and not any(STATE_FIELDS[state] in node.states for node in scene.root.walk()):
        diagnostics.append(Diagnostic("no-such-state", f"No control of {path.name} has a {state} sprite.", "note"))
    if image.getbbox() is None:
        message = f"Nothing of {path.name} shows as saved, so the picture is blank."
        diagnostics.append(Diagnostic("nothing-drawn", message, "note", "`uipatch inspect` marks the hidden nodes."))
    return Picture(image, area, tuple(diagnostics))
