"""What is kept under `.uipatch/model/`: a log of every call, and each step's replies as its checkpoint."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from uipatch.model import Json, refuse
from uipatch.workspace.state import state_folder


class Journal:
    def __init__(self, project: Path) -> None:
        with _writing(project):
            self._folder = state_folder(project, "model")
        self.log_file = self._folder / "log.jsonl"

    def log(self, **facts: Json) -> None:
        line = json.dumps({"time": datetime.now(UTC).isoformat(timespec="seconds"), **facts}, ensure_ascii=False)
        with _writing(self.log_file), self.log_file.open("a", encoding="utf-8", errors="replace") as stream:
            stream.write(line + "\n")

    def replies(self, key: str) -> list[str]:
        """A checkpoint that is missing, or was cut short by a crash, holds none."""
        try:
            return [str(reply) for reply in json.loads(self._checkpoint(key).read_bytes())]
        except OSError, ValueError, TypeError:
            return []

    def keep(self, key: str, replies: Sequence[str]) -> None:
        with _writing(self._checkpoint(key)):
            self._checkpoint(key).write_bytes(json.dumps(replies).encode())

    def _checkpoint(self, key: str) -> Path:
        return self._folder / f"{key}.json"


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise refuse("write-failed", f"Writing to {path} failed: {error.strerror}.") from None
