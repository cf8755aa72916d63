"""`quorum tutor`."""

import asyncio
import secrets
import sys
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

import typer

from quorum.cli import options
from quorum.cli.output import Exit, print_json, printable, report_error
from quorum.errors import InputError

if TYPE_CHECKING:
    from quorum.schemas.progress import OnProgress
    from quorum.schemas.tutor import TutorTurn

_Send = Callable[[str, str | None, str | None], "TutorTurn"]
_Greet = Callable[[str | None], "TutorTurn"]

_LEAVING = ("/quit", "/exit", "quit", "exit")
_NEW = "/new"


def tutor(
    message: Annotated[
        list[str] | None, typer.Argument(help="The pupil's message. Leave it out to chat.")
    ] = None,
    conversation: Annotated[
        str | None, typer.Option(metavar="ID", help="The conversation to continue.")
    ] = None,
    problem: Annotated[str | None, typer.Option(help="Needed until the conversation has one.")] = None,
    answer: Annotated[
        str | None, typer.Option(help="The problem's answer. By default it is worked out.")
    ] = None,
    message_id: Annotated[
        str | None, typer.Option(metavar="ID", help="A resent id is not counted twice.")
    ] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Delete the conversation.")] = False,
    model: options.Model = None,
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Judge only what the core reads whole.")
    ] = False,
    quiet: options.Quiet = False,
    url: options.Url = None,
    as_json: options.Json = False,
) -> int:
    """Tutor a pupil through a problem: one turn, or a chat in the terminal."""
    options.refuse_strays(message or [])
    if forget and (message or conversation is None):
        raise InputError("--forget takes --conversation ID and no message.")
    if not message and not forget and (as_json or message_id):
        raise InputError("--json and --message-id need a message. A chat takes neither.")
    from quorum.cli.progress_view import progress_view
    from quorum.client import Quorum

    name = secrets.token_hex(4) if conversation is None else conversation
    client = Quorum(model=model, url=url, tutor_use_model=False if no_model else None)
    with asyncio.Runner() as runner:

        def wait_for(call: Callable[["OnProgress"], Coroutine[Any, Any, "TutorTurn"]]) -> "TutorTurn":
            with ExitStack() as stack:
                # Most turns are over at once, so the display opens only when there is something to wait for.
                silent = quiet or (as_json and not sys.stderr.isatty())
                view = cache(lambda: stack.enter_context(progress_view(silent)))
                return runner.run(call(lambda event: view()(event)))

        def send(text: str, problem: str | None, answer: str | None) -> "TutorTurn":
            given = {"problem": problem, "answer": answer, "message_id": message_id}
            return wait_for(lambda show: client.tutor(name, text, **given, on_progress=show))

        def greet(problem: str | None) -> "TutorTurn":
            return wait_for(lambda show: client.greet(name, problem, on_progress=show))

        def stored() -> set[str]:
            return {each.run_id for each in runner.run(client.runs.list(kind="tutor"))}

        try:
            if forget:
                before = stored()
                runner.run(client.forget(name))
                if before <= stored():
                    raise InputError(f"There is no conversation {printable(name)}.")
                if as_json:
                    print_json({"conversation_id": name, "status": "deleted"})
                else:
                    print("Forgotten.")
                return Exit.YES
            if not message:
                return _chat(send, greet, name, problem, answer, resumed=conversation is not None)
            turn = send(" ".join(message), problem, answer)
        finally:
            runner.run(client.aclose())
    if as_json:
        print_json(turn)
    else:
        _show(turn, "")
        if conversation is None:
            print(f"Continue with: --conversation {name}", file=sys.stderr)
    return Exit.CANNOT_TELL if turn.category == "cannot_verify" else Exit.YES


def _show(turn: "TutorTurn", speaker: str) -> None:
    print(f"{speaker}{printable(turn.reply)}", flush=True)
    for note in turn.notes:
        print(f"Note: {printable(note)}", file=sys.stderr)


def _chat(
    send: _Send, greet: _Greet, name: str, problem: str | None, answer: str | None, *, resumed: bool
) -> int:
    """Until /quit or the end of input. A message that cannot be used does not end it."""
    interactive = bool(sys.stdin and sys.stdin.isatty())
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` line editing)
    elif sys.stdin is None or not (problem or resumed):
        raise InputError('Give a problem, as in: quorum tutor --problem "What is -3 + 5?"')
    print(f"Conversation {printable(name)}. Type {_NEW} PROBLEM for another problem, or /quit to leave.")
    with suppress(EOFError):
        while not (problem or resumed):
            problem = input("Problem: ").strip()
        greeting = greet(problem)
        _show(greeting, "Tutor: " if greeting.flagged else "")
        if not greeting.flagged:
            print(f"Tutor: {printable(problem)}" if problem else "Tutor: Let's carry on where we stopped.")
        while (line := input("You: " if interactive else "").strip()).lower() not in _LEAVING:
            if line.partition(" ")[0] == _NEW:
                problem, answer = line.removeprefix(_NEW).strip() or input("Problem: ").strip(), None
                greeting = greet(problem)
                print(f"Tutor: {printable(greeting.reply if greeting.flagged else problem)}")
            elif line:
                try:
                    _show(send(line, problem, answer), "Tutor: ")
                except InputError as error:
                    if not interactive:
                        raise
                    report_error(str(error))
    return Exit.YES
