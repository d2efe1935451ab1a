"""What the game hangs before the shut storeys: the tiles to choose from, and the day's tally."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QLinearGradient

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import game_actions
from attn_machine.exhibit.game.rounds import TILES
from attn_machine.exhibit.game.table import awaits_pick, round_on_show
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine_assets.dimensions import CASE_WINDOW
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart, cut_down
from attn_machine_ui.cabinet.storeys import Frame
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.sorts import draw_sort, sort_bounds

WIDTH, HEIGHT = 900, 280
TILE, TILE_PITCH = (124, 138), 180
WHEEL, DIGITS, COUNTER_PITCH = (56, 88), 3, 260


def _tray(frame: Frame) -> QRectF:
    return QRectF(frame.works.center().x() - WIDTH / 2, frame.type_top - HEIGHT - 36, WIDTH, HEIGHT)


def _hang(surface: Surface, tray: QRectF, legend: str, size: int) -> None:
    cut_down(surface, "case-window", CASE_WINDOW, tray)
    style = Style(size, theme.IVORY)
    surface.text(legend, tray.center().x(), tray.top() + 76, style, room=WIDTH - 140)


class GameTray(CabinetPart):
    depth = IN_FRONT

    def set_up(self) -> None:
        self._tiles: list[str] = []
        self._legend = ""
        self._pointed: int | None = None

    def is_wanted(self, reading: Reading) -> bool:
        return awaits_pick(self.state.scene)

    def take_reading(self, reading: Reading) -> None:
        scene = self.state.scene
        self._tiles, self._pointed = game_actions.tiles(self.state), scene.game.pointed
        asked = round_on_show(scene)
        # A sentence is easier to read in print than in type. Nonsense is to be searched in the row.
        printed = asked.meaning[0] or asked.text.strip()
        entry = "game.blank" if asked.kind.needs_meaning else "game.choose"
        self._legend = self.words(entry, text=printed)

    def describe(self) -> dict[str, str]:
        if not self.stands:
            return {}
        symbols = [self.words.symbol(tile) for tile in self._tiles]
        told = {self.words("game.tiles"): ", ".join(symbols)}
        if self._pointed is not None:
            told[self.words("access.chosen")] = symbols[self._pointed]
        return told

    def _box(self, frame: Frame, place: int) -> QRectF:
        tray = _tray(frame)
        middle = tray.center().x() + TILE_PITCH * (place - (TILES - 1) / 2)
        return QRectF(middle - TILE[0] / 2, tray.bottom() - 28 - TILE[1], *TILE)

    def draw(self, surface: Surface) -> None:
        frame = self.layout.frame
        _hang(surface, _tray(frame), self._legend, 50)
        for place, tile in enumerate(self._tiles):
            box, metal = self._box(frame, place), "face-sort" + "-silver" * (place == self._pointed)
            surface.stamp(
                sort_bounds(*TILE), box.center().x(), box.bottom(), draw_sort, metal, tile, *TILE
            )

    def targets(self) -> list[Target]:
        return [
            Target(
                f"tile.{place}",
                self._box(self.layout.rest, place).adjusted(-16, -12, 16, 6),
                partial(self._pick, tile),
                focusable=True,
                label=self.words.symbol(tile),
                group="tiles",
            )
            for place, tile in enumerate(self._tiles)
        ]

    def _pick(self, tile: str, _: QPointF) -> None:
        game_actions.pick(self.state, tile)


class TallyBoard(CabinetPart):
    depth = IN_FRONT

    def set_up(self) -> None:
        self._counts: dict[str, int] = {}

    def is_wanted(self, reading: Reading) -> bool:
        return beat_has(self.state.scene, Feature.TALLY)

    def take_reading(self, reading: Reading) -> None:
        self._counts = vars(self.state.scene.game.today)

    def describe(self) -> dict[str, str]:
        counts = (f"{self.words(f'game.{side}')} {count}" for side, count in self._counts.items())
        return {self.words("game.today"): ", ".join(counts)} if self.stands else {}

    def draw(self, surface: Surface) -> None:
        tray = _tray(self.layout.frame)
        _hang(surface, tray, self.words("game.today"), 40)
        for n, (side, count) in enumerate(self._counts.items()):
            x, figures = tray.center().x() + COUNTER_PITCH * (n - 1), f"{count:0{DIGITS}}"
            half = WHEEL[0] * len(figures) / 2 + 12
            bounds = QRectF(-half, -12, 2 * half, WHEEL[1] + 24)
            surface.stamp(bounds, x, tray.top() + 108, _draw_counter, figures)
            name = self.words(f"game.{side}")
            surface.text(
                name, x, tray.bottom() - 38, Style(36, theme.GILT), room=COUNTER_PITCH - 20
            )


def _draw_counter(canvas: Canvas, figures: str) -> None:
    """Each figure is on a wheel of its own, in a brass frame. Those that only pad it are faint."""
    (width, height), padding = WHEEL, len(figures) - len(str(int(figures)))
    wheels = QRectF(-width * len(figures) / 2, 0, width * len(figures), height)
    frame = canvas.shape(colour(theme.BRASS), pen(theme.GLINT, 2))
    frame.drawRoundedRect(wheels.adjusted(-8, -8, 8, 8), 8, 8)
    for n, figure in enumerate(figures):
        wheel = QRectF(wheels.left() + width * n + 2, 0, width - 4, height)
        shading = QLinearGradient(wheel.topLeft(), wheel.bottomLeft())
        inks = theme.RULING, theme.PAPER, theme.IVORY, theme.PAPER, theme.RULING
        shading.setStops([(stop / 4, colour(ink)) for stop, ink in enumerate(inks)])
        canvas.wash(wheel, QBrush(shading))
        style = Style(72, theme.PAPER_EDGE if n < padding else theme.ENGRAVING, bold=True)
        canvas.text(figure, wheel.center().x(), height * 0.76, style)
