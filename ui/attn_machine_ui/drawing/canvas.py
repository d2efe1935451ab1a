"""Drawing in the picture's own units.

A `Surface` is what a layer draws on: it takes stamps, lines of text and plain fills. A `Canvas`
is a surface with a real QPainter behind it: a stamp's own image, or the page of a PDF.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from inspect import isfunction
from typing import TypeVarTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
)

from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.letter_tile import draw_blank_tile
from attn_machine_ui.drawing.lettering import (
    Paragraph,
    Style,
    box_of_line,
    fitted,
    font_for,
    has_chinese,
    is_one_run,
    runs_of,
    width_of,
)
from attn_machine_ui.drawing.sprites import PREMULTIPLIED, sprite_box, sprite_image
from attn_machine_ui.drawing.stamps import Stamp, Stamps, Written
from attn_machine_ui.drawing.view import View

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
Drawing = Callable[["Canvas"], object]
Arguments = TypeVarTuple("Arguments")
_UNCHANGED = nullcontext()
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
PIXELS, _SVG, _PDF = QPaintEngine.Type.Raster, QPaintEngine.Type.SVG, QPaintEngine.Type.Pdf


class Surface(ABC):
    """Each kind of stamp is drawn about its own origin, within `bounds`, and placed at (x, y)."""

    def __init__(self, view: View, stamps: Stamps | None) -> None:
        self.view = view
        self._stamps = stamps  # with none, everything is drawn afresh
        self._squash = 1.0

    def stamp(
        self,
        bounds: QRectF,
        x: float,
        y: float,
        draw: Callable[["Canvas", *Arguments], object],
        *arguments: *Arguments,
        squeeze: float = 1,
    ) -> None:
        """`draw` sees only its arguments, which name the stamp, so it cannot go stale."""
        key = draw, arguments, self.view.scale
        if self._stamps and (stamp := self._stamps.get(key)):
            self._place(stamp, x, y, squeeze)
        else:
            assert isfunction(draw), "a method sees more than its arguments: use `kept`"
            self._first(key, bounds, x, y, lambda on: draw(on, *arguments), squeeze)

    def group(
        self,
        bounds: QRectF,
        x: float,
        y: float,
        draw: Callable[["Surface", float, float, *Arguments], object],
        *arguments: *Arguments,
        moving: bool = False,
    ) -> None:
        """Stamps that overlap, which `draw` places about a point. At rest they are merged."""
        key = draw, arguments, self.view.scale
        if moving or self._stamps is None:
            draw(self, *self.snap(x, y), *arguments)
            return
        if (stamp := self._stamps.get(key)) is None:
            stamp = make_stamp(
                bounds, self.view.scale, lambda on: draw(on, 0, 0, *arguments), self._stamps
            )
            self._stamps.add(key, stamp, for_later=True)
        self._place(stamp, x, y)

    def scatter(
        self,
        bounds: QRectF,
        placings: Iterable[tuple[int, float, float]],
        draw: Callable[["Canvas", int, *Arguments], object],
        *arguments: *Arguments,
    ) -> None:
        """Many stamps of one family, each as (which member, x, y)."""
        stamps, found = self._stamps, {}
        for member, x, y in placings:
            if stamps and member not in found:
                found[member] = stamps.get((draw, (member, *arguments), self.view.scale))
            if stamp := found.get(member):
                self._place(stamp, x, y)
            else:
                self.stamp(bounds, x, y, draw, member, *arguments)

    def sprite(self, name: str, x: float, y: float, across: float = 1, up: float = 1) -> None:
        self.stamp(sprite_box(name, across, up), x, y, _draw_sprite, name, across, up)

    def prose(self, paragraphs: Iterable[Paragraph]) -> None:
        """Each is a stamp no larger than its words, so that one can change alone."""
        for paragraph in paragraphs:
            spare = 0.4 * paragraph.size
            bounds = paragraph.box.adjusted(-spare, -spare, spare, spare)
            self.stamp(bounds, 0, 0, Canvas.paragraphs, (paragraph,))

    def outline(self, path: QPainterPath, stroke: QPen) -> None:
        spare = stroke.widthF() + 1
        bounds = path.boundingRect().adjusted(-spare, -spare, spare, spare)
        self.once(bounds, lambda on: on.shape(None, stroke).drawPath(path))

    def snap(self, x: float, y: float) -> tuple[float, float]:
        """The nearest whole pixel, where a stamp lands: for drawing exactly on top of one."""
        view = self.view
        return (
            (round(x * view.scale + view.left) - view.left) / view.scale,
            (round(y * view.scale + view.top) - view.top) / view.scale,
        )

    @contextmanager
    def through(self, inner: View) -> Iterator[None]:
        before = self.view
        self._look_through(before.within(inner))
        yield
        self._look_through(before)

    def _look_through(self, view: View) -> None:
        self.view = view

    @contextmanager
    def squashed(self, share: float) -> Iterator[None]:
        """Stamps are placed at this share of their height. It is for things in flight."""
        self._squash = share
        yield
        self._squash = 1

    @abstractmethod
    def kept(self, bounds: QRectF, x: float, y: float, draw: Drawing, depends: Hashable) -> None:
        """A stamp that a part's method draws. It lasts while `depends` stays the same."""

    @abstractmethod
    def once(self, bounds: QRectF, draw: Drawing) -> None:
        """A drawing in the picture's own coordinates, made anew whenever its layer is."""

    @abstractmethod
    def text(
        self, text: str, x: float, y: float, style: Style, align: float = CENTRE, room: float = 0
    ) -> object:
        """One line with its baseline at y, shrunk to `room` if that is given."""

    @abstractmethod
    def line(self, x0: float, y0: float, x1: float, y1: float, stroke: QPen) -> None: ...

    @abstractmethod
    def fill(self, area: QRectF, ink: QColor) -> None:
        """To the nearest whole pixels."""

    @abstractmethod
    def upright(self, stamp: Stamp, area: QRectF) -> None:
        """Stretch an image to the area's height without smoothing, `stamp.left` pixels into it."""

    @abstractmethod
    def shrunk(self, stamp: Stamp, area: QRectF) -> None:
        """Fit an image smoothly into an area that is no larger."""

    @abstractmethod
    def faded(self, opacity: float) -> AbstractContextManager[None]: ...

    @abstractmethod
    def clipped(self, area: QRectF) -> AbstractContextManager[None]: ...

    @abstractmethod
    def _place(self, stamp: Stamp, x: float, y: float, squeeze: float = 1) -> None:
        """`squeeze` scales its width."""

    def _first(
        self, key: Hashable, bounds: QRectF, x: float, y: float, draw: Drawing, squeeze: float
    ) -> None:
        assert self._stamps is not None
        stamp = make_stamp(bounds, self.view.scale, draw)
        self._stamps.add(key, stamp, for_later=True)
        self._place(stamp, x, y, squeeze)


class Canvas(Surface):
    def __init__(
        self,
        painter: QPainter,
        view: View,
        stamps: Stamps | None = None,
        medium: QPaintEngine.Type | None = None,
    ) -> None:
        """`medium` is what the painter paints on, which is slow to find out from the painter."""
        super().__init__(view, stamps)
        painter.setRenderHints(_SMOOTH)
        self.written: list[Written] = []
        self._painter = painter
        self._pixels = painter.transform()
        self._units = view.transform * self._pixels
        self._in_units = False
        self._medium = painter.paintEngine().type() if medium is None else medium
        self.is_svg, self._is_pdf = self._medium is _SVG, self._medium is _PDF

    @property
    def painter(self) -> QPainter:
        """The painter, set to the picture's units. Ask again after placing a stamp."""
        if not self._in_units:
            self._painter.setTransform(self._units)
            self._in_units = True
        return self._painter

    def _look_through(self, view: View) -> None:
        self.view, self._units, self._in_units = view, view.transform * self._pixels, False
        self._painter.setTransform(self._pixels)

    def kept(self, bounds: QRectF, x: float, y: float, draw: Drawing, depends: Hashable) -> None:
        self._directly(x, y, draw)

    def once(self, bounds: QRectF, draw: Drawing) -> None:
        draw(self)

    def _first(
        self, key: Hashable, bounds: QRectF, x: float, y: float, draw: Drawing, squeeze: float
    ) -> None:
        if self._stamps is None:
            self._directly(x, y, draw, squeeze)
        else:
            super()._first(key, bounds, x, y, draw, squeeze)

    def _directly(self, x: float, y: float, draw: Drawing, squeeze: float = 1) -> None:
        scale = self.view.scale
        with self._saved() as painter:
            painter.setBrush(Qt.BrushStyle.NoBrush)  # a PDF would tint images with the last one
            painter.translate(x, y)
            painter.scale(squeeze / scale, 1 / scale)
            draw(inner := Canvas(painter, View(scale), None, self._medium))
        self.written += inner.written

    def _place(self, stamp: Stamp, x: float, y: float, squeeze: float = 1) -> None:
        if self._in_units:
            self._painter.setTransform(self._pixels)
            self._in_units = False
        view, image = self.view, stamp.image
        left = round(x * view.scale + view.left) + round(stamp.left * squeeze)
        top = round(y * view.scale + view.top) + stamp.top
        if squeeze == 1:
            self._painter.drawImage(left, top, image)
        else:
            self._painter.drawImage(QRectF(left, top, stamp.width * squeeze, stamp.height), image)
        if stamp.written and self._painter.opacity():
            self.written += (line.moved(left, top) for line in stamp.written)

    def stretched(self, name: str, area: QRectF, ends: float = 20) -> None:
        """Fill `area` with a sprite whose middle stretches and whose ends keep their shape."""
        box = sprite_box(name)
        image = sprite_image(name, box.width() * self.view.scale, area.height() * self.view.scale)
        cut = image.width() * ends / box.width()
        sources = 0, cut, image.width() - cut, image.width()
        # The joins fall on whole pixels, or they would show.
        joins = (self.snap(x, 0)[0] for x in (area.left() + ends, area.right() - ends))
        targets = area.left(), *joins, area.right()
        with self.hard_edged() as painter:
            for i in range(3):
                target = QRectF(targets[i], area.top(), targets[i + 1] - targets[i], area.height())
                source = QRectF(sources[i], 0, sources[i + 1] - sources[i], image.height())
                if self.is_svg:  # which would show the whole image, whatever the source
                    painter.drawImage(target, image.copy(source.toRect()))
                else:
                    painter.drawImage(target, image, source)

    def text(
        self, text: str, x: float, y: float, style: Style, align: float = CENTRE, room: float = 0
    ) -> QRectF:
        """Returns its box."""
        if room:
            style = fitted(text, style, room)
        x -= width_of(text, style) * align
        self._write(text, x, y, style)
        box = box_of_line(text, x, y, style)
        self.note(text, style.size, box)
        return box

    def paragraphs(self, paragraphs: Iterable[Paragraph]) -> None:
        for paragraph in paragraphs:
            for line in paragraph.lines:
                self._write(*line, paragraph.style)
            self.note(paragraph.text, paragraph.size, paragraph.box)

    def _write(self, text: str, x: float, y: float, style: Style) -> None:
        if is_one_run(text):
            self._strike(text, x, y, style)
            return
        for run in runs_of(text, style):
            if run.tile:
                draw_blank_tile(self.painter, run.tile.translated(x, y))
            self._strike(run.text, x + run.x, y + run.y, run.style)

    def _strike(self, text: str, x: float, y: float, style: Style) -> None:
        painter, font = self.painter, font_for(text, style)
        painter.setFont(font)
        painter.setPen(colour(style.colour))
        # Garamond has no usable bold, so a bold line is struck twice. That would clog Chinese.
        twice = style.bold and not has_chinese(text)
        for strike, shift in enumerate((-0.012, 0.012) if twice else (0,)):
            at = QPointF(x + shift * style.size, y)
            # An SVG cannot carry the fonts. A PDF must hold each word once, and Qt would widen the
            # spaces between letters by its resolution.
            if self.is_svg or (self._is_pdf and (strike or style.spacing)):
                outline = QPainterPath()
                outline.addText(at, font, text)
                painter.fillPath(outline, colour(style.colour))
            else:
                painter.drawText(at, text)

    def note(self, text: str, size: int, box: QRectF) -> None:
        """Record that this was written here."""
        if text and self._painter.opacity():
            self.written.append(Written(text, size * self.view.scale, self._units.mapRect(box)))

    def fill(self, area: QRectF, ink: QColor) -> None:
        with self.hard_edged() as painter:
            painter.fillRect(area, ink)

    def upright(self, stamp: Stamp, area: QRectF) -> None:
        """A viewer of a PDF or an SVG would blur the rows together, so each is repeated first.

        Repeated rows pack well without loss. Across, a tube is smooth and needs half its pixels.
        """
        scale, source = self.view.scale, stamp.image
        if self._medium is not PIXELS:
            smooth = Qt.TransformationMode.SmoothTransformation
            source = source.scaled(-(-stamp.width // 2), stamp.height, mode=smooth)
        (left, top), (_, bottom) = self.snap(area.left(), area.top()), self.snap(0, area.bottom())
        image = QImage(source.width(), max(1, round((bottom - top) * scale)), source.format())
        with QPainter(image) as painter:  # The screen's rows are chosen in just this way.
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.scale(1, image.height() / stamp.height)
            painter.drawImage(0, 0, source)
        own = QRectF(left + stamp.left / scale, top, stamp.width / scale, bottom - top)
        with self.hard_edged() as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            painter.drawImage(own, image)

    def shrunk(self, stamp: Stamp, area: QRectF) -> None:
        self.painter.drawImage(area, stamp.image)

    def wash(self, area: QRectF, shading: QBrush) -> None:
        """A gradient that shows what is under it. Qt's own is opaque in some PDF readers."""
        if self._is_pdf:
            self._place(make_stamp(area, self.view.scale, lambda on: on.wash(area, shading)), 0, 0)
        else:
            self.painter.fillRect(area, shading)

    def line(self, x0: float, y0: float, x1: float, y1: float, stroke: QPen) -> None:
        self.painter.setPen(self._firm(stroke))
        self.painter.drawLine(QPointF(x0, y0), QPointF(x1, y1))

    def shape(self, fill: QColor | None, stroke: QPen | None = None) -> QPainter:
        """The painter, ready to draw a shape."""
        painter = self.painter
        painter.setPen(Qt.PenStyle.NoPen if stroke is None else self._firm(stroke))
        painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        return painter

    def _firm(self, stroke: QPen) -> QPen:
        """In a PDF, a hairline would all but vanish. It is given the width of a pixel."""
        if self._is_pdf and not stroke.widthF():
            stroke = QPen(stroke)
            stroke.setWidthF(1 / self.view.scale)
        return stroke

    def faded(self, opacity: float) -> AbstractContextManager[None]:
        return _UNCHANGED if opacity == 1 else self._faded(opacity)

    @contextmanager
    def _faded(self, opacity: float) -> Iterator[None]:
        before = self._painter.opacity()
        self._painter.setOpacity(before * opacity)
        yield
        self._painter.setOpacity(before)

    @contextmanager
    def clipped(self, area: QRectF) -> Iterator[None]:
        with self._saved() as painter:
            painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
            yield

    @contextmanager
    def hard_edged(self) -> Iterator[QPainter]:
        """For shapes that abut, whose smoothed edges would show as a seam."""
        with self._saved() as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            yield painter

    @contextmanager
    def borrowed(self) -> Iterator["Canvas"]:
        """Leave the painter as it was found."""
        self._painter.save()
        yield self
        self._painter.restore()

    @contextmanager
    def _saved(self) -> Iterator[QPainter]:
        self.painter.save()
        yield self._painter
        self._painter.restore()
        self._in_units = True


def blank_image(width: int, height: int) -> QImage:
    image = QImage(max(1, width), max(1, height), PREMULTIPLIED)
    image.fill(0)
    return image


def make_stamp(bounds: QRectF, scale: float, draw: Drawing, stamps: Stamps | None = None) -> Stamp:
    left, top = math.floor(bounds.left() * scale), math.floor(bounds.top() * scale)
    right, bottom = math.ceil(bounds.right() * scale), math.ceil(bounds.bottom() * scale)
    image = blank_image(right - left, bottom - top)
    with QPainter(image) as painter:
        draw(canvas := Canvas(painter, View(scale, -left, -top), stamps, PIXELS))
    return Stamp(image, left, top, canvas.written)


def _draw_sprite(canvas: Canvas, name: str, across: float, up: float) -> None:
    box, scale = sprite_box(name, across, up), canvas.view.scale
    canvas.painter.drawImage(box, sprite_image(name, box.width() * scale, box.height() * scale))
