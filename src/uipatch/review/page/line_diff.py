"""A unified diff that stays quick on prefabs, whose lines repeat so much that difflib alone takes minutes."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher
from itertools import pairwise

# Pairs of lines between two anchors. A larger gap is shown as replaced whole.
_LARGEST_GAP = 250_000


def unified(old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    """Hunks with three lines of context, without a file header."""
    for hunk in _AnchoredMatcher(old, new).get_grouped_opcodes():
        (_, a, _, b, _), (_, _, a_end, _, b_end) = hunk[0], hunk[-1]
        yield f"@@ -{a + (a_end > a)},{a_end - a} +{b + (b_end > b)},{b_end - b} @@"
        for kind, a, a_end, b, b_end in hunk:
            yield from ((" " if kind == "equal" else "-") + line for line in old[a:a_end])
            yield from ("+" + line for line in (() if kind == "equal" else new[b:b_end]))


class _AnchoredMatcher(SequenceMatcher[str]):
    """Patience diff: lines that each side has once, such as objects' ids, cut the files into small problems."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__()
        self.old, self.new = old, new

    def get_matching_blocks(self) -> list[Match]:
        old, new = self.old, self.new
        blocks = [Match(0, 0, 0)]
        for (a, b), (a_end, b_end) in pairwise([(0, 0), *_anchors(old, new), (len(old), len(new))]):
            for x, y, size in _matches(old[a:a_end], new[b:b_end]):
                last = blocks[-1]
                if (last.a + last.size, last.b + last.size) == (a + x, b + y):
                    blocks[-1] = last._replace(size=last.size + size)
                elif size:
                    blocks.append(Match(a + x, b + y, size))
        return [*blocks, Match(len(old), len(new), 0)]


def _matches(old: Sequence[str], new: Sequence[str]) -> list[Match]:
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[-1 - i] != new[-1 - i]), shortest - head)
    left, right = old[head : len(old) - tail], new[head : len(new) - tail]
    small = 0 < len(left) * len(right) <= _LARGEST_GAP
    inner = SequenceMatcher(None, left, right, autojunk=False).get_matching_blocks() if small else []
    shifted = (Match(a + head, b + head, size) for a, b, size in inner)
    return [Match(0, 0, head), *shifted, Match(len(old) - tail, len(new) - tail, tail)]


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The longest run, in the same order on both sides, of lines that occur once on each."""
    old_counts, new_counts = Counter(old), Counter(new)
    places = {line: b for b, line in enumerate(new) if new_counts[line] == 1}
    pairs = [(a, places[line]) for a, line in enumerate(old) if old_counts[line] == 1 and line in places]
    ends: list[tuple[int, int]] = []
    previous: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in pairs:
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        previous[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    run = ends[-1:]
    while run and (earlier := previous[run[-1]]):
        run.append(earlier)
    return run[::-1]
