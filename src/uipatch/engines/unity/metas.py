"""Makes the .meta of each new file and folder."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from uipatch.engines.images import image_size
from uipatch.engines.protocol import Fit
from uipatch.engines.splicing import Span, apply_spans, line_end
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.sprites import texture_of
from uipatch.engines.unity.syntax import Part
from uipatch.engines.unity.values import as_number, as_text, derived_hex, spell_number
from uipatch.model import Json, NewSprite, refuse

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
_SPRITE = {"textureType": "8"}
_PLATFORM_KEYS = (
    *("buildTarget", "maxTextureSize", "textureFormat"),
    *("textureCompression", "compressionQuality", "crunchedCompression"),
)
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
    for key in ("sprites", "outline", "physicsShape", "bones", "vertices", "edges", "weights")
}


def create_meta(
    assets: Assets, file: str, like: str | None = None, adjust: Callable[[Part], list[Span]] | None = None
) -> str:
    """Give a new file a .meta with the settings of `like`, or plain ones. Returns the guid that the file has."""

    def make() -> bytes:
        def changes(importer: Part) -> list[Span]:
            return _leave_private_bundle(importer, like) + (adjust(importer) if adjust else [])

        return _modelled_on(_template(assets, file, like), assets.new_guid(file), changes)

    _require_imported(assets, file)
    _create_folder_metas(assets, file)
    assets.workspace.create(f"{file}.meta", make)
    return assets.imported_guid(file)


def create_sprite_meta(assets: Assets, art: NewSprite, like: str | None, pixels_per_unit: float) -> str:
    """As `create_meta`, for one whole sprite."""
    required = {"nPOTScale": "0", **_fitted(Fit(art.border, pixels_per_unit)), "alphaIsTransparency": "1"} | _SPRITE
    optional = _of_pixels(art.file) | {"alphaUsage": "1", "spriteSheet.secondaryTextures": "[]"}

    def adjust(importer: Part) -> list[Span]:
        return _room_for(importer, max(art.size)) + _setting(importer, required, optional)

    return create_meta(assets, art.file, like, adjust)


def inherit_sprite_meta(assets: Assets, file: str, old: str, fit: Fit) -> None:
    """Model a pending .meta on that of a generated sprite instead, in which whatever differs was somebody's choice."""
    workspace = assets.workspace
    if f"{file}.meta" not in workspace.pending or not (assets.guid(old) and texture_of(assets, old).importer):
        return
    side, old_side = (max(image_size(workspace, each) or (0,)) for each in (file, old))

    def adjust(importer: Part) -> list[Span]:
        return _room_for(importer, side, old_side) + _setting(importer, _fitted(fit) | _SPRITE, _of_pixels(file))

    workspace.replace(f"{file}.meta", _modelled_on(_template(assets, file, old), assets.guid(file), adjust))


def tuning_of(importer: Part) -> dict[str, Json]:
    """The editor adds an entry for each platform by itself, so only those that override anything count."""
    derived = ("spriteSheet", "platformSettings", "spriteBorder", "spritePixelsToUnits", "maxTextureSize", *_CLEARED)
    leaves = (pair for pair in importer.leaves() if not pair[0].endswith("serializedVersion"))
    tuning: dict[str, Json] = {path: value for path, value in leaves if not path.startswith(derived)}
    platforms = importer.listed("platformSettings")
    tuning["platforms"] = [
        [platform.get(key) for key in _PLATFORM_KEYS]
        for platform in platforms
        if platform is platforms[0] or platform.get("overridden") == "1"
    ]
    return tuning


def _modelled_on(text: str, guid: str, adjust: Callable[[Part], list[Span]]) -> bytes:
    meta = Part(text)
    spans = [meta.members["guid"].replaced(guid)]
    for importer in (part for key, part in meta.members.items() if key.endswith("Importer")):
        spans += adjust(importer)
    return apply_spans(text, spans).encode()


def _fitted(fit: Fit) -> dict[str, str]:
    left, top, right, bottom = fit.border
    border = f"{{x: {left}, y: {bottom}, z: {right}, w: {top}}}"
    return {"spriteMode": "1", "spritePixelsToUnits": spell_number(fit.scale), "spriteBorder": border}


def _of_pixels(file: str) -> dict[str, str]:
    return _CLEARED | {"spriteSheet.spriteID": derived_hex("sprite", file)}


def _setting(importer: Part, required: dict[str, str], optional: dict[str, str]) -> list[Span]:
    spans = []
    for path, spelt in (required | optional).items():
        if part := importer.at(path):
            spans.append(part.replaced(spelt))
        elif path in required:
            spans.append(Span(importer.end, importer.end, f"{line_end(importer.text)}  {path}: {spelt}"))
    return spans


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


def _room_for(importer: Part, side: float, old_side: float = 0) -> list[Span]:
    """Raise each platform's size limit that would shrink the art, unless it was set to shrink the old art."""
    needed = min(_LARGEST_TEXTURE, 1 << (int(side) - 1).bit_length())
    owners = [importer, *importer.listed("platformSettings"), *importer.listed("buildTargetSettings")]
    limits = (owner.at("maxTextureSize") for owner in owners)
    return [limit.replaced(str(needed)) for limit in limits if limit and old_side <= as_number(limit.value) < side]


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
