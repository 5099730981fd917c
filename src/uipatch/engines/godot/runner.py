"""Runs scenes in the real Godot. Its exit status says nothing about a scene, so the result is read from its log."""

import base64
import json
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from uipatch.engines.godot.launching import PROBES, Sandbox, find_godot
from uipatch.engines.godot.library import Library
from uipatch.engines.running import Action, LiveNode, RunRequest, RunResult
from uipatch.model import Diagnostic, Json, Rect, Size, refuse
from uipatch.model.tree import escape

_EVENT = re.compile(r"^@uipatch (\S+)$", re.MULTILINE)
_LOGGED = re.compile(r"^(?:USER |SCRIPT |SHADER )*(ERROR|WARNING): ?(.*)((?:\n[ \t]+.*)*)", re.MULTILINE)
_PLACE = re.compile(r"res://([^:\n]+):(\d+)")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


@dataclass
class _Outcome:
    """What is gathered about one scene."""

    file: str
    diagnostics: list[Diagnostic] = field(default_factory=list)
    nodes: list[Json] = field(default_factory=list)
    screenshots: list[Path] = field(default_factory=list)


@dataclass
class _Run:
    """Steps for one fresh instance of a scene."""

    outcome: _Outcome
    steps: list[Action]


def run_scenes(library: Library, files: Sequence[str], request: RunRequest) -> dict[str, RunResult]:
    """Scenes of one project, which is imported once for all of them."""
    major = library.document(files[0], library.workspace.read(files[0])).major
    if not library.has("project.godot"):
        raise refuse("no-project", f"{files[0]} is in no Godot project: no project.godot lies above it.")
    program = find_godot(request.executable, major)
    outcomes = [_Outcome(file) for file in files]
    with tempfile.TemporaryDirectory(prefix="uipatch-", ignore_cleanup_errors=True) as folder:
        sandbox = Sandbox(program, Path(folder), request.time_limit)
        sandbox.prepare(library.workspace.root)
        session = _Session(sandbox, request, request.canvas or library.canvas(major, None))
        session.perform([session.first_run(outcome) for outcome in outcomes])
        if request.actions is None:
            session.perform([*session.button_runs(outcome) for outcome in outcomes])
    return {
        o.file: RunResult(program.version, list(dict.fromkeys(o.diagnostics)), _live(o.nodes), o.screenshots)
        for o in outcomes
    }


class _Session:
    def __init__(self, sandbox: Sandbox, request: RunRequest, canvas: Size) -> None:
        self._sandbox, self._request, self._canvas = sandbox, request, [round(side) for side in canvas]
        self._settle = Action("wait", str(request.frames))

    def first_run(self, outcome: _Outcome) -> _Run:
        steps = [self._settle, *(self._request.actions or ()), Action("read", ""), Action("screenshot", "")]
        return _Run(outcome, steps)

    def button_runs(self, outcome: _Outcome) -> Iterator[_Run]:
        """Each on a fresh instance, since one button may hide or cover the next."""
        buttons = (_path(node) for node in outcome.nodes if node["button"] and node["visible"])
        # A node that a script made without naming it has another name each time.
        for number, path in enumerate((path for path in buttons if "@" not in path), 1):
            name = f"{number}-" + re.sub(r"[^\w-]", "_", path.rpartition("/")[2])[:60]
            hover = [Action("hover", path), Action("screenshot", f"{name}-hover")]
            press = [Action("press", path), Action("screenshot", f"{name}-pressed"), Action("release", path)]
            yield _Run(outcome, [self._settle, *hover, *press])

    def perform(self, runs: list[_Run]) -> None:
        """A button may quit the game; the runs after it then get a new process."""
        while runs:
            runs = runs[self._start(runs) :]

    def _start(self, runs: list[_Run]) -> int:
        """Returns how many runs are over."""
        sandbox, job = self._sandbox, self._sandbox.folder / "job.json"
        steps = [list(self._expanded(run)) for run in runs]
        plans = [
            {"scene": f"res://{run.outcome.file}", "steps": [[step.verb, step.argument] for step in own]}
            for run, own in zip(runs, steps, strict=True)
        ]
        job.write_text(json.dumps({"canvas": self._canvas, "runs": plans}, ensure_ascii=False), "utf-8")
        probe = PROBES / f"probe{sandbox.program.major}.gd"
        arguments = ["--fixed-fps", "60", "--resolution", "{}x{}".format(*self._canvas), "--script", str(probe)]
        status, log = sandbox.start(arguments, self._request.screenshots is not None, {"UIPATCH_JOB": str(job)})
        startup, *rest = _EVENT.split(_COLOUR_CODE.sub("", log))
        if not rest:
            raise refuse("engine-failed", f"Godot did not start the project. Its log ends: {startup.strip()[-600:]}")
        index = 0
        for encoded, text in zip(rest[::2], rest[1::2], strict=True):
            event = json.loads(base64.b64decode(encoded).decode(errors="replace"), strict=False)
            if "done" in event:
                return len(runs)
            if "quit" in event:  # What follows is about leaks at exit, the probe's own among them.
                break
            index = int(event.get("run", index))
            outcome = runs[index].outcome
            if "run" in event:  # What went wrong in the autoloads or the project's theme is not the scene's fault.
                outcome.diagnostics += [
                    replace(f, severity="warning") for f in _logged(startup) if "res://" in f.message or f.file
                ]
            _record(outcome, event, steps[index])
            outcome.diagnostics += _logged(text)
        runs[index].outcome.diagnostics.append(_ended_early(runs[index], status))
        return index + 1

    def _expanded(self, run: _Run) -> Iterator[Action]:
        for step in run.steps:
            if step.verb != "screenshot":
                path = re.sub(r"\\(.)", r"\1", step.argument)
                for verb in ("press", "release") if step.verb == "click" else (step.verb,):
                    yield replace(step, verb=verb, argument=path)
            elif folder := self._request.screenshots:
                name = ".".join(filter(None, (PurePosixPath(run.outcome.file).stem, step.argument, "png")))
                try:
                    folder.mkdir(parents=True, exist_ok=True)
                except OSError as error:
                    raise refuse("file-unwritable", f"{folder} cannot be made: {error.strerror}.") from None
                yield replace(step, argument=(folder.absolute() / name).as_posix())


def _record(outcome: _Outcome, event: Json, steps: list[Action]) -> None:
    match event:
        case {"nodes": nodes}:
            outcome.nodes = nodes
        case {"screenshot": file, "saved": True}:
            outcome.screenshots.append(Path(file))
        case {"screenshot": file}:
            outcome.diagnostics.append(Diagnostic("file-unwritable", f"Godot could not save {file}."))
        case {"unloadable": _}:
            outcome.diagnostics.append(Diagnostic("engine-error", f"Godot could not load {outcome.file}."))
        case {"missed": index} if (step := steps[int(index)]).origin.file:
            message = f'"{step.argument}" is not a visible control when this step comes.'
            outcome.diagnostics.append(Diagnostic("action-failed", message).at(step.origin))


def _ended_early(run: _Run, status: int) -> Diagnostic:
    if status:
        return Diagnostic("engine-crashed", f"Godot ended with status {status} while running {run.outcome.file}.")
    pressed = [step.argument for step in run.steps if step.verb in ("press", "click")]
    if len(pressed) == 1:
        return Diagnostic("game-quit", f'The game quit when "{pressed[0]}" was pressed.', "note")
    return Diagnostic("game-quit", "The game quit before the run was over.", "warning")


def _logged(log: str) -> Iterator[Diagnostic]:
    for level, message, trace in _LOGGED.findall(log):
        place = _PLACE.search(message + trace)
        fault = Diagnostic(f"engine-{level.lower()}", message.strip(), "error" if level == "ERROR" else "warning")
        yield replace(fault, file=place[1], line=int(place[2])) if place else fault


def _path(node: Json) -> str:
    return "/".join(map(escape, node["path"].split("/"))) if node["path"] != "." else "."


def _live(nodes: list[Json]) -> list[LiveNode]:
    """As in the neutral tree, a root with a rectangle of its own is the origin."""
    root = Rect(*nodes[0].get("rect", (0, 0, 0, 0))) if nodes else Rect(0, 0, 0, 0)
    dx, dy = (0, 0) if root.empty else (-root.x, -root.y)
    return [
        LiveNode(
            _path(node),
            Rect(*node["rect"]).moved(dx, dy) if "rect" in node else None,
            node["visible"],
            node["texture"].removeprefix("res://") if node["texture"] and "::" not in node["texture"] else None,
            node.get("text"),
        )
        for node in nodes
    ]
