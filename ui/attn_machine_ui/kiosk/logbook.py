"""A kiosk's rotating log, and its counts of visits by day. A disk that fails stops nothing."""

import logging
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from logging.handlers import RotatingFileHandler
from pathlib import Path

from attn_machine.errors import InputError
from attn_machine.exhibit.tour.books import BEAT_NAMED
from attn_machine.files import read_bytes, unused_path, write_atomically
from attn_machine_ui.kiosk.visit_table import VisitTable

LOG_BYTES, OLD_LOGS = 500_000, 4
COLUMNS = ["visits", *dict.fromkeys(f"{beat.book}_{beat.chapter}" for beat in BEAT_NAMED.values())]


class _QuietLog(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """Nowhere is left to complain to."""


class Logbook:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._log = _QuietLog(folder / "kiosk.log", "a", LOG_BYTES, OLD_LOGS, "utf-8", delay=True)
        self._log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        self._unsaved: Counter[tuple[date, str]] = Counter()
        self._clerk = ThreadPoolExecutor(1)  # so that a slow disk cannot delay a restart
        self._catching_up: Future[None] | None = None

    def note(self, line: str) -> None:
        self._clerk.submit(self._write_note, logging.makeLogRecord({"msg": line[:1000]}))

    def count(self, name: str, day: date | None = None) -> None:
        self._clerk.submit(self._write_count, name, day or date.today())

    def catch_up(self) -> None:
        """Call now and then: the disk may have room again for counts that it refused."""
        if self._unsaved and (self._catching_up is None or self._catching_up.done()):
            self._catching_up = self._clerk.submit(self._save_all)

    def close(self) -> None:
        self._clerk.submit(self._save_all)
        self._clerk.shutdown()
        with suppress(OSError):
            self._log.close()

    def _write_note(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._log.handle(record)

    def _write_count(self, name: str, day: date) -> None:
        if name in COLUMNS:
            self._unsaved[day, name] += 1
        self._save_all()

    def _save_all(self) -> None:
        """Counts that cannot be saved now are kept for the next try."""
        with suppress(OSError, InputError):
            for year in sorted({when.year for when, _ in self._unsaved}):
                self._folder.mkdir(parents=True, exist_ok=True)
                self._save(year)

    def _save(self, year: int) -> None:
        path = self._folder / f"visits-{year}.csv"
        table = _read_table(path)
        due = [(day, name) for day, name in self._unsaved if day.year == year]
        for day, name in due:
            table.add(day, name, self._unsaved[day, name])
        write_atomically(path, bytes(table))
        for entry in due:
            del self._unsaved[entry]


def _read_table(path: Path) -> VisitTable:
    """A file that was changed past reading is set aside, not overwritten."""
    if path.exists():
        data = read_bytes(path, "table of visits", 10)
        with suppress(InputError):
            return VisitTable(data, path, COLUMNS)
        path.rename(unused_path(path.parent, f"{path.stem}-unreadable", ".csv"))
    return VisitTable(b"", path, COLUMNS)
