"""TextMeshPro's outline and shadow, which live in a material that many labels share.

The shader measures both in fractions of the font atlas's padding, so neither can reach further than that padding. Its
outline straddles the glyph's edge: growing the face by the same amount puts all of it outside, as a designer's stroke.
"""

import re
from pathlib import PurePosixPath

from uipatch.engines.splicing import Span, apply_spans, line_end
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.documents import MATERIAL, PROLOGUE, Document
from uipatch.engines.unity.metas import create_meta
from uipatch.engines.unity.syntax import Part
from uipatch.engines.unity.typefaces import font_asset
from uipatch.engines.unity.values import Ref, as_number, as_text, derived_hex, spell, spell_number
from uipatch.model import Color, Outline, Shadow

_MAIN_ID = 2100000
_HASH_SUFFIX = re.compile(r" [0-9a-f]{8}$")


class Material:
    """A distance-field material. `em` arguments are the label's font size, and lengths are in the label's units."""

    def __init__(self, document: Document, ref: Ref, point_size: float) -> None:
        self._document, self._ref, self._point_size = document, ref, point_size
        self._parts: dict[str, Part] = {}
        for table in ("m_Floats", "m_Colors"):
            for row in document.body.listed(f"m_SavedProperties.{table}"):
                name, value = as_text(row.get("first.name")), row.at("second")
                self._parts |= {name: value} if value else row.members
        self._numbers = {name: as_number(part.value) for name, part in self._parts.items()}
        self._colors = {
            name: Color(*(as_number(part.get(channel)) for channel in "rgba"))
            for name, part in self._parts.items()
            if part.members
        }
        self._keywords = as_text(document.get("m_ShaderKeywords")).split()
        self._keywords += [as_text(item.value) for item in document.body.listed("m_ValidKeywords")]
        self._changed: dict[str, str] = {}

    @property
    def has_effects(self) -> bool:
        return self._number("_GradientScale") > 1 and {"_OutlineColor", "_UnderlayColor"} <= self._colors.keys()

    def outline(self, em: float) -> Outline | None:
        width = self._number("_OutlineWidth")
        if width <= 0:
            return None
        reach = (width + self._number("_FaceDilate")) * self._padding(em) / self._face_crowding()
        return Outline(self._colors["_OutlineColor"], max(0.0, reach))

    def shadow(self, em: float) -> Shadow | None:
        if "UNDERLAY_ON" not in self._keywords:
            return None
        unit = self._padding(em) * self._underlay_room() / self._underlay_crowding()
        x, y, blur = (self._number(f"_Underlay{name}") * unit for name in ("OffsetX", "OffsetY", "Softness"))
        return Shadow(self._colors["_UnderlayColor"], x, -y, blur)

    def set_outline(self, outline: Outline, em: float) -> None:
        share = min(outline.width / (self._padding(em) or 1), 0.999)
        taken = self._weight() + self._number("_OutlineSoftness")
        total = min(2.0, max(share, share * taken / (1 - share)))
        self._set(_OutlineWidth=total / 2, _FaceDilate=total / 2)
        self._switch_on("OUTLINE_ON", "_OutlineColor", outline.color)

    def set_shadow(self, shadow: Shadow, em: float) -> None:
        """Where the padding is too small, the blur gives way before the offset does."""
        reach = max(abs(shadow.dx), abs(shadow.dy))
        room = max(self._padding(em) * self._underlay_room(), reach, 1e-6)
        softness = min(shadow.blur, room - reach) / room
        self._set(_UnderlayOffsetX=shadow.dx / room, _UnderlayOffsetY=-shadow.dy / room)
        self._set(_UnderlaySoftness=softness, _UnderlayDilate=0)
        self._switch_on("UNDERLAY_ON", "_UnderlayColor", shadow.color)

    def save_copy(self, assets: Assets, prefab: str) -> Ref:
        """The material with what was set, named after its content."""
        padding = 1 - 1 / self._number("_GradientScale")
        self._set(_ScaleRatioA=padding / self._face_crowding())
        self._set(_ScaleRatioC=padding * self._underlay_room() / self._underlay_crowding())
        spans = [self._parts[name].replaced(spelt) for name, spelt in self._changed.items() if name in self._parts]
        text = apply_spans(self._document.text, spans + self._keyword_spans()).replace("\r\n", "\n")
        if text == self._document.text.replace("\r\n", "\n"):
            return self._ref
        # The atlas is a local object of a font asset, and an external one for the copy.
        text = re.sub(r"\{fileID: (-?[1-9]\d*)\}", rf"{{fileID: \1, guid: {self._ref.guid}, type: 2}}", text)
        copy = Document(f"--- !u!{MATERIAL} &{_MAIN_ID}\n" + text.partition("\n")[2])
        original = PurePosixPath(assets.named(self._ref.guid) or "")
        name = f"{_HASH_SUFFIX.sub('', original.stem)} {derived_hex(copy.text)[:8]}"
        renamed = [part.replaced(spell(name)) for part in [copy.body.at("m_Name")] if part]
        # The package's own folder is replaced on an update, and all of its Resources ship in every build.
        beside = PurePosixPath(prefab) if "TextMesh Pro" in original.parts else original
        file = beside.with_name(f"{name}.mat").as_posix()
        file = assets.workspace.moved.get(file, file)
        assets.workspace.create(file, (PROLOGUE + apply_spans(copy.text, renamed)).encode)
        return Ref(_MAIN_ID, create_meta(assets, file), 2)

    def _number(self, name: str) -> float:
        return self._numbers.get(name, 0.0)

    def _set(self, **numbers: float) -> None:
        for name, number in numbers.items():
            self._numbers[name] = round(number, 5)
            self._changed[name] = spell_number(self._numbers[name])

    def _switch_on(self, keyword: str, color_name: str, color: Color) -> None:
        self._keywords = sorted({*self._keywords, keyword})
        self._colors[color_name] = color
        channels = (f"{key}: {spell_number(value)}" for key, value in color._asdict().items())
        self._changed[color_name] = f"{{{', '.join(channels)}}}"

    def _keyword_spans(self) -> list[Span]:
        if listed := self._document.body.at("m_ValidKeywords"):
            eol = line_end(listed.text)
            return [Span(listed.lead, listed.end, "".join(f"{eol}  - {keyword}" for keyword in self._keywords))]
        joined = self._document.body.at("m_ShaderKeywords")
        return [joined.replaced(" ".join(self._keywords))] if joined else []

    def _padding(self, em: float) -> float:
        return (self._number("_GradientScale") - 1) * em / self._point_size

    def _weight(self) -> float:
        return max(self._number("_WeightNormal"), self._number("_WeightBold")) / 4

    def _face_crowding(self) -> float:
        """By how much the shader scales the face's effects down, to keep them within the padding."""
        return max(1.0, self._weight() + sum(map(self._number, ("_FaceDilate", "_OutlineWidth", "_OutlineSoftness"))))

    def _underlay_room(self) -> float:
        return max(0.0, 1 - self._weight() - self._number("_FaceDilate"))

    def _underlay_crowding(self) -> float:
        offset = max(abs(self._number("_UnderlayOffsetX")), abs(self._number("_UnderlayOffsetY")))
        return max(1.0, offset + self._number("_UnderlayDilate") + self._number("_UnderlaySoftness"))


def find_material(assets: Assets, font: Ref, material: Ref) -> Material | None:
    """None unless the font asset and a material that can draw effects are both in the project."""
    asset = font_asset(assets, assets.file(font.guid))
    if asset is None:
        return None
    ref = material if material.guid else Ref(asset.material_id, font.guid, 2)
    document = assets.document(ref)
    found = Material(document, ref, asset.point_size) if document and document.class_id == MATERIAL else None
    return found if found and found.has_effects else None
