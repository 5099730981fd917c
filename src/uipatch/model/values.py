"""A node's fields as people and scripts see them."""

from uipatch.model.edit import STATE_FIELDS, Field, Json
from uipatch.model.node import Label, Node, Sprite


def field_value(node: Node, field: Field, detail: str = "") -> Json:
    """None where the node has no such field, or it is empty."""
    match field:
        case Field.SPRITE:
            return _sprite_value(node.graphic.sprite) if node.graphic else None
        case Field.TINT:
            return node.graphic.tint.hex if node.graphic else None
        case Field.PREFAB:
            return node.slots.get(detail) if detail else node.prefab or None
        case Field.POSITION:
            return node.rect.rounded()[:2]
        case Field.SIZE:
            return node.rect.rounded()[2:]
    if field in STATE_FIELDS.values():
        return _sprite_value(node.states.get(field))
    return _label_value(node.label, field) if node.label else None


def _sprite_value(sprite: Sprite | None) -> str | None:
    if sprite is None:
        return None
    if sprite.file and sprite.region and sprite.name:
        return f"{sprite.file}#{sprite.name}"
    return sprite.file or sprite.name or None


def _label_value(label: Label, field: Field) -> Json:
    outline, shadow = label.outline, label.shadow
    return {
        Field.TEXT: label.text,
        Field.FONT: label.font,
        Field.FONT_SIZE: round(label.font_size, 2),
        Field.COLOR: label.color.hex,
        Field.ALIGN: label.align,
        Field.OUTLINE: outline and {"color": outline.color.hex, "width": round(outline.width, 2)},
        Field.SHADOW: shadow and {"color": shadow.color.hex, "offset": [round(shadow.dx, 2), round(shadow.dy, 2)]},
    }[field]
