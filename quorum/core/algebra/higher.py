"""What the child can be asked about matrices, systems and differential equations."""

from collections.abc import Sequence
from typing import Any

import sympy

from quorum.core.algebra.translation import Signs, from_sympy, symbol, to_sympy
from quorum.core.bounds.errors import Undefined
from quorum.core.expressions.tree import Name, Node, call, children, is_call, with_children

_Rows = Sequence[Sequence[Node]]


def _matrix(rows: _Rows, signs: Signs) -> Any:
    return sympy.Matrix([[to_sympy(each, signs) for each in row] for row in rows])


def _tree(expression: Any) -> Node:
    """A complex number is written as a + bi."""
    is_complex = not expression.free_symbols and expression.has(sympy.I)
    return from_sympy(
        sympy.simplify(sympy.expand_complex(expression)).expand()
        if is_complex
        else sympy.simplify(expression)
    )


def _rows(matrix: Any) -> list[list[Node]]:
    return [[_tree(each) for each in row] for row in matrix.tolist()]


def inverse(rows: _Rows, signs: Signs) -> list[list[Node]]:
    matrix = _matrix(rows, signs)
    if sympy.simplify(matrix.det()) == 0:
        raise Undefined("The matrix has no inverse.")
    return _rows(matrix.inv())


def row_echelon(rows: _Rows) -> list[list[Node]]:
    return _rows(_matrix(rows, {}).rref(simplify=True)[0])


def null_space(rows: _Rows, signs: Signs) -> list[list[Node]]:
    """Each vector is in whole numbers if it can be, and its first entry that is not zero is positive."""
    basis = []
    for vector in _matrix(rows, signs).nullspace(simplify=True):
        scale = sympy.ilcm(1, *(each.q for each in vector)) if all(each.is_Rational for each in vector) else 1
        scale *= -1 if next(each for each in vector if each != 0).is_negative else 1
        basis.append(_rows(vector.T * scale)[0])
    return basis


def _all_roots(polynomial: Any) -> list[Node]:
    """With their repeats, in ascending order if they are numbers. Those with no short form are decimals."""
    found = sympy.roots(polynomial, multiple=True, cubics=False, quartics=False)
    if len(found) < polynomial.degree():
        if polynomial.free_symbols_in_domain:
            raise Undefined("I could not find every root.")
        found = polynomial.nroots(n=55, maxsteps=500)
    if not polynomial.free_symbols_in_domain:
        found.sort(key=lambda root: root.evalf(30, chop=True).as_real_imag())
    return [_tree(each) for each in found]


def eigenvalues(rows: _Rows, signs: Signs) -> list[Node]:
    x = sympy.Dummy()
    return _all_roots(sympy.Poly(_matrix(rows, signs).charpoly(x).all_coeffs(), x))


def factors_of(node: Node, name: str, signs: Signs) -> tuple[Node, list[Node]]:
    """A polynomial's leading coefficient and its roots."""
    x = sympy.Dummy()
    polynomial = sympy.Poly(to_sympy(node, signs).subs(symbol(name, signs), x), x)
    return _tree(polynomial.LC()), _all_roots(polynomial)


def solve_for(
    differences: Sequence[Node], names: Sequence[str], signs: Signs, is_complex: bool
) -> list[list[Node]]:
    """Each solution in the order of `names`. Those that look negative come last."""
    unknowns = [sympy.Dummy(name) if is_complex else symbol(name, signs) for name in names]
    renamed = dict(zip((symbol(name, signs) for name in names), unknowns, strict=True))
    equations = [to_sympy(each, signs).xreplace(renamed) for each in differences]
    found = [[each.get(x, x) for x in unknowns] for each in sympy.solve(equations, unknowns, dict=True)]
    kept = [each for each in found if is_complex or not any(value.has(sympy.I) for value in each)]
    kept.sort(key=lambda each: each[0].could_extract_minus_sign())
    return [[_tree(value) for value in each] for each in kept]


def with_decimals(node: Node, signs: Signs) -> Node:
    """Long fractions, which come of measured values, as decimals."""
    expression = to_sympy(node, signs)
    long = (each for each in expression.atoms(sympy.Rational) if max(abs(each.p), each.q) > 9999)
    return from_sympy(expression.xreplace({each: sympy.Float(each, 15) for each in long}))


def where_it_converges(series: Node, signs: Signs) -> Node:
    total = to_sympy(series, signs).replace(sympy.Piecewise, lambda *cases: cases[0][0])
    return _tree(sympy.expand_func(total))


def taylor(body: Node, variable: Name, point: Node, order: Node, signs: Signs) -> Node:
    x, centre = symbol(variable.name, signs), to_sympy(point, signs)
    return from_sympy(sympy.series(to_sympy(body, signs), x, centre, int(to_sympy(order))).removeO())


def partial_fractions(node: Node, variable: Name) -> Node:
    return from_sympy(sympy.apart(to_sympy(node), symbol(variable.name)))


def differential(
    equations: Sequence[Node], names: Sequence[str], variable: Name, conditions: Sequence[Node], signs: Signs
) -> list[list[Node]]:
    """Each solution, as one expression for each of the functions named."""
    x = symbol(variable.name, signs)
    functions = [sympy.Function(name)(x) for name in names]

    def difference(relation: Node, values: Sequence[Any]) -> Any:
        return _with_functions(call("-", *children(relation)), dict(zip(names, values, strict=True)), signs)

    system = [difference(each, functions) for each in equations]
    general = sympy.dsolve(system, functions) if names[1:] else sympy.dsolve(system[0], functions[0])
    branches = (
        [general] if names[1:] else [[each] for each in (general if isinstance(general, list) else [general])]
    )
    found = []
    for explicit in (each for branch in branches for each in sympy.solve(branch, functions, dict=True)):
        values = [explicit[each] for each in functions]
        constants = sorted(sympy.Tuple(*values).free_symbols - sympy.Tuple(*system).free_symbols, key=str)
        if any(each.name in signs for each in constants) or any(each.has(sympy.Order) for each in values):
            raise Undefined("I could not find a closed form, with constants C1, C2 that are not in use.")
        fixed = (
            sympy.solve([difference(each, values) for each in conditions], constants, dict=True)
            if conditions
            else [{}]
        )
        found += [[_shortest(value.subs(each)) for value in values] for each in fixed]
    return found


def _shortest(expression: Any) -> Node:
    return from_sympy(min(sympy.expand(expression), sympy.simplify(expression), key=sympy.count_ops))


def _with_functions(node: Node, functions: dict[str, Any], signs: Signs) -> Any:
    """Here the names of `functions` depend on the variable, so their derivatives are not zero."""
    parts = {symbol(name, signs): value for name, value in functions.items()}

    def set_aside(part: Node) -> Node:
        if not is_call(part, "diff", "at"):
            return with_children(part, set_aside)
        body, x, *point = (_with_functions(each, functions, signs) for each in part.args)
        if part.head == "diff":
            value = body.diff(x)
        else:
            value = sympy.limit(body, x, *point) if point[0].is_infinite else body.subs(x, *point)
        name = f"(part {len(parts)})"
        parts[symbol(name)] = value
        return Name(name)

    return to_sympy(set_aside(node), signs).xreplace(parts)
