"""Ratios: simplify one, share an amount in one, and solve a proportion."""

import re
from fractions import Fraction
from math import gcd, lcm

from quorum.core.exact import equations, numbers, operands
from quorum.core.exact.answers import ExactAnswer, ExactValue, NotUnderstood, Presentation
from quorum.core.exact.qualifiers import Question
from quorum.core.exact.tasks.task import Tasks, by_algebra
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.schoolwork import is_operand, is_percent, value_of
from quorum.core.expressions.tree import Node, call, equation, is_call, joined, number, units_in, unknowns

TASKS = Tasks()

_PARTS = r"(?P<parts>[^:]+(?::[^:]+)+)"
_FIXED_IN_SIZE = frozenset({"mm", "cm", "m", "km", "in", "ft", "mg", "g", "kg", "mL", "L", "s", "min", "h"})


def _parts(text: str) -> tuple[list[Node], list[Fraction]]:
    """The parts as they are written, and their sizes in one unit."""
    parts = [operands.arithmetic(part.strip()).tree for part in text.split(":")]
    sizes = [size for size in map(evaluate, parts) if isinstance(size, Fraction) and size > 0]
    units = [unit for part in parts for unit in units_in(part)]
    if len(sizes) < len(parts) or not all(map(is_operand, parts)) or len(units) not in (0, len(parts)):
        raise NotUnderstood
    are_alike = len({unit.dimension for unit in units}) == 1 and all(u.text in _FIXED_IN_SIZE for u in units)
    if (len(set(units)) > 1 and not are_alike) or any(unit.offset for unit in units):
        raise NotUnderstood
    return parts, sizes


@TASKS.asked(
    rf"(?:simplify|reduce)(?: the ratio)?:? {_PARTS}",
    rf"(?P<as_asked>write|express)(?: the ratio)?:? {_PARTS}",
)
def _simplest(match: re.Match[str], question: Question) -> ExactAnswer:
    wants_simplest = question.wanted == Presentation(form="exact")
    if not wants_simplest and (question.wanted != Presentation() or "as_asked" in match.groupdict()):
        raise NotUnderstood
    parts, sizes = _parts(match["parts"])
    if "ratio" not in match[0].lower() and "/" in match["parts"]:
        raise NotUnderstood  # In much of Europe, 1/2 : 3/4 is a division.
    common = Fraction(gcd(*(size.numerator for size in sizes)), lcm(*(size.denominator for size in sizes)))
    wholes = [size / common for size in sizes]
    if any(a * sizes[0] != b * wholes[0] for a, b in zip(wholes, sizes, strict=True)):
        raise NotUnderstood
    answer = ExactValue("answer", ":".join(map(str, wholes)))
    divisor = call("/", parts[0], number(wholes[0]))
    shown = numbers.calculated(Reading(divisor), Presentation()).answers[0].text.partition(" ≈ ")[0]
    step = f"Divide each part by their greatest common factor, {shown.rpartition(' = ')[2]}: {answer.text}."
    recipe = call("list", *(call("/", part, divisor) for part in parts))
    check = "Multiplying across shows that the two ratios are equal."
    return ExactAnswer("property", (answer,), (step,), (check,), recipe)


@TASKS.asked(rf"(?:divide|share|split) (?P<amount>.+?) in(?:to)? (?:the|a) ratio(?: of)? {_PARTS}")
def _shares(match: re.Match[str], question: Question) -> ExactAnswer:
    amount, (parts, sizes) = operands.arithmetic(match["amount"]).tree, _parts(match["parts"])
    if not is_operand(amount) or is_percent(amount) or any(map(units_in, parts)):
        raise NotUnderstood
    total = number(sum(sizes, Fraction(0)))
    shares = [call("/", call("*", amount, part), total) for part in parts]
    if value_of(joined("+", shares)) != value_of(amount):
        raise NotUnderstood
    found = [numbers.calculated(Reading(share), question.wanted) for share in shares]
    texts = [_one_form(each.answers[0].text) for each in found]
    answers = (ExactValue("answer", ", ".join(texts)),)
    steps = (f"There are {pretty(total)} parts in all.", *(each.steps[-1] for each in found))
    recipe = call("list", *(each.recipe for each in found if each.recipe))
    return ExactAnswer("property", answers, steps, ("The shares add up to the amount.",), recipe)


@TASKS.asked(r"solve(?: the proportion)?:? (?P<body>[^:=]+:[^:=]+=[^:=]+:[^:=]+)")
def _proportion(match: re.Match[str], question: Question) -> ExactAnswer:
    sides = [operands.algebra(side.strip()) for side in match["body"].split("=")]
    terms = [term for side in sides if is_call(side.tree, "ratio") for term in side.tree.args]
    if len(terms) != 4 or any(is_call(term, "+", "-") and term.style != "bracketed" for term in terms):
        raise NotUnderstood  # If the colon divides, x + 1 : 2 is x + 1/2.
    node = equation(call("/", *terms[:2]), call("/", *terms[2:]))
    if len(unknowns(node)) != 1:
        raise NotUnderstood
    return by_algebra(lambda: equations.solve(Reading(node), [], question.wanted), node)


def _one_form(share: str) -> str:
    """Money is shown to the penny, and marked if that rounds it. Any other share is exact."""
    return re.sub(r".* (?=≈ [$£€])| [=≈] .*", "", share, count=1)
