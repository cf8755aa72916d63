"""Word the reply. A template says it first; a hosted model may reword the answer to a "why?"."""

import asyncio

from quorum.core.tutoring.guard import rewording_fault
from quorum.core.tutoring.templates import draft, mark_of
from quorum.nodes.prompting import DATA_RULE
from quorum.nodes.tutor.calling import as_data, ask_once, has_model, unstored_stage
from quorum.nodes.tutor.work import Update, changed, task_of
from quorum.schemas.tutor import TutorState
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session

_SYSTEM = f"""\
You are a warm, patient maths tutor writing to a school pupil. The draft says what to tell them. Reword it \
so that it answers their question naturally.

- Write one to three short sentences of plain text, and nothing else.
- Keep the draft's verdict. If it does not praise, use no praise at all.
- Do not solve the problem or any step, and add no numbers or hints of your own.
- If there is an <ending>, finish with exactly those words. Otherwise ask what the draft asks.

{DATA_RULE}"""

_TURNS_SHOWN = 3


@unstored_stage
async def reply(state: TutorState, session: Session) -> Update:
    """One to three sentences that leak nothing, praise nothing wrong, and state nothing false."""
    conversation, move = state.work.conversation, state.work.move
    may_tell = conversation.lesson.solved or conversation.lesson.taught
    task = await asyncio.to_thread(task_of, conversation)
    template = await asyncio.to_thread(draft, move, task, conversation.reply_marks, may_tell=may_tell)
    # With no key, code could not tell whether a model gave the answer away.
    if not (move.free and task.key) or not has_model(state, session):
        return changed(state, reply=template)
    recent = [each for each in conversation.history[-_TURNS_SHOWN:] if not each.turn.flagged]
    shown = as_data(
        problem=conversation.problem,
        history="\n".join(f"Pupil: {each.message}\nTutor: {each.turn.reply}" for each in recent),
        message=state.message,
        draft=template,
        ending=move.question if move.exact else "",
    )
    prompt = Prompt(_SYSTEM, shown)
    try:
        worded = " ".join((await ask_once(state, session, prompt)).rpartition("</think>")[2].split())
    except CallFailed as error:
        return changed(state, f"A template replied. {error}", reply=template)
    fault = await asyncio.to_thread(
        rewording_fault, worded, template, move, task, state.message, may_tell=may_tell
    )
    if fault or mark_of(worded) in conversation.reply_marks:
        note = f"The model's reply was refused: {fault or 'it repeats an earlier one'}."
        return changed(state, note, reply=template)
    return changed(state, reply=worded, worded_by="model")
