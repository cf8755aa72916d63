"""The `quorum` command. Only the command that is named is loaded, and it imports what it needs as it runs."""

import atexit
import errno
import gc
import io
import os
import pkgutil
import sys
from typing import Annotated

import typer

from quorum.cli import options
from quorum.cli.hints import with_hint
from quorum.cli.output import Exit, report_error
from quorum.errors import QuorumError

_COMMANDS = {
    "solve": "solve:solve",
    "ask": "ask:ask",
    "check": "checking:check",
    "compare": "checking:compare",
    "tutor": "tutor:tutor",
    "class": "classes:classes",
    "flags": "safeguarding:flags",
    "grade": "grade:grade",
    "resume": "resume:resume",
    "bench": "bench:bench",
    "serve": "serve:serve",
    "mcp": "mcp:mcp",
    "doctor": "doctor:doctor",
    "trust": "trust:trust",
    "runs": "runs:runs",
}
"""Each one's module in this package, and its function or its group of commands."""
_TAKE_MATHS = ("solve", "ask", "check", "compare", "tutor")


def _app(first_argument: str) -> typer.Typer:
    """With only the command that is named, or with all of them for the help."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_root)
    for name in [first_argument] if first_argument in _COMMANDS else _COMMANDS:
        command = pkgutil.resolve_name(f"quorum.cli.{_COMMANDS[name]}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            settings = options.MATHS_ARGUMENTS if name in _TAKE_MATHS else None
            app.command(name, context_settings=settings)(command)
    return app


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
    # Imports make many objects and little garbage, so the first search for it waits until they are done.
    gc.set_threshold(500_000)
    gc.callbacks.append(lambda *_: gc.set_threshold(100_000))
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # an old code page has no ² or ×
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Run a command and give its exit status. A user's mistake is one line, never a traceback."""
    as_json = "--json" in arguments
    app = _app(arguments[0] if arguments else "")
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
