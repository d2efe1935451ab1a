"""`python -m foundry [NAME…]` bakes the named sprites, or all of them; `fonts` cuts the fonts."""

import json
import sys

from attn_machine_assets import ICON, SPRITES
from foundry import cabinetry, case, face, mechanism
from foundry.fonts import cut_fonts
from foundry.icon import draw_icon
from foundry.shading import shade

CASTINGS = cabinetry.CASTINGS | mechanism.CASTINGS | face.CASTINGS | case.CASTINGS
INDEX = SPRITES / "index.json"


def bake(name: str) -> None:
    sprite = shade(CASTINGS[name]())
    sprite.image.save(SPRITES / f"{name}.webp", quality=92, alpha_quality=100, method=5)
    boxes = json.loads(INDEX.read_text()) if INDEX.exists() else {}
    boxes[name] = sprite.box
    lines = [f' "{key}": {list(boxes[key])}' for key in CASTINGS if key in boxes]
    INDEX.write_text("{\n" + ",\n".join(lines) + "\n}\n")


for wanted in sys.argv[1:] or [*CASTINGS, "icon"]:
    if wanted == "fonts":
        cut_fonts()
    elif wanted == "icon":
        draw_icon().save(ICON)
    else:
        bake(wanted)
    print(wanted, flush=True)
