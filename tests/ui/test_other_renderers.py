"""Each kind of PDF and SVG, drawn by a renderer that is not Qt's and held against the screen."""

import io
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageFilter

from attn_machine.exhibit.changes import card_actions
from attn_machine.exhibit.tour import route
from attn_machine_ui.commands.flags import state_to_show
from attn_machine_ui.commands.grammar import make_parser
from attn_machine_ui.exports.figure import NOTE_HEIGHT
from attn_machine_ui.exports.page import PLATE
from attn_machine_ui.exports.pictures import DENSITY, as_pdf, as_svg, picture_of, size_for
from attn_machine_ui.user_files.settings import Settings
from tests.ui.visitor import as_array

SIZE = 640, 360
TOLERANCE = 44  # of 255
SEAM = 4  # pixels
MOST_STRAYS = 8  # pixels; one lost figure of an axis is more, as a test below shows


def by_pdfium(pdf, page=0):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page].render(scale=4).to_pil()


def by_resvg(svg, zoom=2):
    """With no fonts, as on a computer that lacks ours."""
    png = resvg_py.svg_to_bytes(svg_string=svg.decode(), skip_system_fonts=True, dpi=96, zoom=zoom)
    return Image.open(io.BytesIO(bytes(png)))


def strays(theirs, ours):
    """How many pixels of either are unlike all that the other has close by."""
    assert theirs.width / theirs.height == pytest.approx(ours.width / ours.height, rel=0.01)
    theirs = theirs.convert("RGB").resize(ours.size, Image.Resampling.BOX)
    a, b = (
        np.asarray(each.convert("RGB").filter(ImageFilter.GaussianBlur(1.2)), np.int16)
        for each in (theirs, ours)
    )
    assert b.std() > 10
    unlike = _outside(a, b) | _outside(b, a)
    # Renderers round an image's edges differently, so the seams between tiles do not count.
    return int((unlike[:, SEAM:] & unlike[:, :-SEAM]).sum())


def _outside(image, other):
    least = most = np.pad(other, ((1, 1), (1, 1), (0, 0)), "edge")
    for _ in "down", "across":
        least = np.minimum(np.minimum(least[:-2], least[1:-1]), least[2:]).swapaxes(0, 1)
        most = np.maximum(np.maximum(most[:-2], most[1:-1]), most[2:]).swapaxes(0, 1)
    return ((image < least - TOLERANCE) | (image > most + TOLERANCE)).any(2)


def on_screen(picture):
    """With as many pixels as its PDF and SVG are drawn for."""
    pixels = as_array(picture.image(size_for(picture, SIZE) * DENSITY))
    return Image.fromarray(pixels.astype(np.uint8))


def state_for(flags):
    return state_to_show(make_parser().parse_args(["render", "a.pdf", *flags.split()]), Settings())


CHARTS = ["--chapter 9 --beat 2", "--chapter 2 --beat 2 --lang zh", "--desk 7"]
OTHERS = ["--theme projector", "--chapter 4 --beat 4 --theme projector", "--machine gpt2"]


@pytest.mark.parametrize("scene", [*CHARTS, *OTHERS])
def test_pdfs_and_svgs_show_what_the_screen_does(qapp, scene, tiny_gpt2, monkeypatch):
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(tiny_gpt2))
    state = state_for(scene)
    screen, figure = (on_screen(picture_of(state, bare)) for bare in (False, True))
    found = [
        strays(by_pdfium(as_pdf(state, SIZE)), screen),
        strays(by_pdfium(as_pdf(state, SIZE, bare=True)), figure),
        strays(by_resvg(as_svg(state, SIZE, bare=True)), figure),
    ]
    assert max(found) <= MOST_STRAYS, found


def test_a_charts_svg_is_that_part_of_the_screen_to_the_last_figure(visitor):
    route.go_to(visitor.state, route.BEAT_NAMED["jump"])
    card_actions.toggle_aside(visitor.state)
    visitor.wait()
    area = picture_of(visitor.state, bare=True).area.toRect()
    chart = by_resvg(as_svg(visitor.state, area.size().toTuple()), zoom=1)
    chart = chart.resize(area.size().toTuple(), Image.Resampling.BOX)
    screen = Image.fromarray(visitor.pixels().astype(np.uint8))
    exported, margin = screen.copy(), 40  # outside the card, the wall is lit otherwise
    inside = chart.crop((margin, margin, chart.width - margin, chart.height - margin - NOTE_HEIGHT))
    exported.paste(inside, (area.left() + margin, area.top() + margin))
    assert strays(exported, screen.resize((1280, 720))) <= MOST_STRAYS

    (figure,) = (
        line.box.toRect().getCoords() for line in visitor.lettering() if line.text == "400"
    )
    exported.paste(screen.getpixel((figure[0] - 6, figure[3])), figure)
    assert strays(exported, screen.resize((1280, 720))) > MOST_STRAYS


def test_a_page_of_a_deck_is_its_stop_as_the_audience_sees_it(run):
    stops = "chapter = 9\nbeat = 2", "minute = 2"
    Path("talk.toml").write_text("".join(f'[[stop]]\n{s}\ninstruction = "Look"\n' for s in stops))
    flags = "--lesson talk.toml --present"
    assert run("render", "a.pdf", "--all-stops", "--size", "640x360", *flags.split())[0] == 0
    for page in range(2):
        picture = picture_of(state_for(f"{flags} --theme projector --stop {page + 1}"))
        screen, slide = on_screen(picture), by_pdfium(Path("a.pdf").read_bytes(), page)
        assert strays(slide, screen) > MOST_STRAYS
        controls = [target.box for target in picture.targets() if target.group]
        for box in (PLATE, *controls):  # A page has a plate in the place of the controls.
            box = picture.view(picture.size).transform.mapRect(box).toRect().adjusted(-4, -4, 4, 4)
            slide.paste(screen.crop(box.getCoords()), box.topLeft().toTuple())
        assert strays(slide, screen) <= MOST_STRAYS
