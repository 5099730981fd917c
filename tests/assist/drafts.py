"""A draft of the sample shop that has open questions."""

from tests.support.projects import DESIGNS, piece
from uipatch import Draft
from uipatch.draft.questions import evidence, question_lines

QUESTIONS = [
    [piece("image", layer, "Window/Bg") for layer in ("Panel/Shelf", "Panel/Background")],
    [piece("image", layer, "Window/Goods") for layer in ("Panel/Background", "Panel/Shelf")],
    [piece("text", layer, "Window/Title") for layer in ("Panel/Badge/label", "Panel/Title")],
    [piece("image", None, "Window/BuyButton", states={"pressed": "Panel/Buy/pressed"})],
]


def doubtful_draft(shop, questions=QUESTIONS):
    """It is saved too. In each question the last option is the right one."""
    path = shop.write(piece("image", "Panel/Ribbon", "Window/Ribbon"))
    options = ([(each, evidence(0.4, "near its place")) for each in question] for question in questions)
    text = path.read_text("utf-8") + "".join(f"  {line}\n" for each in options for line in question_lines(each))
    path.write_bytes(text.encode())
    return Draft(path, text, shop.reference, DESIGNS / "spring.psd")
