"""Turns wanted property lines into splices of a scene's text.

A resource entry is added for each new value, never edited, since other nodes may share it; a sub-resource that one
property alone uses is the exception. Entries and override blocks that a change leaves unused are removed, as the editor
would on its next save.
"""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from uipatch.engines.godot.library import Library
from uipatch.engines.godot.syntax import Document, Section
from uipatch.engines.godot.tree import ROOT, Element, block_id, is_below, is_override, parent_id
from uipatch.engines.godot.values import ABSENT, External, Resource, Value, quote, spell, string
from uipatch.engines.splicing import Span, apply_spans, line_end

_REST_OF_LINE = re.compile(r"[ \t]*(?:;[^\r\n]*)?")
_RESOURCES = ("ext_resource", "sub_resource")
_FILE_TYPES = {
    (".tscn", ".scn"): ("PackedScene", "PackedScene"),
    (".ttf", ".otf", ".ttc", ".woff", ".woff2"): ("DynamicFontData", "FontFile"),
    (".png", ".jpg", ".jpeg", ".webp", ".svg", ".tga", ".bmp"): ("Texture", "Texture2D"),
    (".gd", ".cs"): ("Script", "Script"),
}


@dataclass
class Changes:
    lines: dict[str, dict[str, Value]] = field(default_factory=lambda: defaultdict(dict))
    """By node id and property. `ABSENT` removes the line."""
    resources: dict[str, dict[str, Value]] = field(default_factory=lambda: defaultdict(dict))
    """The same, by sub-resource id."""
    instances: dict[str, str] = field(default_factory=dict)
    """By node id: the scene that it is to be an instance of. A node that does not exist is added."""
    dropped: set[str] = field(default_factory=set)
    """The nodes whose blocks go."""
    restored: set[str] = field(default_factory=set)
    """The nodes that may go back to sharing a sub-resource."""


def rewrite(document: Document, elements: Mapping[str, Element], changes: Changes, library: Library) -> bytes:
    spans = _Writer(document, elements, library).spans(changes)
    written = library.document(document.file, apply_spans(document.text, spans).encode())
    return apply_spans(written.text, _sweep(document, written, changes)).encode()


class _Writer:
    def __init__(self, document: Document, elements: Mapping[str, Element], library: Library) -> None:
        self._document, self._elements, self._library = document, elements, library
        self._blocks = {block_id(block): block for block in reversed(document.tagged("node"))}
        self._subs = {str(section.attribute("id")): section for section in document.tagged("sub_resource")}
        self._externals = {s.resource: s.attribute("id") for s in reversed(document.tagged("ext_resource"))}
        self._users = Counter(*section.uses for section in document.sections)
        self._ids = {(s.tag, str(s.attribute("id"))) for s in document.tagged(*_RESOURCES)}
        self._ids |= {(tag, str(arg)) for call, _ in document.dangling for arg in call.args for tag in _RESOURCES}
        self._editable = {string(section.attribute("path")) for section in document.tagged("editable")}
        self._eol = line_end(document.text)
        self._first_node = document.tagged("node")[0]
        # Insertions at one offset come out in this order: lines, then resources, blocks and editable marks.
        self._spans: dict[str, list[Span]] = {tag: [] for tag in ("line", *_RESOURCES, "node", "editable")}

    def spans(self, changes: Changes) -> Iterator[Span]:
        for name, lines in changes.resources.items():
            self._edit(self._subs[name], lines, name, share=True)
        order = {element.id: index for index, element in enumerate(self._elements[ROOT].walk())}
        for node in sorted({*changes.lines, *changes.instances}, key=lambda n: (order.get(n, len(order)), n)):
            lines, scene, share = changes.lines.get(node, {}), changes.instances.get(node), node in changes.restored
            if block := self._blocks.get(node):
                self._edit(block, lines, node, share)
                if scene:
                    old = block.attributes["instance"]
                    self._spans["line"].append(Span(old.value_start, old.end, self._external(External(scene))))
            elif scene or any(value is not ABSENT for value in lines.values()):
                self._add_block(node, lines, scene, share, order)
        return (
            span._replace(text=span.text.replace("\n", self._eol)) for group in self._spans.values() for span in group
        )

    def _insert(self, tag: str, offset: int, text: str) -> None:
        end = _line_end(self._document.text, offset)
        self._spans[tag].append(Span(end, end, text))

    def _edit(self, section: Section, lines: Mapping[str, Value], owner: str, share: bool) -> None:
        """A resource's new lines keep the order in which they are given."""
        text, previous = self._document.text, section.header_end
        for key, value in lines.items():
            entry = section.entries.get(key)
            previous = entry.end if entry else previous
            if value is ABSENT:
                for old in (old for name, old in (*section.shadowed, *section.entries.items()) if name == key):
                    self._spans["line"].append(Span(_previous_end(text, old.start), _line_end(text, old.end), ""))
            elif entry is None:
                line = f"\n{key} = {self._spell(value, section, f'{owner}:{key}', share)}"
                self._insert(
                    "line", _insertion_point(text, section, value) if section.tag == "node" else previous, line
                )
            elif entry.value == value:
                continue
            elif self._is_private(entry.value, value) and not (share and self._twin(value, section)):
                gone = {name: ABSENT for name in entry.value.props if name not in value.props}
                self._edit(entry.uses[0], {**value.props, **gone}, f"{owner}:{key}", share)
            else:
                new = self._spell(value, section, f"{owner}:{key}", share)
                self._spans["line"].append(Span(entry.value_start, entry.end, new))

    def _is_private(self, old: Value, new: Value) -> bool:
        if not (isinstance(old, Resource) and isinstance(new, Resource) and old.type == new.type):
            return False
        return self._users[self._subs[str(old.id)]] == 1

    def _add_block(
        self, node: str, lines: Mapping[str, Value], scene: str | None, share: bool, order: Mapping[str, int]
    ) -> None:
        header = f"[node name={quote(node.rpartition('/')[2])} parent={quote(parent_id(node))}"
        if scene:
            header += f" instance={self._external(External(scene))}"
        elif (element := self._elements.get(node)) and element.parent:
            header += f' index="{element.parent.children.index(element)}"'
        values = ((key, value) for key, value in lines.items() if value is not ABSENT)
        body = "".join(f"\n{k} = {self._spell(v, self._first_node, f'{node}:{k}', share)}" for k, v in values)
        host = node
        while host not in self._elements:
            host = parent_id(host)
        last = order[node] if host == node else order[[*self._elements[host].walk()][-1].id]
        offset = max(block.end for name, block in self._blocks.items() if order.get(name, last + 1) <= last)
        self._insert("node", offset, f"\n\n{header}]{body}")
        # An override lies inside each instance above it; an appended node, only if its parent does.
        if scene is None or self._elements[host].nested:
            self._make_editable([e for e in self._elements[host].lineage() if e.source and e.parent and e.id != node])

    def _make_editable(self, holders: list[Element]) -> None:
        """The editor shows, and saves again, only the overrides in instances that are marked."""
        for holder in reversed(holders):
            if holder.id not in self._editable:
                gap = "\n" if self._editable and self._document.major == 4 else "\n\n"
                self._editable.add(holder.id)
                self._insert("editable", self._document.sections[-1].end, f"{gap}[editable path={quote(holder.id)}]")

    def _spell(self, value: Value, user: Section, seed: str, share: bool) -> str:
        def refer(resource: External | Resource) -> str:
            return (
                self._external(resource) if isinstance(resource, External) else self._sub(resource, user, seed, share)
            )

        spelt = spell(value, self._document.major, refer)
        # Godot would read a raw CRLF inside a string as two characters.
        return spelt.replace("\n", "\\n") if isinstance(value, str) and self._eol != "\n" else spelt

    def _reference(self, constructor: str, name: Value) -> str:
        literal = quote(name) if isinstance(name, str) else name
        return f"{constructor}( {literal} )" if self._document.major == 3 else f"{constructor}({literal})"

    def _new_id(self, tag: str, prefix: str, seed: str) -> tuple[Value, str]:
        """The id, and its spelling in a header."""
        if self._document.major == 3:
            number = 1 + max((int(name) for kind, name in self._ids if kind == tag and name.isdecimal()), default=0)
            self._ids.add((tag, str(number)))
            return number, str(number)
        while (tag, name := f"{prefix}_{(seed := hashlib.sha256(seed.encode()).hexdigest())[:5]}") in self._ids:
            continue
        self._ids.add((tag, name))
        return name, quote(name)

    def _external(self, resource: External) -> str:
        if resource not in self._externals:
            workspace = self._library.workspace
            made_as = next((first for first, now in workspace.moved.items() if now == resource.file), None)
            name, spelt = self._new_id("ext_resource", str(len(self._externals) + 1), made_as or resource.file)
            kind, path = quote(self._type_of(resource)), quote(f"res://{resource.file}")
            if self._document.major == 3:
                header = f"[ext_resource path={path} type={kind} id={spelt}]"
            else:
                # A new image gets its uid only when the editor imports it, which must not change what a rerun writes.
                is_new = resource.file.endswith(".png") and (made_as or resource.file in workspace.claimed)
                uid = "" if is_new else self._library.uid(resource.file)
                header = f"[ext_resource type={kind}{f' uid={quote(uid)}' if uid else ''} path={path} id={spelt}]"
            last = [self._document.sections[0], *self._document.tagged("ext_resource")][-1]
            self._insert("ext_resource", last.end, ("\n" if self._externals else "\n\n") + header)
            self._externals[resource] = name
        return self._reference("ExtResource", self._externals[resource])

    def _type_of(self, resource: External) -> str:
        for suffixes, (old, new) in _FILE_TYPES.items():
            if resource.file.lower().endswith(suffixes):
                return old if self._document.major == 3 else new
        opened = self._library.open(resource)
        return opened.type if opened else resource.type

    def _twin(self, resource: Value, user: Section) -> Section | None:
        return next((s for s in self._subs.values() if s.start < user.start and s.resource == resource), None)

    def _sub(self, resource: Resource, user: Section, seed: str, share: bool) -> str:
        own = self._subs.get(str(resource.id))
        if own is None or own.resource is not resource or own.start >= user.start:
            own = self._twin(resource, user) if share else None
        if own:
            return self._reference("SubResource", own.attribute("id"))
        # What it refers to is inserted first: a sub-resource has to come before its users.
        body = "".join(f"\n{k} = {self._spell(v, user, f'{seed}:{k}', share)}" for k, v in resource.props.items())
        name, spelt = self._new_id("sub_resource", resource.type, seed)
        offset = min(user.start, self._first_node.start)
        text = f"[sub_resource type={quote(resource.type)} id={spelt}]{body}\n\n"
        self._spans["sub_resource"].append(Span(offset, offset, text))
        return self._reference("SubResource", name)


def _line_end(text: str, offset: int) -> int:
    match = _REST_OF_LINE.match(text, offset)
    return match.end() if match else offset


def _previous_end(text: str, offset: int) -> int:
    while text[offset - 1].isspace():
        offset -= 1
    return offset


def _insertion_point(text: str, section: Section, value: Value) -> int:
    """Before the script and metadata, as the editor has it, but after the presets that would undo an offset."""
    names_scene = string(value).startswith(("res://", "uid://")) or (
        isinstance(value, External) and value.file.endswith((".tscn", ".scn"))
    )
    point = section.end
    for key, entry in () if names_scene else reversed(section.entries.items()):  # A variable follows its script.
        if key in ("layout_mode", "anchors_preset"):
            break
        if key in ("script", "__meta__") or key.startswith("metadata/"):
            point = _previous_end(text, entry.start)
    return point


def _sweep(before: Document, after: Document, changes: Changes) -> Iterator[Span]:
    """Remove what the changes left with no purpose."""
    blocks = {block: block_id(block) for block in after.tagged("node")}
    emptied = {b for b, node in blocks.items() if node in changes.lines and is_override(b) and not b.entries}
    gone = emptied | {block for block, node in blocks.items() if node in changes.dropped}
    for mark in after.tagged("editable"):
        path = string(mark.attribute("path"))
        inside = [block for block, node in blocks.items() if is_below(node, path)]
        if path in changes.dropped or (inside and gone.issuperset(inside)):
            gone.add(mark)
    was_used = {(used.tag, used.attribute("id")) for section in before.sections for used in section.uses}
    needed: set[Section] = set()
    for section in reversed(after.sections):
        if section not in needed and (section.tag, section.attribute("id")) in was_used:
            gone.add(section)
        if section not in gone:
            needed.update(section.uses)
    yield from _removals(after, gone)
    grown = sum(section not in gone for section in after.tagged(*_RESOURCES)) - len(before.tagged(*_RESOURCES))
    if grown and (steps := after.sections[0].attributes.get("load_steps")) and isinstance(steps.value, int):
        yield Span(steps.value_start, steps.end, str(max(1, steps.value + grown)))


def _removals(document: Document, gone: set[Section]) -> Iterator[Span]:
    """Of the gaps on either side of each run of sections, the wider stays."""
    text = document.text
    for is_gone, group in groupby(document.sections, gone.__contains__):
        if is_gone:
            run = list(group)
            start, end = run[0].start, _line_end(text, run[-1].end)
            above, below = _previous_end(text, start), end
            while below < len(text) and text[below].isspace():
                below += 1
            keeps_above = below < len(text) and start - above > below - end
            yield Span(start, below, "") if keeps_above else Span(above, end, "")
