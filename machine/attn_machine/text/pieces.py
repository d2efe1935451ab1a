"""The tokenizer of a pretrained model: byte-pair encoding, which cuts text into pieces of words.

It works on the bytes of UTF-8, so a piece may be only a part of a character.
"""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

import tokenizers
from tokenizers import AddedToken, normalizers

from attn_machine.text.chat import Chat, Part, Template
from attn_machine.text.folding import LONGEST_READ, Change, Note, Reading
from attn_machine.text.tokenizer import Token, Tokenizer, text_of

END_OF_TEXT = "<|endoftext|>"
LONGEST_CHARACTER = 4  # bytes
# Markers are found before a text is normalised. So with this inside it a marker is not found, and
# the normaliser then takes this out again, which leaves ordinary text.
_WEDGE = "\ufdd0\ufdef\ufdd0"
# A vocabulary writes each byte as a visible character: itself if it can, and else one from 256 on.
_VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTE_OF = dict(enumerate(sorted(set(range(256)) - set(_VISIBLE)), start=256))
_CARRYING_ON = bytes(range(0x80, 0xC0))
_ONE_BYTE = re.compile("<0x([0-9A-F]{2})>")  # Llama 2's vocabulary writes them so instead.
_NO_CHARACTER = re.compile("[\ud800-\udfff]")  # Python makes these of bytes that are not text.
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class PieceTokenizer(Tokenizer):
    def __init__(
        self,
        cutter: tokenizers.Tokenizer,
        added: Sequence[AddedToken],
        size: int,
        *,
        of_bytes: bool,
        start: str | None,
        ends: Sequence[str | int | None],
        rowless: Sequence[str],
        template: Template | None,
    ) -> None:
        """`size` is the model's vocabulary, which may have spare rows at its end."""
        self._cutter, self.rowless, self.template = cutter, rowless, template
        self._special = [token.content for token in added if token.special]
        in_template = template.source if template else ""
        self._markers = [t.content for t in added if t.special or t.content in in_template]
        own = [cutter.normalizer] if cutter.normalizer else []
        cutter.normalizer = normalizers.Sequence([normalizers.Replace(_WEDGE, ""), *own])
        cutter.add_tokens([_raw(t) if t.content in self._markers else t for t in added])
        cutter.no_truncation()
        cutter.no_padding()

        whole = {n: token.content for n, token in cutter.get_added_tokens_decoder().items()}
        self._bytes = [
            whole[number].encode()
            if number in whole
            else _bytes_of(cutter.id_to_token(number) or f"<{number}>", of_bytes)
            for number in range(size)
        ]
        self.labels = tuple(map(_alone, self._bytes))
        self.start = next((Token(n, "") for n, piece in whole.items() if piece == start), None)
        # A config often keeps another model's numbers, which here may be those of plain words.
        self.ends = frozenset(n for n, piece in whole.items() if n in ends or piece in ends)

    def read(self, typed: str, limit: int, after: str = "") -> Reading:
        whole = after + _NO_CHARACTER.sub("\ufffd", typed[-LONGEST_READ:])
        text, room = whole, limit - (self.start is not None)
        # What is left of a word may be cut into other pieces, so it is counted again.
        while len(tokens := self.split(text)) > limit:
            oldest = len(tokens) - room
            kept = text_of(tokens[run[-1]] for run in self.clusters(tokens) if run.start >= oldest)
            text = kept if len(kept) < len(text) else text[1:]
        cut = len(after) + len(typed) - len(text)
        return Reading(text, (Note(Change.CUT, cut),) if cut else (), len(whole) - len(after))

    def split(self, text: str) -> tuple[Token, ...]:
        """A fine-tune's own markers are tokens, but a typed <|endoftext|> is only text."""
        ids = self._ids(_as_text(text, [END_OF_TEXT]))
        return self.spelled([self.start.id, *ids] if self.start else ids)

    def split_chat(self, text: str, chat: Chat) -> tuple[Token, ...]:
        """Only the template's markers are tokens. It brings its own start token, if it has one."""
        assert self.template
        system = chat.system and _as_text(chat.system, self._markers)
        filled = self.template.filled(_as_text(text, self._markers), system)
        return self.spelled(self._ids(filled + _as_text(chat.reply, self._special)))

    def split_parts(self, parts: Sequence[Part]) -> list[tuple[int, int]]:
        texts = [text if has else _as_text(text, self._markers) for text, has in parts]
        ends, found = list(accumulate(map(len, texts))), self._cut("".join(texts))
        return [
            (number, bisect_left(ends, end))
            for number, (_, end) in zip(found.ids, found.offsets, strict=True)
        ]

    def _ids(self, text: str) -> list[int]:
        return list(self._cut(text).ids)

    def _cut(self, text: str) -> tokenizers.Encoding:
        return self._cutter.encode(_NO_CHARACTER.sub("\ufffd", text), add_special_tokens=False)

    def spelling(self, ids: Iterable[int]) -> Iterator[str]:
        return codecs.iterdecode((self._bytes[number] for number in ids), "utf-8", "replace")

    def spelled(self, ids: Iterable[int]) -> tuple[Token, ...]:
        ids = list(ids)
        labels = [""] * len(ids)
        for run in self._runs(ids):
            pieces = b"".join(self._bytes[ids[place]] for place in run)
            labels[run[-1]] = pieces.decode(errors="replace")
        if self.start and ids[:1] == [self.start.id]:
            labels[0] = ""
        return tuple(map(Token, ids, labels))

    def label_after(self, tokens: Sequence[Token], number: int) -> str:
        """A piece that finishes a character is called by that character."""
        ids = [*(token.id for token in tokens[-LONGEST_CHARACTER:]), number]
        run = self._runs(ids)[-1]
        joined = b"".join(self._bytes[ids[place]] for place in run)
        # The run may begin with the end of an earlier character, which is no part of the guess.
        return _alone(joined.lstrip(_CARRYING_ON)) if len(run) > 1 else self.labels[number]

    def clusters(self, tokens: Sequence[Token]) -> list[range]:
        return self._runs([token.id for token in tokens])

    def owns(self, tokens: Iterable[Token]) -> bool:
        return all(
            0 <= token.id < len(self.labels)
            and (token in (self.start, self.token(token.id)) or not self.is_whole(token.id))
            for token in tokens
        )

    def is_whole(self, number: int) -> bool:
        return self.labels[number].encode() == self._bytes[number]

    def _runs(self, ids: Sequence[int]) -> list[range]:
        runs: list[range] = []
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        for place, number in enumerate(ids):
            piece, (unfinished, _) = self._bytes[number], decoder.getstate()
            # Only the bytes from 0x80 to 0xBF can carry a character on.
            carries_on = unfinished and 0x80 <= piece[0] < 0xC0
            runs.append(range(runs.pop().start if carries_on else place, place + 1))
            decoder.decode(piece)
        return runs


def _raw(token: AddedToken) -> AddedToken:
    """The same marker, to be looked for before the text is normalised."""
    flags = {flag: getattr(token, flag) for flag in ("single_word", "lstrip", "rstrip", "special")}
    return AddedToken(token.content, normalized=False, **flags)


def _as_text(text: str, markers: Iterable[str]) -> str:
    for marker in markers:
        text = text.replace(marker, marker[0] + _WEDGE + marker[1:])
    return text


def _bytes_of(piece: str, of_bytes: bool) -> bytes:
    if of_bytes:
        return piece.translate(_BYTE_OF).encode("latin-1")
    byte = _ONE_BYTE.fullmatch(piece)
    return bytes.fromhex(byte[1]) if byte else piece.replace("▁", " ").encode()


def _alone(piece: bytes) -> str:
    """A piece's text, with each byte that is no whole character written as `\\xE4`."""
    text = piece.decode(errors="surrogateescape")
    return _STRAY_BYTE.sub(lambda stray: f"\\x{ord(stray[0]) - 0xDC00:02X}", text)
