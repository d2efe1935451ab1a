"""A screen reader's objects, Listen and larger text. `tests/platforms` has the real services."""

import json
import sys

import pytest
from PySide6.QtCore import QLocale, QPoint, Qt
from PySide6.QtGui import QAccessible, QAccessibleActionInterface
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from attn_machine.exhibit.changes import actions, room_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surveys import surveyed
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine.exhibit.tour.gpt2_beats import GPT2_BEATS
from attn_machine.exhibit.unattended.attendant import Rules
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.i18n.words import words_in
from attn_machine_ui.user_files.remembered import recall
from attn_machine_ui.window import exhibit
from attn_machine_ui.window.access import listening, reader, things, voice
from attn_machine_ui.window.access.touchables import is_unnamed, naming_of
from attn_machine_ui.window.venues.desktop import DesktopWindow
from attn_machine_ui.window.venues.kiosk import KioskWindow
from tests.ui.test_stage_rules import DOINGS, picture_in

Key, Role, Text = Qt.Key, QAccessible.Role, QAccessible.Text
CONTROL = Qt.KeyboardModifier.ControlModifier
FIRST_WORDS = (
    "Type your name. This machine guesses the next letter. The fuller a glass, the surer it is."
)
# In place of the system's voice: it has English alone, and writes its orders down.
SCRIBE = """
import sys
print("en", flush=True)
for line in sys.stdin:
    with open(sys.argv[1], "a") as file:
        file.write(line)
"""


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    for module in (reader, listening):
        monkeypatch.setattr(module, "PAUSE_MS", 10)


@pytest.fixture
def open_kiosk(visit, machine):
    def open_kiosk():
        state = MachineState(machine, venue=Venue(VenueKind.KIOSK))
        route.start_over(state)
        room_actions.reduce_motion(state, True)
        window = KioskWindow(state, Rules(pin="1234"), lambda _: None)
        window.rounds.stop()
        return visit(window)

    return open_kiosk


class ScreenReader:
    """It knows only what Qt's accessibility interface tells it."""

    def __init__(self, visitor, qtbot):
        self.window, self._qtbot = visitor.window, qtbot

    def objects(self, under=None):
        under = under or QAccessible.queryAccessibleInterface(self.window)
        for child in map(under.child, range(under.childCount())):
            if not child.state().invisible:
                yield child
                yield from self.objects(child)

    def names(self):
        return [each.text(Text.Name) for each in self.objects()]

    def find(self, start):
        self._qtbot.waitUntil(lambda: any(name.startswith(start) for name in self.names()))
        return next(each for each in self.objects() if each.text(Text.Name).startswith(start))

    def do(self, start, action="Press"):
        self.find(start).actionInterface().doAction(action)

    def hears(self, words):
        self._qtbot.waitUntil(lambda: words in self.window.focusWidget().accessibleDescription())
        return self.window.focusWidget().accessibleDescription()

    def key(self, key, *modifiers):
        QTest.keyClick(self.window.focusWidget(), key, *modifiers)


@pytest.fixture
def read(qtbot, monkeypatch):
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(reader, "IS_FOR_ORCA", True)
    return lambda visitor: ScreenReader(visitor, qtbot)


def test_with_no_screen_reader_nothing_is_built_or_described(visitor, qtbot, monkeypatch):
    monkeypatch.setattr(things, "Survey", None)
    monkeypatch.setattr(reader.News, "take", None)
    with qtbot.waitSignal(visitor.window.reader._pause.timeout):  # It has looked, and found none.
        visitor.type("e")
        visitor.key("Tab")
    qtbot.waitUntil(lambda: not visitor.window.reader._pause.isActive())
    assert visitor.window.findChildren(QWidget) == []


def test_a_control_has_its_role_place_state_and_action_and_takes_no_touch(open_kiosk, read, qtbot):
    visitor = open_kiosk()
    user, window = read(visitor), visitor.window
    assert user.hears("Type your name").startswith(FIRST_WORDS)
    restart = user.find("Start over")
    corner = window.mapFromGlobal(restart.rect().topLeft())
    assert (restart.role(), corner, restart.rect().width()) == (Role.Button, QPoint(22, 996), 180)
    assert window.childAt(visitor.where("restart")) is None

    QTest.mouseClick(window.windowHandle(), visitor.LEFT, pos=visitor.where("key.o"))
    user.do("a comma")
    assert visitor.scene.tour.word == "o"
    qtbot.waitUntil(lambda: user.find("Let it try").state().disabled)
    for action, is_on in (("Toggle", True), ("Press", False)):
        user.do("Larger text", action)
        qtbot.waitUntil(lambda is_on=is_on: visitor.scene.surroundings.larger_text == is_on)
        window.reader.catch_up()
        assert user.find("Larger text").state().checked == is_on


def test_the_thread_is_a_slider_and_what_it_changes_is_said(open_kiosk, read):
    visitor = open_kiosk()
    user = read(visitor)
    route.go_to(visitor.state, route.BEAT_NAMED["fool"])
    assert "The text reads: hi maya, bye ma. next: “y”" in user.hears("Drag the gold thread")
    thread = user.find("Where the gold thread looks, “y”")
    assert (thread.role(), thread.valueInterface().currentValue()) == (Role.Slider, 6)
    thread.valueInterface().setCurrentValue(4)
    assert visitor.state.thread_end(visitor.state.asker) == 3
    assert "Drag the gold thread" not in user.hears("next: “m”")


def test_the_focus_follows_tab_and_keys_mean_the_same_on_a_control(open_kiosk, read, qtbot):
    visitor = open_kiosk()
    user, window = read(visitor), visitor.window
    user.find("Start over")
    met = []
    for _ in range(5):
        user.key(Key.Key_Tab)
        met.append(window.focusWidget().accessibleName())
    assert met == ["Start over", "中文", "Menu", "Try it on Maya", "Larger text"]
    user.key(Key.Key_Return)
    assert visitor.scene.surroundings.larger_text
    user.do("Start over", QAccessibleActionInterface.setFocusAction())
    assert window.keys.focused.name == "restart"
    user.key(Key.Key_O)
    assert visitor.scene.tour.word == "o"
    qtbot.waitUntil(window.hasFocus)


def test_nothing_behind_the_pin_pad_can_be_reached(open_kiosk, read):
    visitor = open_kiosk()
    user = read(visitor)
    visitor.window.attendant.ask_for_pin()
    user.hears("Staff PIN")
    assert "Start over" not in user.names()
    for _ in range(13):
        user.key(Key.Key_Tab)
        assert visitor.window.keys.focused.name.startswith("pin.")


def test_a_card_is_read_without_the_lettering_that_it_covers(open_kiosk, read):
    visitor = open_kiosk()
    user = read(visitor)
    route.go_to(visitor.state, route.BEAT_NAMED["score"])
    visitor.wait()
    # The large dial's own labels lie under the card, level with this line.
    assert "what it looks for. Divided by" in user.find("Query of “u”").text(Text.Name)


def test_the_parts_are_read_but_never_a_hidden_guess(visitor, read):
    user = read(visitor)
    room_actions.reduce_motion(visitor.state, True)
    visitor.type("ee")
    user.find("Brass type: the queen. the quee")
    for part in ("Residual tubes: ", "Score dials: ", "Next letter: “n”", "The training drum: "):
        user.find(part)
    user.do("Lift: Layer 1, head 2")
    user.find("Attention heads: Layer 1, head 2")
    route.go_to(visitor.state, route.BEAT_NAMED["bet"])
    said = user.hears("The text reads")
    assert f"“{visitor.state.best_guess().symbol}”" not in " ".join([said, *user.names()[2:]])


def test_other_systems_get_an_announcement(visitor, read, qtbot, monkeypatch):
    announced = []
    monkeypatch.setattr(reader, "IS_FOR_ORCA", False)
    monkeypatch.setattr(
        QAccessible, "updateAccessibility", lambda event: announced.append(event.message())
    )
    visitor.type("ee")
    qtbot.waitUntil(lambda: "next: “n”" in "".join(announced))


def test_everything_that_can_be_touched_has_a_name(qapp, machine, tiny_gpt2):
    def nameless(picture):
        faces = {"curtain", *(card.name for card in picture.cards)}
        targets = (
            t for t in picture.targets() if not is_unnamed(t, picture.state) and t.name not in faces
        )
        return [t.name for t in targets if not naming_of(t, picture).name]

    big = surveyed(load_machine(tiny_gpt2))
    for shown, beats in ((big, GPT2_BEATS), (machine, SMALL_BEATS)):
        picture = picture_in(shown, "en")
        for beat in beats:
            route.go_to(picture.state, beat)
            assert nameless(picture) == [], beat.name
    route.open_up(picture.state, machine)
    for name, doing in DOINGS.items():
        doing(picture.state)
        assert nameless(picture) == [], name


def test_a_lesson_can_be_edited_through_a_screen_reader(visit, state, read):
    visitor = visit(DesktopWindow(state))
    user = read(visitor)
    visitor.key("K", CONTROL)
    visitor.key("L", CONTROL)
    assert not visitor.scene.last_action.refusal
    visitor.type("e")
    user.do("Add this view")
    assert user.find("2 ").state().checked
    user.do("1 ")
    user.find("The words of stop 1")
    assert user.find("Title").role() == Role.EditableText
    user.key(Key.Key_Tab)
    user.key(Key.Key_F6)
    user.key(Key.Key_Right)
    assert visitor.window.focusWidget().accessibleName().startswith("The lesson’s stops: 2")


@pytest.fixture
def spoken(qapp, qtbot, tmp_path, monkeypatch):
    """Waits until these words have gone to the voice, and gives all that went with them."""
    orders, own = tmp_path / "orders", voice.Voice()
    orders.touch()
    monkeypatch.setattr(voice, "CHILD", [sys.executable, "-c", SCRIBE, str(orders)])
    monkeypatch.setattr(voice, "RESTART_MS", 10)
    monkeypatch.setattr(exhibit, "system_voice", lambda: own)

    def last():
        return json.loads((orders.read_text().splitlines() or ["[null]"])[-1])[0]

    def spoken(start):
        qtbot.waitUntil(lambda: last() is not None and (last() or "hush").startswith(start))
        return last()

    spoken.voice, spoken.orders = own, orders
    yield spoken
    own.close()


def test_listen_reads_each_screen_and_resets_with_the_kiosk(spoken, open_kiosk, qtbot):
    visitor = open_kiosk()
    assert "listen" not in visitor.names()
    spoken.voice.start()
    qtbot.waitUntil(lambda: "listen" in visitor.names())
    assert spoken.orders.read_text() == ""
    for name in ("listen", "larger_text"):
        visitor.touch(name)
    assert spoken("Type your name") == FIRST_WORDS

    route.go_to(visitor.state, route.BEAT_NAMED["fool"])
    spoken("Drag the gold thread")
    actions.aim(visitor.state, 3)
    assert spoken("Fooled") == visitor.screen_read()["prose"].replace("“m”", "“M”")
    more = visitor.more()[0][:40]
    visitor.touch("deeper")
    assert " ".join(more.split()) in spoken("Press More again")
    visitor.touch("menu")
    assert "The 3-minute tour" in spoken("Touch your choice")
    visitor.touch("language")
    spoken("hush")
    assert "listen" not in visitor.names()
    visitor.touch("language")

    visitor.window.make_round(91)
    spoken("Are you still there?")
    visitor.window.make_round(15)
    spoken("hush")
    visitor.touch((900, 500))
    around = visitor.scene.surroundings
    assert (around.listening, around.larger_text) == (False, False)
    assert "listen" in visitor.names()


@pytest.mark.parametrize(
    ("language", "written", "said"),
    [
        ("en", "“a” <1%, “e” >99%, “the” 2.5%", "“A” under 1%, “E” over 99%, “the” 2.5%"),
        ("zh", "把握是>99%，不是14%。", "把握是超过百分之99，不是百分之14。"),
    ],
)
def test_signs_that_a_voice_would_skip_are_put_into_words(language, written, said):
    assert listening.pronounceable(written, words_in(language)) == said


def test_a_voice_that_dies_takes_its_button_away_and_comes_back(spoken, open_kiosk, qtbot):
    visitor = open_kiosk()
    with qtbot.waitSignal(spoken.voice.changed):
        spoken.voice.start()
    visitor.touch("listen")
    spoken("Type your name")
    with qtbot.waitSignal(spoken.voice.changed):
        spoken.voice.child.kill()
    assert "listen" not in visitor.names()
    qtbot.waitUntil(lambda: spoken.orders.read_text().count("Type your name") == 2)


@pytest.mark.qt_log_ignore("pipewire")
def test_the_voice_is_chosen_by_language_and_a_later_remark_waits_its_turn(qapp, qtbot):
    module = pytest.importorskip("PySide6.QtTextToSpeech", reason="needs the speech extra")
    from attn_machine_ui.window.access.voice_child import Speaker

    speech, said = module.QTextToSpeech("mock"), []
    speech.setLocale(QLocale("en_GB"))
    speech.setRate(1)
    speech.sayingWord.connect(lambda word, *_: said.append(word))
    speaker = Speaker(speech, ["en", "zh", "nb", "nonsense"])
    assert list(speaker.voices) == ["en", "nb"]
    for text, interrupts in (("first", True), ("stale", False), ("latest", False)):
        speaker.obey(json.dumps([text, "nb", interrupts]))
    qtbot.waitUntil(lambda: "latest" in said)
    assert (said, speech.voice().language()) == (["first", "latest"], QLocale("nb").language())


def test_larger_text_is_larger_and_a_desktop_remembers_it(visit, state):
    def sizes():
        visitor.wait()
        lines = visitor.screen_read()["texts"]
        starts = "It guesses the next", "Show me how"
        return [next(n["size"] for n in lines if n["text"].startswith(s)) for s in starts]

    visitor = visit(DesktopWindow(state))
    assert sizes() == [34, 30]
    visitor.choose("larger_text", "menu")
    assert sizes() == [46, 36]
    visitor.window.close()
    assert recall().looks()["larger_text"]
