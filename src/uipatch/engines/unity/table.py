"""The stored keys that carry each field. A subclass of a uGUI component goes by its base class's name."""

from uipatch.engines.protocol import FieldTable
from uipatch.model import Field


def _state(name: str) -> tuple[str, ...]:
    return f"Selectable.m_SpriteState.m_{name}Sprite", "Selectable.m_Transition"


TABLE = FieldTable(
    fields={
        Field.SPRITE: (
            "Image.m_Sprite",
            "Image.m_Type",
            "Image.m_FillCenter",
            "Image.m_PixelsPerUnitMultiplier",
            "RawImage.m_Texture",
            "RawImage.m_UVRect",
        ),
        Field.HOVER: _state("Highlighted"),
        Field.PRESSED: _state("Pressed"),
        Field.SELECTED: _state("Selected"),
        Field.DISABLED: _state("Disabled"),
        Field.TINT: ("Image.m_Color", "RawImage.m_Color"),
        Field.TEXT: ("Text.m_Text", "TMP.m_text"),
        Field.FONT: ("Text.m_FontData.m_Font", "TMP.m_fontAsset", "TMP.m_sharedMaterial"),
        Field.FONT_SIZE: (
            "Text.m_FontData.m_FontSize",
            "Text.m_FontData.m_MinSize",
            "Text.m_FontData.m_MaxSize",
            "TMP.m_fontSize",
            "TMP.m_fontSizeBase",
            "TMP.m_fontSizeMin",
            "TMP.m_fontSizeMax",
        ),
        Field.COLOR: ("Text.m_Color", "TMP.m_fontColor", "TMP.m_fontColor32.rgba"),
        Field.ALIGN: ("Text.m_FontData.m_Alignment", "TMP.m_HorizontalAlignment", "TMP.m_textAlignment"),
        Field.OUTLINE: ("Outline.m_EffectColor", "Outline.m_EffectDistance", "TMP.m_sharedMaterial"),
        Field.SHADOW: ("Shadow.m_EffectColor", "Shadow.m_EffectDistance", "TMP.m_sharedMaterial"),
        Field.PREFAB: ("PrefabInstance.m_SourcePrefab", "Remapped", "Stub", "Mounted", "Script.{detail}"),
        Field.POSITION: ("Transform.m_AnchoredPosition", "Transform.m_LocalPosition.x", "Transform.m_LocalPosition.y"),
        Field.SIZE: ("Transform.m_SizeDelta", "LayoutElement.m_PreferredWidth", "LayoutElement.m_PreferredHeight"),
    },
    structure=(
        "GameObject.m_Name",
        "Transform.m_Father",
        "Transform.m_Children",
        "Transform.m_RootOrder",
        "Stub",
        "Remapped",
    ),
)
