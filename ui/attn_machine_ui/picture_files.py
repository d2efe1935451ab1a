"""An instructor's picture files, made upright, opaque and no larger than a screen can use.

A lesson may come from a stranger. So it can name only files in or under its own folder, and only
formats that hold plain pixels are opened: SVG, PDF and PostScript can refer to other files.
"""

import io
import os
import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from attn_machine.errors import InputError
from attn_machine.files import read_bytes, size_of

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = "PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"
SUFFIXES = ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff"
LIMIT_MB, MOST_MEGAPIXELS = 50, 64
LONGEST_SIDE = 3840  # pixels
PALEST_INK = 200  # of 255
WHITE, DARK = "#ffffff", "#0d1517"


def picture_in(folder: Path, name: str) -> "Image":
    """Read the picture that a lesson in this folder names."""
    path = folder / name
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise _fault(path, "outside", "is a link to a file outside the lesson's folder")
    return read_picture(path)


def version_of(folder: Path, name: str) -> tuple[int, int] | None:
    """It changes whenever the picture's file does."""
    with suppress(OSError):
        about = (folder / name).stat()
        return about.st_mtime_ns, about.st_size
    return None


def read_picture(path: Path) -> "Image":
    from PIL import Image, ImageOps, UnidentifiedImageError  # Pillow is slow to load.

    if not os.path.exists(path):
        raise _fault(path, "missing", "does not exist")
    if size_of(path, "picture") > LIMIT_MB * 10**6:
        raise _fault(path, "too_large", f"is too large: the limit is {LIMIT_MB} MB")
    file = io.BytesIO(read_bytes(path, "picture", LIMIT_MB))
    try:
        with warnings.catch_warnings(action="ignore"):  # They are of its size, or of odd tags.
            image = Image.open(file, formats=FORMATS)
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
            ImageOps.exif_transpose(image, in_place=True)
            return _for_the_screen(image)
    except UnidentifiedImageError as error:
        cause = "is not a PNG, JPEG, GIF, WebP, BMP or TIFF file: save it as a PNG"
        raise _fault(path, "not_a_picture", cause) from error
    except Image.DecompressionBombError as error:
        cause = f"has too many pixels: the limit is {MOST_MEGAPIXELS} million"
        raise _fault(path, "too_many_pixels", cause) from error
    except Exception as error:  # Pillow's decoders raise many kinds of error for a damaged file.
        raise _fault(path, "damaged", f"is damaged or incomplete: {error}") from error


def _fault(path: Path, reason: str, cause: str) -> InputError:
    return InputError(f"the picture {path} {cause}", reason, path.name)


def _for_the_screen(image: "Image") -> "Image":
    from PIL import Image, ImageCms, ImageStat

    profile, is_clear = image.info.get("icc_profile"), image.has_transparency_data
    if image.mode.startswith("I;16"):  # Pillow would cut these off at 255, and not scale them.
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    if is_clear or image.mode not in ("RGB", "CMYK"):
        image = image.convert("RGBA" if is_clear else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    if is_clear:  # A formula on a clear ground must be legible in either theme.
        ink = ImageStat.Stat(image.convert("L"), image.getchannel("A"))
        is_pale = ink.count[0] and ink.extrema[0][0] > PALEST_INK
        ground = Image.new("RGBA", image.size, DARK if is_pale else WHITE)
        image = Image.alpha_composite(ground, image).convert("RGB")
    if profile:
        with suppress(ImageCms.PyCMSError):  # With an unusable one, the colours are taken as sRGB.
            srgb = ImageCms.createProfile("sRGB")
            shown = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB")
            image = shown or image
    image = image.convert("RGB")
    image.info = {}
    return image
