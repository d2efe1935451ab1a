"""What a visitor can do to make the machine write."""

from dataclasses import replace

from attn_machine.exhibit.changes.actions import ask, tell, uncover
from attn_machine.exhibit.changes.text_actions import set_inputs, type_text
from attn_machine.exhibit.last_action import LastAction, Refusal
from attn_machine.exhibit.scene import Group, Running
from attn_machine.exhibit.state import MachineState
from attn_machine.model.sampling import Sampling
from attn_machine.text.tokenizer import Token


def can_write(state: MachineState) -> bool:
    """A slow machine writes from its own trace, so it must have one."""
    ready = state.asker is not None and not state.working
    return (ready or not state.machine.is_slow) and not state.restrained


def take_guess(state: MachineState) -> None:
    """Show the guess, or type it; or from an earlier letter, go back to where it is."""
    if state.scene.tour.covered:
        uncover(state)
    elif state.scene.selection.letter is not None:
        ask(state, len(state.scene.inputs.tokens))
    elif state.restrained:
        tell(state, refusal=Refusal.NO_WRITING)
    elif state.drawn_whole:  # Its guess is a letter, which does what that letter's key would do.
        if state.scene.tour.fresh or state.scene.last_action.bet is not None:
            state.update(replace(state.scene.tour, fresh=False), LastAction())
        type_text(state, state.label(state.best_guess().token))
    elif can_write(state):
        _append(state, state.scene.inputs.tokens, state.best_guess().token)


def crank(state: MachineState, best: bool = False) -> None:
    """Write one token. An empty machine is given a space to start from."""
    if not can_write(state):
        return
    inputs, writing = state.scene.inputs, state.scene.writing
    start = replace(inputs, tokens=inputs.tokens or state.machine.tokenizer.split(" "))
    sampling, cached = Sampling(0) if best else writing.sampling, writing.cache
    if state.machine.is_slow:
        token = sampling.pick(state.trace.logits[-1], state.dice)
    else:
        writer = state.writer
        token = writer.next_token(state.weights, state.edit, start.ids, sampling, cached).token
    _append(state, start.tokens, token, replace(writing, letters=writing.letters + 1))


def _append(state: MachineState, tokens: tuple[Token, ...], token: int, *groups: Group) -> None:
    """Append this token without tokenizing the text again, which might cut it in another way."""
    tokenizer = state.machine.tokenizer
    ids = tokenizer.newest([*(each.id for each in tokens), token], state.machine.shape.n_ctx)
    set_inputs(state, state.scene.inputs.edited(tokenizer.spelled(ids)), LastAction(), *groups)


def write_a_word(state: MachineState) -> None:
    state.update(replace(state.scene.tour, running=Running.WORD))
    write_on(state)


def write_on(state: MachineState) -> None:
    """Under a lamp board, one token counts as a word."""
    crank(state)
    ended = not state.drawn_whole or state.scene.inputs.text.endswith(" ")
    if state.scene.tour.running == Running.WORD and ended:
        stop_running(state)


def stop_running(state: MachineState) -> None:
    state.update(replace(state.scene.tour, running=Running.NOTHING))


def toggle_writing(state: MachineState) -> None:
    writing = state.scene.tour.running == Running.WRITING
    state.update(replace(state.scene.tour, running=Running.NOTHING if writing else Running.WRITING))


def toggle_cache(state: MachineState) -> None:
    state.writer.forget()
    state.update(replace(state.scene.writing, cache=not state.scene.writing.cache), LastAction())


def set_sampling(state: MachineState, sampling: Sampling) -> None:
    state.update(replace(state.scene.writing, sampling=sampling), LastAction())
