import numpy as np
import pytest
from PIL import Image

from sample_projects.maker.psd import Pixels
from uipatch.model import UipatchError

RED, GREEN, BLUE, WHITE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4, (0,) * 4


def block(name, color, x=20, y=20, width=40, height=30, **options):
    return Pixels(name, Image.new("RGBA", (width, height), color), x, y, **options)


def layer(design, path):
    return next(member for member in design.root.walk() if member.path == path)


def cut(design, *paths, without=(), **options):
    left_out = frozenset(layer(design, path) for path in without)
    return design.cut([layer(design, path) for path in paths], without=left_out, **options)


def at(cutout, x, y):
    """The pixel at a place in the design."""
    return cutout.image.getpixel((x - cutout.box.x, y - cutout.box.y))


def distance(one, other):
    return np.abs(np.asarray(one, int) - np.asarray(other, int)).max()


def refusal(action, *arguments, **options):
    with pytest.raises(UipatchError) as caught:
        action(*arguments, **options)
    return caught.value.diagnostics[0]


def with_blocks(path, name, *, ranges=None, **blocks):
    """Give a layer tagged blocks and "Blend If" ranges that the sample writer has no words for."""
    from psd_tools.psd import PSD
    from psd_tools.psd.tagged_blocks import TaggedBlock

    with path.open("rb") as stream:
        psd = PSD.read(stream)
    record = next(r for r in psd.layer_and_mask_information.layer_info.layer_records if r.name == name)
    for key, data in blocks.items():
        record.tagged_blocks[key.encode()] = TaggedBlock(key=key.encode(), data=data)
    if ranges:
        record.blending_ranges.composite_ranges, record.blending_ranges.channel_ranges = ranges, []
    changed = path.with_name(f"changed-{path.name}")
    with changed.open("wb") as stream:
        psd.write(stream)
    return changed


def signed_by_photoshop(data):
    """The self-check trusts only a merged image that bears Photoshop's name."""
    name = "Adobe Photoshop".encode("utf-16-be")
    version = b"\0\0\0\1\1" + ((len(name) // 2).to_bytes(4) + name) * 2 + b"\0\0\0\1\0"
    resources = b"8BIM\4\x21\0\0" + len(version).to_bytes(4) + version
    return data[:30] + len(resources).to_bytes(4) + resources + data[34 + int.from_bytes(data[30:34]) :]
