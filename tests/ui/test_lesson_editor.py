"""Building a lesson in the window, by mouse, keys, touch and input method."""

import pytest
from pptx import Presentation
from pypdfium2 import PdfDocument
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine_ui.picture import Picture
from attn_machine_ui.user_files.lessons import WORDINGS, read_lesson, shipped_lessons
from attn_machine_ui.window.venues.desktop import DesktopWindow
from tests.ui.visitor import Visitor, as_array

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


class Instructor(Visitor):
    @property
    def tiles(self):
        return self.window.editor.strip.tiles

    @property
    def texts(self):
        """The stops' letters, as the file has them."""
        stops = read_lesson(self.window.lesson.path, self.state.machine)
        assert stops == self.state.venue.lesson
        return [stop.scene.inputs.text for stop in stops]

    def widget(self, name):
        return self.window.findChild(QWidget, f"lesson.{name}")

    def press(self, name):
        QTest.mouseClick(self.widget(name), LEFT)
        self.wait()

    def choose_tile(self, index):
        QTest.mouseClick(self.tiles, LEFT, pos=self.tiles.middle_of(index).toPoint())
        self.wait()

    def write(self, name, text):
        QTest.mouseClick(self.widget(name).viewport(), LEFT)
        self.widget(name).setFocus()
        QTest.keyClicks(self.widget(name), text)

    def strike(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        """To whatever has the focus."""
        QTest.keyClick(self.window.focusWidget(), key, modifier)


@pytest.fixture
def instructor(visit, state):
    instructor = Instructor(visit(DesktopWindow(state)).window)
    instructor.window.resize(960, 540)
    instructor.choose("lesson.edit")
    return instructor


@pytest.fixture
def with_stops(instructor):
    for text in "abc":
        instructor.retype(text)
        instructor.press("add")
    return instructor


def test_every_change_to_the_order_is_saved_and_undone(with_stops, documents):
    it, seen = with_stops, [["a", "b", "c"]]

    def now(*texts):
        assert it.texts == list(texts)
        seen.append(list(texts))

    assert it.window.lesson.path == documents / "lesson-1.toml"
    it.press("earlier")
    now("a", "c", "b")
    QTest.mousePress(it.tiles, LEFT, pos=it.tiles.middle_of(0).toPoint())
    assert it.scene.inputs.text == "a"
    QTest.mouseMove(it.tiles, it.tiles.middle_of(5).toPoint())
    QTest.mouseRelease(it.tiles, LEFT, pos=it.tiles.middle_of(5).toPoint())
    now("c", "b", "a")
    it.type("z")
    it.press("replace")
    now("c", "b", "az")
    it.choose_tile(0)
    it.press("add")
    now("c", "c", "b", "az")
    it.press("delete")
    assert (it.texts, it.scene.inputs.text) == (["c", "b", "az"], "b")
    undone = []
    while it.widget("undo").isEnabled():
        it.press("undo")
        undone += [it.texts] * (undone[-1:] != [it.texts])
    assert undone == [*reversed(seen), ["a", "b"], ["a"], []]


def test_own_words_stand_in_for_ours_on_their_stop_alone(with_stops):
    it = with_stops
    it.write("title", "Third")
    it.write("instruction", "Look <b>here</b>")
    it.write("prose", "My {own} words.")
    it.choose_tile(0)
    assert it.caption().startswith("Type, and watch it guess")
    it.choose_tile(2)
    assert (it.caption(), it.says("Third")) == ("Look <b>here</b> My {own} words.", True)
    assert it.texts == ["a", "b", "c"]  # none of it went into the machine
    it.click("menu")
    assert it.caption().startswith("Touch your choice")


def test_chinese_comes_through_an_input_method_and_stands_beside_the_english(with_stops, qtbot):
    it = with_stops
    it.write("prose", "Look back.")
    it.click("language")
    field = it.widget("prose")
    assert (field.toPlainText(), field.placeholderText()) == ("", "Look back.")
    field.setFocus()
    QApplication.sendEvent(field, QInputMethodEvent("hui kan", []))
    (chosen := QInputMethodEvent()).setCommitString("回看")
    QApplication.sendEvent(field, chosen)
    qtbot.waitUntil(lambda: it.state.venue.lesson[2].prose == {"en": "Look back.", "zh": "回看"})
    it.wait()
    assert (it.says("回看"), it.texts) == (True, ["a", "b", "c"])


def test_undo_in_a_field_takes_back_the_typing_and_then_what_came_before(with_stops):
    it = with_stops
    it.write("notes", "Slowly")
    it.strike(Key.Key_Up)  # which would lift another head
    it.strike(Key.Key_Z, CONTROL)
    assert (it.widget("notes").toPlainText(), len(it.texts)) == ("", 3)
    it.write("notes", "Quickly")
    it.press("undo")
    assert (it.widget("notes").toPlainText(), it.state.venue.lesson[2].notes) == ("", {})
    it.strike(Key.Key_Z, CONTROL)
    assert it.texts == ["a", "b"]


def test_words_that_are_too_long_are_cut_with_a_notice(with_stops):
    it, most = with_stops, WORDINGS["title"]
    QApplication.clipboard().setText("one\ntwo\0 " + "x" * 10**6)
    it.write("title", "")
    it.strike(Key.Key_V, CONTROL)
    it.strike(Key.Key_Y)
    it.press("close")
    assert it.state.venue.lesson[2].title["en"] == ("one two " + "x" * most)[:most]
    assert it.says(f"room for {most} characters")


def test_it_can_be_worked_by_keys_alone_and_by_touch(with_stops):
    it = with_stops
    it.window.setFocus()
    for key, modifier in ((Key.Key_F6, None), (Key.Key_Left, None), (Key.Key_Home, SHIFT)):
        it.strike(key, modifier or Qt.KeyboardModifier.NoModifier)
    assert it.texts == ["b", "a", "c"]
    reached = set()
    for _ in range(18):
        it.strike(Key.Key_Tab)
        reached.add(it.window.focusWidget().objectName().removeprefix("lesson."))
    assert reached >= {"add", "replace", "later", "delete", "present", "close", "rename", "notes"}
    assert reached >= {"add_words", "add_picture", "title", "instruction", "prose"}
    spot, handle = it.widget("delete").mapTo(it.window, QPoint(9, 9)), it.window.windowHandle()
    QTest.touchEvent(handle, it.screen, False).press(0, spot).commit()
    QTest.touchEvent(handle, it.screen, False).release(0, spot).commit()
    assert it.texts == ["a", "c"]


def test_next_walks_the_tour_while_editing_and_the_lesson_afterwards(instructor):
    route.go_to(instructor.state, route.BEAT_NAMED["size"])
    for _ in range(2):
        instructor.press("add")
        instructor.click("next")
        instructor.click("next")
    assert [stop.scene.tour.beat for stop in instructor.state.venue.lesson] == ["size", "racks"]
    instructor.choose_tile(0)
    instructor.press("close")
    instructor.click("next")
    assert (instructor.scene.tour.beat, instructor.window.pixels.width()) == ("racks", 960)


def test_each_tile_is_a_picture_of_its_own_stop(with_stops, qtbot, open_lecture):
    it, thumbnails = with_stops, with_stops.window.editor.strip.thumbnails
    route.go_to(it.state, route.BEAT_NAMED["gauge"])
    it.press("add")
    qtbot.waitUntil(lambda: not thumbnails.busy, timeout=60_000)
    hall, size = open_lecture(it.window.lesson.path), it.tiles.picture_size
    for index in (0, 3):
        lesson_stops.go_to_stop(hall.state, index)
        hall.wait()
        large = Picture(hall.state).image(size * 2)
        wanted = as_array(large.scaled(size, mode=Qt.TransformationMode.SmoothTransformation))
        gaps = [abs(as_array(thumbnails.of(each)) - wanted).mean() for each in range(4)]
        assert gaps[index] == min(gaps) < 0.2


def test_a_broken_file_is_named_and_loses_nothing(with_stops, qtbot):
    it, path = with_stops, with_stops.window.lesson.path
    good = path.read_text()
    it.write("notes", "Typed meanwhile")
    path.write_text(good + "colour = 3\n")
    qtbot.waitUntil(lambda: it.says("stop 3: there is no key 'colour'"), timeout=20_000)
    it.press("delete")
    it.key("K", CONTROL)
    assert (path.read_text(), len(it.state.venue.lesson)) == (good + "colour = 3\n", 3)
    path.with_name("draft").write_text(good.replace('"a"', '"d"'))
    path.with_name("draft").replace(path)
    qtbot.waitUntil(lambda: "Typed meanwhile" in path.read_text(), timeout=20_000)
    for _ in range(4):  # undo stops short of what was written by hand
        it.key("Z", CONTROL)
    assert it.texts == ["d", "b", "c"]


def test_another_lesson_is_opened_from_the_shelf_or_dropped(with_stops, tmp_path):
    it = with_stops
    for tile, stops in ((0, 0), (1, 3), (2, 8)):
        it.press("shelf")
        it.choose_tile(tile)
        assert len(it.state.venue.lesson) == stops
    for text, said in (("[[stop]]\nnote = 1", "Not opened"), ("[[stop]]\nprose = 'Mine'", "Mine")):
        (tmp_path / "a.TOML").write_text(text)
        (files := QMimeData()).setUrls([QUrl.fromLocalFile(tmp_path / "a.TOML")])
        it.window.dropEvent(
            QDropEvent(QPointF(), Qt.DropAction.CopyAction, files, LEFT, Qt.KeyboardModifier(0))
        )
        it.wait()
        assert it.says(said)


def test_presenting_starts_at_the_first_stop_and_ends_back_in_the_editor(with_stops):
    it = with_stops
    it.write("prose", "Last words")
    it.press("present")
    hall = Visitor(it.window.lecture)
    assert (hall.scene.inputs.text, it.window.isVisible()) == ("a", False)
    hall.key("End")
    assert hall.says("Last words")
    hall.key("Q", CONTROL, wait=False)
    assert (it.window.isVisible(), it.window.editor.strip.isVisible()) == (True, True)


def test_resizing_the_window_is_no_edit(instructor, documents):
    instructor.window.open_lesson(shipped_lessons()["10-minutes"])
    instructor.window.resize(1280, 720)
    instructor.choose_tile(1)
    assert (instructor.window.lesson.is_shipped, documents.exists()) == (True, False)


def test_the_editor_saves_light_slides(instructor, documents):
    assert not instructor.widget("slides").isEnabled()
    instructor.press("add")
    instructor.write("instruction", "Look")
    instructor.press("slides")
    instructor.save("export.deck")
    (page,) = PdfDocument((documents / "slides-1.pdf").read_bytes())
    assert page.render(0.2).to_numpy()[2, 2].min() > 200
    instructor.save("export.powerpoint")
    (slide,) = Presentation(documents / "slides-1.pptx").slides
    assert slide.shapes.title.text == "Look"


def test_stops_from_free_play_are_named_for_what_they_show(with_stops):
    it = with_stops
    assert it.widget("title").placeholderText() == "After “c”"
    assert it.widget("notes").placeholderText().endswith("with its guess.")
    it.click(it.on_drum(200))
    it.press("add")
    assert it.widget("title").placeholderText() == "The training drum"
    assert it.widget("notes").placeholderText().startswith("The machine began with random")


def test_another_room_is_not_labelled_as_the_chosen_stop(with_stops):
    assert with_stops.says("STOP 3 OF 3")
    with_stops.choose("desk")
    with_stops.choose("desk_play")
    assert not with_stops.says("STOP 3 OF 3")


def test_undone_passes_but_the_name_of_a_saved_file_stays(with_stops):
    with_stops.press("undo")
    assert with_stops.says("Undone")
    assert with_stops.window.passing_notices.isActive()
    with_stops.choose("options", "options.export", "export.numbers")
    assert not with_stops.window.passing_notices.isActive()
