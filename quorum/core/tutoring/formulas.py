"""Judge a formula, in symbols or in words, by putting the problem's own quantities into it.

It holds if its units agree and its sides are equal. So any arrangement is recognised, and "mass times speed"
is not taken for a kinetic energy of 8 J just because 4 × 2 = 8.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice, product

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.constants import CONSTANTS
from quorum.core.expressions.dimensions import dimension_of
from quorum.core.expressions.quantity import read_quantity
from quorum.core.expressions.schoolwork import fingerprint, literal, value_of
from quorum.core.expressions.tree import Measure, Node, call, names, substitute
from quorum.core.judging.standards import is_roughly
from quorum.core.laws import all_laws
from quorum.core.laws.retrieval import named_share, words_of
from quorum.core.prose.mentions import numerals_in
from quorum.core.tutoring.answers import mistaken, progress, unsure
from quorum.core.tutoring.lesson import Amount, Judgement, Step
from quorum.core.tutoring.linking import Value, is_same, stated_in
from quorum.core.tutoring.quantities import PURE_NUMBERS, linked_values, values_of
from quorum.core.tutoring.route import Route
from quorum.core.tutoring.symbols import commonest_for, dimensions_for, read_formula, symbols_for
from quorum.core.units import Dimension, read_unit

_SPEED = read_unit("m/s").dimension
_MOST_NAMES, _MOST_TRIES = 7, 3000
_NAMED_SHARE, _WHOLLY_NAMED = 0.6, 0.9


def judge_formula(route: Route, text: str, size: Fraction | None = None) -> Judgement:
    """An expression with no equals sign has to come to something sought. `size` is its value in SI."""
    if conserved := re.fullmatch(r"(?i)(?:total )?([a-z ]+) before ?= ?(?:total )?\1 after", text):
        return judge_law(route, f"conservation of {conserved[1]}", "law")
    text = text.rpartition(", ")[2]  # after a name for it
    shown = re.sub(r" ?\*(?!\*) ?", " × ", text).replace("_", " ").replace("^2", "²")
    sides, meanings = read_formula(text)
    doubt = unsure(
        f"{shown} is not known to help.", "I can't see yet how that fits, so show me with the numbers."
    )
    if not sides or not 1 < len(meanings) <= _MOST_NAMES:
        return doubt
    values = list(values_of(route))
    if len(sides) > 1:  # With nothing to name it, "mass times speed" may be meant as the answer.
        values += linked_values(route)
    if not re.search(r"(?i)Δ|delta|change", text):  # Else a = v/t would hold for a change of speed.
        values = [each for each in values if not _is_a_change(route, each)]
    values = [each for each in values if not _may_pass_for_the_answer(route, each)]
    choices = [_choices(meaning, values, route) for meaning in meanings.values()]
    for chosen in islice(_assignments(route, meanings, choices), _MOST_TRIES):
        given = dict(zip(meanings, chosen, strict=True))
        found = [_value(side, given) for side in sides]
        if len(set(chosen)) < len(chosen) or not found[0]:
            continue
        if size is not None and not is_roughly(float(size), float(found[0].size)):
            continue
        uses_sought = any(each.is_sought for each in chosen)
        if len(sides) > 1:
            others = found[1:] if uses_sought else []
        else:  # L/R holds what is sought, and comes to a time that is given.
            others = [each for each in values if each.is_sought or (uses_sought and each not in chosen)]
        if any(is_same(found[0], each) for each in others):
            kinds = {each.dimension for each in (*chosen, found[0])}
            laws = [at for at, step in enumerate(route.steps) if step.kind == "law" and _relates(step, kinds)]
            return progress(f"we can use {shown}", *laws[:1])
    if len(sides) > 1 and set(numerals_in(text)) & route.task.numbers - PURE_NUMBERS:
        # Values that are put in bring units of their own.
        return progress(f"we can use {shown}") if _holds_at_the_answer(route, sides) else doubt
    choices = [_choices(meaning, list(values_of(route)), route) for meaning in meanings.values()]
    if len(sides) > 1 and _is_of_the_lesson(route, text) and _cannot_balance(sides, meanings, choices):
        return mistaken(
            f"The units of {shown} do not agree.", "Check that formula: the units of its sides don't match."
        )
    return doubt


def _may_pass_for_the_answer(route: Route, value: Value) -> bool:
    """A value on the way that is of the answer's kind, as base × height is for a triangle's area."""
    key = route.task.answer
    if not (isinstance(key, Measure) and value.is_sought and value.dimension == key.unit.dimension):
        return False
    return not is_roughly(float(value.size), float(value_of(key) or 0))


def _is_a_change(route: Route, value: Value) -> bool:
    """Whether it is the difference of two givens, and neither a given itself nor the answer."""
    stated = [each.size for each in stated_in(route.task.problem) if each.dimension == value.dimension]
    is_own = value.size in stated or value.size == value_of(route.task.answer or literal(Fraction(0)))
    changes = (abs(a - b) for a, b in combinations(filter(None, stated), 2))
    return not is_own and any(is_roughly(float(value.size), float(each)) for each in changes)


def _is_of_the_lesson(route: Route, text: str) -> bool:
    """Letters mean other things in other fields, so only a formula for what is sought can be called wrong."""
    key, subject = route.task.answer, text.partition("=")[0].strip()
    return route.is_physics or (isinstance(key, Measure) and key.unit.dimension == commonest_for(subject))


def _assignments(
    route: Route, meanings: dict[str, str], choices: list[list[Value]]
) -> Iterator[tuple[Value, ...]]:
    """One name at most may stand for a value that the solution passes through without naming it."""
    yield from product(*choices)
    for at, written in enumerate(meanings.values()):
        kind = commonest_for(written)
        if kind and kind not in {each.dimension for each in values_of(route)}:
            unnamed = [Value(size, kind, is_sought=True) for size in route.useful]
            yield from product(*choices[:at], unnamed, *choices[at + 1 :])


def _holds_at_the_answer(route: Route, sides: list[Node]) -> bool:
    """With the answer for one letter, whatever the others are: m × 5.6 = 2m × v."""
    gap, size = call("-", *sides[:2]), route.task.size
    if size is None or not any(fingerprint(gap)):
        return False
    return any(set(fingerprint(substitute(gap, {name: literal(size)}))) == {0} for name in names(gap))


def _relates(step: Step, kinds: set[Dimension]) -> bool:
    """Whether a step's law is about just these kinds of quantity."""
    own = [dimensions_for(each) for each in read_formula(step.formula)[1].values()]
    return all(each & kinds for each in own) and all(any(kind in each for each in own) for kind in kinds)


def _choices(written: str, values: list[Value], route: Route) -> list[Value]:
    """What a name can stand for in this problem."""
    kinds = dimensions_for(written)
    named: list[Amount | Step] = [*route.material.givens, *route.amounts, *route.material.closing]
    for amount in named:
        if written == amount.symbol or (words_of(written) and words_of(written) <= words_of(amount.meaning)):
            with suppress(CoreError):
                kinds = kinds | {read_quantity(f"1 {amount.unit}".strip()).dimension}
    found = [value for value in values if value.dimension in kinds]
    if written in ("g", "gravity"):  # It is gravity, and not whatever acceleration the problem has.
        return [
            *(each for each in found if not each.is_sought),
            Value.of(CONSTANTS["standard_gravity"].quantity),
        ]
    unstated = (Value.of(CONSTANTS[name].quantity) for name in ("standard_gravity", "speed_of_light"))
    found += [each for each in unstated if each.dimension in kinds - {value.dimension for value in values}]
    found += {Value.of(CONSTANTS[each.constant].quantity) for each in symbols_for(written) if each.constant}
    is_initial = written.lower() in ("u", "v0", "v_0", "v_i", "initial velocity", "initial speed")
    ends_at_rest = written.lower() == "v" and re.search(
        r"stop|to rest|halt|highest|maximum h", route.task.problem
    )
    speeds = [each for each in stated_in(route.task.problem) if each.dimension == _SPEED]
    if is_initial and len(speeds) > 1:  # A problem gives the speed at the start first.
        return speeds[:1]
    if is_initial or ends_at_rest:
        found.append(Value.of(read_quantity("0 m/s")))
    return found


def _value(side: Node, given: dict[str, Value]) -> Value | None:
    with suppress(CoreError):
        dimension = dimension_of(side, {name: value.dimension for name, value in given.items()})
        size = value_of(side, {name: value.size for name, value in given.items()})
        return Value(size, dimension) if size is not None and dimension is not None else None
    return None


def _cannot_balance(sides: list[Node], meanings: dict[str, str], choices: list[list[Value]]) -> bool:
    """Whether no meaning of the name on its left has the units of its right."""
    label = names(sides[0])
    if len(label) != 1 or not all(choices) or not (kinds := dimensions_for(meanings[min(label)])):
        return False
    others = {
        name: {each.dimension for each in values} | _usual(meanings[name])
        for name, values in zip(meanings, choices, strict=True)
    }
    del others[min(label)]
    ways = (dict(zip(others, chosen, strict=True)) for chosen in product(*others.values()))
    return not any(_balances(sides, kinds, given) for given in ways)


def _usual(written: str) -> set[Dimension]:
    """What the library itself uses a letter for."""
    return {each.dimension for each in symbols_for(written) if each.name[0].lower() == written[0].lower()}


def _balances(sides: list[Node], kinds: set[Dimension], given: dict[str, Dimension]) -> bool:
    with suppress(CoreError):
        wanted = dimension_of(sides[1], given)
        return any(dimension_of(sides[0], dict.fromkeys(names(sides[0]), kind)) == wanted for kind in kinds)
    return False


def judge_law(route: Route, name: str, message: str) -> Judgement:
    """A law by any of its names."""
    if "quadratic" in name.lower() and route.coefficients:
        return progress("the quadratic formula works here", question="What are a, b and c?")
    words = words_of(name.replace("2nd", "second").replace("3rd", "third"))
    if words <= words_of(route.task.problem) and not re.search(r"(?i)formula|equation|law", message):
        return unsure(f"{name} is only what the problem is about.")
    for position, step in enumerate((*route.steps, *route.material.closing)):
        laws = [
            law
            for law in all_laws()
            if step.law.lower() in (law.name.lower(), *map(str.lower, law.other_names))
        ]
        is_named = any(named_share(law, words) >= _NAMED_SHARE for law in laws)
        if step.law and (is_named or words_of(step.law) <= words):
            said = f"we can use {step.law}"
            return progress(said, position) if step.kind == "law" else progress(said)
    if words == words_of("conservation of momentum") and re.search(r"colli|recoil|explo", route.task.problem):
        return progress("momentum is conserved here", question="What does that give with the numbers in?")
    for law in all_laws():  # The solution may have none, or may take another way.
        if (
            named_share(law, words) >= _WHOLLY_NAMED
            and judge_formula(route, law.equation.replace("**", "^")).established
        ):
            return progress(f"we can use {law.name}", question="What does it give with the numbers in?")
    return unsure(f"{name} is not known to help.", "I can't see yet how that fits, so write it as a formula.")
