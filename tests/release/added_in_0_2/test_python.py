"""What the Python interface gained for the small machine."""

import pytest

import attn_machine
from tests.release.added_in_0_2 import stored
from tests.release.pins import assert_holds, sampled

FIRST, SECOND = "qzxv kplw qzxv kp", "qzxv kpmw qzxv kp"


@pytest.fixture(scope="module")
def model():
    return attn_machine.load(start=True)


def test_the_weights_keep_their_names_shapes_and_figures(model):
    now = {name: sampled(array) for name, array in model.weights(step=4000).items()}
    assert_holds(now, stored("weights.json"))


def test_the_weights_are_copies_of_the_last_steps_unless_one_is_given(model):
    model.weights()["embed.W_E"].fill(0)
    last = model.weights()["embed.W_E"]
    assert last.any()
    assert (last == model.weights(9000)["embed.W_E"]).all()


def test_a_pulled_part_holds_what_replaced_it(model):
    def pulled(**ablation):
        trace = model.run("the qu", pull=["L1H2", "MLP1", "positions"], **ablation)
        return trace.blocks[0].attn.result[1], trace.blocks[0].mlp.out, trace.pos_embed

    assert not any(part.any() for part in (*pulled(), *pulled(ablation="zero")))
    assert all(part.any() and (part == part[0]).all() for part in pulled(ablation="mean"))


def test_the_manuals_patch(model):
    first, second = model.run(FIRST), model.run(SECOND)
    tubes = second.stages[2].copy()
    tubes[7] = first.stages[2][7]
    patched = model.run(SECOND, patch={2: tubes})
    assert [model.alphabet[t.probs[-1].argmax()] for t in (second, patched)] == ["m", "l"]


@pytest.mark.parametrize("stage", range(5))
def test_any_stage_before_the_final_norm_can_be_patched(model, stage):
    first = model.run(FIRST)
    patched = model.run(SECOND, patch={stage: first.stages[stage]})
    assert patched.probs == pytest.approx(first.probs, abs=1e-5)


@pytest.mark.parametrize(
    "arguments",
    [{"text": 3}, {"step": -1}, {"step": float("nan")}, {"ablation": "half"}, {"patch": {2: [0]}}],
)
def test_bad_input_raises_input_error(model, arguments):
    with pytest.raises(attn_machine.InputError):
        model.run(**{"text": "abc"} | arguments)
