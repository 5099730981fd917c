"""Resolves a sprite or texture reference through the image's .meta."""

from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from uipatch.engines.images import image_size
from uipatch.engines.unity.assets import Assets, is_built_in
from uipatch.engines.unity.documents import Document
from uipatch.engines.unity.syntax import Part
from uipatch.engines.unity.values import Ref, as_number, as_ref, as_text
from uipatch.model import Border, Rect, Size, Sprite

SPRITE_ID, TEXTURE_ID = 21300000, 2800000
DEFAULT_PIXELS_PER_UNIT = 100.0

# Name, side and border in pixels. All have 200 pixels per unit.
_BUILT_IN = {
    10901: ("Checkmark", 40, 0),
    10905: ("UISprite", 32, 10),
    10907: ("Background", 32, 10),
    10911: ("InputFieldBackground", 32, 10),
    10913: ("Knob", 40, 0),
    10915: ("DropdownArrow", 40, 0),
    10917: ("UIMask", 32, 10),
}


class Art(NamedTuple):
    sprite: Sprite
    pixels_per_unit: float = DEFAULT_PIXELS_PER_UNIT
    texture: str | None = None
    """The image whose .meta has usable import settings."""


class Texture:
    """An imported image."""

    def __init__(self, assets: Assets, meta: str) -> None:
        self.file = meta.removesuffix(".meta")
        text = (assets.workspace.find(meta) or b"").decode("utf-8-sig", "replace")
        self.importer = Part(text).at("TextureImporter")
        self._present = self.file if assets.workspace.exists(self.file) else None
        self._size = image_size(assets.workspace, self.file)
        self._arts: dict[int, Art] = {}

    def art(self, file_id: int) -> Art:
        if file_id not in self._arts:
            self._arts[file_id] = self._read(file_id)
        return self._arts[file_id]

    def cut(self, name: str, frame: Part, rect_key: str, border_key: str) -> Sprite:
        """A part of the image. Unity counts its y from the bottom."""
        x, y, width, height = (as_number(frame.get(f"{rect_key}.{key}")) for key in ("x", "y", "width", "height"))
        region = Rect(x, self._size.height - y - height, width, height) if self._size else None
        return Sprite(self._present, name, Size(width, height), region, border=_border(frame, border_key))

    def _read(self, file_id: int) -> Art:
        name = "" if self._present else PurePosixPath(self.file).name
        if self.importer is None:
            return Art(Sprite(self._present, name, self._size))
        if file_id == TEXTURE_ID:
            sprite = Sprite(self._present, name, self._size)
        elif self.importer.get("spriteMode") == "2" and (frame := _frame(self.importer, file_id)):
            sprite = self.cut(as_text(frame.get("name")), frame, "rect", "border")
        else:
            sprite = Sprite(self._present, name, self._size, border=_border(self.importer, "spriteBorder"))
        sprite = replace(sprite, smooth=self.importer.get("textureSettings.filterMode") != "0")
        return Art(sprite, _positive(as_number(self.importer.get("spritePixelsToUnits"))), self.file)


def find_art(assets: Assets, ref: Ref) -> Art | None:
    """None for a null reference."""
    if not ref.file_id:
        return None
    if is_built_in(ref.guid) and ref.file_id in _BUILT_IN:
        name, side, edge = _BUILT_IN[ref.file_id]
        return Art(Sprite(None, name, Size(side, side), border=Border(edge, edge, edge, edge)), 200.0)
    file = assets.named(ref.guid)
    if file and file.lower().endswith(".asset") and (document := assets.document(ref)):
        return _sprite_asset(assets, document)
    if file is None or file.lower().endswith((".asset", ".rendertexture")):
        return Art(Sprite(None, file or ref.guid))
    return texture_of(assets, file).art(ref.file_id)


def texture_of(assets: Assets, file: str) -> Texture:
    return assets.remember(Texture, f"{file}.meta")


def _sprite_asset(assets: Assets, document: Document) -> Art:
    """A sprite saved as an asset of its own, as atlas tools make them."""
    name = as_text(document.get("m_Name"))
    file = assets.named(as_ref(document.get("m_RD.texture")).guid)
    if file is None:
        return Art(Sprite(None, name))
    texture = texture_of(assets, file)
    scale = _positive(as_number(document.get("m_PixelsToUnits")))
    sprite = texture.cut(name, document.body, "m_Rect", "m_Border")
    # In a packed sheet, `m_Rect` gives only the size, and the trimmed pixels lie elsewhere.
    pixels = texture.cut(name, document.body, "m_RD.textureRect", "m_Border").region
    if pixels and sprite.size and not pixels.empty:
        left, bottom = (as_number(document.get(f"m_RD.textureRectOffset.{axis}")) for axis in "xy")
        sprite = replace(sprite, region=pixels, offset=(left, sprite.size.height - bottom - pixels.height))
    return Art(sprite, scale, file if texture.importer else None)


def _frame(importer: Part, file_id: int) -> Part | None:
    """A sheet's entry carries its id, or one of three tables, by version, gives the id its name."""
    wanted = str(file_id)
    names = [importer.get(f"fileIDToRecycleName.{wanted}")]
    names += [row.get("second") for row in importer.listed("internalIDToNameTable") if row.get("first.213") == wanted]
    if table := importer.at("spriteSheet.nameFileIdTable"):
        names += [name for name, row in table.members.items() if row.value == wanted]
    frames = importer.listed("spriteSheet.sprites")
    by_id = next((frame for frame in frames if frame.get("internalID") == wanted), None)
    return by_id or next((frame for frame in frames if frame.get("name") in names), None)


def _border(owner: Part, key: str) -> Border:
    left, bottom, right, top = (round(as_number(owner.get(f"{key}.{edge}"))) for edge in "xyzw")
    return Border(left, top, right, bottom)


def _positive(pixels_per_unit: float) -> float:
    return pixels_per_unit if pixels_per_unit > 1e-6 else DEFAULT_PIXELS_PER_UNIT
