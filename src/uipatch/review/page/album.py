"""The images of one page, each stored once, and together small enough to open and to attach."""

import base64
import io

from PIL import Image

_PICTURE_BYTES, _THUMBNAIL_BYTES = 2_500_000, 2_000_000
_LOSSLESS_THUMBNAIL = 24_000
_THUMBNAIL_SIDE, _CROWDED_SIDE = 256, 64


class Album:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._picture_bytes = self._thumbnail_bytes = 0

    @property
    def images(self) -> list[str]:
        """As data URLs, by the numbers that were handed out."""
        return list(self._numbers)

    def picture(self, image: Image.Image) -> int:
        """Exact for as long as there is room, since the difference view compares pixels."""
        data = _webp(image, _PICTURE_BYTES - self._picture_bytes)
        self._picture_bytes += len(data)
        return self._number(data)

    @property
    def takes_thumbnails(self) -> bool:
        return self._thumbnail_bytes < _THUMBNAIL_BYTES

    def thumbnail(self, image: Image.Image) -> int:
        """Smaller and rougher once half the room is gone, so that the rest lasts for a thousand more."""
        crowded = self._thumbnail_bytes > _THUMBNAIL_BYTES / 2
        small, side = image.copy(), _CROWDED_SIDE if crowded else _THUMBNAIL_SIDE
        small.thumbnail((side, side))
        data = _webp(small, 0 if crowded else _LOSSLESS_THUMBNAIL)
        self._thumbnail_bytes += len(data)
        return self._number(data)

    def _number(self, data: bytes) -> int:
        return self._numbers.setdefault(f"data:image/webp;base64,{base64.b64encode(data).decode()}", len(self._numbers))


def _webp(image: Image.Image, room: int) -> bytes:
    """Lossless if that fits the room."""

    def encode(lossless: bool, quality: int) -> bytes:
        stream = io.BytesIO()
        image.save(stream, "WEBP", lossless=lossless, quality=quality, method=0)
        return stream.getvalue()

    exact = encode(True, 0)
    return exact if len(exact) <= room else min(exact, encode(False, 80), key=len)
