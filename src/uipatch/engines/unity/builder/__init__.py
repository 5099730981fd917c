"""Spells a tree of parts as a uGUI prefab, in the form that the project's editor saves.

Before 2018.3 a prefab cannot hold another, so an instance becomes a copy of its source's objects, as in that editor.
"""

import posixpath
from collections.abc import Iterator
from functools import cache

from uipatch.engines.builders import check_mark
from uipatch.engines.building import Part
from uipatch.engines.splicing import apply_spans
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.builder.components import Outfitter
from uipatch.engines.unity.builder.habits import NESTING, habits_of
from uipatch.engines.unity.builder.templates import Filling, Templates, Values
from uipatch.engines.unity.documents import INSTANCE, LOCAL_ID, PREFAB_ASSET_ID, PROLOGUE, Document
from uipatch.engines.unity.graph import Actor, nested_id
from uipatch.engines.unity.matching import PLACEMENT, placement_default
from uipatch.engines.unity.metas import create_meta
from uipatch.engines.unity.values import NULL, Ref, Value, spell, spell_number
from uipatch.engines.unity.writing import override_order
from uipatch.model import refuse


def build(assets: Assets, file: str, root: Part) -> bytes:
    return _Prefab(assets, file).text(root).encode()


class _Prefab:
    def __init__(self, assets: Assets, file: str) -> None:
        self._assets, self._file, self._habits = assets, file, habits_of(assets, posixpath.dirname(file))
        self._nests = self._habits.version >= NESTING
        self._templates, self._outfitter = Templates(self._habits), Outfitter(assets, file, self._habits, self._link)
        self._source = cache(assets.prefab)

    def text(self, root: Part) -> str:
        """The editor keeps each object with its components, and puts instances last. It used to sort by class."""
        create_meta(self._assets, self._file, None if self._nests else self._habits.prefab)
        groups = sorted(self._groups(root, 0), key=lambda group: (group[0].class_id == INSTANCE, group[0].id))
        documents = [*group for group in groups]
        if not self._nests:
            documents.sort(key=lambda document: (document.class_id, document.id))
            top = {"m_RootGameObject": self._link(root, "GameObject")}
            documents.insert(0, self._templates.document("Prefab", PREFAB_ASSET_ID, top))
        return PROLOGUE + "".join(document.text for document in documents)

    def _id(self, part: Part, role: str) -> int:
        return int.from_bytes(part.seed(self._file, role)[:8]) >> 1

    def _link(self, part: Part, kind: str) -> Ref:
        """Of an instance only the root's transform is ever asked for."""
        if part.prefab:
            return Ref(nested_id(self._id(part, "PrefabInstance"), self._source(part.prefab).roots[0].transform.id))
        return Ref(self._id(part, kind))

    def _father(self, part: Part) -> Ref:
        return self._link(part.parent, "RectTransform") if part.parent else NULL

    def _groups(self, part: Part, index: int) -> Iterator[list[Document]]:
        if part.prefab:
            yield (self._instance if self._nests else self._copy)(part, part.prefab, index)
            return
        children = [*filter(None, [check_mark(part)]), *part.children]
        # What scrolls grows away from its top left.
        pivot = (0, 1) if part.parent and part.parent.kind == "scroll" else (0.5, 0.5)
        transform: dict[str, Filling] = {
            "m_Children": [f"  - {spell(self._link(child, 'RectTransform'))}" for child in children],
            "m_Father": self._father(part),
            "m_RootOrder": index,
            **_placement(part, *pivot),
        }
        components = {"RectTransform": transform} | self._outfitter.components(part)
        owner = self._link(part, "GameObject")
        game_object: dict[str, Filling] = {
            "m_ObjectHideFlags": not self._nests and "/" in part.path,
            "m_Component": [f"  - component: {spell(self._link(part, kind))}" for kind in components],
            "m_Name": part.name,
            "m_IsActive": part.shown,
        }
        objects = {"GameObject": game_object} | {kind: v | {"m_GameObject": owner} for kind, v in components.items()}
        yield [self._templates.document(kind, self._id(part, kind), values) for kind, values in objects.items()]
        for number, child in enumerate(children):
            yield from self._groups(child, number)

    def _root_values(self, part: Part, root: Actor, index: int) -> list[tuple[int, str, str]]:
        """The name and placement that the editor stores with every instance. It is upright, with the source's pivot."""
        transform = root.transform
        stored = (path for path in PLACEMENT if path != "m_RootOrder" and transform.get(path) is not None)
        values = {
            path: placement_default(path) for path in stored if "Scale" not in path or transform.number(path) != 1
        }
        values |= {"m_RootOrder": index} if self._habits.version < (2022, 3) else {}
        placement = _placement(part, *transform.pair("m_Pivot", 0.5))
        for key, pair in (placement if root.has_rect else {"m_LocalPosition": part.centre_from(0.5, 0.5)}).items():
            values |= {f"{key}.{axis}": number for axis, number in zip("xy", pair, strict=True)}
        own = {"m_Name": part.name} | ({} if part.shown == root.active else {"m_IsActive": str(int(part.shown))})
        found = [(transform.id, path, spell_number(number)) for path, number in values.items()]
        return sorted(found + [(root.game_object.id, path, value) for path, value in own.items()], key=override_order)

    def _instance(self, part: Part, prefab: str, index: int) -> list[Document]:
        root, templates = self._source(prefab).roots[0], self._templates
        asset = Ref(PREFAB_ASSET_ID, self._assets.imported_guid(prefab), 3)
        instance_id = self._id(part, "PrefabInstance")
        overrides: Iterator[Values] = (
            {"target": asset._replace(file_id=target), "propertyPath": path, "value": value}
            for target, path, value in self._root_values(part, root, index)
        )
        instance: dict[str, Filling] = {
            "m_TransformParent": self._father(part),
            "m_Modifications": [*templates.lines("Override", override) for override in overrides],
            "m_SourcePrefab": asset,
        }
        real, stub_id = root.transform.document, self._link(part, "RectTransform").file_id
        links = {
            "m_CorrespondingSourceObject": asset._replace(file_id=root.transform.id),
            "m_PrefabInstance": Ref(instance_id),
        }
        stub = [f"--- !u!{real.class_id} &{stub_id} stripped", f"{real.class_name}:", *templates.lines("Object", links)]
        return [templates.document("PrefabInstance", instance_id, instance), Document("\n".join([*stub, ""]))]

    def _copy(self, part: Part, prefab: str, index: int) -> list[Document]:
        source, salt = self._source(prefab), self._id(part, "PrefabInstance")
        if not source.predates_nesting:
            raise refuse("prefab-too-new", f"{prefab} was saved by a later Unity than this project's.")
        root, kept = source.roots[0], (0, PREFAB_ASSET_ID)
        # Renumbering twice gives the same id back, so the father can go in beforehand.
        father = Ref(nested_id(salt, self._father(part).file_id))
        values: list[tuple[int, str, Value]] = [
            *self._root_values(part, root, index),
            (root.transform.id, "m_Father", father),
        ]

        def renumbered(old: int) -> str:
            return str(old if old in kept else nested_id(salt, old))

        def copy(document: Document) -> Document:
            places = ((document.body.at(path), value) for target, path, value in values if target == document.id)
            text = apply_spans(document.text, [place.written(value) for place, value in places if place])
            text = LOCAL_ID.sub(lambda old: renumbered(int(old[0])), text).replace("\r\n", "\n")
            return Document(text.replace(f"&{document.id}", f"&{renumbered(document.id)}", 1))

        return [copy(document) for document in source.file.documents if document.class_id != INSTANCE]


def _placement(part: Part, pivot_x: float, pivot_y: float) -> dict[str, tuple[float, float]]:
    anchors, offsets = part.fractions, part.offsets.y_up()
    width, height = offsets.right - offsets.left, offsets.top - offsets.bottom
    return {
        "m_AnchorMin": (anchors.left, 1 - anchors.bottom),
        "m_AnchorMax": (anchors.right, 1 - anchors.top),
        "m_AnchoredPosition": (offsets.left + width * pivot_x, offsets.bottom + height * pivot_y),
        "m_SizeDelta": (width, height),
        "m_Pivot": (pivot_x, pivot_y),
    }
