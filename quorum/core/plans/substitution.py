"""Put a plan's values into a formula, and turn the result into a value that the plan can hold."""

from collections.abc import Collection, Mapping

from quorum.core.algebra.child import ask
from quorum.core.bounds.errors import Undefined, Unreadable
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import plain
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import (
    BINDERS,
    INFINITY,
    Name,
    Node,
    Number,
    call,
    contains,
    is_call,
    names,
    number,
    rewrite,
    substitute,
    walk,
)
from quorum.core.laws.comparing import value_at
from quorum.core.plans.held import (
    GROUPS,
    Held,
    as_decimal,
    as_tree,
    constants_besides,
    is_rounded,
    leaves,
)
from quorum.core.plans.operations import Work, entrywise
from quorum.core.plans.signatures import free_names, variables_in
from quorum.core.units import Unit, si_unit

_LONGEST_WHOLE = 9999


def expanded(node: Node, output: str, held: Mapping[str, Held]) -> Node:
    """With the expressions, vectors and constants that its names stand for."""
    node = rewrite(node, lambda part: _without_call(part, held))
    meanings = constants_besides({*held, output}) | {
        name: as_tree(value) for name in free_names(node) if isinstance(value := held.get(name), str)
    }
    for name in meanings.keys() & variables_in(node):
        if name in held and held[name] != name:
            raise Undefined(f"{name} is not a symbol, so it cannot be a variable.")
        del meanings[name]
    return substitute(node, meanings, capture=True)


def require_defined(node: Node, written: Mapping[str, Node], held: Mapping[str, Held]) -> None:
    """Simplifying (x² - 1)/(x - 1) gives it a value at 1. Raises `Undefined` if `node` asks for that."""
    if not names(node) & written.keys() and not contains(node, "apply"):
        return
    numbers = {name: as_tree(value) for name, value in held.items() if isinstance(value, Quantity)}
    for part in walk(
        rewrite(node, lambda each: _without_call(each, held) if _calls(each, written) else each)
    ):
        if is_call(part, "at") and isinstance(variable := part.args[1], Name):
            body = substitute(part.args[0], written)
            for divisor in (each.args[1] for each in walk(body) if is_call(each, "/")):
                there = substitute(substitute(divisor, {variable.name: part.args[2]}), numbers)
                if not contains(body, *BINDERS, "at") and value_at(there, {}) == 0:
                    where = f"{variable.name} = {plain(part.args[2])}"
                    raise Undefined(f"{plain(body)} has no value at {where}. It may have a limit there.")


def _calls(node: Node, functions: Collection[str]) -> bool:
    return is_call(node, "apply") and node.args[0] in {*map(Name, functions)}


def _without_call(node: Node, held: Mapping[str, Held]) -> Node:
    """`f(2)` is a value of f if f is an expression in one symbol, and `m(a + b)` is a product."""
    if not is_call(node, "apply") or not isinstance(function := node.args[0], Name):
        return node
    value, points = held.get(function.name), node.args[1:]
    if isinstance(value, str) and value != function.name:
        symbols = {Name(name) for name in names(as_tree(value)) if held.get(name) == name}
        if symbols == set(points):
            return function
        if len(symbols) == len(points) == 1:
            return call("at", function, *symbols, *points)
        if symbols:
            raise Undefined(f"Write subs({function.name}, x, a) for a value of {function.name}.")
    if value is None and function.name == "gamma" and len(points) == 1:
        return call("factorial", call("-", points[0], number(1)))
    if value is None or len(points) > 1 or isinstance(points[0], Name | Number):
        raise Unreadable(f"'{function.name}' is not a function that I know.")
    return call("*", function, points[0])


def as_held(work: Work, node: Node, unit: Unit, *, is_inexact: bool) -> Held:
    is_single = not is_call(node, *GROUPS, "(]", "[)", "union")
    is_inexact = is_inexact or is_rounded(node)
    if is_single and not work.letters(node) and INFINITY not in walk(node):
        value = evaluate(node, real=not work.is_complex(node))
        if not value.imag:
            size = Quantity.from_scalar(value, si_unit(unit.dimension), exact=not is_inexact).to(unit)
            return plain(node) if work.exactly and not (size.is_exact or is_inexact or unit.text) else size

    def written(entry: Node) -> Node:
        if (work.exactly and not is_inexact) or INFINITY in walk(entry):
            return entry
        if not work.letters(entry):
            return as_decimal(evaluate(entry, real=not work.is_complex(entry)))
        is_long = any(
            isinstance(part, Number) and part.value.numerator > _LONGEST_WHOLE for part in walk(entry)
        )
        return ask("with_decimals", entry, work.signs(entry)) if is_long else entry

    if is_call(node, "matrix") and len(node.args) == 1:
        node = call("()", *leaves(node))
    return plain(entrywise(node, written))
