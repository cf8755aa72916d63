"""Another problem of the same kind: the same words and method, with other numbers."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from math import gcd

from quorum.core.algebra.formula import read_formula
from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.task import Task, read_task
from quorum.core.expressions.constants import CONSTANTS
from quorum.core.expressions.printing import fixed, terminating_figures
from quorum.core.expressions.quantity import Quantity
from quorum.core.expressions.schoolwork import places_of
from quorum.core.expressions.tree import Measure, Name, Number, is_call, walk
from quorum.core.judging.standards import is_copy, routes_agree
from quorum.core.prose.mentions import Mention, find_quantities, numbers_in
from quorum.core.tutoring.amounts import shown, unrounded
from quorum.core.tutoring.lesson import Lesson
from quorum.core.tutoring.preparing import first_lesson, task_for, taught
from quorum.core.tutoring.recipes import SCHOOL_GRAVITY, Line, Recipe, from_json
from quorum.core.units import read_unit

_TRIES = 150
_NUMERAL = re.compile(r"(?<![\d.])(?<!\d,)\d+(?:\.\d+)?(?!\d|,\d{3}|\.\d|st|nd|rd|th)")
_FIXED = re.compile(r"(?i)nearest [\d.]+|\d+ ?(?:dec|d\.?p|sig|s\.?f)|[\d.]+ ?[×x*·] ?10 ?(?=\^)")
"""A precision that is asked for, and the front of a number in standard form."""
_EXPONENT = re.compile(r"(?:\^|\*\*)[({]?-?\d+")
_PLAIN_FACTORS = {
    Fraction(each) for each in ("0", "1", "2", "1/2", "60", "3600", "100", "1000", "1/100", "1/1000")
}
"""Any other number in a formula may have been worked out from the givens in the model's head."""
_CUSTOMARY = re.compile(
    r"7 days|12 months|24 hours|52 weeks|60 (?:min|sec)|36[05] days"
    r"|[$£€]?\d+.? (?:note|bill|coin|legs|wheels|sides)"
)


def similar_problem(problem: str, lesson: Lesson, seed: int) -> tuple[str, Lesson] | None:
    """With its lesson, whose answer the core has worked out. None unless that can safely be done."""
    material, chance = lesson.material, random.Random(seed)
    with suppress(CoreError):
        if material.basis == "solver":
            return next(_by_recipe(task_for(problem, lesson), from_json(material.recipe), chance), None)
        if (task := read_task(problem)).key:
            return next(_exactly(task, chance), None)
    return None


def _another(numeral: str, chance: random.Random) -> str:
    """Of about the same size and as round: 200 may become 300, 25 may become 35, and 1.5 may become 2.5."""
    places = len(numeral.partition(".")[2])
    digits, step = int(numeral.replace(".", "")), 1
    while digits % (step * 10) == 0 and digits >= step * 20:
        step *= 10
    count = digits // step
    if count % 5 == 0 and count > 10:
        count, step = count // 5, step * 5
    other = chance.randint(max(2, count // 2), max(count * 3 // 2, count + 3))
    return fixed(Fraction(other * step, 10**places), places)


def _rewritten(problem: str, changes: Mapping[tuple[int, int], str]) -> str:
    for (start, end), numeral in sorted(changes.items(), reverse=True):
        article = "an" if re.match(r"8|1[18](?:\d{3})*(?!\d)", numeral) else "a"
        before = re.sub(r"\b([Aa])n? ([$£€]?)$", rf"\g<1>{article[1:]} \2", problem[:start])
        problem = before + numeral + problem[end:]
    return problem


def _exactly(task: Task, chance: random.Random) -> Iterator[tuple[str, Lesson]]:
    """The core solves each candidate afresh, so all that is left to ask is whether it is alike."""
    numerals = [each for each in _NUMERAL.finditer(task.problem) if each[0] not in ("0", "1")]
    numerals = _outside(_FIXED, numerals)
    numerals = _outside(_EXPONENT, numerals) or numerals
    kinds = _outline(first_lesson(task.problem))
    for _ in range(_TRIES if numerals else 0):
        text = _rewritten(task.problem, {each.span(): _another(each[0], chance) for each in numerals})
        with suppress(CoreError):
            if _fractions(text) == _fractions(task.problem) and _is_alike(read_task(text), task):
                lesson = first_lesson(text)
                if _outline(lesson) == kinds:
                    yield text, lesson


def _outside(pattern: re.Pattern[str], numerals: list[re.Match[str]]) -> list[re.Match[str]]:
    def is_within(numeral: re.Match[str]) -> bool:
        return any(each.start() <= numeral.start() < each.end() for each in pattern.finditer(numeral.string))

    return [each for each in numerals if not is_within(each)]


def _fractions(text: str) -> list[tuple[bool, bool]]:
    """Whether each is proper, and whether it is in its lowest terms."""
    pairs = [(int(top), int(bottom)) for top, bottom in re.findall(r"(\d+)(?:/|\}\{)(\d+)", text)]
    return [(top < bottom, gcd(top, bottom) == 1) for top, bottom in pairs]


def _is_alike(new: Task, old: Task) -> bool:
    """Another answer in the same form: whole, a fraction, a short decimal, or a pair of roots."""
    return new.kind == old.kind and new.key != old.key and _form(new) == _form(old)


def _form(task: Task) -> tuple[str, bool]:
    """The key's shape, and whether it is one of the problem's own numbers, which would make it too easy."""
    shape = re.sub(r"(?<![.\d])(?![01]$)\d+|[⁰¹²³⁴-⁹]+", "#", task.key)
    shape = re.sub(r"\.\d+", lambda places: ".#" if len(places[0]) < 6 else ".…", shape)
    return shape, task.size in task.numbers


def _outline(lesson: Lesson) -> tuple[str, set[str], bool]:
    has_zero = any(step.answer == "0" for step in lesson.steps)
    return lesson.material.basis, {step.kind for step in lesson.steps}, has_zero


def _by_recipe(task: Task, recipes: Sequence[Recipe], chance: random.Random) -> Iterator[tuple[str, Lesson]]:
    """Every checked method that starts from the same numbers must give the new answer too."""
    problem, recipe, mentions = task.problem, recipes[0], find_quantities(task.problem)
    old, name = recipe.worked(), recipe.answers[0]
    is_general = recipe.is_explicit and all(_is_general(each, old, mentions) for each in recipe.lines)
    if not is_general or recipe.left_out_of(problem) or not _is_the_key(old[name], task):
        return
    figures = max(4, terminating_figures(task.size or Fraction(0)) or 0)
    free = [each for each in mentions if _is_free(each, problem, mentions) and _can_change(each, recipe)]
    others = [
        each for each in recipes[1:] if each.is_explicit and all(_can_change(one, each) for one in free)
    ]
    for attempt in range(_TRIES if free else 0):
        chosen = free if attempt < _TRIES // 2 else chance.sample(free, chance.randint(1, len(free)))
        numerals = {each: next(_NUMERAL.finditer(problem, each.start)) for each in chosen}
        changes = {each: _another(found[0], chance) for each, found in numerals.items()}
        with suppress(CoreError):
            changed = [_with(each, changes) for each in (recipe, *others)]
            new = changed[0].worked()
            if new[name] == old[name] or not (_is_friendly(old, new) and _keeps_order(mentions, changes)):
                continue
            if all(_is_same(new[name], each.worked()[each.answers[0]]) for each in changed[1:]):
                text = _rewritten(problem, {numerals[each].span(): new for each, new in changes.items()})
                key = _as_keyed(new[name], task)
                computed = f"{unrounded(key)} {key.unit.text}".strip()
                lesson = taught(read_task(text, shown(key, figures), computed), changed)
                if lesson.material.has_method:
                    yield text, lesson


def _as_keyed(value: Quantity, task: Task) -> Quantity:
    """In the key's unit. A method may have left out the money, or the things that are counted."""
    unit = task.answer.unit if isinstance(task.answer, Measure) else value.unit
    return value.to(unit) if value.unit.parts else Quantity(value.magnitude, unit)


def _is_the_key(value: Quantity, task: Task) -> bool:
    """It is not if there are several answers, or if the problem asks for a rounding or a form."""
    if task.size is None or task.form or task.choices or re.search(r"(?i)\bround|nearest", task.problem):
        return False
    return is_copy(float(task.size), float(_as_keyed(value, task).magnitude))


def _is_general(line: Line, values: Mapping[str, Quantity], mentions: Sequence[Mention]) -> bool:
    """Whether it would hold for other numbers, having none of its own that may depend on the problem's."""
    if not line.formula:
        value = Fraction(line.value)
        return value == 0 or _is_constant(values[line.name]) or any(each.value == value for each in mentions)
    tree = read_formula(line.formula).tree
    powers = {id(part) for each in walk(tree) if is_call(each, "^") for part in walk(each.args[1])}
    numbers = {each.value for each in walk(tree) if isinstance(each, Number) and id(each) not in powers}
    if line.letters or line.is_conversion:
        return True
    return numbers <= _PLAIN_FACTORS and not numbers & {each.value for each in mentions}


def _is_constant(value: Quantity) -> bool:
    gravities = (Quantity(each, read_unit(unit)) for each in SCHOOL_GRAVITY for unit in ("m/s^2", "N/kg"))
    known = (*(each.quantity for each in CONSTANTS.values()), *gravities)
    return any(each.dimension == value.dimension and is_copy(value.si, each.si) for each in known)


def _is_free(mention: Mention, problem: str, mentions: Sequence[Mention]) -> bool:
    """A plain number, stated once, that is not a fact about the world. Precise ones are taken for facts."""
    numerals, unit = _NUMERAL.findall(mention.text), mention.quantity.unit
    if (
        mention.is_part
        or mention.others
        or [mention.value] != [*map(Fraction, numerals)]
        or mention.value in (0, 1)
    ):
        return False
    is_fact = (
        _is_constant(mention.quantity)
        or _CUSTOMARY.match(problem, mention.start)
        or unit.offset
        or unit.is_angle
    )
    is_precise = (terminating_figures(mention.value) or 0) > 2 and not unit.currency
    return not (is_fact or is_precise) and sum(each.value == mention.value for each in mentions) == 1


def _can_change(mention: Mention, recipe: Recipe) -> bool:
    """Whether one given stands for it. Bare working knows a number only by its value, which may mislead."""
    found = [line for line in recipe.givens if Fraction(line.value) == mention.value]
    if len(found) != 1 or not recipe.is_bare:
        return len(found) == 1
    uses = sum(each == Name(found[0].name) for each in walk(recipe.in_givens(recipe.answers[0])))
    twins = sum(each.magnitude == mention.value for each in recipe.worked().values())
    return twins == 1 and (uses == 1 or (mention.value > 12 and mention.value not in _PLAIN_FACTORS))


def _with(recipe: Recipe, changes: Mapping[Mention, str]) -> Recipe:
    """A meaning that names a number would name the old one, so it goes."""
    new = {mention.value: numeral for mention, numeral in changes.items()}
    lines = (
        line if line.formula else replace(line, value=new.get(Fraction(line.value), line.value))
        for line in recipe.lines
    )
    return replace(
        recipe, lines=tuple(replace(each, meaning="") if numbers_in(each.meaning) else each for each in lines)
    )


def _is_same(first: Quantity, second: Quantity) -> bool:
    return routes_agree(first.si, second.si) or routes_agree(float(first.magnitude), float(second.magnitude))


def _is_friendly(old: Mapping[str, Quantity], new: Mapping[str, Quantity]) -> bool:
    """Each value keeps its sign and stays as round: a whole number stays whole."""
    for name, before in old.items():
        a, b = (Fraction(unrounded(each)) for each in (before, new[name]))
        places = places_of(a)
        if (a > 0, a < 0) != (b > 0, b < 0) or (before.unit.is_percent and (a < 100) != (b < 100)):
            return False
        if places is not None and places <= 2 and (b * 10**places).denominator > 1:
            return False
    return True


def _keeps_order(mentions: Sequence[Mention], changes: Mapping[Mention, str]) -> bool:
    """Of two amounts in one unit, the greater stays so, as a final speed does."""
    new = {each: Fraction(changes.get(each, each.value)) for each in mentions}
    pairs = (pair for pair in permutations(mentions, 2) if pair[0].quantity.unit == pair[1].quantity.unit)
    return all(new[a] < new[b] for a, b in pairs if a.value < b.value)
