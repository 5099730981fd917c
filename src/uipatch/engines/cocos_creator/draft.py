"""Changes to a file's objects, gathered as values and then spliced into its text.

New objects go at the end, so no link is renumbered unless an object is taken out.
"""

import copy
from collections.abc import Iterable

from uipatch.engines.cocos_creator.syntax import Document, Object, Objects, as_list, link
from uipatch.engines.splicing import apply_spans
from uipatch.model import Json


class Draft(Objects):
    def __init__(self, document: Document) -> None:
        self.document = document
        self.objects = list(document.objects)
        self._edited: set[int] = set()

    def edit(self, index: int) -> Object:
        """An object that may be changed in place."""
        if index < len(self.document.objects) and index not in self._edited:
            self._edited.add(index)
            self.objects[index] = copy.deepcopy(self.objects[index])
        return self.objects[index]

    def inner(self, holder: Json, key: str | int) -> Json:
        """A member of something that is being edited, ready to change whether it is inline or linked."""
        index = self.index(holder[key])
        return holder[key] if index is None else self.edit(index)

    def add(self, stored: Object) -> Object:
        """Returns the link to it."""
        self.objects.append(stored)
        return link(len(self.objects) - 1)

    def append(self, index: int, key: str, item: Json) -> None:
        holder = self.edit(index)
        holder[key] = [*as_list(holder.get(key)), item]

    def unlist(self, index: int, key: str, unwanted: Iterable[int]) -> None:
        """Take links out of a list. What nothing links to any more leaves the file."""
        items, gone = as_list(self.objects[index].get(key)), set(unwanted)
        if not gone.isdisjoint(self.indices(items)):
            self.edit(index)[key] = [item for item in items if self.index(item) not in gone]

    def render(self) -> bytes:
        document, saved = self.document, len(self.document.objects)
        order = self._survivors()
        if len(order) < len(self.objects):
            self._renumber(order)
        kept = {index: self.objects[index] for index in order if index < saved}
        added = [document.style.dump(self.objects[index], 1) for index in order if index >= saved]
        return apply_spans(document.text, document.rewrite(document.members, kept, added, 1)).encode()

    def _survivors(self) -> list[int]:
        """All but the objects that these changes cut loose. Those that were loose already stay."""
        document, everything = self.document, range(len(self.objects))
        if all(document.targets(index) <= self.targets(index) for index in self._edited):
            return list(everything)
        loose = set(range(len(document.objects))) - document.reach([0])
        return sorted(self.reach([0, *loose]))

    def _renumber(self, order: list[int]) -> None:
        numbers = {old: new for new, old in enumerate(order)}
        for index in order:
            if any(numbers[target] != target for target in self.targets(index)):
                # Rebuilt rather than changed in place, since one link may have been put in several objects.
                self.objects[index] = self.relinked(self.objects[index], lambda target: link(numbers[target]))
