"""The .import of a new image. The editor completes it on its next scan, and keeps its uid and parameters."""

import re

from uipatch.engines.godot.library import Library

_PARAMS = b"\n[params]\n"


def create(library: Library, new: str, like: str | None) -> None:
    head, params = _read(library, like)
    if b'importer="texture"' in head:
        # A size limit would shrink the image, and with it whatever takes its size from the image.
        params = re.sub(rb"size_limit=\d+", b"size_limit=0", params)
        library.workspace.create(f"{new}.import", lambda: _written(library, new, head, params))


def inherit(library: Library, new: str, old: str) -> None:
    """`old` was generated, so a size limit in it is somebody's choice."""
    workspace, (head, params) = library.workspace, _read(library, old)
    if head and workspace.saved(f"{new}.import") is None:
        workspace.replace(f"{new}.import", _written(library, new, head, params))


def parameters(library: Library, image: str) -> dict[str, str]:
    return dict(re.findall(r"^([\w/]+)=(.*)$", _read(library, image)[1].decode(errors="replace"), re.MULTILINE))


def _read(library: Library, image: str | None) -> tuple[bytes, bytes]:
    settings = (library.find(f"{image}.import") if image else None) or b""
    head, found, params = settings.replace(b"\r\n", b"\n").partition(_PARAMS)
    return (head, params) if found else (b"", b"")


def _written(library: Library, image: str, head: bytes, params: bytes) -> bytes:
    """With a uid from the start, the lock file can know the image again after it has been moved."""
    remap = b"".join(re.findall(rb"^(?:importer|type)=.*\n", head, re.MULTILINE))
    uid = f'uid="{library.new_uid(image, "")}"\n' if b'\nuid="uid://' in head else ""
    return b"[remap]\n\n" + remap + uid.encode() + _PARAMS + params
