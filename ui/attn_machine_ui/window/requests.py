"""What the picture asks of the window: files to save, the clipboard, and training runs."""

import secrets
from dataclasses import replace

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from attn_machine.desk.exercise import SEEDS
from attn_machine.errors import InputError
from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.export_sizes import SIZES, USUAL_SIZE
from attn_machine.exhibit.last_action import Refusal, Success
from attn_machine.exhibit.state import MachineState
from attn_machine.files import unused_path
from attn_machine.model.generation import Writer
from attn_machine.store.catalogue import GPT2
from attn_machine.store.gpt2 import export_gpt2
from attn_machine_ui.action_table.action import WindowRequest
from attn_machine_ui.exports import numbers, pictures
from attn_machine_ui.exports.order import PictureOrder
from attn_machine_ui.exports.worksheet_order import Answers, WorksheetOrder
from attn_machine_ui.narration.snippet import python_for
from attn_machine_ui.user_files.folders import documents_folder, from_home
from attn_machine_ui.user_files.lesson_models import downloads_held, lacking, let_go
from attn_machine_ui.window.children.grower import Grower
from attn_machine_ui.window.children.saver import Saver, save

STEMS = {"png": "picture", "pdf": "page", "svg": "chart"}


def _stem_for(order: PictureOrder) -> str:
    if order.play or order.all_stops:
        return order.play or "slides"
    return "figure" if order.bare else STEMS[order.suffix]


def _leave_slow_machines_behind(copy: MachineState) -> None:
    """The child would spend seconds opening one that is not in the picture."""
    shown = copy.machine
    stops = (
        replace(stop, machine=shown) if stop.machine.is_slow else stop for stop in copy.venue.lesson
    )
    copy.library.drop([each for each in copy.library.values() if each.is_slow and each != shown])
    copy.first_machine, copy.venue = shown, replace(copy.venue, lesson=tuple(stops))


class Requests:
    def __init__(self, state: MachineState, window: QWidget) -> None:
        self._state = state
        self.grower = Grower(state, window)
        self.saver = Saver(state, window)

    def run(self, request: WindowRequest, detail: str) -> None:
        """Nothing is ever saved, copied or started from a kiosk."""
        try:
            if not self._state.venue.kiosk:
                self._run(request, detail)
        except InputError as error:
            actions.tell(self._state, refusal=Refusal.FAILED, detail=str(error))

    def _run(self, request: WindowRequest, suffix: str) -> None:
        state, scene = self._state, self._state.scene
        match request:
            case WindowRequest.SAVE_PICTURE:
                order = self._picture_order(suffix)
                lacks = lacking(state.venue) if order.all_stops else []
                told = Refusal.GPT2_LEFT_OUT if lacks == [GPT2] else Refusal.STOPS_LEFT_OUT
                self.saver.start(_stem_for(order), order, told if lacks else None)
            case WindowRequest.STOP_SAVING:
                self.saver.cancel()
            case WindowRequest.SAVE_NUMBERS:
                save(
                    state, "numbers", {"csv": numbers.as_csv(state), "json": numbers.as_json(state)}
                )
            case WindowRequest.WORKSHEET | WindowRequest.EXERCISE | WindowRequest.CLASS_SET:
                self.saver.start(request.name.lower().replace("_", "-"), self._worksheets(request))
            case WindowRequest.COPY:
                order = self._picture_order("png")
                image = pictures.as_image(order.state, order.size, order.bare)
                QGuiApplication.clipboard().setImage(image)
                actions.tell(state, Success.COPIED)
            case WindowRequest.COPY_PYTHON:
                QGuiApplication.clipboard().setText(python_for(state))
                actions.tell(state, Success.COPIED)
            case WindowRequest.EXPORT_GPT2:
                folder = unused_path(documents_folder(), "gpt2", "")
                export_gpt2(state.weights, folder, state.edit)
                actions.tell(
                    state,
                    Success.SAVED,
                    Refusal.AIMS_LEFT_OUT if scene.inputs.is_steered else None,
                    detail=from_home(folder),
                )
            case WindowRequest.CHOOSE_BOOKS:
                self.grower.choose_books()
            case WindowRequest.GROW:
                self.grower.start([])
            case WindowRequest.STOP_GROWING:
                self.grower.stop()

    def _picture_order(self, suffix: str) -> PictureOrder:
        """The export card's choices apply, or its defaults if it is shut."""
        scene = self._state.scene
        card = scene.top_card if isinstance(scene.top_card, cards.Export) else cards.Export()
        around = replace(scene.surroundings, theme=card.theme_beside(scene.surroundings.theme))
        size = SIZES[USUAL_SIZE] if suffix in ("pdf", "svg", "pptx") else card.pixels
        state = self._state.snapshot(around)
        if card.all_stops:  # The child opens each download when it comes to that one's stops.
            state.writer = Writer(state.dice)
            let_go(state, downloads_held(state))
        else:
            _leave_slow_machines_behind(state)
        return PictureOrder(state, suffix, size, card.bare, card.all_stops, card.play)

    def _worksheets(self, request: WindowRequest) -> WorksheetOrder:
        scene, card = self._state.scene, self._state.scene.top_card
        assert isinstance(card, cards.Worksheet)
        return WorksheetOrder(
            scene.sheet,
            scene.surroundings.language,
            card.paper,
            None if request == WindowRequest.WORKSHEET else secrets.randbelow(SEEDS),
            card.students if request == WindowRequest.CLASS_SET else None,
            Answers.APART if card.apart else Answers.AT_THE_END,
            shows_seed=not card.apart,
        )
