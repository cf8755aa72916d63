"""Do a command's work on a client: show its progress, put its pauses to the person, and print the result."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from quorum.cli.output import Exit, print_json
from quorum.cli.progress_view import progress_view
from quorum.errors import InputError
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.progress import Progress

if TYPE_CHECKING:
    from quorum.client import Quorum

_Result = TypeVar("_Result")
Call = Callable[["Quorum", Callable[[Progress], None]], Awaitable[_Result]]
"""It is given an open client, and a function that shows progress."""

_EXITS = {"unconfirmed": Exit.CANNOT_TELL, "failed": Exit.NO, "cancelled": Exit.NO}


def with_client(call: Call[_Result], settings: dict[str, Any], *, quiet: bool = True) -> _Result:
    async def run() -> _Result:
        with progress_view(quiet) as show:
            from quorum.client import Quorum  # slow, so the display opens first

            async with Quorum(**settings) as quorum:
                return await call(quorum, show)

    return asyncio.run(run())


def carry_out(
    call: Call[Any],
    settings: dict[str, Any],
    *,
    quiet: bool,
    as_json: bool,
    out: Path | None = None,
    overwrite: bool = False,
    afterwards: Callable[[Any], None] | None = None,
) -> int:
    """While a person decides, no client is open, so neither a sandbox nor a model is held."""
    from quorum.cli.approval import Reviewer
    from quorum.cli.gradebook_view import print_gradebook
    from quorum.cli.mark_review import MarkReviewer
    from quorum.cli.marks_folder import MarksFolder
    from quorum.cli.solution_view import print_solution

    quiet = quiet or (as_json and not sys.stderr.isatty())
    attended = not as_json and bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()
    folder = MarksFolder(out, overwrite=overwrite) if out else None
    result = _resumably(call, settings, quiet)
    is_batch = isinstance(result, Gradebook)
    if attended and _waits(result):
        if is_batch:
            print_gradebook(result, advise=False)
        reviewer = MarkReviewer() if is_batch else Reviewer()
        while _waits(result) and (decision := reviewer.ask(result)):
            result = _resumably(_answering(result.run_id, decision), settings, quiet or is_batch)
        if result.review and isinstance(reviewer, Reviewer):
            draft = None
            with suppress(InputError):  # the person was told that it cannot be read
                draft = reviewer.unsent(result.review)
            if draft:
                with_client(lambda quorum, _: quorum.runs.draft(result.run_id, draft), settings)
                print("\nYour edit is saved as a draft.")
            print(f"\nThe run stays paused. Continue it with: quorum resume {result.run_id}")
            return Exit.YES
    if is_batch and folder and result.papers:
        with_client(lambda quorum, _: folder.write(quorum, result.run_id), settings)

    if as_json:
        print_json(result)
    elif is_batch:
        print_gradebook(result)
        files = "the gradebook, report and marked pages"
        advice = f"Save {files} with: quorum resume {result.run_id} --out FOLDER"
        print(f"Wrote {files} to {out}." if out else advice)
    else:
        print_solution(result)
    if afterwards:
        afterwards(result)
    return _EXITS.get(result.status, Exit.YES)


def _waits(result: Any) -> bool:
    return bool(result.review or (isinstance(result, Gradebook) and result.queries))


def _answering(run_id: str, decision: dict[str, Any]) -> Call[Any]:
    return lambda quorum, show: quorum.resume(run_id, decision, on_progress=show)


def _resumably(call: Call[Any], settings: dict[str, Any], quiet: bool) -> Any:
    """After Ctrl-C, say how to go on."""
    latest: list[Progress] = []

    def watched(quorum: "Quorum", show: Callable[[Progress], None]) -> Awaitable[Any]:
        def note(event: Progress) -> None:
            latest[:] = [event]
            show(event)

        return call(quorum, note)

    try:
        return with_client(watched, settings, quiet=quiet)
    except KeyboardInterrupt:
        if latest:
            print(f"\nStopped. Continue with: quorum resume {latest[0].run_id}", file=sys.stderr)
        raise
