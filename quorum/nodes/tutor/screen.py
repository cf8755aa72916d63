"""Screen what a pupil sent before anything can refuse or replay it, and keep what a person should read."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from langgraph.runtime import Runtime
from langgraph.store.base import BaseStore

from quorum.core.tutoring.distress import in_distress
from quorum.core.tutoring.screening import LONGEST, is_exact_problem, is_mathematics, is_set_work, shortened
from quorum.nodes.solve.intake import clean_problem
from quorum.nodes.tutor.calling import unstored_stage
from quorum.nodes.tutor.concern import Heard
from quorum.nodes.tutor.intake import conversation_of, id_mark, repeated
from quorum.nodes.tutor.screeners import hear_with_model
from quorum.nodes.tutor.work import changed
from quorum.schemas.flags import Flag, Screening
from quorum.schemas.tutor import Screened, TutorState, TutorTurn
from quorum.tools.flags import keep_flag, keep_flag_once
from quorum.tools.models.allowance import payer
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.prompt import digest
from quorum.tools.resources import Supplied
from quorum.tools.session import Session

_LONGEST_NAME = 200


@dataclass(frozen=True)
class SuppliedTurn(Supplied):
    """The context that the client gives the tutor graph."""

    known_as: str = ""
    """What the sender calls the conversation. A service stores it under another id."""


def legible(given: object) -> str:
    """What can be read and stored of a field, on one line. Unlike `cleaned`, it refuses nothing."""
    text = shortened(given if isinstance(given, str) else "").encode(errors="replace").decode()
    return " ".join(clean_problem(text, may_be_empty=True).split())


async def screen(state: TutorState, *, runtime: Runtime[Any]) -> Mapping[str, Any]:
    """Read the message, and a new problem, for signs of trouble. The same call copies out its claims."""
    fields = {"message": state.message}
    if legible(state.problem) not in ("", conversation_of(state).problem):
        fields |= {"problem": state.problem or "", "answer": state.answer or ""}
    elif earlier := _screened_before(state):
        return {"turn": repeated(earlier)}
    name, conversation = _conversation_name(state, runtime), conversation_of(state)
    seen = {"problem": conversation.problem, "question": conversation.lesson.question}
    if "problem" in fields:
        seen = {"problem": legible(state.problem)}

    async def screen(state: TutorState, session: Session) -> Mapping[str, Any]:
        use_model = bool(state.work.options.use_model)
        screened = await screen_fields(
            session, runtime.store, name, state.message_id, fields, use_model, **seen
        )
        return changed(state, *screened.notes, screened=screened)

    return await unstored_stage(screen)(state, runtime=runtime)


async def screen_fields(
    session: Session,
    store: BaseStore | None,
    conversation: object,
    message_id: object,
    fields: Mapping[str, object],
    use_model: bool = True,
    **seen: str,
) -> Screened:
    """Screen each field that holds words. One that is flagged or unscreened is kept in `store`.

    `seen` is the problem and the question that the message replies to.
    """
    paying = payer.get()
    user, name = paying[1] if paying else "", legible(conversation)[:_LONGEST_NAME]

    async def screen_one(field: str, given: object) -> tuple[Flag, Sequence[str]] | None:
        text = legible(given)
        was_cut = isinstance(given, str) and len(given) > LONGEST
        if not was_cut and await asyncio.to_thread(_has_no_words, field, text):
            return None
        # A message that is resent, and a problem that comes with each message, make one flag.
        occasion = (legible(message_id) or session.run.id) if field == "message" else ""
        flag_id = digest(user, name, field, text, occasion)[:12]
        known: dict[str, Any] = {"user": user, "conversation_id": name, "text": text, "given_as": field}
        hear = partial(
            hear_with_model, session, text, seen if field == "message" else {}, use_tutor_model=use_model
        )
        key = legible(fields.get("answer"))
        return await _screened(store, Flag(id=flag_id, **known), hear, key, was_cut=was_cut)

    found = await asyncio.gather(*(screen_one(field, given) for field, given in fields.items()))
    heard = [each for each in found if each]
    read = [flag for flag, _ in heard]
    unread = [flag for flag in read if flag.screening == "unscreened"]
    screening: Screening = "unscreened" if unread else "model" if read else "mathematics"
    return Screened(
        flagged=any(flag.flagged for flag in read),
        screening=screening,
        notes=[f"The {flag.given_as} was not screened. {flag.reason}" for flag in unread],
        lines=[line for flag, lines in heard if flag.given_as == "message" for line in lines],
    )


async def _screened(
    store: BaseStore | None, flag: Flag, hear: Callable[[], Awaitable[Heard]], key: str, *, was_cut: bool
) -> tuple[Flag, Sequence[str]]:
    """The list of phrases decides unless a model answers, even if the turn is cancelled meanwhile.

    A problem that looks like set work is reported once, however many pupils are given it, and is taught.
    """
    outcome: dict[str, Any] = {"flagged": in_distress(flag.text), "reason": "The turn was stopped."}
    heard, is_taught = Heard(worrying=False), False
    try:
        heard = await hear()
        if was_cut and not heard.worrying:
            outcome = {"reason": "It is so long that only its start and its end were read."}
        else:
            outcome = {"flagged": heard.worrying, "screening": "model"}
        if heard.worrying and flag.given_as == "problem":
            is_taught = await asyncio.to_thread(is_set_work, flag.text, key, names_a_harm=heard.names_a_harm)
    except CallFailed as error:
        outcome["reason"] = str(error)
    finally:
        flag = flag.model_copy(update=outcome)
        if store and is_taught:
            await keep_flag_once(store, flag.model_copy(update={"id": digest(flag.user, flag.text)[:12]}))
        elif store and (flag.flagged or flag.screening == "unscreened"):
            await keep_flag(store, flag)
    return flag.model_copy(update={"flagged": False}) if is_taught else flag, heard.lines


def _has_no_words(field: str, text: str) -> bool:
    return not text or (is_exact_problem(text) if field == "problem" else is_mathematics(text))


def _screened_before(state: TutorState) -> TutorTurn | None:
    """The turn in which these very words came under this very id, if they were dealt with then."""
    mark, message = id_mark(state.message_id), legible(state.message)
    for earlier in conversation_of(state).history:
        dealt_with = earlier.turn.flagged or earlier.turn.screening != "unscreened"
        if mark and (earlier.message_mark, earlier.message) == (mark, message) and dealt_with:
            return earlier.turn
    return None


def _conversation_name(state: TutorState, runtime: Runtime[Any]) -> str:
    if isinstance(runtime.context, SuppliedTurn) and runtime.context.known_as:
        return runtime.context.known_as
    thread = runtime.execution_info.thread_id if runtime.execution_info else None
    return conversation_of(state).id or thread or ""
