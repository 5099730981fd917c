"""Keeps a whole process to one folder, for a server whose caller is not trusted with the rest of the disk.

Blueprints and prefabs name further files, so checking a tool's arguments is not enough. The few functions through
which every file is read or written ask here instead.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from uipatch.model import refuse


@dataclass
class Confinement:
    folder: Path | None = None
    """None confines nothing."""
    readable: tuple[Path, ...] = ()
    """Other folders that may be read, such as the designers' share."""
    read_only: bool = False

    def allows(self, path: Path, writing: bool = False) -> bool:
        if self.folder is None:
            return True
        real = Path(os.path.realpath(path))
        folders = (() if self.read_only else (self.folder,)) if writing else (self.folder, *self.readable)
        return any(real.is_relative_to(folder) for folder in folders)

    def require(self, path: Path, writing: bool = False) -> None:
        if writing and self.read_only:
            raise refuse("read-only", "This server is read-only.")
        if not self.allows(path, writing):
            raise refuse("outside-project", f"{path} is outside the project, {self.folder}, that this server is for.")


CONFINEMENT = Confinement()
