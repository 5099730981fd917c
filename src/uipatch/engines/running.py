"""Running a scene in its real engine: what is asked, and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

from uipatch.model import Diagnostic, Origin, Rect, Size


@dataclass(frozen=True)
class Action:
    verb: str
    """`hover`, `press`, `release`, `click`, `wait` or `screenshot`."""
    argument: str
    """A node's path, a number of frames for `wait`, or a name for `screenshot`."""
    origin: Origin = Origin()  # noqa: RUF009


@dataclass(frozen=True)
class RunRequest:
    executable: str | None = None
    """None looks for the engine on PATH."""
    frames: int = 10
    """How many pass, at 60 a second, before the actions begin."""
    actions: Sequence[Action] | None = None
    """None hovers over and presses each visible button."""
    canvas: Size | None = None
    screenshots: Path | None = None
    """The folder to save them in. Without it nothing is drawn."""
    time_limit: float = 120
    """In seconds, for each start of the engine."""


@dataclass(frozen=True)
class LiveNode:
    """A node as the engine reports it, including those that scripts made."""

    path: str
    rect: Rect | None
    visible: bool
    texture: str | None
    """Relative to the project's root."""
    text: str | None


@dataclass(frozen=True)
class RunResult:
    version: str
    """What the engine calls itself."""
    diagnostics: Sequence[Diagnostic]
    """The errors and warnings in its log, and actions that could not be carried out."""
    nodes: Sequence[LiveNode]
    """After the request's own actions; with none, before any button is pressed."""
    screenshots: Sequence[Path]


@runtime_checkable
class Runner(Protocol):
    """A `Project` whose engine can be started from the command line."""

    def run(self, file: str, request: RunRequest) -> RunResult:
        """Never changes the project. An engine that is missing or hangs raises `UipatchError`."""
