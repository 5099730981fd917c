"""Points a blueprint at a design's layers again after they were renamed or regrouped. All else in the file stays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from uipatch.blueprint.yaml_file import Location
from uipatch.draft import editing
from uipatch.draft.analysis import Analysis
from uipatch.draft.composing import frame_key, source_of
from uipatch.draft.deciding import Choice
from uipatch.draft.editing import Entry
from uipatch.draft.memory import cell_paths, in_every_cell, layer_paths
from uipatch.draft.questions import evidence, open_questions, question_lines
from uipatch.draft.result import Draft, Rebinding
from uipatch.draft.spelling import as_list, one_or_list, piece_lines
from uipatch.draft.successors import Successors
from uipatch.draft.targets import Target
from uipatch.model import Diagnostic, Json, Node, refuse
from uipatch.model.paths import is_pattern, listing, matches


class Updater:
    def __init__(self, draft: Draft, successors: Successors, analyse: Callable[[], Analysis]) -> None:
        """`analyse` matches the design afresh, which is needed only for layers that nothing remembers."""
        self.draft, self.successors, self.analysis = draft, successors, cache(analyse)
        self.values: dict[Location, Json] = {}
        self.rebound: list[Rebinding] = []
        self.notes: list[Diagnostic] = []

    def run(self) -> Draft:
        text = self._questions(self.draft.text)
        self._header(editing.header(text))
        active = [entry for entry in editing.entries(text) if entry.index is not None]
        lost = {entry.index: paths for entry in active if (paths := self._piece(entry))}
        if len(lost) > max(2, len(active) / 2):
            message = f"The design has no layers for {len(lost)} of the blueprint's {len(active)} pieces."
            raise refuse("other-design", message, "Check that it is the right design, or draft a new blueprint.")
        text = self._without(editing.set_values(text, self.values), lost)
        return replace(self.draft, text=text, rebound=tuple(dict.fromkeys(self.rebound)), diagnostics=tuple(self.notes))

    def _follow(self, paths: Sequence[str]) -> tuple[list[str], list[str]]:
        """The paths as they are now, and those that could not be followed."""
        now, lost = [], []
        for path in paths:
            successor = self.successors.of(path)
            if successor is None:
                lost.append(path)
            elif successor.reason is None:
                now.append(path)
            else:
                still = matches(self.successors.document, path) if is_pattern(path) else []
                new = [path] * bool(still) + [layer.path for layer in successor.layers if layer not in still]
                self.rebound.append(Rebinding(path, tuple(new), successor.reason))
                now += new
        return now, lost

    def _set(self, location: Location, old: Sequence[str], new: list[str]) -> None:
        if new != list(old):
            self.values[location] = new if location == ("exclude",) else one_or_list(new)

    def _header(self, keys: Mapping[str, Json]) -> None:
        excluded = as_list(keys.get("exclude"))
        now, lost = self._follow(excluded)
        self._set(("exclude",), excluded, now)
        if lost:
            self.notes.append(
                Diagnostic("exclude-dropped", f"No longer in the design, nor in `exclude`: {listing(lost)}.", "note")
            )
        if framing := as_list((keys.get("frame") or {}).get("layer")):
            now, lost = self._follow(framing)
            if not lost:
                self._set(("frame", "layer"), framing, now)
            elif self.analysis().frame:
                self.values["frame",] = frame_key(self.analysis()) or {"layer": "."}

    def _piece(self, entry: Entry) -> list[str]:
        """Notes the piece's new paths, and returns those that are lost."""
        assert entry.index is not None
        at, missing = ("pieces", entry.index), []
        for where, paths in layer_paths(entry.piece):
            starts_inside = where[0] in ("from", "exclude") and self._found_inside(entry, paths)
            now, lost = (paths, []) if starts_inside else self._follow(paths)
            if lost and where == ("source",) and (choice := self._fresh_choice(entry)):
                now, lost = as_list(source_of(choice)), []
                self.rebound.append(Rebinding(" + ".join(paths), tuple(now), f"matched afresh: {choice.reason}"))
            if not lost or where == ("exclude",):
                self._set((*at, *where), paths, now)
            missing += lost if where != ("exclude",) else []
        for where, paths in cell_paths(entry.piece) if entry.sources or entry.piece.get("from") else ():
            followed = [self._follow_in_cells(entry, path) for path in paths]
            missing += [path for path, new in zip(paths, followed, strict=True) if new is None]
            self._set((*at, *where), paths, [new or path for path, new in zip(paths, followed, strict=True)])
        return missing

    def _found_inside(self, entry: Entry, paths: Sequence[str]) -> bool:
        """`from` and a piece's `exclude` may start at its source."""
        sources = [*now.layers for path in entry.sources if (now := self.successors.of(path))]
        return all(any(matches(source, path) for source in sources) for path in paths)

    def _follow_in_cells(self, entry: Entry, path: str) -> str | None:
        """A part's path has to be the same in every cell."""
        if path == ".":
            return path
        pattern = in_every_cell(entry.piece, path)
        successor = self.successors.of(pattern)
        if successor is None or successor.reason is None:
            return path if successor or self._found_inside(entry, [f"**/{path}"]) else None
        depth = path.replace("\\/", "").count("/") + 1
        tails = {"/".join([above.step for above in layer.lineage()][:depth][::-1]) for layer in successor.layers}
        if len(tails) == 1 and path not in tails:
            self.rebound.append(Rebinding(pattern, tuple(tails), successor.reason))
        return tails.pop() if len(tails) == 1 else None

    def _targets(self, start: Node, path: str, assemblers: Sequence[str]) -> list[Target]:
        nodes = matches(start, path)
        roles = {"image" if name == "list" else name for name in assemblers} & {"image", "text"} or {"image", "text"}
        return [target for target in self.analysis().targets if target.node in nodes and target.role in roles]

    def _fresh_choice(self, entry: Entry) -> Choice | None:
        if "list" in entry.assemblers:
            return None
        analysis = self.analysis()
        targets = self._targets(analysis.scene.root, entry.piece["target"], entry.assemblers)
        return next((analysis.verdict.bound[target] for target in targets if target in analysis.verdict.bound), None)

    def _without(self, text: str, lost: Mapping[int | None, list[str]]) -> str:
        """Comments those pieces out. A list's cells get pieces of their own; another piece may get a question."""
        lines, reasons, added = editing.lines_of(text), {}, 0
        for entry in (entry for entry in editing.entries(text) if entry.index in lost):
            reason = reasons[entry.line + added] = f"The design no longer has {listing(lost[entry.index])}."
            message = f"{reason} Its piece is switched off."
            self.notes.append(Diagnostic("source-lost", message, "warning", node=entry.piece["target"]))
            margin = lines[entry.line - 1].partition("-")[0]
            if not margin.strip():  # Not in a `[...]` list, which has no lines to add to.
                rows = self._unfolded(entry) if "list" in entry.assemblers else self._question(entry, lost[entry.index])
                end = entry.last_line + added
                text, added = (
                    editing.replace_lines(text, end + 1, end, [margin + row for row in rows]),
                    added + len(rows),
                )
        return editing.switch_off(text, reasons)

    def _unfolded(self, entry: Entry) -> list[str]:
        analysis, rows = self.analysis(), []
        for container in matches(analysis.scene.root, entry.piece["target"]):
            for path, part in (entry.piece.get("cell") or {".": "."}).items():
                options = {"assembler": "image"} | (dict(part) if isinstance(part, Mapping) else {})
                options.pop("states", None)
                pattern = "*" if path == "." else f"**/{path}"
                for target in self._targets(container, pattern, as_list(options["assembler"])):
                    if choice := analysis.verdict.bound.get(target):
                        piece = {"source": "", "target": target.node.path} | options | {"source": source_of(choice)}
                        rows += piece_lines(piece, evidence(choice.confidence, choice.reason))
        return rows

    def _question(self, entry: Entry, lost: list[str]) -> list[str]:
        analysis = self.analysis()
        if not set(lost) <= set(entry.sources) or not {"image", "text"} & set(entry.assemblers):
            return []
        targets = self._targets(analysis.scene.root, entry.piece["target"], entry.assemblers)
        choices = next((analysis.verdict.doubtful[t] for t in targets if t in analysis.verdict.doubtful), [])
        options = [({**entry.piece, "source": source_of(c)}, evidence(c.confidence, c.reason)) for c in choices]
        return question_lines(options) if options else []

    def _questions(self, text: str) -> str:
        """The options of open questions follow their layers too."""
        for question in reversed(open_questions(text)):
            options = []
            for option in question.options[:-1]:
                piece, (now, lost) = dict(option.piece or {}), self._follow(option.layers)
                piece |= (
                    {"source": one_or_list(now)} if "source" in piece else {"states": {question.role: one_or_list(now)}}
                )
                options += [] if lost else [(piece, evidence(option.confidence, option.reason))]
            if [piece for piece, _ in options] != [option.piece for option in question.options[:-1]]:
                margin = editing.lines_of(text)[question.line - 1].partition("#")[0]
                rows = [margin + row for row in question_lines(options)] if options else []
                text = editing.replace_lines(text, question.line, question.last_line, rows)
        return text
