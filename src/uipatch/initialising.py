"""`init`."""

import contextlib
from importlib.resources import files
from pathlib import Path

from uipatch.blueprint.protection import write_report
from uipatch.engines.protocol import Engine, Viewport
from uipatch.engines.registry import SETTINGS_FILE, installed_engines, open_project
from uipatch.model import UipatchError, refuse
from uipatch.patch.assemble import Progress, no_progress
from uipatch.rules.starter import Usage
from uipatch.workspace import Workspace, write_named
from uipatch.workspace.files import real_path


def init(folder: str | Path = ".", *, overwrite: bool = False, progress: Progress = no_progress) -> Path:
    """Write a starter `uipatch.yaml` for the project that holds the folder, and return its path."""
    engine, root = _project(real_path(Path(folder)))
    path = root / SETTINGS_FILE
    _require_new(path, overwrite)
    project, usage = open_project(engine, root), Usage()
    workspace = project.workspace
    prefabs = workspace.files(engine.suffixes)
    for done, file in enumerate(prefabs, 1):
        progress("Reading prefabs", done, len(prefabs))
        with contextlib.suppress(UipatchError):  # `check` is the place to hear of broken ones.
            usage.add(project.load(file, workspace.read(file), Viewport()), workspace)
    write_named(path, usage.settings().encode())  # The settings that it replaces may be unreadable.
    return path


def install_skill(
    folder: str | Path = ".", *, skills: str | Path = ".agents/skills", overwrite: bool = False
) -> list[Path]:
    """Copy the agent skill into `skills`, below the folder, and return its files."""
    home = real_path(Path(folder, skills, "uipatch"))
    contents = {home / entry.name: entry.read_bytes() for entry in (files("uipatch") / "skill").iterdir()}
    for path, data in contents.items():
        _require_new(path, overwrite or (path.is_file() and path.read_bytes() == data))
    for path, data in contents.items():
        write_report(path, data)
    return sorted(contents)


def _require_new(path: Path, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        raise refuse("file-exists", f"{path} already exists.", "Replace it with --force.", file=str(path))


def _project(folder: Path) -> tuple[Engine, Path]:
    """The innermost project whose engine has prefabs in it."""
    # Some engines know their root by the subfolder that holds the assets.
    probes = [inner / SETTINGS_FILE for inner in (folder, *sorted(folder.iterdir())) if inner.is_dir()]
    found = ((engine, engine.find_root(probe)) for engine in installed_engines() for probe in probes)
    roots = {(engine.name, root): (engine, root) for engine, root in found if root and folder.is_relative_to(root)}
    for engine, root in sorted(roots.values(), key=lambda each: -len(each[1].parts)):
        workspace = Workspace(root)
        if any(engine.claims(workspace.saved(file) or b"") for file in workspace.files(engine.suffixes)):
            return engine, root
    raise refuse("no-project", f"{folder} is in no game project with prefabs.", "Name the project's folder.")
