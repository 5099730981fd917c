"""How much more texture memory the patched prefab needs."""

from collections.abc import Iterator

from uipatch.engines.images import textures
from uipatch.engines.protocol import Scene
from uipatch.model import Diagnostic, Field
from uipatch.model.paths import listing
from uipatch.patch.findings.patched import Patched
from uipatch.workspace import Workspace

_MEGABYTE = 2**20
_NOTABLE, _NOTABLE_SHARE, _SERIOUS = _MEGABYTE, 0.25, 16 * _MEGABYTE


def growth(patched: Patched) -> Iterator[Diagnostic]:
    if not any(field.startswith(Field.SPRITE) or field is Field.PREFAB for _, field, _ in patched.changed):
        return
    old, new = (_bytes_by_file(scene, patched.project.workspace) for scene in (patched.before, patched.after))
    before, after = sum(old.values()), sum(new.values())
    if after - before > max(_NOTABLE, before * _NOTABLE_SHARE):
        largest = sorted(new.keys() - old.keys(), key=lambda file: (-new[file], file))[:3]
        message = (
            f"Textures grow from {before / _MEGABYTE:.1f} to {after / _MEGABYTE:.1f} MB before compression, "
            f"which slows loading. The largest new ones: {listing(file.rpartition('/')[2] for file in largest)}."
        )
        remedy = "Give large plates a `border`, so that only their edges are stored, or compress them on import."
        yield Diagnostic("texture-memory", message, "warning" if after - before > _SERIOUS else "note", remedy)


def _bytes_by_file(scene: Scene, workspace: Workspace) -> dict[str, float]:
    return {file: size.width * size.height * 4 for file, size in textures(scene.root, workspace).items()}
