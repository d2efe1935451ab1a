"""Where a paragraph's lines end: by Unicode's rules, and then so that no line looks lost."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate, pairwise

from PySide6.QtCore import QTextBoundaryFinder

from attn_machine_ui.drawing.letter_tile import QUOTED_LETTER

CLOSING = ".,;:!?%)]}”’…。，、；：！？％）】》」』"
_CLAUSE_ENDS = tuple(".,;:!?。，；：！？")
_CHINESE_CLAUSE_ENDS = tuple("。，；：！？、")
_NARROW = 500
_LONGEST_WORD = 24  # anything longer, such as an address, may be cut anywhere
_CHINESE_WORD = re.compile("[一-鿿]{2,}")
_LONE = re.compile(r"\W*(?:[^\W\u2e80-\uffff]{0,8}|\w)\W*")  # a short word, or one character
_CHARACTER = re.compile(f"(?:{QUOTED_LETTER.pattern}|.)[{re.escape(CLOSING)} ]*")


def broken(text: str, measure: Callable[[str], float], room: float, even: bool) -> list[str]:
    """As few lines as will do: each as full as it can be or, if `even`, all of like length."""
    if measure(text) <= room:
        return [text.rstrip()]
    pieces: list[str] = []
    for piece in _pieces(text):
        may_be_cut = len(piece) > _LONGEST_WORD or _CHINESE_WORD.match(piece)
        too_long = may_be_cut and measure(piece.rstrip()) > room
        pieces += _CHARACTER.findall(piece) if too_long else [piece]
    breaker = _Breaker(pieces, measure, room)
    cuts = breaker.filled(room)
    if even and len(cuts) > 2:
        cuts = breaker.halved(cuts[1]) if len(cuts) == 3 else breaker.narrowed(cuts)
    elif any(piece.endswith(_CHINESE_CLAUSE_ENDS) for piece in pieces[:-1]):
        clauses = breaker.by_clauses()  # a narrow column can spare a line for them
        cuts = clauses if len(clauses) <= len(cuts) + (room < _NARROW) else cuts
    return [breaker.line(*ends) for ends in pairwise(breaker.without_a_lone_end(cuts))]


@lru_cache(maxsize=64)
def _pieces(text: str) -> tuple[str, ...]:
    """What must stay together, each with the spaces after it."""
    # Quotation marks would hold on to their neighbours. A tile breaks as a Chinese character does.
    tiled = QUOTED_LETTER.sub("字\N{WORD JOINER}字", text)
    finder = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Line, tiled)
    units = text.encode("utf-16-le", "surrogatepass")  # which is what Qt counts
    inside_words, done = _inside_chinese_words(text), 0
    pieces: list[str] = []
    for start, end in pairwise([0, *iter(finder.toNextBoundary, -1)]):
        piece = units[2 * start : 2 * end].decode("utf-16-le", "surrogatepass")
        if pieces and (done in inside_words or _clings(pieces[-1], piece)):
            pieces[-1] += piece
        else:
            pieces.append(piece)
        done += len(piece)
    return tuple(pieces)


def _inside_chinese_words(text: str) -> set[int]:
    """Unicode allows a break between any two Chinese characters, but not all such end a word."""
    between = {
        at for run in _CHINESE_WORD.finditer(text) for at in range(run.start() + 1, run.end())
    }
    return between and between - set(accumulate(map(len, _chinese_splitter()(text))))


@cache
def _chinese_splitter() -> Callable[[str], list[str]]:
    import budoux  # Only a Chinese paragraph needs it.

    return budoux.load_default_simplified_chinese_parser().parse


def _clings(before: str, piece: str) -> bool:
    if piece[0] in CLOSING:
        return True
    is_punctuation = unicodedata.category(piece[0])[0] == "P" and not QUOTED_LETTER.match(piece)
    return is_punctuation and bool(QUOTED_LETTER.fullmatch(before.rstrip()[-3:]))


class _Breaker:
    """A list of cuts runs from 0 to the count of pieces, with a line between each two."""

    def __init__(self, pieces: list[str], measure: Callable[[str], float], room: float) -> None:
        self._pieces, self._measure, self._room = pieces, measure, room
        self._starts = [0, *accumulate(map(measure, pieces))]
        self._ends = [0.0] + [
            start + measure(piece.rstrip())
            for start, piece in zip(self._starts, pieces, strict=False)
        ]

    def line(self, first: int, last: int) -> str:
        return "".join(self._pieces[first:last]).rstrip()

    def filled(self, width: float) -> list[int]:
        cuts, count = [0], len(self._pieces)
        for last in range(2, count + 1):
            if self._width(cuts[-1], last) > width or not self._fits(cuts[-1], last):
                cuts.append(last - 1)
        return [*cuts, count]

    def by_clauses(self) -> list[int]:
        """Chinese reads best when its lines end at punctuation."""
        cuts, count = [0], len(self._pieces)
        while not self._fits(cuts[-1], count) and cuts[-1] + 1 < count:
            fitting = [cut for cut in range(cuts[-1] + 1, count) if self._fits(cuts[-1], cut)]
            clauses = [
                cut for cut in fitting if self._pieces[cut - 1].endswith(_CHINESE_CLAUSE_ENDS)
            ]
            cuts.append((clauses or fitting or [cuts[-1] + 1])[-1])
        return [*cuts, count]

    def halved(self, latest: int) -> list[int]:
        """In the middle, or at the end of a clause that is near it."""
        count = len(self._pieces)

        def unevenness(cut: int) -> float:
            between_clauses = self._pieces[cut - 1].rstrip().endswith(_CLAUSE_ENDS)
            shorter, longer = sorted((self._width(0, cut), self._width(cut, count)))
            bearable = shorter > 0.56 * longer
            return longer - shorter - 0.2 * self._ends[-1] * (between_clauses and bearable)

        possible = (cut for cut in range(1, latest + 1) if self._fits(cut, count))
        return [0, min(possible, key=unevenness, default=latest), count]

    def narrowed(self, cuts: list[int]) -> list[int]:
        """In the least width that needs no more lines."""
        too_narrow, enough = 0.0, self._room
        while enough - too_narrow > 2:
            width = (too_narrow + enough) / 2
            if len(tried := self.filled(width)) == len(cuts):
                cuts, enough = tried, width
            else:
                too_narrow = width
        return cuts

    def without_a_lone_end(self, cuts: list[int]) -> list[int]:
        if len(cuts) < 3:
            return cuts
        *earlier, latest, count = cuts
        for cut in range(latest, earlier[-1], -1):
            if not self._fits(cut, count):
                break
            if not _LONE.fullmatch(self.line(cut, count)):
                return [*earlier, cut, count]
        return cuts

    def _width(self, first: int, last: int) -> float:
        """Piece by piece, which is quick, but misses the kerning between them."""
        return self._ends[last] - self._starts[first]

    def _fits(self, first: int, last: int) -> bool:
        width = self._width(first, last)
        if 0.97 * self._room < width <= self._room:
            width = self._measure(self.line(first, last))
        return width <= self._room
