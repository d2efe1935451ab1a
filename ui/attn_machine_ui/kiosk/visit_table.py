"""A year's counts of visits as CSV, in which whatever staff have added or changed is kept."""

import codecs
import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from attn_machine.errors import InputError
from attn_machine.files import decode_text

SEPARATORS = ",;\t|"
_COUNT = re.compile(r"[0-9]{0,15}")
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


class VisitTable:
    def __init__(self, data: bytes, path: Path, counted: Sequence[str]) -> None:
        """With no data, it is a new table. Any of the `counted` columns that it lacks is added."""
        if b"\0" in data:  # a spreadsheet's "Unicode text"
            self._encoding, text = "utf-16", decode_text(data, path).replace("\n", "\r\n")
        else:  # only ASCII matters here, so notes in any encoding pass through byte for byte
            self._encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
            text = data.decode(self._encoding, "surrogateescape")
        text = text if text.strip() else ",".join(["date", *counted]) + "\r\n"
        self._line_end = "\r\n" if "\r" in text else "\n"
        self._separator, self._rows, self._header = _table_in(text, path, counted)
        self._add_columns([name for name in counted if name not in _names_in(self._header)])
        self._place_of = {name: _names_in(self._header).index(name) for name in ("date", *counted)}

    def __bytes__(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self._separator, lineterminator=self._line_end)
        writer.writerows(self._rows)
        return text.getvalue().encode(self._encoding, "surrogateescape")

    def add(self, day: date, name: str, count: int) -> None:
        """Nothing is guessed: if the day reads 3/1/25, or its count 1.234, it gets a second row."""
        place = self._place_of[name]
        for row in reversed(self._rows):
            is_the_day = _cell(row, self._place_of["date"]) == day.isoformat()
            if is_the_day and _COUNT.fullmatch(_cell(row, place)):
                break
        else:
            row = self._new_row(day)
        row += [""] * (place + 1 - len(row))
        row[place] = str(int(_cell(row, place) or 0) + count)

    def _new_row(self, day: date) -> list[str]:
        row = [""] * len(self._header)
        for name, place in self._place_of.items():
            row[place] = day.isoformat() if name == "date" else "0"
        self._rows.append(row)
        return row

    def _add_columns(self, names: list[str]) -> None:
        """To the right of everything, since a note may stand in a column that has no heading."""
        if not names:
            return
        width, dates = max(map(len, self._rows)), _names_in(self._header).index("date")
        for row in self._rows:
            if row is self._header or _DAY.fullmatch(_cell(row, dates)):
                row += [""] * (width - len(row))
                row += names if row is self._header else ["0"] * len(names)


def _table_in(
    text: str, path: Path, counted: Sequence[str]
) -> tuple[str, list[list[str]], list[str]]:
    """The separator, the rows, and which of them is the header. A title may stand above that."""
    for separator in SEPARATORS:
        with suppress(csv.Error):
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
            for row in rows:
                if "date" in (names := _names_in(row)) and not set(names).isdisjoint(counted):
                    return separator, rows, row
    raise InputError(f"{path} is not a table with a column of dates and columns of counts")


def _names_in(header: list[str]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", heading.strip().lower()) for heading in header]


def _cell(row: list[str], place: int) -> str:
    return row[place].strip() if place < len(row) else ""
