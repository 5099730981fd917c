"""The settings in an image's .meta that people choose, as against its ids and what follows from its pixels."""

from uipatch.engines.cocos_creator.assets import META, Assets, is_frame, settings_of, sub_metas
from uipatch.engines.cocos_creator.syntax import Object, Style, as_number
from uipatch.model import Border

_EDGES = ("borderLeft", "borderTop", "borderRight", "borderBottom")
_DERIVED = {
    *("uuid", "rawTextureUuid", "imageUuidOrDatabaseUri", "isUuid", "atlasUuid", "redirect", "subMetas"),
    *("ver", "importer", "type", "hasAlpha", "vertices", "rotated", "offsetX", "offsetY", "trimX", "trimY"),
    *("width", "height", "rawWidth", "rawHeight", *_EDGES),
}


def border_of(meta: Object) -> Border | None:
    frame = _parts(meta).get("frame")
    return Border(*(round(as_number(frame.get(edge))) for edge in _EDGES)) if frame else None


def tuning_of(meta: Object) -> Object:
    parts = _parts(meta).items()
    return {f"{name}.{key}": value for name, part in parts for key, value in part.items() if key not in _DERIVED}


def inherit(assets: Assets, image: str, old: str, border: Border) -> None:
    """Rewrite a pending .meta with all that was chosen for `old`."""
    if image + META not in assets.workspace.pending:
        return
    meta, chosen = assets.meta(image), _parts(assets.meta(old))
    for name, part in _parts(meta).items():
        part.update({key: value for key, value in chosen.get(name, {}).items() if key not in _DERIVED})
        if name == "frame":
            part.update(zip(_EDGES, border, strict=True))
    assets.workspace.replace(image + META, (Style().dump(meta) + "\n" * ("userData" in meta)).encode())
    assets.forget_frames(image)


def _parts(meta: Object) -> dict[str, Object]:
    """The objects that hold the settings of the image, its texture and its frame."""
    inner = {"frame" if is_frame(sub_meta) else "texture": sub_meta for sub_meta in sub_metas(meta).values()}
    return {name: settings_of(part) for name, part in {"image": meta, **inner}.items()}
