"""A control's text: which properties style it, and how much room it takes.

A Godot 4 Label with `label_settings` ignores its theme's size and colours. In Godot 3, size and outline belong to the
DynamicFont, not to the node.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from uipatch.engines.fonts import Font, load_font
from uipatch.engines.godot import defaults
from uipatch.engines.godot.bbcode import BBCode, without_tags
from uipatch.engines.godot.theme import Themes
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import External, Resource, Value, color, number, numbers, string
from uipatch.model import WHITE, Color, Label, Outline, Shadow, Size
from uipatch.model.style import Align

ALIGNMENTS: tuple[Align, ...] = ("left", "center", "right", "justify")
OUTLINE_SIZE_PER_PIXEL = {4: 4, 3: 1}
"""Godot 4 strokes glyphs with a radius of a quarter of `outline_size`."""
_CLEAR, _BLACK = Color(0, 0, 0, 0), Color(0, 0, 0)


def has_text(element: Element) -> bool:
    return element.is_a("Label", "Button", "RichTextLabel", "LinkButton", "LineEdit", "TextEdit")


@dataclass(eq=False)
class Text:
    element: Element
    themes: Themes

    @property
    def rich(self) -> bool:
        return self.element.is_a("RichTextLabel")

    @property
    def marked_up(self) -> bool:
        return self.rich and bool(self.element.get("bbcode_enabled"))

    @property
    def text_key(self) -> str:
        return "bbcode_text" if self.marked_up and self.element.major == 3 else "text"

    @property
    def font_item(self) -> str:
        return "normal_font" if self.rich else "font"

    @property
    def color_item(self) -> str:
        return "default_color" if self.rich else "font_color"

    @property
    def align_key(self) -> str | None:
        if self.element.is_a("Label") or (self.rich and self.element.major == 4):
            return self.element.key("horizontal_alignment")
        if self.element.is_a("Button", "LineEdit"):
            return "alignment" if self.element.major == 4 else "align"
        return None

    @property
    def bbcode(self) -> BBCode:
        return BBCode(self.element.major, bool(self.element.get("custom_effects")))

    @cached_property
    def _reading(self) -> tuple[str, bool]:
        stored = string(self.element.get(self.text_key))
        plain = self.bbcode.plain(stored) if self.marked_up else stored
        return (stored, True) if plain is None else (plain, False)

    @property
    def words(self) -> str:
        """As they show; or as they are stored, if they hold tags."""
        return self._reading[0]

    @property
    def has_tags(self) -> bool:
        return self._reading[1]

    @cached_property
    def settings(self) -> Resource | None:
        return self.themes.library.open(self.element.get("label_settings")) if self.element.is_a("Label") else None

    @cached_property
    def _font_value(self) -> Value:
        own = self.settings.props.get("font") if self.settings else None
        return own or self.themes.item(self.element, "fonts", self.font_item)

    @cached_property
    def _font_chain(self) -> tuple[list[Resource], str | None]:
        """The variations that wrap the font, outermost first, and the file beneath them."""
        wrappers: list[Resource] = []
        value = self._font_value
        while (resource := self.themes.library.open(value)) and len(wrappers) < 8:
            wrappers.append(resource)
            value = resource.props.get("base_font") or resource.props.get("font_data")
            if path := string(resource.props.get("font_path")):
                value = External(self.themes.library.locate("", path))
        return wrappers, value.file if isinstance(value, External) and self.themes.library.has(value.file) else None

    @property
    def dynamic_font(self) -> Resource | None:
        return next((font for font in self._font_chain[0][:1] if font.type == "DynamicFont"), None)

    @cached_property
    def font(self) -> Font:
        file = self._font_chain[1]
        return load_font(self.themes.library.find(file)) if file else defaults.FONTS[self.element.major]

    @cached_property
    def size(self) -> float:
        if self.settings:
            size = number(self.settings.props.get("font_size"), 16)
        elif self.dynamic_font:
            size = number(self.dynamic_font.props.get("size"), 16)
        else:
            size = number(self.themes.item(self.element, "font_sizes", f"{self.font_item}_size"))
        return size if size > 0 else defaults.FONT_SIZES[self.element.major]

    def _spacing(self, *names: str) -> float:
        fonts = self._font_chain[0][:1]
        return sum(number(font.props.get(f"{p}spacing_{n}")) for font in fonts for n in names for p in ("", "extra_"))

    @cached_property
    def height(self) -> float:
        """Of one line. FreeType rounds the ascent and the descent up, each on its own."""
        parts = (self.font.ascent, self.font.descent)
        return sum(math.ceil(part * self.size - 0.008) for part in parts) + self._spacing("top", "bottom")

    @property
    def line_spacing(self) -> float:
        if self.settings:
            return number(self.settings.props.get("line_spacing"), 3)
        return self.themes.constant(self.element, "line_separation" if self.rich else "line_spacing")

    @property
    def wraps(self) -> bool:
        return bool(self.element.get("autowrap_mode", self.rich))

    @cached_property
    def _metrics(self) -> Font:
        """The font with advances in pixels. They are whole, but for small text in Godot 4."""
        words = self._shown_words + "M"
        extra = self._spacing("glyph", "char")
        advances = {ord(character): self.font.width(character) * self.size for character in set(words)}
        if self.element.major == 3:
            advances = {code: round(advance) for code, advance in advances.items()}
        advances = {code: advance + extra for code, advance in advances.items()}
        if ord(" ") in advances:
            advances[ord(" ")] += self._spacing("space")
        return replace(self.font, advances=advances)

    @cached_property
    def _shown_words(self) -> str:
        words = without_tags(self.words) if self.has_tags else self.words
        return words.upper() if self.element.get("uppercase") else words

    @property
    def em(self) -> float:
        return self._metrics.width("M")

    def measure(self, width: float | None = None) -> Size:
        """With `width`, as wrapped to it."""
        lines = self._metrics.wrap(self._shown_words, width)
        longest = math.ceil(max(map(self._metrics.width, lines)) - 0.01)
        limit = self.element.number("max_lines_visible", -1)
        count = min(len(lines), limit) if limit > 0 else len(lines)
        return Size(longest, count * (self.height + self.line_spacing) - self.line_spacing)

    @property
    def default_alignment(self) -> int:
        return int(self.element.is_a("Button") and not self.element.is_a("CheckBox", "CheckButton", "OptionButton"))

    def label(self) -> Label:
        across = self.element.number(self.align_key or "", self.default_alignment)
        down = 1 if self.element.is_a("Button", "LineEdit") else self.element.number("vertical_alignment")
        return Label(
            self.words,
            self.size,
            self._color("font_color", self.color_item, WHITE),
            self._font_chain[1],
            ALIGNMENTS[int(across) % 4],
            "middle" if down == 1 else "bottom" if down == 2 else "top",
            self._outline(),
            self._shadow(),
            line_height=self.height + self.line_spacing,
            wraps=self.wraps,
            markup="bracket" if self.has_tags else None,
        )

    def _color(self, setting: str, item: str, default: Color) -> Color:
        value = self.settings.props.get(setting) if self.settings else self.themes.item(self.element, "colors", item)
        return color(value, default)

    def _outline(self) -> Outline | None:
        if holder := self.settings or self.dynamic_font:
            ink, size = color(holder.props.get("outline_color"), WHITE), number(holder.props.get("outline_size"))
        else:
            ink = color(self.themes.item(self.element, "colors", "font_outline_color"), _BLACK)
            size = self.themes.constant(self.element, "outline_size")
        return Outline(ink, size / OUTLINE_SIZE_PER_PIXEL[self.element.major]) if size > 0 else None

    def _shadow(self) -> Shadow | None:
        ink = self._color("shadow_color", "font_shadow_color", _CLEAR)
        if ink.a <= 0 or not self.element.is_a("Label", "RichTextLabel"):
            return None
        if self.settings:
            return Shadow(ink, *numbers(self.settings.props.get("shadow_offset"), 1, 1))
        return Shadow(ink, *(self.themes.constant(self.element, f"shadow_offset_{axis}") for axis in "xy"))
