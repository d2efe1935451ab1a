"""The shipped fonts, and lines and paragraphs set in them. Text is always plain, never markup."""

import os
import re
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QRawFont

from attn_machine_assets import FONTS
from attn_machine_ui.drawing import letter_tile, theme
from attn_machine_ui.drawing.line_breaks import broken

FAMILIES = ["EB Garamond 12", "Attn Machine Song"]
_preferred: list[str] = []  # a language's own font, which comes before those
SMALLEST = 12
LEADING = 1.27
_SET_APART = re.compile(f"({letter_tile.QUOTED_LETTER.pattern}|√)")


class Style(NamedTuple):
    size: int
    colour: str
    bold: bool = False
    italic: bool = False
    spacing: float = 0


@cache
def _shipped_families() -> list[str]:
    # Above this many pixels, 64 unless it is told, Qt shifts a letter by what it last drew.
    os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "512")
    known = {name for path in sorted(FONTS.glob("*.otf")) for name in _families_in(path)}
    # With no window, Windows knows Garamond only by its shorter name.
    return [name if name in known else name.removesuffix(" 12") for name in FAMILIES]


def prefer_font(path: Path | None) -> None:
    families = _families_in(path)[:1] if path else []
    if families != _preferred:
        _preferred[:] = families
        font_of.cache_clear()
        width_of.cache_clear()
        runs_of.cache_clear()
        room_for.cache_clear()


@cache
def _families_in(path: Path) -> list[str]:
    return QFontDatabase.applicationFontFamilies(
        QFontDatabase.addApplicationFontFromData(_font_file(path))
    )


def _font_file(path: Path) -> bytes:
    """Qt is given bytes, since on Windows its FreeType cannot open a path with Chinese in it."""
    try:
        return path.read_bytes()
    except OSError:
        return b""  # a font with no letters, which `doctor` reports


@cache
def font_of(size: int, italic: bool = False, spacing: float = 0) -> QFont:
    font = QFont(_preferred + _shipped_families())
    font.setPixelSize(size)
    font.setItalic(italic)
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
    # Unhinted, so that a line is equally long at every magnification.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    for joining in ("liga", "calt"):  # joined letters could not be searched for in a PDF
        font.setFeature(QFont.Tag(joining), 0)
    return font


def forget_glyphs() -> None:
    """Qt keeps each letter that it has drawn, at up to ten magnifications of each size of type.

    That comes to tens of megabytes. This frees them, and a font that is still held is reloaded.
    """
    QFont.cleanup()


def font_for(text: str, style: Style) -> QFont:
    return font_of(style.size, _slants(text, style), style.spacing)


def _slants(text: str, style: Style) -> bool:
    # Chinese has no italic, and a slanted imitation looks wrong.
    return style.italic and not has_chinese(text)


def has_chinese(text: str) -> bool:
    return max(text, default="") >= "\u2e80"


class Run(NamedTuple):
    """A stretch of a line that is drawn in one go. Its places are from the start of the line."""

    text: str
    style: Style
    x: float
    end: float
    y: float = 0
    tile: QRectF | None = None  # on which it stands


def is_one_run(text: str) -> bool:
    return not _SET_APART.search(text)


@lru_cache(maxsize=256)
def runs_of(text: str, style: Style) -> tuple[Run, ...]:
    """A line, with its quoted letters on tiles and its root signs closed up."""
    style = style._replace(italic=_slants(text, style))
    runs: list[Run] = []
    for part in filter(None, _SET_APART.split(text)):
        x = runs[-1].end if runs else 0
        if is_one_run(part):
            runs.append(Run(part, style, x, x + width_of(part, style)))
        else:
            runs.append(_root_sign(x, style) if part == "√" else _on_a_tile(part[1], x, style.size))
    return tuple(runs)


def _on_a_tile(letter: str, x: float, size: int) -> Run:
    style = Style(round(size * letter_tile.LETTER_SIZE), theme.ENGRAVING, bold=True)
    face = letter_tile.tile_face(x, 0, size)
    ink = QFontMetricsF(font_of(style.size)).tightBoundingRect(letter)
    end, rise = x + letter_tile.ADVANCE * size, letter_tile.LETTER_RISE * size
    return Run(letter, style, face.center().x() - ink.center().x(), end, -rise, face)


def _root_sign(x: float, style: Style) -> Run:
    """Only the Chinese font has one, in the middle of a square that is twice its width."""
    ink = QFontMetricsF(font_of(style.size)).tightBoundingRect("√")
    start = x + 0.04 * style.size - ink.left()
    return Run("√", style._replace(italic=False), start, start + ink.right() - 0.1 * style.size)


@lru_cache(maxsize=4096)
def width_of(text: str, style: Style) -> float:
    if is_one_run(text):
        return QFontMetricsF(font_for(text, style)).horizontalAdvance(text)
    return runs_of(text, style)[-1].end


def box_of_line(text: str, x: float, y: float, style: Style) -> QRectF:
    """The body of a line that starts at x on the baseline y, with its tiles."""
    top, height = -0.7, 0.85
    if letter_tile.QUOTED_LETTER.search(text):
        top, height = letter_tile.FACE.top(), letter_tile.FACE.height()
    return QRectF(x, y + top * style.size, width_of(text, style), height * style.size)


def fitted(text: str, style: Style, room: float) -> Style:
    """`style`, made smaller if the line would be wider than `room`."""
    while style.size > SMALLEST and width_of(text, style) > room:
        style = style._replace(size=style.size - 1)
    return style


class Line(NamedTuple):
    text: str
    x: float  # of its start
    y: float  # of its baseline


class Paragraph(NamedTuple):
    text: str
    style: Style
    lines: tuple[Line, ...]

    @property
    def size(self) -> int:
        return self.style.size

    @property
    def box(self) -> QRectF:
        box = QRectF()
        for line in self.lines:
            if line.text:
                box |= box_of_line(*line, self.style)
        return box


class Headline(NamedTuple):
    """A heading as it was set, for another program to set in the same place."""

    text: str
    box: QRectF
    size: int
    align: float

    @classmethod
    def of(cls, paragraphs: list[Paragraph], room: QRectF, align: float) -> "Headline":
        if not paragraphs:
            return cls("", room, SMALLEST, align)
        (heading,) = paragraphs
        top = heading.lines[0].y - 0.92 * heading.size
        height = len(heading.lines) * heading.size * _leading(heading.text)
        return cls(
            heading.text, QRectF(room.left(), top, room.width(), height), heading.size, align
        )


def flow(
    blocks: Sequence[tuple[str, Style]],
    area: QRectF,
    gap: float = 0.55,
    align: float = 0,
    smallest: int = SMALLEST,
) -> list[Paragraph]:
    """Paragraphs one under another, as large as their styles ask, or all smaller until they fit.

    `align` is 0 for the left and 0.5 for the centre. What does not fit at `smallest` runs over.
    """
    for less in range(max(smallest, *(style.size for _, style in blocks)) - smallest + 1):
        paragraphs: list[Paragraph] = []
        bottom = area.top()
        for text, style in blocks:
            if text:
                top = bottom + gap * style.size * bool(paragraphs)
                size = max(style.size - less, min(style.size, smallest))
                paragraphs.append(_set(text, style._replace(size=size), area, top, align))
                bottom = top + len(paragraphs[-1].lines) * size * _leading(text)
        if bottom <= area.bottom() and all(p.box.width() <= area.width() + 1 for p in paragraphs):
            break
    return paragraphs


def _set(text: str, style: Style, area: QRectF, top: float, align: float) -> Paragraph:
    """Lines are placed by their baselines, because the two fonts' own line heights differ."""
    style = style._replace(italic=_slants(text, style))
    measure, pitch = partial(width_of, style=style), style.size * _leading(text)
    lines: list[Line] = []
    for passage in text.split("\n"):
        for line in broken(passage, measure, area.width(), even=align == 0.5):
            x = area.left() + align * (area.width() - measure(line))
            lines.append(Line(line, x, top + 0.92 * style.size + pitch * len(lines)))
    return Paragraph(text, style, tuple(lines))


def _leading(text: str) -> float:
    return LEADING + 0.15 if has_chinese(text) else LEADING


@cache
def _raw_fonts() -> list[QRawFont]:
    upright = (path for path in FONTS.glob("*.otf") if "Italic" not in path.name)
    return [QRawFont(QByteArray(_font_file(path)), 12) for path in upright]


def can_show(character: str) -> bool:
    return any(font.supportsCharacter(ord(character)) for font in _raw_fonts())


def showable(text: str) -> str:
    """A character that no font on this computer has is written as its number."""
    if text.isascii():
        return text
    metrics = QFontMetricsF(font_of(SMALLEST))
    return "".join(c if c < "\x7f" or metrics.inFontUcs4(ord(c)) else f"U+{ord(c):X}" for c in text)


def lacking_glyphs(text: str, own_font: Path | None) -> list[str]:
    own = QRawFont(QByteArray(_font_file(own_font)), 12) if own_font else None
    printed = sorted(c for c in set(text) if c.isprintable() and not c.isspace())
    return [c for c in printed if not can_show(c) and not (own and own.supportsCharacter(ord(c)))]


@lru_cache(maxsize=1024)
def room_for(text: str, style: Style, align: float) -> QRectF:
    """All that a line could ink, about the point that it is aligned on. Do not change it."""
    width, spare = width_of(text, style), style.size * 0.3
    return QRectF(-width * align - spare, -style.size, width + 2 * spare, style.size * 1.4)
