"""Say why there is no answer."""

from quorum.core.plans.faults import given_faults
from quorum.nodes.solve.attempts import has_values, is_sound
from quorum.nodes.solve.facts import Facts
from quorum.schemas.plan import Plan
from quorum.schemas.solve import Attempt, Verdict


def failure(attempts: dict[str, Attempt], facts: Facts, halt: str) -> Verdict:
    """The attempt that got furthest is kept for its working."""
    every = list(attempts.values())
    refusals = [each for each in every if each.refusal]
    furthest = max(attempts, key=lambda key: len(attempts[key].variables), default=None)
    unfinished = attempts[furthest] if furthest and attempts[furthest].error else None
    unopposed = all(each.refusal or not (has_values(each) or each.error) for each in every)
    return Verdict(
        status="failed",
        error=refusals[-1].refusal if refusals else _reason(every, facts, halt),
        steps=unfinished.steps if unfinished else [],
        attempt=furthest if unfinished else None,
        final=bool(refusals) and (len(refusals) > 1 or unopposed or refusals[-1].route == "swarm"),
    )


def _reason(every: list[Attempt], facts: Facts, halt: str) -> str:
    untraced = [each for each in every if not is_sound(each, "givens")]
    if untraced:
        detail = next(check.detail for check in untraced[-1].checks if check.name == "givens")
        if all(_needs_more_data(each, facts) for each in untraced):
            return (
                f"The problem may lack data: no route could reach what it asks from what it states. {detail}"
            )
        return halt or f"The routes and Quorum read the problem's values differently. {detail}"
    # What was wrong with the equations says more about the problem than how a program crashed.
    errors = [each.error for each in sorted(every, key=lambda each: each.route != "program") if each.error]
    return halt or f"No route reached an answer. {errors[-1] if errors else ''}".strip()


def _needs_more_data(attempt: Attempt, facts: Facts) -> bool:
    """Whether it wanted a value that the problem lacks, rather than misreading one that the problem has."""
    knowns = attempt.plan.knowns if attempt.plan else attempt.declared
    kinds = {fault.kind for fault in given_faults(Plan(knowns=knowns), facts.problem)}
    return "invented_given" in kinds or (not kinds and bool(attempt.error))
