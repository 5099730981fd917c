"""Tells words that the game looks up or fills in from words that the player reads."""

import re

_PLACEHOLDER = re.compile(
    r"\{[\w.:,#%-]*\}|%(?:\d+\$|\(\w+\))?[-+0]?\d*(?:\.\d+)?[sdif@](?![a-z]{2})|\$\{|(?<!\d)%\d", re.ASCII
)
# Longer runs of these scripts are sentences, which have no spaces either.
_NAME = r"(?:[A-Za-z]\w+|[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]{2,8}\d*)"
_KEY = re.compile(
    r"""[A-Za-z][A-Za-z0-9]*(?:_+[A-Za-z0-9]+)+      # SHOP_TITLE
      | [A-Za-z]\w+(?:\.[A-Za-z]\w+)(?:\.\w+)*       # shop.title
      | [a-z]\w+(?:[/:][a-z]\w+)+                    # shop/title
      | [$@\#][A-Za-z][\w./]*                        # @title
      | [$@\#]\d{4,}                                 # #10023
      | [a-z]{2,}(?:[A-Z][a-z\d]+)+                  # shopTitle
      | \[[A-Za-z]\w*[_.][\w.]+\]                    # [shop_title]
    """,
    re.ASCII | re.VERBOSE,
)
_WORDS = re.compile(
    r"""(?=[A-Z])(?i:lv|lvl|no|vol|ver|ch|ep|vs|mr|mrs|ms|dr|st|mt|jr|sr|prof|sgt|capt|lt)\.[^._]+   # Lv.MAX
      | (?!ui/)[a-z]{2,3}/[a-z]{2,3}                                                                 # on/off
    """,
    re.VERBOSE,
)
_PATH = re.compile(r"[^\W\d]\w*(?:/\w+)+")
_TABLE = re.compile(r"(?i:ui|gui|loc|l10n|i18n|strings?)/(?!UX$)")
_ROLE = re.compile(
    r"/(?:title|subtitle|label|caption|header|desc|description|tooltip|btn|button|标题|描述|按钮)\d*$", re.I
)
_IDENTIFIER = re.compile(r"\w_\w|[a-z]{2}[A-Z][a-z]{2}")


def is_dynamic(text: str) -> bool:
    """Whether the game looks these words up or fills them in."""
    return bool(_PLACEHOLDER.search(text)) or _is_key(text.strip())


def _is_key(text: str) -> bool:
    if _WORDS.fullmatch(text):
        return False
    if _KEY.fullmatch(text):
        return True
    if _PATH.fullmatch(text):
        # `Easy/Normal/Hard` has the shape of `UI/Shop/Title`, so a part has to sound like a programmer's.
        return bool(_TABLE.match(text) or _ROLE.search(text) or _IDENTIFIER.search(text))
    names = re.split(r"[._]", text)  # 商店.标题
    return len(names) > 1 and all(re.fullmatch(_NAME, name, re.ASCII) for name in names)
