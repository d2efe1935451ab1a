"""Records the README's animation from the window itself: python -m foundry.demo OUT.webp"""

import sys
from collections.abc import Iterator

from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from attn_machine.exhibit.changes import cabinet_actions
from attn_machine.exhibit.library import open_download
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import hub, route
from attn_machine.exhibit.tour.doors.chatbot import CHATBOT_BEATS
from attn_machine.store.catalogue import CHATBOT
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.window.exhibit import ExhibitWindow
from attn_machine_ui.window.system.application import start_qt

SIZE, FRAME_SECONDS = (1280, 720), 1 / 12
NAME = "maya"


def perform(window: ExhibitWindow) -> Iterator[float]:
    """Play the first minute, crank a letter through, and ask the chatbot. Yield seconds to film."""
    left = Qt.MouseButton.LeftButton

    def middle_of(name: str) -> QPoint:
        target = next(target for target in window.picture.targets() if target.name == name)
        return window.to_widget.map(target.box.center()).toPoint()

    def click(name: str) -> None:
        QTest.mouseClick(window, left, pos=middle_of(name))

    def until_still() -> Iterator[float]:
        while window.autoplay.busy:
            yield FRAME_SECONDS

    yield 1
    for letter in NAME:
        QTest.keyClicks(window, letter)
        yield 0.25
    click("next")
    yield from until_still()
    yield 1.5

    click("next")
    yield 1.5
    start = middle_of("handle")
    reach = window.to_widget.mapRect(window.picture.case.box(0)).width() * 2
    QTest.mousePress(window, left, pos=start)
    for step in range(1, 9):
        QTest.mouseMove(window, start - QPoint(round(reach * step / 8), 0))
        yield FRAME_SECONDS
    QTest.mouseRelease(window, left, pos=start - QPoint(round(reach), 0))
    yield 2

    hub.go_to_hub(window.state)
    yield 1.5
    click("door.inside")
    yield 1
    while not cabinet_actions.has_arrived(window.state):
        cabinet_actions.travel_to(window.state, window.state.scene.selection.notch + 2)
        yield FRAME_SECONDS
    yield 2

    def until_answered() -> Iterator[float]:
        while window.worker.busy:
            yield FRAME_SECONDS

    route.go_to(window.state, CHATBOT_BEATS[0], machine=open_download(CHATBOT))
    window.worker.finish()
    yield 1.5
    for name in ("subject.cats", "other_glass"):
        click(name)
        yield from until_answered()
        yield 2


def record(path: str) -> None:
    start_qt(on_screen=False)
    state = MachineState(load_machine())
    route.begin(state, Route.MINUTE)
    window = ExhibitWindow(state)
    window.resize(*SIZE)
    window.show()
    QTest.qWait(500)
    window.ticker.blockSignals(True)
    frames = []
    for seconds in perform(window):
        for _ in range(round(seconds / FRAME_SECONDS)):
            image = window.grab().toImage()
            pixels = bytes(image.constBits())
            frames.append(Image.frombytes("RGB", SIZE, pixels, "raw", "BGRX"))
            window.advance(FRAME_SECONDS)
    frames[0].save(
        path,
        save_all=True,
        append_images=frames[1:],
        duration=round(1000 * FRAME_SECONDS),
        quality=72,
        minimize_size=True,
    )


if __name__ == "__main__":
    record(sys.argv[1])
