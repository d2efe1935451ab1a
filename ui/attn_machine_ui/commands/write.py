"""`attn-machine write`: continue a text, or answer in a chat."""

from argparse import Namespace

from attn_machine.asking.writing import Writing
from attn_machine.model.sampling import Sampling
from attn_machine.store.machine_file import WRITING_TOKENS
from attn_machine_ui.commands.flags import warn
from attn_machine_ui.commands.question import print_json, question_from


def run(options: Namespace) -> int:
    question = question_from(options, WRITING_TOKENS)
    sampling = Sampling(options.temperature, options.top_k, options.top_p)
    writing = Writing(question, options.letters, sampling, options.seed, not options.no_cache)
    if options.json:
        print_json(writing.as_json())
        return 0
    warn([str(note) for note in question.notes])
    print(question.chat.reply if question.chat else question.text, end="", flush=True)
    for piece in writing.pieces():
        print(piece, end="", flush=True)
    print()
    return 0
