"""Fills in the fresh objects of defaults.txt as one version of the editor would save them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

from uipatch.engines.unity.builder.habits import Habits, Version
from uipatch.engines.unity.components import SCRIPTS
from uipatch.engines.unity.documents import GAME_OBJECT, INSTANCE, RECT_TRANSFORM, SCRIPT, Document
from uipatch.engines.unity.syntax import spell_after
from uipatch.engines.unity.values import Ref, spell_number
from uipatch.model import Color

type Filling = str | float | tuple[float, ...] | Ref | list[str]
"""A tuple is a vector or a colour. A list holds the ready lines that go below the key."""
type Values = Mapping[str, Filling]

_CLASS_IDS = {
    "GameObject": GAME_OBJECT,
    "RectTransform": RECT_TRANSFORM,
    "CanvasRenderer": 222,
    "CanvasGroup": 225,
    "Prefab": INSTANCE,
    "PrefabInstance": INSTANCE,
}
# These are read by their fields, so only writing needs their scripts.
_SCRIPTS = SCRIPTS | {
    "Button": ("4e29b1a8efbd4b44bb3f3716e73f07ff", 1392445389),
    "Toggle": ("9085046f02f69544eb97fd06b6048fe2", 2109663825),
    "ScrollRect": ("1aa08ab6e0800fa44ae55d278d1423e3", 1367256648),
    "GridLayoutGroup": ("8a8695521f0d02e499659fee002a26c2", -2095666955),
    "ContentSizeFitter": ("3245ec927659c4140ac4f8d17403cc18", 1741964061),
}
_SCRIPT_ID = 11500000
_SPAN = re.compile(r"  # (-?)(\d+)\.(\d)-?$")


class Templates:
    def __init__(self, habits: Habits) -> None:
        self._habits = habits

    def document(self, kind: str, object_id: int, values: Values) -> Document:
        if kind in _SCRIPTS:
            guid, library_id = _SCRIPTS[kind]
            in_library = library_id and self._habits.version < (2019, 2)
            script = Ref(library_id, self._habits.library, 3) if in_library else Ref(_SCRIPT_ID, guid, 3)
            header, values = f"--- !u!{SCRIPT} &{object_id}\nMonoBehaviour:", {"m_Script": script, **values}
        else:
            header = f"--- !u!{_CLASS_IDS[kind]} &{object_id}\n{kind}:"
        return Document("\n".join([header, *self.lines(kind, values), ""]))

    def lines(self, kind: str, values: Values) -> Iterator[str]:
        """Values go by their key at any depth. One whose key this version lacks is left out."""
        lines = _lines(kind, self._habits.version)
        for line, following in zip(lines, [*lines[1:], ""], strict=True):
            start = line.partition(":")[0] + ":"
            value = values.get(start.strip(" -:"))
            if isinstance(value, list):
                yield from [start, *value] if value else [f"{start} []"]
            elif value is not None:
                yield f"{start} {self._spell(start, value)}"
            else:  # An empty string keeps the space after its colon.
                yield f"{line} " if line == start and _indent(following) <= _indent(line) else line

    def _spell(self, start: str, value: str | float | tuple[float, ...] | Ref) -> str:
        if isinstance(value, int | float):
            return spell_number(value)
        if isinstance(value, str | Ref):
            return spell_after(start, value, self._habits.fold)
        pairs = zip("rgba" if isinstance(value, Color) else "xyzw", value, strict=False)
        return "{" + ", ".join(f"{key}: {spell_number(number)}" for key, number in pairs) + "}"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" -"))


@cache
def _entries() -> dict[str, list[str]]:
    blocks = files(__package__).joinpath("defaults.txt").read_text("utf-8").split("\n\n")[1:]
    return {name: lines for name, *lines in map(str.splitlines, blocks)}


@cache
def _lines(kind: str, version: Version) -> list[str]:
    found = []
    for line in _entries()[kind]:
        span = _SPAN.search(line)
        if line.endswith(">"):
            found += _lines(line.strip(" <>"), version)
        elif not span or (version < (int(span[2]), int(span[3]))) == bool(span[1]):
            found.append(_SPAN.sub("", line))
    return found
