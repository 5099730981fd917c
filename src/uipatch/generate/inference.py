"""From a design's layers to an IR, by geometry and pixels. Nothing here may change what the design looks like."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import replace

from uipatch.generate.anchoring import anchor_parts
from uipatch.generate.cells import View, view_of
from uipatch.generate.controls import Controls
from uipatch.generate.cuts import Cuts, coincidence, enclosing, meet, share_inside, stacked, unlike
from uipatch.generate.guess import Guess
from uipatch.generate.hints import hinted
from uipatch.generate.labels import can_be_live
from uipatch.generate.naming import name_parts, says_something
from uipatch.generate.pictures import unmasked_box
from uipatch.generate.repeats import gather_lists
from uipatch.model import Layer, Rect, refuse
from uipatch_assemblers.art import clipped_to

MOST_LAYERS = 3000

_LARGEST_ICON = 160
_ILLUSTRATION_LAYERS = 16
_SMALLEST_SCROLL_VIEW = 100
# Shares of the page.
_LARGEST_ILLUSTRATION, _FILLS_PAGE = 0.35, 0.9
_TOLERATED = 0.01

Reuse = Callable[[Guess, Sequence[View]], Guess | None]
"""Gives an instance of an existing prefab that can stand for the part, if there is one."""


def infer(cuts: Cuts, scopes: Sequence[Layer], pool: Executor, reuse: Reuse | None = None) -> Guess:
    """The root, with its parts named and anchored."""
    scope = scopes[0]
    leaves = [layer for top in scopes for layer in cuts.shown_in(top) if not layer.children]
    if len(leaves) > MOST_LAYERS:
        message = f"{len(leaves)} layers are too many for one prefab: the limit is {MOST_LAYERS}."
        raise refuse("design-too-large", message, "Generate its groups one by one, with `--layer`.")
    list(pool.map(lambda layer: cuts.get([layer]), filter(_is_art, leaves)))
    parts = _Inference(cuts, scope).parts(scopes)
    parts = _on_page(parts, scope.rect) if is_page(scope) else parts
    if not parts:
        raise refuse("nothing-to-generate", f'Nothing shows in "{scope.name}".', "Its layers are hidden or empty.")
    root = Guess.holding("panel", scope.name, parts)
    if is_page(scope):
        root.rect = scope.rect
    if reuse:
        _reuse(root if is_page(scope) or len(parts) > 1 else parts[0], [View()], reuse)
    name_parts(root)
    anchor_parts(root, is_page(scope))
    return root


def is_page(layer: Layer) -> bool:
    return layer.kind in ("document", "artboard")


def _is_art(layer: Layer) -> bool:
    return layer.kind not in ("adjustment", "group", "document") and not layer.clipped and not can_be_live(layer)


def _on_page(parts: Sequence[Guess], page: Rect) -> list[Guess]:
    """Without what the designer has parked beside the canvas."""
    for part in parts:
        if part.kind == "panel":
            part.parts = _on_page(part.parts, page)
    return [part for part in parts if meet(part.ink, page) and (part.parts or part.source)]


def _reuse(parent: Guess, views: Sequence[View], reuse: Reuse) -> None:
    views = [view_of(parent.parts[0].members, cell) for cell in parent.cells] or views
    for index, part in enumerate(parent.parts):
        if instance := reuse(part, views):
            parent.parts[index] = instance
        else:
            _reuse(part, views, reuse)


class _Inference:
    def __init__(self, cuts: Cuts, scope: Layer) -> None:
        self._cuts, self._controls = cuts, Controls(cuts)
        self._page = next(layer for layer in scope.lineage() if is_page(layer)).rect

    def parts(self, scopes: Sequence[Layer]) -> list[Guess]:
        if scopes[0].kind == "document":
            return self._arranged(self._content(scopes[0]))
        bottom_first = [layer for layer in reversed(list(self._cuts.design.root.walk())) if layer in scopes]
        parts = list(filter(None, map(self._read, bottom_first)))
        if len(scopes) > 1:
            return self._arranged(parts)
        return parts[0].parts if parts and parts[0].kind == "panel" else parts

    def _read(self, layer: Layer) -> Guess | None:
        if layer.kind in ("group", "artboard"):
            return self._group(layer)
        if can_be_live(layer):
            masked_out = unmasked_box(layer).empty
            return None if masked_out else Guess("label", layer.name, layer.rect, layer.rect, [layer], [layer])
        cutout = None if layer.kind == "adjustment" else self._cuts.get([layer])
        if cutout is None:
            return None
        rect = layer.rect.intersection(cutout.box)
        return Guess("image", layer.name, cutout.box if rect.empty else rect, cutout.box, [layer], [layer])

    def _content(self, group: Layer) -> list[Guess]:
        """Bottom first. Art that is clipped to a layer is part of that layer's sprite."""
        guesses: list[Guess] = []
        for base in reversed(group.children):
            if base.clipped or not self._cuts.shows(base):
                continue
            worded = [top for top in clipped_to(base) if self._cuts.shows(top) and self._has_type(top)]
            guesses += filter(None, map(self._read, (base, *worded)))
        hidden = [layer for layer in group.children if not layer.shown and layer not in self._cuts.excluded]
        self._controls.find_states(guesses, hidden)
        return self._merged(self._controls.find_pairs(guesses, group.name), group)

    def _has_type(self, layer: Layer) -> bool:
        return any(below.kind == "type" for below in self._cuts.shown_in(layer))

    def _merged(self, guesses: Sequence[Guess], group: Layer) -> list[Guess]:
        """A layer joins the one beneath it if it is a coat of that: a face on its frame, or a gloss."""
        kept: list[Guess] = []
        for upper in guesses:
            lower = kept[-1] if kept else None
            if lower and lower.is_plain and upper.is_plain and self._is_coat(upper, lower, group):
                lower.source += upper.source
                lower.members += upper.members
                lower.rect, lower.ink = lower.rect.union(upper.rect), lower.ink.union(upper.ink)
            else:
                kept.append(upper)
        return kept

    def _is_coat(self, upper: Guess, lower: Guess, group: Layer) -> bool:
        if group.kind != "group" or hinted(upper.title, "button") or hinted(upper.title, "picture"):
            return False
        fills_page = share_inside(self._page, lower.rect) >= _FILLS_PAGE
        return coincidence(upper.rect, lower.rect) >= (0.9 if fills_page else 0.7)

    def _group(self, group: Layer) -> Guess | None:
        content = self._content(group)
        if group.kind == "artboard" and self._cuts.get([group], set(group.children)):
            content.insert(0, Guess("image", "Background", group.rect, group.rect, [group]))
        elif content and self._cuts.design.is_styled(group):
            content = self._with_style(group, content)
        if not content:
            return None
        if self._is_one_picture(group, content):
            content = self._flattened(group, content)
        parts = self._arranged(content)
        if len(parts) > 1 and parts[0].kind in ("button", "toggle") and _carries(parts[0], parts[1:]):
            for part in parts[1:]:
                parts[0].adopt(part)
            del parts[1:]
        whole = parts[0] if len(parts) == 1 else Guess.holding("panel", group.name, parts)
        if len(parts) == 1 and whole.kind == "label" and hinted(group.name, "button"):
            whole = Guess.holding("panel", group.name, parts)
        whole.members = [group]
        if says_something(group.name) or not says_something(whole.title):
            whole.title = group.name
        if whole.kind != "panel" or _carries(parts[0], parts[1:]):
            self._controls.find_button(whole, grouped=True)
        return self._scrolled(whole, group)

    def _is_one_picture(self, group: Layer, content: Sequence[Guess]) -> bool:
        """Art alone that is an icon, an illustration or a backdrop."""
        pictures = [below for guess in content for below in guess.walk() if below.kind != "panel"]
        if any(picture.kind != "image" or hinted(picture.title, "button") for picture in pictures):
            return False
        if len(pictures) == 1 or self._is_backdrop(group):
            return True
        named = hinted(group.name, "picture")
        if max(group.rect.size) <= min(_LARGEST_ICON * self._controls.zoom, 0.5 * max(self._page.size)):
            return named or _is_one_clump(pictures)
        busy = len(pictures) >= _ILLUSTRATION_LAYERS and share_inside(self._page, group.rect) < _LARGEST_ILLUSTRATION
        return (named or busy) and _is_one_clump(pictures)

    def _is_backdrop(self, group: Layer) -> bool:
        """It fills the page, with something else above it and at most a blank sheet below."""
        if group.kind != "group" or group.parent is None or share_inside(self._page, group.rect) < _FILLS_PAGE:
            return False
        shown = [layer for layer in group.parent.children if self._cuts.shows(layer) or layer is group]
        below = shown[shown.index(group) + 1 :]
        return shown[0] is not group and len(below) <= 1 and not any(layer.children for layer in below)

    def _flattened(self, group: Layer, content: Sequence[Guess]) -> list[Guess]:
        """All its art as one sprite, under its labels."""
        inside = [layer for layer in self._cuts.shown_in(group) if layer.kind == "type"]
        labels = list(filter(None, (self._read(layer) for layer in reversed(inside) if can_be_live(layer))))
        lettering = [layer for layer in inside if not can_be_live(layer) and not layer.rect.empty]
        whole = Guess.holding("image", group.name, [guess for guess in content if guess.kind != "label"])
        if whole.rect.empty:
            return labels
        return [replace(whole, source=[group, *lettering], members=[group], parts=[]), *labels]

    def _with_style(self, group: Layer, content: list[Guess]) -> list[Guess]:
        """A group's own effects belong to no layer in it. They go to its backing if that looks right."""
        if self._looks_like(group, content):
            return content
        if content[0].kind == "image":
            backed = [replace(content[0], source=[group]), *content[1:]]
            if self._looks_like(group, backed):
                return backed
        return self._flattened(group, content)

    def _looks_like(self, group: Layer, content: Sequence[Guess]) -> bool:
        parts = [*guess.walk() for guess in content]
        sprites = [part.drawn for part in parts if part.kind != "label"]
        sprites += [cell for part in parts for cell in part.cells if not set(cell) & set(part.parts[0].members)]
        used = {*layers for layers in sprites}
        wanted = self._cuts.get([group, *(layer for layer in used if layer.kind == "type")])
        if wanted is None:
            return True
        picture = stacked(filter(None, (self._cuts.get(layers, used) for layers in sprites)), wanted.box)
        return bool(unlike(picture, wanted.image).mean() <= _TOLERATED)

    def _arranged(self, content: Sequence[Guess]) -> list[Guess]:
        roots: list[Guess] = []
        for guess in content:
            self._settle(guess, roots)
        return self._refined(roots, set(content))

    def _settle(self, guess: Guess, siblings: list[Guess]) -> None:
        """A part goes into the art that it lies on, unless that would put it under something."""
        for host in reversed(siblings):
            if self._holds(host, guess):
                self._settle(guess, host.parts)
                host.members += guess.members
                host.ink = host.ink.union(guess.ink)
                return
            if meet(host.ink, guess.ink):
                break
        siblings.append(guess)

    def _holds(self, host: Guess, guess: Guess) -> bool:
        return (
            host.kind in ("image", "button", "toggle")
            and share_inside(guess.rect, host.rect) >= 0.9
            and host.rect.area >= guess.rect.area
            and (share_inside(self._page, host.rect) < _FILLS_PAGE or self._controls.could_be_control(host.rect))
        )

    def _refined(self, siblings: list[Guess], loose: set[Guess]) -> list[Guess]:
        """Now that each part has what lies on it, buttons and lists can be told."""
        for guess in siblings:
            if guess in loose and guess.kind in ("image", "button", "toggle"):
                guess.parts = self._refined(guess.parts, loose)
                self._controls.find_button(guess, grouped=False)
        return gather_lists(siblings, self._cuts.shows)

    def _scrolled(self, whole: Guess, group: Layer) -> Guess:
        """In a scroll view if a mask or the canvas cuts its cells off, or if it is named as one."""
        lists = [part for part in (whole, *whole.parts) if part.kind == "list"]
        cells = enclosing(layer.rect for part in lists for cell in part.cells for layer in cell)
        window = group.rect.intersection(self._page)
        cut_off = bool(lists) and not window.grown(2).contains(cells)
        named = hinted(group.name, "scroll") and bool(whole.parts) and min(window.size) >= _SMALLEST_SCROLL_VIEW
        if not (cut_off or named) or window.empty or whole.kind not in ("panel", "list", "image"):
            return whole
        if whole.kind == "image":  # Its backing stands still.
            box = whole.rect.intersection(window)
            whole.parts = [Guess("scroll", "", box, box, list(whole.source), parts=whole.parts)]
            return whole
        parts = whole.parts if whole.kind == "panel" else [replace(whole, title="")]
        return Guess("scroll", group.name, window, window, [group] if cut_off else [], [group], parts)


def _carries(face: Guess, others: Sequence[Guess]) -> bool:
    """Whether the others are trimmings of the first: each is near it, and no control."""
    near = face.rect.grown(face.rect.height)
    return all(
        meet(other.rect, near) and all(b.kind in ("image", "label", "panel") for b in other.walk()) for other in others
    )


def _is_one_clump(guesses: Sequence[Guess]) -> bool:
    reached, rest = [guesses[0]], list(guesses[1:])
    for member in reached:
        touching = {other for other in rest if meet(other.rect, member.rect.grown(1))}
        reached += touching
        rest = [other for other in rest if other not in touching]
    return not rest
