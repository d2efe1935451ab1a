"""What a visitor can do to make the machine write."""

from dataclasses import replace

from attn_machine.exhibit.actions import ask, tell, type_text, uncover
from attn_machine.exhibit.big import actions as big
from attn_machine.exhibit.last_action import LastAction, Refusal
from attn_machine.exhibit.scene import Running, Tally
from attn_machine.exhibit.state import MachineState
from attn_machine.model.sampling import Sampling


def can_write(state: MachineState) -> bool:
    """A slow machine writes from its own trace, so it must have one."""
    ready = state.asker is not None and not state.working
    return (ready or not state.machine.is_slow) and not state.restrained


def take_guess(state: MachineState) -> None:
    """Show the guess, or type it; or from an earlier letter, go back to where it is."""
    if state.scene.tour.covered:
        uncover(state)
    elif state.scene.selection.letter is None and state.machine.is_slow:
        if can_write(state):
            big.add_piece(state, state.best_guess().token)
        elif state.restrained:
            tell(state, refusal=Refusal.NO_WRITING)
    elif state.scene.selection.letter is None:
        if state.scene.tour.fresh:
            state.update(replace(state.scene.tour, fresh=False))
        type_text(state, state.label(state.best_guess().token))
    else:
        ask(state, len(state.scene.inputs.tokens))


def crank(state: MachineState, best: bool = False) -> None:
    """Write one token. An empty machine is given a space to start from."""
    if state.machine.is_slow:
        if can_write(state):
            big.write_piece(state)
        return
    inputs, writing, tokenizer = state.scene.inputs, state.scene.writing, state.machine.tokenizer
    start = replace(inputs, tokens=inputs.tokens or tokenizer.split(" "))
    sampling = Sampling(0) if best else writing.sampling
    written = state.writer.next_token(state.weights, state.edit, start.ids, sampling, writing.cache)
    tokens = (*start.tokens, tokenizer.token(written.token))[-state.machine.shape.n_ctx :]
    before = writing.with_cache if writing.cache else writing.without_cache
    tally = Tally(
        before.letters + 1, before.dot_products + written.dot_products, written.dot_products
    )
    state.update(
        inputs.edited(tokens),
        replace(state.scene.selection, letter=None),
        replace(writing, with_cache=tally)
        if writing.cache
        else replace(writing, without_cache=tally),
        LastAction(),
    )


def write_a_word(state: MachineState) -> None:
    state.update(replace(state.scene.tour, running=Running.WORD))
    write_on(state)


def write_on(state: MachineState) -> None:
    crank(state)
    ended = state.machine.is_slow or state.scene.inputs.text.endswith(" ")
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
