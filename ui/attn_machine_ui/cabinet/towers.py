"""The step back: the cabinet beside its larger relatives, with a socket for each of their heads.

The sizes are from Radford and others (2019), Allal and others (2025), Brown and others (2020) and
Grattafiori and others (2024). No socket is lit, since nothing here has run those models.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QLinearGradient, QRadialGradient, QTransform

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.cabinet.travel import STEPS_BACK
from attn_machine.exhibit.changes import cabinet_actions
from attn_machine.exhibit.scene import Focus
from attn_machine_assets.dimensions import LAMP_RADIUS
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart
from attn_machine_ui.cabinet.layout import CaseLayout
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface, make_stamp
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp, mix
from attn_machine_ui.drawing.stamps import Stamp
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.fittings import stamp_figure
from attn_machine_ui.staging.layout import HEIGHT, WIDTH
from attn_machine_ui.staging.part import Context, Target


class Tower(NamedTuple):
    name: str  # It is an entry of the words.
    layers: int
    heads: int
    middles: tuple[float, ...]  # It stands here after each step back.


class Vista(NamedTuple):
    ours: str
    kept: QRectF  # This much of the cabinet is seen from further back.
    middles: tuple[float, ...]
    layer_heights: tuple[float, ...]  # after each step back
    towers: tuple[Tower, ...]


WHOLE = QRectF(0, 0, WIDTH, HEIGHT)
OF_THE_SMALL_MACHINE = Vista(
    "ours",
    WHOLE,
    (960, 190, 150, 130),
    (315, 44, 17, 8),
    (
        Tower("gpt2", 12, 12, (4200, 740, 470, 380)),
        Tower("chatbot", 32, 15, (9500, 1560, 830, 660)),
        Tower("gpt3", 96, 96, (30000, 4400, 2010, 1490)),
    ),
)
# A chatbot's board of lamps is already drawn as the towers are, so that alone stands for it.
OF_A_CHATBOT = Vista(
    "this_chatbot",
    QRectF(16, 276, 400, HEIGHT - 276),
    (216, 560, 220, 140),
    (17, 7.5, 6, 4.5),
    (
        Tower("llama_small", 80, 64, (3200, 1200, 640, 420)),
        Tower("gpt3", 96, 96, (6000, 2600, 1330, 880)),
        Tower("llama", 126, 128, (12000, 4000, 2500, 1500)),
    ),
)
LABEL_ROOM = 84
SHEEN = (0, 20), (0.3, 85), (0.42, 10), (0.5, 45), (0.62, 0), (1, 0)
SPOTLIGHT = QRectF(-90, -90, 180, 90)


class Towers(CabinetPart):
    depth = IN_FRONT - 0.1
    stays_for_chat = True

    def __init__(
        self, context: Context, layout: CaseLayout, parts: Callable[[], list[CabinetPart]]
    ) -> None:
        """`parts` are the cabinet's own, which this draws small."""
        super().__init__(context, layout)
        self._parts = parts
        self._vista = OF_THE_SMALL_MACHINE if self.state.drawn_whole else OF_A_CHATBOT
        self._small: tuple[object, Stamp] | None = None

    def is_wanted(self, reading: Reading) -> bool:
        return reading.focus == Focus.TOWERS and not self.state.scene.staged_card

    def describe(self) -> dict[str, str]:
        seen = self._vista.towers[: self.selection.notch] if self.stands else ()
        return {self.words(f"towers.{t.name}"): self._count(t.layers * t.heads) for t in seen}

    def _count(self, heads: int) -> str:
        return self.words("towers.heads", count=f"{heads:,}")

    @property
    def opacity(self) -> float:
        return float(self._standing) if float(self.layout.stepped_back) else 0

    def _depends(self) -> object:
        return self.opacity and (self.layout.stepped_back.version, self._versions)

    @property
    def _versions(self) -> object:
        return [part.version for part in self._parts()]

    def draw(self, surface: Surface) -> None:
        back, foot = float(self.layout.stepped_back), self.layout.frame.foot
        steps, vista = range(STEPS_BACK + 1), self._vista
        pitch = float(np.exp(np.interp(back, steps, np.log(vista.layer_heights))))
        ground = foot - LABEL_ROOM * clamp(2 * back)

        def middle(middles: tuple[float, ...]) -> float:
            """Between two steps, places follow the scale, as for someone walking backwards."""
            return float(np.interp(-pitch, np.negative(vista.layer_heights), middles))

        with surface.faded(clamp(back - 1)):  # From here on, ours would be lost without a light.
            surface.stamp(SPOTLIGHT, middle(vista.middles), ground, _draw_spotlight)
        self._draw_ours(surface, middle(vista.middles), ground, pitch / vista.layer_heights[0])
        named = [(self.words(f"towers.{vista.ours}"), len(self.shape.heads), middle(vista.middles))]
        for tower in vista.towers:
            x, width, height = middle(tower.middles), tower.heads * pitch, tower.layers * pitch
            if x - width / 2 < WIDTH:
                self._draw_tower(
                    surface, QRectF(x - width / 2, ground - height, width, height), pitch
                )
                x = min(x, (x - width / 2 + WIDTH) / 2)
                named.append((self.words(f"towers.{tower.name}"), tower.layers * tower.heads, x))
        with surface.faded(clamp(2 * back - 1)):
            surface.fill(QRectF(20, ground, WIDTH - 40, 5), colour(theme.BRASS))
            for name, heads, x in named:
                if x < WIDTH - 130:
                    stamp_figure(surface, name, x, ground + 40, Style(34, self.theme.heading))
                    stamp_figure(
                        surface, self._count(heads), x, ground + 72, Style(28, self.theme.news)
                    )

    def _draw_ours(self, surface: Surface, x: float, ground: float, share: float) -> None:
        """It is painted anew only each time that it has halved."""
        foot, scale = self.layout.frame.foot, surface.view.scale * 2 ** np.ceil(np.log2(share))
        if self._small is None or self._small[0] != (
            made_for := (self._versions, scale, self.words, self.theme)
        ):

            def paint(canvas: Canvas) -> None:
                parts = [part for part in self._parts() if part.stands]
                drawings = [(part.depth + part.behind, part.draw_body) for part in parts]
                drawings += [(part.depth, part.draw) for part in parts]
                for _, draw in sorted(drawings, key=lambda drawing: -drawing[0]):
                    draw(canvas)

            made_for = self._versions, scale, self.words, self.theme
            self._small = made_for, make_stamp(QRectF(0, 0, WIDTH, foot), float(scale), paint)
        kept, gone = self._vista.kept, clamp(2 * float(self.layout.stepped_back))
        view = View(share, x - kept.center().x() * share, ground - foot * share).transform
        placed = view.mapRect(QRectF(0, 0, WIDTH, foot))
        if kept != WHOLE and gone < 1:
            with surface.faded(1 - gone):
                surface.shrunk(self._small[1], placed)
        with surface.clipped(view.mapRect(kept)):
            surface.shrunk(self._small[1], placed)

    def _draw_tower(self, surface: Surface, lamps: QRectF, pitch: float) -> None:
        rim = mix(7, 22, clamp((pitch - 8) / 36))
        for out, ink in ((rim, "#3a1e0f"), (3, theme.BRASS)):
            surface.fill(lamps.adjusted(-out, -out, out, 0), colour(ink))
        cornice = QRectF(
            lamps.left() - 1.8 * rim, lamps.top() - 2.2 * rim, lamps.width() + 3.6 * rim, 1.2 * rim
        )
        surface.fill(cornice, colour(theme.BRASS))
        surface.fill(cornice.adjusted(2, 2, -2, -2), colour("#573018"))
        shown = lamps & QRectF(-400, -400, WIDTH + 800, 1600)

        def fill(canvas: Canvas) -> None:
            tile = make_stamp(
                QRectF(0, 0, 32, 32), max(0.25, pitch * canvas.view.scale / 32), _draw_socket
            )
            sockets, share = QBrush(tile.image), pitch / tile.width
            sockets.setTransform(QTransform(share, 0, 0, share, lamps.left(), lamps.bottom()))
            canvas.wash(shown, sockets)
            sheen = QLinearGradient(lamps.topLeft(), lamps.bottomRight())  # on the case's glass
            sheen.setStops([(at, colour(theme.GILT, alpha)) for at, alpha in SHEEN])
            canvas.wash(shown, QBrush(sheen))

        surface.once(shown, fill)

    def _targets(self) -> list[Target]:
        if not self.stands:
            return []
        state, area = self.state, QRectF(0, 290, WIDTH, self.layout.rest.type_top - 290)
        return [
            Target(
                "towers",
                area,
                lambda _: cabinet_actions.travel_on(state),
                focusable=True,
                enter_presses=True,
                step=lambda by: cabinet_actions.step_travel(state, by),
                label=self.words("towers.step_back"),
                spot=QPointF(self._vista.middles[self.selection.notch], 780)
                if state.scene.in_chat
                else None,
            )
        ]


def _draw_spotlight(canvas: Canvas) -> None:
    glow = QRadialGradient(0, 0, SPOTLIGHT.height())
    glow.setStops([(0.2, colour(theme.SILK_GLOW, 210)), (1, colour(theme.SILK_GLOW, 0))])
    canvas.wash(SPOTLIGHT, QBrush(glow))


def _draw_socket(canvas: Canvas) -> None:
    canvas.fill(QRectF(-4, -4, 44, 44), colour(theme.ENAMEL))
    canvas.shape(colour(theme.BRASS)).drawEllipse(QPointF(16, 16), 10, 10)
    canvas.sprite("lamp", 16, 16, 7 / LAMP_RADIUS, 7 / LAMP_RADIUS)
