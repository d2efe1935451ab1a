"""A lesson's deck shows results and no controls, and stays small in the file and in memory."""

import gc
import io
import re
import weakref
import zipfile
from pathlib import Path

import pptx
import pypdfium2
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import QSize

from attn_machine.errors import InputError
from attn_machine.exhibit.changes import card_actions
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.exports import deck
from attn_machine_ui.exports.page import Page
from attn_machine_ui.exports.pictures import at_rest, picture_of
from attn_machine_ui.staging import buttons
from tests.ui.test_other_renderers import MOST_STRAYS, by_pdfium, state_for, strays


def deck_of(run, stops, *flags):
    texts = (f"the cat sat on the {'mat ' * n}and the ca" for n in range(stops))
    Path("talk.toml").write_text("".join(f'[[stop]]\nwide = true\ntext = "{t}"\n' for t in texts))
    assert run("render", "a.pdf", "--lesson", "talk.toml", "--all-stops", *flags)[0] == 0
    return Path("a.pdf").read_bytes()


def test_a_page_of_the_whole_machine_is_a_few_hundred_kb_and_as_fine_as_the_screen(run):
    pdf = deck_of(run, 2)
    assert len(pdf) < 2 * 500_000
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            images = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
            assert (1920, 1080) in [image.get_px_size() for image in images]


def test_smaller_images_leave_the_pdf_whole_and_looking_the_same(run, monkeypatch):
    pdf = deck_of(run, 2, "--size", "1280x720")
    # Viewers quietly repair wrong offsets and lengths, so these are checked here.
    table = int(pdf.rsplit(b"startxref", 1)[1].split()[0])
    assert pdf[table:].startswith(b"xref")
    reader = PdfReader(io.BytesIO(pdf), strict=True)
    for number, offset in enumerate(re.findall(rb"(\d{10}) 00000 n", pdf[table:]), 1):
        assert pdf[int(offset) :].startswith(b"%d 0 obj" % number)
    streams = list(re.finditer(rb"/Length (\d+) 0 R\n/Filter /DCTDecode\n>>\nstream\r?\n", pdf))
    assert streams
    for stream in streams:
        end = stream.end() + reader.get_object(int(stream[1]))
        assert pdf[end:].lstrip().startswith(b"endstream")

    monkeypatch.setattr(deck, "slimmed", iter)
    as_qt_wrote_it = deck_of(run, 2, "--size", "1280x720")
    assert len(pdf) < len(as_qt_wrote_it) / 2
    assert strays(by_pdfium(pdf, 1), by_pdfium(as_qt_wrote_it, 1).reduce(2)) <= MOST_STRAYS


def test_the_pictures_of_earlier_pages_are_let_go(run, monkeypatch):
    slides, alive, slide_of = weakref.WeakSet(), [], deck.Page

    def counted(*take):
        slides.add(slide := slide_of(*take))
        alive.append(len(slides))
        return slide

    monkeypatch.setattr(deck, "Page", counted)
    gc.disable()  # so that the test does not depend on when Python happens to collect
    try:
        deck_of(run, 3, "--size", "320x180")
    finally:
        gc.enable()
    assert alive == [1, 2, 2]


def test_pages_reach_the_disk_as_they_are_drawn_and_a_fault_leaves_the_old_deck(run, monkeypatch):
    old, written, slide_of = b"the old deck", [], deck.Page
    Path("a.pdf").write_bytes(old)

    def third_fails(*take):
        written.append(sum(draft.stat().st_size for draft in Path().glob(".*.part")))
        if len(written) == 3:
            raise InputError("no third page")
        return slide_of(*take)

    monkeypatch.setattr(deck, "Page", third_fails)
    Path("talk.toml").write_text("[[stop]]\nwide = true\n" * 3)
    assert (
        run("render", "a.pdf", "--lesson", "talk.toml", "--all-stops", "--size", "640x360")[0] == 2
    )
    assert written[0] < written[1] < written[2]
    assert (Path("a.pdf").read_bytes(), list(Path().glob(".*.part"))) == (old, [])


def test_a_slide_of_the_cabinet_is_a_few_hundred_kb_and_shows_its_motions_outcome(run):
    sizes = []
    for chapters in ([6], [6, 4, 5]):
        Path("talk.toml").write_text("".join(f"[[stop]]\nchapter = {n}\n" for n in chapters))
        assert run("render", "a.pdf", "--lesson", "talk.toml", "--all-stops")[0] == 0
        sizes.append(Path("a.pdf").stat().st_size)
    assert sizes[1] - sizes[0] < 2 * 600_000  # The first page also brings the shared brass.
    assert "99%" in PdfReader("a.pdf").pages[0].extract_text()


def test_a_stop_with_an_experiment_prints_before_and_after(run):
    stops = "minute = 1", "chapter = 5", "experiment = 5\nbeat = 2", "door = 1\nbeat = 2"
    Path("talk.toml").write_text("format = 3\n" + "".join(f"[[stop]]\n{s}\n" for s in stops))
    assert (
        run("render", "a.pdf", "--lesson", "talk.toml", "--all-stops", "--size", "320x180")[0] == 0
    )
    pages = [" ".join(page.extract_text().split()) for page in PdfReader("a.pdf").pages]
    moments = [re.findall("Before|After", page) for page in pages]
    assert moments == [["Before"], ["After"]] * 3 + [[]]
    assert all("books-and-drills" in page for page in pages)
    for before, result in enumerate(("hi maya, bye maya", "99%", "Right")):
        assert (result in pages[2 * before], result in pages[2 * before + 1]) == (False, True)


def test_no_page_or_figure_has_a_control(qapp, monkeypatch):
    drawn, stamp = [], Surface.stamp

    def noted(surface, bounds, x, y, draw, *arguments, **more):
        is_button = draw is buttons._draw_button and not arguments[0].is_label
        drawn.extend(
            [draw] * (is_button or draw.__name__ in ("_draw_groove", "_draw_ring", "_draw_hand"))
        )
        stamp(surface, bounds, x, y, draw, *arguments, **more)

    monkeypatch.setattr(Surface, "stamp", noted)
    for flags in ("--minute 4", "--desk 7", "--chapter 10 --beat 2"):
        state = state_for(flags)
        if state.scene.selection.aside:
            card_actions.toggle_aside(state)
        for picture in (Page(at_rest(state)), picture_of(state, bare=True)):
            picture.image(QSize(192, 108))
        assert drawn == [], flags
    picture_of(state).image(QSize(192, 108))
    assert drawn


def test_a_bare_figure_names_its_text_and_its_model(run):
    flags = "--bare", "--text", "hello hel", "--machine", "one-layer", "--step", "0"
    assert run("render", "a.pdf", *flags, "--size", "320x180")[0] == 0
    said = " ".join(PdfReader("a.pdf").pages[0].extract_text().split())
    assert all(part in said for part in ("“hello hel”", "one-layer", "training step 0"))


def test_powerpoint_has_editable_titles_and_notes_and_a_described_picture_a_page(run):
    def deck_titled(title):
        Path("talk.toml").write_text(
            f'format = 3\n[[stop]]\nchapter = 5\ninstruction = "{title}"\n'
            'notes = "<a>&amp;\\n\\u001b_x0041_\\uffff"\n'
            f'[[stop]]\ntitle = "{title}"\nlines = "y = 2x\\u0007"\n',
            "utf-8",
        )
        flags = "--all-stops", "--size", "320x180", "--lang", "zh"
        assert run("render", "a.pptx", "--lesson", "talk.toml", *flags)[0] == 0
        return pptx.Presentation("a.pptx")

    made, other = deck_titled("损失 <b>"), deck_titled("Other")
    assert made.core_properties.language == "zh-CN"
    assert [slide.shapes.title.text for slide in made.slides] == ["损失 <b>"] * 3
    notes = made.slides[0].notes_slide.notes_text_frame
    assert notes.text.startswith("<a>&amp;\n␛_x0041_\ufffd")
    assert not any("_x0041_" in run.text for line in notes.paragraphs for run in line.runs)
    assert made.slides[0].shapes.title._element.xpath(".//a:rPr/@lang") == ["zh-CN"]

    pictures = [slide.shapes[0] for slide in made.slides]
    descriptions = [each._element.nvPicPr.cNvPr.get("descr") for each in pictures]
    assert all(
        "the queen. the qu" in each and "books-and-drills" in each for each in descriptions[:2]
    )
    assert (descriptions[0] != descriptions[1], descriptions[2]) == (True, "y = 2x␇")
    blobs = [each.image.blob for each in pictures]
    assert [Image.open(io.BytesIO(blob)).size for blob in set(blobs)] == [(320, 180)] * 3
    # The pictures are the same under another title, so none has its title in it.
    assert blobs == [slide.shapes[0].image.blob for slide in other.slides]
    names = zipfile.ZipFile("a.pptx").namelist()
    assert len(names) == len(set(names))
