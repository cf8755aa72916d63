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
    """True if it is about household quantities or money, and the laws have little to say about it."""
    question, chains = reading.question, search(reading.problem)[:1]
    if any(each.quantity.unit.currency for each in reading.mentions) and not any(
        chain.is_credible for chain in chains
    ):
        return True
    household = all(
        each.kind.id in _KINDS if each.kind else each.quantity.dimension == DIMENSIONLESS
        for each in question.givens
    ) and all(each.dimension is None or each.dimension in _DIMENSIONS for each in question.asked)
    needs_constant = any(symbol.constant for law in reading.laws[:1] for symbol in law.symbols)
    return household and not needs_constant and not any(chain.sure for chain in chains)
