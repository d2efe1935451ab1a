"""The walnut case: its posts, its cornice, and the conduit from the asker's tube to the glasses."""

from collections.abc import Hashable

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.reading import BANDS, Reading
from attn_machine.exhibit.cabinet.travel import WORKED, leg_of, legs
from attn_machine.exhibit.scene import Focus
from attn_machine_assets import dimensions as size
from attn_machine_ui.cabinet.base import CASE, CabinetPart, cut_down
from attn_machine_ui.cabinet.storeys import CORNICE, POST, Frame
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.drawing.motion import clamp, mix
from attn_machine_ui.drawing.sprites import sprite_box
from attn_machine_ui.staging.fittings import stamp_figure, tag
from attn_machine_ui.staging.sorts import draw_sort, sort_bounds

STAND_X = 1490  # The glasses stand here, whatever the case's width.
OVERHANG = 14
RIDER = 48, 54
COLLAR_FROM = 30  # A narrower slot has no room for one.
SLICE = Style(21, theme.GILT)


def stand_top(frame: Frame) -> float:
    return frame.ceiling - CORNICE - size.CASE_FAN[1] - size.CASE_STAND[1]


def draw_plate(surface: Surface, label: str, left: float, top: float, height: float) -> None:
    """A small enamel plate says what the picture leaves out."""
    plate = QRectF(left, top, width_of(label, SLICE) + 24, height)
    tag(surface, plate, theme.ENAMEL)
    stamp_figure(surface, label, left + 12, plate.center().y() + 7, SLICE, LEFT)


class Case(CabinetPart):
    depth = CASE
    stays_for_chat = True

    def set_up(self) -> None:
        self._slots: list[int] = []
        self._feeds, self._letter, self._twin_start = False, "", 0
        self._plate = ""

    def take_reading(self, reading: Reading) -> None:
        asker = reading.askers_slot
        self._slots = self.layout.tube_slots
        self._feeds = asker is not None and reading.focus not in (Focus.LENS, Focus.LAYERS)
        self._letter = "" if asker is None else reading.labels[asker] or ""
        self._twin_start = reading.twin_start
        self._plate = (
            "" if self.state.scene.staged_card or reading.swap else self._plate_for(reading)
        )

    def _plate_for(self, reading: Reading) -> str:
        """It says what the picture leaves out."""
        if chat := reading.chat:
            entry = "chat.plate_one" if len(chat.heads) == 1 else "chat.plate"
            has_thread = chat.heads and chat.talk.exchanges
            return self.words(entry, count=len(chat.heads)) if has_thread else ""
        label = self.words("cabinet.tubes", shown=BANDS, count=f"{self.shape.d_model:,}")
        return label if self.shape.d_model > BANDS else ""

    def body_look(self) -> Hashable:
        return self._twin_start, len(self._slots)

    def draw_body(self, surface: Surface) -> None:
        layout, frame = self.layout, self.layout.frame
        top, height = frame.ceiling - CORNICE, frame.foot - frame.ceiling
        posts = [frame.left, frame.inner_right]
        if self._twin_start:
            between = float(layout.middles([self._twin_start - 1.5])[0])
            posts += [between - POST, between]
        for left in posts:
            cut_down(
                surface, "case-post", size.CASE_POST, QRectF(left, frame.ceiling, POST, height)
            )
        cornice = QRectF(
            frame.left - OVERHANG, top, frame.right - frame.left + 2 * OVERHANG, CORNICE
        )
        cut_down(surface, "case-cornice", size.CASE_CORNICE, cornice)
        surface.sprite("case-fan", STAND_X, top)
        surface.sprite("case-stand", STAND_X - size.CASE_STAND[0] / 2, stand_top(frame))
        for y in self._collar_lines:
            self.strip(surface, y, 14, self._draw_collars)

    @property
    def _collar_lines(self) -> tuple[float, float]:
        return self.layout.frame.ceiling + 4, self.layout.frame.stretches[0].bottom() - 4

    def draw(self, surface: Surface) -> None:
        layout, frame = self.layout, self.layout.frame
        for y in self._collar_lines * bool(self._letter):
            surface.sprite("case-collar-silver", layout.asker_x, y)
        if self._feeds:
            channel = frame.ceiling - CORNICE + size.CASE_CHANNEL[1] + size.CASE_CHANNEL[3] / 2
            self._draw_conduit(surface, channel)
        if label := self._plate:  # The conduit runs behind this plate.
            draw_plate(surface, label, frame.left + 60, frame.ceiling - CORNICE + 7, 32)

    def _draw_collars(self, surface: Surface, y: float = 0) -> None:
        """Every tube but the asker's ends in a cap, and goes no further."""
        xs = self.layout.middles(self._slots).tolist()
        sizes = (min(8, self.layout.width(slot) // 8) for slot in self._slots)
        placings = ((n, x, y) for n, x in zip(sizes, xs, strict=True) if n * 8 >= COLLAR_FROM)
        surface.scatter(sprite_box("case-collar"), placings, _draw_collar)

    def _draw_conduit(self, surface: Surface, y: float) -> None:
        layout, frame = self.layout, self.layout.frame
        x, level, (leg, notch) = layout.asker_x, layout.level, leg_of(float(layout.notch))
        in_last_leg = level is not None and leg == legs(Focus.ROUTE, self.shape) - 1
        flowed = 1 if level is None else in_last_leg * clamp(notch / WORKED)
        if flowed:
            end = mix(x, STAND_X, flowed)
            runs = [QRectF(min(x, end) - 5, y - 5, abs(end - x) + 10, 10)]
            runs.append(QRectF(x - 5, y, 10, frame.ceiling - y))
            runs += [QRectF(STAND_X - 5, frame.ceiling - CORNICE, 10, CORNICE / 2)] * (flowed == 1)
            for inset, ink in ((0, theme.DARK_SILVER), (2, theme.SILVER)):
                for run in runs:
                    surface.fill(run.adjusted(inset, inset, -inset, -inset), colour(ink))
        if level is not None:  # A copy of the letter rides up beside its tube.
            at = QPointF(x + 58, min(level + RIDER[1] / 2, frame.type_top))
            if in_last_leg:
                at = QPointF(mix(at.x(), STAND_X, flowed), y + RIDER[1] / 2)
            look = "face-sort-silver", self._letter, *RIDER
            with surface.faded(clamp((frame.type_top - level) / 20) * clamp(8 * (1 - flowed))):
                surface.stamp(sort_bounds(*RIDER), at.x(), at.y(), draw_sort, *look)


def _draw_collar(canvas: Canvas, eighths: int) -> None:
    canvas.sprite("case-collar", 0, 0, eighths / 8)
