"""Telling buttons, toggles and bars from plain art."""

import re
from collections.abc import Sequence

import numpy as np
from PIL import Image

from uipatch.draft.names import is_guide, state_named
from uipatch.generate.cuts import Cuts, coincidence, share_inside, stacked, unlike
from uipatch.generate.guess import Guess
from uipatch.generate.hints import hinted
from uipatch.model import Layer, Rect

# In pixels. On a large canvas a control may be larger, in proportion.
_TALLEST_CONTROL = 140
_LARGEST_TOGGLE = 72
_USUAL_CANVAS = 720
_UNNAMED_STATES = ("pressed", "hover", "disabled")


class Controls:
    def __init__(self, cuts: Cuts) -> None:
        self._cuts = cuts
        self.zoom = max(1.0, min(cuts.design.size) / _USUAL_CANVAS)

    def could_be_control(self, rect: Rect) -> bool:
        return min(rect.size) >= 8 and rect.height <= _TALLEST_CONTROL * self.zoom

    def find_states(self, guesses: Sequence[Guess], hidden: Sequence[Layer]) -> None:
        """A hidden layer that lies exactly on shown art is another look of it."""
        faces = [guess for guess in guesses if guess.kind == "image" and guess.source]
        looks: dict[Guess, list[Layer]] = {}
        for layer in hidden if faces else ():
            face = max(faces, key=lambda face: coincidence(face.rect, layer.rect))
            named = state_named(layer.name) is not None
            if layer.kind in ("type", "adjustment") or layer.clipped or is_guide(layer.name):
                continue
            if coincidence(face.rect, layer.rect) >= (0.5 if named else 0.75):
                if named or (self.could_be_control(face.rect) and not self._fills_canvas(face)):
                    looks.setdefault(face, []).append(layer)
            elif len(faces) == 1 and not self._fills_canvas(face) and self._is_box_for(face, layer.rect):
                self._make_toggle(face, [layer], on=False)
        for face, layers in looks.items():
            self._assign_states(face, layers)

    def _fills_canvas(self, guess: Guess) -> bool:
        return guess.rect.contains(self._cuts.design.root.rect)

    def _assign_states(self, face: Guess, layers: Sequence[Layer]) -> None:
        normal = self._cuts.get(face.source)
        if normal is None or face.kind != "image":
            return
        rest = _tone(normal.image)
        unnamed = []
        for layer in layers:
            cutout = self._cuts.get([layer])
            if cutout is None:
                continue
            # A glow or a focus ring is meant to show together with the face.
            shown = [layer] if _tone(cutout.image)[2] >= 0.8 * rest[2] else [*face.source, layer]
            picture = stacked([self._cuts.get(shown) or cutout], normal.box)
            if state := state_named(layer.name):
                face.states.setdefault(state, shown)
            elif not unlike(picture, normal.image).any() and abs(_tone(picture)[0] - rest[0]) < 2:
                continue
            else:
                unnamed.append((shown, _tone(picture)))
        for shown, (light, color, _) in unnamed:
            likeliest = "disabled" if color < 0.4 * rest[1] - 2 else "hover" if light > rest[0] else "pressed"
            if state := next((s for s in (likeliest, *_UNNAMED_STATES) if s not in face.states), None):
                face.states[state] = shown
        if face.states:
            latches = set(face.states) == {"selected"} and "focus" not in face.states["selected"][-1].name.lower()
            face.kind = "toggle" if latches else "button"
            face.members += [layer for shown in face.states.values() for layer in shown if layer not in face.members]

    def _is_box_for(self, box: Guess, mark: Rect) -> bool:
        square = max(box.rect.size) <= min(1.3 * min(box.rect.size), _LARGEST_TOGGLE * self.zoom)
        return square and share_inside(mark, box.rect) >= 0.6 and 0.1 <= mark.area / max(1, box.rect.area) <= 1.2

    def _make_toggle(self, box: Guess, mark: list[Layer], on: bool) -> None:
        box.kind, box.value = "toggle", float(on)
        box.states["selected"] = [*box.source, *mark]
        box.members += mark

    def find_pairs(self, guesses: Sequence[Guess], title: str) -> list[Guess]:
        """A fill on its track and a tick on its box, which would otherwise merge into one sprite."""
        kept: list[Guess] = []
        for upper in guesses:
            lower = kept[-1] if kept and kept[-1].kind in ("image", "button") and not kept[-1].parts else None
            names = f"{title} {lower.title} {upper.title}" if lower else ""
            if lower and upper.is_plain and hinted(names, "toggle") and self._is_box_for(lower, upper.rect):
                self._make_toggle(lower, upper.source, on=True)
                lower.ink = lower.ink.union(upper.ink)
                continue
            if lower and upper.is_plain and (value := _fullness(upper.rect, lower.rect, hinted(names, "progress"))):
                upper.kind, upper.value = "progress", value
            kept.append(upper)
        return kept

    def find_button(self, guess: Guess, grouped: bool) -> None:
        """Art that is named as a button, or is a small plate with a few words in its middle."""
        if guess.kind not in ("image", "panel", "label") or any(
            below.kind in ("button", "toggle", "list", "scroll", "progress") for below in guess.walk()
        ):
            return
        named = hinted(guess.title, "button") and guess.rect.height <= 2 * _TALLEST_CONTROL * self.zoom
        if guess.kind != "label" and (named or (guess.kind == "image" and self._is_captioned(guess, grouped))):
            guess.kind = "button"

    def _is_captioned(self, plate: Guess, grouped: bool) -> bool:
        labels = [below for below in plate.walk() if below.kind == "label"]
        if len(labels) != 1 or len(plate.parts) > 1 + grouped or not self.could_be_control(plate.rect):
            return False
        setting, (width, height) = labels[0].source[0].type, plate.rect.size
        words = setting.text.strip() if setting else ""
        content = Guess.holding("panel", "", plate.parts).rect
        return (
            1.4 <= width / height <= 7
            and width <= (3 if grouped else 2.5) * _TALLEST_CONTROL * self.zoom
            and abs(content.centre[0] - plate.rect.centre[0]) <= 0.08 * width
            and abs(labels[0].rect.centre[1] - plate.rect.centre[1]) <= 0.2 * height
            and len(words.split()) <= 3
            and "\n" not in words
            and 2 * len(re.findall(r"[^\W\d_]", words)) > len(words)
        )


def _tone(image: Image.Image) -> tuple[float, float, float]:
    """How light and how colourful it is, out of 255, and how much of it there is."""
    pixels = np.asarray(image, np.float32).reshape(-1, 4)
    colors, weights = pixels[:, :3], pixels[:, 3] + 1e-3
    light, color = (float(np.average(each, weights=weights)) for each in (colors.mean(1), np.ptp(colors, axis=1)))
    return light, color, float(weights.sum())


def _fullness(fill: Rect, track: Rect, named: bool) -> float | None:
    """How full the bar is, if these two are one. A full bar is a plate with a gloss, unless a name says otherwise."""
    inset = fill.x - track.x
    if track.width < (3 if named else 5) * track.height or track.height < 4 or not -1 <= inset <= track.height / 2:
        return None
    if not 0.5 * track.height <= fill.height <= track.height + 2 or share_inside(fill, track.grown(1)) < 1:
        return None
    value = min(1.0, fill.width / (track.width - 2 * inset))
    return round(value, 3) if fill.width >= 1.5 * fill.height and value >= 0.02 and (named or value < 0.95) else None
