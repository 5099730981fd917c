"""Unity's uGUI and TextMeshPro: prefabs, variants and scenes saved as text, from Unity 5 to 6."""

from pathlib import Path

from uipatch.engines.protocol import Engine, Project
from uipatch.engines.unity.table import TABLE
from uipatch.workspace import Workspace
lazy from uipatch.engines.unity.project import UnityProject


class UnityEngine(Engine):
    def claims(self, head: bytes) -> bool:
        """Cocos Creator's prefabs have the same suffix, and are JSON."""
        return not head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith((b"[", b"{"))

    def find_root(self, path: Path) -> Path | None:
        """A project is the folder that holds `Assets`; a lone package ends where the `.meta` files do."""
        for folder in path.parents:
            # Packages and plug-ins have folders of these names too, but the editor gives those a .meta.
            if folder.name in ("Assets", "Packages") and (folder.parent / "Assets").is_dir() and not _has_meta(folder):
                return folder.parent
        imported = [member for member in (path, *path.parents) if _has_meta(member)]
        return next((folder for folder in imported[0].parents if not _has_meta(folder)), None) if imported else None

    def open(self, workspace: Workspace) -> Project:
        return UnityProject(workspace)


def _has_meta(path: Path) -> bool:
    return Path(f"{path}.meta").is_file()


ENGINE = UnityEngine("unity", "Unity", (".prefab", ".unity"), TABLE, sidecars=(".meta",))
