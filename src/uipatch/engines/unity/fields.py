"""Writes the value of each field but `prefab` into the keys that carry it."""

from collections.abc import Sequence

from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.boxes import EXTENTS, Box
from uipatch.engines.unity.graph import Graph, Object
from uipatch.engines.unity.keys import IMAGES, SPRITE_SWAP, STATE_KEYS, sprite_key
from uipatch.engines.unity.labels import LABELS, TMP_ALIGNS, TMP_SPLIT_ALIGNMENT, tmp_alignment, units_per_point
from uipatch.engines.unity.layout import FILLED, SIMPLE, SLICED, asked_pixels
from uipatch.engines.unity.markup import Parsing
from uipatch.engines.unity.materials import find_material
from uipatch.engines.unity.metas import create_sprite_meta
from uipatch.engines.unity.sprites import DEFAULT_PIXELS_PER_UNIT, SPRITE_ID, TEXTURE_ID, Art, find_art, texture_of
from uipatch.engines.unity.typefaces import font_asset, font_reference
from uipatch.engines.unity.values import Ref, as_ref
from uipatch.engines.unity.writing import Writer
from uipatch.model import Color, Edit, Field, NewSprite, Outline, Shadow, Shift, Size, refuse

_MULTIPLIER = "m_PixelsPerUnitMultiplier"
_TEXT_COLUMNS = {"left": 0, "center": 1, "right": 2}
_EFFECTS = (Field.OUTLINE, Field.SHADOW)


class FieldWriter:
    def __init__(self, graph: Graph, assets: Assets, writer: Writer) -> None:
        self._graph, self._assets, self._writer = graph, assets, writer

    def write(self, box: Box, edits: Sequence[Edit]) -> None:
        """All of one node's edits. A label's effects come last, since they depend on its font and size."""
        for edit in edits:
            self._write(box, edit.field, edit.value)
        label = box.actor.find(*LABELS)
        if label and (effects := [edit.value for edit in edits if edit.field in _EFFECTS]):
            if label.kind == "TMP":
                self._material_effects(label, effects)
            else:
                self._component_effects(box, effects)

    def _write(self, box: Box, field: Field, value: object) -> None:
        image, label = box.actor.find(*IMAGES), box.actor.find(*LABELS)
        match value:
            case NewSprite() if field in STATE_KEYS:
                self._state(box, field, value)
            case NewSprite() if image:
                self._sprite(box, image, value)
            case Color() if field is Field.TINT and image:
                self._writer.set_color(image, "m_Color", value)
            case Color() if label:
                self._color(label, value)
            case Shift():
                self._move(box, value)
            case Size():
                self._resize(box, value)
            case str() if label:
                {Field.TEXT: self._text, Field.FONT: self._font, Field.ALIGN: self._align}[field](label, value)
            case int() | float() if label:
                self._font_size(label, value)

    def _sprite(self, box: Box, image: Object, art: NewSprite) -> None:
        writer, key = self._writer, sprite_key(image)
        old = find_art(self._assets, image.ref(key))
        if image.kind == "RawImage":
            writer.set(image, key, Ref(TEXTURE_ID, self._import(art, old), 3))
            for part, whole in (("x", 0), ("y", 0), ("width", 1), ("height", 1)):
                writer.set_number(image, f"m_UVRect.{part}", whole)
            return
        kind = _image_type(box, image, art)
        writer.set_number(image, "m_Type", kind)
        needed = art.density * box.reference_pixels if kind == SLICED and any(art.border) else None
        has_multiplier = image.get(_MULTIPLIER) is not None
        scale = needed if needed and not has_multiplier else _scale_for_layout(box, kind, art, old)
        writer.set(image, key, Ref(SPRITE_ID, self._import(art, old, scale), 3))
        if kind == SLICED:
            writer.set(image, "m_FillCenter", "1")
        if needed and has_multiplier:
            multiplier = needed / texture_of(self._assets, art.file).art(SPRITE_ID).pixels_per_unit
            if abs(multiplier - image.number(_MULTIPLIER, 1.0)) > multiplier / 500:
                writer.set_number(image, _MULTIPLIER, round(multiplier, 4))

    def _state(self, box: Box, field: Field, art: NewSprite) -> None:
        """A state is drawn with the image's type and multiplier, so a sliced one gets its density from its .meta."""
        control = box.actor.find("Selectable")
        target = self._graph.linked_actor(control, "m_TargetGraphic") if control else None
        image = target.find("Image") if target else None
        if control is None or image is None:
            return
        normal = find_art(self._assets, as_ref(self._writer.get(image, "m_Sprite")))
        old = find_art(self._assets, control.ref(STATE_KEYS[field]))
        scale = normal.pixels_per_unit if normal else None
        if any(art.border):
            needed = art.density * box.reference_pixels / max(0.01, self._writer.number(image, _MULTIPLIER, 1.0))
            scale = scale if scale and abs(scale - needed) <= needed / 400 else needed
        guid = self._import(art, old if old and old.texture else normal, scale)
        self._writer.set(control, STATE_KEYS[field], Ref(SPRITE_ID, guid, 3))
        self._writer.set(control, "m_Transition", SPRITE_SWAP)

    def _import(self, art: NewSprite, old: Art | None, pixels_per_unit: float | None = None) -> str:
        like = old.texture if old and old.texture else self._neighbour()
        inherited = old.pixels_per_unit if old else DEFAULT_PIXELS_PER_UNIT
        return create_sprite_meta(self._assets, art, like, round(pixels_per_unit or inherited, 3))

    def _neighbour(self) -> str | None:
        """The file's first sprite, whose import settings are likelier to suit the project than Unity's defaults."""
        images = filter(None, (actor.find("Image") for actor in self._graph.actors.values()))
        arts = (find_art(self._assets, image.ref("m_Sprite")) for image in images)
        return next((art.texture for art in arts if art and art.texture), None)

    def _text(self, label: Object, text: str) -> None:
        key, parsing = "m_text" if label.kind == "TMP" else "m_Text", Parsing.of(label)
        if parsing.read(label.text(key))[0] != text:
            self._writer.set(label, key, parsing.escape(text))

    def _color(self, label: Object, color: Color) -> None:
        self._writer.set_color(label, "m_fontColor" if label.kind == "TMP" else "m_Color", color)
        if label.kind == "TMP" and label.color("m_fontColor").rgba8 != color.rgba8:
            self._writer.set(label, "m_fontColor32.rgba", str(int.from_bytes(bytes(color.rgba8), "little")))

    def _font(self, label: Object, file: str) -> None:
        if label.kind == "Text":
            self._writer.set(label, "m_FontData.m_Font", font_reference(self._assets, file))
            return
        asset = font_asset(self._assets, file)
        if asset is None:
            remedy = "Make one with Unity's Font Asset Creator, and map the design's font to that .asset file."
            raise refuse("font-kind", f"TextMeshPro takes a font asset, and {file} is none.", remedy)
        guid = self._assets.imported_guid(file)
        if guid != label.ref("m_fontAsset").guid:
            self._writer.set(label, "m_fontAsset", Ref(asset.document.id, guid, 2))
            self._writer.set(label, "m_sharedMaterial", Ref(asset.material_id, guid, 2))

    def _font_size(self, label: Object, size: float) -> None:
        writer = self._writer
        if label.kind == "Text":
            size, automatic = max(1, round(size)), label.integer("m_FontData.m_BestFit")
            fixed, least, most = ["m_FontData.m_FontSize"], "m_FontData.m_MinSize", "m_FontData.m_MaxSize"
        else:
            size, automatic = round(size / units_per_point(label), 2), label.integer("m_enableAutoSizing")
            fixed, least, most = ["m_fontSize", "m_fontSizeBase"], "m_fontSizeMin", "m_fontSizeMax"
        if size == round(label.number(most if automatic else fixed[0]), 2):
            return
        if not automatic:
            for key in fixed:
                writer.set_number(label, key, size)
            return
        writer.set_number(label, most, size)
        # The inspector would raise the maximum again to a size or minimum above it.
        for key in (least, *fixed):
            writer.set_number(label, key, min(size, label.number(key)))

    def _align(self, label: Object, align: str) -> None:
        if label.kind == "Text":
            row, column = divmod(label.integer("m_FontData.m_Alignment"), 3)
            self._writer.set_number(label, "m_FontData.m_Alignment", 3 * row + _TEXT_COLUMNS.get(align, column))
            return
        old, vertical = tmp_alignment(label)
        if TMP_ALIGNS.get(old) == align:
            return
        flag = next(flag for flag, name in TMP_ALIGNS.items() if name == align)
        joined = label.integer("m_textAlignment", TMP_SPLIT_ALIGNMENT)
        if joined == TMP_SPLIT_ALIGNMENT:
            self._writer.store(label, "m_HorizontalAlignment", str(flag))
            return
        counted = joined - joined % 4 + flag.bit_length() - 1
        self._writer.set_number(label, "m_HorizontalAlignment", flag)
        self._writer.set_number(label, "m_textAlignment", counted if joined < 256 else vertical | flag)

    def _component_effects(self, box: Box, effects: Sequence[object]) -> None:
        for effect in effects:
            if isinstance(effect, Outline) and (component := box.actor.running("Outline")):
                # It draws four copies, one towards each corner, so the signs do not matter and can stay.
                distance = [-effect.width if old < 0 else effect.width for old in component.pair("m_EffectDistance")]
            elif isinstance(effect, Shadow) and (component := box.actor.running("Shadow")):
                distance = [effect.dx, -effect.dy]
            else:
                continue
            self._writer.set_color(component, "m_EffectColor", effect.color)
            for axis, length in zip("xy", distance, strict=True):
                self._writer.set_number(component, f"m_EffectDistance.{axis}", round(length, 2))

    def _material_effects(self, label: Object, effects: Sequence[object]) -> None:
        font, old = (as_ref(self._writer.get(label, key)) for key in ("m_fontAsset", "m_sharedMaterial"))
        material = find_material(self._assets, font, old)
        if material is None:
            return
        size_key = "m_fontSizeMax" if label.integer("m_enableAutoSizing") else "m_fontSize"
        em = self._writer.number(label, size_key) * units_per_point(label)
        # The outline takes its room in the atlas's padding first, and the shadow gets what is left.
        for effect in sorted(effects, key=lambda effect: isinstance(effect, Shadow)):
            if isinstance(effect, Outline):
                material.set_outline(effect, em)
            elif isinstance(effect, Shadow):
                material.set_shadow(effect, em)
        self._writer.set(label, "m_sharedMaterial", material.save_copy(self._assets, self._graph.file.file))

    def _move(self, box: Box, shift: Shift) -> None:
        key = "m_AnchoredPosition" if box.has_rect else "m_LocalPosition"
        for axis, step in enumerate((shift.dx, -shift.dy)):
            if step and not box.placed_by[axis]:
                self._writer.set_number(box.actor.transform, f"{key}.{'xy'[axis]}", round(box.position[axis] + step, 4))

    def _resize(self, box: Box, size: Size) -> None:
        for axis, extent in enumerate(size):
            if abs(extent - box.size[axis]) < 1e-3:
                continue
            if not box.sized_by[axis]:
                delta = round(box.delta[axis] + extent - box.size[axis], 4)
                self._writer.set_number(box.actor.transform, f"m_SizeDelta.{'xy'[axis]}", delta)
            elif element := box.size_element(axis):
                self._writer.set_number(element, f"m_Preferred{EXTENTS[axis]}", extent)


def _image_type(box: Box, image: Object, art: NewSprite) -> int:
    kind = image.integer("m_Type")
    if kind == FILLED:
        return FILLED
    # A layout gives a simple image room for its whole sprite. Sliced without a border draws the same and asks for none.
    must_ask_little = box.image_measured and not (kind == SIMPLE and any(box.image_extent))
    return SLICED if any(art.border) or must_ask_little else SIMPLE


def _scale_for_layout(box: Box, kind: int, art: NewSprite, old: Art | None) -> float | None:
    """The pixels per unit at which new art asks a layout for what the old did, if the inherited ones would not do."""
    axis = box.decisive_axis()
    if axis is None or old is None or not (extent := box.image_extent[axis]):
        return None
    asked = asked_pixels(kind, art.size, art.border, axis) * box.reference_pixels
    return asked / extent if asked and abs(asked / old.pixels_per_unit - extent) > 0.25 else None
