import random
import re

import pytest

from uipatch.review.page.line_diff import unified


def patched(old, diff):
    """Applies the hunks as `patch` would, checking their context and their counts."""
    result, at = [], 0
    for line in diff:
        if header := re.fullmatch(r"@@ -(\d+),(\d+) \+(\d+),(\d+) @@", line):
            start = int(header[1]) - (header[2] != "0")
            result, at = result + old[at:start], start
            assert len(result) == int(header[3]) - (header[4] != "0")
            continue
        if line[0] != "+":
            assert old[at] == line[1:]
            at += 1
        if line[0] != "-":
            result.append(line[1:])
    return result + old[at:]


@pytest.mark.parametrize("seed", range(60))
def test_the_diff_turns_the_old_lines_into_the_new(seed):
    pick = random.Random(seed)
    old = [str(pick.randrange(pick.choice([3, 500]))) for _ in range(pick.randrange(200))]
    new = old[:]
    for _ in range(pick.randrange(8)):
        start = pick.randrange(len(new) + 1)
        new[start : start + pick.randrange(5)] = pick.choice([["x"], [], old[start // 2 :][:9]])
    assert patched(old, list(unified(old, new))) == new


def test_only_changed_lines_are_marked_in_a_large_repetitive_file():
    old = [line for node in range(3000) for line in (f"--- &{node}", "x: 0", "y: 0", "sprite: a", "z: 0", "w: 0")]
    new = [line.replace("sprite: a", "sprite: b") for line in old]
    assert [line for line in unified(old, new) if line[0] in "+-"] == ["-sprite: a", "+sprite: b"] * 3000
    assert list(unified(old, old)) == []
