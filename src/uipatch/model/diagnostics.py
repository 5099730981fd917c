"""Faults as data: the same values reach the terminal, JSON and library callers."""

import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, NamedTuple


class Origin(NamedTuple):
    """The place in a user's file that asked for something. Lines count from 1."""

    file: str | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Diagnostic:
    code: str
    """Stable and kebab-case, for scripts."""
    message: str
    """What is wrong, in whole sentences."""
    severity: Literal["error", "warning", "note"] = "error"
    remedy: str | None = None
    file: str | None = None
    line: int | None = None
    node: str | None = None

    def at(self, origin: Origin) -> Diagnostic:
        """Place a fault that does not know its own file."""
        return self if self.file else replace(self, file=origin.file, line=origin.line)

    @property
    def text(self) -> str:
        return f"{self.message} {self.remedy}" if self.remedy else self.message

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"message": self.text}


class UipatchError(Exception):
    """The one exception that uipatch raises for bad input or a refused run."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(fault.text for fault in self.diagnostics)


def refuse(
    code: str, message: str, remedy: str | None = None, *, file: str | None = None, line: int | None = None
) -> UipatchError:
    """An error with one diagnostic, ready to raise."""
    return UipatchError(Diagnostic(code, message, remedy=remedy, file=file, line=line))


def unreadable(error: OSError) -> Diagnostic:
    """On Windows, this is also what a file gives that another program has locked."""
    return Diagnostic("file-unreadable", f"{error.filename} cannot be read: {error.strerror}.")


def diagnostics_of(error: Exception) -> tuple[Diagnostic, ...]:
    """For the outermost handlers: scripts are promised JSON and people no traceback, even for uipatch's own faults."""
    if isinstance(error, UipatchError):
        return error.diagnostics
    if isinstance(error, OSError) and error.filename:
        return (unreadable(error),)
    if os.environ.get("UIPATCH_DEBUG"):
        raise error
    remedy = "Please report it, with the traceback that UIPATCH_DEBUG=1 prints."
    return (Diagnostic("internal-error", f"uipatch failed: {error!r}.", remedy=remedy),)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(fault.severity == "error" for fault in diagnostics)
