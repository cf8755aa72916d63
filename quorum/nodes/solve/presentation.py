"""Answers as a person reads them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.latex import latex
from quorum.core.expressions.naming import power_named, symbol_for
from quorum.core.expressions.printing import plain, stem_and_subscript, with_unit
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.tree import Measure, Node, is_call, with_children
from quorum.core.judging.standards import is_written_as, same_computed
from quorum.core.plans.held import GROUPS
from quorum.core.plans.turns import differ_by_a_turn, rate_for
from quorum.core.text.notation import GREEK
from quorum.core.text.readable import readable
from quorum.core.units import Unit, read_unit
from quorum.core.units.vocabulary import HERTZ, TURNS
from quorum.nodes.kinds import WITH_ENTRIES, read_stored, tree_of
from quorum.nodes.quantities import as_number, entry, quantity, stored
from quorum.nodes.solve.agreement import partners, with_parts
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.figures import is_rounded_count, shows_exactly
from quorum.nodes.solve.options import matched
from quorum.nodes.solve.sameness import WORDED, same_value
from quorum.nodes.solve.temperatures import CHANGE, kind_of, kinds_in
from quorum.nodes.solve.wanted import Wanted
from quorum.nodes.solve.writing import written, written_number
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Answer
from quorum.schemas.values import Value

_LARGEST_GUESSED_DENOMINATOR = 10_000
_COUNTS_TURNS = re.compile(r"(?:number of|how many) (?:\w+ )?(?:revolutions|rotations|turns)", re.IGNORECASE)


def in_asked_units(answers: Sequence[Value], facts: Facts, plan: Plan | None = None) -> list[Value]:
    """Each number in the unit that a person chose, or else that was asked for. Angles are else in degrees."""
    chosen = plan.decided_units if plan else []
    is_alone = len(answers) == 1
    return [each if each.name in chosen else _converted(each, facts, plan, is_alone) for each in answers]


def _converted(value: Value, facts: Facts, plan: Plan | None, is_alone: bool) -> Value:
    """A bare number stays bare: it may be in the unit asked for already."""
    if not value.unit or value.kind not in ("number", *WITH_ENTRIES):
        return value
    own = read_unit(value.unit)
    fitting = [u for u in facts.units if u.dimension == own.dimension and u.is_angle == own.is_angle]
    if own.text in HERTZ or not is_alone:  # it may be an angular frequency, beside a frequency
        fitting = [each for each in fitting if not differ_by_a_turn(own, each)]
    if own.is_angle and not fitting and own.text != "deg":
        is_counted = own.symbols & TURNS or _COUNTS_TURNS.search(Wanted(facts, value.part).asked.question)
        fitting = [read_unit("rev")] if is_counted and (is_alone or value.part or own.text != "rad") else []
    has_pi = "pi" in value.form + value.text or re.search(r"π|\bpi\b", facts.problem)
    is_mathematics = has_pi and not re.search("°|circ|degree", facts.problem)
    if own.is_angle and not fitting and not is_mathematics:
        fitting = [read_unit("deg")]
    if not fitting or own in fitting:
        return value
    unit = fitting[-1]
    if unit.offset and not own.offset:
        kind = kinds_in(plan or Plan()).get(value.name, kind_of(value.name, "", own))
        unit = unit.difference if kind == CHANGE else unit

    def convert(node: Node) -> Node:
        if is_call(node, *GROUPS):
            return with_children(node, convert)
        return read_stored(str(rate_for(quantity(entry(value, node)), unit).to(unit).magnitude))

    if value.kind == "number":
        return stored(value.name, rate_for(quantity(value), unit).to(unit), part=value.part)
    with suppress(CoreError, ValueError):  # entries that are not numbers stay as they are
        return value.model_copy(update={"text": plain(convert(tree_of(value))), "unit": unit.text})
    return value


def present_all(
    answers: Sequence[Value],
    facts: Facts,
    backing: Sequence[Sequence[Value]] = (),
    meanings: Mapping[str, str] | None = None,
) -> list[Answer]:
    """`backing` has other routes' answers: only figures on which those agree are shown.

    `meanings` says what each answer is, by name, which helps to find its symbol.
    """
    paired = [partners(answers, theirs, facts) for theirs in backing]
    shown = []
    for at, answer in enumerate(with_parts(answers, facts)):
        wanted = Wanted(facts, answer.part)
        others = [each for found in paired if (each := found[at]) and same_value(answer, each, wanted)]
        is_alone = bool(answer.part) or len(answers) == 1
        fields = {"name": _name(answer.name, (meanings or {}).get(answer.name, "")), "part": answer.part}
        shown.append(_present(answer, others, wanted, is_alone).model_copy(update=fields))
    if facts.options and answers:
        at, options = matched(answers, facts)
        if len(options) == 1:
            label, text = options[0].label, readable(options[0].text)
            is_typeset = shown[at].latex and text == shown[at].text
            source = rf"\text{{({label})}}\; {shown[at].latex}" if is_typeset else ""
            shown[at] = shown[at].model_copy(update={"text": f"({label}) {text}", "latex": source})
    return shown


def present(answer: Value, facts: Facts) -> Answer:
    """One answer, apart from any others."""
    shown = _present(answer, [], Wanted(facts, answer.part), is_alone=False)
    return shown.model_copy(update={"name": _name(answer.name, ""), "part": answer.part})


def _present(answer: Value, others: Sequence[Value], wanted: Wanted, is_alone: bool) -> Answer:
    if answer.kind in WORDED:
        is_computed = any(each.kind == "choice" for each in (answer, *others))
        return Answer(name="", text=readable(answer.text), kind="choice" if is_computed else "words")
    if answer.kind != "number":
        text, source = written(answer, others, wanted)
        return Answer(name="", text=text, unit=answer.unit or None, kind=answer.kind, latex=source)
    others = [each for each in others if each.kind == "number"]
    answer = _best_form(answer, others, wanted)
    size = quantity(answer)
    unit = size.unit if answer.unit or not is_alone else _implied_unit(size, wanted)
    text, node, is_exact = written_number(answer, others, wanted, is_money=bool(unit.currency))
    return Answer(
        name="",
        text=with_unit(text, unit),
        value=as_number(size),
        unit=answer.unit or None,
        kind="exact" if is_exact else "quantity" if answer.unit else "number",
        latex=latex(Measure(node, unit) if unit.parts else node),
    )


def _best_form(answer: Value, others: Sequence[Value], wanted: Wanted) -> Value:
    """Another route may have the same answer as a whole count, a percentage or an exact form."""
    size = as_number(quantity(answer))
    for other in others:
        theirs = as_number(quantity(other))
        if not answer.unit and not other.unit and is_rounded_count(theirs, size, wanted):
            return other
        if not answer.unit and read_unit(other.unit).is_percent:
            return other
        is_same = other.unit == answer.unit and same_computed(size, theirs)
        if is_same and shows_exactly(other, wanted) and not shows_exactly(answer, wanted):
            return other
    fraction = Fraction(size).limit_denominator(_LARGEST_GUESSED_DENOMINATOR)
    if wanted.fraction and not answer.form and is_written_as(size, fraction):
        return answer.model_copy(update={"text": str(fraction)})
    return answer


def _implied_unit(size: Quantity, wanted: Wanted) -> Unit:
    """For a bare number. One that is under 1 may be a share or a percentage, so it gets no sign."""
    if wanted.currency:
        return Unit.of([(wanted.currency, 1)])
    is_percent = re.search(r"\bwhat percent|\bas a percent", wanted.asked.question, re.IGNORECASE)
    return read_unit("%") if is_percent and abs(as_number(size)) > 1 else size.unit


def _name(name: str, meaning: str) -> str:
    """Callers look an answer up by its name, so only an abbreviation such as `lam` becomes a symbol."""
    stem, symbol = stem_and_subscript(name)[0], symbol_for(name, meaning)
    is_plain = len(stem) <= 2 or stem in GREEK or symbol.is_words
    return power_named(name, meaning) or (readable(name) if is_plain else symbol.text)
