"""Turn text files, as people really save them, into running text in the machine's alphabet."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from attn_machine.errors import InputError
from attn_machine.files import decode_text, read_bytes, size_of
from attn_machine.store.machine import BookCredit
from attn_machine.text.folding import APOSTROPHES, SPELLED_OUT
from attn_machine.training.gutenberg import bodies

LIMIT_MB = 200
FEWEST_LETTERS = 5000  # in all the books together
HELD_OUT = 0.05
_SAMPLE = 200_000  # characters; enough to judge a book without reading it all

_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zipped document, such as EPUB or Word's",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"\x1f\x8b": "compressed",
    b"%!PS": "a PostScript document",
}
# These are text themselves, so they come in any encoding.
_MARKUP_OPENINGS = {
    re.compile(r"\s*\{\\rtf"): "an RTF document",
    re.compile(r"\s*<(?:!doctype\s+html|html|head|body)\b", re.I): "a web page",
    re.compile(r"\s*<(?:\?xml|!doctype)\b", re.I): "an XHTML or XML document",
}
# Plain editions may mark italics with <i>, but only a page marks its paragraphs and lines.
_PARAGRAPH_TAG = re.compile(r"</?(?:p|br|div|pre)(?:\s[^<>]{0,300})?/?>", re.I)
_LONGEST_PARAGRAPHS = 2000  # characters from one tag to the next, on average

_TITLE = re.compile(r"^Title:[ \t]*(\S.*)$", re.MULTILINE)
# Cleaning takes twenty times a text's size, so it goes piece by piece, cut between words.
_PIECE = re.compile(r".{1,100000}\S{0,1000}", re.DOTALL)
_PUNCTUATION = str.maketrans(
    {**dict.fromkeys("!?", "."), **dict.fromkeys(";:", ","), **dict.fromkeys(APOSTROPHES, "'")}
    | dict.fromkeys('"“”_', "")
    | SPELLED_OUT
)


@dataclass(frozen=True)
class Book:
    """One file's text, or that of several short ones."""

    credits: list[BookCredit]
    training: str
    held_out: str  # the end of the book, which training never sees

    @classmethod
    def of(cls, credits: list[BookCredit], text: str) -> "Book":
        split = len(text) - int(len(text) * HELD_OUT)
        return cls(credits, text[:split], text[split:])

    @property
    def letters(self) -> int:
        return len(self.training) + len(self.held_out)


def read_books(paths: Sequence[Path]) -> list[Book]:
    """The order is by content, so that the order on the command line cannot change a run."""
    if sum(size_of(path, "book") for path in paths) > LIMIT_MB * 10**6:
        raise InputError(f"the books are too large: the limit is {LIMIT_MB} MB in all", "too_large")
    books = sorted((Book.of(*_read(path)) for path in paths), key=_content)
    letters = sum(book.letters for book in books)
    if books and letters < FEWEST_LETTERS:
        others = ", …" if len(paths) > 1 else ""
        raise InputError(
            f"the text in {paths[0]}{others} is too short: it has {letters:,} letters, and the "
            f"books need {FEWEST_LETTERS:,} in all",
            "too_short",
            paths[0].name + others,
        )
    return _short_ones_bound(books)


def clean(text: str) -> str:
    """Lower case, no accents or quotation marks, apostrophes inside words only, single spaces."""
    text = unicodedata.normalize("NFKD", text.translate(_PUNCTUATION)).lower()
    text = re.sub(r"[\u0300-\u036f]", "", text.translate(_PUNCTUATION))
    text = re.sub(r"(?<![a-z])'|'(?![a-z])", "", text)
    return re.sub(r"[^a-z.,']+", " ", text).strip()


def _decode(data: bytes, path: Path) -> str:
    kind = next((kind for start, kind in _OTHER_FORMATS.items() if data.startswith(start)), None)
    if kind is None:
        text = decode_text(data, path)
        if (kind := _markup_in(text[:_SAMPLE])) is None:
            return text
    raise InputError(f"{path} is {kind}: save it as plain text first", "not_text", path.name)


def _markup_in(sample: str) -> str | None:
    for opening, kind in _MARKUP_OPENINGS.items():
        if opening.match(sample):
            return kind
    tags = len(_PARAGRAPH_TAG.findall(sample))
    return "a web page" if tags > 1 + len(sample) / _LONGEST_PARAGRAPHS else None


def _read(path: Path) -> tuple[list[BookCredit], str]:
    data = read_bytes(path, "book", LIMIT_MB)
    raw, checksum = _decode(data, path), hashlib.sha256(data).hexdigest()
    del data  # a large book should not be in memory three times over
    title = _TITLE.search(raw[:5000])
    spans = list(bodies(raw))
    start, end = max(spans, key=lambda span: span[1] - span[0])
    _check_script(raw[start : min(end, start + _SAMPLE)], path)
    text = " ".join(filter(None, map(clean, _pieces(raw, spans))))
    return [BookCredit(title[1].strip() if title else path.stem, checksum)], text


def _pieces(raw: str, spans: list[tuple[int, int]]) -> Iterator[str]:
    return (piece[0] for start, end in spans for piece in _PIECE.finditer(raw, start, end))


def _content(book: Book) -> tuple[str, str]:
    return book.training, book.held_out


def _short_ones_bound(books: list[Book]) -> list[Book]:
    """Alone, a short text would be learned by heart, and its held-out end would hold no passage."""
    short = [book for book in books if book.letters < FEWEST_LETTERS]
    long = [book for book in books if book.letters >= FEWEST_LETTERS]
    if not short:
        return long
    if sum(book.letters for book in short) < FEWEST_LETTERS:
        host = min(long, key=lambda book: book.letters)
        long.remove(host)
        short.append(host)
    credits = [credit for book in short for credit in book.credits]
    text = " ".join(book.training + book.held_out for book in short if book.letters)
    return [*long, Book.of(credits, text)]


def _check_script(sample: str, path: Path) -> None:
    printed = len("".join(sample.split()))
    if len(re.findall("[a-z]", clean(sample))) < printed / 2:
        raise InputError(
            f"{path} is mostly outside the machine's alphabet, which is a to z", "script", path.name
        )
