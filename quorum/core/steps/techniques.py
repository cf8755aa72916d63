"""Turn an integral that is not in the table into ones that are nearer to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from quorum.core.algebra.calculus import derivative
from quorum.core.algebra.simultaneous import row_reduced
from quorum.core.expressions.schoolwork import terms
from quorum.core.expressions.tree import Call, Name, Node, call, is_call, names, replaced, substitute, walk
from quorum.core.steps.antiderivatives import Piece, integral_of, slope_of, standard
from quorum.core.steps.factoring import factored
from quorum.core.steps.notation import text
from quorum.core.steps.polynomials import (
    coefficients_in,
    common_factor,
    expanded,
    long_division,
    multiplied_out,
)
from quorum.core.steps.shapes import ONE, added, as_printed, is_sum, raised
from quorum.core.steps.terms import UNIT, E, Term, as_one, constant, single, term_of

_HALF = Fraction(1, 2)
_DIFFERENTIATED_FIRST = ("ln", "atan", "asin", "acos")


@dataclass(frozen=True)
class Move:
    reason: str
    pieces: list[Piece]
    letting: Mapping[str, Node] = field(default_factory=dict)


def _slope(node: Node, x: Name) -> Term:
    return term_of(replaced(as_printed(derivative(node, x.name)), call("ln", E), ONE))


def _of_each(reason: str, parts: list[Term], x: Name) -> Move:
    return Move(reason, [integral_of(part, x) for part in parts])


def term_by_term(body: Term, x: Name) -> Move | None:
    if len(body.powers) == 1 and is_sum(base := body.powers[0][0]) and body.powers[0][1] == 1:
        return _of_each("Integrate term by term", list(map(term_of, terms(base))), x)
    return None


def multiplying_out(body: Term, x: Name) -> Move | None:
    if any(is_sum(base) and power < 0 for base, power in body.powers) or (parts := multiplied_out(body)) == [
        body
    ]:
        return None
    divides = any(power < 0 for _, power in body.powers)
    return Move("Divide each term separately" if divides else "Multiply out", [integral_of(as_one(parts), x)])


def _primitive(term: Term) -> Term:
    """With common factors taken out of its brackets, so that 2x + 2 is seen to be twice x + 1."""
    for base, power in term.powers:
        if is_sum(base) and power.denominator == 1:
            parts = expanded(base)
            shared = common_factor(parts).scaled(1 if parts[0].size > 0 else -1)
            term = term * (shared * as_one([part / shared for part in parts]) / single(base)) ** power
    return term


def _inner_parts(body: Term, x: Name) -> list[Node]:
    """What might be called u, outermost first."""
    found: list[Node] = []
    for base, power in body.powers:
        found += [base] if power != 1 else []
        found += [
            arg
            for part in walk(base)
            if isinstance(part, Call) and not is_call(part, *"+-*/", "neg")
            for arg in part.args
        ]
    found += [base for base, _ in body.powers if not is_sum(base)]
    return [each for each in dict.fromkeys(found) if x.name in names(each) and each != x]


def substitution(body: Term, x: Name, u: Name) -> Move | None:
    for inner in _inner_parts(body, x):
        slope = _slope(inner, x)
        if not slope.size:
            continue
        named = _renamed(body, inner, u)
        in_u = _primitive(named / named.involving(u.name)) / _primitive(slope) * named.involving(u.name)
        if x.name in names(in_u.node()):
            in_u = _renamed(body / slope, inner, u)
        is_awkward = is_sum(inner) and (body.exponent_of(inner) not in (-1, 0, 1, 2))
        if x.name in names(in_u.node()) and is_awkward and (a := slope_of(inner, x)):
            back = (
                as_one([single(u), *(-part for part in expanded(inner) if not part.involving(x.name).powers)])
                / a
            )
            if all(base == u or (base == x and power > 0) for base, power in in_u.powers):
                in_u = term_of(substitute(in_u.node(), {x.name: back.node()}))
        if x.name not in names(in_u.node()):
            differential = (
                ""
                if slope == UNIT
                else f"({text(slope.node())}) "
                if is_sum(slope.node())
                else text(slope.node()) + " "
            )
            reason = f"Substitute {text(u)} = {text(inner)}, so d{text(u)} = {differential}d{text(x)}"
            return Move(reason, [integral_of(in_u, u)], {u.name: inner})
    return None


def _renamed(term: Term, inner: Node, u: Name) -> Term:
    result = replace(term, powers=())
    for base, power in term.powers:
        result *= term_of(replaced(base, inner, u)) ** power
    return result


def by_parts(body: Term, x: Name) -> Move | None:
    """u is a logarithm or an inverse function, or else a power of x, or else a sine or cosine."""
    factors = [single(base) ** power for base, power in body.powers if power > 0 and power.denominator == 1]
    choices = [
        *(each for each in factors if is_call(each.powers[0][0], *_DIFFERENTIATED_FIRST)),
        *(each for each in factors if each.powers[0][0] == x),
        *(each for each in factors if is_call(each.powers[0][0], "sin", "cos") and len(body.powers) == 2),
    ]
    if not choices or not (found := standard(dv := body / choices[0], x)):
        return None
    u, v = choices[0], found[0]
    du = _slope(u.node(), x)
    a, b = (f"d{text(x)}" if each == UNIT else f"{text(each.node())} d{text(x)}" for each in (dv, du))
    reason = (
        f"Integrate by parts with u = {text(u.node())} and dv = {a}, so du = {b} and v = {text(v.node())}"
    )
    return Move(reason, [Piece(u * v), integral_of(-v * du, x)])


def _as_ratio(body: Term, x: Name) -> tuple[list[Term], list[Term]] | None:
    if any(power.denominator > 1 for _, power in body.powers):
        return None
    top, bottom = multiplied_out(body.top), multiplied_out(body.bottom)
    is_ratio = all(coefficients_in(each, x.name) for each in (top, bottom)) and len(bottom) > 1
    return (top, bottom) if is_ratio else None


def dividing_out(body: Term, x: Name) -> Move | None:
    if not (ratio := _as_ratio(body, x)) or not (rounds := long_division(*ratio)):
        return None
    parts = [*(term for term, _ in rounds), as_one(rounds[-1][1]) / body.bottom]
    return _of_each(
        "Divide, as the top is not of lower degree than the bottom", [part for part in parts if part.size], x
    )


def partial_fractions(body: Term, x: Name) -> Move | None:
    if not (ratio := _as_ratio(body, x)):
        return None
    bottom, shapes = factored(body.bottom.node()), []
    for base, most in bottom.powers:
        degree = len(coefficients_in(expanded(base), x.name) or []) - 1
        shapes += [
            single(x) ** k / single(base) ** n
            for n in range(1, int(most) + 1)
            for k in reversed(range(degree))
        ]
    columns = [coefficients_in(multiplied_out(shape * bottom), x.name) or [] for shape in shapes]
    columns.append(coefficients_in(ratio[0], x.name) or [])
    rows = row_reduced(
        [[each[k] if k < len(each) else Fraction(0) for each in columns] for k in range(len(shapes))]
    ).values()
    parts = [shape.scaled(row[-1]) for shape, row in zip(shapes, rows, strict=True) if row[-1]]
    if len(bottom.powers) == 1 and bottom.powers[0][1] == 1:
        return _of_each("Split the fraction", parts, x) if parts[1:] else None
    if len(parts) == 1 and parts[0] == body:
        return None
    letters = [Name(chr(ord("A") + index)) for index in range(len(shapes))]
    form = added((single(letter) * shape).node() for letter, shape in zip(letters, shapes, strict=True))
    values = ", ".join(f"{letter.name} = {row[-1]}" for letter, row in zip(letters, rows, strict=True))
    return _of_each(
        f"Write it as the partial fractions {text(form)}. Matching the tops gives {values}", parts, x
    )


def completing_the_square(body: Term, x: Name, u: Name) -> Move | None:
    for base, power in body.powers:
        sizes = coefficients_in(expanded(base), x.name) if is_sum(base) and power < 0 else None
        if (
            sizes
            and len(sizes) == 3
            and sizes[1]
            and (power != -1 or sizes[1] ** 2 < 4 * sizes[0] * sizes[2])
        ):
            shift = constant(sizes[1] / (2 * sizes[2]))
            inner, back = (
                as_one([single(letter), each]).node() for letter, each in ((x, shift), (u, -shift))
            )
            in_u = UNIT
            for each, count in body.powers:
                in_u *= as_one(expanded(substitute(each, {x.name: back}))) ** count
            reason = f"Complete the square, and substitute {text(u)} = {text(inner)}"
            return Move(reason, [integral_of(in_u, u)], {u.name: inner})
    return None


def identities(body: Term, x: Name) -> Move | None:
    """Rewrite powers and products of trigonometric functions."""
    for reason, old, new in _identities(body):
        return Move(reason, [integral_of(body / old * new, x)])
    return None


def _identities(body: Term) -> Iterator[tuple[str, Term, Term]]:
    """Each as its reason, the factors that it replaces, and what takes their place."""
    calls = [(base, power) for base, power in body.powers if is_call(base, "sin", "cos", "tan", "cot", "sec")]
    waves = [(base, power) for base, power in calls if base.head in ("sin", "cos") and power > 0]
    for base, power in waves:
        if power % 2 == 1 and power > 1:
            other = single(call("cos" if base.head == "sin" else "sin", *base.args))
            swap = as_one([UNIT, -other * other])
            reason = f"Keep one {text(base)}, and use {text(raised(base, 2))} = {text(swap.node())}"
            yield reason, single(base) ** (power - 1), swap ** ((power - 1) / 2)
    for base, power in waves:
        if power % 2 == 0:
            double = single(call("cos", term_of(base.args[0]).scaled(2).node()))
            swap = as_one([UNIT, double if base.head == "cos" else -double]).scaled(_HALF)
            yield (
                f"Use {text(raised(base, 2))} = {text(swap.node())}",
                single(base) ** power,
                swap ** (power / 2),
            )
    if [power for _, power in waves] == [1, 1]:
        yield (
            "Write the product as a sum",
            single(waves[0][0]) * single(waves[1][0]),
            _as_a_sum(waves[0][0], waves[1][0]),
        )
    for base, power in calls:
        sine, cosine, tangent, secant = (
            single(call(head, *base.args)) for head in ("sin", "cos", "tan", "sec")
        )
        if base.head in ("tan", "cot") and power == 1 and len(calls) == 1:
            swap = sine / cosine if base.head == "tan" else cosine / sine
            yield f"Use {text(base)} = {text(swap.node())}", single(base), swap
        elif base.head == "sec" and power > 2 and power % 2 == 0:
            swap = as_one([tangent**2, UNIT])
            yield (
                f"Use {text(raised(base, 2))} = {text(swap.node())}",
                secant ** (power - 2),
                swap ** (power / 2 - 1),
            )
        elif base.head == "tan" and power > 1:
            swap = as_one([secant**2, -UNIT])
            yield f"Use {text(raised(base, 2))} = {text(swap.node())}", tangent**2, swap


def _as_a_sum(first: Call, second: Call) -> Term:
    """The product-to-sum formulas. A sine comes first if there is one."""
    total, gap = (term_of(call(head, first.args[0], second.args[0])) for head in "+-")
    if first.head != second.head:
        way = 1 if gap.size > 0 else -1
        parts = [single(call("sin", total.node()))]
        parts += [single(call("sin", gap.scaled(way).node())).scaled(way)] if gap.size else []
    else:
        near = single(call("cos", (gap if gap.size > 0 else -gap).node()))
        parts = [near, single(call("cos", total.node())).scaled(1 if first.head == "cos" else -1)]
    return as_one(parts).scaled(_HALF)
