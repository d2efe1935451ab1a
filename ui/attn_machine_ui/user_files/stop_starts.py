"""The beat that a lesson's stop starts from."""

from attn_machine.errors import InputError
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.tour.books import beat_numbered, number_of
from attn_machine_ui.toml_files import Table

BOOKS = {
    "minute": "minute",
    "door": "door",
    "chapter": "chapter",
    "desk": "desk_lesson",
    "experiment": "experiment",
    "gpt2": "gpt2",
}
ROOMS = "machine", "desk"


def beat_of(table: Table) -> Beat | None:
    books = [key for key in BOOKS if key in table]
    if len(books) > 1 or (not books and "beat" in table):
        raise InputError(f"{table.where}: a beat needs exactly one of {', '.join(BOOKS)}")
    if table.choice("room", ROOMS) and books:
        table.refuse("room", f"left out, since {books[0]} says where the stop is")
    if not books:
        return None
    with table.about(books[0]):
        return beat_numbered(
            table.whole(books[0], 1, 999) or 1, table.whole("beat", 1, 999) or 1, BOOKS[books[0]]
        )


def entries_naming(beat: Beat) -> dict[str, int]:
    key = next(key for key, book in BOOKS.items() if book == beat.book)
    return {key: beat.chapter, "beat": number_of(beat)}
