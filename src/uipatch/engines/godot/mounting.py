"""Swaps an instance's scene, appends an instance, or sets a script's scene variable."""

import re
from collections.abc import Iterator

from uipatch.engines.godot.containers import is_managed
from uipatch.engines.godot.draft import Draft
from uipatch.engines.godot.tree import ROOT, Element, Expander, block_id, child_id, follow, is_below, is_override
from uipatch.engines.godot.values import ABSENT, Call, External, Value, construct, parts, string
from uipatch.model import refuse
from uipatch.model.paths import listing
lazy from uipatch.engines.godot.scene import GodotScene

_BUTTON_SIGNALS = ("pressed", "toggled", "button_down", "button_up")
# What the editor states on an instance by itself.
_EDITORS_OWN = ("layout_mode", "anchors_preset", "metadata/_edit_", "__meta__")
_PLACEMENT = ("margin_", "offset_", "anchor_")
_POSE = {
    "position": construct("Vector2", 0, 0),
    "rotation": 0.0,
    "scale": construct("Vector2", 1, 1),
    "pivot_offset": construct("Vector2", 0, 0),
}


def mounted_id(element: Element) -> str:
    """The instance that a mount appends is known by its name."""
    return child_id(element.id, f"{element.name}Mounted")


def mounted(element: Element) -> Element | None:
    return next((c for c in element.children if c.id == mounted_id(element) and c.source and not c.nested), None)


def additions(instance: Element) -> Iterator[str]:
    """A mount writes a bare header, so all else in and under it is somebody's."""
    if instance.block and instance.block.attribute("groups"):
        yield "its groups"
    for element in instance.walk():
        path = element.id.removeprefix(f"{instance.id}/")
        if element is not instance and not element.nested:
            yield f"the node {path}"
            continue
        automatic = _EDITORS_OWN + (_PLACEMENT if is_managed(element) else ())
        for key, value in element.local.items():
            if not key.startswith(automatic) and value != element.inherited(key):
                yield key if element is instance else f"{key} of {path}"


def pose(element: Element) -> dict[str, Value]:
    """Its position, rotation and scale, other than a control's anchors and offsets."""
    return {element.key(name): element.get(name, default) for name, default in _POSE.items()}


def overrides_in(instance: Element) -> dict[str, dict[str, Value]]:
    """This file's lines for the nodes that the instance brought, by node id."""
    return {e.id: e.local for e in _brought(instance) if e.block and is_override(e.block)}


def _brought(instance: Element) -> Iterator[Element]:
    for child in instance.children:
        if child.nested:
            yield child
            yield from _brought(child)


def set_slot(draft: Draft, element: Element, slot: str, file: str) -> None:
    """A variable that holds a path keeps holding one."""
    old = element.get(slot)
    if not isinstance(old, str):
        draft.put(element, slot, External(file))
    elif draft.themes.library.locate("", old) != file:
        draft.put(element, slot, (old.startswith("uid://") and draft.themes.library.uid(file)) or f"res://{file}")


def mount(scene: GodotScene, draft: Draft, element: Element, file: str | None) -> list[str]:
    """Returns the nodes whose overrides are lost. None for `file` takes an appended instance away again."""
    instance = element if element.source else mounted(element)
    if instance and instance.source == External(file or ""):
        return []
    if file is None:
        if instance and instance is not element:
            _refuse_dangling(scene, instance, {inner.id for inner in instance.walk()}, None)
            draft.changes.dropped |= {inner.id for inner in instance.walk()}
        return []
    nodes = _read(scene, file)
    if instance is None and mounted_id(element) in scene.elements:
        raise refuse("name-taken", f"{mounted_id(element)} already exists, and is no instance.", "Rename it.")
    draft.changes.instances[instance.id if instance else mounted_id(element)] = file
    if instance is element:
        _keep_pose(scene, draft, element, nodes[ROOT], file)
    return _keep_what_matches(scene, draft, instance, nodes) if instance else []


def _read(scene: GodotScene, file: str) -> dict[str, Element]:
    if not file.endswith(".tscn"):
        raise refuse("not-a-prefab", f"{file} is no Godot text scene (.tscn), so it cannot be mounted.")
    document = scene.library.document(file, scene.library.workspace.read(file))
    if document.major != scene.document.major:
        raise refuse("not-a-prefab", f"{file} is a Godot {document.major} scene, and {scene.file} is not.")
    return Expander(scene.library).expand(document)


def _keep_what_matches(scene: GodotScene, draft: Draft, instance: Element, nodes: dict[str, Element]) -> list[str]:
    """Overrides stay where the new scene has a node of the same path and class."""
    prefix = "" if instance.id == ROOT else f"{instance.id}/"
    twins = {inner: nodes.get(inner.id.removeprefix(prefix)) for inner in _brought(instance)}
    vanished = {inner.id for inner, twin in twins.items() if twin is None}
    _refuse_dangling(scene, instance, vanished, nodes[ROOT])
    changed = {inner.id for inner, twin in twins.items() if twin and not twin.is_a(*inner.classes[:1])}
    lost = [node for node in overrides_in(instance) if node in vanished | changed]
    # Blocks for the insides of a scene that was missing cannot be told apart by class.
    blocks = map(block_id, filter(is_override, scene.document.tagged("node")))
    unknown = (node for node in blocks if is_below(node, instance.id) and node not in scene.elements)
    lost += [node for node in unknown if node.removeprefix(prefix) not in nodes]
    draft.changes.dropped |= {*lost, *vanished}
    return lost


def _keep_pose(scene: GodotScene, draft: Draft, element: Element, source: Element, file: str) -> None:
    """What the mount point inherited from its old scene it now has to state."""
    if not element.classes:
        return
    if any(element.is_a(base) != source.is_a(base) for base in ("Control", "Node2D")):
        message = f"The root of {file} is not the kind of node that can stand where a {element.classes[0]} does."
        raise refuse("mount-mismatch", message, "Mount it under a plain node instead.")
    beneath, inherited = pose(source), {element.key(name): default for name, default in _POSE.items()}
    for key, value in pose(element).items():
        if value != beneath[key]:
            draft.write(element, key, value)
        elif value != (inherited[key] if element.inherited(key) is None else element.inherited(key)):
            draft.write(element, key, ABSENT)
    if element.is_a("Control") and not is_managed(element):
        draft.place(element, scene.layout.placements[element], source)


def _refuse_dangling(scene: GodotScene, instance: Element, vanished: set[str], source: Element | None) -> None:
    found = [*_references(scene, instance, vanished), *(_lost_signals(scene, instance, source) if source else ())]
    if found:
        message = f"Changing the scene at {instance.id} would break {listing(dict.fromkeys(found), 5)}."
        remedy = "Give the new scene nodes and signals of the same names, or remove those references first."
        raise refuse("dangling-reference", message, remedy)


def _references(scene: GodotScene, instance: Element, vanished: set[str]) -> Iterator[str]:
    for connection in scene.document.tagged("connection"):
        for end in {string(connection.attribute(name)) for name in ("from", "to")} & vanished:
            yield f"the `{string(connection.attribute('signal'))}` connection of {end}"
    for element in scene.elements.values():
        if element.id in vanished:
            tracks = (t for t in scene.tracks.get(element, ()) if not is_below(t.player.id, instance.id) or t.local)
            yield from (f'the animation "{track.clip}" of {element.id}' for track in tracks)
            continue
        if element.parent and element.parent.id in vanished:
            yield f"{element.id}, which was added under one of its nodes"
        for key, value in element.local.items():
            paths = (string(part) for part in parts(value) if isinstance(part, Call) and part.name == "NodePath")
            targets = (follow(element, path.partition(":")[0], scene.elements) for path in paths)
            yield from (f"`{key}` of {element.id}" for target in targets if target and target.id in vanished)
    for ancestor in list(instance.lineage())[1:]:
        named = re.findall(r'(?:\$"?|[nN]ode(?:<\w+>)?\(")([\w/]+)', _script(scene, ancestor))
        yield from (
            f"${path} in the script of {ancestor.name}" for path in named if child_id(ancestor.id, path) in vanished
        )


def _lost_signals(scene: GodotScene, instance: Element, source: Element) -> Iterator[str]:
    old, new = (set(re.findall(r"^signal\s+(\w+)", _script(scene, e), re.MULTILINE)) for e in (instance, source))
    lost = set() if "script" in instance.local else old - new
    lost |= set(_BUTTON_SIGNALS) - new if instance.is_a("BaseButton") and not source.is_a("BaseButton") else set()
    for connection in scene.document.tagged("connection"):
        if connection.attribute("from") == instance.id and (signal := string(connection.attribute("signal"))) in lost:
            yield f"the `{signal}` connection of {instance.id}"


def _script(scene: GodotScene, element: Element) -> str:
    return scene.library.script(element.get("script"))
