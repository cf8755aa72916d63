"""The printed sheets of the caller's classes. A `redraw` decision replaces a sheet's regions."""

from fastapi import APIRouter, Response

from quorum.runs import sheets
from quorum.schemas.sheet import Sheet, SheetSummary
from quorum.web.service import Calling, OwnRun

router = APIRouter(prefix="/v1", tags=["sheets"])


@router.get("/sheets")
async def list_sheets(caller: Calling) -> list[SheetSummary]:
    """Newest first. Give a run's id as `sheet` to mark another class with its sheet."""
    return await sheets.summaries(caller.runner.catalogue, caller.user)


@router.get("/runs/{run_id}/sheet")
async def sheet(record: OwnRun, caller: Calling) -> Sheet:
    """Its pages, and the regions that are read on each."""
    return await sheets.sheet_of(caller.runner.catalogue, record)


@router.get(
    "/runs/{run_id}/sheet/{page}",
    response_class=Response,
    responses={200: {"content": {"image/png": {}, "image/jpeg": {}}}},
)
async def sheet_picture(record: OwnRun, page: int, caller: Calling) -> Response:
    """One page of the sheet, from 1. Its regions are shares of this picture."""
    picture, kind = await sheets.picture_of(caller.runner.catalogue, record, page)
    return Response(picture, media_type=kind)
