"""Settings that no field covers, and that will make a written value look different in the game."""

from collections.abc import Iterator

from uipatch.engines.unity.graph import Actor, Graph, Object
from uipatch.engines.unity.keys import COLOR_TINT
from uipatch.engines.unity.labels import LABELS
from uipatch.engines.unity.markup import Parsing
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
    if edit.field is Field.TEXT and (words := graph.actors[node.id].find(*LABELS)):
        found = (_misread(node, words, str(edit.value)), _overwritten(graph, node, words, str(edit.value)))
        yield from (fault.at(edit.origin) for fault in found if fault)
    control = graph.actors[node.control.id].running("Selectable") if node.control else None
    label = graph.actors[node.id].find("TMP")
    if edit.field is Field.SPRITE and control and writer.get(control, "m_Transition") == COLOR_TINT:
        if (tint := control.color("m_Colors.m_NormalColor")).hex != WHITE.hex:
            yield _caution(node, edit, f"its control's Normal Color, {tint.hex}", "Make that white, or add `states`.")
    elif edit.field is Field.COLOR and label and _has_gradient(label):
        yield _caution(node, edit, "its Color Gradient", "Switch that off in Unity if the text should be plain.")


def _misread(node: Node, label: Object, words: str) -> Diagnostic | None:
    part = Parsing.of(label).unescapable(words)
    if part is None:
        return None
    message = f'"{node.path}" will take "{part}" in its new words for markup, and has no way to escape it.'
    switch = "Switch Parse Escape Characters on" if label.kind == "TMP" else "Switch Rich Text off"
    remedy = f"{switch} in the reference, if the words should show as they are typed."
    return Diagnostic("text-markup", message, "warning", remedy, node=node.path)


def _overwritten(graph: Graph, node: Node, label: Object, words: str) -> Diagnostic | None:
    """An input field and a dropdown fill their label from a value of their own, which is the game's and no skin's."""
    for above in node.lineage():
        control = graph.actors[above.id].running("Selectable") if above.id in graph.actors else None
        if control is None:
            continue
        if control.link("m_TextComponent") is label and control.text("m_Text") != words:
            hint = graph.linked_actor(control, "m_Placeholder")
            path = next((below.path for below in above.walk() if hint and below.id == hint.key), None)
            cause = f'the Text of the input field "{above.path}"'
            remedy = f'Target its placeholder, "{path}",' if path else "Give it a placeholder in Unity and target that,"
        elif control.link("m_CaptionText") is label:
            cause, remedy = f'the chosen option of the dropdown "{above.path}"', "Edit its options in Unity,"
        else:
            continue
        message = f'The new text of "{node.path}" is replaced at run time by {cause}.'
        remedy += " or take only the style with `content: keep`."
        return Diagnostic("text-overwritten", message, "warning", remedy, node=node.path)
    return None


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
