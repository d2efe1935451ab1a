from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from attn_machine.model.edits import Edits
from attn_machine.model.forward import KVCache, forward
from attn_machine.model.generation import Writer, memory_bills
from attn_machine.model.sampling import Sampling
from attn_machine.model.shape import Head, Shape
from attn_machine.text.alphabet import ALPHABET, encode

LOGITS = np.log(np.array([0.1, 0.5, 0.15, 0.25], dtype=np.float32))


@pytest.mark.parametrize(
    ("sampling", "chances"),
    [
        (Sampling(), [0.1, 0.5, 0.15, 0.25]),
        (Sampling(0), [0, 1, 0, 0]),
        (Sampling(1e-300), [0, 1, 0, 0]),
        (Sampling(1e-5), [0, 1, 0, 0]),
        (Sampling(0.5), np.array([0.01, 0.25, 0.0225, 0.0625]) / 0.345),
        (Sampling(1e300), [0.25] * 4),
        (Sampling(top_k=2), [0, 2 / 3, 0, 1 / 3]),
        (Sampling(top_k=99), [0.1, 0.5, 0.15, 0.25]),
        (Sampling(top_p=0.8), np.array([0, 0.5, 0.15, 0.25]) / 0.9),
        (Sampling(top_p=0), [0, 1, 0, 0]),
        (Sampling(top_k=3, top_p=0.8), [0, 2 / 3, 0, 1 / 3]),
    ],
)
def test_sampling_shapes_the_chances(sampling, chances):
    np.testing.assert_allclose(sampling.chances(LOGITS), chances, atol=1e-5)


def test_letters_are_drawn_as_often_as_their_chances_say():
    rng = Random(0)
    counts = np.bincount([Sampling(top_k=2).pick(LOGITS, rng) for _ in range(900)], minlength=4)
    assert counts.tolist() == pytest.approx([0, 600, 0, 300], rel=0.1)


@given(st.text(ALPHABET, min_size=2, max_size=64), st.data())
def test_carrying_on_from_kept_keys_equals_a_whole_pass(machine, text, data):
    weights, cut = machine.weights_at(9000), data.draw(st.integers(1, len(text) - 1))
    kept = [KVCache(b.attn.k, b.attn.v) for b in forward(weights, encode(text[:cut])).blocks]
    rest = forward(weights, encode(text[cut:]), kept=kept)
    assert rest.blocks[0].attn.q.shape[1] == len(text) - cut
    np.testing.assert_allclose(rest.logits, forward(weights, encode(text)).logits[cut:], atol=2e-3)


@pytest.mark.parametrize("seed", range(6))
def test_cached_and_uncached_write_the_same_through_every_disturbance(machine, seed):
    def write(cache):
        meddling, writer = Random(seed), Writer(Random(seed))
        text, step, pulled, saved = "the queen ", 9000, frozenset(), 0
        for _ in range(170):
            match meddling.randrange(30):
                case 0:
                    text = text[:-2] or "a"
                case 1:
                    text = text[:-1] + "xy"
                case 2:
                    step = meddling.choice(machine.steps)
                case 3:
                    pulled = frozenset(meddling.sample(Shape().heads, meddling.choice([0, 1, 8])))
            written = writer.next_token(
                machine.weights_at(step), Edits(pulled), ids(text), Sampling(), cache
            )
            length = min(len(text), 64)
            saved += length * (length + 1) // 2 - written.dot_products
            text += ALPHABET[written.token]
        return text, saved

    (cached, saved), (whole, nothing_saved) = write(True), write(False)
    assert len(cached) > 100
    assert cached == whole
    assert saved > nothing_saved == 0


def test_the_cache_is_void_under_other_weights_or_heads(machine):
    writer, weights = Writer(Random(0)), machine.weights_at(9000)
    writer.next_token(weights, Edits(), ids("abcd"), Sampling(), cache=True)
    assert writer.kept_for(weights, Edits(), ids("abxde"))[1].v.shape == (4, 2, 8)
    assert not writer.kept_for(weights, Edits({Head(0, 0)}), ids("abcde"))
    assert not writer.kept_for(machine.weights_at(0), Edits(), ids("abcde"))


def test_the_memory_bill_matches_the_real_cache_and_gpt_3s_published_size(machine):
    ours, *_, gpt3 = memory_bills(machine.shape)
    blocks = forward(machine.weights_at(0), encode("a" * 64)).blocks
    assert ours.total_bytes == sum(block.attn.k.nbytes + block.attn.v.nbytes for block in blocks)
    assert (gpt3.numbers_per_token, round(gpt3.total_bytes / 1e9, 1)) == (2_359_296, 9.7)


def ids(text):
    return encode(text).tolist()
