"""Judge one link of a statement with unknowns. It is true or false only if so for all their values."""

from contextlib import suppress
from typing import TypeGuard

from quorum.core.algebra.breaks import COUNTERS
from quorum.core.algebra.calculus import derivative, established, has_calculus
from quorum.core.algebra.child import ask
from quorum.core.algebra.roots import real_roots
from quorum.core.algebra.sampling import Point, is_smooth, sample, values_at
from quorum.core.algebra.trials import NoValue
from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.bounds.limits import JUDGING_SECONDS
from quorum.core.expressions.arithmetic import Scalar, is_real
from quorum.core.expressions.printing import pretty, pretty_name, show
from quorum.core.expressions.tree import (
    BINDERS,
    WAVES,
    Call,
    Name,
    Node,
    Relation,
    bound_name,
    call,
    contains,
    is_call,
    names,
    number,
    substitute,
    unknowns,
    walk,
)
from quorum.core.judging.domains import describe_point, lost_branch, values_tried
from quorum.core.judging.intervals import describe, intervals_of
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.judging.relations import NEGATED, TRUE_SIGNS, compare_solutions, holds, is_solvable
from quorum.core.judging.structures import prepared

_NOT_COVERED = "I could not try every part of the domain of both sides."
_CONSTANTS = frozenset({"C", "c", "K", "k"})
_DEPENDENT = frozenset("ruvwy")
"""Letters that, in calculus, usually stand for functions of the variable."""


def is_antiderivative(node: Node) -> TypeGuard[Call]:
    return is_call(node, "integrate") and len(node.args) == 2


def judge_antiderivative(integral: Call, claimed: Node) -> Outcome:
    """Differentiating the claim needs no SymPy, and any constant drops out."""
    body, variable = integral.args
    assert isinstance(variable, Name)
    others = [part for part in walk(claimed) if is_antiderivative(part)]
    if any(each.args[1] != variable for each in others):
        return unsure("It depends on how one variable changes with another.")
    slope, body = derivative(claimed if others else prepared(claimed), variable.name), prepared(body)
    found = sample(slope, body, unknowns(slope) | unknowns(body) | {variable.name})
    if found.same:
        return Outcome(True, "sampling", f"The derivative of {pretty(claimed)} is {pretty(body)}.")
    if found.same is None:
        return unsure(_NOT_COVERED)
    new = (unknowns(slope) if variable.name in names(claimed) else unknowns(claimed) - _CONSTANTS) - unknowns(
        body
    )
    if letters := (new | (unknowns(body) & _DEPENDENT)) - {variable.name}:
        return unsure(f"{depends_on(letters)}, which may change with {variable.name}.")
    if sample(slope, body, unknowns(slope) | unknowns(body) | {variable.name}, positive=True).same:
        return unsure(f"It holds for positive values, but fails when {describe_point(found.witness)}.")
    return _corrected(integral, f"The derivative of {pretty(claimed)} is not {pretty(body)}.", " + C")


def _corrected(worked: Node, explanation: str, suffix: str = "") -> Outcome:
    with suppress(CoreError):
        checked = prepared(worked)
        tidied = ask("tidy", checked if has_calculus(worked) else worked, seconds=JUDGING_SECONDS)
        if tidied and sample(tidied, checked, unknowns(tidied) | unknowns(checked)).same:
            value = pretty(tidied) + suffix
            return Outcome(False, "sampling", explanation, value, f"{pretty(worked)} = {value}")
    return Outcome(False, "sampling", explanation)


def judge_identity(left: Node, sign: str, right: Node, options: Options) -> Outcome:
    whole = call("-", left, right)
    has_prime_or_dots = any(name.endswith("'") or name == "…" for name in names(whole))
    if contains(whole, "apply") or has_prime_or_dots or _is_indexed(whole):
        return unsure("It depends on a function or sequence that is not given.")
    varying = [part.args[:2] for part in walk(whole) if is_call(part, "diff", "limit")]
    if any(unknowns(body) and not names(variable) & names(body) for body, variable in varying):
        return unsure("It depends on how one variable changes with another.")
    try:
        (a, a_is_limited), (b, b_is_limited) = _carried_out(left), _carried_out(right)
    except NoValue as error:
        return Outcome(False, "symbolic", str(error)) if sign == "=" else unsure(str(error))
    variables = unknowns(a) | unknowns(b) or frozenset("x")
    found = sample(a, b, variables, positive=options.positive)
    held = frozenset().union(*(unknowns(body) & _DEPENDENT - names(variable) for body, variable in varying))
    if found.same is None:
        if sign in "=≈" and found.points and ask("is_zero", call("-", a, b), {}, seconds=JUDGING_SECONDS):
            return Outcome(True, "symbolic", "The difference of the sides simplifies to zero.")
        return unsure(_NOT_COVERED)
    if found.same:
        if lost := lost_branch(found, a, b):
            return unsure(f"The sides are equal where both are real. {lost.explanation}")
        reading = f" {' and '.join(sorted(held))} is held constant." if held else ""
        reading += " The letters are taken to be positive." if a_is_limited or b_is_limited else ""
        return Outcome(
            sign in TRUE_SIGNS["="], "sampling", f"The sides are equal at {values_tried(found)}.{reading}"
        )
    where = describe_point(found.witness)
    if held:
        return unsure("It depends on how one variable changes with another.")
    calculated = next((side for side in (left, right) if is_call(side, *BINDERS)), None)
    if calculated and sign == "=" and unknowns(right if calculated is left else left) <= unknowns(calculated):
        if calculated.head != "diff" and sample(a, b, variables, positive=True).same:
            return unsure(f"It holds for positive values, but the sides differ when {where}.")
        angles = (part for part in walk(calculated) if is_call(part, *WAVES))
        if calculated.head == "integrate" and any(names(each) & COUNTERS & variables for each in angles):
            return unsure(f"It may be meant for whole numbers. The sides differ when {where}.")
        return _corrected(calculated, f"The sides differ when {where}.")
    if sign == "≈":
        return unsure("Whether that is a good approximation depends on the values.")
    gap = _constant_gap(a, b, variables)
    if gap is not None and is_real(gap):
        actual = ">" if gap > 0 else "<"
        words = f"The left side is always {show(abs(gap))} {'more' if gap > 0 else 'less'} than the right."
        return Outcome(sign in TRUE_SIGNS[actual], "sampling", words)
    if sign == "=":
        return unsure(f"{depends_on(variables)}: {_solutions(a, b, variables) or f'it fails when {where}'}.")
    return _inequality(Relation((sign,), (a, b)), variables, options)


def _carried_out(side: Node) -> tuple[Node, bool]:
    """With its calculus done, and whether that result needs the letters to be positive."""
    if not is_call(side, "integrate", "limit") or not unknowns(side):
        return prepared(side), False
    found = established(side, {}, seconds=JUDGING_SECONDS)
    if found.result is None:
        raise NoValue(f"{pretty(side)} has no value. {found.check}")
    return found.result, found.needs_positive


def _is_indexed(node: Node) -> bool:
    """Whether a subscript, as in a_k, holds the index of a sum."""
    indices = {index for part in walk(node) if (index := bound_name(part))}
    return any(index in name.partition("_")[2] for name in names(node) for index in indices)


def _constant_gap(a: Node, b: Node, variables: frozenset[str]) -> Scalar | None:
    difference = call("-", a, b)
    point, (gap,) = next(values_at((difference,), variables), ({}, [None]))
    there = substitute(difference, {name: number(value) for name, value in point.items()})
    return gap if gap and sample(difference, there, variables).same else None


def _solutions(a: Node, b: Node, variables: frozenset[str]) -> str | None:
    name, *others = variables
    with suppress(CoreError):
        if not others and is_solvable(call("-", a, b), name, {}) and is_smooth(call("-", a, b)):
            roots = " or ".join(f"{pretty_name(name)} = {show(root)}" for root in real_roots(a, b, name, {}))
            return f"it holds only when {roots}" if roots else "no real value satisfies it"
    return None


def _inequality(relation: Relation, variables: frozenset[str], options: Options) -> Outcome:
    (sign,), difference = relation.signs, call("-", *relation.args)
    if len(variables) == 1 and not options.positive:
        with suppress(Undefined):
            opposite = Relation((NEGATED[sign],), relation.args)
            either = call("or", relation, opposite)
            fails, succeeds = (compare_solutions(each, either).extra for each in (relation, opposite))
            if fails and succeeds:
                return unsure(f"{depends_on(variables)}: {_where_it_holds(relation, fails)}.")
            if fails or succeeds:
                words = f"It holds for {'no' if fails else 'every'} real value where it is defined."
                return Outcome(not fails, "exact", words)
    tried = values_at((difference,), variables, positive=options.positive)
    if len(seen := {holds(relation, dict(point)) for point, _ in tried}) != 1:
        return unsure(f"{depends_on(variables)}.")
    signs = dict.fromkeys(variables, 1 if options.positive else 0)
    known = ask("sign_of", difference, signs, seconds=JUDGING_SECONDS)
    if known and (sign if True in seen else NEGATED[sign]) in TRUE_SIGNS[known]:
        words = f"{pretty(difference)} {known} 0 for all values."
        return Outcome(sign in TRUE_SIGNS[known], "symbolic", words)
    return unsure("I could not prove that for all values.")


def _where_it_holds(relation: Relation, fails: Point) -> str:
    with suppress(Undefined):
        return f"it holds on {describe(intervals_of(relation))}"
    return f"it fails when {describe_point(fails)}"


def depends_on(variables: frozenset[str]) -> str:
    return f"It depends on {', '.join(sorted(variables))}"
