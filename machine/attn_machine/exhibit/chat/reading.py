"""What the chat's parts and sentences show, each worked out when it is first wanted."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.exhibit.cabinet.board import Board, Phrase
from attn_machine.exhibit.chat import answering
from attn_machine.exhibit.chat.forgetting import AnswerChance, Curve, tests_of_forgetting
from attn_machine.exhibit.chat.page import HIDDEN, Kind, page_of
from attn_machine.exhibit.chat.questions import FRAMES, story_in
from attn_machine.exhibit.chat.sight import copiers_of, first_of
from attn_machine.exhibit.chat.talk import Tray
from attn_machine.exhibit.chat.twin import TwinAnswer
from attn_machine.exhibit.measuring.measurements import Job
from attn_machine.exhibit.piece_names import pieces_of
from attn_machine.exhibit.state import MachineState
from attn_machine.model.shape import Head
from attn_machine.probes.readings import Guess
from attn_machine.text.chat import Part


class Look(Enum):
    PLAIN = auto()
    UNSEEN = auto()  # It is a marker, or part of the hidden line.
    ASKER = auto()
    WRITTEN = auto()
    CHOSEN = auto()  # This is the piece that the glasses are for.
    LATER = auto()  # At the moment on show, it had not been written yet.
    HOLE = auto()


class Tile(NamedTuple):
    piece: str
    look: Look
    place: int | None = None  # One that is not on the page has none.


class Line(NamedTuple):
    speaker: str  # This names its plaque in a language file.
    tiles: list[Tile]


SPEAKERS = {
    Kind.CARD: "card", Kind.QUESTION: "you", Kind.NAME: "you", Kind.BEGUN: "it", Kind.WRITTEN: "it",
}  # fmt: skip


@dataclass(eq=False)
class ChatReading:
    """It holds only until the state next changes."""

    state: MachineState

    def __post_init__(self) -> None:
        state = self.state
        self.talk, self.view = state.scene.talk, state.scene.chat_view
        self.page = page_of(self.talk, state.machine)
        self.moment = self.page.moment_of(self.talk)
        self.sight = state.sight if self.talk.exchanges else None

    @property
    def tray(self) -> Tray:
        if beat := self.state.beat:
            return beat.tray
        is_blank = not (self.talk.exchanges or self.view.draft)
        return Tray.QUESTIONS if self.state.restrained or is_blank else Tray.FREE

    @property
    def is_waiting(self) -> bool:
        return bool(self.talk.exchanges) and self.sight is None

    @property
    def is_steered(self) -> bool:
        """A visitor chose a glass in an experiment, so its answer proves nothing."""
        return bool(self.talk.forks) and self.tray in _EXPERIMENTS

    # The glasses.

    @property
    def guesses(self) -> list[Guess]:
        return self.sight.guesses if self.sight else []

    @cached_property
    def chosen(self) -> Guess | None:
        """This glass was taken at the moment on show, or is about to be."""
        if not self.guesses:
            return None
        if self.moment == len(self.page.ids):
            return answering.chosen(self.guesses, self.talk)
        return next((g for g in self.guesses if g.token == self.page.ids[self.moment]), None)

    @property
    def other_guess(self) -> Guess | None:
        """This is the fullest glass that was not taken."""
        return next((guess for guess in self.guesses if guess != self.chosen), None)

    # The thread and the lamps.

    @cached_property
    def copiers(self) -> list[Head]:
        return copiers_of(self.state.machine)

    @cached_property
    def pulled(self) -> frozenset[Head]:
        return first_of(self.copiers, self.talk.pulls)

    @cached_property
    def heads(self) -> list[Head]:
        """The thread stands for these."""
        lifted = self.state.scene.selection.lifted
        heads = [lifted] if lifted else self.copiers or self.state.machine.shape.heads
        return [head for head in heads if head not in self.pulled]

    @cached_property
    def thread(self) -> Floats | None:
        """[key]. Where a finger has put it is known before the model has worked it out."""
        moved = self.talk.moved
        if moved and moved.place == self.moment and self.heads == self.copiers:
            return np.asarray(np.arange(self.moment) == moved.key, np.float32)
        if self.sight is None or not self.heads:
            return None
        is_shown = [self.view.shows_all or kind not in HIDDEN for kind in self.page.kinds]
        return np.asarray(
            self.sight.thread(self.heads) * np.array(is_shown[: self.moment]), np.float32
        )

    @property
    def thread_end(self) -> int | None:
        return None if self.thread is None or not self.thread.any() else int(self.thread.argmax())

    @property
    def lit_place(self) -> int | None:
        touched = self.view.touched
        return touched if touched is not None and touched < self.moment else self.thread_end

    @cached_property
    def board(self) -> Board:
        state, lifted = self.state, self.state.scene.selection.lifted
        levels = np.zeros((state.machine.shape.n_layers, state.machine.shape.n_heads), np.float32)
        title = Phrase("chat.lamps")
        if self.tray == Tray.CURVE:
            for head in self.copiers:
                levels[head] = 1
            title = Phrase("chat.copiers", number=len(self.copiers))
        elif self.sight and (place := self.lit_place) is not None:
            levels, title = self.sight.pattern[..., place], Phrase("lamps.looks", self.piece(place))
        named = (lifted,) if lifted else ()
        legend = Phrase("chat.board", number=levels.size)
        return Board(levels, title, legend, self.pulled, frozenset(named), named)

    # The page.

    @cached_property
    def _pieces(self) -> tuple[str, ...]:
        """A template's markers are shown as they are spelled, even one that is a start token."""
        tokens, machine = self.page.tokens, self.state.machine
        named = pieces_of(tokens, [token.label for token in tokens], machine)
        return tuple(
            self.state.label(token.id) if kind is Kind.MARKER else piece
            for token, kind, piece in zip(tokens, self.page.kinds, named, strict=True)
        )

    def piece(self, place: int) -> str:
        return self._pieces[place]

    @property
    def on_the_card(self) -> list[int]:
        return self.page.places_of(Kind.CARD)

    @property
    def first_piece(self) -> str | None:
        """The answer begins with this, or is about to."""
        if self.page.answer:
            return self.piece(self.page.answer.start)
        return self.chosen.symbol if self.chosen else None

    def lines(self, shows_all: bool) -> list[Line]:
        """With all shown, the page is one run of text."""
        page, tiles = self.page, [self._tile(place) for place in range(len(self.page.ids))]
        if shows_all:
            lines = [Line("", self._fit_for_a_wall(tiles))]
        else:
            turns = groupby(zip(page.kinds, tiles, strict=True), lambda pair: SPEAKERS.get(pair[0]))
            lines = [Line(who, [tile for _, tile in run]) for who, run in turns if who]
            if self.talk.exchanges and page.kinds[-1] is Kind.MARKER:
                lines.append(Line("it", []))
        if self.talk.exchanges and self.moment == len(tiles):
            coming = self.chosen.symbol if self.chosen else ""
            lines[-1].tiles.append(Tile(coming, Look.CHOSEN, self.moment))
        return [*lines, *self._twins_line(), *self._next_question()]

    def _fit_for_a_wall(self, tiles: list[Tile]) -> list[Tile]:
        """A template's "assistant" is cut after its third letter, so in public it shares a tile."""
        joined: list[Tile] = []
        for tile, before in zip(tiles, (None, *self.page.kinds), strict=False):
            if before is Kind.MARKER and not self.state.venue.word_filter.passes(joined[-1].piece):
                tile = tile._replace(piece=joined.pop().piece + tile.piece)
            joined.append(tile)
        return joined

    def _tile(self, place: int) -> Tile:
        kind, look = self.page.kinds[place], Look.PLAIN
        if self.talk.exchanges and place >= self.moment - 1:
            look = {-1: Look.ASKER, 0: Look.CHOSEN}.get(place - self.moment, Look.LATER)
        elif kind in HIDDEN or kind is Kind.WRITTEN:
            look = Look.WRITTEN if kind is Kind.WRITTEN else Look.UNSEEN
        return Tile(self.piece(place), look, place)

    def _next_question(self) -> list[Line]:
        """It is cut into pieces as it is typed or built."""
        state, draft = self.state, self.view.draft
        if draft:
            return [Line("you", [*self._cut(state.venue.word_filter.veiled(draft)), _HOLE])]
        if self.talk.exchanges or self.tray != Tray.QUESTIONS:
            return []
        before, after = FRAMES[self.view.frame].split(" {}")
        return [Line("you", [*self._cut(before), _HOLE, *self._cut(after)])]

    def _cut(self, text: str) -> list[Tile]:
        found = self.state.machine.tokenizer.split_parts([Part(text)])
        spelled = self.state.machine.tokenizer.spelled(token for token, _ in found)
        return [Tile(token.label, Look.PLAIN) for token in spelled if token.label]

    # What takes longer to measure.

    @property
    def twin_test(self) -> TwinAnswer | None:
        is_wanted = self.view.shows_twin and self.talk.exchanges and not self.state.restrained
        return TwinAnswer(0, frozenset(), self.talk.last.question) if is_wanted else None

    @property
    def twin_answer(self) -> tuple[str, ...] | bool | None:
        return self.state.measurements.of(self.twin_test) if self.twin_test else None

    def _twins_line(self) -> list[Line]:
        if not isinstance(answer := self.twin_answer, tuple):
            return [Line("twin", [_HOLE])] if self.twin_test and answer is None else []
        passes = self.state.venue.word_filter.passes
        fit = next((n for n in range(len(answer)) if not passes("".join(answer[: n + 1]))), None)
        return [Line("twin", [Tile(piece, Look.UNSEEN) for piece in answer[:fit] if piece])]

    @cached_property
    def _curve_tests(self) -> list[dict[Curve, Any]]:
        is_wanted = self.tray == Tray.CURVE and self.talk.name
        return tests_of_forgetting(self.talk, self.state.machine) if is_wanted else []

    @property
    def curves(self) -> dict[Curve, list[float]]:
        """Each goes as far as the heads have been pulled, or as far as it has been measured."""
        found: dict[Curve, list[float]] = {curve: [] for curve in Curve}
        for pulls, tests in enumerate(self._curve_tests[: self.talk.pulls + 1]):
            for curve, test in tests.items():
                chance = self.state.measurements.of(test)
                if chance is not None and len(found[curve]) == pulls:
                    found[curve].append(chance)
        return found

    @property
    def _story_test(self) -> AnswerChance | None:
        if not (story := story_in(self.talk)) or self.tray != Tray.STORIES:
            return None
        right = self.state.machine.tokenizer.split_parts([Part(f" {story.right}")])
        return AnswerChance(0, frozenset(), self.page.ids[: self.page.answer.start], (right[0][0],))

    @property
    def knows_the_story(self) -> bool | None:
        """A machine that is wrong when it is left alone cannot be said to have been fooled."""
        chance = self.state.measurements.of(test) if (test := self._story_test) else None
        return None if chance is None else chance > 0.5

    def jobs(self) -> list[Job[Any] | None]:
        curves = (test for each in self._curve_tests for test in each.values())
        return [self.twin_test, self._story_test, *curves]


_EXPERIMENTS = Tray.STORIES, Tray.NAME, Tray.CURVE, Tray.BRIDGE
_HOLE = Tile("", Look.HOLE)
