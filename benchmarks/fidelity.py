"""How closely each tool draws the corpus's designs, against the image that Photoshop stored. Needs UIPATCH_CORPUS.

    python -m benchmarks.fidelity [uipatch] [psd-tools] [psdparse]

A picture passes when under 1% of its pixels are off by more than 8/255, both laid on mid-grey. The same is asked of
each sprite's own box, so that a wrong button cannot hide on a large screen. psd-tools decodes the reference.
"""

import logging
import re
import sys
from collections.abc import Callable, Iterator
from functools import reduce
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops
from psd_tools import PSDImage

from benchmarks.measure import corpus as corpus_folder
from uipatch.design import open_design
from uipatch.model import UipatchError

Edges = tuple[int, int, int, int]


def draw_with_uipatch(path: Path) -> Image.Image:
    with open_design(path) as design:
        return design.render()


def draw_with_psd_tools(path: Path) -> Image.Image:
    return _drawable(PSDImage.open(path).composite(ignore_preview=True))


def draw_with_psdparse(path: Path) -> Image.Image:
    import psdparse

    file = psdparse.PSDFile()
    file.load(str(path))
    return Image.frombytes("RGBA", (file.header.width, file.header.height), file.composite()[0], "raw", "BGRA")


TOOLS: dict[str, Callable[[Path], Image.Image]] = {
    "uipatch": draw_with_uipatch,
    "psd-tools": draw_with_psd_tools,
    "psdparse": draw_with_psdparse,
}


def designs(corpus: Path, *folders: str) -> list[Path]:
    return sorted(*(corpus / "psd" / folder).rglob("*.ps[db]") for folder in folders)


def stored_image(path: Path, *, srgb: bool = True) -> Image.Image | None:
    return _drawable(PSDImage.open(path).topil(apply_icc=srgb))


def _drawable(image: Image.Image | None) -> Image.Image | None:
    """Pillow would take a Lab image's padding byte for its alpha."""
    return image.convert("RGB") if image and image.mode == "LAB" else image


def off(image: Image.Image, reference: Image.Image) -> np.ndarray:
    """Which pixels differ by more than 8/255."""
    grey = Image.new("RGBA", reference.size, (128, 128, 128, 255))
    difference = ImageChops.difference(*(Image.alpha_composite(grey, i.convert("RGBA")) for i in (image, reference)))
    return np.asarray(reduce(ImageChops.lighter, difference.split())) > 8


def passes(wrong: np.ndarray) -> bool:
    return bool(wrong.mean() < 0.01)


def sprite_boxes(path: Path) -> Iterator[Edges]:
    """The part on the canvas of each visible layer's sprite."""
    with open_design(path) as design:
        for layer in design.root.walk():
            if layer.visible and not layer.children:
                try:
                    box = design.cut([layer], check=False).box.intersection(design.root.rect)
                except UipatchError:
                    continue
                if not box.empty:
                    yield int(box.x), int(box.y), int(box.right), int(box.bottom)


def generator_cuts(corpus: Path) -> Iterator[tuple[str, bool]]:
    """For each unscaled PNG that Photoshop itself exported, whether uipatch cuts the same."""
    for path in designs(corpus, "features/adobe-generator"):
        with open_design(path) as design:
            for layer in design.root.walk():
                for name in re.findall(r"(?:^|, |100% )([\w-]+\.png)", layer.name):
                    # Photoshop pads a masked layer's export to the mask's box.
                    exported = Image.open(next(path.parent.rglob(name))).convert("RGBA")
                    exported = exported.crop(exported.getbbox())
                    image = design.cut([layer], text=True, group_masks=False).image
                    yield name, image.size == exported.size and passes(off(image, exported))


def report(title: str, paths: list[Path], tools: list[str]) -> None:
    files: dict[str, list[bool]] = {tool: [] for tool in tools}
    sprites: dict[str, list[bool]] = {tool: [] for tool in tools}
    for path in paths:
        if not (reference := stored_image(path)):
            continue
        boxes = list(sprite_boxes(path))
        for tool in tools:
            # psdparse applies no colour profile, so it is judged without one.
            wrong = off(TOOLS[tool](path), stored_image(path, srgb=False) if tool == "psdparse" else reference)
            files[tool].append(passes(wrong))
            sprites[tool] += [passes(wrong[top:bottom, left:right]) for left, top, right, bottom in boxes]
            if tool == "uipatch" and not passes(wrong):
                print(f"  uipatch misses {path.name}: {wrong.mean():.1%} off")
    print(title)
    for tool in tools:
        counts = (f"{sum(results[tool])} of {len(results[tool])}" for results in (files, sprites))
        print("  {:<10} {} files, {} sprites".format(tool, *counts), flush=True)


def main() -> None:
    logging.disable(logging.WARNING)
    corpus, tools = corpus_folder(), sys.argv[1:] or list(TOOLS)
    report("UI designs", designs(corpus, "ui", "pairs"), tools)
    report("Feature files", designs(corpus, "features"), tools)
    cuts = dict(generator_cuts(corpus))
    print(f"Photoshop's own cuts: {sum(cuts.values())} of {len(cuts)}")
    for name in (name for name in cuts if not cuts[name]):
        print(f"  misses {name}")


if __name__ == "__main__":
    main()
