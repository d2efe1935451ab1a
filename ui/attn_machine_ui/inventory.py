"""What the picture is made of. Of two layers at one depth, the earlier is drawn first."""

from attn_machine_ui.controls.console import Console
from attn_machine_ui.controls.curtain import Curtains
from attn_machine_ui.controls.dimming import Dimming
from attn_machine_ui.controls.drawers import Drawers
from attn_machine_ui.controls.heading import Heading
from attn_machine_ui.controls.keyboard import Keyboard
from attn_machine_ui.controls.notice import Notice
from attn_machine_ui.controls.seal import Seal
from attn_machine_ui.controls.signboard import Signboard
from attn_machine_ui.desk_parts.arrows import Arrows
from attn_machine_ui.desk_parts.console import DeskConsole
from attn_machine_ui.desk_parts.dimensions import Dimensions
from attn_machine_ui.desk_parts.ledger import Ledger
from attn_machine_ui.desk_parts.matrices import Matrices
from attn_machine_ui.desk_parts.plate import Plate
from attn_machine_ui.desk_parts.strip import Strip
from attn_machine_ui.desk_parts.top import Top
from attn_machine_ui.desk_parts.why import Why
from attn_machine_ui.face_parts.bench import Bench
from attn_machine_ui.face_parts.crank import Crank
from attn_machine_ui.face_parts.doors import Doors
from attn_machine_ui.face_parts.glasses import Glasses
from attn_machine_ui.face_parts.note_tags import NoteTags
from attn_machine_ui.face_parts.thread import Thread
from attn_machine_ui.face_parts.type_row import TypeRow
from attn_machine_ui.lamp_parts.dials import Dials
from attn_machine_ui.lamp_parts.lamp_board import LampBoard
from attn_machine_ui.lamp_parts.piece_row import PieceRow
from attn_machine_ui.parts.brass_type import BrassType
from attn_machine_ui.parts.drum import Drum
from attn_machine_ui.parts.gaps import Gaps
from attn_machine_ui.parts.lifted_plate import LiftedPlate
from attn_machine_ui.parts.mlps import Mlps
from attn_machine_ui.parts.name_plates import NamePlates
from attn_machine_ui.parts.plinth import Plinth
from attn_machine_ui.parts.racks import Racks
from attn_machine_ui.parts.read_out import ReadOut
from attn_machine_ui.parts.threads import Threads
from attn_machine_ui.parts.tubes import Tubes

PARTS = (
    Plinth, BrassType, Tubes, Racks, LiftedPlate, Threads, Mlps, Gaps, ReadOut, Drum, NamePlates,
    Glasses, Crank, Doors, Thread, Bench, NoteTags, TypeRow,
    Top, Plate, Arrows, Ledger, Matrices, Strip, Dimensions, Why, DeskConsole,
    Dimming, Signboard, Heading, Seal, Notice, Console, Drawers, Keyboard, Curtains,
)  # fmt: skip

LAMP_BOARD_PARTS = (
    Glasses, LampBoard, Crank, Thread, Bench, Dials, PieceRow,
    Signboard, Heading, Seal, Notice, Console, Drawers, Keyboard, Curtains,
)  # fmt: skip
