"""Replaces a file in one step, so that a failure leaves the old content whole."""

import hashlib
import os
import shutil
import time
from pathlib import Path

_PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0)
"""In seconds."""


def temporary_for(path: Path) -> Path:
    """Beside the file, as a rename cannot cross disks, and hidden, so that editors do not import it."""
    return path.with_name(f".{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:12]}.uipatch~")


def rename(source: Path, target: Path) -> None:
    """Windows refuses while a virus scanner, the indexer or an editor's importer has either file open for a moment."""
    for pause in _PAUSES:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)


def replace_file(path: Path, data: bytes, durable: bool) -> None:
    """`durable` is for content that a power cut must not lose; a new file can be made again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = temporary_for(path)
    try:
        with temporary.open("wb") as stream:
            stream.write(data)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        rename(temporary, path)
    except OSError:
        temporary.unlink(missing_ok=True)
        raise
