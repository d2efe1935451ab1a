"""The sentence that explains each experiment's result. Where the machine misses, it says so."""

from collections.abc import Callable

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.last_action import Event
from attn_machine.exhibit.measuring import subjects
from attn_machine.exhibit.measuring.lens import glimpses
from attn_machine.exhibit.scene import Focus
from attn_machine.measure.jump import jump_of
from attn_machine.measure.roles import with_role
from attn_machine.probes import readings
from attn_machine.store.machine_file import RIVALS
from attn_machine.text.own_word import letter_due
from attn_machine.text.tokenizer import text_of
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.captions import Facts, news, stage_name, untouched
from attn_machine_ui.narration.patch_findings import Findings


def _aimed(facts: Facts) -> str:
    if facts.scene.inputs.aims:
        return news(facts, Event.AIMED)
    end = facts.state.thread_end(facts.asker)
    if end is None or facts.card_in_view:
        return facts.joined(news(facts, Event.LOOKS), facts.say("finding.guess"))
    return facts.say("works.thread", key=facts.letter(end))


def _aimed_note(facts: Facts) -> str:
    inputs, (_, fetcher) = facts.scene.inputs, facts.state.circuit_heads()
    if not facts.card_in_view:  # The cabinet draws the finished machine's copier at every step.
        fetcher = Reading(facts.state).head_in(fetcher.layer) or fetcher
    answers = any(aim.head.layer < fetcher.layer for aim in inputs.aims)
    if not answers or fetcher in inputs.pulled:
        return _aimed(facts)
    now = facts.about_key(fetcher)
    before = readings.most_attended(facts.state.trace_unaimed(), fetcher, facts.asker)
    entry = "finding.aims_as_before" if now["key_place"] == before + 1 else "finding.aims_anew"
    return facts.joined(
        facts.say(entry, old_key=facts.letter(before), old_place=before + 1, **now),
        facts.say("finding.guess_now", **untouched(facts)),
    )


def _lens(facts: Facts) -> str:
    selection, seen = facts.scene.selection, glimpses(facts.state, 1)
    if selection.focus != Focus.LENS:
        return news(facts, Event.GUESS)
    if selection.notch == len(seen) - 1:
        return facts.say("finding.lens_end")
    return facts.say(
        "finding.lens",
        stage=stage_name(facts.state, selection.notch, facts.words),
        final=facts.symbol(seen[-1].likeliest[0].token),
        its_chance=percent(seen[selection.notch].final),
    )


def _rivals(facts: Facts) -> str:
    scene, words = facts.scene, facts.words
    due = letter_due(scene.tour.word, text_of(scene.inputs.tokens[: facts.asker + 1]))
    drilled, twin, one_layer = (
        facts.state.best_guess(rival.chances) for rival in subjects.rivals(facts.state)
    )
    label = facts.state.label
    outcome = (
        "no_word"
        if due is None
        else {
            (True, False): "copies",
            (True, True): "both" if scene.inputs.step else "luck",
            (False, True): "twin",
            (False, False): "neither",
        }[label(drilled.token) == due, label(twin.token) == due]
    )
    result = facts.say(
        f"finding.rivals_{outcome}",
        due=words.symbol(due or " "),
        drilled=words.symbol(drilled.symbol),
        twin=words.symbol(twin.symbol),
    )
    result = facts.joined(
        result, words("finding.rivals_third", third=words.symbol(one_layer.symbol))
    )
    if facts.state.machine.source not in RIVALS:
        result = facts.joined(result, words("finding.other_machine"))
    if scene.last_action.bet is None:
        return result
    bet = facts.state.label(scene.last_action.bet)
    entry = "finding.your_bet_won" if bet == due else "finding.your_bet"
    return facts.joined(words(entry, bet=words.symbol(bet)), result)


def _grown(facts: Facts) -> str:
    state, jump = facts.state, jump_of(facts.state.machine)
    if state.machine is state.first_machine:
        return ""
    figures = {
        "newest": f"{state.machine.steps[-1]:,}",
        "copy": percent(state.machine.record[-1].copy),
    }
    if jump is None:
        return facts.say("finding.growing", **figures)
    copiers = with_role(state.machine.record[-1].heads, facts.shape, "induction")
    return facts.say(
        "finding.grown", start=f"{jump.start:,}", end=f"{jump.end:,}", count=len(copiers), **figures
    )


def _crossing(facts: Facts) -> str:
    found, card = Findings(facts), facts.scene.card_of(cards.Patching)
    return found.of_the_map() if card is None or card.row is None else found.of_the_place()


OF_EXPERIMENTS: dict[str, Callable[[Facts], str]] = {
    "aimed": _aimed,
    "aimed_note": _aimed_note,
    "own_word": _rivals,
    "rivals": _rivals,
    "grown": _grown,
    "lens": _lens,
    "changed": lambda facts: Findings(facts).of_the_change(),
    "carried": lambda facts: Findings(facts).of_the_place(),
    "crossing": _crossing,
}
