import base64
import io
import json

from PIL import Image

import uipatch
from tests.assist.drafts import doubtful_draft
from tests.support.model_server import Failure, data_of, images_of, model_server
from tests.support.projects import codes, fault, snapshot
from uipatch.assist.chooser import model_chooser
from uipatch.assist.thumbnails import SIDE


def last_layer(request):
    return {"choice": [option["id"] for option in data_of(request)["options"] if option["layers"]][-1]}


def choose(server, draft, notes=None):
    return model_chooser("openai/local", notes, api_base=server.url)(draft)


def test_the_answers_become_pieces_that_apply_and_are_paid_for_once(shop):
    draft, before = doubtful_draft(shop), snapshot(shop.folder)
    with model_server(last_layer) as server:
        settled = choose(server, draft)
        assert choose(server, draft).text == settled.text
    assert snapshot(shop.folder) == before
    assert len(server.requests) == 4
    assert not settled.questions
    assert settled.text.count("chosen by openai/local") == 4
    assert "4 calls, 4,000 tokens in and 40 out" in fault(settled, "model-usage").message
    uipatch.save_draft(settled, overwrite=True)
    sources = {change.node: change.source for change in uipatch.apply(settled.path).changes}
    assert (sources["Window/Bg"], sources["Window/Title"]) == ("Panel/Background", "Panel/Title")


def test_the_model_sees_notes_facts_and_pictures_but_no_layer_that_is_taken(shop):
    (notes := shop.folder / "notes.txt").write_text("The badge is new.")
    with model_server(last_layer) as server:
        choose(server, doubtful_draft(shop), notes)
    first, second, title, _ = server.requests
    assert data_of(first)["notes"] == "The badge is new."
    assert [option["id"] for option in data_of(second)["options"]] == ["2", "none"]
    assert data_of(title)["options"][1]["layers"][0]["text"] == "Spring Festival"
    pictures = [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in images_of(first)]
    assert len({picture.getpixel((SIDE // 2, SIDE // 2)) for picture in pictures}) == 3
    for request in server.requests:
        own_words = json.dumps([request["messages"][0], request["response_format"]])
        assert not any(name in own_words for name in ("Panel", "Window", "badge"))


def test_only_an_offered_option_is_ever_taken(shop):
    intruder = {"choice": "Mockup/close"}
    with model_server(intruder, intruder, intruder, {"choice": "unsure"}, {"choice": "none"}, last_layer) as server:
        settled = choose(server, doubtful_draft(shop))
    assert [question.node for question in settled.questions] == ["Window/Bg", "Window/Goods"]
    assert [piece["target"] for piece in settled.pieces] == ["Window/Ribbon", "Window/BuyButton"]
    assert codes(settled, "warning") == ["model-invalid"]


def test_a_model_that_fails_leaves_the_draft_and_one_warning(shop):
    with model_server(last_layer, Failure(429)) as server:
        settled = choose(server, doubtful_draft(shop))
    assert settled.ok
    assert len(settled.questions) == 3
    assert codes(settled, "warning") == ["model-failed"]
    assert "RateLimit" in fault(settled, "model-failed").message
    assert "It answered 1 of 4." in fault(settled, "model-usage").message
