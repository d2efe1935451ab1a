"""Colours and pens, each made once."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

_swapped: dict[str, str] = {}


@lru_cache(maxsize=1024)
def colour(name: str, alpha: int = 255) -> QColor:
    made = QColor(_swapped.get(name, name))
    made.setAlpha(alpha)
    return made


def pen(name: str, width: float, alpha: float = 255) -> QPen:
    """A width of 0 is a hairline, which Qt draws ten times faster than any other."""
    return QPen(_pen(name, width, int(alpha)))


@lru_cache(maxsize=1024)
def _pen(name: str, width: float, alpha: int) -> QPen:
    return QPen(colour(name, alpha), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)


@contextmanager
def inks_swapped(swaps: Mapping[str, str]) -> Iterator[None]:
    """Within this, each of these colours is drawn as the other."""

    def use(table: Mapping[str, str]) -> None:
        _swapped.clear()
        _swapped.update(table)
        colour.cache_clear()
        _pen.cache_clear()

    before = dict(_swapped)
    use(swaps)
    try:
        yield
    finally:
        use(before)
