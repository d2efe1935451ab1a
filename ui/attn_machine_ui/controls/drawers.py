"""Every drawer but the keyboard's. They give a finger-sized way to every small part."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF

from attn_machine.exhibit.scene import Drawer
from attn_machine.model.shape import Head
from attn_machine_ui.action_table import lamp_board, machine
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.staging.buttons import (
    DRAWER_ROW,
    LARGE,
    Button,
    Control,
    Fitting,
    Legend,
    Slider,
    draw_fittings,
    targets_of,
)
from attn_machine_ui.staging.layout import WIDTH
from attn_machine_ui.staging.part import CONTROLS, Layer, Part, Room
from attn_machine_ui.staging.rows import SPARE, Item, Sized, row
from attn_machine_ui.staging.scales import drum_scale, temperature_slider
from attn_machine_ui.staging.staging import open_drawer

TRACK_TOP = DRAWER_ROW + LARGE / 2 - 5

# Where things stand in each drawer, as left and width.
LAYER_NAME, LAYER_HEADS, LAYER_PITCH = (150, 140), (296, 320), 490
PULLING, PARTS = (1150, 540), (1700, 196)
STEP_NAME, DRUM_BUTTONS, DRUM_TRACK, PLAYING = (60, 350), (430, 750), (540, 530), (1220, 676)
CRANKING, HEAT_NAME = (60, 520), (640, 260)
COLD, HEAT_TRACK, HOT = (940, 300), (1270, 400), (1700, 160)
ASKER_BUTTONS, ASKER_NAME, INSIDES = (130, 440), (204, 292), (630, 1160)
WHOLE_ROW = 24, WIDTH - 48
_PULLING = Sized(None, 24), Sized(machine.PULL, 310), Sized(machine.RESTORE, 210)
UNDER_THE_LAMPS: dict[Drawer | None, Sequence[Item]] = {
    Drawer.SENTENCES: lamp_board.SENTENCES,
    Drawer.HEADS: [*lamp_board.LIGHTINGS, *_PULLING],
    Drawer.LABELS: [*lamp_board.INSIDES, lamp_board.SWAP],
}


def _track(left: float, width: float) -> QRectF:
    return QRectF(left, TRACK_TOP, width, 10)


class Drawers(Part):
    room = Room.MACHINE | Room.CABINET

    def follow(self) -> None:
        makers = {
            Drawer.HEADS: self._heads,
            Drawer.TRAINING: self._training,
            Drawer.WRITING: self._writing,
            Drawer.LABELS: self._labels,
        }
        drawer = open_drawer(self.state)
        self._fittings: Sequence[Fitting] = []
        if drawer in UNDER_THE_LAMPS and not self.state.drawn_whole:
            self._fittings = self._row(UNDER_THE_LAMPS[drawer], *WHOLE_ROW)
        elif drawer in makers:
            self._fittings = makers[drawer]()

    def _row(self, items: Sequence[Item], left: float, width: float) -> list[Button]:
        return row(self, items, left, DRAWER_ROW, width, 10, LARGE)

    def _heads(self) -> list[Fitting]:
        controls: list[Control] = []
        labels = []
        for layer in range(self.shape.n_layers):
            along, name = LAYER_PITCH * layer, self.words("label.layer", layer=layer + 1)
            lifts = (machine.lift(Head(layer, n)) for n in range(self.shape.n_heads))
            labels.append(Legend(name, LAYER_NAME[0] + along, LAYER_NAME[1]))
            controls += self._row(
                [Sized(lift, LARGE) for lift in lifts], LAYER_HEADS[0] + along, LAYER_HEADS[1]
            )
        return [
            *controls,
            *self._row([machine.PULL, Sized(machine.RESTORE, 210)], *PULLING),
            *self._row([machine.SHOW_PARTS], *PARTS),
            *labels,
        ]

    def _training(self) -> list[Fitting]:
        words, step, track = self.words, f"{self.inputs.step:,}", _track(*DRUM_TRACK)
        slider = Slider(
            "slider", track, drum_scale(self.state), words("label.slider"), "step", step
        )
        play, chart = replace(machine.PLAY, shows=True), Sized(machine.SHOW_CHART, 260)
        buttons = (
            *self._row([machine.DRUM_BACK, SPARE, machine.DRUM_ON], *DRUM_BUTTONS),
            *self._row([play, chart], *PLAYING),
        )
        return [slider, *buttons, Legend(words("label.step", step=step), *STEP_NAME)]

    def _writing(self) -> list[Fitting]:
        words, slider = self.words, temperature_slider(self.state, _track(*HEAT_TRACK))
        label = words("writing.temperature", temperature=slider.reading)
        buttons = self._row([machine.ONE_LETTER, machine.RUN_ON], *CRANKING)
        return [
            *buttons,
            slider,
            Legend(label, *HEAT_NAME),
            Legend(words("writing.cold"), *COLD),
            Legend(words("writing.hot"), *HOT),
        ]

    def _labels(self) -> list[Fitting]:
        mlps = map(machine.open_mlp, range(self.shape.n_layers))
        insides = machine.SHOW_SCORE, machine.SHOW_PLATE, machine.SHOW_TUBE
        return [
            *self._row([machine.ASKER_BACK, SPARE, machine.ASKER_ON], *ASKER_BUTTONS),
            *self._row([*insides, *mlps], *INSIDES),
            Legend(self.words("label.asker"), *ASKER_NAME),
        ]

    def layers(self) -> list[Layer]:
        return [Layer(CONTROLS, self._draw, self._depends, lambda: targets_of(self._fittings))]

    def _depends(self) -> object:
        return self._fittings, self.staging.drawn_out

    def _draw(self, surface: Surface) -> None:
        draw_fittings(surface, self._fittings, self.staging.drawn_out)
