"""What a node cannot express, and what to do instead."""

from uipatch.engines.godot.containers import is_managed
from uipatch.engines.godot.layout import Layout
from uipatch.engines.godot.minimum import SCALABLE
from uipatch.engines.godot.skins import skin_of, state_skins
from uipatch.engines.godot.text import Text
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import External
from uipatch.model import Field

_SAVE_AS_TEXT = "Save it as .tres in the editor."


def barriers(element: Element, layout: Layout) -> dict[Field, str]:
    """The fields that cannot be written at all."""
    found = _skin_barriers(element, layout)
    if text := layout.texts.get(element):
        found |= _text_barriers(text)
    if element.parent is None:
        found[Field.POSITION] = "The root is the origin of all rectangles. Move its children instead."
    elif is_managed(element):
        found[Field.POSITION] = (
            f"Its parent is a {element.parent.classes[0]}, which places it. "
            "Move the container, or change its margins or separation in the editor."
        )
    if element.nested and element.source:
        found[Field.PREFAB] = "Another scene declares this instance, and Godot cannot override that. Patch that scene."
    if element.is_a("Node2D"):
        found[Field.SIZE] = f"A {element.classes[0]} has no size of its own. Use `only: [position]`."
    return found


def cautions(element: Element, layout: Layout) -> dict[Field, str]:
    """Why a field that can be written may not hold."""
    reasons = []
    if element.parent and is_managed(element):
        reasons.append(f"Its parent is a {element.parent.classes[0]}, which may stretch it past its minimum size.")
    if (
        element in layout.rects
        and not element.is_a(*SCALABLE, "NinePatchRect")
        and any(least := layout.own_minimum(element))
    ):
        reasons.append(f"What it holds needs at least {least.width:g} x {least.height:g}.")
    return {Field.SIZE: " ".join(reasons)} if reasons else {}


def _skin_barriers(element: Element, layout: Layout) -> dict[Field, str]:
    themes = layout.themes
    skin = skin_of(element, themes)
    if element.is_a("ColorRect"):
        return {Field.SPRITE: "A ColorRect draws only a colour. Give it a `tint:`, or make it a TextureRect."}
    if element.is_a("AnimatedSprite2D"):
        return {Field.SPRITE: "Its images are in a SpriteFrames resource. Replace them in the editor."}
    if element.is_a("Sprite2D") and element.number("hframes", 1) * element.number("vframes", 1) > 1:
        return {Field.SPRITE: "Its texture is a sheet of frames. Replace the sheet in the editor."}
    if element.is_a("Button") and skin is None:
        return {Field.SPRITE: "A flat Button draws no background. Turn Flat off, or give it an icon."}
    # Margins that cannot be read matter only where they size something.
    matters = (is_managed(element) or element.is_a("Container")) and not element.is_a("Panel")
    styles = {Field.SPRITE: skin, **state_skins(element)} if matters else {}
    held = {field: themes.item(element, "styles", slot.style) for field, slot in styles.items() if slot and slot.style}
    return {
        field: f"Its margins, which must be kept, are in {style.file}, which is not text. {_SAVE_AS_TEXT}"
        for field, style in held.items()
        if themes.library.is_opaque(style)
    }


def _text_barriers(text: Text) -> dict[Field, str]:
    element, found = text.element, {}
    if text.align_key is None:
        found[Field.ALIGN] = f"A {element.classes[0]} has no alignment."
    if not element.is_a("Label", "RichTextLabel"):
        found[Field.SHADOW] = f"A {element.classes[0]} cannot draw a shadow under its text. Use a Label for it."
    if element.is_a("OptionButton"):
        found[Field.TEXT] = "An OptionButton shows its selected item. Edit its items in the editor."
    if element.major == 3 and not (text.dynamic_font and text.dynamic_font.props.get("font_data")):
        reason = "In Godot 3 it belongs to a DynamicFont, and this node has none. Give it one in the editor."
        found |= dict.fromkeys((Field.FONT, Field.FONT_SIZE, Field.OUTLINE), reason)
    settings = element.get("label_settings")
    if isinstance(settings, External) and text.settings is None:
        reason = f"It is kept in {settings.file}, which is missing or not text. {_SAVE_AS_TEXT}"
        found |= dict.fromkeys((Field.FONT, Field.FONT_SIZE, Field.COLOR, Field.OUTLINE, Field.SHADOW), reason)
    return found
