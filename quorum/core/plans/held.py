"""The values that a plan holds between its steps."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from quorum.core.algebra.calculus import approximately
from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.expressions.arithmetic import Scalar, rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Dialect, parse
from quorum.core.expressions.printing import has_few_figures, plain
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import (
    PI,
    Name,
    Node,
    Number,
    call,
    is_call,
    names,
    number,
    operands,
    substitute,
    walk,
    with_children,
)
from quorum.core.judging.standards import is_residue
from quorum.core.plans.givens import quantity_of
from quorum.core.plans.notation import read_step
from quorum.core.plans.shapes import KnownLike
from quorum.core.plans.signatures import SEQUENCES
from quorum.core.units import read_unit

Held = Quantity | str
"""A quantity, or the text in SI of an expression, vector, matrix, set or interval. A symbol is its name."""

GROUPS = (*SEQUENCES, "matrix", "row")
FIGURES = 15
"""Those kept of a value that has no short exact form."""
IMAGINARY = Name("i")


@dataclass(frozen=True)
class Entry:
    """One number of a known that has several."""

    name: str
    meaning: str
    value: str | None
    unit: str
    source: str


def leaves(node: Node) -> list[Node]:
    return operands(node, *GROUPS)


def _structure(known: KnownLike) -> Node | None:
    """The tree of a known that is a vector, a matrix or a complex number."""
    text = (known.value or "").strip()
    try:
        node = substitute(read_step(text), dict.fromkeys("Ij", IMAGINARY))
        if not (is_call(node, *GROUPS) or IMAGINARY in walk(node)):
            return None
        for leaf in leaves(node):
            evaluate(leaf, real=False)
    except CoreError:
        return None
    return node


def entries(known: KnownLike) -> list[KnownLike]:
    """A known as single real numbers, each of which can be traced to the problem."""
    if (node := _structure(known)) is None:
        return [known]
    parts: list[Node] = []
    for leaf in leaves(node):
        value = evaluate(leaf, real=False)
        parts += [number(rational(each)) for each in (value.real, value.imag)] if names(leaf) else [leaf]
    return [Entry(known.name, known.meaning, plain(each), known.unit, known.source) for each in parts]


def given(known: KnownLike, *, exactly: bool = False) -> Held:
    """With `exactly`, a value such as sqrt(2) or pi/3 stays so. Raises `CoreError` if it cannot be read."""
    if known.value is None:
        return known.name
    if (node := _structure(known)) is None:
        value = quantity_of(known)
        if exactly and not value.is_exact and value.unit.factor == 1:
            form = parse(known.value).tree
            return plain(substitute(form, {"e": call("exp", number(1))}))
        return value
    unit = read_unit(known.unit)
    if unit.offset:
        raise Undefined("Give each temperature as a known of its own.")
    return plain(
        scaled(call("()", *node.args) if is_call(node, "[]") else node, as_tree(Quantity(Fraction(1), unit)))
    )


def scaled(node: Node, factor: Node) -> Node:
    """Every entry times a number."""
    if factor == number(1):
        return node
    if is_call(node, *GROUPS, "(]", "[)", "union"):
        return with_children(node, lambda each: scaled(each, factor))
    product = call("*", node, factor)
    return node if Name("oo") in walk(node) else as_decimal(evaluate(product, real=False))


def as_tree(value: Held) -> Node:
    """In SI."""
    if isinstance(value, str):
        return parse(value, Dialect(identifiers=True)).tree
    if value.unit.text == "deg" and isinstance(value.magnitude, Fraction):
        return call("*", number(value.magnitude / 180), PI)
    if value.is_exact and isinstance(value.scalar, Fraction):
        return number(value.scalar)
    return approximately(value.scalar, 17) if value.magnitude else number(rational(value.scalar))


def as_decimal(value: Scalar) -> Node:
    real, imaginary = rational(value.real + Fraction(0)), rational(value.imag + Fraction(0))
    if real and imaginary:  # rounding leaves a trace in the place of a zero
        larger = float(max(abs(real), abs(imaginary)))
        real, imaginary = (Fraction(0) if is_residue(float(e), larger) else e for e in (real, imaginary))
    if imaginary:
        term = call("*", as_decimal(abs(imaginary)), IMAGINARY)
        if not real:
            return term if imaginary > 0 else call("neg", term)
        return call("+" if imaginary > 0 else "-", as_decimal(real), term)
    if real.denominator == 1 and abs(real) < 10**FIGURES:
        return number(real)
    size = Number(evaluate(approximately(abs(real), FIGURES)), form="decimal")
    return call("neg", size) if real < 0 else size


def is_rounded(node: Node) -> bool:
    """Whether it holds a long decimal, which stands for a value that has more figures still."""
    literals = (part for part in walk(node) if isinstance(part, Number) and part.form != "whole")
    return not all(has_few_figures(each.value, FIGURES - 3) for each in literals)


def constants_besides(defined: Collection[str]) -> dict[str, Node]:
    """The letters that are constants where a plan does not define them."""
    every: dict[str, Node] = {"I": IMAGINARY, "i": IMAGINARY, **dict.fromkeys("Ee", call("exp", number(1)))}
    return {name: value for name, value in every.items() if name not in defined}
