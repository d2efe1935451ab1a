"""The row of type: what it shows, and what a touch on it does."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.changes import actions, writing_actions
from attn_machine.exhibit.state import Hold
from attn_machine.probes import readings
from attn_machine_assets.dimensions import BED_WIDTH, KEY_SIZE, SORT_RISE, SORT_Z
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.parts.brass_type import loupes, sorts
from attn_machine_ui.parts.brass_type.loupes import ROW_LEFT, ROW_TOP, Loupe
from attn_machine_ui.staging.fittings import stamp_figure, tag
from attn_machine_ui.staging.layout import place
from attn_machine_ui.staging.part import FRONT, Context, Layer, Part, Target

DROP = 22  # from how high a new letter falls into its slot
CROWDED_FROM = 28  # slots; then the row needs its loupes
GHOST_TAG = Style(28, theme.CHANCE_INK, bold=True)


class BrassType(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._text: tuple[str, ...] = ()
        self._count = self.motion.quick()
        self._fallen = ""  # the letter that is falling off the front
        self._falling = self.motion.quick()

    def follow(self) -> None:
        old, text = self._text, self.state.shown
        if len(text) == self.shape.n_ctx and text != old and text[:-1] == old[1:]:
            self._fallen = old[0]
            self._falling.jump(1)
            self._falling.to(0)
        self._text = text
        self._count.to(len(text))
        self._best = self.state.best_guess()
        self._source = self._find_source()
        self._loupes = self._lay_out_loupes()

    def describe(self) -> dict[str, str]:
        asker, words = self.state.asker, self.words
        asks = "" if asker is None else f"{asker + 1}, {words.symbol(self._text[asker])}"
        return {words("name.type"): "".join(self._text), words("label.asker"): asks}

    def layers(self) -> list[Layer]:
        return [Layer(FRONT, self._draw, self._depends, self._targets)]

    def _depends(self) -> object:
        glides = self._count.version, self._falling.version, self.bed.across
        ghost = self._best, self.state.scene.tour.covered, self.selection.letter, self.state.hold
        return self._text, glides, ghost, self._source, self._loupes

    # What stands where.

    def _find_source(self) -> int | None:
        """The letter at the far end of the thickest thread, unless that would spoil a bet."""
        head, asker = self.selection.lifted, self.state.asker
        if head is None or asker is None or self.state.scene.tour.covered:
            return None
        return readings.most_attended(self.state.trace, head, asker)

    def _lay_out_loupes(self) -> list[Loupe]:
        asker, hold, pin = self.state.asker, self.state.hold, None
        if asker is None or self.bed.slots < CROWDED_FROM:
            return []
        if hold and hold.y < ROW_TOP:
            pin = len(self._text) if hold.letter is None else hold.letter, hold.x
        subjects = [asker] if self._source is None else [asker, self._source]
        return loupes.lay_out(subjects, len(self._text) + 1, self.bed.settled_pitch, pin)

    @property
    def _guess(self) -> str:
        if self.state.scene.tour.covered:
            return "?"
        return self._best.symbol if self.selection.letter is None else ""

    def _ghost_area(self) -> QRectF:
        bed = self.bed
        slot = min(max(float(self._count), len(self._text)), bed.slots_in_view - 1)
        return sorts.face(ROW_LEFT + bed.slot_x(slot), ROW_TOP, bed.size * bed.squeeze)

    def _held_ghost(self) -> QRectF | None:
        """The ghost moves on with every letter, so it leaves a double where it was tapped."""
        hold = self.state.hold
        if hold is None or hold.letter is not None:
            return None
        if hold.y < ROW_TOP:
            return sorts.face(hold.x, loupes.TOP)
        radius = sorts.RING_RADIUS
        return QRectF(hold.x - radius, hold.y - radius, 2 * radius, 2 * radius)

    def _ghost_words(self, entry: str) -> str:
        if self.state.scene.tour.covered:
            return self.words("label.your_guess")
        if self.selection.letter is not None:
            return self.words("label.to_the_end")
        symbol = self.words.symbol(self._best.symbol)
        return self.words(entry, symbol=symbol, chance=percent(self._best.chance))

    def _ghost_tag(self) -> tuple[str, QRectF] | None:
        """Above the ghost and leaning right, where no tube is lit, if that place is free."""
        label, hold = self._ghost_words("label.ghost_chance"), self.state.hold
        width = width_of(label, GHOST_TAG) + 20
        left = min(self._ghost_area().left() + 8, ROW_LEFT + BED_WIDTH + 76 - width)
        box = QRectF(left, ROW_TOP - 44, width, 36)
        if (hold and hold.letter is None and hold.y < ROW_TOP) or any(
            len(self._text) in loupe.slots or loupe.box.intersects(box) for loupe in self._loupes
        ):
            return None
        return label, box

    # Drawing.

    def _draw(self, surface: Surface) -> None:
        bed, falling, count = self.bed, float(self._falling), float(self._count)
        for slot in range(min(int(count), len(self._text)), bed.slots_in_view):
            surface.sprite("blank", *place(bed.slot_x(slot), SORT_RISE), bed.size)
        if falling:
            with surface.faded(falling):
                self._sort(surface, self._fallen, 3 * falling - 3, -40 * (1 - falling) ** 2, False)
        for slot, symbol in enumerate(self._text[: bed.slots_in_view]):
            landed = clamp(count - slot)
            asks = slot == self.state.asker
            with surface.faded(0.5 + landed / 2 if landed else 0):
                self._sort(surface, symbol, slot + falling, DROP * (1 - landed), asks)
        if not self._text:
            return
        self._draw_ghost(surface)
        for loupe in self._loupes:
            ink = theme.SILVER if self.state.asker in loupe.slots else theme.SILK
            loupes.draw_frame(surface, loupe, bed.pitch, ink)
        for loupe in self._loupes:
            self._fill_loupe(surface, loupe)
        if held := self._held_ghost():
            if held.center().y() > ROW_TOP:
                sorts.stamp_ring(surface, held.center())
            elif not self._loupes:  # or else the loupe's own ghost is pinned there
                sorts.stamp_ghost(surface, self._guess, held.center().x(), held.top(), 1)

    def _sort(self, surface: Surface, symbol: str, slot: float, height: float, asks: bool) -> None:
        bed = self.bed
        x, top = ROW_LEFT + bed.slot_x(slot), ROW_TOP - height
        sorts.stamp_sort(surface, symbol, asks, x, top, bed.size, bed.squeeze)

    def _draw_ghost(self, surface: Surface) -> None:
        x = self._ghost_area().center().x()
        sorts.stamp_ghost(surface, self._guess, x, ROW_TOP, self.bed.size, self.bed.squeeze)
        if tagged := self._ghost_tag():
            (label, box), at_end = tagged, self.selection.letter is None
            ink = theme.CHANCE if at_end else theme.SILVER
            surface.line(x + 4, box.bottom(), x, ROW_TOP, pen(ink, 2))
            tag(surface, box, edge=ink)
            style = GHOST_TAG if at_end else GHOST_TAG._replace(colour=theme.ENGRAVING)
            stamp_figure(surface, label, box.center().x(), box.bottom() - 9, style)

    def _fill_loupe(self, surface: Surface, loupe: Loupe) -> None:
        for slot in loupe.slots:
            tile, asks = loupe.tile(slot), slot == self.state.asker
            if slot == len(self._text):
                sorts.stamp_ghost(surface, self._guess, tile.center().x(), tile.top(), 1)
                continue
            with surface.clipped(tile):
                sorts.stamp_sort(surface, self._text[slot], asks, tile.center().x(), tile.top(), 1)
            if not asks and slot != self._source:
                surface.fill(tile, colour(theme.ENAMEL, 90))

    # Touching.

    def _targets(self) -> list[Target]:
        row = QRectF(ROW_LEFT, ROW_TOP - 12, BED_WIDTH, SORT_Z[1] + 14)
        targets = [Target("type", row, self._choose, drag=self._choose)]
        if not self._text:
            return targets
        # However thin the ghost is, it can be touched by its tag or just to its right.
        ghost, label = self._ghost_area(), self._ghost_words("label.ghost")
        ghost.setWidth(max(ghost.width(), KEY_SIZE))
        targets.insert(0, Target("ghost", ghost, self._tap_ghost, focusable=True, label=label))
        if tagged := self._ghost_tag():
            targets.insert(0, Target("ghost's tag", tagged[1], self._tap_ghost))
        for loupe in self._loupes:
            targets[:0] = (self._tile_target(slot, loupe.tile(slot)) for slot in loupe.slots)
        if (held := self._held_ghost()) and (hold := self.state.hold):
            targets.insert(0, Target("ghost.held", held, lambda _: self._take_guess(hold)))
        return targets

    def _tile_target(self, slot: int, tile: QRectF) -> Target:
        if slot == len(self._text):
            hold = Hold(None, *tile.center().toTuple())
            return Target("ghost's tag", tile, lambda _: self._take_guess(hold))
        return Target(f"type.{slot}", tile, partial(self._choose_in_loupe, slot, tile.center()))

    def _tap_ghost(self, point: QPointF) -> None:
        y = point.y() if point.y() < ROW_TOP else ROW_TOP + sorts.HEIGHT / 2
        self._take_guess(Hold(None, point.x(), y))

    def _take_guess(self, hold: Hold) -> None:
        state = self.state
        with state.holding(hold):
            writing_actions.take_guess(state)

    def _choose_in_loupe(self, slot: int, centre: QPointF, _: QPointF) -> None:
        with self.state.holding(Hold(slot, centre.x(), centre.y())):
            actions.ask(self.state, slot)

    def _choose(self, point: QPointF) -> None:
        actions.ask(self.state, self.bed.slot_at(point.x(), SORT_RISE))
