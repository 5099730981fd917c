"""References that Godot could not follow."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from uipatch.engines.godot.tree import ROOT, follow
from uipatch.engines.godot.values import Call, External, parts, string
from uipatch.model import Diagnostic
lazy from uipatch.engines.godot.scene import GodotScene


def check(scene: GodotScene) -> Iterator[Diagnostic]:
    document, library = scene.document, scene.library

    def fault(code: str, message: str, offset: int) -> Diagnostic:
        return Diagnostic(code, message, file=scene.file, line=document.line(offset))

    for call, offset in document.dangling:
        yield fault("broken-reference", f"No earlier entry has the id in {call.name}{list(call.args)}.", offset)
    for section in document.tagged("ext_resource"):
        assert isinstance(section.resource, External)
        file, path = section.resource.file, string(section.attribute("path"))
        if not library.has(file):
            code = "missing-sprite" if section.resource.type.startswith("Texture") else "broken-reference"
            yield fault(code, f"{file} does not exist.", section.start)
        elif file != (named := library.locate(posixpath.dirname(scene.file), path)) and library.has(named):
            yield fault(
                "stale-uid", f"The uid beside {named} is that of {file}, which Godot loads instead.", section.start
            )
    if any(not element.classes for element in scene.elements.values()):
        return  # Paths may lead into a scene that could not be read.
    for section in document.tagged("connection", "editable"):
        for path in (string(section.attribute(name)) for name in ("from", "to", "path")):
            if path and not follow(scene.elements[ROOT], path, scene.elements):
                yield fault("broken-reference", f"The [{section.tag}] names {path}, which is no node.", section.start)
    for element in scene.elements.values():
        for key, entry in element.block.entries.items() if element.block else ():
            paths = (
                string(p).partition(":")[0] for p in parts(entry.value) if isinstance(p, Call) and p.name == "NodePath"
            )
            # One that starts above the root or at `/` leads into whichever scene holds this one.
            for path in (p for p in paths if not p.startswith("/") and p.count("..") < len(list(element.lineage()))):
                if not follow(element, path, scene.elements):
                    message = f"`{key}` of {element.id} names {path}, which is no node."
                    yield replace(fault("broken-reference", message, entry.start), severity="warning")
