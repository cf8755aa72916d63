"""The value of a tree, in SI units."""

import zlib
from collections.abc import Mapping
from fractions import Fraction

from quorum.core.bounds.clock import worked
from quorum.core.bounds.errors import TooLarge, Undefined
from quorum.core.bounds.limits import EVALUATION_SECONDS, MAX_TERMS, check_budget
from quorum.core.expressions import arithmetic
from quorum.core.expressions.arithmetic import Scalar, add, context, inexact, is_real, multiply, rational
from quorum.core.expressions.functions import EVALUATORS
from quorum.core.expressions.tree import Call, Measure, Name, Node, Number, bound_name, is_call, number
from quorum.core.units import Unit


def evaluate(node: Node, values: Mapping[str, Scalar] | None = None, *, real: bool = True) -> Scalar:
    """With `real`, any step that leaves the real numbers is undefined, and i is an ordinary name."""
    return _Evaluator(real).value(node, values or {})


def in_si(value: Scalar, unit: Unit) -> Scalar:
    scaled = value if unit.factor == 1 else multiply(value, _factor(unit))
    return add(scaled, unit.offset) if unit.offset else scaled


def from_si(value: Scalar, unit: Unit) -> Scalar:
    shifted = arithmetic.subtract(value, unit.offset) if unit.offset else value
    return shifted if unit.factor == 1 else arithmetic.divide(shifted, _factor(unit))


def _factor(unit: Unit) -> Scalar:
    return unit.factor if unit.is_exact else inexact(unit.factor)


def largest_term(node: Node, values: Mapping[str, Scalar]) -> Fraction:
    """The size that the value would have if nothing in it cancelled. Rounding error is relative to this."""
    if is_call(node, "+", "-", "neg", "abs"):
        return max(largest_term(arg, values) for arg in node.args)
    if is_call(node, "*"):
        return largest_term(node.args[0], values) * largest_term(node.args[1], values)
    if is_call(node, "/"):
        return largest_term(node.args[0], values) / abs(rational(evaluate(node.args[1], values)))
    if is_call(node, "sqrt", "^"):
        exponent = evaluate(node.args[1], values) if node.head == "^" else Fraction(1, 2)
        if 0 < exponent <= 4:
            return rational(arithmetic.power(largest_term(node.args[0], values), exponent))
    size = abs(rational(evaluate(node, values)))
    if is_call(node, "sin", "cos", "tan"):
        return max(size, min(Fraction(1), largest_term(node.args[0], values)))
    return size


def _is_tower(node: Node) -> bool:
    """Powers of positive numbers, as 2^3^4 is."""
    return is_call(node, "^") and all(
        _is_tower(arg) or (isinstance(arg, Number) and arg.value > 0) for arg in node.args
    )


class _Evaluator:
    def __init__(self, real: bool) -> None:
        self.real = real
        self.terms = 0
        self.started = 0.0

    def value(self, node: Node, values: Mapping[str, Scalar]) -> Scalar:
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Name):
            return values[node.name] if node.name in values else self.constant(node.name)
        if isinstance(node, Measure):
            return in_si(self.value(node.value, values), node.unit)
        if isinstance(node, Call) and node.head in EVALUATORS:
            check_budget()
            if node.head == "^" and _is_tower(node.args[1]) and node.args[0] in (number(0), number(1)):
                return self.value(node.args[0], values)  # The exponent may be too large to work out.
            result = EVALUATORS[node.head](*[self.value(arg, values) for arg in node.args])
            if self.real and not is_real(result):
                name = {"^": "power", "sqrt": "square root", "ln": "logarithm", "log": "logarithm"}.get(
                    node.head, node.head
                )
                raise Undefined(f"The {name} has no real value there.")
            return result
        if is_call(node, "sum", "product"):
            return self.series(node, values)
        if is_call(node, "apply"):
            return self.arbitrary(node, values)
        raise Undefined("That is not a single value.")

    def constant(self, name: str) -> Scalar:
        if name in ("pi", "e"):
            return +getattr(context(), name)
        if name == "i" and not self.real:
            return context().mpc(0, 1)
        raise Undefined("Infinity is not a number." if name == "oo" else f"'{name}' has no value.")

    def series(self, node: Call, values: Mapping[str, Scalar]) -> Scalar:
        first, last = (rational(self.value(end, values)) for end in node.args[2:])
        if first.denominator != 1 or last.denominator != 1:
            raise Undefined("A sum or product runs between whole numbers.")
        combine, total = (add, Fraction(0)) if node.head == "sum" else (multiply, Fraction(1))
        self.started = self.started or worked()
        self.terms += max(0, int(last - first))
        for index in range(int(first), int(last) + 1):
            if self.terms > MAX_TERMS or worked() - self.started > EVALUATION_SECONDS:
                raise TooLarge("The sum or product has too many terms.")
            term = self.value(node.args[0], {**values, str(bound_name(node)): Fraction(index)})
            total = combine(total, term)
        return total

    def arbitrary(self, node: Call, values: Mapping[str, Scalar]) -> Scalar:
        """An unknown function gets no special property, so only true identities hold for it."""
        name, *args = node.args
        result = Fraction(zlib.crc32(repr(name).encode()) % 997 + 100, 389)
        for arg in args:
            value = self.value(arg, values)
            shifted = add(value, result)
            above, below = add(multiply(shifted, shifted), result), add(abs(value), Fraction(17, 7))
            result = arithmetic.divide(above, below)
        return result
