"""What to damage, and the commands that read it. A trial raises unless each command gives a result or a diagnostic."""

import json
import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import uipatch
from tests.reliability.mutants import mutate
from tests.support.generated import generate
from tests.support.projects import snapshot
from uipatch.blueprint.actions import load_actions
from uipatch.workspace.index import FileIndex

SETTINGS = """version: 1
canvas: 1280x720
sprite_folder: "{sprites}/{{design}}"
protected: ["**/Vendor", Plugins]
components: {{a.prefab: A button}}
rules:
  names: {{sprite: "[a-z0-9_]+", node: ".+"}}
"""
ACTIONS = "version: 1\nactions:\n  - hover: Window/Buy\n  - wait: 30\n  - screenshot: closed\n  - click: Window/Close\n"


@dataclass
class Target:
    files: list[Path]
    commands: list
    """Each runs only if the one before it was not refused."""
    folder: Path | None = None
    """For commands that may write: what has to stay as it is when they refuse."""

    def trial(self, chance):
        file = chance.choice(self.files)
        self.survive(file, mutate(file.read_bytes(), chance))

    def survive(self, file, data):
        """The diagnostics that this content of the file gives. After an exception the file keeps it."""
        whole, faults = file.read_bytes(), []
        spare = self.folder and shutil.copytree(self.folder, self.folder.with_name("spare"))
        file.write_bytes(data)
        before = self.folder and snapshot(self.folder)
        for command in self.commands:
            try:
                result = command()
            except uipatch.UipatchError as error:
                faults += error.diagnostics
                break
            if hasattr(result, "to_json"):
                json.dumps(result.to_json(), allow_nan=False)
            faults += getattr(result, "diagnostics", ())
        if spare:
            assert snapshot(self.folder) == before or not any(fault.severity == "error" for fault in faults)
            shutil.rmtree(self.folder)
            spare.rename(self.folder)
        file.write_bytes(whole)
        return faults


def prefab(file, folder):
    """The prefab, and as often any of the sidecars, images, fonts, clips and nested prefabs that it leads to."""
    made = generate(file, folder, most=2)
    original = shutil.copyfile(file, folder / f"original{file.suffix}")
    commands = [partial(uipatch.inspect, file), partial(uipatch.check, file), partial(uipatch.render, file, scale=0.1)]
    commands += [partial(uipatch.diff, original, file), *([partial(uipatch.plan, made.blueprint)] if made else [])]
    inputs = uipatch.plan(made.blueprint).inputs if made else {file: True}
    read = sorted(path for path, found in inputs.items() if found and path.parent != folder)
    return Target(read + [file] * len(read), commands)


def design(file, folder):
    copy = shutil.copyfile(file, folder / "design.psd")
    last = list(uipatch.inspect(copy).root.walk())[-1].path
    commands = [
        partial(uipatch.inspect, copy),
        partial(uipatch.render, copy),
        partial(uipatch.render, copy, layer=last),
    ]
    return Target([copy], commands)


def blueprint(shop):
    made = generate(shop.reference, shop.folder, most=1)
    return Target([made.blueprint], [partial(uipatch.plan, made.blueprint)])


def settings(shop):
    file = shop.root / "uipatch.yaml"
    file.write_text(SETTINGS.format(sprites=shop.reference.parent.relative_to(shop.root).as_posix()), "utf-8")
    return Target([file], [partial(uipatch.check, shop.reference), *blueprint(shop).commands])


def lock(shop):
    """Of a patch in place, whose old values the next run puts back."""
    made = generate(shop.reference, shop.folder, most=1, in_place=True)
    assert uipatch.apply(made.blueprint).ok
    generate(shop.reference, shop.folder, seed=1, most=1, in_place=True)
    return Target([made.blueprint.with_suffix(".lock")], [partial(uipatch.plan, made.blueprint)])


def saved_plan(shop):
    file = shop.folder / "plan.json"
    uipatch.save_plan(uipatch.plan(generate(shop.reference, shop.folder, most=1).blueprint), file)
    return Target([file], [partial(uipatch.apply_plan, file)], shop.folder)


def undo_record(shop):
    made = generate(shop.reference, shop.folder, most=1, in_place=True)
    assert uipatch.apply(made.blueprint).ok
    return Target(list(shop.root.glob(".uipatch/undo/*/*.json")), [partial(uipatch.undo, made.blueprint)], shop.folder)


def index_cache(shop):
    file = shop.root / ".uipatch" / "index" / "sizes.json"
    file.parent.mkdir(parents=True)
    stats = {path.relative_to(shop.root).as_posix(): path.stat() for path in shop.root.rglob(f"*{shop.output.suffix}")}
    stamps = {name: status.st_mtime_ns + status.st_size for name, status in stats.items()}
    file.write_text(json.dumps({"stamps": stamps, "values": dict.fromkeys(stamps, "x")}), "ascii")
    return Target(
        [file], [lambda: " ".join(FileIndex(shop.root).extracts("sizes", (shop.output.suffix,), str).values())]
    )


def actions(shop):
    file = shop.folder / "actions.yaml"
    file.write_text(ACTIONS, "utf-8")
    return Target([file], [partial(load_actions, file)])


def ir(shop):
    file, source = shop.folder / "ir.yaml", generate(shop.reference, shop.folder, most=2).blueprint.with_suffix(".psd")
    uipatch.new(source, ir=file)
    return Target([file], [partial(uipatch.new, file, shop.output, reuse=False)], shop.folder)


OWN_FORMATS = (blueprint, settings, lock, saved_plan, undo_record, index_cache, actions, ir)
