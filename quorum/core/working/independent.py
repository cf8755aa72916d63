"""An equation that the lines above neither imply nor contradict. Most are newly given, but some are slips."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.arithmetic import agree
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.schoolwork import linear, terms
from quorum.core.expressions.tree import Node, Relation, contains, is_call, number, units_in, unknowns
from quorum.core.judging.amounts import bare
from quorum.core.judging.outcome import Outcome
from quorum.core.judging.relations import holds
from quorum.core.judging.standards import FAR_APART
from quorum.core.working.calculus import constants_in
from quorum.core.working.known import Known, Premise, gives_number, is_consistent, letters_of, subject_of
from quorum.core.working.points import solutions_of
from quorum.core.working.slips import moves_without_changing_sign, slip_in_equation
from quorum.core.working.substitution import puts_values_into
from quorum.core.working.values import differs_by_a_conversion, literal_of, numbers_in


def formula_used(line: Relation, formulas: Sequence[Premise], known: Known) -> Premise | None:
    """The formula that a line puts values into."""
    wider = (each for each in reversed(formulas) if unknowns(line) < unknowns(each.relation))
    return next((each for each in wider if puts_values_into(each.relation, line, known)), None)


def miscopied_value(line: Relation, formula: Premise, known: Known) -> Outcome | None:
    """A line has the shape of a formula, but lacks the value that the working has just found for a letter."""
    if not (formula.is_firm and puts_values_into(formula.relation, line, Known())):
        return None
    for name in sorted((unknowns(formula.relation) - unknowns(line)) & known.results.keys()):
        value = abs(evaluate(bare(known.results[name].args[1])))
        is_meant = (
            agree(each, value, FAR_APART) or differs_by_a_conversion(each, value) for each in numbers_in(line)
        )
        if not any(is_meant) and all(each.is_firm for each in known.about(frozenset({name}))):
            found = pretty(known.results[name])
            return Outcome(
                False, "exact", f"The lines above found {found}, but this line puts in another value."
            )
    return None


def is_wrongly_rearranged(line: Relation, formula: Relation, before: Relation) -> bool:
    """A second equation in the same letters may be a system's. These signs show that it is not."""
    has_new_subject = subject_of(formula) not in (None, subject_of(line))
    if len(unknowns(line)) > 2 and has_new_subject and numbers_in(line) <= numbers_in(formula):
        return True
    has_same_numbers = len(numbers_in(line)) > 1 and numbers_in(line) == numbers_in(before)
    if has_same_numbers and moves_without_changing_sign(before, line):
        return True
    isolates_a_term = len(terms(line.args[0])) == 1 < len(terms(formula.args[0]))
    return isolates_a_term and not is_consistent([formula, line])


def is_superseded(old: Premise, line: Relation) -> bool:
    """Whether a line in the same letters takes the place of an earlier one, and is no second equation.

    It does if that one has been used and gave the same letter, or has a constant that may since have changed.
    """
    if unknowns(old.relation) != unknowns(line):
        return False
    has_constant = any(name[0] == "C" for side in old.relation.args for name in constants_in(side))
    is_reused = old.subject is not None and old.subject == subject_of(line) and old.step.is_used
    return is_reused or (has_constant and {"x", "y"} <= unknowns(line))


def may_replace(old: Node, new: Node) -> bool:
    """Whether one result may be the next value of its letter, or the last rounded up or down to a count."""
    before, after = literal_of(old), literal_of(new)
    if not (before and after) or units_in(old) != units_in(new) or after.value.denominator > 1:
        return False
    return before.value.denominator == 1 or abs(before.value - after.value) < 1


def are_unrelated(before: Relation, line: Relation) -> bool:
    """Whether two simple equations look like items of a list: nothing in one comes from the other."""
    old_numbers, new_numbers = (numbers_in(each) - {0} for each in (before, line))
    if old_numbers.isdisjoint(new_numbers):
        are_products = all(gives_number(each) and is_call(each.args[1], "*") for each in (before, line))
        are_zero = before.args[1] == line.args[1] == number(0)
        if (are_products and len(new_numbers) >= len(old_numbers)) or (
            are_zero and linear(line) and contains(before, "^")
        ):
            return True
    if any(contains(each, "/") or "(" in pretty(each) for each in (before, line)):
        return False
    old, new = linear(before), linear(line)
    if not (old and new) or subject_of(line):
        return False
    pairs = list(zip(astuple(old)[1:], astuple(new)[1:], strict=True))
    scales = [after / size for size, after in pairs if size and after]
    loses_a_term = any(size and not after for size, after in pairs)
    is_alike = 1 in scales or len(set(scales)) < len(scales) or loses_a_term
    return not is_alike and not slip_in_equation(before, line)


def are_complex_roots(alternatives: Sequence[Relation], equations: list[Relation]) -> bool:
    if len(equations) != 1 or unknowns(equations[0]) != letters_of(alternatives):
        return False
    if not all(gives_number(each) and not solutions_of((each,)).points for each in alternatives):
        return False
    with suppress(CoreError):
        points = ({min(unknowns(each)): evaluate(each.args[1], real=False)} for each in alternatives)
        return all(holds(equations[0], point, real=False) for point in points)
    return False


def value_of_another_letter(line: Relation, formula: Relation, known: Known) -> str | None:
    """A letter that no formula has, whose value the line puts in: d = 10, and then 10 for the r of πr²."""
    initials = {name[0].lower() for name in unknowns(formula)}
    connected = known.about(unknowns(formula))
    put_in = numbers_in(line) - numbers_in(formula, *(each.relation for each in connected))
    for each in known.premises:
        name = each.subject or ""
        is_stranger = len(name) == 1 and name.lower() not in initials and each not in connected
        if is_stranger and each.is_value and not each.step.is_used and numbers_in(each.relation) & put_in:
            return name
    return None


def unused_value(line: Relation, premises: Sequence[Premise]) -> Premise | None:
    """An earlier value of the line's letter. Until it is used, a second one may be a wrong conversion."""
    values = (each for each in premises if gives_number(each.relation) and not each.step.is_used)
    return next((each for each in values if each.subject == subject_of(line)), None)
