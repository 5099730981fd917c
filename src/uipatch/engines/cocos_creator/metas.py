"""The .meta files of new images, copies and folders, modelled on the project's own."""

import itertools
from pathlib import PurePosixPath

from uipatch.engines.cocos_creator.assets import META, Assets, is_frame, settings_of, sub_metas
from uipatch.engines.cocos_creator.ids import new_uuid
from uipatch.engines.cocos_creator.syntax import Object, Style, as_object, as_text
from uipatch.model import NewSprite, refuse

_TEXTURE_ID, _FRAME_ID = "6c48a", "f9941"
"""Creator 3 derives these from the sub-assets' names, `texture` and `spriteFrame`."""
_IMPORTED_FOLDERS = ("assets", "extensions", "packages")
_INHERITED_BY_FRAMES = ("packable", "pixelsToUnit", "pivotX", "pivotY")


class Metas:
    """Makes metas for Creator 3 if `modern`, else for 2. A copy inherits the settings of the file `original`."""

    def __init__(self, assets: Assets, original: str, modern: bool) -> None:
        self._assets = assets
        self._workspace = assets.workspace
        self._original = original
        self._modern = modern

    def for_copy(self, output: str) -> str:
        """Returns the copy's uuid."""
        importer = "prefab" if output.lower().endswith(".prefab") else "scene"
        meta = self._assets.meta(self._original) or self._blank(importer, "1.0.0")
        meta = meta | {"uuid": self._uuid(output)}
        if "syncNodeName" in as_object(meta.get("userData")):
            # The editor renames the root after its file whenever this differs from the file's name.
            meta["userData"] = meta["userData"] | {"syncNodeName": PurePosixPath(output).stem}
        return as_text(self._create(output, meta).get("uuid")) or self._refuse_damaged(output)

    def for_image(self, new: NewSprite, replaced: str | None) -> str:
        """Returns the uuid of the image's frame. `replaced` is the frame whose import settings it inherits."""
        frame = self._assets.frame(replaced) if replaced else None
        model = self._assets.meta(frame.whole.file) if frame and frame.whole.file else {}
        own_frames = sub_metas(self._assets.meta(self._assets.owner(replaced) or "")).values() if replaced else ()
        old_frame = next((sub_meta for sub_meta in own_frames if sub_meta.get("uuid") == replaced), {})
        if not model:
            model, old_frame = self._versions_in_use()
        build = self._image_3 if self._modern else self._image_2
        frames = filter(is_frame, sub_metas(self._create(new.file, build(new, model, old_frame))).values())
        return as_text(next(frames, {}).get("uuid")) or self._refuse_damaged(new.file)

    def _refuse_damaged(self, file: str) -> str:
        raise refuse("meta-unusable", f"{file}{META} is damaged or has the wrong type.", "Delete it.", file=file + META)

    def _uuid(self, file: str, role: str = "") -> str:
        """From the file's path. A file that was made here and then moved has taken its uuid along."""
        candidates = (new_uuid(file, role, attempt) for attempt in itertools.count())
        return next(uuid for uuid in candidates if self._assets.owner(uuid) in (None, file))

    def _create(self, file: str, meta: Object) -> Object:
        """Returns the meta that the file ends up with, which is the old one if it has one."""
        path = PurePosixPath(file)
        if self._original.startswith("assets/") and path.parts[0] not in _IMPORTED_FOLDERS:
            message = f"{file} would lie outside `assets`, where Cocos Creator does not look."
            raise refuse("outside-assets", message, "Keep the output and the sprite folder under `assets`.")
        for folder in map(str, path.parents[:-2]):
            folder_meta = self._blank("directory", "1.0.1") | {"uuid": self._uuid(folder)}
            ours = self._assets.meta(folder).get("uuid") == folder_meta["uuid"]
            if ours or not self._workspace.path(folder).is_dir():
                self._write(folder, folder_meta)
        self._write(file, meta)
        return self._assets.meta(file)

    def _write(self, file: str, meta: Object) -> None:
        self._workspace.create(file + META, lambda: (Style().dump(meta) + "\n" * self._modern).encode())

    def _blank(self, importer: str, version: str) -> Object:
        """The editor brings a meta of an older version up to date as it imports it."""
        if not self._modern:
            return {"ver": version, "uuid": "", "subMetas": {}}
        head = {"ver": "1.1.0" if importer == "directory" else version, "importer": importer, "imported": True}
        return head | {"uuid": "", "files": [], "subMetas": {}, "userData": {}}

    def _versions_in_use(self) -> tuple[Object, Object]:
        """With no image to inherit from, another one lends its version numbers and nothing else."""
        for file in self._workspace.files([".png" + META]):
            meta = {} if file in self._workspace.pending else self._assets.meta(file.removesuffix(META))
            if frame := next(filter(is_frame, sub_metas(meta).values()), None):
                texture = _only(sub_metas(meta).get(_TEXTURE_ID, {}), "ver")
                return _only(meta, "ver", "importer") | {"subMetas": {_TEXTURE_ID: texture}}, _only(frame, "ver")
        return {}, {}

    def _image_2(self, new: NewSprite, model: Object, old_frame: Object) -> Object:
        uuid = self._uuid(new.file)
        frame = {"ver": old_frame.get("ver", "1.0.3"), "uuid": self._uuid(new.file, "frame")}
        frame |= {"importer": "sprite-frame"} if "importer" in model else {}
        frame |= {"rawTextureUuid": uuid, **_geometry(new), "subMetas": {}}
        defaults = {"ver": "2.2.0", "uuid": "", "type": "", "wrapMode": "clamp", "filterMode": "bilinear"}
        size = new.size._asdict() if "width" in model else {}
        own = {"uuid": uuid, "type": "sprite", **size, "subMetas": {PurePosixPath(new.file).stem: frame}}
        return model | {key: value for key, value in defaults.items() if key not in model} | own

    def _image_3(self, new: NewSprite, model: Object, old_frame: Object) -> Object:
        uuid, name = self._uuid(new.file), PurePosixPath(new.file).stem
        old_texture, settings = sub_metas(model).get(_TEXTURE_ID, {}), as_object(model.get("userData"))
        clamped = {"wrapModeS": "clamp-to-edge", "wrapModeT": "clamp-to-edge"}
        texture = clamped | {"minfilter": "linear", "magfilter": "linear", "mipfilter": "none", "anisotropy": 0}
        texture |= as_object(old_texture.get("userData")) | clamped | {"isUuid": True, "imageUuidOrDatabaseUri": uuid}
        frame = _geometry(new) | {"packable": True} | _only(settings_of(old_frame), *_INHERITED_BY_FRAMES)
        frame |= {"meshType": 0, "vertices": _quad(new)} if "vertices" in settings_of(old_frame) else {}
        frame |= {"isUuid": True, "imageUuidOrDatabaseUri": f"{uuid}@{_TEXTURE_ID}", "atlasUuid": ""}
        redirect = _FRAME_ID if as_text(settings.get("redirect")).endswith(_FRAME_ID) else _TEXTURE_ID

        def sub_meta(sub_id: str, importer: str, sub_name: str, version: object, data: Object) -> Object:
            head = {"importer": importer, "uuid": f"{uuid}@{sub_id}", "displayName": name, "id": sub_id}
            tail = {"ver": version, "imported": True, "files": [".json"], "subMetas": {}}
            return {**head, "name": sub_name, "userData": data, **tail}

        return self._blank("image", as_text(model.get("ver")) or "1.0.22") | {
            "uuid": uuid,
            "files": [".json", ".png"],
            "subMetas": {
                _TEXTURE_ID: sub_meta(_TEXTURE_ID, "texture", "texture", old_texture.get("ver", "1.0.21"), texture),
                _FRAME_ID: sub_meta(_FRAME_ID, "sprite-frame", "spriteFrame", old_frame.get("ver", "1.0.9"), frame),
            },
            "userData": {key: value for key, value in settings.items() if key != "flipVertical"}
            | {"type": "sprite-frame", "hasAlpha": True, "redirect": f"{uuid}@{redirect}"},
        }


def _only(stored: Object, *keys: str) -> Object:
    return {key: stored[key] for key in keys if key in stored}


def _geometry(new: NewSprite) -> Object:
    """The art's clear margins are there to place it, so a custom trim keeps the editor from cutting them off."""
    (width, height), border = new.size, new.border
    return {
        "trimType": "custom",
        "trimThreshold": 1,
        "rotated": False,
        "offsetX": 0,
        "offsetY": 0,
        "trimX": 0,
        "trimY": 0,
        "width": width,
        "height": height,
        "rawWidth": width,
        "rawHeight": height,
        "borderTop": border.top,
        "borderBottom": border.bottom,
        "borderLeft": border.left,
        "borderRight": border.right,
    }


def _quad(new: NewSprite) -> Object:
    width, height = new.size
    x, y = width / 2, height / 2
    return {
        "rawPosition": [-x, -y, 0, x, -y, 0, -x, y, 0, x, y, 0],
        "indexes": [0, 1, 2, 2, 1, 3],
        "uv": [0, height, width, height, 0, 0, width, 0],
        "nuv": [0, 0, 1, 0, 0, 1, 1, 1],
        "minPos": [-x, -y, 0],
        "maxPos": [x, y, 0],
    }
