"""The menu has the stage to itself."""

from itertools import pairwise

import pytest

from attn_machine_ui.cards.menus.menu import CAPTION, GAP
from attn_machine_ui.i18n.words import words_in


@pytest.mark.parametrize("place", ["free_play", "minute", "desk"])
def test_it_leaves_no_cell_empty_and_says_where_each_main_way_leads(visitor, place):
    visitor.choose("minute")
    visitor.choose(place)
    visitor.touch("menu")
    picture = visitor.window.picture
    card, scale = picture.staging.rest.card, picture.staging.rest.card_view.scale
    boxes = [each.box for each in picture.targets() if each.control and card.contains(each.box)]
    rows = sorted({(box.top(), box.bottom()) for box in boxes})
    assert all(below[0] - above[1] <= (GAP + CAPTION) * scale for above, below in pairwise(rows))
    for top, _ in rows:
        filled = sum(box.width() for box in boxes if box.top() == top)
        assert filled > 0.93 * card.width()
    for name in ("minute", "tour", "experiments", "options"):
        under = visitor.target(name).box.translated(0, CAPTION * scale)
        assert words_in("en")(f"menu.{name}") in visitor.reads(under)


def test_typing_closes_it_so_that_the_text_is_seen(visitor):
    visitor.retype("the ca")
    visitor.touch("menu")
    visitor.type("t")
    assert (visitor.scene.shows_a_menu, visitor.scene.inputs.text) == (False, "the cat")
