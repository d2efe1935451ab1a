"""Attention, as threads that arch over a rack of heads, and the beads that they carry."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from attn_machine.arrays import Doubles, Floats
from attn_machine.exhibit.cabinet.arrangement import Kind, Opens
from attn_machine.exhibit.cabinet.reading import Fan, Reading
from attn_machine.exhibit.changes import actions, own_name
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.unattended.autoplay import seconds_each
from attn_machine_assets import dimensions as size
from attn_machine_ui.cabinet.base import CabinetPart, around, send
from attn_machine_ui.cabinet.layout import CaseLayout
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.motion import clamp, ease_both
from attn_machine_ui.drawing.silk import (
    Beads,
    Weave,
    draw_marble,
    draw_thread,
    points_along,
    stripes_of,
    thread_path,
)
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.part import Context, Target
from attn_machine_ui.staging.sorts import draw_sort, sort_bounds

THICKER = View(1.6)  # The threads are this much thicker than on the whole machine.
FAINTEST = 0.004  # A thread with less weight is left out.
STRONGEST = 3  # Over a whole text, each letter shows this many of its threads.
TAG_ROOM = 68
LARGEST_BEAD = 46  # This is the radius of one that carries all of a head's attention.
COURIER = 56, 62  # This is the size of the letter that is seen to be fetched.
SHUT = 60  # Threads fade as their stretch shrinks to this height.
_THREADLESS = Focus.QUERY, Focus.CLOCKS  # Something else stands over their racks.


class Arches(NamedTuple):
    """The room over one rack."""

    floor: float
    height: float
    mouth: float  # The asker's threads end this far above the floor, in the funnel.

    def curves(self, starts: Doubles, ends: Doubles | float, share: float = 1) -> Floats:
        """[thread, the four points of a cubic Bézier curve, xy]. Longer threads arch higher."""
        spans = np.abs(ends - starts)
        loops = 34 * (1 - spans / 20).clip(0)  # A letter's thread to itself is a loop.
        lowest = min(self.height, self.mouth + 44)
        peaks = lowest + (self.height - lowest) * share * (spans / 900).clip(0, 1) ** 0.6
        curves = np.empty((len(starts), 4, 2), dtype=np.float32)
        curves[:, :, 0] = np.stack([starts, starts - loops, ends + loops, ends + 0 * loops], axis=1)
        # Such a curve reaches three quarters of the way to its two middle points.
        curves[:, 1:3, 1] = (self.floor - (peaks - self.mouth / 8) * 4 / 3)[:, None]
        curves[:, 0, 1], curves[:, 3, 1] = self.floor, self.floor - self.mouth
        return curves


class Threads(CabinetPart):
    """There is one of these for each storey, and it stands while that storey's heads are open."""

    def __init__(self, context: Context, layout: CaseLayout, storey: int) -> None:
        super().__init__(context, layout)
        self.storey = storey
        self.weights = self.glide()  # It is [fan, key], or over a whole text [query, key].
        self._end, self._carried = self.glide(), self.motion.stately(1)
        self._glides.append(self._carried)
        self._flowing = self.motion.stately(
            1, 0.7
        )  # New beads set out once the threads have settled.
        self.fans: list[Fan] = []
        self._spans, self._under_tags, self._has_knob = False, False, False
        self._lit_rows: int | None = None  # In a thicket, this many rows were just worked out.
        self._fetching: tuple[int, str] | None = None
        self._loads: Floats | None = None

    def is_wanted(self, reading: Reading) -> bool:
        is_heads = reading.storeys[self.storey].kind == Kind.HEADS
        is_open = self.storey in reading.open_storeys and reading.focus not in _THREADLESS
        return is_heads and is_open and self.state.asker is not None

    def take_reading(self, reading: Reading) -> None:
        state, layer = self.state, reading.storeys[self.storey].layer
        spanned, self._spans = self._spans, reading.spans_the_text(layer)
        pattern = reading.pattern(layer) if self._spans else None
        self.fans = [] if self._spans else reading.fans(layer)
        if spanned != self._spans or float(self._standing) < 0.3:
            self.weights.jump(np.zeros((0, 0)))
        rows = np.array([fan.weights for fan in self.fans]) if pattern is None else pattern
        send(self.weights, rows if rows.size else np.zeros(np.shape(self.weights.now) or (0, 0)))
        if self.weights.moving or self.layout.moving:
            self._flowing.jump(-3)
            self._flowing.to(1)
        self._under_tags = layer == 0 and reading.arrangement.opens == Opens.ALL_HEADS
        self._has_knob = reading.arrangement.knob and bool(self.fans) and layer == reading.layer
        self._lit_rows = None
        if reading.focus == Focus.THICKET:
            self._lit_rows = 1 if state.scene.writing.cache else len(state.shown)
        card, self._loads = self.selection.card, None
        if self.fans:
            end, (head, *_) = int(self.fans[-1].weights.argmax()), self.fans[-1].heads
            self._end.to(end)
            if card and reading.asker is not None:
                self._loads = card.bead_loads(state.weights, state.trace, reading.asker, head)
            self._follow_fetching(end)

    def _follow_fetching(self, end: int) -> None:
        """A letter is seen to travel only if the one at the thread's end really is the guess."""
        state, last = self.state, self._fetching
        fetches = (
            own_name.is_guessing(state.scene) and self.inputs.ids[end] == state.best_guess().token
        )
        self._fetching = (len(state.shown), state.shown[end]) if fetches else None
        if self._fetching and self._fetching != last:
            self._carried.seconds = 0.9 * seconds_each(state.scene)
            self._carried.jump(0)
            self._carried.to(1)

    def describe(self) -> dict[str, str]:
        if not (self.stands and self.fans):
            return {}
        weights, words = self.fans[-1].weights, self.words
        end = int(weights.argmax())
        told = words(
            "cabinet.thread",
            share=percent(float(weights[end])),
            key=words.symbol(self.state.pieces[end]),
        )
        return {words("name.threads"): told}

    # Where they are.

    @property
    def _zone(self) -> QRectF:
        return self.layout.frame.stretches[self.storey + 1]

    @property
    def _funnel_size(self) -> float:
        return round(clamp(self.layout.rest.stretches[self.storey + 1].height() / 170, 0.6), 1)

    @property
    def _arches(self) -> Arches:
        zone = self._zone
        height = max(12, zone.height() - 14 - TAG_ROOM * self._under_tags)
        if (under_card := zone.bottom() - self.staging.rest.card.bottom() - 14) > SHUT:
            height = min(height, under_card)  # A short card leaves the threads in sight under it.
        return Arches(zone.bottom(), height, 0 if self._spans else 47 * self._funnel_size)

    def fan_curves(self, fan: int) -> Floats:
        """Other heads' threads arch lower than those of the head in hand, which comes last."""
        fans, keys = self.weights.now.shape
        starts = self.layout.middles(np.arange(keys, dtype=float))
        return self._arches.curves(starts, self.layout.asker_x, (fan + 1) / fans)

    @property
    def _opened(self) -> float:
        return clamp((self._zone.height() - SHUT) / 40)

    # Drawing.

    def draw(self, surface: Surface) -> None:
        layout, zone = self.layout, self._zone
        with surface.faded(self._opened):
            if self.weights.now.any():
                draft = self.weights.moving or layout.moving
                look = self.weights.version, layout.version, self._lit_rows, self._arches, draft
                surface.kept(self._bounds(), 0, 0, self._draw_threads, (look, self._spans))
            if not self._spans:
                funnel = self._funnel_size
                surface.sprite("case-funnel", layout.asker_x, zone.bottom(), funnel, funnel)
                self._draw_over(surface)

    def _bounds(self) -> QRectF:
        zone, (keys,) = self._zone, np.nonzero(self.weights.now.max(axis=0) > FAINTEST)
        left = self.layout.middle(
            0 if self._lit_rows else int(keys.min(initial=len(self.layout.widths)))
        )
        right = self.layout.middle(self.weights.now.shape[1] - 1)
        left, right = min(left, self.layout.asker_x), max(right, self.layout.asker_x)
        return QRectF(left - 30, zone.top() - 4, right - left + 60, zone.height() + 8)

    def _draw_threads(self, canvas: Canvas) -> None:
        weights, draft = self.weights.now.clip(0), self.weights.moving or self.layout.moving
        if self._lit_rows is not None:
            self._draw_thicket(canvas, len(weights), self._lit_rows)
        elif self._spans:
            strongest = np.argsort(-weights, axis=1)[:, :STRONGEST]
            queries, keys = np.arange(len(weights)).repeat(strongest.shape[1]), strongest.ravel()
            xs = self.layout.middles(np.arange(len(weights), dtype=float))
            # Hops from neighbour to neighbour would run together, so each keeps clear of the next.
            clear = np.minimum(6, (xs[queries] - xs[keys]) / 8)
            curves = self._arches.curves(xs[keys] + clear, xs[queries] - clear)
            _draw_weave(canvas, weights[queries, keys], curves, View(0.8), draft)
        else:
            for fan, row in enumerate(weights):
                view, opacity = (THICKER, 1) if fan == len(weights) - 1 else (View(0.7), 0.5)
                with canvas.faded(opacity):
                    _draw_weave(canvas, row, self.fan_curves(fan), view, draft)

    def _draw_thicket(self, canvas: Canvas, count: int, lit_rows: int) -> None:
        """Every pair is one score, however little attention it wins, so all are drawn alike."""
        queries, keys = np.tril_indices(count)
        xs, lit = self.layout.middles(np.arange(count, dtype=float)), queries >= count - lit_rows
        curves = self._arches.curves(xs[keys], xs[queries])
        points = np.stack([points_along(curves, share) for share in np.linspace(0, 1, 25)], axis=1)
        lines = np.concatenate([points[:, :-1], points[:, 1:]], axis=2)
        # Each is fainter in a crowd, or in a small picture, so that they do not merge.
        alpha = clamp(4000 * min(1, canvas.view.scale) / count, 20, 255)
        fresh = pen(theme.SILK, 2) if lit_rows == 1 else pen(theme.SILK, 0, alpha)
        for chosen, stroke in ((~lit, pen(theme.SLATE, 0, 0.3 * alpha)), (lit, fresh)):
            ends = lines[chosen].reshape(-1, 4).tolist()
            canvas.shape(None, stroke).drawLines([QLineF(*line) for line in ends])

    def _draw_over(self, surface: Surface) -> None:
        layout, floor, end = self.layout, self._zone.bottom(), float(self._end)
        if (done := layout.work_done(self.storey)) is not None:
            self._draw_cranked_beads(surface, done)
        if self._has_knob:
            surface.sprite("face-handle", layout.middle(end), floor + 10)
        if self._fetching and self.fans and 0 < (share := float(self._carried)) < 1:
            curve = self._arches.curves(layout.middles([end]), layout.asker_x)[0]
            at = thread_path(curve.tolist()).pointAtPercent(share)
            sort = "face-sort-jade", self._fetching[1], *COURIER
            with surface.faded(clamp(8 * min(share, 1 - share))):
                surface.stamp(
                    sort_bounds(*COURIER), at.x(), at.y() + COURIER[1] / 2, draw_sort, *sort
                )

    def cranked_beads(self, done: float) -> list[tuple[float, float, int, tuple[int, ...]]]:
        """List each bead's x, y, radius and stripes. Its area is its share of the attention."""
        beads: list[tuple[float, float, int, tuple[int, ...]]] = []
        for number, fan in enumerate(self.fans[: len(self.weights.now)]):
            largest = LARGEST_BEAD if fan is self.fans[-1] else LARGEST_BEAD * 0.55
            if fan.values is None or fan.mixed is None:
                continue
            if done < 1:
                points = points_along(self.fan_curves(number), ease_both(done)).tolist()
                for key in np.argsort(-fan.weights).tolist():
                    if (radius := round(largest * float(fan.weights[key]) ** 0.5)) >= 4:
                        x, y = points[key]
                        beads.append((x, y, radius, stripes_of(fan.values[key])))
            elif fan is self.fans[-1] and (radius := round(largest * (2 - done))):
                # They have merged into their weighted sum, which sinks into the tube.
                y = self._arches.floor - self._arches.mouth - 0.6 * radius * (done - 1)
                beads.append((self.layout.asker_x, y, radius, stripes_of(fan.mixed)))
        return beads

    def _draw_cranked_beads(self, surface: Surface, done: float) -> None:
        for x, y, radius, stripes in self.cranked_beads(done):
            surface.stamp(around(QPointF(), radius + 3), x, y, draw_marble, radius, stripes)

    # The beads that flow by themselves.

    @property
    def beads_view(self) -> View:
        return THICKER

    @property
    def in_front_of_beads(self) -> list[QRectF]:
        return [self._knob(float(self._end)).adjusted(8, 8, -8, 60)] if self._has_knob else []

    def beads(self) -> Beads | None:
        cranked = self.layout.work_done(self.storey) is not None
        hidden = self.opacity * self._opened < 1 or self.state.scene.staged_card
        if (
            hidden
            or (flowing := float(self._flowing)) <= 0
            or cranked
            or self._fetching
            or not self.fans
        ):
            return None
        weights, fan = self.weights.now[-1].clip(0), self.fans[-1]
        curves = self.fan_curves(len(self.weights.now) - 1) / THICKER.scale
        area = THICKER.transform.inverted()[0].mapRect(self._bounds().adjusted(0, -20, 0, 10))
        if self._loads is not None:
            return Beads(Weave(np.abs(self._loads), curves, 1), flowing, area, np.sign(self._loads))
        carrying = weights * (weights > weights.max() / 5)
        return Beads(Weave(carrying, curves, 1), flowing, area, values=fan.values)

    # The knob.

    def _knob(self, slot: float) -> QRectF:
        middle = QPointF(
            self.layout.middle(slot), self._zone.bottom() + 10 + size.FACE_HANDLE_CENTRE
        )
        return around(middle, size.FACE_HANDLE_RADIUS + 8)

    def targets(self) -> list[Target]:
        if not self._has_knob:
            return []
        end, knob = int(self._end.target), self._knob(float(self._end.target))

        def aim(slot: int) -> None:
            actions.aim(self.state, min(slot, self.state.asker or 0))

        def follow_finger(point: QPointF) -> None:
            aim(self.layout.slot_at(point.x()))

        return [
            Target(
                "handle",
                knob,
                lambda _: None,
                follow_finger,
                focusable=True,
                step=lambda by: aim(end + by),
                label=self.words("name.threads"),
                spot=knob.center(),
            ),
            Target("thread", self._zone, follow_finger, follow_finger),
        ]


def _draw_weave(canvas: Canvas, weights: Floats, curves: Floats, view: View, draft: bool) -> None:
    """The heaviest threads are drawn last, over the rest."""
    (shown,) = np.nonzero(weights > FAINTEST)
    shown = shown[np.argsort(weights[shown])]
    with canvas.through(view):
        for weight, curve in zip(
            weights[shown].tolist(), (curves[shown] / view.scale).tolist(), strict=True
        ):
            draw_thread(canvas, curve, weight, draft)
