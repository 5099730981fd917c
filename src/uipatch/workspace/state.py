"""The `.uipatch/` folder at a project's root, which holds caches and undo records and hides itself from git."""

import errno
from pathlib import Path

from uipatch.workspace.confinement import CONFINEMENT

STATE_FOLDER = ".uipatch"


def state_folder(root: Path, *parts: str) -> Path:
    """Make and return a folder under `.uipatch/`."""
    folder = root.joinpath(STATE_FOLDER, *parts)
    if not CONFINEMENT.allows(folder, writing=True):
        raise PermissionError(errno.EACCES, "it is outside what this server may write", str(folder))
    folder.mkdir(parents=True, exist_ok=True)
    ignore = root / STATE_FOLDER / ".gitignore"
    if not ignore.exists():
        ignore.write_bytes(b"*\n")
    return folder
