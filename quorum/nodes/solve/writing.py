"""Write the numbers of an answer: exactly, or with the figures that were asked for or agreed on."""

import re
from collections.abc import Sequence
from fractions import Fraction

from quorum.core.expressions.arithmetic import leading_place
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.naming import Symbols
from quorum.core.expressions.printing import decimal, fixed, has_few_figures, pretty, with_unit
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.schoolwork import has_decimals
from quorum.core.expressions.tree import (
    BRACKETS,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    call,
    children,
    equation,
    is_call,
    names,
    number,
    unsigned,
    with_children,
)
from quorum.core.judging.likeness import same_expression, with_coefficients
from quorum.core.judging.standards import FAIR_FIGURES, STATED_FIGURES, is_residue, same_computed, to_step
from quorum.core.plans.held import GROUPS
from quorum.core.units import read_unit
from quorum.nodes.kinds import WITH_ENTRIES, rounded, tree_of
from quorum.nodes.quantities import WORKING_FIGURES, as_number, entries, entry, quantity
from quorum.nodes.solve.figures import asked_step, numbers_agree, seen_as, shown_step, shows_exactly, size_of
from quorum.nodes.solve.polar import in_polar_form, real_form
from quorum.nodes.solve.sameness import complex_parts, largest_entry
from quorum.nodes.solve.wanted import Wanted
from quorum.schemas.values import Value

_WRITES_FRACTIONS = re.compile(r"\d/\d|\\\w*frac|probability|[=^(\[]|\$\D")


def written_number(
    value: Value, others: Sequence[Value], wanted: Wanted, *, is_money: bool = False
) -> tuple[str, Node, bool]:
    """Its text and its tree, with no unit, and whether those are a fraction or a closed form."""
    own = quantity(value)
    size = size_of(own)
    nearest = [
        min(seen, key=lambda each: abs(size_of(each) - size))
        for other in others
        if (seen := seen_as(value, other))
    ]
    is_shared = all(same_computed(as_number(own), as_number(each)) for each in nearest)
    is_plainer = has_few_figures(size, WORKING_FIGURES) and not _WRITES_FRACTIONS.search(wanted.text)
    if shows_exactly(value, wanted) and is_shared and (wanted.exact or not is_plainer):
        node = number(size) if own.is_exact else tree_of(value)
        return pretty(node), node, size.denominator != 1
    if asked := asked_step(own, wanted):
        step, precision = asked
        text = _digits(to_step(size, step, precision.direction), step, in_full=not precision.figures)
    elif is_money and abs(size) >= Fraction(1, 10):
        text = fixed(size, 2).removesuffix(".00")
    else:
        step = shown_step(own, nearest, wanted) or shown_step(own, [], wanted) or Fraction(1)
        step = _without_padding(own, step, wanted)
        text = _digits(size, step, in_full=step == 1 and abs(size) < 10**30)
    return text, _as_tree(text), False


def _without_padding(value: Quantity, step: Fraction, wanted: Wanted) -> Fraction:
    """A value that is exactly 10 gets trailing zeros only as far as the measured givens have figures."""
    size = size_of(value)
    if not size or to_step(size, step) != size:
        return step
    measured = [each.figures for each in wanted.facts.mentions if "." in each.text and value.unit.text]
    coarsest = Fraction(10) ** (leading_place(size) + 1 - min(measured, default=1))
    while step < coarsest and to_step(size, step * 10) == size:
        step *= 10
    return step


def _digits(size: Fraction, step: Fraction, *, in_full: bool) -> str:
    places = 0
    while (step * 10**places).denominator != 1:
        places += 1
    if in_full or not size:
        return fixed(size, places)
    shown = to_step(size, step)
    return decimal(shown, max(leading_place(shown) - leading_place(step) + 1, 1), zeros=True)


def _as_tree(text: str) -> Node:
    """Of a number as `_digits` writes it, keeping its trailing zeros."""
    if text.startswith("-"):
        return call("neg", _as_tree(text[1:]))
    digits, _, power = text.partition("×10")
    places = len(digits.partition(".")[2])
    node = Number(Fraction(digits), places or None, "decimal" if places else "whole")
    exponent = power.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"))
    return call("*", node, call("^", number(10), number(int(exponent)))) if power else node


def written(value: Value, others: Sequence[Value], wanted: Wanted) -> tuple[str, str]:
    """Any kind but a number or words, as text and as LaTeX."""
    tree, unit = tree_of(value), read_unit(value.unit)
    largest = 0.0 if value.kind in ("set", "interval") or wanted.any_order else largest_entry(value)
    theirs = [each for other in others if other.kind in WITH_ENTRIES for each in entries(other)]

    def tidied(node: Node) -> Node:
        if is_call(node, *GROUPS, *BRACKETS, "union"):
            return with_children(node, tidied)
        piece = entry(value, node)
        if piece.kind == "number":
            if is_residue(as_number(quantity(piece)), largest):
                return number(0)
            alike = [each for each in theirs if each.kind == "number" and numbers_agree(piece, each, wanted)]
            return written_number(piece, alike, wanted)[1]
        is_rounded = has_decimals(node) or wanted.decimal or not wanted.is_pure
        if piece.kind == "complex" and value.kind != "expression" and (parts := complex_parts(node)):
            is_whole = not any(map(has_decimals, parts))
            both = _complex(*map(tidied, parts)) if is_rounded or is_whole else node
            return _as_asked(node, both, wanted)
        return _expression(node, others, wanted)

    tree, symbols = tidied(tree), Symbols(dict.fromkeys(sorted(names(tree)), ""))
    if cases := _cases(tree):
        text = "; ".join(f"{symbols.text(result)} if {symbols.text(where)}" for result, where in cases)
        rows = r" \\ ".join(f"{symbols.latex(result)} & {symbols.latex(where)}" for result, where in cases)
        return with_unit(text, unit), rf"\begin{{cases}}{rows}\end{{cases}}"
    if value.kind == "expression" and wanted.antiderivative and not names(tree) & {"C", "C1", "c"}:
        tree = call("+", tree, Name("C"))
    tree = Measure(tree, unit) if value.unit else tree
    return symbols.text(tree), symbols.latex(tree)


def _as_asked(node: Node, usual: Node, wanted: Wanted) -> Node:
    """A complex number. Where both forms are asked for, it is written in both."""
    if wanted.cartesian and wanted.is_pure and not wanted.decimal and not _is_cartesian(node):
        size = complex(evaluate(node, real=False))
        parts = (0.0 if is_residue(each, abs(size)) else each for each in (size.real, size.imag))
        usual = _complex(*(real_form(each, wanted) if each else number(0) for each in parts))
    if not wanted.polar:
        return usual
    polar = in_polar_form(node, wanted)
    return equation(polar, usual) if wanted.cartesian else polar


def _is_cartesian(node: Node) -> bool:
    """Whether it is exact, with i only as a factor of its last term."""
    real, term = children(node) if is_call(node, "+", "-") else (number(0), unsigned(node))
    factors = children(term) if is_call(term, "*") else (term,)
    rest = [each for each in (real, *factors) if each != Name("i")]
    return not has_decimals(node) and not any(map(names, rest))


def _complex(real: Node, imaginary: Node) -> Node:
    size = unsigned(imaginary)
    if size == number(0):
        return real
    term = Name("i") if size == number(1) else call("*", size, Name("i"))
    if real == number(0):
        return term if size is imaginary else call("neg", term)
    return call("+" if size is imaginary else "-", real, term)


def _expression(node: Node, others: Sequence[Value], wanted: Wanted) -> Node:
    """With three figures in a coefficient, or two where the routes' coefficients differ in the third."""
    asked = [each.figures for each in wanted.precisions if each.figures]
    figures = asked[-1] if asked else WORKING_FIGURES if wanted.is_pure or wanted.precisions else FAIR_FIGURES
    theirs = [with_coefficients(tree_of(each)) for each in others if each.kind == "expression"]
    theirs = [each for each in theirs if has_decimals(each)]
    node = with_coefficients(node) if has_decimals(node) or not (wanted.is_pure or wanted.exact) else node
    if figures == FAIR_FIGURES and not asked and has_decimals(node):
        short = rounded(node, figures)
        if not all(same_expression(short, rounded(each, figures), positive=True) for each in theirs):
            figures = STATED_FIGURES
    return rounded(node, figures)


def _cases(tree: Node) -> list[tuple[Node, ...]]:
    """A function defined in pieces is kept as a list of pairs, each a result and its condition."""
    pairs = [children(each) for each in children(tree)] if is_call(tree, "[]") else []
    return pairs if all(len(pair) == 2 and isinstance(pair[1], Relation) for pair in pairs) else []
