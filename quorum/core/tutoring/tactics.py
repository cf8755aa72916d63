"""Judge a method that a pupil names: an operation, a change of unit, or one of `claims.METHODS`."""

import re
from contextlib import suppress
from fractions import Fraction
from math import gcd, prod

from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.vocabulary import DOING
from quorum.core.expressions.schoolwork import (
    fingerprint,
    fraction_of,
    fraction_pair,
    is_operand,
    is_percent,
    terms,
    written,
)
from quorum.core.expressions.tree import Call, Node, Relation, is_call, units_in, unknowns, unsigned, walk
from quorum.core.misconceptions import catalogue
from quorum.core.prose.mentions import find_quantities, numbers_in, numerals_in
from quorum.core.tutoring.accounting import SHOW_ME
from quorum.core.tutoring.answers import mistaken, progress, unsure
from quorum.core.tutoring.equations import judge_on_both_sides
from quorum.core.tutoring.lesson import Judgement, Lesson
from quorum.core.tutoring.parts import common_factors, factors, size_of
from quorum.core.tutoring.route import Route, bottoms_in
from quorum.core.units import read_unit

_VERBS = {"+": "add", "-": "subtract", "*": "multiply by", "/": "divide by"}
_TRY_IT = "What do you get when you do that?"


def judge_operation(route: Route, lesson: Lesson, text: str) -> Judgement:
    """`text` is a sign, and perhaps an amount."""
    task, step, sign = route.task, lesson.step, text[0]
    amount = task.read(text[1:].strip()) if text[1:].strip() else None
    if step and step.answer in DOING.values() and step.options:
        amounts = [abs(each) for each in numbers_in(step.operation[1:] or step.question)]
        is_its_amount = not amount or size_of(amount) in amounts
        if is_its_amount and DOING[sign] == step.answer:
            return progress(step.found, lesson.position)
        if is_its_amount and DOING[sign] in step.options:
            return mistaken("It makes the wrong choice of those offered.")
    if amount and isinstance(route.posed, Relation):
        return judge_on_both_sides(route, lesson, sign, amount)
    if amount and any(_applies(part, sign, amount, route) for part in route.parts):
        return progress(f"we {_VERBS[sign]} {written(amount)}", question=_TRY_IT)
    if amount and sign == "/" and route.posed and size_of(amount) in common_factors(route.posed):
        return progress(f"the top and the bottom both divide by {written(amount)}", question=_TRY_IT)
    if amount and sign == "/" and fingerprint(amount) in map(fingerprint, route.key_factors):
        return progress(f"we can take out {written(amount)}", question=_TRY_IT)
    if amount and sign == "*" and _clears_fractions(route, size_of(amount)):
        return progress(f"we can multiply the top and the bottom by {written(amount)}", question=_TRY_IT)
    own = [part for part in walk(route.posed) if part in route.operations] if route.posed else []
    if len(own) != 1 or not isinstance(only := own[0], Call) or text[1:].strip():
        return unsure("The operation is not known to help.", SHOW_ME)
    if only.head == sign:
        chosen = [at for at, each in enumerate(lesson.steps) if each.answer == DOING[sign]]
        return progress(f"we are {DOING[sign]}", *chosen[:1], question="" if chosen else _TRY_IT)
    # Another operation can serve for fractions, percentages and negatives, and adding can multiply.
    is_plain = all(is_operand(arg) and (size_of(arg) or 0) >= 1 and not fraction_of(arg) for arg in only.args)
    if is_plain and not any(map(is_percent, only.args)) and (only.head, sign) != ("*", "+"):
        return mistaken(
            "The problem calls for another operation.", "Think again about which operation we need."
        )
    return unsure("The operation is not known to help.", SHOW_ME)


def _clears_fractions(route: Route, size: Fraction | None) -> bool:
    """Those in the top and the bottom of a larger fraction."""
    posed, bottoms = route.posed, bottoms_in(route.task)
    is_stacked = posed and is_call(posed, "/") and any(len(terms(arg)) > 1 for arg in posed.args)
    return bool(is_stacked and size and bottoms) and not any((size or 0) % each for each in bottoms)


def _applies(part: Node, sign: str, amount: Node, route: Route) -> bool:
    """Whether a sum or a product of the solution does this with the amount."""
    size = size_of(amount)
    if not size or len(pieces := terms(part) if sign in "+-" else factors(part)) < 2:
        return False
    if is_operand(part) and not route.material.recipe:  # It is a fraction, and no division.
        return False
    wanted = {"+": size, "-": -size, "*": size, "/": 1 / size}[sign]
    sizes = [size_of(piece) for piece in pieces]
    return any(each and each * wanted > 0 and route.is_near(wanted, each) for each in sizes)


def judge_conversion(route: Route, unit_text: str) -> Judgement:
    """It helps if the problem has that quantity in another unit, and the solution works in this one."""
    task = route.task
    with suppress(CoreError):
        unit = read_unit(unit_text)
        stated = [each for each in find_quantities(task.problem) if each.quantity.dimension == unit.dimension]
        changed = [each for each in stated if each.quantity.unit != unit and each.quantity.unit.text]
        wanted = [*(units_in(task.answer) if task.answer else ()), *(each.quantity.unit for each in stated)]
        is_used = any(
            step.kind == "convert" and step.unit and read_unit(step.unit) == unit for step in route.steps
        )
        is_standard = unit.factor == 1 and (
            not route.material.has_method or any(s.kind == "convert" for s in route.steps)
        )
        if changed and (is_used or is_standard or unit in wanted):
            said = f"we can change {changed[0].text} into {unit.pretty}"
            return progress(said, question=f"What is {changed[0].text} in {unit.pretty}?")
    return unsure("The conversion is not known to help.", SHOW_ME)


def judge_method(route: Route, name: str, message: str) -> Judgement:
    task = route.task
    parts = list(walk(route.posed)) if route.posed else []
    on_fractions = {part.head for part in route.parts if isinstance(part, Call) and fraction_pair(part)}
    if name == "add across" and on_fractions & {"+", "-"}:
        rule = catalogue()["added_tops_and_bottoms"]
        return mistaken(rule.description, rule.hint, rule.name)
    bracketed = [
        arg for part in parts if is_call(part, "*", "neg", "^", "-") for arg in part.args if _is_bracket(arg)
    ]
    has_like_terms = any(len(terms(part)) > 2 and unknowns(part) for part in parts)
    has_like_terms = has_like_terms or (
        isinstance(route.posed, Relation) and all(map(unknowns, route.posed.args))
    )
    fits, said = {
        "common denominator": (route.least_denominator, "the fractions need a common denominator"),
        "multiply across": (
            any(is_call(part, "*") for part in parts[:1])
            and "*" in on_fractions
            and not re.search(
                r"cross.?mul|top (?:\w+ ){1,2}bott",
                message.lower().replace("top and", "").replace("tops and", ""),
            ),
            "we multiply the tops, and multiply the bottoms",
        ),
        "flip": (_flips_the_divisor(parts, message), "we multiply by the second fraction turned upside down"),
        "improper fractions": (
            any(getattr(part, "form", "") == "mixed" for part in parts),
            "we can write the mixed numbers as improper fractions",
        ),
        "cancel": (
            (task.form == "simplest_fraction" and bool(task.tree and fraction_of(task.tree)))
            or _can_cancel(route, message),
            "we divide the top and the bottom by something that goes into both",
        ),
        "expand": (bracketed and task.kind != "factor", "we can multiply out the brackets"),
        "collect like terms": (has_like_terms and task.kind != "factor", "we can collect the like terms"),
        "factorise": (task.kind == "factor" or route.coefficients, "we can try to factorise it"),
        "brackets first": (any(not unknowns(each) for each in bracketed), "the brackets come first"),
        "substitute": (
            route.letters or task.kind == "system",
            "we can put in what the letter stands for",
        ),
    }.get(name, (False, ""))
    return progress(said, question=_TRY_IT) if fits else unsure(f"{name} is not known to help.", SHOW_ME)


def _can_cancel(route: Route, message: str) -> bool:
    """In a product of fractions, if each number that is named goes into both a top and a bottom."""
    pieces = [unsigned(each) for each in factors(unsigned(route.posed))] if route.posed else []
    sizes = [size for each in pieces if (size := size_of(each))]
    shared = gcd(prod(each.numerator for each in sizes), prod(each.denominator for each in sizes))
    is_product = len(bottoms_in(route.task)) > 1 and all(len(terms(each)) == 1 for each in pieces)
    is_product = is_product and not any(each.head != "*" for each in route.operations[:1])
    return is_product and shared > 1 and all(each and shared % each == 0 for each in numerals_in(message))


def _is_bracket(node: Node) -> bool:
    return getattr(node, "style", "") == "bracketed" and len(terms(node)) > 1


def _flips_the_divisor(parts: list[Node], message: str) -> bool:
    """Not where the pupil turns over the first fraction, or both."""
    divisions = [
        part for part in parts if is_call(part, "/") and isinstance(part, Call) and _is_fraction(part.args[1])
    ]
    turned = re.split(r"flip|turn|inver|swap|reciprocal", message.lower())[-1]
    if not divisions or re.search(
        r"\b(?:first|1st|both|them|left)\b(?!\W*$)|\b(?:both|them|the first)\b", turned
    ):
        return False
    return set(numbers_in(turned.replace(" one", ""))[:1]) <= {size_of(unsigned(divisions[0].args[1]))}


def _is_fraction(node: Node) -> bool:
    return bool(fraction_of(node)) or is_call(unsigned(node), "/")
