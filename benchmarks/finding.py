"""How often `find` lists the right prefab first, for recoloured and resized pictures of the corpus's prefabs.

    UIPATCH_CORPUS=... python -m benchmarks.finding [SEED] [--misses]

Each query is a flat layer in a PSD: the prefab's preview with its hue turned by 60 to 300 degrees, its saturation and
brightness changed by up to 25%, scaled by 0.5 to 1.6 and stretched by up to 15%. It is sought in its whole project.
Prefabs that draw the same picture, as a variant and its base may, cannot be told apart, and are counted both ways.
"""

import os
import random
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from PIL import Image, ImageEnhance

import uipatch
from sample_projects.maker.psd import Pixels, write_psd
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_project
from uipatch.generate.projects import project_around
from uipatch.model import UipatchError
from uipatch.preview import Painter, content_box
from uipatch.workspace import digest

FORMATS = ("unity", "godot4", "godot3", "cocos3", "cocos2", "csd")
LONGEST_SIDE = 800


def previews(root: Path) -> dict[str, Image.Image]:
    """Of the prefabs that show something."""
    engine, found = project_around(root)[0], {}
    project = open_project(engine, root)
    painter = Painter(project)
    for file in project.workspace.files(engine.suffixes[:1]):
        try:
            node = project.load(file, project.workspace.read(file), Viewport()).root
            area = content_box(node)
            picture = painter.draw(node, area, scale=LONGEST_SIDE / max(LONGEST_SIDE, *area.size))
        except UipatchError:
            continue
        if min(picture.size) >= 8 and picture.getchannel("A").getextrema()[1] > 64:
            found[file] = picture
    return found


def disguised(picture: Image.Image, chance: random.Random) -> Image.Image:
    hue, saturation, value = picture.convert("RGB").convert("HSV").split()
    turn = round(chance.uniform(60, 300) / 360 * 256)
    image = Image.merge("HSV", (hue.point(lambda h: (h + turn) % 256), saturation, value)).convert("RGB")
    for enhance in (ImageEnhance.Color, ImageEnhance.Brightness):
        image = enhance(image).enhance(chance.uniform(0.75, 1.25))
    image.putalpha(picture.getchannel("A"))
    scale, stretch = chance.uniform(0.5, 1.6), chance.uniform(0.85, 1.15)
    return image.resize((round(image.width * scale * stretch), round(image.height * scale)), Image.Resampling.LANCZOS)


def score(root: Path, query: Path, chance: random.Random) -> Counter[str]:
    pictures, tally = previews(root), Counter[str]()
    looks = {file: (picture.size, digest(picture.tobytes())) for file, picture in pictures.items()}
    for file, picture in pictures.items():
        image = disguised(picture, chance)
        write_psd(query, image.size, [Pixels("Layer 1", image)])
        first = uipatch.find(query, "Layer 1", project=root).matches[0].prefab
        tally.update(queries=1, same_file=first == file, same_picture=looks.get(first) == looks[file])
        if looks.get(first) != looks[file] and "--misses" in sys.argv:
            print(f"    {file} -> {first}")
    return tally


def main() -> None:
    corpus, total = Path(os.environ["UIPATCH_CORPUS"]), Counter[str]()
    chance = random.Random(next((int(word) for word in sys.argv[1:] if word.isdigit()), 1))
    with tempfile.TemporaryDirectory() as scratch:
        for name in FORMATS:
            copy = shutil.copytree(corpus / name, Path(scratch).resolve() / name, copy_function=shutil.copyfile)
            files = (path for path in copy.rglob("*") if path.suffix in (".prefab", ".tscn", ".csd"))
            tally = Counter[str]()
            for root in sorted({project_around(folder)[1] for folder in {path.parent for path in files}}):
                tally += score(root, Path(scratch) / "query.psd", chance)
            print(f"{name}: {tally['same_picture']} of {tally['queries']}", flush=True)
            total += tally
    right, exact = (total[key] / total["queries"] for key in ("same_picture", "same_file"))
    print(f"First of {total['queries']} queries: {right:.1%} the right picture, {exact:.1%} the very file")


if __name__ == "__main__":
    main()
