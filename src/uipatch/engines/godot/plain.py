"""A scene as plain data, for the guard and for `diff`.

A resource appears in full under each node that holds it, so a change to a shared one shows on all of them. Keys that
begin with `@` are not properties: they come from a block's header, or from elsewhere in the file.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from uipatch.engines.godot import mounting
from uipatch.engines.godot.containers import is_managed
from uipatch.engines.godot.dialect import theme_item
from uipatch.engines.godot.draft import NAME, Draft
from uipatch.engines.godot.syntax import Section
from uipatch.engines.godot.tree import Element, block_id, is_below, is_override, parent_id
from uipatch.engines.godot.values import Call, External, Resource, Value, parts, spell, string
from uipatch.engines.protocol import Place
from uipatch.model import Json
lazy from uipatch.engines.godot.scene import GodotScene

_ECHOES = ("index", "unique_id", "parent_id_path")


def locate(path: Sequence[str]) -> Place:
    if len(path) > 1 and path[0] == "nodes":
        return Place(path[1], ".".join(path[2:]))
    return Place(None, ".".join(path))


def _add(table: dict[str, Json], key: str, value: Json) -> None:
    """A key that comes twice is data too."""
    while key in table:
        key += " (again)"
    table[key] = value


def _is_holder(key: str) -> bool:
    """Its resource is copied into the scene when a part of it changes."""
    item = theme_item(key)
    return key == "label_settings" or bool(item and (item[0] == "styles" or key.startswith("custom_fonts/")))


class Plain:
    def __init__(self, scene: GodotScene, against: GodotScene) -> None:
        self._scene, self._against = scene, against
        self._frames = [*scene.frame_tracks(element) for element in scene.tracks]
        self._frame_keys = {(track.animation.id, track.key) for track in self._frames}
        self._nodes: dict[str, Json] = {}

    def data(self) -> dict[str, Json]:
        document = self._scene.document
        data: dict[str, Json] = defaultdict(dict)
        used = {*user.uses for user in document.sections}
        for section in document.sections:
            if section.tag == "node":
                self._add_node(section, data)
            elif section.tag == "ext_resource" and section.resource and isinstance(section.resource, External):
                words = (section.resource.file, string(section.attribute("uid")), section.resource.type)
                data[section.tag][" ".join(filter(None, words))] = self._props(section) or True
            elif section is document.sections[0]:
                data[section.tag] = self._section(section)
            elif section not in used:
                names = ("id", "path", "from", "signal", "to", "method")
                name = " ".join(str(section.attribute(name)) for name in names if name in section.attributes)
                _add(data[section.tag], name, self._section(section))
        for track in self._frames:
            frames = self._nodes.setdefault(track.target.id, {}).setdefault("@frames", {})
            _add(frames, track.name, self._value(track.values))
        for element in self._scene.elements.values():
            if other := self._against.elements.get(element.id):
                self._compare_holders(element, other)
        self._gather_mounts()
        return {**data, "nodes": self._nodes}

    def _add_node(self, block: Section, data: dict[str, Json]) -> None:
        node = block_id(block)
        hidden: tuple[str, ...] = ("name", "parent") if "parent" in block.attributes else ()
        if is_override(block):  # These only repeat what the source scene says, and come and go with the block.
            hidden += _ECHOES
            for name in (name for name in _ECHOES if name in block.attributes):
                data["override_header"][f"{node} {name}={self._value(block.attribute(name))}"] = True
        header = {f"@{k}": self._value(entry.value) for k, entry in block.attributes.items() if k not in hidden}
        if "@instance" in header:
            header["@instance"] = {"scene": header["@instance"]}
        order = self._nodes.pop(node) if set(self._nodes.get(node, "-")) == {"@order"} else {}
        _add(self._nodes, node, header | self._props(block) | order)
        if "parent" in block.attributes and not is_override(block):
            self._nodes.setdefault(parent_id(node), {}).setdefault("@order", []).append(node.rpartition("/")[2])

    def _section(self, section: Section) -> dict[str, Json]:
        return {key: self._value(entry.value) for key, entry in section.attributes.items()} | self._props(section)

    def _props(self, section: Section) -> dict[str, Json]:
        props = {key: self._value(entry.value) for key, entry in section.entries.items()}
        for key, entry in section.shadowed:
            _add(props, key, self._value(entry.value))
        return props

    def _value(self, value: Value) -> Json:
        match value:
            case External():
                return f"ExtResource(res://{value.file})"
            case Resource():
                return self._resource(value)
            case list():
                return [self._value(item) for item in value]
            case dict():
                return {str(self._value(key)): self._value(item) for key, item in value.items()}
            case Call() if any(isinstance(part, External | Resource) for part in parts(value)):
                return {value.name: self._value(list(value.args))}
            case str() | int() | float() | None:
                return value
        return spell(value, 4, repr)

    def _resource(self, resource: Resource) -> dict[str, Json]:
        data = {"@type": resource.type}
        if resource.type == "ButtonGroup" or resource.type.endswith("Material"):
            data["@id"] = str(resource.id)  # For these it matters which nodes share one.
        for key, value in resource.props.items():
            is_frames = (resource.id, key) in self._frame_keys
            data[key] = self._value({**value, "values": None} if is_frames else value)
        return data

    def _compare_holders(self, element: Element, other: Element) -> None:
        """Where either version has a resource of its own, show the one in effect, so that only real changes differ."""
        keys = (key for lines in (element.local, other.local) for key in lines if isinstance(lines[key], Resource))
        for key in dict.fromkeys(filter(_is_holder, keys)):
            if resource := Draft(self._scene.themes).resource(element, key):
                line = element.local.get(key)
                source = line.file if isinstance(line, External) else "this scene" if line else "inherited"
                data = self._resource(resource)
                name = data.pop(NAME, None)
                self._nodes.setdefault(element.id, {})[key] = data | {
                    "@source": f"{source} ({name})" if name else source
                }

    def _gather_mounts(self) -> None:
        """All that a mount adds or drops belongs to its mount point."""
        for element in self._scene.elements.values():
            other = self._against.elements.get(element.id)
            if other is None:
                continue
            child, other_child = mounting.mounted(element), mounting.mounted(other)
            if element.source and other.source and element.source != other.source and element.id in self._nodes:
                self._gather_swap(element, other)
            if child and (other_child is None or other_child.source != child.source) and child.id in self._nodes:
                host = self._nodes[element.id]
                host["@mounted"] = self._take(n for n in self._nodes if n == child.id or is_below(n, child.id))
                if other_child is None and host["@order"][-1] == child.name:
                    host["@order"].pop()
                    if not host["@order"]:
                        del host["@order"]

    def _gather_swap(self, element: Element, other: Element) -> None:
        node = self._nodes[element.id]
        ours, theirs = (
            {block_id(b) for b in s.document.tagged("node") if is_override(b)} for s in (self._scene, self._against)
        )
        if "@instance" in node:
            node["@instance"]["overrides"] = self._take(n for n in sorted(ours - theirs) if is_below(n, element.id))
        if element.classes and other.classes:
            # An inherited position has to be stated once the scene is swapped: compare the ones in effect.
            pose: Mapping[str, Value] = mounting.pose(element)
            if element in self._scene.layout.placements and not is_managed(element):
                placement = self._scene.layout.placements[element].by_key(element)
                pose = {**pose, **{key: round(value, 2) for key, value in placement.items()}}
            node.update({key: self._value(value) for key, value in pose.items()})

    def _take(self, nodes: Iterable[str]) -> dict[str, Json]:
        return {node: self._nodes.pop(node) for node in list(nodes) if node in self._nodes}
