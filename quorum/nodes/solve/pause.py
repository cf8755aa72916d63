"""What a person is shown when a run pauses, and why it has paused again."""

from quorum.nodes.solve.escalate import ADVICE
from quorum.nodes.solve.feedback import FEEDBACK, as_approved
from quorum.nodes.solve.revision import revision_of
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.nodes.solve.strategy import MOST_TRIES
from quorum.schemas.decision import Review
from quorum.schemas.plan import Plan, Revision
from quorum.schemas.solve import SolveState


def review_of(state: SolveState) -> Review:
    assert state.plan is not None
    expected_calls, most_calls = _calls(state)
    cause = next((each for each in reversed(state.revisions) if _feedback(each) or _doubts(each)), Revision())
    if state.last_shown:  # repairs may have followed, and undone some of it
        cause = cause.model_copy(update={"changed": revision_of(state.last_shown, state.plan, []).changed})
    failure = f"The plan could not be revised. {cause.error}" if cause.error and _feedback(cause) else None
    return Review(
        number=state.reviews + 1,
        reason=symbols_of(state.plan).in_prose(_reason(cause, state.plan)) if state.reviews else "",
        problem=state.problem,
        transcription=state.transcription,
        plan=state.plan,
        steps=state.verdict.steps if state.verdict and state.tier == "exact" else [],
        findings=state.findings,
        revisions=state.revisions,
        expected_calls=expected_calls,
        most_calls=most_calls,
        error=state.review_error or failure,
        faults=state.review_faults,
        feedback=state.review_feedback or ("" if cause.changed else _feedback(cause)),
    )


def _calls(state: SolveState) -> tuple[int, int]:
    """The model calls that the plan should take, and the most that it can."""
    assert state.plan is not None
    if state.tier == "exact":
        return 0, 0
    options = state.run.options
    voted = [step for step in state.plan.steps if step.kind in ("calculate", "derive")]
    formulas = sum(bool(step.formula) for step in voted)
    if as_approved(state.plan).decided and formulas == len(voted):  # only the second route asks a model
        return 1, MOST_TRIES
    first_wave = max(options.swarm_width, options.swarm_lead)
    return len(voted) * first_wave - formulas + 1, len(voted) * options.swarm_cap - formulas + MOST_TRIES


def _reason(cause: Revision, plan: Plan) -> str:
    """`cause` is the revision that followed the last decision. Correcting the reading leaves none."""
    if doubts := _doubts(cause):
        outcome = "It has been revised." if cause.changed else "Revising it changed nothing."
        return f"The plan that you approved was carried out, and its answer was in doubt. {doubts} {outcome}"
    if not _feedback(cause):
        return "The reading was corrected, so the problem was planned again."
    own = f"A revision never replaces your own edit of {', '.join(plan.decided)}."
    if cause.changed:
        revised = f"The plan was revised after your feedback, which changed {', '.join(cause.changed)}."
        return f"{revised} {own}" if plan.decided else revised
    if plan.decided:
        return (
            f"Your feedback has changed no given or step. {own} If that is what should change, edit it "
            "yourself, or solve the problem afresh and give the feedback first."
        )
    return "Your feedback has changed no given or step. Send it again, or edit the plan yourself."


def _feedback(revision: Revision) -> str:
    return next((each.message for each in revision.findings if each.kind == FEEDBACK), "")


def _doubts(revision: Revision) -> str:
    return " ".join(each.message.removesuffix(ADVICE) for each in revision.findings if each.by == "verify")
