"""The game's score: a rod for each side, with a bead that slides home for each right guess."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QRadialGradient

from attn_machine.exhibit.cabinet.arrangement import Bay
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.game.rounds import ROUNDS
from attn_machine.exhibit.game.score import PASS
from attn_machine.exhibit.game.table import as_played
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine_assets.dimensions import CASE_BOARD
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart, around, cut_down, send
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.narration.game_findings import side_names
from attn_machine_ui.staging.fittings import stamp_figure
from attn_machine_ui.staging.sorts import draw_sort, sort_bounds

X, WIDTH, RIM = 24, 330, 30
START, END = X + RIM, X + WIDTH - RIM
HEIGHT, HEAD = 520, 132  # The head is the panel that shows the answer.
BEAD = QRectF(-17, -23, 34, 46)
TILE = 46, 52


class Side(NamedTuple):
    name: str
    score: int
    guess: str | None  # It is None while it is hidden or yet to be made.
    is_right: bool


class Abacus(CabinetPart):
    depth = IN_FRONT

    def set_up(self) -> None:
        self.won = self.glide()  # [side, bead]: it is 1 for a bead that has been won.
        self.won.seconds = 0.9
        self._sides: list[Side] = []
        self._face_down = 0  # This many players have made a pick that is still hidden.
        self._title, self._answer, self._gloss = "", "", ""

    def is_wanted(self, reading: Reading) -> bool:
        return reading.arrangement.bay == Bay.SCORE

    def take_reading(self, reading: Reading) -> None:
        scene, words = self.state.scene, self.words
        game, is_over = scene.game, beat_has(scene, Feature.TALLY)
        played = None if is_over else as_played(scene)
        self._sides = [
            Side(
                name, score, played.guesses[n] if played else None, bool(played and played.right[n])
            )
            for n, (name, score) in enumerate(
                zip(side_names(game, words), game.scores, strict=True)
            )
        ]
        send(self.won, [[bead < score for bead in range(ROUNDS)] for score in game.scores])
        self._face_down = len(game.picks)
        self._title = words("game.answer" if played else "game.score")
        self._answer, self._gloss = "", ""
        if played:
            whole = "".join(played.round.meaning) or played.round.ending
            self._answer, self._gloss = played.round.answer, whole * played.round.kind.needs_meaning

    def describe(self) -> dict[str, str]:
        if not self.stands:
            return {}
        words = self.words
        told = {words("game.score"): ", ".join(f"{s.name} {s.score}" for s in self._sides)}
        if self._answer:
            guesses = (
                f"{s.name} {words.symbol(s.guess) if s.guess else words('game.pass')}"
                for s in self._sides
            )
            told[words("game.answer")] = f"{words.symbol(self._answer)} {self._gloss}".strip()
            told[words("game.guesses")] = ", ".join(guesses)
        return told

    def draw(self, surface: Surface) -> None:
        frame = self.layout.frame
        top, pitch = frame.foot - HEIGHT, (HEIGHT - HEAD - 2 * RIM + 14) / len(self._sides)
        with surface.faded(clamp((frame.left - END) / 40)):
            cut_down(surface, "case-board", CASE_BOARD, QRectF(X, top, WIDTH, HEIGHT))
            self._draw_head(surface, top + RIM)
            for n, side in enumerate(self._sides):
                y = top + RIM + HEAD + pitch * n
                surface.fill(QRectF(START, y - 4, END - START, 2), colour(theme.DULL_BRASS))
                _draw_side(surface, side, y + pitch / 2 - 60, n < self._face_down)
                _draw_rod(surface, self.won.now[n].tolist(), y + 0.6 * pitch + 14)

    def _draw_head(self, surface: Surface, top: float) -> None:
        middle = X + WIDTH / 2
        if not self._answer:
            surface.text(self._title, middle, top + 76, Style(48, theme.GILT), room=END - START)
            return
        drop = 0 if self._gloss else 22
        surface.text(self._title, START + 8, top + drop + 48, Style(38, theme.GILT), LEFT, 170)
        size = 60, 66
        look = "face-sort-jade", self._answer, *size
        surface.stamp(sort_bounds(*size), END - 44, top + drop + 72, draw_sort, *look)
        if self._gloss:
            surface.text(self._gloss, middle, top + 112, Style(34, theme.IVORY), room=END - START)


def _draw_side(surface: Surface, side: Side, top: float, is_face_down: bool) -> None:
    surface.text(side.name, START + 4, top + 40, Style(32, theme.IVORY), LEFT, 136)
    stamp_figure(surface, str(side.score), END - 4, top + 46, Style(54, theme.SILK, True), RIGHT)
    x = END - 100
    if is_face_down:
        surface.stamp(sort_bounds(*TILE), x, top + 56, draw_sort, "face-sort-aged", "?", *TILE)
    elif side.guess is not None:
        guess = "–" if side.guess == PASS else side.guess
        surface.stamp(sort_bounds(*TILE), x, top + 56, draw_sort, "face-sort", guess, *TILE)
        surface.stamp(around(QPointF(), 18), x + 36, top + 30, _draw_verdict, side.is_right)


def _draw_rod(surface: Surface, beads: list[float], y: float) -> None:
    """Beads wait at the right, in shadow, and slide to the left as they are won."""
    with surface.clipped(QRectF(START - 8, y - 10, END - START + 16, 20)):
        surface.sprite("case-rail", START - 40, y - 3)
    slack = END - START - BEAD.width() * len(beads)
    for n, won in enumerate(beads):
        x = START + BEAD.width() * (n + 0.5) + slack * (1 - won)
        surface.stamp(BEAD.adjusted(-2, -2, 2, 2), x, y, _draw_bead, round(won, 1))


def _draw_bead(canvas: Canvas, won: float) -> None:
    shading = QRadialGradient(QPointF(-5, -9), BEAD.height() * 0.7)
    inks = theme.SILK_CORE, theme.SILK, theme.BRASS, theme.DARK_BRASS
    shading.setStops([(n / 3, colour(ink)) for n, ink in enumerate(inks)])
    painter = canvas.shape(None, pen(theme.DARK_BRASS, 1))
    painter.setBrush(shading)
    painter.drawEllipse(BEAD)
    canvas.shape(colour(theme.ENAMEL, round(185 * (1 - won)))).drawEllipse(BEAD)


def _draw_verdict(canvas: Canvas, is_right: bool) -> None:
    ink = theme.CHANCE_INK if is_right else theme.REMOVED_INK
    canvas.shape(colour(ink), pen(theme.IVORY, 2)).drawEllipse(QPointF(), 15, 15)
    tick, cross = ((-7, 0, -2, 6), (-2, 6, 7, -6)), ((-6, -6, 6, 6), (-6, 6, 6, -6))
    for stroke in tick if is_right else cross:
        canvas.line(*stroke, pen(theme.WHITE, 3))
