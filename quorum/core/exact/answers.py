"""What the exact tier returns, and how a value is put in the form that was asked for."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from quorum.core.bounds.errors import TooLarge
from quorum.core.expressions.arithmetic import (
    Scalar,
    as_float,
    is_real,
    leading_place,
    rational,
    round_to,
    round_to_figures,
)
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import (
    decimal,
    fixed,
    has_few_figures,
    pretty,
    show,
    terminating_figures,
    with_unit,
)
from quorum.core.expressions.tree import Measure, Node, Number, call, names, number, unknowns, walk
from quorum.core.units import NO_UNIT, Unit

Notation = Literal[
    "", "exact", "fraction", "mixed", "decimal", "scientific", "standard", "complex", "intervals", "radicals",
    "exponents",
]  # fmt: skip
"""Standard form is scientific notation in Britain, and its opposite in America. The task settles which."""
Kind = Literal[
    "arithmetic", "conversion", "constant", "equation", "system", "inequality", "simplify", "expand",
    "factor", "derivative", "integral", "limit", "division", "rewrite", "property",
]  # fmt: skip
"""A property is a fact about what is given, such as a slope or a median."""

_LONGEST_DECIMAL = 100


@dataclass(frozen=True)
class ExactValue:
    """`text` includes the unit. `value` is a number in `unit`, or None for an expression or words."""

    name: str
    text: str
    value: float | None = None
    unit: str | None = None


@dataclass(frozen=True)
class ExactAnswer:
    """`checks` lists only checks that were really made."""

    kind: Kind
    answers: tuple[ExactValue, ...]
    steps: tuple[str, ...] = ()
    checks: tuple[str, ...] = ()
    recipe: Node | None = None
    """The task as calls of SymPy's functions, for a script that works it out again."""


class NotUnderstood(Exception):
    """The question is not certainly one for the exact tier. A model should take it."""


@dataclass(frozen=True)
class Presentation:
    """How the question asks for its answer."""

    places: int | None = None
    figures: int | None = None
    unit: Unit | None = None
    form: Notation = ""
    exact_too: bool = False
    """The exact form is wanted beside the rounded one."""
    remainder: bool = False
    """A division of whole numbers is wanted as a quotient and a remainder."""

    @property
    def is_rounded(self) -> bool:
        return self.places is not None or bool(self.figures)


def numeric(
    name: str, value: Scalar, wanted: Presentation, unit: Unit = NO_UNIT, closed: str = ""
) -> ExactValue:
    """A number. `closed` is its exact form, shown beside the decimal when that is only approximate."""
    if not is_real(value):
        if wanted.is_rounded or wanted.form in ("mixed", "scientific"):
            raise NotUnderstood
        return ExactValue(name, with_unit(closed or show(value), unit))
    exact = rational(value)
    if wanted.form == "scientific":
        exact, text = _scientific(exact, wanted)
    elif wanted.places is not None:
        exact = round_to(exact, wanted.places)
        text = fixed(exact, wanted.places)
    elif wanted.figures:
        exact = round_to_figures(exact, wanted.figures)
        text = decimal(exact, wanted.figures, zeros=True)
    else:
        text = _unrounded(exact, isinstance(value, Fraction), wanted.form, closed)
    if wanted.form == "decimal" and "×" in text:
        text = _written_out(exact, wanted.figures)
    if wanted.exact_too and not closed:
        raise NotUnderstood
    if wanted.exact_too and closed != text:
        text = f"{closed} {'=' if exact == value else '≈'} {text}"
    try:
        number = as_float(exact)
    except TooLarge:
        number = None
    is_money = unit.currency in ("$", "£", "€") and not (wanted.is_rounded or wanted.form)
    shown = _in_money(exact, unit) if is_money else with_unit(text, unit)
    return ExactValue(name, shown, number, unit.text or None)


def _in_money(value: Fraction, unit: Unit) -> str:
    """To the penny. Where that rounds it, the exact amount comes first."""
    rounded = round_to(value, 2)
    if value.denominator == 1 or not rounded or abs(value) > 10**12:
        return with_unit(show(value), unit)
    pennies = with_unit(fixed(rounded, 2), unit)
    full = str(value) if value.denominator < 1000 and terminating_figures(value) is None else show(value)
    return pennies if rounded == value else f"{with_unit(full, unit)} ≈ {pennies}"


def _scientific(value: Fraction, wanted: Presentation) -> tuple[Fraction, str]:
    """Decimal places are those of the factor before the power of ten."""
    figures = wanted.figures if wanted.places is None else wanted.places + 1
    if figures is None:
        return value, decimal(value, terminating_figures(value) or 10, scientific=True)
    return round_to_figures(value, figures), decimal(value, figures, zeros=True, scientific=True)


def _written_out(value: Fraction, figures: int | None) -> str:
    """A decimal with no power of ten."""
    if abs(leading_place(value)) > _LONGEST_DECIMAL:
        raise NotUnderstood
    return fixed(value, (figures or terminating_figures(value) or 10) - 1 - leading_place(value))


def _unrounded(value: Fraction, is_exact: bool, form: str, closed: str) -> str:
    if form in ("fraction", "mixed"):
        if not is_exact and value.denominator > 10**6:
            raise NotUnderstood
        whole, part = divmod(abs(value), 1)
        if form == "mixed" and whole and part:
            return f"-{whole} {part}" if value < 0 else f"{whole} {part}"
        return str(value)
    if is_exact and value.denominator == 1 and abs(value) < 10**200 and not has_few_figures(value, 10):
        return str(value)
    is_whole = value.denominator == 1 and (is_exact or abs(value) < 10**15)
    if not closed or form == "decimal" or is_whole:
        return show(value)
    if has_few_figures(value, 10):
        return f"{closed} = {show(value)}"
    return f"{closed} ≈ {show(value, 6)}"


def symbolic(name: str, node: Node, wanted: Presentation) -> ExactValue:
    """A result from SymPy: an expression, or a closed form with its value."""
    if wanted.unit is not None:
        raise NotUnderstood
    if unknowns(node):
        if wanted.is_rounded or wanted.form in ("mixed", "decimal", "scientific"):
            raise NotUnderstood
        return ExactValue(name, pretty(node))
    approximate = any(isinstance(part, Number) and part.places for part in walk(node))
    value = evaluate(node, real="i" not in names(node))
    return numeric(name, value, wanted, closed="" if approximate else pretty(node))


def expressed_in(node: Node, unit: Unit) -> Node:
    """The number of `unit` in a value that is in SI."""
    shifted = call("-", node, Number(unit.offset)) if unit.offset else node
    return shifted if unit.factor == 1 else call("/", shifted, Measure(number(1), unit.difference))
