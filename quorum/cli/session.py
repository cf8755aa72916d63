"""What `solve`, `resume` and `runs fork` share: run with live progress, ask for approval, show the result."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from quorum.cli.output import Exit, print_json

if TYPE_CHECKING:
    from quorum.client import Quorum
    from quorum.schemas.progress import Progress
    from quorum.schemas.solution import Solution

Work = Callable[["Quorum", Callable[["Progress"], None]], Awaitable["Solution"]]

_EXITS = {"unconfirmed": Exit.CANNOT_TELL, "failed": Exit.NO, "cancelled": Exit.NO}


def carry_out(work: Work, settings: dict[str, Any], *, quiet: bool, as_json: bool) -> int:
    """While a person decides, no client is open, so neither a sandbox nor a model is held."""
    quiet = quiet or (as_json and not sys.stderr.isatty())
    solution = _with_client(work, settings, quiet)
    if solution.review and not as_json and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from quorum.cli.approval import Reviewer

        reviewer = Reviewer()
        while solution.review and (decision := reviewer.ask(solution)):
            solution = _with_client(_answering(solution.run_id, decision), settings, quiet)
        if solution.review:
            print(f"\nThe run stays paused. Continue it with: quorum resume {solution.run_id}")
            return Exit.YES
    if as_json:
        print_json(solution.model_dump(mode="json"))
    else:
        from quorum.cli.solution_view import print_solution

        print_solution(solution)
    return _EXITS.get(solution.status, Exit.YES)


def _answering(run_id: str, decision: dict[str, Any]) -> Work:
    return lambda quorum, show: quorum.resume(run_id, decision, on_progress=show)


def _with_client(work: Work, settings: dict[str, Any], quiet: bool) -> "Solution":
    from quorum.cli.progress_view import progress_view

    begun: list[str] = []

    async def run() -> "Solution":
        with progress_view(quiet) as show:
            from quorum.client import Quorum

            def note(event: "Progress") -> None:
                begun[:] = [event.run_id]
                show(event)

            async with Quorum(**settings) as quorum:
                return await work(quorum, note)

    try:
        return asyncio.run(run())
    except KeyboardInterrupt:
        if begun:
            print(f"\nStopped. Continue with: quorum resume {begun[0]}", file=sys.stderr)
        raise
