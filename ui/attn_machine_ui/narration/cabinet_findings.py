"""The sentence that follows the hand on each part of the cabinet.

The figures come from the same `Reading` as the picture, so the two cannot disagree.
"""

from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.arrangement import Kind
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.cabinet.travel import WORKED, leg_of
from attn_machine.exhibit.changes.cabinet_actions import is_turned
from attn_machine.exhibit.last_action import Event
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.tracing import without_beads
from attn_machine.measure.jump import jump_of
from attn_machine.measure.roles import NO_ROLE, role_of
from attn_machine.model.ablation import POSITIONS, Mlp
from attn_machine.model.generation import whole_pass_cost
from attn_machine.model.sampling import Sampling
from attn_machine.probes import readings
from attn_machine.text import greeting
from attn_machine_ui.i18n.words import percent, signed, with_sign
from attn_machine_ui.narration.captions import Facts, Finder, news
from attn_machine_ui.narration.gauge_findings import cover, gauge

FAINTER = 0.8  # A thread with less than this much of its old share has visibly frayed.
RELATIVES = "ours", "gpt2", "chatbot", "gpt3"  # One more comes into view with each step back.


def _has_no_head(facts: Facts) -> bool:
    head = facts.scene.selection.lifted
    return head is None or head in facts.scene.inputs.pulled


def _rods(facts: Facts) -> str:
    return facts.say("finding.no_waves" if POSITIONS in facts.scene.inputs.pulled else "works.rods")


def _query(facts: Facts) -> str:
    reading = Reading(facts.state)
    scores, dial = reading.scores, reading.dial
    if scores is None or dial is None:
        return news(facts, Event.LOOKS)
    if facts.scene.inputs.turns:  # Then a score no longer says how well two blocks fit.
        entry = "works.scores"
    else:
        entry = "works.fits_best" if dial == scores.argmax() else "works.fits"
    return facts.say(entry, key=facts.letter(dial), score=signed(float(scores[dial]), 1))


def _dials(facts: Facts) -> str:
    reading = Reading(facts.state)
    scores, dial = reading.scores, reading.dial
    if scores is None or dial is None:
        return news(facts, Event.LOOKS)
    if any(aim.query == facts.asker for aim in facts.scene.inputs.aims):  # It overrules the dials.
        return news(facts, Event.AIMED)
    share = float(readings.weights_of(facts.trace, facts.head, facts.asker)[dial])
    return facts.say(
        "works.turned" if is_turned(facts.state, dial) else "works.share",
        key=facts.letter(dial),
        score=signed(float(scores[dial]), 1),
        share=percent(share),
        rest=percent(1 - share),
    )


def _beads(facts: Facts) -> str:
    state, scene, layer = facts.state, facts.scene, facts.head.layer
    if scene.selection.lifted is None or scene.writing.sampling != Sampling():
        return news(facts, Event.GUESS)
    if _all_are_out(facts, layer):
        return facts.say("works.heads_out", layer=layer + 1)
    if scene.selection.notch <= WORKED and not scene.staged_card:  # Under a card they are home.
        return facts.say("works.without_beads")
    without = without_beads(state.machine, scene.inputs, facts.trace, layer, facts.asker)
    before = state.best_guess(without.probs[facts.asker])
    return facts.say(
        "works.beads_same" if before.token == facts.best.token else "works.beads_changed",
        old_guess=facts.words.symbol(before.symbol),
        old_chance=percent(before.chance),
    )


def _all_are_out(facts: Facts, layer: int) -> bool:
    heads = {head for head in facts.shape.heads if head.layer == layer}
    return heads <= facts.scene.inputs.pulled


def _route(facts: Facts) -> str:
    reading, notch = Reading(facts.state), facts.scene.selection.notch
    if not reading.hides_guess:
        return facts.say("works.arrived")
    if not reading.open_storeys:
        leg, _ = leg_of(notch)
        return facts.say("works.top" if leg else "works.enters" if notch else "works.waits")
    storey = reading.storeys[reading.open_storeys[0]]
    layer = storey.layer
    if storey.kind == Kind.MLP:
        return _barrel(facts, layer, "works.in_barrel")
    if _all_are_out(facts, layer):
        return facts.say("works.heads_out", layer=layer + 1)
    fans = reading.fans(layer)
    if not fans:
        return facts.say("works.in_rack", layer=layer + 1)
    key = int(fans[-1].weights.argmax())
    return facts.say("works.looks_back", layer=layer + 1, key=facts.letter(key))


def _barrel(facts: Facts, layer: int, entry: str) -> str:
    if Mlp(layer) in facts.scene.inputs.pulled:
        return facts.say("news.mlp_out")
    firing = readings.neurons_firing(facts.trace, layer, facts.asker)
    return facts.say(entry, layer=layer + 1, firing=firing)


def _needles(facts: Facts) -> str:
    return _barrel(facts, Reading(facts.state).layer, "works.needles")


def _job(facts: Facts) -> str:
    if _has_no_head(facts):
        return news(facts, Event.LOOKS)
    if (shares := facts.state.shares) is None:
        return facts.say("label.measuring")
    role = role_of(shares[facts.head.name])
    if role == NO_ROLE:
        return facts.say("works.no_job")
    return facts.say("works.job", habit=facts.words(f"habit.{role}"))


def _error(facts: Facts) -> str:
    loss = facts.state.machine.moment_at(facts.scene.inputs.step).loss
    return facts.say("works.error", loss=f"{loss:.2f}")


def _learning(facts: Facts) -> str:
    machine = facts.state.machine
    if jump_of(machine) is None:
        return facts.say("finding.no_jump", copy=percent(machine.record[-1].copy))
    return news(facts, Event.TURNED)


def _pulling(facts: Facts) -> str:
    damage = _damage(facts) if facts.scene.inputs.pulled else ""
    return facts.joined(gauge(facts), damage)


def _cover(facts: Facts) -> str:
    return _pulling(facts) if facts.scene.last_action.event == Event.PULLED else cover(facts)


def _damage(facts: Facts) -> str:
    """Say why a thread that still ends on the right letter no longer gives the right guess."""
    state, inputs, asker = facts.state, facts.scene.inputs, facts.asker
    end = state.thread_end(asker)
    if end is not None and inputs.ids[end] != facts.best.token:
        whole = state.trace_of(replace(inputs, pulled=frozenset()))
        if whole.probs[asker].argmax() == inputs.ids[end]:
            now, before = (
                float(readings.pooled_weights(trace, state.thread_heads(), asker)[end])
                for trace in (facts.trace, whole)
            )
            entry = "works.too_faint" if now < FAINTER * before else "works.outvoted"
            return facts.say(entry, key=facts.letter(end))
    name, read = greeting.whole(facts.scene.tour.word), len(inputs.text)
    in_the_name = greeting.given(facts.scene.tour.word) <= read < len(name)
    if in_the_name and name.startswith(inputs.text) and facts.scene.selection.letter is None:
        return facts.say("works.misspelt") if state.label(facts.best.token) != name[read] else ""
    return ""


def _thicket(facts: Facts) -> str:
    count = len(facts.scene.inputs.tokens)
    if facts.scene.writing.cache and count == facts.shape.n_ctx:
        return facts.say("finding.cache_full")
    entry = "works.cached" if facts.scene.writing.cache else "works.thicket"
    return facts.say(entry, count=count, whole=f"{whole_pass_cost(count):,}")


def _towers(facts: Facts) -> str:
    return facts.say(f"works.size_of_{RELATIVES[facts.scene.selection.notch]}")


def _brought(facts: Facts) -> str:
    if _has_no_head(facts):
        return news(facts, Event.LOOKS)
    card = facts.scene.card_of(cards.Receipt) or cards.Receipt()
    receipt = card.made_out(facts.state.weights, facts.trace, facts.asker)
    amount = next(line.amount for line in receipt.lines if line.head == facts.head)
    return facts.say(
        "works.brought",
        amount=with_sign(amount, 1),
        symbol=facts.symbol(receipt.token),
        key=facts.letter(int(abs(receipt.fetched(facts.head)).argmax())),
    )


def _in_the_glasses(facts: Facts) -> str:
    """They may hold what the lens reads, or the twin's guess, and not the machine's own."""
    best = next(iter(Reading(facts.state).guesses(1)), None)
    if best is None:
        return ""
    has_lens = facts.scene.selection.focus == Focus.LENS
    entry = "works.under_the_lens" if has_lens else "works.in_the_glasses"
    return facts.say(entry, guess=facts.words.symbol(best.symbol), chance=percent(best.chance))


OF_THE_CABINET: dict[str, Finder] = {
    "rods": _rods, "query": _query, "dials": _dials, "beads": _beads, "route": _route,
    "needles": _needles, "job": _job, "error": _error, "learning": _learning, "pulling": _pulling,
    "cover": _cover, "thicket": _thicket, "towers": _towers, "brought": _brought,
    "glasses": _in_the_glasses,
}  # fmt: skip
