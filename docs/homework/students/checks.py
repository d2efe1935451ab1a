"""The homework's checks. Each prints "Right", or raises `NotYetError` with a hint.

They hold no solutions. Most compare your numbers with the model's own. The rest try your function
on fixed inputs, and know the right result only by its fingerprint, which is one weighted sum.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np

Function = Callable[..., Any]
Weights = Mapping[str, np.ndarray]

LEAST_SCORE = 0.4
FIXED_TEXTS = 2 * "qzxvkplwmbtaecjhrydnsgufo", 2 * "hdrwcyemkazqtuibnxfosvjgl"


class NotYetError(Exception):
    def _render_traceback_(self) -> list[str]:
        """A notebook shows this in place of a traceback."""
        return [f"Not yet. {self}"]


def require(condition: Any, hint: str) -> None:
    if not condition:
        raise NotYetError(hint)


# Homework 1: attention and sampling.


def softmax(function: Function, trace: Any) -> None:
    # The first input is square, so that a wrong axis gives wrong numbers, and no error.
    count = min(trace.logits.shape)
    square = _result(function, (count, count), trace.logits[:count, :count])
    _rows_sum_to_one(square, "Each row must sum to 1. Keep the axis that you sum over.")
    probs = _result(function, trace.probs.shape, trace.logits)
    require(_close(probs, trace.probs), "The rows sum to 1, but are not the model's probabilities.")
    with np.errstate(all="ignore"):
        shifted = _result(
            function, probs.shape, trace.logits + 1000 * np.arange(len(probs))[:, None]
        )
    require(
        _close(shifted, probs),
        "It fails on large scores. Adding a number to one whole row changes nothing, so use that.",
    )
    print("Right: your softmax turns the model's logits into its probabilities.")


def attention(function: Function, attn: Any, head: int) -> None:
    wanted = attn.pattern[head]
    pattern = _result(function, wanted.shape, attn.q[head], attn.k[head])
    require(np.isfinite(pattern).all(), "Some weights are NaN. Does the mask hide a whole row?")
    _rows_sum_to_one(pattern, "Each query's weights must sum to 1. Mask before the softmax.")
    require(
        _close(np.triu(pattern, 1), 0),
        "A query attends to a later key. The causal mask must leave those a weight of exactly 0.",
    )
    if not _close(pattern, wanted):
        # A wrong scale keeps each row's order, and changes only how sharp the row is.
        in_order = (pattern.argmax(axis=1) == wanted.argmax(axis=1)).all()
        require(in_order, "The wrong keys win. A row belongs to a query, and a column to a key.")
        require(
            (pattern**2).sum() < (wanted**2).sum(), "It is too sharp. Did you scale the scores?"
        )
        raise NotYetError("It is too flat. Look again at the number by which you scale the scores.")
    print("Right: that is the head's own attention pattern.")


def multi_head(function: Function, trace: Any, weights: Weights) -> None:
    for layer, block in enumerate(trace.blocks):
        x, wanted = block.attn.normalized, block.attn.out
        matrices = [weights[f"blocks.{layer}.attn.W_{name}"] for name in "QKVO"]
        out = _result(function, wanted.shape, x, *matrices)
        require(
            not _close(out * len(matrices[0]), wanted), "The heads add up. Do not average them."
        )
        require(not _close(out - x, wanted), "Return only what the heads add, without x itself.")
        require(_close(out, wanted), "It is off. Compare one head with the trace's q, k, v and z.")
    print("Right: in both layers, that is what attention adds to the residual stream.")


def distribution(function: Function, trace: Any, top_k: int) -> None:
    # The model is least sure here, so that every token's probability is large enough to compare.
    logits = trace.logits[trace.probs.max(axis=1).argmin()].astype(float)
    for temperature, count in (1, len(logits)), (2, len(logits)), (1, top_k), (0.7, top_k):
        probs = _result(function, logits.shape, logits, temperature, count)
        kept = probs > 0
        require(kept.sum() == count, f"With top_k = {count}, {kept.sum()} tokens are left.")
        in_place = probs.argmax() == logits.argmax()
        require(
            in_place and logits[kept].min() > logits[~kept].max(initial=-np.inf),
            "Keep the likeliest tokens, and leave each in its own place.",
        )
        require(_close(probs.sum(), 1), "The probabilities that are left must sum to 1.")
        require(
            _close(np.ptp(temperature * np.log(probs[kept]) - logits[kept]), 0),
            f"It is off at temperature {temperature}. A higher one must flatten the distribution, "
            "and it acts on the logits.",
        )
    print("Right: that is temperature and top-k.")


def generate(function: Function, model: Any, task: Any) -> None:
    written = function(task.text, 30, task.temperature, task.top_k, task.seed)
    require(written is not ..., "There is no answer for generate.")
    require(isinstance(written, str) and len(written) == 30, "Return just the new letters, joined.")
    # A random number may fall within rounding error of the border between two tokens.
    wanted = [
        model.write(task.text, 30, temperature=near, top_k=task.top_k, seed=task.seed)
        for near in task.temperature * np.array([1, 0.9999, 1.0001])
    ]
    require(
        written in wanted,
        "The machine writes something else. Make one generator, draw one number for each letter, "
        "and run the model again on all the text so far.",
    )
    print("Right: the machine writes the same, letter for letter.")


# Homework 2: the induction circuit.


def induction_score(function: Function) -> None:
    for n, opening, wanted in (4, 0, 0.19546), (7, 0, 0.23801), (5, 1, 0.14188):
        size = opening + 2 * n
        pattern = np.tril(np.random.RandomState(n).rand(size, size) ** 4)
        pattern /= pattern.sum(axis=1, keepdims=True)
        hint = (
            "It fails when a start token stands in front. Count the queries from the end."
            if opening
            else "With n = 3, in `a b c a b c`, the queries are positions 3 and 4. Which one key "
            "counts for each? Take the mean over the queries, and use n rather than N."
        )
        _matches(_result(function, (), pattern, n), wanted, hint)
    print("Right: that is the induction score.")


def head_scores(function: Function, model: Any) -> None:
    scores = _result(function, (2, 4), [model.run(text) for text in FIXED_TEXTS])
    _matches(scores, 5.05809, "The scores are off. Average over all the traces, and do not round.")
    print("Right: that scores every head.")


def induction_heads(heads: Any, scores: np.ndarray) -> None:
    require(
        set(_names("heads", heads)) == _named(scores > LEAST_SCORE),
        f"List just the heads above {LEAST_SCORE}. Names count from 1.",
    )
    print(f"Right: {len(heads)} of the {scores.size} heads attend like induction heads.")


def copying(function: Function, model: Any) -> None:
    # The model half copies without this head, so that the two measures differ.
    found = _result(function, (2,), [model.run(text, pull=["L1H3"]) for text in FIXED_TEXTS])
    hint = "probs[position] is about tokens[position + 1]. Use the queries of all the traces."
    _matches(found[0], 0.60417, f"The accuracy, which comes first, is off. {hint}")
    _matches(found[1], 0.50238, "The mean probability is off. Take that of the true next token.")
    print("Right: that measures copying.")


def partner(name: Any, controls: Mapping[tuple[str, ...], float]) -> None:
    require(name is not ..., "There is no answer for partner.")
    left = Counter[str]()
    for group, accuracy in controls.items():
        left.update(dict.fromkeys(group, accuracy))
    require(
        isinstance(name, str) and left.get(name.strip().upper()) == min(left.values()),
        "partner must name the head whose groups do the most harm, in the form L1H4.",
    )
    print(f"Right: some heads can be spared, but the induction heads need {name}.")


def patch_map(function: Function, model: Any) -> None:
    found = _result(function, (3, 17), model, "qzxv kplw qzxv kp", "qzxv kpmw qzxv kp", range(17))
    hint = "Patch one position of a fresh copy of the corrupted stage 2 * k with the clean numbers."
    _matches(found, 4.66631, f"The map is off. {hint}")
    print("Right: that is activation patching.")


def logit_attribution(function: Function, model: Any) -> None:
    directions = np.random.RandomState(0).randn(len(FIXED_TEXTS[0]) // 2 - 1, 32)
    found = _result(function, (2, 4), model.run(FIXED_TEXTS[0]), directions)
    hint = "Pair each query's result with that query's own direction, and average over the queries."
    _matches(found, -7.72705, f"It is off. {hint}")
    print("Right: that is direct logit attribution.")


def roles(copiers: Any, suppressors: Any, scores: np.ndarray, writes: np.ndarray) -> None:
    copiers, suppressors = set(_names("copiers", copiers)), set(_names("suppressors", suppressors))
    require(
        copiers | suppressors == _named(scores > LEAST_SCORE),
        f"The two lists must hold just the heads above {LEAST_SCORE}. Names count from 1.",
    )
    require(
        copiers <= _named(writes > 0) and not suppressors & _named(writes > 0),
        "Where a head attends does not tell you what it writes. Sort them by the second plot.",
    )
    print(f"Right: {len(copiers)} heads copy, and {len(suppressors)} write against the copy.")


def control(group: Any, copiers: Sequence[str], suppressors: Sequence[str]) -> None:
    group, copiers = _names("control", group), _names("copiers", copiers)
    require(set(group) <= _named(np.ones((12, 12))), "GPT-2's heads are named L1H1 to L12H12.")
    require(
        not set(group) & {*copiers, *_names("suppressors", suppressors)},
        "The control must hold no copier and no suppressor.",
    )
    layers = [Counter(name.split("H")[0] for name in each) for each in (group, copiers)]
    require(layers[0] == layers[1], "The control must take as many heads from each layer.")
    print("Right: that is a fair control.")


# Homework 3: learning, and the chatbot.


def loss(function: Function, model: Any, task: Any) -> None:
    found = _result(function, (), model, task.text, task.answer)
    wanted = model.teach(task.text, task.answer, steps=0)["losses"][0]
    require(found > 0, "A loss is positive, but the logarithm of a probability is not.")
    require(not _close(found / len(task.answer), wanted), "Take the mean, and not the sum.")
    for base in 2, 10:
        require(not _close(found * np.log(base), wanted), "Use the natural logarithm.")
    require(
        _close(found, wanted),
        "It is off. probs[position] is about tokens[position + 1], and only the answer counts.",
    )
    print(f"Right: the loss is {found:.3f} nats a letter.")


def bias_gradient(function: Function, model: Any, task: Any) -> None:
    wanted = model.gradients(task.text, task.answer)["unembed.b_U"]
    found = _result(function, wanted.shape, model, task.text, task.answer)
    require(not _close(-found, wanted), "The sign is wrong. A gradient points to a higher loss.")
    require(not _close(found / len(task.answer), wanted), "The loss is a mean, so its gradient is.")
    require(_close(found, wanted), "It is off. Use the same positions as in your loss.")
    print("Right: backpropagation gives the same gradient.")


def step(function: Function) -> None:
    rng, rate = np.random.RandomState(0), 0.3
    weights = {"matrix": rng.randn(3, 4), "bias": rng.randn(4)}
    for size in 0.1, 2:  # The first gradient is shorter than 1, and the second is longer.
        gradients = {name: size * rng.randn(*each.shape) for name, each in weights.items()}
        given = {name: each.copy() for name, each in weights.items()}
        new = function(given, {name: each.copy() for name, each in gradients.items()}, rate)
        require(new is not ..., "There is no answer for step.")
        require(isinstance(new, Mapping) and set(new) == set(weights), "Return a dict of them all.")
        require(_close(_flat(given), _flat(weights)), "Make new arrays, and leave the old alone.")
        new = {name: _array(name, new[name], each.shape) for name, each in weights.items()}
        move, slope = _flat(new) - _flat(weights), _flat(gradients)
        length, steepness = np.linalg.norm(move), np.linalg.norm(slope)
        require(move @ slope <= 0, "That step goes uphill, and would raise the loss.")
        require(
            length and _close(move @ slope / length, -steepness),
            "The step must lie along the gradient. Measure one length over all the arrays.",
        )
        require(
            _close(length, rate * min(steepness, 1)),
            "A long gradient must be clipped to length 1."
            if steepness > 1
            else "The step has the wrong size. Use the rate, and leave a short gradient as it is.",
        )
    print("Right: that is a step of gradient descent.")


def train(function: Function, model: Any, task: Any) -> None:
    # Rounding errors grow with each step, so only a few are taken.
    wanted = model.teach(task.text, task.answer, steps=3, rate=task.rate)["losses"][-1]
    models = function(model, task.text, task.answer, task.rate, 3)
    require(models is not ..., "There is no answer for train.")
    require(
        isinstance(models, list) and [type(each) for each in models] == [type(model)] * 4,
        "Return a list of models: the one that you were given, and one more for each step.",
    )
    require(
        _close(models[-1].teach(task.text, task.answer, steps=0)["losses"][0], wanted),
        "The loss is off. Each step needs the weights and the gradient of the newest model.",
    )
    print("Right: that is the machine's own training.")


def as_chat(function: Function, chatbot: Any) -> None:
    system, question = "Be kind.", "Who are you?"
    found = function(system, question)
    require(isinstance(found, str), "There is no answer for as_chat, which must return a string.")
    tokens = chatbot.run(question, chat=True, system=system).tokens
    wanted = "".join(chatbot.alphabet[token] for token in tokens)
    require(system in found and question in found, "Use both of the function's arguments.")
    require("".join(found.split()) != "".join(wanted.split()) or found == wanted, "Mind each \\n.")
    require(found == wanted or not wanted.startswith(found), "Open the assistant's turn too.")
    require(found == wanted, "It differs from the template. Compare the two, token by token.")
    print("Right: that is all that the chatbot reads.")


def hidden(positions: Any, tokens: Sequence[str], builder: str) -> None:
    require(positions is not ..., "There is no answer for positions.")
    require(
        isinstance(positions, list | tuple | range | np.ndarray)
        and all(isinstance(each, Integral) and 1 <= each <= len(tokens) for each in positions),
        f"positions must be a list of whole numbers from 1 to {len(tokens)}.",
    )
    found = "".join(tokens[each - 1] for each in sorted(positions))
    require(found == f" {builder}", f"Those tokens spell {found!r}. `hide` counts from 1.")
    print(f"Right: those tokens spell {builder}.")


def _result(function: Function, shape: tuple[int, ...], *arguments: Any) -> np.ndarray:
    """The function is given copies, so that it cannot change the numbers that it is held to."""
    copies = [each.copy() if isinstance(each, np.ndarray) else each for each in arguments]
    return _array(f"the result of {function.__name__}", function(*copies), shape)


def _array(name: str, value: Any, shape: tuple[int, ...]) -> np.ndarray:
    require(value is not ... and value is not None, f"There is no answer for {name}.")
    wanted = f"an array of numbers with the shape {shape}" if shape else "one number"
    try:
        array = np.asarray(value, float)
    except (TypeError, ValueError):
        raise NotYetError(f"Make {name} {wanted}.") from None
    require(array.shape == shape, f"Make {name} {wanted}. It has the shape {array.shape}.")
    return array


def _names(name: str, value: Any) -> list[str]:
    require(value is not ..., f"There is no answer for {name}.")
    listed = isinstance(value, list | tuple | set | frozenset | np.ndarray)
    require(
        listed and all(isinstance(head, str) for head in value),
        f'{name} must be a list of names, such as ["L1H2", "L1H4"].',
    )
    names = [head.strip().upper() for head in value]
    require(len(set(names)) == len(names), f"{name} names a head twice.")
    return names


def _named(chosen: np.ndarray) -> set[str]:
    return {f"L{layer + 1}H{head + 1}" for layer, head in np.argwhere(chosen)}


def _rows_sum_to_one(array: np.ndarray, hint: str) -> None:
    if not _close(array.sum(axis=1), 1):
        require(not _close(array.sum(axis=0), 1), "The softmax runs along the wrong axis.")
        raise NotYetError(hint)


def _flat(arrays: Weights) -> np.ndarray:
    return np.concatenate([each.ravel() for each in arrays.values()])


def _close(found: Any, wanted: Any) -> bool:
    return np.allclose(found, wanted, rtol=1e-3, atol=2e-4)


def _matches(array: np.ndarray, fingerprint: float, hint: str) -> None:
    """Each entry has a weight of its own, so their order counts. One number is its own sum."""
    require(abs(array.ravel() @ np.linspace(1, 2, array.size) - fingerprint) < 5e-4, hint)
