"""A lever that pulls the copying heads, and the pens that trace what the chatbot keeps."""

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import chat_actions
from attn_machine.exhibit.chat.forgetting import Curve
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.chat.sight import first_of
from attn_machine.exhibit.chat.talk import PULLS, Tray
from attn_machine_ui.cabinet.base import IN_FRONT
from attn_machine_ui.cabinet.chat.base import ChatPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp, mix
from attn_machine_ui.i18n.words import WORKING, percent
from attn_machine_ui.staging.buttons import GROOVE
from attn_machine_ui.staging.fittings import stamp_figure, tag
from attn_machine_ui.staging.part import Target

INKS = {Curve.NAME: theme.REMOVED_INK, Curve.CONTROL: "#1d5fa8", Curve.FACT: theme.CHANCE_INK}
LEGEND_WIDTH = 590


class ForgettingCurve(ChatPart):
    depth = IN_FRONT - 0.02

    def set_up(self) -> None:
        self._lever = self.glide()
        self._lever.seconds = 0.45
        self._curves: dict[Curve, list[float]] = {}
        self._counts: list[int] = []
        self._pulls = 0

    def is_wanted(self, reading: Reading) -> bool:
        return reading.chat is not None and reading.chat.tray == Tray.CURVE

    def take_chat(self, chat: ChatReading) -> None:
        self._curves, self._pulls = chat.curves, chat.talk.pulls
        self._counts = [len(first_of(chat.copiers, pulls)) for pulls in range(PULLS + 1)]
        self._lever.to(self._pulls)

    def describe(self) -> dict[str, str]:
        told = (f"{self.words(f'chat.curve_{curve}')} {self._figure(curve)}" for curve in INKS)
        return {self.words("chat.curves"): ", ".join(told)} if self.stands else {}

    def _figure(self, curve: Curve) -> str:
        chances = self._curves[curve]
        return percent(chances[-1]) if len(chances) > self._pulls else WORKING

    @property
    def _paper(self) -> QRectF:
        return self.galley.tray.adjusted(22, 18, -22, -92)

    @property
    def _plot(self) -> QRectF:
        return self._paper.adjusted(92, 20, -LEGEND_WIDTH - 20, -18)

    def _x(self, pulls: float) -> float:
        return mix(self._plot.left(), self._plot.right(), pulls / PULLS)

    @property
    def _knob(self) -> QPointF:
        return QPointF(self._x(float(self._lever)), self._paper.bottom() + 30)

    def draw(self, surface: Surface) -> None:
        paper, plot, knob = self._paper, self._plot, self._knob
        tag(surface, paper)
        for y, share in ((plot.top(), "100%"), (plot.bottom(), "0%")):
            stamp_figure(surface, share, plot.left() - 16, y + 8, Style(24, theme.RULING), RIGHT)
        surface.once(plot.adjusted(-12, -12, 12, 12), self._draw_pens)
        for n, (curve, ink) in enumerate(INKS.items()):
            x, y = plot.right() + 28, paper.top() + 52 + 54 * n
            stamp_figure(surface, self._figure(curve), x + 86, y, Style(36, ink, bold=True), RIGHT)
            label = self.words(f"chat.curve_{curve}")
            surface.text(label, x + 100, y, Style(30, ink), LEFT, LEGEND_WIDTH - 120)
        surface.fill(QRectF(plot.left(), knob.y() - 6, plot.width(), 12), colour(theme.BRASS))
        surface.fill(QRectF(plot.left() + 2, knob.y() - 4, plot.width() - 4, 8), colour(GROOVE))
        for pulls, count in enumerate(self._counts):
            stamp_figure(surface, str(count), self._x(pulls), knob.y() + 52, Style(26, theme.GILT))
        label, style = self.words("chat.pulled"), Style(30, theme.IVORY)
        surface.text(label, plot.right() + 50, knob.y() + 24, style, LEFT, LEGEND_WIDTH - 50)
        surface.sprite("case-handle-out" if self._pulls else "case-handle-lit", knob.x(), knob.y())

    def _draw_pens(self, canvas: Canvas) -> None:
        """Each pen keeps level with the lever, so the curves are seen to be drawn."""
        plot, lever = self._plot, float(self._lever)
        for pulls in range(PULLS + 1):
            x = self._x(pulls)
            canvas.line(x, plot.top(), x, plot.bottom(), pen(theme.PAPER_EDGE, 1))
        for y in (plot.top(), plot.center().y(), plot.bottom()):
            canvas.line(plot.left(), y, plot.right(), y, pen(theme.PAPER_EDGE, 1))
        for curve, ink in reversed(INKS.items()):
            points = [
                QPointF(self._x(pulls), mix(plot.bottom(), plot.top(), chance))
                for pulls, chance in enumerate(self._curves[curve][: int(lever) + 2])
            ]
            if len(points) > 1:
                points[-1] += (points[-2] - points[-1]) * clamp(len(points) - 1 - lever)
            stroke = pen(ink, 6 if curve == Curve.NAME else 4)
            if curve == Curve.CONTROL:  # So the curves differ by more than their colour.
                stroke.setDashPattern([2.5, 2])
            canvas.shape(None, stroke).drawPolyline(points)
            for tip in points[-1:]:
                canvas.shape(colour(ink)).drawEllipse(tip, 9, 9)

    def targets(self) -> list[Target]:
        state, plot = self.state, self._plot

        def slide(point: QPointF) -> None:
            chat_actions.pull_copiers(
                state, round(PULLS * (point.x() - plot.left()) / plot.width())
            )

        tray = self.galley.tray
        lever = Target(
            "lever",
            QRectF(tray.topLeft(), QPointF(plot.right() + 50, tray.bottom())),
            slide,
            slide,
            focusable=True,
            step=lambda by: chat_actions.pull_copiers(state, self._pulls + by),
            label=self.words("chat.pulled"),
            spot=QPointF(self._x(self._pulls), self._knob.y()),
        )
        return [lever]
