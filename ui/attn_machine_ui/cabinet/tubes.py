"""The residual stream: a glass tube over each letter, with its numbers as bands."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.arrays import Floats
from attn_machine.exhibit.cabinet.arrangement import Kind
from attn_machine.exhibit.cabinet.reading import BANDS, Reading
from attn_machine.exhibit.scene import Focus
from attn_machine_ui.cabinet.base import FAR, TUBES, VELVET, CabinetPart, send
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.scales import band_shade
from attn_machine_ui.drawing.stamps import Stamp
from attn_machine_ui.drawing.upright_tubes import Panel, panels, table_rows

WIDEST = 19  # A tube's radius is at most this, and at most a share of its slot.
SHARE = 0.29
ALIKE, APART = 0.1, 0.12  # Twin tubes whose numbers differ by APART on average are half lit.
RESTING, BEHIND_THREADS, BEYOND_THE_BAFFLE = 0.75, 0.13, 0.2


class Tubes(CabinetPart):
    depth = TUBES

    def set_up(self) -> None:
        self.shades, self._lights = self.glide(), self.glide()
        self._slots: list[int] = []
        self._empty = np.zeros((0, 0, 0), bool)
        self._panels: tuple[Hashable, list[Panel]] = None, []
        self._images: dict[Hashable, Stamp] = {}

    def take_reading(self, reading: Reading) -> None:
        self._slots = slots = self.layout.tube_slots
        stretches, filled, width = reading.bands.shape
        bands = np.full((stretches, len(self.layout.widths), width), np.nan, np.float32)
        lights = np.full(bands.shape[:2], BEYOND_THE_BAFFLE)
        bands[:, :filled], lights[:, :filled] = reading.bands, self._lights_for(reading)
        self._empty = np.isnan(bands[:, slots])
        send(self.shades, band_shade(np.where(self._empty, 0, bands[:, slots])))
        send(self._lights, lights[:, slots])

    def _lights_for(self, reading: Reading) -> Floats:
        """The asker's tube is lit, and so is each tube that its threads draw from."""
        lights, asker = np.full(reading.bands.shape[:2], RESTING, np.float32), reading.askers_slot
        if asker is None:
            return lights
        if reading.focus in (Focus.LENS, Focus.MLP, Focus.RODS):
            lights[:] = 0.38
        for n in reading.open_storeys:
            if (storey := reading.storeys[n]).kind == Kind.HEADS:
                lights[n + 1] = BEHIND_THREADS
                fans = [] if reading.spans_the_text(storey.layer) else reading.fans(storey.layer)
                if fans:
                    lights[n, : asker + 1] = 0.25 + 0.75 * np.sqrt(fans[-1].weights)
        lights[:, asker + 1 :], lights[:, asker] = BEYOND_THE_BAFFLE, 1
        if twins := reading.twins:
            # Only the stretches in which the twins differ are lit, and so the answer's path shows.
            first, second = (
                reading.bands[:, : len(twins.shown)],
                reading.bands[:, -len(twins.shown) :],
            )
            apart = np.abs(first - second).mean(axis=-1)
            lit = ALIKE + (1 - ALIKE) * apart / (apart + APART)
            lights[:, : len(twins.shown)] = lights[:, -len(twins.shown) :] = lit
        return lights

    def describe(self) -> dict[str, str]:
        if not self.stands:
            return {}
        width = self.shape.d_model
        shown = self.words("cabinet.tubes", shown=min(BANDS, width), count=f"{width:,}")
        return {self.words("name.tubes"): shown}

    def draw_body(self, surface: Surface) -> None:
        frame = self.layout.frame
        behind_type = QRectF(frame.rods.topLeft(), QPointF(frame.inner_right, frame.foot))
        for area in (behind_type, *frame.storeys, *frame.stretches * (not self._slots)):
            surface.fill(area, colour(VELVET))

    def body_look(self) -> Hashable:
        return not self._slots

    def draw(self, surface: Surface) -> None:
        """An image lasts as long as its numbers, through any opening of a storey."""
        frame, level, scale = self.layout.frame, self.layout.level, surface.view.scale
        cut = self._cut_up(scale) if self._slots else []
        old, self._images = self._images, {}
        for is_empty, top, bottom in ((False, level or -FAR, FAR), (True, -FAR, level or -FAR)):
            if top == bottom:
                continue
            shades = np.where(self._empty | is_empty, np.float32(np.nan), self.shades.now)
            with surface.clipped(QRectF(-FAR, top, 2 * FAR, bottom - top)):
                for rows, area in zip(
                    table_rows(shades, self._lights.now), frame.stretches, strict=True
                ):
                    for panel in cut * (area.top() < bottom and area.bottom() > top):
                        key = panel.left, rows[:, panel.tubes].tobytes()
                        if not (stamp := old.get(key) or self._images.get(key)):
                            stamp = Stamp(panel.image(rows[:, panel.tubes]), panel.left)
                        self._images[key] = stamp
                        surface.upright(stamp, area)

    def _cut_up(self, scale: float) -> list[Panel]:
        layout, works = self.layout, self.layout.frame.works
        made_for = layout.edges.tobytes(), works.left(), works.width(), len(self._slots), scale
        if self._panels[0] != made_for:
            widths = np.diff(layout.edges).take(self._slots, mode="clip")
            middles = (layout.middles(self._slots) - works.left()) * scale
            radii = np.clip(SHARE * widths, 1, WIDEST) * scale
            self._panels = made_for, panels(middles, radii, max(1, round(works.width() * scale)))
            self._images = {}
        return self._panels[1]
