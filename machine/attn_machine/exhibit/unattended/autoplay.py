"""What goes on by itself: training played through, and writing run on."""

from attn_machine.exhibit.changes import cabinet_actions, drum_actions, own_name, writing_actions
from attn_machine.exhibit.scene import Running, Scene
from attn_machine.exhibit.state import MachineState

_STEPS = {
    Running.TRAINING: (drum_actions.play_on, 0.16),
    Running.WRITING: (writing_actions.write_on, 0.3),
    Running.WORD: (writing_actions.write_on, 0.2),
    Running.FINISHING: (own_name.set_next_letter, 0.14),
    Running.TURNING: (cabinet_actions.turn_on, 0.08),
    Running.REWINDING: (cabinet_actions.rewind, 0.03),
}
SLOWEST_GUESS, WHOLE_NAME = 1.4, 9.0  # seconds


def seconds_each(scene: Scene) -> float:
    """Each letter of a name is given time to be seen fetched, but a long name must not drag."""
    if own_name.is_guessing(scene):
        return min(SLOWEST_GUESS, WHOLE_NAME / len(scene.tour.word))
    return _STEPS[scene.tour.running][1]


class Autoplay:
    def __init__(self, state: MachineState) -> None:
        self._state = state
        self._waited = 0.0

    @property
    def busy(self) -> bool:
        return self._state.scene.tour.running != Running.NOTHING

    def advance(self, seconds: float) -> None:
        scene = self._state.scene
        self._waited = self._waited + seconds if self.busy else 0
        if self.busy and self._waited >= seconds_each(scene) and not self._state.working:
            self._waited = 0
            _STEPS[scene.tour.running][0](self._state)
