"""`quorum runs`: list, show, fork and delete."""

import re
from collections.abc import Awaitable, Callable
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from quorum.cli import options
from quorum.cli.output import print_json
from quorum.errors import InputError

runs = typer.Typer(help="List, show, fork and delete stored runs.", rich_markup_mode=None)

_AGE = re.compile(r"(\d{1,6}(?:\.\d+)?) ?(s|sec|second|m|min|minute|h|hour|d|day|w|week)s?", re.IGNORECASE)
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_SUFFIXES = {".md": "markdown", ".html": "html", ".htm": "html", ".py": "python", ".json": "plan"}
_SUFFIXES |= {".csv": "csv", ".xlsx": "xlsx", ".zip": "pages"}
_Format = Literal["markdown", "html", "python", "plan", "csv", "xlsx", "pages"]
_KindOption = Annotated[
    Literal["solve", "grade", "tutor"] | None,
    typer.Option(help="Only runs of this kind. Conversations are left out unless it is tutor."),
]


@runs.command("list")
def list_runs(
    limit: Annotated[int | None, typer.Option(min=1, help="Only the newest so many.")] = None,
    offset: Annotated[int, typer.Option(min=0, help="Skip the newest so many.")] = 0,
    search: Annotated[str, typer.Option(metavar="WORDS", help="Only those with all these words.")] = "",
    kind: _KindOption = None,
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """List runs, newest first."""
    from quorum.cli.run_views import print_runs

    found = _with_runs(url, lambda stored: stored.list(limit=limit, kind=kind, search=search, offset=offset))
    if as_json:
        print_json({"runs": found})
    else:
        print_runs(found, "No runs match." if search or offset else "No runs are stored.")


@runs.command()
def show(
    run_id: options.RunId,
    format: Annotated[
        _Format | None, typer.Option(help="Export a worked solution, its plan, marks or a conversation.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="Write the export here. Its ending implies a format.")
    ] = None,
    overwrite: options.Overwrite = False,
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """Show a run's stages, votes, programs, errors, cost and time, or export it."""
    if output and not format and output.suffix.lower() not in _SUFFIXES:
        raise InputError(f"Cannot tell the format from the name {output.name}. Give --format.")
    if chosen := format or (_SUFFIXES[output.suffix.lower()] if output else None):
        _export(run_id, chosen, output, overwrite, url, as_json)
        return
    from quorum.cli.run_views import print_run

    report = _with_runs(url, lambda stored: stored.show(run_id))
    if as_json:
        print_json(report)
    else:
        print_run(report)


@runs.command()
def fork(
    run_id: options.RunId,
    checkpoint: Annotated[str | None, typer.Option(help="Its number in `runs show`, or its id.")] = None,
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="Carry out this edited plan.")] = None,
    encoding: options.Encoding = None,
    quiet: options.Quiet = False,
    url: options.Url = None,
    as_json: options.Json = False,
) -> int:
    """Run again from a checkpoint, as a new run."""
    from quorum.cli.plan_files import read_plan
    from quorum.cli.running import carry_out

    edited = read_plan(plan, encoding) if plan else None
    return carry_out(
        lambda quorum, show: quorum.runs.fork(run_id, checkpoint=checkpoint, plan=edited, on_progress=show),
        {"url": url},
        quiet=quiet,
        as_json=as_json,
    )


@runs.command()
def delete(
    run_id: Annotated[str | None, typer.Argument(help="The run to delete.")] = None,
    older_than: Annotated[
        str | None, typer.Option(metavar="AGE", help="Delete all runs older than this, such as 30d or 12h.")
    ] = None,
    kind: _KindOption = None,
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """Delete one run, or all that are older than an age."""
    age = None if older_than is None else _age(older_than)
    deleted = _with_runs(url, lambda stored: stored.delete(run_id, older_than=age, kind=kind))
    if as_json:
        print_json({"deleted": deleted})
    else:
        print("Deleted 1 run." if len(deleted) == 1 else f"Deleted {len(deleted)} runs.")


def _age(text: str) -> timedelta:
    if not (match := _AGE.fullmatch(text.strip())) or match[0].lower().endswith("ms"):
        raise InputError(f"Cannot read the age {text!r}. Write it as 45m, 12h, 30d or 2w.")
    return timedelta(seconds=float(match[1]) * _SECONDS[match[2][0].lower()])


def _export(
    run_id: str, format: str, output: Path | None, overwrite: bool, url: str | None, as_json: bool
) -> None:
    from quorum.cli.plan_files import plan_text
    from quorum.cli.saving import Saver

    if format in ("xlsx", "pages") and not output:
        raise InputError(f"The format {format} is not text. Give --output.")
    saver = Saver(overwrite=overwrite)
    saver.check([output] if output else [])
    if format != "plan":
        text = _with_runs(url, lambda stored: stored.export(run_id, format))
    elif plan := getattr(run := _with_runs(url, lambda stored: stored.show(run_id)), "plan", None):
        text = plan_text((run.review and run.review.draft) or plan)
    else:
        raise InputError(f"Run {run_id} has no plan.")
    if output:
        output = saver.write(output, text)
    if as_json:
        print_json({"format": format, "file": str(output)} if output else {"format": format, "text": text})
    else:
        print(f"Wrote {output}." if output else text.rstrip("\n"))


def _with_runs(url: str | None, call: Callable[[Any], Awaitable[Any]]) -> Any:
    from quorum.cli.running import with_client

    return with_client(lambda quorum, _: call(quorum.runs), {"url": url})
