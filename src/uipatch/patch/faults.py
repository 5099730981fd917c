"""Collects the faults of a run, so that one bad piece does not hide the next."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from uipatch.model import Diagnostic, Origin, UipatchError, has_errors
from uipatch.model.diagnostics import unreadable

_ORDER = {"error": 0, "warning": 1, "note": 2}
_QUOTED_PATH = re.compile(r'"[^"]*/[^"]*"')


class Faults:
    def __init__(self, home: Origin | None = None) -> None:
        """`home` is where a fault lies if nothing more exact is known."""
        self._home = home or Origin()
        self._found: dict[Diagnostic, None] = {}

    def add(self, faults: Iterable[Diagnostic], origin: Origin | None = None) -> None:
        self._found.update(dict.fromkeys(fault.at(origin or self._home).at(self._home) for fault in faults))

    @contextmanager
    def catching(self, origin: Origin | None = None) -> Iterator[None]:
        """An error in the block is recorded, at `origin` unless it names a file, and the run goes on after it."""
        try:
            yield
        except UipatchError as error:
            self.add(error.diagnostics, origin)
        except UnicodeEncodeError as error:
            message = f"This system's encoding, {error.encoding}, cannot spell {error.object!r}."
            self.add([Diagnostic("encoding", message, remedy="Set PYTHONUTF8=1.")], origin)
        except OSError as error:
            self.add([unreadable(error)], origin)

    @property
    def failed(self) -> bool:
        return has_errors(self._found)

    def sorted(self) -> tuple[Diagnostic, ...]:
        """By severity and place. What one line gets wrong in each of forty cells is said once."""
        alike: dict[Diagnostic, list[Diagnostic]] = {}
        for fault in self._found:
            key = replace(fault, message=_QUOTED_PATH.sub("", fault.message, 1), node=None) if fault.line else fault
            alike.setdefault(key, []).append(fault)
        once = []
        for first, *rest in alike.values():
            many = len(rest) > 1
            once += (
                [replace(first, message=f"{first.message} Likewise in {len(rest)} more.")] if many else [first, *rest]
            )
        return tuple(sorted(once, key=lambda fault: (_ORDER[fault.severity], fault.file or "", fault.line or 0)))
