"""A head plate for six words, with the machine's own dials, threads, beads and baffle."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.arrays import Floats
from attn_machine.desk.saturation import saturation
from attn_machine.desk.sheet import WORDS, Page
from attn_machine.desk.steps import has_reached
from attn_machine.exhibit.changes import desk_actions as actions
from attn_machine_assets.dimensions import DESK_PLATE_HEIGHT, DESK_PLATE_WIDTH
from attn_machine_ui.desk_parts.base import PLATE_FOOT, DeskPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas, Surface
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.scales import full_scale
from attn_machine_ui.drawing.silk import Beads, Weave, draw_thread, thread_path
from attn_machine_ui.i18n.words import decimal, percent
from attn_machine_ui.narration.desk_findings import troubled_row
from attn_machine_ui.staging.enamel import GLOSS
from attn_machine_ui.staging.figures import within
from attn_machine_ui.staging.fittings import dial_face, dial_needle, tag, weight_label
from attn_machine_ui.staging.part import Context, Target

PITCH = DESK_PLATE_WIDTH / len(WORDS)
RADIUS, FIGURE_ROOM = 36, 52
PINS = PLATE_FOOT.y() - DESK_PLATE_HEIGHT - 6
DIALS = PLATE_FOOT.y() - 77
AREA = QRectF(PLATE_FOOT.x() - 50, 10, DESK_PLATE_WIDTH + 110, PLATE_FOOT.y() + 26)
EACH_WORD = range(len(WORDS))


def _x(word: float) -> float:
    return PLATE_FOOT.x() + PITCH * (word + 0.5)


class Plate(DeskPart):
    pages = (*DeskPart.pages, Page.DIMENSIONS)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._needles = self.motion.quick(np.zeros(len(WORDS)))
        self._weights = self.motion.quick(np.zeros(len(WORDS)))
        self._asker = self.motion.quick()
        self._baffle = self.motion.quick(len(WORDS))
        self.glides = self._needles, self._weights, self._asker, self._baffle

    @property
    def _on_trial(self) -> bool:
        return self.sheet.page == Page.DIMENSIONS

    def _reached(self, result: str) -> np.ndarray:
        return np.array(
            [self._on_trial or has_reached(self.sheet, result, word) for word in EACH_WORD]
        )

    def follow(self) -> None:
        sheet = self.sheet
        if self._on_trial:
            trial = saturation(sheet.dimension, sheet.scaled)
            self._scores, self._shares = trial.scores.astype(float), trial.weights.astype(float)
        else:
            self._scores = self.working.scaled[sheet.asker]
            self._shares = self.working.weights[sheet.asker]
        self._scored, self._carried = self._reached("scores"), self._reached("weighted")
        self._weighed = self._reached("weights") & np.isfinite(self._shares)
        self._scale = full_scale(self._scores)
        self._needles.to(self._scores * self._scored / self._scale)
        self._weights.to(np.where(self._weighed, self._shares, 0).clip(-1, 1))
        self._asker.to(sheet.asker)
        self._baffle.to(sheet.asker + 1 if sheet.masked and not self._on_trial else len(WORDS))

    def describe(self) -> dict[str, str]:
        shares = zip(WORDS, self._shares.tolist(), strict=True)
        return {self.words("name.threads"): ", ".join(f"{word} {decimal(w)}" for word, w in shares)}

    @property
    def _funnel(self) -> QPointF:
        return QPointF(_x(float(self._asker)) + 34, PINS - 19)

    def _curves(self) -> Floats:
        starts, end = np.array([_x(word) - 16 for word in EACH_WORD]), self._funnel
        spans = end.x() - starts
        curves = np.empty((len(WORDS), 4, 2), dtype=np.float32)
        curves[:, :, 0] = starts[:, None] + spans[:, None] * (0, 0.05, 0.98, 1)
        curves[:, :, 1] = PINS, 0, 0, end.y()
        curves[:, 1:3, 1] = (PINS - 70 - 84 * np.abs(spans) / DESK_PLATE_WIDTH)[:, None]
        return curves

    def draw(self, surface: Surface) -> None:
        surface.once(AREA, self._draw_plate)

    def _draw_plate(self, canvas: Canvas) -> None:
        canvas.sprite("desk-plate", PLATE_FOOT.x(), PLATE_FOOT.y())
        self._draw_legend(canvas)
        for word in EACH_WORD:
            self._draw_dial(canvas, word)
        edge = _x(float(self._baffle) - 0.5) - 8
        if edge < _x(len(WORDS) - 0.7):
            with canvas.clipped(
                QRectF(edge - 8, PINS, _x(len(WORDS) - 0.5) - edge + 9, DESK_PLATE_HEIGHT + 8)
            ):
                canvas.sprite("baffle", edge, PLATE_FOOT.y() - 33)
        self._draw_threads(canvas)

    def _draw_dial(self, canvas: Canvas, word: int) -> None:
        asks = word == self.sheet.asker and not self._on_trial
        box = QRectF(-RADIUS - 6, -RADIUS - 6, 2 * RADIUS + 12, 2 * RADIUS + 12)
        canvas.stamp(box, _x(word), DIALS, dial_face, "dial-silver" if asks else "dial", RADIUS)
        if self._scored[word] and word < self._baffle.target:
            reading = float(self._needles.now[word])
            canvas.stamp(
                box,
                _x(word),
                DIALS,
                dial_needle,
                reading,
                RADIUS,
            )
            score, style = float(self._scores[word]), Style(21, theme.ENGRAVING, bold=True)
            figure = within(FIGURE_ROOM, decimal(score, 2 if self._scale <= 5 else 1), score, style)
            canvas.text(figure, _x(word), DIALS + 22, style, room=FIGURE_ROOM)
        name = self.words("desk.key", number=word + 1) if self._on_trial else WORDS[word]
        canvas.text(
            name,
            _x(word),
            PLATE_FOOT.y() - 15,
            Style(26, theme.SILVER if asks else theme.PLAIN_LETTER, bold=asks),
            room=PITCH - 4,
        )

    def _draw_threads(self, canvas: Canvas) -> None:
        canvas.sprite("funnel", self._funnel.x(), self._funnel.y())
        weights, curves = self._weights.now.tolist(), self._curves().tolist()
        for word in sorted(EACH_WORD, key=weights.__getitem__):
            canvas.sprite("pin", _x(word) - 16, PINS)
            if weights[word] > 0:
                draw_thread(canvas, curves[word], weights[word])
            elif weights[word] < 0:  # no silk can be less than nothing
                broken = pen(theme.REMOVED, 2.5)
                broken.setDashPattern([3, 3])
                canvas.shape(None, broken).drawPath(thread_path(curves[word]))
        for word in np.flatnonzero(self._weighed).tolist():
            share = float(self._shares[word])
            label = percent(share) if 0 <= share <= 1 else "<0" if share < 0 else ">1"
            weight_label(canvas, label, _x(word) - 16, PINS + 3)

    def _draw_legend(self, canvas: Canvas) -> None:
        """What the dials and threads show, or else what has gone wrong."""
        box = QRectF(PLATE_FOOT.x() - 24, 26, DESK_PLATE_WIDTH + 56, 36)
        if not self._on_trial and (row := troubled_row(self.sheet)) is not None:
            tag(canvas, box, edge=theme.REMOVED)
            text = self.words(f"trouble.{self.working.troubles[row]}_tag")
            canvas.text(
                text,
                box.center().x(),
                box.bottom() - 10,
                Style(24, theme.REMOVED_INK, bold=True),
                room=box.width() - 16,
            )
            return
        name = "trial" if self._on_trial else "plate_scaled" if self.sheet.scaled else "plate"
        if name == "plate" and not self._reached("weights").any():
            name = "plate_scores"  # it has no threads yet
        low, high = (decimal(end, 0).removesuffix(".0") for end in (-self._scale, self._scale))
        gloss = self.words(f"desk.{name}", low=low, high=high)
        canvas.text(
            gloss,
            box.left(),
            box.bottom() - 10,
            GLOSS._replace(size=24, colour=theme.IVORY),
            LEFT,
            box.width(),
        )

    def beads(self) -> Beads | None:
        weights = self._weights.now.clip(0) * self._carried
        if not self.is_showing or not weights.any():
            return None
        area = QRectF(PLATE_FOOT.x(), 64, DESK_PLATE_WIDTH + 10, PINS - 64 - 22)
        return Beads(Weave(weights, self._curves(), 1), 1, area)

    def targets(self) -> list[Target]:
        def ask(point: QPointF) -> None:
            actions.ask(self.state, int((point.x() - PLATE_FOOT.x()) // PITCH))

        area = QRectF(PLATE_FOOT.x(), PINS - 30, DESK_PLATE_WIDTH, DESK_PLATE_HEIGHT + 40)
        plate = Target("desk plate", area, ask, drag=ask, spot=QPointF(_x(5) + 28, DIALS - 10))
        return [] if self._on_trial else [plate]
