"""Qt writes an image into an SVG each time that it is drawn. This keeps one copy of each."""

import re

_IMAGE = re.compile(
    rb'<image x="(?P<x>[^"]*)" y="(?P<y>[^"]*)" width="(?P<width>[^"]*)" '
    rb'height="(?P<height>[^"]*)" (?P<rest>[^>]*)/>'
)


def with_shared_images(svg: bytes) -> bytes:
    numbers: dict[tuple[bytes, ...], int] = {}

    def use(image: re.Match[bytes]) -> bytes:
        number = numbers.setdefault(image.group("width", "height", "rest"), len(numbers))
        return b'<use x="%s" y="%s" xlink:href="#image%d"/>' % (image["x"], image["y"], number)

    drawing = _IMAGE.sub(use, svg)
    images = b"".join(
        b'<image id="image%d" width="%s" height="%s" %s/>\n' % (number, width, height, rest)
        for (width, height, rest), number in numbers.items()
    )
    return drawing.replace(b"</defs>", images + b"</defs>", 1)
