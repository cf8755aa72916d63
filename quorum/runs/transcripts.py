"""Every turn of a conversation, and what each reader is shown of them.

A checkpoint holds only the latest turns, since it is written whole each time. Here each is stored once.
"""

import time

from langgraph.store.base import BaseStore, PutOp

from quorum.schemas.classes import Bubble, Line, Standing
from quorum.schemas.runs import Said
from quorum.schemas.tutor import Conversation, Exchange

_OPENING = "What do you think the answer is?"
_MOST_LINES = 1_000_000


async def keep_lines(store: BaseStore, run_id: str, conversation: Conversation, after: int) -> None:
    """Those since turn `after`. There are several if a crash, or an earlier release, left some unkept."""
    lines = [line for line in _recent(conversation) if line.number > after]
    await store.abatch(
        [PutOp(_at(run_id), str(line.number), line.model_dump(mode="json"), index=False) for line in lines]
    )


async def read_lines(store: BaseStore, run_id: str, conversation: Conversation | None = None) -> list[Line]:
    """Oldest first, with any that only `conversation` holds."""
    stored = [Line(**item.value) for item in await store.asearch(_at(run_id), limit=_MOST_LINES)]
    lines = {line.number: line for line in (*_recent(conversation or Conversation()), *stored)}
    return [lines[number] for number in sorted(lines)]


def work_in(lines: list[Line]) -> list[Line]:
    """What anyone but the pupil may read.

    What is flagged is for the safeguarding lead alone. All other talk that is off the topic is left out with
    it, so that a gap tells nothing, and a call for help that the screen missed is not shown either.
    """
    return [line for line in lines if not (line.flagged or line.off_topic)]


def said_in(lines: list[Line], withheld: set[str]) -> list[Said]:
    """The work, without the wording of the problems in `withheld`."""
    return [
        Said(pupil=line.pupil, tutor=line.tutor, problem="" if line.problem in withheld else line.problem)
        for line in work_in(lines)
    ]


def bubbles_of(lines: list[Line], conversation: Conversation, idle_seconds: float) -> list[Bubble]:
    """For the pupil. Whoever uses the computer next must not learn of a flag, so its reply does not last."""
    bubbles, shown = [], 0
    for line in lines:
        if line.problem and line.problem_number != shown:
            bubbles += _opening(line.problem)
            shown = line.problem_number
        if not line.flagged:
            bubbles += [Bubble(who="pupil", text=line.pupil), Bubble(who="tutor", text=line.tutor)]
        elif time.time() - line.time < idle_seconds:
            bubbles.append(Bubble(who="support", text=line.tutor))
    if conversation.problem and conversation.totals.problems != shown:
        bubbles += _opening(conversation.problem)
    return bubbles


def _opening(problem: str) -> list[Bubble]:
    return [Bubble(who="problem", text=problem), Bubble(who="tutor", text=_OPENING)]


def _recent(conversation: Conversation) -> list[Line]:
    return [_line(exchange, conversation) for exchange in conversation.history]


def _line(exchange: Exchange, conversation: Conversation) -> Line:
    turn, lesson, totals = exchange.turn, conversation.lesson, conversation.totals
    is_on_this_problem = turn.totals.problems == totals.problems
    is_latest = is_on_this_problem and turn.totals.turns == totals.turns
    standing: Standing = "solved" if lesson.solved else "shown" if lesson.taught else "working"
    return Line(
        number=turn.totals.turns,
        time=conversation.last_seen,
        problem=conversation.problem if is_on_this_problem else "",
        problem_number=turn.totals.problems,
        pupil="" if turn.flagged else exchange.message,
        tutor=turn.reply,
        flagged=turn.flagged,
        off_topic=turn.kind == "off_topic",
        category=turn.category,
        misconception=turn.misconception,
        attempts=turn.attempt_count,
        standing=standing if is_latest else "working",
        step=lesson.step.question if is_latest and lesson.step and not lesson.aside else "",
    )


def _at(run_id: str) -> tuple[str, ...]:
    return ("quorum", run_id, "lines")
