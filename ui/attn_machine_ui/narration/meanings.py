"""What the English on the row means, for a visitor who reads another language."""

from functools import cache

from attn_machine.exhibit.chat import questions
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.books import current_beat
from attn_machine.exhibit.tour.examples import example_in
from attn_machine.text.word_filter import VEIL
from attn_machine_ui.i18n.words import FALLBACK, Words, own_entries, words_in, words_of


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


def meanings_of_line(speaker: str, chat: ChatReading, words: Words) -> list[str]:
    """An answer has a meaning only if it is, word for word, one that has been translated."""
    found = [_meaning_of_ours(speaker, chat, words)]
    if speaker in ("it", "") and len(chat.talk.exchanges) == 1:
        key = _translated_answers().get(answer := chat.page.answer_text)
        if key and (meaning := words(key)) != answer:
            found.append(meaning if speaker else words("chat.its_answer", answer=meaning))
    return list(filter(None, found))


@cache
def _translated_answers() -> dict[str, str]:
    return {text: key for key, text in own_entries(FALLBACK).items() if key.startswith("answer.")}


def _meaning_of_ours(speaker: str, chat: ChatReading, words: Words) -> str:
    talk, subject = chat.talk, "…"
    if speaker == "card":
        key = "meaning.card" * (talk.card == questions.CARD)
    elif speaker == "":
        key = next(
            (f"meaning.{n}" for n, line in questions.LINES.items() if line == talk.system), ""
        )
    elif speaker == "it":
        story = questions.story_in(talk) and _MEANINGS[talk.last.question] + "_begun"
        key = "meaning.named_begun" if talk.name else story or ""
    elif speaker != "you" or len(talk.exchanges) > 1 or chat.view.draft:
        key = ""
    elif not talk.exchanges:
        key = f"frame.{chat.view.frame}"
    elif built := next(
        (k for k, text in questions.BUILT.items() if text == talk.last.question), ()
    ):
        key, subject = f"frame.{built[0]}", words(f"gloss.{built[1]}")
    else:
        key = "meaning.named" if talk.name else _MEANINGS.get(talk.last.question, "")
    if not key or words.entries[key] == words_in(FALLBACK).entries[key]:
        return ""
    return words(key, subject=subject, name=talk.name)


_MEANINGS = {story.question: f"meaning.{name}" for name, story in questions.STORIES.items()}
_MEANINGS[questions.BRIDGE] = "meaning.bridge"


def glossed(piece: str, words: Words) -> str:
    """Quote a piece, with its meaning if it is a word with a gloss that differs."""
    word = piece.strip()
    is_listed = own_entries(FALLBACK).get(f"gloss.{word}") == word  # Some entries there are labels.
    gloss = words(f"gloss.{word}") if is_listed else word
    quoted = words.symbol(piece)
    return quoted if gloss == word else words("chat.glossed", piece=quoted, gloss=gloss)
