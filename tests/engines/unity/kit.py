"""Writes small Unity projects the way the editor spells them, without any of uipatch's own code."""

import hashlib
import io
from dataclasses import dataclass, field

from PIL import Image

from uipatch.engines.protocol import Viewport
from uipatch.engines.unity import ENGINE
from uipatch.model import Border, Edit, NewSprite, Restore, Size
from uipatch.patch.guard import grants_on, judge
from uipatch.workspace import Workspace

PROLOGUE = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
NULL = "{fileID: 0}"
WHITE = "{r: 1, g: 1, b: 1, a: 1}"
SCRIPTS = {
    "Image": "fe87c0e1cc204ed48ad3b37840f39efc",
    "Text": "5f7201a12d95ffc409449d95f23cf332",
    "TMP": "f4688fdb7df04437aeb418b961361dc5",
    "Outline": "e19747de3f5aca642ab2be37e372fb86",
    "Shadow": "cfabb0440166ab443bba8876756fdfa9",
    "Row": "30649d3a9faa99c48a7b1166b86bf2a0",
    "Column": "59f8146938fff824cb5fd77236b75775",
}
NATIVE = {"Canvas": 223, "CanvasGroup": 225, "Animator": 95}


def guid(name):
    return hashlib.md5(name.encode()).hexdigest()


def asset(file, file_id=21300000, kind=3):
    return f"{{fileID: {file_id}, guid: {guid(file)}, type: {kind}}}"


def xy(x, y):
    return f"{{x: {x}, y: {y}}}"


@dataclass
class To:
    """A reference to an object of the same file: "Name.Kind", or "Instance/Name.Kind" through a stub."""

    name: str


def image(sprite=None, **fields):
    own = {"m_Color": WHITE, "m_Sprite": asset(sprite) if sprite else NULL, "m_Type": 0, "m_PreserveAspect": 0}
    own |= {"m_FillCenter": 1, "m_FillMethod": 4, "m_FillAmount": 1, "m_FillOrigin": 0, "m_PixelsPerUnitMultiplier": 1}
    return "Image", own | fields


def text(words="Buy", **font):
    data = {"m_Font": NULL, "m_FontSize": 20, "m_BestFit": 0, "m_MinSize": 10, "m_MaxSize": 40, "m_Alignment": 3}
    return "Text", {"m_Color": WHITE, "m_FontData": data | {"m_HorizontalOverflow": 0} | font, "m_Text": words}


def tmp(font="Assets/Sans.asset", **fields):
    own = {"m_text": "Buy", "m_fontAsset": asset(font, 11400000, 2), "m_sharedMaterial": asset(font, 77, 2)}
    own |= {"m_fontColor32": {"serializedVersion": 2, "rgba": 4294967295}, "m_fontColor": WHITE, "m_fontSize": 50}
    own |= {"m_fontSizeBase": 50, "m_enableAutoSizing": 0, "m_fontSizeMin": 18, "m_fontSizeMax": 72}
    return "TMP", own | {"m_HorizontalAlignment": 1, "m_VerticalAlignment": 512, "m_textAlignment": 65535} | fields


def button(target, **fields):
    states = {f"m_{name}Sprite": NULL for name in ("Highlighted", "Pressed", "Selected", "Disabled")}
    return "Button", {"m_Transition": 1, "m_SpriteState": states, "m_TargetGraphic": To(f"{target}.Image")} | fields


def line(kind, control=0, expand=0, padding=(0, 0, 0, 0), **fields):
    edges = dict(zip(("m_Left", "m_Right", "m_Top", "m_Bottom"), padding, strict=True))
    own = {"m_Padding": edges, "m_ChildAlignment": 0, "m_Spacing": 0}
    for extent in ("Width", "Height"):
        own |= {f"m_ChildForceExpand{extent}": expand, f"m_ChildControl{extent}": control}
    return kind, own | fields


def element(**sizes):
    own = {f"m_{name}{extent}": -1 for name in ("Min", "Preferred", "Flexible") for extent in ("Width", "Height")}
    return "Element", {"m_IgnoreLayout": 0} | own | {f"m_{name}": size for name, size in sizes.items()}


def fitter(horizontal=0, vertical=0):
    return "Fitter", {"m_HorizontalFit": horizontal, "m_VerticalFit": vertical}


def node(name, *parts, size=(100, 100), at=(0, 0), anchors=(0.5, 0.5, 0.5, 0.5), active=1, **transform):
    """`parts` are components and children. With `size=None` it has a plain Transform."""
    own = {"m_LocalRotation": "{x: -0, y: -0, z: -0, w: 1}", "m_LocalPosition": "{x: 0, y: 0, z: 0}"}
    own["m_LocalScale"] = "{x: 1, y: 1, z: 1}"
    if size:
        own |= {"m_AnchorMin": xy(*anchors[:2]), "m_AnchorMax": xy(*anchors[2:]), "m_AnchoredPosition": xy(*at)}
        own |= {"m_SizeDelta": xy(*size), "m_Pivot": xy(0.5, 0.5)}
    return Plain(name, parts, active, own | transform)


@dataclass
class Plain:
    name: str
    parts: tuple
    active: int
    transform: dict


@dataclass
class Nested:
    """An instance. Overrides are keyed by "Name.Kind property"; `added` holds (inner parent, child, index)."""

    name: str
    source: Written
    overrides: dict = field(default_factory=dict)
    added: tuple = ()
    removed: tuple = ()
    lists: bool = False


@dataclass
class Written:
    file: str
    ids: dict
    root: str


class _FileWriter:
    def __init__(self, first_id, scene):
        self.ids, self.documents, self.stubs, self.instances = {}, [], {}, {}
        self.next_id, self.scene = first_id, scene

    def new_id(self, name):
        self.next_id += 7
        self.ids[name] = self.next_id
        return self.next_id

    def add(self, item, father):
        """Returns the name of its transform."""
        if isinstance(item, Nested):
            return self.add_instance(item, father)
        name, owner = item.name, {"m_GameObject": To(f"{item.name}.GameObject")}
        components = [part for part in item.parts if isinstance(part, tuple)]
        listed = [{"component": To(f"{name}.{kind}")} for kind in ("Transform", *(kind for kind, _ in components))]
        fields = {"m_Component": listed, "m_Name": name.partition("~")[0], "m_IsActive": item.active}
        self.documents.append((1, self.new_id(f"{name}.GameObject"), "GameObject", fields))
        transform = owner | {"m_Children": [], "m_Father": father} | item.transform
        kind = (224, "RectTransform") if "m_Pivot" in transform else (4, "Transform")
        self.documents.append((kind[0], self.new_id(f"{name}.Transform"), kind[1], transform))
        for kind, own in components:
            script = f"{{fileID: 11500000, guid: {SCRIPTS.get(kind) or guid(f'Assets/{kind}.cs')}, type: 3}}"
            head = owner | {"m_Enabled": 1} | ({} if kind in NATIVE else {"m_Script": script, "m_Name": ""})
            title = kind if kind in NATIVE else "MonoBehaviour"
            self.documents.append((NATIVE.get(kind, 114), self.new_id(f"{name}.{kind}"), title, head | own))
        children = (part for part in item.parts if not isinstance(part, tuple))
        transform["m_Children"] = [self.add(child, To(f"{name}.Transform")) for child in children]
        return To(f"{name}.Transform")

    def add_instance(self, item, father):
        source, instance_id = item.source, self.new_id(item.name)
        self.instances[item.name] = source
        self.ids |= {f"{item.name}/{name}": instance_id ^ inner for name, inner in source.ids.items()}
        overrides = []
        for key, value in ({f"{source.root}.GameObject m_Name": item.name} | item.overrides).items():
            target, path = key.split()
            is_ref = isinstance(value, To) or str(value).startswith("{")
            row = {"target": asset(source.file, source.ids.get(target, 999)), "propertyPath": path}
            overrides.append(row | {"value": "" if is_ref else value, "objectReference": value if is_ref else NULL})
        removed = {True: [], False: []}
        for name in item.removed:
            removed[name.endswith(".GameObject")].append(asset(source.file, source.ids[name]))
        change = {"m_TransformParent": father, "m_Modifications": overrides, "m_RemovedComponents": removed[False]}
        fields = {"m_Modification": change, "m_SourcePrefab": asset(source.file, 100100000)}
        self.documents.append((1001, instance_id, "PrefabInstance", fields))
        added = [
            {
                "targetCorrespondingSourceObject": asset(source.file, source.ids[f"{parent}.Transform"]),
                "insertIndex": index,
                "addedObject": self.add(child, To(f"{item.name}/{parent}.Transform")),
            }
            for parent, child, index in item.added
        ]
        if item.lists:
            change |= {"m_RemovedGameObjects": removed[True], "m_AddedGameObjects": added, "m_AddedComponents": []}
        return To(f"{item.name}/{source.root}.Transform")

    def reference(self, name):
        if "/" in name and name not in self.stubs:
            instance, _, inner = name.partition("/")
            source = self.instances[instance]
            self.stubs[name] = self.new_id(name) if self.scene else self.ids[name]
            real = {"m_CorrespondingSourceObject": asset(source.file, source.ids[inner])}
            real["m_PrefabInstance"] = To(instance)
            kinds = {"Transform": (224, "RectTransform"), "GameObject": (1, "GameObject")}
            class_id, title = kinds.get(inner.rpartition(".")[2], (114, "MonoBehaviour"))
            self.documents.append((class_id, f"{self.stubs[name]} stripped", title, real))
        return f"{{fileID: {self.ids[name]}}}"

    def lines(self, value, indent):
        """What follows a key's colon."""
        if isinstance(value, dict):
            return "".join(f"\n{indent}  {k}:{self.lines(v, indent + '  ')}" for k, v in value.items() if v is not None)
        if isinstance(value, list):
            return "".join(f"\n{indent}- {self.lines(item, indent).lstrip()}" for item in value) or " []"
        return f" {self.reference(value.name) if isinstance(value, To) else value}"

    def text(self):
        return PROLOGUE + "".join(
            f"--- !u!{class_id} &{file_id}\n{title}:{self.lines(fields, '')}\n"
            for class_id, file_id, title, fields in self.documents
        )


SPRITE_META = """TextureImporter:
  internalIDToNameTable: []
  maxTextureSize: 64
  textureSettings:
    filterMode: 0
  spriteMode: {mode}
  spritePixelsToUnits: {scale}
  spriteBorder: {{x: 0, y: 0, z: 0, w: 0}}
  textureType: 8
  platformSettings:
  - buildTarget: Android
    maxTextureSize: 32
    textureFormat: 50
  spriteSheet:
    sprites:{sprites}
    spriteID: 5e97eb03825dee720800000000000000
  assetBundleName: {bundle}
"""


def png(size):
    stream = io.BytesIO()
    Image.new("RGBA", size, "red").save(stream, "PNG")
    return stream.getvalue()


class Game:
    def __init__(self, root):
        self.root, self._project = root, None

    @property
    def project(self):
        self._project = self._project or ENGINE.open(Workspace(self.root))
        return self._project

    @property
    def pending(self):
        return self.project.workspace.pending

    def write(self, file, data, importer="DefaultImporter:\n  userData: \n"):
        self._project, path = None, self.root / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        path.with_name(f"{path.name}.meta").write_bytes(
            f"fileFormatVersion: 2\nguid: {guid(file)}\n{importer}".encode()
        )
        return file

    def sprite(self, file="Assets/old.png", size=(40, 20), scale=100, mode=1, sprites=" []", bundle=""):
        return self.write(file, png(size), SPRITE_META.format(scale=scale, mode=mode, sprites=sprites, bundle=bundle))

    def prefab(self, *roots, file=None, first_id=None):
        file = file or f"Assets/{roots[0].name}.prefab"
        writer = _FileWriter(first_id or int(guid(file)[:15], 16), file.endswith(".unity"))
        transforms = [writer.add(root, NULL) for root in roots]
        self.write(file, writer.text())
        return Written(file, writer.ids, transforms[0].name.removesuffix(".Transform"))

    def load(self, file, data=None, **viewport):
        file = getattr(file, "file", file)
        return self.project.load(file, data or (self.root / file).read_bytes(), Viewport(**viewport))

    def scene(self, *roots, **options):
        return self.load(self.prefab(*roots, **options))

    def art(self, name="new", size=(60, 40), border=(0, 0, 0, 0), density=1.0):
        file = f"Assets/Skin/{name}.png"
        self.project.workspace.create(file, lambda: png(size))
        return NewSprite(file, Size(*size), Border(*border), density)

    def splice(self, scene, *changes):
        """Each change is (path, field, value) and perhaps a detail."""
        return scene.splice([Edit(at(scene, path).id, *rest) for path, *rest in changes])

    def edit(self, scene, *changes):
        """The scene after the changes, which have to pass the guard and to be reversible."""
        data, diagnostics = self.splice(scene, *changes)
        assert [fault.text for fault in diagnostics if fault.severity == "error"] == []
        after = self.load(scene.file, data)
        addresses = [(at(scene, path), name, "".join(detail)) for path, name, _, *detail in changes]
        assert judge(scene, after, ENGINE.table, grants_on(addresses), frozenset()).faults == ()
        for start, goal in ((after, scene), (scene, after)):
            edits = [
                Edit(n.id, name, Restore(goal.stored(n.id, name, detail)), detail) for n, name, detail in addresses
            ]
            restored = self.load(scene.file, start.splice(edits).data)
            assert [restored.stored(*edit.address) for edit in edits] == [edit.value.stored for edit in edits]
        return after

    def refusal(self, scene, *changes):
        (fault,) = (fault for fault in self.splice(scene, *changes).diagnostics if fault.severity == "error")
        return fault


def at(scene, path):
    return next(node for node in scene.root.walk() if node.path == path)


def rects(scene):
    return {node.path: tuple(node.rect.rounded()) for node in scene.root.walk()}


def new_lines(before, after):
    """The lines that `after` has more of."""
    old = before.data.decode().splitlines()
    return [line.strip() for line in after.data.decode().splitlines() if line not in old or old.remove(line)]
