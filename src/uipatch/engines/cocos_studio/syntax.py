"""XML elements that know where they lie in their file."""

from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from uipatch.engines.splicing import decode
from uipatch.model import refuse
from uipatch.model.tree import MAX_DEPTH

# A node takes two levels, itself and its `Children`, and a few more lie round the tree.
_MAX_NESTING = 2 * MAX_DEPTH + 8


@dataclass(slots=True, eq=False)
class Element:
    """A `key` is an attribute's name, or `Child.Attribute` for one of a child element."""

    tag: str
    attributes: dict[str, str]
    children: list[Element] = field(default_factory=list)
    text: str = ""
    line: int = 0
    start: int = 0
    """The offset in bytes of the start tag."""
    close: int = 0
    """The offset in bytes of the end tag, if there is one."""

    def child(self, tag: str) -> Element | None:
        for child in self.children:
            if child.tag == tag:
                return child
        return None

    def get(self, key: str) -> str | None:
        tag, _, name = key.rpartition(".")
        holder = self.child(tag) if tag else self
        return holder.attributes.get(name) if holder else None

    def flag(self, key: str) -> bool:
        return self.get(key) == "True"

    def number(self, key: str, default: float = 0.0) -> float:
        """What is no usable number, such as the editor's result of dividing by zero, counts as absent."""
        try:
            value = float(self.get(key) or default)
        except ValueError:
            return default
        return value if abs(value) < 1e10 else default


def parse(data: bytes, file: str) -> Element:
    """The root element. A DTD is refused before any of it is read, so no entity is ever expanded."""
    decode(data, file)
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    stack = [Element("", {})]

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes, [], "", parser.CurrentLineNumber, parser.CurrentByteIndex)
        stack[-1].children.append(element)
        stack.append(element)
        if len(stack) > _MAX_NESTING:
            raise refuse("too-deep", f"{file} nests deeper than {MAX_DEPTH} levels.", file=file, line=element.line)

    def end(_tag: str) -> None:
        stack.pop().close = parser.CurrentByteIndex

    def text(characters: str) -> None:
        if not characters.isspace():
            stack[-1].text += characters

    def doctype(*_: object) -> NoReturn:
        message = f"{file} has a DTD, which Cocos Studio never writes and whose entities could expand without bound."
        raise refuse("xml-dtd", message, "Remove the <!DOCTYPE>.", file=file, line=parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text, doctype
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        message = f"{file} is malformed or truncated XML: {expat.ErrorString(error.code)} in line {error.lineno}."
        raise refuse("malformed-xml", message, file=file, line=error.lineno) from None
    return stack[0].children[0]
