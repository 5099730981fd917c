"""What differs between Godot 4 and 3 in name only, and the class hierarchy. The code speaks Godot 4's names."""

import re
from functools import cache

SIDES = ("left", "top", "right", "bottom")

_OVERRIDE = re.compile(r"(?:theme_override|custom)_(\w+)/(\w+)")
_CLASSES_3 = {
    "Sprite": "Sprite2D",
    "AnimatedSprite": "AnimatedSprite2D",
    "TextureProgress": "TextureProgressBar",
    "ViewportContainer": "SubViewportContainer",
    "Viewport": "SubViewport",
}
_SUBCLASSES = {
    "Control": "BaseButton Label Range Panel Container TextureRect ColorRect NinePatchRect ReferenceRect TabBar Tabs "
    "Separator ItemList LineEdit VideoStreamPlayer VideoPlayer Tree TextEdit MenuBar RichTextLabel GraphEdit",
    "BaseButton": "Button LinkButton TextureButton",
    "Button": "CheckBox CheckButton MenuButton OptionButton ColorPickerButton ToolButton",
    "Range": "ScrollBar ProgressBar Slider TextureProgressBar SpinBox",
    "ScrollBar": "HScrollBar VScrollBar",
    "Slider": "HSlider VSlider",
    "Separator": "HSeparator VSeparator",
    "TextEdit": "CodeEdit",
    "Container": "AspectRatioContainer TabContainer BoxContainer GridContainer CenterContainer ScrollContainer "
    "PanelContainer FlowContainer MarginContainer SubViewportContainer SplitContainer GraphNode FoldableContainer",
    "BoxContainer": "HBoxContainer VBoxContainer",
    "FlowContainer": "HFlowContainer VFlowContainer",
    "SplitContainer": "HSplitContainer VSplitContainer",
    "Node2D": "Sprite2D AnimatedSprite2D TouchScreenButton CanvasGroup Marker2D Position2D Line2D Polygon2D Area2D "
    "StaticBody2D RigidBody2D CharacterBody2D KinematicBody2D AnimatableBody2D CollisionShape2D CollisionPolygon2D "
    "CPUParticles2D GPUParticles2D Particles2D Camera2D TileMap TileMapLayer Path2D PathFollow2D Parallax2D "
    "ParallaxLayer YSort BackBufferCopy RemoteTransform2D CanvasModulate Skeleton2D Bone2D",
    "CanvasLayer": "ParallaxBackground",
    "Popup": "PopupPanel PopupMenu PopupDialog WindowDialog",
    "AcceptDialog": "ConfirmationDialog FileDialog",
}
_PARENTS = {child: parent for parent, children in _SUBCLASSES.items() for child in children.split()}
# A popup is a window of its own in Godot 4, and a control in Godot 3.
_POPUP_PARENTS = {4: {"Popup": "Window", "AcceptDialog": "Window"}, 3: {"Popup": "Control", "AcceptDialog": "Popup"}}

_CONTROL_KEYS_3 = {
    "custom_minimum_size": "rect_min_size",
    "scale": "rect_scale",
    "rotation": "rect_rotation",
    "pivot_offset": "rect_pivot_offset",
    "clip_contents": "rect_clip_content",
    "horizontal_alignment": "align",
    "vertical_alignment": "valign",
    "button_pressed": "pressed",
    "ignore_texture_size": "expand",
    "expand_mode": "expand",
    "autowrap_mode": "autowrap",
    "fit_content": "fit_content_height",
    **{f"offset_{side}": f"margin_{side}" for side in SIDES},
}
_ITEMS_3 = {
    "h_separation": "hseparation",
    "v_separation": "vseparation",
    "font_shadow_color": "font_color_shadow",
    "background": "bg",
    "fill": "fg",
    "tab_selected": "tab_fg",
}


@cache
def ancestry(name: str, major: int) -> tuple[str, ...]:
    """The class, then those that it inherits from."""
    name = _CLASSES_3.get(name, name) if major == 3 else name
    parent = _POPUP_PARENTS[major].get(name) or _PARENTS.get(name)
    return (name, *ancestry(parent, major)) if parent else (name,)


def control_key(key: str, major: int) -> str:
    return _CONTROL_KEYS_3.get(key, key) if major == 3 else key


def item_name(name: str, major: int) -> str:
    return _ITEMS_3.get(name, name) if major == 3 else name


def override_key(group: str, name: str, major: int) -> str:
    """The property that overrides a theme's item, such as the style `normal`, on one node."""
    return f"{'custom' if major == 3 else 'theme_override'}_{group}/{item_name(name, major)}"


def theme_item(key: str) -> tuple[str, str] | None:
    """The group and name of the theme's item that a property overrides."""
    match = _OVERRIDE.fullmatch(key)
    return (match[1], match[2]) if match else None


def slice_key(side: str, major: int) -> str:
    """A StyleBoxTexture's 9-slice border."""
    return f"margin_{side}" if major == 3 else f"texture_margin_{side}"
