"""The recording drum. Turning it moves a cursor along the run, and the machine takes those weights.

The paper gives every recorded step the same room. Steps were recorded most often early on, so the
jump is spread out and is easy to turn through slowly; the ruled lines show how the steps bunch up.
"""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.changes import drum_actions
from attn_machine.measure.diet import diet_change
from attn_machine.measure.jump import jump_of
from attn_machine_assets.dimensions import DRUM_PAPER_Z, DRUM_RADIUS
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.drawing.scales import full_scale
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.fittings import copying_pen, error_pen, plaque, tag
from attn_machine_ui.staging.layout import place
from attn_machine_ui.staging.part import BACKDROP, FRONT, Context, Layer, Part, Target

CENTRE = place(-230, 102)
# In degrees to the right of the drum's front: where the record starts, how far it reaches, and how
# far the paper turns. It turns less than the cursor does, so that the whole run stays in sight.
PAPER_START, PAPER_ANGLE, PAPER_TURN = -64, 108, 16
CHART_Z = (DRUM_PAPER_Z[0] + 36, DRUM_PAPER_Z[1] - 12)
# The share of a true ring's sag that is drawn. With all of it, a falling curve would seem to rise.
SAG = 0.3
FIGURES = QRectF(-172, 60, 344, 74)
CAPTION, KEY_TAG = QRectF(-170, 104, 340, 30), QRectF(-168, 68, 336, 32)
COPYING_KEY, ERROR_KEY = -160, 14  # where each curve's sample starts on that tag
REACH, SPOT_TO_TOUCH = QRectF(-140, -250, 290, 384), QPointF(70, -190)
DIET_NOTE = QRectF(-160, -226, 320, 66)  # on the lid, where it hides none of the record
DIET_REACH = 3  # recorded steps either side of the change, within which the note shows
JUMP_STYLE, JUMP_ROOM = Style(20, theme.COPY_INK, bold=True), 84
DOT = QRectF(-7, -7, 14, 14)
LATEST_NAMED_JUMP = 10  # degrees; beyond that, its name would run off the paper
ROOM_TO_THE_LEFT = 170
DRAG_PER_STEP = 4  # geared down, so that a finger can pick out one recorded step


class Drum(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._turn = self.motion.quick()
        self._grip = (0.0, 0)
        self._take_paper()

    def _take_paper(self) -> None:
        """It has room for the whole run, and fills as a machine grows."""
        self._machine = machine = self.state.machine
        self._steps = np.array(machine.planned_steps)
        self._diet, self._jump = diet_change(machine), jump_of(machine)
        self._copying = np.array([moment.copy for moment in machine.record])
        errors = np.array([moment.loss for moment in machine.record], dtype=np.float64)
        # The error fills the paper's height, or the drum's curvature would make it seem to rise.
        self._errors = 0.08 + 0.92 * (errors - errors.min()) / max(float(np.ptp(errors)), 1e-6)

    @property
    def _index(self) -> int:
        return self.state.machine.nearest_index(self.inputs.step)

    @property
    def _tampered(self) -> bool:
        """Then the record is no longer of the machine on show, and its figures would mislead."""
        return self.inputs.is_tampered

    @property
    def _diet_note(self) -> list[str]:
        diet, words = self._diet, self.words
        if diet is None or self._tampered:
            return []
        if abs(self._index - self.state.machine.nearest_index(diet.step)) > DIET_REACH:
            return []
        lines = [words("label.diet", step=f"{diet.step:,}")]
        if diet.cost is not None:
            lines.append(words("label.diet_cost", cost=f"{diet.cost:+z.2f}".replace("-", "−")))
        return lines

    @property
    def _caption(self) -> str:
        """The record is of the whole machine, and says so while a head is out."""
        entry = "name.drum_whole" if self.inputs.pulled else "name.drum"
        return self.words(entry, step=f"{self.inputs.step:,}")

    def follow(self) -> None:
        if self.state.machine is not self._machine:
            self._take_paper()
        self._turn.to(self._index)

    def describe(self) -> dict[str, str]:
        moment, words = self.state.machine.moment_at(self.inputs.step), self.words
        copying = [] if self._tampered else [words("label.copying", copy=percent(moment.copy))]
        return {words("heading.drum"): ", ".join([self._caption, *copying, *self._diet_note])}

    def layers(self) -> list[Layer]:
        return [
            Layer(BACKDROP, self._draw_body),
            Layer(FRONT, self._draw, self._depends, self._targets),
        ]

    def _depends(self) -> object:
        return self._turn.version, self._figures

    @property
    def _figures(self) -> tuple[int, bool, bool]:
        return self.inputs.step, bool(self.inputs.pulled), self._tampered

    def _draw_body(self, surface: Surface) -> None:
        surface.sprite("drum", *CENTRE)

    def _draw(self, surface: Surface) -> None:
        bounds = QRectF(-DRUM_RADIUS - 8, -260, 2 * DRUM_RADIUS + 50, 320)
        surface.kept(bounds, *CENTRE, self._draw_paper, (self._paper_turn, self._tampered))
        surface.once(bounds.translated(*CENTRE), self._draw_cursor)
        surface.kept(FIGURES, *CENTRE, self._draw_figures, self._figures)
        if self._diet_note:
            note = DIET_NOTE.adjusted(-4, -4, 6, 44)
            surface.kept(note, *CENTRE, self._draw_diet_note, self._paper_turn)

    @property
    def _paper_turn(self) -> float:
        """In half degrees, which is under a pixel, so the paper is seldom drawn anew."""
        return round(2 * PAPER_TURN * float(self._turn) / max(1, len(self._steps) - 1)) / 2

    def _angles(self, indices: ArrayLike) -> np.ndarray:
        along = np.asarray(indices) / max(1, len(self._steps) - 1)
        return np.asarray(PAPER_START + self._paper_turn + PAPER_ANGLE * along)

    def _draw_paper(self, canvas: Canvas) -> None:
        round_the_front = np.linspace(-72, 72, 19)
        for share in np.linspace(0, 1, 5):
            ruling = pen(theme.RULING, 0, 150 if share in (0, 1) else 80)
            canvas.shape(None, ruling).drawPolyline(_on_paper(round_the_front, share))
        self._draw_ticks(canvas)
        with canvas.faded(0.25 if self._tampered else 1):
            self._draw_jump(canvas)
            self._draw_diet_mark(canvas)
            angles = self._angles(np.arange(len(self._copying)))
            for curve, stroke in ((self._errors, error_pen()), (self._copying, copying_pen())):
                canvas.shape(None, stroke).drawPolyline(_on_paper(angles, curve))

    def _diet_line(self) -> list[QPointF]:
        """Its foot and its top."""
        assert self._diet is not None
        angle = self._angles(self.state.machine.nearest_index(self._diet.step)).item()
        return _on_paper([angle, angle], [0, 1.02])

    def _draw_diet_mark(self, canvas: Canvas) -> None:
        if self._diet:
            foot, top = self._diet_line()
            canvas.shape(None, pen(theme.RULING, 2)).drawLine(foot, top)
            _draw_diamond(canvas, top)

    def _draw_diet_note(self, canvas: Canvas) -> None:
        lines, style = self._diet_note, Style(24, theme.ENGRAVING, bold=True)
        box = DIET_NOTE.adjusted(0, 28 * (2 - len(lines)), 0, 0)
        _, top = self._diet_line()
        canvas.line(top.x(), box.bottom(), top.x(), top.y(), pen(theme.RULING, 2))
        tag(canvas, box)
        _draw_diamond(canvas, box.topLeft() + QPointF(16, 19))
        for row, line in enumerate(lines):
            y = box.top() + 27 + 28 * row
            canvas.text(line, box.left() + 30, y, style, LEFT, room=box.width() - 38)

    def _draw_cursor(self, canvas: Canvas) -> None:
        left, foot = canvas.snap(*CENTRE)
        turn, indices = float(self._turn), np.arange(len(self._copying))
        cursor = self._angles(turn).item()
        across, front = math.sin(math.radians(cursor)), math.cos(math.radians(cursor))
        x, y = left + DRUM_RADIUS * across, foot + DRUM_RADIUS * front / 2
        top = y - DRUM_PAPER_Z[1] - 2
        heights = [0, *(np.interp(turn, indices, curve) for curve in (self._errors, self._copying))]
        axis, *nibs = _on_paper([cursor] * 3, heights)
        bottom, label = foot + axis.y(), self._jump_label().translated(left, foot)
        lengths = [(top, bottom)]
        if label.left() < x < label.right():  # it passes behind the words
            lengths = [(top, label.top()), (label.bottom(), bottom)]
        for ink, width, alpha, shift in (
            (theme.BLACK, 4, 50, 3),
            (theme.DARK_BRASS, 3.6, 255, 0),
            (theme.GILT, 1.6, 255, -0.4),
        ):
            for start, end in lengths:
                rod = QRectF(x + shift - width / 2, start, width, end - start)
                canvas.painter.fillRect(rod, colour(ink, alpha))
        for end in (bottom - 7, top):  # clear of the steps' numbers
            canvas.sprite("pin", x, end, 1.5, 1.2)
        if not self._tampered:
            canvas.scatter(DOT, ((i, x, foot + nib.y()) for i, nib in enumerate(nibs)), _draw_nib)

        # The lid's rivets turn with the cursor.
        reach, lid = DRUM_RADIUS - 26, foot - DRUM_PAPER_Z[1] - 10
        angles = (math.radians(cursor + angle) for angle in range(0, 360, 30))
        rivets = ((0, left + reach * math.sin(a), lid + reach * math.cos(a) / 2) for a in angles)
        canvas.scatter(DOT, rivets, _draw_rivet)

    def _jump_angles(self) -> list[float]:
        """Of its start and its end, if the run has a jump."""
        steps = (self._jump.start, self._jump.end) if self._jump else ()
        return [self._angles(self._machine.nearest_index(step)).item() for step in steps]

    def _jump_label(self) -> QRectF:
        """Empty if the paper has no room for it."""
        angles = self._jump_angles()
        if not angles or angles[1] >= LATEST_NAMED_JUMP:
            return QRectF()
        width = min(JUMP_ROOM, width_of(self.words("label.jump"), JUMP_STYLE))
        return QRectF(0, -64, width + 8, 28).translated(_on_paper(angles[1:], [0])[0])

    def _draw_jump(self, canvas: Canvas) -> None:
        if angles := self._jump_angles():
            band = _on_paper([*angles, *reversed(angles)], [0, 0, 1, 1])
            canvas.shape(colour(theme.COPY_INK, 46)).drawPolygon(band)
        if not (label := self._jump_label()).isEmpty():
            x, y = label.left() + 4, label.top() + 20
            canvas.text(self.words("label.jump"), x, y, JUMP_STYLE, LEFT, room=JUMP_ROOM)

    def _draw_ticks(self, canvas: Canvas) -> None:
        last = int(self._steps[-1])
        every = full_scale(np.array([last / 18], dtype=np.float32))
        ticks = np.array(sorted({*range(0, last, every), last}))
        angles = self._angles(np.interp(ticks, self._steps, np.arange(len(self._steps))))
        for step, angle in zip(ticks.tolist(), angles.tolist(), strict=True):
            named = step in (0, 2 * every, last)
            line = _on_paper([angle, angle], [-0.04 * named, 1])
            canvas.shape(None, pen(theme.RULING, 0, 220 if named else 90)).drawPolyline(line)
            if named:
                foot = line[0]
                style = Style(20, theme.ERROR_INK, bold=True)
                canvas.text(
                    f"{step:,}", foot.x(), foot.y() + 16, style, 0.9 if step == last else 0.5
                )

    def _draw_figures(self, canvas: Canvas) -> None:
        moment, words = self.state.machine.moment_at(self.inputs.step), self.words
        plaque(canvas, self._caption, CAPTION, 20)
        if self._tampered:
            return
        tag(canvas, KEY_TAG)
        keys = (
            (
                COPYING_KEY,
                copying_pen(),
                theme.COPY_INK,
                words("label.copying", copy=percent(moment.copy)),
            ),
            (
                ERROR_KEY,
                error_pen(),
                theme.ERROR_INK,
                words("label.error", loss=f"{moment.loss:.2f}"),
            ),
        )
        for x, stroke, ink, label in keys:
            y = KEY_TAG.center().y()
            canvas.line(x, y, x + 24, y, stroke)
            canvas.text(label, x + 30, y + 7, Style(22, ink, bold=True), LEFT, room=136)

    def _targets(self) -> list[Target]:
        area = REACH.translated(*CENTRE)
        step = partial(drum_actions.step_drum, self.state)
        return [
            Target(
                "drum",
                area,
                self._take_hold,
                self._drag,
                focusable=True,
                step=step,
                label=self.words("heading.drum"),
                spot=QPointF(*CENTRE) + SPOT_TO_TOUCH,
            )
        ]

    def _take_hold(self, point: QPointF) -> None:
        self._grip = point.x(), self._index
        # The drum stands near the screen's edge, and a finger must reach step 0 before that.
        room = point.x() - CENTRE[0] + ROOM_TO_THE_LEFT
        self._gearing = max(1, min(DRAG_PER_STEP, room / max(1, self._index)))
        drum_actions.turn_drum(self.state, self._index)

    def _drag(self, point: QPointF) -> None:
        grip_x, grip_index = self._grip
        moved = point.x() - grip_x
        wanted = grip_index + round(moved / (self._gearing if moved < 0 else DRAG_PER_STEP))
        index = max(0, min(wanted, len(self._copying) - 1))
        if index != wanted:
            self._grip = point.x(), index  # so that it answers at once when the finger turns back
        if index != self._index:
            drum_actions.turn_drum(self.state, index)


def _draw_nib(canvas: Canvas, curve: int) -> None:
    ink = (theme.ERROR_INK, theme.COPY_INK)[curve]
    canvas.shape(colour(ink), pen(theme.GILT, 1.5)).drawEllipse(QPointF(), 5, 5)


def _draw_diamond(canvas: Canvas, centre: QPointF) -> None:
    corners = [centre + QPointF(*to) for to in ((0, -8), (6, 0), (0, 8), (-6, 0))]
    canvas.shape(colour(theme.BRASS), pen(theme.ENGRAVING, 1.4)).drawConvexPolygon(corners)


def _draw_rivet(canvas: Canvas, _: int) -> None:
    canvas.shape(colour(theme.BRASS)).drawEllipse(QPointF(), 2.4, 1.7)


def _on_paper(degrees: ArrayLike, shares: ArrayLike) -> list[QPointF]:
    angles = np.radians(degrees)
    heights = CHART_Z[0] + (CHART_Z[1] - CHART_Z[0]) * np.asarray(shares)
    xs, ys = (
        DRUM_RADIUS * np.sin(angles),
        DRUM_RADIUS * (SAG * np.cos(angles) + (1 - SAG) * 0.8) / 2 - heights,
    )
    return [QPointF(x, y) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]
