"""The swarm: votes on a plan's steps, a wave of independent steps at a time."""

from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from quorum.nodes.swarm.conclude import conclude
from quorum.nodes.swarm.dispatch import dispatch, fan_out
from quorum.nodes.swarm.tally import tally
from quorum.nodes.swarm.voter import voter
from quorum.schemas.solve import Assignment, SwarmInput, SwarmOutput, SwarmState


def build() -> CompiledStateGraph[SwarmState, Any, SwarmInput, SwarmOutput]:
    builder = StateGraph(SwarmState, input_schema=SwarmInput, output_schema=SwarmOutput)
    builder.add_node("dispatch", dispatch)
    builder.add_node("voter", voter, input_schema=Assignment)
    builder.add_node("tally", tally)
    builder.add_node("conclude", conclude)

    builder.add_edge(START, "dispatch")
    builder.add_conditional_edges("dispatch", fan_out, ["voter", "tally", "conclude"])
    builder.add_edge("voter", "tally")
    builder.add_edge("tally", "dispatch")
    builder.add_edge("conclude", END)
    return builder.compile(name="swarm")
