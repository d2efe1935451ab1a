"""A window in which a lesson can be built: on a desktop, or in a lecture."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QTouchEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from attn_machine.errors import InputError
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.last_action import Refusal
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.state import MachineState
from attn_machine.store.machine import Machine
from attn_machine_ui.action_table.action import WindowRequest
from attn_machine_ui.i18n.words import words_of
from attn_machine_ui.narration.picture_faults import picture_fault
from attn_machine_ui.picture_files import SUFFIXES
from attn_machine_ui.user_files.open_lesson import OpenLesson
from attn_machine_ui.window.editor.editor import Editor
from attn_machine_ui.window.exhibit import ExhibitWindow, files_in
from attn_machine_ui.window.venues.lesson_watch import LessonWatch
from attn_machine_ui.window.venues.passing_notices import PassingNotices


class TeachingWindow(ExhibitWindow):
    editor: Editor | None = None  # until it is first opened

    def __init__(self, state: MachineState) -> None:
        super().__init__(state)
        self.lesson = OpenLesson(state, self.history.forget)
        self.passing_notices = PassingNotices(state, self)
        self._watch = LessonWatch(self.lesson.reload, self)
        state.subscribe(lambda: self._watch.follow(self.lesson.path))
        self.opener.letting_go.connect(self._let_go)

    def _let_go(self, machines: set[Machine]) -> None:
        if self.editor:
            self.editor.strip.thumbnails.let_go(machines)

    @property
    def editing(self) -> bool:
        return self.state.scene.surroundings.editing

    @property
    def picture_area(self) -> QRect:
        return self.editor.picture_area if self.editor and self.editing else self.rect()

    def set_editing(self, editing: bool) -> None:
        self.editor = self.editor or Editor(self)
        self.editor.save_typing()
        scene, stops = self.state.scene, self.lesson.stops
        podium = scene.surroundings.podium
        if editing and stops and podium.stop is None:
            podium = replace(podium, stop=len(stops) - 1)
        podium = replace(podium, console=editing, spotlight=False, typing=False)
        self.state.update(
            replace(scene.selection, overlay=None) if scene.shows_a_menu else scene.selection,
            replace(scene.surroundings, editing=editing, podium=podium),
        )
        self.setFocus()
        self.update()

    def attempt(self, edit: Callable[[], object], refusal: Refusal = Refusal.FAILED) -> bool:
        """Whether it was done. If not, the screen says why."""
        try:
            edit()
        except InputError as error:
            actions.tell(self.state, refusal=refusal, detail=str(error))
            return False
        return True

    def open_lesson(self, path: Path | None) -> bool:
        return self.attempt(partial(self.lesson.open, path), Refusal.NOT_OPENED)

    def add_words(self) -> None:
        if self.attempt(self.lesson.add_slide) and self.editor:
            self.editor.words.fields["title"].setFocus()

    def choose_pictures(self, for_this_slide: bool) -> None:
        words, modes = words_of(self.state), QFileDialog.FileMode
        kinds = f"{words('lesson.pictures')} ({' '.join(f'*{each}' for each in SUFFIXES)})"
        chooser = QFileDialog(self, words("lesson.choose_picture"), filter=kinds)
        chooser.setFileMode(modes.ExistingFile if for_this_slide else modes.ExistingFiles)
        edit = self.lesson.set_picture if for_this_slide else self.lesson.add_slide
        chooser.filesSelected.connect(lambda names: self._take_pictures(map(Path, names), edit))
        chooser.finished.connect(chooser.deleteLater)
        chooser.open()

    def _take_pictures(self, files: Iterable[Path], edit: Callable[[Path], None]) -> None:
        """One that is refused does not hold up the others."""
        self.admits()
        faults = []
        for file in files:
            try:
                edit(file)
            except InputError as error:
                faults.append(picture_fault(error, words_of(self.state)))
        if faults:
            more = f" (+{len(faults) - 1})" * (len(faults) > 1)
            actions.tell(self.state, refusal=Refusal.NOT_ADDED, detail=faults[0] + more)

    def rename_lesson(self, name: str) -> bool:
        self.admits()
        try:
            self.lesson.rename(name)
        except InputError as error:
            refusal = Refusal(error.reason or Refusal.FAILED)
            actions.tell(self.state, refusal=refusal, detail=error.about or str(error))
            return False
        actions.tell(self.state)
        return True

    def present(self) -> None:
        """From the lesson's first stop."""
        raise NotImplementedError

    def request(self, request: WindowRequest, detail: str = "") -> None:
        match request:
            case WindowRequest.KEEP_STOP:
                self.attempt(self.lesson.add if self.editing else self.lesson.keep)
            case WindowRequest.UNDO:
                self.lesson.reload()  # so that what has been written by hand is never undone
                self.attempt(partial(self.history.undo, self.lesson.rewrite))
            case WindowRequest.EDIT_LESSON:
                self.set_editing(not self.editing)
            case WindowRequest.FOCUS_EDITOR if self.editor:
                (self.editor.strip.tiles if self.reader.has_focus else self).setFocus()
            case WindowRequest.PRESENT:
                self.present()
            case WindowRequest.QUIT:
                self.close()
            case _:
                super().request(request, detail)

    def admits(self) -> bool:
        if self.editor:
            self.editor.save_typing()
        return super().admits()

    def event(self, event: QEvent) -> bool:
        began = isinstance(event, QTouchEvent) and event.type() == QEvent.Type.TouchBegin
        if began and isinstance(event, QTouchEvent):
            if self.childAt(event.point(0).position()):
                event.ignore()  # Qt then gives it to that widget as a click
                return False
            self.setFocus()
        return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return not self.hasFocus() and self.editing and QWidget.focusNextPrevChild(self, forwards)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.editor:
            self.editor.lay_out()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(files_in(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        files = [Path(name) for name in files_in(event)]
        if len(files) == 1 and files[0].suffix.lower() == ".toml":
            self.admits()
            self.open_lesson(files[0])
        elif any(map(self._is_meant_as_a_picture, files)):
            if not self.editing:
                self.set_editing(True)
            self._take_pictures(files, self.lesson.add_slide)
        elif Route.EXPERIMENTS in self.state.venue.rooms:
            super().dropEvent(event)

    def _is_meant_as_a_picture(self, file: Path) -> bool:
        """The editor takes anything but a book for one, so as to say why it cannot be shown."""
        suffix = file.suffix.lower()
        return suffix != ".txt" if self.editing else suffix in SUFFIXES

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.editor:
            self.editor.save_typing()
        super().closeEvent(event)
