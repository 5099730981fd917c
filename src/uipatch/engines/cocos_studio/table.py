"""The stored keys that carry each field.

A key starts with the node's class. `Panel` also stands for ScrollView, ListView and PageView, which have its
background; `Node` holds the geometry that every class has; `Instance` is the child that a mount appended.
"""

from functools import cache

from uipatch.engines.protocol import FieldTable
from uipatch.model import Field

MARGINS = ("LeftMargin", "RightMargin", "TopMargin", "BottomMargin")
EDGES = ("LeftEage", "TopEage", "RightEage", "BottomEage")  # Spelt so by the editor.
CENTRE = ("Scale9OriginX", "Scale9OriginY", "Scale9Width", "Scale9Height")


def _keys(classes: str, *keys: str) -> tuple[str, ...]:
    return tuple(f"{name}.{key}" for name in classes.split() for key in keys)


TABLE = FieldTable(
    {
        Field.SPRITE: (
            *_keys("Sprite ImageView Panel", "FileData"),
            "Button.NormalFileData",
            "CheckBox.NormalBackFileData",
            "LoadingBar.ImageFileData",
            "Slider.BackGroundData",
            *_keys("ImageView Panel Button", "Scale9Enable", *EDGES, *CENTRE),
            "Panel.ComboBoxIndex",
            "Timeline.FileData.*.TextureFile",
        ),
        Field.PRESSED: ("Button.PressedFileData", "CheckBox.PressedBackFileData"),
        Field.SELECTED: ("CheckBox.NodeNormalFileData",),
        Field.DISABLED: ("Button.DisabledFileData", "CheckBox.DisableBackFileData"),
        Field.TINT: (
            *_keys("Sprite ImageView Panel Button CheckBox LoadingBar Slider", "CColor"),
            *_keys("Panel", "SingleColor", "FirstColor", "EndColor", "BackColorAlpha"),
        ),
        Field.TEXT: (
            *_keys("Text TextField TextBMFont TextAtlas", "LabelText"),
            "TextField.PlaceHolderText",
            "Button.ButtonText",
        ),
        Field.FONT: (*_keys("Text TextField Button", "FontResource"), "TextBMFont.LabelBMFontFile_CNB"),
        Field.FONT_SIZE: _keys("Text TextField Button", "FontSize"),
        Field.COLOR: (*_keys("Text TextField TextBMFont TextAtlas", "CColor"), "Button.TextColor"),
        Field.ALIGN: ("Text.HorizontalAlignmentType",),
        Field.OUTLINE: _keys("Text Button", "OutlineEnabled", "OutlineSize", "OutlineColor"),
        Field.SHADOW: _keys("Text Button", "ShadowEnabled", "ShadowOffsetX", "ShadowOffsetY", "ShadowColor"),
        Field.PREFAB: ("ProjectNode.FileData", "Instance"),
        Field.POSITION: _keys("Node", "Position", "PrePosition", *MARGINS),
        Field.SIZE: _keys("Node", "Size", "PreSize", "RightMargin", "TopMargin"),
    },
    bookkeeping=("PropertyGroup.ID", "PropertyGroup.Name"),
    structure=("Node.Name", "Node.Children", "Instance"),
    registries=(".ccs",),
)


@cache
def keys_of(component: str, field: Field) -> tuple[str, ...]:
    """The attributes and child elements in which a class keeps a field, the main one first; none if it has none."""
    prefix = f"{component}."
    return tuple(key.removeprefix(prefix) for key in TABLE.fields.get(field, ()) if key.startswith(prefix))
