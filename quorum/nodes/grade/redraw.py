"""Put the teacher's regions on the sheet, and have the pages that they change read again."""

import secrets
from collections import Counter
from typing import TypedDict

from pydantic import TypeAdapter

from quorum.core.marking.layout import number_order
from quorum.core.marking.posing import as_printed
from quorum.core.marking.tables import plain_number
from quorum.core.text.notation import visible
from quorum.errors import InputError
from quorum.nodes.grade.changes import with_steps
from quorum.nodes.stage import stage
from quorum.schemas.grade import GradeState, Page
from quorum.schemas.sheet import Region, Sheet
from quorum.tools.pages.kept_sheets import save_sheet
from quorum.tools.session import Session

_REGIONS = TypeAdapter(list[Region])


class Update(TypedDict):
    sheet: Sheet
    sheet_hash: str
    pages: dict[str, Page]


def regions_detail(regions: list[Region], sheet: Sheet | None) -> str:
    """For the log. Raises `InputError` for regions that do not fit the sheet."""
    if sheet is None:
        raise InputError("This class has no sheet to draw on. Mark it again with its blank.")
    before = {each.id: each for each in sheet.regions}
    tidy = [_tidied(each, before.get(each.id)) for each in regions]
    asked = [each for each in tidy if each.kind != "name"]
    if beyond := [each.page for each in tidy if each.page > len(sheet.pages)]:
        raise InputError(f"The sheet has no page {beyond[0]}.")
    if len({each.id for each in tidy}) < len(tidy):
        raise InputError("Two regions have one id. Give a new region none.")
    if not all(each.number for each in asked):
        raise InputError("Each answer's region needs a number.")
    if any((each.kind == "choice") != bool(each.choices) for each in tidy):
        raise InputError("A region of choices needs its choices, and no other region has any.")
    printed = Counter((each.page, each.number) for each in sheet.regions)
    for (page, number), count in Counter((each.page, each.number) for each in asked).items():
        if count > max(printed[page, number], 1):
            raise InputError(f"Page {page} has two regions numbered {number}.")
    if max(Counter((each.page, each.number) for each in asked).values(), default=1) == 1:
        tidy.sort(key=lambda each: (each.page, number_order(each.number)))
    return _REGIONS.dump_json(tidy).decode()


def _tidied(region: Region, was: Region | None) -> Region:
    changes: dict[str, object] = {
        "id": region.id or secrets.token_hex(4),
        "number": plain_number(region.number),
    }
    if not was or region.problem != was.problem:
        changes |= {"problem": as_printed(visible(region.problem)), "problem_confidence": 1.0}
    if was and region.box != was.box and region.choices == was.choices:
        changes["choices"] = [
            each.model_copy(update={"box": _moved(each.box, was.box, region.box)}) for each in was.choices
        ]
    return region.model_copy(update=changes)


def _moved(box: list[float], old: list[float], new: list[float]) -> list[float]:
    shares = [(edge - old[at % 2]) / (old[at % 2 + 2] - old[at % 2]) for at, edge in enumerate(box)]
    edges = [new[at % 2] + share * (new[at % 2 + 2] - new[at % 2]) for at, share in enumerate(shares)]
    return [min(max(edge, 0.0), 1.0) for edge in edges]


def regions_in_force(state: GradeState) -> list[Region]:
    """Those of the last redrawing that was not undone."""
    drawn = [each for each in with_steps(state.log) if each.action == "redraw" and not each.undone]
    return _REGIONS.validate_json(drawn[-1].detail) if drawn else state.found_regions


@stage
async def redraw(state: GradeState, session: Session) -> Update:
    """Decisions on marks follow their regions' ids, so they are kept."""
    assert state.sheet is not None
    regions, old = regions_in_force(state), state.sheet.regions
    changed = {each.page for each in (*regions, *old) if (each in regions) != (each in old)}
    if not any(each.kind != "name" for each in old):
        changed = set(range(1, len(state.sheet.pages) + 1))
    sheet = state.sheet.model_copy(update={"regions": regions})
    unread = {"reading": "", "error": None}
    pages = {
        at: page.model_copy(update=unread) for at, page in state.pages.items() if page.sheet_page in changed
    }
    return {
        "sheet": sheet,
        "sheet_hash": await save_sheet(sheet, state.run.id, session.ledger),
        "pages": pages,
    }
