"""What `inspect` shows of a prefab or a design."""

from dataclasses import dataclass
from pathlib import Path

from uipatch.blueprint.settings import load_settings
from uipatch.design import open_design
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_file
from uipatch.model import Diagnostic, Field, Json, Layer, Node, Size
from uipatch.model.values import field_value
from uipatch_assemblers import ASSEMBLERS

DESIGN_SUFFIXES = (".psd", ".psb")


def accepts(node: Node) -> list[str]:
    """The assemblers that can act on the node."""
    return [name for name, assembler in ASSEMBLERS.items() if assembler.accepts(node)]


@dataclass(frozen=True)
class PrefabInfo:
    engine: str
    project: Path
    root: Node
    diagnostics: tuple[Diagnostic, ...]

    def to_json(self) -> dict[str, Json]:
        return {
            "ok": True,
            "diagnostics": [fault.to_json() for fault in self.diagnostics],
            "engine": self.engine,
            "project": str(self.project),
            "size": self.root.rect.rounded()[2:],
            "nodes": [_node_json(node) for node in self.root.walk()],
        }


@dataclass(frozen=True)
class DesignInfo:
    root: Layer

    def to_json(self) -> dict[str, Json]:
        layers = [_layer_json(layer) for layer in self.root.walk() if layer is not self.root]
        return {"ok": True, "diagnostics": [], "size": self.root.rect.rounded()[2:], "layers": layers}


def inspect(file: str | Path, *, canvas: tuple[float, float] | None = None) -> PrefabInfo | DesignInfo:
    """Read a prefab's nodes or a design's layers. `canvas` sizes a root that stretches."""
    path = Path(file)
    if path.suffix.lower() in DESIGN_SUFFIXES:
        with open_design(path) as design:
            return DesignInfo(design.root)
    opened = open_file(path)
    workspace = opened.project.workspace
    scene = opened.load(Viewport(Size(*canvas) if canvas else load_settings(workspace).canvas))
    return PrefabInfo(opened.engine.name, workspace.root, scene.root, tuple(scene.diagnostics))


def _node_json(node: Node) -> dict[str, Json]:
    sprite = node.graphic.sprite if node.graphic else None
    return {
        "path": node.path,
        "kind": node.kind,
        "rect": node.rect.rounded(),
        "visible": node.visible,
        "sprite": sprite.file if sprite else None,
        "accepts": accepts(node),
        **{field.value: field_value(node, field) for field in (Field.TEXT, Field.FONT_SIZE, Field.COLOR, Field.TINT)},
        "states": {field.partition(".")[2]: field_value(node, field) for field in node.states},
        "frames": list(node.frames),
        "prefab": node.prefab or None,
        "slots": node.slots,
    }


def _layer_json(layer: Layer) -> dict[str, Json]:
    run = layer.type.main_run if layer.type else None
    return {
        "path": layer.path,
        "kind": layer.kind,
        "rect": layer.rect.rounded(),
        "visible": layer.visible,
        "text": layer.type.text if layer.type else None,
        "font_size": round(run.size, 2) if run else None,
        "font": run.font if run else None,
        "color": run.color.hex if run else None,
        "id": layer.id,
    }
