"""Quoted letters, line ends, rounded figures and the least lettering on the cards."""

import random
import re
import string
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine.probes import readings, workings
from attn_machine.probes.receipt import Receipt
from attn_machine_ui.cards.catalogue import deeper, finding
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import CENTRE, LEFT, make_stamp
from attn_machine_ui.drawing.lettering import (
    Style,
    fitted,
    flow,
    font_of,
    room_for,
    runs_of,
    width_of,
)
from attn_machine_ui.drawing.line_breaks import CLOSING
from attn_machine_ui.i18n.rounding import adding_up, running_totals, within_the_whole
from attn_machine_ui.i18n.words import languages, own_entries, percent, signed, with_sign, words_in
from attn_machine_ui.narration import sums
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.card_sizes import CARD_WIDTH
from tests.conftest import LONG_TEXT
from tests.helpers import change, finish_measuring

pytestmark = pytest.mark.usefixtures("qapp")
BODY = Style(30, theme.IVORY)


def inked(draw):
    """The box of all that is drawn, and what was noted as written."""
    stamp = make_stamp(QRectF(-600, -200, 1400, 700), 1, draw)
    pixels = np.frombuffer(stamp.image.constBits(), np.uint8).reshape(700, 1400, 4)
    ys, xs = np.nonzero(pixels[..., 3] > 127)
    box = QRectF(xs.min() - 600, ys.min() - 200, np.ptp(xs) + 1, np.ptp(ys) + 1)
    return box, [line.text for line in stamp.written]


def lines_of(text, width, align=LEFT):
    (paragraph,) = flow([(text, BODY)], QRectF(0, 0, width, 9999), align=align, smallest=BODY.size)
    return [line.text for line in paragraph.lines]


def sentences(language):
    """The tour's own, with a letter for every placeholder."""
    return [
        re.sub(r"{\w+}", "“q”", passage)
        for key, text in own_entries(language).items()
        if key.startswith(("tour.", "finding.", "news."))
        for passage in text.split("\n")
    ]


@pytest.mark.parametrize("size", [16, 20, 28, 41, 64])
def test_every_quoted_letter_stands_upright_within_its_tile(size):
    for letter in string.ascii_lowercase:
        before, run, after = runs_of(f"a “{letter}”.", Style(size, theme.IVORY, italic=True))
        assert (run.text, run.style.italic, run.style.colour) == (letter, False, theme.ENGRAVING)
        ink = QFontMetricsF(font_of(run.style.size)).tightBoundingRect(letter)
        assert run.tile.contains(ink.translated(run.x, run.y)), letter
        assert before.end < run.tile.left() < run.tile.right() < after.x


def test_only_single_letters_get_tiles():
    assert not any(run.tile for run in runs_of("“qu”, “A”, “é”, “”, “1” and √d", BODY))


@pytest.mark.parametrize("text", ["“j” follows “q”", "“l”之后是“y”", "“m” ÷ √d"])
@pytest.mark.parametrize("size", [20, 64])
def test_a_line_with_tiles_is_drawn_as_it_is_measured(text, size):
    style = BODY._replace(size=size)
    box, written = inked(lambda canvas: canvas.text(text, 0, 0, style))
    assert written == [text]
    assert room_for(text, style, CENTRE).contains(box)
    assert box.width() == pytest.approx(width_of(text, style), abs=0.25 * size)
    room = 0.8 * width_of(text, style)
    assert width_of(text, fitted(text, style, room)) <= room


@pytest.mark.parametrize("text", ["“g” gjpqy “b” bdfhl " * 6, "“g”之后是“b”，" * 8])
def test_tiles_touch_neither_the_line_above_nor_the_line_below(text):
    (paragraph,) = flow([(text, BODY)], QRectF(0, 0, 300, 999))
    boxes = [
        inked(lambda on, line=line: on.text(*line, paragraph.style, LEFT))[0]
        for line in paragraph.lines[:3]
    ]
    assert all(upper.bottom() + 2 <= lower.top() for upper, lower in pairwise(boxes))


def test_a_root_sign_stands_close_to_its_number():
    root, number = runs_of("√d", BODY)
    ink = QFontMetricsF(font_of(BODY.size)).tightBoundingRect("√")
    assert root.x + ink.right() >= number.x


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("align", [LEFT, CENTRE])
def test_lines_end_well(language, align):
    chance = random.Random(7)
    for text in sentences(language):
        width = chance.uniform(380, 1200)
        lines = lines_of(text, width, align)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert all(width_of(line, BODY) <= width + 1 for line in lines), lines
        for upper, lower in pairwise(lines):
            assert lower[0] not in CLOSING, lines
            assert upper[-1] not in "“（(", lines
            assert not (re.search("“[a-z]”$", upper) and lower[0] in "(（"), lines
        if len(lines) > 1:
            assert not re.fullmatch(r"\W*(\w|[a-zA-Z]{1,8})\W*", lines[-1]), lines
        if len(lines) == 2 and align == CENTRE:
            shorter, longer = sorted(width_of(line, BODY) for line in lines)
            assert shorter > 0.55 * longer, lines  # a break at a comma may be this uneven


def test_odd_paragraphs_are_set_whole():
    assert lines_of("one\n\ntwo", 400) == ["one", "", "two"]
    for text in ("w" * 64, "𝄞 clef " * 20, "“a”" * 30, "。" * 5):
        assert "".join(lines_of(text, 300)).replace(" ", "") == text.replace(" ", "")
    assert max(width_of(line, BODY) for line in lines_of("w" * 64, 300)) <= 300


@pytest.mark.parametrize("align", [LEFT, CENTRE])
def test_a_paragraphs_box_is_where_its_ink_is(align):
    text, area = (
        "After “q” the machine looks back, and then it guesses “y”",
        QRectF(90, 9, 500, 300),
    )
    (paragraph,) = flow([(text, BODY)], area, align=align)
    box, written = inked(lambda canvas: canvas.paragraphs([paragraph]))
    assert written == [text]
    assert box.getCoords() == pytest.approx(paragraph.box.getCoords(), abs=4)
    spare = area.width() - paragraph.box.width()
    assert paragraph.box.left() == pytest.approx(area.left() + align * spare)


def test_paragraphs_shrink_no_further_than_they_may():
    blocks = [("word " * 40, Style(size, theme.IVORY)) for size in (56, 30, 20)]
    area = QRectF(0, 0, 300, 40)
    assert [paragraph.size for paragraph in flow(blocks, area)] == [12, 12, 12]
    assert [paragraph.size for paragraph in flow(blocks, area, smallest=28)] == [28, 28, 20]


def hundredths(figure):
    """As a visitor reads it."""
    text = figure if isinstance(figure, str) else signed(figure)
    return round(100 * float(text.replace("−", "-").replace(" ", "")))


def assert_adds_up(shown, truths):
    """The last of each is the total."""
    *terms, total = map(hundredths, shown)
    assert sum(terms) == total
    assert list(shown) == pytest.approx(list(map(float, truths)), abs=0.01001)


def test_rounded_terms_make_their_rounded_total():
    chance = np.random.default_rng(1)
    for _ in range(2000):
        terms = [0.0, *chance.normal(0, chance.choice([0.004, 1, 30]), chance.integers(1, 14))]
        shown = adding_up(terms, sum(terms))
        assert_adds_up([*shown, sum(terms)], [*terms, sum(terms)])
        assert shown[0] == 0
    assert adding_up([0.124, 0.124], 5) == [0.12, 0.12]


def test_running_totals_and_their_steps_stay_near_the_truth():
    chance = np.random.default_rng(2)
    for _ in range(2000):
        own, waves, *steps = chance.normal(0, 1, 7)
        totals = np.cumsum([own + waves, *steps])
        shown = running_totals(round(own, 2) + round(waves, 2), totals)
        assert shown == pytest.approx(totals, abs=0.01)
        assert np.diff(shown) == pytest.approx(steps, abs=0.01)


def test_shares_never_total_more_than_the_whole():
    chance = np.random.default_rng(3)
    for _ in range(2000):
        shares = chance.dirichlet(np.full(chance.integers(1, 65), chance.choice([0.05, 1, 50])))
        shares = sorted(shares.tolist(), reverse=True)
        figures = list(map(percent, within_the_whole(shares)))
        points = [0 if figure == "<1%" else int(figure.strip(">%")) for figure in figures]
        assert sum(points) <= 100
        assert points == sorted(points, reverse=True)
        assert points == pytest.approx([100 * share for share in shares], abs=1)
        assert figures[0] == percent(shares[0])
    assert list(map(percent, within_the_whole([0.987, 0.007, 0.006]))) == ["99%", "1%", "<1%"]


def test_a_sign_stands_only_before_something():
    assert [with_sign(x) for x in (0.004, -0.004, 0.006, -1)] == ["0.00", "0.00", "+0.01", "−1.00"]


def test_every_sum_of_the_machine_adds_up(state):
    change(state, text=LONG_TEXT)
    trace, shape, chance = state.trace, state.machine.shape, random.Random(4)
    for _ in range(200):
        head = chance.choice(shape.heads)
        at = letter, column = chance.randrange(len(LONG_TEXT)), chance.randrange(shape.d_model)
        tables = trace.embed, trace.pos_embed, trace.stages[0]
        assert_adds_up(sums.input_sum(trace, *at), [table[at] for table in tables])
        for source in (head, head.layer):
            rows = vars(workings.addition(trace, source, letter)).values()
            truths = [row[column] for row in rows if row is not None]
            assert_adds_up(sums.addition_sum(trace, source, *at), truths)
        block = trace.blocks[head.layer]
        truths = [block.resid_pre[at], *block.attn.result[:, letter, column], block.resid_mid[at]]
        assert_adds_up(sums.heads_sum(trace, head, *at), truths)

        score = readings.score_working(trace, head, letter, chance.randint(0, letter))
        assert_adds_up([*sums.products_of(score), score.total], [*score.products, score.total])
        mix = workings.mix_working(trace, head, letter, 3)
        exact = np.array([*(share.weighted for share in mix.heaviest), mix.rest, mix.total])
        shown = np.array([*sums.mix_of(mix).weighted, mix.total])
        for figures, truths in zip(shown.T, exact.T, strict=True):
            assert_adds_up(figures, truths)

        receipt = Receipt(state.weights, trace, letter, chance.randrange(shape.d_vocab))
        items = sums.items_of(receipt)
        assert_adds_up(
            *([*(i.amount for i in lines), receipt.score] for lines in (items, receipt.lines))
        )
        largest, rest = sums.fetched_of(receipt, head, 6)
        item = next(line.amount for line in items if line.head == head)
        assert sum(map(hundredths, [*dict(largest).values(), rest])) == hundredths(item)


def face_of(picture):
    """The open card's area, and what is written on it."""
    picture.motion.settle()
    card = next(c for c in picture.cards if isinstance(picture.state.scene.top_card, c.kind))
    area = QRectF(0, 0, CARD_WIDTH, card.whole_height)
    return area, make_stamp(area, 1, card.draw_whole).written


@pytest.mark.parametrize("name", ["lookup", "stream"])
def test_a_sum_reads_the_same_on_its_card_in_its_sentence_and_in_its_formula(state, name):
    picture, beat, words = Picture(state), route.BEAT_NAMED[name], words_in("en")
    route.go_to(state, beat)
    for column in range(state.machine.shape.d_model):
        change(state, card=type(beat.card)(column=column), aside=False)
        card, sentence, formula = (
            [hundredths(figure) for figure in re.findall(r"(?:− ?)?\d+\.\d\d", text)]
            for text in (
                "|".join(line.text for line in face_of(picture)[1]),
                finding(beat, Facts(state, words)),
                deeper(state, words).worked,
            )
        )
        assert card == sentence
        assert sum(card[:-1]) == sum(formula[:-1]) == card[-1] == formula[-1]
        assert set(card[:2]) <= set(formula)


def test_one_point_is_not_plural(state, monkeypatch):
    picture, costs = Picture(state), dict(zip(state.machine.shape.heads, range(-2, 6), strict=True))
    monkeypatch.setattr(type(state.measurements), "cost_of", lambda _, part, *__: costs.get(part))
    route.go_to(state, route.BEAT_NAMED["parts"])
    shown = [line.text for line in face_of(picture)[1] if " pt" in line.text]
    assert shown[:5] == ["+2 pts", "+1 pt", "0 pts", "−1 pt", "−2 pts"]


def collide(one, other):
    engraved = one.text == other.text and abs(one.box.x() - other.box.x()) < 2  # struck twice
    return one.box.intersects(other.box) and not engraved


def test_no_cards_face_is_tiny_crowded_or_cut_off(state):
    picture, seen = Picture(state), set()
    texts = "the queen. jpg qu", "mamma's mum, mmm mamma and mum''", LONG_TEXT
    for beat in SMALL_BEATS:
        if not beat.card or type(beat.card) in seen:
            continue
        seen.add(type(beat.card))
        route.go_to(state, beat)
        finish_measuring(state)
        for language, text in product(languages(), texts):
            change(state, language=language, text=text, covered=False, aside=False)
            area, lines = face_of(picture)
            assert [line for line in lines if line.size < 16 or not area.contains(line.box)] == []
            assert [pair for pair in combinations(lines, 2) if collide(*pair)] == []
