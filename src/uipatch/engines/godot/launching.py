"""Finds Godot, and starts it on a scratch copy of a project."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from uipatch.model import refuse
from uipatch.workspace.state import STATE_FOLDER

PROBES = Path(__file__).parent / "probes"
_NAMES = ("godot", "godot4", "godot3", "Godot")
_SETTING = "Put it on PATH, or name it in uipatch.yaml: `executables: {godot: PATH}`."
_VERSION_SECONDS = 20
# In project.godot a later section wins. The run needs its log, and a plain window.
_RUN_SETTINGS = b"""
[application]
run/disable_stderr=false
[display]
window/size/fullscreen=false
window/size/always_on_top=false
window/size/mode=0
"""


@dataclass(frozen=True)
class Program:
    path: str
    version: str

    @property
    def major(self) -> int:
        return int(self.version.partition(".")[0])


def find_godot(setting: str | None, major: int) -> Program:
    """`major` is the version that the scene was saved by."""
    if setting and setting.rstrip("/").endswith(".app"):
        setting = f"{setting}/Contents/MacOS/Godot"
    others = []
    for path in dict.fromkeys(filter(None, map(shutil.which, [setting] if setting else _NAMES))):
        version = _version(path)
        if version and version.startswith(f"{major}."):
            return Program(path, version)
        others.append(f"{path} is {f'Godot {version}' if version else 'not Godot'}")
    reason = "; ".join(others) or (f"{setting} is not a program" if setting else "none is on PATH")
    raise refuse("engine-not-found", f"This scene needs Godot {major}, but {reason}.", _SETTING)


def _version(path: str) -> str | None:
    try:
        done = subprocess.run(
            [path, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=_VERSION_SECONDS
        )
    except OSError, subprocess.TimeoutExpired:
        return None
    match = re.search(rb"^\d\.\d+\.\S+", done.stdout, re.MULTILINE)
    return match[0].decode(errors="replace") if match else None


class Sandbox:
    """Godot writes caches and .import files, and a game's scripts write saves. All of that lands in `folder`."""

    def __init__(self, program: Program, folder: Path, time_limit: float) -> None:
        self.program, self.folder, self.time_limit = program, folder, time_limit
        self.project = folder / "project"

    def prepare(self, root: Path) -> None:
        """The editor's cache is copied too, so that only what is new has to be imported."""
        try:
            skipped = shutil.ignore_patterns(".git", ".svn", ".hg", STATE_FOLDER)
            shutil.copytree(root, self.project, ignore=skipped, copy_function=_copy, ignore_dangling_symlinks=True)
            for folder, _, _ in os.walk(self.project):
                Path(folder).chmod(0o755)
        except OSError as error:
            raise refuse(
                "file-unreadable", f"The project could not be copied for the run: {str(error)[:300]}"
            ) from None
        settings = self.project / "project.godot"
        original = settings.read_bytes() + _RUN_SETTINGS
        # The project's editor plugins and main scene have no part in an import.
        plugins = 'PoolStringArray("uipatch")' if self.program.major == 3 else "PackedStringArray()"
        settings.write_bytes(
            original + f'\n[application]\nrun/main_scene=""\n[editor_plugins]\nenabled={plugins}\n'.encode()
        )
        if self.program.major == 3:
            self._install_import_plugin()
        self.start(["--editor"] if self.program.major == 3 else ["--editor", "--import", "--quit"], draws=False)
        settings.write_bytes(original)

    def _install_import_plugin(self) -> None:
        folder = self.project / "addons" / "uipatch"
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(PROBES / "import3.gd", folder / "import3.gd")
        (folder / "plugin.cfg").write_text('[plugin]\nname="uipatch"\nscript="import3.gd"\n', "ascii")

    def start(self, arguments: Sequence[str], draws: bool, variables: Mapping[str, str] = {}) -> tuple[int, str]:
        """The exit status and the log."""
        homes = (
            ["HOME"] if sys.platform == "darwin" else ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "APPDATA"]
        )
        environment = {**os.environ, **dict.fromkeys(homes, str(self.folder)), **variables}
        log = self.folder / "log.txt"
        with log.open("wb") as stream:
            process = subprocess.Popen(
                [*self._command(draws), "--path", str(self.project), *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=stream,
                cwd=self.folder,
                env=environment,
                start_new_session=True,
            )
        try:
            status = process.wait(self.time_limit)
        except subprocess.TimeoutExpired:
            message = f"Godot was still running after {self.time_limit:g} seconds, and was stopped."
            remedy = (
                "Look for a script that never returns. A large project imports sooner once the editor has opened it."
            )
            raise refuse("engine-timeout", message, remedy) from None
        finally:
            _stop(process)
        return status, log.read_text("utf-8", "replace")

    def _command(self, draws: bool) -> list[str]:
        command = [self.program.path, "--audio-driver", "Dummy", "--windowed"]
        if self.program.major == 4 and not draws:
            return [*command, "--headless"]
        command += [] if draws else ["--no-window", "--disable-render-loop", "--video-driver", "GLES2"]
        if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
            return command
        if not (xvfb := shutil.which("xvfb-run")):
            raise refuse("no-display", "Godot needs a display for this, and there is none.", "Install xvfb.")
        software = ["--rendering-method", "gl_compatibility"] if self.program.major == 4 else []
        # Two runs that start together would both take the first free number.
        return [xvfb, f"--server-num={100 + os.getpid() % 5000}", "--auto-servernum", *command, *software]


def _copy(source: str, target: str) -> None:
    """With its time, by which Godot knows that it is imported, and writable, whatever version control made it."""
    shutil.copyfile(source, target)
    status = Path(source).stat()
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Also ends what it started, such as the virtual display."""
    if process.poll() is None and sys.platform != "win32":
        os.killpg(process.pid, signal.SIGTERM)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(2)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
