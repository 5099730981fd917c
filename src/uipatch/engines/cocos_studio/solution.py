"""The .ccs, which lists a project's files for the editor in nested `Folder` elements."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable

from uipatch.engines.cocos_studio.document import version_of
from uipatch.engines.cocos_studio.rewrite import Rewriter
from uipatch.engines.cocos_studio.syntax import Element, parse
from uipatch.model import refuse

Entries = dict[str, dict[str, str] | None]
"""By path from a folder: the attributes that a file's entry has besides its name, or None to take it off the list."""


def with_entries(data: bytes, file: str, entries: Entries) -> bytes:
    """What is listed already, or gone already, is left as it is."""
    xml = parse(data, file)
    root = xml
    for tag in ("SolutionFolder", "Group", "RootFolder"):
        child = root.child(tag)
        if child is None:
            raise refuse("malformed-ccs", f"{file} is no Cocos Studio project: it has no {tag}.", file=file)
        root = child
    if version_of(xml) < (2, 3):  # These versions do not note a .csd's type.
        entries = {path: attributes and {} for path, attributes in entries.items()}
    out = Rewriter(data)
    _update(out, root, entries)
    return out.result()


def _update(out: Rewriter, folder: Element, entries: Entries) -> bool:
    """True if this leaves the folder with nothing of what it had."""
    listed = {child.get("Name"): child for child in folder.children}
    gone, gains = [], False
    for name, below in _by_first_step(entries.items()).items():
        old, is_wanted = listed.get(name), any(attributes is not None for attributes in below.values())
        gains = gains or is_wanted
        if old is None and is_wanted:
            new = _entry(name, below)
            out.append(folder, new)
            if new.tag == "Folder":
                _update(out, new, below)
        elif old and (not is_wanted if "" in below else _update(out, old, below)):
            gone.append(old)
    is_emptied = bool(gone) and len(gone) == len(folder.children) and not gains and folder.tag == "Folder"
    for old in () if is_emptied else gone:
        out.remove(old)
    return is_emptied


def _by_first_step(entries: Iterable[tuple[str, dict[str, str] | None]]) -> dict[str, Entries]:
    groups: dict[str, Entries] = defaultdict(dict)
    for path, attributes in sorted(entries, key=lambda entry: entry[0]):
        name, _, rest = path.partition("/")
        groups[name][rest] = attributes
    return groups


def _entry(name: str, below: Entries) -> Element:
    if "" not in below:
        return Element("Folder", {"Name": name})
    tag = {".csd": "Project", ".png": "Image"}.get(posixpath.splitext(name)[1].lower(), "File")
    return Element(tag, {"Name": name, **(below[""] or {})})
