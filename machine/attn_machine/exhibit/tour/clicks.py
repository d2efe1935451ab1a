"""Each beat's experiment, as the few clicks that do what a visitor's hand would."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from attn_machine.asking.taught import RATES
from attn_machine.desk.sheet import DIMENSIONS, Cell, Switch
from attn_machine.desk.sheet import Step as Working
from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.travel import STEPS_BACK, legs
from attn_machine.exhibit.changes import (
    actions,
    cabinet_actions,
    desk_actions,
    drum_actions,
    teaching_actions,
    text_actions,
    writing_actions,
)
from attn_machine.exhibit.measuring.patching import two_texts
from attn_machine.exhibit.measuring.subjects import brightness
from attn_machine.exhibit.measuring.trial import brightest_copiers, control_group
from attn_machine.exhibit.scene import Focus, Running
from attn_machine.exhibit.state import MachineState
from attn_machine.measure.roles import strongest
from attn_machine.model.ablation import Component, Mlp
from attn_machine.model.generation import memory_bills
from attn_machine.model.sampling import Sampling
from attn_machine.model.shape import Head
from attn_machine.probes.patching import Stretch

HUGE_STEPS = 3


class Click(NamedTuple):
    name: str  # A language file says what it does, under `click`.
    act: Callable[[MachineState], None]
    # It is passed over if it cannot be done, or if the presenter has done it by hand.
    is_wanted: Callable[[MachineState], object] = lambda _: True


# Motions, which belong to a part of the cabinet wherever it is open.


def _has_further_to_go(state: MachineState) -> bool:
    return not cabinet_actions.has_arrived(state)


def _slide_query(state: MachineState) -> None:
    """A click for each letter would be too many, so it stops only at its best match."""
    asker = state.asker or 0
    match = asker - (state.thread_end(asker) or 0)
    cabinet_actions.travel_to(state, match if match > state.scene.selection.notch else asker)


def _teach_the_rest(state: MachineState) -> None:
    while _has_further_to_go(state):
        teaching_actions.take_a_step(state)


def _up_to(notch: int) -> Click:
    act = partial(cabinet_actions.travel_to, notch=notch)
    return Click("climb", act, lambda state: state.scene.selection.notch < notch)


def motion_of(state: MachineState) -> tuple[Click, ...]:
    focus, shape = state.scene.selection.focus, state.machine.shape
    turn = Click("crank", cabinet_actions.travel_on, _has_further_to_go)
    if focus == Focus.QUERY:
        return (Click("query", _slide_query, _has_further_to_go),) * 2
    if focus == Focus.TOWERS:
        return (turn._replace(name="step_back"),) * STEPS_BACK
    if focus == Focus.TEACHING:
        return turn._replace(name="descend"), Click("teach", _teach_the_rest, _has_further_to_go)
    if focus == Focus.LENS:
        return tuple(map(_up_to, range(len(shape.stream))[-3:]))
    if focus in (Focus.LAYERS, Focus.SENSES):
        eighths = (4, 7, 8) if focus == Focus.LAYERS else (4,)
        return tuple(_up_to(shape.n_layers * each // 8) for each in eighths)
    return (turn,) * legs(focus, shape)


# Letters and threads.


def _can_look_back(state: MachineState) -> bool:
    return bool(state.asker)


def _can_be_steered(state: MachineState) -> bool:
    return _decoy(state) is not None and not state.scene.inputs.is_steered


def _decoy(state: MachineState) -> int | None:
    """Find an earlier letter that is not the guess. The first follows nothing, so it is no use."""
    tokens, guess = state.scene.inputs.tokens[: state.asker or 0], state.best_guess().token
    others = (n for n, each in enumerate(tokens) if n and each.label.isalpha() and each.id != guess)
    return next(others, None) if state.scene.selection.lifted else None


def _asking_back(by: int) -> Click:
    return Click("ask", partial(actions.step_asker, by=-by), _can_look_back)


def _typing(letters: str) -> Click:
    return Click("type", partial(text_actions.type_text, typed=letters))


def _move_letter(state: MachineState) -> None:
    cabinet_actions.move_letter(state, (state.asker or 0) // 2)


# Heads.


def _best_at(role: str, state: MachineState) -> Head:
    return strongest(state.roles, state.machine.shape, role)


def _lifting(role: str) -> Click:
    return Click("lift", lambda state: actions.lift(state, _best_at(role, state)))


def _choose_brightest(state: MachineState) -> None:
    actions.choose_head(state, state.machine.shape.heads[int(brightness(state).argmax())])


def _pulling(name: str, parts: Callable[[MachineState], frozenset[Component]]) -> Click:
    return Click(
        name,
        lambda state: actions.pull_only(state, parts(state)),
        lambda state: parts(state) and parts(state) != state.scene.inputs.pulled,
    )


def _push_in_one(state: MachineState) -> None:
    actions.toggle_pulled(state, min(state.scene.inputs.pulled))


# Training and writing.


def _play(state: MachineState) -> None:
    start = drum_actions.drum_index(state) if drum_actions.can_step_drum(state, 1) else 0
    drum_actions.turn_drum(state, start, Running.TRAINING)


def _take_huge_steps(state: MachineState) -> None:
    teaching_actions.set_rate(state, len(RATES) - 1)
    for _ in range(HUGE_STEPS):
        teaching_actions.take_a_step(state)


def _write_hot(state: MachineState) -> None:
    writing_actions.set_sampling(state, Sampling(2))
    writing_actions.write_a_word(state)


def _show_largest_bill(state: MachineState) -> None:
    card = cards.Memory(len(memory_bills(state.machine.shape)) - 1)
    state.update(replace(state.scene.selection, card=card))


# Patching.


def _change_letter(state: MachineState) -> None:
    if texts := two_texts(state):
        cabinet_actions.change_letter(state, texts.changed)


def _carrying(name: str, is_high: bool, at_asker: bool = False) -> Click:
    """The high stretch is the one just above the last layer's heads."""

    def carry(state: MachineState) -> None:
        if texts := two_texts(state):
            stage = len(state.machine.shape.stream) - 2 if is_high else 0
            place = (state.asker or 0) if at_asker else texts.changed
            cabinet_actions.carry(state, Stretch(stage, place))

    return Click(name, carry)


# The desk.


def _switching(switch: Switch, on: bool) -> Click:
    act = partial(desk_actions.switch, name=switch, on=on)
    return Click(switch, act, lambda state: getattr(state.scene.sheet, switch) != on)


def _setting(cell: Cell, number: float) -> Click:
    def act(state: MachineState) -> None:
        desk_actions.show(state, replace(state.scene.sheet.with_number(cell, number), cell=cell))

    return Click("number", act)


def _spelling_out(result: str) -> Click:
    return Click("sum", partial(desk_actions.spell_out, place=Working(result, 5, 0)))


def _lengthen_vectors(state: MachineState) -> None:
    desk_actions.show(state, replace(state.scene.sheet, dimension=DIMENSIONS[-1]))


_ASK, _ANOTHER_WORD = _asking_back(1), Click("ask", partial(desk_actions.ask, word=4))
_TAKE = Click("take", writing_actions.take_guess)
_DRAG = Click("drag", lambda state: actions.aim(state, _decoy(state) or 0), _can_be_steered)
_TURN = Click(
    "dial", lambda state: cabinet_actions.touch_dial(state, _decoy(state) or 0), _can_be_steered
)
_PLAY = Click("play", _play, lambda state: len(state.machine.steps) > 1)
_WORD = Click("write", writing_actions.write_a_word)
_PULL_COPIERS = _pulling("pull_copiers", lambda state: state.copiers)

# A beat that is not here has its part's motion, if that has one.
# fmt: off
OF_A_BEAT: dict[str, tuple[Click, ...]] = {
    **dict.fromkeys(("glasses", "waves", "twins", "racks", "score", "plate", "softmax", "triangle",
                     "mlp", "note", "neuron", "carry_over"), (_ASK,)),
    **dict.fromkeys(("size", "gibberish", "circuit", "same_job"), (_TAKE,)),
    **dict.fromkeys(("fool", "move_thread", "move_note"), (_DRAG,)),
    **dict.fromkeys(("no_jobs", "matches", "jump", "drills", "surprise", "teach_drum"), (_PLAY,)),
    **dict.fromkeys(("crank", "cost", "cache"), (_WORD, _WORD)),
    **dict.fromkeys(("rate", "teach_rate"), (Click("huge_steps", _take_huge_steps),)),
    "lookup": (Click("move", _move_letter, _can_look_back),),
    "threads": (_TURN,),
    "baffle": (_asking_back(4),),
    "stream": (Click("crank", cabinet_actions.travel_on),),
    "read_out": (_typing("z"),),
    "gallery": (_lifting("induction"),),
    "rest": (_typing(" qu"),),
    "drum": (Click("rewind", partial(drum_actions.turn_drum, index=0)),),
    "one_weight": (Click("descend", teaching_actions.take_a_step),),
    "gauge": (_pulling("pull_previous", lambda state: frozenset({_best_at("previous", state)})),),
    "weak_link": (Click("restore", actions.restore, lambda state: state.scene.inputs.pulled),),
    "cover": (Click("push_in", _push_in_one, lambda state: state.scene.inputs.pulled),),
    "parts": (_pulling("pull_mlp", lambda _: frozenset({Mlp(0)})),),
    "break": (_pulling("pull_one", lambda state: frozenset({_best_at("induction", state)})),
              _PULL_COPIERS),
    "writing": (_WORD, Click("write_hot", _write_hot)),
    "memory": (Click("largest", _show_largest_bill),),

    "receipt": (_lifting("previous"),),
    "pair": (Click("change", _change_letter),),
    "carry": (_carrying("carry_low", False),),
    "crossing": (_carrying("carry_high", True), _carrying("carry_asker", True, at_asker=True)),

    **dict.fromkeys(("why", "context", "limits"), (_ANOTHER_WORD,)),
    "dot": (_spelling_out("scores"),),
    "length": (_setting(Cell("inputs", 4, 0), 1.5),),
    "by_sum": (_spelling_out("weights"),),
    "negative": (_switching("softmax", True),),
    "desk_softmax": (_setting(Cell("inputs", 5, 1), 2),),
    "overflow": (_switching("stable", True),),
    "all_rows": (_switching("looped", False),),
    "learnable": (_setting(Cell("w_query", 0, 1), 2),),
    "root_d": (Click("lengthen", _lengthen_vectors), _switching("scaled", True)),
    "two_weights": (_setting(Cell("inputs", 4, 2), 2),),
    "desk_mask": (_switching("masked", False),),

    "space": (Click("type", text_actions.toggle_space),),
    **dict.fromkeys(("lamps", "drink"), (Click("lift", _choose_brightest),)),
    "control": (_pulling("pull_brightest", brightest_copiers), _PULL_COPIERS,
                _pulling("pull_others", control_group)),
    "patch": (_carrying("carry_low", False), _carrying("carry_asker", True, at_asker=True)),
}
# fmt: on
