"""A speaker's notes, set as large as they can be, and on several pages rather than too small."""

from functools import lru_cache
from itertools import groupby

from PySide6.QtCore import QRectF

from attn_machine_ui.drawing.lettering import Line, Paragraph, Style, flow

SMALLEST = 32  # that can be read from where a speaker stands


@lru_cache(maxsize=8)
def pages_of(notes: str, style: Style, box: tuple[int, int, int, int]) -> list[Paragraph]:
    """There is always one. `box` is a left, a top, a width and a height."""
    area = QRectF(*box)
    if len(notes) > area.width() * area.height() / SMALLEST**2 * 2:  # no larger size could fit
        style = style._replace(size=SMALLEST)
    paragraphs = flow([(notes, style)], area, smallest=SMALLEST)
    if not paragraphs or len(paragraphs[0].lines) < 2:
        return paragraphs or [Paragraph("", style, ())]
    _, style, lines = paragraphs[0]
    pitch = lines[1].y - lines[0].y
    deep, pages = max(1, int(area.height() / pitch + 0.01)), []
    for page, numbered in groupby(enumerate(lines), lambda each: each[0] // deep):
        own = tuple(Line(text, x, y - page * deep * pitch) for _, (text, x, y) in numbered)
        pages.append(Paragraph("\n".join(line.text for line in own), style, own))
    return pages
