"""Between stored values, the core's quantities, what a program returned and what a model wrote."""

import math
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.bounds.errors import CoreError, Undefined, Unreadable
from quorum.core.bounds.limits import budget
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Dialect, parse
from quorum.core.expressions.printing import plain, pretty, with_unit
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.expressions.schoolwork import has_decimals
from quorum.core.expressions.tree import (
    Measure,
    Name,
    Node,
    Relation,
    call,
    children,
    is_call,
    names,
    number,
    units_in,
    without_units,
)
from quorum.core.judging.asked import asked_in
from quorum.core.judging.options import Options
from quorum.core.judging.standards import same_float
from quorum.core.plans.compute import Held, work_out
from quorum.core.plans.held import leaves
from quorum.core.text.readable import readable
from quorum.core.units import read_unit, si_unit
from quorum.nodes.kinds import (
    WITH_ENTRIES,
    as_interval,
    kind_of,
    read_stored,
    rounded,
    shaped,
    tree_of,
    with_constants,
)
from quorum.schemas.plan import Plan, Step
from quorum.schemas.values import Kind, Value, Variable
from quorum.tools.sandbox import Output

WORKING_FIGURES = 6
_PART = re.compile(r"(?:\(?([a-h]|[iv]{1,3})\)|part[ _]([a-h])(?![a-z]))[ _:]*(.*)")


def stored(
    name: str,
    value: Held,
    *,
    unit: str = "",
    part: str = "",
    kind: Kind | None = None,
    symbols: Collection[str] = (),
) -> Value:
    """`unit` and `kind` are for a text. I, i, E and e are the constants, unless they are among `symbols`."""
    if isinstance(value, Quantity):
        as_number(value)
        return Value(name=name, text=str(value.magnitude), unit=value.unit.text, part=part)
    if kind in ("choice", "words") or value == name:
        return Value(name=name, kind=kind or "expression", text=value, unit=unit, part=part)
    tree = with_constants(read_stored(value), symbols)
    found = _of_tree(shaped(tree, kind, value) if kind else tree, kind, symbols)
    return found.model_copy(update={"name": name, "unit": unit, "part": part})


def _of_tree(tree: Node, kind: Kind | None = None, symbols: Collection[str] = ()) -> Value:
    if interval := as_interval(tree):
        tree, kind = interval, "interval"
    if kind not in (*WITH_ENTRIES, "interval"):
        kind = kind_of(tree, symbols)
    if kind != "number":
        return Value(kind=kind, text=plain(shaped(tree, kind)))
    try:
        size = Quantity.from_scalar(evaluate(tree), read_unit(""))
    except Undefined:
        return Value(kind="expression", text=plain(tree))
    as_number(size)
    return Value(text=str(size.magnitude), form="" if has_decimals(tree) else plain(tree))


def from_text(name: str, text: str, problem: str = "") -> Value:
    """An answer as a person or a model writes it. What is not wholly mathematics is kept as words."""
    with suppress(CoreError, RecursionError), budget():
        tree = _without_labels(parse(text, Options(problem=problem).dialect if problem else Dialect()).tree)
        units = {each.text for each in units_in(tree)}
        # A unit is taken off only where it belongs to the whole value, or to every entry.
        if len(units) > 1 or (units and not all(isinstance(each, Measure) for each in _entries_of(tree))):
            raise Unreadable("The entries have different units.")
        tree = with_constants(without_units(tree), {"I", "E"})
        kind: Kind | None = None
        if is_call(tree, "list") and not asked_in(problem).is_ordered:
            tree = call("set", *tree.args) if len(set(tree.args)) == len(tree.args) else tree
        elif is_call(tree, "[]") and len(tree.args) == 2:
            kind = "interval"
        elif is_call(tree, "matrix") and all(len(children(row)) == 1 for row in tree.args):
            tree = call("()", *leaves(tree))
        value = _of_tree(tree, kind).model_copy(update={"name": name, "unit": "".join(units)})
        if value.kind == "number" or plain(tree_of(value)) == value.text:  # it reads back
            return value
    return Value(name=name, kind="words", text=text)


def _entries_of(tree: Node) -> list[Node]:
    found = tree.args if is_call(tree, "list") else leaves(tree)
    return [each.args[0] if is_call(each, "neg") else each for each in found]


def _without_labels(tree: Node) -> Node:
    """`x = 2 or x = 3` is a list of two values, and so is `x = ±2`."""
    if isinstance(tree, Relation) and tree.signs in (("=",), ("∈",)):
        label, value = tree.args
        if (isinstance(label, Name) and label.name not in names(value)) or is_call(label, "apply"):
            return _without_labels(value)
    if is_call(tree, "±"):
        centre, spread = tree.args
        if centre == number(0):
            return call("list", call("neg", spread), spread)
        return call("list", call("-", centre, spread), call("+", centre, spread))
    if is_call(tree, "list", "and", "or") and not as_interval(tree):
        labels = {each.args[0] for each in tree.args if isinstance(each, Relation)}
        return call("()" if len(labels) > 1 else "list", *map(_without_labels, tree.args))
    return tree


def held(value: Value) -> Held:
    if value.form and not value.unit:
        return value.form
    return quantity(value) if value.kind == "number" else value.text


def quantity(value: Value) -> Quantity:
    exact = value.text.lstrip("-").replace("/", "", 1).isdigit()
    return Quantity(Fraction(value.text) if exact else float(value.text), read_unit(value.unit))


def entries(value: Value) -> list[Value]:
    """Those of a list, set, vector or matrix, row by row. Any other value is its own one entry."""
    if value.kind not in WITH_ENTRIES:
        return [value]
    return [entry(value, leaf) for leaf in leaves(tree_of(value))]


def entry(whole: Value, node: Node) -> Value:
    """A piece of a value's tree as a value, with the name, unit and part of the whole."""
    return _of_tree(node).model_copy(update={"name": whole.name, "unit": whole.unit, "part": whole.part})


def as_number(value: Quantity) -> float:
    try:
        size = float(value.magnitude)
    except OverflowError:
        size = math.inf
    if not math.isfinite(size):
        raise Undefined("it is not a finite number")
    return size


def from_output(output: Output) -> Value:
    """A program's claim as a value that the core has read. Raises `CoreError` for one that is no value."""
    if output.unit:  # Pint's name for a revolution is, to the core, only a thing that is counted
        output = replace(output, unit=re.sub(r"\bturn\b", "revolution", output.unit))
    labelled = _PART.fullmatch(output.name)
    part, name = (labelled[1] or labelled[2], labelled[3] or "answer") if labelled else ("", output.name)
    if output.kind in ("words", "choice"):
        text = {"True": "yes", "False": "no"}.get(output.text, output.text)
        return Value(name=name, kind=output.kind, text=text, part=part)
    if output.kind == "number":
        return _number_from(output).model_copy(update={"name": name, "part": part})
    if re.search(r"\b(?:nan|zoo|inf)\b", output.text):
        raise Undefined("it is not a finite number")
    tree = read_stored(output.text)
    # The grammar would take a function that it does not know for a factor.
    if unknown := names(tree).intersection(re.findall(r"(\w+)\(", output.text)):
        raise Unreadable(f"'{min(unknown)}' is not a function that I know.")
    # The sandbox writes the constants as i and exp(1), so these letters are the program's own symbols.
    symbols = {"I", "E", "e", *(["i"] if output.kind == "expression" else [])}
    unit = read_unit(output.unit or "").text
    value = stored("", output.text, unit=unit, part=part, kind=output.kind, symbols=symbols)
    return value.model_copy(update={"name": name})


def _number_from(output: Output) -> Value:
    """Its closed form is kept only if the core finds the same number from it."""
    try:
        size = quantity(Value(text=output.text, unit=output.unit or ""))
    except CoreError:
        raise
    except (ValueError, ZeroDivisionError):
        raise Undefined(f"{output.text[:40]!r} is not a number") from None
    value = stored("", size)
    with suppress(CoreError):
        closed = stored("", output.form, unit=value.unit) if output.form else value
        if closed.kind == "number" and same_float(as_number(quantity(closed)), as_number(size)):
            return closed
    return value


def show(value: Value, figures: int = WORKING_FIGURES) -> str:
    if value.kind in ("words", "choice"):
        return readable(value.text)
    if value.kind == "number" and not value.form:
        return format_quantity(quantity(value), figures)
    return with_unit(pretty(rounded(tree_of(value), figures)), read_unit(value.unit))


def made_by(plan: Plan, step: Step, value: Held, kind: Kind | None = None) -> Value:
    """What a step made. The entries of a vector, a set or a complex number are in SI."""
    symbols = [each.output for each in plan.steps]
    made = stored(step.output, value, kind=kind, symbols=symbols)
    if made.kind in ("number", "expression", "choice") or names(tree_of(made)) - {"i"}:
        return made
    return made.model_copy(update={"unit": si_unit(read_unit(step.unit).dimension).text})


def variable(plan: Plan, step: Step, value: Held | Value) -> Variable:
    exact = value if isinstance(value, Value) else made_by(plan, step, value)
    return Variable(
        name=step.output,
        value=as_number(quantity(exact)) if exact.kind == "number" else None,
        unit=exact.unit or None,
        text=show(exact),
        exact=exact,
        step=plan.steps.index(step) + 1,
    )


def all_held(variables: Iterable[Variable]) -> dict[str, Held]:
    return {each.name: held(each.exact) for each in variables}


def by_core(plan: Plan, step: Step, values: dict[str, Held]) -> Held:
    """A step's value with no model involved. Raises `CoreError` when it has none."""
    return work_out(plan, step, values).values[0]
