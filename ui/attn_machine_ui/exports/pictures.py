"""The view, or its figure alone, as PNG, PDF or SVG, by the window's own drawing code."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.worker import measured
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain, Podium
from attn_machine_ui.exports.figure import Figure
from attn_machine_ui.exports.page import Page
from attn_machine_ui.exports.slim_svg import with_shared_images
from attn_machine_ui.picture import Picture

DENSITY = 2  # in a PDF or an SVG, pixels of the sprites to a pixel of the picture
POINTS_A_PIXEL = 0.5

Size = tuple[int, int]


def at_rest(state: MachineState) -> MachineState:
    """A copy with everything measured, and without what is there only to work the exhibit."""
    scene, podium = state.scene, state.scene.surroundings.podium
    quiet = state.snapshot(
        replace(scene.selection, overlay=None) if scene.shows_a_menu else scene.selection,
        replace(
            scene.surroundings,
            curtain=Curtain.NONE,
            saving=None,
            podium=Podium(console=podium.console, zoom=podium.zoom, stop=podium.stop),
        ),
        replace(scene.last_action, success=None, refusal=None),
    )
    return measured(quiet)


def picture_of(state: MachineState, bare: bool = False) -> Picture:
    state = at_rest(state)
    if bare and state.scene.shows_a_slide:
        return Page(state)
    if bare:  # an open drawer would only cramp it
        return Figure(state.snapshot(replace(state.scene.selection, drawer=None)))
    return Picture(state)


def size_for(picture: Picture, size: Size) -> QSize:
    """A figure keeps its own shape, and is as large as fits."""
    return picture.size_within(QSize(*size)) if isinstance(picture, Figure) else QSize(*size)


def as_image(state: MachineState, size: Size, bare: bool = False) -> QImage:
    picture = picture_of(state, bare)
    return picture.image(size_for(picture, size))


def as_png(state: MachineState, size: Size, bare: bool = False) -> bytes:
    file = memory_file()
    QImageWriter(file, b"png").write(as_image(state, size, bare))
    return contents(file)


def as_pdf(state: MachineState, size: Size, bare: bool = False) -> bytes:
    return b"".join(pages_of([picture_of(state, bare)], size))


def pages_of(pictures: Iterable[Picture], size: Size) -> Iterator[bytes]:
    """A PDF in pieces: what has been written after each page, and then its end."""
    file, painter = memory_file(), QPainter()
    writer = QPdfWriter(file)
    writer.setResolution(round(72 * DENSITY / POINTS_A_PIXEL))
    try:
        for picture in pictures:
            pixels, exactly = size_for(picture, size), QPageSize.SizeMatchPolicy.ExactMatch
            points = QSizeF(pixels) * POINTS_A_PIXEL
            writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", exactly))
            writer.setPageMargins(QMarginsF())
            if painter.isActive():
                writer.newPage()
            else:
                painter.begin(writer)
            picture.draw_afresh(painter, pixels * DENSITY)
            del picture  # The next one's model may need the memory of this one's.
            yield contents(file)
            file.seek(0)
            file.buffer().clear()
    finally:
        if painter.isActive():
            painter.end()
    yield contents(file)


def as_svg(state: MachineState, size: Size, bare: bool = False) -> bytes:
    """Always a figure alone. Unless it is to be `bare`, a chart is found to stand for the scene."""
    figure = picture_of(state if bare else _with_a_chart(state), bare=True)
    pixels = size_for(figure, size)
    file, generator = memory_file(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(file)
    generator.setResolution(96)  # as browsers have it
    generator.setSize(pixels)
    generator.setViewBox(QRect(QPoint(), pixels * DENSITY))
    generator.setTitle(next((card.title() for card in figure.cards if card.is_open), ""))
    generator.setDescription("")
    with QPainter(generator) as painter:
        figure.draw_afresh(painter, pixels * DENSITY)
    return with_shared_images(contents(file))


def _with_a_chart(state: MachineState) -> MachineState:
    """With no open card, keep a slide, the desk or the first minute, or show a map."""
    state = at_rest(state)
    scene, selection = state.scene, replace(state.scene.selection, aside=False)
    stands_alone = scene.at_desk or scene.tour.slide or scene.tour.route == Route.MINUTE
    if scene.top_card is None and not stands_alone:
        lifted = selection.lifted or state.machine.shape.heads[0]
        selection = replace(selection, card=cards.Map(), lifted=lifted)
    return state.snapshot(selection)


def memory_file() -> QBuffer:
    file = QBuffer()
    file.open(QIODevice.OpenModeFlag.WriteOnly)
    return file


def contents(file: QBuffer) -> bytes:
    return bytes(file.data().data())
