"""Tells a truncated file from a whole one. The format has no end mark, so a cut shows only in what is missing."""

import re
from itertools import pairwise

from uipatch.engines.unity.components import kind_of
from uipatch.engines.unity.documents import (
    GAME_OBJECT,
    INSTANCE,
    PREFAB_ASSET_ID,
    SCENE_ROOTS,
    SCRIPT,
    TRANSFORMS,
    Document,
    UnityFile,
)
from uipatch.engines.unity.graph import Graph
from uipatch.engines.unity.syntax import Part
from uipatch.engines.unity.values import Ref
from uipatch.model import UipatchError

# A field, late in the object, that every version of the editor writes.
_LATE_FIELDS = {
    "GameObject": "m_Name",
    "Image": "m_Type",
    "RawImage": "m_Texture",
    "Text": "m_Text",
    "TMP": "m_fontSize",
}
# The field with which the oldest editor ends the object. Later ones add to it.
_FINAL_FIELDS = {
    "GameObject": "m_IsActive",
    "Canvas": "m_SortingOrder",
    "CanvasGroup": "m_IgnoreParentGroups",
    "Image": "m_FillOrigin",
    "TMP": "m_maskOffset",
    "Outline": "m_UseGraphicAlpha",
    "Shadow": "m_UseGraphicAlpha",
    "HorizontalLayoutGroup": "m_ChildForceExpandHeight",
    "VerticalLayoutGroup": "m_ChildForceExpandHeight",
    "GridLayoutGroup": "m_ConstraintCount",
    "LayoutElement": "m_FlexibleHeight",
    "ScrollRect": "m_OnValueChanged",
    "Selectable": "m_TargetGraphic",
    "Script": "m_EditorClassIdentifier",
    "Animator": "m_HasTransformHierarchy",
}
# In a scene, more of its settings always follow these.
_NEVER_LAST = ("SceneSettings", "OcclusionCullingSettings", "RenderSettings", "LightmapSettings")
_EVENTS = ("m_OnClick", "m_OnValueChanged", "onValueChanged")
_CLOSED = re.compile(r"""\{.*\}|\[.*\]|"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|(?![{\["']).*""", re.DOTALL)


def require_whole(file: UnityFile) -> None:
    if not file.documents:
        raise file.damaged("it holds no object", file.prologue)
    last = file.documents[-1]
    ends_in_indent = file.unterminated and not file.text.splitlines()[-1].strip()
    if last.class_name in _NEVER_LAST:
        raise file.damaged("it ends among its scene settings", last.text)
    if ends_in_indent or _ends_in_mid_value(last.body) or _lacks_fields(last, file):
        raise file.damaged(f"it ends in the middle of its last {last.class_name}", last.text.splitlines()[-1])
    complete = _closed_groups(file.documents)
    for document in file.documents:
        for needed in () if document in complete else _hierarchy(document):
            if needed and needed not in file.by_id:
                raise _gone(file, needed, document)


def require_stubs(graph: Graph) -> None:
    """The editor follows an instance with a stub for each of its objects that anything refers to."""
    file = graph.file
    last = file.documents[-1]
    instance = graph.instances.get(last.instance_id if last.stripped else last.id)
    unlisted = {member.id for member in instance.members.values()} - file.by_id.keys() if instance else set()
    for document in file.documents if unlisted else ():
        if needed := document.mentions & unlisted:
            raise _gone(file, min(needed), document)


def _gone(file: UnityFile, object_id: int, referrer: Document) -> UipatchError:
    return file.damaged(f"its hierarchy refers to object {object_id}, which is not in the file", referrer.text)


def _closed_groups(documents: list[Document]) -> set[Document]:
    """GameObjects that have their components right behind them, and another after those.

    A cut cannot have taken a component of theirs. A bad merge can, and the editor opens such a file.
    """
    owners = [(d, after) for d, after in pairwise(documents) if d.class_id == GAME_OBJECT and not d.stripped]
    return {owner for owner, after in owners[:-1] if after.class_id in TRANSFORMS and after.id in owner.mentions}


def _hierarchy(document: Document) -> list[int]:
    """The objects without which this one has no place in the tree."""
    if document.stripped:
        return [document.instance_id] if document.class_id in TRANSFORMS else []
    if document.class_id == INSTANCE:
        return [document.parent_id, document.local_id("m_RootGameObject")]
    if document.class_id in TRANSFORMS:
        refs = document.refs("m_Children") + document.refs("m_Father") + document.refs("m_GameObject")
        refs += [ref for ref in document.refs("m_PrefabInternal") if ref.file_id == PREFAB_ASSET_ID]
    elif document.class_id in (GAME_OBJECT, SCENE_ROOTS):
        refs = document.refs("m_Component") + document.refs("m_Roots")
    else:
        return []
    return [ref.file_id for ref in refs if not ref.guid]


def _ends_in_mid_value(part: Part) -> bool:
    while inner := part.items or list(part.members.values()):
        part = inner[-1]
    lacks_colon = part.text[part.lead - 1] not in ":-"
    return lacks_colon or not _CLOSED.fullmatch(part.raw.rstrip(" "))


def _lacks_fields(last: Document, file: UnityFile) -> bool:
    if last.class_id == SCRIPT and last.has("m_GameObject") and not isinstance(last.get("m_Script"), Ref):
        return True
    if last.class_id == SCRIPT and last.has("m_EditorHideFlags") and not last.has("m_Name"):
        return True
    if last.stripped:
        return not (last.has("m_PrefabInstance") or last.has("m_PrefabInternal"))
    if last.class_id == INSTANCE:
        return not last.has(last.source_key)
    if last.class_id in TRANSFORMS:
        return not last.has("m_Pivot" if last.class_name == "RectTransform" else "m_Father")
    keys, late = last.keys, _LATE_FIELDS.get(kind_of(last))
    if not keys or (late and late not in keys):
        return True
    if last.class_id == SCRIPT and not last.script.guid:
        return False
    # The editor saves all objects of one type with the same fields.
    alike = [other.keys for other in file.of_class(last.class_id) if other is not last and other.script == last.script]
    if alike and all(len(other) > len(keys) and other[: len(keys)] == keys for other in alike):
        return True
    return _stops_short(last) and not any(map(_stops_short, file.documents[:-1]))


def _stops_short(document: Document) -> bool:
    """It starts as the editor's objects do, and lacks their end. A tool that leaves fields out does so throughout."""
    if document.stripped or not document.has("m_ObjectHideFlags"):
        return False
    if any(document.has(event) and "m_Calls:" not in document.raw(event) for event in _EVENTS):
        return True
    final = _FINAL_FIELDS.get(kind_of(document))
    return final is not None and not document.has(final)
