"""`quorum solve`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from quorum.cli.output import Exit, JsonFlag, no_stray_options, print_json
from quorum.errors import InputError
from quorum.tools.files import read_file, read_stream

if TYPE_CHECKING:
    from quorum.schemas.solution import Solution

_MOST_BYTES = 100_000
_EXITS = {"unconfirmed": Exit.CANNOT_TELL, "failed": Exit.NO, "cancelled": Exit.NO}


class _Tier(StrEnum):
    exact = "exact"
    easy = "easy"
    medium = "medium"
    hard = "hard"


def solve(
    problem: Annotated[
        list[str] | None, typer.Argument(help="The problem. Leave it out, or give -, to read standard input.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Read the problem from a text file.")] = None,
    tier: Annotated[_Tier | None, typer.Option(help="Start at this tier and skip the router.")] = None,
    model: Annotated[str | None, typer.Option(help="One model for every role, as PROVIDER:ID.")] = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="The time limit.")] = None,
    budget: Annotated[float | None, typer.Option(metavar="USD", help="The spending cap.")] = None,
    quiet: Annotated[bool, typer.Option("--quiet", help="Show no progress.")] = False,
    as_json: JsonFlag = False,
) -> int:
    """Solve a physics or mathematics problem, and check the answer."""
    import asyncio

    text = _problem(problem or [], file)
    settings = {"tier": tier and tier.value, "model": model, "timeout": timeout, "budget_usd": budget}
    solution = asyncio.run(_solve(text, settings, quiet or (as_json and not sys.stderr.isatty())))
    if as_json:
        print_json(solution.model_dump(mode="json"))
    else:
        from quorum.cli.solution_view import print_solution

        print_solution(solution)
    return _EXITS.get(solution.status, Exit.YES)


def _problem(words: list[str], file: Path | None) -> str:
    no_stray_options(words)
    if file and words:
        raise InputError("Give the problem as an argument or with --file, not both.")
    if file and str(file) != "-":
        return read_file(file, _MOST_BYTES)
    if words and words != ["-"]:
        text = " ".join(words)
        if len(words) == 1 and text.endswith((".txt", ".md", ".tex")) and " " not in text:
            return read_file(Path(text), _MOST_BYTES)
        return text
    if sys.stdin is None or (sys.stdin.isatty() and not words and not file):
        raise InputError('Give a problem, as in: quorum solve "Convert 72 km/h to m/s"')
    return read_stream(sys.stdin.buffer, "Standard input", _MOST_BYTES)


async def _solve(problem: str, settings: dict[str, Any], quiet: bool) -> "Solution":
    from quorum.cli.progress_view import progress_view

    with progress_view(quiet) as show:
        from quorum.client import Quorum

        async with Quorum(**settings) as quorum:
            return await quorum.solve(problem, on_progress=show)
