"""When a source is gone, offers the layer that the designer probably renamed or moved it to."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from uipatch.blueprint.lock import SeenLayer
from uipatch.model import Layer, UipatchError
from uipatch.model.paths import fold


@contextmanager
def offering_successor(scope: Layer | None, path: str, seen: Mapping[str, SeenLayer]) -> Iterator[None]:
    """Adds the offer to a `layer-not-found` raised in the block."""
    try:
        yield
    except UipatchError as error:
        (fault, *_) = error.diagnostics
        if fault.code != "layer-not-found" or scope is None or scope.parent is not None:
            raise
        last = next((layer for known, layer in seen.items() if fold(known) == fold(path)), None)
        offer = _offer(list(scope.walk())[1:], last)
        remedy = f"{offer} `uipatch draft --update` rebinds renamed layers. {fault.remedy}" if offer else fault.remedy
        raise UipatchError(replace(fault, remedy=remedy)) from None


def _offer(layers: list[Layer], last: SeenLayer | None) -> str | None:
    if last and last.id is not None and (same := [layer for layer in layers if layer.id == last.id]):
        return f'The layer with its id is now "{same[0].path}".'
    if last and (same := [layer for layer in layers if layer.rect == last.rect]):
        return f'"{same[-1].path}" has its size and place.'  # The innermost: a group round it has the same box.
    return None
