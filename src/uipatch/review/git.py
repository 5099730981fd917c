"""The files that differ between git's HEAD and the work tree or the index."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from uipatch.model import refuse
from uipatch.workspace.files import real_path


@dataclass(frozen=True)
class Repository:
    root: Path

    @classmethod
    def holding(cls, folder: Path) -> Repository:
        top = _git(folder, "rev-parse", "--show-toplevel")
        if top is None:
            remedy = "Name the two files to compare: `uipatch diff OLD NEW`."
            raise refuse("not-a-repository", f"{folder} is not in a git work tree.", remedy)
        return cls(real_path(Path(os.fsdecode(top.rstrip(b"\r\n")))))

    def changed(self, staged: bool) -> list[Path]:
        """With untracked files, unless `staged`."""
        status = _git(self.root, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all") or b""
        entries = [entry for entry in status.split(b"\0") if entry and not (staged and entry[:1] in b" ?")]
        return sorted({self.root / os.fsdecode(entry[3:]) for entry in entries})

    def content(self, path: Path, revision: str) -> bytes | None:
        """As a checkout would give it, so Git LFS files are real. The revision "" is the index."""
        return _git(self.root, "cat-file", "--filters", f"{revision}:{path.relative_to(self.root).as_posix()}")


def _git(folder: Path, *arguments: str) -> bytes | None:
    try:
        done = subprocess.run(["git", "--no-optional-locks", *arguments], cwd=folder, capture_output=True, check=False)
    except FileNotFoundError:
        raise refuse("git-missing", "git is not on the PATH.", "Name the two files: `uipatch diff OLD NEW`.") from None
    return done.stdout if done.returncode == 0 else None
