"""What can be written on a node, and why the rest cannot."""

from uipatch.engines.cocos_creator import paint
from uipatch.engines.cocos_creator.labels import find_effect, has_bitmap_font, sized_by_text, text_part
from uipatch.engines.cocos_creator.layout import AXES, Arrangement, pinned
from uipatch.engines.cocos_creator.parts import Entity, Part, is_mounted
from uipatch.engines.cocos_creator.stage import Stage
from uipatch.model import Field

_SIDES = "width", "height"
_TEXT_FIELDS = Field.TEXT, Field.FONT, Field.FONT_SIZE, Field.ALIGN


def position_driver(stage: Stage, entity: Entity, axis: int) -> str | None:
    """Why nothing stored on the node can move it along an axis."""
    if entity.parent is None or entity in stage.canvases:
        return "The root and the Canvas are what positions are measured from. Move the nodes below instead."
    arrangement = Arrangement.of(entity.parent)
    if arrangement and arrangement.places(axis) and entity.transform and not pinned(entity, axis):
        return f'The Layout on "{entity.parent.name}" places it. Change its spacing and padding in the editor.'
    mover = stage.movers.get(entity)
    if mover and _moves(mover, axis):
        return f"It is moved at run time by {mover.title}. Move that node instead."
    return None


def _moves(mover: Part, axis: int) -> bool:
    if mover.role in ("Slider", "ScrollBar"):
        return mover.number("direction") == axis
    return bool(mover.get("vertical" if axis else "horizontal", True))


def size_driver(stage: Stage, entity: Entity, axis: int) -> str | None:
    """Why nothing stored on the node can resize it along an axis."""
    side, own, outer = _SIDES[axis], Arrangement.of(entity), Arrangement.of(entity.parent)
    if entity in stage.canvases or (entity is stage.root and (stage.follows_canvas(axis) or stage.sizeless)):
        return f"Its {side} is that of the canvas."
    if entity.transform is None or entity.synced:
        return "It stores no size of its own. Target a node that does."
    if sized_by_text(entity)[axis]:
        return f"Its {side} follows its text. For a fixed size, use a Label whose Overflow is CLAMP or SHRINK."
    if own and own.sizes_itself(axis):
        return f"Its Layout sets its {side} to hold its children. Change the Layout's Resize Mode in the editor."
    if entity.parent and outer and outer.sizes_children(axis):
        return (
            f'The Layout on "{entity.parent.name}" sets its {side}. Change its Resize Mode or Cell Size in the editor.'
        )
    if entity in stage.bars and stage.bars[entity].number("mode") == axis:
        return f'The ProgressBar on "{stage.bars[entity].entity.name}" sets its {side}. Change its Total Length there.'
    return None


class Limits:
    """`writable` and `reasons` for one node."""

    def __init__(self, stage: Stage, entity: Entity) -> None:
        self.writable: set[Field] = set()
        self.reasons: dict[Field, str] = {}
        self._stage, self._entity = stage, entity
        self._button = stage.buttons.get(entity)
        self._geometry()
        self._mount()
        if sprite := entity.find("Sprite"):
            self._image(sprite)
        if button := entity.find("Button"):
            self._states(button)
        if text := text_part(entity):
            self._text(text)

    def _offer(self, field: Field, *parts: Part | None) -> None:
        """The field is writable if this file can change each of the parts that hold it."""
        stuck = next((part for part in parts if part and not self._reachable(part, field)), None)
        if stuck is None:
            self.writable.add(field)
            return
        why = "which no override here can reach" if stuck.modern else "and is rebuilt from there on loading"
        self.reasons[field] = f"It is stored in {stuck.scope.document.file}, {why}. Patch that prefab instead."

    def _reachable(self, part: Part, field: Field) -> bool:
        return part.editable and (not part.entity.synced or field in (Field.POSITION, Field.PREFAB))

    def _geometry(self) -> None:
        entity, widget = self._entity, self._entity.enabled("Widget")
        for field, driver in ((Field.POSITION, position_driver), (Field.SIZE, size_driver)):
            reasons = [reason for axis in AXES if (reason := driver(self._stage, entity, axis))]
            if len(reasons) < len(AXES):
                self._offer(field, entity.node if field is Field.POSITION else entity.transform, widget)
            if reasons:
                self.reasons.setdefault(field, reasons[0])

    def _mount(self) -> None:
        entity = self._entity
        if entity.parent is None and self._stage.document.is_scene:
            self.reasons[Field.PREFAB] = "Nothing outside the Canvas is drawn. Mount it on a node of the Canvas."
        elif is_mounted(entity):
            self.reasons[Field.PREFAB] = "A mount put this instance here. Target its parent, which replaces it."
        elif entity.source is not None and entity.index is None:
            file = entity.parent.node.scope.document.file if entity.parent else ""
            self.reasons[Field.PREFAB] = f"This instance belongs to {file}. Patch that prefab instead."
        else:
            self._offer(Field.PREFAB, None if entity.source is not None else entity.node)

    def _image(self, sprite: Part) -> None:
        mode = paint.mode_of(self._button)
        self._offer(Field.SPRITE, sprite, self._button if mode == paint.SPRITE_MODE else None)
        self._color(Field.TINT, sprite)

    def _color(self, field: Field, renderer: Part) -> None:
        home = paint.color_home(renderer)
        button = self._button if paint.mode_of(self._button) == paint.COLOR_MODE else None
        if home is None:
            self.reasons[field] = "This RichText was saved before it had a Font Color. Colour it with tags."
        elif field is Field.COLOR and button and button.entity is not self._entity:
            self.reasons[field] = f'The Button on "{button.entity.name}" colours it. Change its Normal Color there.'
        else:
            self._offer(field, home[0], button)

    def _states(self, button: Part) -> None:
        self.reasons[Field.SELECTED] = "Creator has no selected sprite. For a Toggle, target its Check Mark node."
        for field in paint.STATES:
            if paint.target_of(button).find("Sprite"):
                self._offer(field, button)
            else:
                self.reasons[field] = "The Button's target has no Sprite to swap. Set its Target in the editor."

    def _text(self, text: Part) -> None:
        for field in _TEXT_FIELDS:
            self._offer(field, text)
        self._color(Field.COLOR, text)
        self.reasons.setdefault(Field.ALIGN, "Creator cannot justify text.")
        edit_box = self._entity.parent and self._entity.parent.find("EditBox")
        if edit_box and edit_box.target("textLabel") is text:
            self.reasons[Field.TEXT] = "Its EditBox replaces its words. Target the placeholder's label instead."
            self.writable.discard(Field.TEXT)
        for field, effect in (
            (Field.OUTLINE, find_effect(self._entity, "Outline")),
            (Field.SHADOW, find_effect(self._entity, "Shadow")),
        ):
            if text.role == "RichText" or has_bitmap_font(text, self._stage.assets):
                self.reasons[field] = f"Rich text and bitmap fonts have no {field} setting."
            elif effect is None:
                self.reasons[field] = f"It has no Label{field.title()} component. Add one in the editor."
            else:
                self._offer(field, effect.part)
