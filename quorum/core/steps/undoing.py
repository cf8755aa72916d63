"""Free the unknown from a denominator, a root, an absolute value, a logarithm or an exponent."""

from dataclasses import replace
from fractions import Fraction
from math import prod

from quorum.core.algebra.primes import primes
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import Call, Node, Relation, call, equation, is_call, names, number, walk
from quorum.core.steps.factoring import factored
from quorum.core.steps.linear import isolating, reached, sides_of, swapped, taking
from quorum.core.steps.notation import text
from quorum.core.steps.polynomials import common_multiple
from quorum.core.steps.shapes import (
    LOGARITHMS,
    ZERO,
    added,
    base_of_logarithm,
    over,
    raised,
    summands,
    top_and_bottom,
)
from quorum.core.steps.simplifying import tidying_steps
from quorum.core.steps.step import NO_SOLUTION, SIDE, NoSteps, Step
from quorum.core.steps.terms import UNIT, E, Term, exponent_in, term_of, tidy


def undoing_steps(relation: Relation, name: str) -> list[Step]:
    """One round, or none if the equation is a polynomial already."""
    holding = [part for part in walk(relation) if isinstance(part, Call) and name in names(part)]
    if any(is_call(part, *LOGARITHMS) for part in holding):
        return _logarithms(relation, name)
    if any(is_call(part, "^") and name in names(part.args[1]) for part in holding):
        return _exponentials(relation, name)
    if any((exponent_in(part) or Fraction(1)).denominator > 1 for part in holding):
        return _roots(relation, name)
    if any(is_call(part, "abs") for part in holding):
        return absolute_steps(relation, name)
    if any(is_call(part, "/") and name in names(part.args[1]) for part in holding):
        return _denominators(relation)
    return []


def _denominators(relation: Relation) -> list[Step]:
    sides = [[top_and_bottom(part) for part in summands(side)] for side in relation.args]
    below = dict.fromkeys(bottom for side in sides for _, bottom in side)
    are_several = sum(bool(names(bottom)) for bottom in below) > 1
    bottoms = {bottom: factored(bottom) if are_several else term_of(bottom) for bottom in below}
    steps = []
    if any(term_of(bottom) != product for bottom, product in bottoms.items()):
        shown = (added(over(top, bottoms[bottom].node()) for top, bottom in side) for side in sides)
        steps.append(Step("Factor the denominators", equation(*shown)))
    least = common_multiple(list(bottoms.values()))
    if not least.powers:
        raise NoSteps
    cleared = (
        added((term_of(top) * least / bottoms[bottom]).node() for top, bottom in side) for side in sides
    )
    reason = f"Multiply both sides by {text(least.node())} to clear the fractions"
    return [*steps, Step(reason, equation(*cleared), applied=call("*", SIDE, least.node()))]


def _index(term: Term, name: str) -> int:
    """Of the root that the unknown is under, or 1."""
    return max((power.denominator for _, power in term.involving(name).powers), default=1)


def _roots(relation: Relation, name: str) -> list[Step]:
    steps = tidying_steps(relation)
    if all(_index(term, name) == 1 for term in sides_of(reached(relation, steps))[0]):
        steps.append(Step("Swap the sides", swapped(reached(relation, steps))))
    left = sides_of(reached(relation, steps))[0]
    root = max(left, key=lambda term: (_index(term, name), term.size))
    if len(left) > 1:
        steps.append(taking(reached(relation, steps), [term for term in left if term != root]))
    line = reached(relation, steps)
    if name not in names(line.args[1]):
        steps += isolating(line, name)
        line = reached(relation, steps)
    index, value = _index(root, name), value_of(line.args[1])
    if index % 2 == 0 and value is not None and value < 0:
        return [*steps, Step("An even root is never negative", NO_SOLUTION)]
    reason = {2: "Square both sides", 3: "Cube both sides"}.get(
        index, f"Raise both sides to the power {index}"
    )
    powers = (tidy(raised(side, index)) for side in line.args)
    return [*steps, Step(reason, equation(*powers), applied=raised(SIDE, index))]


def absolute_steps(relation: Relation, name: str) -> list[Step]:
    """For an inequality too."""
    left, right = relation.args
    if is_call(left, "abs") and is_call(right, "abs") and relation.signs == ("=",):
        a, b = left.args[0], right.args[0]
        return [
            Step("The two are equal or opposite", call("or", equation(a, b), equation(a, call("neg", b))))
        ]
    steps = isolating(relation, name)
    line = reached(relation, steps)
    (sign,), (left, size) = line.signs, line.args
    if not is_call(left, "abs") or (value := value_of(size)) is None:
        raise NoSteps
    inside, below = left.args[0], (-term_of(size)).node()
    if value < 0 and sign in "=<≤":
        return [*steps, Step("An absolute value is never negative", NO_SOLUTION)]
    if sign == "=" and not value:
        return [*steps, Step("Only 0 has the absolute value 0", equation(inside, ZERO))]
    if value <= 0 or sign == "≠":
        raise NoSteps
    if sign in "<≤":
        return [
            *steps,
            Step(f"The inside is within {text(size)} of 0", Relation((sign, sign), (below, inside, size))),
        ]
    first = Relation(({"=": "=", ">": "<", "≥": "≤"}[sign],), (inside, below))
    reason = f"The inside is {text(size)} away from 0{'' if sign == '=' else ' or further'}, on either side"
    if sign == ">":
        reason = f"The inside is more than {text(size)} away from 0, on either side"
    return [*steps, Step(reason, call("or", first, Relation((sign,), (inside, size))))]


def _one_logarithm(parts: list[Term]) -> Node:
    """A sum of multiples of logarithms to one base, as a single logarithm. Anything else stays a sum."""
    logs = [part.powers[0][0] for part in parts if len(part.powers) == 1 and part.powers[0][1] == 1]
    alike = [
        each
        for each in logs
        if is_call(each, *LOGARITHMS) and base_of_logarithm(each) == base_of_logarithm(logs[0])
    ]
    if not parts or len(alike) < len(parts):
        return added(part.node() for part in parts)
    inside = prod(
        (term_of(log.args[0]) ** part.size for log, part in zip(alike, parts, strict=True)), start=UNIT
    )
    return replace(alike[0], args=(inside.node(), *alike[0].args[1:]))


def _logarithms(relation: Relation, name: str) -> list[Step]:
    holding = [term for side in sides_of(relation) for term in side if term.involving(name).powers]
    has_others = any(term.powers and term not in holding for side in sides_of(relation) for term in side)
    steps = isolating(relation, name) if len(holding) == 1 and not has_others else []
    line = reached(relation, steps)
    if (combined := equation(*map(_one_logarithm, sides_of(line)))) != equation(*map(tidy, line.args)):
        steps.append(Step("Use the laws of logarithms to make a single logarithm", line := combined))
    left, right = line.args
    if not isinstance(left, Call) or (base := base_of_logarithm(left)) is None:
        raise NoSteps
    applied = call("^", base, SIDE)
    if isinstance(right, Call) and base_of_logarithm(right) == base:
        return [
            *steps,
            Step(
                "Equal logarithms have equal arguments",
                equation(left.args[0], right.args[0]),
                applied=applied,
            ),
        ]
    if name in names(right):
        raise NoSteps
    power = call("^", base, right)
    steps.append(Step("Write it in exponential form", equation(left.args[0], power), applied=applied))
    if text(tidy(power)) != text(power):
        steps.append(Step("Work out the power", equation(left.args[0], tidy(power))))
    return steps


def _as_power(node: Node) -> tuple[Node, Node] | None:
    """The smallest base and its exponent: 8^x is 2 to the 3x."""
    base, exponent = node.args if is_call(node, "^") else (node, number(1))
    if base == E:
        return base, exponent
    value = value_of(base) or Fraction(0)
    if value <= 0 or value == 1 or 1 not in (value.numerator, value.denominator):
        return None
    (prime, count), *others = primes(value.numerator * value.denominator).items()
    if any(other != count for _, other in others):
        return base, exponent
    smallest = prime * prod(other for other, _ in others)
    return number(smallest), term_of(exponent).scaled(count if value > 1 else -count).node()


def _exponentials(relation: Relation, name: str) -> list[Step]:
    steps = []
    if any(is_call(side, "*", "/") and is_call(tidy(side), "^") for side in relation.args):
        steps.append(Step("Use the laws of exponents", relation := equation(*map(tidy, relation.args))))
    if not all(name in names(side) for side in relation.args):
        steps += isolating(relation, name)
    left, right = reached(relation, steps).args
    if not is_call(left, "^") or name in names(left.args[0]):
        raise NoSteps
    first, second = _as_power(left), _as_power(right)
    if first and second and first[0] == second[0]:
        if (alike := equation(call("^", *first), call("^", *second))) != equation(left, right):
            steps.append(Step(f"Write both sides as powers of {text(first[0])}", alike))
        applied = call("/", call("ln", SIDE), call("ln", first[0]))
        return [
            *steps,
            Step(
                "Equal powers of one base have equal exponents",
                equation(first[1], second[1]),
                applied=applied,
            ),
        ]
    if (value := value_of(right)) is None:
        raise NoSteps
    if value <= 0:
        return [*steps, Step("A power of a positive number is always positive", NO_SOLUTION)]
    base, exponent = left.args
    applied, result = call("ln", SIDE), call("ln", right)
    if base == E:
        return [
            *steps,
            Step("Take the natural logarithm of both sides", equation(exponent, result), applied=applied),
        ]
    line = equation(exponent, over(result, call("ln", base)))
    reason = f"Take logarithms of both sides, and divide by {text(call('ln', base))}"
    return [*steps, Step(reason, line, applied=call("/", applied, call("ln", base)))]
