"""A plot as plain numbers and words, and the sampling of a function into a curve."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.arithmetic import Scalar, as_float
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.tree import Node
from quorum.core.units import Unit

Function = Callable[[float], float]
"""It gives NaN where it has no real value."""
Span = tuple[float, float]

SAMPLES = 401
_STEEP = 0.04
"""A step between two samples is looked into if it is this much of the curve's height."""
_HALVINGS = 12


@dataclass(frozen=True)
class Curve:
    label: str
    points: Sequence[tuple[float, float]]
    """A point at NaN lifts the pen."""
    is_dotted: bool = False
    """It has values only at its points, as a function of a count does."""


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    label: str = ""
    is_open: bool = False
    """The curve only tends to it."""


@dataclass(frozen=True)
class Plot:
    title: str
    x_label: str
    y_label: str
    curves: Sequence[Curve]
    marks: Sequence[Mark] = ()
    area: Curve | None = None
    """Shaded down to the x axis."""
    bands: Sequence[Span] = ()
    """Stretches of x that are shaded, as the solutions of an inequality are."""

    @property
    def alt(self) -> str:
        marked = "; ".join(mark.label for mark in self.marks if mark.label)
        axes = f"Graph of {self.y_label} against {self.x_label}. {self.title}."
        return f"{axes} Marked: {marked}." if marked else axes

    @property
    def is_flat(self) -> bool:
        heights = [y for curve in self.curves for _, y in curve.points if math.isfinite(y)]
        return all(math.isclose(y, heights[0]) for y in heights)

    @property
    def is_drawable(self) -> bool:
        return all(sum(math.isfinite(y) for _, y in curve.points) > 2 for curve in self.curves)


def function_of(tree: Node, name: str, values: Mapping[str, Scalar] | None = None) -> Function:
    def function(x: float) -> float:
        try:
            return as_float(evaluate(tree, {**(values or {}), name: Fraction(x)}))
        except CoreError:
            return math.nan

    return function


def curve_of(label: str, function: Function, span: Span, samples: int = SAMPLES) -> Curve:
    """It is not joined across a pole or a jump."""
    low, high = span
    xs = [low + (high - low) * at / (samples - 1) for at in range(samples)]
    sampled = [(x, function(x)) for x in xs]
    bottom, top = middle_of([y for _, y in sampled])
    points = sampled[:1]
    for before, after in pairwise(sampled):
        if abs(after[1] - before[1]) > _STEEP * (top - bottom) and _breaks(function, before, after):
            points.append(((before[0] + after[0]) / 2, math.nan))
        points.append(after)
    return Curve(label, points)


def _breaks(function: Function, left: tuple[float, float], right: tuple[float, float]) -> bool:
    """Halving a step of an unbroken curve soon makes it small."""
    step = abs(right[1] - left[1])
    for _ in range(_HALVINGS):
        x = (left[0] + right[0]) / 2
        middle = (x, function(x))
        if math.isnan(middle[1]):
            return True
        if abs(middle[1] - left[1]) > abs(middle[1] - right[1]):
            right = middle
        else:
            left = middle
        if abs(right[1] - left[1]) < step / 3:
            return False
    return True


def middle_of(values: Sequence[float]) -> Span:
    """The range of all but the most extreme, which a pole does not stretch."""
    ordered = sorted(filter(math.isfinite, values)) or [0.0]
    dropped = len(ordered) // 12
    return ordered[dropped], ordered[-1 - dropped]


def around(xs: Sequence[float]) -> Span:
    """A view with room on each side of these places."""
    if not xs:
        return -5.0, 5.0
    low, high = min(xs), max(xs)
    margin = (high - low) * 0.4 or (max(abs(low), 2.0) if abs(low) > 0.1 or not low else abs(low))
    return low - margin, high + margin


def axis_label(symbol: str, unit: Unit, meaning: str = "") -> str:
    words = f"{meaning}, {symbol}" if meaning and meaning != symbol and len(meaning) <= 30 else symbol
    return f"{words} ({unit.pretty})" if unit.pretty else words
