"""`diff`."""

from pathlib import Path

from uipatch.blueprint.settings import load_settings
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import OpenFile, open_file
from uipatch.model import refuse
from uipatch.review.diff import Diff, FileDiff, Version, compare
from uipatch.review.history import diff_with_head, whole_file
from uipatch.workspace import read_input


def diff(old: str | Path | None, new: str | Path | None, *, home: str | Path | None = None) -> Diff:
    """Compare two prefabs; None stands for a file that is not there.

    A version that lies in no project, such as a copy from version control, is read in the other's, or at `home`.
    """
    paths = [Path(path) if path else None for path in (old, new)]
    opened = [open_file(path) if path else None for path in paths]
    present = [each for each in opened if each]
    if len({each.engine.name for each in present}) != 1:
        raise refuse("different-engines", "The two files have to be prefabs or scenes of one engine.")
    engine = present[0].engine
    housed = [each for each in present if engine.find_root(each.project.workspace.path(each.file))]
    fallback = open_file(Path(home), engine) if home else (housed or present)[-1]
    before, after = (
        _version(path, own if own in housed and not home else fallback) if path and own else None
        for path, own in zip(paths, opened, strict=True)
    )
    changes = compare(before.scene, after.scene, engine.table) if before and after else whole_file(before, after)
    return Diff((FileDiff(Path(home or new or old or "").as_posix(), before, after, tuple(changes)),))


def diff_git(folder: str | Path = ".", *, staged: bool = False) -> Diff:
    """Compare the work tree that holds the folder, or only what is staged in it, with HEAD."""
    return diff_with_head(Path(folder).absolute(), staged)


def _version(path: Path, place: OpenFile) -> Version:
    viewport = Viewport(load_settings(place.project.workspace).canvas)
    return Version(place.project, place.project.load(place.file, read_input(path), viewport))
