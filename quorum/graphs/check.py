"""The check graph: exact evaluation, then algebra, then a model for what the core cannot read."""

from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore

from quorum.nodes.check import edges
from quorum.nodes.check.cascade import exact, symbolic
from quorum.nodes.check.translate import judge, prepare, report, translate
from quorum.schemas.check import CheckInput, CheckOptions, CheckOutput, CheckState


def build(
    checkpointer: BaseCheckpointSaver[Any] | None = None, store: BaseStore | None = None
) -> CompiledStateGraph[CheckState, CheckOptions, CheckInput, CheckOutput]:
    builder = StateGraph(CheckState, CheckOptions, input_schema=CheckInput, output_schema=CheckOutput)
    builder.add_node(exact).add_node(symbolic)
    builder.add_node(prepare).add_node(translate).add_node(judge).add_node(report)

    builder.add_edge(START, "exact")
    builder.add_conditional_edges("exact", edges.after_exact)
    builder.add_edge("symbolic", END)
    builder.add_edge("prepare", "translate")
    builder.add_conditional_edges("translate", edges.after_translate)
    builder.add_conditional_edges("judge", edges.after_judge)
    builder.add_edge("report", END)
    return builder.compile(checkpointer, store=store, name="check")


graph = build()
