"""Read the message into claims: by code if it can read all of it, or else from a model's copy."""

import asyncio

from quorum.core.tutoring.claims import features_of
from quorum.core.tutoring.copies import grounded
from quorum.core.tutoring.lesson import Features
from quorum.core.tutoring.messages import read_whole
from quorum.core.tutoring.tidying import setting_of
from quorum.nodes.tutor.work import Update, changed, task_of
from quorum.schemas.tutor import TutorState

_COPIED, _IN_DOUBT = 0.9, 0.5


async def extract(state: TutorState) -> Update:
    """No model is asked here. The one call of a turn was made by `screen`."""
    conversation, lines = state.work.conversation, state.work.screened.lines

    def read() -> Features:
        setting = setting_of(task_of(conversation), conversation.lesson)
        if claims := read_whole(state.message, setting):
            return features_of(claims, 1.0)
        claims = grounded(lines if state.work.options.use_model else (), state.message, setting)
        is_sure = all(claim.faithful and claim.kind not in ("unsure", "unread") for claim in claims)
        return features_of(claims, _COPIED if is_sure else _IN_DOUBT)

    return changed(state, features=await asyncio.to_thread(read))
