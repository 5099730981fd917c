"""One prefab's way from a design into a session's files, for `new` and for a mount alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from uipatch.blueprint.yaml_file import YamlFile
from uipatch.generate.catalog import Catalog
from uipatch.generate.compiler import Compiler
from uipatch.generate.cuts import Cuts
from uipatch.generate.guess import Guess
from uipatch.generate.inference import infer, is_page
from uipatch.generate.ir import VERSION, Ir, checked
from uipatch.generate.labels import Typesetter
from uipatch.generate.reuse import Reuser
from uipatch.generate.sprites import Sprites
from uipatch.generate.workshop import Workshop
from uipatch.model import Json, Layer, UipatchError
from uipatch.patch import places
from uipatch.patch.faults import Faults

_SMALLEST_SCREEN = 320


@dataclass
class Generator:
    workshop: Workshop
    cuts: Cuts
    reuse: bool = True

    def __post_init__(self) -> None:
        shop = self.workshop
        self.settings = shop.session.settings(shop.target)
        self.catalog = Catalog(shop.target.engine, shop.scratch, self.settings.canvas, shop.session.progress)

    def infer(self, scopes: Sequence[Layer], scale: float) -> Guess:
        reuser = Reuser(self.workshop, self.catalog, self.cuts, scale) if self.reuse else None
        return infer(self.cuts, scopes, self.workshop.session.shared.pool, reuser)

    def compiler(self, ir: Ir, sprite_folder: str) -> Compiler:
        shop, faults = self.workshop, Faults()
        fonts = places.font_map(shop.workspace, self.settings, faults)
        if faults.failed:
            raise UipatchError(*faults.sorted())
        sprites, typesetter = Sprites(shop, sprite_folder, self.reuse), Typesetter(fonts, shop.target.project.font)
        return Compiler(ir, self.cuts, shop, self.catalog, sprites, typesetter)

    def checked(self, data: dict[str, Json]) -> Ir:
        return checked(YamlFile(self.cuts.design.path, data))


def ir_data(root: Guess, scope: Layer, scale: float, design: str | None = None) -> dict[str, Json]:

    is_screen = is_page(scope) and min(scope.rect.size) >= _SMALLEST_SCREEN
    data = {
        "version": VERSION,
        "design": design,
        "layer": scope.path if scope.parent else None,
        "anchor": "stretch" if is_screen else "center",
        "scale": None if scale == 1 else scale,
        "parts": [part.to_ir() for part in root.parts],
    }
    return {key: value for key, value in data.items() if value}
