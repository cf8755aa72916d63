"""Judge a formula, in symbols or in words, by putting the problem's own quantities into it.

It holds if its units agree and its sides are equal. So any arrangement is recognised, and "mass times speed"
is not taken for a kinetic energy of 8 J just because 4 × 2 = 8.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice, product

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.constants import CONSTANTS
from quorum.core.expressions.dimensions import dimension_of
from quorum.core.expressions.quantity import Quantity, read_quantity
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import Node, names
from quorum.core.judging.standards import is_roughly
from quorum.core.laws import all_laws
from quorum.core.laws.retrieval import named_share, words_of
from quorum.core.prose.mentions import find_quantities
from quorum.core.tutoring.answers import mistaken, progress, unsure
from quorum.core.tutoring.lesson import Amount, Judgement, Step
from quorum.core.tutoring.route import Route
from quorum.core.tutoring.symbols import commonest_for, dimensions_for, read_formula, symbols_for
from quorum.core.units import Dimension

_MOST_NAMES, _MOST_TRIES = 7, 3000
_NAMED_SHARE, _WHOLLY_NAMED = 0.6, 0.9


@dataclass(frozen=True)
class _Value:
    """In SI."""

    size: Fraction
    dimension: Dimension
    is_sought: bool = False
    """It is the answer, or on the way to it."""


def judge_formula(route: Route, text: str, size: Fraction | None = None) -> Judgement:
    """An expression with no equals sign has to come to something sought. `size` is its value in SI."""
    shown = re.sub(r" ?\*(?!\*) ?", " × ", text).replace("_", " ").replace("^2", "²")
    sides, meanings = read_formula(text)
    doubt = unsure(
        f"{shown} is not known to help.", "I can't see yet how that fits, so show me with the numbers."
    )
    if not sides or not 1 < len(meanings) <= _MOST_NAMES:
        return doubt
    values = _values(route)
    choices = [_choices(meaning, values, route) for meaning in meanings.values()]
    for chosen in islice(_assignments(route, meanings, choices), _MOST_TRIES):
        given = dict(zip(meanings, chosen, strict=True))
        found = [_value(side, given) for side in sides]
        if len(set(chosen)) < len(chosen) or not found[0]:
            continue
        if size is not None and not is_roughly(float(size), float(found[0].size)):
            continue
        others = found[1:] if any(each.is_sought for each in chosen) else []
        if any(
            _is_same(found[0], each) for each in (others if len(sides) > 1 else filter(_is_sought, values))
        ):
            kinds = {each.dimension for each in (*chosen, found[0])}
            laws = [at for at, step in enumerate(route.steps) if step.kind == "law" and _relates(step, kinds)]
            return progress(f"we can use {shown}", *laws[:1])
    if len(sides) > 1 and _cannot_balance(sides, meanings, choices):
        return mistaken(
            f"The units of {shown} do not agree.", "Check that formula: the units of its sides don't match."
        )
    return doubt


def _assignments(
    route: Route, meanings: dict[str, str], choices: list[list[_Value]]
) -> Iterator[tuple[_Value, ...]]:
    """One name at most may stand for a value that the solution passes through without naming it."""
    yield from product(*choices)
    for at, written in enumerate(meanings.values()):
        kinds = dimensions_for(written) - {each.dimension for each in choices[at]}
        if any(each.dimension == commonest_for(written) for each in choices[at]):
            continue
        unnamed = [_Value(size, kind, is_sought=True) for kind in kinds for size in route.useful]
        yield from product(*choices[:at], unnamed, *choices[at + 1 :])


def _is_sought(value: _Value) -> bool:
    return value.is_sought


def _relates(step: Step, kinds: set[Dimension]) -> bool:
    """Whether a step's law is about just these kinds of quantity."""
    own = [dimensions_for(each) for each in read_formula(step.formula)[1].values()]
    return all(each & kinds for each in own) and all(any(kind in each for each in own) for kind in kinds)


def _of(quantity: Quantity, *, is_sought: bool = False) -> _Value:
    return _Value(Fraction(quantity.si), quantity.dimension, is_sought)


def _values(route: Route) -> list[_Value]:
    found = [_of(each.quantity) for each in find_quantities(route.task.problem)]
    changes = (
        _Value(abs(a.size - b.size), a.dimension)
        for a, b in combinations(found, 2)
        if a.dimension == b.dimension
    )
    found += [each for each in changes if each.size]
    texts = [(f"{each.value} {each.unit}", False) for each in route.material.givens]
    texts += [(route.task.key, True), *((f"{each.value} {each.unit}", True) for each in route.amounts)]
    for text, is_sought in texts:
        with suppress(CoreError):
            value = _of(read_quantity(text.strip()), is_sought=is_sought)
            if text == route.task.key or not any(_is_same(value, each) for each in found):
                found.append(value)
    return found


def _choices(written: str, values: list[_Value], route: Route) -> list[_Value]:
    """What a name can stand for in this problem."""
    kinds = dimensions_for(written)
    named: list[Amount | Step] = [*route.material.givens, *route.amounts, *route.material.closing]
    for amount in named:
        if written == amount.symbol or (words_of(written) and words_of(written) <= words_of(amount.meaning)):
            with suppress(CoreError):
                kinds = kinds | {read_quantity(f"1 {amount.unit}".strip()).dimension}
    found = [value for value in values if value.dimension in kinds]
    if written in ("g", "gravity"):  # It is gravity, and not whatever acceleration the problem has.
        return [*(each for each in found if not each.is_sought), _of(CONSTANTS["standard_gravity"].quantity)]
    unstated = (_of(CONSTANTS[name].quantity) for name in ("standard_gravity", "speed_of_light"))
    found += [each for each in unstated if each.dimension in kinds - {value.dimension for value in values}]
    found += {_of(CONSTANTS[each.constant].quantity) for each in symbols_for(written) if each.constant}
    starts_at_rest = written.lower() in ("u", "v0", "v_0", "v_i", "initial velocity", "initial speed")
    ends_at_rest = written.lower() == "v" and re.search(
        r"stop|to rest|halt|highest|maximum h", route.task.problem
    )
    if starts_at_rest or ends_at_rest:
        found.append(_of(read_quantity("0 m/s")))
    return found


def _value(side: Node, given: dict[str, _Value]) -> _Value | None:
    with suppress(CoreError):
        dimension = dimension_of(side, {name: value.dimension for name, value in given.items()})
        size = value_of(side, {name: value.size for name, value in given.items()})
        return _Value(size, dimension) if size is not None and dimension is not None else None
    return None


def _is_same(first: _Value, second: _Value | None) -> bool:
    return bool(
        second and first.dimension == second.dimension and is_roughly(float(first.size), float(second.size))
    )


def _cannot_balance(sides: list[Node], meanings: dict[str, str], choices: list[list[_Value]]) -> bool:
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
    for law in all_laws():  # The solution may have none, or may take another way.
        if (
            named_share(law, words) >= _WHOLLY_NAMED
            and judge_formula(route, law.equation.replace("**", "^")).established
        ):
            return progress(f"we can use {law.name}", question="What does it give with the numbers in?")
    return unsure(f"{name} is not known to help.", "I can't see yet how that fits, so write it as a formula.")
