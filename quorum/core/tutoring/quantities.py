"""The quantities of a physics problem and of its solution, each with its dimension."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import read_quantity
from quorum.core.expressions.schoolwork import fraction_of, value_of, whole
from quorum.core.expressions.tree import Measure, Node, is_call, units_in, walk
from quorum.core.judging.standards import is_roughly
from quorum.core.tutoring.linking import GRAVITY, Value, is_same, links, stated_in
from quorum.core.tutoring.route import Route
from quorum.core.tutoring.symbols import commonest_for, dimensions_for
from quorum.core.units import DIMENSIONLESS, Dimension, read_unit

PURE_NUMBERS = {Fraction(1, 2), Fraction(1), Fraction(2)}
"""Those that a formula may have of its own."""
_WARMTH = read_unit("K").dimension
"""Whether a temperature is a change turns on the problem's words, so only the solution can vouch for one."""


@lru_cache(maxsize=128)
def values_of(route: Route) -> tuple[Value, ...]:
    """Those that are stated, the changes between them, and those of the checked routes."""
    found = stated_in(route.task.problem)
    changes = (
        Value(abs(a.size - b.size), a.dimension)
        for a, b in combinations(found, 2)
        if a.dimension == b.dimension
    )
    found += [each for each in changes if each.size]
    texts = [(f"{each.value} {each.unit}", False) for each in route.material.givens if each.unit]
    texts += [(route.task.key, True), *((f"{each.value} {each.unit}", True) for each in route.amounts)]
    for text, is_sought in texts:
        with suppress(CoreError):
            value = Value.of(read_quantity(text.strip()), is_sought=is_sought)
            if text == route.task.key or not any(is_same(value, each) for each in found):
                found.append(value)
    for amount in route.material.useful:  # A route on bare numbers has the units of what it works on.
        tree = route.task.read(amount.calculation) if amount.symbol and not amount.unit else None
        if tree and (size := value_of(tree)):
            kinds = _kinds_of(tree, [*found, GRAVITY]) or set()
            found += [Value(size, kind, is_sought=True) for kind in kinds - {DIMENSIONLESS}]
    return tuple(found)


def _kinds_of(node: Node, values: list[Value]) -> set[Dimension] | None:
    """The dimensions that a calculation on bare numbers can have. None if one of them is not on record."""
    if is_call(node, "+", "-", "*", "/") and fraction_of(node) != (1, 2):
        first, second = (_kinds_of(each, values) for each in node.args)
        if first is None or second is None:
            return None
        if node.head in "+-":
            return first & second
        return {a * b if node.head == "*" else a / b for a, b in product(first, second)}
    if is_call(node, "^") and (power := whole(node.args[1])) and (kinds := _kinds_of(node.args[0], values)):
        return {each**power for each in kinds}
    size = value_of(node) or 0
    found = {each.dimension for each in values if is_roughly(float(size), float(each.size))}
    return (found | ({DIMENSIONLESS} if size in PURE_NUMBERS else set())) or None


def linked_values(route: Route) -> tuple[Value, ...]:
    """Those that the library suggests, where there is no checked method to go by."""
    return () if route.material.has_method else links(route.task.problem, route.task.key)


def _all_of(route: Route) -> list[Value]:
    return [*values_of(route), *linked_values(route)]


def unit_follows(route: Route, left: Node, result: Measure) -> bool:
    """In physics, whether the units of the values that it works on can give the result's. N × s is not J."""
    key = route.task.answer
    is_derived = isinstance(key, Measure) and sum(map(bool, key.unit.dimension.powers)) > 1
    if not (route.is_physics or is_derived) or units_in(left):
        return True
    kinds = _kinds_of(left, [*_all_of(route), GRAVITY])
    return kinds is None or result.unit.dimension in kinds


def on_the_way(route: Route, tree: Node, name: str = "") -> bool:
    """Whether its unit or its name shows it to be a value on the way, or a constant that is needed."""
    usual = commonest_for(name) if name else None  # "a = 90" is an acceleration, whatever else comes to 90.
    kinds = {usual} if usual else dimensions_for(name) if name else set()
    if isinstance(tree, Measure):
        kinds = {tree.unit.dimension} & kinds if kinds else {tree.unit.dimension}
    return _is_among(route, value_of(tree), kinds)


def finds_a_quantity(route: Route, calculation: Node) -> bool:
    """Whether it comes to a value on the way, both in size and by the units of what it works on.

    One that takes all of the problem's values may be a try at the answer, as m × v is at a kinetic energy.
    """
    if {each.size for each in stated_in(route.task.problem)} <= set(map(value_of, walk(calculation))):
        return False
    values = [*_all_of(route), GRAVITY]
    return _is_among(route, value_of(calculation), _kinds_of(calculation, values) or set())


def _is_among(route: Route, size: Fraction | None, kinds: set[Dimension]) -> bool:
    key, stated = route.task.answer, stated_in(route.task.problem)
    if not size or not isinstance(key, Measure):
        return False
    values = [each for each in _all_of(route) if each not in stated]
    wanted = (Value(size, kind) for kind in kinds - {key.unit.dimension, DIMENSIONLESS, _WARMTH})
    return any(is_same(each, value) for each in wanted for value in values)
