"""Font metrics. A TextMeshPro font asset holds its own, with an atlas that can run to many megabytes."""

import re
from dataclasses import replace
from typing import NamedTuple

from uipatch.engines.fonts import STAND_IN, Font, load_font
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.documents import SCRIPT, Document
from uipatch.engines.unity.values import Ref, as_number, as_ref, as_text
from uipatch.model import refuse

_FONT_ID = 12800000
_GLYPH = re.compile(r"m_Index: (\d+)\s.*?m_HorizontalAdvance: (\S+)", re.DOTALL)
_CHARACTER = re.compile(r"m_Unicode: (\d+)\s+m_GlyphIndex: (\d+)")
_OLD_GLYPH = re.compile(r"- id: (\d+)\s.*?xAdvance: (\S+)", re.DOTALL)


class FontAsset(NamedTuple):
    document: Document
    material_id: int
    point_size: float
    """The font size at which one pixel of the atlas is one unit."""

    def face(self, name: str, old_name: str, default: float = 0.0) -> float:
        return _face(self.document, name, old_name, default)


def _face(document: Document, name: str, old_name: str, default: float = 0.0) -> float:
    """Assets from before TextMeshPro 1.4 keep the same facts under other names."""
    return as_number(document.get(f"m_FaceInfo.{name}")) or as_number(document.get(f"m_fontInfo.{old_name}")) or default


def font_asset(assets: Assets, file: str | None) -> FontAsset | None:
    native = assets.native(file) if file and file.lower().endswith(".asset") else None
    for document in native.of_class(SCRIPT) if native else ():
        if document.has("m_FaceInfo") or document.has("m_fontInfo"):
            size = _face(document, "m_PointSize", "PointSize", 1.0) / _face(document, "m_Scale", "Scale", 1.0)
            return FontAsset(document, document.local_id("m_Material", "material"), size)
    return None


def font_reference(assets: Assets, file: str) -> Ref:
    """How a Text component names its font."""
    if not file.lower().endswith((".ttf", ".otf", ".ttc", ".dfont", ".fontsettings")):
        raise refuse("font-kind", f"A Text component takes a font file, and {file} is none.")
    return Ref(_FONT_ID, assets.imported_guid(file), 2 if file.lower().endswith(".fontsettings") else 3)


def font_metrics(assets: Assets, file: str | None) -> Font:
    if file is None:
        return STAND_IN
    if file.lower().endswith(".asset"):
        return assets.remember(_with_fallbacks, file)
    return load_font(assets.workspace.find(file))


def _with_fallbacks(assets: Assets, file: str) -> Font:
    """The font with the glyphs of those that it falls back on. If one of them is absent, its coverage is unknown."""
    files: list[str | None] = [file]
    fonts = []
    for name in files:
        asset = font_asset(assets, name)
        fonts.append(_own_metrics(assets, asset) if asset else STAND_IN)
        for fallback in _fallbacks(asset) if asset else ():
            if (found := assets.file(fallback.guid)) not in files:
                files.append(found)
    advances = {code: advance for font in reversed(fonts) for code, advance in font.advances.items()}
    return replace(fonts[0], advances=advances, known=all(font.known for font in fonts))


def _fallbacks(asset: FontAsset) -> list[Ref]:
    listed = asset.document.refs("m_FallbackFontAssetTable") + asset.document.refs("fallbackFontAssets")
    return [ref for ref in listed if ref.guid]


def _own_metrics(assets: Assets, asset: FontAsset) -> Font:
    document, size = asset.document, asset.point_size
    glyphs = dict(_GLYPH.findall(document.raw("m_GlyphTable")))
    pairs = [(code, glyphs.get(glyph)) for code, glyph in _CHARACTER.findall(document.raw("m_CharacterTable"))]
    pairs = pairs or _OLD_GLYPH.findall(document.raw("m_glyphInfoList"))
    advances = {int(code): as_number(advance) / size for code, advance in pairs}
    guid = as_ref(document.get("m_SourceFontFile")).guid or as_text(document.get("m_SourceFontFileGUID"))
    source_file = assets.file(guid)
    source = load_font(assets.workspace.find(source_file) if source_file else None)
    dynamic = as_number(document.get("m_AtlasPopulationMode")) != 0
    return Font(
        asset.face("m_AscentLine", "Ascender") / size,
        -asset.face("m_DescentLine", "Descender") / size,
        asset.face("m_LineHeight", "LineHeight", size) / size,
        {**source.advances, **advances} if dynamic else advances,
        known=source.known or not dynamic,
        outlines=source.outlines,
    )
