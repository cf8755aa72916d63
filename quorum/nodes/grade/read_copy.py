"""Read one photo against the class's sheet."""

import asyncio
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from quorum.nodes.grade.readings import from_found, place_of
from quorum.schemas.grade import Page, PageReading
from quorum.schemas.sheet import MOST_SHEET_PAGES, Sheet
from quorum.tools.session import Session

if TYPE_CHECKING:
    from quorum.tools.pages.images.pixels import Pixels
    from quorum.tools.pages.sheets.align import Print

_PRINTED = {"problem", "instruction", "problem_confidence", "has_diagram", "unit"}


@dataclass(frozen=True)
class OnSheet:
    reading: PageReading
    picture: str
    """The photo in the sheet's frame, as a data URL."""
    homography: list[float]
    crops: dict[str, "Pixels"]
    """The ink of each written answer, by its region's id."""


async def on_sheet(page: Page, sheet: Sheet, session: Session) -> OnSheet | None:
    """None if it is no copy of any of the sheet's pages."""
    wanted = [page.sheet_page] if page.sheet_page else range(1, len(sheet.pages) + 1)
    async with session.resources.processor_slots:
        pictures = {at: await session.ledger.text(sheet.pages[at - 1].picture) for at in wanted}
        return await asyncio.to_thread(_read, await session.ledger.text(page.upload), page, sheet, pictures)


@lru_cache(MOST_SHEET_PAGES)
def _print_at(url: str) -> "Print":
    from quorum.tools.pages.images.pixels import from_url
    from quorum.tools.pages.sheets.align import Print

    return Print(from_url(url))


def _read(upload: str, page: Page, sheet: Sheet, pictures: dict[int, str]) -> OnSheet | None:
    import numpy as np

    from quorum.tools.pages.images.pixels import from_url, to_url
    from quorum.tools.pages.sheets.align import aligned, laid_over
    from quorum.tools.pages.sheets.copies import read_copy

    photo, prints = from_url(upload), [_print_at(each) for each in pictures.values()]
    known = np.reshape(page.homography, (3, 3)) if page.homography else None
    laid = aligned(photo, prints) if known is None else laid_over(photo, prints[0], known)
    if laid is None:
        return None
    number, printed = list(pictures)[laid.page], prints[laid.page]
    regions = [each for each in sheet.regions if each.page == number]
    copy = read_copy(laid, printed, regions, from_stack=sheet.source == "stack")
    if copy.is_another_version:
        return None
    questions = [
        from_found(found, "ocr", printed.extent).model_copy(
            update=region.model_dump(include=_PRINTED)
            | {"region": region.id, "choices": {each.label: each.text for each in region.choices}}
        )
        for region, found in copy.answers
    ]
    reading = PageReading(
        name=copy.name,
        has_name_field=copy.name_box is not None,
        name_box=place_of(copy.name_box, printed.extent),
        questions=questions,
        sheet_page=number,
    )
    picture = to_url(laid.pixels, longest=1800, photo=True)
    return OnSheet(reading, picture, page.homography or laid.homography.ravel().tolist(), copy.crops)
