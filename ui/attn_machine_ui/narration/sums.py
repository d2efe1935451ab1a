"""The machine's sums to two decimals. Cards, findings and formulas all read their figures here."""

from dataclasses import dataclass, replace

import numpy as np

from attn_machine.model.shape import Head
from attn_machine.model.sites import after_heads, after_mlp
from attn_machine.model.trace import Trace
from attn_machine.probes import workings
from attn_machine.probes.matches import MatchTable
from attn_machine.probes.matrices import Passage
from attn_machine.probes.readings import Guess, ScoreWorking
from attn_machine.probes.receipt import Line, Receipt
from attn_machine_ui.i18n.rounding import adding_up, running_totals, within_the_whole


def band_by_stage(trace: Trace, letter: int, column: int) -> list[float]:
    """One band of a tube, all the way up. It starts as the sum of two figures from tables."""
    at = letter, column
    start = sum(round(float(table[at]), 2) for table in (trace.embed, trace.pos_embed))
    *summed, normed = (float(stage[at]) for stage in trace.stages)
    return [*running_totals(start, summed), normed]


def input_sum(trace: Trace, letter: int, column: int) -> list[float]:
    """The letter's own number, its place's, and their total."""
    own, waves = (float(table[letter, column]) for table in (trace.embed, trace.pos_embed))
    return [own, waves, band_by_stage(trace, letter, column)[0]]


def addition_sum(trace: Trace, source: Head | int, letter: int, column: int) -> list[float]:
    """The band before, what `source` adds, what any other heads add, and the band after."""
    working = workings.addition(trace, source, letter)
    site = after_heads(source.layer) if isinstance(source, Head) else after_mlp(source)
    before, after = band_by_stage(trace, letter, column)[site.stage - 1 : site.stage + 1]
    added = [row[column] for row in (working.added, working.others) if row is not None]
    return [before, *adding_up(added, after - before), after]


def heads_sum(trace: Trace, head: Head, letter: int, column: int) -> list[float]:
    """The same, with the layer's heads one by one."""
    before, own, others, after = addition_sum(trace, head, letter, column)
    results = trace.blocks[head.layer].attn.result[:, letter, column]
    added = adding_up(np.delete(results, head.number), others)
    added.insert(head.number, own)
    return [before, *added, after]


def products_of(working: ScoreWorking) -> list[float]:
    return adding_up(working.products, working.total)


def terms_of(passage: Passage, number: int, named: int) -> list[float]:
    """They add up to that number made. The one `named` stands by its factors, so is not nudged."""
    terms = passage.terms(number).tolist()
    own = round(terms.pop(named), 2)
    shown = adding_up(terms, round(float(passage.made[number]), 2) - own)
    shown.insert(named, own)
    return shown


def match_sum(table: MatchTable, query: int, note: int) -> list[float]:
    """The raw score, its column's mean with the sign turned, and their total."""
    score = float(table.scores[query, note])
    return [*adding_up((table.raw[query, note], -table.means[note]), score), score]


@dataclass(frozen=True)
class Mix:
    """A row for each of the heaviest letters, and a last one for all the rest."""

    weights: list[float]
    weighted: list[tuple[float, ...]]


def mix_of(working: workings.MixWorking) -> Mix:
    rows = [*(share.weighted for share in working.heaviest), working.rest]
    columns = map(adding_up, zip(*rows, strict=True), working.total)
    weights = [*(share.weight for share in working.heaviest), working.rest_weight]
    # The heaviest letter's weight is the one that sentences name, even if the rest outweigh it.
    return Mix(within_the_whole(weights, named=0), list(zip(*columns, strict=True)))


def items_of(receipt: Receipt) -> list[Line]:
    amounts = adding_up((line.amount for line in receipt.lines), receipt.score)
    return [replace(line, amount=a) for line, a in zip(receipt.lines, amounts, strict=True)]


def largest_of(lines: list[Line], room: int) -> list[Line]:
    """In their own order. If there is no room for all, the last line stands for the rest."""
    if len(lines) <= room:
        return lines
    by_size = sorted(lines, key=lambda line: -abs(line.amount))
    rest = Line("others", sum(line.amount for line in by_size[room - 1 :]))
    return [*(line for line in lines if line in by_size[: room - 1]), rest]


def fetched_of(receipt: Receipt, head: Head, count: int) -> tuple[list[tuple[int, float]], float]:
    """As `Receipt.largest_fetched`, adding up to the head's item."""
    largest, rest = receipt.largest_fetched(head, count)
    item = next(line.amount for line in items_of(receipt) if line.head == head)
    *amounts, rest = adding_up([*(amount for _, amount in largest), rest], item)
    return [(place, a) for (place, _), a in zip(largest, amounts, strict=True)], rest


def side_by_side(guesses: list[Guess]) -> list[Guess]:
    chances = within_the_whole(guess.chance for guess in guesses)
    return [replace(guess, chance=c) for guess, c in zip(guesses, chances, strict=True)]
