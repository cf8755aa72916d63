"""Textbooks take g as 9.8 or as 9.81 m/s², and work with either is right."""

from quorum.core.expressions.quantity import Quantity
from quorum.core.judging.standards import same_float
from quorum.core.units import read_unit
from quorum.nodes.followup.lines import following_from, values_of
from quorum.schemas.solution import Solution

_OTHER = {9.8: 9.81, 9.81: 9.8, 9.80665: 9.8}


def with_other_gravity(solution: Solution) -> tuple[Solution, str] | None:
    """The solution with its answers' values as the other g gives them, and a sentence that says so."""
    plan, values = solution.plan, values_of(solution)
    if plan is None or len(plan.unknowns) != len(solution.answers):
        return None
    dimension = read_unit("" if plan.is_bare else "m/s^2").dimension
    givens = [each.name for each in plan.knowns if each.name in values]
    found = [
        (name, ours)
        for name in givens
        for ours in _OTHER
        if values[name].dimension == dimension and same_float(values[name].si, ours)
    ]
    if len(found) != 1:
        return None
    [(name, ours)] = found
    other = Quantity(_OTHER[ours], read_unit("" if plan.is_bare else "m/s^2"))
    results = following_from(name, other, solution)
    answers = []
    for unknown, answer in zip(plan.unknowns, solution.answers, strict=True):
        was, now = values.get(unknown.name), results.get(unknown.name)
        if answer.value and was and was.si and now and not was.unit.offset:
            answer = answer.model_copy(update={"value": answer.value * now.si / was.si})
        answers.append(answer)
    remark = f"That is with g = {_OTHER[ours]} m/s², where the solution takes {ours} m/s². Either is usual."
    return solution.model_copy(update={"answers": answers}), remark
