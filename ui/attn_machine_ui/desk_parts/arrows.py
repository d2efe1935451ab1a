"""The vectors as arrows: on the left how the query lines up with each key, on the right the mix."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.arrays import Floats
from attn_machine.desk.sheet import WORDS, Step
from attn_machine.desk.steps import has_reached, is_written
from attn_machine.exhibit.changes import desk_actions as actions
from attn_machine.exhibit.tour.desk_beats import BOTH_PANES, Pane
from attn_machine_ui.desk_parts.base import PANES, DeskPart, draw_pane
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas, Surface
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.fittings import draw_arrow
from attn_machine_ui.staging.part import Context, Target

COUNT = len(WORDS)
TILT = math.radians(22)
TURN_A_TOUCH = 30
NAME_HEIGHT = 28
PLAIN, DIMMED = theme.PAPER_EDGE, "#6a5c44"


class Arrows(DeskPart):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # For each pane: the origin, three axes, six words, then the query or six steps of the mix.
        self._points = self.motion.quick(np.zeros((2, 4 + 2 * COUNT, 2)))
        self.glides = (self._points,)
        self._grip = (0.0, 0.0)
        self._laid_out: dict[Pane, QRectF] = {}

    @property
    def _panes(self) -> dict[Pane, QRectF]:
        """One that has the lesson to itself takes the room of both."""
        names = self.lesson.panes if self.lesson else BOTH_PANES
        if len(names) == 1:
            return {names[0]: PANES[0] | PANES[1]}
        return dict(zip(names, PANES, strict=True))

    def follow(self) -> None:
        working, asker = self.working, self.sheet.asker
        mixing = np.nan_to_num(working.weighted[asker].cumsum(axis=0), posinf=0, neginf=0)
        query = np.repeat(working.queries[asker][None], COUNT, axis=0)
        vectors = np.vstack([working.keys, query]), np.vstack([working.values, mixing])
        last, self._laid_out = self._laid_out, self._panes
        panes = (self._laid_out.get(name, PANES[0]) for name in BOTH_PANES)
        move = self._points.to if last == self._laid_out else self._points.jump
        move([self._placed(*pair) for pair in zip(vectors, panes, strict=True)])

    def _placed(self, vectors: np.ndarray, pane: QRectF) -> np.ndarray:
        """Seen from a little above, and scaled equally both ways to fill the pane."""
        size = vectors.shape[1]
        reach = max(float(np.abs(vectors).max()), 1e-9)
        points = np.vstack([np.zeros(size), np.eye(3, size) * reach * 0.8, vectors])
        if size == 3:
            sine, cosine = (
                math.sin(math.radians(self.sheet.turn)),
                math.cos(math.radians(self.sheet.turn)),
            )
            points = points @ np.array(
                [
                    (cosine, -sine * math.sin(TILT)),
                    (0, math.cos(TILT)),
                    (-sine, -cosine * math.sin(TILT)),
                ]
            )
        room = pane.adjusted(24, 48, -_names_width(pane) - 22, -42)
        low, high = points.min(axis=0), points.max(axis=0)
        scale = (np.array([room.width(), room.height()]) / (high - low)).min()
        return np.asarray(
            (points - (low + high) / 2) * (scale, -scale) + (room.center().x(), room.center().y())
        )

    def draw(self, surface: Surface) -> None:
        for name, pane in self._panes.items():
            draw_pane(surface, pane)
            with surface.faded(self.strength("arrows")):
                self._draw_titles(surface, name, pane)
                points = self._points.now[BOTH_PANES.index(name)]
                surface.once(pane, partial(self._draw_arrows, pane, points, name == "mix"))

    def _draw_titles(self, surface: Surface, name: Pane, pane: QRectF) -> None:
        projected, middle, room = self.sheet.projected, pane.center().x(), pane.width() - 16
        title = self.words(f"arrows.{name}_{'projected' if projected else 'simple'}")
        gloss = self.words("arrows.turn" if name == "score" and not projected else f"arrows.{name}")
        surface.text(title, middle, pane.top() + 30, LABEL._replace(size=26), room=room)
        surface.text(gloss, middle, pane.bottom() - 12, GLOSS._replace(size=23), room=room)

    def _draw_arrows(self, pane: QRectF, placed: Floats, mixes: bool, canvas: Canvas) -> None:
        sheet, points = self.sheet, [QPointF(*point) for point in placed.tolist()]
        origin, axes, tips, more = (
            points[0],
            points[1:4],
            points[4 : 4 + COUNT],
            points[4 + COUNT :],
        )
        for axis in axes[: 2 if sheet.projected else 3]:
            canvas.line(origin.x(), origin.y(), axis.x(), axis.y(), pen(theme.SLATE, 1.4))
        named = [(WORDS[word], tip, PLAIN) for word, tip in enumerate(tips)]
        for word, tip in enumerate(tips):
            spelled = sheet.step is not None and sheet.step.row == word
            draw_arrow(
                canvas,
                origin,
                tip,
                theme.IVORY if spelled else DIMMED if mixes else PLAIN,
                3 if spelled else 1.6,
            )
        if not mixes:
            draw_arrow(canvas, origin, more[0], theme.SILVER, 4)
            if sheet.projected:
                named.append((self.words("arrows.query"), more[0], theme.SILVER))
            else:
                named[sheet.asker] = WORDS[sheet.asker], more[0], theme.SILVER
        elif np.isfinite(self.working.context[sheet.asker]).all():
            if is_written(sheet, Step("context", sheet.asker, 0)):
                draw_arrow(canvas, origin, more[-1], theme.SILVER, 1.6)
                canvas.shape(None, pen(theme.SILVER, 2)).drawEllipse(more[-1], 9, 9)
                named.append((self.words("arrows.context"), more[-1], theme.SILVER))
            for word, (start, end) in enumerate(zip([origin, *more], more, strict=False)):
                if has_reached(sheet, "weighted", word):
                    draw_arrow(canvas, start, end, (theme.SILK_GLOW, theme.SILK_CORE)[word % 2], 3)
        _draw_names(canvas, pane, named)

    def targets(self) -> list[Target]:
        def take_hold(point: QPointF) -> None:
            actions.show(
                self.state, replace(self.sheet, turn=(self.sheet.turn + TURN_A_TOUCH) % 360)
            )
            self._grip = point.x(), self.sheet.turn

        def drag(point: QPointF) -> None:
            actions.show(
                self.state,
                replace(self.sheet, turn=(self._grip[1] + (self._grip[0] - point.x()) / 2) % 360),
            )

        label = self.words("arrows.turn")
        turn = Target("arrows", PANES[0] | PANES[1], take_hold, drag, focusable=True, label=label)
        return [] if self.sheet.projected else [turn]


def _is_wide(pane: QRectF) -> bool:
    return pane.width() > PANES[0].width()


def _names_width(pane: QRectF) -> float:
    return 170 if _is_wide(pane) else 86


def _draw_names(canvas: Canvas, pane: QRectF, named: list[tuple[str, QPointF, str]]) -> None:
    """In a column at the side, since tips can be closer together than names are large."""
    x, baseline = pane.right() - _names_width(pane), pane.top() + 36
    for index, (name, tip, ink) in enumerate(sorted(named, key=lambda entry: entry[1].y())):
        lowest = pane.bottom() - 42 - NAME_HEIGHT * (len(named) - 1 - index)
        baseline = min(max(baseline + NAME_HEIGHT, tip.y() + 6), lowest)
        leader = pen(ink, 1, 130)
        leader.setDashPattern([1, 3])
        canvas.line(tip.x(), tip.y(), x - 4, baseline - 6, leader)
        style = Style(26 if _is_wide(pane) else 22, ink, bold=ink != PLAIN)
        canvas.text(name, x, baseline, style, LEFT, _names_width(pane) - 6)
