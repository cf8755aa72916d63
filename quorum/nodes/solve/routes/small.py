"""Weigh an attempt that a small model made."""

from quorum.core.quantity import Quantity
from quorum.core.question import asks_again
from quorum.core.units import si_unit
from quorum.nodes.solve.checks import check_answers, check_givens
from quorum.nodes.solve.compact.arithmetic import unit_of_answer
from quorum.nodes.solve.compact.quantities import sheet_for
from quorum.nodes.solve.reading import Reading
from quorum.nodes.values import quantity, stored
from quorum.schemas.solution import Check
from quorum.schemas.solve import Attempt
from quorum.schemas.values import Value

_PARTIAL_USE = 0.5
"""The weight of an answer that leaves a stated value unused. Few school problems have a spare one."""


def judge_small(attempt: Attempt, reading: Reading) -> Attempt:
    """Give its answers their units and check them. Two such attempts share too many faults to confirm."""
    plan = attempt.plan
    if plan is None or not plan.unknowns or not attempt.answers:
        return attempt
    answers = [with_unit(answer, reading) for answer in attempt.answers]
    checks = [*check_givens(plan, reading), *check_answers(answers, reading)]
    checks += [check for check in attempt.checks if check.name not in {made.name for made in checks}]
    used = sum(known.source == "problem" for known in plan.knowns)
    givens, asked = reading.question.givens, reading.question.asked
    converts = len(givens) == len(asked) == 1 and asks_again(asked[0], givens[0])
    calculates = any(step.kind == "calculate" and step.formula not in step.inputs for step in plan.steps)
    if not used or not (calculates or converts):
        detail = "The answer is not worked out from the values that the problem states."
        checks = [
            Check(name="givens", passed=False, detail=detail),
            *(c for c in checks if c.name != "givens"),
        ]
    weight = 1.0 if used >= len(reading.mentions) else _PARTIAL_USE
    update = {"answers": answers, "checks": checks, "weight": weight, "can_confirm": False}
    return attempt.model_copy(update=update)


def with_unit(answer: Value, reading: Reading) -> Value:
    if answer.kind != "number":
        return answer
    value = quantity(answer)
    if sheet_for(reading) is None:
        return stored(answer.name, Quantity(value.magnitude, unit_of_answer(reading)))
    return answer if value.unit.is_angle else stored(answer.name, value.to(si_unit(value.dimension)))
