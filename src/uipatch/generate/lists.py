"""A list as one cell prefab and its instances, in a grid if the cells lie on one."""

from collections.abc import Sequence
from dataclasses import replace

from uipatch.engines.building import Anchors, Grid, Part
from uipatch.generate.cells import body, lattice
from uipatch.generate.cuts import enclosing
from uipatch.generate.naming import identifier, says_something, unique
from uipatch.generate.pictures import Pictures
from uipatch.generate.sources import Cell
from uipatch.generate.workshop import Instance, Overrides, Workshop
from uipatch.model import Field, Rect, Size
from uipatch_assemblers.cells import stem


def list_of(name: str, cells: Sequence[Cell], variants: Sequence[Part], pictures: Pictures, workshop: Workshop) -> Part:
    """`variants` are the cells' parts, all lying where the described cell does."""
    home = next(index for index, cell in enumerate(cells) if cell.described)
    box = pictures.place(body(cells[home].layers))
    bodies = [box.moved(*map(round, pictures.frame.vector(*cell.view.shift))) for cell in cells]
    grid = lattice(bodies)
    variants = [_as_cell(variant, box, grid) for variant in variants]
    model = variants[home]
    places = [model.rect.moved(each.x - box.x, each.y - box.y) for each in bodies]
    if grid:
        gap = (space + old - new for space, old, new in zip(grid.gap, grid.cell, model.rect.size, strict=True))
        across, down = gap
        gaps = Size(across if grid.columns > 1 else 0, down if len(cells) > grid.columns else 0)
        grid = Grid(grid.columns, model.rect.size, gaps)
        places = [grid.place(index).moved(places[0].x, places[0].y) for index in range(len(cells))]
    if not isinstance(model, Instance):
        variants = _instanced(name, model, variants, workshop)
    children = [
        replace(
            _moved(variant, place.x - model.rect.x, place.y - model.rect.y), name=own, anchors=Anchors("start", "start")
        )
        for variant, place, own in zip(variants, places, _names(cells, model.name), strict=True)
    ]
    return Part(name=name, kind="grid" if grid else "panel", rect=enclosing(places), grid=grid, children=children)


def _as_cell(part: Part, box: Rect, grid: Grid | None) -> Part:
    """A cell takes up its body's room, and what sticks out of that, such as a shadow, pushes no neighbour away."""
    if part.kind == "panel":
        return replace(part, rect=box)
    spills = grid and any(
        own > side + max(0, gap) for own, side, gap in zip(part.rect.size, box.size, grid.gap, strict=True)
    )
    if spills and not isinstance(part, Instance):
        return Part(name=part.name, rect=box, children=[replace(part, name="Body")])
    return part


def _instanced(name: str, model: Part, variants: Sequence[Part], workshop: Workshop) -> list[Part]:
    """Where an engine's instances cannot differ, a cell that does is written out in full."""
    usual = _settings(model, ".")
    changes = [{key: value for key, value in _settings(v, ".").items() if value != usual[key]} for v in variants]
    if any(changes) and not workshop.can_override:
        return list(variants)
    endings = (f"{name}{number or ''}{model.name}" for number in range(len(workshop.staged) + 2) if number != 1)
    file = next(file for file in map(workshop.beside, endings) if file not in workshop.staged)
    workshop.stage(file, replace(model, anchors=Anchors()))
    return [Instance(name="", kind="instance", rect=model.rect, prefab=file, overrides=own) for own in changes]


def _settings(part: Part, path: str) -> Overrides:
    """All in which one cell can differ from another."""
    found: Overrides = {(path, look): sprite for look, sprite in part.states.items()}
    if part.sprite:
        found[path, Field.SPRITE] = part.sprite
    if label := part.label:
        found[path, Field.TEXT], found[path, Field.COLOR] = label.text, label.color
        found[path, Field.FONT_SIZE] = float(label.font_size)
    if isinstance(part, Instance):
        found |= {(f"{path}/{inner}", name): value for (inner, name), value in part.overrides.items()}
    for child in part.children:
        found |= _settings(child, f"{path}/{child.name}")
    return found


def _moved(part: Part, dx: float, dy: float) -> Part:
    return replace(part, rect=part.rect.moved(dx, dy), children=[_moved(child, dx, dy) for child in part.children])


def _names(cells: Sequence[Cell], usual: str) -> list[str]:
    """Their groups' names if these tell them apart, as a menu's do."""
    titles = [cell.layers[0].name for cell in cells]
    telling = all(map(says_something, titles)) and len(set(map(stem, titles))) == len(titles)
    return unique([identifier(title) if telling else usual for title in titles])
