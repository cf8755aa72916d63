"""What only the page asks for: typeset mathematics, a plan's drawing and pupils' pages. None is public."""

import asyncio
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Response
from latex2mathml.converter import convert
from pydantic import Field

from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import budget
from quorum.core.marking.posing import as_latex
from quorum.core.text.readable import readable
from quorum.errors import UnknownRun
from quorum.exports import plots
from quorum.exports.classwork.files import Classwork
from quorum.exports.layout import Layout, layout_of
from quorum.exports.solutions import Worked, drawing
from quorum.runs.runner import Runner
from quorum.schemas.api import Request
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.runs import RunReport
from quorum.schemas.solution import Solution
from quorum.web.service import Calling, OwnRun

router = APIRouter(prefix="/page", include_in_schema=False)

_LONGEST_TYPESET = 300


class Texts(Request):
    texts: list[str] = Field(max_length=300)


@router.post("/typeset")
async def typeset(request: Texts, caller: Calling) -> list[dict[str, str]]:
    return await typeset_all(request.texts)


async def typeset_all(texts: list[str]) -> list[dict[str, str]]:
    """Each text as MathML, made from the core's parse, or else as plain text."""
    return await asyncio.to_thread(lambda: [_typeset(each) for each in texts])


@router.get("/runs/{run_id}")
async def solution(record: OwnRun, caller: Calling) -> dict[str, Any]:
    report = await caller.runner.report(record)
    if not isinstance(report, RunReport):
        raise UnknownRun("That run is not a solve.")
    worked = await Worked.of(caller.runner, report)
    waiting = await _waiting(caller.runner, report)
    return await asyncio.to_thread(
        lambda: _laid_out(worked, layout_of(waiting) if waiting else worked.layout)
    )


@router.get("/runs/{run_id}/pictures/{number}")
async def whole_page(record: OwnRun, number: int, caller: Calling) -> Response:
    book, picture = await caller.runner.result(record), None
    if isinstance(book, Gradebook):
        async with caller.runner.resources.processor_slots:
            picture = await (await Classwork.of(caller.runner, book)).page(number)
    if not picture:
        raise UnknownRun("That run has no picture of that page.")
    return Response(picture, media_type="image/jpeg")


def _typeset(text: str) -> dict[str, str]:
    try:
        with budget():
            latex = as_latex(readable(text)) if len(text) <= _LONGEST_TYPESET else ""
    except (CoreError, RecursionError):
        latex = ""
    return {"mathml": convert(latex)} if latex else {"text": readable(text[:20_000])}


def _laid_out(worked: Worked, layout: Layout) -> dict[str, Any]:
    plan, panels = drawing.drawing_of(worked), plots.plots_of(worked.report)
    return {
        "run": worked.report.model_dump(mode="json", exclude={"calls", "checkpoints", "programs"}),
        "title": {"text": worked.problem} | _typeset(worked.problem),
        "shown": asdict(layout) | {"varied": plots.variable_givens(worked.report)},
        "plot": {"alt": plots.described(panels)} if panels else None,
        "drawing": asdict(plan) | {"box": [drawing.WIDTH, drawing.HEIGHT]} if plan else None,
        "program": worked.program,
    }


async def _waiting(runner: Runner, run: RunReport) -> Solution | None:
    """What a pause shows: the plan or the exact working, and nothing of an earlier attempt."""
    if run.review is None:
        return None
    plan, steps = run.review.plan, run.review.steps
    waiting = Solution(run_id=run.run_id, problem=run.problem, status=run.status, plan=plan, steps=steps)
    if not steps:
        return waiting.model_copy(update={"reading": plan.reading})
    verdict = (await runner.adapter("solve").snapshot(run.run_id)).values.get("verdict")
    return waiting.model_copy(update={"explanation": verdict.explanation if verdict else []})
