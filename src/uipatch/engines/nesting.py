"""The limits on trees and on prefabs in prefabs, which are the same in every engine."""

from collections.abc import Sequence

from uipatch.model import refuse
from uipatch.model.tree import MAX_DEPTH, MAX_NODES

MAX_NESTED_PREFABS = 50
NESTING_CODES = ("prefab-cycle", "too-deep", "too-many-nodes")
"""Unlike other faults of a nested prefab, these refuse the file that holds it."""


def require_nestable(file: str, holders: Sequence[str], line: int | None = None) -> None:
    """`holders` are the files being read, outermost first. `line` is where the last of them names `file`."""
    if file in holders:
        chain = " > ".join([*holders[holders.index(file) :], file])
        raise refuse("prefab-cycle", f"{file} nests itself: {chain}.", file=holders[-1], line=line)
    if len(holders) > MAX_NESTED_PREFABS:
        raise refuse("too-deep", f"{holders[0]} nests prefabs more than {MAX_NESTED_PREFABS} deep.", file=holders[0])


def require_within_limits(file: str, *, nodes: int = 0, depth: int = 0) -> None:
    """Both count what nested prefabs bring. The root's depth is 0."""
    if depth > MAX_DEPTH:
        raise refuse("too-deep", f"{file} nests its nodes more than {MAX_DEPTH} levels deep.", file=file)
    if nodes > MAX_NODES:
        raise refuse("too-many-nodes", f"{file} has over {MAX_NODES:,} nodes with its nested prefabs.", file=file)
