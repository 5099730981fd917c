"""Finds what refers to an asset: files by its guid, and scripts by its name."""

import re
from collections.abc import Iterator

from uipatch.engines.protocol import User
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.components import kind_of
from uipatch.engines.unity.documents import INSTANCE, Document
from uipatch.engines.unity.graph import MODIFICATIONS, Instance
from uipatch.engines.unity.slots import code_name
from uipatch.engines.unity.sprites import SPRITE_ID, TEXTURE_ID
from uipatch.engines.unity.values import as_ref, as_text

_REFERRING = (
    *(".prefab", ".unity", ".asset", ".mat", ".anim", ".controller", ".overridecontroller", ".playable", ".preset"),
    *(".spriteatlas", ".spriteatlasv2", ".guiskin", ".fontsettings", ".uxml", ".uss"),
)
_SCRIPTS = (".cs", ".lua", ".lua.txt", ".lua.bytes")
# Addressables keep a guid in `m_AssetGUID` or `m_GUID`, and UI Toolkit in a URL.
_GUID = re.compile(rb"(?:guid: |GUID: |guid=)([0-9a-f]{32})")
_LITERAL = re.compile(rb"""(["'])([^"'\r\n\\]{2,200})\1""")
_LOADS = re.compile(rb"load|prefab|path|open|show", re.IGNORECASE)


def _guids(data: bytes) -> str:
    return b" ".join(sorted(set(_GUID.findall(data)))).decode()


def _asset_names(data: bytes) -> str:
    """The strings in a script that could name an asset, one a line."""
    names = {
        name
        for line in data.splitlines()
        for _, name in _LITERAL.findall(line)
        if b"/" in name or b".prefab" in name or _LOADS.search(line)
    }
    return b"\n".join(sorted(names)).decode("utf-8", "replace")


def find_users(assets: Assets, file: str) -> list[User]:
    guid = assets.guid(file)
    users = [User(user, _script_field(assets, user, guid)) for user in _referring(assets, file, guid)]
    path, _, suffix = file.rpartition(".")
    stem = path.rpartition("/")[2].casefold()
    for script, names in assets.workspace.index("unity-names", _SCRIPTS, _asset_names).items():
        candidates = names.split("\n") if stem in names.casefold() else ()
        loaded = (
            n for n in candidates if f"/{path}".casefold().endswith("/" + n.casefold().removesuffix(f".{suffix}"))
        )
        if name := next(loaded, None):
            users.append(User(script, name))
    return sorted(users, key=lambda user: user.file)


def overriding_users(assets: Assets, instance: Instance) -> list[str]:
    """The files that nest the instance's own file and name an object inside the instance."""
    file = instance.graph.file.file
    guid, ids = assets.guid(file), {str(member.id).encode() for member in instance.members.values()}
    target = re.compile(rb"fileID: (-?\d+),\s+guid: " + guid.encode())
    users = _referring(assets, file, guid)
    return [user for user in users if not ids.isdisjoint(target.findall(assets.workspace.find(user) or b""))]


def _referring(assets: Assets, file: str, guid: str) -> list[str]:
    index = assets.workspace.index("unity-references", _REFERRING, _guids) if guid else {}
    return sorted(user for user, guids in index.items() if guid in guids and user != file)


def _script_field(assets: Assets, user: str, guid: str) -> str | None:
    native = assets.native(user)
    documents = (d for d in native.documents if guid in d.text and not d.stripped) if native else ()
    return next((code_name(path) for document in documents for path in _fields_naming(document, guid)), None)


def _fields_naming(document: Document, guid: str) -> Iterator[str]:
    if document.class_id == INSTANCE:
        entries = document.body.listed(MODIFICATIONS)
        leaves = [(as_text(entry.get("propertyPath")), entry.get("objectReference")) for entry in entries]
    else:
        leaves = list(document.body.leaves()) if kind_of(document) == "Script" else []
    for path, value in leaves:
        # An override does not say whether its target is a script, and mostly a sprite goes to an Image.
        if value == guid or (as_ref(value).guid == guid and as_ref(value).file_id not in (SPRITE_ID, TEXTURE_ID)):
            yield path
