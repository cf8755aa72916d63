"""Turn the lines of the exact tier's checked working into questions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product
from math import gcd, isqrt

from quorum.core.expressions.schoolwork import SIGNS, coefficients, is_operand, value_of
from quorum.core.expressions.tree import Name, Node, Relation, call, contains, is_call, unknowns, walk
from quorum.core.steps import checking
from quorum.core.steps.notation import text
from quorum.core.steps.quotients import has_letters_below
from quorum.core.steps.shapes import added, summands
from quorum.core.steps.step import NoSteps
from quorum.core.steps.tasks import Passage
from quorum.core.steps.terms import term_of
from quorum.core.tutoring.lesson import Step
from quorum.core.tutoring.number_steps import asked, because, sum_text, which_operation

_TO_BOTH_SIDES = re.compile(
    r"(?P<verb>Add|Subtract|Multiply|Divide) "
    r"(?:(?P<term>.+) (?:to|from) both sides|both sides by (?P<factor>\S+?)(?:,? [a-z].*)?)"
)
"""The reasons that `core.steps.linear` gives."""
_HEADS = {"Add": "+", "Subtract": "-", "Multiply": "*", "Divide": "/"}
_UNDOES = {"+": "subtracted", "-": "added", "*": "divided", "/": "multiplied"}
_HINTS = {
    "^Multiply (?:out|each term)": "Every term inside a bracket gets multiplied, and each keeps its sign.",
    "like terms": "Only terms with the same letters and powers can be put together.",
    "^Take out": "Divide every term by it, and put what is left in a bracket.",
    "^Factor, as": "Each number of the pair goes in its own bracket, after the letter.",
    "^Factor": "Look for brackets that give it back when they are multiplied out.",
    "clear the fractions": "Multiply every term on each side, including those that are not fractions.",
    "product of primes": "Keep splitting each number into factors until all of them are prime.",
    "^Move every term": "Undo each term on the right, on both sides, until only zero is left there.",
}
"""By the reason that the working gives for a line."""
_ANY_LINE = "Do just that to it, and leave everything else as it is."


def algebra_steps(passages: Sequence[Passage]) -> Iterator[Step]:
    """Up to and including those that reach the answer."""
    for passage in passages:
        start = passage.steps[0].line
        yield from _derivatives(start, passage.steps[-1].line)
        for step in _of_passage(passage):
            # In a system, one unknown is not the whole answer.
            yield replace(step, rest=step.line and _carry_on(step.line)) if is_call(start, "list") else step


def _of_passage(passage: Passage) -> Iterator[Step]:
    """A line that only spells out or reorders its terms is not asked for, so its reason leads to the next."""
    seen, reason = passage.steps[0].line, ""
    for before, after in pairwise(each for each in passage.steps if not each.is_remark):
        if after.reason.startswith(("Factor, as", "Take out the common factor")):
            yield from _factors(before.line)
        if move := _TO_BOTH_SIDES.fullmatch(after.reason):
            yield from _to_both_sides(before.line, move, after.line)
        elif not passage.are_equal:
            yield _whole_line(before.line, after.reason, after.line, are_equal=False)
        else:
            if not is_call(passage.steps[0].line, "diff"):
                yield from _term_by_term(before.line, after.line, seen)
            reason = reason or after.reason
            if after is passage.steps[-1] or not _is_passing(before.line, after.line):
                yield _whole_line(seen, reason, after.line, are_equal=True)
                seen, reason = after.line, ""


def _is_passing(before: Node, after: Node) -> bool:
    old, new = (sorted(map(text, summands(each))) for each in (before, after))
    return len(new) > 1 and (old == new or " · " in text(after) or contains(after, "diff", "integrate"))


def _said(line: Node) -> str:
    return text(line).replace(",  ", " and ")


def _carry_on(line: str) -> str:
    return f"What do you get when you carry on from {line}?"


def _rest(line: Node) -> str:
    is_equation = isinstance(line, Relation) and line.signs == ("=",) and not isinstance(line.args[0], Name)
    if is_equation and len(unknowns(line)) == 1:
        return f"What is {min(unknowns(line))} when {text(line)}?"
    return _carry_on(_said(line))


def _derivatives(start: Node, end: Node) -> Iterator[Step]:
    """Of each term of a sum, as the last line has it."""
    if not is_call(start, "diff") or len(parts := summands(start.args[0])) < 2:
        return
    hint = "For a power, multiply by the exponent and then lower the exponent."
    why = f"The derivative of {text(start.args[0])} is the sum of the derivatives of its terms."
    for part in parts:
        slope = call("diff", part, *start.args[1:])
        if result := next((text(each) for each in summands(end) if checking.same_value(slope, each)), ""):
            question = f"Taking a term at a time, what is the derivative of {text(part)}?"
            found = f"the derivative of {text(part)} is {result}"
            yield Step(question, result, (), hint, found, kind="transform", why=why)


def _whole_line(before: Node, reason: str, after: Node, *, are_equal: bool) -> Step:
    """What follows "as" in a reason is the heart of the step, so it is left out."""
    kept = "value" if are_equal else "solutions"
    return Step(
        f"{reason.partition(', as ')[0]}: what does {_said(before)} become?",
        text(after),
        hint=next((hint for words, hint in _HINTS.items() if re.search(words, reason)), _ANY_LINE),
        found=f"we get {_said(after)}",
        rest=_rest(after),
        kind="transform",
        why=f"It keeps the {kept} of {_said(before)} the same, and brings us nearer to what is asked.",
        line=text(after),
    )


def _to_both_sides(before: Node, move: re.Match[str], after: Node) -> Iterator[Step]:
    """Which operation, and then what it gives."""
    head, amount = _HEADS[move["verb"]], move["term"] or move["factor"]
    whole = replace(_whole_line(before, move[0], after, are_equal=False), operation=f"{SIGNS[head]} {amount}")
    if not (isinstance(before, Relation) and isinstance(after, Relation)) or "fractions" in move[0]:
        yield whole
        return
    has_letters, other = bool(re.search("[A-Za-z]", amount)), value_of(before.args[-1])
    side = text(before.args[-1 if has_letters and unknowns(before.args[-1]) else 0])
    if head in "+-":
        where = f"from {side}" if side.lstrip("-") != amount else "from the right"
        lead, by = f"To clear the {amount} {where}", f" {amount} on both sides"
        hint = f"The {amount} is being {_UNDOES[head]}, and we need the opposite."
        why = f"That undoes the {amount} in {side}, and doing it to both sides keeps them balanced."
    else:
        lead, by = f"To get from {side} to {text(after.args[0])}", f" both sides by {amount}"
        hint = f"The letter is being {_UNDOES[head]}, and we need the opposite."
        why = f"That leaves the letter in {side} on its own, and doing it to both sides keeps them balanced."
    whole = replace(whole, why=why, hint=f"Work on each side of {text(before)} in turn.")
    size, result = _number(amount), after.args[-1]
    if before.signs == ("=",) and other is not None and size is not None and is_operand(result):
        work = sum_text(other, head, size)
        question, found = f"On the other side, what is {work}?", f"{work} = {text(result)}, so {text(after)}"
        whole = replace(whole, question=question, answer=text(result), found=found, calculation=work)
    if amount != "-1" if head in "*/" else not amount.startswith("-"):  # otherwise either choice is right
        is_last = whole.calculation and text(after.args[0]).isalpha()
        choice = which_operation(
            lead, head, hint, f"What is {whole.calculation}?" if is_last else "", by=by, done=by
        )
        yield replace(choice, kind="transform", why=why, operation=whole.operation)
    yield whole


def _term_by_term(before: Node, after: Node, seen: Node) -> Iterator[Step]:
    """The terms that change, or the like terms that merge. Each is checked by itself."""
    old, new = summands(before), summands(after)
    if len(old) < 2 or contains(before, "diff", "integrate") or not unknowns(before):
        return
    try:
        if len(old) == len(new):
            pairs = list(zip(old, new, strict=True))
        else:
            groups = ([each for each in old if term_of(each).powers == term_of(one).powers] for one in new)
            pairs = [(added(group), one) for group, one in zip(groups, new, strict=True) if group[1:]]
    except NoSteps:
        return
    why = f"Each part of {text(seen)} can be worked out by itself."
    for part, result in pairs:
        is_work = is_call(part, "+", "-") or re.search(" [·×] ", text(part))
        if (
            is_work
            and not has_letters_below(part)
            and text(part) != text(result)
            and checking.same_value(part, result)
        ):
            hint = "Work with the numbers, keep the letters, and watch the signs."
            step = asked(_as_in_brackets(part, seen), text(result), hint, lead="Taking a part at a time")
            yield replace(step, kind="transform", why=why, calculation="")


def _as_in_brackets(part: Node, seen: Node) -> str:
    """The working writes -x × 5 for a term of (x + 3)(x - 5), where the pupil sees x × (-5)."""
    own = text(part).replace("·", "×")
    for left, right in (each.args for each in walk(seen) if is_call(each, "*")):
        for a, b in product(map(text, summands(left)), map(text, summands(right))):
            turned = a[1:] if a.startswith("-") else f"-{a}"
            if b.startswith("-") and own == f"{turned} × {b[1:]}":
                return f"{a} × ({b})"
    return own


def _factors(line: Node) -> Iterator[Step]:
    """What the working finds at a glance: a common factor, or the sum and product of a pair of numbers."""
    node: Node = call("-", *line.args) if isinstance(line, Relation) else line
    if is_call(node, "*") and not unknowns(node.args[0]):  # a common factor is out already
        line = node = node.args[1]
    found = coefficients(node, min(unknowns(node)), 2) if len(unknowns(node)) == 1 else None
    if not found or any(size.denominator != 1 for size in found):
        return
    constant, middle, first = map(int, found)
    if (shared := gcd(constant, middle, first)) > 1:
        hint = "List the factors of each number, and look for the biggest that they share."
        question = f"What is the biggest number that goes into every term of {text(line)}?"
        why = "A number that goes into every term can be written outside a bracket."
        yield Step(question, str(shared), (), hint, f"every term divides by {shared}", why=why)
    elif first == 1 and constant:
        question = "We need a pair of numbers for the brackets, so what must they multiply to?"
        hint = "Look at the term with no letter, and keep its sign."
        times = Step(question, str(constant), (), hint, f"the pair multiplies to {constant}")
        hint = "Look at the number in front of the plain letter, and keep its sign."
        plus = Step("What must that pair add up to?", str(middle), (), hint, f"the pair adds up to {middle}")
        rest = (
            f"Using a pair that multiplies to {constant} and adds up to {middle}, what is the whole answer?"
        )
        pair = list(_pair(line, constant, middle)) if isinstance(line, Relation) else []
        steps = (times, plus if pair else replace(plus, rest=rest), *pair)
        yield from because(f"Multiplying the brackets out again has to give {text(line)}.", steps)


def _pair(line: Node, constant: int, total: int) -> Iterator[Step]:
    gap = isqrt(abs(total**2 - 4 * constant))
    a, b = (total + gap) // 2, (total - gap) // 2
    if (a * b, a + b) != (constant, total):
        return
    question = f"Which pair of numbers multiplies to {constant} and adds up to {total}?"
    hint = f"List the pairs that multiply to {constant}, negatives too, and add each pair."
    rest = f"With that pair in the brackets, which values of {min(unknowns(line))} make a bracket zero?"
    yield Step(question, f"{a}, {b}", (), hint, f"the pair is {a} and {b}", rest)


def _number(amount: str) -> Fraction | None:
    return Fraction(amount) if re.fullmatch(r"-?\d+(?:\.\d+)?", amount) else None
