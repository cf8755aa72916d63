"""Keep a class's sheet beside its run, from where the next class can take it. It goes when the run does."""

from collections.abc import Sequence

from langgraph.store.base import BaseStore

from quorum.errors import InputError
from quorum.schemas.sheet import MOST_SHEET_PAGES, Sheet
from quorum.tools.models.ledger import Ledger
from quorum.tools.pages.uploads import REFERENCE, is_kept
from quorum.tools.pages.worksheets import Named, named_sources, pictures_in


async def saved_sheet(store: BaseStore, run_id: str) -> Sheet | None:
    item = await store.aget(("quorum", run_id, "sheet"), "sheet")
    return Sheet(**item.value) if item else None


async def save_sheet(sheet: Sheet, run_id: str, ledger: Ledger) -> str:
    """It gives the sheet's hash."""
    if ledger.store:
        await ledger.store.aput(("quorum", run_id, "sheet"), "sheet", sheet.model_dump(), index=False)
    return await ledger.keep(sheet.model_dump_json())


async def take_blank(sources: Sequence[Named], ledger: Ledger) -> Sheet:
    """A sheet whose pages are still to be read. Raises `InputError`."""
    uploads = []
    async for picture in pictures_in(sources):
        uploads.append(await ledger.keep(picture))
        if len(uploads) > MOST_SHEET_PAGES:
            raise InputError(f"A blank sheet may have {MOST_SHEET_PAGES} pages.")
    return Sheet(name=sources[0][0][:200], uploads=uploads)


async def admit_blank(blank: list[str], ledger: Ledger) -> Sheet | None:
    """For a graph's input, which may come from anyone: data URLs, or a reference into this very run."""
    if len(blank) == 1 and await is_kept(blank[0], ledger):
        return Sheet.model_validate_json(await ledger.text(blank[0].removeprefix(REFERENCE)))
    if not all(each.lstrip().startswith("data:") for each in blank):
        raise InputError("The graph takes the blank as data URLs. It reads no path and fetches no address.")
    return await take_blank(named_sources(blank), ledger) if blank else None
