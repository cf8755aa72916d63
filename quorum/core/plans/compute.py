"""Work out a step's formula."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from quorum.core.algebra.calculus import has_calculus
from quorum.core.algebra.formula import Equation, Formula
from quorum.core.bounds.errors import CoreError, DimensionMismatch, Undefined, Unreadable
from quorum.core.bounds.limits import MAX_TERMS
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import (
    Name,
    Node,
    Relation,
    call,
    contains,
    equation,
    has_more_nodes,
    is_call,
    names,
    substitute,
    units_in,
    walk,
)
from quorum.core.judging.standards import ROUTES_TOLERANCE, is_residue
from quorum.core.plans import choice
from quorum.core.plans.held import (
    GROUPS,
    Held,
    as_tree,
    given,
    is_rounded,
)
from quorum.core.plans.notation import has_operations, is_condition, read_step
from quorum.core.plans.operations import Tested, Work, carried_out, entrywise
from quorum.core.plans.shapes import PlanLike, StepLike
from quorum.core.plans.signatures import built, free_names, variables_in
from quorum.core.plans.substitution import as_held, expanded, require_defined
from quorum.core.units import DIMENSIONLESS, Unit, read_unit

__all__ = ["Computed", "Held", "compute", "holds", "in_unit", "read_relation", "work_out"]

_NEED_NUMBERS = (
    "integrate", "limit", "sum", "product", "series", "solve", "dsolve", "roots", "eigenvalues", "rank",
    "eigenvector", "nullspace", "rref", "item", "eye", "powmod", "mod_inverse", "expand", "factor", "apart",
)  # fmt: skip
"""The form of their results turns on the values, so these are put in first even in a derivation."""
_ASKED_FORMS = ("expand", "factor", "apart", "series", "dsolve")


@dataclass(frozen=True)
class Computed:
    values: tuple[Held, ...]
    """One for each root, the likeliest first. Quantities are in the step's unit."""
    largest_term: float = 0.0
    """Also in the step's unit."""
    tests: tuple[Tested, ...] = ()
    kind: Literal["interval", "choice"] | None = None
    """Set where the text alone cannot tell: an interval looks like a pair, and "yes" like a symbol."""


@dataclass(frozen=True)
class PlainStep:
    output: str
    formula: str | None
    unit: str = ""
    kind: str = "calculate"
    inputs: tuple[str, ...] = ()


def read_relation(text: str, output: str) -> Formula | Equation:
    """A step's formula. `output = ...` is only its right side, unless the output stands there too."""
    node = read_step(text)
    if not is_condition(node):
        if is_call(node, *GROUPS) and any(map(is_condition, node.args)):
            raise Unreadable("Write a system as solve([equations], [unknowns]).")
        return Formula(node)
    if (
        isinstance(node, Relation)
        and node.signs[0] == "="
        and node.signs[1:]
        and node.args[0] == Name(output)
    ):
        node = Relation(node.signs[1:], node.args[1:])
    is_equation = isinstance(node, Relation) and node.signs == ("=",)
    if output not in free_names(node) and (not is_equation or "==" in text):
        return Formula(call("whether", node))
    if not isinstance(node, Relation) or not is_equation:
        return Formula(call("solve", node, Name(output)))
    left, right = node.args
    if output not in free_names(right) and (left == Name(output) or _is_call_of(left, output)):
        return Formula(right)
    for part in walk(node):
        if is_call(part, "diff") and Name(output) in walk(part.args[0]):
            return Formula(built("dsolve", [node, Name(output), part.args[1]]))
    return Equation(Formula(left), Formula(right))


def _is_call_of(node: Node, name: str) -> bool:
    return (
        is_call(node, "apply") and node.args[0] == Name(name) and all(isinstance(x, Name) for x in node.args)
    )


def tree_of(relation: Formula | Equation) -> Node:
    return (
        relation.tree if isinstance(relation, Formula) else equation(relation.left.tree, relation.right.tree)
    )


def takes_numbers(node: Node) -> bool:
    """Whether a derivation by this formula has the knowns' values in it, in place of their names."""
    return contains(node, *_NEED_NUMBERS)


def may_give_structure(step: StepLike) -> bool:
    """Whether its formula may make a vector, a set or a complex number of real numbers."""
    try:
        node = tree_of(read_relation(step.formula or "", step.output))
    except CoreError:
        return False
    return has_operations(node) or bool(free_names(node) & {"I", "i"} - {step.output, *step.inputs})


def in_unit(quantity: Quantity, unit: Unit) -> Quantity:
    if quantity.dimension != unit.dimension:
        raise DimensionMismatch(f"it is {quantity.dimension.describe()}, not {unit.dimension.describe()}")
    return quantity.to(unit)


def work_out(plan: PlanLike, step: StepLike, held: Mapping[str, Held]) -> Computed:
    """Any step of a plan, with no model involved. Raises `CoreError` when it has no value."""
    if missing := [name for name in step.inputs if name not in held]:
        raise Undefined(f"{', '.join(missing)} has no value")
    units = [*(each.unit for each in plan.steps), *(each.unit for each in plan.unknowns)]
    is_physical = any(map(_has_dimension, units))
    written = [*(known.value for known in plan.knowns), *(each.formula for each in plan.steps)]
    exactly = not is_physical and not any(re.search(r"\.\d|\d[eE][-+]?\d", text or "") for text in written)
    if step.kind == "extract":
        return Computed(
            (given(next(each for each in plan.knowns if each.name == step.output), exactly=exactly),)
        )
    if step.kind == "convert":
        if len(step.inputs) != 1:
            raise Undefined("only one value can be converted")
        if isinstance(source := held[step.inputs[0]], Quantity):
            return Computed((in_unit(source, read_unit(step.unit)),))
        step = PlainStep(step.output, step.inputs[0], step.unit)
    if not step.formula:
        raise Undefined("it has no formula")
    require_defined(tree_of(read_relation(step.formula, step.output)), _as_written(plan, held), held)
    return compute(step, held, exactly=exactly, is_physical=is_physical, signed=_variables(plan))


def _as_written(plan: PlanLike, held: Mapping[str, Held]) -> dict[str, Node]:
    """The expressions that earlier steps made, as they were before they were simplified."""
    found: dict[str, Node] = {}
    for step in (each for each in plan.steps if each.formula and isinstance(held.get(each.output), str)):
        with suppress(CoreError):
            node = substitute(tree_of(read_relation(step.formula or "", step.output)), found)
            is_plain = not (isinstance(node, Relation) or has_operations(node) or has_calculus(node))
            if is_plain and not has_more_nodes(node, MAX_TERMS):
                found[step.output] = node
    return found


def _variables(plan: PlanLike) -> frozenset[str]:
    found: set[str] = set()
    for step in plan.steps:
        with suppress(CoreError):
            found |= variables_in(read_step(step.formula or "0"))
    return frozenset(found)


def _has_dimension(unit: str) -> bool:
    try:
        return read_unit(unit).dimension != DIMENSIONLESS
    except CoreError:
        return True


def compute(
    step: StepLike,
    held: Mapping[str, Held],
    *,
    exactly: bool = False,
    is_physical: bool = True,
    signed: frozenset[str] = frozenset(),
) -> Computed:
    """With `exactly`, a value such as √2 is kept as text. Raises `CoreError` when there is no value."""
    relation, unit = read_relation(step.formula or "", step.output), read_unit(step.unit)
    written = tree_of(relation)
    numbers = {
        name: value for name, value in held.items() if isinstance(value, Quantity) and name != step.output
    }
    used = free_names(written) - {step.output}
    condition = choice.condition_of(step, held)
    if step.kind != "derive" and used <= numbers.keys() and not has_operations(written):
        if isinstance(relation, Equation):
            dimensions = {name: numbers[name].dimension for name in used} | {step.output: unit.dimension}
            relation.check_dimensions(dimensions, {name: numbers[name].scalar for name in used})
        elif not (condition or has_calculus(written)):
            found = _evaluated(relation, numbers, unit)
            if not exactly or unit.text or _is_exact(found.values[0]):
                return found

    node = expanded(written, step.output, held)
    work = Work(
        step.output,
        {name: as_tree(value) for name, value in numbers.items()},
        frozenset(name for name, value in held.items() if value == name),
        is_physical,
        exactly,
        variables_in(node),
        condition,
        signed,
    )
    is_inexact = is_rounded(node) or not all(numbers[name].is_exact for name in names(node) & numbers.keys())
    if step.kind != "derive" or takes_numbers(node):
        node = substitute(
            node, {name: each for name, each in work.numbers.items() if name not in work.variables}
        )
    if is_call(node, "whether"):
        verdict = choice.answer_to(work, carried_out(work, node.args[0]))
        return Computed((verdict,), 0.0, tuple(work.tests), "choice")
    node = carried_out(work, node)
    results = choice.roots_of(work, node, unit) if isinstance(node, Relation) else [node]

    def finished(entry: Node) -> Node:
        entry = work.calculated(entry)
        entry = entry if step.kind == "derive" else substitute(entry, work.numbers)
        is_kept = is_call(written, *_ASKED_FORMS) or not (exactly or work.letters(entry))
        return entry if is_kept else work.simplified(entry)

    results = [choice.narrowed(work, entrywise(each, finished)) for each in results]
    if isinstance(relation, Formula) and not used and not units_in(written) and not unit.is_angle:
        results = [choice.in_si(each, unit) for each in results]  # a plain number is meant in the step's unit
    is_inexact = is_inexact and not is_call(written, "len", "rank")
    values = tuple(as_held(work, each, unit, is_inexact=is_inexact) for each in results)
    return Computed(values, 0.0, tuple(work.tests), "interval" if work.is_interval else None)


def _is_exact(value: Held) -> bool:
    return isinstance(value, Quantity) and value.is_exact


def _evaluated(formula: Formula, numbers: Mapping[str, Quantity], unit: Unit) -> Computed:
    result = formula.evaluate(numbers)
    value = result.quantity
    if is_residue(value.si, result.largest_term) and isinstance(value.magnitude, float):
        value = Quantity(0.0, value.unit)
    if not formula.names and value.unit.text == "" and not unit.is_angle:
        return Computed((Quantity(value.magnitude, unit),))  # a plain number is meant in the step's unit
    return Computed((in_unit(value, unit),), result.largest_term / float(unit.factor))


def holds(step: StepLike, held: Mapping[str, Held]) -> bool | None:
    """Whether the values carried forward satisfy the step's equation. None if that cannot be tested."""
    numbers = {name: value for name, value in held.items() if isinstance(value, Quantity)}
    if not step.formula or not {*step.inputs, step.output} <= numbers.keys():
        return None
    try:
        relation = read_relation(step.formula, step.output)
        if has_operations(tree_of(relation)):
            return None
        if isinstance(relation, Formula):
            relation = Equation(Formula(Name(step.output)), relation)
        return relation.holds(numbers, ROUTES_TOLERANCE) if len(relation.names) > 1 else None
    except CoreError:
        return None
