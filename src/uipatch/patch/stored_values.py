"""Works on what `Scene.stored` returns, knowing only that it is JSON."""

from collections.abc import Iterator, Mapping

from uipatch.model import Json

_ABSENT = object()


def strings_in(value: Json) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings_in(part)


def respelt(value: Json, names: Mapping[str, str]) -> Json:
    if isinstance(value, dict):
        return {key: respelt(part, names) for key, part in value.items()}
    if isinstance(value, list):
        return [respelt(part, names) for part in value]
    return names.get(value, value) if isinstance(value, str) else value


def differing_keys(one: Json, other: Json, path: str = "") -> list[str]:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return [] if one == other else [path or "value"]
    pairs = ((key, one.get(key, _ABSENT), other.get(key, _ABSENT)) for key in one | other)
    return [*differing_keys(a, b, f"{path}.{key}" if path else key) for key, a, b in pairs]


def blend(base: Json, theirs: Json, ours: Json, path: str = "") -> tuple[Json, list[str]]:
    """Both sides' changes to `base`, key by key, and the keys that they changed in different ways."""
    if theirs in (base, ours) or ours == base:
        return theirs if ours == base else ours, []
    if not all(isinstance(side, dict) for side in (base, theirs, ours)):
        return ours, differing_keys(base, theirs, path)
    blended, clashes = {}, []
    for key in ours | theirs:
        sides = base.get(key, _ABSENT), theirs.get(key, _ABSENT), ours.get(key, _ABSENT)
        value, found = blend(*sides, f"{path}.{key}" if path else key)
        clashes += found
        if value is not _ABSENT:
            blended[key] = value
    return blended, clashes
