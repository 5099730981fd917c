"""Writes the shop as Cocos Creator 3.8 saves it, from the default objects in cocos_creator.yaml."""

import base64
import json
from pathlib import Path, PurePosixPath
from typing import Any

import yaml
from PIL import ImageColor

from sample_projects.maker import shop
from sample_projects.maker.shop import Files, Label, Node, Sprite

Data = dict[str, Any]

DEFAULTS: Data = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))


def files() -> Files:
    made: Files = {}
    metas: dict[str, Data] = {}
    for root in shop.prefabs().values():
        path = _prefab_path(root)
        made[path] = _Prefab(root).text()
        metas[path] = _meta(path, "prefab", "1.1.50", [".json"], userData={"syncNodeName": root.name})
        if root.script:
            metas[_script_path(root)] = _meta(_script_path(root), "typescript", "4.0.24", [])
    for sprite in shop.sprites().values():
        made[_sprite_path(sprite)] = sprite.image
        metas[_sprite_path(sprite)] = _image_meta(sprite)
    folders = {str(PurePosixPath(path).parent) for path in metas}
    metas |= {folder: _meta(folder, "directory", "1.2.0", []) for folder in sorted(folders)}
    return made | {path + ".meta": json.dumps(meta, indent=2) + "\n" for path, meta in metas.items()}


class _Prefab:
    """Objects are listed depth first. A link is a dict that all its users share, so it may be used before it is set."""

    def __init__(self, root: Node) -> None:
        self._root = root
        self._objects: list[Data] = []
        self._links: dict[tuple[Node, str], Data] = {}
        self._add("cc.Prefab", {"_name": root.name})
        self._node(root, None)

    def text(self) -> str:
        return json.dumps(self._objects, indent=2)

    def _link(self, node: Node, kind: str = "cc.Node") -> Data:
        return self._links.setdefault((node, kind), {})

    def _add(self, kind: str, values: Data) -> Data:
        return self._append({"__type__": kind} | DEFAULTS.get(kind, {}) | values)

    def _append(self, entry: Data) -> Data:
        self._objects.append(entry)
        return {"__id__": len(self._objects) - 1}

    def _node(self, node: Node, parent: Node | None) -> Data:
        (x, y), (origin_x, origin_y) = node.box.center, (parent or node).box.center
        position = {"__type__": "cc.Vec3", "x": _number(x - origin_x), "y": _number(origin_y - y), "z": 0}
        father, link = parent and self._link(parent), self._link(node)
        if node.prefab:
            stub = {"__type__": "cc.Node", "_objFlags": 0, "_parent": father, "_prefab": None, "__editorExtras__": {}}
            link |= self._append(stub)
            stub["_prefab"] = self._instance(node, node.prefab, position)
            return link
        link |= self._add("cc.Node", {"_name": node.name, "_parent": father, "_lpos": position})
        entry = self._objects[-1]
        entry["_children"] = [self._node(child, node) for child in node.children]
        entry["_components"] = [self._component(node, *pair) for pair in self._components(node).items()]
        nested = [] if parent else [self._link(inner) for inner in node.walk() if inner.prefab]
        info = {"fileId": _file_id(self._root, node, "cc.Node"), "nestedPrefabInstanceRoots": nested or None}
        entry["_prefab"] = self._add("cc.PrefabInfo", info)
        return link

    def _component(self, node: Node, kind: str, values: Data) -> Data:
        link = self._link(node, kind)
        entry = {"__type__": kind} | DEFAULTS["Component"] | DEFAULTS.get(kind, {}) | values | {"_id": ""}
        link |= self._append(entry)
        entry["node"] = self._link(node)
        entry["__prefab"] = self._add("cc.CompPrefabInfo", {"fileId": _file_id(self._root, node, kind)})
        if kind == "cc.Button":
            click = {"_componentId": _class_id(self._root), "handler": f"on{node.on_click}"}
            entry["clickEvents"] = [self._add("cc.ClickEvent", click)]
        return link

    def _components(self, node: Node) -> dict[str, Data]:
        size = {"__type__": "cc.Size", "width": node.box.width, "height": node.box.height}
        found: dict[str, Data] = {"cc.UITransform": {"_contentSize": size}}
        if sprite := node.sprite:
            follows_image = sprite.image.size == node.box.size and not node.stretch
            modes = {"_type": int(any(sprite.border)), "_sizeMode": int(follows_image)}
            found["cc.Sprite"] = {"_spriteFrame": _frame(sprite)} | modes
        if node.label:
            found["cc.Label"] = _label(node.label, node.box.height)
        if node.on_click:
            faces = {"normal": node.sprite, **node.states} if node.states else {}
            found["cc.Button"] = {f"_{state}Sprite": _frame(face) for state, face in faces.items()}
            found["cc.Button"] |= {"_transition": 2 if faces else 3, "_target": self._link(node)}
        if node.grid:
            gap = shop.GRID_GAP
            found["cc.Layout"] = {"_spacingX": gap, "_spacingY": gap, "_constraintNum": shop.GRID_COLUMNS}
        if node.stretch:
            found["cc.Widget"] = {}
        if node.script:
            found[_class_id(node)] = {name: self._field(target) for name, target in node.fields.items()}
        return found

    def _field(self, target: Node) -> Data:
        if target in self._root.walk():
            return self._link(target, "cc.Label" if target.label else "cc.Node")
        return _asset(target)

    def _instance(self, node: Node, source: Node, position: Data) -> Data:
        root_id = _file_id(source, source, "cc.Node")
        info = {"__type__": "cc.PrefabInfo", "root": self._link(node), "asset": _asset(source), "fileId": root_id}
        link = self._append(info)
        instance = self._add("cc.PrefabInstance", {"fileId": _file_id(self._root, node, "cc.PrefabInstance")})
        info |= {"instance": instance, "targetOverrides": None}
        upright = {key: DEFAULTS["cc.Node"][key] for key in ("_lrot", "_euler")}
        changes = {root_id: {"_name": node.name, "_lpos": position} | upright}
        for child in source.children:
            match node.overrides.get(child.name):
                case Sprite() as sprite:
                    changes[_file_id(source, child, "cc.Sprite")] = {"_spriteFrame": _frame(sprite)}
                case str() as words:
                    changes[_file_id(source, child, "cc.Label")] = {"_string": words}
        overrides = self._objects[-1]["propertyOverrides"] = []
        for file_id, values in changes.items():
            target = {"__id__": len(self._objects) + 1}
            for number, (key, value) in enumerate(values.items()):
                override = {"targetInfo": target, "propertyPath": [key], "value": value}
                overrides.append(self._add("CCPropertyOverrideInfo", override))
                if not number:
                    self._add("cc.TargetInfo", {"localID": [file_id]})
        return link


def _label(label: Label, height: int) -> Data:
    return {
        "_color": _color(label.color),
        "_string": label.text,
        "_actualFontSize": label.size,
        "_fontSize": label.size,
        "_lineHeight": height,
        "_enableOutline": bool(label.outline),
        "_outlineColor": _color(label.outline or "black"),
        "_outlineWidth": shop.OUTLINE_WIDTH,
        "_enableShadow": label.shadow,
        "_shadowOffset": {"__type__": "cc.Vec2", "x": 0, "y": -shop.SHADOW_DROP},
    }


def _meta(path: str, importer: str, version: str, outputs: list[str], **more: Data) -> Data:
    head = {"ver": version, "importer": importer, "imported": True, "uuid": shop.stable_uuid(path), "files": outputs}
    return head | {"subMetas": {}, "userData": {}} | more


def _image_meta(sprite: Sprite) -> Data:
    path, (width, height) = _sprite_path(sprite), sprite.image.size
    uuid, x, y = shop.stable_uuid(path), _number(width / 2), _number(height / 2)
    frame = {"width": width, "height": height, "rawWidth": width, "rawHeight": height}
    frame |= dict(zip(("borderLeft", "borderTop", "borderRight", "borderBottom"), sprite.border, strict=True))
    vertices = {
        "rawPosition": [-x, -y, 0, x, -y, 0, -x, y, 0, x, y, 0],
        "indexes": [0, 1, 2, 2, 1, 3],
        "uv": [0, height, width, height, 0, 0, width, 0],
        "nuv": [0, 0, 1, 0, 0, 1, 1, 1],
        "minPos": [-x, -y, 0],
        "maxPos": [x, y, 0],
    }
    parts = [
        ("6c48a", "texture", "texture", "1.0.22", uuid, {}),
        ("f9941", "sprite-frame", "spriteFrame", "1.0.12", f"{uuid}@6c48a", frame | {"vertices": vertices}),
    ]
    subs = {
        key: {"importer": importer, "uuid": f"{uuid}@{key}", "displayName": sprite.name, "id": key, "name": name}
        | {"userData": DEFAULTS[importer] | values | {"imageUuidOrDatabaseUri": source}}
        | {"ver": version, "imported": True, "files": [".json"], "subMetas": {}}
        for key, importer, name, version, source, values in parts
    }
    data = {
        "type": "sprite-frame",
        "hasAlpha": True,
        "fixAlphaTransparencyArtifacts": False,
        "redirect": f"{uuid}@6c48a",
    }
    return _meta(path, "image", "1.0.27", [".json", ".png"], subMetas=subs, userData=data)


def _prefab_path(root: Node) -> str:
    return f"assets/ui/{root.name}.prefab"


def _script_path(root: Node) -> str:
    return f"assets/scripts/{root.script}.ts"


def _sprite_path(sprite: Sprite) -> str:
    return f"assets/ui/sprites/{sprite.name}.png"


def _asset(root: Node) -> Data:
    return {"__uuid__": shop.stable_uuid(_prefab_path(root)), "__expectedType__": "cc.Prefab"}


def _frame(sprite: Sprite) -> Data:
    return {"__uuid__": shop.stable_uuid(_sprite_path(sprite)) + "@f9941", "__expectedType__": "cc.SpriteFrame"}


def _class_id(root: Node) -> str:
    return _compressed(shop.stable_uuid(_script_path(root)).replace("-", ""), 5)


def _file_id(root: Node, node: Node, kind: str) -> str:
    return _compressed(shop.node_bytes(root, node, kind).hex(), 2)


def _compressed(digits: str, kept: int) -> str:
    """A uuid's first hex digits, then each further three as two of base 64."""
    rest = digits[kept:]
    return digits[:kept] + base64.b64encode(bytes.fromhex(rest.ljust(30, "0"))).decode()[: len(rest) // 3 * 2]


def _color(color: str) -> Data:
    return {"__type__": "cc.Color"} | dict(zip("rgba", ImageColor.getcolor(color, "RGBA"), strict=True))


def _number(value: float) -> float:
    """JavaScript writes 1, not 1.0."""
    return int(value) if value == int(value) else value
