"""Changes to attributes and elements, spliced into the bytes that they were read from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from uipatch.engines.cocos_studio.syntax import Element
from uipatch.engines.splicing import Span, apply_spans, line_end
from uipatch.model import refuse

_ATTRIBUTE = re.compile(r"""\s+([^\s=<>/]+)\s*=\s*("[^"]*"|'[^']*')""", re.ASCII)
_START_TAG = re.compile(rf"<(?P<tag>[^\s/>]+)(?:{_ATTRIBUTE.pattern})*(?P<tail>\s*/?>)", re.ASCII)
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#xA;", "\r": "&#xD;", "\t": "&#x9;"}
)
# The order in which the editor writes attributes. A new one takes its place in it, so the next save does not move it.
_ORDER = (
    "Name CanEdit ActionTag VisibleForFrame Alpha FrameEvent Tag ObjectIndex IconVisible HorizontalEdge VerticalEdge "
    "LeftMargin RightMargin TopMargin BottomMargin TouchEnable StretchWidthEnable StretchHeightEnable FlipX FlipY "
    "ClipAble BackColorAlpha ComboBoxIndex ColorAngle CheckedState ProgressInfo IsCustomSize FontSize ButtonText "
    "LabelText PlaceHolderText HorizontalAlignmentType VerticalAlignmentType Scale9Enable LeftEage RightEage TopEage "
    "BottomEage Scale9OriginX Scale9OriginY Scale9Width Scale9Height IsBounceEnabled ScrollDirectionType ItemMargin "
    "DirectionType OutlineSize OutlineEnabled ShadowOffsetX ShadowOffsetY ShadowEnabled InnerActionSpeed "
    "CustomSizeEnabled X Y A R G B Type Path Plist ctype"
)
_RANK = {name: rank for rank, name in enumerate(_ORDER.split())}


class Rewriter:
    """Collects changes to one parsed file. Of two changes to a key, the later stands."""

    def __init__(self, data: bytes) -> None:
        # Latin-1 makes each byte a character, so that the parser's offsets hold.
        self._source = data.decode("latin-1")
        self._newline = line_end(self._source)
        self._values: dict[Element, dict[str, str | None]] = defaultdict(dict)
        self._added: dict[Element, list[Element]] = defaultdict(list)
        self._removed: set[Element] = set()

    def set(self, element: Element, key: str, value: str | None) -> None:
        """None removes the attribute. The child element of a `Child.Attribute` key is made if need be."""
        if value and (found := _NOT_XML.search(value)):
            raise refuse("text-unwritable", f"XML cannot hold the character U+{ord(found[0]):04X} in {value!r}.")
        tag, _, name = key.rpartition(".")
        if not tag:
            self._values[element][name] = value
        elif value is not None or element.child(tag):
            self._values[self._child(element, tag)][name] = value

    def set_all(self, element: Element, attributes: Mapping[str, str]) -> None:
        """Give an element exactly these attributes."""
        self._values[element] = dict.fromkeys(element.attributes)
        for name, value in attributes.items():
            self.set(element, name, value)

    def set_child(self, element: Element, tag: str, attributes: Mapping[str, str]) -> None:
        self.set_all(self._child(element, tag), attributes)

    def append(self, parent: Element, child: Element) -> None:
        self._added[parent].append(child)

    def remove(self, element: Element) -> None:
        self._removed.add(element)

    def result(self) -> bytes:
        spans = [self._removal(element) for element in self._removed]
        for element in self._values:
            if element.line and element not in self._removed:
                spans += self._attribute_spans(element)
        spans += [self._addition(parent, added) for parent, added in self._added.items() if added and parent.line]
        encoded = (span._replace(text=span.text.encode().decode("latin-1")) for span in spans)
        return apply_spans(self._source, encoded).encode("latin-1")

    def _child(self, element: Element, tag: str) -> Element:
        child = element.child(tag) or next((new for new in self._added[element] if new.tag == tag), None)
        if child is None:
            self.append(element, child := Element(tag, {}))
        return child

    def _start_tag(self, element: Element) -> re.Match[str]:
        match = _START_TAG.match(self._source, element.start)
        assert match, "the parser has read this tag"
        return match

    def _attribute_spans(self, element: Element) -> Iterator[Span]:
        tag = self._start_tag(element)
        found = _ATTRIBUTE.finditer(self._source, tag.end("tag"), tag.start("tail"))
        present = dict(zip(element.attributes, found, strict=True))
        for name, value in _ranked(self._values[element]):
            if value == element.attributes.get(name):
                continue
            if value is None:
                yield Span(*present[name].span(), "")
            elif name in present:
                yield Span(*present[name].span(2), _quoted(value))
            else:
                later = (match.start() for other, match in present.items() if _RANK.get(other, 0) > _RANK.get(name, 0))
                offset = next(later, tag.start("tail"))
                yield Span(offset, offset, f" {name}={_quoted(value)}")

    def _space_before(self, offset: int) -> str:
        start = offset
        while start and self._source[start - 1] in " \t\r\n":
            start -= 1
        return self._source[start:offset]

    def _indent(self, element: Element) -> str:
        return self._space_before(element.start).rpartition("\n")[2]

    def _removal(self, element: Element) -> Span:
        tag = self._start_tag(element)
        end = tag.end() if "/" in tag["tail"] else self._source.index(">", element.close) + 1
        return Span(element.start - len(self._space_before(element.start)), end, "")

    def _addition(self, parent: Element, added: list[Element]) -> Span:
        tag, outer = self._start_tag(parent), self._indent(parent)
        inner = self._indent(parent.children[-1]) if parent.children else f"{outer}  "
        text = "".join(self._markup(child, self._newline + inner) for child in added)
        if "/" in tag["tail"]:
            return Span(*tag.span("tail"), f">{text}{self._newline}{outer}</{parent.tag}>")
        offset = parent.close - len(self._space_before(parent.close))
        return Span(offset, offset, text)

    def _markup(self, new: Element, lead: str) -> str:
        values = _ranked({**new.attributes, **self._values.get(new, {})})
        head = new.tag + "".join(f" {name}={_quoted(value)}" for name, value in values if value is not None)
        body = "".join(self._markup(child, f"{lead}  ") for child in (*new.children, *self._added.get(new, ())))
        return f"{lead}<{head}>{body}{lead}</{new.tag}>" if body else f"{lead}<{head} />"


def _ranked(values: Mapping[str, str | None]) -> list[tuple[str, str | None]]:
    return sorted(values.items(), key=lambda pair: _RANK.get(pair[0], 0))


def _quoted(value: str) -> str:
    return f'"{value.translate(_ESCAPES)}"'
