"""Small pictures of stops, drawn one at a time between events by the exhibit's own code."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import NamedTuple
from weakref import ref

from PySide6.QtCore import QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from attn_machine.exhibit.library import SMALL
from attn_machine.exhibit.measuring.worker import Worker
from attn_machine.exhibit.scene import opening_scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import beat_scenes
from attn_machine.exhibit.venue import Venue, VenueKind, in_language
from attn_machine.store.machine import Machine
from attn_machine_ui.picture import Picture
from attn_machine_ui.picture_files import version_of

PACE_MS = 20
MOST_KEPT = 100
FINER = 2  # they are drawn this much too large, since hairlines and small letters would clog


class _Drawn(NamedTuple):
    place: tuple[int, int]  # the picture says "Stop 2 of 6"
    image: QImage


class Thumbnails(QObject):
    drawn = Signal()

    def __init__(self, state: MachineState, parent: QObject) -> None:
        super().__init__(parent)
        self._source, self._sitter = state, MachineState(state.library[SMALL])
        self._picture, self._worker = Picture(self._sitter), Worker(self._sitter)
        self._kept: dict[Hashable, _Drawn] = {}
        self._wanted: list[int] = []
        self._size = QSize()
        self._sitting: Hashable = None
        self._pace = QTimer(self, interval=PACE_MS)
        self._pace.timeout.connect(self._work)

    @property
    def busy(self) -> bool:
        return self._pace.isActive()

    def want(self, indices: Iterable[int], size: QSize) -> None:
        self._wanted, self._size = list(indices), size
        if self._wanted and not self.busy:
            self._pace.start()

    def of(self, index: int) -> QImage | None:
        """A stop that has only been moved keeps its picture until a new one is ready."""
        drawn = self._kept.get(self._look(index))
        return drawn.image if drawn else None

    def let_go(self, machines: set[Machine]) -> None:
        self._sitting, self._sitter.venue = None, Venue(VenueKind.LECTURE)
        small = self._sitter.first_machine
        self._sitter.writer.forget()
        self._sitter.show(opening_scene(small), small)
        self._sitter.library.drop(machines)
        self._worker.finish()

    def _look(self, index: int) -> Hashable:
        stop, around = self._source.venue.lesson[index], self._source.scene.surroundings
        wordings = stop.title, stop.instruction, stop.prose, stop.lines
        words = (in_language(own, around.language) for own in wordings)
        file = self._source.venue.lesson_file
        picture = file and stop.picture and (stop.picture, version_of(file.parent, stop.picture))
        door = stop.awaits and around.fetch.of(stop.awaits).arrival
        return stop.scene, ref(stop.machine), door, picture, *words, around.language, around.theme

    def _is_fresh(self, index: int) -> bool:
        drawn, count = self._kept.get(self._look(index)), len(self._source.venue.lesson)
        return bool(drawn and (drawn.place, drawn.image.size()) == ((index, count), self._size))

    def _work(self) -> None:
        count = len(self._source.venue.lesson)
        stale = [index for index in self._wanted if index < count and not self._is_fresh(index)]
        if not stale:
            self._pace.stop()
            return
        index = min(stale, key=lambda each: self.of(each) is not None)
        look, place = self._look(index), (index, count)
        if self._sitting != (look, place):
            self._sitting = look, place
            self._pose(index)
        self._worker.deliver()
        if not self._worker.busy:
            image = self._picture.image(self._size * FINER)
            smooth = Qt.TransformationMode.SmoothTransformation
            self._kept.pop(look, None)
            self._kept[look] = _Drawn(place, image.scaled(self._size, mode=smooth))
            self._kept = dict(list(self._kept.items())[-MOST_KEPT:])
            self.drawn.emit()

    def _pose(self, index: int) -> None:
        venue, around = self._source.venue, self._source.scene.surroundings
        stop = venue.lesson[index]
        own = replace(
            stop.scene.surroundings,
            language=around.language,
            theme=around.theme,
            reduced_motion=True,
            fetch=around.fetch,
            podium=replace(stop.scene.surroundings.podium, stop=index),
        )
        self._sitter.venue = replace(venue, kind=VenueKind.LECTURE)
        self._sitter.writer.forget()
        self._sitter.show(stop.scene.having(own), stop.machine)
        beat_scenes.warm_up(self._sitter)
