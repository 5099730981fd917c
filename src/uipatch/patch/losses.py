"""Compares an output with its next version for harm that no field's value shows."""

from collections.abc import Iterable, Iterator, Mapping

from uipatch.blueprint.lock import Address
from uipatch.engines.protocol import Scene
from uipatch.model import Diagnostic, Field, Origin
from uipatch.model.paths import listing
from uipatch.patch.whereabouts import Moves


def lost_additions(
    current: Scene, result: Scene, addresses: Iterable[Address], origins: Mapping[Address, Origin]
) -> Iterator[Diagnostic]:
    """What people put in a mounted instance goes with it."""
    for address in addresses if result.data != current.data else ():
        node, name, slot = address
        if name is not Field.PREFAB or slot or node not in current.nodes or not (had := current.additions(node)):
            continue
        has = result.additions(node) if node in result.nodes else []
        if lost := [addition for addition in had if addition not in has]:
            path, doing = current.nodes[node].path, "Replacing" if address in origins else "Removing"
            message = f'{doing} the prefab at "{path}" would lose hand edits in {current.file}: {listing(lost, 8)}.'
            remedy = "Keep the mount as it was, or move the edits out of the instance. `--discard-edits` drops them."
            yield Diagnostic("edit-conflict", message, remedy=remedy, node=path).at(origins.get(address, Origin()))


def dangling_art(current: Scene, result: Scene, addresses: Iterable[Address], moves: Moves) -> Iterator[Diagnostic]:
    """An old value may name a file that was deleted once nothing used it."""
    for address in sorted(a for a in addresses if a[0] in current.nodes and a[0] in result.nodes):
        gone = moves.gone(result.stored(*address))
        if gone := gone and sorted(set(gone) - set(moves.gone(current.stored(*address)))):
            path = current.nodes[address[0]].path
            message = f'"{path}" would get back {listing(gone, 5)}, which is no longer in the project.'
            remedy = "Restore it from version control, keep the piece, or first give the node another in the editor."
            yield Diagnostic("original-missing", message, remedy=remedy, node=path)
