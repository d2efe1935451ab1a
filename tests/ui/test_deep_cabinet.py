"""A student's questions to a large model's cabinet, checked against transformers' own numbers."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from attn_machine.errors import InputError
from attn_machine.exhibit.cabinet.clocks import clocks_of
from attn_machine.exhibit.changes import actions, deep_actions, room_actions, text_actions
from attn_machine.exhibit.library import surveyed
from attn_machine.exhibit.measuring.meaning import neighbours, parting
from attn_machine.exhibit.measuring.worker import measured
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.sentences import SENSES
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.model.ablation import Mlp
from attn_machine.model.shape import Head
from attn_machine.store.machine_file import load_machine
from attn_machine.text.word_filter import WordFilter
from attn_machine_ui.i18n.words import percent, signed
from attn_machine_ui.picture import Picture
from attn_machine_ui.user_files.lessons import read_lesson
from attn_machine_ui.window.access.touchables import naming_of
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests import families
from tests.helpers import keep_stop
from tests.ui import test_stage_rules as rules
from tests.ui.places import shrink, sort_at

TEXT = "the cat and the dog"
THETA, D_HEAD = 1e4, 16
PARTS = "lookers", "query", "beads", "order", "neighbours", "senses", "layers", "receipt"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return families.make_model(
        tmp_path_factory.mktemp("deep"),
        "llama",
        num_hidden_layers=5,
        num_attention_heads=6,
        num_key_value_heads=2,
        hidden_size=48,
        head_dim=D_HEAD,
        rope_parameters={"rope_type": "default", "rope_theta": THETA},
    )


@pytest.fixture(scope="module")
def llama(folder):
    return surveyed(load_machine(folder))


@pytest.fixture(scope="module")
def theirs(folder):
    from transformers import AutoModelForCausalLM

    model = AutoModelForCausalLM.from_pretrained(folder, attn_implementation="eager")
    return model.requires_grad_(False)


def run(theirs, ids, silenced=None):
    """Return the last token's logits, attention and stream. `silenced` adds nothing to it."""
    import torch

    stream = []

    def silence(module, inputs, output):
        (output[0] if isinstance(output, tuple) else output)[:, silenced[1]] = 0

    hooks = [silenced[0].register_forward_hook(silence)] if silenced else []
    for part in (theirs.model.embed_tokens, *theirs.model.layers):
        hooks.append(part.register_forward_hook(lambda _, __, out: stream.append(out[0, -1])))
    out = theirs(torch.tensor([ids]), output_attentions=True)
    for hook in hooks:
        hook.remove()
    return out.logits[0, -1], torch.stack(out.attentions)[:, 0, :, -1].numpy(), torch.stack(stream)


@pytest.fixture
def student(visit, llama):
    visitor = visit(ExhibitWindow(MachineState(llama)))
    shrink(visitor)
    visitor.retype(TEXT)
    visitor.touch("drawer.labels")
    return visitor


def in_the_glasses(student):
    return [(guess.token, guess.chance) for guess in student.case.reading.guesses(3)]


def top_of(logits):
    chances, tokens = logits.softmax(-1).topk(3)
    return [
        (int(t), pytest.approx(float(c), abs=1e-4)) for t, c in zip(tokens, chances, strict=True)
    ]


def test_a_touched_word_lights_the_heads_that_look_at_it(student, theirs):
    student.retype("the cat a")
    student.touch("open.lookers")
    student.touch(sort_at(student, 1))
    student.touch(sort_at(student, 2))
    assert not student.scene.inputs.is_tampered
    rows = run(theirs, student.scene.inputs.ids)[1]
    shares = rows[..., 2] / rows[..., 1:].sum(-1) * (rows[..., 0] <= 0.9)
    assert (rows[..., 0] > 0.9).any()
    assert student.case.reading.board.levels == pytest.approx(shares, abs=1e-4)
    ranked = [Head(*divmod(int(n), 6)) for n in np.argsort(-shares.ravel())]
    assert student.scene.selection.lifted == ranked[0]
    assert student.says("First piece left out")
    head = ranked[1]
    named = f"Layer {head.layer + 1}, head {head.number + 1}: {percent(shares[head])}"
    assert student.target("lever.1").label == named
    student.touch("lever.1")
    (fan,) = student.case.reading.fans(head.layer)
    assert fan.weights == pytest.approx([0, *rows[head][1:] / rows[head][1:].sum()], abs=1e-4)
    student.touch("first")
    assert student.case.reading.board.levels == pytest.approx(rows[..., 2], abs=1e-4)
    student.touch(sort_at(student, 2))
    assert student.state.asker == 2


def test_a_share_says_whether_it_leaves_out_the_first_token(student):
    student.retype("the cat a")
    student.touch("open.lookers")
    student.touch(sort_at(student, 1))
    assert student.says("Leaving out the first piece")
    student.touch(sort_at(student, 0))
    assert student.says("First piece counted")
    assert not student.says("Leaving out the first piece")
    student.touch("first")
    assert student.says("First piece left out")


def test_the_clocks_turn_with_the_place_as_a_word_is_dragged(student):
    student.touch("open.order")
    student.touch((sort_at(student, 1)[0], student.target("clocks").box.center().y()))
    asker, before = student.state.asker, student.scene.inputs.ids
    left = student.case.box_at_rest(asker - 1).adjusted(9, 0, 0, 0)
    student.drag(sort_at(student, asker), (left.left(), left.center().y()))
    assert student.scene.inputs.ids == [*before[:-2], before[-1], before[-2]]
    clocks = clocks_of(student.state)
    rates = np.degrees(THETA ** (-2 * np.array(clocks.pairs) / D_HEAD))
    assert clocks.angles == pytest.approx(np.outer(rates, range(asker + 1)), rel=1e-4)
    assert all(student.says(f"{rate * (asker - 2):.0f}° apart") for rate in rates)
    student.drag(sort_at(student, asker - 1), sort_at(student, 0))
    assert student.scene.inputs.ids[:2] == [before[0], before[-1]]


def test_a_narrow_tile_that_is_held_over_a_wide_one_does_not_flit_to_and_fro(student):
    student.retype("a the.")
    student.touch("open.order")
    wide, row, texts = student.case.box_at_rest(2), student.target("row"), set()
    for _ in range(3):
        row.drag(wide.topRight() - QPointF(4, 0))
        texts.add(student.scene.inputs.text)
    assert len(texts) == 1


def test_heads_on_one_plate_have_the_same_keys_and_gpt2_says_that_it_differs(student, tiny):
    student.touch("open.query")
    student.window.keys.focus_on("studs")
    actions.choose_head(student.state, Head(2, 0))
    keys = []
    for _ in range(4):
        keys.append(student.case.reading.meeting()[1])
        student.key("Right")
    assert [np.array_equal(keys[0], each) for each in keys] == [True, True, True, False]
    assert student.says("Heads 4 to 6 share one set of keys")

    student.state.show(MachineState(tiny).scene, tiny)
    student.touch(f"storey.{student.case.reading.open_storeys[0]}")
    assert student.says("Each head has keys of its own")
    student.touch("drawer.labels")
    student.touch("open.order")
    assert "adds numbers for the place" in student.caption()


def test_why_not_is_the_difference_of_two_logits(student, theirs):
    logits = run(theirs, student.scene.inputs.ids)[0]
    best, second = logits.topk(2).indices.tolist()
    student.touch("open.receipt")
    student.touch("glass.1")
    assert f" {signed(float(logits[best] - logits[second]), 1)} above " in student.caption()
    student.key("Delete")
    student.type(" the")
    (the,) = (token.id for token in student.state.machine.tokenize(" the")[1:])
    assert student.scene.inputs.text == TEXT
    assert f" {signed(float(logits[best] - logits[the]), 1)} above " in student.caption()
    assert student.case.reading.guesses(5)[-1].chance == pytest.approx(
        float(logits.softmax(-1)[the]), 1e-3
    )
    student.type("%%")
    assert "is 3 pieces" in student.caption()
    student.touch("aside")
    assert student.says(signed(float(logits[best] - logits[the])))


def test_an_mlp_is_pulled_by_its_handle_in_any_layer(student, theirs):
    deep_actions.go_to_layer(student.state, 4)
    student.touch("storey.2")
    fold = student.target("fold.0").box
    student.touch((fold.left() + 200 + 0.3 * (fold.width() - 208), fold.center().y()))
    student.touch("lever.0")
    assert student.scene.inputs.pulled == {Mlp(1)}
    silenced = theirs.model.layers[1].mlp, slice(None)
    assert in_the_glasses(student) == top_of(run(theirs, student.scene.inputs.ids, silenced)[0])
    student.touch("lever.0")
    assert not student.scene.inputs.pulled


def test_the_beads_and_the_lens_change_the_glasses(student, theirs):
    ids = student.scene.inputs.ids
    logits, _, stream = run(theirs, ids)
    deep_actions.go_to_layer(student.state, 2)
    student.touch("open.beads")
    silenced = theirs.model.layers[2].self_attn, -1
    assert in_the_glasses(student) == top_of(run(theirs, ids, silenced)[0])
    student.window.keys.focus_on("crank")
    student.key("Right")
    assert in_the_glasses(student) == top_of(logits)
    student.touch("open.layers")
    student.window.keys.focus_on("leaves")
    for passed in (1, 2):
        student.key("Up")
        assert in_the_glasses(student) == top_of(theirs.lm_head(theirs.model.norm(stream[passed])))


def test_neighbours_and_senses_are_cosines(student, theirs, llama):
    from torch import cosine_similarity

    student.touch("open.neighbours")
    table, own = theirs.model.embed_tokens.weight, student.scene.inputs.ids[-1]
    alike = cosine_similarity(table - table.mean(0), table[own] - table.mean(0))
    found = neighbours(student.state)
    assert [each.likeness for each in found] == pytest.approx(
        [float(alike[each.token.id]) for each in found], abs=1e-4
    )
    words = [n for n in alike.argsort(descending=True).tolist() if llama.tokenizer.is_whole(n)]
    assert found[0].token.id in words[1:4]
    student.touch("neighbour.2")
    assert student.scene.inputs.ids[-1] == found[1].token.id

    student.touch("open.senses")
    own, *others = (run(theirs, [t.id for t in llama.tokenize(text)])[2] for text in SENSES)
    cosines = np.array([cosine_similarity(own, other).numpy() for other in others])
    assert parting(student.state).likeness == pytest.approx(cosines, abs=1e-4)
    assert "the same numbers" in student.caption()
    student.window.keys.focus_on("leaves")
    for other, same in cosines.T[1:]:
        student.key("Up")
        assert signed(other) in student.caption()
        assert ("drawn away" in student.caption()) == (other <= same - 0.05)
    student.touch("sense.0")
    assert student.scene.inputs.text == SENSES[1]
    assert not parting(student.state).is_prepared


def test_at_a_kiosk_a_visitors_name_gets_no_neighbours_and_no_rival(llama):
    def at(focus, name="", blocked=()):
        state = MachineState(llama, venue=Venue(VenueKind.KIOSK, word_filter=WordFilter(blocked)))
        deep_actions.toggle_part(state, focus)
        if name:
            text_actions.type_text(state, name)
        return state

    usual = [each.token.label for each in neighbours(measured(at(Focus.NEIGHBOURS)))]
    word = next(label for label in usual if label.strip().isalpha() and len(label.strip()) > 1)
    filtered = neighbours(measured(at(Focus.NEIGHBOURS, blocked=[word.strip().lower()])))
    assert word not in [each.token.label for each in filtered]

    state = at(Focus.NEIGHBOURS, "Qq")
    actions.ask(state, [token.label.strip() for token in state.scene.inputs.tokens].index("Q"))
    before = state.scene.inputs
    deep_actions.put_in(state, 7)
    assert (neighbours(measured(state)), state.scene.inputs) == ([], before)
    assert at(Focus.RECEIPT, "Qq").scene.selection.why_not == ""


def test_each_part_is_kept_in_a_stop_and_is_named_for_a_reader(student, tmp_path):
    """The stage's rules are checked here in Chinese, and on the real GPT-2 in both languages."""
    state, path, seen = student.state, tmp_path / "kept.toml", set()
    room_actions.set_language(state, "zh")
    picture, kept = Picture(state), []
    touches = {"lookers": "first", "order": "clocks", "senses": "sense.1", "receipt": "glass.2"}
    for part in PARTS:
        for name in filter(None, (f"open.{part}", touches.get(part))):
            student.touch(name)
        keep_stop(path, state)
        kept.append((state.scene.inputs, state.scene.selection))
        picture.motion.settle()
        screen = rules.screen_of(picture, rules.SIZE)
        for check in (rules.instruction_first, rules.one_idea, rules.large_enough, rules.tidy):
            assert list(check(screen, picture)) == [], part
        for target in (each for each in picture.targets() if each.focusable):
            naming = naming_of(target, picture)
            assert naming.name
            assert naming.scale or not target.step, target.name
            seen.add(target.name.partition(".")[0])
    stops = read_lesson(path, state.machine)
    assert [(stop.scene.inputs, stop.scene.selection) for stop in stops] == kept
    assert {"lever", "studs", "first", "clocks", "neighbour", "leaves", "glass", "fold"} <= seen


@pytest.mark.parametrize(
    ("entry", "is_small", "cause"),
    [
        ('open = "senses"', True, "open = senses is only for"),
        ('why_not = "a"', True, "why_not is only for"),
        ('senses = ["one"]', False, "two sentences"),
        ('text = "a"\nlooked_at = 9', False, "looked_at"),
    ],
)
def test_a_wrong_question_in_a_lesson_is_refused(tmp_path, machine, llama, entry, is_small, cause):
    path = tmp_path / "wrong.toml"
    path.write_text(f"[[stop]]\n{entry}\n")
    with pytest.raises(InputError, match=cause):
        read_lesson(path, machine if is_small else llama)
