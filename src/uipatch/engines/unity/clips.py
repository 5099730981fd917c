"""Finds which fields the project's animation clips drive. A clip binds by a path of names below its player."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.documents import CLIP, Document
from uipatch.engines.unity.graph import Actor, Graph
from uipatch.engines.unity.labels import LABELS
from uipatch.engines.unity.values import as_text
from uipatch.model import Field

_ANIMATION_FILES = (".anim", ".controller", ".overridecontroller")
_FIELDS = {
    "m_AnchoredPosition": Field.POSITION,
    "m_LocalPosition": Field.POSITION,
    "m_SizeDelta": Field.SIZE,
    "m_Sprite": Field.SPRITE,
    "m_Texture": Field.SPRITE,
    "m_Color": Field.TINT,
    "m_fontColor": Field.COLOR,
    "m_fontSize": Field.FONT_SIZE,
    "m_FontData": Field.FONT_SIZE,
}


class _Track(NamedTuple):
    path: str
    field: Field
    clip: str


def animated_fields(assets: Assets, graph: Graph) -> dict[Actor, dict[Field, str]]:
    driven: dict[Actor, dict[Field, str]] = {}
    for player in graph.actors.values():
        for track in _tracks_played(assets, player):
            if target := _descendant(player, track.path):
                field = Field.COLOR if track.field is Field.TINT and target.find(*LABELS) else track.field
                driven.setdefault(target, {}).setdefault(field, track.clip)
    return driven


def _tracks_played(assets: Assets, player: Actor) -> Iterator[_Track]:
    guids = []
    for component in player.components:
        if component.kind == "Animator":
            guids.append(component.ref("m_Controller").guid)
        elif component.kind == "Animation":
            guids += [ref.guid for ref in (component.ref("m_Animation"), *component.document.refs("m_Animations"))]
    for guid in guids:
        file = assets.file(guid)
        if file and file.lower().endswith(_ANIMATION_FILES):
            tracks, further = assets.remember(_read, file)
            guids += [other for other in further if other not in guids]
            yield from tracks


def _read(assets: Assets, file: str) -> tuple[list[_Track], list[str]]:
    """The tracks of a file's clips, and the guids that lead to more."""
    native = assets.native(file)
    if native is None:
        return [], []
    tracks = [*_tracks(clip) for clip in native.of_class(CLIP)]
    return tracks, list(dict.fromkeys(re.findall(r"guid: (\w+)", native.text)))


def _tracks(clip: Document) -> Iterator[_Track]:
    name = as_text(clip.get("m_Name"))
    for curve in clip.body.listed("m_PositionCurves"):
        yield _Track(as_text(curve.get("path")), Field.POSITION, name)
    for curve in clip.body.listed("m_FloatCurves") + clip.body.listed("m_PPtrCurves"):
        if field := _FIELDS.get(as_text(curve.get("attribute")).partition(".")[0]):
            yield _Track(as_text(curve.get("path")), field, name)


def _descendant(actor: Actor, path: str) -> Actor | None:
    found: Actor | None = actor
    for name in path.split("/") if path else ():
        found = next((child for child in found.children if child.name == name), None) if found else None
    return found
