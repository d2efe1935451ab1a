"""`attn-machine write`: continue a text."""

import json
from argparse import Namespace
from dataclasses import replace
from random import Random

from attn_machine.model.aims import carried, places_after_edit
from attn_machine.model.generation import Writer
from attn_machine.model.sampling import Sampling
from attn_machine.text.tokenizer import text_of
from attn_machine_ui.commands.flags import warn
from attn_machine_ui.commands.question import Question


def run(options: Namespace) -> int:
    question = Question.of(options)
    inputs, tokenizer = question.inputs, question.machine.tokenizer
    weights = question.machine.weights_at(inputs.step)
    writer = Writer(Random(options.seed))
    sampling = Sampling(options.temperature, options.top_k, options.top_p)
    window, aims, ids, dot_products = inputs.ids, inputs.aims, [], 0
    for _ in range(options.letters):
        written = writer.next_token(
            weights,
            replace(inputs, aims=aims).edit(question.machine),
            window,
            sampling,
            not options.no_cache,
        )
        before, window = window, tokenizer.newest([*window, written.token], weights.shape.n_ctx)
        aims = carried(aims, places_after_edit(before, window, int(tokenizer.start is not None)))
        ids.append(written.token)
        dot_products += written.dot_products

    text = text_of(tokenizer.spelled([*inputs.ids, *ids])[len(inputs.ids) :])
    if options.json:
        about = {"prompt": inputs.text, "notes": question.notes, "step": inputs.step}
        pieces = {"ids": ids, "tokens": [tokenizer.labels[number] for number in ids]}
        told = {"text": text, "dot_products": dot_products, **about}
        print(json.dumps(told | pieces if question.machine.big else told))
    else:
        warn(question.notes)
        print(inputs.text + text)
    return 0
