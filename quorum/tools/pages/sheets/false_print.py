"""In a sheet that is worked out from the stack, a stroke that all pupils write alike can pass for print."""

from quorum.core.marking.boxes import Box, apart
from quorum.schemas.sheet import Region
from quorum.tools.pages.images.ink import box_of
from quorum.tools.pages.images.pixels import Pixels
from quorum.tools.pages.sheets.align import Print
from quorum.tools.pages.sheets.sharing import Place, share
from quorum.tools.pages.sheets.writing import in_pixels

_MOST_STRAYS = 5
"""More are a dotted line."""


def without_stray_strokes(pixels: Pixels, page: Print, regions: list[Region]) -> Pixels:
    """Give back to the pupils a lone dash or point in an answer's place, and scraps on the line for the name.

    A minus, a point or a fraction's bar that really is printed there belongs to the answer just as much.
    """
    pixels, size = pixels.copy(), page.size
    characters = [box for box in page.marks if 0.25 * size < box.width < 3 * size or box in page.characters]
    for region in (each for each in regions if each.kind in ("answer", "name")):
        place = in_pixels(region.box, page.extent)
        low = [box for box in page.marks if share(box, place) > 0.9 and box.height < 0.6 * size]
        for box in low if len(low) <= _MOST_STRAYS else ():
            is_point = max(box.width, box.height) < 0.25 * size
            is_dash = 2 * box.height < box.width < place.width / 3 and box.y < place.bottom - size / 2
            is_lone = not any(other != box and apart(box, other) < size / 2 for other in characters)
            if is_lone and (box.width < size if region.kind == "name" else is_point or is_dash):
                box.grown(1 if is_point else 2).cut(pixels)[:] = 255
    return pixels


def may_hold_writing(page: Print, place: Place, size: float) -> bool:
    """Whether print stands where the next character of this answer would. `size` is the pupil's."""
    if place.region.choices or place.region.kind == "fraction":
        return False
    inside = [box for box in page.marks if share(box, place.box) > 0.9]
    small = [box for box in inside if max(box.width, box.height) < 1.5 * size]  # the rest is ruling
    dots = [box for box in small if max(box.width, box.height) < 0.2 * size]
    strokes = [box for box in small if box not in dots and not _is_half_an_equals_sign(box, small, size)]
    if not place.marks:
        return place.region.kind == "answer" and bool(strokes)
    written, reach = box_of(place.marks), round(size)
    after = 0 if place.region.unit else reach
    zone = Box(written.left - reach, written.top, written.right + after, written.bottom - round(0.15 * size))
    if any(zone.top < box.y < zone.bottom and share(box, zone) > 0 for box in strokes):
        return True
    # Several dots are a dotted line, and one among the digits is a point.
    near = [box for box in dots if written.grown(size).holds(box.x, box.y)]
    return len(near) == 1 and written.left < near[0].x < written.right


def _is_half_an_equals_sign(box: Box, others: list[Box], size: float) -> bool:
    return box.width > 2 * box.height and any(
        max(abs(box.left - other.left), abs(box.right - other.right)) <= 3
        and 0 < abs(box.y - other.y) < 0.4 * size
        for other in others
    )
