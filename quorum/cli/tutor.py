"""`quorum tutor`."""

import asyncio
import secrets
import sys
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from quorum.cli import options
from quorum.cli.output import Exit, print_json, printable, report_error
from quorum.errors import ConfigurationError, InputError

if TYPE_CHECKING:
    from quorum.client import Quorum
    from quorum.schemas.classes import Posed
    from quorum.schemas.progress import OnProgress
    from quorum.schemas.runs import RunSummary
    from quorum.schemas.tutor import TutorTurn

_Result = TypeVar("_Result")

_LEAVING = ("/quit", "/exit", "quit", "exit")
_NEW, _SIMILAR = "/new", "/similar"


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
    from quorum.client import Quorum

    client = Quorum(model=model, url=url, tutor_use_model=False if no_model else None)
    # On a service with no tokens, only its name keeps a conversation from other visitors.
    name = secrets.token_hex(16) if conversation is None else conversation
    with asyncio.Runner() as runner:
        talk = _Talk(client, runner, name, silent=quiet or (as_json and not sys.stderr.isatty()))
        try:
            if forget:
                return _forget(talk, as_json)
            if not message:
                return _chat(talk, problem, answer, resumed=conversation is not None)
            given = {"problem": problem, "answer": answer, "message_id": message_id}
            turn = talk.wait_for(
                lambda show: client.tutor(name, " ".join(message), **given, on_progress=show)
            )
            if as_json:
                print_json(turn)
            else:
                _show(turn)
                if conversation is None:
                    print(f"Continue with: --conversation {name}", file=sys.stderr)
            sys.stdout.flush()
            runner.run(client._finish_preparing())
        finally:
            runner.run(client.aclose())
    return Exit.CANNOT_TELL if turn.category == "cannot_verify" else Exit.YES


@dataclass(frozen=True)
class _Talk:
    """One conversation, on a client that stays open between prompts."""

    client: "Quorum"
    runner: asyncio.Runner
    name: str
    silent: bool

    def wait_for(self, call: Callable[["OnProgress"], Coroutine[Any, Any, _Result]]) -> _Result:
        from quorum.cli.progress_view import progress_view

        with ExitStack() as stack:
            # Most turns are over at once, so the display opens only when there is something to wait for.
            view = cache(lambda: stack.enter_context(progress_view(self.silent)))
            return self.runner.run(call(lambda event: view()(event)))

    def listed(self) -> "list[RunSummary] | None":
        """Those of this name. None on a service that lists no conversations."""
        with suppress(ConfigurationError):
            found = self.runner.run(self.client.runs.list(kind="tutor"))
            return [each for each in found if each.conversation_id == self.name]
        return None


def _forget(talk: _Talk, as_json: bool) -> int:
    before = talk.listed()
    talk.runner.run(talk.client.forget(talk.name))
    if before is not None and before == talk.listed():
        raise InputError(f"There is no conversation {printable(talk.name)}.")
    if as_json:
        print_json({"conversation_id": talk.name, "status": "deleted"})
    else:
        print("Forgotten.")
    return Exit.YES


def _show(turn: "TutorTurn") -> None:
    print(printable(turn.reply))
    for note in turn.notes:
        print(f"Note: {printable(note)}", file=sys.stderr)


def _chat(talk: _Talk, problem: str | None, answer: str | None, *, resumed: bool) -> int:
    """Until /quit or the end of input. A message that cannot be used does not end it."""
    interactive = bool(sys.stdin and sys.stdin.isatty())
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` line editing)
    elif sys.stdin is None or not (problem or resumed):
        raise InputError('Give a problem, as in: quorum tutor --problem "What is -3 + 5?"')
    print(
        f"Conversation {printable(talk.name)}. Type {_SIMILAR} for a similar problem, "
        f"{_NEW} PROBLEM for another, or /quit to leave."
    )
    with suppress(EOFError):
        while not (problem or resumed):
            problem = input("Problem: ").strip()
        greeting = talk.wait_for(lambda show: talk.client.greet(talk.name, problem, on_progress=show))
        if greeting.flagged:
            _say(greeting.reply)
        else:
            print(printable(greeting.reply))
            _open(talk, problem, answer)
        while (line := input("You: " if interactive else "").strip()).lower() not in _LEAVING:
            try:
                _take(talk, line)
            except InputError as error:
                if not interactive and line.lower() != _SIMILAR:
                    raise
                report_error(str(error))
    return Exit.YES


def _open(talk: _Talk, problem: str | None, answer: str | None) -> None:
    if problem:
        _pose(talk, problem, answer)
    else:
        _say(_where_it_stopped(talk))


def _take(talk: _Talk, line: str) -> None:
    if line.partition(" ")[0] == _NEW:
        _pose(talk, line.removeprefix(_NEW).strip() or input("Problem: ").strip(), None)
    elif line.lower() == _SIMILAR:
        _show_problem(talk.wait_for(lambda _: talk.client.similar(talk.name)))
    elif line:
        # A turn's notes are for whoever set the problem, and may hold its answer.
        _say(talk.wait_for(lambda show: talk.client.tutor(talk.name, line, on_progress=show)).reply)


def _pose(talk: _Talk, problem: str, answer: str | None) -> None:
    _show_problem(
        talk.wait_for(lambda show: talk.client.pose(talk.name, problem, answer=answer, on_progress=show))
    )


def _show_problem(posed: "Posed") -> None:
    _say(posed.reply if posed.flagged else f"{posed.note} {posed.problem} {posed.question}".strip())


def _where_it_stopped(talk: _Talk) -> str:
    """The problem, and what the tutor last said of it."""
    for listed in talk.listed() or []:
        transcript = talk.runner.run(talk.client.runs.show(listed.run_id))
        last = [each.tutor for each in transcript.turns[-1:] if each.problem == transcript.problem]
        return " ".join(["Let's carry on.", transcript.problem, *last])
    return "Let's carry on where we stopped."


def _say(text: str) -> None:
    print(f"Tutor: {printable(text)}", flush=True)
