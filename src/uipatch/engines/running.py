"""Running a scene in its real engine: what is asked, what comes back, and the actions file.

An actions file is YAML. Each step is one verb; nodes are named by their paths, as `uipatch inspect` prints them.

    version: 1
    actions:
      - hover: Window/Buy
      - press: Window/Buy       # the button goes down and stays down
      - release: Window/Buy
      - click: Window/Close     # press, then release
      - wait: 30                # frames
      - screenshot: closed      # a name for the file
"""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from uipatch.engines.splicing import decode
from uipatch.model import Diagnostic, Origin, Rect, Size, UipatchError, refuse
from uipatch.workspace import read_input

if TYPE_CHECKING:
    import yaml

VERBS = ("hover", "press", "release", "click", "wait", "screenshot")
MAX_FRAMES = 100_000
_SHAPE = "An actions file holds `version: 1` and a list of `actions`, such as `- click: Window/Buy`."


@dataclass(frozen=True)
class Action:
    verb: str
    argument: str
    """A node's path, a number of frames for `wait`, or a name for `screenshot`."""
    origin: Origin = Origin()  # noqa: RUF009


@dataclass(frozen=True)
class RunRequest:
    executable: str | None = None
    """None looks for the engine on PATH."""
    frames: int = 10
    """How many pass, at 60 a second, before the nodes are read and the actions begin."""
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
    screenshots: Sequence[Path]


@runtime_checkable
class Runner(Protocol):
    """A `Project` whose engine can be started from the command line."""

    def run(self, file: str, request: RunRequest) -> RunResult:
        """Never changes the project. An engine that is missing or hangs raises `UipatchError`."""


def load_actions(path: Path) -> list[Action]:
    """Read an actions file, reporting all faulty steps at once."""
    import yaml

    file = str(path)
    try:
        # Composed, not loaded: nodes know their lines, and a name such as `no` or `1` stays text.
        document = yaml.compose(decode(read_input(path), file), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        message = f"{path.name} is not valid YAML: {getattr(error, 'problem', 'it cannot be read')}."
        raise refuse("actions-invalid", message, file=file, line=mark.line + 1 if mark else None) from None
    entries = {str(key.value): value for key, value in document.value} if isinstance(document, yaml.MappingNode) else {}
    if set(entries) != {"version", "actions"} or not isinstance(entries["actions"], yaml.SequenceNode):
        raise refuse("actions-invalid", _SHAPE, file=file, line=1)
    if entries["version"].value != "1":
        message = f"{path.name} is not a version 1 actions file, the only kind that this uipatch reads."
        raise refuse("actions-version", message, file=file, line=entries["version"].start_mark.line + 1)
    steps = [_step(node, Origin(file, node.start_mark.line + 1)) for node in entries["actions"].value]
    if faults := [step for step in steps if isinstance(step, Diagnostic)]:
        raise UipatchError(*faults)
    return [step for step in steps if isinstance(step, Action)]


def _step(node: "yaml.Node", origin: Origin) -> Action | Diagnostic:
    pair = node.value[0] if len(node.value) == 1 and isinstance(node.value[0], tuple) else ()
    if not pair or not all(isinstance(part.value, str) and part.value for part in pair):
        fault: str | None = "A step is one verb and its argument, such as `click: Window/Buy`."
    else:
        fault = _fault(pair[0].value, pair[1].value)
    return Diagnostic("actions-invalid", fault).at(origin) if fault else Action(pair[0].value, pair[1].value, origin)


def _fault(verb: str, argument: str) -> str | None:
    if verb not in VERBS:
        nearest = difflib.get_close_matches(verb, VERBS, 1)
        return f"`{verb}` is no action. " + (f"Did you mean `{nearest[0]}`?" if nearest else f"Use {', '.join(VERBS)}.")
    if verb == "wait" and not (re.fullmatch(r"[0-9]{1,9}", argument) and int(argument) <= MAX_FRAMES):
        return f"`wait` takes a whole number of frames, up to {MAX_FRAMES}."
    if verb == "screenshot" and not re.fullmatch(r"[\w-]{1,80}", argument):
        return "A screenshot's name is made of letters, digits, `-` and `_`."
    return None
