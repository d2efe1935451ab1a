"""Teaching a machine one answer, for the command line and Python. No file is changed."""

from typing import Any

from attn_machine.asking.question import Question
from attn_machine.asking.taught import Taught, pupil_after
from attn_machine.errors import InputError
from attn_machine.measure.copying import copy_exam
from attn_machine.measure.english import english_exam
from attn_machine.model.descent import Pupil
from attn_machine.model.edits import Edits
from attn_machine.text.folding import Note
from attn_machine.text.tokenizer import text_of


def pupil_for(question: Question, answer: str) -> tuple[Pupil, tuple[Note, ...]]:
    """The notes say what was changed in reading the answer."""
    machine, inputs = question.machine, question.inputs
    if not machine.has_record:
        raise InputError(
            f"{machine.name} cannot be taught here: gradients are worked out only for the "
            "shipped machines and those that `train` makes"
        )
    most = machine.shape.n_ctx + 1  # The answer's last letter is guessed, and never read.
    reading = machine.tokenizer.read(answer, most + 1, after=question.text)
    if len(tokens := machine.tokenizer.split(reading.text)) > most:
        raise InputError(f"the text and the answer may have {most} letters between them")
    if not (letters := text_of(tokens[len(inputs.tokens) :])):
        refusal = "the answer has no letters that the machine can read"
        raise InputError("; ".join([refusal, *map(str, reading.notes)]))
    taught = Taught(inputs.text, letters)
    return pupil_after(machine, inputs.step, inputs.edit(machine), taught), reading.notes


def teach(question: Question, answer: str, steps: int, rate: float) -> dict[str, Any]:
    """Return what `attn-machine teach --json` prints."""
    first, notes = pupil_for(question, answer)
    pupil, losses, learned_after = first, [], None
    for step in range(steps + 1):
        pupil = pupil.after_a_step(rate) if step else pupil
        losses.append(pupil.blame.loss)
        if learned_after is None and pupil.has_learned:
            learned_after = step
    # The tests have texts of their own, to which only the pulled parts apply.
    edit = Edits(first.edit.pulled, stand_in=first.edit.stand_in)
    exams = {"english": english_exam(question.machine), "copy": copy_exam()}
    return question.as_json() | {
        "notes": [str(note) for note in (*question.notes, *notes)],
        "answer": "".join(question.machine.tokenizer.labels[n] for n in first.answer),
        "rate": rate,
        "losses": losses,
        "learned_after": learned_after,
        **{
            name: [exam.score(each.weights, edit) for each in (first, pupil)]
            for name, exam in exams.items()
        },
    }
