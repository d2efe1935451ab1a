"""The cabinet's pixels, measured as with a ruler and held against a forward pass of their own."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor

from attn_machine.exhibit.measuring.worker import Worker
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surveys import surveyed
from attn_machine.model.aims import Turn
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.cabinet.needles import Needles
from attn_machine_ui.cabinet.threads import Threads
from attn_machine_ui.drawing import silk, theme
from attn_machine_ui.drawing.scales import band_ramp, dial_angle
from attn_machine_ui.drawing.silk import points_along
from attn_machine_ui.picture import Picture
from tests.families import make_model
from tests.helpers import change
from tests.ui.visitor import as_array


@pytest.fixture(scope="module", params=["small", "one layer", "deep"])
def any_machine(request, machine, tmp_path_factory):
    if request.param == "small":
        return machine
    layers = 1 if request.param == "one layer" else 32
    sizes = {"hidden_size": 48, "intermediate_size": 192, "num_attention_heads": 4, "head_dim": 12}
    folder = tmp_path_factory.mktemp("llama")
    make_model(folder, "llama", num_hidden_layers=layers, num_key_value_heads=4, **sizes)
    return surveyed(load_machine(folder))


class Bench:
    """One picture, with the part in that focus open at the middle layer's last head."""

    def __init__(self, machine, focus, scale=1, **selection):
        self.state = state = MachineState(machine)
        self.layer, self.head = machine.shape.n_layers // 2, machine.shape.n_heads - 1
        lifted, mlps = Head(self.layer, self.head), frozenset({self.layer})
        tokens = machine.tokenize("a stitch in time saves nine, they say")[:15]
        change(state, tokens=tokens, lifted=lifted, together=False, open_mlps=mlps)
        change(state, focus=focus, **selection)
        Worker(state).finish()
        self.trace = forward(state.weights, np.array(state.scene.inputs.ids))
        self.block, self.picture, self.scale = self.trace.blocks[self.layer], Picture(state), scale
        self.case = self.picture.case
        (self.storey,) = self.case.reading.open_storeys
        self.look()

    def look(self):
        self.picture.motion.settle()
        self.picture.refresh(QSize(1920, 1080) * self.scale)
        self.pixels = as_array(self.picture.frame)
        return self.pixels

    def at(self, x, y):
        return self.pixels[
            (self.scale * np.array(y)).astype(int), (self.scale * np.array(x)).astype(int)
        ]

    def part(self, kind):
        (part,) = (each for each in self.picture.parts if isinstance(each, kind) and each.stands)
        return part


def shades_of(colours, gain=1.0):
    """Read colours off the ramp, from -1 to 1."""
    ramp = (band_ramp() * gain).clip(0, 255)
    nearest = np.abs(colours[:, None] - ramp).sum(axis=2).argmin(axis=1)
    return np.linspace(-1, 1, len(ramp))[nearest]


def is_ink(colours, ink, within=40):
    return np.abs(colours - QColor(ink).getRgb()[:3]).max(axis=-1) < within


def test_the_askers_tube_shows_its_stream_before_and_after_the_mlp(qapp, any_machine):
    bench = Bench(any_machine, Focus.MLP, scale=2)
    before = bench.trace.stages[2 * bench.layer + 1][-1, :32]
    after = bench.trace.stages[2 * bench.layer + 2][-1, :32]
    # A deep machine's layer has one scale, that of the stream as it comes in.
    entering = bench.trace.stages[2 * bench.layer][1:, :32]
    unit = 1 if bench.state.drawn_whole else np.median(np.abs(entering))
    for numbers, area in zip(
        (before, after), bench.case.rest.stretches[bench.storey :], strict=False
    ):
        ys = area.bottom() - area.height() * (np.arange(32) + 0.5) / 32
        clear = np.abs(ys - area.center().y()) < area.height() / 2 - 16  # of collars and shadows
        read = shades_of(bench.at(bench.case.asker_x + 1, ys), gain=1.17)
        assert clear.sum() >= 10
        assert read[clear] == pytest.approx((numbers / (unit + np.abs(numbers)))[clear], abs=0.08)


def test_each_dials_needle_stands_at_its_score(qapp, any_machine):
    bench = Bench(any_machine, Focus.DIALS)
    attn, y = bench.block.attn, bench.case.rest.shelf(bench.storey).center().y()
    scores = attn.k[bench.head] @ attn.q[bench.head, -1] / math.sqrt(attn.q.shape[-1])
    bearings = np.radians(np.arange(-170, 170))
    for slot, score in enumerate(scores.tolist()):
        reach = 0.4 * min(38, bench.case.width(slot) / 2)
        ring = bench.at(
            bench.case.middle(slot) + reach * np.sin(bearings), y - reach * np.cos(bearings)
        )
        dark = ring.sum(axis=1) < (ring.sum(axis=1).min() + np.median(ring.sum(axis=1))) / 2
        assert np.degrees(bearings[dark].mean()) == pytest.approx(dial_angle(score), abs=5), slot
    assert np.ptp([dial_angle(score) for score in scores.tolist()]) > 20


def shared_between(bench, keys, lead):
    """Turn two dials far above the rest, and return the attention that each must then get."""
    head, asker = Head(bench.layer, bench.head), len(bench.trace.tokens) - 1
    turns = Turn(head, asker, keys[0], 900 + lead), Turn(head, asker, keys[1], 900)
    change(bench.state, turns=frozenset(turns))
    Worker(bench.state).finish()
    bench.look()
    return np.array([math.exp(lead), 1]) / (math.exp(lead) + 1)


def test_a_threads_width_follows_its_share_of_the_attention(qapp, any_machine):
    bench, keys = Bench(any_machine, Focus.THREAD, scale=2), [1, 11]
    for lead in (1.5, 0, -0.8):
        shares = shared_between(bench, keys, lead)
        tops = points_along(bench.part(Threads).fan_curves(0)[keys], 0.5)
        for (x, y), share in zip(tops.tolist(), shares, strict=True):
            across = bench.at(x, y + np.arange(-14, 14, 0.5))
            width = ((across[:, 0] > 200) & (across[:, 1] > 150)).sum() / 2
            assert width == pytest.approx(1.6 * (0.9 + 7.5 * share**0.8), abs=1)


def test_the_beads_that_flow_along_a_thread_carry_its_letters_value(qapp, any_machine, monkeypatch):
    bench, keys, drawn = Bench(any_machine, Focus.THREAD), [1, 11], {}
    shares, values = shared_between(bench, keys, 0.6), bench.block.attn.v[bench.head, keys, :8]

    def note(canvas, radius, stripes):
        drawn[stripes] = max(radius, drawn.get(stripes, 0))  # One shrinks as it arrives.

    monkeypatch.setattr(silk, "draw_marble", note)
    for _ in range(3):
        bench.picture.advance(0.4)
        bench.picture.image(QSize(640, 360))
    larger_first = sorted(drawn, key=drawn.get, reverse=True)
    assert np.array(larger_first) / 127 - 1 == pytest.approx(values / (1 + abs(values)), abs=0.01)
    assert [drawn[each] for each in larger_first] == pytest.approx(1 + 16 * shares**0.5, abs=0.5)


def test_a_cranked_beads_area_is_its_share_and_at_home_they_merge_into_their_sum(qapp, machine):
    bench, keys = Bench(machine, Focus.BEADS, notch=7), [1, 11]
    shares, values = shared_between(bench, keys, 0.6), bench.block.attn.v[bench.head, keys, :8]

    def check(x, y, radius, numbers):
        middles = x + radius * ((np.arange(8) + 0.5) / 4 - 1)
        read = shades_of(bench.at(middles, y + 0.1 * radius))[1:-1]  # The glass darkens the rim.
        assert read == pytest.approx((numbers / (1 + np.abs(numbers)))[1:-1], abs=0.2)

    beads = bench.part(Threads).cranked_beads(bench.case.work_done(bench.storey))[-2:]
    for (x, y, radius, _), share, value in zip(beads, shares, values, strict=True):
        assert radius == pytest.approx(46 * share**0.5, abs=0.5)
        check(x, y, radius, value)
    change(bench.state, notch=18)
    bench.look()
    ((x, y, radius, _),) = bench.part(Threads).cranked_beads(bench.case.work_done(bench.storey))
    check(x, y, radius, shares @ values)


def test_each_needle_rises_to_its_neuron(qapp, any_machine):
    bench = Bench(any_machine, Focus.MLP)
    bed = bench.part(Needles)._bed(bench.case.rest.storeys[bench.storey])
    values = bench.block.mlp.post[-1, :128]
    xs = bed.left() + bed.width() * (np.arange(128) + 0.5) / 128
    if not bench.state.drawn_whole:  # A gated MLP's needles also hang down, from the middle.
        bed.setBottom(bed.center().y())
        hanging = is_ink(bench.at(xs[:, None], bed.bottom() + np.array([12])), theme.NEGATIVE, 12)
        assert hanging[values < -0.2].all()
        assert not hanging[values > 0].any()
    ys = np.arange(bed.top() + 30, bed.bottom())
    columns = bench.at(xs[:, None], ys)
    lit = is_ink(columns, theme.GILT, 12) | is_ink(columns, theme.GLINT, 12)
    heights = np.where(lit.any(axis=1), bed.bottom() - ys[lit.argmax(axis=1)] - 5, 0)
    wanted = (bed.height() * values / (np.abs(values) + 0.5)).clip(0, bed.height() - 34)
    assert heights == pytest.approx(wanted, abs=3)
    assert (wanted > 20).sum() >= 5
