"""Read one page, against the class's sheet or alone. Hosted readers are used only if the teacher asked."""

import asyncio
import time
from typing import TYPE_CHECKING, TypedDict

from quorum.errors import QuorumError
from quorum.nodes.grade.hosted import crops_by_mathpix, crops_by_model, reading_role
from quorum.nodes.grade.read_copy import OnSheet, on_sheet
from quorum.nodes.grade.readings import from_found, with_hosted
from quorum.nodes.stage import stage
from quorum.nodes.vision.readers import NAMES
from quorum.schemas.grade import Page, PageReading, PageTask, QuestionReading
from quorum.schemas.gradebook import SheetReader
from quorum.schemas.sheet import Sheet
from quorum.schemas.transcription import Reader
from quorum.tools.models.choice import Role
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.gateway import LimitReached
from quorum.tools.pages.readers.mathpix import MathpixFailed
from quorum.tools.session import Session

if TYPE_CHECKING:
    from quorum.tools.pages.images.pixels import Pixels
    from quorum.tools.pages.readers.worksheet.page import Sheet as Alone

HOSTED_SECONDS = 30.0
NO_HOSTED_READER = (
    "The pages were read offline, because no hosted reader is set up for pupils' work. Gemini is not used "
    "unless you choose it, as its terms bar services for under-18s. Set an OpenAI, OpenRouter or Mathpix key."
)
_NOT_ALIGNED = "It could not be matched to the blank sheet."


class Update(TypedDict):
    pages: dict[str, Page]


@stage
async def read_page(task: PageTask, session: Session) -> Update:
    """Offline OCR, and before it Mathpix and a vision model if they were asked for. None sees the key."""
    async with session.resources.page_slots:
        started = time.monotonic()
        try:
            page = await _read(task, session)
        except QuorumError as error:
            page = task.page.model_copy(update={"error": str(error)})
        except Exception as error:  # whatever one picture provokes in an image library, the others are marked
            page = task.page.model_copy(update={"error": f"It could not be read ({type(error).__name__})."})
    finished_before = sum(span.stage == session.stage for span in session.ledger.clock.spans)
    session.working("Reading the pages", min(finished_before + 1, task.pages), task.pages)
    seconds = round(time.monotonic() - started, 2)
    return {"pages": {str(page.number): page.model_copy(update={"seconds": seconds})}}


async def _read(task: PageTask, session: Session) -> Page:
    page = task.page
    sheet = Sheet.model_validate_json(await session.ledger.text(task.sheet)) if task.sheet else None
    if sheet and (sheet.source == "blank" or page.sheet_page):
        if copy := await on_sheet(page, sheet, session):
            return await _read_copy(task, copy, sheet, session)
        if sheet.source == "blank":
            has_ink = await asyncio.to_thread(_has_ink, await session.ledger.text(page.upload))
            return page.model_copy(update={"error": _NOT_ALIGNED if has_ink else "It is blank."})
    return await _read_alone(task, session)


async def _read_copy(task: PageTask, copy: OnSheet, sheet: Sheet, session: Session) -> Page:
    by_region = {each.region: each for each in copy.reading.questions}
    questions, reader, notes = await _with_crops_read(by_region, copy.crops, copy.reading.name, task, session)
    reading = copy.reading.model_copy(update={"questions": questions})
    asks = any(each.kind != "name" for each in sheet.regions)
    found = {
        "picture": await session.ledger.keep(copy.picture),
        "reading": await session.ledger.keep(reading.model_dump_json()),
        "reader": reader,
        "sheet_page": reading.sheet_page,
        "homography": copy.homography,
        "notes": notes,
        "error": None if asks else "No question was found on the blank sheet. Draw its regions.",
    }
    return task.page.model_copy(update=found)


async def _read_alone(task: PageTask, session: Session) -> Page:
    ledger = session.ledger
    async with session.resources.processor_slots:
        upload = await ledger.text(task.page.upload)
        sheet, tidy, done = await asyncio.to_thread(_locally, upload, task.roster)
        picture = await ledger.keep(tidy) if done else task.page.upload
        has_ink = bool(sheet.questions) or await asyncio.to_thread(_has_ink, upload)
        del upload, tidy
    offline = {str(at): from_found(e, "ocr", sheet.extent) for at, e in enumerate(sheet.questions)}
    questions, reader, notes = await _with_crops_read(offline, sheet.crops, sheet.name, task, session)
    notes = [f"It was {', '.join(done)}.", *notes] if done else notes
    reading = PageReading(name=sheet.name, has_name_field=sheet.has_name_field, questions=questions)
    found = {"picture": picture, "reading": await ledger.keep(reading.model_dump_json()), "notes": notes}
    if questions:
        found["reader"] = reader
    else:
        found["error"] = "No question was found on it." if has_ink else "It is blank."
    return task.page.model_copy(update=found)


async def _with_crops_read(
    offline: dict[str, QuestionReading],
    crops: dict[str, "Pixels"],
    name: str,
    task: PageTask,
    session: Session,
) -> tuple[list[QuestionReading], SheetReader, list[str]]:
    """The questions, the page's reader, and notes. `offline` and `crops` have the same keys."""
    from quorum.tools.pages.readers.worksheet.privacy import without_names

    if not task.send_pages:
        return list(offline.values()), "ocr", []
    async with session.resources.processor_slots:
        crops = await asyncio.to_thread(without_names, crops, [name, *task.roster])
    hosted, notes = await _hosted(crops, session)
    questions = await asyncio.to_thread(lambda: [with_hosted(e, at, hosted) for at, e in offline.items()])
    return questions, hosted[0].reader if hosted else "ocr", notes


async def _hosted(crops: dict[str, "Pixels"], session: Session) -> tuple[list[QuestionReading], list[str]]:
    """The hosted readings, and notes on any that failed."""
    readers: dict[Reader, Role | None] = (
        {"mathpix": None} if session.resources.credentials.has_mathpix else {}
    )
    if role := reading_role(session):
        readers["vision model"] = role
    readings: list[QuestionReading] = []
    notes = [] if readers else [NO_HOSTED_READER]
    limit = session.run.options.timeout or HOSTED_SECONDS
    deadline = asyncio.get_running_loop().time() + limit
    for reader, role in readers.items() if crops else ():
        try:
            async with asyncio.timeout_at(deadline):
                readings += await (
                    crops_by_model(crops, session, role) if role else crops_by_mathpix(crops, session)
                )
        except (TimeoutError, CallFailed, MathpixFailed, LimitReached, QuorumError) as error:
            reason = str(error).rstrip(".") or f"it took more than {limit:g} s"
            notes.append(f"Reading with {NAMES[reader]} failed: {reason}.")
    return readings, notes


def _has_ink(url: str) -> bool:
    from quorum.tools.pages.images.ink import Ink
    from quorum.tools.pages.images.pixels import from_url

    ink = Ink.of(from_url(url), resize=False)
    # On squared paper, all the writing can be one mark with the grid.
    percent_inked = 100 * sum(each.area for each in ink.marks) / ink.shade.size
    return len(ink.glyphs) > 3 or percent_inked > 1


def _locally(url: str, roster: list[str]) -> tuple["Alone", str, list[str]]:
    """The offline reading, the tidied page, and what tidying did."""
    from quorum.tools.pages.images.pixels import from_url, to_url
    from quorum.tools.pages.readers.upright import tidied
    from quorum.tools.pages.readers.worksheet.page import read_sheet

    pixels, done = tidied(from_url(url))
    return read_sheet(pixels, roster), to_url(pixels, longest=2400, photo=True) if done else url, done
