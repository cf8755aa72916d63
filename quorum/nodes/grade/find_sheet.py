"""Find the class's printed sheet and its regions, from the blank or else from the stack of photos."""

import asyncio
from typing import TYPE_CHECKING, TypedDict

from quorum.nodes.stage import stage
from quorum.schemas.grade import GradeState, Page
from quorum.schemas.sheet import Region, Sheet, SheetPage
from quorum.tools.pages.kept_sheets import save_sheet
from quorum.tools.session import Session

if TYPE_CHECKING:
    from quorum.tools.pages.images.pixels import Pixels

_FEWEST_PHOTOS = 3


class Update(TypedDict, total=False):
    sheet: Sheet
    sheet_hash: str
    found_regions: list[Region]
    pages: dict[str, Page]


@stage
async def find_sheet(state: GradeState, session: Session) -> Update:
    """An earlier class's sheet is used as it is. With no blank and few photos, each is read alone."""
    sheet, pages = state.sheet, {}
    photos = {page.upload: page for page in state.pages.values() if page.upload}
    async with session.resources.processor_slots:
        if sheet and not sheet.pages:
            sheet = await _from_blank(sheet, session)
        elif not sheet and len(photos) >= _FEWEST_PHOTOS:
            sheet, placed = await _from_stack(list(photos.values()), session)
            pages = {
                at: page.model_copy(update=placed[page.upload])
                for at, page in state.pages.items()
                if page.upload in placed
            }
    if not sheet or not sheet.pages:
        return {}
    kept = await save_sheet(sheet, state.run.id, session.ledger)
    return {"sheet": sheet, "sheet_hash": kept, "found_regions": sheet.regions, "pages": pages}


async def _from_blank(sheet: Sheet, session: Session) -> Sheet:
    from quorum.tools.pages.images.pixels import from_url
    from quorum.tools.pages.sheets.blank import regions_on
    from quorum.tools.pages.sheets.squaring import squared

    pages, regions = [], []
    for number, upload in enumerate(sheet.uploads, 1):
        session.working("Reading the blank sheet", number - 1, len(sheet.uploads))
        pixels = await asyncio.to_thread(squared, from_url(await session.ledger.text(upload)))
        regions += await asyncio.to_thread(regions_on, pixels, number)
        pages.append(await _kept(pixels, session))
    return sheet.model_copy(update={"pages": pages, "regions": regions})


async def _from_stack(photos: list[Page], session: Session) -> tuple[Sheet, dict[str, dict[str, object]]]:
    """And where each photo lies on it, by the hash of its upload."""
    from quorum.tools.pages.images.pixels import from_url
    from quorum.tools.pages.sheets.sorting import pages_in_stack

    loop = asyncio.get_running_loop()

    def photo(at: int) -> "Pixels":
        fetching = asyncio.run_coroutine_threadsafe(session.ledger.text(photos[at].upload), loop)
        return from_url(fetching.result(timeout=60))

    session.working("Working out the sheet from the papers", 0, 1)
    found = await asyncio.to_thread(pages_in_stack, range(len(photos)), photo)
    pages, regions, placed = [], [], dict[str, dict[str, object]]()
    for number, page in enumerate(found, 1):
        pages.append(await _kept(page.pixels, session))
        regions += [
            e.model_copy(update={"page": number, "id": f"{number}.{at}"}) for at, e in enumerate(page.regions)
        ]
        for at, move in page.copies.items():
            placed[photos[at].upload] = {"sheet_page": number, "homography": move.ravel().tolist()}
    return Sheet(source="stack", pages=pages, regions=regions), placed


async def _kept(pixels: "Pixels", session: Session) -> SheetPage:
    from quorum.tools.pages.images.pixels import to_url

    url = await asyncio.to_thread(to_url, pixels, longest=max(pixels.shape))
    return SheetPage(picture=await session.ledger.keep(url), width=pixels.shape[1], height=pixels.shape[0])
