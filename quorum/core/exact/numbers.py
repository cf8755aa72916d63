"""Arithmetic, unit conversion and constants. None of it needs SymPy."""

import re
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.recognition import share_of_pi
from quorum.core.bounds.clock import off_the_clock
from quorum.core.bounds.errors import CoreError, DimensionMismatch
from quorum.core.exact import operands
from quorum.core.exact.angles import INVERSES
from quorum.core.exact.answers import ExactAnswer, NotUnderstood, Presentation, expressed_in, numeric
from quorum.core.exact.sums import terms_of, written
from quorum.core.exact.turns import cycles_in, require_turns_kept, with_cycles_as_turns
from quorum.core.expressions.arithmetic import Scalar, agree, context, divide, is_real, multiply, rational
from quorum.core.expressions.dimensions import dimension_of
from quorum.core.expressions.evaluation import evaluate, from_si, in_si
from quorum.core.expressions.grammar import Reading, doubts, in_context
from quorum.core.expressions.printing import has_few_figures, pretty, show, terminating_figures, with_unit
from quorum.core.expressions.schoolwork import has_decimals
from quorum.core.expressions.tree import (
    PI,
    Measure,
    Node,
    Number,
    call,
    contains,
    is_call,
    names,
    number,
    units_in,
    walk,
)
from quorum.core.units import DIMENSIONLESS, NO_UNIT, Dimension, Unit, read_unit, si_unit
from quorum.core.units.unit import DEGREE, PERCENT

_FINEST_SHARE_OF_PI = 180
_CALENDAR = frozenset({"month", "year", "century"})
# Physics or custom links these, as weight links kilograms and newtons. Such a question is not a conversion.
_LINKED = "kg N, kg J, kg m^3, kg mol, J K, J m, J Hz, J 1/m, m Hz, m s, mol m^3, Hz s, J V"
_CHARGE_OF_AN_ELECTRON = r"(?:the )?(?:charge (?:of|on) (?:an|the) electron|electron(?:'s)? charge)"
_NAMES_A_CONSTANT = (
    r"constant|number|speed|velocity|mass|charge|radius|gravity|gravitational|fall|permittivity|permeability|"
    r"density|heat|pressure|distance|index|magneton|wavelength|energy|bar|ħ|^[cgh]$"
)


def calculated(read: Reading, wanted: Presentation) -> ExactAnswer:
    read, wanted = _with_units_settled(read, wanted)
    node = read.tree
    if isinstance(node, Measure) and wanted.unit is not None and not units_in(node.value):
        return _convert(node, wanted, operands.notes(read))
    if any(map(_adds_a_bare_angle, walk(node))):
        raise NotUnderstood
    units = units_in(node)
    currencies = {unit.currency for unit in units} - {None}
    if len(currencies) > 1 or any(unit.offset or unit.symbols & {"dB", "rpm"} for unit in units):
        raise NotUnderstood
    if len({bool(unit.symbols & _CALENDAR) for unit in units if unit.dimension != DIMENSIONLESS}) > 1:
        raise NotUnderstood
    dimension = dimension_of(node, {"i": DIMENSIONLESS}) or DIMENSIONLESS
    natural = _natural_unit(node, dimension)
    unit = natural if wanted.unit is None else wanted.unit
    _require_convertible(natural, unit)
    counted, counting = with_cycles_as_turns(node, unit)
    require_turns_kept(_unit_of(counted), counting)
    value = from_si(evaluate(counted, real="i" not in names(node)), counting)
    as_fraction = isinstance(value, Fraction) and not has_decimals(node) and not units and wanted.unit is None
    closed = str(value) if as_fraction and value.denominator < 10**12 and abs(value) < 10**12 else ""
    answer = numeric("answer", value, wanted, unit, closed or _exact_form(value, wanted, unit))
    steps = (*operands.notes(read), *_working(node), f"{pretty(node)} = {answer.text}")
    checks = (f"The units combine to {dimension.describe()}.",) if dimension != DIMENSIONLESS else ()
    return ExactAnswer("arithmetic", (answer,), steps, checks, expressed_in(counted, counting))


def _adds_a_bare_angle(node: Node) -> bool:
    """The 40 of 180° - 40 is unlikely to be in radians."""
    if not is_call(node, "+", "-", "min", "max", "mean") or not units_in(node) or PI in walk(node):
        return False
    return set(map(_unit_of, node.args)) == {DEGREE, NO_UNIT}


def _exact_form(value: Scalar, wanted: Presentation, unit: Unit) -> str:
    """That of an angle in radians, or of any value that is wanted exactly and has no short decimal."""
    if isinstance(value, Fraction) and wanted.form == "exact" and terminating_figures(value) is None:
        return str(value)
    if isinstance(value, Fraction) or not is_real(value) or (wanted.form != "exact" and unit.text != "rad"):
        return ""
    share = share_of_pi(value)
    if share and (wanted.form == "exact" or share.denominator <= _FINEST_SHARE_OF_PI):
        return pretty(written(terms_of(call("*", number(share), PI))))
    if wanted.form == "exact" and not has_few_figures(rational(value), 10):
        raise NotUnderstood
    return ""


def _with_units_settled(read: Reading, wanted: Presentation) -> tuple[Reading, Presentation]:
    """The unit that is asked for is company too: ounces in a cup are fluid. A size in doubt is stated."""
    if wanted.unit is None or any(map(cycles_in, [wanted.unit, *units_in(read.tree)])):
        return read, wanted
    read, target = in_context(read, Reading(Measure(number(1), wanted.unit)))
    in_doubt = [doubt for doubt in doubts(read, target) if doubt.is_about_units and doubt.trees]
    notes = (*read.notes, *target.notes, *(doubt.taken for doubt in in_doubt))
    return replace(read, notes=notes), replace(wanted, unit=units_in(target.tree)[0])


def _working(node: Node) -> list[str]:
    """The operands of the last operation, where they took some working out."""
    if not is_call(node, "+", "-", "*", "/", "^") or units_in(node) or "i" in names(node):
        return []
    if node.head == "^" and node.args[0] in (number(0), number(1)):
        return []  # The exponent makes no difference, and may be too large to work out.
    pairs = [(pretty(part), evaluate(part)) for part in node.args]
    return [f"{text} = {show(value)}" for text, value in pairs if text not in (show(value), str(value))]


def _unit_of(node: Node) -> Unit:
    """The unit that pencil and paper would give: km/h for 90 km / 2 h."""
    if isinstance(node, Measure):
        return _unit_of(node.value) * node.unit
    if is_call(node, *INVERSES):
        return DEGREE
    if is_call(node, "+", "-", "neg", "abs", "min", "max", "mean"):
        return next((unit for arg in node.args if (unit := _unit_of(arg)) != NO_UNIT), NO_UNIT)
    if is_call(node, "*", "/"):
        left, right = (NO_UNIT if unit == PERCENT else unit for unit in map(_unit_of, node.args))
        return left * right if node.head == "*" else left / right
    if is_call(node, "sqrt", "^") and (base := _unit_of(node.args[0])) not in (NO_UNIT, PERCENT):
        exponent = evaluate(node.args[1]) if node.head == "^" else Fraction(1, 2)
        return base**exponent if isinstance(exponent, Fraction) and abs(exponent) < 10 else NO_UNIT
    return NO_UNIT


def _natural_unit(node: Node, dimension: Dimension) -> Unit:
    unit = _unit_of(node)
    if contains(node, *INVERSES) and unit != NO_UNIT and not is_call(node, *INVERSES):
        raise NotUnderstood  # 4 atan(1) is π, and not meant as 180°.
    if unit.currency or unit.is_angle or unit == PERCENT:
        return unit
    kinds = [Unit(((symbol, 1),)).dimension for symbol, _ in unit.parts]
    whole = all(power.denominator == 1 for _, power in unit.parts)
    tidy = whole and len(kinds) <= 2 and len(set(kinds)) == len(kinds) and unit.dimension == dimension
    return unit if tidy and (unit.factor != 1 or len(kinds) == 1) else si_unit(dimension)


def _require_convertible(source: Unit, target: Unit) -> None:
    both = source.symbols | target.symbols
    if source.currency != target.currency and {source.currency, target.currency} != {"$", "¢"}:
        raise NotUnderstood
    if source.dimension == target.dimension:
        calendars = [bool(unit.symbols & _CALENDAR) for unit in (source, target)]
        data = [any(s.endswith(("byte", "bit")) for s in unit.symbols) for unit in (source, target)]
        if calendars[0] != calendars[1] or data[0] != data[1] or target.labels or "dB" in both:
            raise NotUnderstood  # A year has 365 days, or 365.25.
        are_pure_units = source.dimension == DIMENSIONLESS and NO_UNIT not in (source, target)
        if are_pure_units and source.is_angle != target.is_angle:
            raise NotUnderstood
        return
    pair = {source.dimension, target.dimension}
    linked = any(pair == {read_unit(unit).dimension for unit in link.split()} for link in _LINKED.split(","))
    if linked or DIMENSIONLESS in pair or both & {"lb", "oz", "g", "C", "F", "mpg", "gal"}:
        raise NotUnderstood
    raise DimensionMismatch(
        f"{source.pretty} measures {source.dimension.describe()} and {target.pretty} measures "
        f"{target.dimension.describe()}, so one cannot be converted to the other."
    )


def _convert(quantity: Measure, wanted: Presentation, notes: tuple[str, ...]) -> ExactAnswer:
    source, target = quantity.unit, wanted.unit or NO_UNIT
    _require_convertible(source, target)
    target = target.difference if source.text.startswith("delta_") else target
    amount = evaluate(quantity.value)
    turns = cycles_in(source) - cycles_in(target)
    cycle: Scalar = (2 * context().pi) ** turns if turns else Fraction(1)
    value = from_si(multiply(in_si(amount, source), cycle), target)
    answer = numeric("answer", value, wanted, target, _exact_form(value, wanted, target))
    if source.offset or target.offset:
        rule = f"{with_unit(show(amount), source)} is {show(in_si(amount, source))} K."
    else:
        rule = f"{with_unit('1', source)} = {with_unit(show(from_si(in_si(cycle, source), target)), target)}"
    if not agree(from_si(divide(in_si(value, target), cycle), source), amount):
        raise NotUnderstood
    given = pretty(stated := replace(quantity, unit=source))
    in_radians = call("*", stated, call("^", call("*", number(2), PI), number(turns))) if turns else stated
    steps, checks = (*notes, rule, f"{given} = {answer.text}"), (f"Converting back gives {given}.",)
    return ExactAnswer("conversion", (answer,), steps, checks, expressed_in(in_radians, target))


def constant(words: str, wanted: Presentation) -> ExactAnswer:
    if not re.fullmatch(r"[A-Za-zħ' _-]{3,70}|[cgGh]", words) or words.lower() == "gravity":
        raise NotUnderstood
    if not re.search(_NAMES_A_CONSTANT, words, re.IGNORECASE):
        raise NotUnderstood  # This spares every other question the time that SciPy takes to load.
    with off_the_clock():
        from quorum.core.expressions.constants import find_constant

    electron = re.fullmatch(_CHARGE_OF_AN_ELECTRON, words, re.IGNORECASE)
    found = find_constant("elementary charge" if electron else words)
    # "What is the threshold of hearing?" may want a definition, but a mass or a speed is a number.
    if not found or found.name == "threshold_of_hearing":
        raise NotUnderstood
    source = found.quantity.unit
    unit = source if wanted.unit is None else wanted.unit
    try:
        _require_convertible(source, unit)
    except CoreError:
        raise NotUnderstood from None
    value = from_si(-found.quantity.scalar if electron else found.quantity.scalar, unit)
    name = "charge of an electron" if electron else found.aliases[0]
    answer = numeric(name, value, wanted, unit)
    size = Number(Fraction(repr(abs(found.quantity.si))))
    recipe = expressed_in(call("neg", size) if electron else size, unit)
    origin = "CODATA, through SciPy" if found.fundamental else "a standard reference value"
    return ExactAnswer("constant", (answer,), (f"The {name} is {answer.text} ({origin}).",), (), recipe)
