"""The graphs as Aegra loads them.

`job` carries out a run that was made through Quorum's routes. The other five serve LangGraph's own SDK, on
threads of the caller's, with the same limit on spending.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.graph import START, StateGraph
from langgraph_sdk.runtime import ServerRuntime

from quorum.graphs import check as check_graph
from quorum.graphs import grade as grade_graph
from quorum.graphs import solve as solve_graph
from quorum.graphs import tutor as tutor_graph
from quorum.integrations.chat import graph as chat_graph
from quorum.schemas.runs import Job
from quorum.tools.models.allowance import payer
from quorum.web.cluster import shared


async def work(state: Job) -> None:
    await (await shared.service()).jobs.work(state.run_id)


def _guarded(graph: Any) -> Callable[..., AbstractAsyncContextManager[Any]]:
    @asynccontextmanager
    async def factory(config: RunnableConfig, runtime: ServerRuntime) -> AsyncIterator[Any]:  # type: ignore[type-arg]
        if runtime.access_context != "threads.create_run" or not runtime.user:
            yield graph
            return
        service = await shared.service()
        payer.set((service.accounts, runtime.user.identity))
        # Aegra would run two submissions to one thread at once. The second fails here.
        async with service.runner.catalogue.claim(config["configurable"]["thread_id"]):
            yield graph

    return factory


job = StateGraph(Job).add_node(work).add_edge(START, "work").compile(name="job")
solve, check = _guarded(solve_graph.graph), _guarded(check_graph.graph)
grade, tutor = _guarded(grade_graph.graph), _guarded(tutor_graph.graph)
chat = _guarded(chat_graph.graph)
