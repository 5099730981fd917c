import shutil

import pytest

import uipatch
from tests.support.projects import DESIGNS, codes, piece, snapshot

PIECES = (piece("image", "Panel/Ribbon", "Window/Ribbon"), piece("text", "Panel/Title", "Window/Title"))


@pytest.fixture
def saved(shop):
    shutil.copy(DESIGNS / "spring.psd", shop.folder)
    plan = shop.plan(*PIECES, design="spring.psd")
    uipatch.save_plan(plan, shop.folder / "out" / "plan.json")
    return plan


def test_a_saved_plan_writes_what_was_reviewed_in_another_checkout(shop, saved, tmp_path_factory):
    other = shutil.copytree(shop.folder, tmp_path_factory.mktemp("ci") / "checkout")
    assert uipatch.apply_plan(other / "out" / "plan.json").ok
    assert all((other / file.path.relative_to(shop.folder)).read_bytes() == file.data for file in saved.files)


@pytest.mark.parametrize(
    "file", ["shop.yaml", "spring.psd", "game/Assets/UI/Shop.prefab", "game/Assets/UI/ShopCell.prefab"]
)
def test_a_changed_input_makes_it_stale(shop, saved, file):
    with (shop.folder / file).open("ab") as stream:
        stream.write(b"\n")
    before = snapshot(shop.folder)
    result = uipatch.apply_plan(shop.folder / "out" / "plan.json")
    assert codes(result) == ["plan-stale"]
    assert file in result.diagnostics[0].message
    assert snapshot(shop.folder) == before


def test_an_edited_plan_is_refused(shop, saved):
    shop.retype(shop.folder / "out" / "plan.json", "Spring Festival", "Something else")
    assert codes(uipatch.apply_plan(shop.folder / "out" / "plan.json")) == ["plan-stale"]


def test_check_fails_while_anything_is_pending(shop, saved):
    assert codes(uipatch.plan(shop.blueprint, check=True)) == ["changes-pending"]
    uipatch.apply(shop.blueprint)
    assert uipatch.plan(shop.blueprint, check=True).ok
