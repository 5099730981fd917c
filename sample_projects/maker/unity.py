"""Writes the shop as Unity 2022.3 saves it, from the default objects in unity.yaml."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import yaml
from PIL import ImageColor

from sample_projects.maker import shop
from sample_projects.maker.shop import Files, Label, Node, Sprite

Data = dict[str, Any]

DEFAULTS: Data = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
CLASS_IDS = {
    "GameObject": 1,
    "MonoBehaviour": 114,
    "CanvasRenderer": 222,
    "Canvas": 223,
    "RectTransform": 224,
    "PrefabInstance": 1001,
    "SceneRoots": 1660057539,
}
STATE_KEYS = {"hover": "m_HighlightedSprite", "pressed": "m_PressedSprite", "disabled": "m_DisabledSprite"}
ID_MASK = 2**63 - 1
SCENE = "Assets/Scenes/Main.unity"


def files() -> Files:
    made: Files = {SCENE: _scene()}
    importers: dict[str, tuple[str, Data]] = {SCENE: ("DefaultImporter", {})}
    for root in shop.prefabs().values():
        made[_prefab_path(root)] = _File(root).text()
        importers[_prefab_path(root)] = "PrefabImporter", {}
        if root.script:
            importers[_script_path(root)] = "MonoImporter", {}
    for sprite in shop.sprites().values():
        left, top, right, bottom = sprite.border
        made[_sprite_path(sprite)] = sprite.image
        importers[_sprite_path(sprite)] = "TextureImporter", {"spriteBorder": _vector(left, bottom, right, top)}
    for path, (importer, values) in importers.items():
        made[path + ".meta"] = _meta(path, importer, values)
        folder = str(PurePosixPath(path).parent)
        made[folder + ".meta"] = _meta(folder, "DefaultImporter", {}, folderAsset="yes")
    return made


def _scene() -> str:
    root = shop.prefabs()["Shop"]
    canvas = Node("Canvas", shop.SCREEN, [Node("Shop", shop.SCREEN, stretch=True, prefab=root)])
    scene = _File(canvas, is_scene=True)
    scene.add("SceneRoots", ID_MASK, {"m_Roots": [scene.local(canvas, "RectTransform")]})
    return scene.text()


class _File:
    def __init__(self, root: Node, is_scene: bool = False) -> None:
        self._root, self._is_scene = root, is_scene
        self._documents: list[tuple[int, str]] = []
        self._visit(root, None)

    def text(self) -> str:
        """A scene is in the order of its ids; a prefab has each object with its components, then the instances."""
        order = (
            (lambda entry: entry[0])
            if self._is_scene
            else (lambda entry: "m_PrefabInstance: {fileID: 0}" not in entry[1])
        )
        documents = "".join(text for _, text in sorted(self._documents, key=order))
        return "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + documents

    def add(self, kind: str, file_id: int, values: Data, stripped: bool = False) -> None:
        header = f"--- !u!{CLASS_IDS[kind]} &{file_id}{' stripped' if stripped else ''}\n"
        self._documents.append(
            (file_id, header + _dump({kind: values if stripped else _merged(DEFAULTS[kind], values)}))
        )

    def local(self, node: Node, kind: str) -> Data:
        if node.prefab and kind != "PrefabInstance":
            instance = self._id(node, "PrefabInstance")
            return {"fileID": instance + 1 if self._is_scene else instance ^ _file_id(node.prefab, node.prefab, kind)}
        return {"fileID": self._id(node, kind)}

    def _id(self, node: Node, kind: str) -> int:
        return _file_id(self._root, node, kind) >> (32 if self._is_scene else 0)

    def _visit(self, node: Node, parent: Node | None) -> None:
        father = self.local(parent, "RectTransform") if parent else {"fileID": 0}
        if node.prefab:
            self._instance(node, node.prefab, _placement(node, parent), father)
            return
        children = [self.local(child, "RectTransform") for child in node.children]
        placement = (
            {"m_LocalScale": _vector(0, 0, 0), "m_Pivot": _vector(0, 0)} if self._is_scene else _placement(node, parent)
        )
        components = {"RectTransform": placement | {"m_Children": children, "m_Father": father}} | self._components(
            node
        )
        listed = [{"component": self.local(node, kind)} for kind in components]
        self.add("GameObject", self._id(node, "GameObject"), {"m_Component": listed, "m_Name": node.name})
        for kind, values in components.items():
            owned = {"m_GameObject": self.local(node, "GameObject")} | values
            if kind in CLASS_IDS:
                self.add(kind, self._id(node, kind), owned)
            else:
                script = _merged(DEFAULTS.get(kind, {}), owned)
                guid = script.pop("guid", None) or _guid(_script_path(node))
                self.add("MonoBehaviour", self._id(node, kind), {"m_Script": _external(11500000, guid)} | script)
        for child in node.children:
            self._visit(child, node)

    def _components(self, node: Node) -> dict[str, Data]:
        found: dict[str, Data] = {}
        if self._is_scene:
            found = {"Canvas": {}, "CanvasScaler": {"m_ReferenceResolution": _vector(*node.box.size)}}
            found |= {"GraphicRaycaster": {}, "EventSystem": {}, "StandaloneInputModule": {}}
        if node.sprite:
            image = {"m_Sprite": _sprite(node.sprite), "m_Type": int(any(node.sprite.border))}
            blocks = node.on_click or node.stretch
            found |= {"CanvasRenderer": {}, "Image": image | {"m_RaycastTarget": int(bool(blocks))}}
        if node.label:
            found |= _label(node.label)
        if node.on_click:
            found["Button"] = self._button(node)
        if node.grid:
            found["GridLayoutGroup"] = {
                "m_CellSize": _vector(*node.children[0].box.size),
                "m_Spacing": _vector(shop.GRID_GAP, shop.GRID_GAP),
                "m_ConstraintCount": shop.GRID_COLUMNS,
            }
        if node.script:
            found[node.script] = {name: self._field(target) for name, target in node.fields.items()}
        return found

    def _field(self, target: Node) -> Data:
        if target in self._root.walk():
            return self.local(target, "Text" if target.label else "RectTransform")
        return _inner(target, target, target.script)

    def _button(self, node: Node) -> Data:
        call = {
            "m_Target": self.local(self._root, self._root.script),
            "m_TargetAssemblyTypeName": f"{self._root.script}, Assembly-CSharp",
            "m_MethodName": node.on_click,
        }
        return {
            "m_Transition": 2 if node.states else 1,
            "m_SpriteState": {STATE_KEYS[state]: _sprite(sprite) for state, sprite in node.states.items()},
            "m_TargetGraphic": self.local(node, "Image"),
            "m_OnClick": {"m_PersistentCalls": {"m_Calls": [DEFAULTS["PersistentCall"] | call]}},
        }

    def _instance(self, node: Node, source: Node, placement: Data, father: Data) -> None:
        transform, rect = _inner(source, source, "RectTransform"), DEFAULTS["RectTransform"] | placement
        keys = "Pivot AnchorMax AnchorMin SizeDelta LocalPosition LocalRotation AnchoredPosition LocalEulerAnglesHint"
        overrides = [
            _override(transform, f"m_{key}.{axis}", value)
            for key in keys.split()
            for axis, value in sorted(rect["m_" + key].items())
        ]
        overrides.append(_override(_inner(source, source, "GameObject"), "m_Name", node.name))
        for child in source.children:
            match node.overrides.get(child.name):
                case Sprite() as sprite:
                    overrides.append(_override(_inner(source, child, "Image"), "m_Sprite", _sprite(sprite)))
                case str() as words:
                    overrides.append(_override(_inner(source, child, "Text"), "m_Text", words))
        overrides.sort(key=lambda entry: entry["target"]["fileID"])
        instance = {
            "m_Modification": {"m_TransformParent": father, "m_Modifications": overrides},
            "m_SourcePrefab": _external(100100000, _guid(_prefab_path(source))),
        }
        stub = {
            "m_CorrespondingSourceObject": transform,
            "m_PrefabInstance": self.local(node, "PrefabInstance"),
            "m_PrefabAsset": {"fileID": 0},
        }
        self.add("PrefabInstance", self._id(node, "PrefabInstance"), instance)
        self.add("RectTransform", self.local(node, "RectTransform")["fileID"], stub, stripped=True)


def _placement(node: Node, parent: Node | None) -> Data:
    if node.stretch:
        return {"m_AnchorMax": _vector(1, 1)}
    if parent and parent.grid:
        return {}  # What a layout group drives is saved as zeros.
    (x, y), (origin_x, origin_y) = node.box.center, (parent or node).box.center
    return {
        "m_AnchorMin": _vector(0.5, 0.5),
        "m_AnchorMax": _vector(0.5, 0.5),
        "m_AnchoredPosition": _vector(x - origin_x, origin_y - y),
        "m_SizeDelta": _vector(*node.box.size),
    }


def _label(label: Label) -> dict[str, Data]:
    text = {"m_Color": _color(label.color), "m_RaycastTarget": 0, "m_FontData": {"m_FontSize": label.size}}
    found: dict[str, Data] = {"CanvasRenderer": {}, "Text": text | {"m_Text": label.text}}
    if label.outline:
        distance = _vector(shop.OUTLINE_WIDTH, -shop.OUTLINE_WIDTH)
        found["Outline"] = {"m_EffectColor": _color(label.outline), "m_EffectDistance": distance}
    if label.shadow:
        found["Shadow"] = {"m_EffectDistance": _vector(0, -shop.SHADOW_DROP)}
    return found


def _override(target: Data, path: str, value: object) -> Data:
    plain, reference = ("", value) if isinstance(value, dict) else (value, {"fileID": 0})
    return {"target": target, "propertyPath": path, "value": plain, "objectReference": reference}


def _meta(path: str, importer: str, values: Data, **more: str) -> str:
    settings = DEFAULTS[importer] | values | DEFAULTS["Importer"]
    return _dump({"fileFormatVersion": 2, "guid": _guid(path), **more, importer: settings})


def _prefab_path(root: Node) -> str:
    return f"Assets/UI/{root.name}.prefab"


def _script_path(root: Node) -> str:
    return f"Assets/Scripts/{root.script}.cs"


def _sprite_path(sprite: Sprite) -> str:
    return f"Assets/UI/Sprites/{sprite.name}.png"


def _guid(path: str) -> str:
    return shop.stable_bytes("unity", path).hex()


def _file_id(root: Node, node: Node, kind: str) -> int:
    return int.from_bytes(shop.node_bytes(root, node, kind)) & ID_MASK


def _external(file_id: int, guid: str) -> Data:
    return {"fileID": file_id, "guid": guid, "type": 3}


def _inner(root: Node, node: Node, kind: str) -> Data:
    return _external(_file_id(root, node, kind), _guid(_prefab_path(root)))


def _sprite(sprite: Sprite) -> Data:
    return _external(21300000, _guid(_sprite_path(sprite)))


def _vector(*values: float) -> Data:
    return dict(zip("xyzw", values, strict=False))


def _color(color: str) -> Data:
    return dict(zip("rgba", (part / 255 for part in ImageColor.getcolor(color, "RGBA")), strict=True))


def _merged(defaults: Data, values: Data) -> Data:
    nested = {
        key: _merged(defaults[key], value) for key, value in values.items() if isinstance(defaults.get(key), dict)
    }
    return defaults | values | nested


def _dump(data: Data) -> str:
    return "".join(line + "\n" for line in _lines(data, ""))


def _lines(data: Data, indent: str) -> Iterator[str]:
    for key, value in data.items():
        head = f"{indent}{key}:"
        if isinstance(value, list) and value:
            yield head
            for item in value:
                first, *rest = [_flow(indent + " ", item, indent)] if _is_flow(item) else _lines(item, indent + "  ")
                yield from (f"{indent}-{first[len(indent) + 1 :]}", *rest)
        elif not isinstance(value, dict):
            yield f"{head} {_scalar(value)}"
        elif _is_flow(value):
            yield _flow(head, value, indent)
        else:
            yield from (head, *_lines(value, indent + "  "))


def _is_flow(value: Data) -> bool:
    return next(iter(value), "x") in ("x", "r", "fileID", "instanceID")


def _flow(head: str, value: Data, indent: str) -> str:
    """Unity breaks a line after the first comma past column 80."""
    text = head + " {"
    for number, (key, item) in enumerate(value.items()):
        if number:
            text += f",\n{indent}  " if len(text.rpartition("\n")[2]) >= 80 else ", "
        text += f"{key}: {_scalar(item)}"
    return text + "}"


def _scalar(value: object) -> str:
    return shop.float32(value) if isinstance(value, float) else str(value)
