"""Scalars and references, read and spelt as the editor does. A scalar is always a string: `00` may be a label."""

import hashlib
import re
import struct
from typing import NamedTuple

_LARGEST_FLOAT = 3.4e38
_REF = re.compile(r"\{fileID: (-?\d{1,20})(?:,\s+guid: (\w+),\s+type: (-?\d{1,9}))?\}")
_FOLD = re.compile(r"(?<![ \t])[ \t]*\r?\n((?:[ \t]*\r?\n)*)[ \t]*")
_ESCAPE_OR_FOLD = re.compile(
    rf"\\(x[0-9a-fA-F]{{2}}|u[0-9a-fA-F]{{4}}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{{4}}|\r?\n[ \t]*|.)|{_FOLD.pattern}"
)
_ESCAPES = dict(zip('0abtnvfreN_LP"\\', '\0\a\b\t\n\v\f\r\x1b\x85\xa0\u2028\u2029"\\', strict=True))
_SHORT_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t", '"': r"\"", "\\": "\\\\"}
_NEEDS_QUOTES = re.compile(r"""^[\s#,\[\]{}&*!|>'"%@`]|^[-?:](?: |$)|^---|^\.\.\.|:(?: |$)| #| $|^(?:~|=|<<)$""")


class Ref(NamedTuple):
    """Without a guid it names an object of the same file, or nothing if the id is 0."""

    file_id: int = 0
    guid: str = ""
    type: int = 0


type Value = str | Ref
NULL = Ref()


def parse_ref(raw: str) -> Ref | None:
    found = _REF.fullmatch(raw)
    return Ref(int(found[1]), found[2] or "", int(found[3] or 0)) if found else None


def find_refs(raw: str) -> list[Ref]:
    return [Ref(int(file_id), guid, int(kind or 0)) for file_id, guid, kind in _REF.findall(raw)]


def as_ref(value: Value | None) -> Ref:
    return value if isinstance(value, Ref) else NULL


def as_text(value: Value | None) -> str:
    return value if isinstance(value, str) else ""


def as_number(value: Value | None, default: float = 0.0) -> float:
    """What is absent, infinite or no number is the default."""
    try:
        number = float(value) if isinstance(value, str) else default
    except ValueError:
        return default
    return number if abs(number) < _LARGEST_FLOAT else default


def decode_scalar(raw: str) -> str:
    raw = raw.rstrip(" \t")
    if len(raw) > 1 and raw[0] == raw[-1] == '"':
        text = _ESCAPE_OR_FOLD.sub(_unescape, raw[1:-1])
        # Some versions write an emoji as two escaped surrogates.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if len(raw) > 1 and raw[0] == raw[-1] == "'":
        raw = raw[1:-1].replace("''", "'")
    return _FOLD.sub(lambda fold: _unfold(fold[1]), raw) if "\n" in raw else raw


def _unfold(blank_lines: str) -> str:
    return "\n" * blank_lines.count("\n") or " "


def _unescape(found: re.Match[str]) -> str:
    code = found[1]
    if code is None:
        return _unfold(found[2])
    if code[0] in "\r\n":
        return ""
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, code)


def spell(value: Value) -> str:
    if isinstance(value, Ref):
        rest = f", guid: {value.guid}, type: {value.type}" if value.guid else ""
        return f"{{fileID: {value.file_id}{rest}}}"
    if not (value.isascii() and value.isprintable()):
        return '"' + "".join(map(_escape, value)) + '"'
    return "'" + value.replace("'", "''") + "'" if _NEEDS_QUOTES.search(value) else value


def _escape(character: str) -> str:
    code = ord(character)
    if character in _SHORT_ESCAPES or 32 <= code < 127:
        return _SHORT_ESCAPES.get(character, character)
    return f"\\x{code:02X}" if code < 0x100 else f"\\u{code:04X}" if code < 0x10000 else f"\\U{code:08X}"


def spell_number(number: float) -> str:
    """The fewest decimals that give the same 32-bit float."""
    number = max(-_LARGEST_FLOAT, min(_LARGEST_FLOAT, number))
    single = struct.pack("f", number)
    (exact,) = struct.unpack("f", single)
    for decimals in range(13):
        spelt = f"{exact:.{decimals}f}"
        if struct.pack("f", float(spelt)) == single:
            break
    return spelt if float(spelt) else "0"


def derived_hex(*seeds: object) -> str:
    """32 hex digits that depend only on the seeds: the source of every new id."""
    return hashlib.sha256(repr(("uipatch", *seeds)).encode()).hexdigest()[:32]
