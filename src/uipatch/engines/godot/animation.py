"""The tracks of a scene's AnimationPlayers, and the node and property that each drives."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from uipatch.engines.godot.library import Library
from uipatch.engines.godot.tree import Element, follow
from uipatch.engines.godot.values import Resource, Value, string


class Track(NamedTuple):
    player: Element
    clip: str
    animation: Resource
    key: str
    """The animation's property that holds this track's keys."""
    target: Element
    driven: str
    """The target's property."""
    local: bool
    """The animation is a sub-resource of the scene's own file."""

    @property
    def values(self) -> list[Value]:
        keys = self.animation.props.get(self.key)
        values = keys.get("values") if isinstance(keys, dict) else None
        return values if isinstance(values, list) else []

    @property
    def name(self) -> str:
        """The same in every version of the file."""
        return f"{self.player.id}:{self.clip}:{self.driven}"


def read_tracks(elements: dict[str, Element], library: Library) -> Iterator[Track]:
    for player in elements.values():
        if not player.is_a("AnimationPlayer"):
            continue
        base = follow(player, string(player.get("root_node", "..")), elements)
        for clip, animation, local in _clips(player, library) if base else ():
            for key, value in animation.props.items():
                path, _, properties = string(value).partition(":")
                if base and re.fullmatch(r"tracks/\d+/path", key) and (target := follow(base, path, elements)):
                    keys = key.removesuffix("path") + "keys"
                    yield Track(player, clip, animation, keys, target, properties.partition(":")[0], local)


def _clips(player: Element, library: Library) -> Iterator[tuple[str, Resource, bool]]:
    for key, value in player.props.items():
        group, _, name = key.partition("/")
        if group == "anims":
            found = [(name, value, True)]
        elif group == "libraries":
            shelves = {string(k): v for k, v in value.items()} if isinstance(value, dict) else {name: value}
            found = [*_shelved(prefix, shelf, library) for prefix, shelf in shelves.items()]
        else:
            continue
        for clip, stored, here in found:
            if animation := library.open(stored):
                yield clip, animation, here and key in player.local and isinstance(stored, Resource)


def _shelved(prefix: str, shelf: Value, library: Library) -> Iterator[tuple[str, Value, bool]]:
    """The clips of an AnimationLibrary."""
    opened = library.open(shelf)
    clips = opened.props.get("_data") if opened else None
    for name, animation in clips.items() if isinstance(clips, dict) else ():
        yield f"{prefix}/{string(name)}".lstrip("/"), animation, isinstance(shelf, Resource)
