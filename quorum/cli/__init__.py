"""The `quorum` command. Each command imports what it needs when it runs, so that the others start fast."""

import atexit
import errno
import gc
import io
import os
import sys
from typing import Annotated

import typer

from quorum.cli import options
from quorum.cli.ask import ask
from quorum.cli.bench import bench
from quorum.cli.checking import check, compare
from quorum.cli.doctor import doctor
from quorum.cli.grade import grade
from quorum.cli.hints import with_hint
from quorum.cli.mcp import mcp
from quorum.cli.output import Exit, report_error
from quorum.cli.resume import resume
from quorum.cli.runs import runs
from quorum.cli.safeguarding import flags
from quorum.cli.serve import serve
from quorum.cli.solve import solve
from quorum.cli.trust import trust
from quorum.cli.tutor import tutor
from quorum.errors import QuorumError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (solve, ask, check, compare, tutor):
    app.command(context_settings=options.MATHS_ARGUMENTS)(command)
for other in (flags, grade, resume, bench, serve, mcp, doctor, trust):
    app.command()(other)
app.add_typer(runs, name="runs")


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Checked answers in physics and mathematics."""
    if version:
        from importlib import metadata

        print(f"quorum {metadata.version('quorum-solver')}")
    elif context.invoked_subcommand is None:
        print(context.get_help())


def main() -> None:
    # Imports make many objects and little garbage. Looking for it takes a third of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # an old code page has no ² or ×
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Run a command and give its exit status. A user's mistake is one line, never a traceback."""
    as_json = "--json" in arguments
    try:
        return int(app(arguments, prog_name="quorum", standalone_mode=False) or 0)
    except QuorumError as error:
        report_error(with_hint(str(error)), as_json)
    except typer.TyperException as error:
        report_error(f"{error.format_message()} See --help.", as_json)
    except (KeyboardInterrupt, typer.Abort):
        return Exit.INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.NO
    except Exception as error:
        if not (cause := _outside_cause(error)):
            raise
        report_error(cause, as_json)
    return Exit.BAD_INPUT


def _outside_cause(error: BaseException) -> str | None:
    """One line for a fault of the machine's. Work that ran side by side may have met it many times."""
    if isinstance(error, BaseExceptionGroup):
        return next(filter(None, map(_outside_cause, error.exceptions)), None)
    if isinstance(error, QuorumError):
        return str(error)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        where = f" that holds {error.filename}" if error.filename else ""
        return f"The disk{where} is full. Make room and try again."
    if (postgres := sys.modules.get("psycopg")) and isinstance(error, postgres.Error):
        return f"Postgres failed: {str(error).partition(chr(10))[0]}"
    return None
