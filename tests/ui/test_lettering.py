"""Words and figures as they are drawn. `test_stage_rules.py` checks their size and place."""

import pytest

from attn_machine.model.shape import Head
from attn_machine_ui.drawing.line_breaks import broken
from attn_machine_ui.i18n.words import percent, signed


def test_no_english_is_left_in_chinese(visitor):
    visitor.touch("language")
    visitor.open("labels")
    visitor.touch("show.score")
    visitor.touch("aside")
    text = " ".join(visitor.reads())
    latin = {
        word
        for word in "".join(c if c.isascii() and c.isalpha() else " " for c in text).split()
        if len(word) > 1
    }
    assert latin == {"MLP", "English", "queen", "qu"}  # The example's meaning quotes the last two.


@pytest.mark.parametrize("even", [False, True])
def test_a_chinese_line_never_ends_inside_a_word(qapp, even):
    text = "每个字母举起一把钥匙然后机器比较它们的匹配程度"
    for room in range(4, len(text)):
        lines = broken(text, len, room, even)
        assert ("".join(lines), max(map(len, lines)) <= room) == (text, True)
        assert all(word in "\n".join(lines) for word in ("字母", "钥匙", "机器", "匹配", "程度"))


def test_the_caption_for_a_pulled_head_compares_true_figures(visitor):
    visitor.open("heads")
    visitor.click("head.L1H2")
    visitor.click("pull")
    whole, maimed = (visitor.expected(pulled=p).probs[-1].max() for p in ([], [Head(0, 1)]))
    assert percent(float(whole)) != percent(float(maimed))
    assert all(percent(float(chance)) in " ".join(visitor.more()) for chance in (whole, maimed))


def test_figures_never_round_to_certainty_or_to_a_negative_zero():
    assert [percent(x) for x in (0, 0.004, 0.5, 0.996, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [signed(x) for x in (-0.001, -1.5)] == ["0.00", "−1.50"]
