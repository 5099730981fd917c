"""Writes edits into a file's keys, and reads back what they can overwrite."""

from collections.abc import Iterator, Sequence

from uipatch.engines.cocos_studio import mounting
from uipatch.engines.cocos_studio.assets import Assets
from uipatch.engines.cocos_studio.document import Document, Item, resolve
from uipatch.engines.cocos_studio.geometry import GEOMETRY, Geometry
from uipatch.engines.cocos_studio.looks import ALIGNMENTS, Looks, can_slice, color_of, fill_colors, main_child, text_key
from uipatch.engines.cocos_studio.rewrite import Rewriter
from uipatch.engines.cocos_studio.table import CENTRE, EDGES, keys_of
from uipatch.engines.protocol import Splice
from uipatch.model import (
    STATE_FIELDS,
    Color,
    Diagnostic,
    Edit,
    Field,
    Json,
    NewSprite,
    Outline,
    Restore,
    Shadow,
    UipatchError,
    refuse,
)

_DECIMALS = ("ShadowOffsetX", "ShadowOffsetY")


def stored_keys(item: Item, field: Field) -> dict[str, Json]:
    """For any field but the geometry: each attribute's value and each child element's attributes, if present."""
    element, values = item.element, dict[str, Json]()
    for key in keys_of(item.component, field):
        if child := element.child(key):
            values[key] = dict(child.attributes)
        elif key in element.attributes:
            values[key] = element.number(key) if key in _DECIMALS else element.attributes[key]
    if field is Field.SPRITE and (keys := item.texture_keys()):
        values["Timeline"] = {frame: dict(file.attributes) for frame, file in keys}
    if field is Field.PREFAB and (instance := mounting.appended(item)):
        values["Instance"] = instance.element.get("FileData.Path") or ""
    return values


class Writer:
    """One splice."""

    def __init__(self, assets: Assets, document: Document, geometry: Geometry, edits: Sequence[Edit]) -> None:
        self._assets, self._document, self._geometry = assets, document, geometry
        self._edits = {edit.address: edit for edit in edits}
        self._out = Rewriter(document.data)
        self._looks = Looks(assets, document)
        self._diagnostics: list[Diagnostic] = []

    def splice(self) -> Splice:
        geometry = [*self._mirrored_sizes(), *(edit for edit in self._edits.values() if edit.field in GEOMETRY)]
        if geometry:
            self._geometry.write(self._out, {edit.address: edit for edit in geometry})
        # The keys that a `frames` entry names go last, to win over those that follow the node's own sprite.
        for edit in sorted(self._edits.values(), key=lambda edit: bool(edit.detail)):
            try:
                self._write(edit)
            except UipatchError as error:
                self._diagnostics += [fault.at(edit.origin) for fault in error.diagnostics]
        return Splice(self._out.result(), self._diagnostics)

    def _mirrored_sizes(self) -> Iterator[Edit]:
        """A Sprite's `Size` is that of its image, so art that `layout` let have a size of its own resizes it."""
        for edit in self._edits.values():
            item, new = self._document.items.get(edit.node), edit.value
            if item and item.ctype == "Sprite" and isinstance(new, NewSprite) and not edit.detail:
                old = self._assets.sprite(self._document, item.element.child("FileData"))
                size = tuple(max(1, round(axis.size)) if axis.size > 0 else 0 for axis in self._geometry.axes[item])
                if all(size) and new.size not in (size, old and old.size):
                    yield Edit(edit.node, Field.SIZE, new.size)

    def _write(self, edit: Edit) -> None:
        item, field, value = self._document.items.get(edit.node), edit.field, edit.value
        if item is None:
            message = f"The node {edit.node} is not stored in {self._document.file}, which can override no nested file."
            raise refuse("not-writable", message)
        if field in GEOMETRY:
            return
        if isinstance(value, Restore):
            self._restore(item, field, value.stored)
        elif field is Field.PREFAB:
            self._mount(item, str(value))
        elif not keys_of(item.component, field):
            raise refuse("not-writable", f"{item.name} is a {item.ctype}, which has no {field}.")
        elif isinstance(value, NewSprite):
            self._image(item, edit, value)
        elif field is Field.TINT and isinstance(value, Color):
            self._tint(item, edit, value)
        else:
            self._style(item, edit)

    def _warn(self, edit: Edit, code: str, message: str, remedy: str) -> None:
        self._diagnostics.append(Diagnostic(code, message, "warning", remedy).at(edit.origin))

    def _restore(self, item: Item, field: Field, stored: Json) -> None:
        element = item.element
        for key in keys_of(item.component, field):
            value = stored.get(key)
            if isinstance(value, dict):
                self._out.set_child(element, key, value)
            elif child := element.child(key):
                self._out.remove(child)
            elif key in _DECIMALS and value is not None:
                self._set_decimal(item, key, value)
            else:
                self._out.set(element, key, value)
        for frame, file in item.texture_keys():
            if frame in stored.get("Timeline", {}):
                self._out.set_all(file, stored["Timeline"][frame])
        if field is Field.PREFAB and item.ctype != "ProjectNode":
            if source := resolve(self._document.folder, stored.get("Instance", "")):
                mounting.append(self._out, self._assets, self._document, item, self._geometry.room_in(item), source)
            else:
                mounting.remove_appended(self._out, item)

    def _mount(self, item: Item, file: str) -> None:
        mounting.check_mountable(self._assets.document(file))
        if item.ctype == "ProjectNode":
            self._refer(item, "FileData", file)
        else:
            mounting.append(self._out, self._assets, self._document, item, self._geometry.room_in(item), file)

    def _refer(self, item: Item, tag: str, file: str) -> None:
        old = item.element.child(tag)
        if not old or old.get("Type") == "PlistSubImage" or self._document.file_of(old) != file:
            self._out.set_child(item.element, tag, self._document.reference(file))

    def _image(self, item: Item, edit: Edit, sprite: NewSprite) -> None:
        if edit.field is Field.SPRITE:
            self._swap_in_timeline(item, edit.detail, sprite)
        if edit.detail:
            return
        self._refer(item, keys_of(item.component, edit.field)[0], sprite.file)
        if edit.field is Field.SPRITE and can_slice(item):
            self._slice(item, sprite)
            if fill_colors(item):
                self._out.set(item.element, "ComboBoxIndex", None)
            if item.ctype == "Button" and any(sprite.border):
                self._warn_of_shared_slices(item, edit, sprite)

    def _swap_in_timeline(self, item: Item, old_image: str, sprite: NewSprite) -> None:
        own = self._assets.sprite(self._document, main_child(item, Field.SPRITE))
        wanted = old_image or (own and (own.name or own.file))
        for _, key in item.texture_keys():
            if (shown := self._assets.sprite(self._document, key)) and (shown.name or shown.file) == wanted:
                self._out.set_all(key, self._document.reference(sprite.file))

    def _slice(self, item: Item, sprite: NewSprite) -> None:
        element, (left, top, right, bottom) = item.element, sprite.border
        width, height = map(round, sprite.size)
        # A panel stretches its image only as a 9-slice; otherwise it centres it at its own size.
        is_centred = bool(element.get("FileData.Path")) and not element.flag("Scale9Enable")
        is_sliced = any(sprite.border) or (item.component == "Panel" and not is_centred)
        self._out.set(element, "Scale9Enable", "True" if is_sliced else None)
        # The runtime measures the centre from the top. Some 2.2 editors call that distance the bottom edge.
        is_upside_down = element.number("Scale9OriginY") == element.number("BottomEage") != element.number("TopEage")
        edges = (left, bottom, right, top) if is_upside_down and self._document.version[:2] == (2, 2) else sprite.border
        centre = (left, top, width - left - right, height - top - bottom)
        for key, number in zip((*EDGES, *CENTRE), (*edges, *centre), strict=True):
            if number != element.number(key):
                self._out.set(element, key, str(number) if number else None)

    def _warn_of_shared_slices(self, item: Item, edit: Edit, sprite: NewSprite) -> None:
        old = self._looks.states(item)
        for name, field in STATE_FIELDS.items():
            new = self._edits.get((item.id, field, ""))
            shown = new.value if new and isinstance(new.value, NewSprite) else old.get(field)
            if shown and shown.size not in (None, sprite.size):
                message = (
                    f"A Button cuts all its states by one 9-slice, and the {name} image of {item.name} "
                    "differs in size from the new one, so its edges will be drawn wrongly."
                )
                self._warn(edit, "state-slices", message, f"Give `states` a {name} layer of the same size.")

    def _set_color(self, item: Item, tag: str, color: Color, with_alpha: bool) -> None:
        if color_of(item.element, tag, with_alpha).rgba8 != color.rgba8 or not item.element.child(tag):
            r, g, b, a = map(str, color.rgba8)
            a = a if with_alpha else item.element.get(f"{tag}.A") or "255"
            self._out.set_child(item.element, tag, {"A": a, "R": r, "G": g, "B": b})

    def _set_opaque_color(self, item: Item, tag: str, color: Color) -> None:
        if color.rgba8[3] != 255:
            message = f"The runtime ignores the alpha of a {item.ctype}'s {tag}, so {item.name} cannot be {color.hex}."
            raise refuse("opaque-color", message, "Use an opaque colour, and set the node's opacity in the editor.")
        self._set_color(item, tag, color, with_alpha=False)

    def _tint(self, item: Item, edit: Edit, color: Color) -> None:
        fills = () if (item.id, Field.SPRITE, "") in self._edits else fill_colors(item)
        for tag in fills:
            self._set_color(item, tag, color, with_alpha=False)
        if not fills:
            self._set_opaque_color(item, "CColor", color)
            if item.children and color_of(item.element, "CColor").rgba8 != color.rgba8:
                message = f"Cocos passes a node's colour on, so the children of {item.name} change colour with it."
                self._warn(edit, "tint-cascades", message, "Say `tint: keep` to leave them as they are.")
        elif color.rgba8[3] != item.element.number("BackColorAlpha", 255):
            self._out.set(item.element, "BackColorAlpha", str(color.rgba8[3]))

    def _set_decimal(self, item: Item, key: str, number: float) -> None:
        if key not in item.element.attributes or item.element.number(key) != number:
            self._out.set(item.element, key, self._document.spell_exactly(number))

    def _style(self, item: Item, edit: Edit) -> None:
        element, label, value = item.element, self._looks.label(item), edit.value
        assert label, "each class that has a text field has a label"
        key = keys_of(item.component, edit.field)[0]
        if isinstance(value, Outline):
            self._out.set(element, "OutlineEnabled", "True")
            if (width := max(1, round(value.width))) != element.number("OutlineSize", 1):
                self._out.set(element, "OutlineSize", str(width))
            self._set_color(item, "OutlineColor", value.color, with_alpha=True)
        elif isinstance(value, Shadow):
            self._out.set(element, "ShadowEnabled", "True")
            for name, offset in zip(_DECIMALS, (value.dx, -value.dy), strict=True):
                self._set_decimal(item, name, self._document.rounded(offset))
            self._set_color(item, "ShadowColor", value.color, with_alpha=True)
        elif isinstance(value, Color) and item.ctype == "Text":
            self._set_color(item, key, value, with_alpha=True)
        elif isinstance(value, Color):
            self._set_opaque_color(item, key, value)
        elif isinstance(value, int | float):
            if (size := max(1, round(value))) != label.font_size:
                self._out.set(element, key, str(size))
        elif edit.field is Field.FONT:
            self._font(item, key, str(value))
        elif edit.field is Field.ALIGN:
            if value != label.align:
                self._out.set(element, key, next((name for name, align in ALIGNMENTS.items() if align == value), None))
        elif value != label.text:
            self._warn_of_missing_glyphs(item, edit, str(value))
            self._out.set(element, text_key(item), str(value))

    def _font(self, item: Item, tag: str, file: str) -> None:
        if file.lower().endswith(".fnt") != (item.ctype == "TextBMFont"):
            kind = "a .fnt bitmap font" if item.ctype == "TextBMFont" else "a TrueType or OpenType font"
            message = f"{item.name} is a {item.ctype}, which takes {kind}, not {file}."
            raise refuse("font-kind", message, "Leave `font` out with `only`.")
        self._refer(item, tag, file)

    def _warn_of_missing_glyphs(self, item: Item, edit: Edit, text: str) -> None:
        """A TextAtlas has only the run of single-byte characters that its image holds."""
        if item.ctype != "TextAtlas":
            return
        element = item.element
        image = self._assets.sprite(self._document, element.child("LabelAtlasFileImage_CNB"))
        first, cell = ord((element.get("StartChar") or ".")[0]), map(element.number, ("CharWidth", "CharHeight"))
        columns, rows = (int(a // max(1, b)) for a, b in zip((image and image.size) or (0, 0), cell, strict=True))
        end = min(128, first + columns * rows) if columns * rows else 128
        if lacking := "".join(dict.fromkeys(c for c in text if not first <= ord(c) < end)):
            message = f"{item.name} is a TextAtlas, whose image has no glyph for {lacking!r}."
            self._warn(edit, "missing-glyphs", message, "Say `content: keep`, or make it a Text in the editor.")
