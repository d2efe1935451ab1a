"""The asker's rod, beside the rods in the whole vocabulary that are most like it."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import deep_actions
from attn_machine.exhibit.measuring.meaning import NEIGHBOURS, Neighbour, neighbours
from attn_machine.exhibit.scene import Focus
from attn_machine_ui.cabinet.base import CabinetPart
from attn_machine_ui.cabinet.rods import WIDTH, draw_hose, draw_rod
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.drawing.silk import stripes_of
from attn_machine_ui.i18n.words import signed
from attn_machine_ui.staging.fittings import stamp_figure
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.pieces import draw_tile
from attn_machine_ui.staging.sorts import sort_bounds

FIGURE, TILE, HOSE = 56, (210, 68), 34  # These stand over a rod, under it, and under that.


class Neighbours(CabinetPart):
    def set_up(self) -> None:
        self._found: list[Neighbour] = []
        self._rods: list[tuple[str, tuple[int, ...]]] = []

    def is_wanted(self, reading: Reading) -> bool:
        is_free = self.state.asker is not None and not self.state.scene.staged_card
        return reading.focus == Focus.NEIGHBOURS and is_free

    def take_reading(self, reading: Reading) -> None:
        state, asker = self.state, self.state.asker or 0
        self._found = found = neighbours(state)
        pieces = state.pieces[asker], *(each.token.label for each in found)
        rods = reading.embeddings([self.inputs.ids[asker], *(each.token.id for each in found)])
        self._rods = list(zip(map(self.words.piece, pieces), map(stripes_of, rods), strict=True))

    def _column(self, zone: QRectF, rank: int) -> QRectF:
        pitch = zone.width() / (NEIGHBOURS + 1)
        return QRectF(zone.left() + pitch * rank, zone.top(), pitch, zone.height() - HOSE)

    def draw(self, surface: Surface) -> None:
        zone = self.layout.frame.rods
        if (height := zone.height() - FIGURE - TILE[1] - HOSE - 8) < 40:
            return
        with surface.faded(clamp((height - 40) / 40)):
            own = self._column(zone, 0)
            ends = (
                QPointF(self.layout.asker_x, zone.bottom()),
                QPointF(own.center().x(), own.bottom()),
            )
            surface.once(zone, lambda on: draw_hose(on, *ends))
            for rank, (piece, stripes) in enumerate(self._rods):
                column = self._column(zone, rank)
                x, metal = column.center().x(), "face-sort" if rank else "face-sort-silver"
                draw_rod(
                    surface, QRectF(x - WIDTH / 2, zone.top() + FIGURE, WIDTH, height), stripes
                )
                tile = metal, piece, *TILE, 40
                surface.stamp(sort_bounds(*TILE), x, column.bottom(), draw_tile, *tile)
                if rank:
                    figure = signed(self._found[rank - 1].likeness)
                    stamp_figure(surface, figure, x, zone.top() + 42, Style(40, theme.SILK_CORE))
                elif self._found:
                    name = self.words("deep.likeness")
                    stamp_figure(surface, name, x, zone.top() + 40, Style(30, theme.GILT))

    def targets(self) -> list[Target]:
        def put_in(token: int, _: QPointF) -> None:
            deep_actions.put_in(self.state, token)

        return [
            Target(
                f"neighbour.{rank}",
                self._column(self.layout.rest.rods, rank),
                partial(put_in, each.token.id),
                focusable=True,
                label=f"{self.words.symbol(each.token.label)} {signed(each.likeness)}",
            )
            for rank, each in enumerate(self._found, start=1)
        ]
