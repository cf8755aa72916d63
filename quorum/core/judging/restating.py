"""Whether one value only says another again, perhaps rounded more coarsely than an answer may be."""

from quorum.core.expressions.tree import Node, unknowns
from quorum.core.judging.amounts import Amount, amount, bare
from quorum.core.judging.options import Options
from quorum.core.judging.scalars import match_values
from quorum.core.judging.standards import equal, rounds_to
from quorum.core.units import NO_UNIT


def restates(first: Node, second: Node) -> bool:
    """Whether two values are one, as 1/3 and 0.33 may be. Two typed numbers, 12 and 12.4, are not."""
    if unknowns(first) or unknowns(second):
        return bool(match_values(first, second, Options()).holds)
    a, b = amount(first), amount(second)
    if a.dimension != b.dimension:
        a, b = (amount(bare(side.node)) for side in (a, b)) if NO_UNIT in (a.unit, b.unit) else (a, b)
    if a.dimension != b.dimension:
        return False
    return bool(equal(a, b)) or any(
        (not exact.is_plain or exact.unit != claim.unit)
        and (claim.is_decimal or claim.unit != exact.unit)
        and is_rounded(exact, claim)
        for exact, claim in ((a, b), (b, a))
    )


def is_rounded(exact: Amount, claim: Amount) -> bool:
    """Whether the claim is a typed number that the exact value rounds to, however coarsely."""
    if not claim.is_plain or claim.literal is None:
        return False
    zeros = len(str(claim.literal.value)) - len(str(claim.literal.value).rstrip("0"))
    places = range(-zeros, 1) if claim.literal.places is None else [claim.literal.places]
    return any(rounds_to(exact, claim, each) for each in places)
