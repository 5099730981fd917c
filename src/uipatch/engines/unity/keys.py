"""Property paths that reading and writing share."""

from uipatch.engines.unity.graph import Object
from uipatch.model import Field

IMAGES = ("Image", "RawImage")
SPRITE_SWAP, COLOR_TINT = "2", "1"
"""Values of a control's `m_Transition`."""
STATE_KEYS = {
    Field.HOVER: "m_SpriteState.m_HighlightedSprite",
    Field.PRESSED: "m_SpriteState.m_PressedSprite",
    Field.SELECTED: "m_SpriteState.m_SelectedSprite",
    Field.DISABLED: "m_SpriteState.m_DisabledSprite",
}


def sprite_key(image: Object) -> str:
    return "m_Sprite" if image.kind == "Image" else "m_Texture"
