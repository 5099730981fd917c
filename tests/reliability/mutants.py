"""Damages a file as merges, scripts and bad disks do. Each function takes bytes and a `random.Random`."""

import json
import re
import struct

NUMBERS = ("0", "-1", "1", "2", "3", "-7", "0.5", "1e-30", "1e-320", "70000", "1e9", "-1e9", "3e38", "1e308", "1e999")
NUMBERS += ("NaN", "nan", "Infinity", "-Infinity", "inf", "9" * 30, "9" * 5000)
WORDS = (
    "",
    " ",
    "null",
    "true",
    "[]",
    "{}",
    '""',
    '"x"',
    "[1]",
    "../..",
    "/",
    "中文",
    "a\\",
    "\\ud800",
    "\0",
    "x" * 300,
)
VALUES = (
    None,
    True,
    0,
    -1,
    1,
    3,
    0.5,
    1e-320,
    70000,
    1e9,
    1e308,
    10**400,
    float("nan"),
    float("inf"),
    "",
    "x",
    "\ud800",
)
VALUES += ("../..", "a\0", [], [1], [[]], [None], {}, {"x": None}, {"__id__": 0}, {"__id__": 1}, {"__uuid__": 5})

_NUMBER = re.compile(rb"(?<![\w.])-?\d+(?:\.\d+)?(?![\w.])")
_VALUE = re.compile(rb'(?<==")[^"\n]*|(?<=: )[^,{}\n]+|(?<= = )[^\n]+|(?<=>)[^<>\n]+(?=<)|(?<=[(\[])[^()\[\]\n]+')
_INTEGERS = (0, 1, 2, 255, 30_000, 300_000, 2**31 - 1, 2**31, 2**32 - 1)
_DOUBLES = (0.0, -1.0, 1e-300, 1e5, 1e9, 1e300, float("nan"), float("inf"))


def mutate(data, chance):
    if b"\0" in data[:8000]:
        ways = (_integer, _double, _byte, _byte)
    else:
        ways = (_number, _number, _word, _borrowed, _line, _line)
        ways += (_json_value,) * 12 if data.lstrip()[:1] in (b"[", b"{") else ()
    for _ in range(chance.choice((1, 1, 2, 4))):
        data = chance.choice(ways)(data, chance)
    return data[: chance.randrange(len(data) + 1)] if chance.random() < 0.03 else data


def _replace(pattern, data, chance, choices):
    """One match, or at times every match that has the same bytes before it, which stands for one key everywhere."""
    found = list(pattern.finditer(data))
    if not found:
        return data
    target, new = chance.choice(found), chance.choice(choices(found))
    if chance.random() < 0.7:
        return data[: target.start()] + new + data[target.end() :]
    key = data[max(0, target.start() - 12) : target.start()]
    return pattern.sub(lambda each: new if data.endswith(key, 0, each.start()) else each[0], data)


def _number(data, chance):
    return _replace(_NUMBER, data, chance, lambda _: [number.encode() for number in NUMBERS])


def _word(data, chance):
    return _replace(_VALUE, data, chance, lambda _: [word.encode() for word in WORDS])


def _borrowed(data, chance):
    """A value from elsewhere in the file, which crosses references and makes cycles."""
    return _replace(chance.choice((_VALUE, _NUMBER)), data, chance, lambda found: [each[0] for each in found])


def _line(data, chance):
    lines = data.splitlines(keepends=True) or [b""]
    start = chance.randrange(len(lines))
    taken = lines[start : start + chance.choice((1, 1, 1, 3, 20))]
    if chance.random() < 0.7:
        del lines[start : start + len(taken)]
    if chance.random() < 0.5:
        place = chance.randrange(len(lines) + 1)
        lines[place:place] = taken
    return b"".join(lines)


def _json_value(data, chance):
    try:
        document = json.loads(data)
    except ValueError:
        return _word(data, chance)
    places, stack = [], [document]
    while stack:
        holder = stack.pop()
        for key in holder if isinstance(holder, dict) else range(len(holder)) if isinstance(holder, list) else ():
            places.append((holder, key))
            stack.append(holder[key])
    if not places:
        return data
    holder, key = chance.choice(places)
    if chance.random() < 0.15:
        del holder[key]
    else:
        holder[key] = chance.choice(VALUES)
    return json.dumps(document, indent=2).encode()


def _overwrite(data, chance, new, offsets=()):
    """Structure comes first in a binary file, and pixels last."""
    offset = chance.choice(offsets) if offsets else int(len(data) * chance.random() ** chance.choice((1, 3, 6)))
    return data[:offset] + new + data[offset + len(new) :]


def _byte(data, chance):
    return _overwrite(data, chance, bytes([chance.choice((0, 1, 127, 255, chance.randrange(256)))]))


def _integer(data, chance):
    small = [found.start() for found in re.finditer(rb"\0\0[^\0]|\0\0\0[^\0]", data[:60_000])]
    return _overwrite(data, chance, struct.pack(">I", chance.choice(_INTEGERS)), small)


def _double(data, chance):
    """Photoshop tags its floating-point numbers."""
    tagged = [found.end() for found in re.finditer(rb"doub|UntF....|TySh.{6}(?:.{8}){0,5}?", data, re.DOTALL)]
    return _overwrite(data, chance, struct.pack(">d", chance.choice(_DOUBLES)), tagged)
