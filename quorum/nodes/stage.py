"""Turn a function of state and session into a LangGraph node."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Protocol, TypeVar

from langgraph.runtime import Runtime

from quorum.schemas.options import RunOptions
from quorum.schemas.solve import Run
from quorum.tools.models.failures import Unreachable
from quorum.tools.models.gateway import LimitReached
from quorum.tools.resources import Supplied, resolve
from quorum.tools.session import Session


class _InRun(Protocol):
    @property
    def run(self) -> Run: ...


_State = TypeVar("_State", bound=_InRun)
_State_contra = TypeVar("_State_contra", contravariant=True)
_Work = Callable[[_State, Session], Awaitable[Mapping[str, Any]]]


class Node(Protocol[_State_contra]):
    __name__: str

    def __call__(self, state: _State_contra, *, runtime: Runtime[Any]) -> Awaitable[Mapping[str, Any]]: ...


def stage(work: _Work[_State]) -> Node[_State]:
    """A node that always runs to its end, even after a limit is reached."""

    async def node(state: _State, *, runtime: Runtime[Any]) -> Mapping[str, Any]:
        context, run, name = runtime.context, state.run, work.__name__
        resources = await resolve(context)
        ledger = await resources.ledger(run.id, runtime.store)
        models = context.models if isinstance(context, Supplied) else {}
        if isinstance(context, Supplied) and isinstance(context.options, RunOptions):
            run = run.model_copy(update={"options": context.options})
        for_pupils = isinstance(context, Supplied) and context.for_pupils
        session = Session(name, run, resources, ledger, runtime.stream_writer, models, for_pupils)
        with ledger.clock.timing(name):
            return await work(state, session)

    node.__name__, node.__doc__ = work.__name__, work.__doc__
    return node


def limited_stage(work: _Work[_State]) -> Node[_State]:
    """A node that a limit or an outage can stop. It then sets `halt`, and the edges lead to the finish."""

    async def limited(state: _State, session: Session) -> Mapping[str, Any]:
        clock = session.ledger.clock
        if clock.allowed is None:
            await session.start_clock()
        out_of_time = {"halt": f"The time limit of {clock.allowed:g} s was reached."}
        if (left := clock.left) <= 0:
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
