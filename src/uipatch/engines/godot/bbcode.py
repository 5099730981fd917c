"""Plain words in a RichTextLabel that parses BBCode.

Godot shows a bracket as it is unless a tag that it knows follows. Godot 3.2 has no `[lb]`, so there an empty element
parts the bracket from the tag's name.
"""

import re
from dataclasses import dataclass

_BARE = "b|i|u|s|code|center|right|fill|indent"
_BARE_4 = "left|lb|rb|br|lrm|rlm|lre|rle|lro|rlo|pdf|alm|lri|rli|fsi|pdi|zwj|zwnj|wj|shy"
_WITH_OPTIONS = "url|cell|ul|ol|wave|shake|tornado|fade|rainbow"
_WITH_VALUE = "color|font|table"
_WITH_VALUE_4 = "hint|font_size|bgcolor|fgcolor|outline_size|outline_color|char|lang|opentype_features|otf"
_KNOWN = {
    3: rf"(?:{_BARE})\]|(?:{_WITH_OPTIONS})[\]= ]|(?:{_WITH_VALUE})=|img",
    4: rf"(?:{_BARE}|{_BARE_4})\]|(?:{_WITH_OPTIONS}|p|u|s|pulse)[\]= ]|(?:{_WITH_VALUE}|{_WITH_VALUE_4})="
    r"|font |img|dropcap|hr",
}
_ANY_NAME = r"[A-Za-z_]\w*[\]= ]"
# Godot 4 reads on from an open quote in brackets, past the escapes that follow.
_QUOTED = r"""[^\[\]]*['"]"""
_BRACKET = {3: "[[u][/u]", 4: "[lb]"}
_TAG = re.compile(r"\[/?[a-z_]+(?:[= ][^\[\]]*+)?\]")
_LITERALS = {"[lb]": "[", "[rb]": "]"}


@dataclass(frozen=True)
class BBCode:
    major: int
    has_effects: bool
    """A custom effect adds a tag whose name only its script knows."""

    def escape(self, words: str) -> str:
        tag = f"{_KNOWN[self.major]}|{_ANY_NAME}" if self.has_effects else _KNOWN[self.major]
        if not re.search(rf"\[(?:{tag})", words):
            return words
        return re.sub(rf"\[(?={tag}|{_QUOTED})", _BRACKET[self.major], words)

    def plain(self, stored: str) -> str | None:
        """The words, if `stored` holds no tags but escapes."""
        words = stored.replace(_BRACKET[self.major], "[")
        return words if self.escape(words) == stored else None


def without_tags(stored: str) -> str:
    return _TAG.sub(lambda tag: _LITERALS.get(tag[0], ""), stored)
