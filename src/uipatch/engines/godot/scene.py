"""One version of one .tscn."""

from collections.abc import Sequence

from uipatch.engines.godot import checks, editing, mounting, plain
from uipatch.engines.godot.animation import Track, read_tracks
from uipatch.engines.godot.layout import Layout
from uipatch.engines.godot.library import Library
from uipatch.engines.godot.stored import stored
from uipatch.engines.godot.theme import Themes
from uipatch.engines.godot.tree import ROOT, Element, Expander
from uipatch.engines.godot.view import View, frame_tracks
from uipatch.engines.protocol import Place, Scene, Splice, Viewport
from uipatch.model import Diagnostic, Edit, Field, Json


class GodotScene(Scene):
    def __init__(self, library: Library, file: str, data: bytes, viewport: Viewport) -> None:
        self.library, self.file, self.data = library, file, data
        self.document = library.document(file, data)
        expander = Expander(library)
        self.elements = expander.expand(self.document)
        self.diagnostics = expander.diagnostics
        self.themes = Themes(library, self.document.major)
        canvas = viewport.canvas or library.canvas(self.document.major, viewport.screen)
        self.layout = Layout(self.elements[ROOT], self.themes, canvas)
        view = View(self.layout, list(read_tracks(self.elements, library)))
        self.root = view.build(self.elements[ROOT])
        self.stretches, self.tracks = view.stretches, view.tracks

    def frame_tracks(self, element: Element) -> list[Track]:
        return frame_tracks(element, self.tracks.get(element, ()), self.themes)

    def splice(self, edits: Sequence[Edit]) -> Splice:
        return editing.splice(self, edits)

    def stored(self, node: str, field: Field, detail: str = "") -> Json:
        return stored(self, self.elements[node], field, detail)

    def linked(self, name: str) -> str | None:
        file = self.library.locate("", name)
        return file if self.library.has(file) else None

    def relinked(self, name: str, file: str) -> str:
        return name if name.startswith("uid://") else f"res://{file}" if name.startswith("res://") else file

    def additions(self, node: str) -> list[str]:
        instance = mounting.mounted(self.elements[node])
        return list(mounting.additions(instance)) if instance else []

    def plain(self, against: Scene) -> dict[str, Json]:
        assert isinstance(against, GodotScene)
        return plain.Plain(self, against).data()

    def locate(self, path: Sequence[str]) -> Place:
        return plain.locate(path)

    def check(self) -> list[Diagnostic]:
        return [*checks.check(self), *self.diagnostics]
