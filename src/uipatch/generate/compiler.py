"""From an IR to the tree of parts that an engine spells.

Each part is made once for each cell of the list that it is in, or just once outside a list. Its variants share a
rectangle, so that they differ only in what an instance can override. Rectangles are absolute until a prefab is staged.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import cast

from uipatch.blueprint.yaml_file import Location
from uipatch.engines.building import Anchors, Part, PartKind
from uipatch.generate.catalog import Catalog, ink_box
from uipatch.generate.cells import View
from uipatch.generate.cuts import Cuts, enclosing
from uipatch.generate.inference import is_page
from uipatch.generate.ir import Ir, PartSchema, parse_anchor
from uipatch.generate.labels import Typesetter, Words
from uipatch.generate.lists import list_of
from uipatch.generate.naming import identifier
from uipatch.generate.pictures import Picture, Pictures, clear, unmasked_box
from uipatch.generate.sources import Sources
from uipatch.generate.sprites import Sprites
from uipatch.generate.workshop import Instance, Workshop
from uipatch.model import STATE_FIELDS, Affine, Border, Diagnostic, Field, NewSprite, Node, Rect, UipatchError, refuse
from uipatch.model.paths import did_you_mean, find, listing


@dataclass(frozen=True)
class _Place:
    at: Location
    views: Sequence[View] = (View(),)
    """In a list, the described cell comes first."""
    plate: Rect | None = None
    """The art that it lies on."""
    page: Rect | None = None
    """What art is cropped to; None where it can scroll into view."""


@dataclass
class Compiler:
    ir: Ir
    cuts: Cuts
    workshop: Workshop
    catalog: Catalog
    sprites: Sprites
    typesetter: Typesetter

    def __post_init__(self) -> None:
        self._sources = Sources(self.ir, self.cuts.design.root)
        self._pictures = Pictures(self.cuts, self.ir.values.scale)

    def parts(self) -> tuple[list[Part], Rect]:
        """The root's parts, and the box of the page or else of the parts."""
        scope = self._sources.scope
        page = self._pictures.place(scope.rect) if is_page(scope) else None
        parts = self._children(self.ir.values.parts, _Place((), page=page))[0]
        return parts, page or enclosing(part.rect for part in parts)

    def stage(self, parts: list[Part], box: Rect, anchors: Anchors) -> None:
        """Write the root, which lies at `box`."""
        file, lone = self.workshop.target.file, parts[0]
        is_root = len(parts) == 1 and lone.rect == box and lone.kind != "instance"
        root = lone if is_root else Part(name="", rect=box, children=parts)
        name = identifier(PurePosixPath(file).stem) or "Root"
        self.workshop.stage(file, replace(root, name=name, anchors=anchors))

    def diagnostics(self) -> Iterator[Diagnostic]:
        by_code: dict[str, list[Diagnostic]] = {}
        for fault in dict.fromkeys(self._pictures.diagnostics):
            by_code.setdefault(f"{fault.code} {fault.severity}", []).append(fault)
        for first, *rest in by_code.values():
            yield replace(first, message=f"{first.message} Likewise {len(rest)} more.") if rest else first
        if fonts := sorted(self.typesetter.unmapped):
            message = f"Labels in {listing(fonts, 4)} use the engine's default font."
            yield Diagnostic("font-unmapped", message, "note", "List each font's file under `fonts` in uipatch.yaml.")
        yield from self.workshop.diagnostics

    def _children(self, specs: Sequence[PartSchema], place: _Place) -> list[list[Part]]:
        """For each view, its children."""
        made = [self._part(spec, replace(place, at=(*place.at, "parts", n))) for n, spec in enumerate(specs)]
        return [[variants[index] for variants in made] for index in range(len(place.views))]

    def _part(self, spec: PartSchema, place: _Place) -> list[Part]:
        makers = {"panel": self._panel, "label": self._label, "list": self._list, "scroll": self._scroll}
        make = (makers | {"instance": self._instance}).get(spec.kind, self._art if spec.source else self._panel)
        try:
            variants = make(spec, place)
        except UipatchError as error:
            raise UipatchError(*(fault.at(self.ir.origin(*place.at)) for fault in error.diagnostics)) from None
        for part in variants:
            part.anchors, part.shown, part.opacity = parse_anchor(spec.anchor), not spec.hidden, spec.opacity
        return variants

    def _box(self, spec: PartSchema, place: _Place, children: Sequence[Part]) -> Rect:
        layers = self._sources.layers(spec.source)
        boxes = [self._pictures.place(unmasked_box(layer)) for layer in layers] or [child.rect for child in children]
        return _cropped(enclosing(boxes), place.page)

    def _panel(self, spec: PartSchema, place: _Place) -> list[Part]:
        children = self._children(spec.parts, place)
        box = self._box(spec, place, children[0])
        return [Part(name=spec.name, kind=cast(PartKind, spec.kind), rect=box, children=own) for own in children]

    def _scroll(self, spec: PartSchema, place: _Place) -> list[Part]:
        children = self._children(spec.parts, replace(place, page=None))
        box, reach = self._box(spec, place, children[0]), enclosing(child.rect for child in children[0])
        content = Rect.from_edges(box.x, box.y, max(box.right, reach.right), max(box.bottom, reach.bottom))
        sideways = content.width / box.width > max(1.1, content.height / box.height)
        return [
            Part(
                name=spec.name,
                kind="scroll",
                rect=box,
                scrolls=(sideways, not sideways),
                children=[Part(name="Content", rect=content, anchors=Anchors("start", "start"), children=own)],
            )
            for own in children
        ]

    def _art(self, spec: PartSchema, place: _Place) -> list[Part]:
        looks = {Field.SPRITE: spec.source} | {STATE_FIELDS[state]: paths for state, paths in spec.states.items()}
        pictures = {
            (index, look): self._picture(spec, paths, view, needed=index == 0)
            for index, view in enumerate(place.views)
            for look, paths in looks.items()
        }
        rest = pictures[0, Field.SPRITE]
        assert rest is not None
        # States are either stacked in place or drawn side by side.
        placed = [
            each and (each if look is Field.SPRITE else each.on(rest.box)) for (_, look), each in pictures.items()
        ]
        made, box = self._sprites(spec, placed, place.page)
        sprites = dict(zip(pictures, made, strict=True))
        return [
            Part(
                name=spec.name,
                kind=cast(PartKind, spec.kind),
                rect=box,
                sprite=sprites[index, Field.SPRITE],
                states={look: sprites[index, look] for look in looks if look is not Field.SPRITE},
                value=float(spec.kind == "progress") if spec.value is None else spec.value,
                children=own,
            )
            for index, own in enumerate(self._children(spec.parts, replace(place, plate=rest.box)))
        ]

    def _picture(self, spec: PartSchema, paths: Sequence[str], view: View, needed: bool) -> Picture | None:
        picture = self._pictures.of(self._sources.layers(paths), view, self._sources.used)
        if picture is None and needed:
            remedy = "It is empty or masked out, or all in it is hidden, type, or the source of another part."
            raise refuse("empty-sprite", f"{listing(paths)} draws no pixels.", remedy)
        return picture.filled(spec.value or 1) if picture and spec.kind == "progress" else picture

    def _sprites(
        self, spec: PartSchema, pictures: Sequence[Picture | None], page: Rect | None
    ) -> tuple[list[NewSprite], Rect]:
        """One for each picture, all for the same box."""
        box = _cropped(enclosing(picture.box for picture in pictures if picture), page)
        images = [picture.over(box) if picture else clear(box) for picture in pictures]
        border = Border() if spec.kind in ("toggle", "progress") else spec.border and Border(*spec.border)
        fixed = "stretch" not in parse_anchor(spec.anchor) and spec.kind != "progress"
        if len(images) == 1 and fixed and not any(border or ()) and (old := self.sprites.existing(images[0], box)):
            return [old[0]], old[1]
        return self.sprites.make(images, spec.name, border), box

    def _words(self, paths: Sequence[str], view: View) -> Words | None:
        layer = next(iter(view.layers([self._sources.type_layer(paths)])), None)
        if layer is None or layer.type is None or not layer.type.runs:
            return None
        back = Affine.translation(-view.shift[0], -view.shift[1])
        return Words(layer, self._pictures.frame @ back, self.cuts.opacity(layer))

    def _label(self, spec: PartSchema, place: _Place) -> list[Part]:
        found = [self._words(spec.source, view) for view in place.views]
        box, labels = self.typesetter.set([words for words in found if words], place.plate, spec.align)
        own = iter(labels)
        labels = [next(own) if words else replace(labels[0], text="") for words in found]
        if spec.text is not None:
            labels = [replace(label, text=spec.text) for label in labels]
        return [Part(name=spec.name, kind="label", rect=box, label=label) for label in labels]

    def _list(self, spec: PartSchema, place: _Place) -> list[Part]:
        cells = self._sources.cells[place.at]
        order = sorted(range(len(cells)), key=lambda index: not cells[index].described)
        inside = replace(place, views=[cells[index].view for index in order], page=None)
        made = dict(zip(order, self._children(spec.parts, inside), strict=True))
        variants = [made[index][0] for index in range(len(cells))]
        return [list_of(spec.name, cells, variants, self._pictures, self.workshop)]

    def _instance(self, spec: PartSchema, place: _Place) -> list[Part]:
        file, layers = self._prefab(spec), self._sources.layers(spec.source)
        component, picture = self.catalog.measure(file), self._pictures.art_of(layers, place.views[0])
        box = self._pictures.place(enclosing(layer.rect for layer in layers))
        if component:
            box = component.placed(ink_box(picture.image, Affine.translation(*picture.box[:2])) if picture else box)
        root = self.workshop.instance_of(file, box.size)
        variants = [Instance(name=spec.name, kind="instance", rect=box, prefab=file) for _ in place.views]
        for path, paths in spec.overrides.items():
            node = find(root, path, "node")
            for variant, view in zip(variants, place.views, strict=True):
                self._override(variant, path, node, paths, view)
        return list(variants)

    def _prefab(self, spec: PartSchema) -> str:
        workspace, suffix = self.workshop.workspace, self.workshop.target.engine.suffixes[0]
        file = workspace.relative(workspace.path(str(spec.prefab).removeprefix("res://")))
        if file is None or not file.lower().endswith(suffix) or not workspace.exists(file):
            remedy = f"Paths start at the project's root. {did_you_mean(str(spec.prefab), workspace.files((suffix,)))}"
            raise refuse("file-not-found", f'The project has no prefab "{spec.prefab}".', remedy)
        component = self.catalog.measure(file)
        if self.workshop.target.file in (component.uses if component else (file,)):
            raise refuse("prefab-cycle", f"{file} is, or holds, the prefab that is being generated.")
        return file

    def _override(self, instance: Instance, path: str, node: Node, paths: Sequence[str], view: View) -> None:
        layers = self._sources.layers(paths)
        name = Field.TEXT if node.label and (layers[0].type or not node.graphic) else Field.SPRITE
        if name not in node.writable:
            message = f'"{path}" in an instance of {instance.prefab} cannot take a {name} of its own.'
            raise refuse("field-unsupported", message, node.limits.get(name))
        if name is Field.TEXT:
            words = self._words(paths, view)
            instance.overrides[path, name] = words.text if words else ""
            return
        box = node.rect.moved(instance.rect.x, instance.rect.y)
        picture = self._pictures.of(layers, view)
        image = picture.over(box) if picture else clear(box)
        instance.overrides[path, name] = self.sprites.make([image], node.name, Border())[0]


def _cropped(box: Rect, page: Rect | None) -> Rect:
    return box if page is None or box.intersection(page).empty else box.intersection(page)
