"""The grade graph: pages are read in parallel, each distinct question is answered once, and code marks."""

from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore

from quorum.graphs import solve
from quorum.nodes.grade import edges
from quorum.nodes.grade.classify import classify
from quorum.nodes.grade.find_answer import find_answer_with
from quorum.nodes.grade.find_sheet import find_sheet
from quorum.nodes.grade.intake import intake
from quorum.nodes.grade.mark import mark
from quorum.nodes.grade.read_page import read_page
from quorum.nodes.grade.redraw import redraw
from quorum.nodes.grade.review import amend, review
from quorum.nodes.grade.verify_answer import verify_answer
from quorum.schemas.grade import GradeInput, GradeOptions, GradeOutput, GradeState


def build(
    checkpointer: BaseCheckpointSaver[Any] | None = None, store: BaseStore | None = None
) -> CompiledStateGraph[GradeState, GradeOptions, GradeInput, GradeOutput]:
    solver = solve.graph.copy({"checkpointer": False})  # the batch's ledger answers its calls on resume
    builder = StateGraph(GradeState, GradeOptions, input_schema=GradeInput, output_schema=GradeOutput)
    builder.add_node(intake).add_node(find_sheet).add_node(read_page).add_node(classify)
    builder.add_node(find_answer_with(solver)).add_node(edges.gather).add_node(verify_answer)
    builder.add_node(mark).add_node(review).add_node(amend).add_node(redraw)

    builder.add_edge(START, "intake")
    builder.add_conditional_edges("intake", edges.after_intake)
    builder.add_conditional_edges("find_sheet", edges.to_unread_pages, ["read_page", "classify"])
    builder.add_edge("read_page", "classify")
    builder.add_conditional_edges("classify", edges.after_classify, ["find_answer", "mark"])
    builder.add_edge("find_answer", "gather")
    builder.add_conditional_edges("gather", edges.after_gather, ["verify_answer", "mark"])
    builder.add_edge("verify_answer", "mark")
    builder.add_conditional_edges("mark", edges.after_mark)
    builder.add_edge("review", "amend")
    builder.add_conditional_edges("amend", edges.after_amend)
    builder.add_conditional_edges("redraw", edges.to_unread_pages, ["read_page", "classify"])
    return builder.compile(checkpointer, store=store, name="grade")


graph = build()
