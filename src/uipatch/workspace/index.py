"""One walk of the project a run, and facts about its files that are kept until a file's size or time changes."""

import contextlib
import json
import os
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from uipatch.workspace.confinement import CONFINEMENT
from uipatch.workspace.state import STATE_FOLDER, state_folder

GENERATED = frozenset({"library", "temp", "obj", "logs", "build", "builds", "node_modules"})
"""Most editors' caches and build output, at a project's root only: deeper folders of these names are ordinary."""
# Below this, reading the files again is as quick as a cache, and `inspect` leaves no trace in a small project.
_WORTH_CACHING_SECONDS = 0.1
_WORTH_CACHING_FILES = 1000


class FileIndex:
    def __init__(self, root: Path, generated: frozenset[str] = GENERATED) -> None:
        self._root, self._generated = root, generated
        self._extracts: dict[str, dict[str, str]] = {}

    @cached_property
    def _entries(self) -> dict[str, os.DirEntry[str]]:
        found = {}
        folders = [("", str(self._root))]
        followed = {self._root}
        while folders:
            prefix, folder = folders.pop()
            with contextlib.suppress(OSError), os.scandir(folder) as entries:
                for entry in entries:
                    name = entry.name
                    if name[0] == "." or name[-1] == "~":
                        continue
                    if not entry.is_dir():
                        found[prefix + name] = entry
                    elif (prefix or name.lower() not in self._generated) and self._enters(entry, followed):
                        folders.append((f"{prefix}{name}/", entry.path))
        return found

    def _enters(self, folder: os.DirEntry[str], followed: set[Path]) -> bool:
        """Studios link shared art into their projects. Follow each link once, and none that leads back."""
        if not folder.is_symlink():
            return True
        target = Path(folder.path).resolve()
        if target in followed or target.is_relative_to(self._root) or self._root.is_relative_to(target):
            return False
        followed.add(target)
        return CONFINEMENT.allows(target)

    def files(self, endings: tuple[str, ...]) -> list[str]:
        return [file for file in self._entries if file.lower().endswith(endings)]

    def extracts(
        self, name: str, endings: tuple[str, ...], extract: Callable[[bytes], str], head: int = -1
    ) -> dict[str, str]:
        if name not in self._extracts:
            self._extracts[name] = self._refresh(name, endings, extract, head)
        return self._extracts[name]

    def _refresh(
        self, name: str, endings: tuple[str, ...], extract: Callable[[bytes], str], head: int
    ) -> dict[str, str]:
        try:
            cached = json.loads((self._root / STATE_FOLDER / "index" / f"{name}.json").read_bytes())
            old_stamps, old_values = dict(cached["stamps"]), dict(cached["values"])
        except OSError, ValueError, KeyError, TypeError:
            old_stamps, old_values = {}, {}
        stamps, values, reading = {}, {}, 0.0
        for file in sorted(self.files(endings)):
            entry = self._entries[file]
            try:
                status = entry.stat()
                stamps[file] = stamp = status.st_mtime_ns + status.st_size
                if old_stamps.get(file) == stamp and isinstance(old_values.get(file), str):
                    values[file] = old_values[file]
                else:
                    started = time.perf_counter()
                    with open(entry, "rb") as stream:  # noqa: PTH123 - making a Path costs as much as the read
                        values[file] = extract(stream.read(head))
                    reading += time.perf_counter() - started
            except OSError:
                stamps.pop(file, None)
        if reading > _WORTH_CACHING_SECONDS and len(values) >= _WORTH_CACHING_FILES:
            with contextlib.suppress(OSError):  # A read-only checkout only loses speed.
                cache = state_folder(self._root, "index") / f"{name}.json"
                cache.write_text(json.dumps({"stamps": stamps, "values": values}), "ascii")
        return values
