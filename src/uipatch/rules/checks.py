"""One check for each rule."""

import math
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from uipatch.blueprint.settings import Settings
from uipatch.engines.images import images_of, textures
from uipatch.engines.protocol import Project, Scene
from uipatch.model import WHITE, Color, Diagnostic, Field, Node
from uipatch.model.paths import fold, nearest
from uipatch.rules.naming import conforming
from uipatch.rules.tokens import read_tokens
lazy from uipatch.rules.contrast import faint_labels

DEFAULT_FONT = "default"
TOUCHED_KINDS = ("button", "toggle", "input")
BYTES_PER_MEGABYTE = 2**20


class Breach(NamedTuple):
    key: object
    """The same for the same breach in two versions of a file."""
    diagnostic: Diagnostic
    excess: float = 0


def _breach(rule: str, node: Node, what: str, value: object, nearest_allowed: str) -> Breach:
    message = f'The {what} of "{node.path}", {value}, breaks the rule `{rule}`. {nearest_allowed}'
    return Breach((rule, node.id, what, value), Diagnostic(f"rule-{rule.replace('_', '-')}", message, node=node.path))


def colours_of(node: Node) -> Iterator[tuple[str, Color]]:
    """Those that show, without their alpha."""
    label, graphic = node.label, node.graphic
    found = [("tint", graphic.tint)] if graphic and graphic.tint.rgba8[:3] != WHITE.rgba8[:3] else []
    if label:
        effects = (("outline", label.outline), ("shadow", label.shadow))
        found += [("colour", label.color), *((name, effect.color) for name, effect in effects if effect)]
    return ((name, colour._replace(a=1)) for name, colour in found if colour.a > 0)


def colour_distance(a: Color, b: Color) -> float:
    """Weighted for the eye, which is keenest on green."""
    return math.sqrt(3 * (a.r - b.r) ** 2 + 4 * (a.g - b.g) ** 2 + 2 * (a.b - b.b) ** 2)


class Rulebook:
    def __init__(self, settings: Settings, project: Project) -> None:
        assert settings.values.rules is not None
        self._rules, self._project = settings.values.rules, project
        self._palette = [Color.parse(colour)._replace(a=1) for colour in self._rules.palette]
        self._sizes = list(self._rules.type_scale)
        if self._rules.tokens:
            colours, sizes = read_tokens(project.workspace, self._rules.tokens)
            self._palette += colours
            self._sizes += sizes

    def breaches(self, scene: Scene) -> Iterator[Breach]:
        for node in scene.root.walk():
            for check in (self._colours, self._type, self._grid, self._touch, self._name):
                yield from check(node)
        yield from self._images(scene)
        if self._rules.contrast:
            for node, ratio, better in faint_labels(scene, self._project, self._rules.contrast, self._palette):
                advice = f"The nearest colour that reaches it is {better.hex}." if better else "Give it an outline."
                yield _breach(
                    "contrast", node, "contrast", f"{ratio:.2f}:1", f"It needs {self._rules.contrast:g}:1. {advice}"
                )

    def _colours(self, node: Node) -> Iterator[Breach]:
        for what, colour in colours_of(node) if self._palette else ():
            near = min(self._palette, key=lambda allowed: colour_distance(allowed, colour))
            if any(abs(a - b) > 1 for a, b in zip(near.rgba8, colour.rgba8, strict=True)):
                yield _breach("palette", node, what, colour.hex, f"The nearest allowed is {near.hex}.")

    def _type(self, node: Node) -> Iterator[Breach]:
        if not (label := node.label):
            return
        near = min(self._sizes, key=lambda size: abs(size - label.font_size), default=label.font_size)
        if abs(near - label.font_size) > 0.01:
            yield _breach("type_scale", node, "font size", f"{label.font_size:g}", f"The nearest allowed is {near:g}.")
        font, allowed = label.font or DEFAULT_FONT, [path.replace("\\", "/") for path in self._rules.fonts]
        if allowed and not any(f"/{fold(font)}".endswith(f"/{fold(path)}") for path in allowed):
            yield _breach("fonts", node, "font", font, f"The nearest allowed is {nearest(font, allowed, cutoff=0)[0]}.")

    def _grid(self, node: Node) -> Iterator[Breach]:
        step = self._rules.grid
        if not step or node.parent is None:
            return
        offset = node.rect.x - node.parent.rect.x, node.rect.y - node.parent.rect.y
        for field, values in ((Field.POSITION, offset), (Field.SIZE, node.rect.size)):
            near = [round(value / step) * step for value in values]
            is_free = field in node.writable and field not in node.limits
            if is_free and any(abs(a - b) > 0.01 for a, b in zip(values, near, strict=True)):
                yield _breach("grid", node, field, _pair(values), f"The nearest allowed is {_pair(near)}.")

    def _touch(self, node: Node) -> Iterator[Breach]:
        least, size = self._rules.min_touch_target, node.rect.size
        if least and node.kind in TOUCHED_KINDS and 0 < min(size) < least - 0.01:
            advice = f"The nearest allowed is {_pair(max(side, least) for side in size)}."
            yield _breach("min_touch_target", node, "size", _pair(size), advice)

    def _name(self, node: Node) -> Iterator[Breach]:
        names = self._rules.names
        named = [("name", node.name, names.get(node.kind) or names.get("any"))] if node.parent else []
        named += [("sprite name", PurePosixPath(file).stem, names.get("sprite")) for file in images_of(node)]
        for what, name, pattern in named:
            if pattern and (near := conforming(name, pattern)) != name:
                advice = f'The nearest allowed is "{near}".' if near else f"It has to match {pattern}."
                yield _breach("names", node, what, f'"{name}"', advice)

    def _images(self, scene: Scene) -> Iterator[Breach]:
        longest, budget = self._rules.max_sprite_size, self._rules.texture_budget_mb
        sizes = textures(scene.root, self._project.workspace) if longest or budget else {}
        wearers = {file: node for node in reversed(list(scene.root.walk())) for file in images_of(node)}
        for file, size in sizes.items():
            if longest and max(size) > longest:
                advice = f"The nearest allowed is {_pair(int(side * longest / max(size)) for side in size)}."
                yield _breach("max_sprite_size", wearers[file], "sprite", f"{file} at {_pair(size)}", advice)
        total = sum(size.width * size.height * 4 for size in sizes.values()) / BYTES_PER_MEGABYTE
        if budget and total > budget:
            largest = max(sizes, key=lambda file: math.prod(sizes[file]))
            advice = f'At most {budget:g} MB is allowed. The largest is {largest}, on "{wearers[largest].path}".'
            breach = _breach("texture_budget_mb", scene.root, "texture memory", f"{total:.2f} MB", advice)
            yield breach._replace(key="budget", excess=total)


def _pair(values: Iterable[float]) -> str:
    return "({:g}, {:g})".format(*(round(value, 2) + 0 for value in values))
