"""Settings that no field covers, and that will make a written value look different in the game."""

from collections.abc import Iterator

from uipatch.engines.unity.graph import Actor, Graph, Object
from uipatch.engines.unity.keys import COLOR_TINT
from uipatch.engines.unity.writing import Writer
from uipatch.model import WHITE, Diagnostic, Edit, Field, Node, Restore

# The field in which Unity's Localization package, or I2 Localization, names the entry that replaces a value.
_LOCALISERS = {Field.TEXT: ("m_StringReference", "mTerm"), Field.SPRITE: ("m_LocalizedAssetReference", "mTerm")}
_CORNERS = ("topLeft", "topRight", "bottomLeft", "bottomRight")


def cautions(graph: Graph, writer: Writer, node: Node, edit: Edit) -> Iterator[Diagnostic]:
    if isinstance(edit.value, Restore):
        return
    if _is_localised(graph.actors[node.id], edit.field):
        message = f'The new {edit.field} of "{node.path}" is replaced at run time by its localisation component.'
        remedy = "Change the entry in the localisation table too."
        yield Diagnostic("localised", message, "warning", remedy, node=node.path).at(edit.origin)
    control = graph.actors[node.control.id].running("Selectable") if node.control else None
    label = graph.actors[node.id].find("TMP")
    if edit.field is Field.SPRITE and control and writer.get(control, "m_Transition") == COLOR_TINT:
        if (tint := control.color("m_Colors.m_NormalColor")).hex != WHITE.hex:
            yield _caution(node, edit, f"its control's Normal Color, {tint.hex}", "Make that white, or add `states`.")
    elif edit.field is Field.COLOR and label and _has_gradient(label):
        yield _caution(node, edit, "its Color Gradient", "Switch that off in Unity if the text should be plain.")


def _is_localised(actor: Actor, field: Field) -> bool:
    scripts = (component for component in actor.components if component.kind == "Script" and component.enabled)
    return any(script.document.has(key) for script in scripts for key in _LOCALISERS.get(field, ()))


def _has_gradient(label: Object) -> bool:
    corners = (label.color(f"m_fontColorGradient.{corner}") for corner in _CORNERS)
    coloured = label.ref("m_fontColorGradientPreset").guid or any(corner != WHITE for corner in corners)
    return bool(label.integer("m_enableVertexGradient") and coloured)


def _caution(node: Node, edit: Edit, cause: str, remedy: str) -> Diagnostic:
    message = f'The new {edit.field} of "{node.path}" is still multiplied by {cause}.'
    return Diagnostic("still-tinted", message, "warning", remedy, node=node.path).at(edit.origin)
