"""Start a turn: fix its settings, clean what was sent, and bring the conversation up to date."""

import asyncio
import time
from typing import Any

from langgraph.runtime import Runtime

from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.attempts import is_right
from quorum.core.tutoring.lesson import Lesson
from quorum.core.tutoring.preparing import first_lesson, task_for
from quorum.errors import InputError
from quorum.nodes.solve.intake import clean_problem
from quorum.nodes.tutor.work import changed
from quorum.schemas.solve import Run
from quorum.schemas.tutor import Conversation, TutorInput, TutorOptions, TutorState, TutorTurn, Work
from quorum.schemas.usage import Usage
from quorum.tools.models.prompt import digest
from quorum.tools.resources import Supplied, new_run_id, resolve

LONGEST = {"message": 2_000, "problem": 4_000, "answer": 200, "conversation_id": 200, "message_id": 200}
LONGEST |= {"name": 60, "title": 200}


def cleaned(name: str, text: object) -> str:
    """One field of the input, on one line. Raises `InputError`."""
    what = name.replace("_", " ")
    if not isinstance(text, str):
        raise InputError(f"The {what} must be text, not {type(text).__name__}.")
    if len(text) > LONGEST[name]:
        raise InputError(f"The {what} has {len(text):,} characters; the limit is {LONGEST[name]:,}.")
    try:
        plain = " ".join(clean_problem(text).split())
    except InputError as error:
        raise InputError(str(error).replace("problem", what, 1)) from None
    return text if name.endswith("_id") else plain


def cleaned_input(given: dict[str, object]) -> dict[str, str | None]:
    """Only the message is required. Studio's form sends an empty string for what is left out."""
    return {
        name: None if name != "message" and given.get(name) in (None, "") else cleaned(name, given.get(name))
        for name in TutorInput.model_fields
    }


def id_mark(message_id: str | None) -> str:
    return digest(message_id)[:16] if message_id else ""


async def normalise(state: TutorState, *, runtime: Runtime[Any]) -> dict[str, Any]:
    """Fix the settings for this turn. Nothing is refused until the message has been screened."""
    started, context = time.time(), runtime.context
    supplied = context.options if isinstance(context, Supplied) else context
    options = supplied if isinstance(supplied, TutorOptions) else TutorOptions()
    settings = (await resolve(context)).settings
    defaults = {"idle_minutes": settings.tutor_idle_minutes, "timeout": settings.call_timeout}
    defaults["use_model"] = settings.tutor_use_model
    options = TutorOptions(**defaults | options.model_dump(exclude_none=True))
    run = Run(id=new_run_id(context), options=settings.run_options({"approve": False}))
    return {"run": run, "work": Work(started=started, options=options), "turn": None}


async def load(state: TutorState) -> dict[str, Any]:
    """Clean the input, and answer a message whose id was seen before from memory."""
    given, conversation = cleaned_input(dict(state)), conversation_of(state)
    if (mark := id_mark(state.message_id)) in conversation.message_marks:
        history = conversation.history
        # The reply that it got, or the latest one if that has left the history.
        turn = next((each.turn for each in history if each.message_mark == mark), history[-1].turn)
        return {"turn": repeated(turn).model_copy(update={"screening": state.work.screened.screening})}
    conversation, notes = await up_to_date(conversation, given["problem"], given["answer"])
    return {**given, **changed(state, *notes, conversation=conversation)}


def conversation_of(state: TutorState) -> Conversation:
    """The thread's, unless the input names another."""
    if state.conversation_id and state.conversation_id != state.conversation.id:
        return Conversation(id=state.conversation_id)
    return state.conversation


async def up_to_date(
    conversation: Conversation, problem: str | None, answer: str | None
) -> tuple[Conversation, list[str]]:
    """Started afresh for a new problem or key, with notes for whoever set it. Raises `InputError`.

    Nothing else starts a lesson again, since the pupil is answering the question on their screen.
    """
    problem = problem or conversation.problem
    if not problem:
        raise InputError("This conversation has no problem yet. Give one with the first message.")
    if is_on(conversation, problem, answer or ""):
        return conversation, []
    lesson = await asyncio.to_thread(lesson_for, problem, answer or "")
    if problem == conversation.problem and await asyncio.to_thread(_keeps_the_key, conversation, lesson):
        return conversation, []
    return put_on(conversation, problem, lesson), list(filter(None, [lesson.material.dispute]))


def is_on(conversation: Conversation, problem: str, key: str) -> bool:
    """Whether it has this problem already, and this key if one is given."""
    known = ("", conversation.key, conversation.lesson.material.set_key)
    return problem == conversation.problem and key in known


def lesson_for(problem: str, key: str) -> Lesson:
    """As much of it as needs no model. Raises `InputError`."""
    try:
        return first_lesson(problem, key)
    except CoreError as error:
        raise InputError(f"This problem cannot be tutored. {error}") from None


def put_on(conversation: Conversation, problem: str, lesson: Lesson) -> Conversation:
    """At the start of a lesson."""
    totals = conversation.totals
    if problem != conversation.problem:
        totals = totals.model_copy(update={"problems": totals.problems + 1})
    keys = {"key": lesson.material.key, "computed": lesson.material.computed}
    return conversation.model_copy(update={"problem": problem, "lesson": lesson, "totals": totals, **keys})


def _keeps_the_key(conversation: Conversation, lesson: Lesson) -> bool:
    """Whether a key that is written differently is the one that the conversation has."""
    if not (conversation.key and lesson.material.key) or lesson.material.dispute:
        return False
    return is_right(task_for(conversation.problem, lesson), conversation.key)


def repeated(turn: TutorTurn) -> TutorTurn:
    return turn.model_copy(update={"repeated": True, "usage": Usage(), "answer_usage": Usage()})
