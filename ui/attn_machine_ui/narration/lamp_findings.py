"""The measured sentences about a machine that has a lamp board."""

from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.subjects import brightness, small_machine_beside
from attn_machine.exhibit.measuring.trial import (
    SPARED,
    control_group,
    harm_elsewhere,
    trial,
    whole_guess,
)
from attn_machine.exhibit.measuring.why_not import receipt_of
from attn_machine.exhibit.scene import Lamps
from attn_machine.exhibit.sentences import TOWER, TOWER_ENDING
from attn_machine.exhibit.state import WITHHELD, MachineState
from attn_machine.probes.readings import pooled_weights
from attn_machine_ui.i18n.words import WORKING, percent, signed
from attn_machine_ui.narration import sums
from attn_machine_ui.narration.captions import Facts, Finder, line_name
from attn_machine_ui.narration.swap_findings import swapped

FAINT = 0.15  # of the brightest lamp
SURE = 0.5  # With less than this, even the best guess is likelier wrong than right.


def once_run(finder: Finder, facts: Facts) -> str:
    """No other sentence here may be asked for until the trace is whole."""
    if facts.state.asker is None:
        return ""
    return WORKING if facts.state.working else finder(facts)


def guess(facts: Facts) -> str:
    """Name the guess and, if the machine has been tampered with, what it would have guessed."""
    withheld = facts.best.symbol == WITHHELD
    if (job := whole_guess(facts.state)) is None:
        return facts.say("big.withheld" if withheld else "news.guess")
    if (whole := facts.state.measurements.of(job)) is None:
        return WORKING
    if facts.state.guess_label(whole.token) == WITHHELD:
        return facts.say("big.withheld")
    entry = "big.weakened" if facts.best.chance < whole.chance / 2 else "big.tampered_same"
    return facts.say(
        entry if whole.token == facts.best.token else "big.lost" if withheld else "big.tampered",
        whole_guess=facts.symbol(whole.token),
        whole_chance=percent(whole.chance),
        its_chance=percent(float(facts.state.chances[whole.token])),
    )


def shrugged_off(state: MachineState) -> bool:
    """It has been tampered with, and its guess has lost less than a tenth of its chance."""
    job = whole_guess(state)
    whole = state.measurements.of(job) if job and not state.working else None
    return whole is not None and float(state.chances[whole.token]) > SPARED * whole.chance


def looks(facts: Facts) -> str:
    state = facts.state
    weights = state.thread(facts.asker)
    if weights is None:
        return facts.say("big.idle" if state.chosen_heads() else "big.none_chosen")
    end = int(weights.argmax())
    heads, skips = state.thread_heads(), facts.scene.selection.skips_first and end > 0
    return facts.say(
        ("big.look" if len(heads) > 1 else "big.looks") + "_beyond" * skips,
        first=percent(float(pooled_weights(facts.trace, heads, facts.asker)[0])),
        key=facts.letter(end),
        weight=percent(float(weights[end])),
    )


def pieces(facts: Facts) -> str:
    state = facts.state
    count = len(state.shown) - (state.machine.tokenizer.start is not None)
    return facts.say("big.pieces", characters=len(facts.scene.inputs.text), count=count)


def same_trick(facts: Facts) -> str:
    small = small_machine_beside(facts.state)
    if small.asker is None or facts.best.symbol == WITHHELD:
        return guess(facts)
    both = _copies(facts.state) and _copies(small)
    own = facts.words.symbol(small.best_guess().symbol)
    return facts.say("big.both_copy" if both else "big.both_guess", small_guess=own)


def _copies(state: MachineState) -> bool:
    """Its thread leads to what came next last time, and that is its guess."""
    ids, end = state.scene.inputs.ids, state.thread_end(state.asker)
    return bool(
        end and ids[end] == state.best_guess().token and ids[end - 1] == ids[state.asker or 0]
    )


def copy_test(facts: Facts) -> str:
    state, inputs = facts.state, facts.scene.inputs
    score = state.copy_score
    if score is None:
        return facts.say("label.measuring")
    entry = "big.copies_without" if inputs.pulled else "big.copies"
    return facts.say(
        entry, count=len(inputs.pulled), copy=percent(score), whole=percent(state.moment.copy)
    )


def control(facts: Facts) -> str:
    if not facts.state.copiers:
        return facts.say("big.no_copiers")
    state, job = facts.state, whole_guess(facts.state)
    if harm := harm_elsewhere(state):
        before, after = map(percent, harm)
        return facts.joined(guess(facts), facts.say("big.other_jobs", before=before, after=after))
    if job is None or state.scene.inputs.pulled != control_group(state):
        return guess(facts)
    whole, found = state.measurements.of(job), trial(state)
    if whole is None or found is None:
        return WORKING
    return facts.say(
        "big.compared",
        whole_guess=facts.symbol(whole.token),
        without_brightest=percent(found.without_brightest),
        without=percent(found.without_copiers),
        its_chance=percent(found.without_others),
    )


def writer(facts: Facts) -> str:
    """What the chosen head does for the guess."""
    state, head = facts.state, facts.scene.selection.lifted
    end = state.thread_end(facts.asker)
    if head is None or end is None or facts.scene.selection.lamps != Lamps.WRITES:
        return guess(facts)
    level = float(brightness(state)[head])
    way = "little" if abs(level) < FAINT else "for" if level > 0 else "against"
    return facts.say(f"big.writes_{way}", key=facts.letter(end))


def tower(facts: Facts) -> str:
    """Say whether the guess is right, but only for the sentence whose true ending is known."""
    state = facts.state
    truth = state.machine.tokenize(TOWER_ENDING)[state.machine.tokenizer.start is not None :]
    if (
        facts.scene.inputs.text != TOWER.frame
        or facts.scene.selection.letter is not None
        or len(truth) > 1
    ):
        return guess(facts)
    chance = percent(float(state.chances[truth[0].id]))
    verdict = "right" if facts.best.token == truth[0].id else "wrong"
    return facts.say(
        f"big.tower_{verdict if facts.best.chance > SURE else 'unsure'}", its_chance=chance
    )


def of_card(facts: Facts) -> str:
    card, head = facts.card, facts.scene.selection.lifted
    if isinstance(card, cards.Score) and head:
        return facts.say("news.scored", **facts.about_key(head, card.key, earned=True))
    if isinstance(card, cards.Receipt):
        receipt = receipt_of(facts.state)
        largest = max(sums.items_of(receipt)[:-1], key=lambda line: abs(line.amount))
        source, amount = line_name(largest, facts.words), signed(largest.amount)
        if receipt.versus is not None:
            return facts.say("deep.largest", source=source, amount=amount)
        return facts.say(
            "big.receipt", source=source, amount=amount, symbol=facts.symbol(receipt.token)
        )
    if isinstance(card, cards.Swap):
        return swapped(facts)
    return looks(facts)


FINDERS: dict[str | None, Finder] = {
    "pieces": pieces, "guess": guess, "same_trick": same_trick, "looks": looks, "control": control,
    "writer": writer, "swapped": swapped, "tower": tower,
}  # fmt: skip
