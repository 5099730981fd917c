"""How a project's editor saves prefabs, and which kind of label its people use."""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.components import UI_LIBRARIES
from uipatch.engines.unity.typefaces import font_asset
from uipatch.engines.unity.values import derived_hex

Version = tuple[int, int]
NESTING: Version = (2018, 3)
"""The first version whose prefabs can hold instances of others."""

_USUAL: Version = (2022, 3)
# For a package or a bare Assets folder: the version that each key gives away. The newest counts.
_SIGNS: dict[str, Version] = {
    "m_PrefabInternal": (2017, 4),
    "m_IsPrefabAsset": (2018, 2),
    "m_PrefabAsset": NESTING,
    "m_PixelsPerUnitMultiplier": (2019, 2),
    "m_Maskable": (2019, 4),
    "m_RaycastPadding": (2020, 3),
    "m_ConstrainProportionsScale": (2021, 3),
    "m_AddedGameObjects": _USUAL,
}
_USES = re.compile(rb"\n +m_(fontAsset|Font|Sprite): \{fileID: -?\d+, guid: (\w+)")
_FOLDED = re.compile(rb",\r?\n +type: \d\}")
_OLD_LIBRARY, _LIBRARY = UI_LIBRARIES


@dataclass(frozen=True)
class Habits:
    version: Version
    fold: str
    """The line end if long references are broken; else empty."""
    library: str
    """The guid of uGUI's scripts before they became a package."""
    font: str | None
    """The most used font asset, if TextMeshPro labels outnumber the others."""
    prefab: str | None
    sprite: str | None
    """The nearest of each, whose import settings a new one inherits."""


@lru_cache(maxsize=4)
def habits_of(assets: Assets, folder: str) -> Habits:
    """Prefabs that uipatch made, known by their guids, have no say: a rerun has to come to the same answer."""
    traits = assets.workspace.index("unity-habits", [".prefab"], _traits)
    saved = (file for file in traits if assets.named(derived_hex(file)) != file)
    nearest = sorted(saved, key=lambda file: (-len(posixpath.commonpath([file, folder])), file))
    counts = Counter(*traits[file].split() for file in nearest)
    shown = max((version for sign, version in _SIGNS.items() if counts[sign]), default=_USUAL)

    def used(field: str) -> dict[str, int]:
        return {trait.partition(":")[2]: count for trait, count in counts.items() if trait.startswith(f"{field}:")}

    pro = used("fontAsset")
    fonts = (assets.file(guid) for guid in sorted(pro, key=lambda guid: (-pro[guid], guid)))
    prefers_pro = sum(pro.values()) > sum(used("Font").values())
    return Habits(
        assets.editor_version or shown,
        "\n" if counts["folded"] else "",
        _OLD_LIBRARY if counts[_OLD_LIBRARY] else _LIBRARY,
        next((font for font in fonts if font_asset(assets, font)), None) if prefers_pro else None,
        next(iter(nearest), None),
        next((image for guid in used("Sprite") if (image := assets.file(guid) or "").lower().endswith(".png")), None),
    )


def _traits(data: bytes) -> str:
    signs = [sign for sign in (*_SIGNS, _OLD_LIBRARY) if sign.encode() in data]
    uses = [f"{field.decode()}:{guid.decode()}" for field, guid in _USES.findall(data)]
    return " ".join(signs + uses + ["folded"] * bool(_FOLDED.search(data)))
