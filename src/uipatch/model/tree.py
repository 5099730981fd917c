"""What nodes and layers share: a named tree, and each member's path in it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

MAX_DEPTH = 200
"""Readers refuse deeper trees, so code that walks one may recurse."""
MAX_NODES = 200_000
"""With nested prefabs expanded."""


@dataclass(eq=False, kw_only=True)
class Tree:
    """Members compare by identity. Whoever builds a tree calls `link` on its root; after that it is read-only."""

    name: str
    children: list[Self] = field(default_factory=list, repr=False)
    """In the order that the editor lists them."""
    parent: Self | None = field(default=None, repr=False)
    step: str = field(default=".", repr=False)
    """The last part of `path`: the escaped name, with an index if siblings share it."""
    path: str = "."
    shown: bool = True
    """Its own eye or active flag."""

    def link(self) -> Self:
        """Fill in `parent`, `step` and `path` below this root."""
        for member in self.walk():
            totals = Counter(child.name for child in member.children)
            seen: Counter[str] = Counter()
            for child in member.children:
                seen[child.name] += 1
                indexed = totals[child.name] > 1 or not child.name
                child.parent = member
                child.step = escape(child.name) + (f"[{seen[child.name]}]" if indexed else "")
                child.path = child.step if member is self else f"{member.path}/{child.step}"
        return self

    def walk(self) -> Iterator[Self]:
        """This member, then all below it, parents first."""
        stack = [self]
        while stack:
            member = stack.pop()
            yield member
            stack.extend(reversed(member.children))

    def lineage(self) -> Iterator[Self]:
        """This member, then its ancestors up to the root."""
        member: Self | None = self
        while member is not None:
            yield member
            member = member.parent

    @property
    def visible(self) -> bool:
        return all(member.shown for member in self.lineage())


def escape(name: str) -> str:
    return "\\." if name == "." else re.sub(r"[/\[*\\]", r"\\\g<0>", name)
