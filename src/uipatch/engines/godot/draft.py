"""A scene's properties while edits are being applied to them.

A StyleBox, LabelSettings or DynamicFont may be shared, so a node that changes one gets a copy of its own. When the copy
comes to equal what it replaced, the node goes back to the original.
"""

from collections.abc import Mapping

from uipatch.engines.godot.dialect import theme_item
from uipatch.engines.godot.layout import Placement
from uipatch.engines.godot.rewriting import Changes
from uipatch.engines.godot.theme import Themes
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import ABSENT, External, Resource, Value, string

NAME = "resource_name"
_REPLACES = "Replaces res://"


def fallback(element: Element, key: str, themes: Themes) -> Value:
    """What the property would be with no line in this file: the source scene's value, else the theme's."""
    inherited = element.inherited(key)
    return themes.themed(element, *item) if inherited is None and (item := theme_item(key)) else inherited


def unnamed(resource: Resource | None) -> Resource | None:
    return resource.changed({NAME: None}) if resource else None


class Draft:
    def __init__(self, themes: Themes) -> None:
        self.themes = themes
        self.changes = Changes()

    def line(self, element: Element, key: str) -> Value:
        """The value in this file, or `ABSENT`."""
        return self.changes.lines.get(element.id, {}).get(key, element.local.get(key, ABSENT))

    def write(self, element: Element, key: str, value: Value) -> None:
        if self.line(element, key) != value:
            self.changes.lines[element.id][key] = value

    def get(self, element: Element, key: str) -> Value:
        """The value in effect."""
        line = self.line(element, key)
        return fallback(element, key, self.themes) if line is ABSENT else line

    def put(self, element: Element, key: str, value: Value, default: Value = None) -> None:
        """Bring the value into effect. As in the editor, one that would hold anyway gets no line."""
        current, beneath = self.get(element, key), fallback(element, key, self.themes)
        if value != (default if current is None else current):
            self.write(element, key, ABSENT if value == (default if beneath is None else beneath) else value)

    def resource(self, element: Element, key: str) -> Resource | None:
        return self.themes.library.open(self.get(element, key))

    def revise(self, element: Element, key: str, wanted: Resource) -> None:
        """Give the node a resource with this content, and leave any shared one as it is."""
        line, current, library = self.line(element, key), self.resource(element, key), self.themes.library
        if unnamed(wanted) == unnamed(current):
            return
        name = _REPLACES + line.file if isinstance(line, External) else current and current.props.get(NAME)
        original = External(string(name).removeprefix(_REPLACES))
        if (
            line is not ABSENT
            and string(name).startswith(_REPLACES)
            and unnamed(library.open(original)) == unnamed(wanted)
        ):
            self.write(element, key, original)
        elif unnamed(library.open(fallback(element, key, self.themes))) == unnamed(wanted):
            self.write(element, key, ABSENT)
        else:
            self.write(element, key, Resource(wanted.type, {NAME: name}).changed({**wanted.props, NAME: name}))

    def amend(self, element: Element, key: str, props: Mapping[str, Value]) -> None:
        """Change some properties of the resource that the node holds. None leaves one at its default."""
        if current := self.resource(element, key):
            self.revise(element, key, current.changed(props))

    def placement(self, element: Element) -> Placement:
        return Placement.of(element, (*element.inherited_layers, self._lines(element)))

    def _lines(self, element: Element) -> dict[str, Value]:
        lines = element.local | self.changes.lines.get(element.id, {})
        return {key: value for key, value in lines.items() if value is not ABSENT}

    def place(self, element: Element, wanted: Placement, source: Element | None = None) -> None:
        """Give a control this placement; with `source`, once it has become an instance of that scene."""
        beneath = source.layers if source else element.inherited_layers
        for key, value in wanted.by_key(element).items():
            lines = self._lines(element)
            without = {name: line for name, line in lines.items() if name != key}

            def holds(*layers: dict[str, Value], key: str = key, value: float = value) -> bool:
                return abs(Placement.of(element, layers).by_key(element)[key] - value) < 1e-8

            if not holds(*beneath, without):
                if not holds(*beneath, lines):
                    self.write(element, key, int(value) if key.startswith("grow") else round(value, 9) + 0.0)
            elif not (holds(*element.inherited_layers, without) and holds(*beneath, lines)):
                self.write(element, key, ABSENT)
