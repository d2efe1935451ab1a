"""What `bench` times. A trial sets the stage for one turn, and returns the act to be timed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtWidgets import QApplication

from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit.cabinet.travel import last_notch
from attn_machine.exhibit.changes import actions, cabinet_actions, drum_actions, teaching_actions
from attn_machine.exhibit.scene import Focus, Group
from attn_machine.exhibit.tour import route
from attn_machine.measure.prose import PROSE
from attn_machine.measure.visitors import NAMES
from attn_machine.text.alphabet import QUEEN_EXAMPLE
from attn_machine.text.greeting import FRIEND
from attn_machine_ui.window.exhibit import ExhibitWindow

Act = Callable[[], object]
Trial = Callable[[int], Act]
FRAMES_A_NOTCH, STEPS_A_NAME = 5, 10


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

    def showing(focus: Focus, trial: Trial) -> Trial:
        """Run a trial in free play, with that part of the cabinet open."""

        def there(turn: int) -> Act:
            if turn == 0:
                route.start_over(state)
                at_rest(replace(state.scene.selection, focus=focus))
                window.advance(1)  # One view has now faded into the other.
            return trial(turn)

        return there

    def in_motion(set_going: Callable[[], None]) -> Trial:
        """Time a frame of a motion, which is started again whenever it has ended."""

        def frame(turn: int) -> Act:
            if not motion.moving:
                set_going()
                flush()
            return partial(window.advance, 1 / 60)

        return frame

    def other_storey() -> None:
        lifted = state.scene.selection.lifted
        cabinet_actions.open_part(state, Focus.DIALS, 0 if lifted and lifted.layer else 1)

    def other_head() -> None:
        heads = state.machine.shape.heads
        other = heads[-1 if state.scene.selection.lifted == heads[0] else 0]
        state.update(reading(QUEEN_EXAMPLE), replace(state.scene.selection, lifted=other))

    def pull() -> None:
        actions.toggle_pulled(state, state.machine.shape.heads[1])

    def crank(turn: int) -> Act:
        """It takes long strides, so that a short trial passes every storey."""
        if turn % FRAMES_A_NOTCH == 0:
            last = last_notch(Focus.ROUTE, state.asker, state.machine.shape)
            cabinet_actions.travel_to(state, (state.scene.selection.notch + 3) % last)
            flush()
        return partial(window.advance, 1 / 60)

    def teach(turn: int) -> Act:
        """It starts afresh now and then, and the name differs, so that every step is new work."""
        if turn % STEPS_A_NAME == 0:
            name = NAMES[turn // STEPS_A_NAME % len(NAMES)]
            at_rest(reading(FRIEND), replace(state.scene.tour, word=name))
        at_rest()
        return partial(teaching_actions.take_a_step, state)

    def drum(turn: int) -> Act:
        steps = state.machine.steps
        at_rest(reading(QUEEN_EXAMPLE, steps[turn % (len(steps) - 1)]))
        return partial(drum_actions.step_drum, state, 1)

    def idle(turn: int) -> Act:
        if turn == 0:
            route.start_over(state)
            at_rest()
        return partial(window.advance, 1 / 60)

    def forward(turn: int) -> Act:
        return partial(state.trace_of, reading(_passage(turn, longest)))

    short, long = partial(key, len(QUEEN_EXAMPLE)), partial(key, longest + 1)
    return {
        "forward_ms": forward,
        "key_ms": short,
        "key64_ms": long,
        "drum_ms": drum,
        "lift_ms": in_motion(other_head),
        "pull_ms": in_motion(pull),
        "face_key_ms": showing(Focus.FACE, short),
        "cabinet_key_ms": showing(Focus.DIALS, short),
        "cabinet_key64_ms": showing(Focus.DIALS, long),
        "cabinet_drum_ms": showing(Focus.DIALS, drum),
        "teach_ms": showing(Focus.TEACHING, teach),
        "camera_ms": showing(Focus.DIALS, in_motion(other_storey)),
        "cabinet_pull_ms": showing(Focus.PULLING, in_motion(pull)),
        "crank_ms": showing(Focus.ROUTE, crank),
        "glide_ms": showing(Focus.FACE, in_motion(partial(cabinet_actions.turn_over, state))),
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
