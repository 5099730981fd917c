"""The uGUI components that make a GameObject the kind of part that it is."""

from collections.abc import Callable

from uipatch.engines.builders import check_mark, flow
from uipatch.engines.building import Part
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.builder.habits import Habits
from uipatch.engines.unity.builder.templates import Filling
from uipatch.engines.unity.keys import COLOR_TINT, SPRITE_SWAP, STATE_KEYS
from uipatch.engines.unity.labels import TEXT_ALIGNS, TMP_ALIGNS
from uipatch.engines.unity.layout import FILLED, SLICED
from uipatch.engines.unity.markup import Parsing
from uipatch.engines.unity.materials import find_material
from uipatch.engines.unity.metas import create_sprite_meta
from uipatch.engines.unity.sprites import DEFAULT_PIXELS_PER_UNIT, SPRITE_ID, texture_of
from uipatch.engines.unity.typefaces import FontAsset, font_asset, font_metrics, font_reference
from uipatch.engines.unity.values import Ref
from uipatch.model import Color, Field, Label, NewSprite

Components = dict[str, dict[str, Filling]]
"""By class, in the order that the inspector lists them."""

_ROWS = ("top", "middle", "bottom")
_FIXED_COLUMNS, _FIXED_ROWS = 1, 2
_PREFERRED_SIZE = 2


class Outfitter:
    def __init__(self, assets: Assets, file: str, habits: Habits, link: Callable[[Part, str], Ref]) -> None:
        """`link` refers to a part's component of a class."""
        self._assets, self._file, self._habits, self._link = assets, file, habits, link

    def components(self, part: Part) -> Components:
        found: Components = {}
        takes_pointer = part.kind in ("button", "toggle", "scroll")
        if part.label:
            found |= {"CanvasRenderer": {}} | self._label(part.label)
        elif part.sprite or takes_pointer:
            found |= {"CanvasRenderer": {}, "Image": self._image(part) | {"m_RaycastTarget": takes_pointer}}
        if part.kind == "scroll":
            found |= {"RectMask2D": {}, "ScrollRect": self._scroll(part)}
        elif takes_pointer:
            found[part.kind.title()] = self._control(part)
        found |= _grid(part)
        if part.opacity < 1:
            found["CanvasGroup"] = {"m_Alpha": part.opacity}
        return found

    def _image(self, part: Part) -> dict[str, Filling]:
        if not part.sprite:  # Only a graphic can be hit by the pointer.
            return {"m_Color": Color(1, 1, 1, 0)}
        values: dict[str, Filling] = {"m_Sprite": self._sprite(part.sprite)}
        if part.kind == "progress":
            values |= {"m_Type": FILLED, "m_FillMethod": 0, "m_FillAmount": part.value}
        elif any(part.sprite.border):
            density = texture_of(self._assets, part.sprite.file).art(SPRITE_ID).pixels_per_unit
            values |= {"m_Type": SLICED, "m_PixelsPerUnitMultiplier": DEFAULT_PIXELS_PER_UNIT / density}
        return values

    def _sprite(self, art: NewSprite) -> Ref:
        guid = None if art.file in self._assets.workspace.claimed else self._assets.guid(art.file)
        return Ref(
            SPRITE_ID, guid or create_sprite_meta(self._assets, art, self._habits.sprite, DEFAULT_PIXELS_PER_UNIT), 3
        )

    def _control(self, part: Part) -> dict[str, Filling]:
        """A control with no art for its states darkens when it is pressed."""
        mark = check_mark(part)
        states = {field: art for field, art in part.states.items() if not (mark and field is Field.SELECTED)}
        return {
            "m_Transition": SPRITE_SWAP if states else COLOR_TINT,
            **{STATE_KEYS[field].partition(".")[2]: self._sprite(art) for field, art in states.items()},
            "m_TargetGraphic": self._link(part, "Image"),
            "graphic": self._link(mark, "Image") if mark else Ref(),
            "m_IsOn": part.value >= 1,
        }

    def _scroll(self, part: Part) -> dict[str, Filling]:
        """It is its own viewport."""
        return {
            "m_Content": self._link(part.children[0], "RectTransform"),
            "m_Horizontal": part.scrolls[0],
            "m_Vertical": part.scrolls[1],
            "m_Viewport": self._link(part, "RectTransform"),
        }

    def _label(self, label: Label) -> Components:
        """The font says which kind of label it is; without one, the project's habit does."""
        file = label.font or self._habits.font
        if file and (asset := font_asset(self._assets, file)):
            return {"TMP": self._text_mesh_pro(label, file, asset)}
        size, column = max(1, round(label.font_size)), "left" if label.align == "justify" else label.align
        text: dict[str, Filling] = {
            "m_Color": label.color,
            "m_FontSize": size,
            "m_Alignment": 3 * _ROWS.index(label.valign) + TEXT_ALIGNS.index(column),
            "m_HorizontalOverflow": not label.wraps,
            "m_Text": label.text,
        }
        if file:
            text["m_Font"] = font_reference(self._assets, file)
        if label.line_height:
            text["m_LineSpacing"] = round(label.line_height / font_metrics(self._assets, file).line_height / size, 4)
        found = {"Text": text}
        if outline := label.outline:
            found["Outline"] = {"m_EffectColor": outline.color, "m_EffectDistance": (outline.width, -outline.width)}
        if shadow := label.shadow:
            found["Shadow"] = {"m_EffectColor": shadow.color, "m_EffectDistance": (shadow.dx, -shadow.dy)}
        return found

    def _text_mesh_pro(self, label: Label, file: str, asset: FontAsset) -> dict[str, Filling]:
        guid, size = self._assets.imported_guid(file), round(label.font_size, 2)
        font, look = Ref(asset.document.id, guid, 2), Ref(asset.material_id, guid, 2)
        if (label.outline or label.shadow) and (material := find_material(self._assets, font, look)):
            if label.outline:
                material.set_outline(label.outline, size)
            if label.shadow:
                material.set_shadow(label.shadow, size)
            look = material.save_copy(self._assets, self._file)
        across = next(flag for flag, name in TMP_ALIGNS.items() if name == label.align)
        down = 256 << _ROWS.index(label.valign)
        leading = label.line_height / size - font_metrics(self._assets, file).line_height if label.line_height else 0
        packed = int.from_bytes(bytes(label.color.rgba8), "little")
        # A backslash can be escaped only where escapes are parsed.
        escapes = Parsing(is_tmp=True, tags=False).unescapable(label.text) is not None
        values: dict[str, Filling] = {
            "m_text": Parsing(is_tmp=True, tags=False, backslashes=escapes).escape(label.text),
            "m_parseCtrlCharacters": escapes,
            "m_fontAsset": font,
            "m_sharedMaterial": look,
            "m_fontColor32": ["    serializedVersion: 2", f"    rgba: {packed}"],
            "m_fontColor": label.color,
            "m_fontSize": size,
            "m_fontSizeBase": size,
            "m_HorizontalAlignment": across,
            "m_VerticalAlignment": down,
            "m_lineSpacing": round(100 * leading, 2),
            "m_enableWordWrapping": label.wraps,
            "m_TextWrappingMode": label.wraps,
        }
        return values | ({"m_textAlignment": across | down} if self._habits.version < (2020, 1) else {})


def _grid(part: Part) -> Components:
    """What scrolls grows as the game adds cells."""
    if not part.grid:
        return {}
    columns, cell, gap = part.grid
    is_row = flow(part, part.grid) == "row"
    rule = {"m_Constraint": _FIXED_ROWS if is_row else _FIXED_COLUMNS, "m_ConstraintCount": 1 if is_row else columns}
    found: Components = {"GridLayoutGroup": {"m_CellSize": cell, "m_Spacing": gap, **rule}}
    if part.parent and part.parent.kind == "scroll":
        across, down = (_PREFERRED_SIZE * scrolls for scrolls in part.parent.scrolls)
        found["ContentSizeFitter"] = {"m_HorizontalFit": across, "m_VerticalFit": down}
    return found
