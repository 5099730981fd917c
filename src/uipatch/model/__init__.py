"""The engine-neutral vocabulary that every other package shares. It imports nothing else of uipatch."""

from uipatch.model.color import WHITE, Color
from uipatch.model.diagnostics import Diagnostic, Origin, UipatchError, has_errors, refuse
from uipatch.model.edit import STATE_FIELDS, Edit, Field, Json, NewSprite, Restore, Shift
from uipatch.model.geometry import Affine, Border, Rect, Size
from uipatch.model.layer import Layer, TextRun, TypeSetting
from uipatch.model.node import Graphic, Label, Node, Plate, Sprite
from uipatch.model.style import Align, Outline, Shadow

__all__ = [
    "STATE_FIELDS",
    "WHITE",
    "Affine",
    "Align",
    "Border",
    "Color",
    "Diagnostic",
    "Edit",
    "Field",
    "Graphic",
    "Json",
    "Label",
    "Layer",
    "NewSprite",
    "Node",
    "Origin",
    "Outline",
    "Plate",
    "Rect",
    "Restore",
    "Shadow",
    "Shift",
    "Size",
    "Sprite",
    "TextRun",
    "TypeSetting",
    "UipatchError",
    "has_errors",
    "refuse",
]
