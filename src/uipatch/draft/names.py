"""What names and words say, where they say anything."""

import re
import unicodedata
from functools import lru_cache

from uipatch.model.paths import fold
from uipatch_assemblers.cells import stem

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")
# What editors call a new layer or node, once its number and "copy" are gone.
_MEANINGLESS = re.compile(
    "|layer|group|shape|rect(angle)?|roundedrectangle|ellipse|vectorsmartobject|smartobject|colorfill|artboard"
    "|gameobject|(new)?node|(new)?sprite|[图圖][层層]|[组組]|群組|形[状狀]|(圆角)?矩形|椭圆|矢量智能对象|颜色填充"
    "|レイヤー|グループ|長方形|シェイプ|楕円形|레이어|그룹|모양"
)
_SYNONYMS = {
    word: meaning
    for meaning, words in {
        "background": "bg bkg back 背景 底 底板 底图",
        "button": "btn 按钮 ボタン",
        "text": "txt label lbl lab 文字 文本",
        "image": "img pic 图片",
        "icon": "ico 图标 アイコン",
        "title": "标题 タイトル",
        "close": "关闭",
    }.items()
    for word in words.split()
}
_MOCKUP = re.compile(r"\b(mock ?ups?|redlines?|annotations?|screenshot)\b|参考|标注|批注|示意|效果图|截图|注釈")
_GUIDE = re.compile(r"\b(guides?|guidelines?|comments?|notes?|safe (area|zone)|ref|reference)\b|辅助线|安全区|ガイド")
_DISCARDED = re.compile(r"\b(old|backup|bak|unused|deprecated)\b|旧|废|备份")
_TEMPLATE = re.compile(r"\b(item|cell|row|entry|template|tpl|prototype)$|模板")
_STATES = {
    "hover": r"\b(hover(ed)?|over|highlight(ed)?)\b|悬停|悬浮|高亮|经过|ホバー",
    "pressed": r"\b(press(ed)?|down|push(ed)?|click(ed)?)\b|按下|点击|押下",
    "selected": r"\b(select(ed)?|focus(ed)?|checked)\b|选中|選択",
    "disabled": r"\b(disabled?|inactive|gr[ae]y(ed)?)\b|禁用|不可|置灰|失效|無効",
}
_NORMAL = r"\b(normal|default|idle|up)\b|正常|常态"


@lru_cache(maxsize=8192)
def _words(name: str) -> tuple[str, ...]:
    return tuple(fold(word) for word in _WORD.findall(unicodedata.normalize("NFKC", name)))


def meaning(name: str) -> str:
    """The name's words in a fixed order and spelling; empty for one such as "Layer 12 copy 3"."""
    if _MEANINGLESS.fullmatch(stem(name)):
        return ""
    return " ".join(sorted({_SYNONYMS.get(word, word) for word in _words(name) if stem(word) or word.isdigit()}))


def wording(text: str) -> str:
    """A label's words without markup, case and spacing."""
    return "".join(fold(re.sub(r"<[^<>]{1,40}>|\[/?[a-z_]+(=[^\]]*)?\]", "", text)).split())[:80]


def is_mockup(name: str) -> bool:
    """Whether the name can only mean "not part of the screen"."""
    return name.lstrip().startswith(("#", "//")) or bool(_MOCKUP.search(_spaced(name)))


def is_guide(name: str) -> bool:
    """Whether it may mean that. A game can have a guide or a note of its own."""
    return is_mockup(name) or bool(_GUIDE.search(_spaced(name)))


def is_discarded(name: str) -> bool:
    return bool(_DISCARDED.search(_spaced(name)))


def is_template(name: str) -> bool:
    return bool(_TEMPLATE.search(_spaced(name)))


def state_named(name: str) -> str | None:
    return next((state for state, pattern in _STATES.items() if re.search(pattern, _spaced(name))), None)


def without_state(name: str) -> str:
    """What the layers of one control's states have in common."""
    return re.sub("|".join([*_STATES.values(), _NORMAL, " "]), "", _spaced(name))


def _spaced(name: str) -> str:
    return " ".join(_words(name))
