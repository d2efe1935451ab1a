"""The answers to a whole class set, a line for each worksheet."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF

from attn_machine.desk.sheet import WORDS, Sheet
from attn_machine.desk.working import work
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.exports.worksheet import GREY, HEIGHT, INK, SHADED, WIDTH, Printing, as_answer
from attn_machine_ui.i18n.words import Words

LINES_A_PAGE = 40
TOP, LINE = 132, 21.5
FIGURE, HEADING, NAME = Style(19, INK), Style(23, INK, bold=True), Style(19, GREY, italic=True)

Group = tuple[str, Sequence[str], float]  # a heading, its columns' names and each one's width
Line = list[list[str]]  # [group][column]


def answer_sheets(
    sheets: Sequence[Sheet], seeds: Sequence[int], set_seed: int, words: Words
) -> list[Printing]:
    lines = [_line(n, *each) for n, each in enumerate(zip(sheets, seeds, strict=True), 1)]
    groups: list[Group] = [
        (words("answers.sheet"), [""], 70),
        (words("answers.scores"), WORDS, 68),
        (words("answers.weights"), WORDS, 88),
        (words("ledger.context"), [str(n + 1) for n in range(len(lines[0][3]))], 88),
        (words("answers.seed"), [""], 110),
    ]
    foot = words("answers.foot", seed=set_seed, asker=WORDS[sheets[0].asker])
    return [
        partial(_draw, groups, lines[first : first + LINES_A_PAGE], foot, words)
        for first in range(0, len(lines), LINES_A_PAGE)
    ]


def _line(number: int, sheet: Sheet, seed: int) -> Line:
    working = work(sheet)
    rows = (
        each[sheet.asker].tolist() for each in (working.scores, working.weights, working.context)
    )
    return [[str(number)], *([as_answer(figure) for figure in row] for row in rows), [str(seed)]]


def _draw(groups: list[Group], lines: list[Line], foot: str, words: Words, canvas: Canvas) -> None:
    canvas.text(words("sheet.answers"), 0, 46, Style(50, INK), LEFT, WIDTH)
    canvas.text(words("answers.seed_use"), WIDTH, 46, Style(20, GREY), RIGHT, 1100)
    for row in range(0, len(lines), 2):
        canvas.fill(QRectF(0, TOP + LINE * row, WIDTH, LINE), colour(SHADED))
    gap = (WIDTH - sum(len(names) * width for _, names, width in groups)) / len(groups)
    left = 0.0
    for index, (heading, names, width) in enumerate(groups):
        span = len(names) * width + gap
        canvas.text(heading, left + span / 2, TOP - 36, HEADING, room=span - 8)
        if index:
            canvas.line(left, TOP - 58, left, TOP + LINE * len(lines), pen(GREY, 1))
        for column, name in enumerate(names):
            x = left + gap / 2 + width * (column + 0.5)
            canvas.text(name, x, TOP - 9, NAME, room=width - 2)
            for row, line in enumerate(lines):
                canvas.text(line[index][column], x, TOP + LINE * (row + 1) - 5, FIGURE, room=width)
        left += span
    canvas.text(foot, 0, HEIGHT - 8, Style(20, GREY), LEFT, 760)
    canvas.text(words("sheet.rounding"), WIDTH, HEIGHT - 8, Style(20, GREY), RIGHT, 720)
