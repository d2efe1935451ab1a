"""The card beside the picture on which a stop's title, audience's text and notes are typed."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, QTimer
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from attn_machine.exhibit.changes import actions, presenting
from attn_machine.exhibit.last_action import Refusal
from attn_machine.exhibit.venue import Stop, Wording, in_language
from attn_machine_ui.cards.catalogue import finding
from attn_machine_ui.cue import title_and_notes
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.theme import THEMES
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import words_in, words_of
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.prompts import Script
from attn_machine_ui.narration.script import our_script
from attn_machine_ui.staging.enamel import TITLE, frame
from attn_machine_ui.user_files.lessons import WORDINGS
from attn_machine_ui.window.editor.field import Field
from attn_machine_ui.window.editor.host import Host
from attn_machine_ui.window.panel import canvas_on

PANEL_WIDTH, INSET = 532, 32
TOP, LABEL_HEIGHT = 62, 38
# These are the fields' heights for each kind of stop. The notes have what is left.
OF_A_VIEW = {"title": 64, "instruction": 104, "prose": 146}
OF_WORDS = {"title": 64, "lines": 288}
OF_A_PICTURE = {"title": 64, "lines": 146, "description": 104}
WITH_LINES = "lines", "notes"
PAUSE_MS = 400  # in typing, after which the words are saved and shown


def _heights_for(stop: Stop | None) -> dict[str, int]:
    if stop is None or not stop.scene.tour.slide:
        return OF_A_VIEW
    return OF_A_PICTURE if stop.picture else OF_WORDS


class WordsPanel(QWidget):
    def __init__(self, host: Host, parent: QWidget) -> None:
        super().__init__(parent)
        self._host, self._state, self._lesson = host, host.state, host.lesson
        self._scale, self._heights = 1.0, OF_A_VIEW
        self._about: tuple[object, ...] = ()  # the stop and the language that the fields hold
        self._drawn_for: object = None
        self._typing_in = ""  # a run of typing in one field is undone as one change
        self._pause = QTimer(self, interval=PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._save_typed)
        self.fields = {key: Field(self, most, key in WITH_LINES) for key, most in WORDINGS.items()}
        for key, field in self.fields.items():
            field.setObjectName(f"lesson.{key}")
            field.typed.connect(self._pause.start)
            field.overflowed.connect(partial(self._say_full, field.longest))

    @property
    def _stop(self) -> Stop | None:
        return None if self._lesson.index is None else self._lesson.stops[self._lesson.index]

    @property
    def _language(self) -> str:
        return self._state.scene.surroundings.language

    @property
    def _title(self) -> str:
        words, index = words_in(self._language), self._lesson.index
        return words("lesson.no_stop") if index is None else words("lesson.words", number=index + 1)

    def lay_out(self, area: QRect, scale: float) -> None:
        self._scale, top = scale, TOP
        self.setGeometry(area)
        for key, field in self.fields.items():
            field.setVisible(key in self._heights or key == "notes")
            if field.isHidden():
                continue
            top += LABEL_HEIGHT
            height = self._heights.get(key, round(area.height() / scale) - INSET - top)
            box = QRectF(INSET, top, PANEL_WIDTH - 2 * INSET, height)
            field.setGeometry(View(scale).transform.mapRect(box).toRect())
            field.set_scale(scale)
            top += height

    def save(self) -> None:
        """Call before anything else is done, while the fields are still about this stop."""
        if any(field.hasFocus() for field in self.fields.values()):
            QGuiApplication.inputMethod().commit()
        if self._pause.isActive():
            self._save_typed()
        self._typing_in = ""

    def _save_typed(self) -> None:
        """What cannot be saved stays in its field, and is tried again when the file changes."""
        self._pause.stop()
        self._lesson.reload()
        for key, field in self.fields.items():
            if field.is_unsaved:
                if self._typing_in != key:
                    self._host.history.checkpoint()
                self._typing_in = key
                reword = partial(self._lesson.reword, key, self._language, field.toPlainText())
                if self._host.attempt(reword):
                    field.document().setModified(False)

    def _say_full(self, longest: int) -> None:
        actions.tell(self._state, refusal=Refusal.WORDS_FULL, detail=f"{longest:,}")

    def follow(self) -> None:
        lesson, stop, language = self._lesson, self._stop, self._language
        words, about = words_in(language), (lesson.index, stop and stop.scene, language)
        ours = self._our_words(stop) if stop else {}
        editable = bool(stop) and not lesson.fault and not lesson.is_read_only
        if self._heights != (heights := _heights_for(stop)):
            self._heights = heights
            self.lay_out(self.geometry(), self._scale)
            self.update()
        for key, field in self.fields.items():
            own: Wording = getattr(stop, key, {})
            if about[1:] != self._about[1:] or not field.is_unsaved:  # it may only have moved
                field.show_text(own.get(language) or own.get("", ""))
            elif editable and not field.isEnabled():
                self._pause.start()  # the file has been mended
            if about != self._about and not field.is_unsaved:
                field.document().clearUndoRedoStacks()
            if field.hasFocus() and not editable:
                self.window().setFocus()  # or the next key might press a button
            field.suggest(in_language(own, language) or ours.get(key, ""))
            field.setAccessibleName(words(f"lesson.{key}"))
            field.setEnabled(editable)
        self._about = about
        drawn_for = about, len(lesson.stops), self._state.scene.surroundings.theme
        if drawn_for != self._drawn_for:
            self._drawn_for = drawn_for
            self.setAccessibleName(self._title)
            self.update()

    def _our_words(self, stop: Stop) -> dict[str, str]:
        """What stands there until the instructor writes their own."""
        state, words = self._state, words_of(self._state)
        title, notes = title_and_notes(stop, Facts(state, words))
        in_view = presenting.stop_on_show(state) and not state.scene.hides_drawers
        told = our_script(Facts(state, words, briefly=True), finding) if in_view else Script()
        return {
            "title": title,
            "instruction": told.instruction,
            "prose": told.prose,
            "lines": words("lesson.lines_hint"),
            "notes": notes,
        }

    def paintEvent(self, event: QPaintEvent) -> None:
        around = self._state.scene.surroundings
        words, right = words_in(around.language), PANEL_WIDTH - INSET
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(THEMES[around.theme].wall))
            canvas = canvas_on(self, painter, View(self._scale))
            frame(canvas, QRectF(14, 14, PANEL_WIDTH - 28, self.height() / self._scale - 28))
            canvas.text(self._title, INSET, 54, TITLE, LEFT, 340)
            canvas.text(words("language.name"), right, 54, Style(24, theme.FADED), RIGHT, 120)
            for key in (*self._heights, "notes"):
                label, baseline = words(f"lesson.{key}"), self.fields[key].y() / self._scale - 8
                canvas.text(label, INSET, baseline, Style(24, theme.GILT), LEFT, right - INSET)
