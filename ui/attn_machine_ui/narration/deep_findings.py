"""The sentence that follows the hand on each part of a large model's cabinet."""

from typing import NamedTuple

from attn_machine.exhibit.cabinet.board import leaders
from attn_machine.exhibit.cabinet.clocks import clocks_of
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.cabinet.travel import WORKED
from attn_machine.exhibit.measuring.beads import unfed
from attn_machine.exhibit.measuring.meaning import neighbour_test, neighbours, parting
from attn_machine.exhibit.measuring.subjects import brightness, place_sought
from attn_machine.exhibit.measuring.why_not import receipt_of, rival_of
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import WITHHELD
from attn_machine.model.ablation import POSITIONS
from attn_machine_ui.i18n.words import WORKING, percent, signed, with_sign
from attn_machine_ui.narration.cabinet_findings import OF_THE_CABINET
from attn_machine_ui.narration.captions import Facts, Finder, part_name
from attn_machine_ui.narration.lamp_findings import guess, looks


def _lookers(facts: Facts) -> str:
    state, head = facts.state, facts.scene.selection.lifted
    key, first = place_sought(state), next(iter(leaders(state)), None)
    if key is None:
        return looks(facts)
    if first is None:
        return facts.say("deep.nobody_looks", key=facts.letter(key))
    if head is None or not brightness(state)[head] or head == first.part:
        entry, part, share = "deep.brightest", first.part, first.amount
    else:
        entry, part, share = "deep.gives", head, float(brightness(state)[head])
    name = part_name(part, facts.words)
    entry += "_beyond" * (key > 0 and facts.scene.selection.skips_first)
    return facts.say(entry, head=name, key=facts.letter(key), share=percent(share))


def _query(facts: Facts) -> str:
    return OF_THE_CABINET["query"](facts) if facts.state.thread_heads() else looks(facts)


def _beads(facts: Facts) -> str:
    if facts.scene.selection.lifted is None:
        return looks(facts)
    if (without := unfed(facts.state)) is None:
        return WORKING
    (before,) = facts.state.labelled(without.likeliest[:1])
    if WITHHELD in (before.symbol, facts.best.symbol):
        return facts.say("big.withheld")
    symbol, chance = facts.words.symbol(before.symbol), percent(before.chance)
    if facts.scene.selection.notch <= WORKED:
        return facts.say("works.without_beads", guess=symbol, chance=chance)
    entry = "works.beads_same" if before.token == facts.best.token else "works.beads_changed"
    return facts.say(entry, old_guess=symbol, old_chance=chance)


def _rods(facts: Facts) -> str:
    return facts.say("deep.no_order" if POSITIONS in facts.scene.inputs.pulled else "deep.adds")


def _clocks(facts: Facts) -> str:
    clocks = clocks_of(facts.state)
    if clocks is None or POSITIONS in facts.scene.inputs.pulled:
        return facts.say("deep.no_order")
    if clocks.key > clocks.asker:
        return facts.say("deep.unseen", key=facts.letter(clocks.key))
    return facts.say("deep.turns", key=facts.letter(clocks.key), gap=clocks.asker - clocks.key)


def _neighbours(facts: Facts) -> str:
    if neighbour_test(facts.state) is None:
        return facts.say("deep.no_neighbours")
    nearest = next(iter(neighbours(facts.state)), None)
    if nearest is None:
        return WORKING
    return facts.say("deep.nearest", nearest=facts.words.symbol(nearest.token.label))


def _senses(facts: Facts) -> str:
    found, passed = parting(facts.state), facts.scene.selection.notch
    if found is None:
        return WORKING
    left, right = (signed(each) for each in found.likeness[:, passed].tolist())
    if found.senses_part_at(passed):
        entry = "deep.senses_part"
    elif passed:
        entry = "deep.senses"
    else:
        entry = "deep.enter_alike" if found.likeness[:, 0].min() > 0.9999 else "deep.enter"
    return facts.say(entry, layer=passed, left=left, right=right)


def _lens(facts: Facts) -> str:
    best = next(iter(Reading(facts.state).guesses(1)), None)
    if best is None or best.symbol == WITHHELD:
        return facts.say("big.withheld") if best else WORKING
    passed = facts.scene.selection.notch
    said = {"guess": facts.words.symbol(best.symbol), "chance": percent(best.chance)}
    return facts.say("deep.read_after" if passed else "deep.read_before", layer=passed, **said)


def _receipt(facts: Facts) -> str:
    state, answer = facts.state, facts.scene.selection.why_not
    receipt, rival = receipt_of(state), rival_of(state)
    if state.guess_label(receipt.token) == WITHHELD:
        return facts.say("big.withheld")
    if answer and rival is None:
        return facts.say("deep.no_rival")
    said = {"symbol": facts.symbol(receipt.token), "lead": signed(receipt.score, 1)}
    if rival:
        said |= {"rival": facts.symbol(rival.token), "answer": facts.words.symbol(answer)}
        entry = "deep.same" if receipt.versus is None else "deep.leads"
        return facts.say(entry + "_first" * (rival.pieces > 1), count=rival.pieces, **said)
    if not (largest := leaders(state)):
        return guess(facts)
    source, amount = part_name(largest[0].part, facts.words), with_sign(largest[0].amount, 1)
    return facts.say("big.receipt", source=source, amount=amount, **said)


class Telling(NamedTuple):
    instruction: str
    finder: Finder
    mark: str = ""
    at_a_kiosk: str = ""  # It takes the instruction's place where the text cannot be changed.


OF_A_PART = {
    Focus.LOOKERS: Telling("deep.try_lookers", _lookers, "row"),
    Focus.QUERY: Telling("tour.query.try", _query, "query"),
    Focus.BEADS: Telling("tour.mix.try", _beads, "crank"),
    Focus.MLP: Telling("deep.try_mlp", guess, "lever.0"),
    Focus.RODS: Telling("deep.try_move", _rods, "row", "deep.try_another"),
    Focus.CLOCKS: Telling("deep.try_move", _clocks, "row", "deep.try_another"),
    Focus.NEIGHBOURS: Telling("deep.try_neighbours", _neighbours, "row", "deep.try_another"),
    Focus.SENSES: Telling("deep.try_senses", _senses, "leaves"),
    Focus.LAYERS: Telling("tour.lens.try", _lens, "leaves"),
    Focus.RECEIPT: Telling("deep.try_why_not", _receipt, "glass.1", "deep.try_glass"),
}
