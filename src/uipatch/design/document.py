"""An open design: its layers, and the sprites cut from them."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from uipatch.design.colors import ColorSpace
from uipatch.design.pieces import Piece
from uipatch.design.psd.cursor import MALFORMED
from uipatch.design.psd.file import PsdFile
from uipatch.design.sheets import read_sheets
from uipatch.model import Diagnostic, Layer, Rect, Size, refuse
from uipatch.workspace import read_input
lazy from uipatch.design.cutter import Cutter

if TYPE_CHECKING:  # Not lazy: a dataclass loads whatever its fields name.
    from PIL.Image import Image

_REMEMBERED_PIXELS = 4_000_000


@dataclass(frozen=True, slots=True)
class Cutout:
    image: Image
    """RGBA in sRGB with straight alpha, at the design's scale, trimmed to what is visible. Callers share it."""
    box: Rect
    """Where it lies in the design."""
    diagnostics: tuple[Diagnostic, ...] = ()


@dataclass
class _Memo:
    lock: threading.Lock = field(default_factory=threading.Lock)
    cutout: Cutout | None = None
    pixels: float = 0
    """As counted against the limit."""


class Design:
    """Holds its file open until `close`. Any number of threads may cut from it at once."""

    def __init__(self, file: PsdFile, cache: Callable[[], Path] | None) -> None:
        self._file = file
        self._cache = cache
        self._colors = ColorSpace(file)
        self._document = read_sheets(file, self._colors)
        self._sheets = {sheet.layer: sheet for sheet in self._document.walk()}
        self._lock = threading.Lock()
        self._started: Cutter | None = None
        self._memos: OrderedDict[tuple[Piece, bool], _Memo] = OrderedDict()
        self._remembered_pixels = 0.0
        self.path = file.path
        self.size = Size(file.canvas.width, file.canvas.height)
        self.root: Layer = self._document.layer

    def cut(
        self,
        layers: Sequence[Layer],
        *,
        without: frozenset[Layer] = frozenset(),
        text: bool = False,
        check: bool = True,
        group_masks: bool = True,
        overscan: bool = False,
    ) -> Cutout:
        """Draw `layers` as one sprite, even if they are hidden, behind their ancestors' masks and opacity.

        What is in them or clipped to them is drawn too, but for hidden layers, those in `without` and, unless `text`,
        type layers. Without `check`, there is no self-check and what cannot be drawn is skipped.
        Without `group_masks`, the ancestors' masks are left off, as in Photoshop's own export of a layer. With
        `overscan`, a background that runs over the whole canvas is not cut to it.
        """
        piece = Piece.choose(self._document, [self._sheets[layer] for layer in layers], without, text=text)
        piece = replace(piece if group_masks else piece.without_group_masks(), overscan=overscan)
        with self._lock:
            memo = self._memos[piece, check] = self._memos.pop((piece, check), _Memo())
        with memo.lock:
            if memo.cutout is None:
                with _reading(self.path, f"{piece.label} in {self.path.name}"):
                    image, box, diagnostics = self._cutter().cut(piece, check=check)
                memo.cutout = Cutout(image, box.rect, tuple(diagnostics))
                self._remember((piece, check), memo, box.rect.area)
            return memo.cutout

    def render(self, without: frozenset[Layer] = frozenset()) -> Image:
        """The whole design, drawn from its layers. See `omissions`."""
        with _reading(self.path, self.path.name):
            return self._cutter().render(self._whole(without))

    def omissions(self) -> tuple[Diagnostic, ...]:
        """A warning for each feature that `render` has to leave out."""
        with _reading(self.path, self.path.name):
            faults = self._cutter().undrawable(self._whole(frozenset()))
        return tuple(replace(fault, severity="warning", remedy=None) for fault in faults)

    def masking_groups(self, layers: Sequence[Layer]) -> list[Layer]:
        """The groups round these layers that have a mask."""
        piece = Piece.choose(self._document, [self._sheets[layer] for layer in layers], frozenset(), text=False)
        return [sheet.layer for sheet in piece.in_order(piece.without_group_masks().unmasked)]

    def is_styled(self, layer: Layer) -> bool:
        """Whether it has effects, a blend mode, an opacity or clipped layers, so that it is more than its content."""
        sheet = self._sheets[layer]
        faded = sheet.record.opacity * sheet.fill_opacity < 1
        with _reading(self.path, f'"{layer.path}" in {self.path.name}'):
            return bool(sheet.effects or sheet.clipped or faded or sheet.record.blend not in ("pass", "norm"))

    def close(self) -> None:
        self._file.close()
        if self._started:
            self._started.close()
        # Layers refer to each other, so the design itself may outlive its use. Its pixels need not.
        self._memos.clear()
        self._remembered_pixels = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _whole(self, without: frozenset[Layer]) -> Piece:
        return Piece.choose(self._document, [self._document], without, text=True)

    def _cutter(self) -> Cutter:
        with self._lock:
            self._started = self._started or Cutter(self._document, self._colors, self._cache)
            return self._started

    def _remember(self, key: tuple[Piece, bool], memo: _Memo, pixels: float) -> None:
        """Keep memory in step with the largest sprites and not with their number. The newest always stays."""
        with self._lock:
            self._remembered_pixels += pixels - self._memos.pop(key, memo).pixels
            self._memos[key], memo.pixels = memo, pixels
            while self._remembered_pixels > _REMEMBERED_PIXELS and len(self._memos) > 1:
                self._remembered_pixels -= self._memos.popitem(last=False)[1].pixels


def open_design(path: Path, cache: Callable[[], Path] | None = None) -> Design:
    """Read a PSD's or PSB's layers, but none of its pixels. `cache` makes and returns a folder for drawn pixels."""
    read_input(path, 64)
    with _reading(path, path.name):
        file = PsdFile(path)
        try:
            return Design(file, cache)
        except BaseException:
            file.close()
            raise


@contextmanager
def _reading(path: Path, what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, *MALFORMED) as error:
        cause = error if type(error) is ValueError or isinstance(error, OSError) else "a structure is not as expected"
        raise refuse(
            "design-broken",
            f"{what} cannot be read, because the file is damaged or incomplete: {cause}.",
            "Copy it again, or save it again in Photoshop.",
            file=str(path),
        ) from error
