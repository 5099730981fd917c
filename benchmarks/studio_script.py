"""The baseline: what a studio would write with psd-tools and unityparser. It checks nothing.

python -m benchmarks.studio_script FOLDER DESIGN... [PREFAB]
"""

import hashlib
import sys
from pathlib import Path

from psd_tools import PSDImage


def cut(design: Path, folder: Path) -> list[Path]:
    """A PNG for each visible top-level group."""
    sprites = []
    for number, layer in enumerate(PSDImage.open(design)):
        if layer.is_group() and layer.visible and (image := layer.composite(include_effects=True)):
            sprites.append(folder / f"{number}.png")
            image.convert("RGBA").save(sprites[-1])
    return sprites


def patch(prefab: Path, sprites: list[Path], folder: Path) -> None:
    from unityparser import UnityDocument

    document = UnityDocument.load_yaml(prefab)
    for image, sprite in zip(document.filter(attributes=("m_Sprite",)), sprites, strict=False):
        image.m_Sprite["guid"] = hashlib.md5(sprite.name.encode()).hexdigest()
    document.dump_yaml(folder / prefab.name)


def main() -> None:
    folder, *files = map(Path, sys.argv[1:])
    sprites = [*cut(file, folder) for file in files if file.suffix == ".psd"]
    if files[-1].suffix == ".prefab":
        patch(files[-1], sprites, folder)


if __name__ == "__main__":
    main()
