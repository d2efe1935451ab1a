"""Looks after a kiosk: the idle countdown, the reset, the attract loop and the staff's PIN."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from hmac import compare_digest

from attn_machine.exhibit.changes import actions, game_actions
from attn_machine.exhibit.changes.room_actions import hang, raise_curtain
from attn_machine.exhibit.game.table import round_number
from attn_machine.exhibit.last_action import Refusal
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.unattended.attract import demonstration

PIN_PATIENCE = 15
PIN_TRIES, PIN_LOCK = 3, 60
CORNERS_WORK_FOR = 120  # seconds


@dataclass(frozen=True)
class Rules:
    idle_seconds: float = 90
    countdown_seconds: float = 15
    pin: str = ""
    screen: int | str | None = None  # by its number from the left, or by its name


class Attendant:
    def __init__(
        self,
        state: MachineState,
        rules: Rules,
        count: Callable[[str], None],
        running_for: float = 0,
    ) -> None:
        """`count` is told of each visit, and of each chapter that a visit reaches.

        `running_for` is the seconds since staff or a login started the kiosk. A restart after a
        crash does not set it back.
        """
        self._state, self._rules, self._count = state, rules, count
        self._running_for = running_for
        self._home = state.scene
        self._machine = state.machine
        self._reached: set[str] | None = None  # None between visits
        self._idle = 0.0
        self._loop: Iterator[float] = iter(())
        self._until_next = 0.0
        self._entered, self._wrong_tries, self._locked_for = "", 0, 0.0
        state.subscribe(self._note_chapter)

    @property
    def has_just_started(self) -> bool:
        """Only then do the corners lead out with no PIN, since any visitor can read of them."""
        return self._running_for <= CORNERS_WORK_FOR

    def touched(self) -> bool:
        """Call for every key, press and drag. True if it was used up in waking the screen."""
        state, curtain = self._state, self._state.scene.surroundings.curtain
        self._idle = 0
        if self._reached is None:
            self._reached = set()
            self._count("visits")
        if curtain == Curtain.ATTRACT:
            state.show(self._home, self._machine)
            if round_number(state.scene):  # A kiosk that opens on the game deals each visitor anew.
                game_actions.deal_again(state)
        elif curtain == Curtain.COUNTDOWN:
            raise_curtain(state)
        return curtain in (Curtain.ATTRACT, Curtain.COUNTDOWN)

    def advance(self, seconds: float) -> None:
        state, rules = self._state, self._rules
        self._running_for += seconds
        self._idle += seconds
        self._locked_for = max(0, self._locked_for - seconds)
        left = math.ceil(rules.idle_seconds + rules.countdown_seconds - self._idle)
        around = state.scene.surroundings
        counted = around.seconds_left if around.curtain == Curtain.COUNTDOWN else None
        if around.curtain == Curtain.ATTRACT:
            self._until_next -= seconds
            if self._until_next <= 0:
                self._until_next = next(self._loop)
        elif around.curtain == Curtain.PIN:
            if self._idle > PIN_PATIENCE:
                raise_curtain(state)
        elif left <= 0:
            self._reached, self._loop = None, demonstration(state)
            state.writer.forget()
            around = replace(self._home.surroundings, curtain=Curtain.ATTRACT)
            state.show(self._home.having(around), self._machine)
            self._until_next = next(self._loop)
        elif self._idle >= rules.idle_seconds and self._reached is not None and counted != left:
            hang(state, Curtain.COUNTDOWN, seconds_left=left)

    def ask_for_pin(self) -> None:
        if self._rules.pin and not self._locked_for:
            self._entered, self._idle = "", 0
            hang(self._state, Curtain.PIN)

    def enter_digit(self, digit: str) -> bool:
        """True once the whole PIN is right. A few wrong ones lock the pad for a while."""
        self._entered += digit
        if len(self._entered) < len(self._rules.pin):
            hang(self._state, Curtain.PIN, digits=len(self._entered))
            return False
        right = compare_digest(self._entered, self._rules.pin)
        self._wrong_tries = 0 if right else self._wrong_tries + 1
        self._locked_for = PIN_LOCK if self._wrong_tries >= PIN_TRIES else 0
        raise_curtain(self._state)
        if not right:
            actions.tell(self._state, refusal=Refusal.WRONG_PIN)
        return right

    def _note_chapter(self) -> None:
        beat = self._state.beat
        if beat and self._reached is not None:
            name = f"{beat.book}_{beat.chapter}"
            if name not in self._reached:
                self._reached.add(name)
                self._count(name)
