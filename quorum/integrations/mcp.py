"""The Model Context Protocol on standard input and output."""

import asyncio
import importlib
import itertools
import os
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import wraps
from importlib import metadata
from typing import TYPE_CHECKING, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from quorum.errors import QuorumError
from quorum.integrations import agents
from quorum.schemas.progress import Progress
from quorum.schemas.solution import Solution

if TYPE_CHECKING:
    from quorum.client import Quorum

_INSTRUCTIONS = (
    "Checked answers in physics and mathematics. check, check_working and compare are exact and answer at "
    "once, so use them on your own calculations. solve works a whole problem out, and may take minutes."
)
_LONGEST_GAP = 5.0
"""Seconds between two reports of progress. Clients give up on a call that has long been silent."""


class _Solver:
    """The client is made for the first `solve`, so the other tools need no store, model or setting."""

    def __init__(self) -> None:
        self._client: Quorum | None = None
        self._running: set[asyncio.Task[Solution]] = set()

    async def solve(self, problem: agents.Text, context: Context[Any, Any]) -> agents.Solved:
        messages = asyncio.Queue[str | None]()
        # A task of its own is cancelled once, and can tidy up. The SDK cancels its caller at every wait.
        solving = asyncio.create_task(self._solve(problem, lambda event: messages.put_nowait(_told(event))))
        self._running.add(solving)
        solving.add_done_callback(self._running.discard)
        solving.add_done_callback(lambda _: messages.put_nowait(None))
        try:
            await _report(messages, context)
            with _told_to_the_caller():
                return agents.Solved.of(await solving)
        finally:
            solving.cancel()

    async def _solve(self, problem: str, on_progress: Callable[[Progress], None]) -> Solution:
        module = await asyncio.to_thread(importlib.import_module, "quorum.client")  # it takes a second
        client = self._client = self._client or module.Quorum()
        return await client.solve(problem, approve=False, on_progress=on_progress)

    @asynccontextmanager
    async def lifespan(self, _: object) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await asyncio.gather(*self._running, return_exceptions=True)
            if self._client:
                await self._client.aclose()


def _told(event: Progress) -> str:
    """A model's words and first answers are left out, since nothing in them has been checked."""
    if event.reply or event.first_answer:
        return event.reply.heading if event.reply else "Checking a first answer"
    return event.message if event.fraction is None else f"{event.message} ({event.fraction:.0%})"


async def _report(messages: asyncio.Queue[str | None], context: Context[Any, Any]) -> None:
    """Pass messages on until None comes. The protocol wants a number that rises, so it counts them."""
    message: str | None = "Starting"
    for count in itertools.count(1):
        await context.report_progress(count, message=message)
        sent = message
        try:
            async with asyncio.timeout(_LONGEST_GAP):
                while message == sent:
                    message = await messages.get()
        except TimeoutError:
            continue
        if message is None:
            return


@contextmanager
def _told_to_the_caller() -> Iterator[None]:
    """The SDK hides the message of any other exception."""
    try:
        yield
    except QuorumError as error:
        raise ToolError(str(error)) from None


def _offered(tool: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(tool)
    def offered(**arguments: str) -> Any:
        with _told_to_the_caller():
            return tool(**arguments)

    return offered


class _Server(MCPServer[None]):
    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        """The SDK would drop an argument that a tool does not take, such as a tolerance."""
        for tool in await self.list_tools():
            taken = tool.input_schema["properties"]
            if tool.name == name and (unknown := arguments.keys() - taken):
                raise ToolError(f"{name} takes only {' and '.join(taken)}, and no {min(unknown)}.")
        return await super().call_tool(name, arguments, context)


def build() -> MCPServer[None]:
    solver = _Solver()
    server = _Server(
        "quorum",
        instructions=_INSTRUCTIONS,
        version=metadata.version("quorum-solver"),
        log_level="WARNING",
        lifespan=solver.lifespan,
    )
    server.add_tool(
        solver.solve, description=agents.SOLVE, annotations=ToolAnnotations(destructive_hint=False)
    )
    on_this_machine = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    for tool in (agents.check, agents.check_working, agents.compare):  # the SDK runs these in threads
        server.add_tool(_offered(tool), annotations=on_this_machine)
    return server


def serve() -> None:
    """While it serves, the SDK points descriptor 1 at standard error, for children and native code too."""
    try:
        build().run("stdio")
    finally:
        # The SDK has put it back, but what was printed meanwhile may still wait in a buffer.
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
