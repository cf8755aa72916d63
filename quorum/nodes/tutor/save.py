"""End a turn: report it, and keep what the next one needs."""

import time
from typing import Any

from quorum.core.tutoring.support import IN_CASE
from quorum.core.tutoring.templates import mark_of
from quorum.nodes.tutor.calling import unstored_stage
from quorum.nodes.tutor.intake import id_mark
from quorum.schemas.tutor import Exchange, TutorInput, TutorState, TutorTotals, TutorTurn, Work
from quorum.schemas.usage import Usage
from quorum.tools.session import Session

TURNS_KEPT = 15
MARKS_KEPT = 200
_WELCOME_BACK = "Welcome back."


@unstored_stage
async def save(state: TutorState, session: Session) -> dict[str, Any]:
    """The input is cleared, because on a server's thread the next turn would inherit it."""
    session.resources.release(state.run.id)
    cleared = {**dict(TutorInput()), "work": Work()}
    work, usage = state.work, Usage.of(session.ledger.calls)
    if state.turn:
        return cleared | {"turn": state.turn.model_copy(update={"usage": usage})}
    conversation, features, mark = work.conversation, work.features, id_mark(state.message_id)
    is_chat = features.kind == "off_topic" and not features.distress
    unread = is_chat and work.screened.screening == "unscreened"
    openers = [_WELCOME_BACK if _was_idle(work) else "", IN_CASE if unread else ""]
    turn = TutorTurn(
        conversation_id=conversation.id,
        category=work.judgement.category,
        reply=" ".join(filter(None, [*openers, work.reply])),
        confidence=features.confidence,
        reasoning=work.judgement.reasoning,
        attempt_count=conversation.lesson.attempts,
        latency=round(time.time() - work.started, 4),
        flagged=features.distress,
        screening=work.screened.screening,
        kind=features.kind,
        value=features.value or None,
        keywords=list(features.keywords),
        misconception=work.judgement.misconception,
        phase=conversation.lesson.phase,
        worded_by=work.worded_by,
        notes=work.notes,
        usage=usage,
        answer_usage=work.answer_usage,
        totals=_totals(work, usage),
    )
    exchange = Exchange(message=state.message, message_mark=mark, turn=turn)
    kept = {
        "history": [*conversation.history, exchange][-TURNS_KEPT:],
        "message_marks": [*conversation.message_marks, *filter(None, [mark])][-MARKS_KEPT:],
        "reply_marks": [*conversation.reply_marks, mark_of(work.reply)][-MARKS_KEPT:],
        "last_seen": time.time(),
        "totals": turn.totals,
    }
    return cleared | {"turn": turn, "conversation": conversation.model_copy(update=kept)}


def _was_idle(work: Work) -> bool:
    """A pupil in trouble gets the pointer to help and nothing else."""
    silence, limit = work.started - work.conversation.last_seen, work.options.idle_minutes
    return bool(work.conversation.history and limit and silence > 60 * limit and not work.features.distress)


def _totals(work: Work, usage: Usage) -> TutorTotals:
    before = work.conversation.totals
    costs = (before.cost_usd, usage.cost_usd, work.answer_usage.cost_usd)
    return TutorTotals(
        turns=before.turns + 1,
        problems=before.problems,
        solved=before.solved + 1 if work.move.tone == "correct" else before.solved,
        attempts=before.attempts + 1 if work.judgement.about == "main" else before.attempts,
        flagged=before.flagged + 1 if work.features.distress else before.flagged,
        model_calls=before.model_calls + usage.model_calls + work.answer_usage.model_calls,
        cost_usd=None if None in costs else round(sum(cost or 0.0 for cost in costs), 10),
    )
