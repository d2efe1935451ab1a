import json

import numpy as np
import pytest
from PIL import Image

from attn_machine_assets import SPRITES
from foundry import cabinetry, case, face, mechanism
from foundry.shading import shade

CASTINGS = cabinetry.CASTINGS | mechanism.CASTINGS | face.CASTINGS | case.CASTINGS
BOXES = json.loads((SPRITES / "index.json").read_text())


def test_the_foundry_and_the_shipped_sprites_list_the_same_parts():
    shipped = {path.stem for path in SPRITES.glob("*.webp")}
    assert shipped == set(BOXES) == set(CASTINGS)


@pytest.mark.parametrize("name", ["pin", "tab", "collar", "face-crank-grip", "case-rail"])
def test_the_foundry_bakes_what_is_shipped(name):
    sprite = shade(CASTINGS[name]())
    assert list(sprite.box) == BOXES[name]
    with Image.open(SPRITES / f"{name}.webp") as shipped:
        ours, theirs = (np.asarray(image.convert("RGBa"), int) for image in (sprite.image, shipped))
    assert np.abs(ours - theirs).mean() < 4
