"""Bring a conversation's lesson up to date with what the solver has found."""

import asyncio
from typing import Any

from langgraph.pregel import Pregel
from langgraph.runtime import Runtime

from quorum.core.tutoring.lesson import Lesson
from quorum.core.tutoring.preparing import carried_over, renewed, while_checking
from quorum.nodes.stage import Node
from quorum.nodes.tutor.lessons import prepare_lesson
from quorum.nodes.tutor.work import Update, changed
from quorum.schemas.tutor import Conversation, TutorState
from quorum.tools.resources import resolve

PATIENCE = 30.0
"""Seconds into a solve after which a pupil's turn goes on with the key alone."""


def needs_preparing(conversation: Conversation) -> bool:
    return bool(conversation.problem) and conversation.lesson.material.basis in ("pending", "earlier")


def with_lesson(conversation: Conversation, lesson: Lesson) -> Conversation:
    material = lesson.material
    return conversation.model_copy(
        update={"lesson": lesson, "key": material.key, "computed": material.computed}
    )


def find_answer_with(solver: Pregel[Any, Any, Any, Any]) -> Node[TutorState]:
    async def find_answer(state: TutorState, *, runtime: Runtime[Any]) -> Update:
        """Prepare the lesson. With no key it waits for the solver, and with one it waits only a little."""
        conversation = state.work.conversation
        problem, lesson = conversation.problem, conversation.lesson
        if lesson.material.basis == "earlier":
            lesson = await asyncio.to_thread(
                renewed, problem, conversation.key, conversation.computed, lesson
            )
        if lesson.material.basis != "pending":
            notes = filter(None, [lesson.material.dispute])
            return changed(state, *notes, conversation=with_lesson(conversation, lesson))
        key = lesson.material.set_key
        prepared = await prepare_lesson(
            problem,
            key,
            solver=solver,
            resources=await resolve(runtime.context),
            store=runtime.store,
            on_progress=lambda event: runtime.stream_writer(
                event.model_copy(update={"run_id": state.run.id})
            ),
            patience=PATIENCE if key else None,
            may_solve=state.work.options.use_model or not key,
        )
        if (found := prepared.lesson.material).basis != "pending":
            lesson = carried_over(lesson, prepared.lesson)
        else:
            lesson = while_checking(lesson, is_being_checked=found.is_being_checked)
        conversation = with_lesson(conversation, lesson)
        return changed(state, *prepared.notes, conversation=conversation, answer_usage=prepared.usage)

    return find_answer
