"""Replaces a file in one step, so that a failure leaves the old content whole."""

import hashlib
import os
import shutil
from pathlib import Path


def temporary_for(path: Path) -> Path:
    """Beside the file, as a rename cannot cross disks, and hidden, so that editors do not import it."""
    return path.with_name(f".{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:12]}.uipatch~")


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
        temporary.replace(path)
    except OSError:
        temporary.unlink(missing_ok=True)
        raise
