"""Run a graph on a stored run's thread."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from quorum.runs.history import Graph, thread
from quorum.schemas.progress import Progress
from quorum.schemas.runs import RunRecord
from quorum.tools.resources import Resources, Supplied


async def execute(
    graph: Graph, given: Any, record: RunRecord, resources: Resources
) -> AsyncGenerator[Progress]:
    """Yield progress until the graph pauses or ends. `given` is its input, a command, or None."""
    run_id = record.run_id
    ledger = await resources.ledger(run_id, graph.store)
    context = Supplied(resources, record.options, run_id, record.models)
    events: Any = graph.astream(given, thread(run_id), context=context, stream_mode="custom", subgraphs=True)
    try:
        yield Progress(run_id=run_id, stage="intake", message="Starting")
        async with aclosing(events):
            async for _, event in events:
                if isinstance(event, Progress):
                    yield event
    finally:
        resources.release(run_id)
        await ledger.flush()
