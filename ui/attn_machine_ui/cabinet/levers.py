"""A large model's handles: one that pulls the open MLP, or one for each part that leads."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.board import LEADERS, leaders
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import actions, cabinet_actions
from attn_machine.exhibit.scene import Focus
from attn_machine.model.ablation import Component, Mlp
from attn_machine.model.shape import Head
from attn_machine_ui.cabinet.base import FITTINGS, CabinetPart
from attn_machine_ui.cabinet.handles import THROW, draw_handle
from attn_machine_ui.cabinet.storeys import CEILING, RIGHT_WITH_HANDLES, Frame
from attn_machine_ui.drawing.canvas import LEFT, Surface
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.i18n.words import percent, with_sign
from attn_machine_ui.narration.captions import part_name
from attn_machine_ui.staging.fittings import stamp_figure
from attn_machine_ui.staging.part import Target

STEM, WIDTH = 46, 196


class Lever(NamedTuple):
    part: Component
    name: str
    figure: str = ""
    is_lit: bool = False
    is_out: bool = False


class Levers(CabinetPart):
    depth = FITTINGS

    def set_up(self) -> None:
        self._levers: list[Lever] = []
        self._barrel: int | None = None  # If an MLP is open, this is its storey.
        self._out = self.glide()
        self._out.seconds = 0.4

    def is_wanted(self, reading: Reading) -> bool:
        return reading.arrangement.handles

    def take_reading(self, reading: Reading) -> None:
        words, pulled, lifted = self.words, self.inputs.pulled, self.selection.lifted
        self._barrel = reading.open_storeys[0] if reading.focus == Focus.MLP else None
        if self._barrel is not None:
            mlp = Mlp(reading.layer)
            self._levers = [Lever(mlp, part_name(mlp, words), "", True, mlp in pulled)]
            self._out.to(mlp in pulled)
            return
        self._out.jump(0)
        figure = percent if reading.focus == Focus.LOOKERS else partial(with_sign, decimals=1)
        self._levers = [
            Lever(part, part_name(part, words), figure(amount), part == lifted, part in pulled)
            for part, amount in leaders(self.state)
        ]

    def _knob(self, frame: Frame, rank: int) -> QPointF:
        pitch = (frame.foot - CEILING) / LEADERS
        y = CEILING + pitch * (rank + 0.6)
        y = y if self._barrel is None else frame.storeys[self._barrel].center().y()
        return QPointF(frame.right + STEM, round(y))

    def draw(self, surface: Surface) -> None:
        frame = self.layout.frame
        with surface.faded(clamp(1 - (frame.right - RIGHT_WITH_HANDLES) / 80)):
            for rank, lever in enumerate(self._levers):
                at = self._knob(frame, rank) + QPointF(THROW * float(self._out), 0)
                number = str(lever.part.number + 1) if isinstance(lever.part, Head) else ""
                draw_handle(surface, frame.right, at, number, lever.is_lit, lever.is_out)
                name = Style(24, self.theme.accent)
                surface.text(lever.name, frame.right + 12, at.y() - 36, name, LEFT, WIDTH - 12)
                if lever.figure:
                    ink = self.theme.heading if lever.is_lit else self.theme.body
                    style = Style(36, ink, lever.is_lit)
                    stamp_figure(surface, lever.figure, at.x() + 40, at.y() + 12, style, LEFT)

    def targets(self) -> list[Target]:
        rest, found = self.layout.rest, []
        for rank, lever in enumerate(self._levers):
            knob = self._knob(rest, rank)
            verb = "deep.put_back" if lever.is_out else "deep.pull"
            told = lever.figure or self.words(verb)
            found.append(
                Target(
                    f"lever.{rank}",
                    QRectF(rest.right, knob.y() - 58, WIDTH, 92),
                    partial(self._touch, lever.part),
                    focusable=True,
                    label=f"{lever.name}: {told}",
                    spot=knob + QPointF(THROW * float(self._out.target), 0),
                )
            )
        return found

    def _touch(self, part: Component, _: QPointF) -> None:
        """A ranked handle does not pull, for the ranks would then change under the finger."""
        if self._barrel is not None:
            actions.toggle_pulled(self.state, part)
        elif isinstance(part, Head):
            actions.choose_head(self.state, part)
        else:
            cabinet_actions.open_part(self.state, Focus.MLP, part.layer)
