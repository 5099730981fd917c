"""Readable, unique names for parts."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import PurePosixPath

from uipatch.draft.names import meaning, without_state
from uipatch.generate.cuts import share_inside
from uipatch.generate.guess import Guess
from uipatch.model.paths import fold

_LONGEST = 28
# Exporters' tags, and what editors add to a duplicate.
_NOISE = re.compile(r"@.*|\.(png|jpe?g)\b|\s*(\bcopy\b|拷贝|拷貝|副本|のコピー|복사)\s*\d*", re.IGNORECASE)


def identifier(text: str) -> str:
    """`btn_close copy 2` gives `BtnClose`. Letters of any script stay."""
    name = ""
    for word in re.findall(r"[^\W_]+", _NOISE.sub(" ", unicodedata.normalize("NFKC", text))):
        if name and len(name + word) > _LONGEST:
            break
        name += word[0].upper() + word[1:]
    return "".join(filter(str.isalnum, name))[:_LONGEST]


def says_something(title: str) -> bool:
    """Not if an editor made the name up, or if it only names a state."""
    plain = _NOISE.sub(" ", title)
    return bool(meaning(plain) and without_state(plain) and identifier(plain)[:1].isalpha())


def name_parts(parent: Guess) -> None:
    wanted = [_wanted(part, parent) for part in parent.parts]
    for part, name in zip(parent.parts, unique(wanted), strict=True):
        part.name = name
        name_parts(part)


def unique(names: Sequence[str]) -> list[str]:
    """Those that repeat are numbered."""
    totals, numbers = Counter(map(fold, names)), defaultdict[str, Iterator[int]](lambda: count(1))
    taken, result = {key for key, total in totals.items() if total == 1}, []
    for name in names:
        if totals[fold(name)] > 1:
            spellings = (f"{name}{'_' * name[-1].isdigit()}{number}" for number in numbers[fold(name)])
            result.append(next(spelling for spelling in spellings if fold(spelling) not in taken))
            taken.add(fold(result[-1]))
        else:
            result.append(name)
    return result


def _wanted(part: Guess, parent: Guess) -> str:
    if parent.kind == "list":
        return "Cell"
    words = _words(part)
    if part.kind == "label" and parent.kind == "button" and sum(p.kind == "label" for p in parent.parts) == 1:
        return "Label"
    if says_something(part.title):
        name = identifier(part.title)
        return name.rstrip("0123456789") + "List" if part.kind == "list" and part.parts[0].title == part.title else name
    if part.prefab:
        return identifier(PurePosixPath(part.prefab).stem) or "Instance"
    if part.kind == "label":
        return words if words[:1].isalpha() else "Value"
    if part.kind == "image" and not part.parts:
        if share_inside(parent.rect, part.rect) >= 0.6:
            return "Background"
        return "Icon" if max(part.rect.size) <= min(128, 1.5 * min(part.rect.size)) else "Image"
    noun = "Panel" if part.kind == "image" else part.kind.capitalize()
    return words + noun if part.kind in ("button", "toggle") and words[:1].isalpha() else noun


def _words(part: Guess) -> str:
    settings = (below.source[0].type for below in part.walk() if below.kind == "label")
    return next((identifier(" ".join(setting.text.split()[:3])) for setting in settings if setting), "")
