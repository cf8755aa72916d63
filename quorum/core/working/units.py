"""Carry units from the values given to the result, though the lines between leave them out."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.roots import inversions
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.arithmetic import agree, rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import parse
from quorum.core.expressions.grammar.vocabulary import TRIGONOMETRIC
from quorum.core.expressions.printing import pretty, pretty_name
from quorum.core.expressions.schoolwork import literal
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Number,
    Relation,
    children,
    contains,
    is_call,
    replaced,
    rewrite,
    substitute,
    units_in,
    unknowns,
    walk,
)
from quorum.core.judging.amounts import amount, outer_units
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome
from quorum.core.judging.standards import FAR_APART
from quorum.core.judging.temperatures import as_change
from quorum.core.working.formulas import is_unlike_its_law
from quorum.core.working.known import Known, letters_of
from quorum.core.working.question import Question
from quorum.core.working.step import Step
from quorum.core.working.temperatures import roles_in
from quorum.core.working.values import numbers_in, sizes_of_parts

NOT_CONVERTED = "Used a value without converting its unit."

_NOT_CHECKED = "The unit was not checked, as the values above lack theirs."
_COEFFICIENTS = frozenset({Fraction(1, 2), *map(Fraction, range(5))})
_NAMES_BY_UNITS = {
    "m": "distance length height width radius diameter perimeter circumference wavelength λ lambda r",
    "m^2": "area",
    "m^3": "volume",
    "s": "time period",
    "kg": "mass",
    "m/s": "speed velocity u",
    "m/s^2": "acceleration",
    "N": "force F tension",
    "J": "energy work KE PE GPE Ek Ep",
    "W": "power",
    "V": "voltage",
    "A": "current",
    "ohm": "resistance",
    "Pa": "pressure",
    "kg/m^3": "density rho ρ",
    "kg m/s": "momentum",
    "N,kg": "weight",
    "m^2,Bq": "A",
    "m,m/s^2": "a",
    "J,V/m,V,Pa": "E",
    "Hz,m,N": "f",
    "A,kg m/s,W/m^2,kg m^2": "I",
    "W,Pa,m,N,kg m/s": "P",
    "kg m/s,Pa,m,W,kg/m^3": "p",
    "C,J,m^3/s,N": "Q",
    "ohm,N,m,J/(mol K)": "R",
    "s,N,K,N m": "T",
    "s,m": "t",
    "V,m^3,m/s,J": "V",
    "m/s,m,m^3,V,Hz": "v",
    "J,N,m": "W",
}
_CUSTOMARY = {name: units for units, names in _NAMES_BY_UNITS.items() for name in names.split()}
"""Units of the kinds of quantity that a name commonly stands for."""
_IN_A_TRIANGLE = "m,m^2,N,m/s,m/s^2,rad"
"""Units of what is commonly found from a sine, under any other name."""


def judge_unit(name: str, result: Node, known: Known, step: Step, *, has_cases: bool) -> None:
    """Judge the unit of a result whose number follows. `has_cases`: the letter may have several values."""
    with suppress(CoreError):
        expected = _measured(name, known)
        units = [*units_in(result), *(units_in(expected) if expected else ())]
        if any(unit.labels or unit.currency or unit.is_percent for unit in units):
            return
        written, letter = amount(result), pretty_name(name)
        if not expected:
            _judge_by_custom(name, result, known, step)
            return
        right = amount(expected)
        if right.dimension != written.dimension:
            kinds = right.dimension.describe(), written.dimension.describe()
            words = f"The lines above make {letter} {kinds[0]}, but {pretty(result)} is {kinds[1]}."
            step.outcome, step.slip = Outcome(False, "units", words, str(right), f"{letter} = {right}"), None
        elif not (has_cases or _is_of_that_size(name, expected, result, known)):
            value = right.shown_in(written.unit)
            words = f"With its units, {pretty(expected)} is {value}."
            step.outcome = Outcome(False, "units", words, value, f"{letter} = {value}")
            step.slip = NOT_CONVERTED


def blame_unconverted(name: str, result: Node, question: Question, step: Step) -> int | None:
    """An unconverted value is a slip on the line that puts it in. Gives the line that is wrong, if any."""
    found = _put_in_unconverted(name, result, question) if isinstance(result, Measure) else None
    if found and step.outcome:
        source, value, fits_others = found
        if step.slip == NOT_CONVERTED and fits_others and source.line < step.line:
            source.outcome, source.slip = (
                replace(step.outcome, correction=_converted(source, value, result)),
                step.slip,
            )
            for each in question.steps[question.steps.index(source) + 1 :]:
                if each.is_decided and each.line > source.line:
                    each.carry(source.line)
            step.slip = None
            return source.line
        if step.outcome.explanation.endswith(_NOT_CHECKED) and _is_si(result):
            step.doubt(f"The number follows, but {pretty(value)} is put in without being converted.")
    return step.line if step.is_false else None


def _is_si(node: Node) -> bool:
    return all(unit.factor == 1 for unit in units_in(node))


def _put_in_unconverted(name: str, result: Measure, question: Question) -> tuple[Step, Measure, bool] | None:
    """The step, the value, and whether another value suits the result's unit, which is then no slip."""
    known = question.known
    given = [each.relation.args[1] for each in known.about(frozenset({name})) if each.is_value]
    measures = [each for each in given if isinstance(each, Measure) and not each.unit.is_angle]
    fitting = [
        each
        for each in measures
        if each.unit.symbols & result.unit.symbols or (_is_si(each) and _is_si(result))
    ]
    for step in question.steps:
        for value in measures:
            if not step.link or units_in(step.link.args[1]) or value in fitting or value.unit.is_percent:
                continue
            sizes = _sizes_put_in(step.link.args[1])
            is_put_in = numbers_in(value) <= sizes and abs(rational(evaluate(value))) not in sizes
            if is_put_in and not (value.unit.offset or _is_si(value) or step.is_false):
                return step, value, bool(fitting)
    return None


def _sizes_put_in(node: Node) -> set[Fraction]:
    """The 200 × 10² of ½mv² is read as one number, though it is two."""
    scaled = (part for part in walk(node) if isinstance(part, Number) and part.form == "scientific")
    return sizes_of_parts(node) | {each.value / 10**power for each in scaled for power in (2, 3)}


def _converted(step: Step, value: Measure, result: Node) -> str | None:
    if not (step.link and _is_si(result) and value.value in walk(step.link)):
        return None
    size = literal(rational(evaluate(value)))
    return pretty(replaced(step.link, value.value, size))


def _is_of_that_size(name: str, expected: Node, result: Node, known: Known) -> bool:
    """A value in °C or °F that no formula makes absolute may be a temperature or a change."""
    is_absolute = roles_in([each.relation for each in known.premises]).get(name) == "absolute"
    rights = {expected, rewrite(expected, as_change)}
    results = {result} if is_absolute else {result, rewrite(result, as_change)}
    return any(agree(abs(amount(a).value), abs(amount(b).value), FAR_APART) for a in rights for b in results)


def _judge_by_custom(name: str, result: Node, known: Known, step: Step) -> None:
    """The lines above do not fix the unit. It must then suit the quantity's name and its law."""
    if not step.outcome or (step.link and not unknowns(step.link) and outer_units(step.link.args[0])):
        return
    has_angle = any(contains(each.relation, *TRIGONOMETRIC) for each in known.about(frozenset({name})))
    usual = _CUSTOMARY.get(name.split("_")[0].split()[-1], _IN_A_TRIANGLE if has_angle else "")
    dimensions = [amount(parse(f"1 {unit}").tree).dimension for unit in usual.split(",") if unit]
    if units_in(result)[0].text == "deg":
        is_unusual = any(_is_a_side(name, each.relation) for each in known.premises)
    else:
        is_unusual = bool(dimensions) and amount(result).dimension not in dimensions
    formulas = (
        e.relation for e in known.premises if name in unknowns(e.relation) and unknowns(e.relation.args[1])
    )
    if is_unusual or any(is_unlike_its_law(e, name, amount(result).dimension, Options()) for e in formulas):
        step.doubt(f"The number follows. I cannot check the unit, which is unusual for {pretty_name(name)}.")
    else:
        step.outcome = replace(step.outcome, explanation=f"{step.outcome.explanation} {_NOT_CHECKED}")


def _is_a_side(name: str, relation: Relation) -> bool:
    """Whether the letter stands beside a sine or the like, and is not its angle."""
    ratios = [part for part in walk(relation) if is_call(part, *TRIGONOMETRIC)]
    is_beside = bool(ratios) and name in unknowns(relation) - letters_of(ratios)
    return is_beside and not contains(relation, "asin", "acos", "atan")


def _measured(name: str, known: Known) -> Node | None:
    """An expression for a letter in which every quantity has its unit."""
    premises = [each for each in known.premises if each.is_firm]
    stated = [*(each.relation for each in premises if each.subject), *known.results.values()]
    values = {min(unknowns(each)): each.args[1] for each in stated if not unknowns(each.args[1])}
    values = {letter: each for letter, each in values.items() if units_in(each) and _has_every_unit(each)}
    if name in values:
        return values[name] if outer_units(values[name]) else None
    for premise in reversed(premises):
        for formula in inversions(premise.relation.args[0], premise.relation.args[1], name)[:1]:
            if unknowns(formula) <= values.keys() and _has_every_unit(formula):
                expected = substitute(formula, values)
                return expected if outer_units(expected) else None
    return None


def _has_every_unit(node: Node) -> bool:
    """A bare number must be a small coefficient. The 9.8 of `m × 9.8` has a unit that is left out."""
    if isinstance(node, Measure):
        return True
    return (
        node.value in _COEFFICIENTS if isinstance(node, Number) else all(map(_has_every_unit, children(node)))
    )
