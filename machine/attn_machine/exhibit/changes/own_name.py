"""The first minute's first beat: the machine finishes the name that a visitor has spelled."""

from dataclasses import dataclass, replace

from attn_machine.exhibit.last_action import LastAction
from attn_machine.exhibit.scene import Drawer, Running, Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Typing
from attn_machine.exhibit.tour.books import beat_typing
from attn_machine.text import greeting


def can_plant(state: MachineState) -> bool:
    """No name at all will do too, since the example's is then used."""
    name = state.scene.tour.word.strip()
    return len(name) != 1 and state.venue.word_filter.passes(name)


def plant(state: MachineState) -> None:
    scene = state.scene
    if can_plant(state):
        name = greeting.usable(scene.tour.word)
        drawer = None if scene.selection.drawer == Drawer.KEYBOARD else scene.selection.drawer
        state.update(
            replace(scene.tour, word=name, naming=False, running=Running.FINISHING),
            replace(scene.inputs, tokens=state.machine.tokenize(greeting.begun(name))),
            replace(scene.selection, letter=None, drawer=drawer),
            LastAction(),
        )


def is_guessing(scene: Scene) -> bool:
    """The letters that are given have all been set, and the rest are up to the machine."""
    finishing = scene.tour.running == Running.FINISHING
    return finishing and len(scene.inputs.text) >= greeting.given(scene.tour.word)


def set_next_letter(state: MachineState) -> None:
    """Set the right letter, so that a miss does not spoil the rest. `result` counts the misses."""
    scene = state.scene
    whole = greeting.whole(scene.tour.word)
    text = whole[: len(scene.inputs.text) + 1]
    tokens, done = state.machine.tokenize(text), text == whole
    inputs, asker = replace(scene.inputs, tokens=tokens), None
    if done:  # It rests on its first miss, so that the cause can be seen, or on its last guess.
        best = state.trace_of(inputs).probs.argmax(axis=-1)
        places = range(greeting.given(scene.tour.word), len(tokens))
        asker = next((n for n in places if best[n - 1] != inputs.ids[n]), len(tokens) - 1) - 1
    state.update(
        inputs,
        replace(scene.selection, letter=asker),
        replace(scene.tour, running=Running.NOTHING if done else Running.FINISHING),
    )


@dataclass(frozen=True)
class Result:
    """The places of the letters that were left to the machine."""

    guessed: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    fetched: bool = False  # at each right guess, the thread led to that very letter


def result(state: MachineState) -> Result:
    tour, inputs = state.scene.tour, state.scene.inputs
    finishing = beat_typing(state.scene) == Typing.GREETING and not tour.naming
    if not finishing or not greeting.whole(tour.word).startswith(inputs.text):
        return Result()
    ids, best = inputs.ids, state.trace.probs.argmax(axis=-1).tolist()
    places = range(greeting.given(tour.word), len(ids))
    guessed = tuple(place for place in places if best[place - 1] == ids[place])
    ends = (state.thread_end(place - 1) for place in guessed)
    return Result(
        guessed,
        tuple(place for place in places if place not in guessed),
        all(end is not None and ids[end] == ids[at] for end, at in zip(ends, guessed, strict=True)),
    )
