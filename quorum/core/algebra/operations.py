"""What the child can be asked. Each operation takes trees and returns trees."""

import itertools
from contextlib import suppress
from typing import Any

import sympy
from sympy.functions.elementary.trigonometric import TrigonometricFunction
from sympy.integrals.manualintegrate import manualintegrate
from sympy.simplify.fu import TR9

from quorum.core.algebra.higher import *  # noqa: F403  The child finds an operation by its name in this module.
from quorum.core.algebra.translation import ALL_REAL, Signs, from_sympy, symbol, to_sympy
from quorum.core.bounds.errors import Undefined
from quorum.core.expressions.tree import INFINITY, Name, Node, call, number, substitute, walk


def _simplified(expression: Any) -> Any:
    """SymPy would draw a factor with letters into a logarithm, and write 4^y ln 4 as ln(4^(4^y))."""

    def is_drawn_in(part: Any) -> bool:
        power = part.args[0] if isinstance(part, sympy.log) and part not in own else sympy.S.One
        return any(each.is_Pow and each.exp.free_symbols for each in sympy.Mul.make_args(power))

    own = expression.atoms(sympy.log)
    return sympy.simplify(expression).replace(is_drawn_in, sympy.expand_log)


def _simplest(expression: Any) -> Any:
    simplified = sympy.simplify(expression)
    forms = [simplified, sympy.expand(simplified)]
    if not expression.free_symbols:
        rationalised = sympy.expand(sympy.radsimp(simplified))  # preferred, unless it is clearly longer
        return min(rationalised, simplified, key=lambda form: sympy.count_ops(form) // 4)
    polynomial = simplified.is_polynomial() and sympy.count_ops(forms[1]) <= sympy.count_ops(expression) + 2
    return forms[1] if polynomial else min(forms, key=sympy.count_ops)


def _shortened(result: Any) -> Node:
    shorter = _simplified(result)
    return from_sympy(shorter if sympy.count_ops(shorter) < sympy.count_ops(result) - 1 else result)


def tidy(node: Node, signs: Signs = ALL_REAL) -> Node | None:
    """The tree with its calculus done, and shortened where that helps. None if SymPy finds no value."""
    result = to_sympy(node, signs)
    return None if result.has(sympy.nan, sympy.AccumBounds) else _shortened(result)


def antiderivative(body: Node, name: str, signs: Signs) -> Node:
    return _shortened(sympy.integrate(to_sympy(body, signs), symbol(name, signs), conds="none"))


def antiderivative_by_rules(body: Node, name: str, signs: Signs) -> Node:
    """By substitution, parts and the like, which give the forms that a textbook has."""
    result = manualintegrate(to_sympy(body, signs), symbol(name, signs))
    result = result.replace(sympy.Piecewise, lambda *cases: cases[0][0])
    result = result.as_independent(symbol(name, signs), as_Add=True)[1]
    return _shortened(sympy.collect(result, list(result.atoms(sympy.exp))))


def _towards_infinity(body: Node, variable: Name, point: Node, way: int, signs: Signs) -> tuple[Any, Any]:
    """A function of a positive variable that goes to ∞, so that SymPy knows which side it is on."""
    far = Name(f"{variable.name} (far)")
    is_infinite = INFINITY in walk(point)
    x = call("*", number(way), far) if is_infinite else call("+", point, call("/", number(way), far))
    signs = {**signs, far.name: 1}
    return to_sympy(substitute(body, {variable.name: x}), signs), symbol(far.name, signs)


def limit_from(body: Node, variable: Name, point: Node, way: int, signs: Signs) -> Node:
    """From above if `way` is 1, and from below if it is -1."""
    function, far = _towards_infinity(body, variable, point, way, signs)
    return _shortened(sympy.limit(function, far, sympy.oo))


def squeezed_limit(body: Node, variable: Name, point: Node, way: int, signs: Signs) -> Node:
    """The limit, if it is the same whatever values the sines and cosines that swing for ever are given."""
    function, far = _towards_infinity(body, variable, point, way, signs)
    for form in (function, sympy.trigsimp(function), TR9(function)):
        waves = [each for each in form.atoms(sympy.sin, sympy.cos) if _is_endless(each.args[0], far)]
        sizes = dict.fromkeys(waves, 1) | {each: (-each.base) ** each.exp for each in _alternating(form, far)}
        extremes = itertools.product((-1, 0, 1), repeat=len(sizes))
        forms = (
            form.subs({part: sizes[part] * share for part, share in zip(sizes, each, strict=True)})
            for each in extremes
        )
        if len(sizes) <= 2 and len(limits := {sympy.limit(each, far, sympy.oo) for each in forms}) == 1:
            return _shortened(limits.pop())
    raise Undefined("I could not find that limit.")


def swings(body: Node, variable: Name, point: Node, way: int, signs: Signs) -> bool:
    """Whether the limit turns on where in its cycle a wave, a sign or a fractional part is taken to be."""
    function, far = _towards_infinity(body, variable, point, way, signs)
    parts = function.atoms(TrigonometricFunction, sympy.floor, sympy.ceiling)
    cycles = [each for each in parts if _is_endless(each.args[0], far)]
    cycles += _alternating(function, far)

    def held(part: Any, phase: Any) -> Any:
        if part.is_Pow:
            return sympy.sign(phase) * (-part.base) ** part.exp
        return part.func(phase) if isinstance(part, TrigonometricFunction) else part.args[0] + phase

    phases = (sympy.Rational(1, 2), sympy.Rational(-1, 3), 4)
    limits = {sympy.limit(function.subs({c: held(c, p) for c in cycles}), far, sympy.oo) for p in phases}
    return len(limits) > 1 and not any(each.has(sympy.Limit, sympy.AccumBounds) for each in limits)


def _alternating(function: Any, far: Any) -> list[Any]:
    return [each for each in function.atoms(sympy.Pow) if each.base.is_negative and each.exp.has(far)]


def _is_endless(angle: Any, far: Any) -> bool:
    return bool(sympy.limit(angle, far, sympy.oo).is_infinite)


def simplify(node: Node, signs: Signs = ALL_REAL) -> Node:
    return from_sympy(_simplest(to_sympy(node, signs)))


def expand(node: Node) -> Node:
    return from_sympy(sympy.expand(to_sympy(node), trig=True))


def factor(node: Node) -> Node:
    return from_sympy(sympy.factor(to_sympy(node)))


def prime_factors(value: int) -> dict[int, int]:
    return {int(prime): int(power) for prime, power in sorted(sympy.factorint(value).items())}


def is_zero(node: Node, signs: Signs) -> bool:
    """Whether simplifying proves it. False means only that it did not."""
    return bool(sympy.simplify(to_sympy(node, signs)) == 0)


def sign_of(node: Node, signs: Signs) -> str | None:
    """How a tree compares with zero for all values of its variables, if its factors show that."""
    expression = to_sympy(node, signs)
    for form in (expression, sympy.factor(expression)):
        for sign, fact in {">": "positive", "<": "negative", "≥": "nonnegative", "≤": "nonpositive"}.items():
            if getattr(form, f"is_{fact}"):
                return sign
    return None


def is_irreducible(node: Node) -> bool:
    """Whether a sum has no factor, not even a whole number, left to take out."""
    expression = sympy.expand(to_sympy(node))
    if not expression.free_symbols or not expression.is_polynomial():
        return True
    content, factors = sympy.factor_list(expression)
    return bool(abs(content.p) == 1 and [power for _, power in factors] == [1])


def rearrange(difference: Node, name: str, signs: Signs = ALL_REAL) -> list[Node]:
    """Expressions for a name that make a difference zero. Those that cannot be negative come first."""
    solutions = sympy.solve(to_sympy(difference, signs), symbol(name, signs))
    real = [sympy.simplify(solution) for solution in solutions if not solution.has(sympy.I)]
    return [from_sympy(each) for each in sorted(real, key=lambda each: each.could_extract_minus_sign())]


def complex_roots(difference: Node, name: str) -> list[Node]:
    x = sympy.Dummy()
    polynomial = sympy.Poly(to_sympy(difference).subs(symbol(name), x), x)
    roots = sympy.roots(polynomial)
    if sum(roots.values()) != polynomial.degree():
        raise Undefined("I could not find every root.")
    ordered = sorted(roots, key=lambda root: root.evalf().as_real_imag())
    return [from_sympy(sympy.expand(root)) for root in ordered]


def zeros_of(node: Node, name: str) -> list[Node]:
    """Closed forms that may be zeros. Some may not be, and some zeros may be missing."""
    x, expression = symbol(name), to_sympy(node)
    above = sympy.numer(sympy.together(expression))
    if above.is_polynomial(x) and (polynomial := sympy.Poly(above, x)).domain in (sympy.ZZ, sympy.QQ):
        factors = (factor for factor, _ in polynomial.factor_list()[1])
        # Cardano's formulas would be longer than they are useful.
        found = [root for each in factors for root in sympy.roots(each, cubics=False, quartics=False)]
    else:
        found = sympy.solve(expression, x, check=False)
    forms = []
    for each in found:
        with suppress(Undefined):
            if not each.has(sympy.I, sympy.LambertW):
                forms.append(from_sympy(_simplest(each)))
    return forms


def solve_system(differences: list[Node], names: list[str]) -> list[list[Node]]:
    """Every real solution of polynomial equations that have finitely many, each in the order of `names`."""
    unknowns = [symbol(name) for name in names]
    equations = [sympy.numer(sympy.together(to_sympy(difference))) for difference in differences]
    if not all(equation.is_polynomial(*unknowns) for equation in equations):
        raise Undefined("I solve only polynomial systems.")
    basis = sympy.groebner(equations, *unknowns, order="lex")
    if basis.exprs == [1]:
        return []
    if not basis.is_zero_dimensional:
        raise Undefined("The system has infinitely many solutions.")
    solutions = sympy.solve_poly_system(basis.exprs, *unknowns, strict=True)
    real = [each for each in solutions if all(value.evalf(30, chop=True).is_real for value in each)]
    real.sort(key=lambda each: [sympy.re(value.evalf()) for value in each])
    return [[from_sympy(_simplest(value)) for value in each] for each in real]
