"""Turning a blend mode into plain pixels that look the same over one backdrop."""

import numpy as np

from uipatch.design.draw.surface import OPAQUE, Surface, bands, pack, unpack


def solve(sprite: Surface, backdrop: Surface, wanted: Surface, floor: Surface) -> bool:
    """Change `sprite` so that, laid on `backdrop`, it gives `wanted`. Returns whether there was a need.

    Of all the pixels that would do, each becomes the most transparent, so it carries as little of the backdrop as it
    can. `floor` is the sprite without its blended paint: no pixel becomes more transparent than that.
    """
    changed = False
    for band in bands(backdrop.box):
        words, below, least = (surface.view(band).words for surface in (sprite, backdrop, floor))
        solvable = (below > 0xFFFFFF) & (words > 0xFFFFFF) & (words != least)
        if not solvable.any():
            continue
        # Where the backdrop is itself see-through, the alpha is given and only the colour is free.
        if (sheer := solvable & (below < OPAQUE)).any():
            colors = wanted.view(band).unmixed(backdrop.view(band), sprite.view(band).alpha).words
            words[sheer] = colors[sheer] & ~OPAQUE | words[sheer] & OPAQUE
            solvable &= ~sheer
        under, target = unpack(below[solvable])[0], unpack(wanted.view(band).words[solvable])[0]
        change = target - under
        needed = np.abs(change) / np.maximum(np.where(change > 0, 1 - under, under), 1e-6)
        alpha = np.ceil(np.maximum(needed.max(axis=0), unpack(least[solvable])[1]) * 255 - 1e-3) / 255
        words[solvable] = pack(under + change / np.maximum(alpha, 1e-6), alpha)
        changed = True
    return changed
