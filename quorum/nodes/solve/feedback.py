"""Feedback is a person's word: a value that it states is theirs, as one that they edited is."""

from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import CoreError
from quorum.core.plans.givens import origin, quantity_of
from quorum.core.prose.mentions import find_quantities
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.revision import keeping_decisions, revision_of
from quorum.schemas.plan import Known, Plan
from quorum.schemas.solve import SolveState

FEEDBACK = "feedback"
"""The kind of a finding that holds a person's words."""


def feedback_in(state: SolveState) -> list[str]:
    """All that the person has said, the latest last."""
    findings = [*(each for revision in state.revisions for each in revision.findings), *state.findings]
    return [each.message for each in findings if each.kind == FEEDBACK]


def with_feedback(facts: Facts, state: SolveState) -> Facts:
    """The problem as those who audit and repair its plan must see it. The second route does not."""
    if not (said := feedback_in(state)):
        return facts
    problem = overruled(facts.problem, said)
    return replace(facts, problem=problem, mentions=find_quantities(problem))


def overruled(problem: str, feedback: list[str]) -> str:
    said = "\n".join(dict.fromkeys(feedback))
    added = f"\n\nIts author has since said this, which overrules the text above:\n{said}"
    return problem + added if said else problem


def keeping_their_word(state: SolveState, revised: Plan) -> Plan | None:
    """The revised plan with the person's values. Only newer feedback replaces one. None if one is unused."""
    assert state.plan is not None
    before, said = state.plan, feedback_in(state)
    old = {each.name: each for each in before.knowns}
    is_fresh = any(each.kind == FEEDBACK for each in state.findings)
    theirs = set() if is_fresh else {each.name for each in before.knowns if each.source == "person"}
    stated = {
        each.name
        for each in revised.knowns
        if said and each.name not in theirs and _is_taken_from(said[-1], each, old.get(each.name))
    }
    knowns = [k.model_copy(update={"source": "person"}) if k.name in stated else k for k in revised.knowns]
    held = [name for name in as_approved(before).decided if name in before.decided or name not in stated]
    kept = keeping_decisions(
        before.model_copy(update={"decided": held}), revised.model_copy(update={"knowns": knowns})
    )
    if kept is None:
        return None
    heeded = said[-1:] if is_fresh and revision_of(before, kept, []).changed else []
    return kept.model_copy(update={"decided": before.decided, "feedback": before.feedback + heeded})


def _is_taken_from(feedback: str, known: Known, old: Known | None) -> bool:
    with suppress(CoreError):  # a symbol, a vector or a matrix
        is_new = not (old and old.value) or quantity_of(known) != quantity_of(old or known)
        return is_new and origin(known, find_quantities(feedback)) == "stated"
    return False


def as_approved(plan: Plan) -> Plan:
    """Once the person has seen how their feedback was taken, its values are decided."""
    theirs = [each.name for each in plan.knowns if each.source == "person"]
    return plan.model_copy(update={"decided": list(dict.fromkeys(plan.decided + theirs))})
