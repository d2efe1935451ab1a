"""What `bench` times. A trial sets the stage for one turn, and returns the act to be timed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtWidgets import QApplication

from attn_machine.exhibit.changes import actions, drum_actions
from attn_machine.exhibit.scene import Focus, Group, Inputs
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beats import BEATS
from attn_machine.exhibit.tour.books import BEAT_NAMED
from attn_machine.measure.prose import PROSE
from attn_machine.text.alphabet import QUEEN_EXAMPLE
from attn_machine_ui.window.exhibit import ExhibitWindow

Act = Callable[[], object]
Trial = Callable[[int], Act]


def trials(window: ExhibitWindow) -> dict[str, Trial]:
    """They are run in this order, for each starts from the scene that the last one left."""
    state, motion = window.state, window.picture.motion
    longest = state.machine.shape.n_ctx

    def reading(text: str, step: int = state.machine.steps[-1]) -> Inputs:
        return Inputs(step, state.machine.tokenizer.split(text))

    def at_rest(*groups: Group) -> None:
        state.update(*groups)
        motion.settle()
        flush()

    def key(length: int, turn: int) -> Act:
        """A different text each turn, so that nothing drawn for the last can be used again."""
        text = _passage(turn, length)
        last = text[-1]
        at_rest(reading(text[:-1]))
        event = QKeyEvent(
            QEvent.Type.KeyPress, ord(last.upper()), Qt.KeyboardModifier.NoModifier, last
        )
        return partial(QApplication.postEvent, window, event)

    def face_key(turn: int) -> Act:
        """With the thread out, which is the most that the face draws."""
        if turn == 0:
            route.go_to(state, BEAT_NAMED["fool"])
        return key(len(QUEEN_EXAMPLE), turn)

    def glide(turn: int) -> Act:
        if turn == 0:
            at_rest()
        if not window.picture.staging.moving:
            if state.scene.selection.focus == Focus.FACE:
                route.free_play(state)
            else:
                route.go_to(state, BEAT_NAMED["fool"])
            flush()
        return partial(window.advance, 1 / 60)

    def drum(turn: int) -> Act:
        steps = state.machine.steps
        at_rest(reading(QUEEN_EXAMPLE, steps[turn % (len(steps) - 1)]))
        return partial(drum_actions.step_drum, state, 1)

    def lift(turn: int) -> Act:
        if not motion.moving:
            heads = state.machine.shape.heads
            other = heads[-1 if state.scene.selection.lifted == heads[0] else 0]
            state.update(reading(QUEEN_EXAMPLE), replace(state.scene.selection, lifted=other))
            flush()
        return partial(window.advance, 1 / 60)

    def pull(turn: int) -> Act:
        if not motion.moving:
            head = state.machine.shape.heads[1]
            actions.toggle_pulled(state, head)
            flush()
        return partial(window.advance, 1 / 60)

    beats = cycle(BEATS)

    def camera(turn: int) -> Act:
        """A move that a card or the face hides is not drawn, so it is passed over."""
        while not window.picture.camera.glide.moving or window.picture.staging.cover.target:
            motion.settle()
            route.go_to(state, next(beats))
            flush()
        return partial(window.advance, 1 / 60)

    def idle(turn: int) -> Act:
        if turn == 0:
            route.start_over(state)
            at_rest()
        return partial(window.advance, 1 / 60)

    def forward(turn: int) -> Act:
        return partial(state.trace_of, reading(_passage(turn, longest)))

    return {
        "forward_ms": forward,
        "key_ms": partial(key, len(QUEEN_EXAMPLE)),
        "key64_ms": partial(key, longest + 1),
        "drum_ms": drum,
        "lift_ms": lift,
        "pull_ms": pull,
        "camera_ms": camera,
        "face_key_ms": face_key,
        "glide_ms": glide,
        "idle_ms": idle,
    }


def flush() -> None:
    # Twice: the first pass delivers the event, and the second the repaint that it asked for.
    QApplication.processEvents()
    QApplication.processEvents()
    QCursor.pos()  # a round trip, which the display server answers only after taking the frame


def _passage(turn: int, length: int) -> str:
    start = turn % (len(PROSE) - length)
    return PROSE[start : start + length]
