"""Copies of projects to patch, and ways to see what a run did to them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import uipatch

REPOSITORY = Path(__file__).parents[2]
DESIGNS = REPOSITORY / "sample_projects" / "designs"
ENGINES = ("unity", "godot", "cocos_creator", "cocos_studio")


def snapshot(folder):
    """Every file but uipatch's own state."""
    files = (path for path in folder.rglob("*") if path.is_file() and ".uipatch" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def codes(result, severity="error"):
    return [fault.code for fault in result.diagnostics if fault.severity == severity]


def fault(result, code):
    found = [fault for fault in result.diagnostics if fault.code == code]
    assert found, f"no {code} among {result.diagnostics}"
    return found[0]


def nodes(path, **options):
    return {node.path: node for node in uipatch.inspect(path, **options).root.walk()}


def cli(*arguments, cwd=None, env=None):
    command = [sys.executable, "-m", "uipatch", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | {"UIPATCH_DEBUG": "1"} | (env or {}), capture_output=True, encoding="utf-8"
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


class Shop:
    """One engine's sample project in a folder of its own, with a blueprint beside it."""

    def __init__(self, folder, engine="unity"):
        self.folder, self.engine = folder.resolve(), engine
        self.root = self.folder / "game"
        shutil.copytree(REPOSITORY / "sample_projects" / engine, self.root, ignore=_left_by_examples)
        self.reference = self.prefab("shop")
        self.blueprint = self.folder / "shop.yaml"
        self.output = self.reference.with_stem("New")

    def prefab(self, name):
        files = (path for path in self.root.rglob("*") if path.suffix in (".prefab", ".tscn", ".csd"))
        return next(path for path in files if path.stem.lower().replace("_", "") == name.lower())

    def typed(self, path):
        return Path(os.path.relpath(path, self.folder)).as_posix()

    def write(self, *pieces, file=None, **header):
        """One line for each key, then one for each piece."""
        keys = {"version": 1, "reference": self.reference, "output": self.output, "design": DESIGNS / "spring.psd"}
        keys = {key: self.typed(v) if isinstance(v, Path) else v for key, v in (keys | header).items() if v is not None}
        lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items()]
        lines += ["pieces:", *(f"  - {json.dumps(piece, ensure_ascii=False)}" for piece in pieces)]
        path = self.folder / file if file else self.blueprint
        path.write_text("\n".join(lines) + "\n", "utf-8")
        return path

    def plan(self, *pieces, **header):
        return uipatch.plan(self.write(*pieces, **header))

    def apply(self, *pieces, **header):
        result = uipatch.apply(self.write(*pieces, **header))
        assert result.ok, [fault.text for fault in result.diagnostics if fault.severity == "error"]
        return result

    def refuse(self, code, *pieces, **header):
        """The fault, after checking that nothing was written."""
        self.write(*pieces, **header)
        before = snapshot(self.folder)
        result = uipatch.apply(self.blueprint)
        assert not result.ok
        assert snapshot(self.folder) == before
        return fault(result, code)

    def retype(self, path, old, new):
        """A colleague's edit."""
        data = path.read_bytes()
        assert old.encode() in data
        path.write_bytes(data.replace(old.encode(), new.encode()))


def _left_by_examples(folder, names):
    return [name for name in names if name == ".uipatch" or "_spring" in name or "_autumn" in name]


def piece(assembler, source, target, **options):
    return {"assembler": assembler, "target": target} | ({"source": source} if source else {}) | options
