"""How well and how fast `draft` matches. Accuracy and the real pair need UIPATCH_CORPUS.

    python -m benchmarks.drafting accuracy [--tuning] [--seeds N]
    python -m benchmarks.drafting pair
    python -m benchmarks.drafting speed

A bound part is right only if `plan` resolves it to exactly the layers that were drawn for it. Open questions count
against recall. The matcher was tuned on the `TUNING` projects, and by default the others are reported.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.reskin import Part, Truth, reskin
from uipatch.design import open_design
from uipatch.draft.result import Draft
from uipatch.drafting import draft_blueprint
from uipatch.model import Layer
from uipatch.model.paths import find
from uipatch.patch.assemble import no_progress
from uipatch.patch.planner import Work, planning

REPOSITORY = Path(__file__).parents[1]
ENGINES = ("unity", "godot4", "godot3", "cocos3", "cocos2", "csd")
TUNING = {
    *("piratepanic", "screennavigator", "starforce", "matrix-zh", "backpack", "oops", "ui-demo", "ui-demo-migrated"),
    *("catan", "deck-builder", "tanks-of-freedom", "card-game", "widget-samples"),
}
SUFFIXES = (".prefab", ".unity", ".tscn", ".scene", ".fire", ".csd")


def bound_parts(work: Work) -> dict[Part, set[int]]:
    """What the plan itself makes of the blueprint: for each part, the ids of the layers that it draws or reads."""
    context, parts = work.context, {}

    def drawn(layer: Layer) -> Iterator[int]:
        if not layer.children:
            yield layer.id
        for child in layer.children:
            if child.shown and not child.type and child not in context.used and child not in context.excluded:
                yield from drawn(child)

    for task in work.resolved.tasks:
        binding, role = task.binding, {"list": "image"}.get(task.assembler.name, task.assembler.name)
        if role != "layout":
            sources = {role: binding.layers} | {
                field.partition(".")[2]: v for (field, _), v in binding.variants.items()
            }
            parts |= {(binding.node.path, key): {*drawn(top) for top in tops} for key, tops in sources.items() if tops}
    return parts


def score(draft: Draft, truth: Truth) -> Counter[str]:
    with planning(draft.path, None, no_progress, draft.text.encode()) as work:
        parts, passes = bound_parts(work), work.plan.ok
        laid_out = {task.binding.node.path for task in work.resolved.tasks if task.assembler.name == "layout"}
        # A node needs `layout` to stay behind if its parent moves.
        still = {n.path for n in work.context.root.walk() if truth.moved.isdisjoint(up.path for up in n.lineage())}
        offered = {
            (question.node, question.role): {
                find(work.context.design.root, path, "layer") for path in question.options[0].layers
            }
            for question in draft.questions
        }
    first_ids = {part: {below.id for top in tops for below in top.walk()} for part, tops in offered.items()}
    still &= {node for node, _ in parts.keys() & truth.layers.keys()}
    return Counter(
        screens=1,
        passes=passes,
        parts=len(truth.layers),
        bound=len(parts),
        right=sum(truth.layers.get(part) == ids for part, ids in parts.items()),
        questions=len(offered),
        offered=sum(part in truth.layers and truth.layers[part] <= ids for part, ids in first_ids.items()),
        still=len(still),
        stayed=len(still - laid_out),
    )


def accuracy(folder: Path, tuning: bool, seeds: int) -> None:
    corpus, totals = Path(os.environ["UIPATCH_CORPUS"]), defaultdict(Counter)
    projects = [path for engine in ENGINES for path in sorted((corpus / engine).iterdir()) if path.is_dir()]
    for project in (project for project in projects if (project.name in TUNING) == tuning):
        copy = shutil.copytree(project, folder / project.parent.name / project.name)
        for prefab in sorted(path for path in copy.rglob("*") if path.suffix in SUFFIXES and path.is_file()):
            for seed in range(seeds):
                if truth := reskin(prefab, folder / "new.psd", seed):
                    counts = score(draft_blueprint(prefab, folder / "new.psd", output=folder / "new.yaml"), truth)
                    totals[project.parent.name].update(counts)
        shutil.rmtree(copy)
    columns = "engine, screens, pass, parts, precision, recall, questions, first option right, unmoved left alone"
    print(f"| {columns.replace(',', ' |')} |")
    print("|---" * 9 + "|")
    for name, c in [*totals.items(), ("all", sum(totals.values(), Counter()))]:
        rates = f"{c['right'] / c['bound']:.1%} | {c['right'] / c['parts']:.1%}"
        rest = f"{c['questions']} | {c['offered']} | {c['stayed'] / c['still']:.1%}"
        print(f"| {name} | {c['screens']} | {c['passes']} | {c['parts']} | {rates} | {rest} |")


def scramble(design: Path, copy: Path, seed: int) -> None:
    """The same file with meaningless layer names, written by psd-tools."""
    from psd_tools import PSDImage

    dice, document = random.Random(seed), PSDImage.open(design)
    for layer in document.descendants():
        layer.name = f"Layer {dice.randint(1, 40)} copy {dice.randint(1, 5)}"
    document.save(copy)


def pair(folder: Path) -> None:
    pairs = Path(os.environ["UIPATCH_CORPUS"], "psd", "pairs")
    prefab = next(Path(shutil.copytree(pairs / "baum2-2017", folder / "game")).rglob("Sample.prefab"))
    named = pairs / "baum2-2019" / "Sample.psd"
    scramble(named, folder / "scrambled.psd", 1)
    with open_design(named) as design:
        names = {layer.id: layer.path for layer in design.root.walk()}
    for path in (named, folder / "scrambled.psd"):
        draft = draft_blueprint(prefab, path, output=folder / "pair.yaml")
        with planning(draft.path, None, no_progress, draft.text.encode()) as work:
            print(f"\n{path.name}: plan {'passes' if work.plan.ok else 'fails'}")
            for (node, _), ids in bound_parts(work).items():
                print(f"  {node}  <-  {' + '.join(names[each] for each in sorted(ids))}")
        print("".join(f"  asked: {question.id}\n" for question in draft.questions), end="")


def large_scene(folder: Path, count: int) -> tuple[Path, Path]:
    """A Godot scene of that many images and labels, and a nameless 2x design of as many layers, all nudged."""
    from PIL import Image

    from sample_projects.maker.psd import Pixels, Text, write_psd

    dice, layers = random.Random(1), []
    folder.mkdir()
    (folder / "project.godot").write_text("config_version=5\n")
    Image.new("RGBA", (8, 8), "teal").save(folder / "old.png")
    lines = ["[gd_scene format=3]", '[ext_resource type="Texture2D" path="res://old.png" id="1"]']
    lines.append('[node name="Root" type="Control"]\noffset_right = 2400.0\noffset_bottom = 1500.0')
    for number in range(count):
        x, y, width, height = number % 40 * 60, number // 40 * 60, dice.randint(30, 54), dice.randint(24, 54)
        kind, own = (
            ("TextureRect", 'texture = ExtResource("1")\nexpand_mode = 1') if number % 4 else ("Label", 'text = "0"')
        )
        edges = zip(("left", "top", "right", "bottom"), (x, y, x + width, y + height), strict=True)
        lines += [f'[node name="N{number}" type="{kind}" parent="."]', *(f"offset_{k} = {v}.0" for k, v in edges), own]
        left, top, wide, high = (2 * value + dice.randint(-4, 4) for value in (x + 50, y + 20, width, height))
        art = Image.new("RGBA", (wide, high), tuple(dice.randrange(256) for _ in "rgb"))
        layers.append(Pixels("Layer", art, left, top) if number % 4 else Text("Layer", "12", left, top + 34, 32))
    (folder / "large.tscn").write_text("\n".join(lines) + "\n")
    write_psd(folder / "large.psd", (5000, 3100), layers)
    return folder / "large.tscn", folder / "large.psd"


def speed(folder: Path) -> None:
    """Whole processes with no cache, each including the `plan` that proves the draft."""
    samples = Path(shutil.copytree(REPOSITORY / "sample_projects", folder / "samples"))
    panel = samples / "unity" / "Assets" / "UI" / "Shop.prefab", samples / "designs" / "spring.psd"
    for name, files, runs in (("sample shop", panel, 5), ("1,000 x 1,000", large_scene(folder / "large", 1000), 3)):
        seconds, cpu = [], []
        for _ in range(runs):
            for cache in list(folder.rglob(".uipatch")):
                shutil.rmtree(cache)
            command = [sys.executable, "-m", "uipatch", "draft", *files, "-o", "timed.yaml", "--force"]
            before, started = os.times(), time.perf_counter()
            done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
            seconds.append(time.perf_counter() - started)
            cpu.append(sum(os.times()[2:4]) - sum(before[2:4]))
        wall, used = statistics.median(seconds), statistics.median(cpu)
        print(f"{name}: {wall:.2f} s, {used:.2f} s of CPU. {done.stdout.splitlines()[0]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["accuracy", "pair", "speed"])
    parser.add_argument("--tuning", action="store_true", help="report the projects that the constants were set on")
    parser.add_argument("--seeds", type=int, default=1, help="reskins of each screen")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        if arguments.what == "accuracy":
            accuracy(folder, arguments.tuning, arguments.seeds)
        else:
            {"pair": pair, "speed": speed}[arguments.what](folder)


if __name__ == "__main__":
    main()
