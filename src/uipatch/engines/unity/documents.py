"""A Unity file as a list of documents, one for each object. A field is parsed only when it is asked for."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, wraps
from typing import Any

from uipatch.engines.splicing import decode, line_end
from uipatch.engines.unity.syntax import Part, next_key
from uipatch.engines.unity.values import Ref, Value, as_ref, find_refs
from uipatch.model import UipatchError, refuse

GAME_OBJECT, TRANSFORM, MATERIAL, CLIP, SCRIPT, RECT_TRANSFORM, INSTANCE = 1, 4, 21, 74, 114, 224, 1001
SCENE_ROOTS = 1660057539
PREFAB_ASSET_ID = 100100000
PROLOGUE = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
TRANSFORMS = (TRANSFORM, RECT_TRANSFORM)

LOCAL_ID = re.compile(r"(?<=\{fileID: )-?\d{1,20}(?=\})")

_HEADER = re.compile(r"--- !u!(\d{1,10}) &(-?\d{1,20})( stripped)?[ \t]*\r?\n(\w+):")
_FIELD_END = next_key(2)
_FIELD_NAME = re.compile(r"\n  ([^\s:-][^:\n]*):")


class Document:
    """One object. It knows nothing of its place in a file, so versions of a file share the ones that are the same."""

    def __init__(self, text: str) -> None:
        header = _HEADER.match(text)
        if not header:
            raise ValueError("no document header")
        self.text = text
        self.class_id, self.id = int(header[1]), int(header[2])
        self.stripped = bool(header[3])
        self.class_name = header[4]
        self._body_start = header.end()
        self._fields: dict[str, dict[str, Value]] = {}
        self.facts: dict[object, Any] = {}
        """See `remembered`."""

    def has(self, key: str) -> bool:
        return f"\n  {key}:" in self.text

    def raw(self, key: str) -> str:
        """The lines of one top-level field, with its key; empty if there is none."""
        start = self.text.find(f"\n  {key}:")
        if start < 0:
            return ""
        end = _FIELD_END.search(self.text, start + 1)
        return self.text[start + 1 : end.start() if end else None]

    def field(self, key: str) -> dict[str, Value]:
        """The values in one top-level field, by the paths that overrides use."""
        if key not in self._fields:
            self._fields[key] = _field_leaves(self.raw(key))
        return self._fields[key]

    def get(self, path: str) -> Value | None:
        return self.field(path.partition(".")[0]).get(path)

    def local_id(self, *paths: str) -> int:
        """The object that the first of these fields names, or 0. Fields were renamed between versions."""
        for path in paths:
            if (value := self.get(path)) is not None:
                return as_ref(value).file_id
        return 0

    @cached_property
    def mentions(self) -> set[int]:
        """The objects of its own file that it refers to."""
        return set(map(int, LOCAL_ID.findall(self.text))) - {0}

    def refs(self, key: str) -> list[Ref]:
        return find_refs(self.raw(key))

    @property
    def keys(self) -> list[str]:
        return _FIELD_NAME.findall(self.text)

    @cached_property
    def body(self) -> Part:
        return Part(self.text, self._body_start, inline=True)

    @cached_property
    def script(self) -> Ref:
        return as_ref(self.get("m_Script"))

    @property
    def instance_id(self) -> int:
        """Of a stub: the instance that holds the real object."""
        return self.local_id("m_PrefabInstance", "m_PrefabInternal")

    @property
    def parent_id(self) -> int:
        """Of a transform or an instance: the transform above it."""
        if self.class_id == INSTANCE:
            return as_ref(self.body.get("m_Modification.m_TransformParent")).file_id
        return self.local_id("m_Father")

    @property
    def source_key(self) -> str:
        """The field in which a stub names the real object, or an instance its prefab."""
        if self.class_id == INSTANCE:
            return "m_ParentPrefab" if self.has("m_ParentPrefab") else "m_SourcePrefab"
        return "m_PrefabParentObject" if self.has("m_PrefabParentObject") else "m_CorrespondingSourceObject"

    @property
    def source(self) -> Ref:
        return as_ref(self.get(self.source_key))


def remembered[Fact](work_out: Callable[[Document], Fact]) -> Callable[[Document], Fact]:
    """Keeps the answer with the document. A cache elsewhere would keep every file of a batch in memory."""

    @wraps(work_out)
    def answer(document: Document) -> Fact:
        if work_out not in document.facts:
            document.facts[work_out] = work_out(document)
        fact: Fact = document.facts[work_out]
        return fact

    return answer


@lru_cache(maxsize=8192)
def _field_leaves(raw: str) -> dict[str, Value]:
    """Most fields, such as a centred pivot, are the same all over a project."""
    return dict(Part(raw).leaves()) if raw else {}


class UnityFile:
    """`prologue`, then each document's text, is the file, apart from a final line end that it may lack."""

    def __init__(self, file: str, data: bytes, known: dict[str, Document]) -> None:
        """`known` holds the documents that were read before, by their text, and gains this file's."""
        self.file, self.data = file, data
        text = _text_of(file, data)
        self.eol = line_end(text)
        self.unterminated = not text.endswith("\n")
        self.text = text + self.eol if self.unterminated else text
        head, *chunks = self.text[:-1].split("\n--- ")
        self.prologue = head + "\n"
        self.documents: list[Document] = []
        for chunk in chunks:
            source = f"--- {chunk}\n"
            if source not in known:
                try:
                    known[source] = Document(source)
                except ValueError:
                    raise self.damaged("an object's header is incomplete", source) from None
            self.documents.append(known[source])
        self.by_id = {document.id: document for document in reversed(self.documents)}

    def of_class(self, *class_ids: int) -> Iterator[Document]:
        """The objects that are really in this file: no stubs, and only the first of any that share an id."""
        return (d for d in self.documents if d.class_id in class_ids and not d.stripped and self.by_id[d.id] is d)

    @cached_property
    def fold(self) -> str:
        """The line end if this file's editor breaks long references, which is a project setting; else empty."""
        breaks = re.search(r",\r?\n +type: \d\}", self.text)
        return self.eol if breaks else ""

    def line_of(self, source: str) -> int:
        return self.text.count("\n", 0, max(0, self.text.rfind(source))) + 1

    def damaged(self, sign: str, source: str) -> UipatchError:
        return refuse(
            "truncated-file",
            f"{self.file} is truncated or damaged: {sign}.",
            "Restore it from version control.",
            file=self.file,
            line=self.line_of(source),
        )


def _text_of(file: str, data: bytes) -> str:
    if not data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"%YAML"):
        if b"\0" in data[:4096]:
            raise refuse(
                "binary-serialized",
                f"{file} is saved in Unity's binary format, not as text.",
                "Set Project Settings > Editor > Asset Serialization to Force Text.",
                file=file,
            )
        raise refuse(
            "malformed-file", f"{file} is truncated or no Unity file: it does not start with %YAML.", file=file
        )
    text = decode(data, file)
    if (conflict := text.find("\n<<<<<<< ")) >= 0:
        line = text.count("\n", 0, conflict) + 2
        raise refuse("merge-conflict", f"{file} has an unresolved merge conflict.", file=file, line=line)
    return text
