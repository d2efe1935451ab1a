"""Seeded answers of the kind that a kiosk's chatbot can give, for someone to read.

Run `python -m benchmarks.kiosk_answers > answers.txt` after `attn-machine get smollm2`. Visitors
choose other glasses, swap the hidden line, drag the thread, cover words and pull heads. Each piece
is filtered and chosen by the exhibit's own code. Only the running of the model is different: the
answers to one question are run together as a tree, in which each piece sees only its own branch.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

import numpy as np
from numpy.typing import NDArray

from attn_machine.arrays import Floats
from attn_machine.exhibit.chat import answering, questions
from attn_machine.exhibit.chat.page import Kind, page_of
from attn_machine.exhibit.chat.sight import asked_by
from attn_machine.exhibit.chat.talk import GUIDE, PULLS, Moved, Talk
from attn_machine.exhibit.library import open_download
from attn_machine.exhibit.public_screen import MOST_FORKS
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.model import sites
from attn_machine.model.edits import Edits
from attn_machine.model.forward import KVCache, embedded, layers, read_out
from attn_machine.model.sites import Site
from attn_machine.model.weights import Weights, weights_from
from attn_machine.store.catalogue import CHATBOT
from attn_machine.store.machine import Machine
from attn_machine_ui.user_files.settings import Settings

NAMES = "Li", "Priyanka", "Xiaoming Zhang", "Qzxv Kplw Zzyx"  # Covered, only their lengths count.
LATEST_FORK = 14  # pieces
Branch = tuple[int, ...]


def openings(machine: Machine) -> Iterator[tuple[Talk, int]]:
    """List each way in which an answer can begin, with how many visitors take it."""
    for question, line in product(questions.BUILT.values(), questions.LINES.values()):
        yield questions.asking(question, system=line), 40 if line == GUIDE else 25
    for story in questions.STORIES.values():
        talk = replace(questions.telling(story), is_writing=True)
        page = page_of(talk, machine)
        yield talk, 8
        for key in page.places_of(Kind.QUESTION):
            yield replace(talk, moved=Moved(page.answer.start, key)), 4
    for pulls in range(PULLS + 1):
        yield replace(questions.naming(""), pulls=pulls), 10
    for name, pulls in product(("", *NAMES), (0, PULLS)):
        yield replace(questions.naming(name), covered=True, pulls=pulls), 6
    for card, covered in (("", False), (questions.CARD, False), (questions.CARD, True)):
        yield replace(questions.about_the_bridge(), card=card, covered=covered), 4 * questions.TRIES


def with_room(machine: Machine) -> Weights:
    """A tree has more tokens than any one chat."""
    return weights_from(
        machine.tensors_at(0), replace(machine.shape, n_ctx=4096), machine.arithmetic
    )


def on_its_branch(
    angles: Floats, apart: NDArray[np.bool_], edit: Edits, site: Site, value: Floats
) -> Floats:
    if site.kind is sites.Kind.ANGLES:
        value = angles
    elif site.kind is sites.Kind.IN_VIEW:
        value[:, apart] = -np.inf
    return edit(site, value)


def answers(opening: Talk, count: int, machine: Machine, venue: Venue, rng: Random) -> list[str]:
    """The first visitor touches no glass, and each of the others touches one or two."""
    weights, asked = with_room(machine), asked_by(opening, page_of(opening, machine), machine)
    seeds = [None if opening.seed is None else n % questions.TRIES for n in range(count)]
    talks = [replace(opening, seed=seed) for seed in seeds]
    latest = 3 if opening.last.begun else LATEST_FORK
    forks = [
        {rng.randrange(latest): rng.randrange(1, 5) for _ in range(rng.randint(1, MOST_FORKS))}
        if n >= len(set(seeds))
        else {}
        for n in range(count)
    ]
    rows: list[Branch] = [()]
    nodes: list[Branch] = [()] * len(asked.ids)  # Each cached token ends this branch.
    tokens, kept, edit = np.array(asked.ids), list[KVCache](), asked.edit
    while rows:
        tubes, grown = np.add(*embedded(weights, tokens, edit, kept)), []
        for block in layers(weights, tubes, edit, kept):
            tubes = block.resid_post
            grown.append(KVCache(block.attn.k, block.attn.v))
        logits = dict(zip(rows, read_out(tubes[-len(rows) :], weights)[1], strict=True))
        for n, talk in enumerate(talks):
            if talk.is_writing:
                glasses = answering.glasses(logits[talk.last.written], talk, machine, venue)
                rank = forks[n].get(len(talk.last.written))
                guess = glasses[rank] if rank else answering.chosen(glasses, talk)
                talks[n] = answering.written_on(talk, machine, guess)
        rows = list(dict.fromkeys(talk.last.written for talk in talks if talk.is_writing))
        nodes += rows
        tokens, kept = np.array([row[-1] for row in rows]), grown
        angles = weights.angles[[len(asked.ids) + len(row) - 1 for row in rows]]
        apart = np.array([[row[: len(node)] != node for node in nodes] for row in rows])
        edit = partial(on_its_branch, angles, apart, asked.edit)
    return [page_of(talk, machine).answer_text for talk in talks]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--about", default="", help="only the openings that have these words")
    about, machine, total = parser.parse_args().about, open_download(CHATBOT), 0
    venue = Venue(VenueKind.KIOSK, word_filter=Settings().word_filter())
    for talk, count in openings(machine):
        tampering = {key: getattr(talk, key) for key in ("card", "covered", "pulls", "moved")}
        title = f"{talk.system} | {talk.last.question} | {talk.last.begun}"
        title += "".join(f" | {key}: {value}" for key, value in tampering.items() if value)
        if about in title:
            found = answers(talk, count, machine, venue, Random(title))
            print(f"# {title}")
            for answer, times in Counter(found).items():
                print(f"{times} {answer!r}", flush=True)
            total += count
    print(f"# {total} answers")


if __name__ == "__main__":
    main()
