"""Other routes confirm only an answer, which a person's steps may reach by errors that cancel."""

from collections.abc import Iterable

from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.judging.standards import near_on_both_scales, routes_agree, same_computed
from quorum.core.plans.order import needed_for
from quorum.nodes.quantities import WORKING_FIGURES, all_held
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Check
from quorum.schemas.solve import Attempt


def check_edited_steps(lead: Attempt, proposed: Plan | None, facts: Facts) -> list[Check]:
    """Dissent from each edited step whose value changed while the givens and an answer stayed the same."""
    if proposed is None or lead.plan is None or not lead.plan.edited_steps:
        return []
    pairs = _before_and_after(proposed, lead, facts)
    changed = {name for name, (was, now) in pairs.items() if not _agree(was, now)}
    if changed & {each.name for each in lead.plan.knowns}:
        return []
    steps = lead.plan.steps
    kept = [each.name for each in lead.plan.unknowns if each.name in pairs.keys() - changed]
    return [
        Check(name="edited step", passed=False, detail=_dissent(name, *pairs[name]))
        for name in lead.plan.edited_steps
        if name in changed & needed_for(kept, steps)
    ]


def unmoved(attempts: Iterable[Attempt], proposed: Plan | None, facts: Facts) -> frozenset[str]:
    """The names whose values a person's edit left as they were."""
    edited = next((each for each in attempts if each.plan and each.plan.decided), None)
    pairs = _before_and_after(proposed, edited, facts) if proposed and edited else {}
    return frozenset(name for name, (was, now) in pairs.items() if same_computed(was.si, now.si))


def _before_and_after(proposed: Plan, edited: Attempt, facts: Facts) -> dict[str, tuple[Quantity, Quantity]]:
    old, new = all_held(evaluate_plan("formulas", proposed, facts).variables), all_held(edited.variables)
    return {
        name: (was, now)
        for name, now in new.items()
        if isinstance(was := old.get(name), Quantity) and isinstance(now, Quantity)
    }


def _agree(was: Quantity, now: Quantity) -> bool:
    return was.dimension == now.dimension and routes_agree(was.si, now.si) and near_on_both_scales(was, now)


def _dissent(name: str, was: Quantity, now: Quantity) -> str:
    before, after = (format_quantity(each, WORKING_FIGURES) for each in (was, now))
    return (
        f"Your step for {name} gives {after}, where the plan had {before}. "
        "The answer is the same, so no other route can tell which is right."
    )
