"""Every number of one run, under the keys that `docs/command-line.md` lists."""

from collections.abc import Callable, Collection
from typing import Any

from attn_machine.asking.question import Question
from attn_machine.errors import InputError
from attn_machine.probes.lens import lens
from attn_machine.probes.receipt import Receipt


def answer_and_rival(
    question: Question, answer: str | None, versus: str | None
) -> tuple[int, int | None]:
    """The answer is the best guess unless it is named."""
    rival = None if versus is None else question.token_of(versus, "versus")
    if answer is None:
        token = int(question.trace.logits[question.asker].argmax())
    else:
        token = question.token_of(answer, "answer")
    if token == rival:
        raise InputError(f"the answer is {versus!r}, so versus must be something else")
    return token, rival


def receipt_for(question: Question, answer: str | None, versus: str | None) -> Receipt:
    tokens = answer_and_rival(question, answer, versus)
    return Receipt(question.weights, question.trace, question.asker, *tokens)


def numbers(
    question: Question, receipt: Receipt | None, keys: Collection[str] | None = None
) -> dict[str, Any]:
    """Only the wanted keys are worked out. An empty text has no receipt, and no numbers."""
    machine, labels = question.machine, question.machine.tokenizer.labels
    told = question.as_json()
    told["alphabet"] = "".join(labels) if machine.has_record else list(labels)
    makers = _makers(question, receipt) if receipt else {}
    for key in keys or ():
        if receipt and key not in told and key not in makers:
            raise InputError(f"there is no key {key!r}: choose from {', '.join([*told, *makers])}")
    wanted = [key for key in (*told, *makers) if keys is None or key in keys]
    return {key: told[key] if key in told else makers[key]() for key in wanted}


def _makers(question: Question, receipt: Receipt) -> dict[str, Callable[[], Any]]:
    trace, asker, labels = receipt.trace, receipt.letter, question.machine.tokenizer.labels

    def by_layer(name: str) -> Callable[[], Any]:
        return lambda: [getattr(block.attn, name) for block in trace.blocks]

    return {
        "asker": lambda: asker + 1,
        "probs": lambda: trace.probs[asker],
        "logits": lambda: trace.logits[asker],
        "embed": lambda: trace.embed,
        "pos_embed": lambda: trace.pos_embed,
        "stages": lambda: trace.stages,
        **{name: by_layer(name) for name in ("q", "k", "v", "scores", "pattern", "z")},
        "neurons": lambda: [block.mlp.post for block in trace.blocks],
        "lens": lambda: lens(receipt.weights, trace, asker),
        "receipt": lambda: {
            "letter": labels[receipt.token],
            **({} if receipt.versus is None else {"versus": labels[receipt.versus]}),
            "lines": [{"source": line.source, "amount": line.amount} for line in receipt.lines],
        },
    }
