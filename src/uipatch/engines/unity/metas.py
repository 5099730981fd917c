"""Makes the .meta of each new file and folder."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from uipatch.engines.splicing import Span, apply_spans, line_end
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.syntax import Part
from uipatch.engines.unity.values import as_number, as_text, derived_hex, spell_number
from uipatch.model import NewSprite, refuse

_TAIL = "  userData: \n  assetBundleName: \n  assetBundleVariant: \n"
_FOLDER = f"folderAsset: yes\nDefaultImporter:\n  externalObjects: {{}}\n{_TAIL}"
_IMPORTERS = {
    ".prefab": f"PrefabImporter:\n  externalObjects: {{}}\n{_TAIL}",
    ".unity": f"DefaultImporter:\n  externalObjects: {{}}\n{_TAIL}",
    ".mat": f"NativeFormatImporter:\n  externalObjects: {{}}\n  mainObjectFileID: 2100000\n{_TAIL}",
    ".png": f"""TextureImporter:
  serializedVersion: 11
  mipmaps:
    enableMipMap: 0
  maxTextureSize: 2048
  textureSettings:
    serializedVersion: 2
    filterMode: 1
    wrapU: 1
    wrapV: 1
  textureShape: 1
  spritePivot: {{x: 0.5, y: 0.5}}
{_TAIL}""",
}
_LARGEST_TEXTURE = 16384
# What describes the old image's pixels, and means nothing for new ones.
_CLEARED = {
    "fileIDToRecycleName": "{}",
    "internalIDToNameTable": "[]",
    "spriteSheet.nameFileIdTable": "{}",
    "spriteSheet.internalID": "0",
    "spriteSheet.indices": "",
    "spriteSheet.customData": "",
    "spriteSheet.spriteCustomMetadata.entries": "[]",
} | {
    f"spriteSheet.{key}": "[]"
    for key in ("sprites", "outline", "physicsShape", "bones", "vertices", "edges", "weights", "secondaryTextures")
}


def create_meta(
    assets: Assets, file: str, like: str | None = None, adjust: Callable[[Part], list[Span]] | None = None
) -> str:
    """Give a new file a .meta with the settings of `like`, or plain ones. Returns the guid that the file has."""

    def make() -> bytes:
        text = _template(assets, file, like)
        meta = Part(text)
        spans = [meta.members["guid"].replaced(assets.new_guid(file))]
        for importer in (part for key, part in meta.members.items() if key.endswith("Importer")):
            spans += _leave_private_bundle(importer, like) + (adjust(importer) if adjust else [])
        return apply_spans(text, spans).encode()

    _require_imported(assets, file)
    _create_folder_metas(assets, file)
    assets.workspace.create(f"{file}.meta", make)
    return assets.imported_guid(file)


def create_sprite_meta(assets: Assets, art: NewSprite, like: str | None, pixels_per_unit: float) -> str:
    """As `create_meta`, for one whole sprite."""
    left, top, right, bottom = art.border
    required = {
        "nPOTScale": "0",
        "spriteMode": "1",
        "spritePixelsToUnits": spell_number(pixels_per_unit),
        "spriteBorder": f"{{x: {left}, y: {bottom}, z: {right}, w: {top}}}",
        "alphaIsTransparency": "1",
        "textureType": "8",
    }
    optional = _CLEARED | {"alphaUsage": "1", "spriteSheet.spriteID": derived_hex("sprite", art.file)}

    def adjust(importer: Part) -> list[Span]:
        spans = _room_for(importer, max(art.size))
        for path, spelt in (required | optional).items():
            if part := importer.at(path):
                spans.append(part.replaced(spelt))
            elif path in required:
                spans.append(Span(importer.end, importer.end, f"{line_end(importer.text)}  {path}: {spelt}"))
        return spans

    return create_meta(assets, art.file, like, adjust)


def _require_imported(assets: Assets, file: str) -> None:
    """In a project, the editor sees only `Assets` and packages. A lone package is imported whole."""
    workspace, folders = assets.workspace, PurePosixPath(file).parents[:-1]
    if not workspace.path("Assets").is_dir() or workspace.exists("Assets.meta") or file.startswith("Assets/"):
        return
    if not any(workspace.exists(f"{folder}/package.json") or workspace.exists(f"{folder}.meta") for folder in folders):
        message = f"Unity would not import {file}, which lies neither under Assets nor in a package."
        raise refuse("outside-assets", message, "Keep outputs and `sprite_folder` under Assets.")


def _template(assets: Assets, file: str, like: str | None) -> str:
    text = ((assets.workspace.find(f"{like}.meta") if like else None) or b"").decode("utf-8-sig", "replace")
    if "guid" in Part(text).members:
        return text
    return _header("0") + _IMPORTERS.get(PurePosixPath(file).suffix.lower(), _IMPORTERS[".unity"])


def _header(guid: str) -> str:
    return f"fileFormatVersion: 2\nguid: {guid}\n"


def _room_for(importer: Part, side: float) -> list[Span]:
    """Raise each platform's size limit that would shrink the art."""
    needed = min(_LARGEST_TEXTURE, 1 << (int(side) - 1).bit_length())
    owners = [importer, *importer.listed("platformSettings"), *importer.listed("buildTargetSettings")]
    limits = (owner.at("maxTextureSize") for owner in owners)
    return [limit.replaced(str(needed)) for limit in limits if limit and as_number(limit.value) < side]


def _leave_private_bundle(importer: Part, like: str | None) -> list[Span]:
    """A bundle that is named after one file is loaded for that file alone, and should not grow by another."""
    bundle = importer.at("assetBundleName")
    if not like or not bundle or PurePosixPath(like).stem.lower() != re.sub(r".*/|\..*", "", as_text(bundle.value)):
        return []
    return [part.replaced("") for part in (bundle, importer.at("assetBundleVariant")) if part]


def _create_folder_metas(assets: Assets, file: str) -> None:
    """For folders that this run makes, or that an earlier one made."""
    for parent in PurePosixPath(file).parents[:-1]:
        folder = parent.as_posix()
        guid = assets.new_guid(folder)
        if assets.workspace.path(folder).is_dir() and assets.guid(folder) != guid:
            return
        assets.workspace.create(f"{folder}.meta", (_header(guid) + _FOLDER).encode)
