"""What "More" shows: a beat's paragraph, and its formula with the present numbers filled in."""

from collections.abc import Iterable
from dataclasses import dataclass

from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import title_of
from attn_machine_ui.i18n.words import Words
from attn_machine_ui.narration.captions import Facts, caption
from attn_machine_ui.narration.chat_findings import chat_words
from attn_machine_ui.narration.formulas import TOPICS, Formula
from attn_machine_ui.narration.free_play import in_free_play
from attn_machine_ui.narration.lamp_findings import copy_test


@dataclass(frozen=True)
class Deeper:
    title: str
    paragraph: str
    finding: str
    formula: str = ""
    worked: str = ""
    note: str = ""
    sources: str = ""


def told_deeper(facts: Facts, finding: str, of_its_card: Formula | None) -> Deeper:
    state, words, beat = facts.state, facts.words, facts.state.beat
    if state.scene.in_chat:
        paragraph = facts.say(f"tour.{beat.name}.text" if beat else "chat.about")
        cited = _cited(beat.sources if beat else ("smollm2",), words)
        return Deeper(words("door.chat"), paragraph, chat_words(facts).finding, sources=cited)
    if beat is None and not state.drawn_whole:
        own = f"big.about_{facts.card.name}" if facts.card else ""
        own = own if facts.card_in_view else f"big.about_{state.scene.selection.focus}"
        paragraph = facts.say(own if own in words.entries else "big.about")
        return Deeper(facts.say("big.title"), paragraph, in_free_play(facts).finding)
    if beat is None:
        told = caption(state, words)
        return Deeper(told.heading, told.about, told.news)
    paragraph = facts.say(f"tour.{beat.name}.text").replace("\n", " ")
    telling = words(title_of(beat)), paragraph, finding
    if not (topic := beat.deeper):
        worked = copy_test(facts) if Feature.TRIAL in beat.features else ""
        return Deeper(*telling, worked=worked, sources=_cited(beat.sources, words))
    figures, sources = of_its_card or TOPICS[topic]
    if not state.scene.inputs.tokens:
        worked = words("news.empty")
    elif state.scene.tour.covered:
        worked = words("label.covered")
    else:
        worked = facts.say(f"deeper.{topic}.worked", **figures(facts))
    return Deeper(
        *telling,
        facts.say(f"deeper.{topic}.formula"),
        worked,
        facts.say(f"deeper.{topic}.note"),
        _cited(sources, words),
    )


def _cited(sources: Iterable[str], words: Words) -> str:
    return "  ".join(words(f"source.{source}") for source in sources)
