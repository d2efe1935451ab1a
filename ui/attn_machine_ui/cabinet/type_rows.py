"""The text as a row of type, with the ghost of the best guess at its end."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import (
    actions,
    cabinet_actions,
    card_actions,
    deep_actions,
    own_name,
    writing_actions,
)
from attn_machine.exhibit.game.table import round_number
from attn_machine.exhibit.measuring.patching import two_texts
from attn_machine.exhibit.measuring.subjects import place_sought
from attn_machine.exhibit.piece_names import START
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import Hold
from attn_machine.exhibit.tour import route
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import WORKING, percent
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.pieces import draw_ghost_piece, draw_tile, text_width, write_piece
from attn_machine_ui.staging.sorts import draw_ghost, draw_sort, sort_bounds

BAND = 0.5  # The label that joins the pieces of one character has this share of a tile's height.
SHADE = "#14213d"  # It is the blue of the baffle.
BRASS, SILVER, JADE = "face-sort", "face-sort-silver", "face-sort-jade"
Look = tuple[Hashable, ...]


class TypeRow(CabinetPart):
    """A subclass lists what stands in each run of slots, and how it is drawn."""

    depth = IN_FRONT

    def set_up(self) -> None:
        self.sorts: list[tuple[range, int, Callable[..., None], Look]] = []
        self._crossed: tuple[int, ...] = ()
        self._ringed: list[int] = []
        self._baffled = range(0)
        self._guess, self._chance, self._count, self._height = "", "", 0, 1.0

    @property
    def is_in_sight(self) -> bool:
        return self.layout.shows_type

    @property
    def is_in_reach(self) -> bool:
        return True

    def take_reading(self, reading: Reading) -> None:
        card, texts = self.state.scene.staged_card, two_texts(self.state)
        best = next(iter(reading.guesses(1)), None)
        # A touch on a large model's ghost sets its own best guess, whatever the glasses hold.
        if not self.state.drawn_whole and (best or (reading.swap and not self.state.working)):
            best = self.state.best_guess()
        self._guess = best.symbol if best else WORKING if self.state.working else "?"
        self._chance = percent(best.chance) if best else ""
        self._count, self._height = len(reading.labels), self.layout.rest.type_height
        self._ringed = [card.key] if isinstance(card, cards.Score) else []
        if texts:
            self._ringed = list({*texts.swap.old, reading.twin_start + texts.changed})
        if reading.focus == Focus.LOOKERS and (sought := place_sought(self.state)) is not None:
            self._ringed = [sought]
        self.sorts, self._crossed = [], ()
        hides = reading.arrangement.dials and reading.asker is not None
        self._baffled = range((reading.asker or 0) + 1, self._count) if hides else range(0)
        self.set_type(reading)

    def set_type(self, reading: Reading) -> None:
        raise NotImplementedError

    def put(self, slots: range | int, draw: Callable[..., None], *look: Hashable) -> None:
        """`draw` is given `look`, and then the width and the height."""
        run = range(slots, slots + 1) if isinstance(slots, int) else slots
        width = sum(self.layout.widths[run.start : run.stop])
        self.sorts.append((run, width, draw, (*look, width, self._height)))

    def draw(self, surface: Surface) -> None:
        """Each sort is lettered at its size at rest, and squeezed while the row makes way."""
        layout, frame, height = self.layout, self.layout.frame, self._height
        edges = layout.edges.tolist()
        if self._count and not layout.shows_works:  # A light wall would show between the sorts.
            backing = layout.box(0) | layout.box(self._count - 1)
            surface.fill(backing.adjusted(4, 2, -4, 0), colour(theme.ENGRAVING))
        with surface.squashed(round(frame.type_height / height, 2)):
            for run, width, draw, look in self.sorts:
                left, right = (edges[min(n, len(edges) - 1)] for n in (run.start, run.stop))
                squeeze = 1 if abs(right - left - width) < 2.5 else round((right - left) / width, 2)
                if squeeze > 0:
                    x, bounds = (left + right) / 2, sort_bounds(width, height)
                    surface.stamp(bounds, x, frame.foot, draw, *look, squeeze=squeeze)
        if self._baffled:  # The silver letter cannot see these.
            hidden = layout.box(self._baffled[0]) | layout.box(self._baffled[-1])
            surface.fill(hidden, colour(SHADE, 165))
        for box in map(layout.box, self._crossed):
            surface.stamp(QRectF(-18, -18, 36, 36), box.center().x(), box.top() - 4, _draw_cross)
        for box in map(layout.box, self._ringed):
            ring = QPainterPath()
            ring.addRoundedRect(box.adjusted(0, -5, 0, 2), 8, 8)
            surface.outline(ring, pen(theme.SILK_CORE, 5))

    def targets(self) -> list[Target]:
        layout, state, reading = self.layout, self.state, self.layout.reading
        if (layout.holds_a_name and not reading.arrangement.knob) or round_number(state.scene):
            return []
        first, ghost = layout.box_at_rest(0), layout.box_at_rest(self._count)
        row = first | layout.box_at_rest(max(0, self._count - 1))

        def slot(point: QPointF) -> int:
            return actions.within(layout.slot_at(point.x()), len(state.shown))

        def choose(point: QPointF) -> None:
            (deep_actions.touch_word if seeks else card_actions.touch_letter)(state, slot(point))

        def aim(point: QPointF) -> None:
            actions.aim(state, slot(point))

        def move(point: QPointF) -> None:
            """Tiles differ in width, so one moves only where it would land under the finger."""
            place, asker = slot(point), state.asker or 0
            box, width = layout.box_at_rest(place), layout.width(asker)
            place += place < asker and point.x() > box.left() + width
            place -= place > asker and point.x() < box.right() - width
            cabinet_actions.move_letter(state, place)

        def change(point: QPointF) -> None:
            place = layout.slot_at(point.x())
            cabinet_actions.change_letter(
                state, place - reading.twin_start * (place >= len(state.shown))
            )

        def step(by: int) -> None:
            if reading.twins:
                cabinet_actions.change_letter(state, reading.twins.changed + by)
            elif seeks:
                deep_actions.seek(state, (place_sought(state) or 0) + by)
            else:
                card_actions.touch_letter(state, (state.asker or 0) + by)

        aims = reading.arrangement.knob and state.drawn_whole
        moves = reading.focus in (Focus.RODS, Focus.CLOCKS) and not state.scene.staged_card
        seeks = reading.focus == Focus.LOOKERS and not state.scene.staged_card
        press = change if reading.twins else aim if aims else choose
        # The letter before the asker is still part of what is being copied, so its thread tells.
        marked = (state.asker or 2) - 1
        marked = reading.twin_start + reading.twins.changed if reading.twins else marked
        spot = layout.box_at_rest((state.asker or 0) if moves else marked)
        drag = aim if aims else move if moves else None
        is_a_stop = bool(self._count) and not (aims or state.scene.staged_card)
        found = [
            Target(
                "row",
                row,
                press,
                drag,
                is_a_stop,
                step,
                label=self.words("label.asker"),
                spot=spot.center(),
            )
        ]
        if not (layout.holds_a_name or reading.twins):
            label = self.words(
                "label.ghost", symbol=self.words.symbol(self._guess), chance=self._chance
            )
            found.insert(
                0,
                Target(
                    "ghost",
                    ghost,
                    self._take_guess,
                    focusable=True,
                    label=label,
                    spot=ghost.center(),
                ),
            )
            beyond = ghost | layout.box_at_rest(len(layout.widths))
            found.append(Target("slots", beyond, self._take_guess))
            if (hold := state.hold) and hold.letter is None:  # A finger may go on tapping there.
                held = QRectF(
                    hold.x - ghost.width() / 2, ghost.top(), ghost.width(), ghost.height()
                )
                found.insert(1, Target("held ghost", held, self._take_guess))
        return found

    def _take_guess(self, point: QPointF) -> None:
        with self.state.holding(Hold(None, point.x(), point.y())):
            writing_actions.take_guess(self.state)


class LetterRow(TypeRow):
    def set_type(self, reading: Reading) -> None:
        state, layout, end = self.state, self.layout, len(reading.labels)
        result, at_end = own_name.result(state), self.selection.letter is None
        metals = dict.fromkeys((state.asker, reading.askers_slot), SILVER)
        metals |= dict.fromkeys((*result.guessed, *route.written(state)), JADE)
        for slot in range(end, len(layout.widths)):
            self.put(slot, draw_sort, "face-blank", "")
        for slot, label in enumerate(reading.labels):
            if label is not None:
                self.put(slot, draw_sort, metals.get(slot, BRASS), label)
        written, wanted = reading.run_on
        if not reading.twins and (at_end or not layout.holds_a_name):
            for slot, guess in enumerate(written or [self._guess * at_end], start=end):
                self.put(slot, draw_ghost, guess)
        wrong = (
            end + n
            for n, pair in enumerate(zip(written, wanted, strict=False))
            if len(set(pair)) > 1
        )
        self._crossed = (*result.missed, *wrong)

    def describe(self) -> dict[str, str]:
        return {self.words("name.type"): "".join(self.state.shown)} if self.stands else {}


class PieceRow(TypeRow):
    def set_type(self, reading: Reading) -> None:
        state, layout, words = self.state, self.layout, self.words
        joined = [
            run for run in state.machine.tokenizer.clusters(self.inputs.tokens) if len(run) > 1
        ]
        parts = {place: f"{n}/{len(run)}" for run in joined for n, place in enumerate(run, start=1)}
        for place, piece in enumerate(state.pieces):
            metal = (
                SILVER if place == state.asker else "face-sort-aged" if piece == START else BRASS
            )
            draw = _draw_part if place in parts else _draw_piece
            self.put(place, draw, metal, parts.get(place, layout.pieces[place]), layout.piece_size)
        for run in joined:
            self.put(run, _draw_band, words.piece(state.shown[run[-1]]))
        guess = words.piece(self._guess) * (self.selection.letter is None)
        self.put(len(state.pieces), draw_ghost_piece, guess, max(layout.piece_size, 40))

    def describe(self) -> dict[str, str]:
        words = self.words
        spoken = (words.symbol(p) if p == START else words.piece(p) for p in self.state.pieces)
        return {words("access.pieces"): " | ".join(spoken)} if self.stands else {}


def _draw_cross(canvas: Canvas) -> None:
    canvas.shape(colour(theme.REMOVED_INK), pen(theme.IVORY, 2)).drawEllipse(QPointF(), 15, 15)
    for rise in (-6, 6):
        canvas.line(-6, rise, 6, -rise, pen(theme.WHITE, 3))


def _draw_piece(
    canvas: Canvas, sprite: str, piece: str, size: int, width: float, height: float
) -> None:
    draw_tile(canvas, sprite, piece, width, height, size)


def _draw_part(
    canvas: Canvas, sprite: str, piece: str, size: int, width: float, height: float
) -> None:
    """A piece that is only a part of a character has its number at its foot."""
    draw_tile(canvas, sprite, "", width, height, size)
    if text_width(piece, 20) <= width - 6:
        style = Style(min(size, round(0.3 * height)), theme.ENGRAVING, bold=True)
        write_piece(canvas, piece, 0, -0.12 * height, style, width - 6)


def _draw_band(canvas: Canvas, characters: str, width: float, height: float) -> None:
    band = QRectF(-width / 2 + 7, -0.94 * height, width - 14, BAND * height)
    canvas.shape(colour(theme.PAPER), pen(theme.DARK_BRASS, 1.5)).drawRoundedRect(band, 5, 5)
    style = Style(round(0.82 * band.height()), theme.ENGRAVING)
    write_piece(canvas, characters, 0, band.bottom() - 0.2 * band.height(), style, band.width())
