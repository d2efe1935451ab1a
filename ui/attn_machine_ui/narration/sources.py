"""What a printed figure is of, since its reader has no window in which to find out."""

from typing import NamedTuple

from attn_machine.desk.sheet import WORDS, Page
from attn_machine.exhibit.state import MachineState
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine_ui.i18n.words import words_of

MOST_QUOTED = 150  # characters


class Source(NamedTuple):
    text: str
    model: str


def source_of(state: MachineState) -> Source:
    words, machine, inputs = words_of(state), state.machine, state.scene.inputs
    page = state.scene.sheet.page
    if state.scene.at_desk and page in (Page.WHY, Page.DIMENSIONS):
        return Source(words(f"source.{page}_text"), words(f"source.{page}_model"))
    if state.scene.at_desk:
        return Source(words("source.text", text=" ".join(WORDS)), words("source.desk"))
    talk = state.scene.talk
    asked = state.venue.word_filter.veiled(talk.last.question)
    text = (asked if state.scene.in_chat else "".join(state.shown)).replace("\n", " ¶ ")
    text = "…" * (len(text) > MOST_QUOTED) + text[-MOST_QUOTED:]
    name = DOWNLOADS[machine.name].title if machine.name in DOWNLOADS else machine.name
    model = [words("source.model", name=name, parameters=f"{machine.parameters:,}")]
    if inputs.step != machine.steps[-1]:
        model.append(words("source.step", step=f"{inputs.step:,}"))
    is_chat_changed = state.scene.in_chat and (
        talk.pulls or talk.moved or talk.covered or talk.forks
    )
    if inputs.is_tampered or is_chat_changed or (inputs.taught and inputs.taught.rates):
        model.append(words("source.changed"))
    quoted = words("source.text", text=text) if text.strip() else words("source.no_text")
    return Source(quoted, " · ".join(model))
