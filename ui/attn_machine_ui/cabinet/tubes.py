"""The residual stream: a glass tube over each letter, with its numbers as bands."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from attn_machine.arrays import Floats
from attn_machine.exhibit.cabinet.arrangement import Kind
from attn_machine.exhibit.cabinet.reading import BANDS, Reading
from attn_machine.exhibit.scene import Focus
from attn_machine_ui.cabinet.base import FAR, TUBES, VELVET, CabinetPart, send
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.scales import band_shade
from attn_machine_ui.drawing.stamps import Stamp
from attn_machine_ui.drawing.upright_tubes import tube_images

WIDEST = 17  # A tube's radius is at most this, and at most a share of its slot.
SHARE = 0.27
RESTING, BEHIND_THREADS, BEYOND_THE_BAFFLE = 0.55, 0.13, 0.1


class Tubes(CabinetPart):
    depth = TUBES

    def set_up(self) -> None:
        self.shades, self._lights = self.glide(), self.glide()
        self._slots = np.zeros(0)
        self._empty = np.zeros((0, 0, 0), bool)
        self._made: dict[bool, tuple[Hashable, list[Stamp]]] = {}

    def take_reading(self, reading: Reading) -> None:
        slots = [slot for slot, label in enumerate(reading.labels) if label is not None]
        bands = reading.bands[:, slots]
        self._slots, self._empty = np.array(slots, float), np.isnan(bands)
        send(self.shades, band_shade(np.nan_to_num(bands)))
        send(self._lights, self._lights_for(reading)[:, slots])

    def _lights_for(self, reading: Reading) -> Floats:
        """The asker's tube is lit, and so is each tube that its threads draw from."""
        lights, asker = np.full(reading.bands.shape[:2], RESTING, np.float32), reading.askers_slot
        if asker is None:
            return lights
        if reading.focus in (Focus.LENS, Focus.MLP, Focus.RODS):
            lights[:] = 0.25
        for n in reading.open_storeys:
            if (storey := reading.storeys[n]).kind == Kind.HEADS:
                lights[n + 1] = BEHIND_THREADS
                fans = [] if reading.spans_the_text(storey.layer) else reading.fans(storey.layer)
                if fans:
                    lights[n, : asker + 1] = 0.25 + 0.75 * np.sqrt(fans[-1].weights)
        lights[:, asker + 1 :], lights[:, asker] = BEYOND_THE_BAFFLE, 1
        if twins := reading.twins:
            lights[:, [twins.changed, reading.twin_start + twins.changed]] = 1
            lights[:, asker - reading.twin_start] = 1
        return lights

    def describe(self) -> dict[str, str]:
        if not self.stands:
            return {}
        width = self.shape.d_model
        shown = self.words("cabinet.tubes", shown=min(BANDS, width), count=f"{width:,}")
        return {self.words("name.tubes"): shown}

    def draw(self, surface: Surface) -> None:
        frame, level = self.layout.frame, self.layout.level
        behind_type = QRectF(frame.rods.topLeft(), QPointF(frame.inner_right, frame.foot))
        for area in (behind_type, *frame.storeys):
            surface.fill(area, colour(VELVET))
        for empty, top, bottom in ((False, level or -FAR, FAR), (True, -FAR, level or -FAR)):
            if top < bottom:
                with surface.clipped(QRectF(-FAR, top, 2 * FAR, bottom - top)):
                    for stamp, area in zip(
                        self._stamps(surface, empty), frame.stretches, strict=True
                    ):
                        surface.upright(stamp, area)

    def _stamps(self, surface: Surface, empty: bool) -> list[Stamp]:
        """They outlast a storey's opening, which changes only how far they are stretched."""
        layout, scale, works = self.layout, surface.view.scale, self.layout.frame.works
        middles = (layout.middles(self._slots) - works.left()) * scale
        made_for = middles.tobytes(), works.width(), self.shades.version, self._lights.version
        key = made_for, self._empty.tobytes(), scale
        if empty not in self._made or self._made[empty][0] != key:
            widths = np.diff(layout.edges).take(self._slots.astype(int), mode="clip")
            radii = np.clip(SHARE * widths, 1, WIDEST) * scale
            shades = np.where(self._empty | empty, np.float32(np.nan), self.shades.now)
            pixels = max(1, round(works.width() * scale))
            images: list[QImage] = tube_images(shades, self._lights.now, middles, radii, pixels)
            self._made[empty] = key, list(map(Stamp, images))
        return self._made[empty][1]
