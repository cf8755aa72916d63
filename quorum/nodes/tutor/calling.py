"""How a turn calls its model: once a stage, within the turn's time, and never at the cost of a reply."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any

from langgraph.runtime import Runtime

from quorum.nodes.prompting import inert, tagged
from quorum.nodes.stage import Node, stage
from quorum.schemas.tutor import TutorState
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.gateway import LimitReached
from quorum.tools.models.prompt import Prompt
from quorum.tools.resources import resolve
from quorum.tools.session import Session

MODEL_SECONDS = 3.4
"""With Quorum's own time, a turn then ends within 3.5 s of its screening."""


def unstored_stage(work: Callable[[TutorState, Session], Awaitable[Mapping[str, Any]]]) -> Node[TutorState]:
    """A stage whose ledger is never written to the store, where it would outlive the conversation."""
    inner = stage(work)

    async def node(state: TutorState, *, runtime: Runtime[Any]) -> Mapping[str, Any]:
        await (await resolve(runtime.context)).ledger(state.run.id, None)
        return await inner(state, runtime=runtime)

    node.__name__, node.__doc__ = work.__name__, work.__doc__
    return node


def has_model(state: TutorState, session: Session) -> bool:
    """A small model words replies worse than the templates do, so it only reads."""
    if not state.work.options.use_model or any(call.error for call in session.ledger.calls):
        return False
    return not session.profile("tutor").compact


def as_data(**sections: str) -> str:
    """Each between tags of its name. A pupil has no use for a tag, so none of ours can be closed."""
    return tagged(**{name: inert(text).replace("</", "< /") for name, text in sections.items()})


@asynccontextmanager
async def within(seconds: float, too_slow: str) -> AsyncIterator[None]:
    """Running out of time or money raises `CallFailed`, as any other failure of a call does."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise CallFailed(too_slow) from None
    except LimitReached as error:
        raise CallFailed(str(error)) from None


async def ask_once(state: TutorState, session: Session, prompt: Prompt) -> str:
    """Raises `CallFailed`. A pupil is waiting and a template is ready, so a failed call is not retried."""
    await session.start_clock(["tutor"])
    allowed = state.work.options.timeout or MODEL_SECONDS
    left = allowed - sum(call.seconds for call in session.ledger.calls if not call.stage.startswith("screen"))
    async with within(left, f"The model did not reply within {allowed:g} s."):
        return await session.ask("tutor", prompt, retry=False)
