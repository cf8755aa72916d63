"""The chat graph. `graph` has no checkpointer, as servers require."""

from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.constants import TAG_NOSTREAM
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.store.base import BaseStore

from quorum.integrations.chat.turns import Chat, ChatState, after_read, explain, read, solve
from quorum.schemas.options import RunOptions
from quorum.tools.storage.serialising import with_our_classes


def build(
    checkpointer: BaseCheckpointSaver[Any] | None = None, store: BaseStore | None = None
) -> CompiledStateGraph[ChatState, RunOptions, Chat, Chat]:
    builder = StateGraph(ChatState, RunOptions, input_schema=Chat, output_schema=Chat)
    for node in (read, solve, explain):
        builder.add_node(node)
    builder.add_edge(START, "read")
    builder.add_conditional_edges("read", after_read)
    builder.add_edge("solve", END)
    builder.add_edge("explain", END)
    checkpointer = with_our_classes(checkpointer) if checkpointer else None
    # Without the tag, a front end would show each model's unchecked words as a message of the chat.
    return builder.compile(checkpointer, store=store, name="chat").with_config(tags=[TAG_NOSTREAM])


graph = build()
