"""A game as far as it has been played, and the day's tally of people against the machine."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from threading import Lock

from attn_machine.exhibit.game.rounds import ROUNDS, Round, round_of

PASS = ""  # This is the pick of a player who made none.


@dataclass(frozen=True)
class DayTally:
    """How many of a day's games each side has won. Two friends have a game each."""

    people: int = 0
    draws: int = 0
    machine: int = 0

    def __add__(self, other: "DayTally") -> "DayTally":
        return DayTally(
            self.people + other.people, self.draws + other.draws, self.machine + other.machine
        )


@dataclass(frozen=True)
class Played:
    round: Round
    guesses: tuple[str, ...]  # The players' come first, and the machine's is the last.

    @property
    def right(self) -> tuple[bool, ...]:
        return tuple(guess == self.round.answer for guess in self.guesses)


@dataclass(frozen=True)
class Game:
    deal: int = 0
    players: int = 1
    played: tuple[Played | None, ...] = (None,) * ROUNDS
    picks: tuple[str, ...] = ()  # They stay hidden until every player has made one.
    pointed: int | None = None  # This is the tile that a clicker has reached.
    today: DayTally = DayTally()

    def round(self, number: int, language: str) -> Round:
        """A round that has been played stays as it was, even if the language changes."""
        played = self.played[number - 1]
        return played.round if played else round_of(self.deal, number, language)

    def after(self, number: int, played: Played) -> "Game":
        rounds = *self.played[: number - 1], played, *self.played[number:]
        return replace(self, played=rounds, picks=(), pointed=None)

    @property
    def has_begun(self) -> bool:
        return bool(self.picks) or any(self.played)

    @property
    def scores(self) -> list[int]:
        """The players' come first, and the machine's is the last."""
        rounds = [played.right for played in self.played if played]
        return [sum(right[side] for right in rounds) for side in range(self.players + 1)]

    @property
    def outcome(self) -> DayTally:
        """Only a whole game counts, and only for a player who made a guess in it."""
        rounds, (*people, machine) = [each for each in self.played if each], self.scores
        leads = [
            score - machine
            for player, score in enumerate(people)
            if len(rounds) == ROUNDS and any(each.guesses[player] != PASS for each in rounds)
        ]
        return DayTally(sum(n > 0 for n in leads), leads.count(0), sum(n < 0 for n in leads))


class Scorekeeper:
    """It stands outside the scene, so that neither undo nor a kiosk's reset reaches it."""

    def __init__(self, calendar: Callable[[], date] = date.today) -> None:
        self.next_deal = 0
        self.on_count: Callable[[], object] = lambda: None
        self._calendar = calendar
        self._day, self._tally = calendar(), DayTally()
        self._counted: set[int] = set()
        self._lock = Lock()  # The stored tally is read and written on another thread.

    def __reduce__(self) -> tuple[type["Scorekeeper"], tuple[()]]:
        """A child that saves a picture gets a new one, since the scene holds all that is drawn."""
        return Scorekeeper, ()

    def deal(self) -> int:
        self.next_deal += 1
        return self.next_deal - 1

    def count(self, game: Game) -> None:
        """A game counts once, however often its last round is undone and played again."""
        if game.outcome != DayTally() and game.deal not in self._counted:
            self._counted.add(game.deal)
            self.add(self._calendar(), game.outcome)
            self.on_count()

    def add(self, day: date, tally: DayTally) -> None:
        """Games of any day but today are ignored."""
        with self._lock:
            self._turn_the_page()
            self._tally += tally if day == self._day else DayTally()

    def today(self) -> tuple[date, DayTally]:
        with self._lock:
            self._turn_the_page()
            return self._day, self._tally

    def _turn_the_page(self) -> None:
        if (day := self._calendar()) != self._day:
            self._day, self._tally = day, DayTally()
