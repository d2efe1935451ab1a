"""Actions, cards and tokenizers are each declared once, and the rest follows from that."""

import ast
from collections import Counter
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import attn_machine_ui
from attn_machine.exhibit import cards
from attn_machine.exhibit.card import Card, choice
from attn_machine.exhibit.changes import actions, text_actions
from attn_machine.exhibit.last_action import Refusal, Success, Topic
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine_ui.action_table import desk, machine, navigation, table, window
from attn_machine_ui.action_table.action import Action
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import own_entries
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.buttons import Scale
from attn_machine_ui.staging.rows import SPARE, Sized, row
from attn_machine_ui.user_files import stop_cards
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests.helpers import change, keep_stop
from tests.machines import with_pieces

KEYED = (*table.OF_THE_EXHIBIT, *table.OF_THE_WINDOW)


def test_every_action_with_a_key_is_in_the_table():
    declared = [
        each
        for module in (desk, machine, navigation, window)
        for each in vars(module).values()
        if isinstance(each, Action) and each.keys + each.typing_keys + each.clicker_keys
    ]
    assert {action.name for action in declared} - {action.name for action in KEYED} == set()


def test_the_keys_card_lists_the_tables_lines_and_no_words_are_left_over(twin):
    listed = set()
    for kind in VenueKind:
        own, general = table.keys_card(MachineState(twin, venue=Venue(kind)))
        assert max(Counter(own + general).values()) == 1
        listed.update(own + general)
    entries = own_entries("en")
    assert {f"keys.{name}_does" for name in listed} == {
        key for key in entries if key.startswith("keys.") and key.endswith("_does")
    }


def test_a_key_and_a_button_obey_the_same_rules(visitor):
    visitor.touch("drawer.keyboard")
    visitor.key("Delete")
    before = visitor.scene
    visitor.touch("erase")
    visitor.key("Backspace")
    visitor.key("Left")
    assert visitor.scene == before


def test_a_row_shares_its_room_among_the_actions_that_show(qapp, state):
    def action(name, **rules):
        return Action(name, text_actions.clear, "button.clear", **rules)

    items = (
        action("a"),
        action("hidden", shows=False),
        action("b", sign="on"),
        Sized(action("c"), 90),
    )
    buttons = row(Picture(state).parts[0], (*items, SPARE), 100, 0, 376, gap=10)
    assert [(each.name, each.x, each.width) for each in buttons] == [
        ("a", 100, 100),
        ("b", 210, 56),
        ("c", 276, 90),
    ]


def test_nothing_that_is_drawn_changes_the_state_except_through_an_action():
    root = Path(attn_machine_ui.__file__).parent
    folders = (
        "cards",
        "controls",
        "desk_parts",
        "cabinet",
        "parts",
        "staging",
        "action_table",
    )
    calls = [
        f"{path.name}: {ast.unparse(node)}"
        for folder in folders
        for path in (root / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute)
        and ast.unparse(node).endswith(("state.update", "state.show"))
    ]
    assert calls == []


def test_every_topic_and_notice_has_its_words():
    names = [
        *(f"{section}.{topic}" for section, topic in product(("heading", "about"), Topic)),
        *(f"notice.{notice}" for notice in (*Success, *Refusal)),
    ]
    assert set(names) - set(own_entries("en")) == set()


def test_a_new_card_is_one_module_its_words_and_one_entry(visit, state, monkeypatch, tmp_path):
    @dataclass(frozen=True)
    class Layer(Card):
        number: int | None = choice(None, "item", lambda shape: shape.n_layers)

    class LayerCard(CardPart[Layer]):
        def scale(self):
            return Scale(self.card.number or 0, 9, lambda number: self.choose(Layer(number)))

        def draw_face(self, canvas):
            canvas.text(f"layer {self.card.number}", 200, 200, Style(30, "#ffffff"))

    monkeypatch.setattr(cards, "Layer", Layer, raising=False)
    monkeypatch.setitem(stop_cards.KINDS, "layer", Layer)  # as importing it again would
    monkeypatch.setitem(own_entries("en"), "layer.title", "A layer")

    visitor = visit(ExhibitWindow(state))
    change(state, card=Layer())
    visitor.wait()
    for _ in range(3):
        visitor.touch("layer card.on")
    assert (visitor.says("A layer"), visitor.says("layer 1")) == (True, True)
    (stop,) = keep_stop(tmp_path / "lesson.toml", state)
    assert stop.scene.selection.card == Layer(1)
    assert 'card = "layer"\nitem = 2\n' in (tmp_path / "lesson.toml").read_text()


def test_a_machine_whose_tokens_are_longer_than_a_letter(visitor, twin):
    actions.use_machine(visitor.state, with_pieces(twin))
    assert visitor.state.shown == ("the", " ", "qu", "e", "e", "n", ".", " ", "the", " ", "qu")
    assert visitor.state.trace.tokens[[0, -1]].tolist() == [28, 29]
    visitor.key("Backspace")
    visitor.type("x th")
    assert len(visitor.state.trace.tokens) == 15
    visitor.type("e")
    assert len(visitor.state.trace.tokens) == 14
    assert visitor.says("up to “the”, it guesses")
    visitor.key("Left")
    assert visitor.state.asker == 12
