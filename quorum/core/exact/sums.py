"""Expressions as sums of terms such as 3x²√(2y), multiplied out exactly and written as a textbook would.

The rules are those for positive letters, so √(x²) becomes x. `radicals` restores the absolute values.
"""

from collections.abc import Collection, Iterable
from fractions import Fraction
from math import floor, lcm, prod

from quorum.core.algebra.primes import LARGEST_FACTORED, primes
from quorum.core.bounds.limits import check_budget
from quorum.core.exact.answers import NotUnderstood
from quorum.core.expressions.arithmetic import checked
from quorum.core.expressions.schoolwork import literal, places_of
from quorum.core.expressions.tree import INFINITY, Name, Node, Number, call, is_call, joined, number
from quorum.core.steps.shapes import raised, root_of

Base = int | str
"""A prime or the name of a letter."""
Powers = frozenset[tuple[Base, Fraction]]
"""A product of powers. No exponent is zero, and a prime's lies between 0 and 1."""
Terms = dict[Powers, Fraction]
"""Each product with its coefficient, which is never zero."""

CONSTANT: Powers = frozenset()

_MOST_TERMS, _HIGHEST_POWER = 200, 1000
_ONE = Fraction(1)


def terms_of(node: Node) -> Terms:
    """Raises NotUnderstood for a function, or a root of a sum, or a denominator that cannot be cleared."""
    if isinstance(node, Number):
        return term(node.value)
    if isinstance(node, Name) and node != INFINITY:
        return term(_ONE, [(node.name, _ONE)])
    if not is_call(node, "+", "-", "*", "/", "^", "neg", "sqrt", "root"):
        raise NotUnderstood
    first, last = terms_of(node.args[0]), terms_of(node.args[1]) if node.args[1:] else {}
    match node.head:
        case "+":
            return plus(first, last)
        case "-":
            return minus(first, last)
        case "neg":
            return minus({}, first)
        case "*":
            return times(first, last)
        case "/":
            return times(first, _reciprocal(last))
        case "sqrt":
            return _power(first, Fraction(1, 2))
        case "root":
            return _power(first, _rational(_reciprocal(last)))
    return _power(first, _rational(last))


def term(coefficient: Fraction, powers: Iterable[tuple[Base, Fraction]] = ()) -> Terms:
    """One term. Whole powers of primes, and i², go into its coefficient."""
    exponents: dict[Base, Fraction] = {}
    for base, exponent in powers:
        exponents[base] = exponents.get(base, Fraction(0)) + exponent
    for base, exponent in exponents.items():
        if isinstance(base, int):
            coefficient *= Fraction(base) ** floor(exponent)
            exponents[base] = exponent % 1
        elif base == "i":
            if exponent.denominator != 1:
                raise NotUnderstood
            coefficient *= Fraction(-1) ** (exponent // 2)
            exponents[base] = exponent % 2
    checked(coefficient)
    return {frozenset(each for each in exponents.items() if each[1]): coefficient} if coefficient else {}


def plus(*sums: Terms) -> Terms:
    total: Terms = {}
    for each in sums:
        for powers, coefficient in each.items():
            total[powers] = total.get(powers, Fraction(0)) + coefficient
    if len(total) > _MOST_TERMS:
        raise NotUnderstood
    return {powers: coefficient for powers, coefficient in total.items() if coefficient}


def minus(a: Terms, b: Terms) -> Terms:
    return plus(a, {powers: -coefficient for powers, coefficient in b.items()})


def times(a: Terms, b: Terms) -> Terms:
    check_budget()
    return plus(*(term(x * y, [*p, *q]) for p, x in a.items() for q, y in b.items()))


def _rational(terms: Terms) -> Fraction:
    if terms.keys() - {CONSTANT}:
        raise NotUnderstood
    return terms.get(CONSTANT, Fraction(0))


def conjugate(terms: Terms) -> Terms:
    """a - b for a + b."""
    if len(terms) != 2:
        raise NotUnderstood
    first, second = in_order(terms)
    return {first: terms[first], second: -terms[second]}


def _reciprocal(terms: Terms) -> Terms:
    if len(terms) == 1:
        return _power(terms, -_ONE)
    other = conjugate(terms)
    cleared = times(terms, other)
    if len(cleared) != 1:
        raise NotUnderstood
    return times(other, _reciprocal(cleared))


def _power(terms: Terms, exponent: Fraction) -> Terms:
    if abs(exponent) > _HIGHEST_POWER or (not terms and exponent <= 0):
        raise NotUnderstood
    if not terms:
        return {}
    if len(terms) == 1:
        return _power_of_a_term(*next(iter(terms.items())), exponent)
    if exponent.denominator != 1:
        raise NotUnderstood
    factor, result = terms if exponent >= 0 else _reciprocal(terms), term(_ONE)
    for _ in range(abs(exponent.numerator)):
        result = times(result, factor)
    return result


def _power_of_a_term(powers: Powers, coefficient: Fraction, exponent: Fraction) -> Terms:
    found = [(base, each * exponent) for base, each in powers]
    if exponent.denominator == 1:
        return term(coefficient**exponent.numerator, found)
    if "i" in dict(powers) or (coefficient < 0 and exponent.denominator % 2 == 0):
        raise NotUnderstood
    for part, power in ((abs(coefficient.numerator), exponent), (coefficient.denominator, -exponent)):
        if part > LARGEST_FACTORED:
            raise NotUnderstood
        found += [(prime, count * power) for prime, count in primes(part).items()]
    return term(-_ONE if coefficient < 0 and exponent.numerator % 2 else _ONE, found)


def in_order(terms: Terms) -> list[Powers]:
    """By falling powers of each letter in turn. Among numbers the rational part is first, and i is last."""
    letters = sorted({base for powers in terms for base, _ in powers if isinstance(base, str)} - {"i"})

    def rank(powers: Powers) -> tuple[object, ...]:
        exponents = dict(powers)
        radicand = prod(base for base in exponents if isinstance(base, int))
        return *(-exponents.get(letter, 0) for letter in letters), "i" in exponents, radicand

    return sorted(terms, key=rank)


def written(
    terms: Terms, *, decimals: bool = False, radicals: bool = True, absolute: Collection[str] = ()
) -> Node:
    """Exponents are positive and no denominator holds a radical. Odd powers of `absolute` get bars."""
    total: Node | None = None
    for powers in in_order(terms):
        coefficient = terms[powers]
        above, below = _factors(powers, radicals, absolute)
        if decimals and places_of(coefficient) is not None:
            size = literal(abs(coefficient))
        else:
            size = number(abs(coefficient.numerator))
            below = [number(coefficient.denominator), *below] if coefficient.denominator > 1 else below
        above = above if above and size == number(1) else [size, *above]
        if total is None and coefficient < 0:
            above[0] = call("neg", above[0])
        part = call("/", joined("*", above), joined("*", below)) if below else joined("*", above)
        total = part if total is None else call("+" if coefficient > 0 else "-", total, part)
    return total or number(0)


def _factors(powers: Powers, radicals: bool, absolute: Collection[str]) -> tuple[list[Node], list[Node]]:
    """Those above the line and those below it."""
    above: list[Node] = []
    below: list[Node] = []
    under_radical: list[tuple[Base, Fraction]] = []
    for base, exponent in sorted(powers, key=lambda each: (each[0] != "pi", str(each[0]))):
        outside = Fraction(floor(exponent)) if radicals or isinstance(base, int) else exponent
        if outside != exponent:
            under_radical.append((base, exponent - outside))
        if outside and base != "i":
            factor = raised(Name(str(base)), abs(outside))
            needs_bars = base in absolute and outside.numerator % 2
            (above if outside > 0 else below).append(call("abs", factor) if needs_bars else factor)
    if under_radical:
        index = lcm(*(exponent.denominator for _, exponent in under_radical))
        inside = written(term(_ONE, [(base, exponent * index) for base, exponent in under_radical]))
        above.append(root_of(inside, index))
    return [*above, Name("i")] if "i" in dict(powers) else above, below


def in_powers_of(name: str, coefficients: Iterable[Fraction]) -> Node:
    """The polynomial with these coefficients, constant first."""
    return written(plus(*(term(size, [(name, Fraction(power))]) for power, size in enumerate(coefficients))))
