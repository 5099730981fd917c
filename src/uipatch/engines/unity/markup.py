r"""Plain words in labels that parse rich text or backslashes.

Both kinds of label show a tag that they do not know as it is. Text does the same with one that is never closed, and
has no escape. TextMeshPro reads `\u` and `\U` whatever its settings, and older versions do not check for digits.
"""

import re
from dataclasses import dataclass

from uipatch.engines.unity.graph import Object

_TEXT_ELEMENT = re.compile(r"<(b|i|size|color|material)(?:=[^<>]*)?>(?=.*</\1>)|<quad\b[^<>]*>", re.I | re.S)
_TMP_NAMES = (
    "a|action|align|allcaps|alpha|b|br|class|color|cr|cspace|font|font-weight|gradient|i|indent|liga|line-height|"
    "line-indent|link|lowercase|margin|margin-left|margin-right|mark|material|mspace|nbsp|nobr|noparse|page|pos|"
    "rotate|s|scale|shy|size|smallcaps|space|sprite|strikethrough|style|sub|sup|u|uppercase|voffset|width|zwj|zwsp"
)
_TMP_TAG = re.compile(rf"<(?=/?(?:{_TMP_NAMES})(?:[ =][^<>]*)?>|#(?:[^<>]{{3,4}}|[^<>]{{6}}|[^<>]{{8}})>)", re.I)
_UNPARSED = re.compile(r"<noparse>(.*?)(?:</noparse>|\Z)", re.I | re.S)
_CODE_POINT = re.compile(r"\\(?=u.{4}|U.{8})", re.S)
_CONTROL = re.compile(r"\\(?=[\\nrtv]|u.{4}|U.{8})", re.S)
_SEQUENCE = re.compile(r"\\([\\nrtv]|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})")
_CONTROLS = {"\\": "\\", "n": "\n", "r": "\r", "t": "\t", "v": "\n"}


@dataclass(frozen=True)
class Parsing:
    """What a label interprets in its words."""

    is_tmp: bool
    tags: bool
    backslashes: bool = False

    @classmethod
    def of(cls, label: Object) -> Parsing:
        if label.kind == "TMP":
            return cls(True, bool(label.integer("m_isRichText", 1)), bool(label.integer("m_parseCtrlCharacters", 1)))
        return cls(False, bool(label.integer("m_FontData.m_RichText")))

    def escape(self, words: str) -> str:
        if self.backslashes:
            words = _CONTROL.sub(r"\\\\", words)
        if self.is_tmp and self.tags:
            # Only the first character is wrapped, since older versions replace <br> even inside <noparse>.
            for special in (_TMP_TAG,) if self.backslashes else (_TMP_TAG, _CODE_POINT):
                words = special.sub(r"<noparse>\g<0></noparse>", words)
        return words

    def unescapable(self, words: str) -> str | None:
        """The first part of the words that the label will interpret, escaped or not."""
        if not self.is_tmp:
            return found[0] if self.tags and (found := _TEXT_ELEMENT.search(words)) else None
        found = None if self.tags or self.backslashes else _CODE_POINT.search(words)
        return words[found.start() : found.start() + 6] if found else None

    def read(self, stored: str) -> tuple[str, bool]:
        """The words, and whether they still hold tags."""
        if not self.is_tmp:
            return stored, self.unescapable(stored) is not None
        text = _decoded(stored) if self.backslashes and "\\" in stored else stored
        if not self.tags:
            return text, False
        parts = _UNPARSED.split(text)
        return (text, True) if any(map(_TMP_TAG.search, parts[::2])) else ("".join(parts), False)


def _decoded(stored: str) -> str:
    text = _SEQUENCE.sub(lambda found: _CONTROLS.get(found[1]) or chr(int(found[1][1:], 16)), stored)
    # An emoji may be spelt as two surrogates.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
