"""Where a control's look comes from: its override, its own and its ancestors' themes, the project's, the built-in."""

from collections.abc import Mapping
from functools import cached_property

from uipatch.engines.godot import defaults
from uipatch.engines.godot.dialect import SIDES, item_name, override_key, slice_key
from uipatch.engines.godot.library import Library
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import External, Resource, Value, number, numbers, packed, string
from uipatch.model import Border, Color, Rect, Size, Sprite
from uipatch.model.node import Gradient

Edges = tuple[float, float, float, float]
"""Left, top, right, bottom."""
EMPTY_STYLE = Resource("StyleBoxEmpty", {})
_THEME_DEFAULTS = {"fonts": "default_font", "font_sizes": "default_font_size"}


def edges(props: Mapping[str, Value], pattern: str) -> Edges:
    left, top, right, bottom = (number(props.get(pattern.format(side))) for side in SIDES)
    return left, top, right, bottom


def border(props: Mapping[str, Value], pattern: str) -> Border:
    return Border(*map(round, edges(props, pattern)))


def padding(margins: Edges) -> Size:
    return Size(margins[0] + margins[2], margins[1] + margins[3])


def inset(size: Size, margins: Edges) -> Rect:
    return Rect.from_edges(margins[0], margins[1], size.width - margins[2], size.height - margins[3])


class Themes:
    """For the elements of one scene."""

    def __init__(self, library: Library, major: int) -> None:
        self.library, self.major = library, major
        self._built_in = Resource("Theme", defaults.THEMES[major])
        self._chains: dict[Element, tuple[Value, ...]] = {}

    @cached_property
    def _project_theme(self) -> tuple[Value, ...]:
        theme = self.library.setting_file("theme/custom")
        return (theme,) if theme else ()

    def _chain(self, element: Element | None) -> tuple[Value, ...]:
        """The themes that reach the element, nearest first. Any node that is no control stops them."""
        if element is None or not element.is_a("Control", "Window"):
            return self._project_theme
        if element not in self._chains:
            own = element.props.get("theme")
            self._chains[element] = ((own,) if own else ()) + self._chain(element.parent)
        return self._chains[element]

    def item(self, element: Element, group: str, name: str) -> Value:
        """`group` is `styles`, `colors`, `constants`, `fonts`, `font_sizes` or `icons`."""
        own = element.props.get(override_key(group, name, self.major))
        return self.themed(element, group, name) if own is None else own

    def themed(self, element: Element, group: str, name: str) -> Value:
        """What the item would be with no override. For a style that a binary theme may hold, it is that theme."""
        chain = self._chain(element)
        themes = [theme.props for value in chain if (theme := self.library.open(value))]
        types = [*_variations(string(element.props.get("theme_type_variation")), themes), *element.classes]
        keys = [f"{kind}/{group}/{item_name(name, self.major)}" for kind in types]
        keys += [_THEME_DEFAULTS[group]] if group in _THEME_DEFAULTS else []
        for value in (*chain, self._built_in):
            if group == "styles" and self.library.is_opaque(value):
                return value
            items = theme.props if (theme := self.library.open(value)) else {}
            for key in keys:
                if items.get(key) is not None:
                    return items[key]
        return self.library.setting_file("theme/custom_font") if group == "fonts" else None

    def constant(self, element: Element, name: str) -> float:
        return number(self.item(element, "constants", name))

    def style(self, element: Element, name: str) -> Resource:
        return self.library.open(self.item(element, "styles", name)) or EMPTY_STYLE

    def margins(self, element: Element, name: str) -> Edges:
        """What a style keeps free round the content. Where it is not set, it follows the style's border."""
        style = self.style(element, name)
        pattern = slice_key("{}", self.major) if style.type == "StyleBoxTexture" else "border_width_{}"
        stated = (number(style.props.get(f"content_margin_{side}"), -1) for side in SIDES)
        pairs = zip(stated, edges(style.props, pattern), strict=True)
        left, top, right, bottom = (margin if margin >= 0 else fallback for margin, fallback in pairs)
        return left, top, right, bottom

    def sprite(self, texture: Value) -> Sprite | None:
        """None for no texture at all."""
        if not isinstance(texture, External | Resource):
            return None
        resource = self.library.open(texture)
        if resource is None:
            assert isinstance(texture, External)
            if not self.library.has(texture.file):
                return Sprite(None, texture.file)
            return Sprite(texture.file, size=self.library.image_size(texture.file))
        name = texture.file if isinstance(texture, External) else resource.type
        if resource.type == "AtlasTexture":
            return self._atlas_piece(resource, name)
        return Sprite(None, name, _generated_size(resource), gradient=self._gradient(resource))

    def _gradient(self, texture: Resource) -> Gradient | None:
        if not (ramp := self.library.open(texture.props.get("gradient"))):
            return None
        offsets, channels = (
            packed(ramp.props.get("offsets"), 0, 1),
            packed(ramp.props.get("colors"), 0, 0, 0, 1, 1, 1, 1, 1),
        )
        colors = (Color(*channels[index : index + 4]) for index in range(0, len(channels) - 3, 4))
        (x, y), (to_x, to_y) = (
            numbers(texture.props.get("fill_from"), 0, 0),
            numbers(texture.props.get("fill_to"), 1, 0),
        )
        stops = tuple(sorted(zip(offsets, colors, strict=False)))
        return Gradient(stops, (x, y), (to_x, to_y), texture.props.get("fill") == 1) if stops else None

    def _atlas_piece(self, piece: Resource, name: str) -> Sprite:
        sheet = piece.props.get("atlas")
        if not isinstance(sheet, External) or self.library.open(sheet) or not self.library.has(sheet.file):
            file, whole = None, None
        else:
            file, whole = sheet.file, self.library.image_size(sheet.file)
        region = Rect(*numbers(piece.props.get("region"), 0, 0, 0, 0))
        margin = Rect(*numbers(piece.props.get("margin"), 0, 0, 0, 0))
        if region.empty:
            return Sprite(file, size=whole)
        size = Size(region.width + margin.width, region.height + margin.height)
        return Sprite(file, name, size, region, offset=(margin.x, margin.y))

    def texture_size(self, texture: Value) -> Size:
        sprite = self.sprite(texture)
        return sprite.size if sprite and sprite.size else Size(0, 0)


def _variations(variation: str, themes: list[Mapping[str, Value]]) -> list[str]:
    chain: list[str] = []
    while variation and variation not in chain:
        chain.append(variation)
        key = f"{variation}/base_type"
        variation = next((string(theme[key]) for theme in themes if key in theme), "")
    return chain


def _generated_size(texture: Resource) -> Size | None:
    """Of a texture that the engine computes."""
    width, height = texture.props.get("width"), texture.props.get("height")
    match texture.type:
        case "GradientTexture1D" | "CurveTexture":
            return Size(number(width, 256), 1)
        case "GradientTexture":
            return Size(number(width, 2048), 1)
        case "GradientTexture2D":
            return Size(number(width, 64), number(height, 64))
        case "NoiseTexture2D" | "NoiseTexture":
            return Size(number(width, 512), number(height, 512))
        case "PlaceholderTexture2D":
            return Size(*numbers(texture.props.get("size"), 1, 1))
    return None
