"""The homework's solutions pass their checks for any student, and blank or wrong answers do not."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from tests.gpt2s import downloaded

DOCS = Path(__file__).parents[2] / "docs"
FOLDER = DOCS / "homework"
NOTEBOOKS = ATTENTION, CIRCUIT, LEARNING = "1-attention", "2-circuit", "3-learning"
SMALL_CHATBOT = "HuggingFaceTB/SmolLM2-135M-Instruct"
STUDENT = '"12345"'


def cells(folder, name):
    return json.loads((FOLDER / folder / f"{name}.ipynb").read_text(encoding="utf-8"))["cells"]


def tagged(cell, tag):
    return tag in cell["metadata"].get("tags", [])


def exercises(folder, name):
    """Return the code before the first exercise, and then each answer's with its check."""
    code = [""]
    for cell in cells(folder, name):
        if cell["cell_type"] == "code":
            code[-1] += "".join(cell["source"]) + "\n"
            code += [""] * (tagged(cell, "check") or "import checks" in code[-1])
    return code[:-1]


SOLVED = {name: exercises("solutions", name) for name in NOTEBOOKS}
BLANK = {name: exercises("students", name) for name in NOTEBOOKS}
SMALL = {ATTENTION: 6, CIRCUIT: 7, LEARNING: 5}  # This many need no download.


def worked(parts, names):
    """Return the variables that the code leaves. A check that fails raises an error here."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(FOLDER / "students")
        for code in parts:
            exec(code, names)
    return names


def solved(name, student=STUDENT):
    return worked([code.replace(STUDENT, student) for code in SOLVED[name][: SMALL[name]]], {})


@pytest.fixture(scope="module")
def small():
    return {name: solved(name) for name in NOTEBOOKS}


def assert_refused(code, names, hint):
    with pytest.raises(names["checks"].NotYetError, match=hint):
        worked([code], dict(names))


def answer_and_check(folder, name, number):
    """Leave out the cells that open a large model, which has been opened already."""
    tags = "answer", "check"
    code = [c for c in cells(folder, name) if c["cell_type"] == "code"][1:]
    code = ["".join(c["source"]) for c in code if any(tagged(c, tag) for tag in tags)]
    return "\n".join(code[2 * number - 2 : 2 * number])


def assert_mistake_refused(name, names, right, wrong, hint):
    parts = [answer_and_check("solutions", name, n) for n in range(1, len(SOLVED[name]))]
    code = next(code for code in parts if right in code)
    assert_refused(code.replace(right, wrong, 1), names, hint)


def assert_blanks_refused(name, names, numbers):
    for number in numbers:
        assert_refused(answer_and_check("students", name, number), names, "no answer")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_differs_from_its_solution_only_in_the_answers_and_holds_no_output(name):
    for blank, answered in zip(cells("students", name), cells("solutions", name), strict=True):
        assert (blank != answered) == tagged(blank, "answer")
        assert not blank.get("outputs")
        assert not answered.get("outputs")


def test_they_use_only_the_documented_interface():
    code = "".join(code for name in NOTEBOOKS for code in SOLVED[name])
    code += "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("students/*.py"))
    manual = (DOCS / "python.md").read_text(encoding="utf-8")
    assert set(re.findall(r"attn_machine[. ](\w+)", code)) == {"load"}
    used = set(re.findall(r"\b(?:model|gpt2|chatbot|newest)\.(\w+)", code))
    assert used <= set(re.findall(r"\| `model\.(\w+)", manual))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_blank_notebook_is_refused_at_every_exercise(small, name):
    assert_refused(BLANK[name][0], small[name], "your student number")
    assert_blanks_refused(name, small[name], range(1, SMALL[name]))


@pytest.mark.parametrize("student", ["0", '"007"', '" s1234567"', '"学号2024"'])
def test_another_student_has_other_answers_and_the_solutions_words_still_hold(small, student):
    attention, circuit, learning = (solved(name, student) for name in NOTEBOOKS)
    assert attention["written"] != small[ATTENTION]["written"]
    assert circuit["controls"] != small[CIRCUIT]["controls"]
    assert learning["losses"] != small[LEARNING]["losses"]

    assert (circuit["heads"], circuit["partner"]) == (["L2H1", "L2H2", "L2H3"], "L1H2")
    assert circuit["without"] < 0.1 < 0.8 < circuit["controls"]["L1H1", "L1H4", "L2H4"]
    assert circuit["found"][[0, 2], [circuit["pair"].changed, -1]].min() > 0.8
    assert learning["written"] == learning["task"].answer
    before, after = (learning["loss"](learning["models"][n], *learning["english"]) for n in (0, -1))
    assert after > before


def test_a_students_number_draws_the_same_task_however_it_is_typed(small):
    draw = small[ATTENTION]["tasks"].attention
    assert draw(12345) == draw(" 12345 ") == small[ATTENTION]["task"]
    assert draw("s1") == draw("S1")
    assert len({draw(number) for number in range(500)}) == 500


def test_every_head_that_a_student_may_draw_tells_the_usual_mistakes_apart(small):
    names = small[ATTENTION]
    softmax, checks = names["softmax"], names["checks"]

    def unscaled(q, k):
        return softmax(np.where(np.tri(len(q)), q @ k.T, -np.inf))

    tasks = [names["tasks"].attention(number) for number in range(40)]
    assert len({(task.layer, task.head) for task in tasks}) == 8
    for task in tasks:
        trace = names["model"].run(task.text)
        attn = trace.blocks[task.layer].attn
        checks.softmax(softmax, trace)
        checks.distribution(names["distribution"], trace, task.top_k)
        checks.attention(names["attention_pattern"], attn, task.head)
        with pytest.raises(checks.NotYetError, match="scale"):
            checks.attention(unscaled, attn, task.head)


MISTAKES = {
    ATTENTION: [
        ("powers.sum(axis=-1", "powers.sum(axis=0", "wrong axis"),
        ("powers.sum(axis=-1, keepdims=True)", "powers.sum(axis=-1)", "Keep the axis"),
        ("x - x.max(axis=-1, keepdims=True)", "x", "large scores"),
        ("np.where(visible, scores, -np.inf)", "scores", "causal mask"),
        ("visible, scores, -np.inf", "visible, scores, 0", "causal mask"),
        ("visible, scores", "visible.T, scores", "causal mask"),
        ("np.where(visible, scores, -np.inf))", "scores) * visible", "Mask before"),
        ("np.where(visible, scores, -np.inf))", "np.where(visible, scores, -1e9).T).T", "axis"),
        (" / np.sqrt(q.shape[-1])", "", "Did you scale"),
        ("np.sqrt(q.shape[-1])", "np.sqrt(32)", "too flat"),
        ("q @ k.T", "k @ q.T", "wrong keys"),
        ("np.sum(results", "np.mean(results", "Do not average"),
        ("np.sum(results", "x + np.sum(results", "without x"),
        ("@ v @", "@ k @", "Compare one head"),
        ("logits / temperature", "logits * temperature", "must flatten"),
        ("[-top_k]", "[-min(30, top_k + 1)]", "tokens are left"),
        ("temperature, -np.inf))", "temperature, -np.inf))[::-1]", "its own place"),
        ("rng.random()", "Random(seed).random()", "one generator"),
        ("text + written", "text", "all the text so far"),
        ("return written", "return text + written", "just the new"),
    ],
    CIRCUIT: [
        ("queries - n + 1", "queries - n", "Which one key"),
        ("len(pattern) - 1)", "len(pattern))", "Which one key"),
        ("len(pattern) - n, len(pattern) - 1", "n, 2 * n - 1", "start token"),
        ("].mean()", "]", "one number"),
        ("for trace in traces]", "for trace in traces[:1]]", "all the traces"),
        ("traces], axis=0)", "traces], axis=0).T", "shape"),
        ("H{head + 1}", "H{head}", "count from 1"),
        ("names(scores > 0.4)", "names(scores > 0.1)", "just the heads"),
        ("tokens[queries + 1]", "tokens[queries]", r"position \+ 1"),
        ("np.mean(right),", "np.mean(probabilities),", "comes first"),
        ("probs[queries, true]", "probs[queries].max(axis=-1)", "true next token"),
        ("partner = min", "partner = max", "most harm"),
        (".copy()", "", "fresh copy"),
        ("probability(2 * k,", "probability(k,", r"2 \* k"),
    ],
    LEARNING: [
        ("-np.log(", "np.log(", "positive"),
        ("np.log(", "np.log2(", "natural"),
        ("]]).mean()", "]]).sum()", "not the sum"),
        ("tokens[before + 1]", "tokens[before]", r"position \+ 1"),
        ("trace.probs[before] - one_hot", "one_hot - trace.probs[before]", "sign"),
        (".mean(axis=0)", ".sum(axis=0)", "a mean"),
        ("- rate *", "+ rate *", "uphill"),
        (" / max(1, length)", "", "clipped"),
        ("max(1, length)", "length", "short gradient"),
        ("max(1, length)", "max(1, np.linalg.norm(gradients[name]))", "all the arrays"),
        ("- rate *", "-", "Use the rate"),
        ("newest.gradients", "model.gradients", "newest model"),
    ],
}


@pytest.mark.parametrize(
    ("name", "right", "wrong", "hint"),
    [(name, *row) for name in MISTAKES for row in MISTAKES[name]],
)
def test_a_likely_mistake_is_refused_with_its_hint(small, name, right, wrong, hint):
    assert_mistake_refused(name, small[name], right, wrong, hint)


def test_a_plotted_pattern_is_shaded_where_the_head_attends(small):
    plots = small[CIRCUIT]["plots"]
    image = np.asarray(small[CIRCUIT]["plot_head"]("L2H3"))
    shades = 255 - image[plots.TOP + 7 :: 14, plots.LEFT + 7 :: 14, 2][:50, :50]
    pattern = small[CIRCUIT]["traces"][0].blocks[1].attn.pattern[2]
    assert shades / 255 == pytest.approx(pattern, abs=0.01)


def test_on_gpt2_the_solution_agrees_with_the_manual(small, real_gpt2, monkeypatch):
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(real_gpt2))
    names = worked(SOLVED[CIRCUIT][SMALL[CIRCUIT] :], dict(small[CIRCUIT]))
    manual = re.findall(r"--pull (L\w+)", (DOCS / "large-models.md").read_text(encoding="utf-8"))
    assert (set(names["copiers"]), names["suppressors"]) == (set(manual), ["L11H8", "L12H11"])
    whole, best_five, copiers, suppressors, control = names["accuracies"]
    assert copiers < 0.1 < best_five < 0.6 < 0.9 < min(whole, suppressors, control)

    assert_blanks_refused(CIRCUIT, names, range(SMALL[CIRCUIT], len(SOLVED[CIRCUIT])))
    for mistake in [
        ("-N:-1] for", "1 - N :] for", "own direction"),
        ("(writes > 0))", "(writes > -9))", "what it writes"),
        ("(writes <= 0))", "(writes <= -9))", "just the heads"),
        ("checks.control(control", "checks.control(copiers", "no copier"),
        ("checks.control(control", "checks.control(control[1:]", "as many"),
        ("checks.control(control", "checks.control(['L6H0']", "L1H1 to L12H12"),
    ]:
        assert_mistake_refused(CIRCUIT, names, *mistake)


def test_the_chatbot_answers_from_its_context_until_the_name_is_hidden(small):
    downloaded(SMALL_CHATBOT, "tokenizer_config.json", "generation_config.json")
    code = "".join(SOLVED[LEARNING][SMALL[LEARNING] :]).replace('"smollm2"', f'"{SMALL_CHATBOT}"')
    code = code.replace("30, temperature=0.8", "3, temperature=0.8")  # Nothing reads these replies.
    names = worked([code], dict(small[LEARNING]))
    assert names["bridge"].builder in names["told"]
    assert names["bridge"].builder not in names["hidden"]

    assert_blanks_refused(LEARNING, names, range(SMALL[LEARNING], len(SOLVED[LEARNING])))
    for mistake in [
        (' + "<|im_start|>assistant\\n"', "", "assistant's turn"),
        ("[index + 1 for", "[index for", "counts from 1"),
    ]:
        assert_mistake_refused(LEARNING, names, *mistake)
