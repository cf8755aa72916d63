"""Values as pieces of a line of working, in Unicode and in LaTeX."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial, reduce

from quorum.core.algebra.formula import Formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.grammar import Dialect, parse
from quorum.core.expressions.latex import as_text, latex
from quorum.core.expressions.naming import Symbols
from quorum.core.expressions.printing import decimal, has_few_figures, pretty
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import (
    Measure,
    Name,
    Node,
    Number,
    call,
    is_call,
    names,
    number,
    substitute,
    with_children,
)
from quorum.core.text.readable import readable
from quorum.core.units import NO_UNIT, Unit, read_unit
from quorum.nodes.kinds import rounded
from quorum.nodes.quantities import WORKING_FIGURES, quantity
from quorum.schemas.plan import Plan
from quorum.schemas.values import Value, Variable
from quorum.schemas.working import YOUR_EDIT, Piece, Role, WorkedStep

_Shown = tuple[str, str]
"""Text and LaTeX."""
_LARGEST_DENOMINATOR = 10**6


def numbers_of(variables: Sequence[Variable]) -> dict[str, Quantity]:
    """A derived expression has a number too, if each of its letters has one."""
    numbers = {each.name: quantity(each.exact) for each in variables if each.exact.kind == "number"}
    for each in variables:
        if each.exact.kind == "expression" and (tree := tree_in(each.exact.text)) is not None:
            with suppress(CoreError):
                if Formula(tree).names <= numbers.keys():
                    numbers[each.name] = Formula(tree).evaluate(numbers).quantity
    return numbers


def in_own_words(made: Variable, plan: Plan) -> Variable:
    """With its step's name for the same unit: a torque is in N·m, and not in J."""
    unit = next((step.unit for step in plan.steps if step.output == made.name), "")
    with suppress(CoreError):
        held, own = read_unit(made.exact.unit), read_unit(unit)
        if held.parts and (held.dimension, held.factor, held.offset) == (
            own.dimension,
            own.factor,
            own.offset,
        ):
            return made.model_copy(update={"exact": made.exact.model_copy(update={"unit": own.text})})
    return made


def closed_form(value: Value) -> Node | None:
    """Of a number such as √2/2."""
    tree = tree_in(value.form) if value.form else None
    return tree and measured(tree, read_unit(value.unit))


def collection_in(value: Value) -> Node | None:
    """A vector, a matrix or a list of numbers, with its unit."""
    tree = tree_in(value.text) if value.kind in ("vector", "matrix", "list") else None
    if tree is None or names(tree):
        return None
    return measured(rounded(tree, WORKING_FIGURES), read_unit(value.unit))


def amount(value: Quantity, *, as_fraction: bool = False) -> Node:
    """To the figures that working keeps. With `as_fraction`, 11/36 is not made a decimal."""
    size = abs(Fraction(value.magnitude))
    is_a_fraction = value.is_exact and not value.unit.parts and size.denominator < _LARGEST_DENOMINATOR
    if as_fraction and is_a_fraction and not has_few_figures(size, 3):
        return number(Fraction(value.magnitude))
    digits = Number(Fraction(decimal(size, WORKING_FIGURES, unicode=False)), form="scientific")
    return measured(call("neg", digits) if value.magnitude < 0 else digits, value.unit)


def measured(value: Node, unit: Unit) -> Node:
    return value if unit == NO_UNIT else Measure(value, unit)


def as_stated(text: str, unit: Unit) -> Node | None:
    """A given keeps the figures that it was written with, as 0.40 does."""
    tree = tree_in(text)
    return measured(tree, unit) if tree is not None and not names(tree) and len(text) <= 12 else None


def tree_in(text: str) -> Node | None:
    with suppress(CoreError):
        return parse(text, Dialect(identifiers=True)).tree
    return None


def shown(node: Node, symbols: Symbols | None = None) -> _Shown:
    if symbols:
        return symbols.text(node), symbols.latex(node)
    return re.sub(r"^-\(([\d.]+×10\S+)\)", r"-\1", pretty(node)), latex(node)


def with_constants(node: Node, taken: Collection[str]) -> Node:
    """SymPy's I and E as i and e, unless the plan has a use of its own for either spelling."""
    return substitute(
        node, {name: Name(name.lower()) for name in "IE" if not {name, name.lower()} & {*taken}}
    )


def with_primes(node: Node) -> Node:
    """As a differential equation is written: y′ for a derivative, and y(0) for a value."""
    if is_call(node, "diff") and isinstance(function := node.args[0], Name):
        return Name(f"{function.name}'")
    if is_call(node, "at") and isinstance(node.args[0], Name):
        return call("apply", node.args[0], node.args[2])
    return node


def over_one_line(node: Node) -> Node:
    """Undoing a product factor by factor gives Q/r²/π/4, which is written Q/(4π·r²)."""
    below = []
    while is_call(node, "/"):
        node, divisor = node.args
        below.append(divisor)
    node = with_children(node, over_one_line)
    return call("/", node, reduce(partial(call, "*"), below)) if below else node


def verbatim(text: str) -> _Shown:
    return readable(text), as_text(readable(text))


def chain(first: _Shown, *links: tuple[Role, _Shown]) -> list[Piece]:
    """`v = a·t`, `= 2 m/s² × 5 s`, `= 10 m/s`. A link that says nothing new is left out."""
    pieces: list[Piece] = []
    said = {first[0]}
    for role, (text, typeset) in links:
        if text not in said:
            left = ("", "") if pieces else first
            pieces.append(
                Piece(role=role, text=f"{left[0]} = {text}".lstrip(), latex=f"{left[1]} = {typeset}".lstrip())
            )
        elif pieces and role == "result":
            pieces[-1] = pieces[-1].model_copy(update={"role": role})
        said.add(text)
    return pieces


def step_of(goal: str, lines: list[list[Piece]], *, joiner: str = ", so ", **more: str) -> WorkedStep:
    lines = [line for line in lines if line]
    between = r"\quad\Rightarrow\quad " if joiner == ", so " else r",\quad "
    return WorkedStep(
        goal=goal,
        lines=lines,
        text=joiner.join(" ".join(piece.text for piece in line) for line in lines),
        latex=between.join(" ".join(piece.latex or as_text(piece.text) for piece in line) for line in lines),
        **more,
    )


def as_line(step: WorkedStep) -> str:
    title = f"{step.goal} ({step.law})" if step.law else step.goal
    title += f" · {YOUR_EDIT}" if step.note == YOUR_EDIT else ""
    return ": ".join(filter(None, [title, step.text]))
