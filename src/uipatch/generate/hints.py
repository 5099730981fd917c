"""What a layer's name suggests. Inference works without any of it."""

import re

from uipatch.draft.names import meaning

_HINTS = {
    "button": r"\b(button|close)\b|按钮|按鈕|关闭|ボタン|버튼",
    "toggle": r"\b(toggle|check|checkbox|chk|radio|switch)\b|复选|单选|勾选|开关|チェック",
    "progress": r"\b(progress|fill|gauge|pbar|slider|hp|exp)\b|进度|血条|ゲージ",
    "scroll": r"\b(scroll|scrollview)\b|滚动(?!条)|滑动区|スクロール(?!バー)",
    "picture": r"\b(icon|logo|merge|merged|illustration|portrait|avatar)\b|图标|插画|立绘|头像",
}


def hinted(name: str, kind: str) -> bool:
    return re.search(_HINTS[kind], meaning(name)) is not None
