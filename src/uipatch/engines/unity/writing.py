"""Collects changes to a file's documents and splices them in. An instance's objects change through overrides."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate

from uipatch.engines.splicing import Span, apply_spans
from uipatch.engines.unity.documents import INSTANCE, LOCAL_ID, Document, UnityFile
from uipatch.engines.unity.graph import MODIFICATIONS, Graph, Instance, Object
from uipatch.engines.unity.syntax import Part, spell_after
from uipatch.engines.unity.values import NULL, Ref, Value, as_number, spell_number
from uipatch.model import Color, Diagnostic, Edit, UipatchError

OverrideKey = tuple[int, str]
"""The target's id in the source, and the property path."""


class Draft:
    """The next version of a file."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self._file = graph, graph.file
        self.renumbered: dict[int, int] = {}
        """New ids, which every reference gets, also those in changed and added lines."""
        self._spans: dict[Document, list[Span]] = {}
        self._removed: set[Document] = set()
        self._added: list[Document] = []

    def change(self, document: Document, *spans: Span) -> None:
        self._spans.setdefault(document, []).extend(spans)

    def remove(self, *documents: Document) -> None:
        self._removed.update(documents)

    def add(self, lines: Iterable[str]) -> None:
        self._added.append(Document("".join(line + self._file.eol for line in lines)))

    def touches(self, document: Document) -> bool:
        return document in self._spans or document in self._removed

    def text_of(self, document: Document) -> str:
        return "" if document in self._removed else apply_spans(document.text, self._spans.get(document, ()))

    def data(self) -> bytes:
        file = self._file
        documents = list(file.documents)
        for new in self._added:
            documents.insert(self._place(new, documents), new)
        text = file.prologue + "".join(self.text_of(d) if self.touches(d) else d.text for d in documents)
        if self.renumbered:
            text = LOCAL_ID.sub(lambda found: str(self.renumbered.get(int(found[0]), found[0])), text)
        return (text.removesuffix(file.eol) if file.unterminated else text).encode()

    def _place(self, new: Document, documents: list[Document]) -> int:
        """As the editor orders them: a stub follows its instance, and instances go by id, in a prefab at the end."""
        if new.stripped:
            return 1 + max(
                i for i, d in enumerate(documents) if new.instance_id == (d.instance_id if d.stripped else d.id)
            )
        later = (
            i
            for i, d in enumerate(documents)
            if d.id > new.id and (d.class_id == INSTANCE or (self.graph.is_scene and not d.stripped))
        )
        return next(later, len(documents))


class Writer:
    """Sets values on objects, and writes nothing for one that is already in effect."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._values: dict[tuple[Object, str], Value | None] = {}

    def get(self, target: Object, path: str) -> Value | None:
        """The value once the changes so far are written."""
        if (target, path) not in self._values:
            return target.get(path)
        value = self._values[target, path]
        return target.inner.get(path) if value is None and target.inner else value

    def number(self, target: Object, path: str, default: float = 0.0) -> float:
        return as_number(self.get(target, path), default)

    def set(self, target: Object, path: str, value: Value) -> None:
        """A field that this version of the component lacks is left out."""
        if self.get(target, path) not in (None, value):
            self._values[target, path] = value

    def set_number(self, target: Object, path: str, number: float) -> None:
        if spell_number(self.number(target, path)) != spell_number(number):
            self.set(target, path, spell_number(number))

    def set_color(self, target: Object, path: str, color: Color) -> None:
        for channel, value, old, new in zip("rgba", color, target.color(path).rgba8, color.rgba8, strict=True):
            if old != new:
                self.set_number(target, f"{path}.{channel}", value)

    def store(self, target: Object, path: str, value: Value | None) -> None:
        """Make the file hold exactly this, be it in effect or not. None removes an override."""
        self._values[target, path] = value

    def data(self) -> bytes:
        draft, file = Draft(self._graph), self._graph.file
        overrides: dict[Instance, dict[OverrideKey, Value | None]] = {}
        for (target, path), value in self._values.items():
            if target.instance and target.inner:
                overrides.setdefault(target.instance, {})[target.inner.id, path] = value
            elif value is not None and (part := target.document.body.at(path)) and part.value != value:
                draft.change(target.document, part.written(value, file.fold))
        for instance, changes in overrides.items():
            draft.change(instance.document, *override_spans(instance, changes))
        return draft.data()


@contextmanager
def reporting(diagnostics: list[Diagnostic], edit: Edit) -> Iterator[None]:
    """Note the refusal of one edit, so that the others' faults are found too."""
    try:
        yield
    except UipatchError as error:
        diagnostics += [fault.at(edit.origin) for fault in error.diagnostics]


def override_spans(instance: Instance, changes: Mapping[OverrideKey, Value | None]) -> list[Span]:
    """Edit, insert or, for None, remove overrides."""
    file, source = instance.graph.file, instance.document.source
    spans, removed, found = [], [], set()
    for override in instance.overrides:
        key = (override.target.file_id, override.path)
        if key not in changes or override.target.guid != source.guid:
            continue
        found.add(key)
        if (value := changes[key]) is None:
            removed.append(override.entry)
        elif ("" if value == NULL else value) != override.value:
            parts = (override.entry.at("value"), override.entry.at("objectReference"))
            spans += [
                p.written(new, file.fold) for p, new in zip(parts, _both(value), strict=True) if p and p.value != new
            ]
    new = sorted(
        ((*key, value) for key, value in changes.items() if key not in found and value is not None), key=override_order
    )
    # The running maximum finds the first entry that sorts later even where, as happens, the list is not quite sorted.
    orders = list(accumulate((override_order((o.target.file_id, o.path)) for o in instance.overrides), max))
    inserted = [
        (
            bisect_left(orders, override_order((target, path))),
            override_text(file, source._replace(file_id=target), path, value),
        )
        for target, path, value in new
    ]
    return spans + list_spans(file, instance.document.body.at(MODIFICATIONS), removed, inserted)


def override_order(override: tuple[int, str] | tuple[int, str, Value]) -> tuple[int, int, str]:
    """The editor sorts by target, then by the path's length, then by the path."""
    return override[0], len(override[1]), override[1]


def _both(value: Value) -> tuple[Value, Value]:
    return ("", value) if isinstance(value, Ref) else (value, NULL)


def override_text(file: UnityFile, target: Ref, path: str, value: Value) -> str:
    plain, reference = _both(value)
    return entry_text(file, {"target": target, "propertyPath": path, "value": plain, "objectReference": reference})


def entry_text(file: UnityFile, members: Mapping[str, Value]) -> str:
    """An item of one of an instance's lists, with its line end."""
    starts = (f"    {' ' if index else '-'} {key}:" for index, key in enumerate(members))
    return "".join(line(file, start, value) + file.eol for start, value in zip(starts, members.values(), strict=True))


def line(file: UnityFile, start: str, value: Value) -> str:
    return f"{start} {spell_after(start, value, file.fold)}"


def list_spans(
    file: UnityFile, listed: Part | None, removed: Iterable[Part], inserted: Iterable[tuple[int, str]]
) -> list[Span]:
    """Take items out of a list, and put whole lines in before the items of those indices. An empty list is `[]`."""
    gone, new = list(removed), list(inserted)
    if listed is None or not (gone or new):
        return []
    if len(gone) == len(listed.items):
        text = "".join(lines for _, lines in new).removesuffix(file.eol)
        return [Span(listed.lead, listed.end, file.eol + text if text else " []")]
    starts = [item.lines()[0] for item in listed.items] + [listed.lines()[1]]
    return [Span(*item.lines(), "") for item in gone] + [Span(starts[i], starts[i], lines) for i, lines in new]
