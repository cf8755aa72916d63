"""Sort a stack of photos into copies of printed pages, when no blank was given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

from quorum.core.marking.layout import number_order
from quorum.schemas.sheet import MOST_SHEET_PAGES, Region
from quorum.tools.pages.images.pixels import Pixels
from quorum.tools.pages.sheets.align import Aligned, Features, Print, aligned, homography
from quorum.tools.pages.sheets.blank import regions_on
from quorum.tools.pages.sheets.false_print import without_stray_strokes
from quorum.tools.pages.sheets.sharing import shared_out
from quorum.tools.pages.sheets.stack import FEWEST_COPIES, MOST_COPIES, shared_print
from quorum.tools.pages.sheets.writing import pupils_ink

_MOST_FAILURES = 4
"""After so many photos of which there are too few copies, the rest are read alone."""
_MOST_MISSING = 0.04


@dataclass(frozen=True)
class SharedPage:
    pixels: Pixels
    regions: list[Region]
    copies: dict[int, Pixels]
    """The homography of each photo that is a copy of it."""


def pages_in_stack(numbers: Sequence[int], photo: Callable[[int], Pixels]) -> list[SharedPage]:
    """In the order of their questions. Photos are fetched one at a time, so a large class fits in memory."""
    features = cache(lambda number: Features.of(photo(number)))
    left, found, failures = list(numbers), list[SharedPage](), 0
    while len(left) >= FEWEST_COPIES and failures < _MOST_FAILURES and len(found) < MOST_SHEET_PAGES:
        first, *others = left
        fits = ((at, fit) for at in others if (fit := homography(features(at), features(first))))
        # Another page of the paper may share its heading, but a copy shares more.
        best = sorted(islice(fits, 4 * MOST_COPIES), key=lambda each: -each[1][1])[: MOST_COPIES - 1]
        page = None
        if len(best) + 1 >= FEWEST_COPIES:
            pixels = shared_print(photo(first), [(photo(at), move) for at, (move, _) in best])
            free = [at for at in numbers if not any(at in each.copies for each in found)]
            page = None if pixels is None else _with_copies(pixels, free, photo, features)
        if page:
            found.append(page)
        failures += page is None
        left = [at for at in left if at not in page.copies] if page else others
    return sorted(
        found, key=lambda page: min(number_order(e.number) for e in page.regions if e.kind != "name")
    )


def _with_copies(
    pixels: Pixels, numbers: list[int], photo: Callable[[int], Pixels], features: Callable[[int], Features]
) -> SharedPage | None:
    pixels = np.ascontiguousarray(pixels)
    regions = regions_on(pixels, 1)
    page = Print(pixels := without_stray_strokes(pixels, Print(pixels), regions))
    asked = {each.id for each in regions if each.kind != "name"}
    unanswered, copies = set(asked), {}
    for number in numbers if asked else ():
        laid = aligned(photo(number), [page], features(number))
        if laid and len(laid.missing) <= _MOST_MISSING * len(page.characters):
            copies[number] = laid.homography
            if unanswered and len(copies) <= MOST_COPIES:
                unanswered -= _answered(laid, page, regions)
    # Where nobody seems to have written, all may have written alike. Photos of one paper do so everywhere.
    if len(copies) < FEWEST_COPIES or 2 * len(unanswered) > len(asked):
        return None
    regions = [e for e in regions if not (e.id in unanswered and e.number.startswith("?"))]  # a stray line
    doubted = [e.model_copy(update={"problem_confidence": 0.0}) if e.id in unanswered else e for e in regions]
    return SharedPage(pixels, doubted, copies)


def _answered(laid: Aligned, page: Print, regions: list[Region]) -> set[str]:
    return {each.region.id for each in shared_out(pupils_ink(laid, page), regions) if each.marks}
