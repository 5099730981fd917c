"""The stored keys that carry each field, in Creator 3 and 2 alike.

A key starts with `Node` or a component's class, without `cc.`; a script that extends Sprite, Label or Button counts
as that class. Creator 2 saves many properties as `_N$name`, some of them twice.
"""

from uipatch.engines.protocol import FieldTable
from uipatch.model import Field

_NORMAL_SPRITE = ("Button._normalSprite", "Button._N$normalSprite")
_NORMAL_COLOR = ("Button._normalColor", "Button._N$normalColor", "Node._color", "Node._opacity")
_MARGINS = ("Widget._left", "Widget._right", "Widget._top", "Widget._bottom")
# Switching a button to sprite swap wakes all its states, so those that the piece does not give are emptied.
_STATE = ("Button._transition", "Button._N$transition", "Button.transition", "Button.*Sprite")

TABLE = FieldTable(
    fields={
        Field.SPRITE: (
            *("Sprite._spriteFrame", "Sprite._atlas", "Sprite._type", "Sprite._sizeMode"),
            *_NORMAL_SPRITE,
            "EditBox._backgroundImage",
        ),
        Field.HOVER: _STATE,
        Field.PRESSED: _STATE,
        Field.DISABLED: _STATE,
        Field.TINT: ("Sprite._color", *_NORMAL_COLOR),
        Field.TEXT: ("Label._string", "Label._N$string", "RichText._string", "RichText._N$string"),
        Field.FONT: (
            *("Label._font", "Label._N$file", "Label._isSystemFontUsed"),
            *("RichText._font", "RichText._N$font", "RichText._userDefinedFont", "RichText._isSystemFontUsed"),
        ),
        Field.FONT_SIZE: (
            *("Label._fontSize", "Label._actualFontSize", "Label._lineHeight"),
            *("RichText._fontSize", "RichText._N$fontSize", "RichText._lineHeight", "RichText._N$lineHeight"),
        ),
        Field.COLOR: ("Label._color", "RichText._fontColor", *_NORMAL_COLOR),
        Field.ALIGN: (
            *("Label._horizontalAlign", "Label._N$horizontalAlign"),
            *("RichText._horizontalAlign", "RichText._N$horizontalAlign"),
        ),
        Field.OUTLINE: (
            *("Label._enableOutline", "Label._outlineColor", "Label._outlineWidth"),
            *("LabelOutline._enabled", "LabelOutline._color", "LabelOutline._width"),
        ),
        Field.SHADOW: (
            *("Label._enableShadow", "Label._shadowColor", "Label._shadowOffset", "Label._shadowBlur"),
            *("LabelShadow._enabled", "LabelShadow._color", "LabelShadow._offset", "LabelShadow._blur"),
        ),
        Field.PREFAB: ("Instance", "Script(*).{detail}"),
        Field.POSITION: (
            *("Node._lpos", "Node._position", "Node._trs.position"),
            *_MARGINS,
            *("Widget._horizontalCenter", "Widget._verticalCenter"),
        ),
        Field.SIZE: ("UITransform._contentSize", "Node._contentSize", "Sprite._sizeMode", *_MARGINS),
    },
    bookkeeping=("identity",),
    structure=("Node._name", "Node._parent", "Node._children", "Stub._parent", "PrefabInfo.nestedPrefabInstanceRoots"),
)
