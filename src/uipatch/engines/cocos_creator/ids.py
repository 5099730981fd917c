"""New ids, the same on every run."""

import base64
import hashlib
from uuid import UUID


def _hash(seeds: tuple[object, ...]) -> bytes:
    return hashlib.sha256(ascii(seeds).encode()).digest()[:16]


def new_uuid(*seeds: object) -> str:
    """For an asset."""
    return str(UUID(bytes=_hash(seeds), version=4))


def new_file_id(*seeds: object) -> str:
    """For a node or an instance, in the editor's 22 characters."""
    digest = _hash(seeds)
    return digest[:1].hex() + base64.b64encode(digest[1:]).decode()
