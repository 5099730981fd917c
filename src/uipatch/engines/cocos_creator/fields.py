"""Where each field is stored, and how a new value is written there. Mounting has its own modules."""

from uipatch.engines.cocos_creator import paint
from uipatch.engines.cocos_creator.assets import Assets
from uipatch.engines.cocos_creator.labels import ALIGNS, Effect, escape_markup, find_effect, font_property, text_part
from uipatch.engines.cocos_creator.layout import AXES, CENTRE, HIGH, pinned, stretched
from uipatch.engines.cocos_creator.limits import position_driver, size_driver
from uipatch.engines.cocos_creator.metas import Metas
from uipatch.engines.cocos_creator.parts import Entity, Part
from uipatch.engines.cocos_creator.slots import slots_of
from uipatch.engines.cocos_creator.stage import Stage
from uipatch.engines.cocos_creator.store import Cell, Store, cells_of
from uipatch.engines.cocos_creator.syntax import Object, as_text, reference, struct, uuid_of
from uipatch.model import WHITE, Color, Edit, Field, NewSprite, Outline, Shadow, Shift, Size, refuse

_EFFECT_SETTINGS = {Field.OUTLINE: ("color", "width"), Field.SHADOW: ("color", "offset", "blur")}
_FONT_KINDS = {"ttf": "TTFFont", "otf": "TTFFont", "ttc": "TTFFont", "fnt": "BitmapFont", "labelatlas": "LabelAtlas"}


def field_cells(stage: Stage, entity: Entity, field: Field, detail: str) -> list[Cell]:
    """All that an edit of this field can overwrite."""
    if field is Field.PREFAB:
        slot = slots_of(entity, stage.assets).get(detail)
        return [Cell(slot.part, slot.path)] if slot else []
    node = entity.node
    cells = [Cell(node, ("_trs", "array", axis)) for axis in "01" if field is Field.POSITION and node.trs]
    for part, names in _properties(stage, entity, field):
        cells += [*cells_of(part, name) for name in names] if part else []
    return cells


def _properties(stage: Stage, entity: Entity, field: Field) -> list[tuple[Part | None, tuple[str, ...]]]:
    sprite, text, button = entity.find("Sprite"), text_part(entity), stage.buttons.get(entity)
    widget = entity.enabled("Widget")
    match field:
        case Field.SPRITE:
            own = sprite, ("spriteFrame", "atlas", "type", "sizeMode")
            return [own, (button, ("normalSprite",)), (entity.find("EditBox"), ("backgroundImage",))]
        case Field.HOVER | Field.PRESSED | Field.DISABLED:
            return [(entity.find("Button"), ("transition", "normalSprite", *paint.STATES.values()))]
        case Field.TINT | Field.COLOR:
            renderer = sprite if field is Field.TINT else text
            home = paint.color_home(renderer) if renderer else None
            names = (home[1], *(() if home[0].modern else ("opacity",))) if home else ()
            return [(home and home[0], names), (button, ("normalColor",))]
        case Field.TEXT:
            return [(text, ("string",))]
        case Field.FONT if text:
            return [(text, (font_property(text), "userDefinedFont", "isSystemFontUsed"))]
        case Field.FONT_SIZE:
            return [(text, ("fontSize", "actualFontSize", "lineHeight"))]
        case Field.ALIGN:
            return [(text, ("horizontalAlign",))]
        case Field.OUTLINE | Field.SHADOW if effect := _effect(entity, field):
            return [(effect.part, (effect.switch, *map(effect.name, _EFFECT_SETTINGS[field])))]
        case Field.POSITION:
            margins = tuple(*pinned(entity, axis).values() for axis in AXES)
            return [(entity.node, ("lpos" if entity.node.modern else "position",)), (widget, margins)]
        case Field.SIZE:
            margins = tuple(*pinned(entity, axis).values() for axis in AXES if stretched(entity, axis))
            return [(entity.transform, ("contentSize",)), (sprite, ("sizeMode",)), (widget, margins)]
    return []


def _effect(entity: Entity, field: Field) -> Effect | None:
    return find_effect(entity, "Outline" if field is Field.OUTLINE else "Shadow")


def color_struct(color: Color) -> Object:
    return struct("Color", **dict(zip("rgba", color.rgba8, strict=True)))


def font_reference(assets: Assets, file: str, modern: bool) -> Object:
    uuid, kind = as_text(assets.meta(file).get("uuid")), _FONT_KINDS.get(file.rpartition(".")[2].lower())
    if not uuid or not kind:
        raise refuse("font-not-imported", f"{file} is not a font that Cocos Creator has imported: it needs a .meta.")
    return reference(uuid, kind, modern)


def _needed(part: Part | None) -> Part:
    """A writable field has its parts."""
    assert part is not None
    return part


class FieldWriter:
    def __init__(self, stage: Stage, store: Store) -> None:
        self._stage = stage
        self._store = store
        self._metas = Metas(stage.assets, stage.document.file, stage.document.modern)

    def write(self, entity: Entity, edit: Edit) -> None:
        """States have to come after the sprite of their button's target."""
        match edit.field, edit.value:
            case Field.SPRITE, NewSprite() as new:
                self._sprite(entity, new)
            case state, NewSprite() as new if state in paint.STATES:
                self._state(_needed(entity.find("Button")), state, new)
            case Field.TINT, Color() as color:
                self._paint(_needed(entity.find("Sprite")), color)
            case Field.COLOR, Color() as color:
                self._paint(_needed(text_part(entity)), color)
            case Field.TEXT, str(words):
                self._text(_needed(text_part(entity)), words)
            case Field.FONT, str(file):
                self._font(_needed(text_part(entity)), file)
            case Field.FONT_SIZE, float() | int() as points:
                self._font_size(_needed(text_part(entity)), points)
            case Field.ALIGN, str(align):
                self._align(_needed(text_part(entity)), align)
            case Field.OUTLINE | Field.SHADOW, Outline() | Shadow() as style:
                self._style(entity, edit.field, style)
            case Field.POSITION, Shift(dx, dy):
                self._move(entity, [dx, -dy])
            case Field.SIZE, Size() as size:
                self._resize(entity, size)
            case _:
                raise refuse("wrong-value", f"A {type(edit.value).__name__} is no value for {edit.field}.")

    def _frame(self, new: NewSprite, replaced: str | None) -> Object:
        return reference(self._metas.for_image(new, replaced), "SpriteFrame", self._stage.document.modern)

    def _refer(self, part: Part, name: str, asset: Object) -> None:
        held = self._store.get(part, name)
        self._store.set(part, name, held if uuid_of(held) == uuid_of(asset) else asset)

    def _sprite(self, entity: Entity, new: NewSprite) -> None:
        store, sprite, button = self._store, _needed(entity.find("Sprite")), self._stage.buttons.get(entity)
        frame = self._frame(new, paint.frame_uuid(entity, button))
        self._refer(sprite, "spriteFrame", frame)
        store.set(sprite, "atlas", None)
        if sprite.number("type") != paint.FILLED:
            store.set(sprite, "type", paint.SLICED if any(new.border) else paint.SIMPLE, paint.SIMPLE)
        if paint.size_mode(sprite) > paint.CUSTOM_SIZE and list(new.size) != self._stage.boxes[entity].size:
            store.set(sprite, "sizeMode", paint.CUSTOM_SIZE)
        if button and button.editable and (button.get("normalSprite") or paint.mode_of(button) == paint.SPRITE_MODE):
            self._refer(button, "normalSprite", frame)
        edit_box = entity.find("EditBox")
        if edit_box and edit_box.modern:
            self._refer(edit_box, "backgroundImage", frame)

    def _state(self, button: Part, state: Field, new: NewSprite) -> None:
        store, target = self._store, paint.target_of(button)
        old = uuid_of(button.get(paint.STATES[state]))
        frame = self._frame(new, old if old and self._stage.assets.frame(old) else paint.frame_uuid(target, button))
        switching = store.get(button, "transition") != paint.SPRITE_MODE
        if switching:
            store.set(button, "transition", paint.SPRITE_MODE)
            for name in paint.STATES.values():  # These would wake up, and are mostly the editor's grey defaults.
                store.set(button, name, None)
        if switching or not store.get(button, "normalSprite"):  # Without it, the button stays pressed.
            store.set(button, "normalSprite", store.get(_needed(target.find("Sprite")), "spriteFrame"))
        self._refer(button, paint.STATES[state], frame)

    def _recolor(self, part: Part, name: str, color: Color) -> None:
        if part.color(name, WHITE).rgba8 != color.rgba8:
            self._store.set(part, name, color_struct(color))

    def _paint(self, renderer: Part, color: Color) -> None:
        button, home = self._stage.buttons.get(renderer.entity), paint.color_home(renderer)
        assert home is not None
        if color.a == 1 and paint.own_color(renderer, button).a == 0:  # Hidden until code fades it in.
            color = color._replace(a=0.0)
        if button and paint.mode_of(button) == paint.COLOR_MODE:
            self._recolor(button, "normalColor", color)
        if renderer.modern:
            self._recolor(*home, color)
        else:
            self._recolor(*home, color._replace(a=home[0].color(home[1], WHITE).a))
            self._store.set(home[0], "opacity", color.rgba8[3], 255)

    def _text(self, text: Part, words: str) -> None:
        if self._stage.labels[text.entity].text != words:
            self._store.set(text, "string", escape_markup(words) if text.role == "RichText" else words)

    def _font(self, text: Part, file: str) -> None:
        font = font_reference(self._stage.assets, file, text.modern)
        self._refer(text, font_property(text), font)
        if text.role == "RichText" and text.spelling("userDefinedFont"):
            self._refer(text, "userDefinedFont", font)
        self._store.set(text, "isSystemFontUsed", False)

    def _font_size(self, text: Part, size: float) -> None:
        old, line = text.number("fontSize", 40), text.number("lineHeight", 40)
        if size == old:
            return
        self._store.set(text, "fontSize", size)
        if text.spelling("actualFontSize"):
            self._store.set(text, "actualFontSize", size)
        if old > 0:  # The line height is absolute, and one below the font's size cuts the glyphs off.
            self._store.set(text, "lineHeight", round(line * size / old, 2), 40)

    def _align(self, text: Part, align: str) -> None:
        if align != self._stage.labels[text.entity].align:
            self._store.set(text, "horizontalAlign", next((n for n, name in enumerate(ALIGNS) if name == align), 0))

    def _style(self, entity: Entity, field: Field, style: Outline | Shadow) -> None:
        effect = _effect(entity, field)
        assert effect is not None
        store, part = self._store, effect.part
        store.set(part, effect.switch, True, default=effect.switch == "enabled")
        store.set(part, effect.name("color"), color_struct(style.color))
        if isinstance(style, Outline):
            store.set(part, effect.name("width"), style.width)
        else:
            store.set(part, effect.name("offset"), struct("Vec2", x=style.dx, y=-style.dy))
            store.set(part, effect.name("blur"), style.blur)

    def _move(self, entity: Entity, shift: list[float]) -> None:
        node, box, moved = entity.node, self._stage.boxes[entity], {}
        for axis in AXES:
            if shift[axis] and not position_driver(self._stage, entity, axis):
                moved["xy"[axis]] = position = round(box.position[axis] + shift[axis], 3)
                self._push_margins(entity, axis, shift[axis], shift[axis])
                if node.trs:
                    self._store.put(Cell(node, ("_trs", "array", str(axis))), position)
        name = "lpos" if node.modern else "position"
        if moved and (node.spelling(name) or not node.trs):
            origin = struct("Vec3", x=0, y=0, z=0) if node.modern else struct("Vec2", x=0, y=0)
            self._store.set(node, name, (node.struct(name) or origin) | moved)

    def _resize(self, entity: Entity, size: Size) -> None:
        box, sprite = self._stage.boxes[entity], entity.find("Sprite")
        axes = [axis for axis in AXES if size[axis] != box.size[axis] and not size_driver(self._stage, entity, axis)]
        if not axes:
            return
        width, height = (round((size if axis in axes else box.size)[axis], 3) for axis in AXES)
        self._store.set(_needed(entity.transform), "contentSize", struct("Size", width=width, height=height))
        if sprite and sprite.editable and paint.size_mode(sprite) > paint.CUSTOM_SIZE:
            self._store.set(sprite, "sizeMode", paint.CUSTOM_SIZE)
        for axis in axes:
            if stretched(entity, axis):
                growth = (size[axis] - box.size[axis]) * abs(box.scale[axis])
                self._push_margins(entity, axis, -growth * box.anchor[axis], growth * (1 - box.anchor[axis]))

    def _push_margins(self, entity: Entity, axis: int, low: float, high: float) -> None:
        """Move the edges that a Widget holds by these distances, in the parent's units."""
        for side, margin in pinned(entity, axis).items():
            widget, unit = _needed(entity.enabled("Widget")), self._stage.layout.margin_unit(entity, axis, margin)
            distance = -high if side == HIGH else (low + high) / 2 if side == CENTRE else low
            if distance and unit:
                self._store.set(widget, margin, round(widget.number(margin) + distance / unit, 6))
