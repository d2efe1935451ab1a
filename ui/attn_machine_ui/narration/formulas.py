"""The present numbers for each formula behind "More", and the papers that it comes from."""

import math
from collections.abc import Callable, Iterable

from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.lens import glimpses
from attn_machine.measure.copying import copy_exam
from attn_machine.measure.roles import ROLES
from attn_machine.model.generation import memory_bills, whole_pass_cost
from attn_machine.probes import readings, workings
from attn_machine_ui.i18n.words import percent, signed
from attn_machine_ui.narration import sums
from attn_machine_ui.narration.captions import Facts, Figures, head_name
from attn_machine_ui.narration.tag_findings import tag_figures
from attn_machine_ui.narration.teaching_findings import weight_figures

Formula = tuple[Callable[[Facts], Figures], tuple[str, ...]]  # its figures, and its sources


def summed(numbers: Iterable[float]) -> str:
    return " + ".join(map(signed, numbers)).replace("+ −", "− ")


def _chances(facts: Facts) -> Figures:
    score, total = workings.read_out_working(facts.trace, facts.asker)
    return {"score": signed(score), "total": f"{total:.3f}"}


def _count(facts: Facts) -> Figures:
    return {name: f"{count:,}" for name, count in facts.state.machine.parameters_by_part.items()}


def input_figures(facts: Facts) -> Figures:
    own, waves, total = map(signed, sums.input_sum(facts.trace, facts.asker, facts.column))
    return {"column": facts.column + 1, "own": own, "waves": waves, "total": total}


def _waves(facts: Facts) -> Figures:
    first, second = map(signed, facts.state.weights.W_pos[facts.asker, :2].tolist())
    return {"p": facts.asker, "first": first, "second": second}


def _score(facts: Facts) -> Figures:
    card = facts.scene.card_of(cards.Score)
    key = (
        card.key if card else int(readings.scores_of(facts.trace, facts.head, facts.asker).argmax())
    )
    working = readings.score_working(facts.trace, facts.head, facts.asker, key)
    return {
        **facts.about_key(facts.head, key),
        "products": summed(sums.products_of(working)),
        "divisor": f"{working.divisor:.3f}",
        "score": signed(working.total / working.divisor),  # A turned dial may show another.
    }


def _softmax(facts: Facts) -> Figures:
    working = workings.softmax_working(facts.trace, facts.head, facts.asker)
    return {**facts.about_key(facts.head, earned=True), "total": f"{working.total:.3f}"}


def mask_figures(facts: Facts) -> Figures:
    return {"later": len(facts.scene.inputs.tokens) - facts.asker - 1}


def _mix(facts: Facts) -> Figures:
    working = workings.mix_working(facts.trace, facts.head, facts.asker, 3)
    mix = sums.mix_of(working)
    terms = (
        f"({percent(weight)} × {signed(float(share.value[0]))} = {signed(weighted[0])})"
        for share, weight, weighted in zip(
            working.heaviest, mix.weights, mix.weighted, strict=False
        )
    )
    return {
        "head": head_name(facts.head, facts.words),
        "terms": " + ".join(term.replace(" ", "\N{NO-BREAK SPACE}") for term in terms),
        "rest": signed(mix.weighted[-1][0]),
        "total": signed(float(working.total[0])),
    }


def _addition(facts: Facts) -> Figures:
    before, *added, after = sums.heads_sum(facts.trace, facts.head, facts.asker, facts.column)
    return {
        "layer": facts.head.layer + 1,
        "column": facts.column + 1,
        "before": signed(before),
        "added": summed(added),
        "after": signed(after),
    }


def _route(facts: Facts) -> Figures:
    return {"stages": " → ".join(map(signed, sums.band_by_stage(facts.trace, facts.asker, 0)))}


def _mlp(facts: Facts) -> Figures:
    mlp = facts.trace.blocks[facts.mlp].mlp
    at = facts.asker, int(mlp.post[facts.asker].argmax())
    return {
        "layer": facts.mlp + 1,
        "neuron": at[1] + 1,
        "before": signed(float(mlp.pre[at])),
        "after": signed(float(mlp.post[at])),
    }


def _roles(facts: Facts) -> Figures:
    shares, words = facts.state.shares, facts.words
    listed = words("label.measuring")
    if shares is not None:
        listed = "  ·  ".join(
            words(
                "deeper.roles.share",
                role=words(f"role.{role}"),
                share=percent(shares[facts.head.name][role]),
                least=percent(least),
            )
            for role, least in ROLES.items()
        )
    return {"head": head_name(facts.head, words), "shares": listed}


def _circuit(facts: Facts) -> Figures:
    circuit = workings.circuit(facts.trace, *facts.state.circuit_heads(), facts.asker)
    return {
        "fetched": circuit.fetched + 1,
        "fetch_weight": percent(circuit.fetch_weight),
        "noted": circuit.noted + 1,
        "note_weight": percent(circuit.note_weight),
    }


def _loss(facts: Facts) -> Figures:
    loss = facts.state.machine.moment_at(facts.scene.inputs.step).loss
    return {"loss": f"{loss:.2f}", "typical": percent(math.exp(-abs(loss)))}


def _gauge(facts: Facts) -> Figures:
    score, marked = facts.state.copy_score, int(copy_exam().marked.sum())
    if score is None:
        return {"right": "…", "marked": f"{marked:,}", "copy": "…"}
    return {"right": f"{round(score * marked):,}", "marked": f"{marked:,}", "copy": percent(score)}


def sampling_figures(facts: Facts) -> Figures:
    return {
        "temperature": f"{facts.scene.writing.sampling.temperature:.1f}",
        "own_chance": percent(float(facts.trace.probs[facts.asker, facts.best.token])),
        "count": int((facts.state.chances > 0).sum()),
    }


def _cost(facts: Facts) -> Figures:
    count = len(facts.scene.inputs.tokens)
    return {"count": count, "next": count + 1, "whole": f"{whole_pass_cost(count):,}"}


def _memory(facts: Facts) -> Figures:
    ours = memory_bills(facts.shape)[0]
    return {"key_width": ours.width, "bytes": f"{ours.total_bytes:,}"}


def _lens(facts: Facts) -> Figures:
    seen = glimpses(facts.state, 1)
    chances = " → ".join(percent(glimpse.final) for glimpse in seen)
    return {"symbol": facts.symbol(seen[-1].likeliest[0].token), "stages": chances}


TOPICS: dict[str, Formula] = {
    "chances": (_chances, ("transformer",)),
    "count": (_count, ("gpt3",)),
    "input": (input_figures, ("transformer",)),
    "waves": (_waves, ("transformer",)),
    "score": (_score, ("transformer",)),
    "softmax": (_softmax, ("transformer",)),
    "mask": (mask_figures, ("transformer",)),
    "mix": (_mix, ("transformer",)),
    "addition": (_addition, ("circuits",)),
    "route": (_route, ("transformer", "circuits")),
    "mlp": (_mlp, ("gelu",)),
    "roles": (_roles, ("induction",)),
    "tags": (tag_figures, ("induction",)),
    "circuit": (_circuit, ("circuits", "induction")),
    "loss": (_loss, ("induction",)),
    "descent": (weight_figures, ("backpropagation",)),
    "gauge": (_gauge, ("pruning",)),
    "sampling": (sampling_figures, ("nucleus",)),
    "cost": (_cost, ("inference",)),
    "lens": (_lens, ("lens",)),
    "memory": (_memory, ("gpt3", "inference")),
}
