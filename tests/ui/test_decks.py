"""A long lesson's slides stay small, in the file and in memory."""

import gc
import io
import re
import weakref
from pathlib import Path

import pypdfium2
from pypdf import PdfReader

from attn_machine.errors import InputError
from attn_machine_ui.exports import deck
from tests.ui.test_other_renderers import MOST_STRAYS, by_pdfium, strays


def deck_of(run, stops, *flags):
    texts = (f"the cat sat on the {'mat ' * n}and the ca" for n in range(stops))
    Path("talk.toml").write_text("".join(f'[[stop]]\nwide = true\ntext = "{t}"\n' for t in texts))
    assert run("render", "a.pdf", "--lesson", "talk.toml", "--all-stops", *flags)[0] == 0
    return Path("a.pdf").read_bytes()


def test_a_page_of_the_whole_machine_is_a_few_hundred_kb_and_as_fine_as_the_screen(run):
    pdf = deck_of(run, 3)
    assert len(pdf) < 3 * 500_000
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
        deck_of(run, 5, "--size", "320x180")
    finally:
        gc.enable()
    assert alive == [1, 2, 2, 2, 2]


def test_pages_reach_the_disk_as_they_are_drawn_and_a_fault_leaves_the_old_deck(run, monkeypatch):
    old, written, slide_of = deck_of(run, 1, "--size", "640x360"), [], deck.Page

    def third_fails(*take):
        written.append(sum(draft.stat().st_size for draft in Path().glob(".*.part")))
        if len(written) == 3:
            raise InputError("no third page")
        return slide_of(*take)

    monkeypatch.setattr(deck, "Page", third_fails)
    Path("talk.toml").write_text("[[stop]]\nwide = true\n" * 3)
    assert run("render", "a.pdf", "--lesson", "talk.toml", "--all-stops")[0] == 2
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
