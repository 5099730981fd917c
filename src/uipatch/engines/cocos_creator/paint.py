"""Which stored values decide a node's sprite and colour.

A Button in sprite mode puts its normal sprite on its target as it loads, and one in colour mode its normal colour.
The target may be another node, and the target's own saved value then counts for nothing.
"""

from uipatch.engines.cocos_creator.parts import Entity, Part
from uipatch.engines.cocos_creator.syntax import uuid_of
from uipatch.model import WHITE, Color, Field

COLOR_MODE, SPRITE_MODE = 1, 2
SIMPLE, SLICED, TILED, FILLED = range(4)
CUSTOM_SIZE, TRIMMED_SIZE, RAW_SIZE = range(3)
STATES = {Field.HOVER: "hoverSprite", Field.PRESSED: "pressedSprite", Field.DISABLED: "disabledSprite"}


def target_of(button: Part) -> Entity:
    return (button.target("target") or button).entity


def mode_of(button: Part | None) -> float:
    return button.number("transition") if button and button.get("enabled", True) else 0


def buttons_by_target(root: Entity) -> dict[Entity, Part]:
    """Of several buttons with one target, one that repaints it counts."""
    buttons = [button for entity in root.walk() if (button := entity.find("Button"))]
    buttons.sort(key=lambda button: mode_of(button) in (COLOR_MODE, SPRITE_MODE))
    return {target_of(button): button for button in buttons}


def frame_uuid(entity: Entity, button: Part | None) -> str | None:
    sprite, edit_box = entity.find("Sprite"), entity.find("EditBox")
    normal = uuid_of(button.get("normalSprite")) if button and mode_of(button) == SPRITE_MODE else None
    background = uuid_of(edit_box.get("backgroundImage")) if edit_box and edit_box.modern else None
    return (normal or background or uuid_of(sprite.get("spriteFrame"))) if sprite else None


def size_mode(sprite: Part) -> float:
    return sprite.number("sizeMode", TRIMMED_SIZE)


def color_home(renderer: Part) -> tuple[Part, str] | None:
    """The part and property that colour a sprite or text; rich text had no colour before Creator 3.3."""
    if not renderer.modern:
        return renderer.entity.node, "color"
    if renderer.role == "RichText":
        return (renderer, "fontColor") if renderer.spelling("fontColor") else None
    return renderer, "color"


def own_color(renderer: Part, button: Part | None) -> Color:
    """Its alpha also fades the node's children. Creator 2 keeps that in the node's opacity."""
    if button and mode_of(button) == COLOR_MODE:
        return button.color("normalColor", WHITE)
    home = color_home(renderer)
    color = home[0].color(home[1], WHITE) if home else WHITE
    return color if renderer.modern else color._replace(a=renderer.entity.node.number("opacity", 255) / 255)
