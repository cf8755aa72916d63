"""What every stage of a turn reads and returns."""

from typing import Any, TypedDict

from quorum.core.exercises.task import Task
from quorum.core.tutoring.preparing import task_for
from quorum.schemas.tutor import Conversation, TutorState, Work


class Update(TypedDict):
    work: Work


def changed(state: TutorState, *notes: str, **fields: Any) -> Update:
    return {"work": state.work.model_copy(update={"notes": [*state.work.notes, *notes], **fields})}


def task_of(conversation: Conversation) -> Task:
    """May parse and solve, so it belongs in a thread."""
    return task_for(conversation.problem, conversation.lesson)
