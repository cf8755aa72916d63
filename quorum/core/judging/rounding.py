"""Judge a sign between two values. After `=` and `≈`, the one that is claimed may be rounded."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.arithmetic import agree, is_real, leading_place, rational, round_to
from quorum.core.expressions.printing import fixed, has_few_figures, pretty, with_unit
from quorum.core.expressions.tree import Node, Number, rewrite, walk
from quorum.core.judging.amounts import Amount, amount, bare, exactness
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.judging.relations import TRUE_SIGNS
from quorum.core.judging.standards import (
    APPROXIMATELY,
    FAR_APART,
    STATED_FIGURES,
    equal,
    has_stated_figures,
    rounds_to,
    within,
)
from quorum.core.prose.precision import CUT_OFF, Precision, Rounded

_MOST_PARTS = 60
"""A longer calculation is not searched for the parts that were rounded."""
_MOST_FIGURES = 20
"""A decimal that needs more figures than this is treated as one that does not end."""


def judge_amounts(a: Amount, sign: str, b: Amount, options: Options) -> Outcome:
    if sign in "=≈":
        return _equality(a, sign, b, options)
    if sign != "≠" and not (is_real(a.value) and is_real(b.value)):
        return unsure("Complex numbers have no order.")
    if _dots_may_decide(a, b) or _dots_may_decide(b, a):
        return unsure("It depends on the digits that the dots stand for.")
    if equal(a, b) or (options.sets_precision and sign in "≠≤≥" and within(a, b, options)):
        actual = "="
    elif sign == "≠":
        actual = "≠"
    elif agree(a.value, b.value):
        return unsure("The sides differ by too little for me to tell which is greater.")
    else:
        actual = "<" if rational(a.value) < rational(b.value) else ">"
    true = sign in TRUE_SIGNS[actual]
    words = {"=": "equals", "≠": "is not", "<": "is less than", ">": "is greater than"}[actual]
    correction = None if true else f"{pretty(a.node)} {actual} {pretty(b.node)}"
    return Outcome(true, exactness(a, b), f"{a} {words} {b}.", str(a), correction)


def _dots_may_decide(cut: Amount, other: Amount) -> bool:
    """Whether the other value is among those that begin as `0.99…` does, or at their end."""
    if not (isinstance(cut.literal, Rounded) and cut.literal.precision == CUT_OFF and is_real(other.value)):
        return False
    shown = rational(cut.magnitude)
    beyond = (rational(other.seen_in(cut.unit)) - shown) * (-1 if shown < 0 else 1)
    return 0 <= beyond <= Fraction(10) ** -(cut.literal.places or 0)


def judge_numbers(left: Node, sign: str, right: Node, options: Options) -> Outcome:
    """With the units left out."""
    return judge_amounts(amount(bare(left)), sign, amount(bare(right)), options)


def _equality(a: Amount, sign: str, b: Amount, options: Options) -> Outcome:
    """The claim is the side that is a typed number: the right, unless only the left is."""
    worked, claim = (b, a) if _is_the_claim(a, b) else (a, b)
    if isinstance(claim.literal, Rounded) and is_real(worked.value):
        precision = claim.literal.precision
        if precision == CUT_OFF:
            return _cut_off(worked, claim)
        if precision.figures or precision.step or precision.direction:
            return _as_stated(worked, claim, precision)
        sign = "≈"
    value = worked.shown_in(claim.unit)
    if method := equal(worked, claim):
        return Outcome(True, method, f"Both sides are {value}.", value)
    fact, written = _fact(worked, claim), pretty(claim.node)
    if agree(worked.value, claim.value) and not options.sets_precision:
        words = f"Both sides begin {value}, but they differ in later digits."
        return Outcome(sign == "≈", "numeric", words, value)
    if options.sets_precision:
        same, precise = within(replace(worked, unit=claim.unit), claim, options), options.precision_in_words
        words = f"{fact}, which {'agrees' if same else 'does not agree'} with {written} {precise}."
        return Outcome(same, "tolerance", words, value, None if same else _correction(worked, claim))
    if claim.is_plain and is_real(worked.value):
        return _as_written(worked, sign, claim)
    if rounded := _rounded_on_the_way(worked, claim):
        words = f"{fact}, and so is {written} but for the rounding of {rounded}."
        return Outcome(True, "rounding", words, value)
    if sign == "≈" and agree(worked.value, claim.value, APPROXIMATELY):
        words = f"{fact}, which is within {APPROXIMATELY * 100}% of {written}."
        return Outcome(True, "tolerance", words, value)
    if sign == "≈" and agree(worked.value, claim.value, FAR_APART):
        return _perhaps_near(worked, claim)
    return _unequal(worked, claim, _correction(worked, claim))


def _is_the_claim(left: Amount, right: Amount) -> bool:
    """It is if only it is a typed number, or if it is the shorter one and cut off: `1.41… = 1.4142`."""
    if not (left.literal and right.literal and right.is_plain):
        return left.is_plain
    is_cut_off = isinstance(left.literal, Rounded) and not isinstance(right.literal, Rounded)
    return is_cut_off and (left.literal.places or 0) < (right.literal.places or 0)


def _rounded_on_the_way(worked: Amount, claim: Amount) -> str | None:
    """In `√2 × 3 = 1.41 × 3`, each new decimal is a part of the other side, rounded. This names them."""
    old = list(walk(worked.node))
    new = [part for part in walk(claim.node) if isinstance(part, Number) and part.places and part not in old]
    if not new or len(old) > _MOST_PARTS or not all(map(has_stated_figures, new)):
        return None
    try:
        values = [amount(bare(part)) for part in old if not isinstance(part, Number) or part.places]
        sources = [[each for each in values if rounds_to(each, amount(n), n.places or 0)] for n in new]
        for chosen in islice(product(*sources), _MOST_PARTS):
            unrounded = {decimal: each.node for decimal, each in zip(new, chosen, strict=True)}
            if equal(worked, amount(_with_parts(claim.node, unrounded))):
                return " and ".join(map(pretty, unrounded))
    except CoreError:
        return None
    return None


def _with_parts(node: Node, parts: dict[Number, Node]) -> Node:
    return rewrite(node, lambda part: parts.get(part, part) if isinstance(part, Number) else part)


def _fact(worked: Amount, claim: Amount) -> str:
    source, value = pretty(worked.node), worked.shown_in(claim.unit)
    return value if value == source or value.startswith(f"{source} ") else f"{source} is {value}"


def _ends(worked: Amount, claim: Amount) -> bool:
    return not is_real(worked.value) or has_few_figures(rational(worked.seen_in(claim.unit)), _MOST_FIGURES)


def _correction(worked: Amount, claim: Amount) -> str:
    source, value = pretty(worked.node), worked.shown_in(claim.unit)
    if " ≈ " in value and not claim.is_plain:  # A fraction is put right with a fraction.
        return f"{source} = {value.partition(' ≈ ')[0]}"
    return f"{source} {'=' if _ends(worked, claim) else '≈'} {value.split(' ≈ ')[-1]}"


def _perhaps_near(worked: Amount, claim: Amount) -> Outcome:
    doubt = f"Whether that is near {pretty(claim.node)} depends on the precision meant."
    return Outcome(None, "none", f"{_fact(worked, claim)}. {doubt}", worked.shown_in(claim.unit))


def _unequal(worked: Amount, claim: Amount, correction: str) -> Outcome:
    value, written = worked.shown_in(claim.unit), pretty(claim.node)
    is_its_own_value = claim.literal or str(claim).partition(" ≈ ")[0] == written
    other = written if is_its_own_value else f"{written}, which is {claim}"
    is_bare = value == pretty(worked.node)
    words = f"{value} is not {other}." if is_bare else f"{_fact(worked, claim)}, not {other}."
    return Outcome(False, exactness(worked, claim), words, value, correction)


def _as_written(worked: Amount, sign: str, claim: Amount) -> Outcome:
    """The claim is a typed number, and its own digits say where it was rounded."""
    assert claim.literal
    fact, value, written = _fact(worked, claim), worked.shown_in(claim.unit), pretty(claim.node)
    correction = _correction(worked, claim)
    places = claim.literal.places
    exact, shown = rational(worked.seen_in(claim.unit)), rational(claim.magnitude)
    fitting = [each for each in _possible_places(claim) if rounds_to(worked, claim, each)]
    # 75 is 100 to the nearest hundred, but not one of its figures is left.
    is_near = agree(exact, shown, FAR_APART) or any(each >= min(0, -leading_place(exact)) for each in fitting)
    coarse = bool(fitting) and is_near
    as_written = rounds_to(worked, claim, places or 0)
    is_to_the_cent = places == 2 and claim.unit.currency not in (None, "¢")
    if (coarse and sign == "≈") or (as_written and (has_stated_figures(claim.literal) or is_to_the_cent)):
        how = "" if places is not None or not as_written else " to the nearest whole number"
        return Outcome(True, "rounding", f"{fact}, which rounds to {written}{how}.", value)
    if as_written:
        words = f"{fact}. Rounding to fewer than {STATED_FIGURES} figures needs ≈ or a stated precision."
        if places is not None and not _ends(worked, claim):  # No decimal could be exact, as in 1/3 = 0.3.
            return Outcome(None, "none", words, value)
        return Outcome(False, "exact", words, value, correction)
    if coarse:
        unequal = _unequal(worked, claim, correction)
        words = f"{unequal.explanation} Rounding so far needs ≈ or a stated precision."
        return replace(unequal, explanation=words)
    if fitting and sign == "≈":
        return _perhaps_near(worked, claim)
    return _not_rounded(worked, claim, places)


def _not_rounded(worked: Amount, claim: Amount, places: int | None) -> Outcome:
    """A wrong decimal is put right to as many places as it has."""
    exact, shown = rational(worked.seen_in(claim.unit)), rational(claim.magnitude)
    rounded, correction = round_to(exact, places or 0), _correction(worked, claim)
    if places is not None and 0 < places < 30 and rounded != exact and not has_few_figures(rounded, 1):
        correction = f"{pretty(worked.node)} ≈ {with_unit(fixed(rounded, places), claim.unit)}"
    cut_off = exact - shown if exact > 0 else shown - exact
    if shown and exact != rounded and 0 < cut_off < Fraction(10) ** -(places or 0):
        words = f"{_fact(worked, claim)}, so {pretty(claim.node)} is truncated, not rounded."
        return Outcome(False, "rounding", words, worked.shown_in(claim.unit), correction)
    return _unequal(worked, claim, correction)


def _possible_places(claim: Amount) -> list[int]:
    """Where a number may have been rounded. The zeros of 1200 may or may not count."""
    assert claim.literal
    if claim.literal.places is not None:
        return [claim.literal.places]
    if claim.literal.value.denominator > 1:  # 3e-8
        below = str(claim.literal.value.denominator)
        return [len(below) - 1 if below.rstrip("0") == "1" else len(below)]
    digits = str(claim.literal.value)
    return [-zeros for zeros in range(len(digits) - len(digits.rstrip("0")) + 1)]


def _as_stated(worked: Amount, claim: Amount, precision: Precision) -> Outcome:
    """The text says how the claim was rounded."""
    assert claim.literal
    exact, step = rational(worked.seen_in(claim.unit)), precision.step
    if precision.figures:
        step = Fraction(10) ** (leading_place(exact) + 1 - precision.figures)
    elif step is None:
        step = Fraction(10) ** -(claim.literal.places or 0)
    elif precision.unit and claim.unit.parts and not precision.unit.labels:
        is_temperature = precision.unit.is_angle and claim.unit.offset  # "the nearest degree"
        unit = claim.unit if is_temperature else precision.unit
        if unit.dimension != claim.unit.dimension:
            return unsure(f"I cannot round {claim} {precision.words}.")
        step *= unit.factor / claim.unit.factor
    steps, value = abs(exact) / step, worked.shown_in(claim.unit)
    counts = {"up": math.ceil(steps), "down": math.floor(steps), None: int(round_to(steps, 0))}
    rounded = counts[precision.direction] * step * (-1 if exact < 0 else 1)
    if precision.figures and rounded:  # 9.996 is 10.0 to three figures.
        step = Fraction(10) ** (leading_place(rounded) + 1 - precision.figures)
    result = with_unit(fixed(rounded, _places_in(step)), claim.unit)
    words = f"{_fact(worked, claim)}, which is {result} {precision.words}"
    if rounded == rational(claim.magnitude) and _has_its_digits(worked, claim, precision, step):
        return Outcome(True, "rounding", f"{words.removesuffix('.')}.", value)
    could_be_coarser = not precision.figures and not precision.step and claim.literal.value % 10 == 0
    if could_be_coarser or (precision.direction and exact < 0):
        return Outcome(None, "none", f"{words}, but another rounding may be meant.", value)
    correction = f"{pretty(worked.node)} = {result} ({precision.words})"
    return Outcome(False, "rounding", f"{words}, not {pretty(claim.node)}.", value, correction)


def _has_its_digits(worked: Amount, claim: Amount, precision: Precision, step: Fraction) -> bool:
    """Money keeps its cents, and a calculation that comes out exactly needs no zeros after it."""
    assert claim.literal
    counts_digits = "nearest" not in precision.words.lower() and not claim.unit.currency
    is_short = (claim.literal.places or 0) <= _places_in(step)
    is_exact = is_short and not worked.is_plain and bool(equal(worked, claim))
    return not counts_digits or is_exact or precision.is_shown_by(claim.literal)


def _cut_off(worked: Amount, claim: Amount) -> Outcome:
    """The dots of `1.414…` say that more digits follow. A calculator may have rounded the last one shown."""
    assert claim.literal
    places, value = claim.literal.places or 0, worked.shown_in(claim.unit)
    exact, shown = rational(worked.seen_in(claim.unit)), rational(claim.magnitude)
    if math.trunc(exact * Fraction(10) ** places) == shown * Fraction(10) ** places:
        return Outcome(True, "rounding", f"{_fact(worked, claim)}, which begins {pretty(claim.node)}.", value)
    return _as_written(worked, "=", claim)


def _places_in(step: Fraction) -> int:
    """The decimal places that write every multiple of the step."""
    most = max(0, -leading_place(step)) + 3
    return next((places for places in range(most) if 10**places % step.denominator == 0), most)
