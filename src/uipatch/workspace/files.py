"""Reads from the project, with the run's pending files laid over it. Nothing here changes a project's file."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from uipatch.model import refuse
from uipatch.model.paths import fold
from uipatch.workspace.atomic import replace_file
from uipatch.workspace.confinement import CONFINEMENT
from uipatch.workspace.index import FileIndex

_LFS_POINTER = b"version https://git-lfs"


def digest(data: bytes) -> str:
    """A content hash that git's conversion of line ends does not change."""
    is_text = b"\0" not in data[:8000]
    return hashlib.sha256(data.replace(b"\r\n", b"\n") if is_text else data).hexdigest()[:32]


def real_path(path: Path) -> Path:
    """With links followed, and spelt as on disk: macOS opens a name in any case, and does not correct it."""
    real = Path(os.path.realpath(path))
    return _as_listed(real) if sys.platform == "darwin" else real


def _as_listed(path: Path) -> Path:
    if not path.name:
        return path
    folder = _as_listed(path.parent)
    with contextlib.suppress(OSError):
        if path.exists() and path.name not in (names := os.listdir(folder)):  # noqa: PTH208
            return folder / next((name for name in names if fold(name) == fold(path.name)), path.name)
    return folder / path.name


def read_input(path: Path, limit: int = -1) -> bytes:
    """Read a file, or its first `limit` bytes, naming the usual reasons for which it holds nothing of use."""
    CONFINEMENT.require(path)
    try:
        with path.open("rb") as stream:
            data = stream.read(limit)
    except FileNotFoundError:
        raise refuse("file-not-found", f"{path} does not exist.", file=str(path)) from None
    except OSError as error:
        raise refuse("file-unreadable", f"{path} cannot be read: {error.strerror}.", file=str(path)) from None
    if data.startswith(_LFS_POINTER):
        raise refuse(
            "lfs-pointer", f"{path.name} is a Git LFS pointer, not the file.", "Run `git lfs pull`.", file=str(path)
        )
    if not data.strip():
        raise refuse("file-empty", f"{path.name} is empty.", file=str(path))
    return data


def write_named(path: Path, data: bytes) -> None:
    """Write one file where the user asked for it, outside any transaction."""
    CONFINEMENT.require(path, writing=True)
    try:
        if path.exists() and not path.is_file():  # Such as /dev/stdout, which must not be replaced.
            path.write_bytes(data)
        else:
            replace_file(Path(os.path.realpath(path)), data, durable=False)
    except OSError as error:
        raise refuse("write-failed", f"Writing {path} failed: {error.strerror}.", file=str(path)) from None


class Workspace:
    """Every `file` is relative to `root`, with forward slashes."""

    def __init__(self, root: Path, index: FileIndex | None = None) -> None:
        CONFINEMENT.require(root)
        self.root = root
        self.pending: dict[str, bytes] = {}
        """What the run will write."""
        self.claimed: set[str] = set()
        """The assets that the run's outputs need, whether pending or already there."""
        self.moved: dict[str, str] = {}
        """Where people have put the assets that earlier runs made, by the file that each was made as."""
        self.inputs: dict[str, str | None] = {}
        """The digest of each file that was read; None for one that was looked for and absent."""
        self._read: dict[str, bytes | None] = {}
        self._index = index or FileIndex(root)

    def path(self, file: str) -> Path:
        return self.root / file

    def relative(self, path: Path) -> str | None:
        """None if the path, with links followed, lies outside the project."""
        real = real_path(path)
        return real.relative_to(self.root).as_posix() if real.is_relative_to(self.root) else None

    def exists(self, file: str) -> bool:
        return file in self.pending or os.path.isfile(self.path(file))  # noqa: PTH113 - never raises on an odd name

    def saved(self, file: str) -> bytes | None:
        """What is on disk, whatever is pending."""
        if file not in self._read:
            # Systems differ in what they raise for a folder or an impossible name, so neither is opened.
            path = self.path(file)
            data = path.read_bytes() if os.path.isfile(path) and CONFINEMENT.allows(path) else None  # noqa: PTH113
            self._read[file] = data
            self.inputs[file] = None if data is None else digest(data)
        return self._read[file]

    def find(self, file: str) -> bytes | None:
        return self.pending[file] if file in self.pending else self.saved(file)

    def read(self, file: str) -> bytes:
        """As `find`, but a missing or empty file, or a Git LFS pointer, is an error."""
        data = self.find(file)
        return data if data and data.strip() and not data.startswith(_LFS_POINTER) else read_input(self.path(file))

    def create(self, file: str, make: Callable[[], bytes]) -> None:
        """Claim a new asset. One that exists is left as it is, so its name has to follow from its content."""
        self.claimed.add(file)
        if self.find(file) is None:
            self.pending[file] = make()

    def replace(self, file: str, data: bytes) -> None:
        """For outputs, and for the registries that an engine's table lists. The guard refuses any other."""
        self.pending[file] = data

    def files(self, suffixes: Iterable[str]) -> list[str]:
        """The project's files that end in one of these lower-case suffixes, pending ones included."""
        endings = tuple(suffixes)
        return sorted({*self._index.files(endings), *(f for f in self.pending if f.lower().endswith(endings))})

    def index(
        self, name: str, suffixes: Iterable[str], extract: Callable[[bytes], str], head: int = -1
    ) -> dict[str, str]:
        """`extract` of each such file, remembered between runs. Change `name` whenever `extract` changes.

        With `head`, only that many bytes of a file on disk are read.
        """
        endings = tuple(suffixes)
        pending = {file: extract(data) for file, data in self.pending.items() if file.lower().endswith(endings)}
        return self._index.extracts(name, endings, extract, head) | pending
