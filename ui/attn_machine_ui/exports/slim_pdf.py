"""Makes the large images of Qt's PDFs smaller, since Qt has no setting for their quality.

The file passes through piece by piece, so it is never in memory as a whole.
"""

import io
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

QUALITY = 80  # of 100; Qt's own is 94
WORTH_SLIMMING = 4_000  # bytes
MOST_PIXELS = 1920 * 1080  # a larger image is halved, which leaves it as fine as the screen's

# Qt writes an image's length after it, as an object of its own.
_JPEG = re.compile(
    rb"/Width \d+\n/Height \d+\n(?P<entries>(?:/.*\n)*?/Filter /DCTDecode\n>>\nstream\r?\n)"
    rb"(?P<data>(?s:.*?))(?P<ending>\r?\nendstream\nendobj\n\d+ 0 obj\n)(?P<length>\d+)"
)
_OFFSET = re.compile(rb"^\d{10}(?= 00000 n)|(?<=^startxref\n)\d+", re.MULTILINE)
_TABLE_OF_OFFSETS = re.compile(rb"\nxref\n0 \d+\n0000000000 65535 f")


def slimmed(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Each piece must hold whole objects."""
    read = 0
    # From each of these places in Qt's file on, everything comes so many bytes sooner.
    places, savings = [0], [0]

    def slim(image: re.Match[bytes]) -> bytes:
        if len(image["data"]) < WORTH_SLIMMING:
            return image[0]
        width, height, data = _smaller(image["data"])
        if len(data) >= len(image["data"]):
            return image[0]
        stream = b"/Width %d\n/Height %d\n" % (width, height) + image["entries"] + data
        places.append(read + image.end("data"))
        savings.append(savings[-1] + image.end("data") - image.start() - len(stream))
        return stream + image["ending"] + _in_place_of(image["length"], len(data))

    def moved(offset: re.Match[bytes]) -> bytes:
        old = int(offset[0])
        return _in_place_of(offset[0], old - savings[bisect_right(places, old) - 1])

    for piece in pieces:
        table = _TABLE_OF_OFFSETS.search(piece)
        objects = table.start() if table else len(piece)
        yield _JPEG.sub(slim, piece[:objects]) + _OFFSET.sub(moved, piece[objects:])
        read += len(piece)


def _in_place_of(digits: bytes, number: int) -> bytes:
    """With as many digits, so that nothing after it moves."""
    return b"%0*d" % (len(digits), number)


def _smaller(jpeg: bytes) -> tuple[int, int, bytes]:
    from PIL.JpegImagePlugin import JpegImageFile  # Pillow is slow to load

    image, file = JpegImageFile(io.BytesIO(jpeg)), io.BytesIO()
    if image.width * image.height > MOST_PIXELS:
        image.draft(None, (image.width // 2, image.height // 2))
    # The tubes' bands are thin, and would turn grey if colour were kept more coarsely.
    image.save(file, "JPEG", quality=QUALITY, subsampling="4:4:4", optimize=True)
    return image.width, image.height, file.getvalue()
