"""An instructor's own slides: their files and pictures, the editor, and the screen."""

import io
import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from attn_machine.errors import InputError
from attn_machine.exhibit.changes import text_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine_ui import picture_files
from attn_machine_ui.cue import cue
from attn_machine_ui.exports.screen import screen_of
from attn_machine_ui.i18n.words import words_of
from attn_machine_ui.picture import Picture
from attn_machine_ui.picture_files import picture_in, read_picture
from attn_machine_ui.user_files.lessons import read_lesson
from attn_machine_ui.user_files.open_lesson import OpenLesson
from attn_machine_ui.window.venues.desktop import DesktopWindow
from tests.ui.test_lesson_editor import Instructor
from tests.ui.visitor import as_array

RED, BLUE, SMALL = (255, 0, 0), (0, 0, 255), QSize(320, 180)


def flag(path, **options):
    """Its left half is red, and its right half is blue."""
    image = Image.new("RGB", (400, 200), BLUE)
    image.paste(RED, (0, 0, 200, 200))
    Path(path).parent.mkdir(exist_ok=True)
    image.save(path, **options)
    return Path(path).absolute()


def playing(machine, text, kind=VenueKind.LECTURE, path="talk.toml"):
    path = Path(path).absolute()
    if text is not None:
        path.write_text(text, "utf-8")
    state = MachineState(
        machine, venue=Venue(kind, lesson=read_lesson(path, machine), lesson_file=path)
    )
    lesson_stops.go_to_stop(state, 0)
    return state


def written(state):
    return [line["text"] for line in screen_of(Picture(state), SMALL)["texts"]]


def shows_the_flag(image):
    pixels = as_array(image)
    height, width, _ = pixels.shape
    seen = pixels[height // 2, [2 * width // 5, 3 * width // 5]]
    return bool(np.abs(seen - [RED, BLUE]).max() < 12)


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(50, 50), Qt.DropAction.CopyAction, data, *none))


# Pictures.


def test_a_picture_is_made_upright_opaque_and_no_larger_than_a_screen(run):
    tags = Image.Exif()
    tags[0x0112] = 6  # The camera was held on its side.
    turned = read_picture(flag("photo.jpg", exif=tags))
    assert turned.size == (200, 400)
    assert turned.getpixel((100, 50)) == pytest.approx(RED, abs=4)

    for ink, ground in ((0, 255), (255, 13)):
        formula = Image.new("LA", (9, 9), (ink, 0))
        formula.putpixel((4, 4), (ink, 255))
        formula.save("formula.png")
        shown = read_picture(Path("formula.png"))
        assert (shown.getpixel((4, 4))[0], shown.getpixel((0, 0))[0]) == (ink, ground)

    Image.fromarray(np.full((4, 4), 128 * 257, np.uint16)).save("deep.png")
    assert read_picture(Path("deep.png")).getpixel((0, 0)) == (128, 128, 128)
    Image.new("1", (8000, 100)).save("wide.png")
    assert read_picture(Path("wide.png")).size == (3840, 48)


def png_claiming(width, height):
    Image.new("L", (1, 1)).save(file := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + file.getvalue()[24:29]
    return (
        file.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + file.getvalue()[33:]
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: None, "does not exist"),
        (lambda data: b"", "not a PNG"),
        (lambda data: b'<svg><image href="a.png"/></svg>', "not a PNG"),
        (lambda data: b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a PNG"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: png_claiming(9000, 9000), "64 million"),
        (lambda data: png_claiming(10**5, 10**5), "64 million"),
        (lambda data: data + bytes(10**6), "1 MB"),
    ],
)
def test_a_bad_picture_is_named_with_its_cause_and_spoils_no_export(run, monkeypatch, spoil, cause):
    monkeypatch.setattr(picture_files, "LIMIT_MB", 1)
    data = spoil(flag("a.png").read_bytes())
    Path("a.png").unlink() if data is None else Path("a.png").write_bytes(data)
    Path("talk.toml").write_text('[[stop]]\n[[stop]]\npicture = "a.png"\n')
    status, _, said = run("render", "a.pptx", "--lesson", "talk.toml", "--all-stops")
    assert (status, Path("a.pptx").exists()) == (2, False)
    assert all(part in said for part in ("stop 2", "a.png", cause))


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("picture = 'https://pictures.invalid/a.png'", "under the lesson's folder"),
        (r"picture = '\\pictures.invalid\share\a.png'", "under the lesson's folder"),
        ("picture = '//pictures.invalid/share/a.png'", "under the lesson's folder"),
        (r'picture = "C:\pictures\a.png"', "under the lesson's folder"),
        ("picture = '/a.png'", "under the lesson's folder"),
        (r"picture = 'pictures\..\..\a.png'", "under the lesson's folder"),
        ("lines = 'a'\nchapter = 2", "chapter is not for a slide"),
        ("lines = 'a'\nslide = false", "slide is false"),
        ('lines = "' + "a\\n" * 17 + '"', "16 lines"),
    ],
)
def test_a_slide_that_cannot_be_right_is_refused(run, machine, entries, cause):
    with pytest.raises(InputError, match=f"stop 1.*{cause}"):
        playing(machine, f"[[stop]]\n{entries}\n")


def test_a_link_cannot_lead_out_of_the_lessons_folder(run):
    Path("lesson").mkdir()
    Path("lesson/a.png").symlink_to(flag("private.png"))
    with pytest.raises(InputError, match="outside"):
        picture_in(Path("lesson"), "a.png")


# On the screen.


@pytest.mark.parametrize("kind", VenueKind)
def test_a_slide_shows_its_words_as_typed_and_nothing_of_the_machine(qapp, run, machine, kind):
    lines = r"<b>{x}</b>", r"p = \frac{e^x}{Σ e^x}"
    text = f"[[stop]]\ntitle = 'Loss'\nnotes = 'Ask.'\nlines = '''- {lines[0]}\n{lines[1]}'''"
    state = playing(machine, f"[[stop]]\nminute = 1\n{text}\n[[stop]]\nminute = 2\n", kind)
    text_actions.type_text(state, "omar")
    lesson_stops.go_to_stop(state, 1)
    screen = screen_of(Picture(state), SMALL)
    labels = {control["label"] for control in screen["controls"]}
    assert {line["text"] for line in screen["texts"]} - labels == {"Loss", *lines, "STOP 2 OF 3"}
    told = cue(state, words_of(state))
    assert (screen["view"], told.title, told.notes, told.measured) == ("slide", "Loss", "Ask.", "")

    hidden = state.scene.inputs
    text_actions.type_text(state, "abc")
    assert (state.scene.inputs, state.scene.shows_a_slide) == (hidden, True)
    route.step(state, 1)
    assert "omar" in state.scene.inputs.text


def test_the_fullest_slide_stays_in_its_case(qapp, run, machine):
    flag("a.png")
    lines = "\\n".join(["W" * 22 + " = " + "汉" * 22] * 8 + ["- " + "wide word " * 4] * 8)
    state = playing(
        machine, f'[[stop]]\ntitle = "{"W" * 80}"\npicture = "a.png"\nlines = "{lines}"'
    )
    boxes = [line["box"] for line in screen_of(Picture(state), QSize(1920, 1080))["texts"]]
    inside = [x > 78 and x + width < 1842 and y + height < 958 for x, y, width, height in boxes]
    assert inside.count(True) == 17


def test_a_missing_picture_is_named_on_its_slide_and_shown_once_it_is_back(qapp, run, machine):
    state = playing(machine, "[[stop]]\npicture = 'pictures\\a.png'\n")
    picture = Picture(state)
    assert any("a.png is missing" in line for line in written(state))
    assert not shows_the_flag(picture.image(SMALL))
    flag("pictures/a.png")
    state.update()
    assert shows_the_flag(picture.image(SMALL))


def test_a_stops_headline_and_number_stay_behind_when_it_is_left(qapp, run, machine, tiny):
    def to_the_other_model(state):
        state.library.add(tiny)
        route.open_up(state, tiny)

    def by_way_of_the_tour(state):
        route.go_to(state, route.BEAT_NAMED["jump"])
        route.free_play(state)

    state = playing(machine, "[[stop]]\ninstruction = 'Mine'\n")
    heading = Picture(state).heading
    for leave in (route.start_over, by_way_of_the_tour, to_the_other_model):
        lesson_stops.go_to_stop(state, 0)
        assert (heading.script.instruction, heading.script.place) == ("Mine", "STOP 1 OF 1")
        leave(state)
        script = Picture(state).heading.script
        assert (script.instruction != "Mine", script.place) == (True, "")


# In the editor.


@pytest.mark.qt_log_ignore("propagateSizeHints", extend=True)  # of a dialog with no screen
def test_slides_are_added_renamed_and_taken_to_another_computer(visit, run, documents, machine):
    it = Instructor(visit(DesktopWindow(MachineState(machine))).window)
    it.window.resize(960, 540)
    it.choose("lesson.edit")
    it.press("add_words")
    it.write("title", "Loss")
    it.write("lines", "y = 2x")
    Path("bad.png").write_text("not a picture")
    drop(it.window, Path("bad.png").absolute(), flag("my flag.png"))
    assert "bad.png is not a PNG" in " ".join(written(it.state))
    it.press("add_picture")
    it.window.findChild(QFileDialog).filesSelected.emit([str(flag("other.jpg"))])
    it.window.findChild(QFileDialog).reject()
    assert [(stop.lines, stop.picture[-4:]) for stop in it.state.venue.lesson] == [
        ({"en": "y = 2x"}, ""), ({}, ".png"), ({}, ".jpg"),
    ]  # fmt: skip
    it.press("undo")

    it.press("rename")
    for name, refusal in (("a/b", "bad_name"), ("Week 3", None)):
        it.widget("name").setPlainText(name)
        it.strike(Qt.Key.Key_Return)
        assert it.state.scene.last_action.refusal == refusal
    assert sorted(path.name for path in documents.iterdir()) == ["Week 3.toml", "Week-3-pictures"]

    Path("my flag.png").unlink()
    shutil.move(documents, "stick")
    state = playing(machine, None, path="stick/Week 3.toml")
    assert {"Loss", "y = 2x"} <= set(written(state))
    route.step(state, 1)
    assert shows_the_flag(Picture(state).image(SMALL))


def test_renaming_replaces_no_file_and_leaves_a_copy_its_pictures(run, machine):
    flag("talk-pictures/a.png")
    text = "# Mine\n[[stop]]\npicture = 'talk-pictures/a.png'\n"
    Path("copy.toml").write_text(text)
    lesson = OpenLesson(playing(machine, text))
    for name in ("copy", "CON", ".hidden", "a\\b"):
        with pytest.raises(InputError):
            lesson.rename(name)
    lesson.rename("new.TOML")
    assert (Path("copy.toml").read_text(), Path("talk.toml").exists()) == (text, False)
    assert Path("new.toml").read_text().startswith("# Mine")
    assert picture_in(Path(), lesson.stops[0].picture) == picture_in(Path(), "talk-pictures/a.png")
    assert lesson.stops[0].picture == "new-pictures/a.png"


def test_a_slide_raises_an_old_lessons_format_and_outlasts_its_last_words(run, machine):
    state = playing(machine, "format = 1\n[[stop]]\nlines = 'a'\n")
    lesson = OpenLesson(state)
    lesson.reword("lines", "en", "")
    assert lesson.stops[0].scene.tour.slide
    lesson.add_slide()
    assert "format = 3" in Path("talk.toml").read_text()
    lesson.delete()
    lesson.delete()
    assert not state.scene.shows_a_slide
