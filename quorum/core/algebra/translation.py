"""Trees to SymPy and back, node by node. This runs only in the child."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import sympy

from quorum.core.bounds.errors import Undefined
from quorum.core.expressions.arithmetic import checked
from quorum.core.expressions.tree import (
    INFINITY,
    WAVES,
    Call,
    Measure,
    Name,
    Node,
    Number,
    call,
    is_call,
    joined,
    number,
)

Signs = Mapping[str, int]
"""Variables, each with 1 if it is positive, -1 if negative, and 0 if it is any real number.

One that is left out is any real number, but e and i are constants unless they are listed.
"""
ALL_REAL: Signs = {}

_SAME = [prefix + name + suffix for name in WAVES for prefix in ("", "a") for suffix in ("", "h")]
_SAME += ["exp", "floor", "factorial", "factorial2", "binomial", "sign", "atan2", "erf", "gamma", "re", "im"]
_FUNCTIONS = {name: getattr(sympy, name) for name in _SAME} | {
    "ln": sympy.log, "abs": sympy.Abs, "min": sympy.Min, "max": sympy.Max, "ceil": sympy.ceiling,
    "mod": sympy.Mod, "lambertw": sympy.LambertW, "conjugate": sympy.conjugate,
}  # fmt: skip
_HEADS = {function: name for name, function in _FUNCTIONS.items()}
_CONSTANTS = {"pi": sympy.pi, "oo": sympy.oo, "e": sympy.E, "i": sympy.I}
_NAMED: dict[Any, Node] = {value: Name(name) for name, value in _CONSTANTS.items()} | {
    sympy.E: call("exp", number(1)),
    -sympy.oo: call("neg", INFINITY),
}


def _power(base: Any, exponent: Any) -> Any:
    """An odd root of a negative number is real here, as it is in the core's own arithmetic."""
    if base.is_negative and exponent.is_Rational and exponent.q % 2:
        return (-1) ** exponent.p * (-base) ** exponent
    return base**exponent


_BUILDERS: dict[str, Callable[..., Any]] = {
    **_FUNCTIONS,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
    "^": _power,
    "sqrt": sympy.sqrt,
    "root": lambda value, index: _power(value, 1 / index),
    "log": lambda value, base=10: sympy.log(value, base),
    "log10": lambda value: sympy.log(value, 10),
    "log2": lambda value: sympy.log(value, 2),
    "hypot": lambda *values: sympy.sqrt(sum(value**2 for value in values)),
    "radians": lambda value: value * sympy.pi / 180,
    "degrees": lambda value: value * 180 / sympy.pi,
    "perm": sympy.ff,
    "diff": sympy.diff,
}


def symbol(name: str, signs: Signs = ALL_REAL) -> Any:
    assumption = {1: "positive", -1: "negative", 0: "real"}[signs.get(name, 0)]
    return sympy.Symbol(name, **{assumption: True})


def to_sympy(node: Node, signs: Signs = ALL_REAL) -> Any:
    """Derivatives, integrals and sums are carried out on the way."""
    if isinstance(node, Number):
        return sympy.Rational(node.value.numerator, node.value.denominator)
    if isinstance(node, Name):
        return _CONSTANTS[node.name] if node.name in _CONSTANTS.keys() - signs else symbol(node.name, signs)
    if isinstance(node, Measure):
        factor = sympy.pi / 180 if node.unit.text == "deg" else sympy.Rational(node.unit.factor)
        return to_sympy(node.value, signs) * factor + sympy.Rational(node.unit.offset)
    if is_call(node, "integrate", "sum", "product"):
        return _bound(node, signs)
    if isinstance(node, Call) and node.head in _BUILDERS:
        return _BUILDERS[node.head](*(to_sympy(arg, signs) for arg in node.args))
    raise Undefined("I cannot do algebra with that.")


def _bound(node: Call, signs: Signs) -> Any:
    body, variable, *rest = node.args
    assert isinstance(variable, Name)
    inner = {**signs, variable.name: 0} if rest else signs
    function, x = to_sympy(body, inner), symbol(variable.name, inner)
    ends = [to_sympy(end, signs) for end in rest]
    if node.head == "integrate":
        return sympy.integrate(function, (x, *ends)) if ends else sympy.integrate(function, x, conds="none")
    index = sympy.Dummy(integer=True)
    return (sympy.summation if node.head == "sum" else sympy.product)(function.subs(x, index), (index, *ends))


def from_sympy(expression: Any) -> Node:
    """Undefined for what the grammar has no way to write."""
    if expression.is_Rational:
        return number(checked(Fraction(int(expression.p), int(expression.q))))
    if expression.is_Float:
        size = Number(Fraction(str(abs(expression))), form="decimal")
        return call("neg", size) if expression < 0 else size
    if expression.is_Symbol:
        return Name(expression.name)
    if expression in _NAMED:
        return _NAMED[expression]
    if expression.has(sympy.CRootOf) and expression.is_number and expression.is_real:
        return _in_figures(expression)  # A root with no closed form leaves none to its multiples.
    if expression.is_Add:
        return _sum(expression.as_ordered_terms())
    if expression.is_Mul or (expression.is_Pow and expression.exp.is_Rational and expression.exp < 0):
        return _product(expression)
    if expression.is_Pow:
        base = from_sympy(expression.base)
        is_root = expression.exp == sympy.S.Half
        return call("sqrt", base) if is_root else call("^", base, from_sympy(expression.exp))
    if expression.func in _HEADS and (expression.func != sympy.LambertW or len(expression.args) == 1):
        return call(_HEADS[expression.func], *map(from_sympy, expression.args))
    if expression.has(sympy.nan, sympy.zoo):
        raise Undefined("The result is undefined.")
    raise Undefined("I could not find a closed form for that.")


def _in_figures(expression: Any) -> Node:
    value = Fraction(str(expression.evalf(60)))
    size = Number(abs(value), 60, "decimal")
    return call("neg", size) if value < 0 else size


def _sum(terms: list[Any]) -> Node:
    if len(terms) == 2 and terms[0].could_extract_minus_sign() and not terms[1].has(sympy.I):
        terms = terms if terms[1].could_extract_minus_sign() else terms[::-1]
    total = from_sympy(terms[0])
    for term in terms[1:]:
        negative = term.could_extract_minus_sign()
        total = call("-" if negative else "+", total, from_sympy(-term if negative else term))
    return total


def _product(expression: Any) -> Node:
    coefficient, rest = expression.as_coeff_Mul(rational=True)
    above = [number(abs(int(coefficient.p)))] if abs(coefficient.p) != 1 else []
    below = [number(int(coefficient.q))] if coefficient.q != 1 else []
    factors = rest.as_ordered_factors()
    roots = [each for each in factors if each.is_Pow and abs(each.exp) == sympy.S.Half]
    if len(roots) > 1 and any(each.free_symbols for each in roots):  # √(2gh) reads better than √2·√g·√h.
        inside = sympy.Mul(*(each.base ** (2 * each.exp) for each in roots))
        factors = [*(each for each in factors if each not in roots), sympy.sqrt(inside, evaluate=False)]
    for factor in factors:
        if factor.is_Pow and factor.exp.is_Rational and factor.exp < 0:
            below.append(from_sympy(factor.base**-factor.exp))
        else:
            above.append(from_sympy(factor))
    above = above or [number(1)]
    if coefficient < 0:
        above[0] = call("neg", above[0])
    return call("/", joined("*", above), joined("*", below)) if below else joined("*", above)
