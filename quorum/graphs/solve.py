"""The solve graph. `graph` has no checkpointer, as servers require; the client builds its own copy."""

from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore

from quorum.graphs import swarm
from quorum.nodes.solve import edges
from quorum.nodes.solve.agent import agent
from quorum.nodes.solve.critique import critique
from quorum.nodes.solve.escalate import escalate
from quorum.nodes.solve.exact import exact
from quorum.nodes.solve.finish import finish
from quorum.nodes.solve.intake import intake
from quorum.nodes.solve.plan import plan
from quorum.nodes.solve.prepare import prepare
from quorum.nodes.solve.revise import revise
from quorum.nodes.solve.route import route
from quorum.nodes.solve.second_route import second_route
from quorum.nodes.solve.verify import verify
from quorum.schemas.options import RunOptions
from quorum.schemas.solve import SolveInput, SolveOutput, SolveState

_MOST_SUPERSTEPS = 10_000
"""State bounds every loop. This only overrides the 25 that a LangChain sequence would impose."""


def build(
    checkpointer: BaseCheckpointSaver[Any] | None = None, store: BaseStore | None = None
) -> CompiledStateGraph[SolveState, RunOptions, SolveInput, SolveOutput]:
    builder = StateGraph(SolveState, RunOptions, input_schema=SolveInput, output_schema=SolveOutput)
    for node in (
        intake,
        exact,
        prepare,
        route,
        agent,
        plan,
        critique,
        revise,
        second_route,
        escalate,
        finish,
    ):
        builder.add_node(node)
    builder.add_node("swarm", swarm.build())
    builder.add_node(verify, defer=True)  # waits for both routes, however many tries each takes

    builder.add_edge(START, "intake")
    builder.add_conditional_edges("intake", edges.after_intake)
    builder.add_conditional_edges("exact", edges.after_exact)
    builder.add_edge("prepare", "route")
    builder.add_conditional_edges("route", edges.by_tier, ["agent", "second_route", "plan", "verify"])
    builder.add_conditional_edges("agent", edges.after_agent)
    builder.add_conditional_edges("plan", edges.after_plan)
    builder.add_conditional_edges(
        "critique", edges.after_critique, ["revise", "swarm", "second_route", "verify"]
    )
    builder.add_conditional_edges("revise", edges.after_revise)
    builder.add_edge("swarm", "verify")
    builder.add_edge("second_route", "verify")
    builder.add_conditional_edges("verify", edges.after_verify)
    builder.add_conditional_edges(
        "escalate", edges.after_escalate, ["agent", "second_route", "plan", "revise", "finish"]
    )
    builder.add_edge("finish", END)
    return builder.compile(checkpointer, store=store, name="solve").with_config(
        recursion_limit=_MOST_SUPERSTEPS
    )


graph = build()
