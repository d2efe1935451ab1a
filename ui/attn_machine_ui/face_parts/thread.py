"""Attention over the row of type: a thread from each letter to the asker, and its handle."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.arrays import Floats
from attn_machine.exhibit.changes import actions, own_name
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.unattended.autoplay import seconds_each
from attn_machine_assets.dimensions import FACE_HANDLE_CENTRE, FACE_HANDLE_RADIUS
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.motion import Glide, clamp
from attn_machine_ui.drawing.silk import (
    Beads,
    Weave,
    draw_strand,
    draw_thread,
    thread_path,
    thread_width,
)
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.layout import WIDTH
from attn_machine_ui.staging.part import FACE, Context, Layer, Part, Target
from attn_machine_ui.staging.row_layout import TAG_HEIGHT
from attn_machine_ui.staging.sorts import draw_sort, sort_bounds
from attn_machine_ui.staging.staging import Mode, has_lamps

THICKER = View(1.6)  # than on the machine
FAINTEST = 0.004  # a thread with less weight than this is left out
COURIER = 56, 62  # the size of the letter that is seen to be fetched


class Thread(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._weights = self.motion.quick(np.zeros(self.shape.n_ctx))
        self._ends = self.motion.quick((0, 0))  # the places of the handle and of the asker
        self._arch = self.motion.quick()
        self._carried = self.motion.stately(1)  # how far along the thread a fetched letter is
        self._fetching: tuple[int, str] | None = None
        self._loads: Floats | None = None  # what the beads bring, if that is what sizes them
        self._count = 0

    def follow(self) -> None:
        state, scene, rest = self.state, self.state.scene, self.staging.rest
        # While a slow machine works, the thread is that of the last piece whose numbers still hold.
        asker = min(state.asker or 0, len(state.trace.tokens) - 1) if state.shown else None
        if state.working and self._is_held():
            self._ends.to((self._aimed_at(), self._count - 1))
            self._weights.to(np.arange(self.shape.n_ctx) == self._aimed_at())
            return
        weights, end = state.thread(asker), state.thread_end(asker)
        quiet = scene.tour.covered or scene.tour.naming or scene.hides_drawers
        if weights is None or end is None or quiet or not rest.has_row or not rest.arch:
            self._arch.to(0)
            self._fetching = None
            return
        move = Glide.to if self._arch.now else Glide.jump
        move(self._weights, np.pad(weights, (0, self.shape.n_ctx - len(weights))))
        move(self._ends, (end, len(weights) - 1))
        self._arch.to(rest.arch - 0.85 * TAG_HEIGHT * self.row.wears_tags)
        self._count = len(weights)
        card, head = scene.selection.card, scene.selection.lifted
        self._loads = None
        if card and head and not state.working:
            self._loads = card.bead_loads(state.weights, state.trace, self._count - 1, head)
        self._follow_fetching(end)

    def _is_held(self) -> bool:
        """Where a finger has put the thread is known without working anything out."""
        aimed = {aim.head for aim in self.inputs.aims if aim.query == self.state.asker}
        heads = self.state.thread_heads()
        return bool(heads) and aimed >= set(heads) and self.state.asker == self._count - 1

    def _aimed_at(self) -> int:
        head, asker = self.state.thread_heads()[0], self.state.asker
        return next(aim.key for aim in self.inputs.aims if (aim.head, aim.query) == (head, asker))

    def _follow_fetching(self, end: int) -> None:
        """A letter is seen to travel only if the one at the thread's end really is the guess."""
        state, last = self.state, self._fetching
        fetches = (
            own_name.is_guessing(state.scene) and self.inputs.ids[end] == state.best_guess().token
        )
        self._fetching = (self._count, state.shown[end]) if fetches else None
        if self._fetching and self._fetching != last:
            self._carried.seconds = 0.9 * seconds_each(state.scene)
            self._carried.jump(0)
            self._carried.to(1)

    @property
    def _has_handle(self) -> bool:
        beat = self.state.beat
        offered = Feature.HANDLE in beat.features if beat else has_lamps(self.state.scene)
        in_hand = offered and self.staging.rest.mode == Mode.FACE
        return in_hand and bool(self._arch.target)

    def layers(self) -> list[Layer]:
        return [
            Layer(FACE - 0.2, self._draw, self._depends),
            Layer(FACE - 0.5, self._draw_over, self._over_depends, self._targets),
        ]

    @property
    def _shown(self) -> float:
        return clamp(float(self._arch) / 40) * clamp(5 * float(self.staging.row_out) - 4)

    def _depends(self) -> object:
        glides = self._weights.version, self._ends.version, self._arch.version, self.row.version
        return self._shown and (self._shown, self._count, glides)

    def _over_depends(self) -> object:
        return (
            self._depends(),
            self._has_handle,
            self._fetching and (self._fetching, self._carried.version),
        )

    def _curves(self, slots: list[float]) -> Floats:
        """[thread, the four points of a cubic Bézier curve, xy], in the picture's units."""
        starts = self.row.middles(slots)
        end, foot = self.row.middle(float(self._ends.now[1])), self.row.summit
        spans = np.abs(end - starts)
        loops = 26 * (1 - spans / 20).clip(0)  # the asker's thread to itself
        # A Bézier curve reaches three quarters of the way to its two middle points.
        tops = foot - float(self._arch) * (0.42 + 0.58 * (spans / 900).clip(0, 1) ** 0.6) * 4 / 3
        curves = np.empty((len(starts), 4, 2), dtype=np.float32)
        curves[:, :, 0] = np.stack([starts, starts - loops, end + loops, end + 0 * loops], axis=1)
        curves[:, :, 1] = foot
        curves[:, 1:3, 1] = tops[:, None]
        return curves

    def _weave(self) -> Weave:
        curves = self._curves(list(range(self._count))) / THICKER.scale
        return Weave(self._weights.now[: self._count].clip(0), curves, self._shown)

    @property
    def _area(self) -> QRectF:
        height = float(self._arch) + 24
        return QRectF(40, self.row.summit - height, WIDTH - 80, height + 4)

    def _draw(self, surface: Surface) -> None:
        if self._shown:
            with surface.faded(self._shown):
                surface.once(self._area, self._draw_threads)

    def _draw_threads(self, canvas: Canvas) -> None:
        weave, draft = self._weave(), self._weights.moving or self._arch.moving
        with canvas.through(THICKER):
            for thread in np.argsort(weave.weights).tolist():
                if (weight := float(weave.weights[thread])) > FAINTEST:
                    curve = weave.curves[thread].tolist()
                    with canvas.faded(self._strength(weight)):
                        if self.theme.is_light:  # gold alone would be lost against the wall
                            edge = pen(self.theme.accent, 1.5 * thread_width(weight) + 1)
                            for stroke in (edge, pen(theme.SILK, 0.8 * thread_width(weight))):
                                draw_strand(canvas, thread_path(curve), stroke, draft)
                        else:
                            draw_thread(canvas, curve, weight, draft)

    def _strength(self, weight: float) -> float:
        """Beside one thread that takes most, the others are kept faint, though no thinner."""
        return clamp(0.3 + 2.5 * (weight / float(self._weights.now.max())) ** 2)

    def _draw_over(self, surface: Surface) -> None:
        end = float(self._ends.now[0])
        with surface.faded(self._shown):
            if self._has_handle:
                surface.sprite("face-handle", self.row.middle(end), self.row.summit)
            if self._fetching and 0 < (share := float(self._carried)) < 1:
                at = thread_path(self._curves([end])[0].tolist()).pointAtPercent(share)
                sort = "face-sort-jade", self._fetching[1], *COURIER
                with surface.faded(clamp(8 * min(share, 1 - share))):
                    surface.stamp(
                        sort_bounds(*COURIER), at.x(), at.y() + COURIER[1] / 2, draw_sort, *sort
                    )

    @property
    def beads_view(self) -> View:
        return THICKER

    @property
    def in_front_of_beads(self) -> QRectF:
        if not self._has_handle:
            return QRectF()
        x, reach = self.row.middle(float(self._ends.now[0])), FACE_HANDLE_RADIUS
        return QRectF(x - reach, self.row.summit + FACE_HANDLE_CENTRE - reach, 2 * reach, 200)

    def beads(self) -> Beads | None:
        if self._shown < 1 or self._fetching:
            return None
        weave, area = self._weave(), THICKER.transform.inverted()[0].mapRect(self._area)
        if self._loads is None:
            carrying = weave.weights * (weave.weights > weave.weights.max() / 2)
            return Beads(Weave(carrying, weave.curves, 1), 1, area)
        return Beads(Weave(np.abs(self._loads), weave.curves, 1), 1, area, np.sign(self._loads))

    def _targets(self) -> list[Target]:
        if not self._has_handle:
            return []
        end = int(self._ends.target[0])

        def aim(slot: int) -> None:
            actions.aim(self.state, min(slot, self._count - 1))

        def follow_finger(point: QPointF) -> None:
            aim(self.row.slot_at(point.x()))

        knob = QPointF(self.row.middle(end), self.row.summit + FACE_HANDLE_CENTRE)
        reach = QPointF(1, 1) * (FACE_HANDLE_RADIUS + 8)
        over, letters = self._area, self._area.translated(0, self._area.height())
        letters.setBottom(self.row.box(0).bottom())
        row = (
            [Target("row", letters, follow_finger, follow_finger)] if self.state.drawn_whole else []
        )
        return [
            Target(
                "handle",
                QRectF(knob - reach, knob + reach),
                lambda _: None,
                follow_finger,
                focusable=True,
                step=lambda by: aim(end + by),
                label=self.words("name.threads"),
                spot=knob + QPointF(20, 14),
            ),
            Target("thread", over, lambda _: None, follow_finger),
            *row,
        ]
