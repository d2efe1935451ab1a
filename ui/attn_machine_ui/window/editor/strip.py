"""The walnut board under the picture: the stops or the shelf of lessons, and the tools."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileInfo, QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from attn_machine.exhibit import cards
from attn_machine.exhibit.tour import lesson_stops
from attn_machine_ui.action_table.action import WindowRequest
from attn_machine_ui.cue import title_and_notes
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.sprites import sprite_image
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import Words, cut_short, words_in
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.user_files.folders import from_home
from attn_machine_ui.user_files.lessons import own_lessons, shipped_lessons
from attn_machine_ui.window.editor.host import Host
from attn_machine_ui.window.editor.name_field import NameField
from attn_machine_ui.window.editor.thumbnails import Thumbnails
from attn_machine_ui.window.editor.tiles import PITCH, TILES_HEIGHT, Tile, Tiles
from attn_machine_ui.window.panel import PanelButton, canvas_on

STRIP_HEIGHT, TILES_TOP, TOOLS_TOP = 300, 48, 230
TOOL, MARGIN, GAP = 60, 20, 8
# From left to right, with their widths. The spare room is shared among the gaps that are None.
TOOLS = (
    ("shelf", 200), None,
    ("add", 196), ("add_words", 156), ("add_picture", 184), ("replace", 276), None,
    ("earlier", TOOL), ("later", TOOL), ("delete", 104), ("undo", 96), None,
    ("slides", 176), ("present", 124), ("close", TOOL),
)  # fmt: skip
SIGNED = "back", "on", "earlier", "later", "close"  # These have a sign in the place of a label.
RENAME, NAME = QRectF(MARGIN, 8, 130, 38), QRectF(MARGIN, 2, 1000, 60)


class Strip(QWidget):
    def __init__(self, host: Host, parent: QWidget) -> None:
        super().__init__(parent)
        self._host, self._state, self._lesson = host, host.state, host.lesson
        self._scale, self._status = 1.0, ("", "", False)
        self._shelf: list[Path | None] | None = None  # while it is open; None is a new lesson
        self.thumbnails = Thumbnails(host.state, self)
        self.tiles = Tiles(self, self.thumbnails.of)
        self.thumbnails.drawn.connect(self.tiles.update)

        edit, lesson = partial(partial, host.attempt), host.lesson
        effects: dict[str, Callable[[], object]] = {
            "back": lambda: self.tiles.scroll_by(1 - self.tiles.room),
            "on": lambda: self.tiles.scroll_by(self.tiles.room - 1),
            "rename": self._offer_name,
            "shelf": self._toggle_shelf,
            "add": edit(lesson.add),
            "add_words": host.add_words,
            "add_picture": partial(host.choose_pictures, False),
            "replace": self._replace,
            "earlier": lambda: self._move((lesson.index or 0) - 1),
            "later": lambda: self._move((lesson.index or 0) + 1),
            "delete": edit(lesson.delete),
            "undo": partial(host.request, WindowRequest.UNDO),
            "slides": self._offer_slides,
            "present": partial(host.request, WindowRequest.PRESENT),
            "close": partial(host.request, WindowRequest.EDIT_LESSON),
        }
        self._buttons = {
            name: PanelButton(
                self,
                f"lesson.{name}",
                partial(self._do, effect),
                name if name in SIGNED else "",
            )
            for name, effect in effects.items()
        }
        self._name = NameField(self, host.rename_lesson)
        self.tiles.chosen.connect(lambda index: self._do(partial(self._choose, index)))
        self.tiles.moved.connect(lambda to: self._do(partial(self._move, to)))
        self.tiles.scrolled.connect(self._follow_scrolling)

    @property
    def _words(self) -> Words:
        return words_in(self._state.scene.surroundings.language)

    def _do(self, effect: Callable[[], object]) -> None:
        self._host.admits()
        effect()

    def _move(self, to: int) -> None:
        self._host.attempt(partial(self._lesson.move, to))

    def _replace(self) -> None:
        if self._state.scene.tour.slide:
            self._host.choose_pictures(True)
        else:
            self._host.attempt(self._lesson.replace_scene)

    def _offer_name(self) -> None:
        path = self._lesson.path
        self._name.offer(path.stem if path else "", self._words("lesson.name"))

    def _choose(self, index: int) -> None:
        if self._shelf is None:
            lesson_stops.go_to_stop(self._state, index)
        elif self._host.open_lesson(self._shelf[index]):
            self._toggle_shelf()

    def _offer_slides(self) -> None:
        scene, card = self._state.scene, cards.Export(all_stops=True)
        self._state.update(replace(scene.selection, overlay=card), scene.last_action.quietly)

    def _toggle_shelf(self) -> None:
        self._shelf = None if self._shelf else [None, *own_lessons(), *shipped_lessons().values()]
        self.follow()

    def lay_out(self, area: QRect, scale: float) -> None:
        self._scale, view, width = scale, View(scale), area.width() / scale
        self.setGeometry(area)
        across = (width - 2 * (MARGIN + TOOL)) // PITCH * PITCH
        row = QRectF((width - across) / 2, TILES_TOP, across, TILES_HEIGHT)
        self.tiles.lay_out(view.transform.mapRect(row).toRect(), scale)
        for name, left in (("back", MARGIN), ("on", width - MARGIN - TOOL)):
            self._buttons[name].place(view, QRectF(left, TILES_TOP + 44, TOOL, TOOL))
        self._buttons["rename"].place(view, RENAME)
        self._name.setGeometry(view.transform.mapRect(NAME).toRect())
        self._name.set_scale(scale)
        spare = width - 2 * MARGIN + GAP - sum(tool[1] + GAP for tool in TOOLS if tool)
        left = MARGIN
        for tool in TOOLS:
            if tool:
                self._buttons[tool[0]].place(view, QRectF(left, TOOLS_TOP, tool[1], TOOL))
            left += tool[1] + GAP if tool else spare / TOOLS.count(None)

    def follow(self) -> None:
        lesson, words, on_shelf = self._lesson, self._words, self._shelf is not None
        editable = not (on_shelf or lesson.fault or lesson.is_read_only)
        index = lesson.index if editable else None
        enabled = {
            "add": editable and not self._state.scene.tour.slide,
            **dict.fromkeys(("add_words", "add_picture", "rename"), editable),
            "replace": index is not None,
            "earlier": index not in (None, 0),
            "later": index not in (None, len(lesson.stops) - 1),
            "delete": index is not None,
            "undo": editable and self._host.history.can_undo,
            "slides": bool(lesson.stops),
            "present": bool(lesson.stops),
        }
        labels = {"replace": "set_picture"} if self._state.scene.tour.slide else {}
        for name in ("rename", *(tool[0] for tool in TOOLS if tool)):
            self._buttons[name].follow(
                words(f"lesson.{labels.get(name, name)}"),
                enabled.get(name, True),
                on_shelf and name == "shelf",
            )
        self.setAccessibleName(words("lesson.edit"))
        self.tiles.title = words("lesson.shelf" if on_shelf else "lesson.stops")
        if self._shelf:
            opened = self._shelf.index(lesson.path) if lesson.path in self._shelf else None
            self.tiles.show_row([self._spine(path) for path in self._shelf], opened, False)
        else:
            facts = Facts(self._state, words)
            titles = (title_and_notes(stop, facts)[0] for stop in lesson.stops)
            tiles = [Tile(f"{n}  {' '.join(title.split())}") for n, title in enumerate(titles, 1)]
            self.tiles.show_row(tiles, lesson.index, True, words("lesson.empty"))
        self._follow_scrolling()
        if self._status != (status := self._how_it_stands()):
            self._status = status
            self.setAccessibleDescription(status[0])
            self.update()

    def _follow_scrolling(self) -> None:
        seen, count = self.tiles.in_view, len(self._shelf or self._lesson.stops)
        self._buttons["back"].follow(self._words("sign.back"), seen.start > 0)
        self._buttons["on"].follow(self._words("sign.on"), seen.stop < count)
        self.thumbnails.want(() if self._shelf else seen, self.tiles.picture_size)

    def _spine(self, path: Path | None) -> Tile:
        if path is None:
            return Tile("", self._words("lesson.new"))
        if path in shipped_lessons().values():
            return Tile(self._words("lesson.ours"), path.stem)
        changed = QFileInfo(path).lastModified().toString("yyyy-MM-dd HH:mm")
        return Tile(self._words("lesson.yours", date=changed), cut_short(path.stem, 40))

    def _how_it_stands(self) -> tuple[str, str, bool]:
        """What to say of the file, a hint, and whether there is trouble."""
        lesson, words = self._lesson, self._words
        hint = words("lesson.hint") if len(lesson.stops) > 1 else ""
        if self._shelf:
            return words("lesson.choose"), "", False
        if lesson.path is None:
            return words("lesson.unsaved"), "", False
        if lesson.fault:
            return words("notice.lesson_broken", detail=lesson.fault), "", True
        if lesson.is_gone:
            return words("notice.lesson_gone", detail=lesson.path.name), "", True
        if lesson.is_read_only:
            return words("lesson.read_only", file=from_home(lesson.path)), "", True
        if lesson.is_shipped:
            return words("lesson.shipped", name=lesson.path.stem), hint, False
        return words("lesson.saved", file=from_home(lesson.path)), hint, False

    def paintEvent(self, event: QPaintEvent) -> None:
        (status, hint, trouble), width = self._status, self.width() / self._scale
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(theme.WOOD))
            canvas = canvas_on(self, painter, View(self._scale))
            board = QRectF(-4, -2, width + 8, STRIP_HEIGHT + 10)
            pixels = board.size() * canvas.view.scale
            canvas.painter.drawImage(board, sprite_image("console", *pixels.toTuple()))
            used = canvas.text(hint, width - MARGIN, 35, Style(22, theme.GILT), RIGHT, 600).width()
            style = Style(22, theme.REMOVED if trouble else theme.IVORY)
            left = RENAME.right() + 14
            canvas.text(status, left, 35, style, LEFT, width - left - 2 * MARGIN - used)
