"""Keeps the day's tally of the game in a file of counts. The window never waits for the disk."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from queue import Queue
from random import randrange
from threading import Thread
from typing import Annotated

import msgspec

from attn_machine.errors import InputError
from attn_machine.exhibit.game.score import DayTally, Scorekeeper
from attn_machine.files import read_bytes, write_atomically
from attn_machine_ui.user_files.folders import state_folder

FILE = "game-tally.json"
DEALS = 10**6
Count = Annotated[int, msgspec.Meta(ge=0, le=10**6)]


class Stored(msgspec.Struct):
    day: date
    people: Count
    draws: Count
    machine: Count
    format: int = 1


class TallyFile:
    """A thread of its own reads it once, and writes it after each game."""

    def __init__(self, keeper: Scorekeeper, path: Path) -> None:
        self._keeper, self._path = keeper, path
        self._jobs: Queue[Callable[[], None]] = Queue()
        self._jobs.put(self._read)
        keeper.on_count = lambda: self._jobs.put(self._write)
        Thread(target=self._work, name="tally", daemon=True).start()

    def wait(self) -> None:
        self._jobs.join()

    def _work(self) -> None:
        """An unreadable file counts as empty, and a failed write is made good by the next."""
        while True:
            job = self._jobs.get()
            with suppress(InputError, OSError, ValueError, RecursionError, msgspec.MsgspecError):
                job()
            self._jobs.task_done()

    def _read(self) -> None:
        stored = msgspec.json.decode(read_bytes(self._path, "tally", 1), type=Stored)
        self._keeper.add(stored.day, DayTally(stored.people, stored.draws, stored.machine))

    def _write(self) -> None:
        day, tally = self._keeper.today()
        self._path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self._path, msgspec.json.encode(Stored(day, **vars(tally))))


def keep_score(keeper: Scorekeeper) -> TallyFile:
    """A window starts at a random deal, so that its first game is not the same every day."""
    keeper.next_deal += randrange(DEALS)
    return TallyFile(keeper, state_folder() / FILE)
