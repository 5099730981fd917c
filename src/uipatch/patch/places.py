"""Where a blueprint's files lie: its design, its output, the sprite folder and the fonts."""

import os
from pathlib import Path, PurePosixPath

from uipatch.blueprint.schema import Blueprint
from uipatch.blueprint.settings import Settings
from uipatch.engines.registry import OpenFile
from uipatch.model import refuse
from uipatch.model.paths import fold, nearest
from uipatch.patch.faults import Faults
from uipatch.workspace import Workspace
from uipatch.workspace.confinement import CONFINEMENT
from uipatch.workspace.files import real_path


def portable(path: Path, start: Path) -> str:
    """Relative, so that a record can move with the checkout. A file on another drive stays absolute."""
    return Path(os.path.relpath(path, start) if path.drive == start.drive else path).as_posix()


def existing(folder: Path, typed: str) -> Path:
    """A file that a blueprint names, which has to be there."""
    path = real_path(folder / typed)
    CONFINEMENT.require(path)
    if not os.path.exists(path):  # noqa: PTH110 - never raises on an odd name
        names = [entry.name for entry in path.parent.iterdir()] if os.path.isdir(path.parent) else []  # noqa: PTH112
        near = nearest(path.name, names)
        remedy = f'Did you mean "{near[0]}"?' if near else f"File paths start at {folder}."
        raise refuse("file-not-found", f"{path} does not exist.", remedy)
    return path


def in_project(workspace: Workspace, path: Path) -> str:
    file = workspace.relative(path)
    if file is None:
        raise refuse("outside-project", f"{real_path(path)} lies outside the project, {workspace.root}.")
    return file


def output_file(blueprint: Blueprint, reference: OpenFile, season: str) -> str:
    workspace, typed = reference.project.workspace, blueprint.header.output
    own = PurePosixPath(reference.file)
    if typed is None:
        return str(own.with_stem(f"{own.stem}_{season}"))
    path = blueprint.file.path.parent / typed.replace("{design}", season)
    if path.suffix.lower() != own.suffix.lower():
        raise refuse("output-suffix", f'The output, "{typed}", has to end in {own.suffix} as the reference does.')
    if os.path.isdir(path):  # noqa: PTH112
        raise refuse("output-exists", f"The output, {path}, is a folder.")
    # On a disk that ignores case, another spelling is still the reference.
    same = os.path.exists(path) and path.samefile(workspace.path(reference.file))  # noqa: PTH110
    if same:
        return reference.file
    file = in_project(workspace, path)
    siblings = os.listdir(path.parent) if os.path.isdir(path.parent) else []  # noqa: PTH112, PTH208
    if twins := [name for name in siblings if name != path.name and name.casefold() == path.name.casefold()]:
        message = f"{path.name} and {twins[0]}, which exists, are one file on Windows and macOS."
        raise refuse("output-exists", message, "Spell it as that file is spelt, or choose another name.")
    return file


def sprite_folder(workspace: Workspace, settings: Settings, output: str, season: str) -> str:
    own, typed = PurePosixPath(output), settings.values.sprite_folder
    if typed is None:
        return str(own.parent / f"{own.stem}_sprites")
    return in_project(workspace, workspace.path(typed.replace("{prefab}", own.stem).replace("{design}", season)))


def font_map(workspace: Workspace, settings: Settings, faults: Faults) -> dict[str, str]:
    fonts = {}
    for name, typed in settings.values.fonts.items():
        with faults.catching(settings.file.origin("fonts", name)):
            fonts[fold(name)] = in_project(workspace, existing(workspace.root, typed.rpartition("://")[2]))
    return fonts
