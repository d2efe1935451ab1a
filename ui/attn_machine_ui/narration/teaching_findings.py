"""The sentences that follow the crank and the dial while the machine is taught."""

from attn_machine.exhibit.measuring import learning
from attn_machine.measure.jump import jump_of
from attn_machine_ui.i18n.words import percent, signed
from attn_machine_ui.narration.captions import Facts, Figures, Finder
from attn_machine_ui.narration.gauge_findings import WRECKED

PLACES = 4  # A weight's step is small, so its figures have this many decimals.


def turns_taken(facts: Facts) -> int:
    taught = facts.scene.inputs.taught
    return len(taught.rates) if taught else 0


def has_learned(facts: Facts) -> bool:
    pupil = learning.pupil_of(facts.state)
    return pupil is not None and turns_taken(facts) > 0 and pupil.has_learned


def is_wrecked(facts: Facts) -> bool:
    before, now = learning.english_scores(facts.state)
    return before is not None and now is not None and now < WRECKED * before


def _elsewhere(facts: Facts) -> str:
    return facts.say("teaching.elsewhere" if facts.scene.inputs.tokens else "news.empty")


def _taught(facts: Facts) -> str:
    pupil, turns = learning.pupil_of(facts.state), turns_taken(facts)
    if pupil is None or not learning.is_on_its_text(facts.scene.inputs):
        return _elsewhere(facts)
    if facts.scene.selection.notch and not pupil.has_learned:
        return facts.say("teaching.blaming")
    if pupil.has_learned:
        return facts.say("teaching.learned" if turns else "teaching.knew")
    answer = "".join(map(facts.state.label, pupil.answer.tolist()))
    return facts.say("teaching.moved" if turns else "teaching.untaught", answer=answer)


def _rate(facts: Facts) -> str:
    before, now = learning.english_scores(facts.state)
    if before is None or now is None:
        return facts.say("label.measuring")
    if not turns_taken(facts):
        if facts.scene.selection.notch:
            return facts.say("teaching.blaming")
        return facts.say("teaching.rate_set", rate=f"{facts.scene.selection.rate:g}")
    entry = "teaching.wrecked" if is_wrecked(facts) else "teaching.english"
    return facts.say(entry, before=percent(before), now=percent(now))


def _blamed(facts: Facts) -> str:
    pupil = learning.pupil_of(facts.state)
    if pupil is None or not learning.is_on_its_text(facts.scene.inputs):
        return _elsewhere(facts)
    return facts.say("teaching.loss", loss=f"{pupil.blame.loss:.2f}")


def _practice(facts: Facts) -> str:
    machine, step = facts.state.machine, facts.scene.inputs.step
    jump, now = jump_of(machine), machine.moment_at(step)
    if step == 0:
        return facts.say("teaching.unpractised")
    at_the_jump = jump is not None and jump.start < step <= jump.end
    entry = "teaching.jumping" if at_the_jump else "teaching.practised"
    return facts.say(entry, copy=percent(now.copy))


def weight_figures(facts: Facts) -> Figures:
    """Without a lesson in the scene there is no step to show, so every figure is a dash."""
    names = learning.WeightStep._fields
    if (pupil := learning.pupil_of(facts.state)) is None:
        return dict.fromkeys((*names, "first"), "–")
    step = learning.next_step_of_one_weight(pupil, facts.scene.selection.rate)
    return {
        **{name: signed(figure, PLACES) for name, figure in zip(names, step, strict=True)},
        "rate": f"{step.rate:g}",
        "first": facts.words.symbol(facts.state.label(int(pupil.answer[0]))),
    }


def one_weight(facts: Facts) -> str:
    if (pupil := learning.pupil_of(facts.state)) is None:
        return _elsewhere(facts)
    step = learning.next_step_of_one_weight(pupil, facts.scene.selection.rate)
    return facts.say("teaching.rises" if step.gradient < 0 else "teaching.falls")


OF_TEACHING: dict[str, Finder] = {
    "taught": _taught, "rate": _rate, "blamed": _blamed, "practice": _practice,
}  # fmt: skip
