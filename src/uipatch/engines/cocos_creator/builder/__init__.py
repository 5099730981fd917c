"""Spells a tree of parts as a prefab, in the form that the project's version of Creator saves.

In Creator 3 an instance is a stub with overrides; in Creator 2 it is a copy whose nodes name their source.
"""

from dataclasses import replace
from functools import cache

from uipatch.engines.builders import check_mark
from uipatch.engines.building import Part
from uipatch.engines.cocos_creator.assets import Assets
from uipatch.engines.cocos_creator.builder.components import Outfitter, pivot_of, widget
from uipatch.engines.cocos_creator.builder.objects import Linked, assign, editor_version, flattened, fresh
from uipatch.engines.cocos_creator.expand import Expansion, expand
from uipatch.engines.cocos_creator.fields import color_struct
from uipatch.engines.cocos_creator.ids import new_file_id
from uipatch.engines.cocos_creator.instances import INSTANCE_LIST
from uipatch.engines.cocos_creator.layout import saved_box
from uipatch.engines.cocos_creator.metas import Metas
from uipatch.engines.cocos_creator.mounting import prefab_uuid
from uipatch.engines.cocos_creator.syntax import Object, as_list, reference, struct
from uipatch.model import WHITE, Json

_MARGINS = ("Left", "Right", "Top", "Bottom", "HorizontalCenter", "VerticalCenter")
_POSE = ("_eulerAngles", "_scale", "_rotationX", "_rotationY", "_quat")
_PLAIN_WIDGET = {"enabled": True, "target": None} | {f"isAbs{margin}": True for margin in _MARGINS}


def build(assets: Assets, file: str, root: Part) -> bytes:
    return flattened(_Prefab(assets, file).asset(root))


class _Prefab:
    def __init__(self, assets: Assets, file: str) -> None:
        neighbour = next(iter(assets.workspace.files([".prefab"])), None)
        self._assets, self._file, self._version = assets, file, editor_version(assets, neighbour)
        self._modern = self._version >= (3,)
        metas = Metas(assets, neighbour or file, self._modern)
        self._uuid, self._outfitter = metas.for_copy(file), Outfitter(assets, metas, self._version)
        self._asset, self._root = fresh("Prefab", self._version, {}), Linked()
        self._stubs: list[Linked] = []
        self._source = cache(self._read)

    def asset(self, root: Part) -> Linked:
        self._node(root, None, self._root)
        if self._stubs:  # The engine expands only the instances that the root lists.
            self._root["_prefab"][INSTANCE_LIST] = self._stubs
        return assign(self._asset, {"name": root.name if self._modern else "", "data": self._root})

    def _read(self, prefab: str) -> tuple[str, Expansion]:
        assets = self._assets
        uuid = prefab_uuid(assets, prefab, self._modern)
        return uuid, expand(assets.document(prefab, assets.workspace.read(prefab)), assets.prefab)

    def _id(self, part: Part, role: str) -> str:
        return new_file_id(part.seed(self._file, role))

    def _child(self, part: Part, parent: Linked) -> Linked:
        if part.prefab:
            return (self._instance if self._modern else self._copy)(part, parent, *self._source(part.prefab))
        return self._node(self._outfitter.sized(part), parent, Linked())

    def _node(self, part: Part, parent: Linked | None, node: Linked) -> Linked:
        """Creator 2 keeps size, colour and opacity on the node itself."""
        values = {"name": part.name, "parent": parent, "active": part.shown, **_geometry(part, *pivot_of(part))}
        values |= {
            "opacity": round(255 * part.opacity),
            "color": color_struct(part.label.color if part.label else WHITE),
        }
        node |= fresh("Node", self._version, values)
        marks = [self._child(replace(mark, shown=part.value >= 1), node) for mark in [check_mark(part)] if mark]
        children = marks + [self._child(child, node) for child in part.children]
        components = ({"UITransform": values} if self._modern else {}) | self._outfitter.components(part)
        made = {kind: self._component(part, kind, own | {"node": node}) for kind, own in components.items()}
        tick = next((c for mark in marks for c in mark["_components"] if c["__type__"] == "cc.Sprite"), None)
        links = {"target": node, "checkMark": tick, "barSprite": made.get("Sprite"), "content": next(iter(children), 0)}
        for kind in made.keys() & {"Button", "Toggle", "ProgressBar", "ScrollView"}:
            assign(made[kind], links)
        # Before 2.4, each node names its prefab by uuid.
        asset = self._asset if self._version >= (2, 4) else {"__uuid__": self._uuid}
        info = fresh("PrefabInfo", self._version, {"root": self._root, "asset": asset, "fileId": self._id(part, "")})
        return assign(node, {"children": children, "components": list(made.values()), "prefab": info})

    def _component(self, part: Part, kind: str, values: Object) -> Linked:
        info = fresh("CompPrefabInfo", self._version, {"fileId": self._id(part, kind)}) if self._modern else None
        return fresh(kind, self._version, values | {"prefab": info}, is_component=True)

    def _instance(self, part: Part, parent: Linked, uuid: str, source: Expansion) -> Linked:
        root, stub, pins = source.root, fresh("Stub", self._version, {"parent": parent}), widget(part)
        box, upright = saved_box(root), fresh("Node", self._version, {})
        geometry = _geometry(part, *box.anchor)
        own = {"_name": part.name, "_lpos": geometry["lpos"], "_lrot": upright["_lrot"], "_euler": upright["_euler"]}
        own |= {} if box.scale == [1, 1] else {"_lscale": upright["_lscale"]}
        changes = {root.node.file_id: own | ({} if part.shown == root.active else {"_active": part.shown})}
        if root.transform and list(part.rect.size) != box.size:
            changes[root.transform.file_id] = {"_contentSize": geometry["contentSize"]}
        mounted = []
        if old := root.find("Widget"):
            wanted = pins | _PLAIN_WIDGET
            changes[old.file_id] = {f"_{name}": value for name, value in wanted.items() if value != old.get(name)}
        elif pins["alignFlags"] and root.transform:
            added = self._component(part, "Widget", pins | {"node": stub})
            added |= {"__editorExtras__": {"mountedRoot": stub}}
            listing = {"targetInfo": _target(root.node.file_id), "components": [added]}
            mounted.append(Linked({"__type__": "cc.MountedComponentsInfo"} | listing))
        overrides = [
            Linked(__type__="CCPropertyOverrideInfo", targetInfo=target, propertyPath=[key], value=value)
            for target, values in ((_target(file_id), values) for file_id, values in changes.items())
            for key, value in values.items()
        ]
        values = {"fileId": self._id(part, ""), "prefabRootNode": self._root, "mountedComponents": mounted}
        instance = fresh("PrefabInstance", self._version, values | {"propertyOverrides": overrides})
        info = {"root": stub, "asset": reference(uuid, "Prefab", True), "fileId": root.node.file_id}
        stub["_prefab"] = fresh("PrefabInfo", self._version, info)
        stub["_prefab"].pop(INSTANCE_LIST, None)
        stub["_prefab"]["instance"] = instance
        self._stubs.append(stub)
        return stub

    def _copy(self, part: Part, parent: Linked, uuid: str, source: Expansion) -> Linked:
        document, box, pins = source.document, saved_box(source.root), widget(part)
        copies: list[Json] = [{"__uuid__": uuid}, *(Linked() for _ in document.objects[1:])]
        for copy, stored in zip(copies[1:], document.objects[1:], strict=True):
            copy.update(document.relinked(stored, copies.__getitem__))
        root: Linked = copies[document.root]
        geometry = _geometry(part, *box.anchor)
        upright = fresh("Node", self._version, {})
        root |= {key: upright[key] for key in _POSE if key in upright and key in root}
        geometry |= {"scaleX": 1, "scaleY": 1}
        info = fresh("PrefabInfo", self._version, {"root": root, "asset": copies[0], "fileId": self._id(part, "")})
        components = [c for c in as_list(root.get("_components")) if c and c.get("__type__") != "cc.Widget"]
        components += [self._component(part, "Widget", pins | {"node": root})] if pins["alignFlags"] else []
        root |= {
            "_name": part.name,
            "_parent": parent,
            "_active": part.shown,
            "_components": components,
            "_prefab": info,
        }
        return assign(root, geometry)


def _target(file_id: str) -> Linked:
    return Linked(__type__="cc.TargetInfo", localID=[file_id])


def _geometry(part: Part, pivot_x: float, pivot_y: float) -> Object:
    """Under the names of all versions. A position is that of the node's pivot, from its parent's."""
    (width, height), (x, y) = part.rect.size, part.centre_from(*pivot_of(part.parent or part))
    x, y = round(x + (pivot_x - 0.5) * width, 3), round(y + (pivot_y - 0.5) * height, 3)
    return {
        **dict.fromkeys(("lpos", "position"), struct("Vec3", x=x, y=y, z=0)),
        "trs": {"__type__": "TypedArray", "ctor": "Float64Array", "array": [x, y, 0, 0, 0, 0, 1, 1, 1, 1]},
        "contentSize": struct("Size", width=width, height=height),
        "anchorPoint": struct("Vec2", x=pivot_x, y=pivot_y),
    }
