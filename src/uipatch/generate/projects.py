"""Which engine's project a path lies in, when there is no prefab yet to tell by."""

from pathlib import Path

from uipatch.engines.protocol import Engine
from uipatch.engines.registry import SETTINGS_FILE, installed_engines, open_project, project_root
from uipatch.model import refuse
from uipatch.workspace import read_input


def engine_to_write(path: Path) -> Engine:
    engines = [engine for engine in installed_engines() if path.suffix.lower() == engine.suffixes[0]]
    if not engines:
        known = ", ".join(sorted({engine.suffixes[0] for engine in installed_engines()}))
        raise refuse("unknown-format", f"{path.name} is no prefab that uipatch writes ({known}).", file=str(path))
    if engine := _owner(path, engines):
        return engine
    titles = " or ".join(engine.title for engine in engines)
    raise refuse("no-project", f"{path} lies in no {titles} project.", "Name an output among the project's assets.")


def project_around(folder: Path) -> tuple[Engine, Path]:
    """The engine and root of the project that a folder is, or is in."""
    # Some engines know a project only from inside the folder of its assets.
    for place in (folder, *sorted(child for child in folder.glob("[!.]*") if child.is_dir())):
        engine = _owner(place / "_", list(installed_engines()))
        if engine and folder.is_relative_to(root := project_root(engine, place / "_")):
            return engine, root
    raise refuse("no-project", f"{folder} is in no game project.", "Run this in one, or name one with `--project`.")


def _owner(path: Path, engines: list[Engine]) -> Engine | None:
    """Where several engines would have the folder, the files in it decide."""
    marked = [engine for engine in engines if engine.find_root(path)]
    if len(marked) == 1:
        return marked[0]
    if not marked and not any((folder / SETTINGS_FILE).is_file() for folder in path.parents):
        return None
    return next((engine for engine in marked or engines if _has_files(engine, path)), next(iter(marked), None))


def _has_files(engine: Engine, path: Path) -> bool:
    root = project_root(engine, path)
    for file in open_project(engine, root).workspace.files((*engine.suffixes, *engine.sidecars))[:1]:
        return engine.claims(read_input(root / file, 4096))
    return False
