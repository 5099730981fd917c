"""Which assets an output owns, and which of those it can let go."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from uipatch.engines.protocol import Project
from uipatch.workspace import Workspace, digest


def settle_assets(
    project: Project, sidecars: Sequence[str], needed: Iterable[str], owned: Mapping[str, str]
) -> tuple[dict[str, str], list[str]]:
    """The assets to record as the output's own, with their digests, and the files to remove.

    An asset goes only if uipatch made it, nobody has touched or moved it, and no file in the project refers to it.
    """
    workspace = project.workspace
    kept = {file: digest(workspace.pending[file]) for file in needed if file in workspace.pending}
    kept = {file: value for file, value in kept.items() if not file.endswith(tuple(sidecars))}
    removed: list[str] = []
    # Generated prefabs go before the images that they wear, and a parent sorts before its cell.
    for file, recorded in sorted(owned.items(), key=lambda item: (item[0].endswith(".png"), item[0])):
        data = workspace.saved(file) if workspace.relative(workspace.path(file)) == file else None
        if data is None:
            continue
        if (
            file in workspace.claimed
            or file in workspace.moved.values()
            or digest(data) != recorded
            or any(user.file not in removed for user in project.users(file))
        ):
            kept.setdefault(file, recorded)  # A generated prefab that is being written again has a new digest.
        else:
            removed += [file, *_sidecars_of(workspace, file, sidecars)]
    for folder in sorted({str(PurePosixPath(file).parent) for file in removed}):
        left = {f"{folder}/{entry.name}" for entry in workspace.path(folder).iterdir()} - set(removed)
        if not left and not any(file.startswith(f"{folder}/") for file in workspace.pending):
            removed += _sidecars_of(workspace, folder, sidecars)
    return kept, removed


def _sidecars_of(workspace: Workspace, file: str, sidecars: Sequence[str]) -> list[str]:
    return [file + suffix for suffix in sidecars if workspace.saved(file + suffix) is not None]
