"""Whether a page measures its angles in degrees, though it may leave out the sign."""

import re
from fractions import Fraction

from quorum.core.expressions.arithmetic import rational
from quorum.core.expressions.grammar.vocabulary import TRIGONOMETRIC
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import PI, Measure, Node, call, contains, is_call, units_in, walk
from quorum.core.units.unit import DEGREE

_RATIO = r"(?:sin|cos|tan|sec|cot|csc)[²\s({]*"
_RADIANS = re.compile(
    r"rad(?!i[iu])|(?:π|\bpi\b)(?! ?(?:[r×*]|x ?\d))|[∫ω]|omega|\\int|/d[a-zθ]\b|'\(|differentia|integra"
    rf"|{_RATIO}[\d. ]*t\b",
    re.IGNORECASE,
)
"""Radians are named or usual: with a multiple of π, in calculus, and in oscillations."""
_DEGREES = re.compile(
    rf"°|\\circ|\bdeg|{_RATIO}[1-9]\d|(?<![\w/])[^\W\d] ?[=≈] ?-?[1-9]\d[\d.]*(?:$|,| or| and)", re.MULTILINE
)
_IN_A_TRIANGLE = re.compile(
    r"\b(?:sin|cos|tan)[ (]*[2-9](?:\.\d+)?\)? ?= ?[\w.]+ ?/ ?[\w.]+ *$", re.MULTILINE
)
"""A ratio of sides. Its angle is acute, so it cannot be 2 radians or more."""
_LEAST = 10
"""Nobody gives an angle of this many radians without saying so."""


def least_in_degrees(page: str) -> int | None:
    """The size from which a bare angle is in degrees. None if the page does not use them."""
    if _RADIANS.search(page):
        return None
    return 2 if _IN_A_TRIANGLE.search(page) else _LEAST if _DEGREES.search(page) else None


def with_degree_sign(node: Node, least: int) -> Node:
    """`sin 35` as `sin 35°`. A product, as in cos(20 × 0.5), may be a phase."""
    if not is_call(node, *TRIGONOMETRIC) or units_in(node) or PI in walk(node) or contains(node, "*"):
        return node
    is_large = abs(rational(value_of(node.args[0]) or Fraction(0))) >= least
    return call(node.head, Measure(node.args[0], DEGREE)) if is_large else node
