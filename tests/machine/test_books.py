import tracemalloc
from random import Random

import pytest

from attn_machine.errors import InputError
from attn_machine.measure.prose import PROSE
from attn_machine.training.books import clean, read_books
from tests.machine.test_training import STORY, saved

LICENCE = "You may copy this under the terms of the licence.\n" * 200
SMALL_PRINT = f"***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\n{LICENCE}"
OLD_HEADER = f"**The Project Gutenberg Etext of X**\n{SMALL_PRINT}"
OLD_MARK = "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n"
LATER_MARK = "*END THE SMALL PRINT! FOR PUBLIC DOMAIN EBOOKS*Ver.02/11/02*END*\n"
HEADER = "\ufeffThe Project Gutenberg EBook of X\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n"
END = "*** END OF THE PROJECT GUTENBERG EBOOK X ***\n"
EDITIONS = {
    "modern": HEADER + "{}" + END + LICENCE,
    "small print first": OLD_HEADER + OLD_MARK + "{}End of this Project Gutenberg Etext of X\n",
    "no closing line": OLD_HEADER + LATER_MARK + "{}",
    "small print last": HEADER + "{}" + END + SMALL_PRINT + LATER_MARK,
}


def read_one(path):
    (book,) = read_books([path])
    return book


def text_read(folder, text):
    book = read_one(saved(folder, text.encode()))
    return book.training + book.held_out


def stories(folder, *lengths):
    return [
        saved(folder, (PROSE * 9)[n:][:length].encode(), f"{n}.txt")
        for n, length in enumerate(lengths)
    ]


def test_cleaning():
    raw = "“Oh; isn’t it—_Café_ No. 7?” said ‘Alice’s’ CAT:\r\n  yes!"
    assert clean(raw) == "oh, isn't it cafe no. . said alice's cat, yes."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_book_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    book = read_one(saved(tmp_path, STORY.replace("\n", line_end).encode(encoding)))
    assert book.training.startswith("don't. said the naive cafe owner. the clockmaker's")
    assert book.training + book.held_out == clean(STORY)
    assert len(book.held_out) == len(clean(STORY)) // 20


@pytest.mark.parametrize("mark", ["*** {} OF THIS", "*** {} OF THE", "***{} OF THE"])
def test_gutenbergs_header_and_licence_are_left_out(tmp_path, mark):
    start, end = (f"{mark.format(side)} PROJECT GUTENBERG EBOOK X ***" for side in ("START", "END"))
    book = read_one(saved(tmp_path, f"Title: A Tale\n{start}\n{STORY}\n{end}\nlicence".encode()))
    assert book.training + book.held_out == clean(STORY)
    assert book.credits[0].title == "A Tale"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7" + STORY.encode(), "PDF"),
        (b"", "too short"),
        (b"a few words", "too short"),
        (("红楼梦，" * 9000 + STORY).encode(), "outside the machine's alphabet"),
        (Random(0).randbytes(50_000), "not plain text|outside"),
    ],
    ids=["pdf", "empty", "short", "chinese", "binary"],
)
def test_what_is_no_book_is_refused_with_the_reason(tmp_path, data, cause):
    with pytest.raises(InputError, match=cause):
        read_one(saved(tmp_path, data))


def test_too_many_megabytes_are_refused_unread(tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(101 * 10**6)
    with pytest.raises(InputError, match="200 MB in all"):
        read_books([tmp_path / "big.txt"] * 2)


@pytest.mark.parametrize("first", EDITIONS)
@pytest.mark.parametrize("second", EDITIONS)
def test_joined_ebooks_of_any_vintage_are_both_read_without_their_licences(tmp_path, first, second):
    sequel = STORY.replace("machine", "engine")
    joined = EDITIONS[first].format(STORY) + EDITIONS[second].format(sequel)
    assert text_read(tmp_path, joined) == clean(STORY + sequel)


def test_a_long_text_in_front_of_an_ebook_is_no_header(tmp_path):
    assert text_read(tmp_path, STORY * 3 + EDITIONS["modern"].format(STORY)) == clean(STORY * 4)


def test_a_large_book_is_cleaned_alike_in_a_few_times_its_size(tmp_path):
    path = saved(tmp_path, (STORY * 200).encode())
    tracemalloc.start()
    book = read_one(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * path.stat().st_size
    assert book.training + book.held_out == " ".join([clean(STORY)] * 200)


@pytest.mark.parametrize(
    ("lengths", "files_in_each"),
    [([1300] * 12, [12]), ([9000, 6000, 40, 0], [1, 3]), ([9000, 3000, 3000], [1, 2])],
)
def test_short_stories_are_read_together(tmp_path, lengths, files_in_each):
    paths = stories(tmp_path, *lengths)
    books = read_books(paths)
    assert [len(book.credits) for book in books] == files_in_each
    assert sum(book.letters for book in books) == pytest.approx(sum(lengths), abs=len(lengths))
    assert books == read_books(paths[::-1])


def test_the_minimum_applies_to_all_the_books_together(tmp_path):
    with pytest.raises(InputError, match=r"too short: it has 3,\d+ letters.* 5,000 in all"):
        read_books(stories(tmp_path, 1300, 1300, 1300))


POLISH = (
    "Późnym wieczorem zegarmistrz usiadł przy stole i zaczął liczyć kółka. Żadne z nich nie "
    "pasowało, więc wziął świecę, zszedł do piwnicy i długo szukał właściwej części.\n"
)
FRENCH = "Après le dîner, l’horloger a réparé la machine, et sa nièce a écrit « déjà ».\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(POLISH, "cp1250"), (POLISH, "iso8859-2"), (FRENCH, "mac-roman"), (STORY, "mac-roman")],
    ids=["windows-polish", "iso-polish", "mac-french", "mac-english"],
)
def test_a_book_in_an_old_encoding_keeps_its_letters(tmp_path, text, encoding):
    text *= 1 + 9000 // len(text)
    book = read_one(saved(tmp_path, text.encode(encoding)))
    assert book.training + book.held_out == clean(text)


PARAGRAPHS = f'<p class="a">&ldquo;{PROSE[:700]}&rdquo;</p>\n' * 12


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (f"\n<!DOCTYPE html>\n<html><body>{PARAGRAPHS}", "a web page"),
        (f"<HTML><PRE>{STORY}</PRE></HTML>", "a web page"),
        (f"<!-- saved from the web -->\n<h1>A Tale</h1>{PARAGRAPHS}", "a web page"),
        (f"MIME-Version: 1.0\n\n{PARAGRAPHS}", "a web page"),
        (f'<?xml version="1.0"?>\n<book>{STORY}</book>', "an XHTML or XML document"),
        (f"{{\\rtf1\\ansi {STORY}}}", "an RTF document"),
    ],
    ids=["html", "preformatted", "fragment", "mhtml", "xml", "rtf"],
)
def test_an_edition_with_markup_is_refused(tmp_path, text, kind, encoding):
    with pytest.raises(InputError, match=f"is {kind}: save it as plain text"):
        read_one(saved(tmp_path, text.encode(encoding)))


def test_a_plain_book_may_mark_its_italics_and_mention_a_tag(tmp_path):
    text = f"<<A Tale>>\nA page has <html> and <p>.\n{STORY.replace('the ', '<i>the</i> ')}"
    assert text_read(tmp_path, text) == clean(text)
