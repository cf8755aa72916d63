"""The vision subgraph: readers take a tidied picture in turn, and their readings are reconciled."""

from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from quorum.nodes.vision import edges
from quorum.nodes.vision.look import look, use_tools
from quorum.nodes.vision.readers import mathpix, ocr
from quorum.nodes.vision.reconcile import reconcile
from quorum.nodes.vision.tidy import tidy
from quorum.schemas.vision import VisionInput, VisionOutput, VisionState


def build() -> CompiledStateGraph[VisionState, Any, VisionInput, VisionOutput]:
    builder = StateGraph(VisionState, input_schema=VisionInput, output_schema=VisionOutput)
    for node in (tidy, mathpix, look, use_tools, ocr, reconcile):
        builder.add_node(node)

    builder.add_edge(START, "tidy")
    builder.add_conditional_edges("tidy", edges.after_tidy, ["mathpix", "look", "ocr", END])
    builder.add_conditional_edges("mathpix", edges.next_reader, ["look", "ocr", "reconcile"])
    builder.add_conditional_edges("look", edges.after_look, ["use_tools", "ocr", "reconcile"])
    builder.add_edge("use_tools", "look")
    builder.add_conditional_edges("ocr", edges.next_reader, ["mathpix", "look", "reconcile"])
    builder.add_edge("reconcile", END)
    return builder.compile(name="vision")
