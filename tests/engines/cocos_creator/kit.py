"""Small Cocos Creator projects, written with the standard json module in the editor's layout."""

import json
import uuid
from dataclasses import dataclass, field

from PIL import Image

from uipatch.engines.cocos_creator import ENGINE
from uipatch.engines.protocol import Viewport
from uipatch.model import Border, Edit, NewSprite, Restore, Size
from uipatch.patch.guard import grants_on, judge
from uipatch.workspace import Workspace

SCRIPT = "a1b2cXYZunknownScript00"


def uid(name):
    return str(uuid.uuid5(uuid.NAMESPACE_URL, name))


def vec(x, y, *z):
    return {"__type__": "cc.Vec3" if z else "cc.Vec2", **dict(zip("xyz", (x, y, *z), strict=False))}


def size(width, height):
    return {"__type__": "cc.Size", "width": width, "height": height}


def color(r, g, b, a=255):
    return {"__type__": "cc.Color", "r": r, "g": g, "b": b, "a": a}


def component(kind, **keys):
    """Write `_N_` for `_N$`."""
    kind = kind if kind == SCRIPT else f"cc.{kind}"
    return {"__type__": kind, **{key.replace("_N_", "_N$"): value for key, value in keys.items()}}


@dataclass
class To:
    """A link to a node, or to one of its components."""

    name: str
    kind: str = ""


@dataclass
class Spec:
    name: str
    components: list
    children: list
    keys: dict
    source: str | None = None
    overrides: list = field(default_factory=list)


def node(name, *parts, **keys):
    """`at`, `box`, `anchor` and `scale` are written as the version has them; other keys as they are."""
    components = [part for part in parts if isinstance(part, dict)]
    return Spec(name, components, [part for part in parts if isinstance(part, Spec)], keys)


def instance(name, source, *overrides):
    """Creator 3. Each override is (local ids, property, value); a part's id is its node's name, then its class."""
    return Spec(name, [], [], {}, source, [([source], "_name", name), *overrides])


class _Writer:
    def __init__(self, modern, scene, salt):
        self.modern, self.scene, self.salt = modern, scene, salt
        self.objects, self.places, self.stubs = [], {}, []

    def add(self, stored):
        self.objects.append(stored)
        return {"__id__": len(self.objects) - 1}

    def node(self, spec, parent):
        stored = {"__type__": "cc.Node", "_name": spec.name, "_parent": parent}
        here = self.places[spec.name, ""] = self.add(stored)
        if spec.source:
            del stored["_name"]
            stored["_prefab"] = self.stub(spec, here)
            return here
        keys = dict(spec.keys)
        at, box, scale = keys.pop("at", (0, 0)), keys.pop("box", (100, 100)), keys.pop("scale", (1, 1))
        shape = {"_contentSize": size(*box), "_anchorPoint": vec(*keys.pop("anchor", (0.5, 0.5)))}
        stored["_children"] = [self.node(child, here) for child in spec.children]
        components = [component("UITransform", **shape)] * self.modern + spec.components
        stored["_components"] = [self.component(spec.name, part, here) for part in components]
        if self.modern:
            stored |= {"_lpos": vec(*at, 0), "_lscale": vec(*scale, 1)}
        else:
            trs = {"__type__": "TypedArray", "ctor": "Float64Array", "array": [*at, 0, 0, 0, 0, 1, *scale, 1]}
            stored |= {"_opacity": 255, "_color": color(255, 255, 255), **shape, "_trs": trs}
        info = {"__type__": "cc.PrefabInfo", "root": {"__id__": 1}, "asset": {"__id__": 0}}
        stored["_prefab"] = None if self.scene else self.add(info | {"fileId": self.salt + spec.name})
        stored |= {"_id": spec.name if self.scene else "", **keys}
        for key in [key for key, value in keys.items() if value is ...]:
            del stored[key]
        return here

    def component(self, name, keys, owner):
        kind, stored = keys["__type__"].removeprefix("cc."), {**keys, "node": owner}
        here = self.places[name, kind] = self.add(stored)
        if self.modern and not self.scene:
            stored["__prefab"] = self.add({"__type__": "cc.CompPrefabInfo", "fileId": self.salt + name + kind})
        return here

    def stub(self, spec, here):
        self.stubs.append(here)
        overrides = [
            self.add(
                {"__type__": "CCPropertyOverrideInfo", "propertyPath": key.split("."), "value": value}
                | {"targetInfo": self.add({"__type__": "cc.TargetInfo", "localID": target})}
            )
            for target, key, value in spec.overrides
        ]
        body = {"fileId": spec.name + "Instance", "mountedChildren": [], "propertyOverrides": overrides}
        info = {"__type__": "cc.PrefabInfo", "root": here, "asset": {"__uuid__": uid(spec.source)}}
        return self.add(info | {"fileId": spec.source, "instance": self.add({"__type__": "cc.PrefabInstance", **body})})

    def text(self, root):
        self.add({"__type__": "cc.SceneAsset", "scene": {"__id__": 1}} if self.scene else {"__type__": "cc.Prefab"})
        self.node(root, None)
        if self.scene:
            self.objects[1]["__type__"] = "cc.Scene"
        else:
            self.objects[0]["data"] = {"__id__": 1}
        if self.stubs:
            self.objects[1]["_prefab"] = self.objects[1]["_prefab"] or self.add({"__type__": "cc.PrefabInfo"})
            self.objects[self.objects[1]["_prefab"]["__id__"]]["nestedPrefabInstanceRoots"] = self.stubs
        return json.dumps(self.objects, indent=2, ensure_ascii=False, default=lambda to: self.places[to.name, to.kind])


class Game:
    def __init__(self, root, version):
        self.root, self.modern = root.resolve(), version == 3
        self.reopen()

    def reopen(self):
        self.workspace = Workspace(self.root)
        self.project = ENGINE.open(self.workspace)

    def write(self, file, content):
        path = self.root / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((content if isinstance(content, str) else json.dumps(content, indent=2)).encode())
        self.reopen()

    def save(self, root, scene=False, salt="", folder="assets"):
        """The file is named after its root. `salt` gives it ids that no other prefab has."""
        file = f"{folder}/{root.name}{('.scene' if self.modern else '.fire') if scene else '.prefab'}"
        self.write(file, _Writer(self.modern, scene, salt).text(root))
        self.write(file + ".meta", {"ver": "1.1.0", "uuid": uid(root.name), "subMetas": {}})
        return file

    def load(self, file, viewport=Viewport()):  # noqa: B008
        return self.project.load(file, self.workspace.read(file), viewport)

    def open(self, *parts, **keys):
        return self.load(self.save(node("Panel", *parts, **{"box": (400, 300)} | keys)))

    def rewrite(self, file, change):
        """Edit a saved file's objects, as the editor would."""
        objects = json.loads((self.root / file).read_bytes())
        change(objects)
        self.write(file, objects)
        return self.load(file)

    def image(self, name, width=40, height=20, settings=None, **geometry):
        """Returns the reference to its frame."""
        file, own = f"assets/{name}.png", uid(name)
        whole = {"trimX": 0, "trimY": 0, "width": width, "height": height, "rawWidth": width, "rawHeight": height}
        if self.modern:
            frame = f"{own}@f9941"
            texture = {"importer": "texture", "uuid": f"{own}@6c48a", "userData": settings or {}}
            sub_metas = {"6c48a": texture, "f9941": {"importer": "sprite-frame", "uuid": frame}}
            sub_metas["f9941"]["userData"] = whole | geometry
            meta = {"ver": "1.0.26", "importer": "image", "uuid": own, "subMetas": sub_metas}
        else:
            frame = uid(name + " frame")
            sub_metas = {name: {"uuid": frame, "rawTextureUuid": own, **whole, **geometry}}
            meta = {"ver": "2.3.4", "uuid": own, "type": "sprite", **(settings or {}), "subMetas": sub_metas}
        self.write(file + ".meta", meta)
        Image.new("RGBA", (width, height), "red").save(self.root / file)
        return {"__uuid__": frame}

    def sprite(self, name="old", **keys):
        return component("Sprite", **{"_spriteFrame": self.image(name), "_type": 0, "_sizeMode": 0} | keys)

    def label(self, text="Buy", **keys):
        own = {"_overflow": 1} if self.modern else {"_N_string": text, "_N_overflow": 1}
        return component("Label", **{"_string": text, "_fontSize": 20, "_lineHeight": 24} | own | keys)

    def button(self, transition, target=None, **properties):
        prefix = "_" if self.modern else "_N$"
        properties |= {"transition": transition, "target": target and To(target)}
        twins = {} if self.modern else {k: v for k, v in properties.items() if k in ("transition", "pressedSprite")}
        return component("Button", **{prefix + key: value for key, value in properties.items()}, **twins)

    def art(self, name="new", width=30, height=30, border=Border()):  # noqa: B008
        file = f"assets/art/{name}.png"
        self.workspace.create(file, lambda: b"pixels")
        return NewSprite(file, Size(width, height), border)

    def splice(self, scene, edits):
        data, diagnostics = scene.splice(edits)
        assert [fault.text for fault in diagnostics if fault.severity == "error"] == []
        return self.project.load(scene.file, data, Viewport())

    def patch(self, scene, *changes):
        """Each change is (path, field, value[, detail]). Also proves what holds for any edit."""
        edits = [Edit(at(scene, path).id, *rest) for path, *rest in changes]
        after = self.splice(scene, edits)
        grants = grants_on((scene.nodes[edit.node], edit.field, edit.detail) for edit in edits)
        assert judge(scene, after, ENGINE.table, grants, frozenset()).faults == ()
        assert {fault.text for fault in after.check()} <= {fault.text for fault in scene.check()}
        for start, goal in ((after, scene), (scene, after)):
            values = {edit.address: json.loads(json.dumps(goal.stored(*edit.address))) for edit in edits}
            restored = self.splice(start, [Edit(n, f, Restore(value), d) for (n, f, d), value in values.items()])
            assert {address: restored.stored(*address) for address in values} == values
            assert judge(start, restored, ENGINE.table, grants, frozenset()).faults == ()
            assert rects(restored) == rects(goal)
        return after

    def refusal(self, scene, path, *rest):
        (fault,) = scene.splice([Edit(at(scene, path).id, *rest)]).diagnostics
        assert fault.severity == "error"
        return fault


def at(scene, path):
    return next(found for found in scene.root.walk() if found.path == path)


def rects(scene):
    return {found.path: found.rect.rounded() for found in scene.root.walk()}


def saved(scene, kind):
    """The file's objects of one class, as the standard parser reads them."""
    return [found for found in json.loads(scene.data) if found["__type__"] in (kind, f"cc.{kind}")]
