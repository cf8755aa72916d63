"""Whether one expression is another for all values, as each line of simplifying must be."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.calculus import has_calculus
from quorum.core.algebra.sampling import sample
from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.expressions.arithmetic import SAMPLE_ERROR, agree
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import (
    COLLECTIONS,
    Name,
    Node,
    call,
    contains,
    equation,
    is_call,
    names,
    unknowns,
    walk,
)
from quorum.core.judging.domains import describe_point
from quorum.core.judging.identities import is_antiderivative
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.judging.statements import judge
from quorum.core.judging.structures import prepared
from quorum.core.steps.checking import has_antiderivative, slope
from quorum.core.working.calculus import constants_in
from quorum.core.working.habits import habits_for

_SMALL = (Fraction(13, 61), Fraction(31, 67), Fraction(53, 71))
_CONSTANTS = frozenset("abcknpq")
"""Letters that by custom do not vary."""


def same_expression(before: Node, after: Node, options: Options) -> Outcome:
    """False says only that they are not the same for all values. The page may still make them equal."""
    both = call("-", before, after)
    if "…" in names(both) or has_antiderivative(both):
        return unsure("I cannot compare those expressions.")
    if contains(both, *COLLECTIONS, "det"):
        outcome = judge(equation(before, after), options, [])
        return outcome if outcome.holds else unsure(outcome.explanation)
    first = None
    for habit in habits_for([both]):
        if not (habit.ignores_units and first and first.holds is None):
            outcome = _sampled(habit(before), habit(after), options)
            if outcome.holds:
                return replace(outcome, explanation=outcome.explanation + habit.note)
            first = first or outcome
    assert first
    if first.holds is False and (reason := _other_meaning(both)):
        return unsure(reason)
    return first


def _sampled(before: Node, after: Node, options: Options) -> Outcome:
    a, b = prepared(before), prepared(after)
    letters = unknowns(a) | unknowns(b) or frozenset("x")
    found = sample(a, b, letters, positive=options.positive)
    if found.same:
        return Outcome(
            True, "symbolic" if has_calculus(before) else "sampling", "It equals what it comes from."
        )
    if found.same is None:
        return unsure("I found too few values at which both sides are defined.")
    if sample(a, b, letters, positive=True).same:
        return unsure("It holds only where the letters are positive.")
    if _agree_when_small(a, b):
        return unsure("It holds only for some values, such as acute angles.")
    where = f" when {describe_point(found.witness)}" if unknowns(a) | unknowns(b) else ""
    return Outcome(False, "sampling", f"{pretty(after)} differs from {pretty(before)}{where}.")


def _agree_when_small(a: Node, b: Node) -> bool:
    """A substitution such as x = 3 sin θ is meant only on a range, which nearly always holds these values."""
    letters = sorted(unknowns(a) | unknowns(b))
    with suppress(CoreError):
        points = ({name: each + Fraction(at, 97) for at, name in enumerate(letters)} for each in _SMALL)
        return all(agree(evaluate(a, point), evaluate(b, point), SAMPLE_ERROR) for point in points)
    return False


def _other_meaning(both: Node) -> str | None:
    """Why sides that differ as plain algebra may be rightly equal."""
    if {"i", "j"} <= names(both):
        return "I do not follow products of vectors."
    for part in walk(both):
        if is_call(part, "diff") and unknowns(part.args[0]) - unknowns(part.args[1]) - _CONSTANTS:
            return "It depends on how one variable changes with another."
        if is_call(part, "sum", "product") and unknowns(part):
            return "I cannot compare sums that depend on a letter."
    if any(not name[0].isalpha() or set(name) & set("('/") for name in unknowns(both)):
        return "It depends on a function that is not given."
    return None


def same_antiderivative(before: Node, after: Node, definitions: Mapping[str, Node]) -> Outcome:
    """Whether they differ by a constant. `definitions` holds substitutions such as u = x² + 3."""
    both = call("-", before, after)
    if "…" in names(both):
        return unsure("I cannot compare those expressions.")
    constants = constants_in(before) | constants_in(after)
    letters = unknowns(both) - constants
    used = {name: each for name, each in definitions.items() if name in letters}
    if len(letters) == 1:
        used = {}
    free = (letters - used.keys()).union(*map(unknowns, used.values()))
    variables = [part.args[1] for part in walk(both) if is_antiderivative(part)]
    name = next((each.name for each in variables if isinstance(each, Name) and each.name in free), None)
    if name is None and len(free) != 1:
        raise Undefined("I cannot tell which letter is integrated.")
    name = name or min(free)
    for habit in habits_for([both]):
        a, b = (slope(habit(side), name, used) for side in (before, after))
        every = unknowns(a) | unknowns(b) | {name}
        found = sample(a, b, every)
        if found.same or sample(a, b, every, positive=True).same or _agree_when_small(a, b):
            return Outcome(True, "sampling", "Both sides have the same derivative." + habit.note)
    if found.same is None or unknowns(before) - constants - used.keys() - {name} - unknowns(after):
        return unsure("I could not compare the derivatives of the sides.")
    if reason := _other_meaning(both) or (free - unknowns(before) - {name} and "It brings in a new letter."):
        return unsure(reason)
    return Outcome(
        False, "sampling", f"{pretty(after)} does not have the derivative that {pretty(before)} has."
    )
