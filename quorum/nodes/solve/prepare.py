"""Get the models ready, then start the clock."""

import asyncio
import time
from typing import TypedDict

from quorum.nodes.solve.reading import read
from quorum.nodes.stage import stage
from quorum.schemas.solve import Run, SolveState
from quorum.tools.session import Session

_HOSTED_SECONDS = 300.0
_EMBEDDED_SECONDS = 900.0


class Update(TypedDict):
    run: Run


@stage
async def prepare(state: SolveState, session: Session) -> Update:
    """Load the models and warm the sandbox. A download does not count against the time limit."""
    options, gateway = state.run.options, session.resources.gateway
    embedded = any(model.provider == "embedded" for model in gateway.models.values())
    session.working("Starting the models")
    session.resources.warm_sandbox()
    await asyncio.gather(
        gateway.prepare(session.working, priced=options.budget_usd is not None), read(state.problem)
    )
    allowed = options.timeout or (_EMBEDDED_SECONDS if embedded else _HOSTED_SECONDS)
    return {
        "run": state.run.model_copy(update={"allowed_seconds": allowed, "deadline": time.time() + allowed})
    }
