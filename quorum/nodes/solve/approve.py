"""Pause for a person to approve the plan. On resume the node runs again, so it calls no model."""

import asyncio
from collections.abc import Callable
from typing import Any

from langgraph.types import Overwrite, interrupt
from pydantic import BaseModel, ValidationError

from quorum.errors import InputError
from quorum.nodes.solve.edits import Edit, UnusableEdit, usable_edit, with_names
from quorum.nodes.solve.feedback import FEEDBACK, as_approved
from quorum.nodes.solve.intake import clean_problem
from quorum.nodes.solve.pause import review_of
from quorum.nodes.solve.revision import revision_of
from quorum.nodes.solve.saved_draft import save_draft, saved_draft, with_draft
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.nodes.stage import stage
from quorum.schemas.decision import FOR_A_BATCH, Decision, Review
from quorum.schemas.plan import Finding, Plan
from quorum.schemas.solve import SolveState, Verdict
from quorum.schemas.transcription import Transcription
from quorum.tools.session import Session

OUT_OF_DATE = "The plan has changed since you saw it. Look at the new one, and decide again."
NO_PICTURE = "This problem has no picture, so there is no reading to correct."
_KEPT = "Your edit is kept as the draft, and goes with the next decision unless you discard it."
_NO_ASSUMPTIONS = "The exact working cannot use an assumption. Put it in the problem, or reject with it."
_DONE = {"approve": "approved", "edit": "edited", "reject": "rejected", "cancel": "cancelled"}


@stage
async def approve(state: SolveState, session: Session) -> dict[str, Any]:
    """Show the plan, and act on the answer. One that cannot be used comes back here."""
    return await pause_for_decision(state, session, _ask)


def _ask(review: Review) -> object:
    # A schema given as a dict is published but not enforced. Enforced, a bad answer breaks a run on Aegra.
    return interrupt(review.model_dump(mode="json"), response_schema=Decision.model_json_schema())


async def pause_for_decision(
    state: SolveState, session: Session, ask: Callable[[Review], object]
) -> dict[str, Any]:
    """`ask` interrupts the graph, and gives what `read_decision` takes. It may raise `InputError`."""
    assert state.plan is not None
    review, store = review_of(state), session.ledger.store
    draft = await saved_draft(store, state.run.id, review.number) if store else state.review_draft
    review = review.model_copy(update={"draft": draft})
    await session.ledger.flush()
    # Under a server, another process may be next to work on the run.
    if store and not session.models:
        session.resources.release(state.run.id)
    answer: object = None
    try:
        answer = ask(review)
        decision = with_draft(read_decision(answer), draft, state.plan)
        if decision.review not in (None, review.number):
            raise InputError(OUT_OF_DATE)
        if decision.action in FOR_A_BATCH or decision.marks:
            raise InputError("That decision is for a batch of worksheets.")
        if decision.feedback.strip() and decision.action != "reject":
            raise InputError("Feedback is acted on only with a rejection.")
        if decision.action == "correct":
            return corrected(state, decision.text)
        sent = decision.plan
        edit = await asyncio.to_thread(usable_edit, state.plan, sent, state.problem) if sent else None
        is_approving = edit and not edit.changed and decision.action in ("approve", "edit")
        if is_approving and sent and sent.assumptions and state.tier == "exact":
            raise InputError(_NO_ASSUMPTIONS)
    except InputError as error:
        return await _refused(answer, error, review, session)

    session.finished(_DONE[decision.action])
    update: dict[str, Any] = {"reviews": review.number, "review_error": None, "review_faults": []}
    update |= {"review_feedback": "", "review_draft": None}
    update["approved"] = decision.action != "reject"
    if decision.action == "cancel":
        return update | {"verdict": Verdict(status="cancelled", final=True)}
    if edit:
        update |= _edited(state, edit)
    if decision.action != "reject":
        update["plan"] = as_approved(update.get("plan", state.plan))
    update["last_shown"] = update.get("plan", state.plan)
    if decision.action == "reject":
        feedback = Finding(kind=FEEDBACK, message=decision.feedback.strip(), by="reviewer")
        update["findings"] = [feedback, *update.get("findings", state.findings)]
        update["revisions_left"] = state.run.options.max_revisions + 1
    if decision.action == "reject" or (edit and edit.changed):
        update |= {"tier": "hard", "turn": 0, "verdict": None}  # what the core had ready is set aside
    return update


async def _refused(answer: object, error: InputError, review: Review, session: Session) -> dict[str, Any]:
    """Keep the plan and the feedback that came with an answer, whatever else is wrong with it."""
    fields = dict(answer) if isinstance(answer, BaseModel | dict) else {}
    feedback, draft = fields.get("feedback"), review.draft
    said = [str(error)]
    try:
        draft = draft if fields.get("plan") is None else Plan.model_validate(fields["plan"])
    except ValidationError:
        said.append("What was sent cannot be read as a plan, so send it again.")
    else:
        said += [_KEPT] if draft else []
    if store := session.ledger.store:
        await save_draft(store, session.run.id, review.number, draft)
    return {
        "review_error": " ".join(said),
        "review_faults": error.faults if isinstance(error, UnusableEdit) else [],
        "review_feedback": feedback if isinstance(feedback, str) and feedback.strip() else review.feedback,
        "review_draft": None if store else draft,
    }


def _edited(state: SolveState, edit: Edit) -> dict[str, Any]:
    """What was found against a step that the person left alone is still held against it."""
    assert state.plan is not None
    if not edit.changed:  # its assumptions or its wording may differ
        return {"plan": edit.plan}
    untouched = {step.output for step in edit.plan.steps} - set(edit.changed)
    edited = [Finding(kind="edit", message="Edited.", by="reviewer")]
    revision = revision_of(with_names(state.plan, edit.renamed), edit.plan, edited)
    called = {new: f"called {symbols_of(state.plan)[old].text}" for old, new in edit.renamed.items()}
    changed = list(dict.fromkeys([*revision.changed, *called]))
    revision = revision.model_copy(update={"changed": changed, "was": called | revision.was})
    return {
        "plan": edit.plan,
        "proposed": with_names(state.proposed or state.plan, edit.renamed),
        "findings": [finding for finding in state.findings if finding.step in untouched],
        "revisions": [*state.revisions, revision],
    }


def corrected(state: SolveState, text: str) -> dict[str, Any]:
    """The update that starts a run again from a person's reading. What followed the old one is dropped."""
    if not state.image:
        raise InputError(NO_PICTURE)
    reading = (state.transcription or Transcription(reader="reviewer")).corrected(clean_problem(text))
    kept = {name: getattr(state, name) for name in ("problem", "typed", "image", "run")}
    fresh = SolveState(**kept, transcription=reading, reviews=state.reviews + 1)
    return dict(fresh) | {"attempts": Overwrite({}), "halt": Overwrite(""), "outage": Overwrite("")}


def read_decision(answer: object) -> Decision:
    """From a `Decision`, its fields, or the bare word `approve` or `cancel`. Raises `InputError`."""
    if isinstance(answer, str):
        answer = {"action": answer.strip().lower()}
    try:
        # A misspelt field would otherwise be dropped without a word.
        return Decision.model_validate(
            answer.model_dump() if isinstance(answer, BaseModel) else answer, extra="forbid"
        )
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        reason = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"That is not a valid decision: {place + ': ' if place else ''}{reason}.") from None
