"""Equations and inequalities, and what they are to each other within a question."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import budget
from quorum.core.expressions.arithmetic import Scalar
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import Name, Node, Relation, call, equation, unknowns, with_children
from quorum.core.judging.outcome import Outcome
from quorum.core.judging.relations import FLIPPED, constant_ratio, holds, match_inequalities
from quorum.core.judging.statements import judge
from quorum.core.judging.structures import prepared
from quorum.core.working.equations import NOT_FROM_ABOVE
from quorum.core.working.independent import is_wrongly_rearranged
from quorum.core.working.inequalities import Inequality, is_answer, reversal
from quorum.core.working.known import is_consistent, letters_of, subject_of
from quorum.core.working.points import solutions_of
from quorum.core.working.question import Question
from quorum.core.working.slips import slip_in_equation
from quorum.core.working.step import FOLLOWS, Cue, Step
from quorum.core.working.values import as_node


def take_equation(
    question: Question, alternatives: Sequence[Relation], step: Step, *, is_condition: bool = False
) -> None:
    """A line that says that one of some equations holds."""
    worked = [_letter_first(Relation(each.signs, tuple(map(prepared, each.args)))) for each in alternatives]
    letters, goal = letters_of(worked), question.inequality
    if goal and letters == {goal.name} and not goal.is_solved:
        goal.equation = step
    if not letters:
        step.outcome = judge(call("or", *worked), question.options, [])
    elif goal and letters == {goal.name} and not goal.is_solved and not question.known.about(letters):
        _critical_values(question, worked, goal, step)
    else:
        question.equations.is_rearranging = question.task == "rearrange"
        question.equations.conditions = [region for region, _ in question.conditions]
        question.equations.take(worked, step, is_condition=is_condition)
        if goal and step.is_false and letters == {goal.name}:
            goal.move_ends(_values(worked, goal.name), step.line)


def _letter_first(relation: Relation) -> Relation:
    """`4 = x` is `x = 4`."""
    left, right = relation.args
    is_turned = isinstance(right, Name) and bool(unknowns(right)) and not unknowns(left)
    return Relation(relation.signs, (right, left)) if is_turned else relation


def _values(alternatives: list[Relation], name: str) -> list[Scalar]:
    return [value for each in alternatives for value in solutions_of((each,)).values(name)]


def _critical_values(question: Question, alternatives: list[Relation], goal: Inequality, step: Step) -> None:
    """An equation under an inequality finds where its sign can change."""
    values = _values(alternatives, goal.name)
    is_test_value = len(alternatives) == 1 and subject_of(alternatives[0]) is not None
    goal.step.is_used = True
    if values and all(goal.has_end(as_node(value)) for value in values):
        step.outcome = Outcome(True, "exact", "It gives values at which the inequality changes.")
    elif goal.is_firm and step.cue.is_claimed and not is_test_value and not goal.wrong_line:
        step.outcome = Outcome(False, "exact", f"The inequality changes where {goal.boundary}, not here.")
        goal.move_ends(values, step.line)
    else:
        step.doubt("It does not give a value at which the inequality changes.")
    if len(alternatives) == 1 and not is_test_value:
        question.known.add(alternatives[0], step)
        question.has_reason = question.has_reason or len(values) == 1


def judge_order(question: Question, link: Relation, step: Step) -> None:
    """A link of a chain that is not an equality."""
    outcome = judge(link, question.options, [])
    if outcome.holds or not (unknowns(link) or step.cue.is_rejected or step.cue.is_assumed):
        step.outcome = outcome
    elif unknowns(link) and _holds_throughout(question, link):
        step.outcome = FOLLOWS
    else:
        step.doubt(outcome.explanation)


def _holds_throughout(question: Question, condition: Node) -> bool:
    letters = unknowns(condition)
    found = solutions_of(tuple(each.relation for each in question.known.about(letters)), letters)
    return (
        bool(letters) and all(map(found.fixes, letters)) and all(holds(condition, at) for at in found.points)
    )


def _holds_nowhere(question: Question, condition: Node) -> bool:
    letters = unknowns(condition)
    found = solutions_of(tuple(each.relation for each in question.known.about(letters)), letters)
    is_exclusion = isinstance(condition, Relation) and condition.signs == ("≠",)
    is_fixed = all(map(found.fixes, letters))
    return is_fixed and not is_exclusion and not any(holds(condition, at) for at in found.points)


def take_region(question: Question, written: Node, step: Step) -> None:
    """An inequality, or an interval that answers one."""
    region = with_children(question.resolve(written), prepared)
    letters, goal = unknowns(region), question.inequality
    is_exclusion = isinstance(region, Relation) and region.signs == ("≠",)
    if goal and letters <= {goal.name} and not is_exclusion and goal.take(region, step):
        return
    has_equation = bool(question.known.about(letters))
    if isinstance(region, Relation) and not is_answer(region) and judge(region, question.options, []).holds:
        step.outcome = Outcome(True, "sampling", "It holds for every value.")
    elif (
        is_exclusion
        or is_answer(region)
        or (question.is_solving and has_equation)
        or _is_given(question, letters)
    ):
        if _holds_throughout(question, region):
            step.outcome = FOLLOWS
        elif step.cue.is_hedged or not (step.cue.is_assumed or has_equation) or not letters:
            step.doubt(NOT_FROM_ABOVE)
        elif step.cue.is_claimed and question.has_begun and _holds_nowhere(question, region):
            step.doubt("No solution of the lines above satisfies it.")
        if not (step.cue.is_supposed or step.cue.is_rejected or step.cue.is_hedged):
            question.conditions.append((region, step))
        step.is_used = question.has_reason = True
        step.is_condition = is_exclusion or (is_answer(region) and not step.cue.is_conclusion)
    elif len(letters) == 1:
        if goal:
            goal.close(has_reason=question.has_reason, is_plain=False)
        question.inequality = Inequality(region, step)
        question.inequality.is_firm = goal is None or goal.is_solved or goal.name not in letters
        question.known.premises = [
            each for each in question.known.premises if unknowns(each.relation) != letters
        ]
    elif isinstance(region, Relation):
        _in_several_letters(question, region, step)
    else:
        step.doubt(NOT_FROM_ABOVE)


def _is_given(question: Question, letters: frozenset[str]) -> bool:
    return letters <= {each.subject for each in question.known.premises if each.is_value and each.is_firm}


def _in_several_letters(question: Question, region: Relation, step: Step) -> None:
    """Another inequality in the same letters may be a second constraint, unless a slip gives it."""
    last, question.last_order = question.last_order, (region, step)
    if not last or unknowns(last[0]) != unknowns(region):
        return
    before, given = last
    step.outcome, given.is_used = match_inequalities(before, region), True
    if step.outcome.holds:
        if wrong_line := given.line if given.is_false else given.carried_from:
            step.carry(wrong_line)
        return
    if step.is_false and step.cue.is_claimed and len(before.args) == len(region.args) == 2:
        old, new = equation(*before.args), equation(*region.args)
        if constant_ratio(call("-", *old.args), call("-", *new.args), unknowns(old)) is not None:
            flipped = Relation((FLIPPED[region.signs[0]],), region.args)
            if match_inequalities(before, flipped).holds:
                step.outcome, step.slip = (
                    replace(step.outcome, correction=pretty(flipped)),
                    reversal(before, region),
                )
                return
        elif is_wrongly_rearranged(new, old, old):
            step.slip = slip_in_equation(old, new)
            return
    step.doubt(NOT_FROM_ABOVE)


def judge_no_solution(question: Question, line: int) -> Step | None:
    """The claim that there is no solution, if there is an equation for it to be about."""
    equations = [each.relation for each in question.known.premises if not each.subject and each.is_firm]
    if not equations:
        return None
    step = question.new_step(line, Cue())
    step.doubt("I cannot tell which equation is said to have no solution.")
    with suppress(CoreError), budget():
        if not is_consistent(equations):
            step.outcome = Outcome(True, "exact", "The lines above have no real solution.")
            question.use(letters_of(equations))
            question.has_begun = True
    return step
