"""Tools for a LangChain agent. Each works with `invoke` and with `ainvoke`."""

import asyncio
import contextvars
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import wraps
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool, ToolException
from pydantic_core import to_json, to_jsonable_python

from quorum import blocking
from quorum.errors import ConfigurationError, InputError
from quorum.integrations import agents
from quorum.schemas.solution import Solution

_Result = tuple[str, dict[str, Any]]
"""What the model reads, and the artifact."""


def quorum_tools(**settings: Any) -> list[BaseTool]:
    """`solve`, `check`, `check_working` and `compare`. `settings` are those of `Quorum`, for `solve`.

    The model reads JSON. A tool message's `artifact` has the whole result, such as a `Solution`'s fields.
    Input that cannot be used, or a fault in the set-up, goes back to the model as the tool's error.
    """

    def start(problem: str) -> Future[Solution]:
        # In the agent's context, the run would be taken for its subgraph, and use its checkpoints.
        return contextvars.Context().run(
            blocking.start, lambda quorum: quorum.solve(problem, approve=False), settings
        )

    def solve(problem: agents.Text) -> _Result:
        with _told_to_the_model():
            solving = start(problem)
            try:
                return _solved(solving.result())
            finally:
                solving.cancel()  # after Ctrl-C, stop spending

    async def solve_async(problem: agents.Text) -> _Result:
        with _told_to_the_model():
            return _solved(await asyncio.wrap_future(await asyncio.to_thread(start, problem)))

    shared: dict[str, Any] = {"response_format": "content_and_artifact", "handle_tool_error": True}
    exact = (agents.check, agents.check_working, agents.compare)
    tools: list[Any] = [
        StructuredTool.from_function(solve, solve_async, description=agents.SOLVE, **shared),
        *(StructuredTool.from_function(_offered(tool), **shared) for tool in exact),
    ]
    for tool in tools:  # LangChain would drop an argument that a tool does not take, such as a tolerance
        tool.args_schema.model_config["extra"], tool.handle_validation_error = "forbid", str
        tool.args_schema.model_rebuild(force=True)
    return tools


def _solved(solution: Solution) -> _Result:
    return agents.Solved.of(solution).model_dump_json(), solution.model_dump(mode="json")


def _offered(tool: Callable[..., Any]) -> Callable[..., _Result]:
    @wraps(tool)
    def offered(*arguments: str, **named: str) -> _Result:
        with _told_to_the_model():
            result = tool(*arguments, **named)
        return to_json(result).decode(), to_jsonable_python(result)

    return offered


@contextmanager
def _told_to_the_model() -> Iterator[None]:
    try:
        yield
    except (InputError, ConfigurationError) as error:
        raise ToolException(str(error)) from None
