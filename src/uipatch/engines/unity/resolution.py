"""The resolution that a project's scenes scale their canvases to."""

import re
from collections import Counter

from uipatch.model import Size
from uipatch.workspace import Workspace

_SCALES_WITH_SCREEN = re.compile(
    rb"m_UiScaleMode: 1\s(?:.*\n){1,4}? *m_ReferenceResolution: \{x: ([1-9]\d{1,4}), y: ([1-9]\d{1,4})\}"
)


def reference_resolution(workspace: Workspace) -> Size | None:
    """The one that over half of the scenes' CanvasScalers have."""
    found = Counter(" ".join(workspace.index("unity-resolutions", (".unity",), _resolutions).values()).split())
    usual = next((size for size, count in found.items() if count * 2 > found.total()), None)
    return Size(*map(int, usual.split("x"))) if usual else None


def _resolutions(scene: bytes) -> str:
    return b" ".join(b"x".join(sides) for sides in _SCALES_WITH_SCREEN.findall(scene)).decode()
