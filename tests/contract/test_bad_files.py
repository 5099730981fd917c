"""Damaged input, on every engine's sample: a fault that names the cause, and nothing written."""

import pytest

import uipatch
from tests.support.projects import piece, snapshot

TITLE = piece("text", "Panel/Title", "Window/Title")
LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"


@pytest.mark.parametrize(
    ("content", "code"), [(b"", "file-empty"), (b" \n", "file-empty"), (LFS_POINTER, "lfs-pointer")]
)
def test_a_reference_with_nothing_in_it(shop, content, code):
    shop.reference.write_bytes(content)
    assert shop.reference.name in shop.refuse(code, TITLE).message


@pytest.mark.parametrize("damage", ["cut in a line", "binary"])
def test_a_damaged_reference(shop, damage):
    data = shop.reference.read_bytes()
    cut = data.index(b"Ribbon") + 3
    shop.reference.write_bytes(data[:cut] if damage == "cut in a line" else bytes(range(256)) * 8)
    shop.write(TITLE)
    files = snapshot(shop.folder)
    result = uipatch.apply(shop.blueprint)
    assert not result.ok
    assert shop.reference.name in result.diagnostics[0].file + result.diagnostics[0].message
    assert result.diagnostics[0].code != "node-not-found"
    assert snapshot(shop.folder) == files
