"""The guard against an assembler and an engine that do more than they should, on every engine's sample."""

import pytest

from tests.support.projects import nodes, piece
from uipatch.assembly import Proposal
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_file
from uipatch.model import Color, Edit, Field, Shift
from uipatch_assemblers.image import ImageAssembler

RED = Color(1, 0, 0)


def offences(shop):
    """For each: the honest piece's target, then the node, field and value of the offence, and the guard's reason."""
    icon = next(path for path in nodes(shop.reference) if path.endswith("/Icon") and "/Content/" in path)
    return {
        "forbidden field": ("Window/Ribbon", "Window/Ribbon", Field.POSITION, Shift(9, 0), "whitelist"),
        "forbidden override": (icon, icon, Field.POSITION, Shift(9, 0), "whitelist"),
        "undeclared node": ("Window/Ribbon", "Window/Bg", Field.TINT, RED, "no piece declares"),
        "kept node": ("Window/Ribbon", "Window/Close", Field.TINT, RED, "under `keep`"),
    }


@pytest.fixture(params=["forbidden field", "forbidden override", "undeclared node", "kept node"])
def offence(request, shop):
    return offences(shop)[request.param]


def assert_refused(shop, target, victim, reason):
    fault = shop.refuse("guard-refused", piece("image", None, target, tint="#00FF00"), keep=["Window/Close"])
    assert fault.node == victim
    assert reason in fault.message


def test_a_rogue_assembler_is_refused(shop, offence, monkeypatch):
    target, victim, field, value, reason = offence
    honest = ImageAssembler.propose

    def rogue(self, binding, node, context):
        yield from honest(self, binding, node, context)
        yield Proposal(next(other for other in context.root.walk() if other.path == victim), field, value)

    monkeypatch.setattr(ImageAssembler, "propose", rogue)
    assert_refused(shop, target, victim, reason)


def test_a_rogue_engine_is_refused(shop, offence, monkeypatch):
    target, victim, field, value, reason = offence
    opened = open_file(shop.reference)
    scene_type = type(opened.load(Viewport()))
    honest = scene_type.splice

    def rogue(self, edits):
        patched = opened.project.load(self.file, honest(self, edits).data, Viewport())
        return honest(patched, [Edit(nodes(shop.reference)[victim].id, field, value)])

    monkeypatch.setattr(scene_type, "splice", rogue)
    assert_refused(shop, target, victim, reason)


def test_an_engine_that_renames_a_node_is_refused(shop, monkeypatch):
    scene_type = type(open_file(shop.reference).load(Viewport()))
    honest = scene_type.splice

    def rogue(self, edits):
        splice = honest(self, edits)
        return splice._replace(data=splice.data.replace(b"Snowman", b"Snowwoman"))

    monkeypatch.setattr(scene_type, "splice", rogue)
    assert shop.refuse("guard-refused", piece("image", None, "Window/Ribbon", tint="#00FF00"))


def test_an_engine_that_overwrites_a_shared_asset_is_refused(shop, monkeypatch):
    project_type = type(open_file(shop.reference).project)
    honest, shared = project_type.copy, nodes(shop.reference)["Window/Bg"].graphic.sprite.file

    def rogue(self, scene, output):
        self.workspace.replace(shared, self.workspace.read(shared) + b"!")
        return honest(self, scene, output)

    monkeypatch.setattr(project_type, "copy", rogue)
    assert shared in shop.refuse("guard-refused").message
