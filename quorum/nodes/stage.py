"""Turn a function of state and session into a LangGraph node."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Protocol, TypeVar

from langgraph.runtime import Runtime

from quorum.schemas.solve import Run
from quorum.tools.models.failures import Unreachable
from quorum.tools.models.gateway import LimitReached
from quorum.tools.resources import resolve
from quorum.tools.session import Session


class _InRun(Protocol):
    @property
    def run(self) -> Run: ...


_State = TypeVar("_State", bound=_InRun)
_State_contra = TypeVar("_State_contra", contravariant=True)
_Work = Callable[[_State, Session], Awaitable[Mapping[str, Any]]]


class Node(Protocol[_State_contra]):
    def __call__(self, state: _State_contra, *, runtime: Runtime[Any]) -> Awaitable[Mapping[str, Any]]: ...


def stage(work: _Work[_State]) -> Node[_State]:
    """A node that always runs to its end, even after a limit is reached."""

    async def node(state: _State, *, runtime: Runtime[Any]) -> Mapping[str, Any]:
        resources = await resolve(runtime.context)
        ledger = await resources.ledger(state.run.id, runtime.store)
        return await work(state, Session(work.__name__, state.run, resources, ledger, runtime.stream_writer))

    node.__name__, node.__doc__ = work.__name__, work.__doc__
    return node


def limited_stage(work: _Work[_State]) -> Node[_State]:
    """A node that a limit or an outage can stop. It then sets `halt`, and the edges lead to the finish."""

    async def limited(state: _State, session: Session) -> Mapping[str, Any]:
        run = state.run
        out_of_time = {"halt": f"The time limit of {run.allowed_seconds or 0:g} s was reached."}
        left = None if run.deadline is None else run.deadline - time.time()
        if left is not None and left <= 0:
            return out_of_time
        try:
            async with asyncio.timeout(left):
                return await work(state, session)
        except TimeoutError:
            return out_of_time
        except (LimitReached, Unreachable) as error:
            return {"halt": str(error)}

    limited.__name__, limited.__doc__ = work.__name__, work.__doc__
    return stage(limited)
