"""Reads a YAML file that a person typed, keeping the line of every key and item.

Every scalar stays text, so that a layer named `1`, `no` or `2024-01-01` is a name; the schema converts the rest.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

from uipatch.model import Diagnostic, Origin, refuse

Location = tuple[str | int, ...]

MAX_BYTES = 2_000_000
MAX_VALUES = 200_000
MAX_DEPTH = 50
_MAY_BE_EMPTY = (
    "pieces",
    "keep",
    "exclude",
    "protected",
    "fonts",
    "rules",
    "components",
    "parts",
    "overrides",
    "states",
    "frames",
    "cell",
)


@dataclass
class YamlFile:
    path: Path
    data: Any = None
    lines: dict[Location, int] = field(default_factory=dict)
    blank: set[Location] = field(default_factory=set)
    """Keys that were typed with no value, which is already among the faults."""
    faults: list[Diagnostic] = field(default_factory=list)
    values: int = 0
    """How many have been read, with aliases and merges expanded."""

    def origin(self, *location: str | int) -> Origin:
        """The line of that key or item, or of the nearest one above it."""
        while location and location not in self.lines:
            location = location[:-1]
        return Origin(str(self.path), self.lines.get(location, 1))

    def fault(self, location: Sequence[str | int], code: str, message: str, remedy: str | None = None) -> None:
        self.faults.append(Diagnostic(code, message, remedy=remedy).at(self.origin(*location)))


def read_yaml(path: Path, content: bytes) -> YamlFile:
    if len(content) > MAX_BYTES:
        raise refuse("file-too-large", f"{path.name} is over {MAX_BYTES:,} bytes.", file=str(path))
    result = YamlFile(path)
    try:
        node = YAML(typ="safe", pure=True).compose(content)
    except MarkedYAMLError as error:
        line = (error.problem_mark or error.context_mark).line + 1
        start = error.context_mark.line if error.context_mark else line - 1
        typed = b"\n".join(content.splitlines()[max(0, min(start, line - 2)) : line]).decode(errors="replace")
        problem = f"{error.context}, {error.problem}" if error.problem.startswith("but") else error.problem
        message = f"{path.name} is not valid YAML: {problem}."
        raise refuse("yaml-syntax", message, _syntax_remedy(error, typed), file=str(path), line=line) from None
    except YAMLError:
        raise refuse("not-utf8", f"{path.name} is not UTF-8 text.", "Save it as UTF-8.", file=str(path)) from None
    except RecursionError:
        raise refuse("yaml-too-deep", f"{path.name} nests deeper than {MAX_DEPTH} levels.", file=str(path)) from None
    result.data = {} if node is None else _plain(node, (), result)
    return result


def _syntax_remedy(error: MarkedYAMLError, typed: str) -> str:
    if "\t" in typed:
        return "Indent with spaces, not tabs."
    if "escape" in str(error.problem):
        return "Inside double quotes a backslash is an escape: use single quotes, or / in a file's path."
    if re.search("[：，\u3000\u00a0“”]", typed):
        return "Check for full-width or curly punctuation and spaces: YAML needs the plain `: `, `,` and quotes."
    return "Check the indentation, and put quotes round a path that holds any of [ * , # or a colon."


def _plain(node: Node, location: Location, file: YamlFile) -> Any:
    file.values += 1
    if len(location) > MAX_DEPTH or file.values > MAX_VALUES:
        message = f"{file.path.name} expands past {MAX_VALUES:,} values or {MAX_DEPTH} levels."
        raise refuse("yaml-too-large", message, "Check its aliases.", file=str(file.path))
    file.lines.setdefault(location, node.start_mark.line + 1)
    if isinstance(node, SequenceNode):
        return [_plain(item, (*location, index), file) for index, item in enumerate(node.value)]
    if not isinstance(node, MappingNode):
        return node.value
    own: dict[str, Any] = {}
    merged: dict[str, Any] = {}
    for key_node, value_node in node.value:
        key, line = key_node.value, key_node.start_mark.line + 1
        if not isinstance(key, str):
            raise refuse("yaml-syntax", "A key has to be text.", "Put it in quotes.", file=str(file.path), line=line)
        here = (*location, key)
        first_line, file.lines[here] = file.lines.get(here), line
        if key in own:
            file.fault(here, "duplicate-key", f'"{key}" is already set on line {first_line}.', "Keep one.")
        elif str(key_node.tag).endswith(":merge"):
            bases = _plain(value_node, here, file)
            for base in bases if isinstance(bases, list) else [bases]:
                merged = (base if isinstance(base, dict) else {key: base}) | merged
        elif not str(value_node.tag).endswith(":null"):
            own[key] = _plain(value_node, here, file)
        elif not value_node.value and key not in _MAY_BE_EMPTY:
            file.blank.add(here)
            remedy = "Put quotes round a value that starts with # or holds a comma."
            file.fault(here, "missing-value", f'"{key}" has no value.', remedy)
    return merged | own
