"""What the English on the row means, for a visitor who reads another language."""

from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.books import current_beat
from attn_machine.exhibit.tour.examples import example_in
from attn_machine.text.word_filter import VEIL
from attn_machine_ui.i18n.words import FALLBACK, words_in, words_of


def meaning_of_row(state: MachineState) -> str:
    """It is empty unless the text is a prepared one, and the language has words of its own for it.

    The game brings its own meanings, and a veiled word must not be given away.
    """
    scene, words, english = state.scene, words_of(state), words_in(FALLBACK).entries
    beat = current_beat(scene)
    if scene.at_desk or (beat and beat.round) or VEIL in "".join(state.shown):
        return ""
    if not (found := example_in(scene.inputs.text, scene.tour.word)):
        return ""
    keys = [f"meaning.{found.example.key}" + "_begun" * (found.begun is not None)]
    keys += ["meaning.opening"] * found.goes_on
    keys += ["meaning.left_twin"] * (scene.selection.focus == Focus.TWINS)
    if any(words.entries[key] == english[key] for key in keys):
        return ""
    meaning = ""
    for key in keys:  # Each later entry wraps what the earlier ones said.
        meaning = words(key, name=found.example.name, begun=found.begun, meaning=meaning)
    return meaning
