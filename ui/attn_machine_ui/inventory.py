"""What the picture is made of, besides the cabinet and the cards.

Of two layers at one depth, the earlier is drawn first.
"""

from attn_machine_ui.cabinet.doors import Doors
from attn_machine_ui.controls.composing import Composing
from attn_machine_ui.controls.console import Console
from attn_machine_ui.controls.curtain import Curtains
from attn_machine_ui.controls.drawers import Drawers
from attn_machine_ui.controls.heading import Heading
from attn_machine_ui.controls.keyboard import Keyboard
from attn_machine_ui.controls.notice import Notice
from attn_machine_ui.controls.seal import Seal
from attn_machine_ui.controls.signboard import Signboard
from attn_machine_ui.controls.slide import Slide
from attn_machine_ui.desk_parts.arrows import Arrows
from attn_machine_ui.desk_parts.console import DeskConsole
from attn_machine_ui.desk_parts.dimensions import Dimensions
from attn_machine_ui.desk_parts.ledger import Ledger
from attn_machine_ui.desk_parts.matrices import Matrices
from attn_machine_ui.desk_parts.plate import Plate
from attn_machine_ui.desk_parts.strip import Strip
from attn_machine_ui.desk_parts.top import Top
from attn_machine_ui.desk_parts.why import Why
from attn_machine_ui.parts.brass_type import BrassType
from attn_machine_ui.parts.gaps import Gaps
from attn_machine_ui.parts.lifted_plate import LiftedPlate
from attn_machine_ui.parts.mlps import Mlps
from attn_machine_ui.parts.name_plates import NamePlates
from attn_machine_ui.parts.plinth import Plinth
from attn_machine_ui.parts.racks import Racks
from attn_machine_ui.parts.read_out import ReadOut
from attn_machine_ui.parts.threads import Threads
from attn_machine_ui.parts.tubes import Tubes
from attn_machine_ui.staging.drum import Drum

OF_THE_SMALL_MACHINE = (
    Plinth, BrassType, Tubes, Racks, LiftedPlate, Threads, Mlps, Gaps, ReadOut, Drum, NamePlates,
    Doors,
    Top, Plate, Arrows, Ledger, Matrices, Strip, Dimensions, Why, DeskConsole,
)  # fmt: skip
CONTROLS = Signboard, Slide, Heading, Seal, Notice, Console, Drawers, Keyboard, Composing, Curtains
