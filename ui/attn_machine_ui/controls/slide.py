"""An instructor's own slide: a title, lines and a picture, set in the cabinet's empty case."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from attn_machine.errors import InputError
from attn_machine.exhibit.changes.presenting import slide_on_show
from attn_machine.exhibit.venue import in_language
from attn_machine_assets import dimensions as size
from attn_machine_ui.cabinet.base import VELVET, around
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import CENTRE, LEFT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Headline, Paragraph, Style, flow, showable
from attn_machine_ui.i18n.words import legible
from attn_machine_ui.narration.picture_faults import picture_fault
from attn_machine_ui.picture_files import picture_in, version_of
from attn_machine_ui.staging.enamel import frame
from attn_machine_ui.staging.layout import WIDTH
from attn_machine_ui.staging.part import FIXED, Context, Layer, Part, Room

SIDE, TOP, FOOT = 20, 18, 958  # of the case
INSIDE = QRectF(QPointF(78, TOP + size.CASE_CORNICE[1]), QPointF(WIDTH - 78, FOOT))
ROOM = INSIDE.adjusted(80, 30, -80, -36)
TITLE_HEIGHT, UNDER_THE_TITLE, BESIDE_A_PICTURE = 104, 156, 620
LARGEST, SMALLEST = 58, 16  # for the lines
INDENT, PADDING = 0.9, 0.36  # These are shares of a line's size.
MOST_ENLARGED = 4  # Beyond this a small picture would be a blur.
_BULLET = re.compile(r"\s*[-*•]\s+")
_FORMULA = re.compile(r".*\s[=≈∝←]\s.*[^.?!:。？！：]")


class Content(NamedTuple):
    title: str = ""
    lines: str = ""
    picture: tuple[Path, str, object] | None = None  # its lesson's folder, its name and version
    place: str = ""


class SetLine(NamedTuple):
    paragraph: Paragraph
    plate: QRectF | None  # A formula stands on one.
    stud: QPointF | None  # An item of a list has one.


class Slide(Part):
    room = Room.SLIDE

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.writes_instruction = True  # PowerPoint is given the title as text instead.
        self._content = Content()

    def follow(self) -> None:
        venue, around = self.state.venue, self.state.scene.surroundings
        if (stop := slide_on_show(self.state)) is None or venue.lesson_file is None:
            self._content = Content()
            return
        title, lines = (in_language(own, around.language) for own in (stop.title, stop.lines))
        folder, number = venue.lesson_file.parent, (around.podium.stop or 0) + 1
        self._content = Content(
            " ".join(title.split()),
            lines,
            (folder, stop.picture, version_of(folder, stop.picture)) if stop.picture else None,
            self.words("speaker.stop", number=number, count=len(venue.lesson)),
        )

    def describe(self) -> dict[str, str]:
        picture = self._content.picture if self.state.scene.shows_a_slide else None
        found = picture and _loaded(*picture)
        if not isinstance(found, InputError):
            return {}
        return {self.words("slide.fault"): picture_fault(found, self.words)}

    def layers(self) -> list[Layer]:
        return [
            Layer(FIXED - 1, self._draw_case),
            Layer(FIXED - 2, self._draw, lambda: self._content),
        ]

    def _draw_case(self, surface: Surface) -> None:
        surface.fill(INSIDE, colour(self.theme.wall_lit if self.theme.is_light else VELVET))
        for left in (INSIDE.left() - size.CASE_POST[0], INSIDE.right()):
            surface.sprite("case-post", left, INSIDE.top(), 1, INSIDE.height() / size.CASE_POST[1])
        surface.sprite("case-cornice", SIDE, TOP)
        surface.sprite("case-plinth", SIDE, FOOT)

    @property
    def _is_title_page(self) -> bool:
        return not (self._content.lines or self._content.picture)

    @property
    def _title_room(self) -> QRectF:
        if self._is_title_page:
            return QRectF(ROOM.left(), 330, ROOM.width(), 300)
        return QRectF(ROOM.topLeft(), QSizeF(ROOM.width(), TITLE_HEIGHT))

    def _title(self) -> list[Paragraph]:
        style = Style(116 if self._is_title_page else 76, self.theme.heading)
        return flow([(_drawable(self._content.title), style)], self._title_room, align=CENTRE)

    def headline(self) -> Headline:
        set_as = Headline.of(self._title(), self._title_room, CENTRE)
        return set_as._replace(text=self._content.title)

    def _draw(self, surface: Surface) -> None:
        content, body, title = self._content, QRectF(ROOM), self._title()
        legend = Style(28, theme.GILT, spacing=1)
        surface.text(content.place, WIDTH / 2, FOOT + 70, legend)
        surface.prose(title * self.writes_instruction)
        if self._is_title_page:
            self._draw_rule(surface, self.headline().box.bottom() + 40 if title else 540)
            return
        if title:
            self._draw_rule(surface, ROOM.top() + TITLE_HEIGHT + 12)
            body.setTop(ROOM.top() + UNDER_THE_TITLE)
        if content.picture:
            beside = (BESIDE_A_PICTURE + 60) * bool(content.lines)
            self._draw_picture(surface, _loaded(*content.picture), body.adjusted(0, 0, -beside, 0))
            body.setLeft(body.right() - BESIDE_A_PICTURE)
        for paragraph, plate, stud in _set_to_fit(_drawable(content.lines), body, self.theme.body):
            if plate:
                frame(surface, plate)
            if stud:
                surface.stamp(around(QPointF(), 14), stud.x(), stud.y(), _draw_stud, paragraph.size)
            surface.prose([paragraph])

    def _draw_rule(self, surface: Surface, y: float) -> None:
        for side in (-1, 1):
            ends = (WIDTH / 2 + side * reach for reach in (34, 420))
            surface.line(next(ends), y, next(ends), y, pen(theme.BRASS, 2.5))
        surface.sprite("face-crank-arm", WIDTH / 2, y, 0.2, 0.2)

    def _draw_picture(self, surface: Surface, found: QImage | InputError, room: QRectF) -> None:
        if isinstance(found, InputError):
            ink = theme.REMOVED_INK if self.theme.is_light else theme.REMOVED
            told = (
                (self.words("slide.fault"), Style(52, ink)),
                (showable(picture_fault(found, self.words)), Style(38, self.theme.body)),
            )
            surface.prose(flow(told, room.adjusted(0, room.height() / 3, 0, 0), align=CENTRE))
            return
        largest = room.size().boundedTo(QSizeF(found.size()) * MOST_ENLARGED)
        box = QRectF(room)
        box.setSize(QSizeF(found.size()).scaled(largest, Qt.AspectRatioMode.KeepAspectRatio))
        box.moveCenter(room.center())
        frame(surface, box.adjusted(-6, -6, 6, 6))
        surface.once(box, lambda canvas: _draw_smoothly(canvas, found, box))


@lru_cache(maxsize=2)
def _loaded(folder: Path, name: str, version: object) -> QImage | InputError:
    try:
        image = picture_in(folder, name)
    except InputError as error:
        return InputError(str(error), error.reason, error.about)  # without the file's bytes
    pixels, rgb = image.tobytes(), QImage.Format.Format_RGB888
    return QImage(pixels, image.width, image.height, 3 * image.width, rgb).copy()


def _draw_smoothly(canvas: Canvas, image: QImage, box: QRectF) -> None:
    """A painter skips pixels when it shrinks an image, which would break thin lines."""
    pixels = (box.size() * canvas.view.scale).toSize().boundedTo(image.size())
    with canvas.hard_edged() as painter:
        painter.drawImage(
            box, image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
        )


def _draw_stud(canvas: Canvas, letters: int) -> None:
    radius = 0.16 * letters
    brass = canvas.shape(colour(theme.BRASS), pen(theme.DARK_BRASS, 1.5))
    brass.drawEllipse(QPointF(), radius, radius)
    canvas.shape(colour(theme.GLINT)).drawEllipse(
        QPointF(-radius, -radius) / 3, radius / 3, radius / 3
    )


def _drawable(text: str) -> str:
    return showable(legible(text).expandtabs(4))


def _set_to_fit(text: str, room: QRectF, ink: str) -> list[SetLine]:
    """Make the lines as large as fits, and stand them as a block a little above the middle."""
    for letters in range(LARGEST, SMALLEST - 1, -2):
        lines, height = _set(text, room, Style(letters, ink))
        widest = max((line.paragraph.box.width() for line in lines), default=0)
        if height <= room.height() and widest <= room.width():
            break
    prose = (line.paragraph.box.right() for line in lines if not line.plate)
    spare = max(0, room.right() - max(prose, default=room.right()))
    lower = max(0, 0.4 * (room.height() - height))
    return _set(text, room.translated(0, lower), Style(letters, ink), spare / 2)[0]


def _set(text: str, room: QRectF, style: Style, shift: float = 0) -> tuple[list[SetLine], float]:
    """Return the lines and their height. Formulas are centred, and the rest is moved by `shift`."""
    lines, top, em = [], room.top(), style.size
    for line in text.split("\n"):
        bullet = _BULLET.match(line)
        is_formula = not bullet and _FORMULA.fullmatch(line.strip())
        area = QRectF(room.left(), top, room.width(), 10**6)
        if is_formula:
            inside = area.adjusted(em, 1.4 * PADDING * em, -em, 0)
            found = flow([(line.strip(), style._replace(colour=theme.IVORY))], inside, 0, CENTRE)
        else:
            inside = area.adjusted(shift + INDENT * em * bool(bullet), 0, shift, 0)
            found = flow([(line[bullet.end() if bullet else 0 :].rstrip(), style)], inside, 0, LEFT)
        if not found:
            top += 0.5 * em
            continue
        (paragraph,) = found
        first, last = paragraph.lines[0], paragraph.lines[-1]
        plate = paragraph.box.adjusted(-0.8 * em, -PADDING * em, 0.8 * em, PADDING * em)
        stud = QPointF(first.x - 0.6 * em, first.y - 0.26 * em)
        lines.append(SetLine(paragraph, plate if is_formula else None, stud if bullet else None))
        top = plate.bottom() + 0.4 * em if is_formula else last.y + 0.62 * em
    return lines, top - room.top()
