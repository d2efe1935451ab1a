"""Staff open the table of visits in a spreadsheet, add to it and save it, and the kiosk goes on."""

from contextlib import closing
from datetime import date

import pytest

from attn_machine_ui.kiosk.logbook import COLUMNS, Logbook

HEADER = ",".join(COLUMNS)
ZEROS = ",0" * (len(COLUMNS) - 1)


@pytest.fixture
def after_a_visit(tmp_path):
    def after_a_visit(data):
        (path := tmp_path / "visits-2026.csv").write_bytes(data)
        with closing(Logbook(tmp_path)) as logbook:
            logbook.count("visits", date(2026, 3, 2))
        return path.read_bytes()

    return after_a_visit


@pytest.mark.parametrize("line_end", ["\r\n", "\n"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251"])
def test_only_the_count_changes(after_a_visit, encoding, separator, line_end):
    def table(count):
        lines = [
            "Музей науки,,",
            "",
            f"Weather,Date,{HEADER},Notes",
            f'rain,2026-03-01,12{ZEROS},"two schools,\nand a ""choir"""',
            f"sun,2026-03-02,{count}{ZEROS},зал 3,under no heading",
            ",,",
            ",Total,=SUM(C4:C5)",
            ",Total,about twenty",
        ]
        return (line_end.join(lines) + line_end).replace(",", separator).encode(encoding)

    assert after_a_visit(table(7)) == table(8)


def test_a_spreadsheets_unicode_text_stays_so(after_a_visit):
    def table(count):
        text = f"date,{HEADER},备注\r\n2026-03-02,{count}{ZEROS},学校\r\n"
        return text.replace(",", "\t").encode("utf-16")

    assert after_a_visit(table(7)) == table(8)


@pytest.mark.parametrize("start", ["2/3/26,7", "2026-03-02,1.234", "2026-03-02,closed"])
def test_a_row_that_could_be_misread_is_left_and_the_day_gets_another(after_a_visit, start):
    table = f"date,{HEADER},guide\n{start}{ZEROS},Ann\n"
    assert after_a_visit(table.encode()).decode() == f"{table}2026-03-02,1{ZEROS},\n"


def test_columns_that_it_lacks_are_added_beyond_every_note(after_a_visit):
    saved = after_a_visit(b"date,visits,guide\n2026-03-02,7,Ann,late\nTotal,7\n").decode()
    assert saved.splitlines() == [
        f"date,visits,guide,,{','.join(COLUMNS[1:])}",
        f"2026-03-02,8,Ann,late{ZEROS}",
        "Total,7",
    ]


@pytest.mark.parametrize("data", [b"day,people\n1,2\n", b'date,visits\n"open,1\n2026-03-01,2\n'])
def test_what_is_no_such_table_is_set_aside_whole(after_a_visit, tmp_path, data):
    assert after_a_visit(data).decode() == f"date,{HEADER}\r\n2026-03-02,1{ZEROS}\r\n"
    assert (tmp_path / "visits-2026-unreadable-1.csv").read_bytes() == data
