"""Brings a fresh result together with an output that people may have edited since the last run.

For each field there are three values: what the last run wrote, what the file holds now, and what this run wants.
"""

from collections.abc import Mapping

from uipatch.blueprint.lock import Address, OutputRecord, Written
from uipatch.engines.protocol import Scene
from uipatch.model import Diagnostic, Edit, Json, Origin, Restore
from uipatch.model.values import field_value


def reversal(scene: Scene, record: OutputRecord) -> list[Edit]:
    """The edits that would put the old values back."""
    return [
        Edit(node, field, Restore(entry.old), detail)
        for (node, field, detail), entry in record.fields.items()
        if node in scene.nodes and entry.old != scene.stored(node, field, detail)
    ]


def merge(
    current: Scene,
    fresh: Scene,
    last: Mapping[Address, Written],
    wanted: Mapping[Address, Written],
    origins: Mapping[Address, Origin],
) -> tuple[list[Edit], list[Diagnostic]]:
    """The edits that carry this run's changes into `current`."""
    edits, diagnostics = [], []
    # Fields share stored keys, so what is taken back goes first and what is wanted has the last word.
    for address in [*(address for address in last if address not in wanted), *wanted]:
        node_id, field, detail = address
        entry = wanted.get(address) or last[address]
        base = last[address].written if address in last else entry.old
        goal = entry.written if address in wanted else entry.old
        node, origin = current.nodes.get(node_id), origins.get(address, Origin())
        held: Json = current.stored(*address) if node else None
        if node and held == goal:
            continue
        if node and held == base:
            edits.append(Edit(node_id, field, Restore(goal), detail, origin))
            continue
        what = f'The {field} of "{entry.path}" was edited by hand' if node else f'"{entry.path}" was deleted by hand'
        if goal == base or address not in wanted:
            fault = Diagnostic("hand-edit-kept", f"{what} in {current.file}, and that stays.", "note", node=entry.path)
        else:
            theirs = f" to {field_value(node, field, detail)!r}" if node else ""
            ours = field_value(fresh.nodes[node_id], field, detail)
            message = f"{what}{theirs} in {current.file}, and this run would set its {field} to {ours!r}."
            remedy = "To keep the edit, leave the field out with `only`. To take the design's, revert the edit."
            fault = Diagnostic("edit-conflict", message, remedy=remedy, node=entry.path)
        diagnostics.append(fault.at(origin))
    return edits, diagnostics
