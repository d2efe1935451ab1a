"""The longest that the window stops answering, when its whole picture has to be made anew."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import cycle, islice, pairwise

from PySide6.QtCore import QEventLoop, QTimer

from attn_machine.exhibit.changes import desk_actions
from attn_machine.exhibit.changes.room_actions import set_language
from attn_machine.exhibit.tour import route
from attn_machine_ui.i18n.words import languages
from attn_machine_ui.window.exhibit import ExhibitWindow

WATCHED_MS, PULSE_MS = 400, 2
Change = Callable[[], object]


def stalls(window: ExhibitWindow, rounds: int) -> dict[str, float]:
    """Each round goes there and back. The first is the slowest, and it counts."""
    state, size = window.state, window.size()
    language = state.scene.surroundings.language
    others = [code for code in languages() if code != language]
    changes: dict[str, list[Change]] = {
        "room": [partial(desk_actions.play_freely, state), partial(route.start_over, state)],
        "language": [partial(set_language, state, code) for code in (*others[:1], language)],
        "size": [partial(window.setFixedSize, each) for each in (size * 0.9, size)],
    }
    return {
        f"{name}_stall_ms": round(_longest(islice(cycle(steps), rounds * len(steps))), 1)
        for name, steps in changes.items()
    }


def _longest(changes: Iterable[Change]) -> float:
    """The widest gap between the beats of a quick timer, in milliseconds."""
    beats, loop, pulse = [time.perf_counter()], QEventLoop(), QTimer(interval=PULSE_MS)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start()
    for change in changes:
        change()
        QTimer.singleShot(WATCHED_MS, loop.quit)
        loop.exec()
        beats.append(time.perf_counter())
    return 1000 * max(later - earlier for earlier, later in pairwise(beats))
