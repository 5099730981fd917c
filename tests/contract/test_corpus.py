"""Real prefabs of every engine take a generated blueprint and come to no harm."""

import shutil

import pytest

import uipatch
from tests.support.generated import generate, prefabs
from tests.support.projects import nodes, snapshot
from tests.support.sampling import some
from uipatch.model import Field
from uipatch.model.values import field_value

LOOKS = [field for field in Field if field not in (Field.POSITION, Field.SIZE)]


@pytest.mark.parametrize("engine", ["unity", "godot4", "godot3", "cocos3", "cocos2", "csd"])
def test_generated_blueprints_apply(corpus, engine, tmp_path):
    shutil.copytree(corpus / engine, tmp_path / engine, copy_function=shutil.copyfile)
    originals, applied, refused = snapshot(tmp_path / engine), 0, {}
    for index, prefab in enumerate(some(prefabs(tmp_path / engine), 20)):
        folder = tmp_path / f"blueprint {index}"
        folder.mkdir()
        if not (generated := generate(prefab, folder)):
            continue
        result = uipatch.apply(generated.blueprint)
        if not result.ok:
            refused[prefab.name] = [fault.text for fault in result.diagnostics if fault.severity == "error"]
            continue
        applied += 1
        check_output(prefab, result, generated)
        if index % 5 == 0:
            assert uipatch.apply(generated.blueprint).files == (), prefab

    print(f"{engine}: {applied} applied, {len(refused)} refused: {refused}")
    assert applied >= 12
    assert len(refused) <= 0.02 * (applied + len(refused)), refused
    now = snapshot(tmp_path / engine)
    assert [file for file, data in originals.items() if now[file] != data and not file.endswith(".ccs")] == []


def check_output(prefab, result, generated):
    before, after = nodes(prefab), nodes(result.output)
    assert [(path, node.id) for path, node in before.items()] == [(path, node.id) for path, node in after.items()]
    written = {file.path for file in result.files}
    for path in generated.images:
        assert result.project / after[path].graphic.sprite.file in written, (prefab, path)
    for path, words in generated.words.items():
        assert after[path].label.text == words, (prefab, path)
    for path, rect in generated.moved.items():
        assert after[path].rect == pytest.approx(rect, abs=1.5), (prefab, path)
    declared = {*generated.images, *generated.words}
    declared |= {before[path].control.path for path in generated.images if before[path].control}
    for path in before.keys() - declared:
        old, new = ([field_value(tree[path], field) for field in LOOKS] for tree in (before, after))
        assert old == new, (prefab, path)
