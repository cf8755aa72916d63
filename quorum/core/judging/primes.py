"""Judge a claim that a number is prime or that a square root is rational, or that it is not."""

import re
from math import isqrt

from quorum.core.judging.outcome import Outcome

_CLAIM = re.compile(r"(?P<size>[1-9]\d{0,11}) is(?P<denied> not|n['’]t)? (?:prime|a prime(?: number)?)\.?")
"""Trial division is quick up to twelve digits."""
_ROOT = re.compile(
    r"(?:√|sqrt ?|[Tt]he square root of )(\()?(?P<size>\d{1,30})(?(1)\)) is(?P<denied> not|n['’]t)?(?: an?)? "
    r"(?P<opposite>ir)?rational(?: number)?\.?"
)


def judge_rationality(text: str) -> Outcome | None:
    """None if the text is not such a claim."""
    if not (found := _ROOT.fullmatch(text)):
        return None
    size = int(found["size"])
    is_square = isqrt(size) ** 2 == size
    reason = (
        f"√{size} is {isqrt(size)}." if is_square else f"{size} is not a square, so √{size} is irrational."
    )
    return Outcome(is_square == (bool(found["denied"]) == bool(found["opposite"])), "exact", reason)


def judge_primality(text: str) -> Outcome | None:
    """None if the text is not such a claim."""
    found = _CLAIM.fullmatch(text)
    if not found:
        return None
    size = int(found["size"])
    factor = next((trial for trial in range(2, isqrt(size) + 1) if size % trial == 0), None)
    if factor:
        reason = f"{size} = {factor} × {size // factor}."
    elif size == 1:
        reason = "A prime has two factors, and 1 has only one."
    else:
        reason = f"{size} has no factors but 1 and itself."
    is_prime = size > 1 and not factor
    return Outcome(is_prime != bool(found["denied"]), "exact", reason)
