"""Judge the message by its route, then merge the judgement into the lesson. No model is asked here."""

import asyncio
from dataclasses import replace

from quorum.core.tutoring.assessment import judge, merged
from quorum.core.tutoring.moves import next_move
from quorum.nodes.tutor.work import Update, changed, task_of
from quorum.schemas.tutor import TutorState


async def validate_answer(state: TutorState) -> Update:
    """Compare a value, and any working with it, with the answer, the wrong rules and the steps."""
    return await asyncio.to_thread(_judged, state)


async def validate_concept(state: TutorState) -> Update:
    """Hold working or a method against the problem and its solution."""
    return await asyncio.to_thread(_judged, state)


async def classify(state: TutorState) -> Update:
    """A message that makes no claim has its category from its kind. A yes may submit a value."""
    return await asyncio.to_thread(_judged, state)


def _judged(state: TutorState) -> Update:
    conversation, features = state.work.conversation, state.work.features
    judgement = judge(task_of(conversation), conversation.lesson, features.claims, state.message)
    if judgement.value:
        features = replace(features, kind="answer", value=judgement.value)
    return changed(state, judgement=judgement, features=features)


async def merge(state: TutorState) -> Update:
    """Settle the category, count the attempt, and choose the next move."""
    work = state.work

    def decide() -> Update:
        task, lesson = task_of(work.conversation), work.conversation.lesson
        judgement = merged(lesson, work.features.claims, work.judgement, state.message)
        lesson, move = next_move(task, lesson, work.features, judgement, state.message)
        conversation = work.conversation.model_copy(update={"lesson": lesson})
        return changed(state, judgement=judgement, move=move, conversation=conversation)

    return await asyncio.to_thread(decide)
