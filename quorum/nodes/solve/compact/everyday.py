"""Tell an everyday word problem from physics. A unit alone does not make a problem one of physics."""

from quorum.core.laws import search
from quorum.core.units import DIMENSIONLESS, read_unit
from quorum.nodes.solve.reading import Reading

_COUNTED = ("number", "count", "efficiency", "duty")
"""The last two are what a bare percentage is taken for."""
_TIMED = ("time", "period", "frequency")
_SIZED = ("mass", "volume", "area", "distance", "length", "path", "height", "width", "side")
_KINDS = frozenset({*_COUNTED, *_TIMED, *_SIZED})
_DIMENSIONS = frozenset(
    {DIMENSIONLESS, *(read_unit(u).dimension for u in ("s", "Hz", "kg", "m", "m^2", "m^3"))}
)


def is_everyday(reading: Reading) -> bool:
    """True if it states and asks only household quantities, and its wording settles no chain of laws."""
    question = reading.question
    household = all(
        each.kind.id in _KINDS if each.kind else each.quantity.dimension == DIMENSIONLESS
        for each in question.givens
    ) and all(each.dimension is None or each.dimension in _DIMENSIONS for each in question.asked)
    needs_constant = any(symbol.constant for law in reading.laws[:1] for symbol in law.symbols)
    return household and not needs_constant and not any(chain.sure for chain in search(reading.problem)[:1])
