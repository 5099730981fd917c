"""Settings that no field covers, and that will make a written value look different in the game."""

from collections.abc import Iterator

from uipatch.engines.unity.graph import Graph, Object
from uipatch.engines.unity.keys import COLOR_TINT
from uipatch.engines.unity.writing import Writer
from uipatch.model import WHITE, Diagnostic, Edit, Field, Node, Restore

_CORNERS = ("topLeft", "topRight", "bottomLeft", "bottomRight")


def cautions(graph: Graph, writer: Writer, node: Node, edit: Edit) -> Iterator[Diagnostic]:
    if isinstance(edit.value, Restore):
        return
    control = graph.actors[node.control.id].running("Selectable") if node.control else None
    label = graph.actors[node.id].find("TMP")
    if edit.field is Field.SPRITE and control and writer.get(control, "m_Transition") == COLOR_TINT:
        if (tint := control.color("m_Colors.m_NormalColor")).hex != WHITE.hex:
            yield _caution(node, edit, f"its control's Normal Color, {tint.hex}", "Make that white, or add `states`.")
    elif edit.field is Field.COLOR and label and _has_gradient(label):
        yield _caution(node, edit, "its Color Gradient", "Switch that off in Unity if the text should be plain.")


def _has_gradient(label: Object) -> bool:
    corners = (label.color(f"m_fontColorGradient.{corner}") for corner in _CORNERS)
    coloured = label.ref("m_fontColorGradientPreset").guid or any(corner != WHITE for corner in corners)
    return bool(label.integer("m_enableVertexGradient") and coloured)


def _caution(node: Node, edit: Edit, cause: str, remedy: str) -> Diagnostic:
    message = f'The new {edit.field} of "{node.path}" is still multiplied by {cause}.'
    return Diagnostic("still-tinted", message, "warning", remedy, node=node.path).at(edit.origin)
