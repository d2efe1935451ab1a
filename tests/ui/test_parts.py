"""Each of the nine parts: real input changes the state, and what is drawn follows the trace."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from attn_machine.exhibit.scene import Focus
from attn_machine.model.shape import Head
from attn_machine.text.alphabet import ALPHABET, GIBBERISH_EXAMPLE
from attn_machine_assets import dimensions as size
from attn_machine_ui.i18n.words import percent, signed
from attn_machine_ui.parts import mlps, read_out
from attn_machine_ui.staging import drum
from attn_machine_ui.staging.layout import place
from tests.conftest import LONG_TEXT
from tests.helpers import change
from tests.ui.places import card_lines, card_point, dial_at, on_card, sort_at

TYPE_ROW = QRectF(380, 800, 1030, 50)


def at(pixels, x, y):
    return pixels[int(y), int(x)]


def machine_pixels(visitor):
    """By the machine's own places: with no drawer open, it stands lower in the picture."""
    across, down = visitor.on_machine((0, 0))
    assert (across, visitor.scene.from_above) == (0, True)
    return visitor.pixels()[round(down) :]


def machine_reads(visitor, area):
    return visitor.reads(visitor.window.picture.staging.lifted.transform.mapRect(area))


def lift(visitor, head):
    visitor.open("heads")
    visitor.click(f"head.{head}")


def turn_back_to_the_start(visitor):
    visitor.open("training")
    visitor.touch((540, visitor.where("slider").y()))  # its left end


def in_type(visitor):
    """Each engraved letter is struck twice, and the ghost once."""
    return "".join(machine_reads(visitor, TYPE_ROW)[:-1:2]).replace("␣", " ")


def silver_slots(visitor):
    pixels, slots = machine_pixels(visitor), range(len(visitor.scene.inputs.text))
    faces = [at(pixels, *place(visitor.bed.slot_x(slot), size.SORT_RISE, 56)) for slot in slots]
    return [slot for slot, (red, _, blue) in enumerate(faces) if blue >= red]


# 1. Brass type


def test_type_shows_what_was_typed_pasted_erased_and_cleared(visitor):
    visitor.open("keyboard")
    visitor.click("clear")
    assert machine_reads(visitor, TYPE_ROW) == []
    visitor.type("cat")
    visitor.touch("key.s")
    visitor.paste("Up")
    assert in_type(visitor) == "catsup"
    visitor.key("Backspace")
    visitor.touch("erase")
    assert in_type(visitor) == "cats"


def test_every_symbol_has_a_drawn_key(visitor):
    visitor.open("keyboard")
    visitor.key("Delete")
    for symbol in ALPHABET:
        visitor.touch("space" if symbol == " " else f"key.{symbol}")
    assert visitor.scene.inputs.text == ALPHABET


def test_the_oldest_letter_falls_off_after_64(visitor):
    visitor.retype(LONG_TEXT)
    visitor.type("s")
    assert visitor.scene.inputs.text == LONG_TEXT[1:] + "s"
    assert in_type(visitor).startswith("he queen.")
    assert any("oldest fell off" in line for line in visitor.reads())


def test_a_touched_letter_asks_and_typing_returns_to_the_end(visitor):
    assert silver_slots(visitor) == [16]
    visitor.touch(sort_at(visitor, 4))
    assert silver_slots(visitor) == [4]
    assert_liquid_shows(visitor, visitor.expected().probs[4])
    visitor.type("e")
    assert silver_slots(visitor) == [17]
    assert_liquid_shows(visitor, visitor.expected("the queen. the que").probs[17])


# 2. Residual tubes


@pytest.mark.parametrize("stage", [1, 3])
def test_bands_are_copper_where_positive_and_blue_where_negative(visitor, stage):
    visitor.open("labels")
    visitor.click("open.0")
    lift(visitor, visitor.scene.selection.lifted.name)
    visitor.retype(GIBBERISH_EXAMPLE)
    pixels, stretch = machine_pixels(visitor), visitor.bed.stretch(stage)
    numbers = visitor.expected(GIBBERISH_EXAMPLE).stages[stage]
    agreed = []
    for letter, band in np.argwhere(np.abs(numbers) > 0.8):
        # On a tube's axis, the arch of a band stands about 6.5 higher than its edges.
        rise = stretch.start + (stretch.last_band - stretch.start) * (band + 0.5) / 32 + 6.5
        red, _, blue = at(pixels, *place(visitor.bed.slot_x(letter), rise, size.TUBE_Z))
        agreed.append((red > blue) == (numbers[letter, band] > 0))
    assert len(agreed) > 200
    assert np.mean(agreed) > 0.97


def test_the_magnifier_shows_the_numbers_of_every_stretch(visitor):
    visitor.touch(visitor.on_machine(place(visitor.bed.slot_x(5), 76, size.TUBE_Z)))
    assert (visitor.scene.selection.focus, visitor.scene.staged_card) == (Focus.LENS, None)
    visitor.touch("aside")
    onwards = visitor.where("tube card.on").toTuple()  # it must stay under the finger
    for numbers in visitor.expected().stages:
        area = visitor.window.picture.staging.rest.card.adjusted(0, 90, 0, 0)
        shown = [line for line in visitor.reads(area) if "." in line[1:] and "%" not in line]
        assert [float(s.replace("−", "-")) for s in shown] == pytest.approx(numbers[5], abs=0.01)
        visitor.touch(onwards)


def test_only_the_askers_tube_goes_on_to_the_read_out(visitor):
    def colourful():
        pixels, rise = machine_pixels(visitor), visitor.bed.stretch(5).start + 14
        places = (place(visitor.bed.slot_x(slot), rise, size.TUBE_Z) for slot in range(17))
        glints = [pixels[int(y) - 3 : int(y), int(x) - 9 : int(x) + 9] for x, y in places]
        return [slot for slot, glint in enumerate(glints) if glint[..., 2].max() > 110]

    assert colourful() == [16]
    visitor.touch(sort_at(visitor, 4))
    assert colourful() == [4]


# 3. Head plates


def test_each_head_lifts_by_its_tab_and_its_name_plate_gives_its_own_scores(visitor):
    trace = visitor.expected()
    visitor.open("labels")
    for head in visitor.state.machine.shape.heads:
        visitor.touch(f"tab.{head.name}")
        assert visitor.scene.selection.lifted == head
        scores = trace.blocks[head.layer].attn.scores[head.number, -1]
        low, high = (signed(float(score), 0) for score in (scores.min(), scores.max()))
        assert f"score dials, {low} to {high}" in visitor.reads()


def test_heads_are_pulled_out_and_put_back(visitor):
    heads = visitor.state.machine.shape.heads
    visitor.retype(GIBBERISH_EXAMPLE)
    lift(visitor, "L1H1")
    rail_x, rail_y = visitor.on_machine(place(200, visitor.bed.rack(1), size.RAIL_Z))
    brass_in_rail = (visitor.pixels()[int(rail_y), int(rail_x) :][:600, 1] > 90).mean()
    visitor.click("head.L1H1")
    for count, head in enumerate(heads, start=1):
        visitor.click(f"head.{head.name}")
        visitor.click("pull")
        assert_liquid_shows(
            visitor, visitor.expected(GIBBERISH_EXAMPLE, pulled=heads[:count]).probs[-1]
        )
    visitor.click("head.L1H1")
    assert (visitor.pixels()[int(rail_y), int(rail_x) :][:600, 1] > 90).mean() < brass_in_rail - 0.3
    visitor.click("restore")
    assert_liquid_shows(visitor, visitor.expected(GIBBERISH_EXAMPLE).probs[-1])


def test_a_plate_is_dragged_out_of_its_rack_and_back(visitor):
    x, y = visitor.on_machine(place(300, visitor.bed.rack(0) + size.RACK_SPACING, size.RAIL_Z))
    visitor.finger("press", (x, y))
    visitor.finger("move", (x + 90, y))
    assert visitor.scene.inputs.pulled == {Head(0, 1)}
    visitor.finger("move", (x - 90, y))
    assert not visitor.scene.inputs.pulled


# 4. Score dials


@pytest.mark.parametrize("head", [Head(0, 1), Head(1, 0)])
def test_needles_point_to_their_scores_on_the_one_fixed_scale(visitor, head):
    lift(visitor, head.name)
    visitor.type("e")
    pixels, swing = visitor.pixels(), size.CASE_DIAL_SWING
    scores = visitor.expected("the queen. the que").blocks[head.layer].attn.scores[head.number, -1]
    angles = np.radians(np.arange(-swing, swing))
    for slot, score in enumerate(scores):
        x, y = np.round(dial_at(visitor, slot))
        light = [
            sum(at(pixels, x + r * math.sin(a), y - r * math.cos(a)).sum() for r in range(4, 13))
            for a in angles
        ]
        wanted = swing * score / math.hypot(score, size.CASE_DIAL_KNEE)
        assert math.degrees(angles[np.argmin(light)]) == pytest.approx(wanted, abs=10)


def test_a_touched_dial_shows_its_arithmetic(visitor):
    head = visitor.scene.selection.lifted
    visitor.touch(dial_at(visitor, 6))
    assert (visitor.scene.selection.focus, visitor.scene.staged_card) == (Focus.DIALS, None)
    visitor.touch("aside")
    attention = visitor.expected().blocks[head.layer].attn
    query, key = attention.q[head.number, 16], attention.k[head.number, 6]
    lines = sorted(card_lines(visitor), key=lambda line: line.box.center().x())
    rows = [("Query of “u”", query), ("Key of “e”", key), ("Query × key", query * key)]
    for row, (label, numbers) in enumerate(rows):
        area = QRectF(0, 76 + 56 * row, 760, 20)
        shown = [line.text for line in lines if area.contains(line.box.center())]
        assert label in shown
        figures = [float(line.replace("−", "-")) for line in shown if "." in line[1:]]
        # The products are rounded either way, so that they add up.
        np.testing.assert_allclose(figures, numbers, atol=0.01 if row == 2 else 0.00501)
    total = float(query @ key)
    assert signed(sum(figures)) == signed(total)
    working = {signed(total), "Divided by √8", "÷2.828", signed(total / math.sqrt(8))}
    assert working <= set(on_card(visitor))


# 5. Threads and beads


def silk_above_pins(visitor):
    """How much gold stands over each letter's pin, just above its label."""
    pixels, bed = machine_pixels(visitor), visitor.bed
    gold = (pixels[..., 0] > 200) & (pixels[..., 1] > 160) & (pixels[..., 2] < 230)
    x, y = place(
        0, bed.plate(visitor.scene.selection.lifted.layer), size.TUBE_Z + size.PLATE_HEIGHT + 28
    )
    starts = [int(x + bed.slot_x(slot)) for slot in range(visitor.state.asker + 1)]
    return np.array(
        [gold[int(y) - 3 : int(y) + 3, start - 4 : start + 40].sum() for start in starts]
    )


def test_the_thickest_thread_leaves_the_letter_with_most_weight(visitor):
    visitor.retype(GIBBERISH_EXAMPLE)
    for letter in (16, 15, 11):
        visitor.touch(sort_at(visitor, letter))
        head = visitor.scene.selection.lifted
        weights = (
            visitor.expected(GIBBERISH_EXAMPLE).blocks[head.layer].attn.pattern[head.number, letter]
        )
        assert silk_above_pins(visitor).argmax() == weights.argmax()
        x, y = dial_at(visitor, weights.argmax())
        assert visitor.reads(QRectF(x - 4, y - 60, 8, 30)) == [percent(float(weights.max()))]


def test_a_lone_letter_has_a_thread_to_itself(visitor):
    visitor.retype("a")
    assert silk_above_pins(visitor)[0] > 30


def test_beads_flow_and_a_pulled_head_sends_none(visitor):
    def changed_by_time():
        before = visitor.pixels()
        visitor.window.advance(0.3)
        return np.argwhere((visitor.pixels() != before).any(axis=-1))

    moved = changed_by_time()
    head = visitor.scene.selection.lifted
    source = visitor.expected().blocks[head.layer].attn.pattern[head.number, -1].argmax()
    assert len(moved) > 1000
    assert np.percentile(moved[:, 1], 10) > dial_at(visitor, source)[0] - 20
    assert moved[:, 1].max() > dial_at(visitor, 16)[0]
    visitor.open("heads")
    visitor.click("pull")
    assert len(changed_by_time()) == 0


def test_beads_are_sized_by_weight(visitor):
    def largest_bead():
        visitor.pixels()
        return visitor.window.picture.flows[0][0]._sizes.max()

    head, trained = visitor.scene.selection.lifted, largest_bead()
    turn_back_to_the_start(visitor)
    weights = [
        visitor.expected(step=s).blocks[head.layer].attn.pattern[head.number, -1].max()
        for s in (9000, 0)
    ]
    assert (largest_bead() / trained) ** 2 == pytest.approx(weights[1] / weights[0], rel=1e-3)


# 6. The baffle


@pytest.mark.parametrize("text", ["the queen. the qu", LONG_TEXT])
def test_the_baffle_hides_every_later_dial_and_no_other(visitor, text):
    visitor.retype(text)
    for letter in (0, 9, len(text) - 2):
        visitor.touch(sort_at(visitor, letter))
        pixels = visitor.pixels()

        def ivory(slot, pixels=pixels):
            x, y = map(int, dial_at(visitor, slot))
            return (pixels[y - 3 : y + 8, x - 5 : x + 6, 2] > 185).mean() > 0.4

        assert [slot for slot in range(len(text)) if ivory(slot)] == list(range(letter + 1))
        edge = place(size.BED_WIDTH + 4, visitor.bed.plate(1), size.TUBE_Z + 20)
        red, _, blue = at(pixels, *visitor.on_machine(edge))
        assert blue > red


# 7. The MLPs


def needle_heights(visitor, layer):
    bed, pixels = visitor.bed, machine_pixels(visitor)
    left = np.clip(
        bed.asker_x - size.CUTAWAY_WIDTH / 2, -8, size.BED_WIDTH + 8 - size.CUTAWAY_WIDTH
    )
    x, y = np.round(place(left, bed.mlp(layer), size.BARREL_Z - mlps.NEEDLE_FOOT)).astype(int)
    columns = np.linspace(x + mlps.NEEDLES_LEFT, x + mlps.NEEDLES_RIGHT, 128).round().astype(int)
    lit = (pixels[y - mlps.NEEDLE_HEIGHT : y, columns] > (200, 140, 0)).all(axis=-1)
    return lit.sum(axis=0) / mlps.NEEDLE_HEIGHT


@pytest.mark.parametrize("layer", [0, 1])
def test_a_housing_opens_on_the_chosen_letters_needles(visitor, layer):
    visitor.touch((visitor.target("mlp.0").box.left() + 60, visitor.where("mlp.0").y()))
    assert not visitor.scene.selection.open_mlps
    visitor.touch(f"mlp.{layer}")
    for letter in (16, 2):
        visitor.touch(sort_at(visitor, letter))
        neurons = visitor.expected().blocks[layer].mlp.post[letter]
        scale = math.ceil(neurons.max())
        np.testing.assert_allclose(
            needle_heights(visitor, layer), neurons.clip(0) / scale, atol=0.14
        )
    visitor.touch(f"needles.{layer}")
    assert (visitor.case.reading.focus, visitor.case.reading.layer) == (Focus.MLP, layer)


# 8. Probability tubes


def assert_liquid_shows(visitor, chances):
    pixels = machine_pixels(visitor)
    for token, chance in enumerate(chances):
        x, y = map(round, read_out.vial_foot(token))
        column = pixels[y - read_out.FULL : y, x + 2]
        green = ((column[:, 1] > 150) & (column[:, 1] > column[:, 0] + 25)).mean()
        assert green == pytest.approx(chance, abs=0.06), ALPHABET[token]


def test_the_best_guesses_are_labelled_and_the_ghost_sets_the_best(visitor):
    visitor.retype("the queen said ")
    chances = visitor.expected("the queen said ").probs[-1]
    assert_liquid_shows(visitor, chances)
    best = np.argsort(-chances)[:3]
    labels = [
        text for token in sorted(best) for text in (ALPHABET[token], percent(float(chances[token])))
    ]
    assert machine_reads(visitor, QRectF(540, 0, 1380, 42)) == labels
    assert machine_reads(visitor, TYPE_ROW)[-1] == ALPHABET[best[0]]
    visitor.touch(sort_at(visitor, 15))
    assert visitor.scene.inputs.text == "the queen said " + ALPHABET[best[0]]


def test_any_glass_tells_its_chance(visitor):
    x, y = read_out.vial_foot(ALPHABET.index("i"))
    visitor.touch(visitor.on_machine((x, y - 40)))
    chance = percent(float(visitor.expected().probs[-1, 8]))
    assert f"“i” a chance of {chance}" in visitor.caption()


def test_in_the_light_theme_an_empty_glass_is_pale(visitor):
    change(visitor.state, theme="projector")
    visitor.wait()
    x, y = read_out.vial_foot(ALPHABET.index("k"))
    assert at(machine_pixels(visitor), x, y - 40).min() > 200


# 9. The drum


def test_the_machine_takes_each_moments_weights_while_the_drum_is_dragged(visitor):
    visitor.retype(GIBBERISH_EXAMPLE)
    visitor.finger("press", visitor.on_machine((320, 680)))
    steps = [visitor.scene.inputs.step]
    for across in (240, 120, 20):  # The finger reaches step 0 before it leaves the screen.
        visitor.finger("move", visitor.on_machine((across, 680)))
        visitor.wait()
        moment = visitor.state.machine.moment_at(visitor.scene.inputs.step)
        assert (moment.step < steps[-1], moment.step == 0) == (True, across == 20)
        steps.append(moment.step)
        assert_liquid_shows(visitor, visitor.expected(GIBBERISH_EXAMPLE, moment.step).probs[-1])
        assert {f"copying {percent(moment.copy)}", f"error {moment.loss:.2f}"} <= set(
            visitor.reads()
        )


def test_the_drum_steps_one_recorded_moment_at_a_time(visitor):
    turn_back_to_the_start(visitor)
    assert_liquid_shows(visitor, visitor.expected(step=0).probs[-1])
    for button, step in (("drum.back", 0), ("drum.on", 25), ("drum.on", 50), ("drum.back", 25)):
        visitor.touch(button)
        assert visitor.scene.inputs.step == step


def copying_ink(pixels):
    return np.abs(pixels - (0x6D, 0x1F, 0x7A)).sum(axis=-1) < 70


def test_the_drums_paper_carries_the_recorded_copying(visitor):
    ink, record = copying_ink(machine_pixels(visitor)), visitor.state.machine.record
    for index in range(0, len(record) - 3, 4):
        angle = math.radians(
            drum.PAPER_START + drum.PAPER_TURN + drum.PAPER_ANGLE * index / (len(record) - 1)
        )
        height = np.interp(record[index].copy, (0, 1), drum.CHART_Z)
        x = round(drum.CENTRE[0] + size.DRUM_RADIUS * math.sin(angle))
        y = round(drum.CENTRE[1] + size.DRUM_RADIUS * (0.3 * math.cos(angle) + 0.56) / 2 - height)
        assert ink[y - 2 : y + 2, x - 2 : x + 2].any()


def test_the_chart_plots_the_record_on_linear_axes_and_turns_the_drum(visitor):
    visitor.open("training")
    visitor.touch("show.chart")
    assert (visitor.scene.selection.focus, visitor.scene.staged_card) == (Focus.DRUM, None)
    visitor.touch("aside")
    ink = copying_ink(visitor.pixels())
    (chart,) = (card for card in visitor.window.picture.cards if card.is_open)
    for panel in chart.paper.plots:
        plot, last = panel.area, panel.x_range[1]
        for moment in visitor.state.machine.record[1:]:
            if moment.step < last * 0.95:
                across = plot.left() + plot.width() * moment.step / last
                down = plot.bottom() - plot.height() * moment.copy
                x, y = map(round, card_point(visitor, across, down))
                assert ink[y - 2 : y + 2, x - 2 : x + 2].any()
    assert "training step: the whole run" in on_card(visitor)
    visitor.touch(card_point(visitor, plot.left() + plot.width() / 3, plot.center().y()))
    assert visitor.scene.inputs.step == 400
