"""What patching has found on a large model, and what to try next."""

import math

import numpy as np

from attn_machine.exhibit.measuring.patching import TwoTexts, two_texts
from attn_machine.model.shape import Head
from attn_machine.text.tokenizer import text_of
from attn_machine_ui.i18n.words import WORKING, percent
from attn_machine_ui.narration.captions import Facts, head_name, stage_name


def next_step(facts: Facts) -> tuple[str, str]:
    """Return an instruction, and the thing to touch."""
    texts = two_texts(facts.state)
    found = texts.map_so_far if texts else None
    if texts and not texts.swap.lines_up:
        return facts.say("swap.try_other"), ""
    if texts and found and found.is_lost:
        return facts.say("swap.try_path"), "path" * bool(texts.map and texts.carried is None)
    return facts.say("swap.try_touch" if facts.state.restrained else "swap.try_type"), "typing"


def swapped(facts: Facts) -> str:
    texts = two_texts(facts.state)
    if texts is None:
        return facts.say("big.too_short")
    if not texts.swap.lines_up:
        return _unequal(texts, facts)
    if (found := texts.map_so_far) is None:
        return WORKING
    if not found.is_lost or (place := texts.carried) is None:
        entry = "big.swap_lost" if found.is_lost else "big.swap_kept"
        return facts.say(entry, second=percent(found.second))
    if math.isnan(chance := found.at(place)):
        return facts.say("label.measuring")
    if isinstance(place, Head):
        name = head_name(place, facts.words)
    else:
        stage = stage_name(facts.state, place.stage, facts.words)
        name = facts.say("big.stretch", piece=facts.letter(place.letter), stage=stage)
    share = float(found.regained(np.array(chance)))
    outcome = "back" if share > 0.005 else "not_back" if share > -0.01 else "worse"
    back = facts.say(f"swap.{outcome}", share=percent(share))
    return facts.joined(facts.say("big.carried", carried=name, its_chance=percent(chance)), back)


def _unequal(texts: TwoTexts, facts: Facts) -> str:
    old, new = texts.swap
    typed = facts.state.venue.word_filter.veiled(text_of(new))
    return facts.say(
        "swap.unequal",
        old=facts.words.symbol("".join(facts.state.shown[old.start : old.stop])),
        new=facts.words.symbol(typed),
        old_count=len(old),
        new_count=len(new),
    )
