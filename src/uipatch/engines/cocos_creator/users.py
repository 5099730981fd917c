"""Who refers to a file: other files by its uuid, and scripts by its path in a bundle or by a scene's name."""

import contextlib
import re
from pathlib import PurePosixPath

from uipatch.engines.cocos_creator.assets import Assets, settings_of
from uipatch.engines.cocos_creator.expand import expand
from uipatch.engines.cocos_creator.slots import slots_of
from uipatch.engines.protocol import User
from uipatch.model import UipatchError

_SCENES = (".scene", ".fire")
_DOCUMENTS = (".prefab", *_SCENES)
_REFERRING = (*_DOCUMENTS, ".anim", ".mtl", ".pmtl", ".animgraph")
_UUID = re.compile(rb'"__uuid__"\s*:\s*"([\w-]+)')
_STRING = re.compile(rb"""(["'`])([\w\x80-\xff][\w\x80-\xff /.:@-]{0,200})\1""")


def _referred(data: bytes) -> str:
    return b" ".join(sorted(set(_UUID.findall(data)))).decode()


def _strings(script: bytes) -> str:
    return b"\n".join(sorted({text for _, text in _STRING.findall(script)})).decode(errors="replace")


def find_users(assets: Assets, file: str) -> list[User]:
    workspace, uuids = assets.workspace, assets.uuids(file)
    users = [
        User(other, _script_field(assets, other, uuids) if file.lower().endswith(".prefab") else None)
        for other, referred in workspace.index("creator-references", _REFERRING, _referred).items()
        if other != file and any(uuid in referred for uuid in uuids)
    ]
    names = _load_names(assets, file) | uuids
    for script, strings in workspace.index("creator-strings", (".ts", ".js"), _strings).items():
        if not script.endswith(".d.ts") and (found := names.intersection(strings.split("\n"))):
            users.append(User(script, max(sorted(found), key=len)))
    return sorted(users, key=lambda user: user.file)


def _script_field(assets: Assets, file: str, uuids: set[str]) -> str | None:
    with contextlib.suppress(UipatchError):  # A damaged file still counts as a user.
        if file.lower().endswith(_DOCUMENTS):
            root = expand(assets.document(file, assets.workspace.read(file)), lambda _: None).root
            slots = (*slots_of(entity, assets).items() for entity in root.walk())
            return next((name for name, slot in slots if slot.uuid in uuids), None)
    return None


def _load_names(assets: Assets, file: str) -> set[str]:
    """The strings that code would load it by. It often joins the start of a path on, so each ending counts."""
    path = PurePosixPath(file)
    if path.suffix.lower() in _SCENES:
        return {path.stem}
    bundles = (f for f in path.parents if f.name == "resources" or settings_of(assets.meta(str(f))).get("isBundle"))
    bundle = next(bundles, None)
    steps = path.with_suffix("").relative_to(bundle).parts if bundle else ()
    endings = {"/".join(steps[start:]) for start in range(len(steps))}
    return endings | {f"{ending}/spriteFrame" for ending in endings}
