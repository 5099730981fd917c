"""Prefabs of any depth and nesting, in each engine's format.

Each function saves `name` in the project at `root`: `depth` levels of nodes, the last of which holds an instance of
each prefab named in `nested`.
"""

import json

from tests.engines.cocos_creator.kit import uid
from tests.engines.unity.kit import PROLOGUE, guid


def unity(root, name, depth=0, nested=()):
    text, last = PROLOGUE, 2 * depth + 2
    for index, source in enumerate(nested):
        text += f"--- !u!1001 &{9000 + index}\nPrefabInstance:\n  m_Modification:\n"
        text += f"    m_TransformParent: {{fileID: {last}}}\n    m_Modifications: []\n"
        text += f"  m_SourcePrefab: {{fileID: 100100000, guid: {guid(source)}, type: 3}}\n"
    for own in range(2, last + 1, 2):
        text += f"--- !u!1 &{own - 1}\nGameObject:\n  m_Component:\n  - component: {{fileID: {own}}}\n  m_Name: N\n"
        text += f"--- !u!224 &{own}\nRectTransform:\n  m_GameObject: {{fileID: {own - 1}}}\n"
        text += "  m_LocalScale: {x: 1, y: 1, z: 1}\n"
        text += f"  m_Children:\n  - {{fileID: {own + 2}}}\n" if own < last else "  m_Children: []\n"
        text += f"  m_Father: {{fileID: {own - 2}}}\n  m_SizeDelta: {{x: 9, y: 9}}\n  m_Pivot: {{x: 0, y: 0}}\n"
    _save(root / "Assets" / f"{name}.prefab.meta", f"guid: {guid(name)}\n")
    return _save(root / "Assets" / f"{name}.prefab", text)


def cocos_creator(root, name, depth=0, nested=()):
    objects = [{"__type__": "cc.Prefab", "data": {"__id__": 1}}]

    def add(parent, **keys):
        objects[parent].get("_children", []).append({"__id__": len(objects)})
        link = {"__id__": parent} if parent else None
        objects.append({"__type__": "cc.Node", "_name": "N", "_parent": link, "_children": [], "_lpos": {}} | keys)

    for parent in range(depth + 1):
        add(parent)
    for index, source in enumerate(nested):
        add(depth + 1, _prefab={"asset": {"__uuid__": uid(source)}, "instance": {"fileId": f"instance{index}"}})
    _save(root / "assets" / f"{name}.prefab.meta", json.dumps({"uuid": uid(name)}))
    return _save(root / "assets" / f"{name}.prefab", json.dumps(objects))


def cocos_studio(root, name, depth=0, nested=()):
    opening = "".join(f'<AbstractNodeData Name="N" ActionTag="{tag + 1}"><Children>' for tag in range(depth))
    instances = "".join(
        f'<AbstractNodeData Name="I" ActionTag="-{tag + 1}" ctype="ProjectNodeObjectData">'
        f'<FileData Type="Normal" Path="{source}.csd" /></AbstractNodeData>'
        for tag, source in enumerate(nested)
    )
    nodes = opening + instances + "</Children></AbstractNodeData>" * depth
    content = f'<ObjectData Name="N"><Size X="9" Y="9" /><Children>{nodes}</Children></ObjectData>'
    text = f'<GameFile><PropertyGroup Name="N" ID="1" /><Content><Content>{content}</Content></Content></GameFile>'
    return _save(root / "cocosstudio" / f"{name}.csd", text)


def godot(root, name, depth=0, nested=()):
    def path(level):
        return "/".join(["N"] * level) or "."

    text = "[gd_scene format=3]\n"
    text += "".join(f'[ext_resource type="PackedScene" path="res://{each}.tscn" id="{each}"]\n' for each in {*nested})
    text += '[node name="N" type="Control"]\noffset_right = 9.0\noffset_bottom = 9.0\n'
    text += "".join(f'[node name="N" type="Control" parent="{path(level)}"]\n' for level in range(depth))
    for index, source in enumerate(nested):
        text += f'[node name="I{index}" parent="{path(depth)}" instance=ExtResource("{source}")]\n'
    _save(root / "project.godot", "config_version=5\n")
    return _save(root / f"{name}.tscn", text)


def chain(save, root, length, copies=1):
    """The outermost of `length` prefabs that each hold the next, `copies` times."""
    files = [save(root, f"p{n}", nested=[f"p{n + 1}"] * copies if n + 1 < length else ()) for n in range(length)]
    return files[0]


def _save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path
