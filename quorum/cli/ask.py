"""`quorum ask`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from quorum.cli import options
from quorum.cli.output import Exit, print_json
from quorum.errors import InputError
from quorum.tools.files.text import read_file, read_stream

_MOST_BYTES = 100_000
_EXITS = {"differs": Exit.NO, "failed": Exit.NO, "unchecked": Exit.CANNOT_TELL}


def ask(
    run_id: options.RunId,
    question: Annotated[list[str] | None, typer.Argument(help="A question about the solution.")] = None,
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="Work it out again with this given. Repeatable."),
    ] = None,
    mine: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Your own answer or working. - reads standard input.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help="Read your own answer or working from a file.")] = None,
    encoding: options.Encoding = None,
    model: options.Model = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="The time limit.")] = None,
    budget: Annotated[float | None, typer.Option(metavar="USD", help="A new cap for the whole run.")] = None,
    quiet: options.Quiet = False,
    url: options.Url = None,
    as_json: options.Json = False,
) -> int:
    """Ask about a solution, change one of its givens, or check your own work against it."""
    from quorum.cli.exchange_view import print_exchange
    from quorum.cli.running import carry_out, with_client
    from quorum.cli.sections import dollars, say

    options.refuse_strays([run_id, *(question or [])])
    if [bool(question), bool(changes), mine is not None, file is not None].count(True) != 1:
        raise InputError("Give one of: a question, --set NAME=VALUE, --mine TEXT or --file FILE.")
    if changes:
        givens = _givens(changes)
        return carry_out(
            lambda quorum, show: quorum.rework(run_id, givens, on_progress=show),
            {"url": url},
            quiet=quiet,
            as_json=as_json,
        )
    if question:
        asked = " ".join(question)
        exchange = with_client(
            lambda quorum, show: quorum.ask(
                run_id, asked, timeout=timeout, budget_usd=budget, on_progress=show
            ),
            {"url": url, "model": model},
            quiet=quiet or (as_json and not sys.stderr.isatty()),
        )
    else:
        work = _own_work(mine, file, encoding)
        exchange = with_client(lambda quorum, _: quorum.check_mine(run_id, work), {"url": url})
    if as_json:
        print_json(exchange)
    else:
        print_exchange(exchange)
        if question:
            say(f"\nCost: {dollars(exchange.usage.cost_usd)}.", "dim")
    return _EXITS.get(exchange.status, Exit.YES)


def _givens(changes: list[str]) -> dict[str, str]:
    givens: dict[str, str] = {}
    for change in changes:
        name, _, value = (part.strip() for part in change.partition("="))
        if not (name and value):
            raise InputError(f'Cannot read {change[:60]!r}. Write it as in: --set "F=200 N"')
        if name in givens:
            raise InputError(f"{name} was set twice.")
        givens[name] = value
    return givens


def _own_work(mine: str | None, file: Path | None, encoding: str | None) -> str:
    if "-" in (mine, str(file)):
        return read_stream(sys.stdin.buffer, "Standard input", _MOST_BYTES, encoding)
    if mine and " " not in mine and mine.endswith((".txt", ".md", ".tex")):
        file = Path(mine)
    return read_file(file, _MOST_BYTES, encoding) if file else mine or ""
