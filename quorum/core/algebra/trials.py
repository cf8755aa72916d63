"""What a checked result of calculus is, and the values of its other letters at which it is checked."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from quorum.core.algebra.pieces import SHARE
from quorum.core.bounds.errors import Undefined
from quorum.core.expressions.arithmetic import Scalar
from quorum.core.expressions.tree import INFINITY, Call, Node, Number, call, names, unknowns, walk

Signs = Mapping[str, int]
Values = Mapping[str, Scalar]


@dataclass(frozen=True)
class Established:
    """`result` is None for a limit that does not exist, or an integral or series that has no value."""

    result: Node | None
    check: str
    needs_positive: bool = False
    """Whether it fails for some negative value of a letter."""


class Unconfirmed(Undefined):
    """SymPy had no result, or the check of its result did not settle."""

    def __init__(self, what: str) -> None:
        super().__init__(f"I could not establish the value of that {what}.")


class NeedsSign(Undefined):
    """A result holds only for positive values of some letter."""


class NoValue(Undefined):
    """A limit is known not to exist, or an integral or a series not to converge."""


def infinite_sign(node: Node) -> int:
    """1 for ∞, -1 for -∞, and 0 for anything else."""
    if isinstance(node, Call):
        return -1 if node.head == "neg" and node.args[0] == INFINITY else 0
    return 1 if node == INFINITY else 0


def infinity(sign: int) -> Node:
    return INFINITY if sign > 0 else call("neg", INFINITY)


def trials(node: Node, signs: Signs, values: Values | None) -> Iterator[tuple[Values, bool]]:
    """Values for the letters, each with whether all are of their usual sign, which is positive unless given.

    They lie on both sides of 1, and of the largest and the smallest number in the tree.
    """
    letters = sorted(unknowns(node) | (names(node) & signs.keys()))
    if set(letters) <= (values or {}).keys():
        yield values or {}, True
        return
    literals = [part.value for part in walk(node) if isinstance(part, Number) and part.value]
    small, large = SHARE * min([Fraction(1), *literals]), max([Fraction(2), *literals]) / SHARE
    chance = random.Random(len(letters))
    for sizes in ((small, 3 * SHARE), (3 * SHARE, small), (large, 4 * SHARE), (4 * SHARE, large)):
        drawn = {
            name: sizes[place % 2] * Fraction(chance.randint(1000, 1200), 1024) * (signs.get(name) or 1)
            for place, name in enumerate(letters)
        }
        yield drawn, True
    free = [name for name in letters if not signs.get(name)]
    for flipped in [[name] for name in free] + ([free] if len(free) > 1 else []):
        yield {name: -value if name in flipped else value for name, value in drawn.items()}, False
