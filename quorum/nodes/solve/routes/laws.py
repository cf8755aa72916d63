"""The law route: the core chains laws from the givens to what is asked, with no model."""

from quorum.core.laws import search
from quorum.core.question import asks_again
from quorum.nodes.solve.compact.quantities import known
from quorum.nodes.solve.drafts import assemble
from quorum.nodes.solve.reading import Reading
from quorum.nodes.solve.routes.worked_plan import evaluate_plan, worked
from quorum.nodes.values import variable
from quorum.schemas.plan import Plan, Step, Unknown
from quorum.schemas.solve import Attempt

# Weights beside a small model's attempt, which has at most 1.
_SURE, _LIKELY, _MISREAD = 3.5, 1.25, 0.4


def by_laws(reading: Reading) -> Attempt | None:
    found = [each for each in search(reading.problem) if each.is_credible]
    if not found:
        return _by_conversion(reading)
    best = found[0]
    values = {each.name: each.quantity for each in best.knowns} | {s.output: s.quantity for s in best.steps}
    plan = assemble(
        Plan(
            knowns=[known(each.name, each.quantity, each.source) for each in best.knowns],
            unknowns=[Unknown(name=name, unit=values[name].unit.text) for name in best.answers],
            steps=[
                Step(
                    kind="calculate",
                    goal=step.meaning,
                    output=step.output,
                    unit=step.quantity.unit.text,
                    formula=step.equation,
                    law=step.law.id,
                )
                for step in best.steps
            ],
        )
    )
    attempt = worked(
        "laws", plan, [variable(plan, step, values[step.output]) for step in plan.steps], reading
    )
    used = {each.name for each in best.knowns}
    whole = all(each.name in used or each.implied or each.incidental for each in reading.question.givens)
    misread = any(each.relative and each.name in used for each in reading.question.givens)
    # A small model overlooks the same stated value as readily as the search does.
    trust = {
        "weight": _SURE if best.sure else _MISREAD if misread else _LIKELY,
        "tentative": not best.sure,
        "can_confirm": best.sure or (whole and not misread),
    }
    return attempt.model_copy(update=trust)


def _by_conversion(reading: Reading) -> Attempt | None:
    """A problem that states one value, and asks for the same thing in another unit."""
    givens, asked = reading.question.givens, reading.question.asked
    if len(givens) != 1 or len(asked) != 1 or not asks_again(asked[0], givens[0]):
        return None
    (given,), name, unit = givens, asked[0].name, str(asked[0].unit and asked[0].unit.text)
    plan = Plan(
        knowns=[known(given.name, given.quantity, "problem")],
        unknowns=[Unknown(name=name, unit=unit)],
        steps=[Step(kind="convert", output=name, unit=unit, inputs=[given.name])],
    )
    attempt = evaluate_plan("laws", assemble(plan), reading)
    return attempt.model_copy(update={"weight": _LIKELY, "tentative": True})
