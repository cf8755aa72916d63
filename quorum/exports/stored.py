"""Export a stored run of any kind. Each kind's writers load when they are first asked for."""

import asyncio

from quorum.errors import InputError
from quorum.runs.runner import Runner
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.runs import RunReport, Transcript


async def export(runner: Runner, report: RunReport | Gradebook | Transcript, format: str) -> str | bytes:
    if isinstance(report, Gradebook):
        from quorum.exports.classwork.files import Classwork

        _require(format, "csv", "xlsx", "html", "pages", "key")
        return await (await Classwork.of(runner, report)).export(format)
    if isinstance(report, Transcript):
        from quorum.exports.templating import render

        _require(format, "markdown", "html")
        return render("conversation.html" if format == "html" else "conversation.md", transcript=report)
    from quorum.exports.solutions import WRITERS, Worked

    _require(format, *WRITERS)
    return await asyncio.to_thread(WRITERS[format], await Worked.of(runner, report))


def _require(format: str, *formats: str) -> None:
    if format not in formats:
        raise InputError(f"That run has no format {format!r}. Choose from {', '.join(formats)}.")
