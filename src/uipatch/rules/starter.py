"""A first `uipatch.yaml`, whose rules say what the project already does."""

import json
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from uipatch.engines.images import textures
from uipatch.engines.protocol import Scene
from uipatch.rules.checks import BYTES_PER_MEGABYTE, DEFAULT_FONT, TOUCHED_KINDS, colours_of
from uipatch.workspace import Workspace


@dataclass
class Usage:
    prefabs: int = 0
    colours: Counter[str] = field(default_factory=Counter)
    sizes: set[float] = field(default_factory=set)
    fonts: Counter[str] = field(default_factory=Counter)
    longest_side: float = 0
    most_megabytes: float = 0
    smallest_target: float = math.inf

    def add(self, scene: Scene, workspace: Workspace) -> None:
        self.prefabs += 1
        for node in scene.root.walk():
            self.colours.update(colour.hex for _, colour in colours_of(node))
            if node.label:
                self.sizes.add(round(node.label.font_size, 2))
                self.fonts[node.label.font or DEFAULT_FONT] += 1
            if node.kind in TOUCHED_KINDS and not node.rect.empty:
                self.smallest_target = min(self.smallest_target, *node.rect.size)
        sizes = textures(scene.root, workspace).values()
        self.longest_side = max([self.longest_side, *map(max, sizes)])
        self.most_megabytes = max(self.most_megabytes, sum(map(math.prod, sizes)) * 4 / BYTES_PER_MEGABYTE)

    def settings(self) -> str:
        return "".join(f"{line}\n" for line in self._lines())

    def _lines(self) -> Iterator[str]:
        yield "version: 1"
        yield "# canvas: 1920x1080"
        yield "# fonts:  # the design's PostScript name: the project's font file"
        yield "# protected: [ThirdParty]  # nothing may write here"
        yield ""
        yield f"# What the project's {self.prefabs} prefabs use today. Prune it: a patch that goes outside is refused."
        yield "rules:"
        for key, counts in (("palette", self.colours), ("fonts", self.fonts)):
            yield f"  {key}:{'' if counts else ' []'}"
            for value, uses in counts.most_common():
                yield f"    - {json.dumps(value, ensure_ascii=False)}  # used {uses}x"
        yield f"  type_scale: [{', '.join(f'{size:g}' for size in sorted(self.sizes) if size > 0)}]"
        if self.longest_side:
            yield f"  max_sprite_size: {2 ** math.ceil(math.log2(self.longest_side))}"
            yield f"  texture_budget_mb: {2 ** max(0, math.ceil(math.log2(self.most_megabytes)))}"
        if 1 <= self.smallest_target < math.inf:
            yield f"  min_touch_target: {math.floor(self.smallest_target)}"
        yield "  # contrast: 4.5"
        yield "  # grid: 4"
        yield "  # names: {button: 'Btn[A-Z].*', sprite: '[a-z0-9_]+'}"
