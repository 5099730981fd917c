"""Finding nodes and layers by the paths that people type."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

lazy from rapidfuzz import fuzz, process

from uipatch.model.diagnostics import UipatchError, refuse
from uipatch.model.tree import Tree

_TOKEN = re.compile(r"\\[/\[\]*\\.]|.", re.DOTALL)
_INDEX = re.compile(r"(?<!\\)((?:\\\\)*)\[(\d{1,9})\]$")
_COPY_SUFFIX = re.compile(r"(?: ?(?:copy|拷贝|拷貝|副本|のコピー|복사)(?: ?\d+)?| ?\(\d+\))+(?=/|$)")
_FOLDED_CHILDREN: WeakKeyDictionary[Tree, dict[str, list[int]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class _Step:
    parts: tuple[str, ...]
    """The name's literal stretches, between wildcards."""
    index: int | None = None

    @property
    def any_depth(self) -> bool:
        return self.parts == ("", "", "")


def fold(name: str) -> str:
    """What is left of a name without letter case, outer spaces and Unicode form."""
    return unicodedata.normalize("NFKC", name).casefold().strip()


@lru_cache(maxsize=4096)
def _parse(path: str) -> tuple[_Step, ...]:
    texts = [""]
    for token in _TOKEN.findall(path):
        if token == "/":
            texts.append("")
        else:
            texts[-1] += token
    return tuple(_parse_step(text) for text in texts if text not in ("", "."))


def _parse_step(text: str) -> _Step:
    indexed = _INDEX.search(text)
    parts = [""]
    for token in _TOKEN.findall(text[: indexed.end(1)] if indexed else text):
        if token == "*":
            parts.append("")
        else:
            parts[-1] += token[-1]
    return _Step(tuple(parts), int(indexed[2]) if indexed else None)


def is_pattern(path: str) -> bool:
    return any(len(step.parts) > 1 for step in _parse(path))


def _fits(parts: Sequence[str], name: str) -> bool:
    if len(parts) == 1:
        return name == parts[0]
    if not name.startswith(parts[0]):
        return False
    position = len(parts[0])
    for part in parts[1:-1]:
        position = name.find(part, position)
        if position < 0:
            return False
        position += len(part)
    return name[position:].endswith(parts[-1])


def _children[T: Tree](member: T, step: _Step, loose: bool) -> list[T]:
    if len(step.parts) > 1:
        parts = [fold(part) for part in step.parts] if loose else step.parts
        found = [child for child in member.children if _fits(parts, fold(child.name) if loose else child.name)]
    else:
        if member not in _FOLDED_CHILDREN:
            by_name: dict[str, list[int]] = {}
            for position, child in enumerate(member.children):
                by_name.setdefault(fold(child.name), []).append(position)
            _FOLDED_CHILDREN[member] = by_name
        found = [member.children[i] for i in _FOLDED_CHILDREN[member].get(fold(step.parts[0]), ())]
        found = [child for child in found if loose or child.name == step.parts[0]]
    if step.index is None:
        return found
    return found[step.index - 1 : step.index] if step.index else []


def _search[T: Tree](start: T, steps: Sequence[_Step], loose: bool) -> list[T]:
    found = [start]
    for position, step in enumerate(steps, 1):
        if step.any_depth:
            skipped = 1 if position == len(steps) else 0  # `A/**` is what lies below A.
            found = list(dict.fromkeys(*list(member.walk())[skipped:] for member in found))
        else:
            found = [*_children(member, step, loose) for member in found]
    return found


def matches[T: Tree](start: T, path: str) -> list[T]:
    """All that the path could mean below `start`: its exact matches, or failing those its loose ones."""
    steps = _parse(path)
    return _search(start, steps, loose=False) or _search(start, steps, loose=True)


def find_all[T: Tree](start: T, path: str, noun: str) -> list[T]:
    """What a pattern matches, or the one member that a plain path names. `noun` is "node" or "layer"."""
    found = matches(start, path)
    if not found:
        raise _not_found(start, path, noun)
    if len(found) > 1 and not is_pattern(path):
        options = listing(relative_path(start, member) for member in found[:12])
        raise refuse(f"{noun}-ambiguous", f'"{path}" could be any of {len(found)} {noun}s: {options}.', "Name one.")
    return found


def find[T: Tree](start: T, path: str, noun: str) -> T:
    if is_pattern(path):
        raise refuse(f"{noun}-pattern", f'"{path}" has to name one {noun}.', "Write \\* for a star in a name.")
    return find_all(start, path, noun)[0]


def as_spelt_in(cell: Tree, path: str) -> str:
    """Editors rename the parts of a duplicated cell: `icon` is `icon copy 2` in one and `Icon (1)` in another."""
    if matches(cell, path):
        return path
    own = (relative_path(cell, member) for member in cell.walk())
    found = [each for each in own if _COPY_SUFFIX.sub("", fold(each)) == _COPY_SUFFIX.sub("", fold(path))]
    return found[0] if len(found) == 1 else path


def relative_path(start: Tree, member: Tree) -> str:
    return member.path if start.parent is None else member.path[len(start.path) + 1 :] or "."


def _not_found(start: Tree, path: str, noun: str) -> UipatchError:
    below = {relative_path(start, member): member for member in start.walk() if member is not start}
    steps = _parse(path)
    name = fold("".join(steps[-1].parts))
    moved = [known for known, member in below.items() if fold(member.name) == name]
    near = list(dict.fromkeys([*nearest(path, moved, cutoff=0), *nearest(path, below, cutoff=40)]))[:3]
    where = "" if start.parent is None else f' in "{start.path}"'
    hint = f"Nearest: {listing(near)}." if near else f"`uipatch inspect` lists the {noun}s."
    if fold(steps[0].parts[0]) == fold(start.name):
        hint += f' Paths start below "{start.name}", which itself is ".".'
    return refuse(f"{noun}-not-found", f'No {noun}{where} matches "{path}".', hint)


def nearest(text: str, known: Iterable[str], cutoff: int = 55) -> list[str]:
    """Up to three spellings, the closest first. `cutoff` is the least likeness, out of 100."""
    found = process.extract(text, list(known), scorer=fuzz.ratio, processor=fold, limit=3, score_cutoff=cutoff)
    return [spelling for spelling, _, _ in found]


def did_you_mean(text: str, known: Iterable[str]) -> str:
    """The nearest spelling as a question, or else the choices."""
    choices = list(known)
    near = nearest(text, choices)
    return f'Did you mean "{near[0]}"?' if near else f"The choices are {listing(choices[:30]) or 'none'}."


def listing(texts: Iterable[str], most: int | None = None) -> str:
    quoted = [f'"{text}"' for text in texts]
    if most is not None and len(quoted) > most:
        return f"{', '.join(quoted[:most])} and {len(quoted) - most} more"
    return ", ".join(quoted)
