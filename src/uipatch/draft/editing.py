"""Edits a blueprint's text in place. Comments, order, quoting and line ends stay as they were typed.

Each function takes the text and returns the new text. Lines count from 1, and a piece is known by its first line,
which any edit may change. A piece that is switched off is commented out as `# - ...`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from uipatch.blueprint.yaml_file import Location, read_yaml
from uipatch.draft.spelling import as_list, one_or_list, piece_lines, printable, spell
from uipatch.model import Json, UipatchError, refuse

_NAME = Path("The blueprint")
_OFF_PIECE = re.compile(r"( *)# (- .*)")
_OFF_CONTINUATION = re.compile(r" *# (  .*)")

_Splice = tuple[int, int, str]
"""From one character to another, and what goes there."""


@dataclass(frozen=True)
class Entry:
    """A piece as typed. Every scalar in `piece` is text."""

    piece: Mapping[str, Json]
    line: int
    last_line: int
    index: int | None
    """Its place in `pieces`; None if it is switched off."""
    comment: str = ""
    """What follows it on its first line."""

    @property
    def sources(self) -> list[str]:
        return as_list(self.piece.get("source"))

    @property
    def assemblers(self) -> list[str]:
        return as_list(self.piece.get("assembler"))


def entries(text: str) -> list[Entry]:
    """The pieces in the file's order, those that are switched off included."""
    return sorted([*_active(text), *_switched_off(text)], key=lambda entry: entry.line)


def header(text: str) -> dict[str, Json]:
    """All keys but `pieces`, as typed."""
    root = _compose(text)
    pairs = root.value if isinstance(root, MappingNode) else ()
    return {str(key.value): _plain(value) for key, value in pairs if key.value != "pieces"}


def bind(text: str, piece: Mapping[str, Json], comment: str = "") -> str:
    """Add a piece after the last one."""
    root = _compose(text)
    key, items = _pair(root, "pieces")
    if isinstance(items, SequenceNode) and items.value and items.flow_style:
        end = _end(items.value[-1])
        return _checked(_spliced(text, [(end, end, f", {spell(piece)}")]))
    if isinstance(root, MappingNode) and root.flow_style:
        return set_values(text, {("pieces",): [piece]})
    if key is None or items is None:
        return bind(replace_lines(text, len(lines_of(text)) + 1, len(lines_of(text)), ["pieces:"]), piece, comment)
    if isinstance(items, SequenceNode) and items.value:
        after, indent = _line_of(text, _end(items)), items.start_mark.column
    else:
        text = text[: text.index(":", key.end_mark.index) + 1] + text[items.end_mark.index :] if _typed(items) else text
        off = next(iter(_switched_off(text)), None)
        after, indent = key.start_mark.line + 1, lines_of(text)[off.line - 1].index("#") if off else 2
    return _checked(replace_lines(text, after + 1, after, [" " * indent + row for row in piece_lines(piece, comment)]))


def rebind(text: str, line: int, source: Sequence[str] | None = None, target: str | None = None) -> str:
    """Give the piece on that line other layers, another node, or both."""
    values = {"source": one_or_list(list(source)) if source else None, "target": target}
    index = _at(_active(text), line).index
    assert index is not None
    return set_values(text, {("pieces", index, key): value for key, value in values.items() if value is not None})


def switch_off(text: str, reasons: Mapping[int, str]) -> str:
    """Comment out the pieces on these lines, each under its reason if it has one. From `[...]` they are removed."""
    items, active = _pair(_compose(text), "pieces")[1], _active(text)
    doomed = [_at(active, line) for line in sorted(reasons, reverse=True)]
    if doomed and isinstance(items, SequenceNode) and items.flow_style:
        gone = {entry.index for entry in doomed}
        kept = [text[item.start_mark.index : _end(item)] for i, item in enumerate(items.value) if i not in gone]
        between = text[_end(items.value[0]) : items.value[1].start_mark.index] if len(kept) > 1 else ""
        return _checked(_spliced(text, [(items.value[0].start_mark.index, _end(items.value[-1]), between.join(kept))]))
    for entry in doomed:
        assert items is not None
        margin, rows = " " * items.start_mark.column, lines_of(text)[entry.line - 1 : entry.last_line]
        heading = [f"{margin}# {printable(reasons[entry.line])}"] if reasons[entry.line] else []
        commented = [
            f"{margin}# {row.removeprefix(margin) if i == 0 else _inside(row, margin)}" for i, row in enumerate(rows)
        ]
        text = replace_lines(text, entry.line, entry.last_line, heading + commented)
    return _checked(text)


def switch_on(text: str, line: int) -> str:
    """Uncomment the piece that starts on that line."""
    entry = next((entry for entry in _switched_off(text) if entry.line == line), None)
    if entry is None:
        raise refuse("no-piece", f"No piece that is switched off starts on line {line}.")
    rows = lines_of(text)[entry.line - 1 : entry.last_line]
    return _checked(replace_lines(text, entry.line, entry.last_line, [row.replace("# ", "", 1) for row in rows]))


def set_values(text: str, values: Mapping[Location, Json]) -> str:
    """Replace the value at each place, such as `("pieces", 3, "source")`. A key that is missing is added."""
    root, splices = _compose(text), set()
    for (*above, last), value in values.items():
        holder = _descend(root, above)
        old = holder.value[last] if isinstance(last, int) else _pair(holder, last)[1]
        if old is None:
            start = holder.value[0][0].start_mark
            gap = ", " if holder.flow_style else _line_end(text) + " " * start.column
            splices.add((start.index, start.index, f"{spell(last)}: {spell(value)}{gap}"))
        elif isinstance(old, SequenceNode) and not old.flow_style and isinstance(value, list) and value:
            splices.update(_item_changes(text, old, value))
        else:
            splices.add(_replacement(text, old, value))
    return _checked(_spliced(text, splices))


def replace_lines(text: str, first: int, last: int, rows: Sequence[str]) -> str:
    """With `last` one less than `first`, the rows are inserted."""
    kept, ending = re.findall(r"[^\n]*\n|[^\n]+", text), _line_end(text)
    before = "".join(kept[: first - 1])
    before += ending if before and not before.endswith("\n") else ""
    return before + "".join(row + ending for row in rows) + "".join(kept[last:])


def _inside(row: str, margin: str) -> str:
    """A piece's later line, indented enough to be told from the comments round it."""
    row = row.removeprefix(margin)
    return row if row.startswith("  ") else "  " + row


def _replacement(text: str, old: Node, value: Json) -> _Splice:
    start, spelt = old.start_mark.index, spell(value)
    if old.anchor:
        spelt = f"&{old.anchor} {spelt}"
    if isinstance(old, SequenceNode) and not old.flow_style:
        spelt = "  " + spelt  # A block list may stand as far left as its key, and nothing else may.
    return start, _end(old), spelt if _typed(old) or text[start - 1] == " " else " " + spelt


def _item_changes(text: str, old: SequenceNode, values: list[Json]) -> Iterator[_Splice]:
    """A block list changes line by line, so that the items that stay keep their comments."""
    typed = [_plain(item) for item in old.value]
    new = [value for value in values if value not in typed]
    for item in (item for item, value in zip(old.value, typed, strict=True) if value not in values):
        line_start = text.rfind("\n", 0, item.start_mark.index) + 1
        yield (
            _replacement(text, item, new.pop(0))
            if new
            else (line_start, text.find("\n", _end(item)) + 1 or len(text), "")
        )
    if new:
        end = _end(old) + len(lines_of(text[_end(old) :])[0])
        yield end, end, "".join(f"{_line_end(text)}{' ' * old.start_mark.column}- {spell(value)}" for value in new)


def _active(text: str) -> list[Entry]:
    items, lines, found = _pair(_compose(text), "pieces")[1], lines_of(text), []
    for index, item in enumerate(items.value if isinstance(items, SequenceNode) else ()):
        if isinstance(item, MappingNode):
            first = item.start_mark.line
            while not items.flow_style and first and not lines[first].lstrip().startswith("-"):  # type: ignore[union-attr]
                first -= 1
            last = _last_leaf(item).end_mark
            found.append(Entry(_plain(item), first + 1, last.line + bool(last.column), index, _remark(item, lines)))
    return found


def _switched_off(text: str) -> list[Entry]:
    lines, found = lines_of(text), []
    for number, row in enumerate(lines):
        if start := _OFF_PIECE.fullmatch(row):
            rows = [start[2]]
            while number + len(rows) < len(lines) and (more := _OFF_CONTINUATION.fullmatch(lines[number + len(rows)])):
                rows.append(more[1])
            if parsed := _commented_piece("\n".join(rows)):
                found.append(Entry(parsed[0], number + 1, number + len(rows), None, parsed[1]))
    return found


@lru_cache(maxsize=8192)
def _commented_piece(rows: str) -> tuple[Json, str] | None:
    """None for an ordinary comment that happens to start with a dash."""
    try:
        item = _parse(rows).value[0]
    except UipatchError:
        return None
    return (_plain(item), _remark(item, rows.split("\n"))) if _pair(item, "target")[1] else None


def _at(active: Sequence[Entry], line: int) -> Entry:
    entry = next((entry for entry in active if entry.line <= line <= entry.last_line), None)
    if entry is None:
        raise refuse("no-piece", f"Line {line} holds no piece.")
    return entry


def _remark(item: MappingNode, lines: Sequence[str]) -> str:
    end = (item if item.flow_style else _last_leaf(item.value[0][1])).end_mark
    return lines[end.line][end.column :].partition("#")[2].strip() if end.line < len(lines) else ""


def _parse(text: str) -> Node:
    try:
        root: Node | None = YAML(typ="safe", pure=True).compose(text)
    except Exception:
        read_yaml(_NAME, text.encode(errors="backslashreplace"))  # Words the fault for the user.
        raise
    if root is None:
        raise refuse("file-empty", "The blueprint is empty.")
    return root


_compose = lru_cache(maxsize=4)(_parse)


def _checked(text: str) -> str:
    try:
        _compose(text)
    except UipatchError as error:
        message = f"The blueprint is laid out in a way that this edit would break: {error}"
        raise refuse("edit-failed", message, "Make the change by hand.") from None
    return text


def _plain(node: Node) -> Json:
    if isinstance(node, SequenceNode):
        return [_plain(item) for item in node.value]
    if isinstance(node, MappingNode):
        return {str(key.value): _plain(value) for key, value in node.value}
    return None if str(node.tag).endswith(":null") else node.value


def _pair(mapping: Node, name: str) -> tuple[Node, Node] | tuple[None, None]:
    pairs = mapping.value if isinstance(mapping, MappingNode) else ()
    return next(((key, value) for key, value in pairs if key.value == name), (None, None))


def _descend(node: Node, location: Iterable[str | int]) -> MappingNode | SequenceNode:
    for step in location:
        below = node.value[step] if isinstance(step, int) else _pair(node, step)[1]
        if below is None:
            raise refuse("edit-failed", f'"{step}" comes from a merged mapping.', "Make the change by hand.")
        node = below
    assert isinstance(node, MappingNode | SequenceNode)
    return node


def _typed(node: Node) -> bool:
    return bool(node.end_mark.index > node.start_mark.index)


def _last_leaf(node: Node) -> Node:
    """A block's own end lies past the comments that follow it."""
    if isinstance(node, ScalarNode) or getattr(node, "flow_style", False):
        return node
    parts = [*pair for pair in node.value] if isinstance(node, MappingNode) else node.value
    return max(map(_last_leaf, parts), key=lambda leaf: leaf.end_mark.index)


def _end(node: Node) -> int:
    return int(_last_leaf(node).end_mark.index)


def _spliced(text: str, splices: Iterable[_Splice]) -> str:
    parts, position = [], 0
    for start, end, replacement in sorted(splices):
        parts += [text[position:start], replacement]
        position = end
    return "".join(parts) + text[position:]


def lines_of(text: str) -> list[str]:
    return re.split(r"\r?\n", text.removesuffix("\n").removesuffix("\r"))


def _line_of(text: str, position: int) -> int:
    return text.count("\n", 0, position - 1) + 1


def _line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
