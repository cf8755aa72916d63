"""Find a 2π that is missing or counted twice, where a formula has a value in rpm or in revolutions.

Such values are worked in radians. Radians have no dimension, so the check of dimensions cannot see this.
"""

import math
from collections.abc import Mapping
from itertools import islice, product

from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import Name, Node, Relation, call, children, is_call, walk
from quorum.core.laws.comparing import value_at
from quorum.core.units import Unit, read_unit
from quorum.core.units.vocabulary import ANGLES, HERTZ, TURNS

_Powers = dict[str, float]
_MOST_TERMS = 64
_SECOND, _METRE = read_unit("s").dimension, read_unit("m").dimension
_OF_TIME_ALONE = [_SECOND**power for power in range(-3, 4)]


def miscounts_turns(node: Node, units: Mapping[str, Unit], output: str) -> bool:
    """`node` is the formula or the equation for `output`."""
    if isinstance(node, Name) and node.name in units and differ_by_a_turn(units[node.name], units[output]):
        return True
    ratio = call("/", *node.args[:2]) if isinstance(node, Relation) else call("/", node, Name(output))
    phases = [each for part in walk(node) if is_call(part, "sin", "cos") for each in _terms(part.args[0])]
    return any(_is_unbalanced(term, units) for term in _terms(ratio)) or any(
        _has_pi_too(term, units) for term in phases
    )


def differ_by_a_turn(first: Unit, second: Unit) -> bool:
    """Whether one counts cycles, as Hz does, and the other measures an angle, as rad/s and rpm do."""
    return any(
        a.text in HERTZ and a.dimension == b.dimension and not b.symbols.isdisjoint(ANGLES | TURNS)
        for a, b in ((first, second), (second, first))
    )


def rate_for(value: Quantity, unit: Unit) -> Quantity:
    """The same rate of turning, ready to be converted to this unit: 60 rpm is 1 Hz. Other values stay."""
    if not differ_by_a_turn(value.unit, unit):
        return value
    turns = read_unit("revolution/s")
    if value.unit.text in HERTZ:
        return Quantity(value.to(read_unit("Hz")).magnitude, turns)
    return Quantity(value.to(turns).magnitude, read_unit("Hz"))


def _is_unbalanced(term: _Powers, units: Mapping[str, Unit]) -> bool:
    used = {name: units[name] for name in term if name in units}
    if not any(TURNS & set(unit.symbols) for unit in used.values()):
        return False
    if any(unit.dimension not in _OF_TIME_ALONE for unit in used.values()):
        return _has_pi_too(term, units)
    # With no radius to take them up, the angles must cancel. 2π is an angle too: one turn.
    left_over = term.get("pi", 0) + _power_of(ANGLES | TURNS, term, units)
    # Unlike Hz, 1/s may be short for rad/s.
    unspoken = sum(term[name] for name, unit in used.items() if unit.parts in ((("s", -1),), (("s", -2),)))
    return left_over not in (0, -unspoken)


def _has_pi_too(term: _Powers, units: Mapping[str, Unit]) -> bool:
    """As in 2π r f. The π of a circle's area is another matter."""
    has_area = any(name in units and units[name].dimension == _METRE and abs(term[name]) > 1 for name in term)
    return not has_area and term.get("pi", 0) == _power_of(TURNS, term, units) != 0


def _power_of(symbols: frozenset[str], term: _Powers, units: Mapping[str, Unit]) -> float:
    return sum(
        power * float(own)
        for name, power in term.items()
        if name in units
        for symbol, own in units[name].parts
        if symbol in symbols
    )


def _terms(node: Node) -> list[_Powers]:
    """The power of each name in each term, once brackets are multiplied out. An operation has no terms."""
    if isinstance(node, Name):
        return [{node.name: 1}]
    parts = [_terms(each) for each in children(node)]
    if is_call(node, "+", "-", "neg", "abs"):
        return [term for part in parts for term in part]
    if is_call(node, "*", "/"):
        sign = 1 if node.head == "*" else -1
        pairs = islice(product(*parts), _MOST_TERMS)
        return [{name: a.get(name, 0) + sign * b.get(name, 0) for name in a | b} for a, b in pairs]
    if is_call(node, "^", "sqrt"):
        power = value_at(node.args[1], {}) if node.head == "^" else 0.5
        return [
            {name: own * power for name, own in term.items()} for term in parts[0] if math.isfinite(power)
        ]
    return [{}] if not parts or is_call(node, "sin", "cos", "tan", "exp") else []
