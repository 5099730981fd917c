"""The keys by which the editor tells a .csd from the others. Images have none."""

import posixpath
import re
import uuid

from uipatch.engines.cocos_studio.document import Document
from uipatch.workspace import Workspace

_ID = re.compile(rb"""<PropertyGroup\s[^>]*?\bID=["']([\w-]+)""")
_HEAD = 1000


def id_of(workspace: Workspace, file: str) -> str | None:
    data = workspace.find(file) if file.lower().endswith(".csd") else None
    return _id_in(data or b"") or None


def owner_of(workspace: Workspace, identity: str) -> str | None:
    ids = workspace.index("cocos-studio-ids", (".csd",), _id_in, _HEAD)
    return next((file for file, own in ids.items() if own == identity), None)


def new_identity(workspace: Workspace, source: Document, file: str) -> dict[str, str]:
    """The id follows from the path. A file that was renamed keeps its own, and may hold this one."""
    derived = uuid.uuid5(uuid.NAMESPACE_URL, f"uipatch:{source.path_of(file)}")
    identity = id_of(workspace, file)
    if identity in (None, source.xml.get("PropertyGroup.ID")):
        while owner_of(workspace, str(derived)) not in (None, file):
            derived = uuid.uuid5(derived, "again")
        identity = None
    name = posixpath.splitext(posixpath.basename(file))[0]
    return {"PropertyGroup.Name": name, "PropertyGroup.ID": identity or str(derived)}


def _id_in(data: bytes) -> str:
    found = _ID.search(data[:_HEAD])
    return found[1].decode() if found else ""
