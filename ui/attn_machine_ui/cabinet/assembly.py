"""The parts that a cabinet is made of."""

from attn_machine_ui.cabinet.abacus import Abacus
from attn_machine_ui.cabinet.answer_path import AnswerPath, SecondRow
from attn_machine_ui.cabinet.base import CabinetPart
from attn_machine_ui.cabinet.bay_drum import BayDrum
from attn_machine_ui.cabinet.blame import BlameLight
from attn_machine_ui.cabinet.books import Books
from attn_machine_ui.cabinet.case import Case
from attn_machine_ui.cabinet.chat.curve import ForgettingCurve
from attn_machine_ui.cabinet.chat.page import ChatPage
from attn_machine_ui.cabinet.chat.threads import ChatThreads
from attn_machine_ui.cabinet.chat.tray import ChatTray
from attn_machine_ui.cabinet.clocks import ClockFaces
from attn_machine_ui.cabinet.crank import Crank
from attn_machine_ui.cabinet.dials import Dials
from attn_machine_ui.cabinet.game_tray import GameTray, TallyBoard
from attn_machine_ui.cabinet.gauges import Gauges
from attn_machine_ui.cabinet.glasses import Glasses
from attn_machine_ui.cabinet.handles import Handles
from attn_machine_ui.cabinet.lamp_board import LampBoard
from attn_machine_ui.cabinet.layout import CaseLayout
from attn_machine_ui.cabinet.leaves import LongLens, Senses
from attn_machine_ui.cabinet.lens import Lens
from attn_machine_ui.cabinet.levers import Levers
from attn_machine_ui.cabinet.needles import Needles
from attn_machine_ui.cabinet.neighbours import Neighbours
from attn_machine_ui.cabinet.plinth import Plinth
from attn_machine_ui.cabinet.query import Query
from attn_machine_ui.cabinet.rack_fittings import FirstSwitch, Studs
from attn_machine_ui.cabinet.rate_dial import RateDial
from attn_machine_ui.cabinet.rods import Rods
from attn_machine_ui.cabinet.storey_fronts import StoreyFronts
from attn_machine_ui.cabinet.tags import Tags
from attn_machine_ui.cabinet.threads import Threads
from attn_machine_ui.cabinet.towers import Towers
from attn_machine_ui.cabinet.tubes import Tubes
from attn_machine_ui.cabinet.twins import Twins
from attn_machine_ui.cabinet.type_rows import LetterRow, PieceRow
from attn_machine_ui.staging.part import Context

OF_EVERY_MACHINE = Tubes, StoreyFronts, Dials, Needles, Rods, Query, Case, Glasses, Crank
OF_THE_SMALL_MACHINE = LetterRow, Tags, Handles, Gauges, BayDrum, Lens, Twins
OF_LEARNING = BlameLight, RateDial, Books
OF_THE_GAME = Abacus, GameTray, TallyBoard
OF_A_DEEP_MACHINE = PieceRow, LampBoard, AnswerPath, SecondRow
OF_A_STUDENT = Levers, Studs, FirstSwitch, ClockFaces, Neighbours, LongLens, Senses
OF_A_CHATBOT = ChatPage, ChatThreads, ChatTray, ForgettingCurve


def cabinet_parts(context: Context, layout: CaseLayout) -> list[CabinetPart]:
    """Of two parts at one depth, the earlier is drawn first and is also touched first."""
    small = *OF_THE_SMALL_MACHINE, *OF_LEARNING, *OF_THE_GAME
    chat = OF_A_CHATBOT if context.state.machine.tokenizer.frame else ()
    own = small if context.state.drawn_whole else (*OF_A_DEEP_MACHINE, *OF_A_STUDENT, *chat)
    kinds: tuple[type[CabinetPart], ...] = *OF_EVERY_MACHINE, *own
    parts = [kind(context, layout) for kind in kinds]
    parts += [Threads(context, layout, n) for n in range(len(layout.reading.storeys))]
    return [Plinth(context, layout), *parts, Towers(context, layout, lambda: parts)]
