"""The gradients, held against torch's autograd, and what descending them teaches."""

import json
from random import Random

import numpy as np
import pytest
import torch

import attn_machine
from attn_machine.asking.question import Question
from attn_machine.asking.taught import MOST_TURNS, RATES
from attn_machine.asking.teaching import pupil_for
from attn_machine.measure.visitors import NAMES
from attn_machine.model.ablation import Mlp
from attn_machine.model.aims import Aim, Turn
from attn_machine.model.descent import Pupil
from attn_machine.model.descent_limits import HIGHEST_RATE, USUAL_RATE
from attn_machine.model.edits import Edits
from attn_machine.model.shape import Head, Shape
from attn_machine.training.torch_model import Transformer
from tests.machine.test_forward import scrambled_model

FRIEND = "my friend is "


@pytest.mark.parametrize("seed", range(8))
def test_the_gradients_are_autograds_with_parts_pulled_too(seed):
    rng = Random(seed)
    shape = Shape() if seed % 2 else Shape(d_model=48, n_layers=seed // 2 + 1, n_heads=2, d_mlp=40)
    model = scrambled_model(shape).requires_grad_(True)
    tokens, cut = np.array(rng.choices(range(30), k=rng.randint(3, 65))), rng.randint(1, 2)
    parts = [*shape.heads, *map(Mlp, range(shape.n_layers))]
    pulled = rng.sample(parts, min(seed // 2, len(parts) - 1))
    for part in pulled:
        if isinstance(part, Head):
            kept = (torch.arange(shape.n_heads) != part.number)[:, None, None]
            module = model.blocks[part.layer].attn.z
        else:
            kept, module = 0, model.blocks[part.layer].narrow
        module.register_forward_hook(lambda _, __, out, kept=kept: out * kept)
    count = len(tokens) // cut - 1 or 1
    logits = model(torch.from_numpy(tokens[:-1])[None])[0, -count:]
    (
        loss := torch.nn.functional.cross_entropy(logits, torch.from_numpy(tokens[-count:]))
    ).backward()
    theirs = Transformer(shape, 1)
    theirs.load_state_dict({name: each.grad for name, each in model.named_parameters()})

    blame = Pupil(model.export(), shape, tokens[:-count], tokens[-count:], Edits(pulled)).blame
    assert blame.loss == pytest.approx(loss.item(), rel=1e-4)
    assert blame.weights.keys() == theirs.export().keys()
    for name, wanted in theirs.export().items():
        np.testing.assert_allclose(blame.weights[name], wanted, atol=2e-5, rtol=2e-3, strict=True)


def test_no_blame_passes_through_a_thread_or_a_dial_that_was_set_by_hand(machine):
    """Torch's model has no such handles, so the slope is measured by nudging every weight."""
    edit = Edits(aims=[Aim(Head(1, 2), 8, 1)], turns=[Turn(Head(1, 0), 8, 3, 9.0)], hidden=[2])
    tensors = {name: each.astype(float) for name, each in machine.tensors_at(9000).items()}
    rng, tokens = np.random.default_rng(0), np.arange(10)
    nudges = {name: 1e-6 * rng.normal(size=each.shape) for name, each in tensors.items()}

    def blame(by):
        moved = {name: each + by * nudges[name] for name, each in tensors.items()}
        return Pupil(moved, machine.shape, tokens[:9], tokens[9:], edit).blame

    slope = sum(np.vdot(gradient, nudges[name]) for name, gradient in blame(0).weights.items())
    assert slope == pytest.approx((blame(1).loss - blame(-1).loss) / 2, rel=1e-4)


def pupil(machine, name):
    return pupil_for(Question.of(machine, FRIEND, 64, None, None), f"{name}.")[0]


def test_nearly_every_name_is_learned_within_fifteen_steps(machine):
    learned = 0
    for name in NAMES[:100]:
        taught = pupil(machine, name)
        assert not taught.has_learned
        for _ in range(15):
            taught = taught if taught.has_learned else taught.after_a_step(USUAL_RATE)
        learned += taught.has_learned
    assert learned >= 95


@pytest.mark.parametrize("rate", [*RATES, HIGHEST_RATE])
def test_every_number_stays_finite_at_each_mark_of_the_dial_and_the_highest_rate(machine, rate):
    taught = pupil(machine, "priyanka")
    with np.errstate(over="raise", invalid="raise"):
        for _ in range(MOST_TURNS if rate in RATES else 100):
            taught = taught.after_a_step(rate)
            assert np.isfinite(taught.blame.loss)
            assert np.isfinite(taught.trace.probs).all()
    assert all(np.isfinite(each).all() for each in taught.tensors.values())


def test_changing_the_gradients_that_python_gave_does_not_change_the_next_ones():
    model = attn_machine.load()
    model.gradients(FRIEND, "maya.")["unembed.b_U"][:] = 0
    assert model.gradients(FRIEND, "maya.")["unembed.b_U"].any()


def test_the_command_and_python_tell_the_same_lesson_and_leave_the_machine_alone(run):
    model = attn_machine.load()
    before, gradients = model.weights(), model.gradients(FRIEND, "Maya.")
    assert {name: each.shape for name, each in gradients.items()} == {
        name: each.shape for name, each in before.items()
    }
    told = json.loads(run("teach", FRIEND, "Maya.", "--json")[1])
    assert told == model.teach(FRIEND, "Maya.")
    assert (told["answer"], len(told["losses"])) == ("maya.", 16)
    chances = model.run(FRIEND + "maya").probs[-5:][
        range(5), list(map(model.alphabet.index, "maya."))
    ]
    assert told["losses"][0] == pytest.approx(-np.log(chances).mean(), rel=1e-4)
    assert told["losses"][told["learned_after"]] < told["losses"][0] / 2
    assert told["english"][1] < told["english"][0]
    assert model.teach(FRIEND, "maya.", rate=3)["english"][1] < told["english"][1] / 2
    assert "has not learned" in run("teach", FRIEND, "maya.", "--steps", 1)[1]
    assert all(np.array_equal(each, before[name]) for name, each in model.weights().items())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("hi", "你好"), "the answer has no letters"),
        (("", "a"), "the text has no letters"),
        (("a" * 60, "b" * 6), "65 letters between them"),
        (("a", "b" * 10**6), "65 letters between them"),
        (("a", "b", "--rate", "nan"), "from 0 to 10"),
    ],
    ids=range(5),
)
def test_a_lesson_that_cannot_be_taught_is_refused_by_its_cause(run, arguments, cause):
    status, _, error = run("teach", *arguments)
    assert status == 2
    assert cause in error


def test_a_pretrained_model_is_refused(run, tiny_gpt2):
    assert "cannot be taught" in run("teach", "a", "b", "--machine", tiny_gpt2)[2]
