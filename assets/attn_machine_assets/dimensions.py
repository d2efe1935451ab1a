"""The sizes on which the foundry, which shades the parts, and the window must agree.

A unit is a pixel of a 1920 × 1080 picture. The projection is oblique: x runs right and z up, both
at true size. The third axis runs away from the viewer and is measured as `rise`, the distance that
it moves a point up the picture; each unit of rise also moves it `SHEAR` to the right.
"""

SHEAR = 0.48

BED_WIDTH = 1026
BED_LENGTH = 640  # the rise at which the tubes end
WIDEST_PITCH = 54  # one letter's share of the bed; the parts for a letter are baked at this size
TUBE_Z = 14
TUBE_RADIUS = 14.5
DECK_MARGIN = 64  # of walnut on either side of the bed

SORT_RISE = 6
SORT_Z = (4, 60)

RACK_SLOTS = 4
RACK_SPACING = 12
RAIL_Z = 32

BARREL_RADIUS = 26
BARREL_Z = 28
CUTAWAY_WIDTH = 860

PLATE_HEIGHT = 88
PLATE_MARGIN = 30  # by which the lifted plate overhangs the bed
DIAL_RADIUS = 24

VIALS = 30
VIAL_PITCH = 34.6
VIAL_FIRST_X = 8
VIAL_RISE = 6  # behind the cabinet's front
VIAL_Z = (66, 158)
VIAL_RADIUS = 11.5

DRUM_RADIUS = 96
DRUM_PAPER_Z = (30, 196)

KEY_SIZE = 56
BUTTON_WIDTH = 160

DESK_SIZE = (1372, 872)
DESK_PLATE_WIDTH, DESK_PLATE_HEIGHT = 600, 124

# The cabinet's loose fittings are seen from the front. These are offsets in the picture from a
# sprite's origin, with y running down; a rectangle is left, top, width, height.
FACE_TILT = 0.16  # a level circle is drawn this much as high as it is wide

FACE_SORT_WIDTH = 104  # with the gap to its neighbours
FACE_SORT_HEIGHT = 116  # of its face
FACE_BLANK_HEIGHT = 30

FACE_HANDLE_CENTRE = -62
FACE_HANDLE_RADIUS = 38

FACE_CRANK_DROP = 382  # from the axle down to the foot of the type
FACE_CRANK_RADIUS = 125
FACE_CRANK_THROW = 112  # from the axle to the grip's centre
FACE_GRIP_RADIUS = 30

FACE_DOOR_SIZE = (380, 400)  # above the origin
FACE_DOOR_OPENING = (-166, -376, 332, 372)  # its top is a half circle

LAMP_RADIUS = 12

# The cabinet's case is seen square on. A size is the width and height of a part's solid body, and
# a rectangle is left, top, width, height from its origin. Long parts are cut, never stretched.
CASE_CUT = 90  # from the right end of a long part's body to where it may be cut
CASE_CORNICE = (1880, 46)
CASE_CHANNEL = (50, 15, 1780, 16)  # in the cornice
CASE_POST = (44, 760)
CASE_PLINTH = (1880, 100)
CASE_PLINTH_PANEL = (90, 30, 1700, 62)
CASE_RAIL = (1800, 6)
CASE_SHELF = (1800, 96)
CASE_BARREL = (1800, 40)
CASE_HOOP = (8, 44)
CASE_CELL = (56, 46)
CASE_WINDOW = (1800, 300)
CASE_LINING = (48, 20, 1704, 260)  # in the window
CASE_BAFFLE = (1800, 84)
CASE_COLLAR = (46, 12)
CASE_FUNNEL = (92, 58)
CASE_FUNNEL_FOOT = 40
CASE_TAG = (56, 60)
CASE_ROD = (120, 300)
CASE_ROD_CAP = 10
CASE_BOARD = (420, 760)
CASE_BOARD_FRAME = 22

CASE_DIAL_RADIUS, CASE_DIAL_FACE = 38, 32
CASE_DIAL_SWING = 140  # degrees from straight up, which an endless score would reach
CASE_DIAL_KNEE = 20  # a score s points to CASE_DIAL_SWING * s / hypot(s, CASE_DIAL_KNEE)
CASE_GAUGE_RADIUS, CASE_GAUGE_FACE = 104, 92
CASE_GAUGE_SWING = 120  # degrees to either side of straight up
CASE_HANDLE_RADIUS = 27
CASE_BEAD_RADIUS = 32
CASE_LENS_RADIUS = 50  # of its glass
CASE_LENS_REACH = 150  # from its centre to the end of its handle

CASE_GLASSES = 5
CASE_GLASS_PITCH = 150
CASE_GLASS_RADIUS = 34  # of the liquid
CASE_GLASS_HEIGHT = 340  # from empty to full
CASE_GLASS_FOOT, CASE_GLASS_CAP = 18, 24
CASE_STAND = (780, 64)
CASE_STAND_PANEL = (14, 8, 752, 50)
CASE_FAN = (640, 22)
