"""Answer a pupil who may be in trouble. No model words this, and nothing about the input can refuse it."""

from contextlib import suppress
from typing import Any

from langgraph.runtime import Runtime

from quorum.core.tutoring.lesson import Features, Judgement
from quorum.core.tutoring.support import supportive_reply
from quorum.errors import InputError
from quorum.nodes.tutor.intake import cleaned, conversation_of, up_to_date
from quorum.nodes.tutor.screen import legible
from quorum.nodes.tutor.work import changed
from quorum.schemas.tutor import TutorState
from quorum.tools.resources import resolve

IN_TROUBLE = Judgement("off_topic", "The pupil may be in distress or danger.")


async def support(state: TutorState, *, runtime: Runtime[Any]) -> dict[str, Any]:
    """Point to a trusted adult. A problem that came with the message is kept for the next turn."""
    settings, conversation = (await resolve(runtime.context)).settings, conversation_of(state)
    with suppress(InputError):
        problem = cleaned("problem", state.problem) if state.problem else None
        answer = cleaned("answer", state.answer) if state.answer else None
        conversation, _ = await up_to_date(conversation, problem, answer)
    reply = supportive_reply(
        helpline=settings.helpline,
        lead=settings.safeguarding_lead if runtime.store else "",  # with no store, nothing was kept
        turn=conversation.totals.flagged,
    )
    features = Features(distress=True)
    done = changed(state, conversation=conversation, features=features, judgement=IN_TROUBLE, reply=reply)
    return {**done, "message": legible(state.message)}
