"""The fronts of the storeys: racks of heads, barrels of MLPs, and folded layers."""

import math
from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.arrangement import Kind, Opens, Storey
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.cabinet.travel import CRANKED
from attn_machine.exhibit.changes import actions, cabinet_actions, deep_actions
from attn_machine.exhibit.game.table import round_number
from attn_machine.exhibit.scene import Focus, Route
from attn_machine.model.ablation import Component, Mlp
from attn_machine.model.shape import Head
from attn_machine_assets import dimensions as size
from attn_machine_ui.cabinet.base import FITTINGS, VELVET, CabinetPart, cut_down, send
from attn_machine_ui.cabinet.storeys import BARREL, FOLD, RACK, SHELF
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.drawing.sprites import sprite_box
from attn_machine_ui.staging.fittings import stamp_figure, tag
from attn_machine_ui.staging.part import Target

RAILS, RAIL = 4, size.CASE_RAIL[1]
END_CAP = 66  # No hoop stands this near a barrel's end.
HOOPS_FROM = 24  # Round narrower slots, they would hide the barrel.
FINGER = 56
WHOLE_RACK = QRectF(0, 0, size.CASE_RAIL[0], RACK)
NAME, NUMERAL = Style(24, theme.GLINT), Style(20, theme.SMALL_PRINT)
LABEL, TAB = 200, 28  # These are the widths of a fold's name, and at least of each layer's number.


class StoreyFronts(CabinetPart):
    depth = FITTINGS

    def set_up(self) -> None:
        self._storeys: list[Storey] = []
        self._out = self.glide()  # [storey, rail]: it is 1 for a part that is pulled out.
        self._out.seconds = 0.9
        self._has_asker = self._has_leaves = False
        self._lit: dict[
            int, tuple[tuple[int, ...], str]
        ] = {}  # by storey: its rails, and their name

    def is_wanted(self, reading: Reading) -> bool:
        return reading.swap is None

    def take_reading(self, reading: Reading) -> None:
        self._storeys = reading.storeys
        self._has_asker = reading.askers_slot is not None
        self._has_leaves = reading.arrangement.opens == Opens.FOLD
        pulled = self.inputs.pulled
        self._lit = dict(self._heads_in_hand(reading))
        send(self._out, [[part in pulled for part in self._parts_of(s)] for s in reading.storeys])

    def _heads_in_hand(self, reading: Reading) -> Iterator[tuple[int, tuple[tuple[int, ...], str]]]:
        """Each rail is a head. Those whose threads are on show are lit, and named."""
        state = self.state
        for n in reading.open_storeys:
            storey = reading.storeys[n]
            if storey.kind != Kind.HEADS or (head := reading.head_in(storey.layer)) is None:
                continue
            heads = state.thread_heads() if head == self.selection.lifted else [head]
            heads = [
                h for h in heads if h in self._parts_of(storey) and h not in self.inputs.pulled
            ]
            is_named = state.drawn_whole and state.scene.tour.route != Route.MINUTE
            is_named &= not round_number(state.scene)  # The game never speaks of heads.
            numbers = ", ".join(str(each.number + 1) for each in heads)
            entry = "cabinet.rails" if len(heads) > 1 else "cabinet.rail"
            name = self.words(entry, numbers=numbers) * (is_named and not state.scene.staged_card)
            if heads and reading.focus not in CRANKED:
                yield n, (tuple(each.number % RAILS for each in heads), name)

    def _parts_of(self, storey: Storey) -> list[Component]:
        """A rack has four rails. In a wider layer, they are the four round the head in hand."""
        if storey.kind != Kind.HEADS:
            return [Mlp(storey.layer)] * RAILS
        lifted = self.selection.lifted
        first = lifted.number // RAILS * RAILS if lifted else 0
        return [Head(storey.layer, first + rail) for rail in range(RAILS)]

    def draw(self, surface: Surface) -> None:
        for storey, area in zip(self._storeys, self.layout.frame.storeys, strict=True):
            if storey.kind == Kind.MLP and self._has_asker:
                with surface.faded(clamp(2 - area.height() / BARREL)):
                    surface.sprite("case-cell", self.layout.asker_x, area.center().y())

    def body_look(self) -> Hashable:
        lit, is_free = tuple(self._lit.items()), self.state.beat is None
        return tuple(self._storeys), self._out.version, self._names_folds, is_free, lit

    @property
    def _names_folds(self) -> bool:
        """A card would cut across a fold's label, and one that is drawn out has its own."""
        return self.is_in_reach and not self._has_leaves

    def draw_body(self, surface: Surface) -> None:
        frame = self.layout.frame
        for n in reversed(range(len(self._storeys))):
            storey, area, out = self._storeys[n], frame.storeys[n], self._out.now[n].tolist()
            if storey.kind == Kind.HEADS:
                self._draw_rack(surface, n, out)
            elif storey.kind == Kind.MLP:
                self._draw_barrel(surface, area, out[0])
            elif area.height() > 8 and storey.layers:
                self._draw_fold(surface, area, storey.layers)

    def _draw_rack(self, surface: Surface, n: int, out: list[float]) -> None:
        frame = self.layout.frame
        area = frame.storeys[n]
        if area.height() > RACK + 1:
            with surface.clipped(frame.under_rack(n).adjusted(0, 0, 0, 16)):
                cut_down(surface, "case-shelf", size.CASE_SHELF, frame.shelf(n))
        with surface.clipped(area.adjusted(0, 0, 0, 8)):
            # Each rail is drawn over the shadow of the one above it.
            for rail, share in reversed(list(enumerate(out))):
                left = area.left() + share * (area.width() + 12)
                surface.sprite("case-rail", left, area.top() + RACK - RAIL * (rail + 1), 1, 0.8)
        rails, name = self._lit.get(n, ((), ""))
        if rails:
            still_in = tuple(rail for rail, share in enumerate(out) if not share)
            with surface.clipped(area):
                surface.stamp(WHOLE_RACK, area.left(), area.top(), _draw_lights, still_in, rails)
        if name:
            plate = QRectF(area.left() + 4, area.top(), width_of(name, NAME) + 20, RACK + 8)
            tag(surface, plate, theme.ENAMEL)
            stamp_figure(surface, name, plate.left() + 10, plate.center().y() + 7, NAME, LEFT)

    def _draw_barrel(self, surface: Surface, area: QRectF, out: float) -> None:
        opened = clamp((area.height() - BARREL) / BARREL)
        with surface.faded(1 - 0.85 * out):
            if opened < 1:
                self.strip(surface, area.center().y(), BARREL - 4, self._draw_shut_barrel)
            if opened:
                with surface.faded(opened):
                    cut_down(surface, "case-window", size.CASE_WINDOW, area)

    def _draw_shut_barrel(self, surface: Surface, y: float = 0) -> None:
        """Hoops part the letters, since each goes through an MLP alone."""
        works, edges = self.layout.frame.works, self.layout.edges
        barrel = QRectF(works.left(), y - BARREL / 2, works.width(), BARREL)
        cut_down(surface, "case-barrel", size.CASE_BARREL, barrel)
        clear = (edges > barrel.left() + END_CAP) & (edges < barrel.right() - END_CAP)
        clear[1:] &= np.diff(edges) >= HOOPS_FROM
        surface.scatter(sprite_box("case-hoop"), ((0, x, y) for x in edges[clear].tolist()), _hoop)

    def _draw_fold(self, surface: Surface, area: QRectF, layers: range) -> None:
        """It has a leaf for each layer, as many as fit."""
        surface.fill(area, colour(theme.ENAMEL))
        for y in np.linspace(area.top(), area.bottom() - 2, min(len(layers), 7) + 1).tolist():
            surface.fill(QRectF(area.left(), y, area.width(), 2), colour(theme.DULL_BRASS))
        if not self._names_folds:
            return
        label = self._name_of(layers)
        surface.fill(
            QRectF(area.left() + 8, area.top() + 2, 190, area.height() - 4), colour(theme.ENAMEL)
        )
        stamp_figure(
            surface, label, area.left() + 20, area.center().y() + 7, Style(22, theme.GILT), LEFT
        )
        if self.state.beat is None:  # A touch on a number brings that layer out.
            pitch = self._tab_pitch(area)
            for layer in layers[:: math.ceil(TAB / pitch)]:
                x = area.left() + LABEL + pitch * (layer + 0.5)
                surface.fill(QRectF(x - 14, area.top() + 4, 28, FOLD - 8), colour(theme.ENAMEL))
                stamp_figure(surface, str(layer + 1), x, area.center().y() + 6, NUMERAL)

    def _name_of(self, layers: range) -> str:
        entry = "cabinet.folded" if len(layers) > 1 else "cabinet.layer"
        return self.words(entry, first=layers.start + 1, last=layers.stop, layer=layers.stop)

    def _tab_pitch(self, fold: QRectF) -> float:
        return (fold.width() - LABEL - 8) / self.shape.n_layers

    def _fold_target(self, n: int, fold: QRectF, layers: range) -> Target:
        """A touch on its label brings out its nearest layer."""
        state, in_hand = self.state, self.layout.reading.layer
        nearest = actions.within(in_hand - layers.start, len(layers)) + layers.start

        def slide(point: QPointF) -> None:
            along = (point.x() - fold.left() - LABEL) / self._tab_pitch(fold)
            deep_actions.go_to_layer(state, nearest if along < 0 else int(along))

        return Target(
            f"fold.{n}",
            fold.adjusted(0, (FOLD - FINGER) / 2, 0, (FINGER - FOLD) / 2),
            slide,
            slide,
            focusable=True,
            step=lambda by: deep_actions.go_to_layer(state, in_hand + by if by else nearest),
            label=self._name_of(layers),
            spot=QPointF(fold.left() + LABEL / 2, fold.center().y()),
        )

    def targets(self) -> list[Target]:
        """In free play, a touch opens a storey, or shuts the one that is open."""
        state, rest, reading = self.state, self.layout.rest, self.layout.reading
        if state.beat is not None or self._has_leaves:
            return []

        def target(name: str, area: QRectF, label: str, act: partial[None]) -> Target:
            spare = max(0, FINGER - area.height()) / 2
            box = area.adjusted(0, -spare, 0, spare)
            return Target(name, box, lambda _: act(), focusable=True, label=label)

        opening, found = partial(cabinet_actions.open_part, state), []
        for n, storey in enumerate(self._storeys):
            area, layer = rest.storeys[n], storey.layer
            if storey.kind == Kind.FOLDED and storey.layers:
                found.append(self._fold_target(n, area, storey.layers))
            elif storey.kind != Kind.FOLDED:
                is_heads = storey.kind == Kind.HEADS
                focus = Focus.DIALS if is_heads else Focus.MLP
                shut = Focus.FACE if state.drawn_whole else Focus.THREAD
                is_open = n in reading.open_storeys and reading.focus == focus
                act = partial(opening, shut) if is_open else partial(opening, focus, layer)
                label = self.words("name.heads" if is_heads else "name.mlp", layer=layer + 1)
                front = area.adjusted(0, 0, 0, -SHELF) if is_open and is_heads else area
                found.append(target(f"storey.{n}", front, label, act))
        if state.drawn_whole:
            focus = Focus.FACE if reading.arrangement.opens == Opens.RODS else Focus.RODS
            area = rest.rods | rest.stretches[0]
            rods = target("storey.rods", area, self.words("cabinet.rods"), partial(opening, focus))
            found.append(rods)
        return found


def _hoop(canvas: Canvas, _: int) -> None:
    canvas.sprite("case-hoop", 0, 0)


def _draw_lights(canvas: Canvas, rails: tuple[int, ...], lit: tuple[int, ...]) -> None:
    for rail in rails:
        bar = QRectF(0, RACK - RAIL * (rail + 1), WHOLE_RACK.width(), RAIL - 1.5)
        ink = colour(theme.GLINT) if rail in lit else colour(VELVET, 150)
        canvas.shape(ink).drawRoundedRect(bar, 2, 2)
