"""The images that the foundry baked."""

import json
import math
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from attn_machine_assets import SPRITES

PREMULTIPLIED = QImage.Format.Format_ARGB32_Premultiplied
_SMOOTH = Qt.TransformationMode.SmoothTransformation
# QPainter's smoothing looks at two pixels each way, so anything much finer is averaged beforehand.
_FINEST = 2.6  # of the sprite's pixels to one of the screen's
# These are large and never shown close up, so on most screens a pixel a unit is enough.
_SELDOM_ZOOMED = "desk", "desk-plate", "console", "face-crank-arm"
# These are the largest that the whole machine always shows, in the order in which it draws them.
_OF_THE_WHOLE_MACHINE = "console", "plinth", "cabinet", "drum", "norm-bar", "barrel", "rack"
_decoding: dict[str, Future[QImage]] = {}


@cache
def _boxes() -> dict[str, list[int]]:
    boxes: dict[str, list[int]] = json.loads((SPRITES / "index.json").read_text())
    return boxes


@lru_cache(maxsize=1024)  # Tiles come in thousands of sizes.
def sprite_box(name: str, across: float = 1, up: float = 1) -> QRectF:
    """Where a sprite lies about its part's origin, when it is scaled by these factors."""
    left, top, width, height = _boxes()[name]
    return QRectF(left * across, top * up, width * across, height * up)


def sprite_image(name: str, width: float, height: float) -> QImage:
    """The sprite, ready to be drawn `width` by `height` pixels large."""
    if name in _SELDOM_ZOOMED and width <= 1.02 * sprite_box(name).width():
        return _at_natural_size(name)
    whole = _pixels_of(name)
    return _halved(name, _halvings(whole.width(), width), _halvings(whole.height(), height))


@cache
def _pixels_of(name: str) -> QSize:
    return QImageReader(str(SPRITES / f"{name}.webp")).size()


def _halvings(pixels: int, wanted: float) -> int:
    return max(0, math.ceil(math.log2(pixels / max(1, wanted) / _FINEST)))


@cache
def _halved(name: str, across: int, up: int) -> QImage:
    """Only halves, quarters and so on, so that few copies serve every scale and all are kept."""
    whole = _decode(name)  # It is not kept, since at 1080p a quarter of its pixels is enough.
    return whole.scaled(whole.width() >> across, whole.height() >> up, mode=_SMOOTH)


def _decode(name: str) -> QImage:
    return _decoding.pop(name).result() if name in _decoding else _read(name)


def _read(name: str) -> QImage:
    return QImage(str(SPRITES / f"{name}.webp")).convertToFormat(PREMULTIPLIED)


@cache
def _at_natural_size(name: str) -> QImage:
    return _decode(name).scaled(sprite_box(name).size().toSize(), mode=_SMOOTH)


def prepare_whole_machine() -> None:
    """Start decoding its sprites on another core, while this one is still loading the program."""
    decoder = ThreadPoolExecutor(1)
    _decoding.update({name: decoder.submit(_read, name) for name in _OF_THE_WHOLE_MACHINE})
    decoder.shutdown(wait=False)


def prepare_desk() -> None:
    """Decoding it would otherwise hold up the first visit."""
    _at_natural_size("desk")


def forget_sprites() -> None:
    """Those that are wanted again will be decoded again."""
    _halved.cache_clear()
