"""Where each tile of a chat stands. The page, the threads and the tray all ask."""

import math
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.chat.page import BRIEF
from attn_machine.exhibit.chat.reading import ChatReading, Line, Tile
from attn_machine.exhibit.chat.talk import Tray
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.drawing.motion import Motion, clamp, mix
from attn_machine_ui.i18n.words import Words
from attn_machine_ui.narration.meanings import meanings_of_line
from attn_machine_ui.staging.pieces import LONGEST, NARROWEST, PADDING, text_width

SIZES, FREE_SIZE = (52, 46, 40, 36, 32, 28), 32
TALL, PITCH = 1.5, 1.74  # These are a tile's height and a row's, as shares of the type's size.
PLAQUE_ROOM, MARGIN, MEANING_ROOM = 128, 26, 38
MEANING = Style(28, theme.SMALL_PRINT)
HEADROOM, MOST_HEADROOM = 62, 130  # The threads arch in this.
PIECE_WIDTH, HOLE_WIDTH = 2.1, 2.2  # An answer's pieces are about this wide, on average.
TRAY_HEIGHTS = {Tray.NOTHING: 0, Tray.QUESTIONS: 172, Tray.CURVE: 300, Tray.BRIDGE: 100}
USUAL_TRAY = 100


class Sort(NamedTuple):
    tile: Tile
    label: str
    box: QRectF


class Setting(NamedTuple):
    size: int
    sorts: list[Sort]
    plaques: list[tuple[str, float]]  # Each names a speaker, and has its row's middle.
    meanings: list[tuple[str, QPointF]]
    height: float


class Galley:
    def __init__(self, motion: Motion) -> None:
        self.area, self.tray = QRectF(), QRectF()
        self.setting = Setting(FREE_SIZE, [], [], [], 0)
        self.rows_out = self.rows_back = 0  # These rows do not fit, and it is turned back by these.
        self.settled = motion.stately(1, 0.7)
        self._shift = motion.quick()
        self._before: dict[int | None, QPointF] = {}
        self._by_place: dict[int | None, Sort] = {}
        self._shows_all = False

    def follow(self, chat: ChatReading, words: Words, inside: QRectF) -> None:
        tray = TRAY_HEIGHTS.get(chat.tray, USUAL_TRAY)
        self.area = inside.adjusted(MARGIN, 0, -MARGIN, -tray - 8)
        self.tray = inside.adjusted(0, inside.height() - tray, 0, 0)
        if self._shows_all != chat.view.shows_all:  # The tiles are seen to run together, or part.
            self._shows_all = chat.view.shows_all
            self._before = {
                sort.tile.place: self.box(sort).topLeft() for sort in self.setting.sorts
            }
            self.settled.jump(0)
            self.settled.to(1)
        size, spare = self._size_for(chat, words)
        self.setting = self._set(chat, chat.lines(self._shows_all), words, size)
        self._by_place = {sort.tile.place: sort for sort in self.setting.sorts}
        top = self.area.top() + clamp(HEADROOM + spare / 2, HEADROOM, MOST_HEADROOM)
        pitch, over = round(PITCH * size), top + self.setting.height - self.area.bottom()
        self.rows_out = max(0, math.ceil(over / pitch))
        self.rows_back = min(self.rows_out, chat.view.scrolled)
        if not (chat.view.scrolled or chat.view.draft) and (sort := self.sort_at(chat.moment - 1)):
            # The moment on show stays in sight.
            self.rows_back = max(0, self.rows_out - int(sort.box.top() / pitch))
        self._shift.to(round(top - pitch * (self.rows_out - self.rows_back)))

    def _size_for(self, chat: ChatReading, words: Words) -> tuple[int, float]:
        """Room is left for the whole answer, so that the type keeps its size as that is written."""
        if chat.tray == Tray.FREE:
            return FREE_SIZE, 0
        lines = chat.lines(self._shows_all)
        asked = [Line(who, [t for t in tiles if _is_before(t, chat)]) for who, tiles in lines]
        asked += [Line("it", [])] * (not chat.talk.exchanges)
        expected = 5 if chat.talk.last.begun else 0.8 * BRIEF
        for size in SIZES:
            setting = self._set(chat, asked, words, size, expected)
            height = max(setting.height, self._set(chat, lines, words, size).height)
            if (spare := self.area.height() - HEADROOM - height) >= 0:
                break
        return size, spare

    def _set(
        self, chat: ChatReading, lines: list[Line], words: Words, size: int, expected: float = 0
    ) -> Setting:
        """Set the lines from a top of 0. The height allows for `expected` pieces more."""
        sorts, plaques, meanings = [], [], []
        tall, pitch, right = round(TALL * size), round(PITCH * size), self.area.right()
        x = y = left = 0.0
        for number, (speaker, tiles) in enumerate(lines):
            y += bool(number) * (pitch + round(0.7 * size))
            x = left = self.area.left() + PLAQUE_ROOM * bool(speaker)
            plaques += [(speaker, y + tall / 2)] * bool(speaker)
            for word in _words_of(tiles):
                labels = [tile.piece and words.piece(tile.piece) for tile in word]
                widths = [_width(label, size) for label in labels]
                if left < x > right - sum(widths) >= left:  # A word is broken only if it must be.
                    x, y = left, y + pitch
                for tile, label, width in zip(word, labels, widths, strict=True):
                    x, y = (left, y + pitch) if x + width > right else (x, y)
                    sorts.append(Sort(tile, label, QRectF(x, y, width, tall)))
                    x += width
            y += 6 * (speaker == "card")  # A card has a rim.
            for meaning in meanings_of_line(speaker, chat, words):
                meanings.append((meaning, QPointF(left + 8, y + tall + MEANING_ROOM - 6)))
                y += MEANING_ROOM - 10 * (number < len(lines) - 1)
        y += pitch * int((x - left + expected * PIECE_WIDTH * size) / (right - left))
        return Setting(size, sorts, plaques, meanings, y + tall)

    # Where things are at this instant.

    @property
    def version(self) -> tuple[int, int]:
        return self.settled.version, self._shift.version

    @property
    def moving(self) -> bool:
        return self.settled.moving or self._shift.moving

    @property
    def top(self) -> float:
        return round(float(self._shift))

    def sort_at(self, place: int | None) -> Sort | None:
        return None if place is None else self._by_place.get(place)

    def box(self, sort: Sort) -> QRectF:
        box, share = sort.box.translated(0, self.top), float(self.settled)
        if share < 1 and (was := self._before.get(sort.tile.place)) is not None:
            box.moveTo(mix(was.x(), box.x(), share), mix(was.y(), box.y(), share))
        return box

    def opacity(self, sort: Sort) -> float:
        """A tile that was not on the page waits until the others have made way."""
        return 1 if sort.tile.place in self._before else clamp(3 * float(self.settled) - 2)

    def box_at_rest(self, sort: Sort) -> QRectF:
        return sort.box.translated(0, float(self._shift.target))

    def nearest(self, point: QPointF) -> Sort | None:
        def distance(sort: Sort) -> float:
            box = self.box_at_rest(sort)
            across = max(0, box.left() - point.x(), point.x() - box.right())
            return across + 2 * max(0, box.top() - point.y(), point.y() - box.bottom())

        placed = (sort for sort in self.setting.sorts if sort.tile.place is not None)
        return min(placed, key=distance, default=None)

    def runs(self, sorts: list[Sort]) -> list[QRectF]:
        """Return one box for each row that these tiles stand in."""
        rows = (list(row) for _, row in groupby(sorts, lambda sort: sort.box.top()))
        return [self.box(row[0]) | self.box(row[-1]) for row in rows]

    def meaning_boxes(self) -> list[tuple[str, QRectF]]:
        boxes = []
        for meaning, at in self.setting.meanings:
            width = min(width_of(meaning, MEANING) + 8, self.area.right() - at.x())
            boxes.append((meaning, QRectF(at.x() - 4, self.top + at.y() - 26, width, 33)))
        return boxes

    def written_areas(self) -> list[QRectF]:
        return [*self.runs(self.setting.sorts), *(box for _, box in self.meaning_boxes())]


def _is_before(tile: Tile, chat: ChatReading) -> bool:
    return tile.place is None or tile.place < chat.page.answer.start


def _words_of(tiles: list[Tile]) -> list[list[Tile]]:
    words: list[list[Tile]] = []
    for tile in tiles:
        if not words or tile.piece.startswith((" ", "<")) or words[-1][-1].piece.endswith("\n"):
            words.append([])
        words[-1].append(tile)
    return words


def _width(label: str, size: int) -> int:
    if not label:
        return round(HOLE_WIDTH * size)
    return round(size * clamp(text_width(label, 100) / 100 + PADDING, NARROWEST, LONGEST))
