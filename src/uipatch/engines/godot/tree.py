"""A scene's nodes with its instances expanded.

A block with neither `type` nor `instance` overrides a node that an instance brought. A value equal to the default, or
to the source scene's, is not saved, so an element keeps what it inherits apart from what its own block says.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from uipatch.engines.godot.dialect import ancestry, control_key
from uipatch.engines.godot.library import Library
from uipatch.engines.godot.syntax import Document, Section
from uipatch.engines.godot.values import External, Value, number, numbers, string
from uipatch.engines.nesting import require_nestable, require_within_limits
from uipatch.model import Diagnostic, UipatchError, refuse

ROOT = "."


@dataclass(eq=False, slots=True)
class Element:
    name: str
    classes: tuple[str, ...]
    """Its class first, then the ancestors. Empty for an instance whose scene cannot be read."""
    major: int
    layers: tuple[dict[str, Value], ...] = ()
    """The properties that each scene sets in turn, innermost first."""
    props: dict[str, Value] = field(default_factory=dict)
    """All layers merged."""
    children: list[Element] = field(default_factory=list)
    parent: Element | None = None
    id: str = ROOT
    """Its NodePath from the root."""
    source: External | None = None
    """The scene that it is an instance of."""
    block: Section | None = None
    """Its section in the outermost file. If it has one, that is the last layer."""
    nested: bool = False
    """Another scene declares it."""

    def is_a(self, *names: str) -> bool:
        return not set(names).isdisjoint(self.classes)

    def key(self, name: str) -> str:
        """How this version spells a Godot 4 property."""
        return control_key(name, self.major) if self.major == 3 and "Control" in self.classes else name

    def get(self, name: str, default: Value = None) -> Value:
        return self.props.get(self.key(name), default)

    def number(self, name: str, default: float = 0.0) -> float:
        return number(self.get(name), default)

    def pair(self, name: str, default: float = 0.0) -> tuple[float, float]:
        x, y = numbers(self.get(name), default, default)
        return x, y

    @property
    def local(self) -> dict[str, Value]:
        return self.layers[-1] if self.block else {}

    @property
    def inherited_layers(self) -> tuple[dict[str, Value], ...]:
        return self.layers[:-1] if self.block else self.layers

    def inherited(self, key: str) -> Value:
        """What the property would be without this file's line for it."""
        return next((layer[key] for layer in reversed(self.inherited_layers) if key in layer), None)

    @property
    def shown(self) -> bool:
        return bool(self.props.get("visible", not self.is_a("Popup", "AcceptDialog")))

    def walk(self) -> Iterator[Element]:
        stack = [self]
        while stack:
            element = stack.pop()
            yield element
            stack.extend(reversed(element.children))

    def lineage(self) -> Iterator[Element]:
        element: Element | None = self
        while element:
            yield element
            element = element.parent


def child_id(parent: str, name: str) -> str:
    return name if parent == ROOT else f"{parent}/{name}"


def parent_id(node: str) -> str:
    return node.rpartition("/")[0] or ROOT


def is_below(node: str, ancestor: str) -> bool:
    return node != ancestor and (ancestor == ROOT or node.startswith(f"{ancestor}/"))


def block_id(block: Section) -> str:
    if "parent" not in block.attributes:
        return ROOT
    return child_id(string(block.attribute("parent")).removeprefix("./") or ROOT, string(block.attribute("name")))


def is_override(block: Section) -> bool:
    return not any(name in block.attributes for name in ("type", "instance", "instance_placeholder"))


def follow(start: Element, path: str, elements: dict[str, Element]) -> Element | None:
    """The node that a NodePath, less any `:property`, leads to."""
    found: Element | None = None if path.startswith("/") else start
    for step in path.split("/"):
        if found is None or step in ("", "."):
            continue
        if step.startswith("%"):
            named = (e for e in elements.values() if e.name == step[1:] and e.get("unique_name_in_owner"))
            found = next(named, None)
        else:
            found = found.parent if step == ".." else elements.get(child_id(found.id, step))
    return found


def _classes(block: Section, major: int) -> tuple[str, ...]:
    """An extension's class is not in the table, but its name or its lines tell how it is placed."""
    kind = string(block.attribute("type"))
    classes = ancestry(kind, major) if kind else ()
    if len(classes) != 1 or kind in ("Control", "Node2D"):
        return classes
    if not block.entries.keys().isdisjoint(("layout_mode", "anchor_right", "offset_right", "margin_right")):
        return kind, "Control"
    return (kind, "Node2D") if kind.endswith("2D") else classes


class Expander:
    """Builds one scene's tree. Each nested scene is expanded once and then copied."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._templates: dict[str, Element | None] = {}
        self._open: list[str] = []
        self._count = 0
        self.diagnostics: list[Diagnostic] = []

    def expand(self, document: Document) -> dict[str, Element]:
        """The elements by id."""
        blocks = document.tagged("node")
        if not blocks or "parent" in blocks[0].attributes:
            raise refuse("malformed-scene", f"{document.file} has no root node.", file=document.file)
        self._open.append(document.file)
        elements: dict[str, Element] = {}
        for block in blocks:
            self._add(document, block, elements)
        self._open.pop()
        return elements

    def _add(self, document: Document, block: Section, elements: dict[str, Element]) -> None:
        address = block_id(block)
        parent = elements.get(parent_id(address))
        element = elements.get(address)
        if element and (element.block or not is_override(block)):
            return self._warn(document, block, "duplicate-node", f"{address} is declared twice; the first is used.")
        if not element:
            if elements and (not parent or is_override(block)):
                message = f"{address} belongs to a node that does not exist, so Godot does not place it there."
                return self._warn(document, block, "orphan-node", message)
            element = self._create(document, block, parent, elements)
        element.block = block
        element.layers += (block.props,)
        element.props = element.props | element.layers[-1]
        return None

    def _create(
        self, document: Document, block: Section, parent: Element | None, elements: dict[str, Element]
    ) -> Element:
        source, name = block.attribute("instance"), string(block.attribute("name"))
        template = self._template(document, block, source.file) if isinstance(source, External) else None
        if template is None:
            template = Element(name, _classes(block, document.major), document.major)
        element = self._copy(template, name, parent, elements)
        element.nested = False
        element.source = source if isinstance(source, External) else None
        index = string(block.attribute("index"))
        if parent and index.isdecimal() and len(index) < 9:
            parent.children.insert(int(index), parent.children.pop())
        return element

    def _copy(self, template: Element, name: str, parent: Element | None, elements: dict[str, Element]) -> Element:
        address = child_id(parent.id, name) if parent else ROOT
        self._count += 1
        require_within_limits(self._open[0], nodes=self._count, depth=address.count("/") + 1)
        element = Element(name, template.classes, template.major, template.layers, template.props, [], parent, address)
        element.source, element.nested = template.source, True
        elements[address] = element
        if parent:
            parent.children.append(element)
        for child in template.children:
            self._copy(child, child.name, element, elements)
        return element

    def _template(self, document: Document, block: Section, file: str) -> Element | None:
        # Counting lines is slow, and only a refusal needs one.
        require_nestable(file, self._open, document.line(block.start) if file in self._open else None)
        if file not in self._templates:
            nested = self._read(document, block, file)
            self._templates[file] = self.expand(nested)[ROOT] if nested else None
        return self._templates[file]

    def _read(self, document: Document, block: Section, file: str) -> Document | None:
        reason = "is not a text scene" if self._library.has(file) else "is missing"
        if file.endswith(".tscn") and (data := self._library.find(file)):
            try:
                return self._library.document(file, data)
            except UipatchError as error:
                reason = f"cannot be read ({str(error).rstrip('.')})"
        message = f"{file} {reason}, so the nodes inside {block_id(block)} are unknown."
        self._warn(document, block, "missing-prefab", message)
        return None

    def _warn(self, document: Document, block: Section, code: str, message: str) -> None:
        line = document.line(block.start)
        self.diagnostics.append(Diagnostic(code, message, "warning", file=document.file, line=line))
