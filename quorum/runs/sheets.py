"""The sheets of stored classes: to show one, and to use it for the next class."""

import base64
from collections.abc import AsyncIterator, Sequence

from quorum.errors import InputError, UnknownRun
from quorum.runs.catalogue import Catalogue, no_such_run
from quorum.schemas.runs import RunRecord
from quorum.schemas.sheet import Sheet, SheetSummary
from quorum.tools.models.ledger import Ledger
from quorum.tools.pages.kept_sheets import saved_sheet, take_blank
from quorum.tools.pages.uploads import REFERENCE
from quorum.tools.pages.worksheets import Named


async def sheet_of(catalogue: Catalogue, record: RunRecord) -> Sheet:
    if sheet := await saved_sheet(catalogue.storage.store, record.run_id):
        return sheet
    raise UnknownRun(f"Run {record.run_id} has no sheet. One needs a blank, or three copies of a page.")


async def picture_of(catalogue: Catalogue, record: RunRecord, page: int) -> tuple[bytes, str]:
    """And its media type."""
    pages = (await sheet_of(catalogue, record)).pages
    if not 1 <= page <= len(pages):
        raise UnknownRun(f"The sheet has no page {page}.")
    url = await Ledger(record.run_id, catalogue.storage.store).text(pages[page - 1].picture)
    kind, _, data = url.removeprefix("data:").partition(";base64,")
    return base64.b64decode(data), kind


async def summaries(catalogue: Catalogue, owner: str) -> list[SheetSummary]:
    return [
        SheetSummary(
            run_id=record.run_id,
            name=sheet.name or record.problem,
            created=record.created,
            pages=len(sheet.pages),
            questions=sum(each.kind != "name" for each in sheet.regions),
        )
        async for record, sheet in _all(catalogue, owner)
    ]


async def for_next_class(
    catalogue: Catalogue, record: RunRecord, blank: Sequence[Named], earlier: str
) -> str:
    """A reference for the graph's input. A blank that was used before comes with its regions as corrected."""
    ledger, source = Ledger(record.run_id, catalogue.storage.store), None
    if blank and earlier:
        raise InputError("Give a blank sheet or an earlier class's, not both.")
    if earlier:
        source = await catalogue.get(earlier)
        if record.owner != source.owner:
            raise no_such_run(earlier)
        sheet = await sheet_of(catalogue, source)
    else:
        sheet = await take_blank(blank, ledger)
        async for other, known in _all(catalogue, record.owner):
            if known.uploads == sheet.uploads:
                source, sheet = other, known
                break
    if source:
        for page in sheet.pages:
            await ledger.keep(await Ledger(source.run_id, catalogue.storage.store).text(page.picture))
    return REFERENCE + await ledger.keep(sheet.model_dump_json())


async def _all(catalogue: Catalogue, owner: str) -> AsyncIterator[tuple[RunRecord, Sheet]]:
    """Newest first."""
    for record in await catalogue.all("grade", owner):
        if sheet := await saved_sheet(catalogue.storage.store, record.run_id):
            yield record, sheet
