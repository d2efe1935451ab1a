"""A lesson as a PowerPoint deck: a described picture on each slide, under an editable title.

python-pptx keeps every picture in memory until it saves. So it is given a tiny stand-in for each,
and the real one goes straight into the archive, under the stand-in's name.
"""

import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

import pptx
from PIL import Image
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.presentation import Presentation
from pptx.text.text import TextFrame
from pptx.util import Emu
from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage

from attn_machine.exhibit.changes.presenting import slide_on_show
from attn_machine.exhibit.state import MachineState
from attn_machine_ui.controls.slide import Slide
from attn_machine_ui.cue import cue
from attn_machine_ui.drawing.canvas import CENTRE
from attn_machine_ui.drawing.lettering import Headline
from attn_machine_ui.drawing.theme import THEMES
from attn_machine_ui.exports.deck import Take, takes_of
from attn_machine_ui.exports.figure import Figure
from attn_machine_ui.exports.pictures import Size, size_for
from attn_machine_ui.exports.progress import Progress
from attn_machine_ui.i18n.words import legible, words_of
from attn_machine_ui.narration.sources import source_of
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.layout import HEIGHT, WIDTH

EMU = 6350  # to a unit of the picture, which makes PowerPoint's usual wide slide
TITLE_ONLY = 5  # among the layouts of python-pptx's template
WHOLE = QRectF(0, 0, WIDTH, HEIGHT)
OVER_A_FIGURE, FIGURE_ROOM = QRectF(60, 30, 1800, 100), QRectF(40, 140, 1840, 920)
FONT = "Garamond"  # Office has it, and it is the nearest to the exhibit's own.
SMALLER = 0.9  # A title must still fit where a wider font takes that one's place.
QUALITY = 88  # of 100
REGIONS = {"en": "en-GB", "zh": "zh-CN"}
PIECE = 2**20  # bytes
_BEFORE_AN_ESCAPE = re.compile(r"(?<=_)(?=x[0-9A-Fa-f]{4}_)")


def as_powerpoint(
    state: MachineState, size: Size, bare: bool, progress: Progress
) -> Iterator[bytes]:
    deck = _empty_deck(state)
    with TemporaryFile() as file:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for take in takes_of(state, progress):
                archive.writestr(*_add_slide(deck, take, size, bare))
                del take
            deck.save(with_stand_ins := io.BytesIO())
            pictures = set(archive.namelist())
            with ZipFile(with_stand_ins) as rest:
                for name in (name for name in rest.namelist() if name not in pictures):
                    archive.writestr(name, rest.read(name))
        file.seek(0)
        yield from iter(partial(file.read, PIECE), b"")


def _empty_deck(state: MachineState) -> Presentation:
    """Widen the template's layouts too, so that a slide that the instructor adds will fit."""
    deck, lesson = pptx.Presentation(), state.venue.lesson_file
    wider = WIDTH * EMU / (deck.slide_width or 1)
    deck.slide_width, deck.slide_height = Emu(WIDTH * EMU), Emu(HEIGHT * EMU)
    for layout in (deck.slide_master, *deck.slide_layouts):
        for shape in layout.placeholders:
            if shape._element.xfrm is not None:
                shape.left, shape.width = round(shape.left * wider), round(shape.width * wider)
    about = deck.core_properties
    about.title, about.language = legible(lesson.stem if lesson else "")[:255], _language(state)
    about.author = about.last_modified_by = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    return deck


def _add_slide(deck: Presentation, take: Take, size: Size, bare: bool) -> tuple[str, bytes]:
    """Return the name that its picture must have in the archive, and that picture."""
    state, picture = take.state, take.picture(bare)
    theme, said = THEMES[state.scene.surroundings.theme], cue(state, words_of(state))
    slide = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY])
    slide.background.fill.solid()
    slide.background.fill.fore_color.rgb = RGBColor.from_string(theme.wall[1:])

    image, box, headline = _drawn(picture, size)
    stand_in = io.BytesIO()  # python-pptx would share two that were alike.
    Image.new("L", (1, 1)).save(stand_in, "JPEG", comment=str(len(deck.slides)))
    shape = slide.shapes.add_picture(stand_in, *_in_emu(box))
    shape._element.nvPicPr.cNvPr.set("descr", legible(_description(picture)))

    title = slide.shapes.title
    shape._element.addnext(title._element)  # It must lie over the picture.
    title.left, title.top, title.width, title.height = _in_emu(headline.box)
    _set_title(title.text_frame, headline, theme.heading, _language(state))
    notes = "\n\n".join(filter(None, (said.notes, said.measured)))
    _write(slide.notes_slide.notes_text_frame, notes, _language(state))
    return slide.part.related_part(shape._element.blip_rId).partname.membername, _as_jpeg(image)


def _drawn(picture: Picture, size: Size) -> tuple[QImage, QRectF, Headline]:
    """Draw all but the headline, and say where each of the two stands on the slide."""
    slide = next(part for part in picture.parts if isinstance(part, Slide))
    titled = slide if picture.state.scene.shows_a_slide else picture.heading
    headline, keep_shape = titled.headline(), Qt.AspectRatioMode.KeepAspectRatio
    titled.writes_instruction = False
    if isinstance(picture, Figure):
        image = picture.image(size_for(picture, size))
        box = QRectF(FIGURE_ROOM)
        box.setSize(QSizeF(image.size()).scaled(FIGURE_ROOM.size(), keep_shape))
        box.moveCenter(FIGURE_ROOM.center())
        return image, box, Headline(headline.text, OVER_A_FIGURE, 58, CENTRE)
    image = picture.image(QSize(WIDTH, HEIGHT).scaled(QSize(*size), keep_shape))
    view = picture.view(QSize(WIDTH, HEIGHT))  # A close-up may leave the headline off the slide.
    box, larger = view.transform.mapRect(headline.box), round(headline.size * view.scale)
    return image, WHOLE, headline._replace(box=box, size=larger)


def _description(picture: Picture) -> str:
    """It is what a screen reader is told of the same screen."""
    if stop := slide_on_show(picture.state):
        script = picture.heading.script
        told_of = script.finding or stop.picture.rpartition("/")[2], script.idea
        return "\n".join(filter(None, told_of)) or script.instruction or script.place
    parts = [part for part in picture.parts if picture.room in part.room]
    parts += (card for card in picture.cards if card.is_open)
    told = (f"{name}: {value}" for part in parts for name, value in part.describe().items())
    return "\n".join((*source_of(picture.state), *told))


def _set_title(frame: TextFrame, headline: Headline, ink: str, language: str) -> None:
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = Emu(0)
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE
    frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    _write(frame, headline.text, language)
    for paragraph in frame.paragraphs:
        paragraph.alignment = PP_ALIGN.CENTER if headline.align == CENTRE else PP_ALIGN.LEFT
        for run in paragraph.runs:
            run.font.name, run.font.size = FONT, Emu(round(SMALLER * headline.size) * EMU)
            run.font.color.rgb = RGBColor.from_string(ink[1:])


def _write(frame: TextFrame, text: str, language: str) -> None:
    """PowerPoint would read "_x0041_" as "A", unless it is split between two runs."""
    for number, line in enumerate(legible(text).split("\n")):
        paragraph = frame.add_paragraph() if number else frame.paragraphs[0]
        for piece in filter(None, _BEFORE_AN_ESCAPE.split(line)):
            run = paragraph.add_run()
            run.text = piece
            run._r.get_or_add_rPr().set("lang", language)


def _language(state: MachineState) -> str:
    language = state.scene.surroundings.language
    return REGIONS.get(language, language.replace("_", "-"))


def _in_emu(box: QRectF) -> list[Emu]:
    return [Emu(round(side * EMU)) for side in (box.x(), box.y(), box.width(), box.height())]


def _as_jpeg(image: QImage) -> bytes:
    """The tubes' bands are thin, and would turn grey if colour were kept more coarsely."""
    rgb, file = image.convertToFormat(QImage.Format.Format_RGBX8888), io.BytesIO()
    pixels = Image.frombytes("RGBX", (rgb.width(), rgb.height()), bytes(rgb.constBits()))
    pixels.save(file, "JPEG", quality=QUALITY, subsampling="4:4:4", optimize=True)
    return file.getvalue()
