"""The training, the writing or the beads as a GIF or WebP that loops.

A frame of the training, the writing or a crank is a scene at rest, so its numbers are real ones.
"""

import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random

from PIL import Image
from PySide6.QtGui import QImage, QPainter

from attn_machine.errors import InputError
from attn_machine.exhibit.cabinet.travel import CRANKED, last_notch
from attn_machine.exhibit.changes import cabinet_actions, drum_actions, writing_actions
from attn_machine.exhibit.export_sizes import LARGEST_ANIMATION, Play
from attn_machine.exhibit.last_action import Refusal
from attn_machine.exhibit.measuring.worker import Worker
from attn_machine.exhibit.scene import Running
from attn_machine.exhibit.state import MachineState
from attn_machine.model.generation import Writer
from attn_machine_ui.exports.pictures import Size, picture_of, size_for
from attn_machine_ui.exports.progress import Progress
from attn_machine_ui.picture import Picture

FRAME_MS = {Play.TRAINING: 160, Play.WRITING: 300, Play.BEADS: 40}
LAST_FRAME_MS = 2000  # the result stands a while before it all begins again
TOKENS_WRITTEN, SEED = 40, 0
BEAD_FRAMES = 75
NOTCH_MS = 80


def as_animation(
    state: MachineState, size: Size, bare: bool, play: Play, suffix: str, progress: Progress
) -> bytes:
    _check(state, size, play)
    picture = picture_of(state, bare)
    flows = play == Play.BEADS and not _is_cranked(picture)
    count, frames = _beads(picture, size) if flows else _steps(play, picture, size)
    times = [FRAME_MS[play] if flows or play != Play.BEADS else NOTCH_MS] * count
    if not flows:
        times[-1] = LAST_FRAME_MS
    stills = map(_for_pillow, frames)
    file = io.BytesIO()
    if suffix == "gif":
        film = _Film(map(_in_256_colours, stills), count, progress)
        film.save(file, "gif", save_all=True, duration=times, loop=0, optimize=False)
    else:
        film = _Film(stills, count, progress)
        film.save(file, "webp", save_all=True, duration=times, loop=0, quality=85, method=2)
    return file.getvalue()


def _check(state: MachineState, size: Size, play: Play) -> None:
    if size[0] * size[1] > LARGEST_ANIMATION[0] * LARGEST_ANIMATION[1]:
        raise InputError("an animation can have as many pixels as {}x{}".format(*LARGEST_ANIMATION))
    if play != Play.BEADS and state.scene.at_desk:
        raise InputError(f"the desk has no {play} to play")
    if play == Play.TRAINING and len(state.machine.steps) < 2:
        raise InputError(f"{state.machine.name} has no record of its training to play")


def _is_cranked(picture: Picture) -> bool:
    scene = picture.state.scene
    return scene.selection.focus in CRANKED and not scene.staged_card


def _beads(picture: Picture, size: Size) -> tuple[int, Iterator[QImage]]:
    picture.refresh(size_for(picture, size))
    seconds = BEAD_FRAMES * FRAME_MS[Play.BEADS] / 1000
    if not picture.flows:
        raise InputError(
            "this scene shows no beads: lift a head, and close any card", Refusal.NO_BEADS
        )
    for beads, *_ in picture.flows:
        beads.loop_every(seconds)

    def frame(number: int) -> QImage:
        picture.motion.time, image = seconds * number / BEAD_FRAMES, picture.frame.copy()
        with QPainter(image) as painter:
            picture.draw_beads(painter)
        return image

    return BEAD_FRAMES, map(frame, range(BEAD_FRAMES))


def _steps(play: Play, picture: Picture, size: Size) -> tuple[int, Iterator[QImage]]:
    state = picture.state
    state.update(replace(state.scene.tour, covered=False, naming=False, running=Running.NOTHING))
    steps: list[Callable[[], None]]
    if play == Play.TRAINING:
        steps = [partial(drum_actions.turn_drum, state, n) for n in range(len(state.machine.steps))]
    elif play == Play.BEADS:
        notches = range(
            last_notch(state.scene.selection.focus, state.asker, state.machine.shape) + 1
        )
        steps = [partial(cabinet_actions.travel_to, state, notch) for notch in notches]
    else:
        state.writer = Writer(Random(SEED))
        steps = [state.update, *[partial(writing_actions.crank, state)] * TOKENS_WRITTEN]
    pixels, worker = size_for(picture, size), Worker(state)

    def frame(step: Callable[[], None]) -> QImage:
        step()
        worker.finish()
        picture.motion.settle()
        return picture.image(pixels)

    return len(steps), map(frame, steps)


def _for_pillow(image: QImage) -> Image.Image:
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "RGBX")


def _in_256_colours(still: Image.Image) -> Image.Image:
    return still.quantize(256, Image.Quantize.FASTOCTREE)


class _Film(Image.Image):
    """Draws each frame as Pillow turns to it. All of them at once would take a gigabyte."""

    def __init__(self, frames: Iterator[Image.Image], count: int, progress: Progress) -> None:
        super().__init__()
        self.n_frames = count
        self._frames, self._progress, self._number = frames, progress, -1
        self.seek(0)

    def tell(self) -> int:
        return self._number

    def seek(self, frame: int) -> None:
        if frame >= self.n_frames:
            raise EOFError
        if frame > self._number:  # Pillow also winds back when it has finished
            self._progress(frame, self.n_frames)
            still, self._number = next(self._frames), frame
            self.im, self.palette = still.im, still.palette
            self._mode, self._size = still.mode, still.size
